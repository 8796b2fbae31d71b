"""What the headings, the notes and the spare cells of a sheet say about its results."""

import pytest

from tests.sheets.answering import first_answers

SCORES = ("Ada,121,Ben,100", "Cy,80,Di,121", "Ada,110,Cy,121", "Ben,121,Di,99")
POINTS = {"Ada": 2, "Ben": 2, "Cy": 2, "Di": 3}
NOTED = ("Home,Score,Away,Score,Notes", *SCORES)
WITH_POINTS = (
    "Home,Score,GP,Away,Score,GP,Notes",
    "Ada,121,2,Ben,100,0",
    "Cy,80,0,Di,121,3",
    "Ada,110,0,Cy,121,2",
    "Ben,121,2,Di,99,0",
)
PEGS = ("Winner,Loser,Loser's score,Notes", "Ada,Ben,100", "Di,Cy,80", "Cy,Ada,110", "Ben,Di,99")
WINNERS = ("Winner,Loser", "Ada,Ben", "Di,Cy", "Cy,Ada", "Ben,Di")
TOTALS = ("Ada,12", "Ben,9", "Cy,7", "Di,4")


@pytest.mark.parametrize(
    ("headings", "order"),
    [
        ("Home,F,A,Away", "0132"),
        ("Away,F,A,Home", "0132"),
        ("Away,For,Against,Home", "0132"),
        ("Home,H,A,Away", "0132"),
        ("Away,A,H,Home", "0132"),
        ("Away,Home,H,A", "0231"),
        ("Away,Home,H score,A score", "0231"),
        ("Home,Away,A,B", "0213"),
        ("Player B,Player A,A,B", "0231"),
        ("Player,Opponent,A,F", "0231"),
        ("Opponent,Player,F,A", "0231"),
        ("Opponent,Player,For,Against", "0231"),
        ("Player,Opponent,Opponent's score,Score", "0231"),
        ("Player 1,Score 1,,Score 2", "0123"),
        ("Player,Score,Player.1,Score.1", "0123"),
    ],
)
def test_each_side_has_its_own_score(sheet, points, headings, order):
    rows = (",".join(row.split(",")[int(at)] for at in order) for row in SCORES)
    assert points(sheet(headings, *rows)) == POINTS


@pytest.mark.parametrize(
    ("table", "row"),
    [
        (WITH_POINTS, "Ada,,0,Di,,2,conceded"),
        (NOTED, "Ada,,Di,,Ada conceded"),
        (NOTED, "Ada,45,Di,60,Di won - forfeited by Ada"),
        (NOTED, "Ada,,Di,121,forfeit"),
        (PEGS, "Di,Ada,,Forfeit - had to leave"),
    ],
)
def test_a_noted_forfeit_is_a_plain_win(sheet, points, table, row):
    assert points(sheet(*table, row)) == POINTS | {"Di": 5}


@pytest.mark.parametrize(
    ("table", "row"),
    [
        (NOTED, "Ada,81,Di,65,lights out so never finished"),
        (NOTED, "Ada,P,Di,P,Postponed (flu)"),
        (PEGS, "Di,Ada,,Not finished - time called"),
    ],
)
def test_a_noted_unfinished_game_counts_for_nothing(sheet, points, table, row):
    assert points(sheet(*table, row)) == POINTS


@pytest.mark.parametrize(
    ("table", "row", "code"),
    [
        (NOTED, "Ada,,Di,,forfeit", "no-winner"),
        (NOTED, "Ada,,Di,,Ada won as she conceded", "no-winner"),
        (NOTED, "Ada,112,Di,98,postponed from May", "no-winner"),
        (NOTED, "Ada,,Di,,Di won", "not-played"),
        (WITH_POINTS, "Ada,,0,Di,,2", "not-played"),
        (WITH_POINTS, "Ada,,0,Di,,2,Di conceded", "no-winner"),
        (PEGS, "Di,Ada,,Di conceded", "no-winner"),
        (("Winner,Loser,Loser's score", *PEGS[1:]), "Di,Ada,95,Eve,80", "stray-cell"),
        (WINNERS, "Champion,Ada", "not-a-player"),
        (("Player,Points", *TOTALS), "Mean,8", "not-a-player"),
    ],
)
def test_a_row_that_says_more_than_is_read_stops(sheet, problems, table, row, code):
    assert {found for found, _ in problems(sheet(*table, row))} == {code}


def test_game_points_for_the_loser_are_an_error(sheet, problems):
    more = (f"Ada,121,2,Di,{peg},0" for peg in range(100, 106))
    found = problems(sheet(*WITH_POINTS, "Ben,121,0,Cy,99,2", *more))
    assert ("score-disagrees", "F6") in found


