"""Fitting cards onto pages. Lengths are in millimetres, and the sizes of type in points."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import Any, Generic, NamedTuple, TypeVar

from cribsheets.core.problems import NOWHERE, Stop, error
from cribsheets.core.rules import Rules
from cribsheets.money.pool_rules import PoolWords
from cribsheets.output.look import Look
from cribsheets.output.paper import PAGE_HEIGHT, Fitted, fitted, height_of, in_runs

T = TypeVar("T")

INSIDE = 184
"""What both papers can hold across, inside a card's padding."""
HANDWRITING = 8.2
"""The lowest row that anyone is asked to write in."""
ROW_PADDING = 0.6
"""What a row needs beyond the height of its text."""
NAME_PADDING = 3
"""What a column needs beyond the width of a name."""
MAX_CARDS = 5000

_LARGE_PRINT = 1.4
_CARD_PADDING = 7
_MASTHEAD_AND_DATE = 18
_LOGO_WIDTH = 17
_COLUMN_HEADINGS = 9
_SMALL_PRINT = 9
_MOST_STRETCH = 2
"""Rows share out a card's spare height, until they are this many times as tall as they need be."""

_SPARE_LINES = 4
_SMALLEST_NAME = 9
_LARGEST_NAME = 14
_BLANK = Fitted("", 10)


@dataclass(frozen=True)
class Order:
    """What was asked for. None leaves the number to the kind of card."""

    count: int | None = None
    games: int | None = None
    players: Sequence[str] = ()
    table_size: int = 2
    large: bool = False

    @property
    def tables(self) -> int:
        """How many the players fill: 0 if they are not known."""
        return ceil(len(self.players) / self.table_size)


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
    numbers: Mapping[str, str] = field(default_factory=dict)
    """Members' numbers, by name, for those who have one."""
    pools: Callable[[], Sequence[PoolWords]] = list
    """Asked only by the card that shows them, since the pots come from reading the season."""
    look: Look = field(default_factory=Look)

    @property
    def zoom(self) -> float:
        return _LARGE_PRINT if self.large else 1.0

    @property
    def page_height(self) -> int:
        return PAGE_HEIGHT[self.paper]

    @property
    def logo_width(self) -> float:
        """What the logo takes from the masthead, and from the line below it."""
        return _LOGO_WIDTH * self.zoom if self.look.logo else 0

    @property
    def club(self) -> Fitted:
        """What stands at the head of a card."""
        name = self.club_name or "Cribbage"
        return fitted(name, 125 - self.logo_width, height=5.5 * self.zoom, size=12 * self.zoom)


class CardHeight(NamedTuple):
    """The least height that a card needs."""

    fixed: float
    """All of it but its rows."""
    row: float

    def rows_a_page(self, stationery: Stationery) -> int:
        return max(1, int((stationery.page_height - self.fixed) // self.row))

    def cards_a_page(self, rows: int, stationery: Stationery) -> int:
        return max(1, int(stationery.page_height // (self.fixed + rows * self.row)))


@dataclass(frozen=True)
class Pages(Generic[T]):
    cards: list[list[T]]
    """Each page's cards, from the top."""
    card_height: float
    row_height: float


def sheet_height(
    stationery: Stationery, small_print: Sequence[str], headings: float | None = None
) -> float:
    """The height of all but the rows of a sheet that has a date above and small print below."""
    zoom = stationery.zoom
    head = _MASTHEAD_AND_DATE * zoom + (headings or _COLUMN_HEADINGS * zoom)
    foot = sum(height_of(line, INSIDE, _SMALL_PRINT * zoom) for line in small_print)
    return _CARD_PADDING + head + foot


def lay_out(
    cards: Sequence[T], stationery: Stationery, least: CardHeight, rows: int, fill: bool = False
) -> Pages[T]:
    """Pages with as many cards on each as fit. With `fill`, a lone card is repeated to fill one."""
    a_page = least.cards_a_page(rows, stationery)
    if fill and len(cards) == 1:
        cards = list(cards) * a_page
    card_height = stationery.page_height / a_page
    row = min((card_height - least.fixed) / rows, _MOST_STRETCH * least.row)
    # Lengths are rounded down, so that they never add up to more than a page.
    return Pages(in_runs(cards, a_page), int(card_height * 10) / 10, int(row * 10) / 10)


def one_a_page(cards: Sequence[T], stationery: Stationery) -> Pages[T]:
    return Pages([[card] for card in cards], stationery.page_height, row_height=0)


def row_runs(rows: int, most: int, copies: int) -> list[list[int]]:
    """Rows, counted from 0, shared evenly among the fewest cards that hold them."""
    refuse_too_many(ceil(rows / most) * copies)
    return in_runs(range(rows), most, evenly=True)


def refuse_too_many(cards: int) -> None:
    if cards > MAX_CARDS:
        found = f"That makes {cards:,} cards, and the limit is {MAX_CARDS:,}."
        raise Stop(error("bad-count", NOWHERE, found, "Print a page, and photocopy it."))


def pages_html(
    template: str, title: str, stationery: Stationery, pages: Pages[Any], **shown: object
) -> str:
    """The web page for some pages of cards. `shown` is what else their template needs."""
    # The command line's help lists the kinds of card, and should not wait for jinja2.
    from cribsheets.output.html import render_page

    shown |= {"paper": stationery.paper, "stationery": stationery, "pages": pages}
    return render_page(f"stationery/{template}", title=title, **shown)


def row_height(stationery: Stationery, names: Iterable[tuple[str, float]], size: float) -> float:
    """Tall enough to write in, and to hold each name within its width in type of this size."""
    needed = [height_of(name, width, size) + ROW_PADDING for name, width in names]
    return max([HANDWRITING * stationery.zoom, *needed])


def name_rows(
    stationery: Stationery,
    players: Sequence[str],
    *,
    width: float,
    fixed: float,
    rows: int | None = None,
    copies: int = 1,
) -> Pages[list[Fitted]]:
    """Sheets of names that fit a column's `width`. Without `rows`, blank lines fill the last page.

    `fixed` is the height of all of a sheet but its rows.
    """
    zoom = stationery.zoom
    row = row_height(stationery, ((name, width) for name in players), _SMALLEST_NAME * zoom)
    least = CardHeight(fixed, row)
    most = least.rows_a_page(stationery)
    whole_pages = most * ceil((len(players) + _SPARE_LINES) / most)
    runs = row_runs(max(rows or whole_pages, len(players)), most, copies)
    names = [fitted(name, width, row - ROW_PADDING, _LARGEST_NAME * zoom) for name in players]
    sheets = [[names[at] if at < len(names) else _BLANK for at in run] for run in runs]
    return lay_out(sheets * copies, stationery, least, len(runs[0]))
