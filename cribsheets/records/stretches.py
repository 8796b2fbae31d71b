"""A part of a season: the nights between two dates, a month, or a block of nights."""

import calendar
import datetime
from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile
from math import ceil
from typing import NamedTuple

from cribsheets.core.model import Night, PastSeason
from cribsheets.core.names import tidy
from cribsheets.core.problems import NOWHERE, Stop, ToFill, answer, error
from cribsheets.core.request import Request
from cribsheets.core.wording import counted, listed, quoted
from cribsheets.output.dates import long_date
from cribsheets.sheets.dates import given_date
from cribsheets.standings.season import Season

_LATEST = "last"
_MONTH_FORMS = ("%Y-%m", "%B %Y", "%b %Y")
_MOST_DIGITS_OF_A_BLOCK = 3
"""A longer number is a year, or a date without its dashes."""


class Stretch(NamedTuple):
    title: str
    """It follows "Standings for": `November 2026`, `period 2`."""
    season: Season
    """Just its nights, under the rules of a stretch."""


class _Dates(NamedTuple):
    """Both are included."""

    first: datetime.date
    last: datetime.date
    title: str

    def hold(self, date: datetime.date | None) -> bool:
        return date is not None and self.first <= date <= self.last


def stretch_asked_for(
    season: Season, request: Request, date_order: str | None, earlier: Sequence[PastSeason] = ()
) -> Stretch | None:
    """The part of a season that a request means, or None if it means the whole.

    A part with no nights is a stop, which points to any of the `earlier` seasons that has some.
    """
    if not request.has_stretch:
        return None
    if request.period is None:
        dates = _between(request.since, request.until, date_order)
        nights = _nights_within(season, dates, date_order, earlier)
        return Stretch(dates.title, season.stretch(nights, is_period=False))
    if request.since is not None or request.until is not None:
        raise _two_at_once("A period has its own dates, so it cannot be given others.")
    period = tidy(request.period).lower()
    if period == _LATEST:
        return block(season, max(block_count(season), 1))
    if period.isdecimal() and len(period) <= _MOST_DIGITS_OF_A_BLOCK:
        return block(season, int(period))
    dates = _month(request.period)
    return Stretch(dates.title, season.stretch(_nights_within(season, dates, date_order, earlier)))


def refuse_night_and_stretch(request: Request) -> None:
    """Stop if a request is both for one night and for several."""
    if request.night and request.has_stretch:
        raise _two_at_once("Both one night and a stretch of nights were asked for.")


def block_count(season: Season) -> int:
    """How many periods have begun. A club that sets none has 0."""
    length = season.rules.period_nights
    return ceil(len(_from_the_first_night(season)) / length) if length else 0


def _from_the_first_night(season: Season) -> Sequence[Night]:
    """Its nights, less any totals that it began with, which belong to no period."""
    return list(dropwhile(lambda one: one.is_several_nights and not one.is_month, season.nights))


def block(season: Season, number: int) -> Stretch:
    """The block of `period_nights` nights with this number, counting from 1."""
    length, begun = season.rules.period_nights, block_count(season)
    nights = _from_the_first_night(season)
    if length is None:
        found = "The house rules do not say how many nights make a period."
        remedy = "Set the nights in a period (period_nights) there."
        month = answer("Take a month instead", period=ToFill("YYYY-MM"))
        raise Stop(error("no-periods", NOWHERE, found, remedy, month))
    if not 1 <= number <= begun:
        found = (
            f"Period {number} has no nights. A period is {counted(length, 'night')}, and the "
            f"season has had {len(nights)}."
        )
        latest = answer(f"Take period {begun}, the latest", period=str(begun))
        raise Stop(error("empty-period", NOWHERE, found, "", latest))
    own = nights[(number - 1) * length : number * length]
    return Stretch(f"period {number}", season.stretch(own))


