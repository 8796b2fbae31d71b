"""Rows that a reader could make a result of, or drop, with nothing said."""

import pytest

from tests.sheets.answering import first_answers

NAMED = ("Player 1,Player 2,Winner,Notes", "Ada,Ben,Ada", "Cy,Di,Di", "Ada,Cy,Cy", "Ben,Di,Ben")
LINES = ("Player,Opponent,Result", "Ada,Ben,W", "Cy,Di,L", "Ada,Cy,L", "Ben,Di,W")
CARDS = ("Player,Game,Game points,Note,Game to", "Ada,1,2", "Ada,2,3", "Ben,1,0", "Ben,2,0")
FORM = ("Your name,Your score,Opponent,Opponent score", "Ada,121,Ben,98")


@pytest.fixture
def points(figures):
    return lambda *given: {player: row["points"] for player, row in figures(*given).items()}


@pytest.mark.parametrize(
    ("table", "result"),
    [
        (NAMED, "unfinished"),
        (NAMED, "postponed"),
        (NAMED, ",postponed"),
        (NAMED, ",unfinished: fire alarm"),
        (LINES, "unfinished"),
        (LINES, "postponed"),
    ],
)
def test_nobody_wins_a_game_that_was_not_finished(sheet, points, table, result):
    got = points(sheet(*table, f"Ada,Di,{result}"))
    assert got == {"Ada": 2, "Ben": 2, "Cy": 2, "Di": 2}


@pytest.mark.parametrize("word", ["forfeit", "bye"])
@pytest.mark.parametrize(("table", "code"), [(NAMED, "no-winner"), (LINES, "missing-score")])
def test_a_word_that_names_no_winner_is_an_error(sheet, problems, table, code, word):
    assert problems(sheet(*table, f"Ada,Di,{word}")) == [(code, "C6")]


def test_a_cell_that_names_both_players_names_no_winner(sheet, problems):
    assert problems(sheet(*NAMED, "Ada,Di,Di beat Ada")) == [("no-winner", "C6")]


@pytest.mark.parametrize(
    "lines",
    [
        ("Home,Away,Result", "Ada,Ben,121-99", "Cy,Di,99-121", "Ada,Cy,forfeit"),
        (
            "Player 1,Score 1,Player 2,Score 2,Winner",
            *("Ada,121,Ben,99,Ada", "Cy,99,Di,121,Di", "Ada,,Cy,forfeit,Cy"),
        ),
    ],
)
def test_a_forfeit_that_could_be_either_sides_is_an_error(sheet, problems, lines):
    assert problems(sheet(*lines)) == [("no-winner", "A4")]


def test_a_note_on_the_losers_line_marks_the_game(sheet, figures):
    lines = ("Ada,Ben,W", "Ben,Ada,L", "Ada,Ben,L", "Ben,Ada,W", "Ada,Ben,L,playoff", "Ben,Ada,W")
    got = figures(sheet("Player,Opponent,Result,Note", *lines))
    assert [(got[one]["place"], got[one]["games"]) for one in ("Ben", "Ada")] == [(1, 2), (2, 2)]


def test_a_word_in_place_of_a_name_needs_no_winner(sheet, points):
    got = points(sheet(*NAMED, "Ada,forfeit,", "Ben,bye,"))
    assert got == {"Ada": 4, "Ben": 2, "Cy": 2, "Di": 2}


def test_the_winner_may_be_named_among_three(sheet, figures):
    lines = ("Ada,Ben,Cy,Ada", "Cy,Di,Ben,Di", "Ada,Di,Cy,Cy", "Ben,Di,,Di")
    got = figures(sheet("Player 1,Player 2,Player 3,Winner", *lines))
    assert {player: (row["games"], row["wins"]) for player, row in got.items()} == {
        "Ada": (2, 1),
        "Ben": (3, 0),
        "Cy": (3, 1),
        "Di": (3, 2),
    }


@pytest.mark.parametrize(
    "more",
    [
        ("Ada,3,0,playoff", "Ben,3,2,playoff"),
        ("Ada,playoff,0", "Ben,playoff,2"),
        ("Ada,3,0,unfinished", "Ben,3,0,unfinished"),
    ],
)
def test_lines_that_are_only_added_up_keep_their_marks(sheet, figures, more):
    got = figures(sheet(*CARDS, *more))
    assert [(got[one]["games"], got[one]["points"]) for one in ("Ada", "Ben")] == [(2, 5), (2, 0)]


