"""Reading one table into a part for every night that it speaks of."""

from collections.abc import Collection
from copy import deepcopy

from cribsheets.model import NightName, NightRecords
from cribsheets.problems import Problem
from cribsheets.rules import Rules
from cribsheets.sheets.account import TableAccount
from cribsheets.sheets.options import STRUCK_ROWS, ReadOptions
from cribsheets.sheets.parts import NightPart
from cribsheets.sheets.rows.columns import across_column
from cribsheets.sheets.rows.footers import not_a_player
from cribsheets.sheets.rows.people import People
from cribsheets.sheets.rows.row import Reader, Row
from cribsheets.sheets.sessions import session_name, session_of
from cribsheets.sheets.tables.dating import Calendar, Dated
from cribsheets.sheets.tables.finding import Table
from cribsheets.sheets.tables.walk import Step, walk


def read_table(
    table: Table,
    calendar: Calendar,
    people: People,
    rules: Rules,
    options: ReadOptions,
    problems: list[Problem],
) -> TableAccount:
    """The table's results.

    A label that was left out at an earlier import is left out again where its row does not fit the
    players. Where it does fit, it may be a newcomer's name, and is asked about.
    """
    labels = _left_out_earlier(table, people, options)
    if not labels:
        return _read(table, calendar, people, rules, options, problems)
    trial: list[Problem] = []
    _read(table, calendar, deepcopy(people), rules, options, trial)
    misfits = {p.row for p in trial if p.code == "not-a-player" and p.about in labels}
    account = _read(table, calendar, people, rules, options, problems, misfits)
    rows = {str(step.cells.get("player")): step.number for step in account.steps}
    for label in sorted(labels & rows.keys()):
        place = table.source.place(rows[label], "player")
        problems.append(not_a_player(label, place, "a row so labelled was left out before"))
    return account


def _left_out_earlier(table: Table, people: People, options: ReadOptions) -> set[str]:
    """The labels of this table's rows that an earlier import was told to leave out."""
    if not options.left_out_before:
        return set()
    labels = {str(cell) for cell in table.column("player")}
    return {one for one in labels if options.left_out_earlier(one) and _may_go(one, table, people)}


def _read(
    table: Table,
    calendar: Calendar,
    people: People,
    rules: Rules,
    options: ReadOptions,
    problems: list[Problem],
    misfits: Collection[int | None] = (),
) -> TableAccount:
    across = {across_column(at): heading for at, heading in table.match.across.items()}
    reader = Reader(
        table.wanted, table.source, rules, people, problems, options, across, table.column
    )
    nights = _Nights(table, options)
    if table.has_nights_across:
        for at in table.match.across:
            night = _night_at_the_head(table, at, calendar, options)
            reader.nights[across_column(at)] = nights.records_of(night)
    steps, left_out = [], []
    for step in walk(table, reader, calendar):
        if step.number in misfits or _is_left_out(step, table, reader):
            left_out.append(step)
        else:
            steps.append(step)
    table.match.layout.read(
        Row(
            reader, step.number, step.cells, nights.records_of(step.night, step.session), step.round
        )
        for step in steps
    )
    results = [step for step in steps if step.number not in reader.passed_over]
    return TableAccount(table, results, nights.filled_parts(), left_out)


def _night_at_the_head(
    table: Table, at: int, calendar: Calendar, options: ReadOptions
) -> Dated | None:
    if options.is_stored and len(table.match.across) == 1:
        return calendar.sheet_nights[table.sheet]
    place = table.place(table.heading_row, at)
    return calendar.of_heading(table.match.across[at], table.sheet, place)


def _is_left_out(step: Step, table: Table, reader: Reader) -> bool:
    options = reader.options
    if not options.leave_out and not options.left_out_before:
        return False
    if step.number in table.struck_rows:
        return options.leaves_out(STRUCK_ROWS) or options.left_out_earlier(STRUCK_ROWS)
    label = str(step.cells.get("player", ""))
    return options.leaves_out(label) and _may_go(label, table, reader.people)


def _may_go(label: str, table: Table, people: People) -> bool:
    """Whether a row with this label may be left out. A member's never is."""
    return table.has_a_row_a_player and people.roster.known_as(label) is None


class _Nights:
    """The parts of one table, each made when its first row is met."""

    def __init__(self, table: Table, options: ReadOptions) -> None:
        self._source = table.source
        self._options = options
        self._session = session_of(table.sheet, options)
        self._parts: dict[tuple[NightName, str], NightPart] = {}

    def records_of(self, night: Dated | None, typed_session: str = "") -> NightRecords:
        """Where a row goes. One whose date cannot be read is checked, and then goes nowhere."""
        if night is None:
            return NightRecords()
        key = (night.called, session_name(typed_session) if typed_session else "")
        if key not in self._parts:
            self._parts[key] = self._new_part(night, key[1] or self._session)
        return self._parts[key].records

    def filled_parts(self) -> list[NightPart]:
        return [
            part
            for part in self._parts.values()
            if part.records != NightRecords(confirmed=part.records.confirmed)
        ]

    def _new_part(self, night: Dated, session: str) -> NightPart:
        called = night.called if self._options.is_stored else night.called._replace(session=session)
        confirmed = {self._source} if self._options.length_confirmed else set()
        return NightPart(self._source, called, night.by, NightRecords(confirmed=confirmed))
