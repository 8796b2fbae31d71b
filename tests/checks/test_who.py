"""Who is who: one rule for sheets and lists, in a club or not."""

from pathlib import Path

import pytest

import cribsheets
from cribsheets.core.names import alike
from tests.checks.seasons import names

HEAD = "Round,Winner,Loser,Loser's score"
NAMES = ("Arlo Finch", "Bette Gale", "Cosmo Hart", "Dina Ives")
POINTS = dict(zip(NAMES, (4, 2, 2, 4), strict=True))


def games(arlo, bette, cosmo, dina, once=None):
    """Three rounds. `once` is typed for Bette in the second."""
    return (
        HEAD,
        *(f"1,{arlo},{bette},104", f"1,{cosmo},{dina},99"),
        *(f"2,{arlo},{cosmo},110", f'2,{dina},"{once or bette}",95'),
        *(f"3,{bette},{cosmo},101", f"3,{dina},{arlo},112"),
    )


SPELLINGS = ["Bette", "Bette G.", "B Gale", "Gale, Bette", "Bette Gael", "Bete", "BG", "Gale"]


@pytest.mark.parametrize("typed", SPELLINGS)
def test_a_name_is_offered_as_the_one_who_is_missing(sheet, rows, points, typed):
    night = sheet(*games(*NAMES, once=typed))
    [problem] = rows("check", night, status=1)
    assert (problem["outcome"], problem["row"], problem["column"]) == ("question", 5, "C")
    options = problem["answers"][0]["options"]
    assert points(night, *options) == POINTS
    assert (
        dict(cribsheets.load(night, options=options).night()[["player", "points"]].values) == POINTS
    )


@pytest.mark.parametrize(
    ("one", "other"),
    [("Bob K", "Bob T"), ("Player 1", "Player 2"), ("Al", "Jo"), ("Bob Kerr", "Bob Tate")],
)
def test_names_that_differ_on_purpose_are_not_alike(one, other):
    assert alike([one], [other]) == {}


@pytest.mark.parametrize(
    "lines",
    [
        (HEAD, "1,Jon Pike,John Pike,100"),
        (HEAD, "1,Jon Pike,Ada,100", "1,John Pike,Ben,99"),
        ("Player,Game points", "Jon Pike,12", "John Pike,9", "Ada,4"),
        ("Winner,Loser,Peg", "Jon,Ada,99", "John,Ben,98", "Ben,Jon,97", "Ada,John,96"),
    ],
)
def test_two_who_sat_down_together_are_two_people(sheet, problems, lines):
    assert problems(sheet(*lines)) == []


def test_whoever_was_there_that_night_is_offered_first(club, run, sheet, rows):
    run("players", "add", "Bette Abel")
    run("players", "add", "Bette Gale")
    [problem] = rows("check", sheet(*games(*NAMES, once="Bette")), status=1)
    assert [one["label"] for one in problem["answers"][:2]] == [
        "It is Bette Gale",
        "It is Bette Abel",
    ]


def test_a_sheet_of_first_names_is_one_question(club, run, sheet, rows, points):
    run("import", sheet(*games(*NAMES), name="2026-09-03.csv"))
    firsts = [name.split()[0] for name in reversed(NAMES)]
    second = sheet(*games(*firsts), name="2026-09-10.csv")
    [problem] = rows("check", second, status=1)
    run("import", second, status=1)
    run("import", second, *problem["answers"][0]["options"])
    assert points() == {name: 2 * earned for name, earned in POINTS.items()}
    run("import", sheet(HEAD, "1,Arlo,Dina,92", name="2026-09-17.csv"))
    assert len(rows("players", "list")) == len(NAMES)


def test_one_of_a_sheet_of_first_names_may_be_someone_else(club, run, sheet, rows):
    run("import", sheet(*games(*NAMES), name="2026-09-03.csv"))
    second = sheet(*games("Dina", "Cosmo", "Bette", "Arlo"), name="2026-09-10.csv")
    [problem] = rows("check", second, "--new", "Arlo", status=1)
    run("import", second, "--new", "Arlo", *problem["answers"][0]["options"])
    assert len(rows("players", "list")) == len(NAMES) + 1
    assert rows("check") == []


def test_a_list_asks_about_a_name_that_fits_a_member_whom_it_lacks(club, run, sheet, advised, rows):
    run("players", "add", "Bette Gale")
    listed = sheet("Name,Email", "B. Gale,bette@example.org", "Jon Pike,", "John Pike,")
    run(
        "players",
        "import",
        listed,
        *advised(run("players", "import", listed, status=1), "It is Bette"),
    )
    emails = {row["name"]: row["email"] for row in rows("players", "list")}
    assert (len(emails), emails["Bette Gale"]) == (3, "bette@example.org")


