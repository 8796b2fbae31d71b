"""A season's folder: which files are its nights, reading them, and what is amiss among them."""

import datetime
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from statistics import median_low

from cribsheets.checks.night import check_night
from cribsheets.checks.so_far import SO_FAR, stored_so_far
from cribsheets.checks.who import stored_names
from cribsheets.club.change import changes_made, contents, digest
from cribsheets.club.folder import Club
from cribsheets.club.night_names import date_of, day_in, in_order, night_file, stored_name
from cribsheets.club.paths import (
    AWARDS,
    ENTRIES,
    GUESTS,
    MATCHES,
    PICKS,
    RULES,
    SEASONS,
    SEEDS,
    SHEET_NAME,
    event_in,
    in_season,
)
from cribsheets.club.results import sources_of
from cribsheets.club.season_lists import read_picks, roster_in
from cribsheets.core.corrections import Correction
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import CardTotal, Line, Night, NightName, NightRecords, Pick, time_order
from cribsheets.core.names import Roster, alike
from cribsheets.core.problems import Place, Problem, Stop, blockers_in, error, other_job, question
from cribsheets.core.rules import Rules
from cribsheets.pipeline import Checked, Typed, check_nights, left_open, read_nights
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.context import Context
from cribsheets.sheets.dating import session_name

NightFiles = dict[NightName, list[Path]]
"""Each night's files, with the nights in order."""
_NOTHING_THERE = ("empty-file", "no-games")
"""What is said of an empty sheet, with advice that does not fit a stored night."""

FAR_DAYS = 60
_TIMES_THE_USUAL = 2.5
"""A club that meets once a quarter has long gaps, and may miss a meeting."""
_YEAR = 365


@dataclass
class _NightRead:
    basis: object
    """Its files' bytes, and the rules, names and answers by which they were read."""
    records: NightRecords
    sheets: Sequence[SheetAccount]
    checked: tuple[object, Night, list[Problem]] | None = None
    """What it was last checked from, and what came of that."""


_LAST_READ: dict[NightName, _NightRead] = {}
"""The nights of the season that was read last. An import, or a desk, reads it many times over."""


def night_files(club: Club, season: str) -> NightFiles:
    """A season's nights, as its files' names give them."""
    paths: dict[tuple[datetime.date, str], list[Path]] = {}
    spelt: dict[tuple[datetime.date, str], str] = {}
    for path in sorted(club.season_folder(season).glob("*"), key=lambda path: path.stem):
        if named := night_file(path.name):
            session = named.session or club.memory.sessions.get(day_in(season, named.date), "")
            key = (named.date, session_name(session))
            paths.setdefault(key, []).append(path)
            spelt.setdefault(key, session)
    on_date = Counter(date for date, _ in paths)
    files = {stored_name(key[0], spelt[key], on_date[key[0]] == 1): paths[key] for key in paths}
    return {night: files[night] for night in in_order(files)}


def seasons_in_order(club: Club, beside: str = "") -> dict[str, NightFiles]:
    """Every season's files: the finished seasons by their first nights, then the current one.

    If they are wanted `beside` an event there is only that, since it stands apart from them all.
    """
    if event_in(beside):
        return {beside: night_files(club, beside)}
    current = club.find_season()
    files = {season: night_files(club, season) for season in club.season_names()}

    def position(season: str) -> tuple[bool, datetime.date]:
        return season == current, min(map(date_of, files[season]), default=datetime.date.min)

    return {season: files[season] for season in sorted(files, key=position)}


@dataclass(frozen=True)
class StoredSeason:
    """A season's files as they were read, or as a change would leave them."""

    name: str
    rules: Rules
    files: NightFiles
    typed: Typed
    picks: Sequence[Pick]
    faults: Sequence[Problem]
    """What is wrong with its folder, and with its picks."""

    def changed(
        self,
        becomes: Mapping[NightName, NightName | None],
        files: NightFiles,
        coming: Typed,
        picks: Sequence[Pick] | None,
    ) -> "StoredSeason":
        """The season with some nights renamed or taken out, and others put in from these files."""
        staying = {old: new for old in self.files if (new := becomes.get(old, old))}
        gone = {str(path) for old in self.files.keys() - staying for path in self.files[old]}
        files = {new: self.files[old] for old, new in staying.items()} | files
        nights = {staying[old]: own for old, own in self.typed.nights.items() if old in staying}
        nights |= coming.nights
        problems = [problem for problem in self.typed.problems if problem.file not in gone]
        return replace(
            self,
            files={night: files[night] for night in in_order(files)},
            typed=Typed({n: nights[n] for n in in_order(nights)}, [*problems, *coming.problems]),
            picks=self.picks if picks is None else picks,
        )


