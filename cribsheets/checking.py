"""Checking what a request names: sheets, or else a club's season."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import filterfalse
from typing import TYPE_CHECKING

from cribsheets.club.in_force import InForce, in_force_at
from cribsheets.club.paths import event_in, season_in
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import Night, PastSeason
from cribsheets.core.problems import NOWHERE, Problem, Stop, error
from cribsheets.core.request import Request
from cribsheets.pipeline import Checked, check_sheets, left_open
from cribsheets.sheets.context import Context
from cribsheets.sheets.dates import given_date, night_called
from cribsheets.standings.season import Season

# Whatever only a club needs is loaded where it is used, so that a sheet by itself is quick.
if TYPE_CHECKING:
    from cribsheets.club.events import Event
    from cribsheets.club.folder import Club
    from cribsheets.club.nights import StoredSeason
    from cribsheets.money.treasury import CarriedIn
    from cribsheets.standings.finishes import ClubPast


@dataclass(frozen=True, kw_only=True)
class CheckedClub(Checked):
    """One of a club's seasons, and where it stands among the others."""

    finished: bool
    earlier: Sequence[PastSeason]
    past: "ClubPast"
    carried_in: "CarriedIn"
    remarks: frozenset[Problem]
    """Those on its own nights, which were shown when each was imported."""
    titles: Sequence[tuple[str, str]] = ()
    """The name and the champion of each of its events that has one."""
    event: "Event | None" = None
    """Which event it is the qualifying round of, if it is no season."""


def context_for(request: Request, in_force: InForce) -> Context:
    """How to read the sheets: as the request says, and as the club has been told before."""
    decided = replace(request.decided, date_order=in_force.date_order)
    date = given_date(decided.date, decided.date_order) if decided.date else None
    context = Context(decided, date, length_confirmed=request.game_to is not None)
    club = in_force.club
    if club is None:
        return context
    from cribsheets.club.nights import night_files
    from cribsheets.club.past import mid_season

    memory = club.within(in_force.season_name).memory
    remembered = memory | Decisions(columns=dict(club.settings.columns))
    return replace(
        context,
        decided=remembered | decided,
        mid_season=mid_season(club, season_in(in_force.season_name)),
        beside_stored=bool(event_in(in_force.season_name))
        or any(night_files(club, season) for season in club.season_names()),
    )


def check(request: Request, in_force: InForce) -> Checked:
    """The sheets that are named, or else the club's season, with every problem in them."""
    if request.sheets:
        return _check_named_sheets(request, in_force)
    if in_force.club is None:
        remedy = "Name one, such as night.xlsx. Or go to your club's folder."
        raise Stop(error("no-sheet", NOWHERE, "No sheet was named.", remedy))
    from cribsheets.club.folder import opened

    # Opened afresh, so that the names, the rules and the nights are all of one moment.
    with opened(in_force.club.folder) as club:
        return check_club(club, request)


def _check_named_sheets(request: Request, in_force: InForce) -> Checked:
    context, rules, roster = context_for(request, in_force), in_force.rules, None
    if in_force.club:
        from cribsheets.club.season_lists import roster_in

        roster = roster_in(in_force.club, in_force.season_name)
    checked = check_sheets(request.sheets, rules, context, roster, (), request.progress)
    asked: list[Problem] = []
    for sheet in (one for one in request.sheets if one.suffix.lower() == ".xlsx"):
        from cribsheets.stationery.remembered import drawn_under_other_rules

        asked += filterfalse(context.decided.accepts, drawn_under_other_rules(sheet, rules))
    return replace(checked, problems=[*checked.problems, *asked])


def check_club(
    club: "Club", request: Request, remember: bool = False, as_if: "StoredSeason | None" = None
) -> CheckedClub:
    """One season, checked by itself and against the others.

    The caller holds the club's lock. Nothing is written without `remember`. With `as_if`, that
    stands for the season, and its questions are put as they would be before storing it.
    """
    from cribsheets.club import damage
    from cribsheets.club.events import (
        QUALIFYING,
        SEASON,
        champions_of,
        changed_seeds,
        events_of,
        read_event,
        with_missed_as_now,
    )
    from cribsheets.club.nights import check_read, read_season, seasons_in_order
    from cribsheets.club.past import held_twice, late_nights, outcomes, repeats_of_earlier
    from cribsheets.money.history import carried_in
    from cribsheets.standings.finishes import ClubPast

    club = club.within(club.find_season(request.season))
    club = replace(club, memory=club.memory | request.decided)
    in_force = in_force_at(club, request)
    seasons = seasons_in_order(club, beside=in_force.season_name)
    name, names = in_force.season_name, list(seasons)
    stored = as_if or read_season(club, name, in_force.rules, request.progress)
    seasons[name] = stored.files
    checked = check_read(club, stored)
    found = [*held_twice(seasons, name), *late_nights(seasons, name)]
    found += checked.problems
    request.progress("Looking back over earlier seasons")
    before = names[: names.index(name)]
    left_out: list[Problem] = []
    past = outcomes(club, before, left_out, remember)
    found += left_out
    faults = [problem._replace(outcome="error", stops=True) for problem in left_out]
    faults += [fault for one in before for fault in held_twice(seasons, one)]
    finishes = {season: outcome.finishes for season, outcome in past.items()}
    found += repeats_of_earlier(checked.unchecked, past)
    event = (
        with_missed_as_now(read_event(club, name), checked.unchecked) if event_in(name) else None
    )
    events = events_of(club, name, found)
    seeded_by_it = [one for one in events if one.seeded_by == SEASON]
    seeded_by_it += [event] if event and event.seeded_by == QUALIFYING else []
    if not any(problem.outcome == "error" for problem in found):
        found += [p for one in seeded_by_it for p in changed_seeds(club, one, checked.unchecked)]
    is_finished = name != names[-1]
    remarks = frozenset(problem for problem in checked.problems if problem.outcome == "remark")
    settled = [*checked.settled, *filter(club.memory.accepts, found)]
    found = [problem for problem in found if not club.memory.accepts(problem)]
    checked = replace(checked, problems=found, settled=settled)
    if as_if is None:
        # What a finished season was ranked on stands, whatever is asked of later ones.
        found = [p for p in left_open(checked).problems if not (is_finished and _is_a_doubt(p))]
        checked = replace(checked, problems=damage.with_damage(club.folder, found))
    return CheckedClub(
        **{part.name: getattr(checked, part.name) for part in fields(checked)},
        finished=is_finished,
        earlier=[
            outcome.logged_as(season, champions_of(events_of(club, season, [])))
            for season, outcome in past.items()
            if outcome.winners
        ],
        past=ClubPast(finishes, club.players.brought_forward, club.settings.milestones, faults),
        carried_in=carried_in(club, in_force.rules, before, past, remember),
        remarks=remarks,
        titles=champions_of(events),
        event=event,
    )


def _is_a_doubt(problem: Problem) -> bool:
    """Whether it is a question about what was typed, and not about a file that has gone."""
    return problem.outcome == "question" and not problem.stops and problem.code != "night-missing"


def unseen(checked: Checked) -> list[Problem]:
    """The problems, less the remarks that were shown when their night was imported."""
    seen = checked.remarks if isinstance(checked, CheckedClub) else frozenset()
    return [problem for problem in checked.problems if problem not in seen]


def chosen_night(season: Season, request: Request, in_force: InForce) -> Night:
    """The night that the request names, or else the last."""
    return season.find(night_called(request.night or "last", in_force.date_order))
