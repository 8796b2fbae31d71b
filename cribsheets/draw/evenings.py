"""A club's draws, each in a folder named for its date, and those that have yet to be imported."""

import datetime
from pathlib import Path

from cribsheets.club.folder import Club
from cribsheets.club.nights import seasons_in_order
from cribsheets.draw.drawing import FOLDER, evening_in
from cribsheets.draw.entry_books import entry_books, newest_entry
from cribsheets.problems import Stop
from cribsheets.request import Request

_LONG_AGO = datetime.timedelta(days=60)
"""A draw that is older than this, and was never imported, is taken to have been a practice."""


def folder_for(club_folder: Path, day: str) -> Path | None:
    """The folder for a date's draw, or None if this is no date."""
    try:
        is_a_date = datetime.date.fromisoformat(day).isoformat() == day
    except ValueError:
        return None
    return club_folder / FOLDER / day if is_a_date else None


def dates_drawn(club_folder: Path) -> list[datetime.date]:
    """The dates that have a draw, the latest first."""
    folders = (club_folder / FOLDER).glob("*")
    names = [one.name for one in folders if folder_for(club_folder, one.name) and entry_books(one)]
    return sorted(map(datetime.date.fromisoformat, names), reverse=True)


def not_imported(club: Club, today: datetime.date) -> dict[datetime.date, Path]:
    """The sheet of each recent draw that has scores, on a date for which the club has no night."""
    recent = [date for date in dates_drawn(club.folder) if date >= today - _LONG_AGO]
    if not recent:
        return {}
    settled = {str(night.date) for nights in seasons_in_order(club).values() for night in nights}
    settled |= {date for date, _ in club.memory.gone}
    sheets = {date: newest_entry(club.folder / FOLDER / str(date)) for date in recent}
    return {
        date: sheet
        for date, sheet in sheets.items()
        if str(date) not in settled and _has_scores(sheet, club)
    }


def _has_scores(sheet: Path, club: Club) -> bool:
    try:
        rounds = evening_in(sheet, Request(club=club.folder)).rounds
    except Stop:
        return True  # A sheet as it was drawn has no errors, so something has been typed.
    return any(table.over for each in rounds for table in each.tables)
