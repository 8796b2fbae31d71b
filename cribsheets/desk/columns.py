"""The form in which she says what a sheet's columns are, though she was not asked."""

from typing import NamedTuple

from flask import request

from cribsheets.desk.answers import UNASKED, GivenAnswer
from cribsheets.pipeline import Checked
from cribsheets.problems import answer, quoted
from cribsheets.sheets.layouts import LAYOUTS
from cribsheets.sheets.layouts.layout import Layout
from cribsheets.sheets.tables.headings import IGNORE


class ColumnAsRead(NamedTuple):
    heading: str
    read_as: str
    """Empty if it is not read."""
    likely: list[str]
    """The columns of its table's layout."""
    others: list[str]


def columns_as_read(checked: Checked) -> list[ColumnAsRead]:
    """Each heading of the sheets' tables, once."""
    every = sorted({title for layout in LAYOUTS.values() for title in _titles(layout)})
    columns: dict[str, ColumnAsRead] = {}
    for account in (table for sheet in checked.sheets for table in sheet.tables):
        match, labels = account.table.match, account.labels()
        likely = _titles(match.layout)
        others = [title for title in every if title not in likely]
        for at, heading in match.headings.items():
            columns.setdefault(heading, ColumnAsRead(heading, labels.get(at, ""), likely, others))
    return list(columns.values())


def columns_given() -> list[GivenAnswer]:
    """An answer for each list in the form that she changed."""
    said = zip(request.form.getlist("heading"), request.form.getlist("meaning"), strict=False)
    return [_given(heading, meaning) for heading, meaning in said if meaning]


def _given(heading: str, meaning: str) -> GivenAnswer:
    label = f"{quoted(heading)} is {'not to be read' if meaning == IGNORE else meaning}"
    return GivenAnswer(UNASKED, answer(label, column=(heading, meaning)))


def _titles(layout: Layout) -> list[str]:
    return list(dict.fromkeys(map(layout.columns.title, layout.columns.headings)))
