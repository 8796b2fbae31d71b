"""One table, drawn for the terminal, a page and a workbook."""

import io

from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook

from cribsheets.output.html import html_table
from cribsheets.output.table import SIGNED, TEXT, Cell, Column, Row, Table
from cribsheets.output.tabs import Book
from cribsheets.output.terminal import table_lines
from tests.nights import table_rows

TABLE = Table(
    "Spreads",
    [Column("Player", TEXT, "name"), Column("Spread", SIGNED), Column("Pegs")],
    [Row(["=<b>Al", Cell(12, is_boxed=True), None], "top"), ["-Ben", -12, None]],
    name="Spreads",
).without_blank_columns()


def test_on_a_terminal():
    assert table_lines(TABLE) == [
        "Player  Spread",
        "------  ------",
        "=<b>Al     +12",
        "-Ben       -12",
    ]


def test_on_a_page():
    markup = html_table(TABLE)
    assert table_rows(markup) == [["Player", "Spread"], ["=<b>Al", "+12"], ["-Ben", "−12"]]
    assert "<b>+12</b>" in markup


def test_in_a_workbook():
    book = Book("a4", "", "", None)
    book.add(TABLE)
    tab = load_workbook(io.BytesIO(book.finished("Spreads")))["Spreads"]
    assert list(tab.values)[1:] == [("Player", "Spread"), ("=<b>Al", 12), ("-Ben", -12)]
    assert (tab["A3"].data_type, tab["B3"].number_format) == ("s", "+0;-0;0")


@given(st.integers(0, 90), st.integers(1, 30))
def test_parts_hold_every_row_in_order_and_are_as_few_as_can_be(count, most):
    rows = [[number] for number in range(count)]
    parts = Table("Numbers", [Column("Number")], rows).in_parts(most)
    assert [row for part in parts for row in part.rows] == rows
    assert all(len(part.rows) <= most for part in parts)
    assert (len(parts) - 1) * most < max(count, 1)
