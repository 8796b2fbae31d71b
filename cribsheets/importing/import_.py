"""Importing sheets into a club: all of their nights, or none.

A plan is worked out first, which changes nothing. The sheets are read once, their nights are
matched to the club's, and the club is checked as it would stand. Each step stops with its
questions, and the plan holds as much as was known by then.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cribsheets.checking import CheckedClub, check_club
from cribsheets.checks.so_far import (
    as_several_nights,
    covers_several,
    is_so_far,
    shape_of_table,
    table_in,
)
from cribsheets.club.change import next_number
from cribsheets.club.events import Event
from cribsheets.club.folder import Club, locked, opened, out_of_date
from cribsheets.club.night_names import date_of
from cribsheets.club.nights import known_by
from cribsheets.club.past import new_champions
from cribsheets.club.paths import INBOX, SEASONS, event_in, need_club, season_words
from cribsheets.club.results import has_results, sources_of
from cribsheets.club.saving import save_change
from cribsheets.club.season_change import NightToStore, SeasonChange, change_season, tables_in
from cribsheets.core.decisions import Decisions
from cribsheets.core.disk import write_files
from cribsheets.core.model import Night, NightName, NightRecords
from cribsheets.core.names import alphabetical
from cribsheets.core.problems import Problem, Stop, blockers_in
from cribsheets.core.request import Request
from cribsheets.core.wording import counted, listed, quoted
from cribsheets.draw.entry_books import scores_left_out
from cribsheets.importing import events, questions, remembering
from cribsheets.importing.inbox import Reading, gather, read_batch
from cribsheets.importing.last_import import DroppedNight, LastImport
from cribsheets.importing.late_nights import totals_less_late_nights
from cribsheets.importing.matching import Matching, SheetNight, Status, is_among
from cribsheets.importing.stored_nights import StoredNights
from cribsheets.importing.storing import proved_tables
from cribsheets.members.players import names_in
from cribsheets.money.history import note_prizes
from cribsheets.pipeline import Checked, Typed
from cribsheets.report.refreshing import Done, refresh_reports
from cribsheets.standings.ranking import Ranking
from cribsheets.standings.season import Season

_NEWS = ("Added", "Replaced", "Removed")
"""How a sentence starts that tells of a change to the results."""
_OF_A_NIGHT = {
    Status.NEW: "Added {night} to {season}: {players}.",
    Status.DIFFERS: "Replaced {night} in {season}: {players}.",
    Status.KEPT: "Kept {night} as stored.",
    Status.GONE: "Left out {night}, which you removed from the club.",
}


@dataclass
class ImportPlan:
    """What an import would do. While it has errors or questions, it holds as much as is known."""

    request: Request
    folder: Path
    decided: Decisions
    """All that she has said: in the request, and to the club before."""
    season: str = ""
    """The season or the event that the sheets go into."""
    starts_an_event: bool = False
    token: str = ""
    """Of the club and the sheets as they stood."""
    problems: Sequence[Problem] = ()
    sheets: Sequence[Path] = ()
    passed_over: Sequence[Path] = ()
    left_out: Sequence[str] = ()
    """The files and tabs that she has said hold no results."""
    checked: Checked | None = None
    """The sheets as they were read."""
    nights: Sequence[SheetNight] = ()
    dropped: Sequence[DroppedNight] = ()
    changes: Sequence[str] = ()
    """A line for each thing that changes in a stored night."""
    new_players: Sequence[str] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    """Who each name that is new to the roster will mean."""
    after: Season | None = None
    """The season as it would stand, if that changes and can be ranked."""
    files: Mapping[str, bytes | None] = field(default_factory=dict)
    """All that would change, by path within the club."""
    notes: Mapping[str, bytes] = field(default_factory=dict)
    """Likewise, what the club's history would note of the sheets."""

    @property
    def is_ready(self) -> bool:
        """Whether nothing is left to mend or to answer."""
        return not blockers_in(self.problems)

    @property
    def coming(self) -> list[SheetNight]:
        """The nights that would be stored."""
        return [one for one in self.nights if one.is_coming]

    @property
    def removed(self) -> list[NightName]:
        """The stored nights that go, or that lose the part which these sheets gave them."""
        return [one.stored for one in self.dropped]

    @property
    def corrections_dropped(self) -> list[str]:
        """A sentence for each correction that the club would no longer keep."""
        return [
            f"Your correction of {quoted(one.typed)} to {quoted(one.right)} for "
            f"{listed(one.players)} no longer applies: the sheet is read as it is."
            for one in (self.checked.corrected.dropped if self.checked else ())
        ]

    def names(self, status: Status) -> list[NightName]:
        return [one.called for one in self.nights if one.status is status]

    def is_so_far(self, one: SheetNight) -> bool:
        """Whether a night is what a table of totals so far adds to those before it."""
        return is_so_far(shape_of_table(one.night.records), self.decided)

    def ranking_of(self, one: SheetNight) -> Ranking | None:
        """A night's ranking as the club would have it, or else as its sheets give it."""
        if self.after and one.is_coming:
            night = self.after.find(one.called.name)
            # As a season of its own, which saves adding up all the other nights.
            return self.after.stretch([night]).night_ranking(night)
        return self.checked.unchecked.night_ranking(one.night) if self.checked else None

    def add_problems(self, problems: Iterable[Problem | None]) -> None:
        """Add those that she has not answered, and stop if any must be settled first."""
        still_open = [one for one in problems if one and not self.decided.accepts(one)]
        self.problems = list(dict.fromkeys([*self.problems, *still_open]))
        if not self.is_ready:
            raise Stop


