"""The kind of thing that each cell holds, which tells more than any heading does."""

import datetime
import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cribsheets.core import marks
from cribsheets.sheets import dates
from cribsheets.sheets.files.cells import Cell, Sheet
from cribsheets.sheets.values import (
    card_in,
    game_in,
    is_dash,
    is_ditto,
    letter_in,
    line_in,
    numbered,
    plain,
    two_scores,
    whole_number,
    yes_or_no,
)


class Is(IntEnum):
    BLANK = 0
    WORDS = 1
    """A name, a heading or a note."""
    NIGHT = 2
    """A date, even one that shows as a count of days; a month; or `Week 3`."""
    GAME = 3
    """`Game 1` or `Round 2`."""
    NOTHING = 4
    """A dash, `abs`, `bye` or the like, where a result would be."""
    BROKEN = 5
    """An error, or a figure with a slip such as `1O4`."""
    TICK = 6
    LETTER = 7
    """W, L or S."""
    NUMBER = 8
    SCORES = 9
    """`121-98`."""
    CARD = 10
    """`12/5 +94`."""
    LINE = 11
    """A game's result and its spread, such as `W 12` or `2 (+12)`."""
    SENTENCE = 12
    """`Ada beat Ben 121-99`."""
    AMOUNT = 13
    """A figure that no result is: `12.4`, `64%`, `$5` or `1st`."""


FIRST_FIGURE = Is.TICK
"""This kind and those after it are what stands in the body of a table."""

_AMOUNT = re.compile(r"[$£€¥+(-]* ?\d*[.,]?[\d,]+(?:\.\d+)? ?(?:[%$£€p)=]|st|nd|rd|th)?=?|[=t]\d+")
_SLIP = re.compile(r"[^a-z]*(?:[a-z][^a-z]*)?")
_GAME = re.compile(
    r"(?:game|gm|g|round|rnd|rd|r|match|leg)[-_ .#]*(?:no\.? ?)?(\d{1,3})[.:]?"
    r"|(\d{1,3})(?:st|nd|rd|th) (?:game|round|match|leg)"
)


@lru_cache(maxsize=1 << 16)
def kind_of(cell: Cell) -> Is:
    if not isinstance(cell, str):
        return Is.NIGHT if isinstance(cell, datetime.date) else Is.BROKEN
    text = plain(cell)
    if not text:
        return Is.BLANK
    if dates.day_number(text):
        return Is.NIGHT
    if whole_number(text) is not None:
        return Is.NUMBER
    if any(char.isdigit() for char in text):
        return _kind_with_digits(text)
    if game_called(text):
        return Is.GAME
    if dates.week_called(text):
        return Is.NIGHT
    if letter_in(text) and text not in ("winner", "loser"):
        return Is.LETTER
    if yes_or_no(text) is not None:
        return Is.TICK
    if is_dash(text) or is_ditto(cell):
        return Is.NOTHING
    if marks.in_place_of_a_result(text) or marks.is_no_name(text):
        return Is.NOTHING
    return Is.WORDS


def _kind_with_digits(text: str) -> Is:
    if two_scores(text):
        return Is.SCORES
    if line_in(text):
        return Is.LINE
    if game_in(text):
        return Is.SENTENCE
    is_decimal = re.fullmatch(r"\d+\.\d+", text)
    # 12/5/26 could be a card too. Then its neighbours, with their signs, will show it.
    is_a_date = not is_decimal and dates.whole_date(text)
    if is_a_date or dates.week_called(text) or dates.month_called(text):
        return Is.NIGHT
    if card_in(text):
        return Is.CARD
    if game_called(text):
        return Is.GAME
    if _AMOUNT.fullmatch(text):
        return Is.AMOUNT
    return Is.BROKEN if _SLIP.fullmatch(text) and not re.fullmatch(r"[a-z]\d", text) else Is.WORDS


def game_called(cell: Cell) -> str:
    """The 2 of `Game 2` or `Round 2`. Empty for any other cell."""
    match = _GAME.fullmatch(numbered(cell))
    return str(int(match[1] or match[2])) if match else ""


class CellGrid:
    """A sheet's filled rows by their position, with the kind of every cell."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.cells = sheet.cells.to_numpy()
        self.columns = [int(column) for column in sheet.cells.columns]
        """The index in the sheet of each filled column."""
        self.numbers: list[int] = sheet.cells.index.tolist()
        """The number in the sheet of each filled row."""
        self.slots = {column: slot for slot, column in enumerate(self.columns)}
        codes, distinct = pd.factorize(self.cells.ravel())
        self.kinds = np.array([*map(kind_of, distinct)], np.int8)[codes].reshape(self.cells.shape)

    def __len__(self) -> int:
        return len(self.numbers)

    def row(self, position: int, columns: "list[int] | None" = None) -> dict[int, Cell]:
        """A row's filled cells, by column: all of them, or those in these columns."""
        cells = self.cells[position]
        return {at: cell for at in columns or self.columns if (cell := cells[self.slots[at]])}

    def down(self, column: int, positions: list[int]) -> list[Cell]:
        """Some of a column's cells, blanks included."""
        cells: list[Cell] = self.cells[positions, self.slots[column]].tolist()
        return cells

    def kinds_at(self, positions: Sequence[int], columns: Sequence[int]) -> NDArray[np.int8]:
        """The kinds of the cells in some rows and columns."""
        return self.kinds[np.ix_(positions, [self.slots[at] for at in columns])]

    def follows_a_gap(self, position: int) -> bool:
        """Whether there is an empty row just above this one."""
        return position > 0 and self.numbers[position - 1] + 1 < self.numbers[position]
