"""Cells beside, above or under the tables that are not read, and that could be results."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cribsheets.problems import Problem, column_letter, listed, question
from cribsheets.sheets.account import SheetAccount, TableAccount
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.doubts.looks import Look, look_at
from cribsheets.sheets.other_things import could_be_a_name, is_other_column
from cribsheets.sheets.rows.people import People
from cribsheets.sheets.tables.finding import Table
from cribsheets.sheets.values import number_in, plain, won_or_lost

_HEADS_A_SIDE = re.compile(r"\b(?:player|name|winner|loser|opponent|opp|partner|team|pair|p\d)")
_MOST_SIDES = 3


class _Stray(NamedTuple):
    """The cells of one row that could be a result."""

    number: int
    cells: Mapping[int, Cell]
    is_surely_one: bool

    @property
    def span(self) -> str:
        first, last = column_letter(min(self.cells)), column_letter(max(self.cells))
        start = f"{first}{self.number}"
        return start if first == last else f"{start}:{last}{self.number}"


def unread_rows(sheet: SheetAccount, people: People) -> Iterator[Problem]:
    if not sheet.tables:
        return
    strays = []
    for position in _rows_to_look_at(sheet):
        number = sheet.grid.numbers[position]
        account = _table_at(number, sheet.tables)
        table = account.table
        cells = _loose_cells(sheet, position, table)
        if number < table.heading_row and _is_a_row_of(table, cells, people):
            yield _above_the_headings(table, number)
        elif stray := _stray(number, cells, account, people):
            strays.append(stray)
    if strays:
        yield _not_counted(strays, _table_at(strays[0].number, sheet.tables).table)


def _rows_to_look_at(sheet: SheetAccount) -> list[int]:
    """Those with several unread cells, or with one where a name or a figure belongs."""
    own = {sheet.grid.slots[at] for account in sheet.tables for at in account.table.result_columns}
    loose = sheet.loose_cells
    positions: list[int] = np.flatnonzero(
        (loose.sum(axis=1) > 1) | loose[:, list(own)].any(axis=1)
    ).tolist()
    return positions


def _table_at(number: int, tables: Sequence[TableAccount]) -> TableAccount:
    """The last table to start above a row, or else the first."""
    return next((one for one in reversed(tables) if one.table.heading_row < number), tables[0])


def _loose_cells(sheet: SheetAccount, position: int, table: Table) -> dict[int, Cell]:
    """A row's unread cells, less those under a heading of other things."""
    unread = table.match.unread
    return {
        at: cell
        for at, cell in sheet.grid.row(position).items()
        if sheet.loose_cells[position, sheet.grid.slots[at]]
        and not is_other_column(unread.get(at, ""))
    }


def _stray(
    number: int, cells: Mapping[int, Cell], account: TableAccount, people: People
) -> _Stray | None:
    table, look = account.table, look_at(cells, people)
    if _has_a_side_and_a_score(look, table):
        return _Stray(number, cells, is_surely_one=True)
    is_in_the_table = (
        bool(table.row_numbers) and table.heading_row < number <= table.row_numbers[-1]
    )
    is_nameless = _lacks_a_name(cells, account) or (look.is_two_scores and not look.names)
    if is_in_the_table and (is_nameless or _is_another_player(look, table)):
        return _Stray(number, cells, is_surely_one=False)
    if _could_be_a_game(look, table):
        return _Stray(number, cells, _is_surely_a_game(look, table))
    return None


def _has_a_side_and_a_score(look: Look, table: Table) -> bool:
    """Whether a peg comes with a name under a heading such as Player 4."""
    headings = (plain(table.match.unread.get(at, "")) for at in look.names)
    return bool(look.pegs) and any(map(_HEADS_A_SIDE.search, headings))


