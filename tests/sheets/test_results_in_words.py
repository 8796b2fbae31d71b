"""A game that is typed just once has nothing to bear it out, so every word of it must count."""

import pytest

from tests.sheets.answering import errors_of

pytestmark = pytest.mark.usefixtures("here")

# Ada beat Ben by 12, Dot skunked Cy by 40, Ada skunked Dot by 35, and Cy beat Ben by 3.
POINTS = {"Ada": 5, "Ben": 0, "Cy": 2, "Dot": 3}
SIDES = ["Ada,Ben", "Cy,Dot", "Ada,Dot", "Ben,Cy"]


def lines(*results):
    return [f"{sides},{result}" for sides, result in zip(SIDES, results, strict=True)]


@pytest.mark.parametrize(
    ("headings", "results"),
    [
        ("Result", ("won", "got skunked", "skunked them", "lost")),
        ("Result", ("W", "L*", "W*", "L")),
        ("Result", ("Win", "lost - lurched", "Win (skunk)", "Loss")),
        ("Result", ("W 121-109", "L 121-81", "W 121-86", "L 121-118")),
        ("Won,Lost,Skunk", ("x,,", ",x,x", "x,,x", ",x,")),
        ("Win,Skunk win,Loss,Skunk loss", ("1,,,", ",,,1", ",1,,", ",,1,")),
        ("Lost?,Was it a skunk?", ("no,no", "yes,yes", "no,yes", "yes,no")),
        ("Won?,Gave skunk,Got skunked", ("Y,,", "N,,Y", "Y,Y,", "N,,")),
        ("My holes left,Their holes left", ("0,12", "40,0", "0,35", "3,0")),
        ("Points for,Points against", ("2,0", "0,3", "3,0", "0,2")),
        ("Won by", ("Ada", "Dot (skunk)", "Ada*", "Cy")),
        ("Winner", ("Ada by 12", "Dot by 40", "Ada by 35", "Cy by 3")),
    ],
)
def test_each_way_to_tell_one_sides_results(gives, sheet, headings, results):
    assert gives("points", sheet(f"Name,Opponent,{headings}", *lines(*results))) == POINTS


def test_a_verb_between_two_names(gives, sheet):
    rows = ["Ada,beat,Ben", "Cy,was skunked by,Dot", "Ada,skunked,Dot", "Ben,lost to,Cy"]
    assert gives("points", sheet("Player,Result,Opponent", *rows)) == POINTS


@pytest.mark.parametrize("heading", ["Lost to", "Beaten by", "Who beat you?"])
def test_whoever_is_lost_to_has_won(gives, sheet, heading):
    rows = ["Ben,Ada,no", "Cy,Dot,yes", "Dot,Ada,yes", "Ben,Cy,no"]
    assert gives("points", sheet(f"Name,{heading},Skunked", *rows)) == POINTS


def test_a_double_skunk_has_its_own_column_and_its_own_worth(points, sheet):
    rules = sheet("double_skunk = 4", name="rules.toml")
    night = sheet("Winner,Loser,Skunk,Double skunk", "Ada,Ben,,x", "Cy,Dot,x,", "Ben,Dot,,")
    assert points(night, "--rules", rules) == {"Ada": 4, "Ben": 2, "Cy": 3, "Dot": 0}


def test_a_skunk_on_the_losers_line_is_for_the_winner_at_her_table(gives, sheet):
    rows = ["1,1,Ada,W,", "1,1,Ben,L,", "1,2,Cy,L,yes", "1,2,Dot,W,"]
    rows += ["2,1,Ada,W,", "2,1,Dot,L,yes", "2,2,Ben,L,", "2,2,Cy,W,"]
    assert gives("points", sheet("Round,Table,Name,Result,Was skunked", *rows)) == POINTS


def test_a_partner_with_no_line_of_her_own_has_the_same_result(gives, sheet):
    rows = ["1,Ada,Ben,W", "1,Cy,Dot,L", "2,Ada,Cy,S", "2,Dot,Ben,L"]
    got = gives("points", sheet("Round,Name,Partner,Result", *rows))
    assert got == {"Ada": 5, "Ben": 2, "Cy": 3, "Dot": 0}


def test_a_game_that_both_sides_send_in_with_the_winners_name_counts_once(gives, sheet):
    results = ["Ada,12", "Dot,40", "Ada,35", "Cy,3"]
    rows = [
        f"2026-09-01 19:{at}{way + 1}:00,{','.join(sides.split(',')[::way])},{result}"
        for at, (sides, result) in enumerate(zip(SIDES, results, strict=True))
        for way in (1, -1)
    ]
    headings = "Timestamp,Your name,Who did you play?,Who won?,By how many holes?"
    assert gives("points", sheet(headings, *rows)) == POINTS


def test_lines_that_may_be_rematches_or_one_game_are_asked_about(points, sheet):
    night = sheet("Name,Opponent,Result", "Ada,Ben,W", "Ben,Ada,L", "Cy,Dot,W", "Ada,Cy,L")
    (asked,) = errors_of([night])
    each, once = (points(night, *one["options"])["Ada"] for one in asked["answers"])
    assert (each, once) == (4, 2)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (["Name,Opponent,Result", *lines("won", "was skunked", "skunked", "lost")], "no-winner"),
        (["Name,Opponent,Happy?", *lines("yes", "no", "yes", "no")], "unread-figures"),
        (["Winner,Loser,Games", *lines("2-1", "2-0", "2-1", "2-0")], "unread-figures"),
        (["Opponent,Who won,Margin", "Ben,me,12", "Cy,them,40", "Dot,me,3"], "missing-name"),
    ],
)
def test_what_could_mean_two_things_is_not_ranked(sheet, typed, code):
    assert [error["code"] for error in errors_of([sheet(*typed)])] == [code]
