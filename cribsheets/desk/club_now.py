"""The open club as it stands, read again only when one of its files has changed."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import flask
from flask import g

from cribsheets.checking import CheckedClub, check_club
from cribsheets.club.damage import conflicts, shrunk_files
from cribsheets.club.folder import Club, opened, state_token
from cribsheets.club.in_force import InForce, in_force_at
from cribsheets.club.paths import event_in
from cribsheets.club.saving import keep_copies
from cribsheets.core.disk import MAX_FILE_BYTES
from cribsheets.core.problems import Problem
from cribsheets.core.request import Request
from cribsheets.desk.state import Recent, this_desk
from cribsheets.report.reporting import report_on
from cribsheets.results import Report


@dataclass(frozen=True)
class SeasonNow:
    in_force: InForce
    checked: CheckedClub
    report: Report | None
    """None while the season has no nights, or has errors."""

    @property
    def open_questions(self) -> list[Problem]:
        """The questions about its stored nights, which stop nothing."""
        return [one for one in self.checked.problems if one.outcome == "question" and not one.stops]

    def need_report(self, night: str | None = None) -> Report:
        """The report on the season or on one night, or a stop that says why there is none."""
        if self.report and not night:
            return self.report
        return report_on(self.checked, asking(night=night), self.in_force)

    def report_for_prizes(self) -> Report:
        """The same, for prizes and news, which an event has even with no qualifying round."""
        return self.report or report_on(self.checked, asking(), self.in_force, is_for_prizes=True)


_SEASONS: Recent[SeasonNow] = Recent(room=2)
_COPIED: Recent[bool] = Recent(room=1)


def this_event() -> str | None:
    """The event that this page is for, like `2026-27/Spring Cup`. The server's links carry it."""
    event = flask.request.args.get("event") if flask.has_request_context() else None
    return event if event_in(event) else None


def asking(season: str | None = None, night: str | None = None) -> Request:
    """A request for a job on the open club."""
    desk, season = this_desk(), season or this_event()
    return Request(club=desk.folder, season=season, night=night, progress=desk.report_step)


def files_mark(files: Iterable[Path]) -> str:
    """A digest of these files' names and contents. A file's time is too coarse to go by."""
    mark = hashlib.sha256()
    for path in sorted(map(str, files)):
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_FILE_BYTES)
        except OSError as fault:
            data = str(fault.errno).encode()
        mark.update(ascii((path, len(data))).encode() + data)
    return mark.hexdigest()


def club_mark() -> str:
    """A mark that differs whenever the open club does, whoever changed it."""
    folder = this_desk().club
    if not folder:
        return ""
    damaged = (*conflicts(folder), *shrunk_files(folder))
    return state_token(folder, [str(folder), *(str(problem.file) for problem in damaged)])


def mark_as_drawn() -> str:
    """The club's mark from before this page read anything, so that no change can slip between."""
    if "club_mark" not in g:
        g.club_mark = club_mark()
    return str(g.club_mark)


@contextmanager
def _opened() -> Iterator[Club]:
    """The open club, locked. The first look after an edit by hand keeps a copy of that."""
    mark = mark_as_drawn()
    with opened(this_desk().folder) as club:
        if not _COPIED.get(mark):
            keep_copies(club.folder)
            _COPIED.put(mark, True)
        yield club


def the_club() -> Club:
    """The open club's settings and members."""
    with _opened() as club:
        return club


def in_force_now() -> InForce:
    with _opened() as club:
        return in_force_at(club, asking())


def season_now(season: str | None = None) -> SeasonNow:
    """A season, checked and ranked: the current one, unless another is named."""
    key = (mark_as_drawn(), season or this_event())
    if found := _SEASONS.get(key):
        return found
    request = asking(season or None)
    with _opened() as club:
        # Without notes of the finished seasons, as after an upgrade, each page would rank them all.
        checked = check_club(club, request, remember=True)
        now = SeasonNow(in_force_at(club, request), checked, None)
        is_unchanged = club_mark() == mark_as_drawn()
    if now.checked.unchecked.nights and not now.checked.blockers():
        now = replace(now, report=report_on(now.checked, request, now.in_force))
    return _SEASONS.put(key, now) if is_unchanged else now
