"""How each night of some sheets stands to what the club has, and to what they held before."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from itertools import combinations, product
from typing import NamedTuple

from cribsheets.checks.gathered import as_one_night
from cribsheets.checks.who import visitors_named
from cribsheets.club.night_names import date_of, same_session, stored_name
from cribsheets.club.nights import FAR_DAYS
from cribsheets.club.results import (
    facts,
    fingerprint,
    place_of,
    results_of,
    says_nothing_new,
    sources_of,
    with_changes,
    with_totals_of,
)
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import ONE_DAY, Night, NightName, NightRecords, opening_of
from cribsheets.core.names import name_key
from cribsheets.core.problems import Place, Stop, error
from cribsheets.core.wording import quoted
from cribsheets.importing.last_import import DroppedNight, EarlierNight, LastImport, name_given
from cribsheets.importing.stored_nights import StoredNights
from cribsheets.sheets.dates import whole_date
from cribsheets.sheets.dating import sheet_and_date


class Status(Enum):
    """How a night of the sheets stands to the club."""

    NEW = auto()
    HAD = auto()
    DIFFERS = auto()
    """It would change a stored night, or bring back one that she removed."""
    KEPT = auto()
    """The club has other results for it, and they stand."""
    GONE = auto()
    """She removed it from the club, and that stands."""
    UNDATED = auto()
    WHICH_SESSION = auto()
    """Its date has several sessions, and it names none."""
    ELSEWHERE = auto()
    """Another season holds a different night on that date."""


class SheetNight(NamedTuple):
    """A night of the sheets, beside what the club has."""

    night: Night
    """As its sheets have it."""
    called: NightName
    """As the club has it, or will."""
    status: Status
    season: str
    """The season that holds the night, or will."""
    records: NightRecords
    """What the club would store, with any changes of her own."""
    stored: NightName | None = None
    """The stored night that it is the same as, or would take the place of."""
    earlier: EarlierNight | None = None

    @property
    def date(self) -> datetime.date | None:
        return self.called.date

    @property
    def own_name(self) -> str:
        """What its sheet calls it, which is how an answer names it."""
        return self.night.called.name

    @property
    def is_brought_forward(self) -> bool:
        return self.night.called.is_brought_forward

    @property
    def place(self) -> Place:
        return place_of(self.night.records)

    @property
    def is_coming(self) -> bool:
        """Whether the import would store it."""
        return self.status not in (Status.HAD, Status.KEPT, Status.GONE)

    @property
    def moved_from(self) -> NightName | None:
        """The stored night that this is under another date."""
        is_moved = self.is_coming and self.stored and self.stored.date != self.date
        return self.stored if is_moved else None


class _Session(NamedTuple):
    """One of the sheets' nights on some date."""

    night: Night
    name: str
    is_given: bool
    """She named the session herself, so it is not the night that the club has without one."""


