"""Struck-through cells in an .xlsx. calamine knows no fonts, and openpyxl no Strict Open XML."""

from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring, iterparse

from cribsheets.sheets.files.cells import Spot

_STYLES = "xl/styles.xml"


def struck_styles(archive: ZipFile) -> set[int]:
    """The numbers of the cell styles whose font is struck through."""
    if _STYLES not in archive.namelist():
        return set()
    xml = archive.read(_STYLES)
    if b"strike" not in xml:
        return set()
    styles = fromstring(xml)
    fonts = set()
    for number, font in enumerate(styles.iterfind("{*}fonts/*")):
        strike = font.find("{*}strike")
        if strike is not None and strike.get("val", "true") in ("1", "true"):
            fonts.add(number)
    formats = enumerate(styles.iterfind("{*}cellXfs/*"))
    return {number for number, style in formats if int(style.get("fontId", 0)) in fonts}


def cells_styled(xml: IO[bytes], styles: set[int]) -> Iterator[Spot]:
    """The cells of a tab that have one of these styles."""
    from openpyxl.utils import coordinate_to_tuple

    row = 0
    for _, element in iterparse(xml):
        if not element.tag.endswith("}row"):
            continue
        # A row or a cell that gives no address follows the one before it.
        row = int(element.get("r", row + 1))
        column = 0
        for cell in element.iterfind("{*}c"):
            address = cell.get("r")
            column = coordinate_to_tuple(address)[1] if address else column + 1
            if int(cell.get("s", 0)) in styles:
                yield row, column - 1
        element.clear()
