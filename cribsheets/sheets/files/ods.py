""".ods, a row at a time.

calamine would give error cells as blanks, knows no merged cells here, and unpacks a row that is
repeated a million times before its size can be checked.
"""

import datetime
from collections.abc import Callable, Iterator
from itertools import takewhile
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring, iterparse

from cribsheets.core.problems import Place
from cribsheets.sheets.files.cells import (
    NO_VALUE,
    Merge,
    Rows,
    Sheet,
    Spot,
    check_size,
    error_cell,
    sheet_of,
)

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_CALC = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"


def read_ods(archive: ZipFile, file: str, wanted: Callable[[str], bool]) -> Iterator[Sheet]:
    struck_styles: set[str | None] = set()
    if "styles.xml" in archive.namelist():
        for style in fromstring(archive.read("styles.xml")).iter(_STYLE + "style"):
            _note_if_struck(style, struck_styles)
    with archive.open("content.xml") as xml:
        events = iterparse(xml, ("start", "end"))
        for event, element in events:
            if event == "start" and element.tag == _TABLE + "table":
                if wanted(tab := element.get(_TABLE + "name", "")):
                    merges, struck = list[Merge](), list[Spot]()
                    ends = (element for event, element in events if event == "end")
                    rows = _rows(ends, Place(file, tab), struck_styles, merges, struck)
                    yield sheet_of(file, tab, rows, merges, struck)
            elif event == "end" and element.tag == _STYLE + "style":
                _note_if_struck(element, struck_styles)
            elif event == "end" and element.tag != _STYLE + "text-properties":
                element.clear()


def _note_if_struck(style: Element, struck_styles: set[str | None]) -> None:
    """Add a style that strikes text through, by its own word or else by its parent's."""
    text = style.find(_STYLE + "text-properties")
    line = None if text is None else text.get(_STYLE + "text-line-through-style")
    if line != "none" and (line or style.get(_STYLE + "parent-style-name") in struck_styles):
        struck_styles.add(style.get(_STYLE + "name", ""))


def _rows(
    elements: Iterator[Element],
    place: Place,
    struck_styles: set[str | None],
    merges: list[Merge],
    struck: list[Spot],
) -> Rows:
    """A tab's filled rows. Its merged and its struck cells are added to those lists meanwhile."""
    struck_columns: list[range] = []
    number, next_column = 1, 0
    for element in takewhile(lambda element: element.tag != _TABLE + "table", elements):
        default = element.get(_TABLE + "default-cell-style-name")
        if element.tag == _TABLE + "table-column":
            columns = range(next_column, next_column + _count(element, "columns-repeated"))
            struck_columns += [columns] if default in struck_styles else []
            next_column = columns.stop
        elif element.tag == _TABLE + "table-row":
            values, own_struck = {}, []
            for column, cell, value in _filled_cells(element, place):
                values[column] = value
                if (height := _count(cell, "rows-spanned")) > 1:
                    merges.append(Merge(column, number, number + height - 1))
                # A cell's style is its own, or else its row's, or else its column's.
                style = cell.get(_TABLE + "style-name", default)
                if style in struck_styles if style else any(column in c for c in struck_columns):
                    own_struck.append(column)
            numbers = range(number, number + _count(element, "rows-repeated"))
            for row in numbers if values else ():
                struck += [(row, column) for column in own_struck]
                yield row, values.items()
            number = numbers.stop
            element.clear()


def _filled_cells(row: Element, place: Place) -> Iterator[tuple[int, Element, object]]:
    """The column, the element and the value of each of a row's cells that has one."""
    column = filled = 0
    for cell in row:
        repeats = _count(cell, "columns-repeated")
        if cell.tag == _TABLE + "table-cell" and (value := _value(cell)) != "":
            filled += repeats
            check_size(place, columns=filled)
            yield from ((at, cell, value) for at in range(column, column + repeats))
        column += repeats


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