def _could_be_a_game(look: Look, table: Table) -> bool:
    """Whether it has two names, and as much of a result as the table's own rows have."""
    # Under a heading of her own, a word that names no player is a town or the like.
    unheaded = [at for at in look.strangers if at not in table.match.unread]
    if len(look.players) + len(unheaded) < 2:
        return False
    if look.pegs:
        return True
    needs_no_peg = table.match.is_loose and table.has_a_row_a_game
    return bool(look.players) if needs_no_peg else len(look.players) > 1 and bool(look.figures)


def _is_surely_a_game(look: Look, table: Table) -> bool:
    """Whether it is a table's names and a peg, with nothing to say that it is something else."""
    is_just_a_game = bool(look.pegs) and not look.labels and len(look.names) <= _MOST_SIDES
    return is_just_a_game and (len(look.players) > 1 or not table.match.unread)


def _is_another_player(look: Look, table: Table) -> bool:
    """Whether a name that is not in the table has as many figures after it as those that are."""
    if not table.has_a_row_a_player:
        return False
    strangers = [at for at in look.strangers if at not in table.match.unread]
    wanted = min(len(_figure_columns(table)), 2)
    return len(strangers) == 1 and sum(at > strangers[0] for at in look.figures) >= wanted


def _lacks_a_name(cells: Mapping[int, Cell], account: TableAccount) -> bool:
    """Whether nameless figures under the players are like theirs, and no sums or counts of them."""
    table = account.table
    if any(at < max(table.result_columns) for at in cells.keys() - _figure_columns(table)):
        return False
    like_theirs = []
    for at in cells.keys() & _figure_columns(table):
        above = _numbers(table.grid.down(at, np.array(account.positions, dtype=np.intp)))
        figure = number_in(cells[at])
        if figure is None or not above:
            return False
        like_theirs.append(figure not in _statistics_of(above))
        if figure > 2 * max(above):
            return False
    return any(like_theirs)


def _statistics_of(figures: Sequence[int]) -> set[float]:
    mean = sum(figures) / len(figures)
    return {sum(figures), len(figures), max(figures), min(figures), mean, round(mean)}


def _is_a_row_of(table: Table, cells: Mapping[int, Cell], people: People) -> bool:
    """Whether cells have names and figures just where a table's own rows have them."""
    columns = table.match.columns
    names = [cells.get(columns[name], "") for name in table.wanted.names[:2] if name in columns]
    figures = [cells.get(at, "") for at in _figure_columns(table)]
    scores = [cell for cell in figures if number_in(cell) is not None or won_or_lost(str(cell))]
    if not all(people.is_player(name) or could_be_a_name(name) for name in names):
        return False
    if not names:
        return len(scores) > 1
    is_known = any(map(people.is_player, names)) or not table.body.size
    if not figures:
        return is_known
    return bool(scores) and (is_known or len(scores) >= min(len(figures), 2))


def _figure_columns(table: Table) -> list[int]:
    columns = table.match.columns
    return [*(columns[c] for c in table.wanted.figures if c in columns), *table.match.across]


def _numbers(cells: Sequence[Cell]) -> list[int]:
    return [number for cell in cells if (number := number_in(cell)) is not None]


def _above_the_headings(table: Table, number: int) -> Problem:
    return question(
        "row-above-headings",
        table.place(number),
        "This row looks like a result, but it stands above the headings and is not counted.",
        "Move the headings to the top.",
        about=f"row {number} of {table.signature}",
        likely_wrong=True,
        right="It is no result",
    )


def _not_counted(strays: Sequence[_Stray], table: Table) -> Problem:
    first = strays[0]
    return question(
        "stray-cell",
        table.place(first.number, min(first.cells)),
        f"What stands in {listed(stray.span for stray in strays)} looks like results, "
        "but it is not counted.",
        "Give each result a whole row of its own under the table's headings.",
        about=f"column {column_letter(min(first.cells))} of {table.signature}",
        likely_wrong=any(stray.is_surely_one for stray in strays),
        right="They are no results",
    )
