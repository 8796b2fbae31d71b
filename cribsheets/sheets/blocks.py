"""A block of a sheet: a body of rows, with any headings and captions over it."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile, filterfalse, groupby, pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

from cribsheets.core import marks
from cribsheets.core.marks import in_place_of_a_result
from cribsheets.core.model import Kind
from cribsheets.sheets.dates import (
    Written,
    dates_in,
    day_number,
    week_called,
    whole_date,
    without_dates,
)
from cribsheets.sheets.files.cells import Cell, Sheet
from cribsheets.sheets.kinds import FIRST_FIGURE, CellGrid, Is, game_called, kind_of
from cribsheets.sheets.values import number_in, plain, side_in
from cribsheets.sheets.words import MEASURES, is_a_given_name, is_heading, proposal, says_nothing

_NUMBERED = re.compile(
    r"\b(week|wk|night|round|rnd|rd|game|table|page)[-_ .#:]*(\d{1,4})(?!\d|[-/.:]\d)"
)
_OF_ANOTHER_DAY = re.compile(
    r"\b(next|due|deadline|until|printed|updated|typed|entered|saved|revised|founded|since"
    r"|exported|generated|created|downloaded"
    r"|reminder|see you|no (meeting|cribbage|crib|club|games?|play))\b"
)
_LABELS = ("date", "week", "round", "game", "table")
_A_NOTE = re.compile(r"[^\W\d]+: [^\W\d]{2}|[Nn]o [a-z]+ ")
_MOST_CELLS, _MOST_WORDS_IN_A_NAME = 8, 5


class SheetLine(NamedTuple):
    """A row that holds only captions, as it bears on one block."""

    position: int
    """Among the sheet's filled rows."""
    row: int
    cells: Mapping[int, Cell]
    is_shared: bool = False
    """It stands over another block, and only its date or its round can be this one's too."""
    is_one_of_several: bool = False
    """The blocks beside this one have dates of their own on the line."""

    def over(self, columns: Container[int]) -> "SheetLine":
        """The line for one of several blocks side by side: just its own cells, if it has any."""
        own = {at: cell for at, cell in self.cells.items() if at in columns}
        if not own:
            return self._replace(is_shared=True)
        others = (cell for at, cell in self.cells.items() if at not in own)
        return self._replace(cells=own, is_one_of_several=any(map(_dates, others)))


class Caption(NamedTuple):
    """What a run of such lines says of the rows below it."""

    row: int
    last_row: int
    dates: dict[Written, tuple[int, int]]
    """Each date, with its row and column."""
    week: str
    round: str
    text: str
    words: list[str]
    """The texts of the cells that stand over this block itself."""

    @property
    def names_a_night(self) -> bool:
        return bool(self.dates or self.week)


@dataclass(eq=False)
class Block:
    grid: CellGrid
    columns: list[int]
    headings: list[int]
    """The positions of its heading rows, from the top. A block may have none."""
    body: list[int] = field(default_factory=list)
    again: list[int] = field(default_factory=list)
    """Where its headings come again, as over each night or each card."""
    lines: list[SheetLine] = field(default_factory=list)
    """The rows above it and within it that hold only a caption."""
    is_first: bool = True
    """No other block stands above it."""
    has_neighbours: bool = False
    said_to_be_results: set[int] = field(default_factory=set)
    """The numbers of the rows that are read whatever they look like."""

    @property
    def sheet(self) -> Sheet:
        return self.grid.sheet

    @property
    def top_row(self) -> int:
        """The number of its first row of headings, or else of its body."""
        return self.grid.numbers[(self.headings or self.body)[0]]

    @property
    def last_row(self) -> int:
        return self.grid.numbers[(self.body or self.headings)[-1]]

    @property
    def first_part(self) -> list[int]:
        """Its body, as far as its headings come again or a caption breaks it."""
        breaks = [*self.again, *(line.position for line in self.lines), len(self.grid)]
        end = min(at for at in breaks if self.body[:1] < [at])
        return [at for at in self.body if at < end]

    @cached_property
    def heading_cells(self) -> list[dict[int, Cell]]:
        """The filled cells of each row of headings."""
        return [self.grid.row(at, self.columns) for at in self.headings]

    @cached_property
    def captions(self) -> list[Caption]:
        return captions_of(self.lines)

    @property
    def title(self) -> Caption | None:
        """The nearest caption above it."""
        return next((one for one in reversed(self.captions) if one.row < self.top_row), None)

    @property
    def sheet_name(self) -> str:
        """The name of its tab, or of its file if the tab's says nothing."""
        tab = self.sheet.tab or ""
        return Path(self.sheet.file).stem if not tab or says_nothing(tab) else tab

    @property
    def tab_called(self) -> list[str]:
        """What an answer calls its tab or text file: itself, and every one of the same shape."""
        return [f"tab {self.sheet.tab or self.sheet_name}", f"tabs of {self.shape}"]

    @property
    def called(self) -> str:
        """What an answer calls it, and no table of another shape or on another kind of tab."""
        return f"table {self.signature}"

    def caption_called(self, caption: Caption) -> list[str]:
        return [f"caption {caption.text}", f"captions of {self.shape}"]

    @cached_property
    def has_nights_across(self) -> bool:
        return Is.NIGHT in self.grid.kinds_at(self.headings, self.columns)

    @cached_property
    def shape(self) -> str:
        """What it is known by as it grows by rows, nights and tabs: the words of its headings."""
        if not self.headings:
            first = self.grid.row(self.body[0], self.columns).values()
            return "a table of " + " ".join(kind_of(cell).name.lower() for cell in first)
        words = (without_dates(str(cell)) for row in self.heading_cells for cell in row.values())
        return ", ".join(dict.fromkeys(filter(None, words))) or "a table"

    @property
    def signature(self) -> str:
        """Its shape, on a tab or in a file of this name, less dates and numbers."""
        return f"{label_of(self.sheet)}: {self.shape}".strip(": ")


