"""history/sheets.json: which sheets were imported whole, so that the inbox can be left to fill."""

import json
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.change import contents
from cribsheets.club.paths import HISTORY, INBOX

SHEET_LOG = f"{HISTORY}/sheets.json"


class Entry(NamedTuple):
    digest: str | None
    nights: list[str]
    """ISO dates. A sheet that was left out has none."""
    shared: list[str]
    """The nights of which other sheets hold the rest."""
    change: int
    """The number of the club's newest change once the sheet was in."""
    is_in_doubt: bool = False
    """It came in with a question open, so an answer may yet be meant for it."""


Log = Mapping[str, Entry]


def read_log(folder: Path) -> Log:
    """A log that is lost or damaged is empty: sheets are then read again, which is safe."""
    with suppress(ValueError, TypeError, AttributeError):
        entries = json.loads(contents(folder / SHEET_LOG) or b"{}")
        return {name: Entry(**entry) for name, entry in entries.items()}
    return {}


def log_bytes(log: Log) -> bytes:
    return json.dumps({name: entry._asdict() for name, entry in log.items()}, indent=1).encode()


def logged_as(folder: Path, sheet: Path) -> str:
    in_inbox = sheet.parent.resolve() == (folder / INBOX).resolve()
    return f"{INBOX}/{sheet.name}" if in_inbox else sheet.name


def entry_for(log: Log, sheet: Path) -> Entry | None:
    """What is known of a sheet in the inbox, which may have been imported from elsewhere."""
    return log.get(f"{INBOX}/{sheet.name}") or log.get(sheet.name)


def after_undoing(log: Log, change: int, nights: Collection[str]) -> Log:
    """The log without the sheets that relied on what that change stored."""
    return {
        name: entry
        for name, entry in log.items()
        if entry.change < change or _stands_without(entry, nights)
    }


def _stands_without(entry: Entry, nights: Collection[str]) -> bool:
    return bool(entry.nights) and not any(night in nights for night in entry.nights)
