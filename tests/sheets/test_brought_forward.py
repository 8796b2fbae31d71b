"""Points that are brought forward count once, however the sheets and the nights arrive."""

import re
import shlex
from pathlib import Path

import pytest

from tests.sheets.answering import errors_of
from tests.sheets.test_own_words import saved
from tests.sheets.test_workings import (
    BROUGHT,
    NIGHT,
    NIGHTS,
    POINTS,
    SEASON,
    SO_FAR,
    SPREADS,
    turned,
)

pytestmark = pytest.mark.usefixtures("here")


def league(nights, brought=None, heading="B/F", players=POINTS):
    """A grid of some of the nights, after any points that are brought forward."""
    rows = (
        [p, *([brought[p]] if brought else []), *(POINTS[p][n] for n in nights)] for p in players
    )
    return [["Name", *([heading] if brought else []), *(NIGHTS[n] for n in nights)], *rows]


def after(nights, start):
    return {p: start.get(p, 0) + sum(POINTS[p][n] or 0 for n in nights) for p in POINTS}


START = {"Ada": 42, "Ben": 39, "Cy": 18, "Dot": 31, "Eve": 50}


@pytest.mark.parametrize(
    "tabs",
    [
        {"Oct": league((3, 4), after((0, 1, 2), START)), "Sep": league((0, 1, 2), START)},
        {"A": league(range(5), START, players=["Ada", "Ben"])}
        | {"B": league(range(5), START, players=["Cy", "Dot", "Eve"])},
        {"Sep": league((0, 1), START), "Oct": league((2, 3, 4), after((0, 1), START), "Pts b/f")},
    ],
)
def test_what_each_player_first_brings_forward_counts_once(points, tabs):
    assert points(saved(tabs)) == after(range(5), START)


def test_what_is_brought_forward_from_a_tab_that_is_there_counts_once(points):
    book = saved({"Sep": league((0, 1)), "Oct": league((2, 3, 4), after((0, 1), {}))})
    assert points(book) == SEASON


def test_a_newcomer_brings_forward_only_what_is_there(points):
    second = league((2, 3, 4), after((0, 1), START | {"Eve": 0}))
    book = saved({"Sep": league((0, 1), START | {"Eve": "new"}), "Oct": second})
    assert points(book) == after(range(5), START | {"Eve": 0})


def test_what_is_not_the_sum_of_the_earlier_nights_is_asked_about(points):
    book = saved({"Sep": league((0, 1)), "Oct": league((2, 3, 4), START)})
    (asked,) = errors_of([book])
    on_top, without = (points(book, *one["options"]) for one in asked["answers"][-2:])
    assert (without, on_top) == (SEASON, after(range(5), START))


def test_last_seasons_points_are_not_added_unasked(gives):
    assert gives("points", saved(league(range(5), START, "Previous season"))) == SEASON


def test_wins_that_are_brought_forward_are_no_game_points(gives):
    rows = ([p, START[p], at + 2, START[p] + at + 2] for at, p in enumerate(START))
    got = gives("points", saved([["Player", "B/F", "Wins", "Total"], *rows]), questions=1)
    assert got == {player: 2 * (at + 2) for at, player in enumerate(START)}


@pytest.mark.parametrize("laid", [list, turned])
def test_a_club_stores_what_is_brought_forward_once(run, points, no_reports, laid):
    run("init", "--name", "Elks", "--season", "2026-27")
    for last in (2, 3):
        book = saved(laid(league(range(last), START))).rename("inbox/autumn.xlsx")
        run("import")
        book.unlink()
    saved(laid(league((3, 4), after(range(3), START)))).rename("inbox/winter.xlsx")
    run("import")
    assert points() == after(range(5), START)


def test_a_missing_night_is_asked_about_and_its_points_can_be_added(points):
    book = saved({"Sep": league((0, 1)), "Oct": league((3, 4), after(range(3), {}))})
    (asked,) = errors_of([book])
    assert asked["code"] == "total-disagrees"
    assert points(book, *asked["answers"][0]["options"]) == SEASON


def test_a_page_that_does_not_go_on_from_the_last_is_asked_about():
    book = saved({"Sep": league((0, 1), START), "Oct": league((3, 4), after(range(3), START))})
    assert [(error["code"], error["tab"]) for error in errors_of([book])] == [
        ("total-disagrees", "Oct")
    ]


@pytest.fixture
def imported(run, no_reports):
    """Import a workbook into a new club, with the first answers to so many questions."""
    run("init", "--name", "Elks", "--season", "2026-27")

    def imported(name, rows, questions=0):
        saved(rows).replace(f"inbox/{name}.xlsx")
        options = []
        for _ in range(questions):
            first = re.search(r": add (--.*)", run("import", *options, status=1).output)
            options += shlex.split(first[1])
        run("import", *options)

    return imported


