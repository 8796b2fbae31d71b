"""A sheet's filled rows by their position, with a quick way to ask something of every cell."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cribsheets.sheets.cell import Cell
from cribsheets.sheets.files.cells import Sheet

Mask = NDArray[np.bool_]


class CellGrid:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.cells = sheet.cells.to_numpy()
        self.columns = [int(column) for column in sheet.cells.columns]
        """The index in the sheet of each filled column."""
        self.numbers: list[int] = sheet.cells.index.tolist()
        """The number in the sheet of each filled row."""
        self.slots = {column: slot for slot, column in enumerate(self.columns)}

    def __len__(self) -> int:
        return len(self.numbers)

    def row(self, position: int) -> dict[int, Cell]:
        """A row's filled cells, by column."""
        pairs = zip(self.columns, self.cells[position], strict=True)
        return {column: cell for column, cell in pairs if cell}

    def down(self, column: int, positions: slice | NDArray[np.intp]) -> list[Cell]:
        """Some of a column's cells, blanks included."""
        cells: list[Cell] = self.cells[positions, self.slots[column]].tolist()
        return cells

    def where(self, test: Callable[[Cell], object]) -> Mask:
        """Which filled cells pass a test. It is asked once of each distinct cell."""
        codes, distinct = self._coded
        passes = np.array([bool(cell and test(cell)) for cell in distinct], dtype=bool)
        return passes[codes].reshape(self.cells.shape)

    @cached_property
    def filled(self) -> Mask:
        return self.where(bool)

    def slots_of(self, columns: range) -> list[int]:
        return [slot for column, slot in self.slots.items() if column in columns]

    def adjoin(self, upper: int) -> bool:
        """Whether a row and the next filled one have no empty row between them."""
        inside = 0 <= upper < len(self) - 1
        return inside and self.numbers[upper] + 1 == self.numbers[upper + 1]

    @cached_property
    def _coded(self) -> tuple[NDArray[np.intp], list[Cell]]:
        codes, distinct = pd.factorize(self.cells.ravel())
        return codes, list(distinct)
