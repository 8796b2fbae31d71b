"""Bringing a club's reports up to date after a change, which stands whether or not they can be."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.folder import Club, read_club
from cribsheets.club.in_force import in_force_at
from cribsheets.club.nights import seasons_in_order, strays
from cribsheets.problems import Place, Problem, Stop, errors_in, other_job, warning
from cribsheets.report.checking import check_club, report_on, unseen
from cribsheets.report.writing import SCORE_CARDS_PAGE, STANDINGS_PAGE, WORKBOOK, write_reports
from cribsheets.request import Request

_NEWS = (
    "season-left-out",
    "similar-names",
    "not-on-roster",
    "pick-without-night",
)
"""Warnings that only an edit by hand can cause. The rest were shown as each night came in."""


class Refreshed(NamedTuple):
    warnings: Sequence[Problem] = ()
    written: Sequence[Path] = ()

    @property
    def page(self) -> Path | None:
        return next((path for path in self.written if path.name == STANDINGS_PAGE), None)


def refresh_reports(folder: Path, request: Request) -> Refreshed:
    """The reports that were written, or a warning of why not. The caller holds the club's lock."""
    try:
        return _refresh(read_club(folder), Request(paper=request.paper, progress=request.progress))
    except Stop as stop:
        first = errors_in(stop.problems)[0]
        place, reason, remedy = first.place, first.found, first.remedy
        if first.code == "cannot-write":
            remedy = "If it is open in Excel, close it. If the disk is full, make room."
    except OSError as fault:
        place, reason = Place(fault.filename and str(fault.filename)), f"{fault.strerror}."
        remedy = "Check that the disk has room, and close the reports."
    found = f"Any change to the club stands, but its reports could not be refreshed. {reason}"
    again = other_job("Then write the reports again", "report")
    return Refreshed([warning("reports-not-refreshed", place, found, remedy, again)])


def _refresh(club: Club, request: Request) -> Refreshed:
    # Until a new season has a night, the reports are the final ones of the season before.
    begun = [s for s, files in seasons_in_order(club).items() if files or any(strays(club, s))]
    if not begun:
        for name in (WORKBOOK, STANDINGS_PAGE, SCORE_CARDS_PAGE):
            (club.reports / name).unlink(missing_ok=True)
        return Refreshed()
    request = replace(request, season=begun[-1])
    in_force, checked = in_force_at(club, request), check_club(club, request, remember=True)
    report = report_on(checked, request, in_force)
    written = write_reports(report, club.reports, in_force.paper, request)
    return Refreshed([problem for problem in unseen(checked) if problem.code in _NEWS], written)
