"""Long seasons of a club that plays at random, and the sheets in which they may be kept."""

import datetime
import random

from tests.invented import Played, as_cards, as_games, as_grid, as_totals

FIRST_NIGHT = datetime.date(2020, 1, 2)


def names(count):
    chance = random.Random(1)

    def word():
        return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(3))

    return [f"{word()} {word()}".title() for _ in range(count)]


def played(nights, players=24, rounds=9, seed=0, side=1):
    """Each night's games, by its date. With a `side` of 2, the partners never change."""
    chance, everyone = random.Random(seed), names(players)
    sides = [tuple(everyone[at : at + side]) for at in range(0, players, side)]
    season = {}
    for week in range(nights):
        games = []
        for number in range(1, rounds + 1):
            chance.shuffle(sides)
            for winners, losers in zip(sides[::2], sides[1::2], strict=False):
                peg = max(120 - int(abs(chance.gauss(0, 21))), 0)
                games.append(Played(number, winners, losers, peg))
        season[FIRST_NIGHT + datetime.timedelta(weeks=week)] = games
    return season


def all_games(season):
    return [game for games in season.values() for game in games]


def with_dates(season, layout=as_games):
    """One table, with a Date column."""
    rows = [["Date", *layout([])[0]]]
    for date, games in season.items():
        rows += [[date, *row] for row in layout(games)[1:]]
    return rows


def grid(season, heading=lambda week, date: date):
    points = [dict(as_grid(games)[1:]) for games in season.values()]
    players = dict.fromkeys(player for night in points for player in night)
    rows = [[player, *(night.get(player, "") for night in points)] for player in players]
    return [["Player", *(heading(week, date) for week, date in enumerate(season, 1))], *rows]


def _tabs(season, layout, name):
    weeks = enumerate(season.items(), 1)
    return {name.format(week=week, date=date): layout(games) for week, (date, games) in weeks}


WORKBOOKS = {
    "games": lambda season: {"Games": with_dates(season)},
    "cards": lambda season: {"Cards": with_dates(season, as_cards)},
    "totals": lambda season: {"Totals": with_dates(season, as_totals)},
    "grid": lambda season: {"Grid": grid(season)},
    "tabs of totals": lambda season: _tabs(season, as_totals, "{date}"),
    "tabs of totals by week": lambda season: _tabs(season, as_totals, "Week {week}"),
    "unnamed tabs of totals": lambda season: _tabs(season, as_totals, "Sheet{week}"),
    "tabs of games by week": lambda season: _tabs(season, as_games, "Week {week}"),
    "tabs of totals and their summary": lambda season: {
        "Standings": as_totals(all_games(season)),
        **_tabs(season, as_totals, "{date}"),
    },
    "games beside their grid": lambda season: {"Games": with_dates(season), "Grid": grid(season)},
    "games beside their grid by week": lambda season: {
        "Games": with_dates(season),
        "Grid": grid(season, lambda week, date: f"Week {week}"),
    },
}
"""For each way of keeping a season, its tabs: `save(path, WORKBOOKS[way](played(360)))`."""
