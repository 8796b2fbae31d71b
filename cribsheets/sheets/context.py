"""What bears on the reading of some sheets from outside them."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from cribsheets.core.decisions import Decisions
from cribsheets.core.model import NightName, NightRecords
from cribsheets.sheets.files.cells import Sheet
from cribsheets.sheets.words import heading_key


@dataclass(frozen=True)
class Context:
    decided: Decisions = field(default_factory=Decisions)
    date: datetime.date | None = None
    """The date that she has given for a sheet that has none."""
    length_confirmed: bool = False
    """The game's length was given outright, so a night of low pegs is believed."""
    mid_season: datetime.date | None = None
    """A day in the middle of a club's season, which gives a grid's months their year."""
    importing: bool = False
    """The nights are about to be stored."""
    beside_stored: bool = False
    """The club has results already, so names and figures may well be something else."""
    had: Callable[[], Mapping[NightName, NightRecords]] = dict
    """Gives the nights of the season that the sheets are to join."""
    stored: Callable[[Path], NightName] | None = None
    """For a club's stored files, the night that each holds, whatever its cells say. Such a file
    is never taken for a summary, a copy or a list of other things."""
    corrected: Callable[[Sheet], Sheet] = lambda sheet: sheet
    """Gives a sheet with the corrections that she has made at the desk."""

    @property
    def is_stored(self) -> bool:
        return self.stored is not None

    def said_of(self, *names: str) -> str:
        """What she has said that a column, a row, a caption or a tab is, by any of its names."""
        return next(filter(None, (self._said.get(heading_key(name)) for name in names)), "")

    @cached_property
    def _said(self) -> dict[str, str]:
        columns = self.decided.columns
        return {heading_key(name): said for name, said in columns.items() if heading_key(name)}
