"""Fitting cards onto paper and names into boxes. Lengths are in millimetres."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Generic, NamedTuple, TypeVar

from cribsheets.problems import NOWHERE, Stop, error
from cribsheets.rules import Rules

T = TypeVar("T")

# Inside the style sheet's 10 mm margins, less a little so that rounding never starts a page.
_PAGE_HEIGHT = {"letter": 258, "a4": 275}
WIDTH = 190
"""What both papers can hold across."""
INSIDE = 184
"""What is left of that inside a card's padding."""
MAX_CARDS = 5000
HANDWRITING = 8.2
"""The lowest row that anyone is asked to write in."""
POINT = 0.353


class Fitted(NamedTuple):
    """Text, and the size in points at which it fits its box."""

    text: str
    size: float


class Box(NamedTuple):
    """A column of a card."""

    heading: str
    hint: str
    width: float


@dataclass(frozen=True)
class Stationery:
    """What every blank card of one club has in common."""

    rules: Rules
    paper: str = "letter"
    club_name: str = ""
    large: bool = False

    @property
    def zoom(self) -> float:
        return 1.4 if self.large else 1.0

    @property
    def page_height(self) -> int:
        return _PAGE_HEIGHT[self.paper]

    @property
    def club(self) -> Fitted:
        """What stands at the head of a card."""
        return fitted(self.club_name or "Cribbage", 125, 5.5 * self.zoom, 12 * self.zoom)

    def rows_a_page(self, fixed: float, row: float) -> int:
        return max(1, int((self.page_height - fixed) // row))


@dataclass(frozen=True)
class Pages(Generic[T]):
    cards: list[list[T]]
    card_height: float
    row_height: float


def lay_out(
    cards: Sequence[T], stationery: Stationery, fixed: float, rows: int, row: float, fill: bool
) -> Pages[T]:
    """As many cards to a page as fit, each `fixed` tall without its rows, which share the rest.

    With `fill`, a lone card is repeated until its page is full.
    """
    down = max(1, int(stationery.page_height // (fixed + rows * row)))
    height = stationery.page_height / down
    row = min((height - fixed) / rows, 2 * row)
    cards = list(cards) * (down if fill and len(cards) == 1 else 1)
    return Pages(in_runs(cards, down), _tenths(height), _tenths(row))


def row_runs(rows: int, most: int, copies: int) -> list[list[int]]:
    """Rows, counted from 0, shared evenly among the fewest cards that hold them."""
    cards = ceil(rows / most)
    refuse_too_many(cards * copies)
    return in_runs(range(rows), ceil(rows / cards))


def refuse_too_many(cards: int) -> None:
    if cards > MAX_CARDS:
        found = f"That makes {cards:,} cards, and the limit is {MAX_CARDS:,}."
        raise Stop(error("too-many-cards", NOWHERE, found, "Print a page, and photocopy it."))


def in_runs(items: Sequence[T], most: int) -> list[list[T]]:
    return [list(items[at : at + most]) for at in range(0, len(items), most)]


def fitted(text: str, width: float, height: float, size: float) -> Fitted:
    """Wrap text, and shrink it from `size` only as far as it must to stay inside a box."""
    while size > 3 and height_of(text, width, size) > height:
        size -= 0.5
    return Fitted(text, size)


@lru_cache(maxsize=4096)
def height_of(text: str, width: float, size: float) -> float:
    """How tall wrapped text may stand. The widths are generous, since fonts differ."""
    room, lines, used = width / (size * POINT), 1, 0.0
    for word in text.split():
        length = width_in_ems(word)
        if used and used + length > room:
            lines, used = lines + 1, 0.0
        if length > room:
            lines, length = lines + ceil(length / (room - 1)) - 1, room
        used += length + 0.3
    return lines * size * POINT * 1.15


@lru_cache(maxsize=4096)
def width_in_ems(text: str) -> float:
    return sum(map(_ems, text))


def _ems(letter: str) -> float:
    """About a letter's width in bold Arial, erring on the wide side."""
    if letter in "ijlI.,' ":
        return 0.28
    if letter in "ftr-:;()":
        return 0.39
    if letter in "mwMW@%" or letter > "\u036f":
        return 1.0
    if letter in "aceksvxyz" or letter.isdigit():
        return 0.56
    return 0.62 if letter.islower() else 0.76


def _tenths(length: float) -> float:
    return int(length * 10) / 10
