"""Keeping the scoreboard page in step with a sheet that is being typed."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.in_force import in_force_for
from cribsheets.disk import write_files
from cribsheets.draw.entry_books import entry_books, entry_number, newest_entry
from cribsheets.draw.night_so_far import worth_saying
from cribsheets.draw.scoreboard_page import Board, scoreboard_page
from cribsheets.draw.seating.from_games import rounds_of
from cribsheets.model import COUNTED
from cribsheets.problems import Place, Problem, Stop, error, errors_in, warning
from cribsheets.report.checking import check, chosen_night, read_options
from cribsheets.request import Request
from cribsheets.sheets.files.opening import sheet_files

PAGE = "scoreboard.html"
_UNREADABLE = "unreadable-file"
_IF_IT_STAYS_UNREADABLE = (
    "The scoreboard keeps trying. In a OneDrive folder, Excel may hold a workbook for as long as "
    "it is open: keep the evening's files in a folder that is not synced."
)


class _Stamp(NamedTuple):
    """How a file stood at one moment."""

    path: Path
    size: int
    saved: int


@dataclass(frozen=True)
class BoardNews:
    """What came of reading the sheet again."""

    problems: Sequence[Problem]
    """Every error, and the warnings that were not in the last news."""
    at: datetime.datetime
    sheet: Path
    results: int | None
    """How many games the page shows. None if the sheet could not be ranked."""
    has_ranking: bool
    """The page has a ranking, if only from an earlier save."""
    is_written: bool = True
    """False if the page's file could not be replaced. It is tried again at each look."""


class Scoreboard:
    """Follows a sheet, or the newest entry workbook in a draw's folder."""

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
        self.html = ""
        """The page, as of the last look."""
        self.problems: Sequence[Problem] = ()
        """All that was wrong when the sheet was last read."""
        self._board: Board | None = None
        self._glimpsed: list[_Stamp] | None = None
        self._tried: list[_Stamp] | None = None
        self._is_written = True

    def look(self) -> BoardNews | None:
        """What is new, if anything, having brought the page up to date."""
        is_first, stamps = self._tried is None, self._stamps()
        # A file that has changed since the last look may be in the middle of being saved.
        is_settled = is_first or stamps == self._glimpsed
        self._glimpsed = stamps
        is_saved_again = stamps != self._tried
        # Whatever held the file may let go of it without changing it.
        was_held = any(problem.code == _UNREADABLE for problem in self.problems)
        if is_settled and (is_saved_again or was_held):
            self._tried = stamps
            news = self._read_again(stamps)
            if is_saved_again or news.problems != self.problems:
                return self._show(news, is_first)
        if not self._is_written:
            with suppress(Stop):
                self._write()
        return None

    def _show(self, news: BoardNews, is_first: bool) -> BoardNews:
        """The news, less the warnings that were given before, having made the page from it."""
        earlier, self.problems = self.problems, news.problems
        fresh = [p for p in news.problems if p.severity == "error" or p not in earlier]
        self.html = scoreboard_page(self._board, self.in_force.club_name, _notice(news))
        try:
            self._write()
        except Stop as stop:
            if is_first:
                raise
            # On Windows, the page cannot be replaced at the moment that a browser is reading it.
            return replace(news, problems=[*fresh, *stop.problems], is_written=False)
        return replace(news, problems=fresh)

    def _write(self) -> None:
        self._is_written = False
        write_files({self.page: self.html.encode()})
        self._is_written = True

    def _stamps(self) -> list[_Stamp]:
        try:
            paths = entry_books(self.sheet) or sheet_files([self.sheet], [])
            return [_Stamp(path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
        except (OSError, Stop):
            return []

    def _read_again(self, stamps: Sequence[_Stamp]) -> BoardNews:
        """The news with all of its problems. The board changes only if the sheet can be ranked."""
        now, sheet = datetime.datetime.now(), self.sheet
        problems: list[Problem] = []
        try:
            sheet = newest_entry(self.sheet)
            checked = check(replace(self.request, sheets=(sheet,)), self.in_force)
            problems = [*worth_saying(checked.problems), *_saved_in_an_old_entry(stamps)]
            season = checked.season(self.request.skip_bad_rows)
            night = chosen_night(season, self.request, self.in_force)
        except (Stop, OSError) as fault:
            if not errors_in(problems):
                problems += fault.problems if isinstance(fault, Stop) else [_unreadable(fault)]
            problems = [_with_what_happens_next(problem) for problem in problems]
            return BoardNews(problems, now, sheet, results=None, has_ranking=bool(self._board))
        ranking = season.night_ranking(night)
        self._board = Board(night.called.title, ranking, rounds_of(night.games), f"{now:%H:%M}")
        results = sum(game.kind in COUNTED for game in night.games)
        return BoardNews(problems, now, sheet, results, has_ranking=True)


def _notice(news: BoardNews) -> str:
    """What the room is told of the sheet's problems."""
    if news.results is None:
        return "The latest scores are being checked."
    return "Provisional: some scores are left out." if errors_in(news.problems) else ""


def _saved_in_an_old_entry(stamps: Sequence[_Stamp]) -> list[Problem]:
    """A warning if the workbook that was saved last is not the newest."""
    books = [stamp for stamp in stamps if entry_number(stamp.path)]
    if not books:
        return []
    newest, saved_last = books[-1], max(books, key=lambda stamp: stamp.saved)
    if saved_last.saved <= newest.saved:
        return []
    found = f"This was saved last, but the scoreboard follows {newest.path.name}."
    remedy = f"Type the scores in {newest.path.name}."
    return [warning("older-entry", Place(str(saved_last.path)), found, remedy)]


def _unreadable(fault: OSError) -> Problem:
    place = Place(str(fault.filename) if fault.filename else None)
    return error(_UNREADABLE, place, f"It cannot be read: {fault.strerror}.", "Save it again.")


def _with_what_happens_next(problem: Problem) -> Problem:
    if problem.code != _UNREADABLE:
        return problem
    return problem._replace(remedy=f"{problem.remedy} {_IF_IT_STAYS_UNREADABLE}")
