"""The cells that may say who is in a pool, night by night. `checks/marks.py` judges them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache

from cribsheets.core.model import Mark, NightName, PoolMarks, Source
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.blocks import label_of
from cribsheets.sheets.dates import same_day
from cribsheets.sheets.dating import By, Calendar, Dated, NightPart, session_of
from cribsheets.sheets.entries import walk
from cribsheets.sheets.labels import Column
from cribsheets.sheets.measures import counts_up
from cribsheets.sheets.records.row import Reader
from cribsheets.sheets.roles import Reading
from cribsheets.sheets.row_labels import pool_named
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import is_dash, plain, yes_or_no
from cribsheets.sheets.words import IGNORE, POOL, is_plain_heading

IN_AND_OUT = "both in and out"
"""The mark of someone who stands twice in a list."""
NO_NAMES, OTHER_NIGHT, IN_DOUBT = " (with no names)", " (for ", "?"
"""What follows a heading if its marks are nobody's, fit no one night, or were stored unsettled."""

_AMOUNT = re.compile(r"(?:[$£€¥]|kr\.?)? ?([0-9]{0,7}[.,]?[0-9]{1,2}) ?(?:[$£€¥]|kr\.?|([pc¢]))?")
_OWN_TICK = re.compile(r"\D{1,2}\.?")
_WORDS = {"in": True, "paid": True, "out": False}
_List = tuple[NightName, str, tuple[Mark, ...]]
"""A night, what is to follow the heading, and the night's cells."""


def amount_in(text: str) -> Decimal | None:
    """The sum in `5`, `$5.00`, `0,50 €` or `50p`."""
    match = _AMOUNT.fullmatch(plain(text))
    return Decimal(match[1].replace(",", ".")) / (100 if match[2] else 1) if match else None


def says_in(text: str, stakes: Sequence[Decimal]) -> bool | None:
    """True for a tick or a stake, False for a blank or a no, and None for anything else."""
    amount = amount_in(text)
    if not text or is_dash(text) or amount == 0:
        return False
    return True if amount in stakes else _WORDS.get(plain(text), yes_or_no(text))


def marks_under(heading: str) -> str:
    """The subject of her answer as to which pool a heading stands for."""
    return f"marks under {heading}"


def with_pool_marks(
    parts: Sequence[NightPart], sheets: Sequence[SheetAccount], reader: Reader
) -> list[NightPart]:
    """The parts, each with all the marks of its night: any of them may yet be dropped as a copy."""
    if not reader.rules.pools:
        return list(parts)
    marks = _MarkReader(parts, sheets, reader)
    found: dict[NightName, list[PoolMarks]] = {part.called: [] for part in parts}
    for sheet in sheets:
        for table, is_counted in marks.tables_on(sheet):
            for night, column in marks.columns_in(table, is_counted):
                found.setdefault(night, []).append(column)
        for night, column in marks.bare_names_on(sheet):
            found[night].append(column)
    return [replace(p, records=replace(p.records, pool_marks=found[p.called])) for p in parts]


