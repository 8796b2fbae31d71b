"""Dates as people write them. A day and month that could be swapped are never guessed."""

import datetime
import re
from calendar import monthrange
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from cribsheets.core.model import NightName
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, answer, error, question
from cribsheets.core.wording import quoted
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.values import count_in, numbered, plain, whole_number

YEARS = range(1950, 2100)
"""Those in which a club may have played."""
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
_DAY = r"(?P<day>\d\d?)(?!\d)(?:st|nd|rd|th)?"
_NO_COUNT = r"(?<!week)(?<!week.)(?<!wk)(?<!wk.)(?<!round.)"
"""The 2 of `Wk2 Sep 16` is no day."""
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
        rf"{_NO_COUNT}{_DAY}{_GAP}(?:of )?{_MONTH}(?:[-/._, ']*{_YEAR})?",
        rf"(?<![a-z]){_MONTH}{_GAP}{_DAY}(?:[-/._, ']+{_YEAR})?",
    )
]
_NO_YEAR = re.compile(r"(?P<first>\d\d?)[-/.](?P<second>\d\d?)\.?", re.ASCII)
_WEEKDAY = r"\b(?:mon|tues?|wed(?:s|nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
_ZONE = r"(?:gmt|utc)(?:[+-][\d:]+)?|[a-z]{1,2}[sde]s?t"
_TIME = rf"(?:t|at )?\d\d?:\d\d[\d:.+z-]*(?: ?[ap]m)?(?: (?:{_ZONE})$)?|(?:at )?\d\d? ?[ap]m"
_AROUND_A_DATE = re.compile(rf"\(?{_WEEKDAY}\)?|{_TIME}|\bthe\b|[ ,.'-]")
_OF_A_DATE = re.compile(rf"{_WEEKDAY}|[ap]m|the")
_MONTH_FORMS = [
    re.compile(rf"{_MONTH}(?:[-/ ,]*{_CENTURY})?"),
    re.compile(rf"{_MONTH} ?'(?P<year>\d\d)"),
    re.compile(rf"{_CENTURY}-(?P<month>0[1-9]|1[012])"),
    re.compile(rf"(?P<month>0?[1-9]|1[012])[-/.]{_CENTURY}"),
]
_LONGEST_MONTH = 31
_HALF_A_YEAR = datetime.timedelta(days=183)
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
        month_first = (self.first, self.second)
        day_first = month_first if self.named else (self.second, self.first)
        dates = {}
        for order, (month, day) in (("dmy", day_first), ("mdy", month_first)):
            with suppress(ValueError):
                dates[order] = datetime.date(self.year or 2000, month, day)
        return dates

    def days(self, order: str | None = None) -> set[datetime.date]:
        """The real dates that this can be under one order, or under either."""
        return {date for way, date in self.readings().items() if order in (way, None)}


def dates_in(cell: Cell) -> list[Written]:
    """The dates that stand anywhere in a title or a file's name."""
    if isinstance(cell, datetime.date):
        return [Written(cell.year, cell.month, cell.day, True)] if cell.year in YEARS else []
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
    return dates[0] if len(dates) == 1 and not _AROUND_A_DATE.sub("", rest) else None


def _search(text: str) -> tuple[list[Written], str]:
    """The dates in a text, and what is left without them."""
    found: list[Written] = []
    if not re.search(r"\d", text):
        return found, text
    for form in _FORMS:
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
    return Written(year, number, int(parts.get("day", 15)), True)


@lru_cache(maxsize=4096)
def day_number(cell: Cell) -> int | None:
    """A date that has lost its format and shows as a count of days, such as 46282."""
    # What follows the point is the time of day.
    number = whole_number(re.sub(r"(?<=\d{5})[.,]\d+$", "", str(cell)))
    return number if number and 20_000 < number < 70_000 else None


def are_a_week_apart(cells: Iterable[Cell]) -> bool:
    """Whether some cells are such as 8th, 22nd, 29th and 6th: the days of weekly nights."""
    days = [count_in(cell) or 0 for cell in cells]
    gaps = [after - before for before, after in pairwise(days)]
    turns = [gap for gap in gaps if gap not in (7, 14)]
    are_weekly = all({gap + length for length in range(28, 32)} & {7, 14} for gap in turns)
    are_days = all(0 < day <= _LONGEST_MONTH for day in days)
    return len(days) > 2 and are_weekly and are_days and 2 * len(turns) < len(gaps)


def are_weekly_dates(cells: Sequence[Cell]) -> bool:
    """Whether some cells that look like decimals, as `09.01` does, are dates whole weeks apart."""
    written = [one.readings() for one in map(whole_date, cells) if one]
    for order in ("dmy", "mdy") if len(written) == len(cells) > 2 else ():
        days = [one[order] for one in written if order in one]
        # With no year, a February's length and the turn of the year may each put one gap out.
        weekly = sum((after - before).days in (7, 14, 21, 28) for before, after in pairwise(days))
        if len(days) == len(cells) and weekly >= max(len(days) - 3, 2):
            return True
    return False


