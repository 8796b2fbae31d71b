"""The measures of a player: what each is called, and how it is read, headed and written."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from cribsheets.problems import counted, signed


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
    # It has no value: it compares the players who are level.
    Measure("head_to_head", "head to head", "Head to head"),
    Measure("nights", "nights", "Nights", ranks=False),
    Measure("games", "games", "Games", ranks=False),
    Measure("losses", "losses", "Losses", ranks=False),
    Measure("skunks_given", "skunks given", "Skunks given", ranks=False),
    Measure("skunks_taken", "skunks taken", "Skunks taken", ranks=False),
)
BY_KEY = {measure.key: measure for measure in _ALL}
