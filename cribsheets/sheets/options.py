"""What the secretary can say about her sheets, where they do not say it themselves."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class ReadOptions:
    date: datetime.date | None = None
    """The date of a sheet that has none."""
    date_order: str | None = None
    """`dmy` or `mdy`."""
    tabs: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    """Which of our columns each of the club's own headings is."""
    length_confirmed: bool = False
    """The game's length was given outright, so a night of low pegs is believed."""
    stored: bool = False
    """Each file is a night that a club has stored: the ISO date that starts its name is its
    date, whatever its cells say, and it is never taken for a summary or a copy."""
