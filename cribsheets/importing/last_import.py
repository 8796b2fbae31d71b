"""What some files held at their last import, and which of today's nights each of those is.

Each night of a file is kept in history/imported as a stored night would be, named for its
contents. It is known again by what the club calls it, by its name, or else by its results.
"""

import datetime
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from cribsheets.checks.gathered import as_one_night
from cribsheets.checks.payouts import with_marks_settled
from cribsheets.checks.so_far import is_so_far, shape_of_table
from cribsheets.checks.twice import REPEATED_NIGHT, are_alike
from cribsheets.club.change import digest
from cribsheets.club.night_names import date_of, given_night, night_named, same_session, stored_name
from cribsheets.club.nights import read_stored
from cribsheets.club.paths import season_in
from cribsheets.club.results import (
    facts,
    fingerprint,
    has_results,
    is_mostly_the_same,
    results_of,
    with_changes,
)
from cribsheets.club.sheet_log import (
    IMPORTED,
    Entry,
    Held,
    entries_for,
    log_bytes,
    log_path,
    logged_as,
)
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import Night, NightName, NightRecords
from cribsheets.core.names import name_key
from cribsheets.core.rules import Rules
from cribsheets.importing.inbox import Batch, files_of
from cribsheets.importing.stored_nights import StoredNights
from cribsheets.importing.storing import tables_of_night

_ENOUGH_WITHOUT_SCORES = 4
"""Fewer results with no pegs are often just the same on two nights."""


@dataclass(eq=False)
class EarlierNight:
    """A night as some files held it at their last import."""

    stored: StoredNights
    stored_as: NightName
    copies: set[str] = field(default_factory=set)
    """Empty if that import was before copies were kept."""
    files: set[Path] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    """What those files called it."""

    @cached_property
    def records(self) -> NightRecords | None:
        """Its results, under the players' names of today. None if there is no sound copy."""
        club, rules = self.stored.club, self.stored.rules
        paths = [club.folder / IMPORTED / name for name in sorted(self.copies)]
        typed = read_stored(club, {self.stored_as: paths}, rules)
        if not typed.nights or any(problem.outcome == "error" for problem in typed.problems):
            return None
        records = as_one_night(list(typed.nights.values()))
        return with_marks_settled(self.stored_as, records, rules, club.memory, [])


class DroppedNight(NamedTuple):
    """A stored night that has left the file which it came from."""

    stored: NightName
    rest: NightRecords
    """What other files hold of it, which stays."""
    file: Path | None = None
    is_moved: bool = False
    """Its results are now in other nights of the same file."""


def name_given(night: Night, decided: Decisions) -> NightName | None:
    """What she has said that a night is to be stored as, if she has."""
    given = {name_key(name): day for name, day in decided.night_is.items()}
    if (typed := given.get(name_key(night.called.name))) is None:
        return None
    date, session = given_night(typed, decided.date_order)
    return stored_name(date, session or night.called.session, is_alone=not session)


