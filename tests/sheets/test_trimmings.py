"""What stands round a season's figures, in a club's own words, never changes who is ahead."""

import pytest

from tests.sheets.answering import errors_of
from tests.sheets.test_own_words import saved

pytestmark = pytest.mark.usefixtures("here")

NIGHTS = ["2026-09-03", "2026-09-10", "2026-09-17"]
POINTS = {
    "Ada": (7, 4, 9),
    "Max": (4, 11, 2),
    "Ben": (6, 2, 4),
    "Cy": (2, 6, 8),
    "Dot": (9, 5, 0),
    "Win": (5, 7, 6),
}
SEASON = {player: sum(own) for player, own in POINTS.items()}


def grid():
    return [["Name", *NIGHTS], *([player, *own] for player, own in POINTS.items())]


def test_a_word_in_place_of_a_nights_points_is_one_question(gives):
    rows = grid()
    rows[1][2] = rows[3][1] = "no show"
    assert gives("points", saved(rows), questions=1) == SEASON | {"Ada": 16, "Ben": 6}


@pytest.mark.parametrize("slip", ["six", "nil", "O", "1O"])
def test_a_word_that_could_be_a_figure_is_never_an_absence(slip):
    rows = grid()
    rows[1][2] = slip
    assert [error["code"] for error in errors_of([saved(rows)])] == ["not-a-number"]


@pytest.mark.parametrize("note", [["50/50 draw", "", "$36.00"], ["Door prize", "Dot"]])
def test_a_note_under_the_players_is_no_player(gives, note):
    assert gives("points", saved([*grid(), [], note])) == SEASON


def test_rows_under_the_dates_that_are_worked_out_from_them_are_no_nights(gives):
    nights = ([night, *(own[at] for own in POINTS.values())] for at, night in enumerate(NIGHTS))
    feet = [["So far", *SEASON.values()], ["Best night", *map(max, POINTS.values())]]
    assert gives("points", saved([["Date", *POINTS], *nights, *feet])) == SEASON


@pytest.mark.parametrize("carried", ["C/F", "Carried forward"])
def test_days_take_their_month_and_only_what_is_brought_forward_is_added(figures, carried):
    rows = (
        [who, 10 + at, *own, 10 + at + sum(own)] for at, (who, own) in enumerate(POINTS.items())
    )
    book = saved(
        [["Crib, October 2026"], [], ["Name", "B/F", "1st", "8th", "22nd", carried], *rows]
    )
    whole = {player: 10 + at + own for at, (player, own) in enumerate(SEASON.items())}
    assert {player: row["points"] for player, row in figures(book).items()} == whole
    assert figures(book, "--night", "2026-10-08")["Max"]["points"] == 11


def test_won_and_lost_that_look_like_dates_are_no_headings(gives):
    rows = [
        ["Player", "1/6", "1/13", "1/20", "Overall W-L"],
        ["Ada", "n/a", "3-3", "4-1", "7-4"],
        ["Ben", "4-2", "4-2", "2-3", "10-7"],
        ["Cy", "2-4", "2-4", "1-4", "5-12"],
        ["Dot", "3-3", "3-3", "3-2", "9-8"],
    ]
    assert gives("wins", saved(rows)) == {"Ada": 7, "Ben": 10, "Cy": 5, "Dot": 9}


def test_a_cross_is_a_missed_game_if_the_others_balance_without_it(gives):
    rows = [["Player", "G1", "G2", "G3"], ["Ada", 2, 0, 3], ["Ben", 0, 2, 0], ["Cy", *"xxx"]]
    assert gives("games", saved(rows)) == {"Ada": 3, "Ben": 3}
    rows[1:] = [["Ada", 2, "x", 3], ["Ben", "x", 2, "x"]]
    assert gives("games", saved(rows)) == {"Ada": 3, "Ben": 3}


def test_points_take_the_game_of_the_opponent_before_them(gives):
    rows = [
        ["Name", "Game 1 vs", "Pts", "Game 2 vs", "Pts"],
        ["Ada", "Ben", 2, "Cy", 0],
        ["Ben", "Ada", 0, "Dot", 3],
        ["Cy", "Dot", 2, "Ada", 2],
        ["Dot", "Cy", 0, "Ben", 0],
    ]
    assert gives("points", saved(rows)) == {"Ada": 2, "Ben": 3, "Cy": 4, "Dot": 0}


def test_a_tab_called_peg_is_her_card(gives):
    def card(*lines):
        return [["Date", "Played", "Me", "Them"], *([NIGHTS[0], *line] for line in lines)]

    tabs = {
        "Ada": card(("Peg", 121, 80), ("Ben", 100, 121)),
        "Peg": card(("Ada", 80, 121), ("Ben", 121, 119)),
        "Ben": card(("Ada", 121, 100), ("Peg", 119, 121)),
    }
    assert gives("points", saved(tabs)) == {"Ada": 3, "Peg": 2, "Ben": 2}
