"""Saying what was understood of the sheets: a line for each table, and what the ranking goes by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from cribsheets.measures import BY_KEY
from cribsheets.model import COUNTED, CardTotal, Game, NightName, Record, Source
from cribsheets.output.dates import night_title
from cribsheets.pipeline import Checked
from cribsheets.problems import column_letter, counted, errors_in, listed, quoted
from cribsheets.report.ranking_words import ranked_on
from cribsheets.sheets.account import SheetAccount, TableAccount
from cribsheets.sheets.files.cells import Sheet
from cribsheets.sheets.tables.finding import Table
from cribsheets.standings.season import Season

_MOST_NIGHTS_NAMED = 2
_FIGURES_NAMED = ("points", "wins", "spread", "pegs")


@dataclass
class _Counted:
    """What one table adds to the season."""

    records: list[Record] = field(default_factory=list)
    nights: dict[NightName, None] = field(default_factory=dict)


def read_back(checked: Checked, date_order: str | None = None) -> list[str]:
    lines = [
        f"{sheet_title(account.sheet)}: {line}"
        for account, said in lines_by_sheet(checked, date_order).items()
        for line in said
    ]
    if lines and checked.unchecked.nights and not errors_in(checked.problems):
        lines.append(_what_it_goes_by(checked.unchecked))
    return lines


def sheet_title(sheet: Sheet) -> str:
    """`week3.xlsx, Games`."""
    return ", ".join(filter(None, (Path(sheet.file).name, sheet.tab)))


def lines_by_sheet(checked: Checked, date_order: str | None) -> dict[SheetAccount, list[str]]:
    by_source = _counted_by_source(checked)
    is_sound = not errors_in(checked.problems)
    lines: dict[SheetAccount, list[str]] = {}
    for sheet in checked.sheets:
        lines[sheet] = [
            " ".join(
                [_what_was_read(table, by_source, is_sound, date_order), *_not_read(table, sheet)]
            )
            for table in sheet.tables
        ]
        lines[sheet] += [_set_aside(table) for table in sheet.set_aside]
        lines[sheet] += [f"who is in {listed(marks.pools.values())}." for marks in sheet.mark_lists]
        if not lines[sheet]:
            lines[sheet].append("not read, as it has no table of results.")
    return lines


def _what_it_goes_by(season: Season) -> str:
    is_one_night = len(season.nights) == 1
    return ranked_on(season.night_ranking(season.nights[0]) if is_one_night else season.ranking)


def _counted_by_source(checked: Checked) -> dict[Source, _Counted]:
    by_source: dict[Source, _Counted] = {}
    for night in checked.unchecked.nights:
        for record in night.records.every_record():
            if record.source not in by_source:
                by_source[record.source] = _Counted()
            if record.kind in COUNTED:
                by_source[record.source].records.append(record)
                by_source[record.source].nights[night.called] = None
    return by_source


def _what_was_read(
    account: TableAccount, by_source: dict[Source, _Counted], is_sound: bool, date_order: str | None
) -> str:
    adds = by_source.get(account.table.source)
    if adds is None or not adds.records:
        rows = counted(len(account.steps), "row")
        if is_sound and account.parts and all(part.is_totals for part in account.parts):
            return f"{rows} of sums that match the other sheets, and are not counted again."
        return f"{rows} in the {account.layout} layout, of which nothing is counted."
    players = {player for record in adds.records for player in record.players}
    nights = _nights(list(adds.nights), date_order)
    return f"{_results(adds.records)}, {counted(len(players), 'player')}, {nights}."


def _results(records: Sequence[Record]) -> str:
    """`18 games in 3 rounds`, or `totals of game points and wins`."""
    by_game = [record for record in records if not isinstance(record, CardTotal)]
    if not by_game:
        given = [k for k in _FIGURES_NAMED if any(getattr(r, k) is not None for r in records)]
        is_a_tally = any(total.by_game for total in records if isinstance(total, CardTotal))
        what = "a tally, game by game, giving" if is_a_tally else "totals of"
        return f"{what} {listed(BY_KEY[key].words for key in given)}"
    games = [record for record in by_game if isinstance(record, Game)]
    said = counted(len(by_game), "game" if games else "card line")
    if games and not any(game.pegs for game in games):
        said += " with no scores"
    rounds = {record.round for record in by_game} - {""}
    return f"{said} in {counted(len(rounds), 'round')}" if rounds else said


def _nights(nights: Sequence[NightName], date_order: str | None) -> str:
    if len(nights) > _MOST_NIGHTS_NAMED:
        first, last = (night_title(night, date_order) for night in (nights[0], nights[-1]))
        return f"{len(nights)} nights from {first} to {last}"
    return listed(
        night_title(night, date_order) if night.date else f"{quoted(night.name)} (no full date)"
        for night in nights
    )


def _not_read(account: TableAccount, sheet: SheetAccount) -> Iterator[str]:
    table, grid = account.table, sheet.grid
    body = table.body
    beside = sheet.loose_cells[np.array(account.positions, dtype=np.intp)].any(axis=0)
    columns = {grid.columns[slot] for slot in np.flatnonzero(beside).tolist()}
    parts = [_column(table, at) for at in sorted(columns | table.match.unwanted)]
    passed_over = np.setdiff1d(body[sheet.loose_cells[body].any(axis=1)], account.positions)
    rows = [grid.numbers[at] for at in passed_over.tolist() if _says_more_than_a_date(table, at)]
    if rows:
        parts.append(f"{'row' if len(rows) == 1 else 'rows'} {listed(rows)}")
    if parts:
        yield f"Not read: {', '.join(parts)}."
    if account.left_out:
        yield f"Left out: {listed(f'row {step.number}' for step in account.left_out)}."


def _says_more_than_a_date(table: Table, position: int) -> bool:
    dates = {table.match.columns.get(name) for name in ("date", "week", "session")}
    return not table.grid.row(position).keys() <= dates


def _column(table: Table, at: int) -> str:
    heading = table.match.headings.get(at)
    return f"{column_letter(at)} ({heading})" if heading else column_letter(at)


def _set_aside(table: Table) -> str:
    return f"the table at row {table.heading_row} is not read."
