"""The job behind every view of the standings: check what is asked for, and rank it."""

from collections.abc import Sequence
from dataclasses import dataclass

from cribsheets.club.in_force import InForce, in_force_for
from cribsheets.problems import Problem
from cribsheets.report.checking import check, report_on, unseen
from cribsheets.report.report import Report
from cribsheets.request import Request


@dataclass(frozen=True)
class Reported:
    report: Report
    problems: Sequence[Problem]
    """The warnings that she has not yet seen, and any errors whose rows were left out."""
    in_force: InForce


def reported(request: Request, in_force: InForce | None = None) -> Reported:
    """The report that a request asks for. Nothing is written; an error that bars it stops."""
    in_force = in_force or in_force_for(request)
    checked = check(request, in_force)
    return Reported(report_on(checked, request, in_force), unseen(checked), in_force)


def changed_prizes(found: Reported, request: Request) -> list[Problem]:
    """Whose prizes are not as last told, if the report is of the club's own nights and rules."""
    club, treasury = found.in_force.club, found.report.treasury
    is_a_trial = request.sheets or request.rules or request.overrides
    if club is None or treasury is None or treasury.provisional or is_a_trial:
        return []
    # Only a club needs the lock's library, which is slow to load.
    from cribsheets.club.folder import opened
    from cribsheets.money.news import prizes_changed_by_hand

    with opened(club.folder) as locked:
        return prizes_changed_by_hand(locked, found.in_force.season_name, treasury)