class LastImport:
    def __init__(
        self, batch: Batch, nights: Sequence[Night], stored: StoredNights, decided: Decisions
    ) -> None:
        self._batch, self._stored, self._decided = batch, stored, decided
        # Of totals so far, no night is another's later version.
        nights = [n for n in nights if not is_so_far(shape_of_table(n.records), decided)]
        self._copies = {night: _copies_of(night, stored.rules) for night in nights}
        self._logged_as = {path: name for path in batch.sheets if (name := self._log_name(path))}
        self._earlier: dict[str, EarlierNight] = {}
        for path in self._logged_as:
            for name, held in self._held_by(path).items():
                earlier = EarlierNight(stored, night_named(held.stored_as))
                earlier = self._earlier.setdefault(held.stored_as, earlier)
                earlier.copies.update(held.copies)
                earlier.files.add(path)
                earlier.names.add(name)
        self.was: dict[Night, EarlierNight] = {}
        self.redated: set[Night] = set()
        """Those that are known by their results, and now have another date."""
        self._unclaimed = list(self._earlier.values())
        self._parted: set[Path] = set()
        """The files that have redated their part of a night, while other files have not."""
        self._recognise([night for night in nights if has_results(night.records)])

    def is_as_before(self, night: Night) -> bool:
        """Whether a night is, to the letter, what its files held before."""
        return night in self.was and self._is_copy(night, self.was[night])

    def in_the_club(self, earlier: EarlierNight) -> NightName | None:
        """The stored night that an earlier import became, wherever she has moved it since."""
        was = earlier.stored_as
        _, on_date = self._stored.on(date_of(was))
        named = [night for night in on_date if same_session(night.session, was.session)]
        if len(named or on_date) == 1 and (named or not was.is_session):
            return (named or on_date)[0]
        if earlier.records is None:
            return None
        claimed = {one.stored_as.name for one in self._earlier.values()} - {was.name}
        free = {n: own for n, own in self._stored.nights.items() if n.name not in claimed}
        mark, rules = fingerprint(earlier.records), self._stored.rules
        found = [night for night, own in free.items() if fingerprint(own) == mark]
        found += [night for night, own in free.items() if are_alike(own, earlier.records, rules)]
        return next(iter(found), None)

    def in_other_files(self, date: datetime.date | None) -> list[EarlierNight]:
        """What any other file held of this date, which it is not for these to take away."""
        return [
            EarlierNight(self._stored, night_named(held.stored_as), set(held.copies))
            for name, entry in self._batch.log.items()
            if name not in self._logged_as.values()
            for held in entry.every_night.values()
            if night_named(held.stored_as).date == date
        ]

    def dropped(
        self, taken: Collection[NightName | None], added: Counter[str]
    ) -> Iterator[DroppedNight]:
        """The current season's nights that have left the fresh files, which were read whole.

        Those nights that are `taken` are in the files under other names, and the files' other
        nights have `added` some results.
        """
        if season_in(self._stored.season) != self._stored.club.find_season():
            return
        # A file that shares no night with its last import is only being reused.
        in_use = self._parted.union(*(earlier.files for earlier in self.was.values()))
        for earlier in self._unclaimed:
            is_watched = earlier.files <= {*self._batch.fresh} and earlier.files & in_use
            night = self.in_the_club(earlier) if is_watched else None
            if night is None or night in taken or night not in self._stored.nights:
                continue
            records = self._stored.nights[night]
            rest = self._what_others_hold(earlier, records)
            if facts(rest) != facts(records):
                lost = results_of(records) - results_of(rest)
                yield DroppedNight(night, rest, min(earlier.files), bool(lost) and lost <= added)

    def notes(
        self,
        nights: Sequence[Night],
        settled: Mapping[Night, NightName],
        passed_by: Collection[Night],
        change: int,
    ) -> dict[str, bytes]:
        """The log and the copies for the next import, by path within the club. Empty if as now.

        Of the sheets' `nights`, this import has `settled` some, under these names. Any that it
        has `passed_by` are still to be imported.
        """
        batch, has_every_tab = self._batch, not self._decided.tabs
        log = batch.log_with_left_out(change)
        copies: dict[str, bytes] = {}
        for sheet in batch.fresh:
            # A sheet with no night of its own is a summary of the others, and goes with them.
            own = [night for night in nights if sheet in files_of(night)] or nights
            done = {night: settled[night] for night in own if night in settled}
            held = {} if has_every_tab and len(done) == len(own) else self._held_by(sheet)
            for night, called in done.items():
                if files := self._copies.get(night, {}).get(sheet):
                    held = {key: one for key, one in held.items() if one.stored_as != called.name}
                    held[night.called.name] = Held(called.name, sorted(files))
                    copies |= {f"{IMPORTED}/{name}": data for name, data in files.items()}
            dates = {str(called.date) for called in done.values() if called.date}
            dates |= {one.stored_as[:10] for one in held.values()}
            shared = [str(done[night].date) for night in done if {*files_of(night)} > {sheet}]
            is_all_in = has_every_tab and not any(night in passed_by for night in own)
            mark = batch.digests[sheet] if is_all_in else None
            entry = Entry(mark, sorted(dates), shared, change, held)
            name = logged_as(batch.folder, sheet)
            if name not in log or log[name]._replace(change=change) != entry:
                log[name] = entry
            if (old := self._logged_as.get(sheet, name)) != name:
                log[old] = log[old]._replace(nights=[], held={})  # They are under its new name.
        if log == batch.log:
            return {}
        new = {path: data for path, data in copies.items() if not (batch.folder / path).exists()}
        return {**new, log_path(self._stored.season): log_bytes(log)}

    def _log_name(self, path: Path) -> str | None:
        """What the log has called a file until now: its name, or that of one with its nights."""
        folder, log = self._batch.folder, self._batch.log
        for name, entry in entries_for(log, folder, path).items():
            if entry.nights:
                return name
        own = {night: set(each[path]) for night, each in self._copies.items() if path in each}
        names = {night.called.name for night in own}
        shares = {}
        for name, entry in log.items():
            same = {key for key, held in entry.held.items() if set(held.copies) in own.values()}
            shared = len(same | (names & entry.held.keys()))
            # One night may well be in a week's sheet and in the season's workbook.
            is_there = (folder / name).exists() or (path.parent / name).exists()
            if same and 2 * shared >= len(entry.held) and (shared > 1 or not is_there):
                shares[name] = (shared, entry.change)
        return max(shares, key=shares.__getitem__, default=None)

    def _held_by(self, path: Path) -> dict[str, Held]:
        name = self._logged_as.get(path)
        return self._batch.log[name].every_night if name else {}

    def _recognise(self, nights: Sequence[Night]) -> None:
        """Fill in what each night `was`, by the surest test first."""
        for fits in (self._is_stored_as, self._has_its_name, self._has_its_results):
            for night in (one for one in nights if one not in self.was):
                earlier = next((one for one in self._unclaimed if fits(night, one)), None)
                if earlier is None:
                    continue
                if fits == self._has_its_results and self._day(night).date:
                    if self._leaves_others_behind(night, earlier):
                        self._parted |= earlier.files
                        continue
                    self.redated.add(night)
                self.was[night] = earlier
                self._unclaimed.remove(earlier)

    def _day(self, night: Night) -> NightName:
        return name_given(night, self._decided) or night.called

    def _is_copy(self, night: Night, earlier: EarlierNight) -> bool:
        names = {name for own in self._copies[night].values() for name in own}
        return bool(names) and names == earlier.copies

    def _is_stored_as(self, night: Night, earlier: EarlierNight) -> bool:
        return self._day(night).name == earlier.stored_as.name and self._is_borne_out(
            night, earlier
        )

    def _has_its_name(self, night: Night, earlier: EarlierNight) -> bool:
        name = night.called.name
        if name not in earlier.names or name_given(night, self._decided):
            return False
        files_in_use = (one.files for one in self.was.values())
        if night.called.is_brought_forward and any(earlier.files & own for own in files_in_use):
            return True  # A page has only one, however its figures change.
        # Next week's sheet may have the same file name, and a few of the same figures.
        if not night.called.date and name in (file.stem for file in earlier.files):
            return self._is_copy(night, earlier)
        return self._is_borne_out(night, earlier)

    def _is_borne_out(self, night: Night, earlier: EarlierNight) -> bool:
        """Whether a name is enough. Next season has a Week 1, and a night's old date is free."""
        date, stored = self._day(night).date, self.in_the_club(earlier)
        if (date and (stored is None or stored.date == date)) or self._is_copy(night, earlier):
            return True
        return earlier.records is not None and is_mostly_the_same(night.records, earlier.records)

    def _has_its_results(self, night: Night, earlier: EarlierNight) -> bool:
        day = self._day(night)
        if earlier.files.isdisjoint(files_of(night)) or (old := earlier.records) is None:
            return False
        if day.date and not self._could_move_to(day, earlier):
            return False
        results = results_of(old)
        is_telling = any(g.pegs for g in old.games) or results.total() >= _ENOUGH_WITHOUT_SCORES
        is_the_same = is_telling and results == results_of(night.records)
        return is_the_same or are_alike(night.records, old, self._stored.rules)

    def _could_move_to(self, day: NightName, earlier: EarlierNight) -> bool:
        """Whether a night is this season's, and its new date has no other stored night."""
        dates = " and ".join(sorted((earlier.stored_as.name, day.name)))
        are_two = {(REPEATED_NIGHT, dates), (REPEATED_NIGHT, "")} & self._decided.accepted
        season, _ = self._stored.on(date_of(earlier.stored_as))
        _, there = self._stored.on(date_of(day))
        is_free = not there or self.in_the_club(earlier) in there
        return season == self._stored.season and is_free and not are_two

    def _leaves_others_behind(self, night: Night, earlier: EarlierNight) -> bool:
        """Whether a night has a new date, while other files hold part of it under the old one."""
        stored = self.in_the_club(earlier)
        records = self._stored.nights.get(stored) if stored else None
        if not stored or records is None or stored.date == self._day(night).date:
            return False
        rest = self._what_others_hold(earlier, records)
        return has_results(rest) and facts(rest) != facts(records)

    def _what_others_hold(self, earlier: EarlierNight, records: NightRecords) -> NightRecords:
        """What is left of a stored night without these files' rows. All, if that is not known."""
        others = [one.records for one in self.in_other_files(earlier.stored_as.date)]
        if not others:
            return NightRecords()
        known = [one for one in others if one is not None]
        if earlier.records is None or len(known) < len(others):
            return records
        only_its_own = with_changes(earlier.records, as_one_night(known), NightRecords())
        rest = with_changes(records, only_its_own, NightRecords())
        return rest if has_results(rest) else NightRecords()


def _copies_of(night: Night, rules: Rules) -> dict[Path, dict[str, bytes]]:
    """What each file holds of a night, as the files that would keep it, by their names."""
    copies = {}
    for file in files_of(night):
        own: dict[str, Any] = {
            part: [one for one in getattr(night.records, part) if Path(one.source.file) == file]
            for part in ("games", "card_lines", "totals", "big_hands", "pool_marks")
        }
        tables = tables_of_night(replace(night.records, **own), rules).items()
        copies[file] = {f"{str(digest(data))[:20]}{ending}": data for ending, data in tables}
    return copies
