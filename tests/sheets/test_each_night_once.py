"""However a workbook repeats or sums its nights, each of them counts, and counts once."""

import pytest

from tests.sheets.answering import errors_of
from tests.sheets.test_own_words import saved
from tests.sheets.test_workings import NIGHTS, POINTS, SEASON

pytestmark = pytest.mark.usefixtures("here")


def night(at, corner="Name"):
    return [[corner, "Points"], *([p, own[at]] for p, own in POINTS.items() if own[at])]


@pytest.mark.parametrize("copies", [1, 2])
def test_a_copy_of_a_tab_does_not_take_the_night_away(points, copies):
    tabs = {date: night(at) for at, date in enumerate(NIGHTS)}
    tabs |= {f"{NIGHTS[1]} ({copy + 2})": night(1) for copy in range(copies)}
    assert points(saved(tabs)) == SEASON


def test_each_tab_may_be_the_last_one_and_a_night_more(points):
    tabs = {
        f"Week {last}": [["Name", *NIGHTS[:last]], *([p, *own[:last]] for p, own in POINTS.items())]
        for last in range(1, len(NIGHTS) + 1)
    }
    assert points(saved(tabs)) == SEASON


def test_early_nights_count_above_later_ones_that_are_typed_more_fully(gives):
    rows = [[NIGHTS[0]], *night(0), [], [NIGHTS[3]], *night(3), [], [NIGHTS[4]]]
    rows += [["Name", "Game 1", "Game 2"], ["Ada", 2, 3], ["Ben", 0, 0]]
    more = {"Ada": 5}
    got = gives("points", saved(rows), questions=1)
    assert got == {p: own[0] + own[3] + more.get(p, 0) for p, own in POINTS.items()}


def test_a_date_may_stand_over_the_names(points):
    rows = [row for at, date in enumerate(NIGHTS) for row in (*night(at, date), [])]
    assert points(saved(rows)) == SEASON


def test_a_month_that_adds_up_its_weeks_is_no_night(points):
    def row(player, own):
        own = [figure or 0 for figure in own]
        return [player, *own[:4], sum(own[:4]), own[4], own[4], sum(own)]

    head = ["Name", "Week 1", "Week 2", "Week 3", "Week 4", "September", "Week 5", "October"]
    assert points(saved([[*head, "Season"], *map(row, POINTS, POINTS.values())])) == SEASON


def test_a_game_that_is_noted_in_the_margin_is_asked_about():
    rows = [["Ada", "Ben", 100, "", "Make-up: Cy 121, Ada 120"], ["Cy", "Dot", 80]]
    rows += [["Ada", "Dot", 99], ["Cy", "Ben", 110]]
    (asked,) = errors_of([saved([["Winner", "Loser", "Loser's score"], *rows])])
    assert (asked["code"], asked["column"]) == ("stray-cell", "E")


GAMES = ["Winner", "Loser", "Loser's score"]
EXAMPLES = [GAMES, ["John Smith", "Jane Doe", 98]]
PLAYED = [GAMES, ["Ada", "Ben", 100], ["Cy", "Dot", 80], ["Ada", "Cy", 111]]


@pytest.mark.parametrize("copies", [{}, {NIGHTS[1]: EXAMPLES}])
def test_the_examples_of_a_template_are_no_night(gives, copies):
    book = saved({"Template": EXAMPLES, NIGHTS[0]: PLAYED, **copies})
    assert gives("points", book, questions=1) == {"Ada": 4, "Ben": 0, "Cy": 3, "Dot": 0}


def test_a_copy_of_the_template_counts_once_it_is_typed_in(points):
    (asked,) = errors_of([saved({"Template": EXAMPLES, NIGHTS[0]: PLAYED, NIGHTS[1]: EXAMPLES})])
    book = saved({"Template": EXAMPLES, NIGHTS[0]: PLAYED, NIGHTS[1]: [GAMES, ["Ben", "Dot", 99]]})
    assert points(book, *asked["answers"][0]["options"]) == {"Ada": 4, "Ben": 2, "Cy": 3, "Dot": 0}


def test_a_night_that_was_copied_to_make_the_template_counts(gives):
    book = saved({"Template": PLAYED, NIGHTS[0]: PLAYED})
    assert gives("points", book, questions=1) == {"Ada": 4, "Ben": 0, "Cy": 3, "Dot": 0}


def test_a_lone_tab_called_template_is_a_night(points):
    assert points(saved({"Template": PLAYED})) == {"Ada": 4, "Ben": 0, "Cy": 3, "Dot": 0}


def test_an_example_that_is_left_among_a_nights_games_is_asked_about():
    book = saved({"Template": EXAMPLES, NIGHTS[0]: [*EXAMPLES, *PLAYED[1:]]})
    (first,) = errors_of([book])
    (second,) = errors_of([book, *first["answers"][0]["options"]])
    assert (second["tab"], second["row"]) == (NIGHTS[0], 2)


def test_a_row_that_is_noted_as_an_example_is_no_night_on_any_tab(gives):
    noted = [["Round", *GAMES, "Notes"], [1, *EXAMPLES[1], "example: type over this"]]
    book = saved({"Master": noted, NIGHTS[0]: PLAYED, NIGHTS[1]: noted})
    assert gives("points", book, questions=1) == {"Ada": 4, "Ben": 0, "Cy": 3, "Dot": 0}


def test_a_copy_of_a_tab_that_is_not_to_be_read_is_asked_about():
    book = saved({"Master": EXAMPLES, NIGHTS[0]: PLAYED, NIGHTS[1]: EXAMPLES})
    (asked,) = errors_of([book, "--column", "tab Master=ignore"])
    assert asked["tab"] == NIGHTS[1]


def test_an_undated_tab_among_dated_ones_may_be_left_out(points):
    book = saved({"Master": EXAMPLES, NIGHTS[0]: PLAYED})
    (asked,) = errors_of([book])
    assert points(book, *asked["answers"][1]["options"]) == {"Ada": 4, "Ben": 0, "Cy": 3, "Dot": 0}
