"""Which sheets an import reads, which it may pass over, and what they say by themselves."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.checking import chosen_night, context_for
from cribsheets.checks.so_far import shape_of_table, with_differences
from cribsheets.club.change import digest, next_number
from cribsheets.club.folder import Club, opened, state_token
from cribsheets.club.in_force import in_force_at
from cribsheets.club.night_names import given_night
from cribsheets.club.nights import dates_ever
from cribsheets.club.paths import SHEET_NAME, event_in, need_club
from cribsheets.club.results import sources_of
from cribsheets.club.sheet_log import (
    SHEET_LOG,
    Entry,
    Log,
    entries_for,
    log_bytes,
    logged_as,
    read_log,
)
from cribsheets.core.decisions import BYE, VISITOR
from cribsheets.core.disk import (
    left_in_icloud,
    need_downloaded,
    not_downloaded,
    read_file,
    write_files,
)
from cribsheets.core.model import Night, NightName
from cribsheets.core.names import alike, name_key, split_partners
from cribsheets.core.problems import Problem, Stop, blockers_in
from cribsheets.core.request import Request
from cribsheets.importing.stored_nights import StoredNights
from cribsheets.members.players import nobody_called
from cribsheets.pipeline import Checked, Typed, check_nights, no_games, read_nights
from cribsheets.sheets.context import Context
from cribsheets.sheets.files.opening import sheet_files
from cribsheets.sheets.pool_marks import OTHER_NIGHT


@dataclass
class Batch:
    """The sheets that were found for an import, sorted by what is to be done with them."""

    folder: Path
    log: Log
    digests: Mapping[Path, str | None]
    """Of every sheet, from before any was read."""
    warnings: Sequence[Problem]
    is_named: bool
    """The sheets were named, and are not just what the inbox holds."""
    fresh: list[Path] = field(default_factory=list)
    """The sheets to import."""
    companions: list[Path] = field(default_factory=list)
    """Unchanged sheets that hold the rest of a night of which a changed one holds part."""
    passed_over: list[Path] = field(default_factory=list)
    left_out: list[Path] = field(default_factory=list)
    """Sheets that are said to hold no results. The inbox passes over them until they change."""

    @property
    def sheets(self) -> list[Path]:
        """Those that are read."""
        return sorted([*self.fresh, *self.companions]) if self.companions else self.fresh

    @property
    def token(self) -> str:
        """Text that changes with any change to the club, or to these sheets."""
        return state_token(self.folder, (f"{p.name} {mark}" for p, mark in self.digests.items()))

    def log_with_left_out(self, change: int) -> dict[str, Entry]:
        """The log, with the sheets that are left out noted as of the change with this number."""
        log = dict(self.log)
        for sheet in self.left_out:
            name = logged_as(self.folder, sheet)
            held = log[name].held if name in log else {}
            log[name] = Entry(self.digests[sheet], [], [], change, held)
        return log


class Reading(NamedTuple):
    """What the sheets say, before their nights are matched to the club's."""

    checked: Checked
    problems: Sequence[Problem]
    """Those of the sheets alone. A night's own questions wait until the club has placed it."""
    left_out: Sequence[str]
    night_is: Mapping[str, str]
    """The dates that the request gives to nights, by their names."""
    spare_date: datetime.date | None
    nights: Sequence[Night] = ()
    chosen: Night | None = None
    """The one night that the request names."""


def gather(
    club: Club, named: Sequence[Path], leave_out: Sequence[str] = (), season: str = ""
) -> Batch:
    """The sheets named, or else those in the inbox that have something new to say.

    The inbox is the season's, so an event takes only the sheets that are named.
    """
    problems: list[Problem] = []
    sheets = sheet_files(named, problems) if named else []
    if not (named or event_in(season)):
        sheets = _inbox_sheets(club, problems)
    digests: dict[Path, str | None] = dict.fromkeys(sheets)
    for path in digests:
        with suppress(Stop):  # Reading it as a sheet will say what is wrong.
            digests[path] = digest(read_file(path))
    if blockers_in(problems):
        raise Stop(*problems)
    batch = Batch(club.folder, read_log(club.folder, season), digests, problems, bool(named))
    logs = [batch.log, *events_logs(club).values()]
    unchanged: dict[Path, Entry] = {}
    shared_nights: set[str] = set()
    for path, mark in digests.items():
        known = (entries_for(log, club.folder, path) for log in logs if not named)
        entries = [entry for own in known for entry in own.values()]
        if same := [entry for entry in entries if mark and entry.digest == mark]:
            unchanged[path] = same[0]
            continue
        is_left_out = any(names_file(label, path) for label in leave_out)
        (batch.left_out if is_left_out else batch.fresh).append(path)
        shared_nights.update(date for entry in entries for date in entry.shared)
    for path, entry in unchanged.items():
        (batch.companions if shared_nights & set(entry.shared) else batch.passed_over).append(path)
    return batch


def events_logs(club: Club) -> dict[str, Log]:
    """What was imported into each of the club's events."""
    return {key: read_log(club.folder, key) for key in club.seasons_and_events() if event_in(key)}


def waiting(club: Club) -> list[Path]:
    """The sheets in the inbox that are new, or have changed since they were imported."""
    return gather(club, ()).fresh


def set_aside(request: Request, sheet: Path) -> None:
    """Have the inbox pass over one of its sheets, until that sheet changes."""
    with opened(need_club(request.club)) as club:
        log = gather(club, (), [str(sheet)]).log_with_left_out(next_number(club.folder) - 1)
        write_files({club.folder / SHEET_LOG: log_bytes(log)})


def names_file(label: str, path: Path) -> bool:
    return name_key(label) in (name_key(path.name), name_key(path.stem), name_key(str(path)))


