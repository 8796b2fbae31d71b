"""The named styles of the standings workbook, in black on white."""

from copy import copy
from typing import NamedTuple

from openpyxl.styles import DEFAULT_FONT, Alignment, Border, Font, NamedStyle, PatternFill, Side

from cribsheets.output.dates import excel_date_format
from cribsheets.output.workbooks import FONT

TITLE_SIZE = 15
TEXT_SIZE = 10
_SHADE = PatternFill("solid", fgColor="E7E7E7")
_THIN = Side("thin")
_BOX = Border(_THIN, _THIN, _THIN, _THIN)
_RULED = Border(bottom=Side("thin", color="BBBBBB"))


class CellStyle(NamedTuple):
    """How a cell looks. Make a variant with `_replace`."""

    number_format: str = "General"
    is_left: bool = False
    wraps: bool = False
    is_bold: bool = False
    is_shaded: bool = False
    is_boxed: bool = False
    is_underlined: bool = False


NUMBER = CellStyle()
TEXT = CellStyle(is_left=True)
PROSE = CellStyle(is_left=True, wraps=True)
"""Its rows grow to hold it, so it is for tabs of sentences and not for tables of figures."""
SIGNED = CellStyle("+0;-0;0")
TOTAL = CellStyle(is_bold=True, is_shaded=True)


def date_style(order: str | None) -> CellStyle:
    return CellStyle(excel_date_format(order), is_left=True)


def decimals_format(decimals: int) -> str:
    """`0.00`, for two."""
    return "0." + "0" * decimals


def body_style(name: str, style: CellStyle) -> NamedStyle:
    return NamedStyle(
        name,
        font=Font(FONT, TEXT_SIZE, style.is_bold, u="single" if style.is_underlined else None),
        fill=_SHADE if style.is_shaded else None,
        border=_BOX if style.is_boxed else _RULED,
        alignment=_alignment(style.is_left, "center", style.wraps),
        number_format=style.number_format,
    )


def plain_style(name: str, style: CellStyle) -> NamedStyle:
    """A style that stands among unstyled cells, and so has their font and no rule."""
    font = copy(DEFAULT_FONT)
    font.underline = "single" if style.is_underlined else None
    alignment = Alignment("left" if style.is_left else "right")
    return NamedStyle(name, font, alignment=alignment, number_format=style.number_format)


def heading_style(name: str, is_left: bool, date_order: str | None) -> NamedStyle:
    # Headings stand at the top of their row, clear of the filter's buttons.
    return NamedStyle(
        name,
        font=Font(FONT, TEXT_SIZE, True),
        fill=_SHADE,
        border=Border(bottom=Side("medium")),
        alignment=_alignment(is_left, "top", wraps=True),
        number_format=excel_date_format(date_order, with_year=False),
    )


def title_style(name: str, wraps: bool) -> NamedStyle:
    alignment = Alignment(horizontal="left", vertical="center", wrap_text=wraps)
    return NamedStyle(name, Font(FONT, TITLE_SIZE, True), alignment=alignment)


def _alignment(is_left: bool, vertical: str, wraps: bool) -> Alignment:
    if is_left:
        return Alignment("left", vertical, wrap_text=wraps, indent=1)
    return Alignment("right", vertical, wrap_text=wraps)
