"""The scoreboard: a page for a television that keeps in step with a sheet as it is typed."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import NamedTuple, TypeVar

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
from cribsheets.draw.seating.room import Round, SeatedTable, played_and_ahead, rounds_of
from cribsheets.output.dates import night_title
from cribsheets.output.html import MINUS, render_page
from cribsheets.output.own_files import write_outputs
from cribsheets.output.paper import in_runs, width_in_ems
from cribsheets.report.figures import figure, for_scoreboard, place_text
from cribsheets.sheets.files.opening import sheet_files
from cribsheets.standings.ranking import Ranking, Standing

PAGE = "scoreboard.html"
_UNREADABLE = "unreadable-file"
_KEEPS_TRYING = (
    "The scoreboard keeps trying. If it never gets in while the workbook is open, keep the "
    "evening's files in a folder that is not synced."
)

T = TypeVar("T")

_ROWS = 15
"""What one column can hold and still be read from the back of a hall."""
_FEWEST_ROWS = 8
_FEWEST_SEATING_ROWS = 4
_NAMED_TABLES = 4
"""With more tables than this still playing, only their numbers are shown."""
_NUMBERS_A_LINE = 9
_HEADING_LINES = 2
# Sizes of type are in hundredths of the picture's height.
_LARGEST_TYPE = 5
_LARGEST_TYPE_SIDE_BY_SIDE = 3.7
_TYPE_FOR_ALL_LINES = 53
# Widths are in ems.
_NARROWEST_FIGURE = 2.8
_GAP_BETWEEN_FIGURES = 0.4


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
        self._board: _Board | None = None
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
        self._board = _Board(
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
        html = _page(self._board, heading_for(self._in_force), notice)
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
        html = _page(self._board, heading_for(self._in_force), notice)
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


class _Board(NamedTuple):
    """One night, as last read without an error."""

    title: str
    ranking: Ranking
    rounds: Sequence[Round]
    read_at: str


class _BoardRow(NamedTuple):
    place: str
    name: str
    figures: list[str]


def _page(board: _Board | None, club_name: str, notice: str) -> str:
    """The page: the ranking so far, who is still playing, and the next seats."""
    played, ahead = played_and_ahead(board.rounds if board else ())
    # A table that owes several results is shown with the earliest.
    owing = {table.number: table for each in reversed(played) for table in each.owing}
    playing = [owing[number] for number in sorted(owing)]
    resting = [SeatedTable(0, (side,)) for side in ahead[0].resting] if ahead else []
    coming = [*ahead[0].tables, *resting] if ahead else []
    ranked_on, headings, rows = "", [], []
    if board and (played or not ahead):
        so_far, keys = board.ranking, for_scoreboard(board.ranking)
        first = so_far.went_by[0].key if so_far.went_by else so_far.order[0]
        ranked_on = so_far.measure(first).words
        headings = [so_far.measure(key).short_heading for key in keys]
        rows = [_row(so_far, row, keys) for row in so_far.rows]

    # Each takes the whole screen while the other has nothing to show.
    has_tables = bool(coming or playing)
    ranking = _in_pages(rows, _ROWS, across=1 if has_tables else 2)
    taken = _lines_for(playing)
    seating = _in_pages(coming, max(_ROWS - taken, _FEWEST_SEATING_ROWS), across=1 if rows else 2)
    lines = max(_FEWEST_ROWS, _lines_down(ranking), _lines_down(seating) + taken)
    side_by_side = (rows and has_tables) or max(len(rows), len(coming)) > _ROWS
    largest = _LARGEST_TYPE_SIDE_BY_SIDE if side_by_side else _LARGEST_TYPE
    return render_page(
        "draw/scoreboard.html",
        title="Scoreboard",
        club_name=club_name,
        board=board,
        notice=notice,
        headings=headings,
        ranked_on=ranked_on,
        ranking=ranking,
        widths=_figure_widths(rows),
        playing=playing,
        named=len(playing) <= _NAMED_TABLES,
        coming=ahead[0].title if ahead else "",
        seating=seating,
        lines=lines,
        type_size=round(min(largest, _TYPE_FOR_ALL_LINES / lines), 1),
    )


def _row(ranking: Ranking, row: Standing, keys: Sequence[str]) -> _BoardRow:
    is_waiting = row.totals.games == 0
    figures = [
        "" if is_waiting and key != "games" else figure(ranking, row, key, MINUS) for key in keys
    ]
    return _BoardRow(place_text(row) or "–", row.name, figures)


def _figure_widths(rows: Sequence[_BoardRow]) -> list[float]:
    """Each column's width: the usual, unless one of its figures needs more."""
    widths = []
    for column in zip(*(row.figures for row in rows), strict=True):
        widest = max(width_in_ems(text.replace(MINUS, "-")) for text in column)
        widths.append(round(max(_NARROWEST_FIGURE, widest + _GAP_BETWEEN_FIGURES), 1))
    return widths


def _in_pages(rows: Sequence[T], down: int, across: int) -> list[list[list[T]]]:
    """Pages of columns of rows, all about equally full."""
    if not rows:
        return []
    if len(rows) <= down:
        return [[list(rows)]]
    pages = ceil(len(rows) / (down * across))
    columns = in_runs(rows, ceil(len(rows) / (pages * across)))
    return in_runs(columns, across)


def _lines_down(pages: list[list[list[T]]]) -> int:
    """The rows in the first column, which is the fullest."""
    return len(pages[0][0]) if pages else 0


def _lines_for(playing: Sequence[SeatedTable]) -> int:
    if not playing:
        return 0
    if len(playing) <= _NAMED_TABLES:
        return _HEADING_LINES + len(playing)
    return _HEADING_LINES + ceil(len(playing) / _NUMBERS_A_LINE)
