"""Rows that a reader could make a result of, or drop, with nothing said."""

from pathlib import Path

import pytest

from tests import invented
from tests.sheets.answering import first_answers

NAMED = ("Player 1,Player 2,Winner,Notes", "Ada,Ben,Ada", "Cy,Di,Di", "Ada,Cy,Cy", "Ben,Di,Ben")
LINES = ("Player,Opponent,Result", "Ada,Ben,W", "Cy,Di,L", "Ada,Cy,L", "Ben,Di,W")
CARDS = ("Player,Game,Game points,Note,Game to", "Ada,1,2", "Ada,2,3", "Ben,1,0", "Ben,2,0")
FORM = ("Your name,Your score,Opponent,Opponent score", "Ada,121,Ben,98")
GAMES = ("Ada,Ben,99", "Cy,Di,101", "Cy,Ada,99", "Ben,Di,110")
TOTALS = ("Player,Points", "Ada,8", "Ben,6", "Cy,4", "Di,2")
WEEKS = ("Ada,8,6,4", "Ben,6,9,7", "Cy,4,2,11", "Di,2,5,0")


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


@pytest.mark.parametrize(
    ("heading", "more"),
    [
        ("", ("Playoff", "Ada,Ben,100")),
        ("", ("", "Void games", "Ada,Ben,100")),
        ("Table", ("Ada,Ben,100,playoff",)),
        ("Game", ("Ada,Ben,100,playoff",)),
        ("Playoff", ("Ada,Ben,100,yes",)),
        ("Void?", ("Ada,Ben,100,x",)),
        ("Round", ("Ada,Ben,100,friendly",)),
        ("Outcome", ("Ada,Ben,100,void",)),
        ("Notes,Status", ("Ada,Ben,100,close,void",)),
        ("Notes", ("Ada,Ben,100,tiebreak",)),
    ],
)
def test_a_game_is_marked_wherever_the_word_stands(sheet, points, heading, more):
    night = sheet(f"Winner,Loser,Peg,{heading}", *GAMES, *more)
    got = points(night, *_settled(night))
    assert got == {"Ada": 2, "Ben": 2, "Cy": 4, "Di": 0}


def _settled(night):
    """The options that give the first answer to each question in turn."""
    options = []
    while more := first_answers([night, *options]):
        options += more
    return options


def test_a_caption_marks_no_later_night(sheet, points):
    lines = ("2026-09-03,Ada,Ben,99", "Meeting cancelled", "2026-09-17,Ada,Ben,101")
    assert points(sheet("Date,Winner,Loser,Peg", *lines)) == {"Ada": 4, "Ben": 0}


def test_a_tab_of_playoffs_earns_nothing(points):
    rows = [line.split(",") for line in ("Winner,Loser,Peg", *GAMES)]
    tabs = {"Week 1": rows, "Playoffs": [rows[0], ["Ada", "Ben", 100]]}
    book = invented.save(Path("season.xlsx"), tabs)
    assert points(book, *_settled(book)) == {"Ada": 2, "Ben": 2, "Cy": 4, "Di": 0}


def test_a_playoff_under_a_caption_is_stored_as_one(run, sheet, points):
    night = sheet("Winner,Loser,Peg", *GAMES, "Playoff", "Ada,Ben,100", name="2026-09-17.csv")
    run("init", "club")
    run("import", night, "--club", "club", *_settled(night))
    assert points("--club", "club") == {"Ada": 2, "Ben": 2, "Cy": 4, "Di": 0}


def test_notes_mark_games_under_a_column_for_each_player(sheet, points):
    lines = ("1,2,0,,", "1,,,3,0", "2,0,,2,", "2,,2,,0", "3,2,0,,,unfinished")
    night = sheet("Round,Ada,Ben,Cy,Di,Note", *lines)
    assert points(night) == {
        "Ada": 2,
        "Ben": 2,
        "Cy": 5,
        "Di": 0,
    }


