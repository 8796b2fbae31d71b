"""What cells look like where no heading says what they are."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from cribsheets import marks
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import month_called, without_dates
from cribsheets.sheets.other_things import is_footer, is_other_column
from cribsheets.sheets.rows.people import People
from cribsheets.sheets.rows.sides import MOST_PAST_THE_END
from cribsheets.sheets.values import number_in, won_or_lost, yes_or_no

LOW_PEG = 31
"""Few losing pegs stop below this, and few fees, tables or big hands reach it."""
HIGHEST_SCORE = 121 + MOST_PAST_THE_END

_NAME = re.compile(r"[^\W\d_][^\d:@?!=]*")
_MOST_WORDS_IN_A_PAIR = 5
_LABELS = ("week", "night", "round", "game", "date", "v", "vs", "beat", "bt", "note", "notes")


class Look(NamedTuple):
    """Some cells of one row, sorted by their looks. Each list holds their columns."""

    players: list[int]
    """Names that stand in the results or on the roster."""
    strangers: list[int]
    """Other words that could be names."""
    figures: list[int]
    pegs: list[int]
    """The figures that are as high as a peg."""
    labels: list[int]
    """Words that are no names."""

    @property
    def names(self) -> list[int]:
        return sorted([*self.players, *self.strangers])

    @property
    def is_a_game(self) -> bool:
        """Whether it has two names and a peg."""
        return len(self.names) > 1 and bool(self.pegs)


def look_at(cells: Mapping[int, Cell], people: People) -> Look:
    look = Look([], [], [], [], [])
    for at, cell in cells.items():
        number = number_in(cell)
        if number is not None:
            look.figures.append(at)
            if LOW_PEG <= number <= HIGHEST_SCORE:
                look.pegs.append(at)
        elif people.is_player(cell):
            look.players.append(at)
        elif could_be_a_name(cell):
            look.strangers.append(at)
        elif isinstance(cell, str) and without_dates(cell) not in ("", *_LABELS):
            look.labels.append(at)
    return look


@lru_cache(maxsize=4096)
def could_be_a_name(cell: Cell) -> bool:
    if not isinstance(cell, str) or not _NAME.fullmatch(cell):
        return False
    is_an_answer = yes_or_no(cell) is not None or won_or_lost(cell) is not None
    is_a_mark = marks.in_place_of_a_result(cell) or marks.marked_by(cell) or month_called(cell)
    is_a_label = is_other_column(cell) or is_footer(cell) or cell.lower().strip(".") in _LABELS
    is_short = len(cell.split()) <= _MOST_WORDS_IN_A_PAIR
    return is_short and not (is_an_answer or is_a_mark or is_a_label)