def plan_import(request: Request) -> ImportPlan:
    """The plan. It stops only if the club cannot be opened: all else is among its problems."""
    with opened(need_club(request.club)) as club:
        order = request.decided.date_order or club.settings.date_order
        plan = ImportPlan(request, club.folder, replace(request.decided, date_order=order))
        try:
            _work_out(plan, events.with_new_event(club, request))
        except Stop as stop:
            plan.problems = [*plan.problems, *stop.problems]
        return plan


def _work_out(plan: ImportPlan, before: Club) -> None:
    """Fill in the plan, step by step."""
    request, given = plan.request, plan.request.decided

    # Find the sheets, and read them.
    plan.season = before.find_season(request.season)
    before = before.within(plan.season)
    plan.decided = before.memory | plan.decided
    batch = gather(before, request.sheets, given.leave_out, plan.season)
    for sheet in [p for p in batch.companions if any(p.name == one.file for one in given.correct)]:
        batch.companions.remove(sheet)
        batch.fresh.append(sheet)
    plan.token, plan.problems = batch.token, batch.warnings
    plan.sheets, plan.passed_over = batch.sheets, batch.passed_over
    if not (batch.fresh or batch.left_out or given.accepted or given.answers):
        return
    club = remembering.with_other_names(before, given) if batch.fresh else before
    stored = StoredNights(club, plan.season)
    reading = read_batch(batch, stored, request)
    plan.checked = reading.checked if batch.fresh else None
    plan.left_out = [*(path.name for path in batch.left_out), *reading.left_out]
    unsaved = [one for sheet in batch.fresh for one in scores_left_out(sheet, club.folder)]
    plan.add_problems([*unsaved, *reading.problems])

    # Match their nights to the club's.
    of_events = list(events.is_it_an_event(batch, reading, stored))
    plan.add_problems(of_events)
    plan.decided |= Decisions(night_is=reading.night_is)
    last = LastImport(batch, reading.nights, stored, plan.decided)
    every_night = _match(plan, reading, stored, last)

    # Check the club as it would stand.
    club = remembering.with_newcomers(club, plan.coming, plan.decided)
    club = remembering.with_reading(club, given, batch, reading.checked, plan.coming)
    change, after = _check(plan, club, stored)
    accepted = given.to_remember([*after.settled, *of_events])
    club = replace(club, memory=change.memory | Decisions(accepted=accepted))

    # Make the files, from the records as her answers have mended them.
    written = [night for night in after.unchecked.nights if night.called in change.new_results]
    files = change.to_save(club, proved_tables(written, club, stored.rules))
    if club.new_event and not written:
        return  # With nothing to store, no event is started.
    if club.new_event:
        files, plan.starts_an_event = files | Event(plan.season).starter(stored.rules), True
    date_order = given.date_order if reading.nights else None
    plan.files = files | remembering.changed_files(before, club, date_order)
    is_known = before.players.find
    plan.new_players = sorted(
        (m.name for m in club.members if not is_known(m.name)), key=alphabetical
    )
    plan.aliases = {
        alias: m.name for m in club.members for alias in m.aliases if not is_known(alias)
    }
    settled = {one.night: one.called for one in plan.nights}
    passed_by = [one.night for one in every_night if one.is_coming and one.night not in settled]
    number = next_number(club.folder) - (0 if plan.files else 1)
    plan.notes = last.notes([one.night for one in every_night], settled, passed_by, number)
    if request.sheets and not (plan.files or given.keep):
        hers = (one for one in plan.nights if one.status in (Status.KEPT, Status.GONE))
        plan.add_problems(map(questions.as_she_left_it, hers))


