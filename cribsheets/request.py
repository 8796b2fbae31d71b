"""What the options that commands share have asked for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Request:
    """None, or empty, is an option that was not given."""

    sheets: tuple[Path, ...] = ()
    club: Path | None = None
    season: str | None = None
    night: str | None = None
    rules: str | None = None
    game_to: int | None = None
    skunks: str | None = None
    double_skunk: int | None = None
    date: str | None = None
    date_order: str | None = None
    tabs: tuple[str, ...] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    skip_bad_rows: bool = False
    paper: str | None = None
    progress: Callable[[str], None] = lambda step: None
    """Told what the job is doing, as it goes."""

    @property
    def overrides(self) -> dict[str, object]:
        """The house rules that options change."""
        given = {"game_to": self.game_to, "skunks": self.skunks, "double_skunk": self.double_skunk}
        return {key: value for key, value in given.items() if value is not None}
