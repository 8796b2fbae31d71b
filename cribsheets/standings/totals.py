"""Each player's figures for each night, summed by pandas, and from those for the season."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain

import numpy as np
import pandas as pd

from cribsheets.core.figures import game_in, of_total
from cribsheets.core.measures import BY_KEY, HEAD_TO_HEAD, NO_TOTALS, SUMS, OneGame, Totals, summed
from cribsheets.core.model import Night
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import counting_nights

OwnNights = Mapping[int, Totals]
"""What each night that one player came to adds, by its number."""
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


def sum_nights(nights: Sequence[Night], rules: Rules) -> dict[Night, dict[str, Totals]]:
    """Each player's totals on each night. A sum is unknown wherever one of its parts is."""
    games = player_games(nights, rules).groupby(level=["night", "player"], sort=False)
    sums = games.sum(skipna=False)
    columns = dict(zip(SUMS, sums.to_numpy().T, strict=True))
    columns |= {"nights": columns["games"] != 0, "counted_points": columns["points"]}
    cells = np.column_stack([columns[key] for key in Totals._fields])
    figures = np.nan_to_num(cells).astype("int64").astype(object)
    figures[np.isnan(cells)] = None
    totals: dict[Night, dict[str, Totals]] = {night: {} for night in nights}
    for (number, player), own in zip(sums.index.tolist(), figures.tolist(), strict=True):
        totals[nights[number]][player] = Totals._make(own)
    return totals


def points_that_count(nights: OwnNights, rules: Rules, months: Collection[int]) -> dict[int, int]:
    """The game points of each of a player's nights that counts, by the night's number."""
    played = ((at, own.points) for at, own in nights.items() if own.games != 0)
    points = {at: earned for at, earned in played if earned is not None}
    return {at: points[at] for at in counting_nights(points, rules, months)}


def sum_season(nights: OwnNights, rules: Rules, months: Collection[int]) -> Totals:
    """A player's totals over all of their nights."""
    whole = summed(nights.values())
    if whole.points is None:
        return whole
    return whole._replace(counted_points=sum(points_that_count(nights, rules, months).values()))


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


def partly_known(nights: OwnNights) -> dict[str, int | Fraction]:
    """Each measure that only some of a player's nights give, over just those nights."""
    played = [night for night in nights.values() if night.games != 0]
    values = {}
    for key, measure in BY_KEY.items():
        if key == HEAD_TO_HEAD:
            continue
        giving = [night for night in played if measure.value(night) is not None]
        if 0 < len(giving) < len(played):
            values[key] = measure.value(summed(giving))
    return values
