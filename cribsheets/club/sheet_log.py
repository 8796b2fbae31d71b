"""history/sheets.json: which sheets were imported whole, so that the inbox can be left to fill."""

import datetime
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from cribsheets.club.change import contents
from cribsheets.club.paths import HISTORY, INBOX, event_in, in_season

SHEET_LOG = f"{HISTORY}/sheets.json"
IMPORTED = f"{HISTORY}/imported"


class Held(NamedTuple):
    """One night of a sheet, as it was when the sheet was last imported."""

    stored_as: str
    copies: list[str]
    """The files in history/imported that hold it."""


class Entry(NamedTuple):
    """One sheet, as it was last imported."""

    digest: str | None
    """None unless all of it was imported."""
    nights: list[str]
    """ISO dates. A sheet that was left out has none."""
    shared: list[str]
    """The nights of which other sheets hold the rest."""
    change: int
    """The number of the club's newest change once the sheet was in."""
    held: Mapping[str, Held]
    """By what the sheet calls each night."""

    @property
    def every_night(self) -> dict[str, Held]:
        """What it held, or in a log of format 2 just the dates."""
        return dict(self.held) or {date: Held(date, []) for date in self.nights}


Log = Mapping[str, Entry]


def log_path(season: str = "") -> str:
    """Where the log is that an import into this season goes by. An event has its own."""
    return in_season(season, ".sheets.json") if event_in(season) else SHEET_LOG


def read_log(folder: Path, season: str = "") -> Log:
    return log_in(contents(folder / log_path(season)))


def log_in(data: bytes | None) -> Log:
    """A log that is lost or damaged is empty: sheets are then read again, which is safe."""
    with suppress(ValueError, TypeError, AttributeError, KeyError):
        return {name: _entry(noted) for name, noted in json.loads(data or b"{}").items()}
    return {}


def _entry(noted: Mapping[str, Any]) -> Entry:
    held = {name: Held(*one) for name, one in noted.get("held", {}).items()}
    for day in (*noted["nights"], *(one.stored_as for one in held.values())):
        datetime.date.fromisoformat(day.partition(" ")[0])
    return Entry(noted["digest"], noted["nights"], noted["shared"], noted["change"], held)


def log_bytes(log: Log) -> bytes:
    return json.dumps({name: entry._asdict() for name, entry in log.items()}, indent=1).encode()


def logged_as(folder: Path, sheet: Path) -> str:
    """A sheet's path if it is in one of the club's folders, and otherwise just its name."""
    whole, club = sheet.resolve(), folder.resolve()
    return whole.relative_to(club).as_posix() if whole.is_relative_to(club) else sheet.name


def entries_for(log: Log, folder: Path, sheet: Path) -> dict[str, Entry]:
    """What is known of a sheet, which may have been moved into the inbox or out of it."""
    names = (logged_as(folder, sheet), f"{INBOX}/{sheet.name}", sheet.name)
    return {name: log[name] for name in names if name in log}


def forgetting(log: Log, date: datetime.date) -> Log:
    """The log, with no record of what the sheets held of a date. They are then compared afresh."""
    after = dict(log)
    for name, entry in log.items():
        if str(date) in entry.nights:
            held = {
                key: one._replace(copies=[]) if one.stored_as.startswith(str(date)) else one
                for key, one in entry.held.items()
            }
            after[name] = entry._replace(digest=None, held=held)
    return after


def after_undoing(log: Log, before: Log | None, change: int, nights: set[str]) -> Log:
    """The log, with each sheet that relied on a change as it was `before` it, if that is known."""
    after = {}
    for name, entry in log.items():
        old = entry._replace(digest=None) if before is None else before.get(name)
        is_its_own = before is not None and (entry.change == change or not entry.nights)
        is_unaffected = entry.change < change or (entry.nights and nights.isdisjoint(entry.nights))
        if is_unaffected and not is_its_own:
            after[name] = entry
        elif old:
            after[name] = old
    return after
