"""A tab that is copied for each night may hold examples, which are no results."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import dropwhile

from cribsheets.core.problems import Problem, answer, question
from cribsheets.sheets.context import Context
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import number_in, plain
from cribsheets.sheets.words import is_plain_heading

_A_TEMPLATE = re.compile(r"\b(?:template|blank|example|copy me)\b(?!.*\(\d+\)$)", re.IGNORECASE)
"""Excel calls a copy of it `Template (2)`, which is a night."""
_EXAMPLES, _REAL = "examples", "results"
_ROWS_LOOKED_AT = 200


def examples_in(tables: Sequence[Table], context: Context, problems: list[Problem]) -> set[Table]:
    """A file's tables that have only the figures of its template, unless she says that they count.

    The question goes by those figures, so a copy counts as soon as she has typed in it.
    """
    examples: set[Table] = set()
    asked: dict[str, Problem] = {}
    templates = list(filter(_is_a_template, tables)) if tables[1:] else []
    nights = [one for one in tables if templates and one.layout and one not in templates]
    typed = {night: _rows_with_figures(night) for night in nights}
    for template in templates if nights else ():
        rows = list(_rows_with_figures(template).values())
        # A whole night may have been copied to make the template.
        are_few = 2 * len(rows) <= max(map(len, typed.values()))
        copies = [template] if template.layout else []
        copies += [one for one in nights if are_few and list(typed[one].values()) == rows]
        if not (rows and copies):
            continue
        subject = f"examples: {rows[0]}" + f", and {len(rows) - 1} more" * (len(rows) > 1)
        said = context.decided.answer_to(subject)
        examples.update(copies if said != _REAL else ())
        if said == _EXAMPLES and are_few:
            left = _left_in({one: typed[one] for one in nights if one not in copies}, rows)
            asked |= {str(one.about): one for one in left}
        elif said not in (_EXAMPLES, _REAL):
            found = "These figures could be only a template's examples."
            answers = (
                answer("They are examples: leave them out", answer=(subject, _EXAMPLES)),
                answer("They are real results", answer=(subject, _REAL)),
            )
            place = copies[-1].place(copies[-1].heading_row)
            asked[subject] = question("table-in-doubt", place, found, "", *answers, right=None)
    problems += asked.values()
    return examples


def _is_a_template(table: Table) -> bool:
    """Whether its tab is called so or is not to be read, or its few rows all say `example`."""
    if table.is_left_out or _A_TEMPLATE.search(table.sheet.tab or ""):
        return True
    notes = [plain(str(note)) for note in table.column("note") if note]
    is_noted = bool(notes) and all("example" in note for note in notes)
    return is_noted and len(notes) >= len(_rows_with_figures(table))


def _left_in(
    nights: Mapping[Table, Mapping[int, str]], examples: Collection[str]
) -> Iterator[Problem]:
    """A question about each example game that still stands among a night's own."""
    for table, rows in nights.items():
        for number in (n for n, row in rows.items() if row in examples and table.has_a_row_a_game):
            found, remedy = "This game is the template's example.", "Delete the row."
            about, right = f"{table.sheet.tab}: {rows[number]}", "It was really played"
            place = table.place(number)
            yield question("table-in-doubt", place, found, remedy, about=about, right=right)


def _rows_with_figures(table: Table) -> dict[int, str]:
    """The words and figures of each row that has a figure above 0 after its first name."""
    rows = {}
    for position in table.block.body[:_ROWS_LOOKED_AT]:
        cells = [cell for cell in table.grid.cells[position] if isinstance(cell, str) and cell]
        name, *after = [*dropwhile(lambda cell: kind_of(cell) is not Is.WORDS, cells)] or [""]
        if any(map(number_in, after)) and not is_plain_heading(name):
            rows[table.grid.numbers[position]] = ", ".join(cells)
    return rows