def _match(
    plan: ImportPlan, reading: Reading, stored: StoredNights, last: LastImport
) -> list[SheetNight]:
    """Every night of the sheets beside the club's. The plan gets those asked for, and what goes."""
    decided = plan.decided
    played = [night for night in reading.nights if has_results(night.records)]
    matching = Matching(stored, last, decided, reading.chosen if decided.replace else None)
    every_night = matching.match(played, reading.spare_date)
    plan.nights = [one for one in every_night if reading.chosen in (None, one.night)]

    asked: list[Problem | None] = [questions.unplayed(n) for n in reading.nights if n not in played]
    for one in plan.coming:
        summary = None if plan.is_so_far(one) else questions.as_summary(one, stored)
        if summary and not decided.accepts(summary):
            asked.append(summary)
        else:
            is_alone = len(plan.coming) == 1
            asked.append(questions.where_it_goes(one, stored, decided.date_order, is_alone))
    plan.add_problems(asked)

    dropped = [] if reading.chosen or decided.tabs else matching.dropped(plan.nights)
    dropped = [one for one in dropped if not is_among(one.stored, decided.keep)]
    asked = [] if decided.replace else [questions.bring_over(plan.nights, dropped, stored)]
    unsure = (d for d in dropped if not (d.is_moved or is_among(d.stored, decided.remove)))
    asked += map(questions.has_left, unsure)
    about_late_nights: list[Problem] = []
    dropped += totals_less_late_nights(plan.nights, stored, decided, about_late_nights)
    plan.add_problems([*asked, *about_late_nights])
    plan.dropped, plan.changes = dropped, questions.changes(plan.nights, dropped, stored)
    return every_night


def _check(plan: ImportPlan, club: Club, stored: StoredNights) -> tuple[SeasonChange, CheckedClub]:
    """The change to the season and its check, unless that finds something new to stop for."""
    request = _under_stored_names(plan, stored.season)
    change, after, brought = _try_out(plan, club, stored, request)

    # Where a night repeats a stored one, she may have said that the stored date was wrong.
    moves: dict[Night, NightName] = {}
    named = _as_named_by(change, plan.nights)
    coming = [one for one in named if one.is_coming]
    for problem in brought:
        old = questions.repeated_by(problem, coming, stored)
        if old and (plan.decided.moved or is_among(old, plan.decided.remove)):
            nights = str(problem.about).split(" and ")
            moves |= {one.night: old for one in coming if one.called.name in nights}
    if moves:
        # One that moves onto a stored night leaves its picks behind, as that has its own.
        onto = [moves[one.night] for one in coming if one.stored and one.night in moves]
        plan.dropped = [*plan.dropped, *(DroppedNight(old, NightRecords()) for old in onto)]
        plan.nights = [
            one._replace(stored=one.stored or moves.get(one.night)) for one in plan.nights
        ]
        change, after, brought = _try_out(plan, club, stored, request)

    plan.nights = _as_named_by(change, plan.nights)
    plan.add_problems(questions.for_an_import(one, plan.coming, stored) for one in brought)
    if plan.coming and not after.blockers():
        plan.after = after.unchecked
    return change, after