def files_of(night: Night) -> list[Path]:
    """The files that hold any of a night's results or marks."""
    sources = [*sources_of(night.records), *(marks.source for marks in night.records.pool_marks)]
    return list(dict.fromkeys(Path(source.file) for source in sources))


def read_batch(batch: Batch, stored: StoredNights, request: Request) -> Reading:
    """What the sheets say. It has no nights while any problem of their own stops them."""
    in_force = in_force_at(stored.club, request)
    rules, roster = in_force.rules, stored.club.roster
    context = replace(context_for(request, in_force), importing=True, had=lambda: stored.nights)
    night_is = dict(context.decided.night_is)
    if context.date and request.night not in (None, "last", context.date.isoformat()):
        # The date then belongs to that one night, and not to every undated sheet.
        night_is[str(request.night)] = context.date.isoformat()
        context = replace(context, date=None)
    typed = read_nights(batch.sheets, rules, context, roster, request.progress)
    nothing = no_games(typed) if batch.fresh and not typed.left_out else []
    if any(map(shape_of_table, typed.nights.values())):
        typed = _less_what_is_stored(typed, stored, context, night_is)
    request.progress("Checking")
    checked = check_nights(_less_marks_left_behind(typed, stored), rules, context.decided, roster)
    checked = replace(checked, problems=list(map(_under_the_house_rules, checked.problems)))
    own = set(typed.problems)
    problems = [p for p in checked.problems if p in own or (p.outcome != "question" and p.file)]
    problems += [*nothing, *_slips_in_answers(typed, stored.club, request.decided.same)]
    reading = Reading(checked, problems, typed.left_out, night_is, context.date)
    if blockers_in(problems):  # One run finds all that it can.
        rest = [p for p in checked.problems if p not in problems and p.file and p.about is None]
        return reading._replace(problems=[*problems, *rest])
    nights = [night for night in checked.unchecked.nights if {*files_of(night)} & {*batch.fresh}]
    chosen = chosen_night(checked.unchecked, request, in_force) if request.night else None
    return reading._replace(nights=nights, chosen=chosen)


def _inbox_sheets(club: Club, problems: list[Problem]) -> list[Path]:
    """The sheets in the inbox. Unlike a folder that was named, it may well have none."""
    need_downloaded(club.inbox)
    if away := [path for path in left_in_icloud(club.inbox) if SHEET_NAME.fullmatch(path.name)]:
        raise Stop(*map(not_downloaded, away))
    if not any(club.inbox.glob("*")):
        return []
    found: list[Problem] = []
    sheets = list(sheet_files([club.inbox], found))
    problems.extend(problem for problem in found if not problem.stops)
    # A kind of file that cannot be read waits like any sheet with a slip, and hides no other.
    others = {Path(problem.file or "") for problem in blockers_in(found)} - {club.inbox}
    return [*sheets, *sorted(path for path in others if not _is_exported(path, sheets))]


def _is_exported(path: Path, sheets: Sequence[Path]) -> bool:
    """Whether a file has been saved as a sheet of the same name, since it last changed."""
    return any(s.stem == path.stem and s.stat().st_mtime >= path.stat().st_mtime for s in sheets)


def _under_the_house_rules(problem: Problem) -> Problem:
    """The problem, as an error if it takes another games_per_night, which no stored night has."""
    if any("games_per_night" in dict(one.choices) for one in problem.answers):
        return problem._replace(outcome="error", answers=())
    return problem


def _less_what_is_stored(
    typed: Typed, stored: StoredNights, context: Context, night_is: Mapping[str, str]
) -> Typed:
    """What the sheets say, with totals so far as what they add to the stored nights."""
    given = {name_key(name): day for name, day in night_is.items()}
    dates: dict[NightName, datetime.date | None] = {}
    for called in typed.nights:
        dates[called] = called.date or context.date
        if day := given.get(name_key(called.name)):
            dates[called], _ = given_night(day, context.decided.date_order)
    problems = list(typed.problems)
    nights = with_differences(
        typed.nights,
        stored.checked.unchecked.night_totals,
        stored.rules,
        context.decided,
        problems,
        dates,
        is_a_first_import=not context.beside_stored,
    )
    return replace(typed, nights=nights, problems=problems)


def _less_marks_left_behind(typed: Typed, stored: StoredNights) -> Typed:
    """What the sheets say, where a deleted night's marks are not put to another stored night."""
    nights = dict(typed.nights)
    for night, records in typed.nights.items():
        is_astray = any(OTHER_NIGHT in marks.pool for marks in records.pool_marks)
        if is_astray and night in stored.nights and not stored.nights[night].pool_marks:
            once = [f"{OTHER_NIGHT}{date}" for date in dates_ever(stored.club, stored.season)]
            own = [m for m in records.pool_marks if not any(date in m.pool for date in once)]
            nights[night] = replace(records, pool_marks=own)
    return replace(typed, nights=nights)


def _slips_in_answers(typed: Typed, club: Club, same: Mapping[str, str]) -> Iterator[Problem]:
    """An error if a name is said to be someone who is nowhere, and who looks like a slip."""
    if not same:
        return
    cells = {cell for sheet in typed.sheets for one in sheet.tables for cell in one.table.names}
    named = [name for cell in cells for name in split_partners(str(cell))]
    answered = set(map(name_key, same.values()))
    # Those who have no row are on the roster only by these very answers.
    members = [one.name for one in club.members if one.row or name_key(one.name) not in answered]
    known = set(map(name_key, (*named, *members, BYE, VISITOR)))
    for name, other in same.items():
        if name_key(other) in known or club.roster.known_as(other) in members:
            continue
        others = [one for one in (*members, *named) if name_key(one) != name_key(name)]
        if near := alike([other], others):
            yield from nobody_called(other, near[other]).problems