def periods_played(season: Season) -> dict[str, str]:
    """The title of each block and month that has a night, by the name that a request gives it."""
    blocks = {str(number): f"Period {number}" for number in range(1, block_count(season) + 1)}
    dates = [night.called.date for night in _from_the_first_night(season) if night.called.date]
    return blocks | {f"{date:%Y-%m}": f"{date:%B %Y}" for date in dates}


def _between(since: str | None, until: str | None, order: str | None) -> _Dates:
    first = datetime.date.min if since is None else given_date(since, order)
    last = datetime.date.max if until is None else given_date(until, order)
    start, end = long_date(first, order), long_date(last, order)
    if first > last:
        found = f"The first date, {start}, is after the last, {end}."
        turned = answer("Take them the other way round", since=str(last), until=str(first))
        raise Stop(error("bad-period", NOWHERE, found, "", turned))
    if since is None:
        return _Dates(first, last, f"the nights up to {end}")
    if until is None:
        return _Dates(first, last, f"the nights from {start}")
    return _Dates(first, last, start if first == last else f"{start} to {end}")


def _month(typed: str) -> _Dates:
    for form in _MONTH_FORMS:
        with suppress(ValueError):
            return _month_of(datetime.datetime.strptime(tidy(typed), form).date())
    found = f"{quoted(typed)} is neither a month nor the number of a period."
    remedy = "Write a month like 2026-11, or a number like 2."
    raise Stop(error("bad-period", NOWHERE, found, remedy))


def _month_of(date: datetime.date) -> _Dates:
    _, days = calendar.monthrange(date.year, date.month)
    return _Dates(date.replace(day=1), date.replace(day=days), f"{date:%B %Y}")


def _nights_within(
    season: Season, dates: _Dates, order: str | None, earlier: Sequence[PastSeason]
) -> list[Night]:
    own = _from_the_first_night(season)
    if undated := [night.called.name for night in own if night.called.date is None]:
        found = f"No date is known for {listed(undated)}, so nights cannot be chosen by date."
        raise Stop(error("bad-period", NOWHERE, found, "Give each night its date in the sheet."))
    _refuse_parts_of_months([night for night in own if night.is_several_nights], dates)
    nights = [night for night in own if dates.hold(night.called.date)]
    if not nights:
        raise _no_nights_within(season, dates, order, earlier)
    is_from_the_start = dates.first == datetime.date.min
    return [*(night for night in season.nights if is_from_the_start and night not in own), *nights]


def _refuse_parts_of_months(whole_months: Sequence[Night], dates: _Dates) -> None:
    """Stop if the dates cut through a month of which only the total is known."""
    months = [_month_of(night.called.date) for night in whole_months if night.called.date]
    wider: dict[str, str] = {}
    cut = []
    for month in months:
        if month.first < dates.first <= month.last:
            wider["since"] = str(month.first)
            cut.append(month.title)
        if month.first <= dates.last < month.last:
            wider["until"] = str(month.last)
            cut.append(month.title)
    if cut:
        titles = listed(dict.fromkeys(cut))
        found = f"Only the total of {titles} is known, so a part of it cannot be ranked."
        raise Stop(error("bad-period", NOWHERE, found, "", answer("Take in all of it", **wider)))


def _no_nights_within(
    season: Season, dates: _Dates, order: str | None, earlier: Sequence[PastSeason]
) -> Stop:
    played = [night.called.date for night in season.nights if night.called.date]
    found = f"The season has no results for {dates.title}."
    remedy = "Choose other dates."
    if played:
        first, last = long_date(min(played), order), long_date(max(played), order)
        runs = f"Its only night is {first}" if first == last else f"It runs from {first} to {last}"
        remedy = f"{runs}. {remedy}"
    answers = [
        answer(f"Look in season {past.name}", season=past.name)
        for past in earlier
        if any(dates.hold(night.date) for night, _ in past.winners)
    ]
    return Stop(error("empty-period", NOWHERE, found, remedy, *answers))


def _two_at_once(found: str) -> Stop:
    return Stop(error("bad-period", NOWHERE, found, "Ask for one or the other."))