@pytest.mark.parametrize("heading", ["Points 2", "Late points", "Bonus"])
def test_more_points_are_asked_about(sheet, problems, heading):
    rows = (f"{row},{more}" for row, more in zip(TOTALS, (2, 0, 3, 2), strict=True))
    assert problems(sheet(f"Player,Points,{heading}", *rows)) == [("unread-figures", "C1")]


def test_next_weeks_games_are_asked_about(sheet, points):
    path = sheet(*WINNERS, "Next week", "Ada,Di")
    assert points(path, *first_answers([path])) == dict.fromkeys(POINTS, 2)


def test_a_game_that_does_not_count_is_asked_about(sheet, points):
    rows = (f"{row},yes" for row in PEGS[1:])
    path = sheet("Winner,Loser,Loser's score,Counts?", *rows, "Ada,Di,95,no")
    assert points(path, *first_answers([path])) == POINTS


def test_a_week_called_playoff_is_asked_about(sheet, problems):
    rows = (f"1,{row}" for row in PEGS[1:])
    path = sheet("Week,Winner,Loser,Loser's score", *rows, "Playoff,Ada,Ben,95")
    assert [code for code, _ in problems(path)] == ["idle-playoff"]


def test_games_are_not_left_unread_for_a_list_beside_them(sheet, points):
    path = sheet(
        "Date,Round,Ada,Ben,,Name,Points",
        "2026-09-03,1,121,100,,Ada,19",
        "2026-09-03,2,121,76,,Ben,9",
        "2026-09-03,3,84,121,,Cy,5",
        "2026-09-10,1,100,121,",
    )
    assert points(path, *first_answers([path])) == {"Ada": 5, "Ben": 5}


def test_a_bye_may_stand_in_a_spare_column(sheet, points):
    rows = (f"{a},{b},v,{c},{d}" for a, b, c, d in (row.split(",") for row in SCORES))
    assert points(sheet(*rows, "Ada,,bye,,")) == POINTS


def test_members_numbers_take_their_names_from_a_list(sheet, points):
    games = ("3,121,1,100", "2,80,4,121", "3,110,2,121", "1,121,4,99")
    members = ("#,Name", "1,Ben", "2,Cy", "3,Ada", "4,Di")
    assert points(sheet("Player #,Score,Opponent #,Score", *games, "", *members)) == POINTS


@pytest.mark.parametrize(("nights", "option"), [((1, 3, 5), "--new"), ((3,), "--same")])
def test_like_names_that_both_come_often_are_first_taken_for_two(sheet, nights, option):
    rows = (
        f"2026-09-0{n},{'Arlene' if n in nights else 'Darlene'},Cy,{90 + n}" for n in range(1, 8)
    )
    assert first_answers([sheet("Date,Winner,Loser,Loser's score", *rows)])[0] == option


def test_a_note_beside_the_headings_of_cards_is_no_player(sheet, points):
    headings = "Player,Game,Partner,Opponent,Won,Peg,Game points,Spread,,Tea: Ada"
    path = sheet(headings, "Ada,1,,Ben,W,100,2,21", "Ben,1,,Ada,L,100,0,-21")
    assert points(path) == {"Ada": 2, "Ben": 0}


def test_low_figures_in_every_game_are_no_players(sheet, points):
    rows = ("121,100,,40", ",121,71,100", "110,,121,40", "121,,120,3", "95,121,,40")
    assert points(sheet("Ada,Ben,Cy,Extra", *rows)) == {"Ada": 4, "Ben": 5, "Cy": 2}


def test_a_plus_that_has_lost_its_heading_is_asked_about(sheet, figures):
    path = sheet("Player,Games,Wins,Game points,Spread,", "Ben,3,1,2,-34,21", "Ada,3,2,5,34,55")
    assert figures(path, *first_answers([path]))["Ada"]["plus"] == 55


@pytest.mark.parametrize("rows", ["Ada,2,9 Ben,2,2 Cy,2, Di,2,", "Ada,13,3 Ben,0,5 Cy,,2 Di,,4"])
def test_a_night_that_has_lost_its_date_is_asked_about(sheet, problems, rows):
    path = sheet("Player,,2026-09-10", *rows.split())
    assert problems(path) == [("unread-figures", "B1")]


@pytest.mark.parametrize("note", ["Next meeting 17 Sep 2026", "2026-09-24"])
def test_a_date_apart_from_the_headings_is_no_night(sheet, figures, note):
    rows = ("2026-09-03,Ada,2,3", "2026-09-03,Ben,0,0", "2026-09-10,Ada,0,", "2026-09-10,Ben,2,")
    assert figures(sheet(f"Date,Name,Game 1,Game 2,,{note}", *rows))["Ada"]["nights"] == 2


def test_low_totals_pasted_twice_are_no_further_games(sheet, problems):
    rows = [f"2026-09-{day},{own}" for day in (10, 17) for own in ("Ada,2", "Ben,0", "Cy,3")]
    found = problems(sheet("Date,Name,Points", *rows, *rows))
    assert "repeated-player" in {code for code, _ in found}
