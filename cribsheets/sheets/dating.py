"""Which night a row belongs to: its date, its session, and its place in the season."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from cribsheets.core.model import (
    COUNTED,
    NightName,
    NightRecords,
    Source,
    session_order,
)
from cribsheets.core.names import tidy
from cribsheets.core.problems import Place, Problem, column_letter, question, remark, row_error
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets import dates
from cribsheets.sheets.blocks import Caption
from cribsheets.sheets.context import Context
from cribsheets.sheets.dates import Written
from cribsheets.sheets.files.cells import Cell, Sheet
from cribsheets.sheets.kinds import game_called
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import number_in, plain
from cribsheets.sheets.words import MEASURES, is_a_night, proposal, says_nothing

_WORD = re.compile(
    r"(?<= )\d\d?(?=[ap]m\b)"
    r"|(?<![a-z])(?:morning|afternoon|evening|am|pm|main|consolation)(?![a-z])"
)
"""With the hour of `7pm`, which tells it from `2pm`."""
_LONGEST_NAME = 40

_YEAR = 366
_ENOUGH_TO_SHOW_AN_ORDER = 3
"""Any two dates run forwards, if the year may turn between them."""


class By(Enum):
    """Where a night's date or name came from."""

    CELL = auto()
    TAB = auto()
    TITLE = auto()
    FILE = auto()
    OPTION = auto()
    NOTHING = auto()


class Dated(NamedTuple):
    called: NightName
    by: By


@dataclass(frozen=True, eq=False)
class NightPart:
    """What one table says of one night."""

    source: Source
    called: NightName
    by: By
    records: NightRecords = field(default_factory=NightRecords)

    @property
    def is_totals(self) -> bool:
        return self.records.is_only_totals

    @property
    def players(self) -> set[str]:
        """Everyone who has a game, a card or a total of their own in it."""
        records = self.records
        return {
            *(player for game in records.games for player in game.players),
            *(player for line in records.card_lines for player in line.side),
            *(total.player for total in records.totals),
        }


def dates_in_name(name: str) -> list[Written]:
    """The dates in the name of a tab or a file."""
    alone = dates.whole_date(name)
    return dates.dates_in(name) or ([alone] if alone else [])


