"""How each night of an import stands to what the club already has."""

import datetime
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from cribsheets.checks.gathered import as_one_night
from cribsheets.club.folder import Club
from cribsheets.club.night_names import night_named, same_session, stored_name
from cribsheets.club.nights import NightFiles, check_stored, seasons_in_order
from cribsheets.club.past import Outcome, outcomes
from cribsheets.club.results import fingerprint, sources_of
from cribsheets.importing.differences import difference
from cribsheets.model import Night, NightName, NightRecords
from cribsheets.pipeline import Checked
from cribsheets.problems import Place


class Verdict(Enum):
    NEW = auto()
    HAD = auto()
    DIFFERS = auto()
    """The club has that night with other results. Once it is allowed to, it replaces them."""
    KEPT = auto()
    """It differs, and the stored night is to stay."""
    GONE = auto()
    """The club had it, and it was moved or removed. The inbox does not bring it back."""
    LEFT_OUT = auto()
    """She has said that it is only a summary."""
    UNDATED = auto()
    WHICH_SESSION = auto()
    """Its date has several sessions, and it names none."""
    ELSEWHERE = auto()
    """Another season holds a different night on that date."""


class Arrival(NamedTuple):
    night: Night
    """As its sheets have it."""
    called: NightName
    """As the club has it, or will."""
    verdict: Verdict
    season: str
    """The season that holds the night, or will."""
    stored: NightName | None = None
    """The stored night that it is the same as, or differs from."""
    difference: Sequence[str] = ()
    moved_from: NightName | None = None
    """A stored night that is this one under a wrong date, and that goes."""

    @property
    def date(self) -> datetime.date | None:
        return self.called.date

    @property
    def place(self) -> Place:
        return sources_of(self.night.records)[0].place()

    @property
    def mark(self) -> tuple[str, str]:
        """Its date and fingerprint as its sheets have them, by which the club knows it again."""
        return str(self.night.called.date or self.date), fingerprint(self.night.records)

    @property
    def is_coming(self) -> bool:
        """Whether the import would store it."""
        return self.verdict not in (Verdict.HAD, Verdict.KEPT, Verdict.GONE, Verdict.LEFT_OUT)


class OfferedNight(NamedTuple):
    """A night of the sheets, with the session that it is said to be."""

    night: Night
    session: str
    is_told: bool
    """She named the session herself, so it is not the night that the club has without one."""


class Holdings:
    """A club's stored nights, as an import into one of its seasons needs to know them."""

    def __init__(self, club: Club, season: str, replacing: bool) -> None:
        self.club, self.season = club, season
        self.seasons = seasons_in_order(club)
        self._replacing = replacing

    @cached_property
    def nights(self) -> dict[NightName, NightRecords]:
        """The whole season, which is read only for a sheet that has no date, or only totals."""
        stored = self._read(self.season, self.seasons[self.season])
        return {night.called: night.records for night in stored.unchecked.nights}

    @cached_property
    def earlier(self) -> dict[str, Outcome]:
        names = list(self.seasons)
        return outcomes(self.club, names[: names.index(self.season)], [])

    @cached_property
    def past_fingerprints(self) -> dict[str, NightName]:
        others = [season for season in self.seasons if season != self.season]
        return {
            mark: night_named(name)
            for outcome in outcomes(self.club, others, []).values()
            for name, mark in outcome.fingerprints.items()
        }

    def with_results_of(self, night: Night) -> NightName | None:
        """The stored night that has just these results."""
        own = {fingerprint(records): called for called, records in self.nights.items()}
        mark = fingerprint(night.records)
        return own.get(mark) or self.past_fingerprints.get(mark)

    def on(self, date: datetime.date) -> tuple[str, NightFiles]:
        """The season that has nights on a date, and those nights."""
        for season in dict.fromkeys([self.season, *self.seasons]):
            files = {n: paths for n, paths in self.seasons[season].items() if n.date == date}
            if files:
                return season, files
        return self.season, {}

    def judge(self, date: datetime.date, offers: Sequence[OfferedNight]) -> list[Arrival]:
        """The nights of one date, each beside the stored night that it stands for."""
        season, files = self.on(date)
        stored = self._read(season, files) if files else None

        def unlike(night: NightName, records: NightRecords) -> list[str]:
            return difference(stored, night, files[night], records, self._replacing)

        def arrival(
            offer: OfferedNight, verdict: Verdict, match: NightName | None = None
        ) -> Arrival:
            session = offer.session or (match.session if match else "")
            is_alone = len(offers) == 1 and files.keys() <= {match}
            lines = (
                unlike(match, offer.night.records) if match and verdict is not Verdict.HAD else []
            )
            if verdict is Verdict.DIFFERS and not lines:
                verdict = Verdict.HAD
            if verdict is not Verdict.HAD and season != self.season:
                verdict = Verdict.ELSEWHERE
            called = stored_name(date, session, is_alone)
            return Arrival(offer.night, called, verdict, season, match, lines)

        if len(files) == 1 < len(offers) and not self._replacing:
            # A club of format 1 holds a day's sessions as one night.
            [whole_day] = files
            if not unlike(whole_day, as_one_night([offer.night.records for offer in offers])):
                had = [arrival(offer, Verdict.HAD, whole_day) for offer in offers]
                return [one._replace(called=whole_day) for one in had]
        matches = _matched(offers, list(files), lambda n, offer: not unlike(n, offer.night.records))
        arrivals = []
        for at, offer in enumerate(offers):
            if at in matches:
                arrivals.append(arrival(offer, Verdict.DIFFERS, matches[at]))
            elif len(files) > 1 and not offer.session:
                arrivals.append(arrival(offer, Verdict.WHICH_SESSION))
            else:
                arrivals.append(arrival(offer, Verdict.NEW))
        return arrivals

    def _read(self, season: str, files: NightFiles) -> Checked:
        return check_stored(self.club, files, self.club.rules(season))


def _matched(
    offers: Sequence[OfferedNight],
    stored: Sequence[NightName],
    is_same: Callable[[NightName, OfferedNight], bool],
) -> dict[int, NightName]:
    """The stored night of their date that each offer stands for, by the offer's position."""

    def by_session(night: NightName, offer: OfferedNight) -> bool:
        return same_session(night.session, offer.session)

    def by_results(night: NightName, offer: OfferedNight) -> bool:
        return not (night.session and offer.session) and is_same(night, offer)

    def by_date_alone(night: NightName, offer: OfferedNight) -> bool:
        if not offer.session:
            return len(stored) == 1
        return not night.session and not offer.is_told

    matches: dict[int, NightName] = {}
    for fits in (by_session, by_results, by_date_alone):
        for at, offer in enumerate(offers):
            for night in stored:
                if at not in matches and night not in matches.values() and fits(night, offer):
                    matches[at] = night
    return matches
