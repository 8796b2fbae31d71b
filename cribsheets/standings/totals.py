"""Each player's figures for each night and for the season, summed by pandas."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
import pandas as pd

from cribsheets.best_nights import counted_points
from cribsheets.figures import Figures, of_line, of_total
from cribsheets.measures import Totals as Totals
from cribsheets.model import Night
from cribsheets.rules import Rules


def player_games(nights: Sequence[Night], rules: Rules) -> pd.DataFrame:
    """What each line or total adds, by night's number and player. Unknown figures are missing."""
    numbers: list[int] = []
    players: list[str] = []
    figures: list[Figures] = []
    for number, night in enumerate(nights):
        numbers += [number] * (len(night.lines) + len(night.totals))
        players += [line.player for line in night.lines]
        players += [total.player for total in night.totals]
        figures += [of_line(line) for line in night.lines]
        figures += [of_total(total, rules) for total in night.totals]
    index = pd.MultiIndex.from_arrays([numbers, players], names=["night", "player"])
    cells = np.fromiter(chain.from_iterable(figures), float).reshape(-1, len(Figures._fields))
    return pd.DataFrame(cells, index, list(Figures._fields))


def sum_nights(games: pd.DataFrame) -> pd.DataFrame:
    """A row of `Totals` for each player on each night of a frame of player-games."""
    sums = _sum(games, ["night", "player"])
    return sums.assign(nights=(sums["games"] != 0).astype(float), counted_points=sums["points"])


def by_night(sums: pd.DataFrame, count: int) -> list[dict[str, Totals]]:
    nights: list[dict[str, Totals]] = [{} for _ in range(count)]
    for (night, player), totals in zip(sums.index, _totals(sums), strict=True):
        nights[night][player] = totals
    return nights


def sum_season(sums: pd.DataFrame, count: int, rules: Rules) -> dict[str, Totals]:
    """The totals over the first `count` nights."""
    sums = sums[sums.index.get_level_values("night") < count]
    points = sums["points"].astype(int).groupby(level="player", sort=False)
    counted = points.agg(lambda nights: counted_points(nights.tolist(), rules))
    season = _sum(sums, ["player"]).assign(counted_points=counted)
    return dict(zip(season.index, _totals(season), strict=True))


def _sum(frame: pd.DataFrame, levels: list[str]) -> pd.DataFrame:
    """Sums that are unknown wherever one of their parts is."""
    unknown = frame.isna().groupby(level=levels, sort=False).any()
    return frame.groupby(level=levels, sort=False).sum().mask(unknown)


def _totals(frame: pd.DataFrame) -> Iterator[Totals]:
    frame = frame[list(Totals._fields)]
    figures = frame.fillna(0).to_numpy("int64").astype(object)
    figures[frame.isna().to_numpy()] = None
    return map(Totals._make, figures.tolist())