def _try_out(
    plan: ImportPlan, club: Club, stored: StoredNights, request: Request
) -> tuple[SeasonChange, CheckedClub, list[Problem]]:
    """The change, the club's own check of the season after it, and the problems that it brings."""
    rewritten = _first_table(plan, stored)
    rewritten |= {one.stored: one.rest for one in plan.dropped if has_results(one.rest)}
    nights = [
        NightToStore(date_of(one.called), one.called.session, one.stored) for one in plan.coming
    ]
    nights += [NightToStore(date_of(night), night.session, night) for night in rewritten]
    nights += _newly_named(plan, stored)
    leaving = [night for night in plan.removed if night not in rewritten]
    change = change_season(club, stored.season, nights, leaving)

    results = [*(one.records for one in plan.coming), *rewritten.values()]
    records = dict(zip(change.new_results, results, strict=True))
    files = {name: [Path(sources_of(own)[0].file)] for name, own in records.items()}
    season = stored.read.changed(change.becomes, files, Typed(records), change.picks)
    after = check_club(replace(club, memory=change.memory), request, as_if=season)

    # A remark on a night that stays as it is was made when that night was imported.
    staying = (own for night, own in stored.read.files.items() if night not in change.becomes)
    old_files = {str(path) for own in staying for path in own}
    found = [p for p in after.problems if not (p in after.remarks and p.file in old_files)]
    # The club may have had any of the rest that is not in the sheets. Most weeks there is none.
    unsure = {p for p in found if not p.file or Path(p.file).is_relative_to(club.folder / SEASONS)}
    before = check_club(stored.club, request, as_if=stored.read).problems if unsure else []
    had = set(map(known_by, before))
    brought = [one for one in found if one not in unsure or known_by(one) not in had]
    titles = new_champions(stored.club, {stored.season: after})
    return change, after, [*brought, *(one for one in titles if not request.decided.accepts(one))]


def _under_stored_names(plan: ImportPlan, season: str) -> Request:
    """A request to check the season, where what she said of a night holds under its new name."""
    given = plan.request.decided
    names = {one.night.called.name: one.called.name for one in plan.coming}
    if len(names) == 1:  # Until it was given a date, it went by its file's name.
        names |= {path.stem: min(names.values()) for path in plan.sheets}
    renamed = set()
    for code, about in given.accepted:
        who, on, night = about.rpartition(" on ")
        if night in names:
            renamed.add((code, who + on + names[night]))
    decided = given | Decisions(accepted=frozenset(renamed))
    return Request(season=season, decided=decided, progress=plan.request.progress)


def _as_named_by(change: SeasonChange, nights: Sequence[SheetNight]) -> list[SheetNight]:
    """The nights, with each that is coming under the name that a change gives it."""
    names = iter(change.names)
    return [one._replace(called=next(names)) if one.is_coming else one for one in nights]


def _first_table(plan: ImportPlan, stored: StoredNights) -> dict[NightName, NightRecords]:
    """The season's one stored table, if totals so far now show that it was several nights."""
    later = next((one for one in plan.nights if one.status is Status.NEW), None)
    if not later or not plan.is_so_far(later) or len(stored.nights) != 1:
        return {}
    [(called, first)] = stored.nights.items()
    if not first.is_only_totals or first.is_several_nights:
        return {}
    is_several = covers_several(table_in(first), table_in(later.records), stored.rules)
    return {called: as_several_nights(first)} if is_several else {}


