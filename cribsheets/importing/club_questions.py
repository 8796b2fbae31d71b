"""What the club's own check says of an import, put as the import's questions and warnings."""

import datetime
from collections.abc import Iterator, Sequence
from pathlib import Path

from cribsheets.checks.repeats import repeated_nights
from cribsheets.club.across_seasons import season_around
from cribsheets.club.night_names import date_of, night_file, same_session
from cribsheets.club.results import fingerprint
from cribsheets.importing.answers import REPEATED_NIGHT
from cribsheets.importing.arrivals import Arrival, Holdings
from cribsheets.importing.drafts import Judgement
from cribsheets.importing.questions import in_season, leaving_out
from cribsheets.model import NightName
from cribsheets.problems import Problem, answer, question, warning

FAR_DAYS = 60
_NO_GAME_POINTS = "no-game-points"
_FAR_REMEDY = "Check the date, and its year. If a season has ended, start the next one first."


class ClubQuestions:
    """In a club these are only warnings, so that it still opens. An import asks them first."""

    def __init__(self, judged: Judgement, coming: Sequence[Arrival], holdings: Holdings) -> None:
        self._judged, self._coming, self._holdings = judged, coming, holdings
        self._repeats = {}
        if any(problem.code == REPEATED_NIGHT for problem in judged.brought):
            season = judged.after.unchecked
            nights = {night.called: night.records for night in season.nights}
            self._repeats = {one.about: one for one in repeated_nights(nights, season.rules)}

    def problems(self) -> list[Problem]:
        return [self._as_asked(problem) for problem in self._judged.brought]

    def moves(self) -> Iterator[tuple[str, Arrival, NightName]]:
        """For each repeated night: the question's subject, the arrival and the stored night."""
        for problem in self._judged.brought:
            repeat = self._repeats.get(problem.about or "")
            if problem.code != REPEATED_NIGHT or repeat is None or not repeat.is_strong:
                continue
            for one, other in ((repeat.night, repeat.other), (repeat.other, repeat.night)):
                arrival, stored = self._arrival_called(one), self._stored_as(other)
                if arrival and stored and not self._arrival_called(other):
                    yield repeat.about, arrival, stored

    def _as_asked(self, problem: Problem) -> Problem:
        arrival = self.arrival_in(problem)
        if problem.code == _NO_GAME_POINTS:
            problem = _without_game_points(problem)
        if arrival:
            # The stored file does not exist yet, and its rows are not the sheet's.
            problem = problem._replace(place=arrival.place)
        if problem.code == REPEATED_NIGHT:
            return self._repeated(problem)
        if problem.code == "summary-night" and arrival:
            answers = (leaving_out(arrival), *problem.answers[-1:])
            return problem._replace(severity="error", answers=answers)
        if problem.code == "date-in-finished-season" and arrival:
            return self._late(problem, arrival)
        return problem

    def arrival_in(self, problem: Problem) -> Arrival | None:
        """The night of the import in whose stored file a problem would be."""
        named = night_file(Path(problem.file or "").name)
        if named is None:
            return None
        for arrival in self._coming:
            session = arrival.called.session if arrival.called.is_session else ""
            if (arrival.date, session) == (named.date, named.session):
                return arrival
        return None

    def _repeated(self, problem: Problem) -> Problem:
        repeat = self._repeats.get(problem.about or "")
        if repeat and not repeat.is_strong:
            return problem
        answers = [answer("They are two nights: keep both", keep_both=True)]
        for about, arrival, stored in self.moves():
            if about == problem.about:
                label = f"It is one night, and {stored.name} was the wrong date"
                answers.insert(0, answer(label, moved=True))
                problem = problem._replace(place=arrival.place)
        remedy = "If the sheet's date is the wrong one, correct it."
        return problem._replace(severity="error", remedy=remedy, answers=tuple(answers))

    def _late(self, problem: Problem, arrival: Arrival) -> Problem:
        earlier = season_around(self._holdings.seasons, date_of(arrival.called)) or ""
        there = in_season(f"It belongs to season {earlier}", arrival, earlier)
        return problem._replace(
            severity="error",
            found=problem.found.replace("but counts", "but would count"),
            remedy="Check the date, and its year.",
            answers=(there, *problem.answers),
        )

    def _arrival_called(self, night: NightName) -> Arrival | None:
        return next((one for one in self._coming if one.called.name == night.name), None)

    def _stored_as(self, night: NightName) -> NightName | None:
        """What a night is called now, which a session that joins its date may change."""
        for stored in self._holdings.seasons[self._holdings.season]:
            if stored.date == night.date and same_session(stored.session, night.session):
                return stored
        return None


def _without_game_points(problem: Problem) -> Problem:
    named = night_file(Path(problem.file or "").name)
    return question(
        _NO_GAME_POINTS,
        problem.place,
        problem.found,
        problem.remedy,
        about=str(named.date) if named else "",
        likely_wrong=True,
        right="Store it all the same",
    )


def far_dates(coming: Sequence[Arrival], holdings: Holdings) -> Iterator[Problem]:
    """A warning for each run of arriving nights that lies far from the rest of the season."""
    arriving = {date_of(arrival.called): arrival for arrival in coming}
    moved = {arrival.moved_from for arrival in coming}
    held = {date_of(night) for night in holdings.seasons[holdings.season] if night not in moved}
    runs = _runs(sorted({*held, *arriving}))
    usual = [run for run in runs if not held.isdisjoint(run)] or sorted(runs, key=len)[-1:]
    for run in runs:
        if run not in usual:
            gap, nearest = min((abs(run[0] - date).days, date) for near in usual for date in near)
            found = (
                f"{run[0]} is {gap:,} days from the rest of season {holdings.season} ({nearest})."
            )
            yield warning("far-date", arriving[run[0]].place, found, _FAR_REMEDY)


def small_repeats(
    coming: Sequence[Arrival], judged: Judgement, holdings: Holdings
) -> Iterator[Problem]:
    """A warning for each night that is just like another, but too small for the club's check."""
    if not coming:
        return
    asked = [p.about or "" for p in (*judged.brought, *judged.answered) if p.code == REPEATED_NIGHT]
    named = {name for about in asked for name in about.split(" and ")}
    marks = {
        night.called.name: fingerprint(night.records) for night in judged.after.unchecked.nights
    }
    arriving = [arrival.called.name for arrival in coming]
    first = {mark: night.name for mark, night in holdings.past_fingerprints.items()}
    first |= {mark: name for name, mark in marks.items() if name not in arriving}
    for arrival in coming:
        name = arrival.called.name
        other = first.setdefault(fingerprint(arrival.night.records), name)
        if other != name and name not in named:
            found = f"The results of {name} are exactly those of {other}."
            remedy = "If they are one night, remove the one whose date is wrong."
            yield warning(REPEATED_NIGHT, arrival.place, found, remedy)


def _runs(dates: Sequence[datetime.date]) -> list[list[datetime.date]]:
    """Dates in order, split wherever there is a long gap."""
    runs: list[list[datetime.date]] = []
    for date in dates:
        if not runs or (date - runs[-1][-1]).days > FAR_DAYS:
            runs.append([])
        runs[-1].append(date)
    return runs
