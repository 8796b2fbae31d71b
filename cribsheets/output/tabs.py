"""Tables as the tabs of a workbook: a title in row 1, headings in row 2, then the rows."""

import textwrap
from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import Rule
from openpyxl.styles import DEFAULT_FONT, Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle

from cribsheets.core.disk import REPORT_MARK
from cribsheets.core.problems import column_letter
from cribsheets.output.dates import excel_date_format
from cribsheets.output.table import NUMBER, TEXT, Cell, Column, Format, Table
from cribsheets.output.terminal import width_of
from cribsheets.output.workbooks import (
    FONT,
    cell_for,
    minding_the_disk,
    needs_guarding,
    safe_text,
    set_up_page,
    workbook_bytes,
)

HEADING_ROW = 2
_MOST_STYLED_CELLS = 8000
"""In a larger tab ordinary cells keep the spreadsheet's own look, which halves their cost."""
_LONGEST_FOOTER = 80
"""A footer may hold only 255 characters, and each & in it takes two."""

# Widths are in digits, as Excel measures them.
_LETTER = 1.05
_NARROWEST = 6.5
_WIDEST_TEXT = 46
_WIDEST_PROSE = 79
_WIDEST_PORTRAIT = 95
_WIDEST_LONG_PORTRAIT = 135
"""A long tab may shrink further to fit a page held upright, since that saves so many pages."""
_MOST_ROWS_OF_A_SHORT_TAB = 30

# Heights and type are in points.
_TITLE_SIZE = 15
_TEXT_SIZE = 10
_LINE = 13
_TITLE_LINE = 20
_ROW_PADDING = 6
_LONG_ROW_PADDING = 2
_TITLE_PADDING = 10
_TALLEST_ROW = 409

_SHADE = PatternFill("solid", fgColor="E7E7E7")
_THIN = Side("thin")
_RULE = Side("thin", color="BBBBBB")


class _Look(NamedTuple):
    """All that tells one style of the rows' cells from another."""

    format: Format
    is_shaded: bool = False
    is_boxed: bool = False


