"""The named styles of the standings workbook, in black on white."""

from copy import copy
from typing import Literal, NamedTuple

from openpyxl.formatting.rule import Rule
from openpyxl.styles import DEFAULT_FONT, Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle

from cribsheets.output.dates import excel_date_format
from cribsheets.output.workbooks import FONT

TITLE_SIZE = 15
TEXT_SIZE = 10
_SHADE = PatternFill("solid", fgColor="E7E7E7")
_THIN = Side("thin")
_BOX = Border(_THIN, _THIN, _THIN, _THIN)
_RULE = Side("thin", color="BBBBBB")

Align = Literal["left", "center", "right"]


class CellStyle(NamedTuple):
    """How a cell looks. Make a variant with `_replace`."""

    number_format: str = "General"
    align: Align = "right"
    wraps: bool = False
    is_bold: bool = False
    is_shaded: bool = False
    is_boxed: bool = False
    is_underlined: bool = False


NUMBER = CellStyle()
TEXT = CellStyle(align="left")
PROSE = CellStyle(align="left", wraps=True)
"""Its rows grow to hold it, so it is for tabs of sentences and not for tables of figures."""
CENTRED = CellStyle(align="center")
SIGNED = CellStyle("+0;-0;0")
TOTAL = CellStyle(is_bold=True, is_shaded=True)


def date_style(order: str | None) -> CellStyle:
    return CellStyle(excel_date_format(order), align="left")


def decimals_format(decimals: int) -> str:
    """`0.00`, for two."""
    return "0." + "0" * decimals


def body_style(name: str, style: CellStyle, among_plain_cells: bool) -> NamedStyle:
    font = copy(DEFAULT_FONT) if among_plain_cells else Font(FONT, TEXT_SIZE)
    font.bold = style.is_bold
    font.underline = "single" if style.is_underlined else None
    named = NamedStyle(name, font, number_format=style.number_format)
    named.alignment = _alignment(style.align, "center", style.wraps)
    named.border = _BOX if style.is_boxed else Border(bottom=_RULE)
    if style.is_shaded:
        named.fill = _SHADE
    return named


def heading_style(align: Align, date_order: str | None) -> NamedStyle:
    # Headings stand at the top of their row, clear of the filter's buttons.
    return NamedStyle(
        f"Crib heading {align}",
        font=Font(FONT, TEXT_SIZE, True),
        fill=_SHADE,
        border=Border(bottom=Side("medium")),
        alignment=_alignment(align, "top", wraps=True),
        number_format=excel_date_format(date_order, with_year=False),
    )


def title_style(name: str, wraps: bool) -> NamedStyle:
    alignment = Alignment(horizontal="left", vertical="center", wrap_text=wraps)
    return NamedStyle(name, Font(FONT, TITLE_SIZE, True), alignment=alignment)


def light_grid() -> Rule:
    """One rule that draws lines between unstyled cells."""
    lines = DifferentialStyle(border=Border(left=_RULE, right=_RULE, bottom=_RULE))
    return Rule("expression", formula=["TRUE"], dxf=lines)


def _alignment(align: Align, vertical: str, wraps: bool) -> Alignment:
    return Alignment(align, vertical, wrap_text=wraps, indent=1 if align == "left" else 0)
