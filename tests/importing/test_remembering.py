"""What a club remembers holds for the night or the row that it was said of, and for no other."""

import pytest

from cribsheets.core.request import Request
from cribsheets.importing.import_ import import_sheets, plan_import
from tests.importing.weeks import (
    ONE,
    ONE_MENDED,
    POINTS_ONE,
    POINTS_TWO,
    STORED,
    SUMMARY,
    THREE,
    TWO,
)

pytestmark = pytest.mark.usefixtures("club")

GAMES = "Winner,Loser,Loser's score"


@pytest.fixture
def season_sheet(sheet):
    def season_sheet(weeks):
        lines = [f"2026-09-{day},{game}" for day, games in weeks.items() for game in games]
        sheet(f"Date,{GAMES}", *lines, name="inbox/season.csv")

    return season_sheet


@pytest.fixture
def two_bobs(sheet):
    sheet("Name", "Bob K", "Bob T", name="players.csv")


@pytest.mark.parametrize("change", [("rename", "Ada", "Ada Lane"), ("merge", "Ada", "Zena")])
@pytest.mark.parametrize(
    ("repair", "left"),
    [(("move", "2026-09-03", "2026-09-04"), ["2026-09-04"]), (("remove", "2026-09-03"), [])],
)
def test_a_night_stays_gone_when_a_name_changes(run, season_sheet, nights, change, repair, left):
    season_sheet({"03": ONE})
    run("players", "add", "Zena")
    run("import")
    run("night", *repair)
    run("players", *change)
    season_sheet({"03": ONE, "10": TWO})
    run("import")
    assert nights() == [*left, "2026-09-10"]


@pytest.mark.parametrize("by_button", [False, True])
def test_a_moved_night_is_corrected_from_its_sheet(
    run, season_sheet, nights, points, advised, by_button
):
    season_sheet({"03": ONE})
    run("import")
    run("night", "move", "last", "2026-09-04")
    season_sheet({"03": ONE_MENDED})
    if by_button:
        [problem] = plan_import(Request()).problems
        import_sheets(Request().answered(problem.answers[0]))
    else:
        run("import", *advised(run("import", status=1), "Bring the changes over"))
    assert points() == {**POINTS_ONE, "Ben": 3}
    season_sheet({"03": ONE_MENDED, "10": TWO})
    run("import")
    assert nights() == ["2026-09-04", "2026-09-10"]


def test_the_remedy_joins_games_after_midnight_to_their_night(run, season_sheet, nights, points):
    season_sheet({"03": ONE[:3], "04": ONE[3:]})
    run("import")
    told = run("night", "move", "2026-09-04", "2026-09-03", status=1).stderr
    assert "run cribsheets night remove 2026-09-04" in told
    season_sheet({"03": ONE})
    run("night", "remove", "2026-09-04")
    run("import", "--replace")
    assert (nights(), points()) == (["2026-09-03"], POINTS_ONE)


def test_a_night_that_was_kept_is_not_asked_about_again(run, season_sheet, night, points):
    season_sheet({"03": ONE})
    run("import")
    night(STORED / "2026-09-03.csv", *ONE_MENDED)
    season_sheet({"03": ONE, "10": TWO})
    run("import", "--keep", "2026-09-03")
    season_sheet({"03": ONE, "10": TWO, "17": THREE})
    run("import")
    assert points("--night", "2026-09-03")["Ben"] == 3
    assert "Kept 2026-09-03" in run("import", "inbox/season.csv").stdout
    run("night", "remove", "2026-09-03")
    season_sheet({"03": ONE, "10": TWO, "17": THREE[::-1]})
    assert "Left out 2026-09-03" in run("import").stdout


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("week.csv", "--date", "2026-09-03"), ("week.csv", "--date", "2026-09-10")),
        (("2026-09-03 morning.csv",), ("2026-09-03 evening.csv",)),
    ],
)
def test_which_bob_is_asked_again_for_another_night(two_bobs, run, night, points, first, second):
    night(first[0], "Bob,Ada,100")
    run("import", *first, "--same", "Bob=Bob K")
    assert "Already had" in run("import", *first).stdout
    night(second[0], "Bob,Ada,80")
    assert "which-member" in run("import", *second, status=1).stderr
    run("import", *second, "--same", "Bob=Bob T")
    assert points() == {"Bob T": 3, "Bob K": 2, "Ada": 0}


def test_a_third_bob_joins_and_the_name_is_still_asked_about(two_bobs, run, night, points, advised):
    night("inbox/2026-09-03.csv", "Bob,Ada,100")
    told = run("import", *advised(run("import", status=1), "It is someone else"))
    assert "question" not in told.stderr
    night("inbox/2026-09-10.csv", "Bob,Ada,80")
    run("import", *advised(run("import", status=1), "It is Bob T"))
    assert points() == {"Bob T": 3, "Bob": 2, "Ada": 0}
    all_three = night("2026-09-17.csv", "Bob,Bob K,99", "Bob,Bob T,98")
    assert "question" not in run("import", all_three).stderr
    night("inbox/2026-09-24.csv", "Bob,Ada,70")
    run("import", *advised(run("import", status=1), "It is always"))
    assert "question" not in run("import", night("2026-10-01.csv", "Bob,Ada,71")).stderr


