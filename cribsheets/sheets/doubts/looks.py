"""What cells look like where no heading says what they are."""

from collections.abc import Mapping
from typing import NamedTuple

from cribsheets.model import FULL_GAME
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import without_dates
from cribsheets.sheets.other_things import LABELS, could_be_a_name
from cribsheets.sheets.rows.people import People
from cribsheets.sheets.rows.sides import LOW_PEG, MOST_PAST_THE_END
from cribsheets.sheets.values import number_in

HIGHEST_SCORE = FULL_GAME + MOST_PAST_THE_END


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
    ends: list[int]
    """The figures that are a winner's 121."""

    @property
    def names(self) -> list[int]:
        return sorted([*self.players, *self.strangers])

    @property
    def is_two_scores(self) -> bool:
        """Whether it has a winner's 121 and a lower peg, with or without names."""
        return len(self.ends) in (1, 2) and len(self.ends) < len(self.pegs) <= 4 and not self.labels

    @property
    def is_a_game(self) -> bool:
        """Whether it has two names and a peg."""
        return len(self.names) > 1 and bool(self.pegs)


def look_at(cells: Mapping[int, Cell], people: People) -> Look:
    look = Look([], [], [], [], [], [])
    for at, cell in cells.items():
        number = number_in(cell)
        if number is not None:
            look.figures.append(at)
            if LOW_PEG <= number <= HIGHEST_SCORE:
                look.pegs.append(at)
            if number == FULL_GAME:
                look.ends.append(at)
        elif people.is_player(cell):
            look.players.append(at)
        elif could_be_a_name(cell):
            look.strangers.append(at)
        elif isinstance(cell, str) and without_dates(cell) not in ("", *LABELS):
            look.labels.append(at)
    return look
