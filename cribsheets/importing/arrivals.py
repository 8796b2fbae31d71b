"""How each night of an import stands to what the club already has."""

import datetime
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.folder import Club
from cribsheets.club.nights import check_stored, seasons_in_order
from cribsheets.club.past import outcomes
from cribsheets.club.results import facts, fingerprint, results_of, sources_of
from cribsheets.model import Night, NightRecords
from cribsheets.pipeline import Checked
from cribsheets.problems import Place, Problem, counted, error, errors_in, quoted, warning
from cribsheets.standings.season import Season

FAR_DAYS = 60
_LINES_SHOWN = 12
_ENOUGH_TO_TELL = 3


class Verdict(Enum):
    NEW = auto()
    HAD = auto()
    DIFFERS = auto()
    UNDATED = auto()
    ELSEWHERE = auto()
    """Another season holds a different night on that date."""


class Arrival(NamedTuple):
    night: Night
    date: datetime.date | None
    verdict: Verdict
    season: str
    """The season that holds the night, or will."""
    difference: Sequence[str] = ()
    resembles: datetime.date | None = None
    """A stored night of another date that has most of these results."""

    @property
    def place(self) -> Place:
        return sources_of(self.night.records)[0].place()

    @property
    def problem(self) -> Problem | None:
        """Why it cannot be stored as it is."""
        name, lines = self.night.called.name, "\n".join(self.difference)
        if self.verdict is Verdict.UNDATED:
            found = (
                f"The night {quoted(name)} has no full date, and a club files its nights by date."
            )
            remedy = (
                "Type the date in the sheet or its name, or import again with --date YYYY-MM-DD. "
                f'Where a sheet has several such nights, take one at a time: add --night "{name}".'
            )
            if self.resembles:
                found += f" Most of its results are those of {self.resembles}."
                remedy = (
                    f"If it corrects that night, add --date {self.resembles} --replace. {remedy}"
                )
            return error("undated-night", self.place, found, remedy)
        if self.verdict is Verdict.DIFFERS:
            found = f"The club already has {self.date}, and this sheet differs.\n{lines}"
            remedy = (
                "If the sheet is right, import again with --replace; if it is only part of the "
                "night, name the other sheets too. If the club is right, correct the sheet or its "
                "date, or take just another night from it with --night."
            )
            return error("night-differs", self.place, found, remedy)
        if self.verdict is Verdict.ELSEWHERE:
            found = f"Season {self.season} holds another night on {self.date}.\n{lines}"
            remedy = (
                "Check the date, and its year. To correct that season, import again with "
                f'--season "{self.season}" --replace --night {self.date}.'
            )
            return error("date-in-another-season", self.place, found, remedy)
        return None


class Holdings:
    """A club's stored nights, as an import into one of its seasons needs to know them."""

    def __init__(self, club: Club, season: str) -> None:
        self.club, self.season = club, season
        seasons = seasons_in_order(club)
        self.files = seasons.pop(season)
        self._others = seasons
        self._stored = self._read(season, [p for paths in self.files.values() for p in paths])
        past = outcomes(club, list(seasons), [])
        self.fingerprints = {
            mark: datetime.date.fromisoformat(date)
            for marks in (
                *(outcome.fingerprints for outcome in past.values()),
                {n.called.name: fingerprint(n.records) for n in self._stored.unchecked.nights},
            )
            for date, mark in marks.items()
        }

    def judge(self, night: Night, date: datetime.date | None) -> Arrival:
        if date is None:
            # It was given its date when it first came, and its sheet has grown since.
            date = self.fingerprints.get(fingerprint(night.records))
            if date is None:
                return Arrival(night, None, Verdict.UNDATED, self.season, (), self._like(night))
        for season, files in {self.season: self.files, **self._others}.items():
            if date in files:
                stored = self._stored if season == self.season else self._read(season, files[date])
                lines = _difference(stored, files[date], date, night.records)
                unlike = Verdict.DIFFERS if season == self.season else Verdict.ELSEWHERE
                return Arrival(night, date, unlike if lines else Verdict.HAD, season, lines)
        return Arrival(night, date, Verdict.NEW, self.season, (), self._like(night))

    def _like(self, night: Night) -> datetime.date | None:
        """A sheet that was corrected and then given another date would count twice."""
        ours = results_of(night.records)
        alike = (
            date for date, theirs in self._results if 2 * (ours & theirs).total() > ours.total()
        )
        return next(alike, None) if ours.total() >= _ENOUGH_TO_TELL else None

    @cached_property
    def _results(self) -> list[tuple[datetime.date | None, Counter[str]]]:
        """Games and lines only: a grid's bare points agree too often by chance."""
        nights = self._stored.unchecked.nights
        return [(night.called.date, results_of(night.records)) for night in nights if night.lines]

    def _read(self, season: str, paths: Sequence[Path]) -> Checked:
        return check_stored(self.club, paths, self.club.rules(season))


