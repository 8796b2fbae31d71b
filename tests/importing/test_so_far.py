"""One table that is added to each week is stored as each week's difference."""

from pathlib import Path

import pytest

from tests.built_once import built_once
from tests.importing.weeks import ONE, POINTS_BOTH

pytestmark = pytest.mark.usefixtures("club")

DATES = ["2026-09-03", "2026-09-10", "2026-09-17", "2026-09-24"]
WEEKS = [
    {"Ada": (7, 3, 60), "Ben": (4, 2, -5), "Cora": (4, 2, 5), "Dev": (2, 1, -60)},
    {"Ada": (2, 1, -40), "Ben": (6, 3, 30), "Cora": (5, 2, 20), "Dev": (4, 2, -10)},
    {"Ada": (4, 2, 10), "Ben": (2, 1, -45), "Cora": (6, 3, 25), "Eve": (4, 2, 10)},
    {"Ada": (5, 2, 20), "Ben": (4, 2, -20), "Dev": (6, 3, 35), "Eve": (2, 1, -35)},
]
"""Game points, wins and spread, from four games each."""


def so_far(weeks):
    players = dict.fromkeys(player for week in WEEKS[:weeks] for player in week)
    return {
        player: tuple(
            map(sum, zip(*(w[player] for w in WEEKS[:weeks] if player in w), strict=True))
        )
        for player in players
    }


@pytest.fixture
def table(sheet):
    def table(totals, title=()):
        rows = (",".join(map(str, (player, *own))) for player, own in totals.items())
        return sheet(*title, "Player,Game points,Wins,Spread", *rows, name="table.csv")

    return table


@pytest.fixture
def stored(figures):
    def stored(*args):
        return {p: (f["points"], f["wins"], f["spread"]) for p, f in figures(*args).items()}

    return stored


@pytest.fixture
@built_once
def two_weeks(run, table, advised):
    run("import", table(so_far(1)), "--date", DATES[0])
    refusal = run("import", table(so_far(2)), "--date", DATES[1], status=1)
    run("import", "table.csv", "--date", DATES[1], *advised(refusal, "They are totals so far"))


def test_it_is_asked_once_and_no_change_is_an_absence(two_weeks, run, table, stored):
    run("import", table(so_far(3)), "--date", DATES[2])
    run("import", table(so_far(4), ["24 September 2026"]))
    assert [stored("--night", date) for date in DATES] == WEEKS
    assert stored() == so_far(4)


def test_the_same_table_again_adds_nothing(two_weeks, run, stored):
    for date in ([], ["--date", DATES[1]], ["--date", DATES[2]]):
        assert "Nothing new" in run("import", "table.csv", *date).stdout
    assert stored() == so_far(2)


def test_last_weeks_figures_can_be_corrected(two_weeks, run, table, stored):
    mended = {**so_far(2), "Ben": (11, 5, 45), "Dev": (6, 3, -90)}
    run("import", table(mended), "--date", DATES[1], "--replace")
    assert stored() == mended


def test_a_total_that_falls_is_asked_about(two_weeks, run, table, files):
    table({**so_far(3), "Dev": (4, 2, -70)})
    before = files()
    assert "cell B5" in run("import", "table.csv", "--date", DATES[2], status=1).stderr
    assert files() == before


def test_two_weeks_at_once_are_asked_about(two_weeks, run, table, advised, rows, stored):
    given = (table(so_far(4)), "--date", DATES[3])
    run("import", *given, *advised(run("import", *given, status=1), "It is several nights"))
    assert stored() == so_far(4)
    assert [bool(row["winner"]) for row in rows("night", "list")] == [True, True, False]


def test_a_first_table_of_several_nights_has_no_winner(run, table, advised, rows, stored):
    run("import", table(so_far(3)), "--date", DATES[2])
    given = (table(so_far(4)), "--date", DATES[3])
    run("import", *given, *advised(run("import", *given, status=1), "They are totals so far"))
    assert stored() == so_far(4)
    assert [row["winner"] or None for row in rows("night", "list")] == [None, "Dev"]


def test_a_table_that_is_each_weeks_own_is_not_asked_about(run, table, stored):
    for date, week in zip(DATES, WEEKS, strict=True):
        run("import", table(week), "--date", date)
    assert stored() == so_far(4)


def test_a_grid_of_totals_so_far(run, sheet, advised, points):
    rows = [[p, *(so_far(n).get(p, [""])[0] for n in range(1, 5))] for p in so_far(4)]
    grid = sheet(",".join(["Player", *DATES]), *(",".join(map(str, row)) for row in rows))
    options = advised(run("standings", grid, status=1), "They are totals so far")
    assert points(grid, *options) == {player: own[0] for player, own in so_far(4).items()}


def test_one_slip_does_not_hide_that_they_are_totals_so_far(run, table):
    run("import", table(so_far(1)), "--date", DATES[0])
    slipped = table({**so_far(2), "Dev": (0, 0, -70)})
    assert "season-so-far" in run("import", slipped, "--date", DATES[1], status=1).stderr


def test_a_week_that_comes_late_takes_its_share_of_the_next(two_weeks, run, table, stored):
    run("import", table(so_far(4)), "--date", DATES[3], "--accept", "season-so-far")
    run("import", table(so_far(3)), "--date", DATES[2], "--replace")
    assert [stored("--night", date) for date in DATES] == WEEKS


def test_tables_that_were_stored_as_nights_are_asked_about(run, table, problems):
    for date, weeks in zip(DATES, (1, 2), strict=False):
        Path(table(so_far(weeks))).rename(f"seasons/2026-27/{date}.csv")
    assert ("season-so-far", "") in problems()


def test_totals_so_far_may_follow_a_night_of_games(run, night, sheet, advised, points):
    run("import", night(f"{DATES[0]}.csv", *ONE))
    table = sheet("Player,Game points", *(f"{p},{n}" for p, n in POINTS_BOTH.items()))
    given = (table, "--date", DATES[1])
    run("import", *given, *advised(run("import", *given, status=1), "They are totals so far"))
    assert points() == POINTS_BOTH


def test_a_table_that_goes_on_into_a_new_season_is_asked_about(two_weeks, run, table, said):
    run("season", "new", "2027-28")
    asked = run("import", table(so_far(3)), "--date", "2027-09-02", status=1)
    assert "go on from those of season 2026-27" in said(asked)
    run("import", table(WEEKS[2]), "--date", "2027-09-02")


def test_a_long_first_table_is_asked_about_before_anything_is_paid(run, table, advised, rows):
    given = (table(so_far(4)), "--date", DATES[3])
    run("import", *given, *advised(run("import", *given, status=1), "They are totals so far"))
    assert [row["winner"] or None for row in rows("night", "list")] == [None]


def test_a_visitors_row_counts_only_when_it_changes(two_weeks, run, table, points):
    for weeks in (3, 4):
        totals = so_far(weeks)
        totals["Guest"] = totals.pop("Eve")
        run("import", table(totals), "--date", DATES[weeks - 1], "--same", "Guest=visitor")
    assert points("--night", DATES[3])[f"Guest ({DATES[3]})"] == WEEKS[3]["Eve"][0]
