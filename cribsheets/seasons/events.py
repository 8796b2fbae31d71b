"""The jobs on an event: starting it, its entries and settings, its results, and removing it."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cribsheets.checking import check_club, unseen
from cribsheets.club.change import contents, next_number
from cribsheets.club.damage import shrunk_files, stop_at
from cribsheets.club.events import (
    QUALIFYING,
    SEASON,
    Event,
    bracket_of,
    entrant_called,
    events_of,
    read_event,
)
from cribsheets.club.folder import Club, opened
from cribsheets.club.in_force import InForce, in_force_at
from cribsheets.club.nights import check_season, night_files
from cribsheets.club.paths import PLAYERS, event_in, in_season, need_club, season_name
from cribsheets.club.roster import Member
from cribsheets.club.saving import save_change
from cribsheets.club.sheet_log import SHEET_LOG, Entry, log_bytes, read_log
from cribsheets.core.names import name_key, split_partners, together
from cribsheets.core.problems import NOWHERE, Problem, Stop, error, question
from cribsheets.core.request import Request
from cribsheets.core.rules import Rules, read_rules
from cribsheets.core.wording import counted, listed, quoted
from cribsheets.knockout.bracket import Bracket, Result
from cribsheets.knockout.results import with_results
from cribsheets.knockout.seeding import need_odd
from cribsheets.members.players import must_be_known_or_new
from cribsheets.money.history import note_prizes
from cribsheets.output.table import TEXT, Column, Table
from cribsheets.report.refreshing import UNCHANGED, Done, refresh_reports
from cribsheets.report.reporting import report_on
from cribsheets.results import Report
from cribsheets.sheets.lists import name_fault

EVENT_KEYS = ("event", "seeded_by", "matches_played", "champion")


@dataclass(frozen=True)
class EventNow:
    event: Event
    in_force: InForce
    report: Report
    """On its qualifying round, which may have no nights, and its pools."""
    bracket: Bracket | None
    why_no_bracket: Sequence[Problem]
    problems: Sequence[Problem]

    def need_bracket(self) -> Bracket:
        """Its bracket, or a stop that says why it has none."""
        if self.bracket is None:
            raise Stop(*self.why_no_bracket)
        return self.bracket


def event_now(request: Request) -> EventNow:
    """The event that a request names, as it stands. An error in its qualifying round stops it."""
    with opened(need_club(request.club)) as club:
        in_force, checked = in_force_at(club, request), check_club(club, request)
        report, event = report_on(checked, request, in_force, is_for_prizes=True), checked.event
        assert event is not None
        try:
            bracket = bracket_of(club, event, report.season)
        except Stop as stop:
            return EventNow(event, in_force, report, None, stop.problems, unseen(checked))
        return EventNow(event, in_force, report, bracket, (), unseen(checked))


def list_events(request: Request) -> tuple[list[Event], list[Problem]]:
    problems: list[Problem] = []
    with opened(need_club(request.club)) as club:
        return events_of(club, club.find_season(request.season), problems), problems


def events_table(events: Sequence[Event]) -> Table:
    """A row for each, in the order of `EVENT_KEYS`."""
    columns = [Column("Event", TEXT, "name"), Column("Seeded by", TEXT), Column("Matches played")]
    rows = [
        (one.name, one.seeded_by, len(one.fixed.played) if one.fixed else 0, one.champion)
        for one in events
    ]
    return Table("Events", [*columns, Column("Champion", TEXT)], rows)


def those_out(request: Request) -> list[str]:
    """Everyone who is out of the request's event: whom its consolation is for."""
    places = event_now(request).need_bracket().places
    return [one.player for one in places if one.place not in (None, 1)]


