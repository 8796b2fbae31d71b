"""Keeping the scoreboard page in step with a sheet that is being typed."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.in_force import in_force_for
from cribsheets.disk import write_files
from cribsheets.draw.entry_books import entry_books, newest_entry
from cribsheets.draw.night_so_far import worth_saying
from cribsheets.draw.scoreboard_page import Board, scoreboard_page
from cribsheets.draw.seating.from_games import rounds_of
from cribsheets.model import Kind
from cribsheets.problems import Place, Problem, Stop, counted, error, errors_in, warning
from cribsheets.report.checking import check, chosen_night, read_options
from cribsheets.request import Request
from cribsheets.sheets.files.opening import sheet_files

PAGE = "scoreboard.html"
_BEING_CHECKED = "The latest scores are being checked."

_Stamps = tuple[tuple[Path, int, int], ...]
"""The files in question, each with its size and the time that it was saved."""


class News(NamedTuple):
    problems: Sequence[Problem]
    summary: str


class Scoreboard:
    def __init__(self, sheet: Path, out: Path | None, request: Request) -> None:
        if not sheet.exists():
            remedy = "Name the draw's folder, or the sheet that the scores are typed in."
            found = "There is no such file or folder."
            raise Stop(error("missing-file", Place(str(sheet)), found, remedy))
        self.sheet, self.request = sheet, request
        self.in_force = in_force_for(request)
        # A wrong option is no slip that the next save could mend, so it stops us now.
        read_options(request, self.in_force)
        self.page = (out or (sheet if sheet.is_dir() else sheet.parent)) / PAGE
        self._board: Board | None = None
        self._glimpsed: _Stamps | None = None
        self._read: _Stamps | None = None
        self._unwritten: bytes | None = None
        self._warned: set[Problem] = set()

    def look(self) -> News | None:
        """Bring the page up to date. None when there is nothing new to say."""
        first, stamps = self._read is None, self._stamps()
        # A file that has changed since the last look may be in the middle of being saved.
        settled, self._glimpsed = stamps == self._glimpsed, stamps
        if stamps == self._read or not (settled or first):
            with suppress(Stop):
                self._write()
            return None
        self._read = stamps
        problems, summary, notice = self._reread()
        self._unwritten = scoreboard_page(self._board, self.in_force.club_name, notice).encode()
        try:
            self._write()
        except Stop as stop:
            if first:
                raise
            # On Windows, the page cannot be replaced at the moment that a browser is reading it.
            problems, summary = [*problems, *stop.problems], "The page will be tried again."
        fresh = [p for p in problems if p.severity == "error" or p not in self._warned]
        self._warned = set(problems)
        return News(fresh, f"{_now()}  {summary}")

    def _write(self) -> None:
        if self._unwritten is not None:
            write_files({self.page: self._unwritten})
            self._unwritten = None

    def _stamps(self) -> _Stamps:
        with suppress(OSError, Stop):
            paths = entry_books(self.sheet) or sheet_files([self.sheet], [])
            return tuple((path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths)
        return ()

    def _reread(self) -> tuple[list[Problem], str, str]:
        """The problems, a line for the terminal, and a notice for the page."""
        problems: list[Problem] = []
        try:
            sheet = newest_entry(self.sheet)
            checked = check(replace(self.request, sheets=(sheet,)), self.in_force)
            problems = [*worth_saying(checked.problems), *self._saved_in_an_old_entry()]
            season = checked.season(self.request.skip_bad_rows)
            night = chosen_night(season, self.request, self.in_force)
        except (Stop, OSError) as fault:
            if not errors_in(problems):
                problems += fault.problems if isinstance(fault, Stop) else [_unreadable(fault)]
            shown = "keeps the last good ranking" if self._board else "has no ranking"
            return problems, f"The page {shown} until the sheet is saved again.", _BEING_CHECKED
        title = night.called.title
        self._board = Board(title, season.night_ranking(night), rounds_of(night.games), _now()[:5])
        results = counted(sum(game.kind is Kind.PLAYED for game in night.games), "result")
        notice = "Provisional: some scores are left out." * bool(errors_in(problems))
        return problems, f"Showing {results} from {sheet.name or sheet}.", notice

    def _saved_in_an_old_entry(self) -> list[Problem]:
        """After a new draw it is easy to go on typing in the workbook that is still open."""
        saved = {
            path: time for path, _, time in self._read or () if path in entry_books(self.sheet)
        }
        if not saved or saved[latest := max(saved, key=saved.__getitem__)] <= [*saved.values()][-1]:
            return []
        newest = newest_entry(self.sheet).name
        found = f"This was saved last, but the scoreboard follows {newest}."
        return [warning("older-entry", Place(str(latest)), found, f"Type the scores in {newest}.")]


def _unreadable(fault: OSError) -> Problem:
    place = Place(str(fault.filename) if fault.filename else None)
    return error(
        "unreadable-file", place, f"It cannot be read: {fault.strerror}.", "Save it again."
    )


def _now() -> str:
    return f"{datetime.datetime.now():%H:%M:%S}"
