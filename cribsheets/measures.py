"""The measures of a player: what each is called, and how it is read, headed and written.

To add one, give `Totals` a property and `_ALL` an entry of the same name.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from cribsheets.problems import counted, signed


class Totals(NamedTuple):
    """A player's figures for a night or a season. None is unknown."""

    nights: int
    games: int | None
    wins: int | None
    points: int | None
    spread: int | None
    plus: int | None
    pegs: int | None
    skunks_given: int | None
    skunks_taken: int | None
    counted_points: int | None

    @property
    def losses(self) -> int | None:
        return None if self.games is None or self.wins is None else self.games - self.wins

    @property
    def points_per_game(self) -> Fraction | None:
        return _share(self.points, self.games)

    @property
    def win_rate(self) -> Fraction | None:
        return _share(self.wins, self.games)


@lru_cache(maxsize=4096)
def _share(count: int | None, games: int | None) -> Fraction | None:
    return Fraction(count, games) if count is not None and games else None


def summed(nights: Iterable[Totals]) -> Totals:
    """Several nights' totals added up. A sum is unknown if any of its parts is."""
    columns = zip(*nights, strict=True)
    return Totals._make(None if None in column else sum(column) for column in columns)


def shown(average: Fraction, decimals: int) -> str:
    """An average to so many decimals, halves rounded up."""
    scale = 10**decimals
    rounded = (2 * average.numerator * scale + average.denominator) // (2 * average.denominator)
    whole, part = divmod(rounded, scale)
    return f"{whole}.{part:0{decimals}}"


def _plain(value: int, decimals: int) -> str:
    return str(value)


def _with_sign(value: int, decimals: int) -> str:
    return signed(value)


def _percent(value: Fraction, decimals: int) -> str:
    return f"{shown(100 * value, decimals)}%"


@dataclass(frozen=True)
class Measure:
    key: str
    """Its name in rules files, in outputs and among a player's totals."""
    words: str
    heading: str
    terminal_heading: str = ""
    phone_heading: str = ""
    """These two are given only where `heading` is too wide."""
    written: Callable[[Any, int], str] = _plain
    """A value as text, given the decimals that averages need."""
    unit: str = ""
    """What one of it is called, where it is a count."""
    phrase: str = "{value} {words}"
    """How a value stands in a sentence, where it has no unit."""
    ranks: bool = True
    """Whether an order may rank on it."""
    average_of: str = ""
    """Where it is so much a game, the key of the total that is divided by the games."""

    def value(self, totals: object) -> Any:
        """Its value among a player's totals; None if that is unknown."""
        return getattr(totals, self.key)

    def in_a_sentence(self, value: Any, decimals: int) -> str:
        """A value with its words, such as `3 wins` or `a spread of +42`."""
        if self.unit:
            return counted(value, self.unit)
        return self.phrase.format(value=self.written(value, decimals), words=self.words)


_ALL = (
    Measure(
        "points_per_game",
        "game points a game",
        "Average",
        phone_heading="Avg",
        written=shown,
        phrase="{value} a game",
        average_of="points",
    ),
    Measure(
        "points",
        "game points",
        "Game points",
        terminal_heading="Points",
        phone_heading="Pts",
        unit="game point",
    ),
    Measure(
        "counted_points",
        "counted game points",
        "Counted points",
        terminal_heading="Counted",
        phone_heading="Counted",
        unit="game point",
    ),
    Measure("wins", "wins", "Wins", unit="win"),
    Measure("spread", "spread", "Spread", written=_with_sign, phrase="a spread of {value}"),
    Measure("plus", "plus", "Plus"),
    Measure("pegs", "pegs", "Pegs"),
    Measure("skunks_given", "skunks given", "Skunks given", unit="skunk"),
    Measure(
        "win_rate",
        "win rate",
        "Win rate",
        written=_percent,
        phrase="a win rate of {value}",
        average_of="wins",
    ),
    # It has no value: it compares the players who are level.
    Measure("head_to_head", "head to head", "Head to head"),
    Measure("nights", "nights", "Nights", ranks=False),
    Measure("games", "games", "Games", ranks=False),
    Measure("losses", "losses", "Losses", ranks=False),
    Measure("skunks_taken", "skunks taken", "Skunks taken", ranks=False),
)
BY_KEY = {measure.key: measure for measure in _ALL}
HEAD_TO_HEAD = "head_to_head"
OF_GAME_POINTS = ("points_per_game", "points", "counted_points")
"""The measures that are unknown wherever game points are."""


def measure_called(key: str, points_name: str | None) -> Measure:
    """The measure with this key, under the club's own name for counted points if it has one."""
    measure = BY_KEY[key]
    if key != "counted_points" or not points_name:
        return measure
    name = points_name.strip()
    heading = name[0].upper() + name[1:]
    return replace(
        measure, words=name, heading=heading, terminal_heading="", phone_heading="", unit=""
    )
