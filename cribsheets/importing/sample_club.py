"""Invented players to try things on: their sheets, and a club with some weeks of them stored."""

import datetime
import io
from dataclasses import replace
from pathlib import Path

import openpyxl

from cribsheets.club.folder import opened
from cribsheets.club.paths import INBOX, PLAYERS, SETTINGS
from cribsheets.club.roster import Member, PlayerList
from cribsheets.club.starting import ClubStarted, season_of, start_club
from cribsheets.core.disk import bundled, write_files
from cribsheets.core.problems import Place, Stop, column_letter, error
from cribsheets.core.request import Request
from cribsheets.importing.import_ import import_sheets

MAIN_SAMPLE = "season.xlsx"
SAMPLE_CLUB = "Sample Cribbage Club"
WEEKS_STORED = 5
_COLUMN_WIDTH = 18

_Cells = tuple[object, ...]


def start_sample_club(folder: Path, request: Request) -> ClubStarted:
    """Make the sample club in a new or empty folder. One that is there already is left as it is."""
    if (folder / SETTINGS).is_file():
        with opened(folder) as club:
            if club.settings.name == SAMPLE_CLUB:
                return ClubStarted(folder, SAMPLE_CLUB, club.settings.season)
    if folder.is_dir() and any(folder.glob("[!.]*")):
        found = "This folder is in use, and the sample club's players are invented."
        remedy = "Choose a new or empty folder for it."
        raise Stop(error("would-overwrite", Place(str(folder)), found, remedy))
    headings, nights = _sample_nights()
    dates = sorted(nights)
    plain = Request(paper=request.paper, progress=request.progress)
    season = season_of(dates[0])
    start_club(folder, SAMPLE_CLUB, replace(plain, season=season))
    write_files({folder / PLAYERS: _roster(headings, nights).to_bytes()})
    for date in dates[:WEEKS_STORED]:
        _put_in_inbox(folder, date, [headings, *nights[date]])
    import_sheets(replace(plain, club=folder))
    waiting = dates[WEEKS_STORED]
    _put_in_inbox(folder, waiting, [headings, *nights[waiting]])
    return ClubStarted(folder, SAMPLE_CLUB, season)


def _sample_nights() -> tuple[_Cells, dict[datetime.date, list[_Cells]]]:
    """The sample season's headings, and each night's rows. Both are without the Date column."""
    book = openpyxl.load_workbook(bundled("samples") / MAIN_SAMPLE)
    _title, headings, *rows = book["Games"].values
    nights: dict[datetime.date, list[_Cells]] = {}
    for date, *cells in rows:
        if isinstance(date, datetime.datetime):
            nights.setdefault(date.date(), []).append(tuple(cells))
    return headings[1:], nights


def _put_in_inbox(folder: Path, date: datetime.date, rows: list[_Cells]) -> None:
    book = openpyxl.Workbook()
    tab = book.worksheets[0]
    tab.title = "Games"
    for row in rows:
        tab.append(list(row))
    for at in range(tab.max_column):
        tab.column_dimensions[column_letter(at)].width = _COLUMN_WIDTH
    out = io.BytesIO()
    book.save(out)
    write_files({folder / INBOX / f"{date}.xlsx": out.getvalue()})


def _roster(headings: _Cells, nights: dict[datetime.date, list[_Cells]]) -> PlayerList:
    """Everyone who wins a game, each with an address at a domain that takes no mail."""
    at = headings.index("Winner")
    names = sorted({str(row[at]) for rows in nights.values() for row in rows if row[at]})
    members = [
        Member(name, f"member{number}@example.org", number=str(number))
        for number, name in enumerate(names, 1)
    ]
    return PlayerList(tuple(members))


def copy_samples(folder: Path) -> list[Path]:
    """Copy those that are not there yet. Gives any that were there and differ, which are kept."""
    samples = {folder / s.name: s.read_bytes() for s in sorted(bundled("samples").glob("*.*"))}
    write_files({path: data for path, data in samples.items() if not path.exists()})
    return [path for path, data in samples.items() if path.read_bytes() != data]
