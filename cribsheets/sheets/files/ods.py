""".ods, a row at a time.

calamine would give error cells as blanks, knows no merged cells here, and unpacks a row that is
repeated a million times before its size can be checked.
"""

import datetime
import io
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import iterparse

from cribsheets.problems import Place
from cribsheets.sheets.cell import NO_VALUE
from cribsheets.sheets.files.cells import Gatherer, Merge, Sheet, check_size, error_cell

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def read_ods(data: bytes, file: str, wanted: Callable[[str], bool]) -> list[Sheet]:
    sheets = []
    with ZipFile(io.BytesIO(data)).open("content.xml") as xml:
        events = iterparse(xml, ("start", "end"))
        for event, element in events:
            if event == "start" and element.tag == _TABLE + "table":
                tab = element.get(_TABLE + "name", "")
                if wanted(tab):
                    sheets.append(_read_tab(events, file, tab))
            elif event == "end":
                element.clear()
    return sheets


def _read_tab(events: Iterator[tuple[str, Element]], file: str, tab: str) -> Sheet:
    place = Place(file, tab)
    gatherer = Gatherer(place)
    merges: list[Merge] = []
    number = 1
    for event, element in events:
        if event == "end" and element.tag == _TABLE + "table":
            break
        if event == "end" and element.tag == _TABLE + "table-row":
            repeats = _count(element, "rows-repeated")
            values = _read_row(element, number, merges, place)
            gatherer.add_sparse(range(number, number + repeats), values)
            number += repeats
            element.clear()
    return Sheet(file, tab, gatherer.frame(), merges)


def _read_row(row: Element, number: int, merges: list[Merge], place: Place) -> dict[int, object]:
    values: dict[int, object] = {}
    column = 0
    for cell in row:
        repeats = _count(cell, "columns-repeated")
        if cell.tag == _TABLE + "table-cell" and (value := _value(cell)) != "":
            check_size(1, len(values) + repeats, place)
            values.update(dict.fromkeys(range(column, column + repeats), value))
            if (height := _count(cell, "rows-spanned")) > 1:
                merges += [Merge(column + n, number, number + height - 1) for n in range(repeats)]
        column += repeats
    return values


def _count(element: Element, name: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{name}", 1)), 1)


def _value(cell: Element) -> object:
    kind = cell.get(_OFFICE + "value-type")
    text = "\n".join(map(_text, cell.iterfind(_TEXT + "p")))
    if cell.get(_CALC + "value-type") == "error":
        return error_cell(text)
    if kind in ("float", "currency", "percentage"):
        return float(cell.attrib[_OFFICE + "value"])
    if kind == "date":
        return datetime.date.fromisoformat(cell.attrib[_OFFICE + "date-value"][:10])
    if kind == "boolean":
        return cell.get(_OFFICE + "boolean-value") == "true"
    if kind == "time":
        return datetime.time()
    if kind is None and cell.get(_TABLE + "formula") and len(cell) == 0:
        return NO_VALUE
    return text or cell.get(_OFFICE + "string-value", "")


def _text(element: Element) -> str:
    """A paragraph's text, in which spaces and line breaks may be elements."""
    if element.tag in (_TEXT + "s", _TEXT + "tab", _TEXT + "line-break"):
        return " "
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