def test_a_club_takes_what_a_latecomer_brings_forward(points, imported):
    imported("autumn", league((0, 1), START, players=list(POINTS)[:4]))
    so_far = after((0, 1), START) | {"Eve": START["Eve"]}
    imported("winter", league((2, 3), so_far))
    assert points() == after((2, 3), so_far)


def test_a_night_from_before_what_was_brought_forward_counts_once(run, points, imported):
    imported("winter", league((2, 3), after((0, 1), {})))
    imported("autumn", league((0,)), questions=1)
    assert points() == after(range(4), {})


def week(night, start=START, players=POINTS):
    return league((night,), after(range(night), start), players=players)


def test_a_latecomers_points_are_in_no_later_month(run, points, imported):
    imported("first", week(0, players=["Ada", "Ben", "Cy", "Dot"]))
    imported("second", league((1,), after((0,), START) | {"Eve": START["Eve"]}))
    assert points("--period", "2026-09")["Eve"] == POINTS["Eve"][1]
    assert len(list(Path("seasons").rglob("2026-*.csv"))) == 3


@pytest.mark.parametrize("start", [START, {}])
@pytest.mark.parametrize("has_its_own", [True, False])
def test_a_week_that_comes_late_counts_once(points, imported, start, has_its_own):
    imported("first", week(0, start))
    imported("third", week(2, start), questions=1)
    assert points() == after(range(3), start)
    imported("second", week(1, start) if has_its_own else league((1,)), questions=1)
    assert points() == after(range(3), start)
    imported("fourth", week(3, start))
    assert len(list(Path("seasons").rglob("2026-*.csv"))) == 4 + bool(start)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 0, 2)])
def test_early_nights_may_be_typed_in_afterwards_in_any_order(points, imported, order):
    imported("winter", league((3, 4), after(range(3), START)))
    for night in order:
        imported(f"night {night}", league((night,)), questions=1)
        assert points() == after(range(5), START)


def test_an_earlier_night_that_joins_the_same_sheet_counts_once(points, imported):
    brought = after((0,), START)
    imported("league", league((1, 2), brought))
    imported("league", league((0, 1, 2), brought), questions=2)
    imported("league", league((0, 1, 2, 3), brought))
    assert points() == after(range(4), START)


def test_an_earlier_night_that_she_has_taken_off_herself_is_added(points, imported):
    imported("league", league((1, 2), after((0,), START)))
    imported("league", league((0, 1, 2), START), questions=1)
    assert points() == after(range(3), START)


def with_a_tab_brought_forward(nights, brought, title=()):
    return {"Brought forward": [*title, ["Name", "Points"], *brought.items()], "N": league(nights)}


def test_a_night_that_the_title_of_what_is_brought_forward_covers_counts_once(gives):
    title = [["From the old book, up to 9 Sep"], []]
    book = saved(with_a_tab_brought_forward((1, 2, 3), after((0, 1), START), title))
    assert gives("points", book, questions=1) == after(range(4), START)


@pytest.mark.parametrize("is_in_the_book", [True, False])
def test_a_night_that_was_found_is_not_asked_about_again(points, imported, is_in_the_book):
    brought, found = after((0, 1), START), (1,) * is_in_the_book
    imported("crib", with_a_tab_brought_forward((2,), brought))
    if is_in_the_book:
        imported("crib", with_a_tab_brought_forward((1, 2), brought), questions=2)
    else:
        imported("found", league((1,)), questions=1)
    imported("crib", with_a_tab_brought_forward((*found, 2, 3), brought))
    assert points() == after(range(4), START)
    brought["Ada"] += 2
    imported("crib", with_a_tab_brought_forward((*found, 2, 3), brought), questions=1)
    assert points() == after(range(4), START | {"Ada": START["Ada"] + 2})


def test_a_figure_that_is_rubbed_out_leaves_the_club(points, imported):
    imported("league", league((0, 1), START))
    imported("league", league((0, 1), START | {"Ada": ""}), questions=1)
    assert points() == after((0, 1), START | {"Ada": 0})


def test_a_figure_that_she_corrected_in_the_club_stands(points, imported):
    imported("league", league((0,), START))
    (stored,) = Path("seasons").rglob("2026-08-31.csv")
    stored.write_bytes(stored.read_bytes().replace(b"Ada,42", b"Ada,45"))
    imported("league", league((0, 1), START))
    assert points() == after((0, 1), START | {"Ada": 45})


def test_a_tab_of_what_is_carried_forward_is_not_added_unasked():
    closing = [["Name", "Points"], *after((0,), START).items()]
    assert errors_of([saved({"Tonight": league((0,)), "Carried forward": closing})])


def test_last_years_points_in_her_total_are_asked_about():
    head, *rows = league(range(5), START, "Last year")
    rows = [[*row, SEASON[row[0]] + row[1]] for row in rows]
    (asked,) = errors_of([saved([[*head, "Total"], *rows])])
    assert asked["column"] == "B"