@pytest.mark.parametrize(
    ("lines", "code", "cell"),
    [
        (("Player 1,Score 1,Player 2,Score 2", "Ada,121,Ben,99", "Ada,w/o,Cy"), "no-winner", "B3"),
        (("Player,G1,G2", "Ada,2,by forfeit", "Ben,0,2"), "no-winner", "C2"),
        (("Player,Game,Points,Spread", "Ada,1,2,9", "Ada,2,w/o", "Ben,1,0,-9"), "no-winner", "C3"),
        (("Winner,Loser", "Ada,Ben", "Ada,postponed"), "not-a-name", "B3"),
        (("Winner,Loser", "Ada,Ben", "Ada,no opponent"), "not-a-name", "B3"),
        (("Winner,Loser", "Ada,Ben", "Bye,Ada"), "not-a-name", "A3"),
        (("Winner,Loser,Peg,Note", *GAMES, "Ada,Di,55,short game"), "short-games", "D6"),
        ((*CARDS, "Ada,3,2,playoff for first", "Ben,3,0"), "note-marks-nothing", "D6"),
        ((*TOTALS, "Top score,8"), "not-a-player", "A6"),
        (("Player,Week 1,Week 2,Week 3", *WEEKS, "Best,8,9,11"), "not-a-player", "A6"),
        (("Player,Week 1,Week 2,Week 3", *WEEKS, "Games,6,6,6"), "not-a-player", "A6"),
        (("Player,Week 1,Week 2,Week 3", *WEEKS, "Ed,1,2,3"), "impossible-totals", "B6"),
        (("Player,Week 1,Week 2,Week 3 (void)", *WEEKS), "unread-figures", "D1"),
        (("Player,Afternoon,Evening", "Ada,8,2", "Ben,6,0", "Cy,4,6"), "unread-figures", "C1"),
    ],
)
def test_what_could_be_read_two_ways_stops_at_its_cell(sheet, problems, lines, code, cell):
    assert problems(sheet(*lines)) == [(code, cell)]


@pytest.mark.parametrize("last", ["Week 2b", "Week 3 (void)"])
def test_a_night_that_she_says_counts_is_added(sheet, points, last):
    grid = sheet(f"Player,Week 1,Week 2,{last}", *WEEKS)
    assert points(grid, *first_answers([grid])) == {"Ada": 18, "Ben": 22, "Cy": 17, "Di": 7}


@pytest.mark.parametrize("words", [("", ""), (" am", " pm")])
def test_two_columns_are_never_one_night(sheet, problems, words):
    grid = sheet("Player,2026-09-03,2026-09-10{},2026-09-10{}".format(*words), *WEEKS)
    assert problems(grid)
    told = ("--column", "column C=Night", "--column", "column D=Night")
    assert problems(grid, *told)[-1] == ("unread-figures", "D1")


@pytest.mark.parametrize("name", ["Day", "Round", "Max", "Skunk", "Bye"])
def test_a_player_called_as_a_label_is_no_caption(sheet, points, name):
    got = points(sheet(*TOTALS[:3], f"{name},3", *TOTALS[3:]))
    assert got == {"Ada": 8, "Ben": 6, "Cy": 4, "Di": 2, name: 3}


def test_a_game_of_players_called_as_headings_is_a_game(sheet, points):
    lines = ("Ada,Ben,Ada,99", "Peg,Ben,Peg,101", "Ada,Peg,Ada,95")
    assert points(sheet("Player 1,Player 2,Winner,Loser's score", *lines))["Peg"] == 2
    assert points(sheet(*NAMED, "Day,Ben,Day", "Ada,Di,Di")) == {
        "Ada": 2,
        "Ben": 2,
        "Cy": 2,
        "Di": 4,
        "Day": 2,
    }


def test_a_forfeit_may_be_the_only_cell_of_its_row(sheet, points):
    lines = ("Ada v Ben,121-99", "Ben v Ada,121-101", "Ada v Ben,121-95", "Ben v forfeit")
    assert points(sheet("Match,Score", *lines)) == {"Ada": 4, "Ben": 4}


def test_a_player_surnamed_total_is_asked_about_and_a_sum_is_not(sheet, problems, points):
    assert problems(sheet(*TOTALS, "Pub Total,20")) == []
    night = sheet(*TOTALS, "Ann Total,9")
    assert problems(night) == [("not-a-player", "1")]
    assert points(night, "--same", "Ann Total=Ann T")["Ann T"] == 9
