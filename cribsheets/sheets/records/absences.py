"""Her own words for no play, such as `tea` or `apols`, where a result would be."""

from collections import Counter
from collections.abc import Collection

from cribsheets.core import marks
from cribsheets.core.problems import question
from cribsheets.core.wording import quoted
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.measures import is_end
from cribsheets.sheets.records.row import Row
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import could_be_a_figure, number_in, plain, won_or_lost

_MOST_WORDS = 4
"""More kinds of word than this show a wrong reading."""
_CROSS = "x"
"""It may be a loss, or a game that was missed."""


def less_absences(rows: list[Row], table: Table) -> list[Row]:
    """The rows, less those that have only a word. Unless the games bear it out, it is asked."""
    if table.layout not in ("totals", "grid", "tally", "names") or table.is_stored:
        return rows
    roles = {column.role for column in table.figures}
    cells = {row: _only_cell(row, roles) for row in rows if not row.is_a_foot}
    words = {cell: plain(str(cell)) for cell in set(cells.values()) if _is_her_own_word(cell)}
    worded = {row: words[cell] for row, cell in cells.items() if cell in words}
    if not worded or len(set(words.values())) > _MOST_WORDS or 2 * len(worded) >= len(rows):
        return rows
    times = Counter(cell for row, cell in cells.items() if row not in worded)
    if table.layout in ("totals", "grid") or len(worded) < 2 or not _has_a_loss_for_each_win(times):
        worded = {row: word for row, word in worded.items() if word != _CROSS}
        for row, word in worded.items():
            role = min(roles & row.cells.keys())
            found = f"{quoted(row.text(role))} stands where a result would."
            remedy, right = "If there is a result, type it.", "It means that there was no play"
            row.reader.tell_once(
                question("not-played", row.place(role), found, remedy, about=word, right=right)
            )
    return [row for row in rows if row not in worded]


def _only_cell(row: Row, roles: Collection[str]) -> Cell:
    """What a row has for its figures, if that is just one thing."""
    cells = {row.cells[role] for role in roles if role in row.cells}
    return cells.pop() if len(cells) == 1 and "measure" not in row.cells else ""


def _is_her_own_word(cell: Cell) -> bool:
    word = plain(str(cell))
    is_known = marks.is_absent(word) or could_be_a_figure(word)
    return word == _CROSS or (kind_of(cell) is Is.WORDS and not is_known)


def _has_a_loss_for_each_win(times: Counter[Cell]) -> bool:
    """Whether it is so of some games' results, given how many times each is typed."""
    numbers = {cell: number for cell in times if (number := number_in(cell)) is not None}
    are_pegs = min(numbers.values(), default=0) >= 0 and any(map(is_end, numbers.values()))
    won = {cell: won_or_lost(str(cell)) for cell in times}
    won |= {cell: is_end(number) if are_pegs else number > 0 for cell, number in numbers.items()}
    wins, losses = (sum(times[cell] for cell in won if won[cell] is way) for way in (True, False))
    return wins == losses > 0