def _difference(
    stored: Checked, paths: Sequence[Path], date: datetime.date, records: NightRecords
) -> list[str]:
    """Lines that show how a sheet differs from the stored night; none if it does not."""
    faults = [p for p in errors_in(stored.problems) if Path(p.file or "") in paths]
    night = next((n for n in stored.unchecked.nights if n.called.date == date), None)
    if faults or night is None:
        return [f"The stored {paths[0].name} has errors, or no games."]
    if _sums_up(records, night, stored.unchecked):
        return []
    old, new = facts(night.records), facts(records)
    return [*_shown("Stored", (old - new).elements()), *_shown("Sheet", (new - old).elements())]


def _shown(where: str, only_there: Iterable[object]) -> list[str]:
    lines = [f"{where} has: {fact}" for fact in only_there]
    rest = len(lines) - _LINES_SHOWN
    if rest <= 0:
        return lines
    return [*lines[:_LINES_SHOWN], f"... and {counted(rest, 'more line')}"]


def _sums_up(records: NightRecords, night: Night, season: Season) -> bool:
    """Whether a sheet only gives the totals of a night that the club has in more detail."""
    ours, theirs = ({s.layout for s in sources_of(t)} for t in (night.records, records))
    if records.games or records.card_lines or records.big_hands or ours <= theirs | {"grid"}:
        return False
    sums = season.night_totals[night]
    played = {player for player, totals in sums.items() if totals.games != 0}
    return played <= {total.player for total in records.totals} and all(
        total.player in sums and getattr(total, name) in (None, getattr(sums[total.player], name))
        for total in records.totals
        for name in ("points", "games", "wins", "spread", "plus")
    )


def cautions(taken: Mapping[datetime.date, Arrival], holdings: Holdings) -> Iterator[Problem]:
    """Signs that a night about to be stored was given the wrong date."""
    remedy = "If that is a mistake, run cribsheets undo, correct the sheet and import it again."
    seen = {mark: date for mark, date in holdings.fingerprints.items() if date not in taken}
    for date, arrival in taken.items():
        first = seen.setdefault(fingerprint(arrival.night.records), date)
        if other := first if first != date else arrival.resembles:
            how = "exactly" if first != date else "mostly"
            found = f"The results of {date} are {how} those of {other}."
            hint = (
                f"{remedy} If {other} is the wrong date, move its file out of the seasons folder."
            )
            yield warning("repeated-night", arrival.place, found, hint)
    runs = _runs(sorted({*holdings.files, *taken}))
    usual = [run for run in runs if not holdings.files.keys().isdisjoint(run)]
    usual = usual or sorted(runs, key=len)[-1:]
    for run in runs:
        if run not in usual:
            gap, nearest = min((abs(run[0] - date).days, date) for near in usual for date in near)
            found = (
                f"{run[0]} is {gap:,} days from the rest of season {holdings.season} ({nearest})."
            )
            hint = f"{remedy} If a season has ended, undo and run cribsheets season new first."
            yield warning("far-date", taken[run[0]].place, found, hint)


def _runs(dates: Sequence[datetime.date]) -> list[list[datetime.date]]:
    """Dates in order, split wherever there is a long gap."""
    runs: list[list[datetime.date]] = []
    for date in dates:
        if not runs or (date - runs[-1][-1]).days > FAR_DAYS:
            runs.append([])
        runs[-1].append(date)
    return runs
