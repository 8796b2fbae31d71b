"""What a stored night and its files are called."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from cribsheets.club.paths import event_in
from cribsheets.core.model import LAYOUTS, NightName, session_order
from cribsheets.core.names import tidy
from cribsheets.sheets.dates import given_date, whole_date
from cribsheets.sheets.dating import session_name

# A sync tool adds to the end of a name, so none of its copies ends in the word "session".
_FILE = re.compile(
    r"(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2})( (?P<session>\S.*) session)?"
    rf"(?P<ending>(-({'|'.join(LAYOUTS)}|pools))?\.csv)",
    re.IGNORECASE,
)


class NightFile(NamedTuple):
    """What a stored file's name says."""

    date: datetime.date
    session: str
    ending: str
    """`.csv`, or `-totals.csv` for a night's second layout, or `-pools.csv` for its marks."""


@cache  # Every look at a club goes through all of its names, several times.
def night_file(name: str) -> NightFile | None:
    """What a file's name says of its night, or None if no night is stored under such a name."""
    if match := _FILE.fullmatch(name):
        with suppress(ValueError):
            date = datetime.date.fromisoformat(match["date"])
            return NightFile(date, tidy(match["session"] or ""), match["ending"])
    return None


def file_name(night: NightName, ending: str) -> str:
    return f"{night.name} session{ending}" if night.is_session else f"{night.name}{ending}"


def same_session(one: str, other: str) -> bool:
    return session_name(one) == session_name(other)


def stored_name(date: datetime.date, session: str, is_alone: bool) -> NightName:
    """A night's name, of which the session is a part only if the date has another night."""
    if session and not is_alone:
        return NightName.on(date).in_session(session)
    return NightName(date.isoformat(), date, session)


def day_in(season: str, date: datetime.date) -> str:
    """What the club remembers a day's only session by. An event may share a date with a night."""
    return f"{season}/{date}" if event_in(season) else str(date)


def night_named(name: str) -> NightName:
    """The stored night that is called `2026-11-10`, or `2026-11-10 evening`."""
    day, _, session = name.partition(" ")
    return stored_name(datetime.date.fromisoformat(day), session, is_alone=False)


def given_night(typed: str, order: str | None) -> tuple[datetime.date, str]:
    """The date and any session in `10 November 2026, evening`, or a stop if it has no date."""
    words = typed.replace(",", " ").split()
    for count in range(1, len(words)):
        written = whole_date(" ".join(words[:count]))
        if written and written.year:
            session = session_name(" ".join(words[count:]))
            return given_date(" ".join(words[:count]), order), session
    return given_date(typed, order), ""


def date_of(night: NightName) -> datetime.date:
    """The date of a stored night, which always has one."""
    return night.date or datetime.date.max


def in_order(nights: Iterable[NightName]) -> list[NightName]:
    return sorted(nights, key=lambda night: (date_of(night), session_order(night.session)))