class Matching:
    """Finds, for each night of some sheets, the stored night that it stands for."""

    def __init__(
        self, stored: StoredNights, last: LastImport, decided: Decisions, afresh: Night | None
    ) -> None:
        """The night `afresh` is taken whole, whatever she has changed in the club."""
        self._stored, self._last, self._decided, self._afresh = stored, last, decided, afresh

    def match(self, nights: Sequence[Night], spare: datetime.date | None) -> list[SheetNight]:
        """Each night beside the club's, in order. `spare` is a date that no sheet could take."""
        days = {night: day for night in nights if (day := self._day_of(night))}
        brought = next((night for night in nights if night.called.is_brought_forward), None)
        undated = [night for night in nights if night not in days and night is not brought]
        if spare and len(undated) == 1 and all(day.date != spare for day in days.values()):
            night = undated.pop()
            days[night] = night.called._replace(date=spare)
        matched = []
        if brought and not undated:
            dates = [date_of(day) for night, day in days.items() if night is not brought]
            opening = opening_of(self._stored.nights)
            if opening and _goes_with(opening, days.get(brought), dates):
                matched.append(self._joined_to(opening, brought, min(dates, default=None)))
                days.pop(brought, None)
            elif day := days.get(brought) or self._eve_of_the_season(dates, spare):
                days[brought] = day
            else:
                undated.append(brought)
        by_date: dict[datetime.date, list[_Session]] = {}
        for night in (one for one in nights if one in days):
            by_date.setdefault(date_of(days[night]), []).append(self._session(night, days[night]))
        matched += [one for date in sorted(by_date) for one in self._on(date, by_date[date])]
        season = self._stored.season
        matched += [SheetNight(n, n.called, Status.UNDATED, season, n.records) for n in undated]
        return [self._kept_if_she_says(one) if one.is_coming else one for one in matched]

    def dropped(self, matched: Sequence[SheetNight]) -> list[DroppedNight]:
        """The stored nights that have left the sheets, all of whose nights are these."""
        added: Counter[str] = Counter()
        for one in matched:
            if one.is_coming and not one.moved_from:
                had = self._stored.records(one.stored) or NightRecords()
                added += results_of(one.records) - results_of(had)
        return list(self._last.dropped({one.stored for one in matched}, added))

    def _day_of(self, night: Night) -> NightName | None:
        """Its date and session: as she says, as the club has it, or else as its sheet does."""
        if given := name_given(night, self._decided):
            return given
        earlier = self._last.was.get(night)
        if earlier and night not in self._last.redated:
            day = self._last.in_the_club(earlier) or earlier.stored_as
            is_as_dated = day.date == night.called.date and not day.is_session
            return night.called if is_as_dated or night.called.is_session else day
        if night.called.date:
            return night.called
        return self._stored.with_results_of(night.records) or self._on_the_usual_day(night.called)

    def _eve_of_the_season(
        self, dates: Sequence[datetime.date], spare: datetime.date | None
    ) -> NightName | None:
        """The day before these dates and all the season's nights, if no night has it."""
        first = min([*dates, *map(date_of, self._stored.nights)], default=None)
        eve = first - ONE_DAY if first else spare
        return NightName.on(eve) if eve and not self._stored.on(eve)[1] else None

    def _joined_to(
        self, opening: NightName, brought: Night, begins: datetime.date | None
    ) -> SheetNight:
        """What the season opened with, and what is brought forward to sheets from `begins` on."""
        own, earlier = self._stored.nights[opening], self._last.was.get(brought)
        # A later page lists only some of the players, so it takes nobody away.
        nights = (date_of(night) for night in self._stored.nights if night != opening)
        is_the_first_page = not begins or all(date >= begins for date in nights)
        was = earlier.records if earlier and is_the_first_page else None
        records = with_totals_of(own, was or NightRecords(), brought.records)
        is_late = begins and begins <= date_of(opening)
        called = NightName.on(begins - ONE_DAY) if begins and is_late else opening
        status = Status.DIFFERS if is_late or facts(records) != facts(own) else Status.HAD
        return SheetNight(brought, called, status, self._stored.season, records, opening, earlier)

    def _on_the_usual_day(self, called: NightName) -> NightName | None:
        """A day with no year, if it is soon after the last stored night and on that weekday.

        The same day of another year falls on another weekday, so an old sheet is still asked about.
        """
        written, stored = whole_date(called.day), self._stored.seasons[self._stored.season]
        if written is None or not stored:
            return None
        last = max(map(date_of, stored))
        weeks = (last + datetime.timedelta(weeks=n) for n in range(1, FAR_DAYS // 7 + 1))
        order = self._decided.date_order
        dates = [day for day in weeks if day in written._replace(year=day.year).days(order)]
        is_plain = len(dates) == 1 and len(written.days(order)) == 1
        return NightName.on(dates[0])._replace(session=called.session) if is_plain else None

    def _session(self, night: Night, day: NightName) -> _Session:
        decided, given = self._decided, name_given(night, self._decided)
        sheet = sheet_and_date(sources_of(night.records)[0], day.date)
        is_given = (
            decided.session or sheet in decided.sheet_sessions or (given and given.is_session)
        )
        return _Session(night, day.session, bool(day.session and is_given))

    def _on(self, date: datetime.date, sessions: Sequence[_Session]) -> list[SheetNight]:
        """The nights of one date, each beside the stored night that it stands for."""
        _must_differ(date, sessions)
        season, stored = self._stored.on(date)
        # A club of format 1 holds a day's sessions as one night.
        if len(stored) == 1 < len(sessions) and not self._decided.replace:
            nights = [session.night for session in sessions]
            if self._has(stored[0], as_one_night([night.records for night in nights])):
                return [SheetNight(n, stored[0], Status.HAD, season, n.records) for n in nights]
        pairs, matched = self._paired(sessions, stored), []
        for night, session, _ in sessions:
            match = pairs.get(night)
            is_alone = len(sessions) == 1 and {*stored} <= {match}
            called = stored_name(date, session or (match.session if match else ""), is_alone)
            records = visitors_named(night.records, night.called, called)
            one = SheetNight(night, called, Status.NEW, season, records, match)
            if match is None and len(stored) > 1 and not session:
                one = one._replace(status=Status.WHICH_SESSION)
            else:
                one = self._compared(one._replace(earlier=self._last.was.get(night)))
            if one.is_coming and season != self._stored.season:
                one = one._replace(status=Status.ELSEWHERE)
            matched.append(one)
        return matched

    def _paired(
        self, sessions: Sequence[_Session], stored: Sequence[NightName]
    ) -> dict[Night, NightName]:
        """The stored night of their date that each stands for, by the surest test first."""

        def by_session(night: NightName, session: _Session) -> bool:
            return same_session(night.session, session.name)

        def by_results(night: NightName, session: _Session) -> bool:
            return not (night.session and session.name) and self._has(night, session.night.records)

        def by_date_alone(night: NightName, session: _Session) -> bool:
            return not (night.session or session.is_given) if session.name else len(stored) == 1

        pairs: dict[Night, NightName] = {}
        for fits, session, night in product(
            (by_session, by_results, by_date_alone), sessions, stored
        ):
            if session.night not in pairs and night not in pairs.values() and fits(night, session):
                pairs[session.night] = night
        return pairs

    def _has(self, stored: NightName, records: NightRecords) -> bool:
        """Whether these records add nothing to a stored night."""
        own = self._stored.records(stored)
        if own is None:
            return False
        return says_nothing_new(records, own, self._stored.sums(stored), self._decided.replace)

    def _compared(self, one: SheetNight) -> SheetNight:
        """The night, with what has changed in its sheet made to it as the club has it."""
        night, earlier, stored, now = one.night, one.earlier, one.stored, one.records
        is_as_before, is_redated = self._last.is_as_before(night), night in self._last.redated
        is_afresh = night is self._afresh
        # With no copy to go by, what a finished season once took from this file stands.
        is_settled = earlier and (is_as_before or not earlier.copies)
        if earlier and is_redated:
            stored = stored or self._last.in_the_club(earlier)
        elif is_settled and one.season != self._stored.season and not is_afresh:
            return one._replace(status=Status.HAD if stored else Status.GONE)
        if stored is None:
            return one if is_afresh or is_redated else one._replace(status=self._if_removed(one))
        is_moved = stored.date != one.date
        if not is_moved and self._has(stored, now):
            return one._replace(status=Status.HAD)
        one = one._replace(status=Status.DIFFERS, stored=stored)
        own = self._stored.records(stored)
        was = night.records if is_as_before else earlier.records if earlier else None
        if own is None or was is None or is_afresh:
            return one
        records = with_changes(own, visitors_named(was, night.called, one.called), now)
        if is_moved or facts(records) != facts(own):
            return one._replace(records=records)
        is_all_there = facts(now) <= facts(own) and self._last.in_other_files(stored.date)
        return one._replace(status=Status.HAD if is_all_there else Status.KEPT)

    def _if_removed(self, one: SheetNight) -> Status:
        """The status of a night that the club lacks: new, unless she removed it."""
        night = one.night
        if not one.earlier or name_given(night, self._decided) or self._stored.is_lost(one.date):
            return Status.NEW
        was = None if self._last.is_as_before(night) else one.earlier.records
        if was is None or facts(was) == facts(night.records):
            return Status.GONE
        return Status.DIFFERS if results_of(was) & results_of(night.records) else Status.NEW

    def _kept_if_she_says(self, one: SheetNight) -> SheetNight:
        """A night that would be stored, unless she has said that the club is to stay as it is."""
        decided, stored = self._decided, one.stored or one.called
        is_kept = one.status is not Status.NEW and is_among(stored, decided.keep)
        if decided.kept and one.night is not self._afresh:  # As a club of format 2 remembers it.
            is_kept |= (str(one.date), fingerprint(one.night.records)) in decided.kept
        status = Status.KEPT if one.stored else Status.GONE
        return one._replace(status=status, called=stored) if is_kept else one


def _goes_with(opening: NightName, day: NightName | None, dates: Sequence[datetime.date]) -> bool:
    """Whether totals that are brought to some dates were stored as the opening, or follow it."""
    return day.date == opening.date if day else all(date > date_of(opening) for date in dates)


def is_among(night: NightName, typed: Iterable[str]) -> bool:
    """Whether a night has one of the names that she typed."""
    return name_key(night.name) in map(name_key, typed)


def _must_differ(date: datetime.date, sessions: Sequence[_Session]) -> None:
    """Stop if two of a date's nights would be stored under one name."""
    for one, other in combinations(sessions, 2):
        if same_session(one.name, other.name):
            names = " and ".join(quoted(session.night.called.name) for session in (one, other))
            found = f"{names} would both be {f'{date} {one.name}'.strip()}."
            remedy = (
                "If they are two nights, give each its own date or session. If they are one, put "
                "that date on both."
            )
            place = place_of(other.night.records)
            raise Stop(error("one-night-a-date", place, found, remedy))
