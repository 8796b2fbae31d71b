"""From files to records: every table that counts is read, and every other cell is judged."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

from cribsheets.core.disk import NAMES_TAB
from cribsheets.core.names import Roster, name_key
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, error
from cribsheets.core.rules import Rules
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.context import Context
from cribsheets.sheets.dating import (
    NightPart,
    in_season_order,
    with_sessions_apart,
)
from cribsheets.sheets.doubts.dates import date_doubts, with_strays_settled
from cribsheets.sheets.doubts.readings import misfits
from cribsheets.sheets.doubts.tables import tables_that_count
from cribsheets.sheets.doubts.unread import unread
from cribsheets.sheets.files.cells import Size, check_results
from cribsheets.sheets.files.opening import read_sheets, sheet_files
from cribsheets.sheets.kinds import CellGrid, Is
from cribsheets.sheets.labels import check_answers
from cribsheets.sheets.pool_marks import with_pool_marks
from cribsheets.sheets.records.people import People
from cribsheets.sheets.records.row import Reader
from cribsheets.sheets.table_reading import read_file_tables
from cribsheets.sheets.tables import Table, find_tables
from cribsheets.sheets.words import is_heading

_MOST_TABS_NAMED = 40


class SheetsRead(NamedTuple):
    parts: list[NightPart]
    sheets: list[SheetAccount]
    people: People


def read_tables(
    paths: Sequence[Path],
    rules: Rules,
    context: Context,
    roster: Roster,
    problems: list[Problem],
    progress: Callable[[str], None],
) -> SheetsRead:
    """What some files say of each night, what became of their cells, and whom they name."""
    try:
        check_answers(context)
        files = list(_tabs_by_file(paths, context, problems, progress))
        progress("Reading the results")
        found = [find_tables(grids, rules, context) for grids in files]
        counted = tables_that_count(found, context, problems)
        if not context.is_stored:
            for table, so_far in zip(counted, accumulate(map(_results_in, counted)), strict=True):
                check_results(table.place(), so_far)
    except Stop as stop:
        problems += stop.problems
        return SheetsRead([], [], People([], roster))
    people = People(chain.from_iterable(t.names for t in counted if t.layout != "pools"), roster)
    reader, wanted = Reader(rules, people, problems, context), set(counted)
    by_file = [_read_file(*file, wanted, reader) for file in zip(files, found, strict=True)]
    sheets = list(chain.from_iterable(by_file))
    parts = [part for sheet in sheets for table in sheet.tables for part in table.parts]
    problems += unread(by_file, people, context)
    problems += (one for sheet in sheets for table in sheet.tables for one in misfits(table, rules))
    if not context.is_stored:
        problems += date_doubts(by_file)
        parts = with_strays_settled(parts, context.decided, problems)
        parts = with_sessions_apart(parts, context, problems)
        parts = in_season_order(parts, context.decided.date_order)
    parts = with_pool_marks(parts, sheets, reader)
    return SheetsRead(parts, sheets, people)


def _results_in(table: Table) -> int:
    """At most: one for each row, or for each filled cell under the headings that run across."""
    runs = {column.label: column.at for column in table.figures if column.is_labelled}
    kinds = table.grid.kinds_at(table.block.body, list(runs.values()))
    return int((kinds != Is.BLANK).sum()) if runs else len(kinds)


def _read_file(
    grids: Sequence[CellGrid], tables: Sequence[Table], counted: set[Table], reader: Reader
) -> list[SheetAccount]:
    own = [table for table in tables if table in counted]
    accounts = read_file_tables(own, reader) if own else {}
    by_tab: dict[CellGrid, list[Table]] = {grid: [] for grid in grids}
    for table in tables:
        by_tab[table.grid].append(table)
    return [
        SheetAccount(
            grid,
            tables=[accounts[table] for table in on_it if table in counted],
            set_aside=[table for table in on_it if table not in counted],
        )
        for grid, on_it in by_tab.items()
    ]


def _tabs_by_file(
    paths: Sequence[Path],
    context: Context,
    problems: list[Problem],
    progress: Callable[[str], None],
) -> Iterator[list[CellGrid]]:
    """The wanted tabs that have anything on them, for each file that can be opened."""
    asked_for = {name_key(tab): tab for tab in context.decided.tabs}
    met: dict[str, str] = {}

    def wants(tab: str) -> bool:
        if tab == NAMES_TAB:
            return False
        met[name_key(tab)] = tab
        return not asked_for or name_key(tab) in asked_for

    # What a club has stored already is never too much.
    size = None if context.is_stored else Size()
    for path in sheet_files(paths, problems):
        progress(f"Reading {path.name}")
        try:
            sheets = read_sheets(path, wants, lambda s: is_heading(context.said_of(s) or s), size)
        except Stop as stop:
            problems += stop.problems
            continue
        if grids := [
            CellGrid(sheet) for sheet in map(context.corrected, sheets) if not sheet.cells.empty
        ]:
            yield grids
        elif sheets or not asked_for:
            found = "The sheet is empty."
            problems.append(error("empty-file", Place(str(path)), found, "Type the games."))
    tabs = f"The tabs are {listed(met.values(), _MOST_TABS_NAMED)}." if met else ""
    for tab in (tab for key, tab in asked_for.items() if key not in met):
        found, remedy = f"There is no tab {quoted(tab)}.", tabs or "Only workbooks have tabs."
        problems.append(error("no-such-tab", NOWHERE, found, remedy))