@pytest.mark.parametrize(
    "lines",
    [
        (CARDS[0], "Ada,1,0,unfinished", "Ada,2,3", "Ben,1,0,unfinished", "Ben,2,0"),
        ("Player 1,Player 2,Winner,Skunk", "Ada,Ben,Ada,yes", "Ben,Ada,postponed"),
        ("Player,Opponent,Game points", "Ada,Ben,3", "Ben,Ada,0", "Ben,Ada,postponed"),
    ],
)
def test_a_night_with_an_unfinished_game_is_stored(run, sheet, points, lines):
    run("init", "club")
    run("import", sheet(*lines, name="2026-09-17.csv"), "--club", "club")
    assert points("--club", "club") == {"Ada": 3, "Ben": 0}


def test_a_later_line_may_be_void_or_of_another_length(sheet, problems):
    assert problems(sheet(*CARDS, "Ada,3,0,void", "Ben,3,2")) == [("note-marks-nothing", "D6")]
    assert problems(sheet(*CARDS, "Ada,3,0,,61", "Ben,3,2")) == [("impossible-score", "E6")]


def test_notes_are_read_under_a_sides_heading(sheet, points):
    lines = ("Ada,121,Ben,99", "Cy,95,Di,121", "Ada,121,Cy,100", "Ben,121,Di,98,unfinished")
    night = sheet("Team 1,,Team 2", "Player,Score,Player,Score,Notes", *lines)
    assert points(night) == {"Ada": 4, "Ben": 0, "Cy": 0, "Di": 2}


def test_a_game_that_both_sides_send_in_counts_once(sheet, points):
    assert points(sheet(*FORM, "Ben,98,Ada,121")) == {"Ada": 2, "Ben": 0}
    assert points(sheet(*FORM, "Ben,121,Ada,100")) == {"Ada": 2, "Ben": 2}


def test_two_versions_of_a_game_on_a_form_are_asked_about(sheet, problems, points):
    form = sheet(*FORM, "Ben,89,Ada,121")
    assert problems(form) == [("cards-disagree", "B3")]
    assert points(form, *first_answers([form])) == {"Ada": 5, "Ben": 0}
    both_won = sheet(*FORM, "Ben,121,Ada,98", "Cy,121,Di,99", "Di,99,Cy,121")
    assert problems(both_won) == [("cards-disagree", "B3")]


def test_whoever_has_only_a_minus_was_not_away(sheet, problems):
    lines = ("Ada,6,3,60,0", "Ben,4,2,30,20", "Cy,2,1,20,40", "Di,,,,50")
    assert problems(sheet("Player,Game points,Wins,Plus,Minus", *lines)) == [
        ("missing-score", "B5")
    ]


def test_players_side_by_side_are_no_row_of_sums(sheet, problems, points):
    night = sheet("Player,Game points,Player,Game points", "Ada,4,Ben,2", "Cy,3,Di,5", "Ed,7,Flo,7")
    assert points(night) == {"Ada": 4, "Ben": 2, "Cy": 3, "Di": 5, "Ed": 7, "Flo": 7}


@pytest.mark.parametrize(("name", "asked"), [("Me", []), ("Hand", [("unread-figures", "D1")])])
def test_no_player_across_the_top_is_dropped(sheet, problems, points, name, asked):
    lines = ("2026-09-03,12,8,10,6", "2026-09-10,9,11,7,13", "2026-09-17,14,6,9,12")
    grid = sheet(f"Date,Ada,Ben,{name},Flo", *lines)
    assert problems(grid) == asked
    assert points(grid, *first_answers([grid])) == {"Ada": 35, "Ben": 25, name: 26, "Flo": 31}


def test_a_losing_score_that_is_no_peg_is_an_error_at_its_own_cell(sheet, problems):
    lines = ("Ada,1,121,98", "Ada,2,-5,121", "Ada,3,121,90", "Ben,1,98,121", "Ben,2,121,100")
    assert problems(sheet("Player,Game,Score,Opponent score", *lines)) == [("missing-score", "C3")]


def test_a_titles_date_is_questioned_for_a_lower_table_too(sheet, problems):
    night = sheet(
        *("Club night 17 September 2026", "Winner,Loser,Peg", "Ada,Ben,99", "Cy,Di,101", ""),
        *("Late games", "Player 1,Score 1,Player 2,Score 2", "Ben,121,Di,100", "Ada,121,Cy,95"),
        name="2026-10-22.csv",
    )
    assert set(problems(night)) == {("several-dates", "A1")}
