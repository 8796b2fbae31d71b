"""Rounds as rows of the entry workbook, lacking only their scores."""

from collections.abc import Iterator, Sequence

from cribsheets.draw.seating.from_games import MAKE_UP_NOTE
from cribsheets.draw.seating.room import Round
from cribsheets.model import Side
from cribsheets.names import together

DrawRow = dict[str, object]
"""Cells by their headings."""


def entry_rows(rounds: Sequence[Round]) -> Iterator[DrawRow]:
    for each in rounds:
        note = {"Note": MAKE_UP_NOTE} if each.make_up else {}
        for table in each.tables:
            yield {"Round": each.number, "Table": table.number, **entry_names(table.sides), **note}
        for side in each.resting:
            yield {"Round": each.number, **entry_names([side])}


def entry_names(sides: Sequence[Side], nobody: str = "sat out") -> DrawRow:
    """The name cells of a row. A side that is alone has `nobody` for an opponent."""
    names = {f"Player {seat}": together(side) for seat, side in enumerate(sides, 1)}
    return {"Player 2": nobody, **names}