def new_event(request: Request, typed: str, seeded_by: str, entries: Sequence[str] = ()) -> Done:
    """Start an event in the request's season, under its rules or else the season's scoring."""
    name = season_name(typed, "An event’s")
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        in_use = (path.parent.name for path in club.season_folder(season).glob("*/[!.]*"))
        if name_key(name) in map(name_key, in_use):
            found = f"Season {season} has {quoted(name)} already."
            raise Stop(error("season-exists", NOWHERE, found, "Choose another name."))
        given = read_rules(request.rules, request.overrides) if request.rules else None
        scoring = given or club.rules(season, request.overrides)
        rules = scoring.for_an_event(given.games_per_night if given else request.games_per_night)
        rules = Rules(rules.preset, **rules.changes | {"pools": given.pools if given else ()})
        event, roster = _with_entries(club, Event(f"{season}/{name}", seeded_by), entries, request)
        save_change(club.folder, f"Start the event {name}", event.starter(rules) | roster)
    sentences = [
        f"Started the event {name}.",
        "It adds nothing to the season, and has its own rules and pools.",
    ]
    return Done([*sentences, *([f"{len(event.entries)} are entered."] if entries else [])])


def change_event(request: Request, entries: Sequence[str] | None = None, **settings: Any) -> Done:
    """Give an event these entries, `seeded_by`, `qualify` or `best_of`, until its matches begin."""
    with opened(need_club(request.club)) as club:
        before = read_event(club, club.find_season(request.season))
        event, roster = replace(before, **settings), dict[str, bytes]()
        if entries is not None:
            event, roster = _with_entries(club, event, entries, request)
        if event == before:
            return UNCHANGED
        if before.fixed:
            # To name the cut that it has already is no change.
            seeds, missed = len(before.fixed.seeds), len(before.fixed.missed)
            cut = seeds + missed if event.qualify == "all" else event.qualify
            if cut == seeds and replace(before, qualify=event.qualify) == event:
                return UNCHANGED
            found = f"The matches of {before.name} have begun, so its bracket is fixed."
            raise Stop(error("seeds-fixed", NOWHERE, found, "Take back their results first."))
        need_odd(event.best_of)
        if event.qualify != before.qualify:
            _need_enough_entrants(club, event)
        return _save(club, event, f"Changed {event.name}.", request, roster)


def record_match(request: Request, result: Result, is_taken_back: bool = False) -> Done:
    """Keep one match's result, or take it back together with any that followed from it."""
    with opened(need_club(request.club)) as club:
        event, bracket = _with_its_bracket(club, request)
        pair = {result.winner, result.loser}
        others = tuple(one for one in bracket.played if {one.winner, one.loser} != pair)
        after = replace(bracket, results=others if is_taken_back else (*others, result))
        if not is_taken_back and result not in after.played:
            found = f"The bracket has no match between {result.winner} and {result.loser}."
            raise Stop(error("no-such-match", NOWHERE, found, "Look at it as it is now."))
        words = f"{result.winner} beat {result.loser}"
        said = f"Took back that {words}." if is_taken_back else f"{words}."
        done = _save_results(club, event, after, said, request)
    followed = [f"{one.winner} beat {one.loser}" for one in others if one not in after.played]
    with_it = [f"What followed from it went too: {listed(followed)}."] if followed else []
    return done._replace(sentences=[*done.sentences, *with_it])


def record_results(request: Request, sheet: Path) -> Done:
    """Give an event the results in a sheet. It asks before any that it has is lost."""
    with opened(need_club(request.club)) as club:
        event, bracket = _with_its_bracket(club, request)
        decided = replace(request.decided, date_order=in_force_at(club, request).date_order)
        after = with_results(bracket, sheet, club.roster, decided)
        kept = {(one.winner, one.loser) for one in after.played}
        lost = [
            f"{won} beat {other}" for won, other, _ in bracket.played if (won, other) not in kept
        ]
        if lost:
            found = f"{event.name} has results that {sheet.name} does not: {listed(lost)}."
            asked = question("results-differ", NOWHERE, found, "", right="Take the sheet's instead")
            request.decided.must_accept(asked)
        said = f"{event.name} has the results of {counted(len(after.played), 'match', 'matches')}."
        return _save_results(club, event, after, said, request)


