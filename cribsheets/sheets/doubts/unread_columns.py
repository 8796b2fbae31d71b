"""Columns beside a table's results that are not read, and that could change them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from cribsheets import marks
from cribsheets.problems import Answer, Problem, answer, error, errors_in, question, quoted, warning
from cribsheets.rules import Rules
from cribsheets.sheets.account import SheetAccount, TableAccount
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import dates_in, whole_date
from cribsheets.sheets.doubts.looks import LOW_PEG
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.other_things import is_derived, is_no_result, is_other_column
from cribsheets.sheets.tables.headings import by_letter, misspelt
from cribsheets.sheets.values import number_in, yes_or_no


@dataclass(frozen=True)
class _Column:
    """An unread column, down the rows that are results."""

    account: TableAccount
    at: int
    cells: Sequence[Cell]

    @property
    def heading(self) -> str:
        return self.account.table.match.headings.get(self.at, "")

    @property
    def name(self) -> str:
        """What an answer calls it."""
        return self.heading or by_letter(self.at)

    @property
    def title(self) -> str:
        """What a message calls it."""
        if self.heading:
            return f"The column {quoted(self.heading)}"
        return f"C{self.name[1:]}, which has no heading,"

    @cached_property
    def numbers(self) -> list[int]:
        """Its figures, if most of its cells are."""
        filled = [cell for cell in self.cells if cell]
        numbers = [number for cell in filled if (number := number_in(cell)) is not None]
        return numbers if 2 * len(numbers) > len(filled) else []

    @property
    def counts_the_rows(self) -> bool:
        """Whether it is 1, 2, 3 and so on, in any order, as places and row numbers are."""
        return len(self.numbers) > 2 and sorted(self.numbers) == [*range(1, len(self.cells) + 1)]

    @property
    def stands_apart(self) -> bool:
        """Whether it has no heading, and an empty column parts it from the table."""
        table = self.account.table
        between = range(table.match.span.stop, self.at)
        return not self.heading and any(at not in table.grid.slots for at in between)

    def means(self, title: str, label: str = "") -> Answer:
        return answer(label or f"It is {title}", column=(self.name, title))

    def doubt(self, code: str, found: str, remedy: str, *answers: Answer, wrong: bool) -> Problem:
        table = self.account.table
        return question(
            code,
            table.place(table.heading_row, self.at),
            f"{self.title} {found}",
            remedy,
            *answers,
            about=self.heading or f"{self.name} of {table.signature}",
            likely_wrong=wrong,
            right="It is something else",
        )


def unread_columns(account: TableAccount, sheet: SheetAccount, rules: Rules) -> Iterator[Problem]:
    """At most one question for each column, and a warning for each mark that marks nothing."""
    table = account.table
    yield from _tab_named_as_a_mark(account)
    positions = np.array(account.positions, dtype=np.intp)
    loose = sheet.loose_cells[positions]
    alike = dict(misspelt(table.match))
    for slot in np.flatnonzero(loose.any(axis=0)).tolist():
        at = table.grid.columns[slot]
        cells = table.grid.down(at, positions)
        column = _Column(
            account,
            at,
            [c if is_loose else "" for c, is_loose in zip(cells, loose[:, slot], strict=True)],
        )
        yield from _spilt_figures(column)
        yield from _misplaced_marks(column)
        if doubt := _doubt(column, alike.get(at), rules):
            yield doubt


def without_echoes(problems: Sequence[Problem], options: ReadOptions) -> list[Problem]:
    """While a night or a game is unread, every Total beside it is out for that one reason."""
    unread = [p for p in errors_in(problems) if p.code in ("unread-night", "unread-figures")]
    sheets = {problem.place[:2] for problem in unread if not options.accepts(problem)}
    return [p for p in problems if p.code != "total-disagrees" or p.place[:2] not in sheets]


def _doubt(column: _Column, alike: str | None, rules: Rules) -> Problem | None:
    table = column.account.table
    if alike and not is_no_result(column.heading) and not is_derived(column.heading):
        title = table.wanted.title(alike)
        found = f"is not read, but looks like {title}."
        is_missed = table.match.is_loose and alike in table.wanted.missed
        remedy = "If it is that, correct the heading."
        return column.doubt("misspelt-heading", found, remedy, column.means(title), wrong=is_missed)
    if is_no_result(column.heading) or is_derived(column.heading):
        return None
    if not column.numbers:
        return _dates(column)
    across = table.wanted.across
    if across and not across.are_people:
        return _one_of_the_run(column, across.what)
    return _missed_figures(column, rules)


def _dates(column: _Column) -> Problem | None:
    table = column.account.table
    if table.has_nights_across or any(table.column("date")) or any(table.column("week")):
        return None
    typed = [cell for cell in column.cells if cell]
    days = set(typed)
    if len(days) < 2 or not all(whole_date(day) and dates_in(day) for day in days):
        return None
    # A night's date is typed on its first row, and perhaps again on the others.
    heads_runs = bool(column.cells[0]) and len(days) < len(column.cells)
    return column.doubt(
        "misspelt-heading",
        "holds several dates, but it is not read, so all these rows are one night.",
        "If they are the nights, head it Date.",
        column.means("Date", "They are the nights' dates"),
        wrong=heads_runs and not column.heading,
    )


def _one_of_the_run(column: _Column, what: str) -> Problem | None:
    """Figures beside a grid's nights or a tally's games."""
    table = column.account.table
    run = table.match.across
    if column.at < table.match.columns["player"] or is_other_column(column.heading):
        return None
    is_within = min(run) < column.at < max(run)
    if not is_within and _is_worked_out(column):
        return None
    is_next = column.at in (max(run) + 1, min(run) - 1)
    has_a_number = any(char.isdigit() for char in column.heading)
    return column.doubt(
        "unread-night" if table.has_nights_across else "unread-figures",
        f"holds figures, but it is not headed as a {what} and is not counted.",
        f"If it is a {what}, head it as the others are.",
        column.means(what.capitalize(), f"It is a {what}"),
        wrong=is_within or has_a_number or (is_next and not column.heading),
    )


def _is_worked_out(column: _Column) -> bool:
    """Whether each figure is the sum or the count of its row's run, or the row's place."""
    table = column.account.table
    if len(column.cells) < 2 or len(table.match.across) < 2:
        return False
    positions = np.array(column.account.positions, dtype=np.intp)
    rows = zip(*(table.grid.down(at, positions) for at in table.match.across), strict=True)
    figures = [[n for cell in row if (n := number_in(cell)) is not None] for row in rows]
    sums = [sum(row) for row in figures]
    ascending = sorted(sums)
    places = [1 + len(sums) - bisect_right(ascending, own) for own in sums]
    typed = [number_in(cell) or 0 for cell in column.cells]
    return typed in (sums, [len(row) for row in figures], places)


def _missed_figures(column: _Column, rules: Rules) -> Problem | None:
    """Figures beside a table that does without some of its layout's usual ones."""
    table = column.account.table
    lacking = [name for name in table.wanted.missed if not any(table.column(name))]
    if not lacking or column.counts_the_rows or column.stands_apart:
        return None
    numbers = column.numbers
    if "peg" in lacking:
        if any(table.column("spread")) or not 0 <= min(numbers) <= max(numbers) <= rules.game_to:
            return None
        if all(yes_or_no(str(number)) is not None for number in set(numbers)):
            return None
        likely_wrong = median(numbers) >= LOW_PEG
        lacking = ["peg"] if median(numbers) > rules.game_to // 2 else ["spread", "peg"]
    elif min(numbers) < 0:
        lacking = [name for name in lacking if name == "spread"]
        likely_wrong = True
    else:
        likely_wrong = False
    if not lacking or (column.at < min(table.match.read) and not likely_wrong):
        return None
    return column.doubt(
        "unread-figures",
        "holds figures that could be part of the results, but it is not read.",
        "If they are, correct its heading.",
        *(column.means(table.wanted.title(name)) for name in lacking),
        wrong=likely_wrong,
    )


