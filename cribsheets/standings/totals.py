"""Each player's figures for each night and for the season, summed by pandas."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from cribsheets.core.figures import game_in, of_total
from cribsheets.core.measures import BY_KEY, HEAD_TO_HEAD, NO_TOTALS, SUMS, OneGame, Totals, summed
from cribsheets.core.model import Night
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import counting_nights

_Row = tuple[int | None, ...]
"""What a line or a total adds to each of `SUMS`."""
_SUMS = pd.Index(list(SUMS))


def player_games(nights: Sequence[Night], rules: Rules) -> pd.DataFrame:
    """What each line or total adds, by night's number and player. Unknown figures are missing."""
    numbers: list[int] = []
    players: list[str] = []
    rows: list[_Row] = []
    for number, night in enumerate(nights):
        numbers += [number] * (len(night.lines) + len(night.totals))
        players += [line.player for line in night.lines]
        players += [total.player for total in night.totals]
        rows += [_row_of_game(game_in(line)) for line in night.lines]
        for figures in (of_total(total, rules) for total in night.totals):
            # A sum that no total can give is unknown.
            rows.append(tuple(getattr(figures, key, None) for key in SUMS))
    index = pd.MultiIndex.from_arrays([np.array(numbers, int), players], names=["night", "player"])
    cells = np.fromiter(chain.from_iterable(rows), float).reshape(-1, len(SUMS))
    return pd.DataFrame(cells, index, _SUMS)


# However long a season is, a game can go only a few hundred ways.
@lru_cache(maxsize=4096)
def _row_of_game(game: OneGame | None) -> _Row:
    return tuple(adds(game) if game else 0 for adds in SUMS.values())


def sum_nights(games: pd.DataFrame) -> pd.DataFrame:
    """A row of `Totals` for each player on each night of a frame of player-games."""
    sums = _sum(games, ["night", "player"])
    sums["nights"] = (sums["games"].to_numpy() != 0).astype(float)
    sums["counted_points"] = sums["points"].to_numpy()
    return sums


def by_row(sums: pd.DataFrame) -> dict[Any, Totals]:
    """Each row of some sums, by its label."""
    keys = sums.columns.tolist()
    cells = sums.to_numpy()[:, [keys.index(key) for key in Totals._fields]]
    figures = np.nan_to_num(cells).astype("int64").astype(object)
    figures[np.isnan(cells)] = None
    return dict(zip(sums.index.tolist(), map(Totals._make, figures.tolist()), strict=True))


def attendance_only(sums: pd.DataFrame, rows: Collection[tuple[int, str]]) -> pd.DataFrame:
    """The nights' sums, with these rows adding nothing but a night attended."""
    kept = sums.copy()
    kept.loc[sums.index.isin(rows), sums.columns.drop("nights")] = 0
    return kept


def points_that_count(
    sums: pd.DataFrame, rules: Rules, months: Collection[int]
) -> dict[str, dict[int, int]]:
    """For each player, the game points of each night that counts, by the night's number."""
    points: dict[str, dict[int, int]] = {}
    columns = (sums.index.tolist(), sums["games"].tolist(), sums["points"].tolist())
    for (night, player), games, earned in zip(*columns, strict=True):
        if games != 0 and not isnan(earned):
            points.setdefault(player, {})[night] = int(earned)
    return {
        player: {night: own[night] for night in counting_nights(own, rules, months)}
        for player, own in points.items()
    }


def sum_season(sums: pd.DataFrame, counting: Mapping[str, Mapping[int, int]]) -> dict[str, Totals]:
    """Each player's totals over all the nights, given the game points of those that count."""
    season = _sum(sums, ["player"])
    counted = [sum(counting.get(player, {}).values()) for player in season.index.tolist()]
    season["counted_points"] = np.where(np.isnan(season["points"].to_numpy()), np.nan, counted)
    return by_row(season)


def running(
    nights: Sequence[Totals | None], key: str, rules: Rules, months: Collection[int]
) -> list[float]:
    """A measure over a player's nights so far, after each of them. It is 0 while unknown."""
    values = []
    so_far, value = NO_TOTALS, 0
    counting: dict[int, int] = {}
    for number, night in enumerate(nights):
        if night and key != "counted_points":
            so_far = summed((so_far, night))
            value = BY_KEY[key].value(so_far) or 0
        elif night and night.points:
            counting[number] = night.points
            # A night that has once dropped out never counts again.
            counting = {at: counting[at] for at in sorted(counting_nights(counting, rules, months))}
            value = sum(counting.values())
        values.append(float(value))
    return values


def partly_known(nights: Sequence[Totals | None]) -> dict[str, int | Fraction]:
    """Each measure that only some of a player's nights give, over just those nights."""
    played = [night for night in nights if night is not None and night.games != 0]
    values = {}
    for key, measure in BY_KEY.items():
        if key == HEAD_TO_HEAD:
            continue
        giving = [night for night in played if measure.value(night) is not None]
        if 0 < len(giving) < len(played):
            values[key] = measure.value(summed(giving))
    return values


def _sum(frame: pd.DataFrame, levels: list[str]) -> pd.DataFrame:
    """Sums that are unknown wherever one of their parts is."""
    return frame.groupby(level=levels, sort=False).sum(skipna=False)