def label_of(sheet: Sheet) -> str:
    """The name of a tab or a text file, less dates and numbers."""
    return without_dates(sheet.tab or Path(sheet.file).stem)


def row_called(sheet: Sheet, number: int) -> str:
    """What an answer calls a row."""
    return f"row {number} of {label_of(sheet) or 'the sheet'}"


def stride_of(cells: Mapping[int, Cell]) -> int:
    """How many columns each of a row's last cells covers, if they are evenly spaced. Else 0."""
    gaps = [after - before for before, after in pairwise(cells)]
    own = list(dropwhile(lambda gap: gap != gaps[-1], gaps))
    kinds = {kind_of(cell) for cell in list(cells.values())[-len(own) - 1 :]}
    return own[0] if len(set(own)) == 1 and own[0] > 1 and len(kinds) == 1 else 0


def is_caption(cells: Sequence[Cell]) -> bool:
    """Whether a row says only what follows, or is a note: it has no figure without a label."""
    first = cells[0]
    if len(cells) == 1:
        # A count of days is a date only in a column of them.
        is_a_game = in_place_of_a_result(str(side_in(first, 2))) is Kind.FORFEIT  # Ada v forfeit.
        return kind_of(first) < FIRST_FIGURE and not (day_number(first) or is_a_game)
    if len(cells) <= _MOST_CELLS and (str(first).endswith(":") or _are_labelled(cells)):
        return True
    if len(cells) == 2 and proposal(str(first)).meaning in _LABELS:
        return kind_of(cells[1]) in (Is.NUMBER, Is.NIGHT)
    if _is_of_another_day(first) and any(map(_dates, cells)):
        return True
    return all(
        kind_of(cell) in (Is.NIGHT, Is.GAME) or _is_a_note(cell) or _numbered(cell)
        for cell in cells
    )


def _is_a_note(cell: Cell) -> bool:
    """Whether it is prose, or such as `Hosts: Ada & Ben` or `No crib tonight`."""
    return is_prose(cell) or bool(_A_NOTE.match(str(cell)))


def is_prose(cell: Cell) -> bool:
    """Whether a cell has more words than a name or a heading would."""
    return len(str(cell).split()) > _MOST_WORDS_IN_A_NAME


def _are_labelled(typed: Sequence[Cell]) -> bool:
    """Whether each figure follows a label of its own, as in `Games won, 3, Net, -67`."""
    labels, values = [str(cell) for cell in typed[::2]], typed[1::2]
    if len(labels) != len(values) or len(labels) < 2 or kind_of(typed[0]) is not Is.WORDS:
        return False
    measures = [
        one for one in labels if proposal(one).meaning in MEASURES and number_in(one) is None
    ]
    is_known = [t[-1] in ":#" or (t in measures and not is_a_given_name(t)) for t in labels]
    return (
        2 * sum(is_known) > len(labels)
        and any(kind_of(one) is not Is.WORDS for one in values)
        and not any(is_heading(str(one)) for one in values if kind_of(one) is not Is.NUMBER)
    )


def captions_of(lines: Sequence[SheetLine]) -> list[Caption]:
    """A caption for each run of lines that have no other filled row between them."""
    runs = groupby(enumerate(lines), key=lambda pair: pair[1].position - pair[0])
    return [_caption([line for _, line in run]) for _, run in runs]


def _caption(lines: Sequence[SheetLine]) -> Caption:
    dates: dict[Written, tuple[int, int]] = {}
    week, round_, texts, words = "", "", [], []
    was_called_off = False
    for line in lines:
        typed = [str(cell) for cell in line.cells.values()]
        texts += typed
        words += [] if line.is_shared else typed
        # The date may stand in the cell after the words that make it another day's.
        cells = takewhile(lambda pair: not _is_of_another_day(pair[1]), line.cells.items())
        own = {date: (line.row, column) for column, cell in cells for date in _dates(cell)}
        # Where each block has its own date, one in the title over them all is none of theirs.
        dates = own if own and (line.is_one_of_several or was_called_off) else dates | own
        was_called_off = bool(own) and any(map(marks.voids_a_row, typed))
        for text in filterfalse(_is_of_another_day, (*typed, *map(" ".join, pairwise(typed)))):
            week = week_called(_numbered(text)) or week
            round_ = game_called(_numbered(text) or (text if text[:1].isdigit() else "")) or round_
    return Caption(lines[0].row, lines[-1].row, dates, week, round_, " ".join(texts), words)


def _is_of_another_day(cell: Cell) -> bool:
    """Whether it is a note such as `Next meeting 10 September`."""
    return bool(_OF_ANOTHER_DAY.search(plain(str(cell))))


def _dates(cell: Cell) -> list[Written]:
    """The dates in a cell."""
    # Within other words, 10/9 might be anything. On its own it is a date.
    alone = whole_date(cell) if "/" in str(cell) else None
    return dates_in(cell) or ([alone] if alone else [])


def _numbered(cell: Cell) -> str:
    """The `week 2` that starts `Week 2 results`."""
    match = _NUMBERED.match(plain(cell)) if isinstance(cell, str) else None
    return f"{match[1].replace('night', 'week')} {match[2]}" if match else ""
