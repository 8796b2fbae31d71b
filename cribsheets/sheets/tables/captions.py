"""Titles above a table, and the lines within it that say which night or round follows."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import Written, dates_in, round_called, week_called, whole_date
from cribsheets.sheets.values import plain

_NUMBERED = re.compile(r"(week|wk|night|round|rnd|rd|table|page)[-_ .#]*(\d{1,4})(?!\d|[-/.:]\d)")


class Line(NamedTuple):
    position: int
    """Among the sheet's filled rows."""
    row: int
    cells: Mapping[int, Cell]


class Caption(NamedTuple):
    """What a run of such lines says of the rows below it."""

    row: int
    dates: dict[Written, tuple[int, int]]
    """Each date, with its row and column."""
    week: str
    round: str


def is_caption(cells: Mapping[int, Cell]) -> bool:
    """A row that says nothing but a date, a week, a round or the like, perhaps after a label."""
    said = [cell for cell in cells.values() if str(cell).lower().rstrip(": ") != "date"]
    return bool(said) and all(_dates(cell) or _numbered(cell) for cell in said)


def captions_of(lines: Sequence[Line]) -> list[Caption]:
    captions = []
    for _, run in groupby(enumerate(lines), key=lambda pair: pair[1].position - pair[0]):
        cells = [(line.row, at, cell) for _, line in run for at, cell in line.cells.items()]
        dates = {date: (row, at) for row, at, cell in cells for date in _dates(cell)}
        labels = [_numbered(cell) for _, _, cell in cells]
        weeks = [week for label in labels if (week := week_called(label))]
        rounds = [number for label in labels if (number := round_called(label))]
        if cells:
            captions.append(Caption(cells[0][0], dates, "".join(weeks[-1:]), "".join(rounds[-1:])))
    return captions


def _dates(cell: Cell) -> list[Written]:
    """Within other words, 10/9 might be anything. On its own it is a date."""
    alone = whole_date(cell) if "/" in str(cell) else None
    return dates_in(cell) or ([alone] if alone else [])


def _numbered(cell: Cell) -> str:
    """The `week 2` that starts `Week 2 results`."""
    match = _NUMBERED.match(plain(cell)) if isinstance(cell, str) else None
    return f"{match[1].replace('night', 'week')} {match[2]}" if match else ""