def test_a_bye_is_asked_about_once_whatever_it_is_called(club, run, sheet, advised, points):
    first = sheet(
        HEAD, "1,Ada,Ben,100", "1,Cy,Casper,0", "2,Ben,Casper,forfeit", name="2026-09-03.csv"
    )
    run("import", first, *advised(run("import", first, status=1), "It is a bye"))
    run("import", sheet(HEAD, "1,Cy,Ben,80", "1,Ada,Casper,0", name="2026-09-10.csv"))
    assert points() == {"Cy": 3, "Ada": 2, "Ben": 0}
    assert "Casper" not in Path("players.csv").read_text("utf-8-sig")


def test_a_member_who_never_pegs_is_no_bye(club, run, sheet):
    run("players", "add", "Casper")
    assert "no problems" in run("check", sheet(HEAD, "1,Cy,Casper,0", "1,Ada,Ben,99")).stdout


def test_a_guest_is_another_visitor_each_night(club, run, sheet, advised, figures):
    first = sheet(HEAD, "1,Guest,Ada,100", name="2026-09-03.csv")
    run("import", first, *advised(run("import", first, status=1), "It is another visitor"))
    run("import", sheet(HEAD, "1,Guest,Ada,80", name="2026-09-10.csv"))
    places = {player: row["place"] for player, row in figures().items()}
    assert places == {"Ada": 1, "Guest (2026-09-03)": None, "Guest (2026-09-10)": None}


def test_a_doubled_roster_stays_in_view_until_it_is_answered(club, run, sheet, problems, points):
    sheet("Name", *NAMES, "Bette Gael", name="players.csv")
    sheet(*games(*NAMES, once="Bette Gael"), name="seasons/2026-27/2026-09-03.csv")
    assert problems() == [("similar-names", "C5")]
    run("players", "merge", "Bette Gael", "Bette Gale", "--accept", "same-person")
    assert (problems(), points()) == ([], POINTS)


def test_a_bye_who_turns_out_to_play_keeps_his_games(club, run, sheet, points):
    run(
        "import",
        sheet(HEAD, "1,Ada,Ben,99", "1,Cy,Zed,0", name="2026-09-03.csv"),
        "--same",
        "Zed=bye",
    )
    run("import", sheet(HEAD, "1,Ada,Zed,100", "1,Cy,Ben,98", name="2026-09-10.csv"))
    assert points() == {"Ada": 4, "Cy": 2, "Ben": 0, "Zed": 0}


@pytest.mark.parametrize(
    "row", ["Dee,121,Eve,101,Dummy,0", "Dummy,0,Eve,101,Dee,121", "Eve,101,Dummy,0,Dee,121"]
)
def test_a_bye_in_a_third_seat_leaves_the_game_of_the_other_two(
    club, run, sheet, advised, figures, row
):
    head = "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3"
    night = sheet(head, "Ann,121,Ben,100,Cyd,95", row, name="2026-09-03.csv")
    run("import", night, *advised(run("import", night, status=1), "It is a bye"))
    made = {player: (own["points"], own["spread"]) for player, own in figures().items()}
    assert made == {
        "Ann": (2, 47),
        "Dee": (2, 20),
        "Eve": (0, -20),
        "Ben": (0, -21),
        "Cyd": (0, -26),
    }


def test_a_bye_on_cards(sheet, run, advised, points):
    lines = ("Ada,1,Ben,2,9", "Ben,1,Ada,0,-9", "Cy,1,House,3,121", "House,1,Cy,0,-121")
    night = sheet("Player,Game,Opponent,Game points,Spread", *lines)
    options = advised(run("standings", night, status=1), "It is a bye")
    assert points(night, *options) == {"Ada": 2, "Ben": 0, "Cy": 0}


def test_a_visitor_on_an_undated_sheet_is_named_for_the_date(club, run, sheet, points):
    night = sheet(HEAD, "1,Guest,Ada,100", "2,Ada,Guest,99", name="tonight.csv")
    run("import", night, "--night-is", "tonight=2026-09-10", "--same", "Guest=visitor")
    assert "Already had" in run("import", night).stdout
    assert points() == {"Ada": 2, "Guest (2026-09-10)": 2}


def test_a_guest_who_was_stored_unasked_is_an_open_question(club, sheet, problems):
    sheet(HEAD, "1,Guest,Ada,100", name="seasons/2026-27/2026-09-03.csv")
    assert problems() == [("not-a-name", "B2")]


