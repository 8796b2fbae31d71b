"""What a club has already, as an import into one of its seasons needs to know it."""

import datetime
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from cribsheets.club.folder import Club
from cribsheets.club.night_names import night_file, night_named
from cribsheets.club.nights import check_read, check_stored, read_season, seasons_in_order
from cribsheets.club.past import outcomes
from cribsheets.club.results import fingerprint
from cribsheets.core.measures import Totals
from cribsheets.core.model import NightName, NightRecords
from cribsheets.pipeline import Checked


class StoredNights:
    """The season is read once, when it is first needed. Of the others, only a night at a time."""

    def __init__(self, club: Club, season: str) -> None:
        self.read = read_season(club, season)
        self.club, self.season, self.rules = club.within(season), season, self.read.rules
        self.seasons = seasons_in_order(club, beside=season)
        self._elsewhere: dict[NightName, Checked] = {}

    @cached_property
    def checked(self) -> Checked:
        return check_read(self.club, self.read)

    @cached_property
    def nights(self) -> dict[NightName, NightRecords]:
        """The season's sound nights."""
        return _sound(self.checked)

    def on(self, date: datetime.date) -> tuple[str, list[NightName]]:
        """The season that has nights on a date, and those nights."""
        for season in dict.fromkeys([self.season, *self.seasons]):
            if nights := [night for night in self.seasons[season] if night.date == date]:
                return season, nights
        return self.season, []

    def records(self, night: NightName | None) -> NightRecords | None:
        """A stored night of any season. None if it has errors, or no games."""
        if night is None:
            return None
        if night in self.seasons[self.season]:
            return self.nights.get(night)
        return _sound(self._other(night)).get(night)

    def sums(self, night: NightName) -> Mapping[str, Totals]:
        """Each player's totals on a sound stored night."""
        is_own = night in self.seasons[self.season]
        season = (self.checked if is_own else self._other(night)).unchecked
        return season.night_totals[season.find(night.name)]

    def is_lost(self, date: datetime.date | None) -> bool:
        """Whether a night of this date has lost its file, and she has not said that it should."""
        missing = (p for p in self.checked.problems if p.code == "night-missing")
        named = (night_file(Path(problem.file or "").name) for problem in missing)
        return any(one and one.date == date for one in named)

    def with_results_of(self, records: NightRecords) -> NightName | None:
        """The stored night of any season that has just these results."""
        return self._by_fingerprint.get(fingerprint(records))

    @cached_property
    def _by_fingerprint(self) -> dict[str, NightName]:
        others = [season for season in self.seasons if season != self.season]
        past = {
            mark: night_named(name)
            for outcome in outcomes(self.club, others, []).values()
            for name, mark in outcome.fingerprints.items()
        }
        return past | {fingerprint(records): called for called, records in self.nights.items()}

    def _other(self, night: NightName) -> Checked:
        if night not in self._elsewhere:
            season = next(name for name, nights in self.seasons.items() if night in nights)
            files = {night: self.seasons[season][night]}
            self._elsewhere[night] = check_stored(self.club, files, self.club.rules(season))
        return self._elsewhere[night]


def _sound(checked: Checked) -> dict[NightName, NightRecords]:
    faulty = {problem.file for problem in checked.problems if problem.outcome == "error"}
    return {
        night.called: night.records
        for night in checked.unchecked.nights
        if faulty.isdisjoint(record.source.file for record in night.records.every_record())
    }
