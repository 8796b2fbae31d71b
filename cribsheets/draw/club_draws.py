"""A club's draws, each in a folder named for its date, and those that have yet to be imported.

An event's are apart from the season's, in a folder such as `draw/2026-27/Spring Cup`.
"""

import datetime
from collections import Counter
from contextlib import suppress
from pathlib import Path

from cribsheets.checking import check
from cribsheets.club.change import digest
from cribsheets.club.folder import Club
from cribsheets.club.in_force import in_force_for
from cribsheets.club.night_names import night_named
from cribsheets.club.nights import NightFiles, check_stored, seasons_in_order
from cribsheets.club.results import results_of
from cribsheets.club.sheet_log import IMPORTED, entries_for, logged_as, read_log
from cribsheets.core.disk import read_file
from cribsheets.core.problems import Stop, blockers_in
from cribsheets.core.request import Request
from cribsheets.draw.entry_books import (
    FOLDER,
    DrawFolder,
    are_seated_alike,
    entry_books,
    is_the_desks,
    newest_entry,
    rows_in,
)
from cribsheets.pipeline import Checked

_LONG_AGO = datetime.timedelta(days=60)
"""A draw that is older than this, and was never imported, is taken to have been a practice."""


def folder_for(club_folder: Path, day: str, event: str = "") -> Path | None:
    """The folder for a date's draw, or None if this is no date."""
    try:
        is_a_date = datetime.date.fromisoformat(day).isoformat() == day
    except ValueError:
        return None
    return club_folder / FOLDER / event / day if is_a_date else None


def dates_drawn(club_folder: Path, event: str = "") -> list[datetime.date]:
    """The dates that have a draw, the latest first."""
    folders = (club_folder / FOLDER / event).glob("*")
    names = [one.name for one in folders if folder_for(club_folder, one.name) and entry_books(one)]
    return sorted(map(datetime.date.fromisoformat, names), reverse=True)


def is_copy_of_a_draw(sheet: Path, club_folder: Path, day: str, event: str) -> bool:
    """Whether a sheet from outside the draws' folders has the games of an event's entry sheet."""
    folder = folder_for(club_folder, day, event)
    if folder and not sheet.resolve().is_relative_to(club_folder.resolve() / FOLDER):
        for book in entry_books(folder):
            with suppress(Stop):
                if are_seated_alike(rows_in(sheet), rows_in(book)):
                    return True
    return False


def not_imported(club: Club, today: datetime.date, event: str = "") -> dict[datetime.date, Path]:
    """The sheet of each recent draw that has results which the club has not been given."""
    draws = club.folder / FOLDER / event
    recent = [
        date
        for date in dates_drawn(club.folder, event)
        if max(date, _last_typed(draws / str(date))) >= today - _LONG_AGO
    ]
    if not recent:
        return {}
    club, seasons = club.within(event), seasons_in_order(club, event).values()
    waiting = {}
    for date in recent:
        sheet = newest_entry(draws / str(date))
        stored = {night: files[night] for files in seasons for night in files if night.date == date}
        drawn = DrawFolder(sheet.parent)
        if drawn.problems(drawn.books_with(sheet)) or _has_more(sheet, stored, club, event):
            waiting[date] = sheet
    return waiting


def _last_typed(folder: Path) -> datetime.date:
    """When an evening's scores were last typed at the desk, which may be long after its date."""
    sheet = newest_entry(folder)
    saved = datetime.date.fromtimestamp(sheet.stat().st_mtime)
    return saved if is_the_desks(sheet) else datetime.date.min


def _has_more(sheet: Path, stored: NightFiles, club: Club, event: str) -> bool:
    """Whether its results have changed since it was imported, or these stored nights lack one."""
    # What was stored after the sheet was last saved is its import, or a correction of that.
    saved = sheet.stat().st_mtime
    if any(path.stat().st_mtime >= saved for paths in stored.values() for path in paths):
        return False
    logs = (read_log(club.folder, key) for key in club.seasons_and_events())
    entries = [entry for log in logs for entry in entries_for(log, club.folder, sheet).values()]
    request = Request(club=club.folder, season=event or None, sheets=(sheet,))
    in_force = in_force_for(request)
    try:
        if digest(read_file(sheet)) in (entry.digest for entry in entries):
            return False  # It was imported, whatever she has done with its night since.
        if is_the_desks(sheet) and not rows_in(sheet):
            return False  # All that was typed has been taken back.
        typed = check(request, in_force)
    except Stop:
        return True  # It may have, and importing it will say why it cannot be read.
    # A sheet as it was drawn has no errors, so one that does has been typed in.
    if blockers_in(typed.problems):
        return True
    if imported := read_log(club.folder, event).get(logged_as(club.folder, sheet)):
        copies = {
            night_named(held.stored_as): [club.folder / IMPORTED / name for name in held.copies]
            for held in imported.held.values()
        }
        if as_imported := _results(check_stored(club, copies, in_force.rules)):
            return _results(typed) != as_imported
    return bool(_results(typed) - _results(check_stored(club, stored, in_force.rules)))


def _results(checked: Checked) -> Counter[str]:
    return sum((results_of(night.records) for night in checked.unchecked.nights), Counter())
