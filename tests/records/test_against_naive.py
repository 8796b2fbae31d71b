"""Periods and careers against sums done the obvious way, before and after names change."""

import datetime
import tempfile
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.invented import NAMES, nights
from tests.records.clubs import keep_club, write

TWIN = "Adelheid"
"""Ada, as some nights spell her."""
FIGURES = ("nights", "games", "wins", "points", "spread", "counted_points")


class House(NamedTuple):
    double_skunk: int
    min_night_points: int
    best_nights: int
    period_nights: int
    period_best_nights: int
    min_nights: int


houses = st.builds(
    House,
    st.sampled_from([3, 4]),
    st.sampled_from([0, 3]),
    st.integers(1, 5),
    st.integers(1, 3),
    st.integers(1, 3),
    st.integers(0, 2),
)
seasons = st.tuples(houses, st.lists(st.tuples(nights(), st.booleans()), min_size=1, max_size=5))


def dated(year, evenings):
    """Each night's games as (round, winner, loser, peg), eleven days apart."""
    found = {}
    for number, (games, as_twin) in enumerate(evenings):
        spelt = {"Ada": TWIN} if as_twin else {}
        date = datetime.date(year, 9, 9) + datetime.timedelta(days=11 * number)
        found[date] = [
            (g.round, *(spelt.get(name, name) for name in g.winners + g.losers), g.peg)
            for g in games
        ]
    return found


def added_up(evenings, house, best, called):
    figures, by_night = {}, {}
    for date, games in evenings.items():
        for _, winner, loser, peg in games:
            points = 2 if peg > 90 else 3 if peg > 60 else house.double_skunk
            won = {"wins": 1, "points": points, "spread": 121 - peg}
            for name, adds in ((winner, won), (loser, {"points": 0, "spread": peg - 121})):
                player = called.get(name, name)
                figures.setdefault(player, Counter()).update(games=1, **adds)
                by_night.setdefault(player, Counter()).update({date: adds["points"]})
    for player, own in by_night.items():
        enough = [points for points in own.values() if points >= house.min_night_points]
        figures[player]["counted_points"] = sum(sorted(enough, reverse=True)[:best])
        figures[player]["nights"] = len(own)
    return figures


def careers(played, brought, called):
    figures = {}
    for house, evenings in played.values():
        for player, own in added_up(evenings, house, house.best_nights, called).items():
            figures.setdefault(player, Counter()).update(own)
    for name, points in brought.items():
        if points:
            figures.setdefault(called.get(name, name), Counter()).update(counted_points=points)
    return figures


def assert_agrees(rows, figures, shares_places):
    """A season's head to head may part those who are level here; a career has none."""
    shown = {row["player"]: [row[key] for key in FIGURES] for row in rows}
    assert shown == {player: [own[key] for key in FIGURES] for player, own in figures.items()}
    merit = {p: (own["counted_points"], own["wins"], own["spread"]) for p, own in figures.items()}
    for row in rows:
        ahead = sum(other > merit[row["player"]] for other in merit.values())
        level = sum(other == merit[row["player"]] for other in merit.values())
        assert ahead < row["place"] <= ahead + (1 if shares_places else level)


@settings(max_examples=12)
@given(st.lists(seasons, min_size=2, max_size=3), st.data())
def test_periods_and_careers_are_the_plain_sums(no_reports, run, rows, drawn, data):
    club = Path(tempfile.mkdtemp(dir="."))
    played = {
        str(year): (house, dated(year, evenings))
        for year, (house, evenings) in enumerate(drawn, 2024)
    }
    brought = {name: data.draw(st.sampled_from([0, 0, 7, 1200])) for name in [*NAMES, TWIN]}
    keep_club(
        {
            name: {date: [",".join(map(str, g)) for g in games] for date, games in own.items()}
            for name, (_, own) in played.items()
        },
        ["Name,Brought forward", *(f"{name},{points}" for name, points in brought.items())],
        {
            name: "\n".join(f"{key} = {value}" for key, value in house._asdict().items())
            for name, (house, _) in played.items()
        },
        folder=club,
    )
    called = {}

    def check_careers():
        found = rows("standings", "--club", club, "--season", "all")
        assert_agrees(found, careers(played, brought, called), shares_places=True)

    # This has the finished seasons remembered, so each later one must make them stale.
    run("players", "rename", "Gus", "Gustav", "--club", club)
    called["Gus"] = "Gustav"
    assert (club / "history/winners.json").exists()
    check_careers()
    run("players", "rename", "Benedict", "Zachary", "--club", club)
    called["Benedict"] = "Zachary"
    check_careers()
    run("players", "merge", TWIN, "Ada", "--accept", "new-champion", "--club", club)
    called[TWIN] = "Ada"
    check_careers()
    run("undo", "--accept", "new-champion", "--club", club)
    del called[TWIN]
    check_careers()
    run("players", "merge", "Ada", TWIN, "--accept", "new-champion", "--club", club)
    called["Ada"] = TWIN

    date = min(played["2024"][1])
    played["2024"][1][date] = [(1, "Cyril", "Benedict", 95)]
    write(club / f"seasons/2024/{date}.csv", "Winner,Loser,Loser's score", "Cyril,Benedict,95")
    check_careers()

    season = data.draw(st.sampled_from(list(played)))
    house, evenings = played[season]
    dates = list(evenings)
    since, until = sorted(data.draw(st.sampled_from(dates)) for _ in range(2))
    block = dates.index(until) // house.period_nights
    stretches = {
        ("--since", since, "--until", until): [d for d in dates if since <= d <= until],
        ("--period", f"{since:%Y-%m}"): [d for d in dates if d.month == since.month],
        ("--period", block + 1): dates[block * house.period_nights :][: house.period_nights],
    }
    for options, chosen in stretches.items():
        best = house.period_best_nights if options[0] == "--period" else None
        expected = added_up({date: evenings[date] for date in chosen}, house, best, called)
        found = rows("standings", "--club", club, "--season", season, *options)
        assert_agrees(found, expected, shares_places=False)