@pytest.mark.parametrize(
    ("tab", "head", "questions"),
    [
        ("Brought forward", [["Name", "Points"]], 0),
        ("Sheet1", [["Name", "Brought forward"]], 0),
        ("Old standings", [["Standings to 25 August 2026"], ["Name", "Points"]], 1),
    ],
)
def test_a_tab_of_earlier_totals_counts_once_beside_a_tab_that_grows(
    points, imported, tab, head, questions
):
    games = [["Date", "Winner", "Loser", "Loser's score"]]
    for night, asked in zip(NIGHTS, (questions, 0), strict=False):
        games += [[night, "Ada", "Ben", 100 + len(games)], [night, "Cy", "Dot", 80]]
        imported("crib", {tab: [*head, *START.items()], "Games": games}, asked)
    assert points() == START | {"Ada": START["Ada"] + 4, "Cy": START["Cy"] + 6}


def test_a_career_is_not_added_to_the_season(gives):
    head, *rows = league(range(5), START, "Last season")
    rows = [[*row, SEASON[row[0]], SEASON[row[0]] + row[1]] for row in rows]
    assert gives("points", saved([[*head, "Total", "Career"], *rows])) == SEASON


def test_each_measure_that_is_brought_forward_is_added(gives):
    wins = {player: sum(spread > 0 for spread in own) for player, own in SPREADS.items()}
    head = ["Name", "Points b/f", "Wins b/f", "Points", "Wins", "Total points", "Total wins"]
    rows = (
        [p, BROUGHT[p], BROUGHT[p] // 2, NIGHT[p], wins[p], SO_FAR[p], BROUGHT[p] // 2 + wins[p]]
        for p in NIGHT
    )
    assert gives("wins", saved([head, *rows])) == {p: BROUGHT[p] // 2 + wins[p] for p in NIGHT}


def test_totals_so_far_that_begin_in_mid_season_are_not_added_up(gives):
    tabs = {
        NIGHTS[last]: [["Name", "Points"], *after(range(last + 1), START).items()]
        for last in range(4)
    }
    assert gives("points", saved(tabs), questions=1) == after(range(4), START)


def test_the_news_names_no_winner_of_what_was_brought_forward(run, no_reports):
    run("init", "--name", "Elks", "--season", "2026-27")
    saved(league((0, 1), START)).rename("inbox/autumn.xlsx")
    run("import")
    news = run("news", "--night", "2026-08-31").stdout
    assert "Eve leads the season" in news
    assert "first place" not in news


def test_what_is_brought_forward_is_no_night_for_awards_or_periods(run, rows, points, no_reports):
    run("init", "--name", "Elks", "--season", "2026-27")
    later = [row[:2] + row[3:] for row in league(range(5), START)]
    run("import", saved(later))
    assert Path("seasons/2026-27/2026-09-07.csv").exists()
    assert points("--period", "2026-09") == after(range(1, 5), {})
    assert points("--until", NIGHTS[2]) == after((1, 2), START)
    given = {row["award"] for row in rows("awards")}
    assert "champion" in given
    assert given.isdisjoint(("best_night", "most_nights_won", "best_attendance"))
    assert "after more than 4 nights" in " ".join(run("standings").output.split())


def test_a_late_night_that_is_corrected_leaves_the_season_as_it_was(points, imported):
    imported("winter", league((2, 3), after((0, 1), START)))
    imported("late", league((1,), players=["Ada", "Ben"]), questions=1)
    imported("late", league((1,)), questions=2)
    assert points() == after(range(4), START)


def test_her_own_table_may_bring_points_forward_to_a_list_of_games(points, imported):
    def book(nights, brought):
        games = [["Date", "Winner", "Loser", "Loser's score"]]
        for n in nights:
            games += [[NIGHTS[n], "Ada", "Ben", 100 + n], [NIGHTS[n], "Cy", "Dot", 80 + n]]
            games += [[NIGHTS[n], "Eve", "Ada", 110 + n]]
        since = {"Ada": 2 * len(nights), "Cy": 3 * len(nights), "Eve": 2 * len(nights)}
        rows = ([p, n, since.get(p, 0), n + since.get(p, 0)] for p, n in brought.items())
        return {"Games": games, "Table": [["Name", "B/F", "Points since", "Total"], *rows]}

    imported("crib", book((1, 2), START))
    imported("crib", book((0, 1, 2), START | {"Ada": 40, "Cy": 15, "Eve": 48}), questions=1)
    assert points() == START | {"Ada": 46, "Cy": 24, "Eve": 54}


def test_points_since_what_was_brought_forward_are_no_wins(figures):
    rows = [["Ada", 19, 16, 35], ["Ben", 22, 12, 34], ["Cy", 18, 13, 31], ["Dot", 14, 12, 26]]
    table = saved([["Name", "B/F", "Points since", "Total"], *rows])
    assert {p: (row["points"], row["wins"]) for p, row in figures(table).items()} == {
        row[0]: (row[3], None) for row in rows
    }