def week_called(cell: Cell) -> str | None:
    """`Week 3`, however that was spelt."""
    match = _WEEK.fullmatch(numbered(cell))
    return f"Week {int(match[1])}" if match else None


def round_called(cell: Cell) -> str | None:
    """The 2 of `Round 2`."""
    match = _ROUND.fullmatch(numbered(cell))
    return str(int(match[1])) if match else None


@lru_cache(maxsize=4096)
def month_called(cell: Cell) -> Written | None:
    """The middle of the month that a cell names: `Sept`, `September 2026` or `2026-09`."""
    text = plain(cell) if isinstance(cell, str) else ""
    match = next(filter(None, (form.fullmatch(text) for form in _MONTH_FORMS)), None)
    return _written(match) if match else None


def month_as_night(month: Written, mid_season: datetime.date | None) -> NightName:
    """A month under its last day. With no year, that of the season, or else its name."""
    year = month.year or (mid_season and nearest_year(month.first, month.second, mid_season))
    if not year:
        return NightName(f"{datetime.date(2000, month.first, 1):%B}")
    return NightName.on(datetime.date(year, month.first, monthrange(year, month.first)[1]))


def nearest_year(month: int, day: int, near: datetime.date) -> int:
    """The year that puts a day of the year within six months of another date."""
    earliest = near - _HALF_A_YEAR
    return earliest.year if (month, day) >= (earliest.month, earliest.day) else earliest.year + 1


def without_dates(text: str) -> str:
    """The words of a name or a title, less its dates, months, weekdays, times and numbers."""
    _, rest = _search(plain(text))
    words = re.findall(r"[^\W\d_]+", rest)
    dateless = (w for w in words if not month_called(w) and not _OF_A_DATE.fullmatch(w))
    return " ".join(dateless)


def settled_order(dates: Iterable[Written]) -> str | None:
    """The order that a file's dates prove: by a day over 12, or by one date also spelt out."""
    readings = {written: written.readings() for written in dates}
    plain_dates = {found["dmy"] for written, found in readings.items() if written.named and found}
    numeric = [found for written, found in readings.items() if not written.named]
    by_a_high_day = {order for found in numeric if len(found) == 1 for order in found}
    by_a_spelling = {
        order
        for found in numeric
        for order, date in found.items()
        if date in plain_dates and len(set(found.values())) > 1
    }
    proved = by_a_high_day or by_a_spelling
    return proved.pop() if len(proved) == 1 else None


def night_on(written: Written, order: str | None, place: Place) -> NightName | Problem:
    """The night of a date, or why its day and month cannot be told."""
    if written.year is None and written.named:
        return NightName(f"{written.second}-{_MONTHS[written.first - 1].title()}")
    if written.year is None:
        return NightName(f"{written.first}/{written.second}")
    dates = written.days(order)
    if len(dates) == 1:
        return NightName.on(dates.pop())
    typed = f"{written.first:02}/{written.second:02}/{written.year}"
    titles = {way: NightName.on(date).title for way, date in written.readings().items()}
    answers = [answer(f"It is {title}", date_order=way) for way, title in titles.items()]
    if not dates:
        found = f"{typed} is not a date when the {'day' if order == 'dmy' else 'month'} is first."
        return error("bad-date", place, found, "Correct the date.", *answers)
    found = f"{typed} could be {titles['dmy']} or {titles['mdy']}."
    return question("ambiguous-date", place, found, "", *answers, right=None)


def days_called(name: str, order: str | None = None) -> set[datetime.date]:
    """The dates that a night's name could stand for. With no year, they are in a leap year."""
    written = whole_date(name)
    return written.days(order) if written else set()


def same_day(one: NightName, other: NightName) -> bool:
    """Whether two nights, of which one may have no year, could fall on one day of the year."""
    both = product(days_called(one.name), days_called(other.name))
    return any((a.month, a.day) == (b.month, b.day) for a, b in both)


def could_be_on(written: Written, day: datetime.date) -> bool:
    """Whether a date, which may have no year, could be this day. `Jan 25` may be its month."""
    if written.year is None and written.named and written[1:3] == (day.month, day.year % 100):
        return True
    return day in written._replace(year=written.year or day.year).days()


def given_date(text: str, order: str | None) -> datetime.date:
    """The full date that an option gives."""
    night = _given_night(text, order)
    if night is None or night.date is None:
        found = f"{quoted(text)} is not a date with a day, a month and a year."
        raise Stop(error("bad-date", NOWHERE, found, "Write it like 2026-09-17."))
    return night.date


def night_called(text: str, order: str | None) -> str:
    """The name of the night that an option means: any date in ISO form, and then any session."""
    if night := _given_night(text, order):
        return night.name
    words = text.replace(",", " ").split()
    for count in range(len(words) - 1, 0, -1):
        if night := _given_night(" ".join(words[:count]), order):
            return " ".join([night.name, *words[count:]])
    return week_called(text) or text


def _given_night(text: str, order: str | None) -> NightName | None:
    written = whole_date(text)
    night = night_on(written, order, NOWHERE) if written else None
    if isinstance(night, Problem):
        raise Stop(night)
    return night
