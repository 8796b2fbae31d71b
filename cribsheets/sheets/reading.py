"""Reading every table in the files, each into a part for every night that it speaks of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from cribsheets.disk import NAMES_TAB
from cribsheets.model import NightName, NightRecords, Source
from cribsheets.names import Roster, name_key
from cribsheets.problems import NOWHERE, Place, Problem, Stop, error, errors_in, listed, quoted
from cribsheets.rules import Rules
from cribsheets.sheets.files.opening import read_sheets, sheet_files
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.rows.columns import across_column
from cribsheets.sheets.rows.people import People
from cribsheets.sheets.rows.row import Reader
from cribsheets.sheets.tables.dating import By, Calendar, Dated
from cribsheets.sheets.tables.finding import Table, find_tables
from cribsheets.sheets.tables.headings import Recogniser
from cribsheets.sheets.tables.no_table import no_table
from cribsheets.sheets.tables.surroundings import heading_faults, unread_results
from cribsheets.sheets.tables.walk import walk


@dataclass(eq=False)
class NightPart:
    """What one table says of one night."""

    source: Source
    called: NightName
    by: By
    records: NightRecords = field(default_factory=NightRecords)

    @property
    def is_totals(self) -> bool:
        return self.records.is_only_totals


def read_tables(
    paths: Sequence[Path],
    rules: Rules,
    options: ReadOptions,
    roster: Roster,
    problems: list[Problem],
    progress: Callable[[str], None],
) -> list[NightPart]:
    try:
        files = list(_tables_by_file(paths, options, problems, progress))
    except Stop as stop:
        problems += stop.problems
        return []
    progress("Reading the results")
    names = (table.column(c) for table in chain(*files) for c in table.match.layout.columns.names)
    people = People(chain.from_iterable(names), roster)
    parts: list[NightPart] = []
    for tables in files:
        calendar = Calendar(tables, options, problems)
        for table in tables:
            faults = heading_faults(table)
            problems += faults
            if errors_in(faults):
                continue
            problems += unread_results(table)
            reader = Reader(table.match.layout.columns, table.source, rules, people, problems, {})
            parts += _read_table(table, reader, calendar, options)
    problems += people.similar_names()
    return parts


def _tables_by_file(
    paths: Sequence[Path],
    options: ReadOptions,
    problems: list[Problem],
    progress: Callable[[str], None],
) -> Iterator[list[Table]]:
    recogniser = Recogniser(options.columns)
    chosen = {name_key(tab): tab for tab in options.tabs}
    tabs: dict[str, str] = {}

    def wanted(tab: str) -> bool:
        if tab == NAMES_TAB:
            return False
        tabs[name_key(tab)] = tab
        return not chosen or name_key(tab) in chosen

    for path in sheet_files(paths, problems):
        progress(f"Reading {path.name}")
        try:
            sheets = read_sheets(path, wanted, recogniser.is_heading)
        except Stop as stop:
            problems += stop.problems
            continue
        found = {sheet: find_tables(sheet, recogniser) for sheet in sheets if not sheet.cells.empty}
        if not found and (sheets or not chosen):
            problems.append(
                error("empty-file", Place(str(path)), "The sheet is empty.", "Type the games.")
            )
        unread = [sheet for sheet, tables in found.items() if not tables]
        skipped = len(unread) < len(found) and not chosen
        # Where no tab can be read, the first is as good as all to say why.
        problems += [
            no_table(sheet, recogniser, skipped)
            for sheet in unread[: None if any(found.values()) else 1]
        ]
        if any(found.values()):
            yield list(chain.from_iterable(found.values()))
    for key in [key for key in chosen if key not in tabs]:
        remedy = (
            f"The tabs are {listed(tabs.values(), 40)}." if tabs else "Only workbooks have tabs."
        )
        problems.append(
            error("no-such-tab", NOWHERE, f"There is no tab {quoted(chosen[key])}.", remedy)
        )


def _read_table(
    table: Table, reader: Reader, calendar: Calendar, options: ReadOptions
) -> list[NightPart]:
    parts: dict[NightName, NightPart] = {}
    first = calendar.sheet_nights[table.sheet]

    def night_for(dated: Dated) -> NightRecords:
        if dated.called not in parts:
            parts[dated.called] = NightPart(table.source, dated.called, dated.by)
            if options.length_confirmed:
                parts[dated.called].records.confirmed.add(table.source)
        return parts[dated.called].records

    for at, heading in table.match.nights.items():
        place = table.source.place(table.heading_row, across_column(at))
        is_named_by_file = options.stored and len(table.match.nights) == 1
        dated = first if is_named_by_file else calendar.of_cell(heading, "date", table.sheet, place)
        reader.nights[across_column(at)] = night_for(dated) if dated else NightRecords()
    follows_dates = not options.stored and not table.match.nights
    table.match.layout.read(
        walk(table, reader, calendar if follows_dates else None, night_for, first)
    )
    return [
        part
        for part in parts.values()
        if part.records != NightRecords(confirmed=part.records.confirmed)
    ]