class Calendar:
    """The dates of one file, read in the one order that the file or the secretary settles."""

    def __init__(self, tables: Sequence[Table], context: Context, problems: list[Problem]):
        self._context, self._problems = context, problems
        self._stem = tidy(Path(tables[0].sheet.file).stem)
        self._order = context.decided.date_order or dates.settled_order(self._evidence(tables))
        self._has_asked_order = False
        firsts: dict[Sheet, Table] = {}
        for table in sorted(tables, key=lambda table: table.layout == "pools"):
            firsts.setdefault(table.sheet, table)
        self._firsts = list(firsts.values())
        self.sheet_nights = {sheet: self._of_sheet(table) for sheet, table in firsts.items()}
        """For each tab, the night of the rows that give none."""
        # Tabs called Week 1 and Week 2 are never one night, whatever date they would share.
        times_taken = Counter(night.called for night in self.sheet_nights.values())
        for sheet, night in self.sheet_nights.items():
            if times_taken[night.called] > 1 and (week := dates.week_called(sheet.tab or "")):
                self.sheet_nights[sheet] = Dated(NightName(week), By.NOTHING)

    def of_cell(self, cell: Cell, column: str, sheet: Sheet, place: Place) -> Dated | None:
        """The night in a Date or Week cell. Under Week, any word is a night's name."""
        if days := dates.day_number(cell):
            cell = sheet.day_zero + datetime.timedelta(days)
        if written := dates.whole_date(cell):
            return self._resolved(written, place, By.CELL)
        name = dates.week_called(cell)
        if not name and column == "week" and isinstance(cell, str):
            name = cell if number_in(cell) is None else f"Week {number_in(cell)}"
        if name:
            return Dated(NightName(name), By.CELL)
        shown = quoted(cell) if isinstance(cell, str) else str(cell).capitalize()
        remedy = "Type it like 2026-09-17. Every row that takes its date from here depends on it."
        self._problems.append(row_error("bad-date", place, f"{shown} is not a date.", remedy))
        return None

    def of_heading(self, heading: Cell, sheet: Sheet, place: Place) -> Dated | None:
        """The night, or the month, at the head of a grid's column."""
        if month := dates.month_called(heading):
            return Dated(dates.month_as_night(month, self._context.mid_season), By.CELL)
        return self.of_cell(heading, "week", sheet, place)

    def of_caption(self, caption: Caption, sheet: Sheet) -> Dated | None:
        """The night that a line within a sheet starts, if it names one."""
        week = Dated(NightName(caption.week), By.CELL) if caption.week else None
        return self._of_title(caption, sheet, By.CELL) or week

    def _evidence(self, tables: Sequence[Table]) -> list[Written]:
        found = dates.dates_in(self._stem)
        for table in tables:
            cells = {*table.column("date"), *table.column("week"), *table.nights_across}
            found += filter(None, map(dates.whole_date, cells))
            found += dates.dates_in(table.sheet.tab or "")
            found += [date for caption in table.captions for date in caption.dates]
        return found

    def _of_sheet(self, table: Table) -> Dated:
        """The night of rows that give none. Looked for only where some row may need it."""
        if self._context.stored:
            return Dated(self._context.stored(Path(table.sheet.file)), By.CELL)
        own_name = Dated(NightName(self._own_name(table)), By.NOTHING)
        if table.nights_across or any(table.column("date")[:1]):
            return own_name
        no_year: Dated | None = None
        for night in filter(None, self._dates_around(table)):
            # A date with no year gives way only to a full date of that same day.
            day, written = night.called.date, no_year and dates.whole_date(no_year.called.name)
            if day and (not written or dates.could_be_on(written, day)):
                return night
            no_year = no_year or night
        return no_year or own_name

    def _dates_around(self, table: Table) -> Iterator[Dated | None]:
        """What the tab's name, the title, the file's name and the secretary say, in turn."""
        sheet = table.sheet
        yield self._of_name(sheet.tab or "", Place(sheet.file, sheet.tab), By.TAB)
        if title := table.block.title:
            yield self._of_title(title, sheet, By.TITLE)
        yield self._of_name(self._stem, Place(sheet.file), By.FILE)
        if self._context.date:
            yield Dated(NightName.on(self._context.date), By.OPTION)

    def _of_name(self, name: str, place: Place, by: By) -> Dated | None:
        found = dates_in_name(name)
        return self._resolved(found[0], place, by) if len(found) == 1 else None

    def _of_title(self, caption: Caption, sheet: Sheet, by: By) -> Dated | None:
        if not caption.dates:
            return None
        written, (row, column) = next(iter(caption.dates.items()))
        place = Place(sheet.file, sheet.tab, row, column_letter(column))
        if len(caption.dates) == 1:
            return self._resolved(written, place, by)
        found = "The lines above the results hold several dates, so none of them is used."
        remedy = "Leave just the night's own date there, or give it in a Date column."
        if by is By.TITLE:
            self._problems.append(remark("several-dates", place, found, remedy))
        else:
            found += " These rows join the night above."
            about = dates.without_dates(caption.text) or "dates"
            self._problems.append(question("several-dates", place, found, remedy, about=about))
        return None

    def _resolved(self, written: Written, place: Place, by: By) -> Dated:
        night = dates.night_on(written, self._order, place)
        if isinstance(night, NightName):
            return Dated(night, by)
        # One answer settles every date in the file, so the question is put once.
        is_about_order = night.code == "ambiguous-date"
        if not (is_about_order and self._has_asked_order):
            self._problems.append(night)
        self._has_asked_order |= is_about_order
        return Dated(NightName.on(next(iter(written.readings().values()))), by)

    def _own_name(self, table: Table) -> str:
        """What a night with no date is called: after its tab, or else after its file."""
        tab, firsts = tidy(table.sheet.tab or ""), self._firsts
        is_said = tab and is_a_night(self._context.said_of(*table.block.tab_called))
        is_nameless = not tab or (
            says_nothing(tab) and sum(t.layout != "pools" for t in firsts) == 1
        )
        is_a_players = 0 in table.owners or any(one.name == tab for one in table.owners.values())
        is_a_part = proposal(tab).meaning in MEASURES or game_called(tab) or table.layout == "pools"
        is_no_night = is_nameless or is_a_players or is_a_part or _are_cards_and_totals(firsts)
        name = self._stem if is_no_night and not is_said else tab
        return dates.week_called(tab) or dates.week_called(name) or name


def _are_cards_and_totals(tables: Sequence[Table]) -> bool:
    """Whether they are two tables of players' rows, of which one goes game by game."""
    if len(tables) != 2 or any(table.has_a_row_a_game or table.nights_across for table in tables):
        return False
    return tables[0].has_a_row_a_player != tables[1].has_a_row_a_player


@lru_cache(maxsize=1024)
def session_name(typed: str) -> str:
    """A session as it stands in a night's name: in lower case, and fit for a file's name."""
    words = re.findall(r"[^\W_]+", plain(typed).replace(".", ""))
    return " ".join(word for word in words if word != "session")[:_LONGEST_NAME].strip()


def session_of(sheet: Sheet, context: Context) -> str:
    """The session of the rows that name none: as given, or by the file's and the tab's names."""
    if context.decided.session:
        return session_name(context.decided.session)
    names = plain(f"{Path(sheet.file).stem} {sheet.tab or ''}")
    return " ".join(dict.fromkeys(_WORD.findall(names.replace(".m", "m"))))


def names_a_session(heading: str) -> bool:
    return bool(_WORD.search(plain(heading)))