class _MarkReader:
    def __init__(self, parts: Sequence[NightPart], sheets: Sequence[SheetAccount], reader: Reader):
        self._reader, self._parts = replace(reader, problems=[]), parts
        self._stakes = [pool.stake for pool in reader.rules.pools]
        self._parts_of: dict[Source, list[NightPart]] = {}
        self._on_day: dict[str, list[NightPart]] = {}
        for part in parts:
            self._on_day.setdefault(part.called.day, []).append(part)
            self._parts_of.setdefault(part.source, []).append(part)
        files: dict[str, list[Table]] = {}
        for sheet in sheets:
            files.setdefault(sheet.sheet.file, []).extend(sheet.every_table)
        self._calendar = cache(lambda file: Calendar(files[file], reader.context, []))
        self._nights_of = cache(self._nights_fitting)

    def tables_on(self, sheet: SheetAccount) -> list[tuple[Table, bool]]:
        """Each table, and whether it is counted. A list goes on past a row such as `Ben, pd`."""
        tables: list[tuple[Table, bool]] = []
        for table in sorted(sheet.every_table, key=lambda t: (t.block.columns[0], t.heading_row)):
            above, is_counted = tables[-1] if tables else (table, False)
            at, is_aside = above.source.columns.get("player", -1), table in sheet.set_aside
            name = table.headings.get(at, "Name") if above.source not in self._parts_of else "Name"
            goes_on = is_aside and not any(map(table.grid.follows_a_gap, table.block.headings))
            if tables and goes_on and not is_plain_heading(name):
                rows = [*above.block.body, *table.block.headings, *table.block.body]
                tables[-1] = replace(above, block=replace(above.block, body=rows)), is_counted
            else:
                tables.append((table, not is_aside))
        return tables

    def columns_in(self, table: Table, is_counted: bool) -> Iterator[tuple[NightName, PoolMarks]]:
        """Each of a table's columns of marks, once for each night that it may be for."""
        for column in table.reading.columns:
            if not (heading := self._heading_of(column, table, is_counted)):
                continue
            columns = {**table.source.columns, "mark": column.at}
            top = {"heading": table.place(table.heading_row, column.at)}
            source = replace(table.source, layout="pools", columns=columns, elsewhere=top)
            in_doubt = table.is_stored and heading.endswith(IN_DOUBT)
            heading = heading.removesuffix(IN_DOUBT) if in_doubt else heading
            is_beside = table.source in self._parts_of and not column.label.night
            lists = self._beside(table, column) if is_beside else self._listed(table, column)
            for night, ending, cells in lists:
                own = tuple(cell for cell in cells if says_in(cell.typed, ()) is not False)
                yield night, PoolMarks(source, heading + ending, cells=own, in_doubt=in_doubt)

    def bare_names_on(self, sheet: SheetAccount) -> Iterator[tuple[NightName, PoolMarks]]:
        """A tab that holds only a list of names, and names a pool, may say who is in it."""
        grid, tab, file = sheet.grid, sheet.sheet.tab, sheet.sheet.file
        if sheet.tables or len(grid.columns) > 1:
            return
        [at], people = grid.columns, self._reader.people
        texts = dict(zip(grid.numbers, map(str, grid.cells[:, 0]), strict=True))
        titles = [label_of(sheet.sheet), *texts.values()]
        title = next((one for one in titles if pool_named(one, self._reader.rules)), "")
        names = {row: text for row, text in texts.items() if text != title}
        if title and any(map(people.is_player, names.values())):
            cells = tuple(Mark(row, people.named_in(text), "yes") for row, text in names.items())
            source = Source(file, tab, "pools", {"player": at, "mark": at, "heading": at})
            nights = dict.fromkeys(part.called for part in self._parts if part.source.file == file)
            ending = "" if len(nights) == 1 else f"{OTHER_NIGHT}some night)"
            for night in nights:
                yield night, PoolMarks(source, f"the list {title}{ending}", cells=cells)

    def _heading_of(self, column: Column, table: Table, is_counted: bool) -> str:
        """What a column of ticks or stakes goes by from week to week. Empty for any other."""
        if column.role.startswith(POOL) and is_counted:
            return column.role.removeprefix(POOL)
        is_read = column.role if is_counted else column.role in (IGNORE, "player")
        if is_read or column.meaning not in ("", "other") or table.is_stored:
            return ""
        heading = column.words or f"no heading in {label_of(table.sheet) or 'a list'}"
        cells = [str(cell) for cell in table.grid.down(column.at, table.block.body) if cell]
        others = [cell for cell in cells if says_in(cell, self._stakes) is None]
        ticks = sum(bool(says_in(cell, self._stakes)) for cell in cells)
        # One short word all down a list, such as pd, is a tick of her own.
        if len(others) > 1 == len(set(others)) and not table.has_a_row_a_game:
            ticks += bool(_OWN_TICK.fullmatch(others[0]))
        is_known = self._reader.context.decided.answer_to(marks_under(heading))
        amounts = sum(bool(amount_in(cell)) for cell in others)
        are_marks = ticks >= max(amounts, 1) and not counts_up(column)
        return heading if is_known or are_marks else ""

    def _beside(self, table: Table, column: Column) -> Iterator[_List]:
        """The marks on the rows of a table of results."""
        down = table.grid.down(column.at, table.block.body)
        typed = dict(zip(table.row_numbers, down, strict=True))
        for part in self._parts_of[table.source]:
            whose = [(line.row, line.holders) for line in part.records.card_lines]
            whose += [(total.row, (total.player,)) for total in part.records.totals]
            cells = tuple(Mark(row, who, str(typed[row])) for row, who in whose)
            yield part.called, "" if cells and not table.has_a_row_a_game else NO_NAMES, cells

    def _listed(self, table: Table, column: Column) -> Iterator[_List]:
        """The marks of a list of names. Those of no one night go to any that they may be for."""
        calendar, columns = self._calendar(table.sheet.file), table.reading.columns
        labels = {one: one.label.night for one in columns if one.label.night}
        across = {c: calendar.of_heading(labels[c], table.sheet, table.place()) for c in labels}
        read = Reading([replace(c, role=POOL) if c is column else c for c in columns], "pools")
        dated: dict[Dated, list[Mark]] = {}
        for step in walk(replace(table, reading=read), self._reader, calendar):
            if (when := across.get(column, step.night)) and (name := step.cells.get("player")):
                typed = str(step.typed[table.grid.slots[column.at]])
                mark = Mark(step.number, self._reader.people.named_in(str(name)), typed)
                dated.setdefault(when, []).append(mark)
        for when, marks in dated.items():
            cells = tuple(marks if table.is_stored else self._once_each(marks))
            if nights := self._nights_of(when, table):
                ending = "" if len(nights) == 1 else f"{OTHER_NIGHT}some night)"
                yield from ((night, ending, cells) for night in nights)
            elif names := {m.players for m in cells if says_in(m.typed, ()) is not False}:
                # With a slip in their date, they are missing from some night's list.
                lists = [one for one in dated if names & {m.players for m in dated[one]}]
                lists += filter(None, across.values())
                had = {night for one in lists for night in self._nights_of(one, table)}
                lacking = [part.called for part in self._parts if part.called not in had]
                for night in sorted(lacking, key=lambda one: _days_apart(one, when.called))[:1]:
                    yield night, f"{OTHER_NIGHT}{when.called.name})", cells

    def _once_each(self, marks: Sequence[Mark]) -> list[Mark]:
        inside = {mark.players for mark in marks if says_in(mark.typed, self._stakes)}
        both = inside & {m.players for m in marks if m.typed and says_in(m.typed, ()) is False}
        return [m._replace(typed=IN_AND_OUT) if m.players in both else m for m in marks]

    def _nights_fitting(self, when: Dated, table: Table) -> list[NightName]:
        """The nights of results that fit a list's date, and are nearest to it."""
        own, parts, file = when.called, self._parts, table.sheet.file
        if self._reader.context.is_stored:
            return [own]
        is_said = when.by is not By.NOTHING or own.name.startswith("Week ")
        if is_said and not (when.by is By.FILE and any(p.source.file == file for p in parts)):
            parts = self._on_day.get(own.day) or [p for p in parts if same_day(own, p.called)]
        session = session_of(table.sheet, self._reader.context)
        parts = [one for one in parts if session and one.called.session == session] or parts
        in_file = [one for one in parts if one.source.file == file]
        parts = [one for one in in_file if one.source.tab == table.sheet.tab] or in_file or parts
        return list(dict.fromkeys(part.called for part in parts))


def _days_apart(one: NightName, other: NightName) -> int:
    return abs((one.date - other.date).days) if one.date and other.date else 0
