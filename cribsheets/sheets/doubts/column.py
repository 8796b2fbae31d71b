"""A column beside a table's results that is not read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from cribsheets.problems import Answer, Problem, answer, question, quoted
from cribsheets.sheets.account import TableAccount
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.other_things import are_results
from cribsheets.sheets.tables.headings import by_letter
from cribsheets.sheets.values import number_in


@dataclass(frozen=True)
class UnreadColumn:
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
        """Whether it belongs to another list: after an empty column, and beside words."""
        table = self.account.table
        start = self.at
        while start - 1 in table.grid.slots:
            start -= 1
        if start <= table.match.span.stop:
            return False
        end = next(at for at in count(start) if at not in table.grid.slots)
        others = (table.grid.down(at, table.body) for at in range(start, end))
        return not all(map(are_results, others))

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
