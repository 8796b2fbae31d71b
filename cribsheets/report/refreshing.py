"""What a change to a club came to, and its reports, which it stands without."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.checking import check_club, unseen
from cribsheets.club.folder import Club, read_club
from cribsheets.club.in_force import in_force_at
from cribsheets.club.nights import seasons_in_order, strays
from cribsheets.club.saving import keep_copies
from cribsheets.core.problems import (
    Place,
    Problem,
    Stop,
    blockers_in,
    other_job,
    reason_for,
    remark,
)
from cribsheets.core.request import Request
from cribsheets.money.history import PrizeNews, prizes_after_a_change
from cribsheets.output.own_files import in_the_way, is_hers
from cribsheets.report.reporting import report_on
from cribsheets.report.writing import REPORT_FILES, STANDINGS_PAGE, report_paths, write_reports
from cribsheets.results import Report

_NEWS = (
    "file-shrunk",
    "conflicted-copy",
    "season-left-out",
    "similar-names",
    "not-on-roster",
    "pick-without-night",
)
"""Warnings that only an edit by hand can cause. The rest were shown as each night came in."""

_AT_EACH_END = 4


class Refreshed(NamedTuple):
    warnings: Sequence[Problem] = ()
    written: Sequence[Path] = ()
    prizes: PrizeNews = PrizeNews()

    @property
    def page(self) -> Path | None:
        return next((path for path in self.written if path.name == STANDINGS_PAGE), None)


class Done(NamedTuple):
    sentences: Sequence[str]
    """They name no command or option. One that is indented is a detail of those before it."""
    reports: Refreshed = Refreshed()
    warnings: Sequence[Problem] = ()
    """The change's own, beside those of its reports."""
    headline: int = 0
    """Which of the sentences says most, for a page to put first."""
    offers_undo: bool = True

    @property
    def under_a_heading(self) -> tuple[str, list[str]]:
        """The headline without its full stop, and a few of the other sentences, with no details."""
        others = list(self.sentences)
        heading = others.pop(self.headline).strip().removesuffix(".")
        others = [sentence for sentence in others if not sentence.startswith(" ")]
        if len(others) > 2 * _AT_EACH_END + 1:  # A whole season may come in at once.
            others[_AT_EACH_END:-_AT_EACH_END] = ["…"]
        return heading, others


UNCHANGED = Done(["Nothing needed changing."])


def refresh_reports(folder: Path, request: Request) -> Refreshed:
    """The reports that were written, or a warning of why not. The caller holds the club's lock."""
    prizes = PrizeNews()
    try:
        club, plain = read_club(folder), Request(paper=request.paper, progress=request.progress)
        keep_copies(folder)
        report, warnings = _latest_report(club, plain)
        # Before any writing: she has prizes to pay even if the workbook is open in Excel.
        season, treasury = (report.season_name, report.treasury) if report else (None, None)
        prizes = prizes_after_a_change(club, request.season, season, treasury)
        written, kept = _write(club, report, plain)
        warnings += [_not_refreshed(one.place, one.found, one.remedy) for one in kept]
        return Refreshed((*warnings, *prizes.warnings), tuple(written), prizes)
    except Stop as stop:
        first = blockers_in(stop.problems)[0]
        place, reason, remedy = first.place, first.found, first.remedy
        if first.code == "cannot-write":
            remedy = "If it is open in Excel, close it. If the disk is full, make room."
    except OSError as fault:
        place, reason = Place(fault.filename and str(fault.filename)), f"{reason_for(fault)}."
        remedy = "Check that the disk has room, and close the reports."
    return Refreshed([_not_refreshed(place, reason, remedy), *prizes.warnings], prizes=prizes)


def _not_refreshed(place: Place, reason: str, remedy: str) -> Problem:
    found = f"Any change to the club stands, but its reports could not be refreshed. {reason}"
    again = other_job("Then write the reports again", "report")
    return remark("reports-not-refreshed", place, found, remedy, again)


def _latest_report(club: Club, request: Request) -> tuple[Report | None, list[Problem]]:
    """The report that the club's files should hold, if it has any night, and its new warnings."""
    # Until a new season has a night, the reports are the final ones of the season before.
    begun = [s for s, files in seasons_in_order(club).items() if files or any(strays(club, s))]
    if not begun:
        return None, []
    request = replace(request, season=begun[-1])
    in_force, checked = in_force_at(club, request), check_club(club, request, remember=True)
    news = [problem for problem in unseen(checked) if problem.code in _NEWS]
    return report_on(checked, request, in_force), news


def _write(club: Club, report: Report | None, request: Request) -> tuple[list[Path], list[Problem]]:
    """The reports that were written, and why any was not. One that is out of date is removed."""
    paper = request.paper or club.settings.paper
    wanted = report_paths(report, club.reports) if report else []
    # A workbook that she has made notes in must not leave an old sheet on the wall.
    free = [club.reports / name for name in REPORT_FILES if not is_hers(club.reports / name)]
    to_write = [path for path in wanted if path in free]
    written = write_reports(report, to_write, paper, request) if report else []
    for path in free:
        if path not in written:
            path.unlink(missing_ok=True)
    return written, [in_the_way(path) for path in wanted if path not in free]


def problems_in(folder: Path, touched: Collection[str]) -> list[Problem]:
    """What the check finds in the current season, and in any other that a change touches."""
    try:
        club = read_club(folder)
        current = club.find_season()
        seasons = [name for name in club.season_names() if name == current or name in touched]
        return [p for name in seasons for p in unseen(check_club(club, Request(season=name)))]
    except Stop as stop:
        # A broken roster or setting may be the very thing that is to be undone.
        return list(stop.problems)


def problems_since(had: Sequence[Problem], folder: Path, touched: Collection[str]) -> list[Problem]:
    """What `problems_in` finds now and did not before a change. It is made, so none stops it."""
    return [one._replace(stops=False) for one in problems_in(folder, touched) if one not in had]