def test_two_bounced_keys_do_not_hide_each_other(sheet, problems):
    night = sheet("Player,Game points", "Ada,77", "Ben,66", "Cora,10", "Dev,8", "Eve,6", "Finn,9")
    assert problems(night) == [("out-of-proportion", "B2"), ("out-of-proportion", "B3")]


def test_a_learnt_first_name_may_be_a_later_members(club, run, sheet, advised, points):
    run("import", sheet(HEAD, "1,Bob Tate,Ada Lund,99", name="2026-09-03.csv"))
    second = sheet(HEAD, "1,Bob,Ada Lund,100", name="2026-09-10.csv")
    run("import", second, "--same", "Bob=Bob Tate")
    run("import", sheet(HEAD, "1,Bob Tate,Bob Kerr,101", name="2026-09-17.csv"))
    fourth = sheet(HEAD, "1,Bob,Ada Lund,80", name="2026-09-24.csv")
    run("import", fourth, *advised(run("import", fourth, status=1), "It is Bob Kerr"))
    assert points() == {"Bob Tate": 6, "Bob Kerr": 3, "Ada Lund": 0}


def test_either_of_two_spellings_that_each_stand_once_may_be_the_slip(sheet, rows, points):
    night = sheet(HEAD, "1,Bette Gael,Ada,100", "1,Ben,Cy,99", "2,Bette Gale,Ben,98", "2,Ada,Cy,97")
    [problem] = rows("check", night, status=1)
    offered = [points(night, *one["options"]) for one in problem["answers"][:2]]
    assert {name for each in offered for name in each if each[name] == 4} == {
        "Bette Gael",
        "Bette Gale",
    }


def weeks(sheet, *margarets):
    """A night a week, with each of these names in turn in Margaret Olson's seat."""
    return [
        sheet(
            HEAD,
            *(f"1,{name},Arlo Finch,{100 + week}", f"1,Cosmo Hart,Dina Ives,{110 - week}"),
            name=f"2026-09-{3 + 7 * week:02}.csv",
        )
        for week, name in enumerate(margarets)
    ]


@pytest.mark.parametrize("before", [1, 3])
def test_a_nickname_just_where_its_namesake_is_missing(sheet, rows, points, before):
    files = weeks(sheet, *["Margaret Olson"] * before, "Peggy Olson")
    [problem] = rows("check", *files, status=1)
    one, other_way, two = (answer["options"] for answer in problem["answers"])
    assert points(*files, *one)["Margaret Olson"] == 2 * before + 2
    assert points(*files, *other_way)["Peggy Olson"] == 2 * before + 2
    assert (
        points(*files, *two)["Peggy Olson"]
        == points(*files, "--new", "Peggy Olson")["Peggy Olson"]
        == 2
    )


def test_a_nickname_in_a_room_where_others_come_and_go(sheet, problems):
    nights = {
        "2026-09-03": ("Margaret Olson", *NAMES, "Eve Park"),
        "2026-09-10": ("Margaret Olson", *NAMES[:3]),
        "2026-09-17": ("Peggy Olson", *NAMES[2:], "Eve Park"),
    }
    lines = [
        f"{day},{name},{at * int(day[-2:]) % 11 + 2}"
        for day, own in nights.items()
        for at, name in enumerate(own, 3)
    ]
    assert problems(sheet("Date,Player,Game points", *lines)) == [("similar-names", "B12")]


def test_a_nickname_for_one_round(sheet, rows, points):
    night = sheet(*games(*NAMES, once="Liz Gale"))
    [problem] = rows("check", night, status=1)
    assert points(night, *problem["answers"][0]["options"]) == POINTS


@pytest.mark.parametrize(("label", "earned"), [("They are one", 8), ("They are two", 4)])
def test_a_club_asks_once_about_a_nickname(club, run, sheet, advised, points, rows, label, earned):
    *earlier, third, fourth = weeks(sheet, *["Margaret Olson"] * 2, *["Peggy Olson"] * 2)
    run("import", *earlier)
    run("import", third, *advised(run("import", third, status=1), label))
    run("import", fourth)
    assert (points()["Margaret Olson"], rows("check")) == (earned, [])


def test_relatives_who_once_came_together_are_two_people(sheet, problems):
    files = weeks(sheet, "Margaret Olson", "Margaret Olson", "Bill Olson")
    both = sheet(HEAD, "1,Bill Olson,Margaret Olson,99", name="2026-10-01.csv")
    assert problems(*files, both) == []


def test_a_large_clubs_names_are_not_each_compared_with_every_other(monkeypatch):
    compared = []
    monkeypatch.setattr("cribsheets.core.names._are_alike", lambda *pair: compared.append(pair))
    everyone = names(1000)
    alike(everyone, everyone)
    assert len(compared) < len(everyone)
