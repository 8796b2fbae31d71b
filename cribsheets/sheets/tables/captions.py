"""Titles above a table, and the lines within it that say which night or round follows."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import Written, dates_in, round_called, week_called, whole_date
from cribsheets.sheets.values import plain

_NUMBERED = re.compile(r"(week|wk|night|round|rnd|rd|table|page)[-_ .#]*(\d{1,4})(?!\d|[-/.:]\d)")
_OF_ANOTHER_DAY = re.compile(
    r"\b(next|due|deadline|until|printed|updated|typed|entered|saved|revised|founded|since"
    r"|exported|generated|created|downloaded"
    r"|reminder|see you|no (meeting|cribbage|crib|club|games?|play))\b"
)


class SheetLine(NamedTuple):
    position: int
    """Among the sheet's filled rows."""
    row: int
    cells: Mapping[int, Cell]


class Caption(NamedTuple):
    """What a run of such lines says of the rows below it."""

    row: int
    last_row: int
    dates: dict[Written, tuple[int, int]]
    """Each date, with its row and column."""
    week: str
    round: str
    text: str

    @property
    def names_a_night(self) -> bool:
        return bool(self.dates or self.week)


def is_caption(cells: Mapping[int, Cell]) -> bool:
    """Whether a row says nothing but a date, a week, a round or the like, perhaps after a label."""
    said = [cell for cell in cells.values() if str(cell).lower().rstrip(": ") != "date"]
    if _speaks_of_another_day(cells) and any(map(_dates, said)):
        return True
    return bool(said) and all(_dates(cell) or _numbered(cell) for cell in said)


def captions_of(lines: Sequence[SheetLine]) -> list[Caption]:
    """A caption for each run of lines that have no other filled row between them."""
    runs = groupby(enumerate(lines), key=lambda pair: pair[1].position - pair[0])
    return [_caption([line for _, line in run]) for _, run in runs]


def _caption(lines: Sequence[SheetLine]) -> Caption:
    dates: dict[Written, tuple[int, int]] = {}
    week, round_, texts = "", "", []
    for line in lines:
        is_aside = False
        for column, cell in line.cells.items():
            texts.append(str(cell))
            # The date may stand in the cell after the words that make it another day's.
            is_aside = is_aside or _speaks_of_another_day({column: cell})
            if not is_aside:
                dates |= dict.fromkeys(_dates(cell), (line.row, column))
                week = week_called(_numbered(cell)) or week
                round_ = round_called(_numbered(cell)) or round_
    return Caption(lines[0].row, lines[-1].row, dates, week, round_, " ".join(texts))


def _speaks_of_another_day(cells: Mapping[int, Cell]) -> bool:
    """`Next meeting 10 September` is a note, wherever it stands."""
    return any(_OF_ANOTHER_DAY.search(plain(str(cell))) for cell in cells.values())


def _dates(cell: Cell) -> list[Written]:
    """Within other words, 10/9 might be anything. On its own it is a date."""
    alone = whole_date(cell) if "/" in str(cell) else None
    return dates_in(cell) or ([alone] if alone else [])


def _numbered(cell: Cell) -> str:
    """The `week 2` that starts `Week 2 results`."""
    match = _NUMBERED.match(plain(cell)) if isinstance(cell, str) else None
    return f"{match[1].replace('night', 'week')} {match[2]}" if match else ""
