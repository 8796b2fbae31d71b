"""What the options that commands share have asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from cribsheets.problems import Answer

_REPEATABLE = {"tab": "tabs", "leave_out": "leave_out"}
"""The choices that may be made several times, and the field that gathers each."""


@dataclass(frozen=True)
class Request:
    """None, or empty, is an option that was not given."""

    sheets: tuple[Path, ...] = ()
    club: Path | None = None
    season: str | None = None
    night: str | None = None
    since: str | None = None
    until: str | None = None
    period: str | None = None
    """A month, the number of a block of nights, or `last`."""
    rules: str | None = None
    game_to: int | None = None
    skunks: str | None = None
    double_skunk: int | None = None
    games_per_night: int | None = None
    date: str | None = None
    date_order: str | None = None
    tabs: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    session: str | None = None
    layout: str | None = None
    leave_out: tuple[str, ...] = ()
    accepted: tuple[tuple[str, str], ...] = ()
    """The code and subject of each question that is answered "it is right"."""
    skip_bad_rows: bool = False
    paper: str | None = None
    progress: Callable[[str], None] = lambda step: None
    """Told what the job is doing, as it goes."""

    @property
    def overrides(self) -> dict[str, object]:
        """The house rules that options change."""
        given = {
            "game_to": self.game_to,
            "skunks": self.skunks,
            "double_skunk": self.double_skunk,
            "games_per_night": self.games_per_night,
        }
        return {key: value for key, value in given.items() if value is not None}

    @property
    def has_stretch(self) -> bool:
        """Whether it asks for only a part of a season."""
        return any(part is not None for part in (self.since, self.until, self.period))

    def answered(self, answer: Answer) -> "Request":
        """This request with an answer's choices. Those that are one job's own are left to it."""
        changes: dict[str, Any] = {}
        for name, choice in answer.choices:
            if name == "column" and isinstance(choice, tuple):
                heading, column = choice
                changes["columns"] = {**changes.get("columns", self.columns), heading: column}
            elif name == "accept":
                accepted = choice if isinstance(choice, tuple) else (choice, "")
                changes["accepted"] = (*changes.get("accepted", self.accepted), accepted)
            elif name in _REPEATABLE:
                kept_as = _REPEATABLE[name]
                changes[kept_as] = (*changes.get(kept_as, getattr(self, kept_as)), choice)
            elif name in vars(self):
                changes[name] = choice
        return replace(self, **changes)
