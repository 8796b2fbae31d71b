"""What every tab that we write shares: text that stays text, and a page one sheet wide."""

import io
import re
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils.indexed_list import IndexedList
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.writer.excel import ExcelWriter

FONT = "Arial"
_PAPER_CODES = {"letter": 1, "a4": 9}
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA_STARTS = ("=", "+", "-", "@", "#")
"""Text that starts so is taken for a formula or an error, when written or when edited."""


def use_font(book: Any) -> None:
    """Set the font of unstyled cells, for which openpyxl has no public way.

    Column widths are measured in it, and Calibri has no stand-in of its own width on most Linux.
    """
    book._fonts = IndexedList([Font(FONT, 10)])  # noqa: SLF001
    book._named_styles["Normal"].font = Font(FONT, 10)  # noqa: SLF001


def safe_text(text: str) -> str:
    return _NOT_XML.sub("", text)


def cell_for(tab: Any, value: Any, style: str | None = None) -> Cell:
    """A cell for any kind of tab. Text is never a formula, whatever it starts with."""
    cell = WriteOnlyCell(tab, safe_text(value) if isinstance(value, str) else value)
    if style:
        cell.style = style
    if isinstance(cell.value, str) and cell.value.startswith(_FORMULA_STARTS):
        cell.data_type = "s"
        cell.quotePrefix = True
    return cell


def set_up_page(tab: Any, paper: str, heading_row: int, landscape: bool) -> None:
    """One sheet wide, with the headings on every printed page."""
    tab.print_title_rows = f"{heading_row}:{heading_row}"
    tab.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    tab.page_setup.fitToWidth, tab.page_setup.fitToHeight = 1, 0
    tab.page_setup.paperSize = _PAPER_CODES[paper]
    tab.page_setup.orientation = "landscape" if landscape else "portrait"
    tab.page_margins.left = tab.page_margins.right = 0.5
    tab.page_margins.top = tab.page_margins.bottom = 0.8


def workbook_bytes(book: Workbook) -> bytes:
    book.properties.creator = "cribsheets"
    out = io.BytesIO()
    # What Workbook.save does, but for a lighter packing, which is several times quicker.
    ExcelWriter(book, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=2)).save()
    return out.getvalue()
