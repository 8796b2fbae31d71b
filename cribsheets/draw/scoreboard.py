"""The scoreboard: a page that keeps in step with a sheet as it is typed."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.checking import check, chosen_night, context_for
from cribsheets.club.in_force import in_force_for
from cribsheets.core.model import COUNTED
from cribsheets.core.problems import Place, Problem, Stop, blockers_in, error, reason_for
from cribsheets.core.request import Request
from cribsheets.core.wording import counted
from cribsheets.draw.entry_books import (
    NOTES,
    OLDER_ENTRY,
    entry_books,
    entry_number,
    newest_entry,
    scores_left_out,
)
from cribsheets.draw.evening import during_a_night, for_its_event, games_seated, heading_for
from cribsheets.draw.scoreboard_page import Board, scoreboard_page
from cribsheets.draw.seating.room import rounds_of
from cribsheets.output.dates import night_title
from cribsheets.output.own_files import write_outputs
from cribsheets.sheets.files.opening import sheet_files

PAGE = "scoreboard.html"
_UNREADABLE = "unreadable-file"
_KEEPS_TRYING = (
    "The scoreboard keeps trying. If it never gets in while the workbook is open, keep the "
    "evening's files in a folder that is not synced."
)


class BoardNews(NamedTuple):
    """What came of reading the sheet."""

    html: str
    """The scoreboard's page."""
    problems: Sequence[Problem]
    summary: str


class BoardReader:
    """Follows a sheet, or the newest entry workbook in a draw's folder. It writes nothing."""

    def __init__(self, sheet: Path, request: Request) -> None:
        if not sheet.exists():
            remedy = "Name the draw's folder, or the sheet that the scores are typed in."
            found = "There is no such file or folder."
            raise Stop(error("missing-file", Place(str(sheet)), found, remedy))
        request = for_its_event(request, sheet)
        self._sheet, self._request = sheet, request
        self._in_force = in_force_for(request)
        # A wrong option is no slip that the next save could mend, so it stops us now.
        context_for(request, self._in_force)
        self._board: Board | None = None
        self._was_good = False
        self._mark: object = None
        self._news = BoardNews("", (), "")

    def latest(self, mark: object) -> BoardNews:
        """The same news as last time, unless the files have another mark or were being held."""
        # Whatever held a file may let go of it without changing it.
        was_held = any(problem.code == _UNREADABLE for problem in self._news.problems)
        if mark != self._mark or was_held:
            news = self.read()
            if mark != self._mark or news.problems != self._news.problems:
                self._news, self._mark = news, mark
        return self._news

    def read(self) -> BoardNews:
        """The page as the sheet now stands. Nothing that is wrong with the sheet raises."""
        problems: list[Problem] = []
        left_out: list[Problem] = []
        try:
            sheet = newest_entry(self._sheet)
            self._in_force = in_force_for(self._request)
            left_out = scores_left_out(sheet)
            checked = check(replace(self._request, sheets=(sheet,)), self._in_force)
            problems = during_a_night(checked.problems)
            checked = replace(checked, problems=problems)
            # With no good ranking to keep, the rows that are sound are better than none.
            season = checked.season(self._request.skip_bad_rows or not self._was_good)
            night = chosen_night(season, self._request, self._in_force)
        except (Stop, OSError) as fault:
            if not blockers_in(problems):
                problems += fault.problems if isinstance(fault, Stop) else [_unreadable(fault)]
            return self._as_it_was(problems, left_out)
        self._was_good = self._was_good or not blockers_in(problems)
        games = games_seated(night)
        self._board = Board(
            title=night_title(night.called, self._in_force.date_order),
            ranking=season.night_ranking(night),
            rounds=rounds_of(games),
            read_at=f"{datetime.datetime.now():%H:%M}",
        )
        if any(problem.code == OLDER_ENTRY for problem in left_out):
            notice = "Provisional: scores typed in an older workbook are left out."
        elif left_out:
            notice = "Provisional: an older workbook cannot be read, and may have more scores."
        else:
            notice = "Provisional: some scores are left out." if blockers_in(problems) else ""
        html = scoreboard_page(self._board, heading_for(self._in_force), notice)
        results = sum(game.kind in COUNTED for game in games) + len(night.totals)
        summary = f"Showing {counted(results, 'result')} from {sheet.name or sheet}."
        return BoardNews(html, [*problems, *left_out], summary)

    def _as_it_was(self, errors: list[Problem], left_out: list[Problem]) -> BoardNews:
        """The page with the last good ranking, if any, for a sheet that cannot be ranked."""
        notice = "The latest scores are being checked."
        if any(problem.code == _UNREADABLE for problem in errors):
            cause = "their workbook is held by another program, or is damaged"
            notice = f"The scores cannot be read: {cause}."
        problems = [
            one._replace(remedy=f"{one.remedy} {_KEEPS_TRYING}") if one.code == _UNREADABLE else one
            for one in (*errors, *left_out)
        ]
        html = scoreboard_page(self._board, heading_for(self._in_force), notice)
        shown = "keeps the last good ranking" if self._board else "has no ranking"
        return BoardNews(html, problems, f"The page {shown} until the sheet is saved again.")


def _unreadable(fault: OSError) -> Problem:
    place = Place(str(fault.filename) if fault.filename else None)
    return error(_UNREADABLE, place, f"It cannot be read: {reason_for(fault)}.", "Save it again.")


class Scoreboard:
    """Keeps the page's file up to date, reading the sheet whenever it has been saved."""

    def __init__(self, sheet: Path, out: Path | None, request: Request) -> None:
        self._reader = BoardReader(sheet, request)
        self._sheet = sheet
        self.page = (out or (sheet if sheet.is_dir() else sheet.parent)) / PAGE
        self._at_last_look: object = None
        self._shown = BoardNews("", (), "")
        self._unwritten: str | None = None

    def look(self) -> BoardNews | None:
        """What is new, if anything, less the warnings given last time. It writes the page."""
        is_first, files = self._at_last_look is None, self._files()
        # A file that has changed since the last look may be in the middle of being saved.
        is_settled = is_first or files == self._at_last_look
        self._at_last_look, earlier = files, self._shown
        news = self._shown = self._reader.latest(files) if is_settled else earlier
        if news is earlier:
            with suppress(Stop):
                self._write()
            return None
        fresh = [one for one in news.problems if one.stops or one not in earlier.problems]
        self._unwritten = news.html
        try:
            self._write()
        except Stop as stop:
            if is_first:
                raise
            # On Windows, the page cannot be replaced at the moment that a browser is reading it.
            return BoardNews(news.html, [*fresh, *stop.problems], "The page will be tried again.")
        return news._replace(problems=fresh)

    def _write(self) -> None:
        if self._unwritten is not None:
            write_outputs({self.page: self._unwritten.encode()})
            self._unwritten = None

    def _files(self) -> list[tuple[Path, int, int]]:
        """Each file that the page depends on, with its size and when it was saved."""
        try:
            folder = self._sheet.parent if entry_number(self._sheet) else self._sheet
            paths = [*(entry_books(folder) or sheet_files([self._sheet], [])), *folder.glob(NOTES)]
            return [(path, path.stat().st_size, path.stat().st_mtime_ns) for path in paths]
        except (OSError, Stop):
            return []
