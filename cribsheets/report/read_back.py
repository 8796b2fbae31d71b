"""Saying what was understood of the sheets: a line for each table, and what the ranking goes by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cribsheets.core.measures import BY_KEY
from cribsheets.core.model import COUNTED, CardTotal, Game, NightName, Record, Source
from cribsheets.core.problems import blockers_in, column_letter
from cribsheets.core.wording import counted, listed, quoted
from cribsheets.output.dates import night_title
from cribsheets.pipeline import Checked
from cribsheets.report.figures import ranked_on
from cribsheets.sheets.account import SheetAccount, TableAccount
from cribsheets.sheets.files.cells import Sheet
from cribsheets.sheets.tables import Table
from cribsheets.sheets.words import CARDS_SEEN, POOL, SENT, WHEN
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
    lines += [
        f"{place._replace(file=one.file)}: read as {quoted(one.right)}, which you corrected from "
        f"{quoted(one.typed)}."
        for place, one in checked.corrected.applied.items()
    ]
    if lines and checked.unchecked.nights and not blockers_in(checked.problems):
        lines.append(_what_it_goes_by(checked.unchecked))
    return lines


def sheet_title(sheet: Sheet) -> str:
    """`week3.xlsx, Games`."""
    return ", ".join(filter(None, (Path(sheet.file).name, sheet.tab)))


def lines_by_sheet(checked: Checked, date_order: str | None) -> dict[SheetAccount, list[str]]:
    by_source = _counted_by_source(checked)
    is_sound = not blockers_in(checked.problems)
    lines: dict[SheetAccount, list[str]] = {}
    for sheet in checked.sheets:
        lines[sheet] = [
            " ".join([_what_was_read(table, by_source, is_sound, date_order), *_not_read(table)])
            for table in sheet.tables
        ]
        lines[sheet] += [
            _set_aside(table) for table in sheet.set_aside if sheet.tables or table.layout
        ]
        if not lines[sheet]:
            is_left_out = any(table.is_left_out for table in sheet.set_aside)
            reason = "you have said so" if is_left_out else "it has no table of results"
            lines[sheet].append(f"not read, as {reason}.")
    return lines


def _what_it_goes_by(season: Season) -> str:
    is_one_night = len(season.nights) == 1
    ranking = season.night_ranking(season.nights[0]) if is_one_night else season.ranking
    return ranked_on(ranking, is_for_her=True)


def _counted_by_source(checked: Checked) -> dict[Source, _Counted]:
    by_source: dict[Source, _Counted] = {}
    for night in checked.unchecked.nights:
        for record in night.records.every_record():
            source = record.source.whole
            if source not in by_source:
                by_source[source] = _Counted()
            if record.kind in COUNTED:
                by_source[source].records.append(record)
                by_source[source].nights[night.called] = None
    return by_source


def _what_was_read(
    account: TableAccount, by_source: dict[Source, _Counted], is_sound: bool, date_order: str | None
) -> str:
    table = account.table
    adds = by_source.get(table.source)
    if table.layout == "pools":
        pools = (c.role.removeprefix(POOL) for c in table.columns if c.role.startswith(POOL))
        return f"who is in {listed(pools)}."
    if is_sound and account.steps and not account.parts:
        return f"{counted(len(account.steps), 'row')}, read together with the table before."
    if adds is None or not adds.records:
        rows = counted(len(account.steps), "row")
        if is_sound and account.parts and all(part.is_totals for part in account.parts):
            return f"{rows} of sums that match the other sheets, and are not counted again."
        return f"{rows} in the {table.layout} layout, of which nothing is counted."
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
    lines = len(by_game) - len(games)
    counts = ((len(games), "game"), (lines, "card line"))
    said = listed(counted(number, what) for number, what in counts if number)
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


def _not_read(account: TableAccount) -> Iterator[str]:
    table = account.table
    unread = [c for c in table.reading.columns if c.at not in table.read and any(c.cells.all)]
    unread = [column for column in unread if column.heading not in (CARDS_SEEN, SENT)]
    parts = [column_letter(c.at) + (f" ({c.heading})" if c.heading else "") for c in unread]
    read = account.result_rows | {step.number for step in account.left_out}
    said = [c.at for c in table.reading.columns if c.role not in WHEN]
    rows = [
        number
        for position, number in zip(table.block.body, table.row_numbers, strict=True)
        if number not in read and table.grid.row(position, said)
    ]
    if rows:
        parts.append(f"{'row' if len(rows) == 1 else 'rows'} {listed(rows)}")
    if parts:
        yield f"Not read: {', '.join(parts)}."
    if account.left_out:
        yield f"Left out: {listed(f'row {step.number}' for step in account.left_out)}."


def _set_aside(table: Table) -> str:
    return f"the table at row {table.heading_row} is not read."