class Book:
    """A workbook that is written a tab at a time. A `warning` heads every tab and printed page."""

    def __init__(self, paper: str, footer: str, warning: str, date_order: str | None) -> None:
        self._workbook = Workbook(write_only=True)
        self._paper = paper
        self._footer = footer
        self._warning = warning
        self._date_order = date_order
        self._body_styles: dict[tuple[_Look, bool], str] = {}

    def add(self, table: Table) -> Any:
        """Write a table as a tab, and return the worksheet, to which a chart can be added."""
        tab = self._workbook.create_sheet(table.name)
        widths = _widths(table)
        self._set_up(tab, table, widths)
        with minding_the_disk(self._workbook):
            self._write_title(tab, table, sum(widths))
            self._write_headings(tab, table.columns, widths)
            self._write_rows(tab, table, widths)
        return tab

    def finished(self, title: str) -> bytes:
        """The file, marked as a report so that it is never read as scores."""
        self._workbook.properties.title = title
        self._workbook.properties.keywords = REPORT_MARK
        return workbook_bytes(self._workbook)

    def _set_up(self, tab: Any, table: Table, widths: Sequence[float]) -> None:
        for at, width in enumerate(widths):
            tab.column_dimensions[column_letter(at)].width = width
        is_long = len(table.rows) > _MOST_ROWS_OF_A_SHORT_TAB
        tab.sheet_format.defaultRowHeight = _LINE + (_LONG_ROW_PADDING if is_long else _ROW_PADDING)
        tab.sheet_format.customHeight = True
        tab.sheet_view.showGridLines = False
        tab.freeze_panes = f"{'B' if table.columns[0].role == 'name' else 'A'}{HEADING_ROW + 1}"
        last_cell = f"{column_letter(len(widths) - 1)}{HEADING_ROW + len(table.rows)}"
        if table.rows:
            tab.auto_filter.ref = f"A{HEADING_ROW}:{last_cell}"
        if _is_plain(table):
            lines = DifferentialStyle(border=Border(left=_RULE, right=_RULE, bottom=_RULE))
            everywhere = Rule("expression", formula=["TRUE"], dxf=lines)
            tab.conditional_formatting.add(f"A{HEADING_ROW + 1}:{last_cell}", everywhere)
        widest = _WIDEST_LONG_PORTRAIT if is_long else _WIDEST_PORTRAIT
        set_up_page(tab, self._paper, HEADING_ROW, landscape=sum(widths) > widest)
        # In a footer & starts a code.
        tab.oddFooter.left.text = (
            safe_text(self._footer)[:_LONGEST_FOOTER].replace("&", "&&") or None
        )
        tab.oddFooter.right.text = "&A, page &P of &N"
        tab.oddHeader.center.text = self._warning or None
        for part in (tab.oddFooter.left, tab.oddFooter.right, tab.oddHeader.center):
            part.font = f"{FONT},Regular"

    def _write_title(self, tab: Any, table: Table, width: float) -> None:
        title = f"{self._warning}: {table.title}" if self._warning else table.title
        text: str | CellRichText = title
        height = _TITLE_LINE
        if table.caption:
            text = CellRichText(
                TextBlock(InlineFont(FONT, sz=_TITLE_SIZE, b=True), safe_text(title) + "\n"),
                TextBlock(InlineFont(FONT, sz=_TEXT_SIZE, b=False), safe_text(table.caption)),
            )
            height *= _lines(title, width * _TEXT_SIZE / _TITLE_SIZE)
            height += _lines(table.caption, width) * _LINE
            tab.merged_cells.add(f"A1:{column_letter(len(table.columns) - 1)}1")
        tab.row_dimensions[1].height = min(height + _TITLE_PADDING, _TALLEST_ROW)
        style = NamedStyle(
            "Crib title and caption" if table.caption else "Crib title",
            font=Font(FONT, _TITLE_SIZE, True),
            alignment=Alignment("left", "center", wrap_text=bool(table.caption)),
        )
        tab.append([cell_for(tab, text, self._added(style))])

    def _write_headings(self, tab: Any, columns: Sequence[Column], widths: Sequence[float]) -> None:
        lines = max(
            len(textwrap.wrap(_heading_text(column), int(width / _LETTER))) or 1
            for column, width in zip(columns, widths, strict=True)
        )
        # Headings stand at the top of their row, clear of the filter's buttons.
        tab.row_dimensions[HEADING_ROW].height = (lines + 1) * _LINE
        styles = {}
        for align in dict.fromkeys(column.format.align for column in columns):
            style = NamedStyle(
                f"Crib heading {align}",
                font=Font(FONT, _TEXT_SIZE, True),
                fill=_SHADE,
                border=Border(bottom=Side("medium")),
                alignment=Alignment(align, "top", wrap_text=True, indent=int(align == "left")),
                number_format=excel_date_format(self._date_order, with_year=False),
            )
            styles[align] = self._added(style)
        tab.append([cell_for(tab, one.heading, styles[one.format.align]) for one in columns])

    def _write_rows(self, tab: Any, table: Table, widths: Sequence[float]) -> None:
        makers = [self._cell_maker(tab, column, _is_plain(table)) for column in table.columns]
        prose = [at for at, column in enumerate(table.columns) if column.format.wraps]
        for number, row in enumerate(table.cells, HEADING_ROW + 1):
            if prose:
                # Not every spreadsheet grows a row to fit text that wraps.
                lines = max(_lines(str(row[at] or ""), widths[at]) for at in prose)
                tab.row_dimensions[number].height = min(lines * _LINE + _ROW_PADDING, _TALLEST_ROW)
            tab.append([make(value) for make, value in zip(makers, row, strict=True)])

    def _cell_maker(self, tab: Any, column: Column, is_plain: bool) -> Callable[[Any], Any]:
        """What turns a value of one column into what is appended for it."""

        # A row is written as soon as it is appended, so one cell can stand in many rows.
        @cache
        def make(value: Any) -> Any:
            cell = value if isinstance(value, Cell) else Cell(value)
            value = float(cell.value) if isinstance(cell.value, Fraction) else cell.value
            # Only how it is shown in a spreadsheet matters here, not how it is written as text.
            form = (cell.format or column.format)._replace(write=str)
            look = _Look(form, column.role == "first", cell.is_boxed)
            is_ordinary = value is None or look in (_Look(NUMBER), _Look(TEXT))
            if is_plain and is_ordinary and not needs_guarding(value):
                return value
            return cell_for(tab, value, self._body_style(look, is_plain))

        return make

    def _body_style(self, look: _Look, is_plain: bool) -> str:
        if (look, is_plain) not in self._body_styles:
            font = copy(DEFAULT_FONT) if is_plain else Font(FONT, _TEXT_SIZE)
            font.bold = look.is_shaded or look.is_boxed
            align, _, number_format, wraps = look.format
            style = NamedStyle(
                f"Crib {len(self._body_styles) + 1}",
                font=font,
                fill=_SHADE if look.is_shaded else None,
                border=Border(_THIN, _THIN, _THIN, _THIN)
                if look.is_boxed
                else Border(bottom=_RULE),
                alignment=Alignment(align, "center", wrap_text=wraps, indent=int(align == "left")),
                number_format=number_format,
            )
            self._body_styles[look, is_plain] = self._added(style)
        return self._body_styles[look, is_plain]

    def _added(self, style: NamedStyle) -> str:
        """The style's name, once the workbook has it."""
        if style.name not in self._workbook.named_styles:
            self._workbook.add_named_style(style)
        return style.name


def _is_plain(table: Table) -> bool:
    return len(table.rows) * len(table.columns) > _MOST_STYLED_CELLS


def _heading_text(column: Column) -> str:
    """A column's heading, or for a date something as wide."""
    return column.heading if isinstance(column.heading, str) else "28-May"


def _widths(table: Table) -> list[float]:
    """Each column's width: that of its longest cell, or word of its heading, within reason."""
    widths = []
    prose = sum(column.format.wraps for column in table.columns)
    down = list(zip(*table.cells, strict=True)) or [()] * len(table.columns)
    for column, cells in zip(table.columns, down, strict=True):
        distinct = Table("", [column], [[cell] for cell in set(cells)])
        heading = _heading_text(column)
        texts = [row.cells[0].value for row in distinct.written]
        texts += [heading] if column.format.align == "left" else heading.split()
        widest = _WIDEST_PROSE if column.format.wraps and prose == 1 else _WIDEST_TEXT
        widths.append(min(max(_NARROWEST, round(max(map(width_of, texts)) * _LETTER + 2)), widest))
    return widths


def _lines(text: str, width: float) -> int:
    """How many lines wrapped text may take. A line may lose a word's length where it breaks."""
    if width_of(text) <= width:
        return 1
    return ceil(width_of(text) / max(width - 4, 4))
