"""Measuring what must fit a fixed space: cards, certificates, the wall, the scoreboard.

A member's sheet is measured too. All else flows, and the browser breaks its pages. Lengths are in
millimetres and type in points. Those of tables follow templates/output/page.css and paper.css.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import ceil
from typing import NamedTuple, TypeVar

from cribsheets.output.table import Table

T = TypeVar("T")

WIDTH = 190
"""What both papers can hold across."""
PAGE_HEIGHT = {"letter": 258, "a4": 275}
"""Inside the margins, less a little so that rounding never starts a page."""
POINT = 0.353
SMALLEST_NOTE = 8.5
_SMALLEST_TYPE = 3
_TYPE_STEP = 0.5
_LINE_HEIGHT = 1.15
_SPACE_IN_EMS = 0.3
_NOT_BOLD = 1.08
"""So much more plain text than bold goes on a line."""

_BETWEEN_TABLES = 5
_TITLE_HEIGHT = 9
_RULE = 0.3
_SMALLEST_HEADING = 6.5
_LARGEST_NOTE = 11
_SMALL_PRINT = 0.7
"""The type of a table's headings and notes, as a share of its rows'."""
# These are in ems.
_WIDE_GAP = 1.1
_NARROW_GAP = 0.5
_MOST_NAME_ROOM_NEEDED = 10.5
_NAMES_ON_ONE_LINE = 0.85
"""The share of the names that must not wrap, unless they need more than the room above."""


class Fitted(NamedTuple):
    """Text, and the size in points at which it fits its box."""

    text: str
    size: float


class Measured:
    """A table, with all that its size on paper depends on. One of its columns is of names."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.small_print = " * ".join(filter(None, (table.caption, *table.notes)))
        self.heading_lines = max(len(str(column.heading).split()) for column in table.columns)
        self.names: list[tuple[str, bool]] = []
        """Each with whether it is in bold."""
        self._figures: list[tuple[float, float, bool]] = []
        """The width in ems of each other column's heading and cells, and whether it is minor."""
        rows = table.written
        for at, column in enumerate(table.columns):
            if column.role == "name":
                for row in rows:
                    name = row.cells[at].value + ("*" if row.cells[at].note else "")
                    self.names.append((name, row.role in ("top", "placed")))
            else:
                heading = max(map(width_in_ems, str(column.heading).split()))
                widest = max((width_in_ems(row.cells[at].value) for row in rows), default=0)
                self._figures.append((heading, widest, column.role == "minor"))

    def figures_width(self, size: float, gap: float, is_brief: bool) -> float:
        """The width of all but the names, with a gap of so many ems between columns."""
        widths = [
            max(heading * _heading_size(size), widest * size)
            for heading, widest, is_minor in self._figures
            if not (is_brief and is_minor)
        ]
        return (sum(widths) + gap * size * (len(widths) + 1)) * POINT


@dataclass(frozen=True)
class Band:
    """A table across a page, whole or cut into `parts` that stand side by side."""

    measured: Measured
    size: float
    parts: int = 1
    is_brief: bool = False
    """It has none of the minor figures. Nor has any table that is in parts."""
    smallest_note: float = SMALLEST_NOTE

    @property
    def note_size(self) -> float:
        return max(self.smallest_note, round(min(self.size * _SMALL_PRINT, _LARGEST_NOTE), 1))

    @property
    def row_count(self) -> int:
        return ceil(len(self.measured.names) / self.parts)

    @property
    def holds_its_names(self) -> bool:
        return self._holds([name for name, _ in self.measured.names])

    @property
    def holds_its_words(self) -> bool:
        """Whether names fit if they may take a line for each word."""
        return self._holds([word for name, _ in self.measured.names for word in name.split()])

    def _holds(self, texts: Sequence[str]) -> bool:
        widths = sorted(map(width_in_ems, texts)) or [0]
        needed = min(widths[int(len(widths) * _NAMES_ON_ONE_LINE)], _MOST_NAME_ROOM_NEEDED)
        return self._name_room * _NOT_BOLD >= needed * self.size * POINT

    def height(self, padding: float) -> float:
        """How tall it prints, with so much space above and below each row."""
        one = self.measured
        rows = [self._row_height(name, is_bold) + 2 * padding for name, is_bold in one.names]
        height = max(map(sum, in_runs(rows, self.row_count or 1)), default=0.0)
        height += (one.heading_lines * _LINE_HEIGHT + 0.8) * _heading_size(self.size) * POINT
        if one.small_print:
            height += plain_height_of(one.small_print, WIDTH, self.note_size) + 0.8
        return height + (_TITLE_HEIGHT if one.table.title else 0) + 1

    @cached_property
    def _name_room(self) -> float:
        is_narrow = self.parts > 1
        gap = _NARROW_GAP if is_narrow else _WIDE_GAP
        figures = self.measured.figures_width(self.size, gap, self.is_brief or is_narrow)
        return (WIDTH - _BETWEEN_TABLES * (self.parts - 1)) / self.parts - figures

    def _row_height(self, name: str, is_bold: bool) -> float:
        # Where the figures leave next to nothing, names still wrap a few letters to a line.
        room = max(self._name_room, 3 * self.size * POINT)
        return (height_of if is_bold else plain_height_of)(name, room, self.size) + _RULE


def _heading_size(size: float) -> float:
    return max(size * _SMALL_PRINT, _SMALLEST_HEADING)


def in_runs(items: Sequence[T], most: int, evenly: bool = False) -> list[list[T]]:
    """The items in the fewest runs of at most so many: full ones first, unless `evenly`."""
    if evenly and items:
        most = ceil(len(items) / ceil(len(items) / most))
    return [list(items[at : at + most]) for at in range(0, len(items), most)]


def fitted(text: str, width: float, height: float, size: float) -> Fitted:
    """Wrap text, and shrink it from `size` only as far as it must to stay inside a box."""
    while size > _SMALLEST_TYPE and height_of(text, width, size) > height:
        size -= _TYPE_STEP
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
        used += length + _SPACE_IN_EMS
    return lines * size * POINT * _LINE_HEIGHT


def plain_height_of(text: str, width: float, size: float) -> float:
    """The same for text that is not bold."""
    return height_of(text, width * _NOT_BOLD, size)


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
