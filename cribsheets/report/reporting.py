"""The job behind every view of the standings: check what is asked for, and rank it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cribsheets.checking import CheckedClub, check, check_club, chosen_night, unseen
from cribsheets.club.in_force import InForce, in_force_at, in_force_for
from cribsheets.club.paths import PLAYERS, need_club
from cribsheets.core.model import PastSeason
from cribsheets.core.names import name_key
from cribsheets.core.problems import (
    NOWHERE,
    Place,
    Problem,
    Stop,
    answer,
    blockers_in,
    error,
    other_job,
    remark,
)
from cribsheets.core.request import Request
from cribsheets.money.treasury import CarriedIn, Treasury, apart_from_the_club, treasury_of
from cribsheets.pipeline import Checked
from cribsheets.records.careers import Careers, add_up_careers
from cribsheets.records.stretches import Stretch, refuse_night_and_stretch, stretch_asked_for
from cribsheets.results import Report
from cribsheets.standings.season import Season

_EVERY_SEASON = "all"


@dataclass(frozen=True)
class CareersAdded:
    careers: Careers
    warnings: list[Problem]
    in_force: InForce


@dataclass(frozen=True)
class Reported:
    report: Report
    problems: Sequence[Problem]
    """The warnings that she has not yet seen, and any errors whose rows were left out."""
    in_force: InForce


def reported(
    request: Request, in_force: InForce | None = None, is_for_prizes: bool = False
) -> Reported:
    """The report that a request asks for. Nothing is written; an error that bars it stops."""
    in_force = in_force or in_force_for(request)
    checked = check(request, in_force)
    return Reported(report_on(checked, request, in_force, is_for_prizes), unseen(checked), in_force)


def changed_prizes(found: Reported, request: Request) -> list[Problem]:
    """Whose prizes are not as last told, if the report is of the club's own nights and rules."""
    club, treasury = found.in_force.club, found.report.treasury
    is_a_trial = request.sheets or request.rules or request.overrides
    if club is None or treasury is None or treasury.provisional or is_a_trial:
        return []
    # Only a club needs the lock's library, which is slow to load.
    from cribsheets.club.folder import opened
    from cribsheets.money.history import prizes_changed_by_hand

    with opened(club.folder) as locked:
        return prizes_changed_by_hand(locked, found.in_force.season_name, treasury)


def report_on(
    checked: Checked, request: Request, in_force: InForce, is_for_prizes: bool = False
) -> Report:
    """The report on the season, or on the night or the stretch of it that the request names."""
    refuse_night_and_stretch(request)
    season = checked.season(request.skip_bad_rows)
    stored = checked if isinstance(checked, CheckedClub) else None
    event = stored.event if stored else None
    if event and not (season.nights or is_for_prizes):  # It has prizes and news all the same.
        found = f"{event.name} has no qualifying round."
        bracket = other_job("See its bracket", "knockout", season=event.season, event=event.name)
        raise Stop(error("no-nights", NOWHERE, found, "", bracket))
    if not (season.nights or event):
        raise Stop(_no_nights(in_force.season_name, stored.earlier if stored else ()))
    request.progress("Ranking")
    if request.night:
        night = chosen_night(season, request, in_force)
        season = Season([night], season.rules, season.guests, season.picks)
    report = Report(
        season,
        is_season=not request.night
        and ((stored is not None and not event) or len(season.nights) > 1),
        club_name=in_force.club_name,
        season_name=in_force.season_name if stored else "",
        finished=stored.finished if stored else False,
        earlier=stored.earlier if stored else (),
        left_out=blockers_in(checked.problems),
        date_order=in_force.date_order,
        numbers=in_force.club.roster.numbers if in_force.club else {},
        past=stored.past if stored and not (request.night or event) else None,
        whole_treasury=_treasury(checked, in_force),
        titles=stored.titles if stored else (),
        event=event,
        look=in_force.look,
    )
    stretch = stretch_asked_for(season, request, in_force.date_order, report.earlier)
    return on_stretch(report, stretch) if stretch else report


def _treasury(checked: Checked, in_force: InForce) -> Treasury | None:
    season, provisional = checked.unchecked, bool(blockers_in(checked.problems))
    if isinstance(checked, CheckedClub) and checked.event:
        from cribsheets.money.event_pools import event_treasury  # Only a club has events.

        return event_treasury(checked.event, season, provisional)
    if isinstance(checked, CheckedClub):
        return treasury_of(season, checked.carried_in, checked.finished, provisional)
    carried_in = apart_from_the_club(season.rules) if in_force.club else CarriedIn()
    return treasury_of(season, carried_in, finished=False, provisional=provisional)


def on_stretch(report: Report, stretch: Stretch) -> Report:
    """The report on a part of a season, which has no champion and no seasons before it."""
    return replace(
        report,
        season=stretch.season,
        is_season=True,
        finished=False,
        earlier=(),
        past=None,
        stretch=stretch.title,
        whole=report,
    )


def as_it_stood(report: Report, request: Request, in_force: InForce) -> Report:
    """The standings of a report after the night that the request names, or else the last."""
    season = report.season.through(chosen_night(report.season, request, in_force))
    finished = report.finished and season is report.season
    return replace(report, season=season, is_season=True, finished=finished)


def _no_nights(season: str, earlier: Sequence[PastSeason]) -> Problem:
    found = f"Season {season} has no nights yet." if season else "No night is left to rank."
    answers = [other_job("Import it", "import")]
    if earlier:
        answers.append(answer("Show the last season", season=earlier[-1].name))
    return error("no-nights", NOWHERE, found, "Put a sheet in the club's inbox folder.", *answers)


def careers_asked_for(request: Request) -> CareersAdded | None:
    """The careers, if a request is for all seasons and the club has no season of that name."""
    if name_key(request.season or "") != _EVERY_SEASON:
        return None
    # Only a club needs the lock's library, which is slow to load.
    from cribsheets.club.folder import opened

    with opened(need_club(request.club)) as club:
        if _EVERY_SEASON in map(name_key, club.season_names()):
            return None
        _refuse_any_less(request)
        current = replace(request, season=None)
        return careers_on(check_club(club, current), in_force_at(club, current))


def careers_on(checked: CheckedClub, in_force: InForce) -> CareersAdded:
    """The careers up to a season that has been checked, or a stop if any season has errors."""
    name = in_force.season_name
    careers = add_up_careers(checked.past, checked.season(), name, in_force.club_name)
    return CareersAdded(careers, _not_on_the_roster(careers, in_force), in_force)


def _refuse_any_less(request: Request) -> None:
    others = {
        "sheets of their own": request.sheets,
        "just one night": request.night,
        "a stretch of time, which lies within one season": request.has_stretch,
        "other house rules": request.rules or request.overrides,
        "rows left out": request.skip_bad_rows,
    }
    for what, is_asked_for in others.items():
        if is_asked_for:
            found = (
                "Careers add up all the nights that a club has stored, each under its season's "
                f"rules. They cannot be had with {what}."
            )
            raise Stop(error("bad-period", NOWHERE, found, "Leave that out, or name one season."))


def _not_on_the_roster(careers: Careers, in_force: InForce) -> list[Problem]:
    """A name retyped in the roster by hand leaves its old seasons behind, as another career."""
    club = in_force.club
    if club is None or not club.members:
        return []
    return [
        remark(
            "not-on-roster",
            Place(str(club.folder / PLAYERS)),
            f"{player} is not in {PLAYERS}, and has a career apart.",
            "If it is a member's old name, type it under their Also known as.",
            other_job("It is someone else", "players add", player),
        )
        for player in careers.by_player
        if not club.roster.known_as(player)
    ]
