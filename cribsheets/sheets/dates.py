"""Dates as people write them. A day and month that could be swapped are never guessed."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from cribsheets.model import NightName
from cribsheets.problems import NOWHERE, Place, Problem, Stop, error, quoted
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.values import plain, whole_number

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?P<day>\d\d?)(?!\d)(?:st|nd|rd|th)?"
_GAP = r"[-/._, ]*"
_CENTURY = r"(?P<year>(?:19|20)\d\d)"
_YEAR = r"(?P<year>(?:19|20)?\d\d)(?!\d|:\d| ?[ap]m)"
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)", re.ASCII)
    for form in (
        rf"{_CENTURY}(?P<gap>[-/._ ]|\. )(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)",
        rf"{_CENTURY}(?P<month>0\d|1[012])(?P<day>[0-3]\d)",
        rf"{_CENTURY}[-/._]{_MONTH}[-/._]{_DAY}",
        rf"(?P<first>\d\d?)(?P<gap>[-/._]|\. | / )(?P<second>\d\d?)(?P=gap){_YEAR}",
        rf"(?P<first>\d\d?) (?P<second>\d\d?) {_CENTURY}",
        rf"(?<!week.)(?<!round.){_DAY}{_GAP}(?:of )?{_MONTH}(?:[-/._, ']*{_YEAR})?",
        rf"(?<![a-z]){_MONTH}{_GAP}{_DAY}(?:[-/._, ']+{_YEAR})?",
    )
]
_NO_YEAR = re.compile(r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)\.?", re.ASCII)
_WEEKDAY_OR_TIME = re.compile(
    r"\(?\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\b\)?|(?:t|at )?\d\d?:\d\d[\d:.+z-]*(?: ?[ap]m)?"
    r"|(?:at )?\d\d? ?[ap]m|\bthe\b|[ ,.'-]"
)
_NUMBERED = r"(?:{})[-_ .#]*(\d{{1,4}})"
_WEEK = re.compile(_NUMBERED.format("week|wk"))
_ROUND = re.compile(_NUMBERED.format("round|rnd|rd"))


class Written(NamedTuple):
    """A date whose day and month may not be told apart yet."""

    year: int | None
    first: int
    second: int
    named: bool
    """The first is known to be the month."""

    def readings(self) -> dict[str, datetime.date]:
        """The real dates that this can be, under each order. With no year, in a leap year."""
        orders = {"dmy": (self.second, self.first), "mdy": (self.first, self.second)}
        dates = {}
        for order, month_day in orders.items():
            try:
                dates[order] = datetime.date(
                    self.year or 2000, *(self[1:3] if self.named else month_day)
                )
            except ValueError:
                continue
        return dates


def dates_in(cell: Cell) -> list[Written]:
    """The dates that stand anywhere in a title or a file's name."""
    if isinstance(cell, datetime.date):
        return [Written(cell.year, cell.month, cell.day, True)] if 1950 <= cell.year < 2100 else []
    return _search(plain(cell))[0] if isinstance(cell, str) else []


@lru_cache(maxsize=4096)
def whole_date(cell: Cell) -> Written | None:
    """The date in a cell that holds nothing else but a weekday or a time."""
    if not isinstance(cell, str):
        return next(iter(dates_in(cell)), None)
    if match := _NO_YEAR.fullmatch(plain(cell)):
        written = _written(match)
        return written if written.readings() else None
    dates, rest = _search(plain(cell))
    return dates[0] if len(dates) == 1 and not _WEEKDAY_OR_TIME.sub("", rest) else None


def _search(text: str) -> tuple[list[Written], str]:
    """The dates in a text, and what is left without them."""
    found: list[Written] = []
    for form in _FORMS if re.search(r"\d", text) else ():
        for match in form.finditer(text[:500]):
            if (written := _written(match)).readings():
                found.append(written)
                text = text.replace(match[0], " " * len(match[0]), 1)
    return found, text


def _written(match: re.Match[str]) -> Written:
    parts = match.groupdict()
    year = int(parts["year"]) if parts.get("year") else None
    if year is not None and year < 100:
        year += 2000 if year < 70 else 1900
    if "first" in parts:
        return Written(year, int(parts["first"]), int(parts["second"]), False)
    month = parts["month"]
    number = int(month) if month.isdigit() else _MONTHS.index(month[:3]) + 1
    return Written(year, number, int(parts["day"]), True)


def day_number(cell: Cell) -> int | None:
    """A date that has lost its format and shows as a count of days, such as 46282."""
    number = whole_number(cell) if isinstance(cell, str) else None
    return number if number and 20_000 < number < 70_000 else None


def week_called(cell: Cell) -> str | None:
    """`Week 3`, however that was spelt."""
    match = _WEEK.fullmatch(plain(cell)) if isinstance(cell, str) else None
    return f"Week {int(match[1])}" if match else None


def round_called(cell: Cell) -> str | None:
    """The 2 of `Round 2`."""
    match = _ROUND.fullmatch(plain(cell)) if isinstance(cell, str) else None
    return str(int(match[1])) if match else None


def settled_order(dates: Iterable[Written]) -> str | None:
    """The order that a file's dates prove: by a day over 12, or by one date also spelt out."""
    readings = {written: written.readings() for written in dates}
    plain_dates = {found["dmy"] for written, found in readings.items() if written.named and found}
    numeric = [found for written, found in readings.items() if not written.named]
    proved = {order for found in numeric if len(found) == 1 for order in found} or {
        order
        for found in numeric
        for order, date in found.items()
        if date in plain_dates and len(set(found.values())) > 1
    }
    return proved.pop() if len(proved) == 1 else None


def night_on(written: Written, order: str | None, place: Place) -> NightName | Problem:
    if written.year is None:
        day_month = (
            f"{written.second}-{_MONTHS[written.first - 1].title()}" if written.named else ""
        )
        return NightName(day_month or f"{written.first}/{written.second}")
    readings = written.readings()
    dates = {date for way, date in readings.items() if order in (way, None)}
    if len(dates) == 1:
        return NightName.on(dates.pop())
    typed = f"{written.first:02}/{written.second:02}/{written.year}"
    if not dates:
        found = f"{typed} is not a date when the {'day' if order == 'dmy' else 'month'} is first."
        return error("bad-date", place, found, "Correct the date, or change --date-order.")
    day_first, month_first = (NightName.on(date).title for date in readings.values())
    return error(
        "ambiguous-date",
        place,
        f"{typed} could be {day_first} or {month_first}.",
        "Add --date-order dmy for the first, or --date-order mdy for the second.",
    )


def same_day(one: NightName, other: NightName) -> bool:
    """Whether two nights, of which one may have no year, could fall on one day of the year."""

    def days(night: NightName) -> set[tuple[int, int]]:
        written = whole_date(night.name)
        return {(day.month, day.day) for day in written.readings().values()} if written else set()

    return not days(one).isdisjoint(days(other))


def given_date(text: str, order: str | None) -> datetime.date:
    """The full date that an option gives."""
    written = whole_date(text)
    night = night_on(written, order, NOWHERE) if written else None
    if isinstance(night, Problem):
        raise Stop(night)
    if night is None or night.date is None:
        found = f"{quoted(text)} is not a date with a day, a month and a year."
        raise Stop(error("bad-date", NOWHERE, found, "Write it like 2026-09-17."))
    return night.date


def night_called(text: str, order: str | None) -> str:
    """The name of the night that an option means: its ISO date, if it has one."""
    if not (written := whole_date(text)):
        return week_called(text) or text
    night = night_on(written, order, NOWHERE)
    if isinstance(night, Problem):
        raise Stop(night)
    return night.name