def _spilt_figures(column: _Column) -> Iterator[Problem]:
    """In a text file, a comma within a figure pushes half of it past the last heading."""
    table = column.account.table
    last = max(table.match.headings)
    if not table.sheet.overflows or column.at != last + 1 or last not in table.match.read:
        return
    if table.match.across and len(column.numbers) > 1:
        return
    before = table.grid.down(last, np.array(column.account.positions, dtype=np.intp))
    for step, own, spilt in zip(column.account.steps, before, column.cells, strict=True):
        if number_in(own) is not None and number_in(spilt) is not None:
            found = f"{quoted(spilt)} stands past the last heading, as if a comma split a figure."
            remedy = "Delete the stray comma, or give this column a heading."
            yield error("extra-cell", table.place(step.number, column.at), found, remedy)


def _misplaced_marks(column: _Column) -> Iterator[Problem]:
    """Only a Note can make a row a playoff, however plainly something else says so."""
    words = {cell for cell in set(column.cells) if _is_a_mark(cell)}
    if not words:
        return
    for step, cell in zip(column.account.steps, column.cells, strict=True):
        if cell in words and not marks.mentioned_in(str(step.cells.get("note", ""))):
            found = f"{quoted(cell)} marks nothing in this column: the row counts as usual."
            remedy = "To mark the row, type it in a column headed Note."
            place = column.account.table.place(step.number, column.at)
            yield warning("note-marks-nothing", place, found, remedy)


def _tab_named_as_a_mark(account: TableAccount) -> Iterator[Problem]:
    table = account.table
    if "note" not in table.match.columns and _is_a_mark(table.sheet.tab or ""):
        found = "The tab's name marks nothing: its rows count as usual."
        remedy = "To mark them, type that word on each row, in a column headed Note."
        yield warning("note-marks-nothing", table.place(), found, remedy)


def _is_a_mark(cell: Cell) -> bool:
    if not isinstance(cell, str):
        return False
    return marks.marked_by(cell) is not None or marks.voids_a_row(cell)
