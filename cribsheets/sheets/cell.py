"""What one cell of a sheet can hold."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class Broken:
    """A cell that is not blank, but holds nothing that can be read."""

    what: str

    def __str__(self) -> str:
        return self.what


NO_VALUE = Broken("a formula that was never calculated")

Cell = str | datetime.date | Broken
"""Numbers are text too, and a blank is the empty text."""