def remove_event(request: Request) -> Done:
    with opened(need_club(request.club)) as club:
        key = club.find_season(request.season)
        own = (path for path in club.season_folder(key).iterdir() if path.is_file())
        files: dict[str, bytes | None] = {p.relative_to(club.folder).as_posix(): None for p in own}
        # Its sheets are set aside, or the inbox would offer them to the season.
        number, sheets = next_number(club.folder), read_log(club.folder, key).items()
        aside = {name: Entry(entry.digest, [], [], number, {}) for name, entry in sheets}
        files[SHEET_LOG] = log_bytes({**aside, **read_log(club.folder)})
        save_change(club.folder, f"Remove the event {event_in(key)}", files)
        reports = refresh_reports(club.folder, replace(request, season=None))
    return Done([f"Removed the event {event_in(key)}."], reports)


def _need_enough_entrants(club: Club, event: Event) -> None:
    """Stop at a cut that cannot be made. A tie, or a round still to come, can wait."""
    qualifying = check_season(club, event.key).season()
    try:
        if qualifying.nights or event.seeded_by != QUALIFYING:
            bracket_of(club, event, qualifying)
    except Stop as stop:
        if stop.problems[0].code != "tied-seeds":
            raise


def _with_its_bracket(club: Club, request: Request) -> tuple[Event, Bracket]:
    event = read_event(club, club.find_season(request.season))
    if not event.fixed:  # The first result fixes the seeds.
        stop_at(shrunk_files(club.folder, in_season(event.key, "")))
    return event, bracket_of(club, event, check_season(club, event.key).season())


def _save_results(club: Club, event: Event, after: Bracket, said: str, request: Request) -> Done:
    """Save a bracket's results. The first fixes its seeds, and with none they are free again."""
    if event.fixed is None and event.seeded_by == SEASON:
        event = replace(event, seeded_after=len(night_files(club, event.season)))
    if after.played:
        event = replace(event, fixed=replace(after, results=after.played))
    else:
        event = replace(event, fixed=None, seeded_after=None)
    done = _save(club, event, said, request)
    title = [f"{event.champion} won {event.name}."] if event.champion else []
    return done._replace(sentences=[*done.sentences, *title])


def _save(
    club: Club, event: Event, said: str, request: Request, others: dict[str, bytes] | None = None
) -> Done:
    files = {p: data for p, data in event.files().items() if data != contents(club.folder / p)}
    if not files:
        return UNCHANGED
    had_champion = read_event(club, event.key).champion
    note_prizes(club, event.key)
    save_change(club.folder, f"{event.name}: {said.removesuffix('.')}", files | (others or {}))
    # The season's pages tell only of its champion, and a match must not wait for them.
    if not (event.champion or had_champion):
        return Done([said])
    return Done([said], refresh_reports(club.folder, request))


def _with_entries(
    club: Club, event: Event, typed: Iterable[str], request: Request
) -> tuple[Event, dict[str, bytes]]:
    """The event with these entrants, each new one at a place drawn by lot, and any new roster."""
    decided, players = request.decided, club.players
    same = {name_key(name): other for name, other in decided.same.items()}
    sides = [[same.get(name_key(n), n) for n in split_partners(one)] for one in typed]
    names = [club.roster.known_as(name) or name for side in sides for name in side]
    keys = list(map(name_key, names))
    for name in names:
        fault = "" if club.roster.known_as(name) else name_fault(name)
        if fault or keys.count(name_key(name)) > 1:
            found = fault or f"{name} is entered twice."
            raise Stop(error("bad-event", NOWHERE, found, "Correct the entries."))
    new = [name for name in names if not club.roster.known_as(name)]
    must_be_known_or_new(club, dict.fromkeys(names, NOWHERE), decided)
    for name in new:
        players = players.adding(Member(name, events_only=True))
    wanted = [entrant_called(club, together(side)) for side in sides]
    entries = [entrant for entrant in event.entries if entrant in wanted]
    for entrant in (one for one in wanted if one not in event.entries):
        entries.insert(random.randint(0, len(entries)), entrant)
    return replace(event, entries=tuple(entries)), {PLAYERS: players.to_bytes()} if new else {}