def with_sessions_apart(
    parts: Sequence[NightPart], context: Context, problems: list[Problem]
) -> list[NightPart]:
    """The parts, named for their sessions where a date has two or the secretary named one."""
    decided = context.decided
    earlier = {} if decided.session else decided.sheet_sessions
    known = {p: earlier and earlier.get(sheet_and_date(p.source, p.called.date)) for p in parts}
    sessions: dict[str, set[str]] = {}
    for part in parts:
        sessions.setdefault(part.called.name, set()).add(part.called.session)
    problems += _joined([part for part in parts if not known[part]], sessions)
    called = {}
    for part in parts:
        names = _shortest_names(sessions[part.called.name] - {""})
        day, only = part.called._replace(session=""), next(iter(names.values()), "")
        if session := known[part]:
            called[part] = day.in_session(session)
        elif len(set(names.values())) > 1:
            session = names.get(part.called.session)
            called[part] = day.in_session(session) if session else day
            problems += [] if session else [_which_session(part, set(names.values()))]
        elif only and decided.session:
            called[part] = day.in_session(only)
        else:
            called[part] = day._replace(session=only) if day.date else day
    # A month goes under its last day, but is not the same night as one played on that day.
    nights = {called[part] for part in parts if not part.records.has_month_totals}
    for part in parts:
        if part.records.has_month_totals and called[part] in nights:
            called[part] = called[part].in_session("month")
    return _in_natural_order([replace(part, called=called[part]) for part in parts])


def sheet_and_date(source: Source, date: datetime.date | None) -> str:
    """What a club remembers the session by that it was given for a sheet."""
    return " ".join(filter(None, (Path(source.file).name, source.tab, f"on {date}")))


def _joined(parts: Sequence[NightPart], sessions: Mapping[str, set[str]]) -> Iterator[Problem]:
    """A question where a date's only session is one night with like results that name none."""
    plain_ones = {
        (part.called.name, part.source.layout): part
        for part in parts
        if not part.called.session
        and any(record.kind in COUNTED for record in part.records.every_record())
    }
    for part in parts:
        called = part.called
        other = plain_ones.get((called.name, part.source.layout))
        is_the_only_one = called.session and sessions[called.name] == {"", called.session}
        # Two rooms of one night share no player.
        if other and is_the_only_one and not other.players.isdisjoint(part.players):
            yield question(
                "which-session",
                other.source.place(),
                f"These results name no session. Are they one night with those of "
                f"{called.title} that say {called.session}?",
                "If they are two nights, put a session such as main in the name of this file or "
                "tab, or in a Session column.",
                about=called.name,
                right="They are one night",
            )


def _shortest_names(sessions: set[str]) -> dict[str, str]:
    """Each session less the words that all share, as the tabs of `Evening league.xlsx` do."""
    if len(sessions) < 2:
        return {session: session for session in sessions}
    shared = set.intersection(*(set(session.split()) for session in sessions))
    shared -= {"am", "pm"}
    return {
        session: " ".join(word for word in session.split() if word not in shared) or session
        for session in sessions
    }


def _in_natural_order(parts: list[NightPart]) -> list[NightPart]:
    """Each date's sessions through the day, and otherwise the order in which they were met."""
    if not any(part.called.is_session for part in parts):
        return parts
    met = {day: at for at, day in enumerate(dict.fromkeys(part.called.day for part in parts))}
    return sorted(parts, key=lambda p: (met[p.called.day], session_order(p.called.session)))


def _which_session(part: NightPart, sessions: set[str]) -> Problem:
    names = listed(sorted(sessions, key=session_order))
    return question(
        "which-session",
        part.source.place(),
        f"{part.called.title} has the sessions {names}, and these results name none of them.",
        "Put the session in the name of this file or tab, or in a Session column.",
        about=part.called.name,
        right="They are a night of their own",
    )


def in_season_order(parts: Sequence[NightPart], date_order: str | None) -> list[NightPart]:
    """The parts, with numbered weeks in order among themselves, and so too dates with no year."""
    undated = dict.fromkeys(part.called for part in parts if part.called.date is None)
    weeks = {one: int(week.split()[1]) for one in undated if (week := dates.week_called(one.day))}
    parts = _in_order(parts, weeks)
    written = filter(None, (dates.whole_date(night.name) for night in undated))
    order = date_order or dates.settled_order(written)
    days = {}
    for night in undated:
        month = dates.month_called(night.day)
        could_be = (
            month._replace(second=28).days() if month else dates.days_called(night.day, order)
        )
        if len(could_be) == 1:
            days[night] = could_be.pop().timetuple().tm_yday
    span = sum((later - earlier) % _YEAR for earlier, later in pairwise(days.values()))
    is_one_file = len({part.source.file for part in parts if part.called in days}) == 1
    if not days or (is_one_file and len(days) >= _ENOUGH_TO_SHOW_AN_ORDER and span < _YEAR):
        return parts  # They were typed in order, and cover less than a year.
    # The season starts after its longest break.
    each = sorted(set(days.values()))
    _, start = max(pairwise([each[-1], *each]), key=lambda pair: (pair[1] - pair[0]) % _YEAR)
    return _in_order(parts, {night: (day - start) % _YEAR for night, day in days.items()})


def _in_order(parts: Sequence[NightPart], ranks: Mapping[NightName, int]) -> list[NightPart]:
    """The parts, with those whose nights have a rank changing places among themselves."""
    own = iter(sorted((one for one in parts if one.called in ranks), key=lambda p: ranks[p.called]))
    return [next(own) if part.called in ranks else part for part in parts]