def check_season(
    club: Club,
    season: str,
    rules: Rules | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> Checked:
    """Read a season's stored nights and picks, and check them like any sheets."""
    return left_open(check_read(club, read_season(club, season, rules, progress)))


def read_season(
    club: Club,
    season: str,
    rules: Rules | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> StoredSeason:
    """A season's nights and picks, not yet checked."""
    # A stray file is most likely the very night that is missing.
    faults = list(strays(club, season)) or list(_missing_nights(club, season))
    picks = read_picks(club, season, faults)
    rules, files = rules or club.rules(season), night_files(club, season)
    typed = _read_changed(club.within(season), files, rules, progress)
    faults += [problem for records in typed.nights.values() for problem in _doubled(records)]
    return StoredSeason(season, rules, files, typed, picks, faults)


def _read_changed(
    club: Club, files: NightFiles, rules: Rules, progress: Callable[[str], None]
) -> Typed:
    """What a season's files say. A night is not read again while all that it depends on stands."""

    def basis(night: NightName) -> object:
        with suppress(OSError):
            data = {path: path.read_bytes() for path in files[night]}
            return data, rules, club.roster, club.memory.answers
        return object()  # It equals nothing, so the night is read and its fault is told.

    bases = {night: basis(night) for night in files}
    known = {n: read for n, read in _LAST_READ.copy().items() if read.basis == bases.get(n)}
    to_read = {night: paths for night, paths in files.items() if night not in known}
    fresh = read_stored(club, to_read, rules, progress)
    nights = {night: read.records for night, read in known.items()} | dict(fresh.nights)
    sheets = [*(sheet for read in known.values() for sheet in read.sheets), *fresh.sheets]
    for night, records in fresh.nights.items():
        own = set(map(str, to_read.get(night, ())))
        if not own or not own >= {source.file for source in sources_of(records)}:
            return read_stored(club, files, rules)  # By hand, a file has gained another night.
        is_sound = not any(problem.file in {None, *own} for problem in fresh.problems)
        # A name that is off the roster is spelt as other nights have it, so it depends on them.
        stands_alone = all(map(club.roster.known_as, _everyone_in(records)))
        if is_sound and stands_alone and basis(night) == bases[night]:  # Not saved meanwhile.
            its_sheets = [one for one in fresh.sheets if one.sheet.file in own]
            known[night] = _NightRead(bases[night], records, its_sheets)
    _LAST_READ.clear()
    _LAST_READ.update(known)
    order = [str(path) for paths in files.values() for path in paths]
    sheets.sort(key=lambda one: order.index(one.sheet.file))
    return Typed({n: nights[n] for n in sorted(nights, key=time_order)}, fresh.problems, sheets)


def _everyone_in(records: NightRecords) -> set[str]:
    names = {player for record in records.every_record() for player in record.players}
    names.update(hand.player for hand in records.big_hands)
    names.update(name for _, side, _ in records.marks_in_doubt() for name in side)
    return names.union(*records.in_pools().values())


def check_read(club: Club, stored: StoredSeason, roster: Roster | None = None) -> Checked:
    """A season's check, with its questions as they would be put before storing it."""
    club, season, files = club.within(stored.name), stored.name, stored.files
    roster = roster or roster_in(club, season)
    checked = check_nights(
        stored.typed, stored.rules, club.memory, roster, stored.picks, _check_once
    )
    emptied = list(_emptied(files, checked, season))
    # Rounds that were drawn and never played were pointed out when the night came in.
    told = {"not-played", *(_NOTHING_THERE if emptied else ())}
    own = (one for one in checked.problems if one.code not in told or one.outcome == "question")
    problems = [*stored.faults, *emptied, *own]
    problems += _picks_without_nights(stored.picks, files, club.season_folder(season) / PICKS)
    problems += _unlisted(checked.unchecked.nights, club)
    problems += stored_names(stored.typed.nights, roster)
    if SO_FAR not in club.memory.answers.values():
        problems += stored_so_far(stored.typed.nights, season)
    problems += _far_dates(files, season)
    return replace(checked, problems=[_with_removal(problem, season) for problem in problems])


def _check_once(
    called: NightName, records: NightRecords, rules: Rules, decided: Decisions, met: list[Problem]
) -> Night:
    """A night's check, which is not made again while its records, rules and answers stand."""
    read, basis = _LAST_READ.get(called), (records, rules, decided)
    last = read.checked if read else None
    if last is None or last[0] != basis:
        own: list[Problem] = []
        last = (basis, check_night(called, records, rules, decided, own), own)
        if read:
            read.checked = last
    _, night, own = last
    if any(problem.outcome == "question" for problem in own):
        # Whether it is asked may depend on what else has been met.
        return check_night(called, records, rules, decided, met)
    met += own
    return night


def _with_removal(problem: Problem, season: str) -> Problem:
    """The problem, and if it is a stored summary, the way to take that out."""
    if problem.code != "summary-night" or not problem.about:
        return problem
    removal = other_job("Take it out", "night remove", problem.about, season=season)
    return problem._replace(answers=(removal, *problem.answers))


def read_stored(
    club: Club,
    files: NightFiles,
    rules: Rules,
    progress: Callable[[str], None] = lambda step: None,
    correct: tuple[Correction, ...] = (),
) -> Typed:
    """What some files say that are stored nights, or are kept like them."""
    night_in = {path: night for night, paths in files.items() for path in paths}
    # Stored files have our own headings, which the club's [columns] must not bend.
    decided = Decisions(answers=club.memory.answers, correct=correct)
    context = Context(decided, stored=night_in.__getitem__)
    return read_nights(list(night_in), rules, context, club.roster, progress)


def check_stored(club: Club, files: NightFiles, rules: Rules) -> Checked:
    """The check of some stored nights by themselves."""
    typed = read_stored(club, files, rules)
    return left_open(check_nights(typed, rules, club.memory, club.roster))


def strays(club: Club, season: str) -> Iterator[Problem]:
    """Sheets that would otherwise drop out of the season, or count in it twice, unnoticed."""
    folder = club.season_folder(season)
    lists = [PICKS, AWARDS, *([ENTRIES, SEEDS, MATCHES] if event_in(season) else [GUESTS])]
    events = set(map(club.season_folder, club.event_names(season)))
    for path in sorted(folder.rglob("*")):
        is_its_own = path.parent == folder and (path.name in lists or night_file(path.name))
        if is_its_own or path.parent in events:
            continue
        if SHEET_NAME.fullmatch(path.name):
            yield error(
                "stray-sheet",
                Place(str(path)),
                "This is not one of the season's nights, which are named like 2026-09-03.csv.",
                "If it is a synced folder's second copy, keep the right one under the plain name "
                "and move the other out. If it is your correction, save it as CSV over the night's "
                "own file. If it is a new night, move it to inbox and import it.",
            )
        elif path.is_file() and (proper := _name_it_lost(path, folder)):
            found = "This is named for a night but does not end in .csv, so it does not count."
            remedy = f"Rename it {proper}, or move it out of the season's folder."
            yield error("stray-sheet", Place(str(path)), found, remedy)


def _name_it_lost(path: Path, folder: Path) -> str | None:
    """The name of a night's file that this one had, unless it is a backup beside that file."""
    before_any_ending = path.name.partition(".")[0]
    for proper in (f"{path.name}.csv", f"{path.stem}.csv", f"{before_any_ending}.csv"):
        if night_file(proper) or proper == PICKS:
            return None if (folder / proper).exists() else proper
    return None


def _emptied(files: NightFiles, checked: Checked, season: str) -> Iterator[Problem]:
    """An error for each night whose files hold no results, and have no other fault."""
    read = {night.called.name for night in checked.unchecked.nights}
    errors = blockers_in(left_open(checked).problems)
    faulty = {problem.file for problem in errors if problem.code not in _NOTHING_THERE}
    for night, paths in files.items():
        if night.name not in read and faulty.isdisjoint(map(str, paths)):
            yield error(
                "no-games",
                Place(str(paths[0])),
                f"The night of {night.name} has been emptied: its file holds no games.",
                "Import its sheet again, in place of this.",
                other_job("Drop the night", "night remove", night.name, season=season),
            )


def _picks_without_nights(
    picks: Sequence[Pick], files: NightFiles, picks_file: Path
) -> Iterator[Problem]:
    for pick in picks:
        if pick.night and not any(pick.is_for(night) for night in files):
            night = f"{pick.night} {pick.session}".strip()
            yield question(
                "pick-without-night",
                Place(str(picks_file)),
                f"The pick of {', then '.join(pick.order)} is for {night}, and the season has no "
                "such night.",
                "If the night has another date now, type that in this file. If it is gone, delete "
                "the pick's row.",
                about=f"the pick of {night}",
                right="That night is gone",
            )


def _unlisted(nights: Sequence[Night], club: Club) -> Iterator[Problem]:
    """A question for each player who is not on the roster."""
    # A name retyped there by hand leaves its old nights behind, as another player's.
    if not club.members:
        return
    first: dict[str, Line | CardTotal] = {}
    for night in reversed(nights):
        first |= {line.player: line for line in night.lines} | {t.player: t for t in night.totals}
    for name, record in first.items():
        if not club.roster.known_as(name):
            near = alike([name], [member.name for member in club.members]).get(name, [])
            yield question(
                "not-on-roster",
                record.source.place(record.row),
                f"{name} is not in players.csv, and counts as a player apart.",
                "If it is a member's old name, type it under their Also known as.",
                *(other_job(f"It is {one}", "players merge", name, one) for one in near),
                other_job("It is someone else: add them", "players add", name),
                about=name,
                right="Leave them off the roster",
            )


def _doubled(records: NightRecords) -> Iterator[Problem]:
    """An error for each further file that holds a night in the same layout."""
    first: dict[str, str] = {}
    for source in sources_of(records):
        if first.setdefault(source.layout, source.file) != source.file:
            found = f"{first[source.layout]} holds the same night in the same layout."
            remedy = "Put the night's rows in one file, and move the other out."
            yield error("stray-sheet", Place(source.file), found, remedy)


def known_by(problem: Problem) -> tuple[object, ...]:
    """What stays the same of a problem, from one check of the club to the next."""
    return (problem.code, problem.about) if problem.about else (problem.place, problem.found)


def new_errors(before: Checked, after: Checked) -> list[Problem]:
    """The errors that a change would bring to a season, given its checks before and after."""
    known = {(fault.code, fault.place) for fault in blockers_in(before.problems)}
    return [
        fault for fault in blockers_in(after.problems) if (fault.code, fault.place) not in known
    ]


def _far_dates(files: Mapping[NightName, Sequence[Path]], season: str) -> Iterator[Problem]:
    """A question for each odd gap between nights, placed on the side that has fewer."""
    nights = list(files)
    gaps = [(date_of(after) - date_of(before)).days for before, after in pairwise(nights)]
    usual = median_low([days for days in gaps if days]) if sum(map(bool, gaps)) > 1 else 0
    for earlier, days in enumerate(gaps, 1):
        later = len(nights) - earlier
        is_a_break = min(earlier, later) > 1 and sum(gaps) < _YEAR
        if days > max(FAR_DAYS, _TIMES_THE_USUAL * usual) and not is_a_break:
            before, after = nights[earlier - 1], nights[earlier]
            odd, other = (before, after) if earlier < later else (after, before)
            yield question(
                "far-date",
                Place(str(files[odd][0])),
                f"{odd.name} is {days:,} days from the rest of season {season} ({other.name}).",
                "Check the date, and its year. If a season has ended, start the next one first.",
                about=f"{before.name} and {after.name}",
                right="Both dates are right",
            )


def _missing_nights(club: Club, season: str) -> Iterator[Problem]:
    """A question for each file of a night that has gone, by no change of the club's own."""
    folder, stored = club.folder / SEASONS / season, _as_last_stored(club, season)
    gone = {
        name: named.date
        for name, mark in sorted(stored.items())
        if mark and (named := night_file(name)) and not (folder / name).exists()
    }
    if not gone:
        return
    # By hand, a night may be given another date, session or season, and then it still counts.
    # An event stands apart, though it may well share a date with a night.
    found = folder.glob("*") if event_in(season) else folder.parent.glob("*/*")
    files = [path for path in found if path.is_file()]
    counted = {digest(contents(path)) for path in files if night_file(path.name)}
    renamed = {digest(contents(path)) for path in files if not night_file(path.name)}
    by_hand = (night_file(path.name) for path in files if not stored.get(path.name))
    dates = {named.date for named in by_hand if named}
    for name, date in gone.items():
        # In a club of format 1, moving its file out was the way to remove a night.
        is_meant = club.settings.format == 1 and stored[name] not in renamed
        if not is_meant and date not in dates and stored[name] not in counted:
            yield question(
                "night-missing",
                Place(str(folder / name)),
                f"This file of the night of {date} has been renamed, moved or deleted, so it "
                "does not count. Until you choose, no email goes and no season finishes.",
                "Put the file back under this name. Or name the night's sheet, and import it.",
                other_job("It was meant to go", "restore", in_season(season, name), discard=True),
                right=None,
            )._replace(about=name)


def dates_ever(club: Club, season: str) -> set[datetime.date]:
    """The dates on which a season has had a night, though it may since have gone."""
    return {named.date for name in _as_last_stored(club, season) if (named := night_file(name))}


def _as_last_stored(club: Club, season: str) -> dict[str, str | None]:
    """The digest of each of a season's files, by name, as the last change to it left it."""
    start, rules = in_season(season, ""), in_season(season, RULES)
    digests: dict[str, str | None] = {}
    with suppress(Stop):  # A damaged history is for undo to speak of, and bars no ranking.
        for change in changes_made(club.folder):
            for path, (_, after) in change.files.items():
                if path.startswith(start):
                    digests.setdefault(path.removeprefix(start), after)
            if rules in change.files and change.files[rules][0] is None:
                break  # The season began here.
    return digests