def _newly_named(plan: ImportPlan, stored: StoredNights) -> list[NightToStore]:
    """Stored nights whose session is first known now that a second one joins them."""
    dates = {one.date for one in plan.coming}
    named = {}
    for one in plan.nights:
        night = one.stored
        if one.status is Status.HAD and night and not night.session and night.date in dates:
            tables = tables_in(stored.read.files[night])
            named[night] = NightToStore(date_of(night), one.called.session, night, tables)
    return list(named.values())


def import_sheets(request: Request) -> Done:
    """Plan an import and store it at once. It stops at any question that is still open."""
    with locked(need_club(request.club)):
        return store_import(plan_import(request))


def store_import(plan: ImportPlan, token: str | None = None) -> Done:
    """Do what a plan says, unless the club or a sheet has changed since it was made.

    `token` is that of an earlier plan, if that is the one which the secretary saw.
    """
    if not plan.is_ready:
        raise Stop(*plan.problems)
    request = plan.request
    with opened(plan.folder) as club:
        now = gather(club, request.sheets, season=plan.season).token
        if now != plan.token or token not in (None, now):
            raise out_of_date()
        request.progress("Storing")
        if plan.season in club.seasons_and_events():
            note_prizes(club, plan.season)
        if plan.files:
            save_change(plan.folder, _name_in_history(plan), {**plan.files, **plan.notes})
        else:  # The club itself has not changed, so this is no step for undo to take back.
            write_files({plan.folder / path: data for path, data in plan.notes.items()})
        sentences = list(_sentences(plan))
        news = (at for at, one in enumerate(sentences) if one.lstrip().startswith(_NEWS))
        reports = refresh_reports(plan.folder, request)
        return Done(sentences, reports, plan.problems, headline=next(news, len(sentences) - 1))


def _name_in_history(plan: ImportPlan) -> str:
    in_part = [one.stored for one in plan.dropped if has_results(one.rest)]
    gone = [night for night in plan.removed if night not in in_part]
    steps = {
        "Import": plan.names(Status.NEW),
        "Replace": [*plan.names(Status.DIFFERS), *in_part],
        "Drop": [*filter(None, (one.moved_from for one in plan.nights)), *gone],
    }
    done = [f"{verb} {listed((n.name for n in own), most=4)}" for verb, own in steps.items() if own]
    if done:
        return "; ".join(done) + (f", in {event}" if (event := event_in(plan.season)) else "")
    if plan.corrections_dropped:
        return "Drop a correction"
    return "Remember another spelling of a name" if plan.aliases else "Remember an answer"


def _sentences(plan: ImportPlan) -> Iterator[str]:
    if not (plan.sheets or plan.passed_over or plan.left_out or plan.files):
        yield f"There are no sheets in {(plan.folder / INBOX).resolve()}"
        return
    if plan.starts_an_event:
        yield f"Started the event {event_in(plan.season)}. It adds nothing to the season."
    if plan.passed_over:
        names = listed((path.name for path in plan.passed_over), most=3)
        yield f"Passed over, as imported before: {names}."
    if plan.left_out:
        yield f"Left out {listed(plan.left_out)}."
    if had := plan.names(Status.HAD):
        yield f"Already had {listed(dict.fromkeys(night.name for night in had))}."
    for one in plan.nights:
        if sentence := _OF_A_NIGHT.get(one.status):
            players = counted(len(names_in(one.night)), "player")
            yield sentence.format(
                night=one.called.name, season=season_words(one.season), players=players
            )
        if one.moved_from and one.status is Status.NEW:
            yield f"It takes the place of {one.moved_from.name}."
    yield from (f"  {line}" for line in plan.changes)
    if new := plan.new_players:
        yield f"New {'player' if len(new) == 1 else 'players'}: {listed(new, most=60)}."
    for alias, name in plan.aliases.items():
        yield f"From now on, {alias} means {name}."
    yield from plan.corrections_dropped
    if not plan.files:
        yield "Nothing new to import."
    elif not (plan.aliases or plan.removed or plan.coming or plan.corrections_dropped):
        yield "The club will remember your answer."
