"""Writing a table to a tab of the standings workbook, a row at a time."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side

from cribsheets.output.terminal import width_of
from cribsheets.output.workbooks import FONT, cell_for, safe_text, set_up_page, use_font
from cribsheets.problems import column_letter

HEADING_ROW = 2
_FORMATS = {
    "spread": "+0;-0;0",
    "move": '"▲"0;"▼"0;"–"',
    "date": "d mmm yyyy",
    "uncounted": "(0)",
    "uncounted winner": "(0)",
}
_LEFT = ("text", "prose", "date", "heading left")
_PORTRAIT_WIDTH = 110
_TITLE_HEIGHT = 30
_ROW_PADDING = 6
_LINE = 14
"""The height of a line of text, in points."""


class Column(NamedTuple):
    heading: Any
    style: str = "number"
    """text, prose (which wraps), number, total, `decimals N` or a key of `_FORMATS`."""
    width: float = 0


class Styled(NamedTuple):
    """A value whose style is not its column's."""

    value: Any
    style: str


def text_column(heading: str, texts: Iterable[str], most: int = 32) -> Column:
    """As wide as its longest text, or wrapping if that is too wide for a page."""
    width = round(max(map(width_of, {heading, *texts})) * 1.1 + 3)
    return Column(heading, "text" if width <= most else "prose", min(width, most))


class Book:
    def __init__(self, paper: str, footer: str, warning: str) -> None:
        self.workbook = Workbook(write_only=True)
        use_font(self.workbook)
        self._paper, self._footer, self._warning = paper, footer, warning
        self._styles: set[str] = set()

    def add(
        self,
        name: str,
        title: str,
        columns: Sequence[Column],
        rows: Iterable[Sequence[Any]],
        long: bool = False,
        frozen_columns: int = 0,
    ) -> Any:
        """Add a tab. A `long` one leaves its plain figures unstyled, which is much quicker."""
        tab = self.workbook.create_sheet(name)
        columns = [c._replace(width=c.width or _heading_width(c)) for c in columns]
        self._set_up(tab, columns, long)
        tab.freeze_panes = f"{column_letter(frozen_columns)}{HEADING_ROW + 1}"
        title = f"{self._warning} {title}".strip()
        tab.row_dimensions[1].height = _TITLE_HEIGHT
        tab.append([cell_for(tab, title, self._style("title"))])
        tab.row_dimensions[HEADING_ROW].height = _heading_height(columns)
        tab.append([cell_for(tab, c.heading, self._heading_style(c)) for c in columns])
        last = self._fill(tab, columns, rows, long)
        if long and last > HEADING_ROW:
            # One rule bands every other row, where a fill would cost a style on each cell.
            band = FormulaRule(formula=["MOD(ROW(),2)=0"], fill=PatternFill(bgColor="F2F2F2"))  # type: ignore[no-untyped-call]
            cells = f"A{HEADING_ROW + 1}:{column_letter(len(columns) - 1)}{last}"
            tab.conditional_formatting.add(cells, band)
        return tab

    def _fill(
        self, tab: Any, columns: Sequence[Column], rows: Iterable[Sequence[Any]], long: bool
    ) -> int:
        """The number of the last row, once these are written."""

        @lru_cache(maxsize=16384)
        def cell(value: Any, style: str) -> Any:
            # A row is written as soon as it is appended, so one cell can stand in many places.
            if isinstance(value, Styled):
                value, style = value
            if long and value is None:
                return None
            if long and style == "number" and not isinstance(value, str):
                return value
            return cell_for(tab, value, self._style(style, long))

        styles = [column.style for column in columns]
        prose = [(at, c.width) for at, c in enumerate(columns) if c.style == "prose"]
        number = HEADING_ROW
        for row in rows:
            # Not every spreadsheet grows a row to fit text that wraps.
            lines = max([_lines(row[at], width, long) for at, width in prose], default=1)
            number += 1
            if not long:
                tab.row_dimensions[number].height = lines * _LINE + _ROW_PADDING
            elif lines > 1:
                tab.row_dimensions[number].height = lines * _LINE
            tab.append(cell(value, style) for value, style in zip(row, styles, strict=False))
        return number

    def _set_up(self, tab: Any, columns: Sequence[Column], long: bool) -> None:
        for index, column in enumerate(columns):
            tab.column_dimensions[column_letter(index)].width = column.width
        landscape = sum(column.width for column in columns) > _PORTRAIT_WIDTH
        set_up_page(tab, self._paper, HEADING_ROW, landscape)
        tab.sheet_view.showGridLines = False
        # In a footer & starts a code, and the whole may hold only 255 characters.
        tab.oddFooter.left.text = safe_text(self._footer)[:80].replace("&", "&&") or None
        tab.oddFooter.right.text = "&A, page &P of &N"
        tab.oddHeader.center.text = self._warning.removesuffix(":") or None

    def _heading_style(self, column: Column) -> str:
        return self._style("heading left" if column.style in _LEFT else "heading")

    def _style(self, style: str, long: bool = False) -> str:
        name = f"Crib {style}{' plain' if long else ''}"
        if name not in self._styles:
            self._styles.add(name)
            self.workbook.add_named_style(_named_style(name, style, long))
        return name


@lru_cache(maxsize=8192)
def _lines(text: object, width: float, small: bool) -> int:
    """Never too few: a line may lose a word's length where it breaks."""
    length = width_of(text) * (0.92 if small else 1.0) if isinstance(text, str) else 0
    return 1 if length <= width - 2 else min(ceil(length / max(width - 6, 4)), 28)


def _heading_height(columns: Sequence[Column]) -> int:
    lines = max(ceil(width_of(str(c.heading)) / (c.width * 0.8)) for c in columns)
    return max(lines, 2) * _LINE + 4


def _heading_width(column: Column) -> float:
    return max(7, *(len(word) + 2.5 for word in str(column.heading).split()))


def _named_style(name: str, style: str, long: bool) -> NamedStyle:
    if style == "title":
        return NamedStyle(name, Font(FONT, 15, True), alignment=Alignment(vertical="center"))
    heading, winner = style.startswith("heading"), style.endswith("winner")
    named = NamedStyle(name, number_format="d mmm" if heading else _FORMATS.get(style, "General"))
    if style.startswith("decimals"):
        named.number_format = "0." + "0" * int(style.split()[1])
    named.font = Font(FONT, 10 if long or heading else 11, heading or winner or style == "total")
    named.alignment = Alignment(
        horizontal="left" if style in _LEFT else "right",
        vertical=None if long or heading else "center",
        indent=1 if style in _LEFT else 0,
        wrap_text=heading or style == "prose",
    )
    if heading or (style == "total" and not long):
        named.fill = PatternFill("solid", fgColor="E7E7E7")
    if winner:
        thin = Side("thin")
        named.border = Border(thin, thin, thin, thin)
    elif heading or not long:
        named.border = Border(bottom=Side("medium") if heading else Side("thin", color="BBBBBB"))
    return named
