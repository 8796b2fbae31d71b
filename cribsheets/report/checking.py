"""Checking and ranking what a request names: sheets, or else a club's season."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cribsheets.club.in_force import InForce, in_force_at
from cribsheets.model import Night, PastSeason
from cribsheets.pipeline import Checked, check_sheets
from cribsheets.problems import NOWHERE, Problem, Stop, error, errors_in
from cribsheets.report.report import Report
from cribsheets.request import Request
from cribsheets.sheets.dates import given_date, night_called
from cribsheets.sheets.options import ReadOptions
from cribsheets.standings.season import Season

if TYPE_CHECKING:
    from cribsheets.club.folder import Club


@dataclass(frozen=True, kw_only=True)
class CheckedClub(Checked):
    """One of a club's seasons, and where it stands among the others."""

    finished: bool
    earlier: Sequence[PastSeason]
    seen: frozenset[Problem] = frozenset()


def read_options(request: Request, in_force: InForce) -> ReadOptions:
    order = in_force.date_order
    return ReadOptions(
        date=given_date(request.date, order) if request.date else None,
        date_order=order,
        tabs=request.tabs,
        columns={**(in_force.club.settings.columns if in_force.club else {}), **request.columns},
        session=request.session or "",
        layout=request.layout,
        leave_out=request.leave_out,
        accepted=request.accepted,
        length_confirmed=request.game_to is not None,
    )


def check(request: Request, in_force: InForce) -> Checked:
    if request.sheets:
        options = read_options(request, in_force)
        roster = in_force.club.roster if in_force.club else None
        checked = check_sheets(
            request.sheets, in_force.rules, options, roster, (), request.progress
        )
        return Checked([*checked.problems, *_other_rules(request, in_force)], checked.unchecked)
    if in_force.club is None:
        remedy = "Name one, as in: cribsheets report night.xlsx. Or go to your club's folder."
        raise Stop(error("no-sheet", NOWHERE, "No sheet was named.", remedy))
    # Only a club needs the lock's library, which is slow to load.
    from cribsheets.club.folder import opened

    # Opened afresh, so that the names, the rules and the nights are all of one moment.
    with opened(in_force.club.folder) as club:
        return check_club(club, request)


def _other_rules(request: Request, in_force: InForce) -> Iterator[Problem]:
    for sheet in request.sheets:
        if sheet.suffix.lower() == ".xlsx":
            from cribsheets.stationery.remembered import drawn_under_other_rules

            yield from drawn_under_other_rules(sheet, in_force.rules)


def check_club(club: "Club", request: Request, remember: bool = False) -> CheckedClub:
    """The caller holds the club's lock. Nothing is written without `remember`."""
    from cribsheets.club.nights import check_season, held_twice, seasons_in_order
    from cribsheets.club.past import outcomes

    in_force, seasons = in_force_at(club, request), seasons_in_order(club)
    name, names = in_force.season_name, list(seasons)
    checked = check_season(club, name, in_force.rules, request.progress)
    problems = [*held_twice(seasons, name), *checked.problems]
    request.progress("Looking back over earlier seasons")
    past = outcomes(club, names[: names.index(name)], problems, remember)
    earlier = [outcome.logged_as(season) for season, outcome in past.items() if outcome.winners]
    return CheckedClub(problems, checked.unchecked, finished=name != names[-1], earlier=earlier)


def unseen(checked: Checked) -> list[Problem]:
    """The problems, less the warnings that were shown when their night was imported."""
    seen = checked.seen if isinstance(checked, CheckedClub) else frozenset()
    return [problem for problem in checked.problems if problem not in seen]


def chosen_night(season: Season, request: Request, in_force: InForce) -> Night:
    """The night that --night names, or else the last."""
    return season.find(night_called(request.night or "last", in_force.date_order))


def report_on(checked: Checked, request: Request, in_force: InForce) -> Report:
    season = checked.season(request.skip_bad_rows)
    stored = checked if isinstance(checked, CheckedClub) else None
    if not season.nights:
        found = f"Season {in_force.season_name} has no nights yet."
        remedy = "Put a sheet in the club's inbox folder, and run: cribsheets import"
        if stored and stored.earlier:
            remedy = f'For the last season, add --season "{stored.earlier[-1].name}".'
        raise Stop(error("no-nights", NOWHERE, found, remedy))
    request.progress("Ranking")
    if request.night:
        night = chosen_night(season, request, in_force)
        season = Season([night], season.rules, season.guests, season.picks)
    return Report(
        season,
        is_season=not request.night and (stored is not None or len(season.nights) > 1),
        club_name=in_force.club_name,
        season_name=in_force.season_name if stored else "",
        finished=stored.finished if stored else False,
        earlier=stored.earlier if stored else (),
        left_out=errors_in(checked.problems),
    )
