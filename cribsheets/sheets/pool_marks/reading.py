"""From the lists of marks to who is in each pool on each night."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cribsheets.model import NightName, PoolMarks, Side, Source
from cribsheets.names import together
from cribsheets.pools import pool_key
from cribsheets.problems import Place, Problem, listed, quoted, warning
from cribsheets.rules import Rules
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.lists.names import whole_name
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.other_things import is_only_a_footer
from cribsheets.sheets.parts import NightPart
from cribsheets.sheets.pool_marks.finding import MarkList
from cribsheets.sheets.pool_marks.lifting import is_on_rows_of
from cribsheets.sheets.pool_marks.nights import ListCalendar
from cribsheets.sheets.pool_marks.unread import unread_marks
from cribsheets.sheets.pool_marks.values import amount_in, says_in
from cribsheets.sheets.rows.people import People
from cribsheets.sheets.rows.row import is_total
from cribsheets.sheets.tables.headings import Recogniser


class _MarkedRow(NamedTuple):
    position: int
    night: NightName
    players: Side


def with_pool_marks(
    parts: Sequence[NightPart],
    sheets: Sequence[SheetAccount],
    people: People,
    rules: Rules,
    options: ReadOptions,
    problems: list[Problem],
) -> list[NightPart]:
    """The parts, each with all the marks of its night: any of them may yet be dropped as a copy."""
    if rules.pools and not options.stored:
        recogniser = Recogniser(options.columns)
        for sheet in sheets:
            problems += unread_marks(sheet, rules.pools, recogniser)
    marked = [sheet for sheet in sheets if sheet.mark_lists]
    if not marked:
        return list(parts)
    reader = _MarkReader(parts, people, rules, options, problems)
    for sheet in marked:
        reader.read(sheet)
    return [
        replace(part, records=replace(part.records, pool_marks=reader.marks.get(part.called, [])))
        for part in parts
    ]


class _MarkReader:
    def __init__(
        self,
        parts: Sequence[NightPart],
        people: People,
        rules: Rules,
        options: ReadOptions,
        problems: list[Problem],
    ) -> None:
        self.marks: dict[NightName, list[PoolMarks]] = {}
        self._parts, self._people, self._rules = parts, people, rules
        self._options, self._problems = options, problems
        self._players: dict[NightName, set[str]] = {}
        for part in parts:
            self._players.setdefault(part.called, set()).update(part.players)

    def read(self, sheet: SheetAccount) -> None:
        calendar = ListCalendar(sheet.mark_lists, self._parts, self._options)
        for marks in sheet.mark_lists:
            own = [one.table.source for one in sheet.tables if is_on_rows_of(marks, one.table)]
            rows = list(self._own_rows(marks, own[0]) if own else self._named(marks, calendar))
            source = Source(sheet.sheet.file, sheet.sheet.tab, "pools", marks.columns)
            for at, pool in marks.pools.items():
                inside: dict[NightName, set[str]] = {row.night: set() for row in rows}
                for row in rows:
                    inside[row.night].update(self._put_in(marks, row, at))
                if not own:
                    self._problems += _also_marked_out(marks, rows, at, inside)
                for night, players in inside.items():
                    found = PoolMarks(source, pool, frozenset(players))
                    self.marks.setdefault(night, []).append(found)

    def _own_rows(self, marks: MarkList, source: Source) -> Iterator[_MarkedRow]:
        """The rows of a table of results, with whomever and whichever night each is for."""
        positions = {marks.grid.numbers[at]: at for at in range(marks.heading, marks.end)}
        for part in self._parts:
            if part.source is source:
                whose = [(line.row, line.holders) for line in part.records.card_lines]
                whose += [(total.row, (total.player,)) for total in part.records.totals]
                for number, players in whose:
                    if number in positions:
                        yield _MarkedRow(positions[number], part.called, players)

    def _named(self, marks: MarkList, calendar: ListCalendar) -> Iterator[_MarkedRow]:
        """The rows of a table of names. A blank date repeats the one above."""
        nights: dict[Cell, NightName | None] = {}
        dated: Cell = ""
        for position in marks.rows:
            cells = marks.grid.row(position)
            own = {column: cells.get(at, "") for column, at in marks.columns.items()}
            dated = own.get("date") or own.get("week") or dated
            if dated not in nights:
                nights[dated] = calendar.night_of(marks, dated)
                if nights[dated] is None:
                    self._problems.append(_no_night(marks, position if dated else marks.heading))
            name = whole_name({"name": str(own["player"]), "last": str(own.get("surname", ""))})
            if night := nights[dated]:
                yield _MarkedRow(position, night, self._people.named_in(name) if name else ())

    def _put_in(self, marks: MarkList, row: _MarkedRow, at: int) -> Side:
        """Whom one cell puts in its pool."""
        cell, pool = marks.grid.row(row.position).get(at, ""), marks.pools[at]
        is_in = says_in(cell)
        played = self._players.get(row.night, set())
        players = tuple(player for player in row.players if player in played)
        label = together(row.players)
        is_a_sum = not players and (not label or is_total(label) or is_only_a_footer(label))
        if is_in is False or is_a_sum:
            return ()
        place = marks.place(row.position, at)
        if is_in is None:
            found = f"{quoted(cell)} is no mark, so {label} is not in {pool}."
            remedy = "Type yes, x or the stake, or leave it blank."
            self._problems.append(warning("bad-mark", place, found, remedy))
            return ()
        if strangers := [player for player in row.players if player not in played]:
            found = (
                f"{listed(strangers)} is marked for {pool}, but has no results for "
                f"{row.night.name} and is left out of it."
            )
            remedy = "Type the name as it stands in the results."
            self._problems.append(warning("marked-but-absent", place, found, remedy))
        if players:
            self._problems += self._other_amount(cell, pool, row, place)
        return players

    def _other_amount(self, cell: Cell, name: str, row: _MarkedRow, place: Place) -> list[Problem]:
        amount, date = amount_in(cell), row.night.date
        stakes = [
            pool.stake
            for pool in self._rules.pools
            if pool.key == pool_key(name) and (date is None or pool.covers(date))
        ]
        # A pair's row may hold the stake of each, or of both.
        expected = {stake * times for stake in stakes for times in (1, len(row.players))}
        if amount is None or not stakes or amount in expected:
            return []
        found = (
            f"{quoted(cell)} is not the stake of {name}, which is {stakes[-1]}. "
            "It is only a mark, and the stake is what counts."
        )
        remedy = "Type the stake or x. If the stake has changed, change it in the house rules."
        return [warning("not-the-stake", place, found, remedy)]


def _also_marked_out(
    marks: MarkList, rows: Sequence[_MarkedRow], at: int, inside: Mapping[NightName, set[str]]
) -> Iterator[Problem]:
    """A warning at each no that another row of the same list overrules."""
    for row in rows:
        cell = marks.grid.row(row.position).get(at, "")
        if cell and says_in(cell) is False and (both := inside[row.night] & set(row.players)):
            found = f"{listed(sorted(both))} is marked both in and out of {marks.pools[at]}."
            remedy = "That counts as in. Take out the row that is wrong."
            yield warning("bad-mark", marks.place(row.position, at), found, remedy)


def _no_night(marks: MarkList, position: int) -> Problem:
    return warning(
        "marks-without-night",
        marks.place(position, marks.columns["player"]),
        f"These marks for {listed(marks.pools.values())} fit no one night among the results that "
        "came with them, so they are not used.",
        "Put the night's date in a Date column, or in the name of the tab or the file, and give "
        "them together with that night's results.",
    )