def test_a_label_that_was_left_out_does_not_cost_a_newcomer(run, sheet, points, advised):
    def week(day, *rows):
        return sheet("Player,Game points", *rows, name=f"2026-09-{day}.csv")

    run("import", week("03", "Ada,12", "Ben,9", "Cora,4", "Kitty,30"), "--leave-out", "Kitty")
    run("import", week("10", "Ada,5", "Ben,7", "Cora,11", "Kitty,30"))
    real = week("17", "Ada,8", "Kitty,10", "Ben,3", "Cora,6")
    run("import", real, *advised(run("import", real, status=1), "Kitty is a player"))
    assert points() == {"Ada": 25, "Cora": 21, "Ben": 19, "Kitty": 10}


@pytest.mark.parametrize("named", [[], ["inbox/2026-09-03.csv", "inbox/more 2026-09-03.csv"]])
def test_a_sheet_keeps_the_session_that_it_was_given(run, night, points, named):
    night("inbox/2026-09-03.csv", *TWO)
    run("import")
    night("inbox/more 2026-09-03.csv", *ONE)
    run("import", "--session", "late")
    night("inbox/more 2026-09-03.csv", *ONE_MENDED)
    run("import", *named, "--replace")
    assert points("--night", "2026-09-03 late") == {**POINTS_ONE, "Ben": 3}
    assert points() == {p: POINTS_TWO[p] + POINTS_ONE[p] + (p == "Ben") for p in POINTS_TWO}


def test_a_consolation_is_not_joined_to_a_plain_sheet_in_silence(night, problems):
    plain = night("2026-09-03.csv", *ONE)
    assert problems(plain, night("2026-09-03 consolation.csv", *TWO)) == [("which-session", "")]
    assert problems(plain, night("2026-09-03 upstairs.csv", *TWO)) == []


def test_check_says_that_it_remembers_nothing(run, night, said):
    night(STORED / "2026-09-03.csv", *ONE, ONE[0])
    assert "remembers no answer" in said(run("check", "--accept", "all"))
    assert "no problems" not in run("check").stdout
    run("import", "--accept", "all")
    assert "no problems" in run("check").stdout


def test_a_question_is_not_asked_again_once_its_night_has_a_date(
    terminal, run, night, sheet, problems
):
    run("import", night("2026-09-03.csv", *ONE), night("2026-09-10.csv", *TWO))
    told = run("import", sheet(*SUMMARY, name="tonight.csv"), input="2\n2026-09-17\n").stderr
    assert told.count("[summary-night]") == 1
    assert problems() == []


def test_an_answer_about_a_column_with_no_heading_holds_for_that_sheet_alone(run, sheet, said):
    first = sheet("Winner,Loser,", "Ada,Ben,14", "Cy,Di,38", name="2026-09-03.csv")
    run("import", first, "--column", "column C=Spread")
    second = sheet("Winner,Loser,", "Ada,Cy,10", "Ben,Di,20", name="2026-09-10.csv")
    assert "unread-figures" in said(run("import", second, status=1))


def weeks_across(count, note="treasurer"):
    dates = [f"2026-09-{day:02}" for day in (3, 10, 17)[:count]]
    points = {"Ada": (4, 6, 9), "Ben": (7, 2, 0), "Cyril": (5, 8, 3)}
    rows = [["Name", *dates, "Total", "Notes"]]
    rows += [[p, *own[:count], sum(own[:count]), note * (p == "Ada")] for p, own in points.items()]
    return [",".join(map(str, row)) for row in rows]


def test_a_column_that_is_not_to_be_read_is_known_by_its_heading_as_weeks_push_it_on(
    sheet, run, figures
):
    run("import", sheet(*weeks_across(1)), "--column", "Notes=ignore")
    for count in (2, 3):
        run("import", sheet(*weeks_across(count)))
    assert {player: row["points"] for player, row in figures().items()} == {
        "Ada": 19,
        "Ben": 9,
        "Cyril": 16,
    }


def test_a_note_beside_a_grid_is_no_change_to_its_nights(sheet, run, figures):
    run("import", sheet(*weeks_across(1)))
    run("import", sheet(*weeks_across(3, "owes subs")))
    assert figures()["Ada"]["points"] == 19


def test_a_grid_with_the_dates_down_its_side_is_stored_with_its_notes(sheet, run, figures):
    rows = ("Date,Ada,Ben,Cyril,Notes", "2026-09-03,4,7,5,heating off", "2026-09-10,6,2,8,")
    run("import", sheet(*rows))
    assert figures()["Cyril"]["points"] == 13
