""".xlsx and .xlsm: read by calamine for speed, or by openpyxl where calamine is not safe.

calamine gives error cells and uncalculated formulas as blanks, knows no fonts, and sets aside
memory for the whole rectangle out to the farthest cell before it can be asked how large that is.
So a quick survey of each tab's XML comes first.
"""

import io
import posixpath
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import IO, Any
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineError, CalamineWorkbook

from cribsheets.core.problems import Place
from cribsheets.sheets.files.cells import (
    MAX_CELLS,
    NO_VALUE,
    Broken,
    Merge,
    Rows,
    Sheet,
    Spot,
    check_size,
    error_cell,
    sheet_of,
)

_CHUNK = 1 << 22
_ROOM_FOR_A_CELL = 1 << 18

_CELL = rb'<c r="([A-Z]{1,3})([0-9]{1,7})"'
_FORMULA = rb"<f[^>]*?(?:/>|>[^<]*</f>)\s*"
_FILLED = re.compile(_CELL + rb"[^>/]*>(?!\s*</c>)")
_STYLED = re.compile(_CELL + rb'(?:[^>/]* s="([0-9]+)")?')
_ERROR = re.compile(_CELL + rb'[^>/]* t="e"[^>/]*>\s*(?:' + _FORMULA + rb")?(?:<v>([^<]*))?")
_NO_VALUE = re.compile(_CELL + rb"([^>/]*)>\s*" + _FORMULA + rb"(<v\s*/>|<v></v>)?\s*</c>")
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3})([0-9]{1,7}):[A-Z]{1,3}([0-9]{1,7})"')


def read_xlsx(data: bytes, file: str, wanted: Callable[[str], bool]) -> Iterator[Sheet]:
    archive = ZipFile(io.BytesIO(data))
    book = fromstring(archive.read("xl/workbook.xml"))
    links = {one.get("Id"): one for one in fromstring(archive.read("xl/_rels/workbook.xml.rels"))}
    is_1904 = any(one.get("date1904") in ("1", "true") for one in book.iterfind("{*}workbookPr"))
    for member in archive.namelist():
        if re.fullmatch(r"xl/(sharedStrings|styles)\.xml", member, re.IGNORECASE):
            # Unpacking verifies the checksum, so that damage cannot pass for a different name.
            with archive.open(member) as xml:
                while xml.read(_CHUNK):
                    pass
    styles = _struck_styles(archive)
    # Each library opens the workbook only if some tab needs it.
    calamine = cache(lambda: CalamineWorkbook.from_filelike(io.BytesIO(data)))
    openpyxl = cache(lambda: _values_and_formulas(data))
    for tab, key in {one.get("name", ""): one for one in book.iterfind("{*}sheets/*")}.items():
        link = links[next(value for name, value in key.items() if name.endswith("}id"))]
        if not link.get("Type", "").endswith("/worksheet") or not wanted(tab):
            continue
        member = posixpath.normpath(posixpath.join("xl", link.get("Target", ""))).lstrip("/")
        with archive.open(member) as xml:
            survey = _Survey(xml, Place(file, tab), styles)
        rows, span = None, survey.last_row * (max(survey.columns, default=0) + 1)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # The libraries' own are about what is not used here.
            if survey.is_usual and span <= MAX_CELLS:
                with suppress(CalamineError):
                    rows = _calamine_rows(calamine().get_sheet_by_name(tab), survey)
            rows = rows or _openpyxl_rows([one[tab] for one in openpyxl()], survey)
            sheet = sheet_of(file, tab, rows, sorted(survey.merges), survey.struck, is_1904)
        yield sheet


def _struck_styles(archive: ZipFile) -> set[int]:
    """The numbers of the cell styles whose font is struck through."""
    xml = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    if b"strike" not in xml:
        return set()
    styles = fromstring(xml)
    fonts = {
        number
        for number, font in enumerate(styles.iterfind("{*}fonts/*"))
        if any(line.get("val", "1") in ("1", "true") for line in font.iterfind("{*}strike"))
    }
    formats = enumerate(styles.iterfind("{*}cellXfs/*"))
    return {number for number, style in formats if int(style.get("fontId", 0)) in fonts}


class _Survey:
    """What calamine cannot tell of a tab. It stops at once if the tab is past the limits."""

    def __init__(self, xml: IO[bytes], place: Place, struck_styles: set[int]) -> None:
        self.struck_styles = struck_styles
        self.rows = self.last_row = 0
        self.columns: set[int] = set()
        self.broken: dict[Spot, Broken] = {}
        self.struck: set[Spot] = set()
        self.merges: set[Merge] = set()
        self.is_usual = True
        """Cells are written as Excel writes them, so that the patterns have seen them all."""
        rest = b""
        while chunk := xml.read(_CHUNK):
            text = rest + chunk
            self.merges.update(Merge(_index(c), int(a), int(b)) for c, a, b in _MERGE.findall(text))
            self.is_usual &= not (b":c " in text or b"<c>" in text or b":c>" in text)
            whole, end, rest = text.rpartition(b"</c>")
            self._look_at(whole + end)
            rest = rest[-_ROOM_FOR_A_CELL:]
            check_size(place, self.rows, len(self.columns))

    def _look_at(self, text: bytes) -> None:
        self.is_usual &= text.count(b"<c ") == text.count(b'<c r="') and b"t='" not in text
        cells = _FILLED.findall(text)
        rows = set(map(int, {row for _, row in cells}))
        self.rows += len(rows - {self.last_row})
        self.last_row = max(self.last_row, *rows, 0)
        self.columns.update(map(_index, {column for column, _ in cells}))
        for column, row, shown in _ERROR.findall(text) if b' t="e"' in text else ():
            self.broken[int(row), _index(column)] = error_cell(shown.decode("ascii", "replace"))
        for column, row, attributes, value in _NO_VALUE.findall(text) if b"<f" in text else ():
            if not (value and b't="str"' in attributes):  # that is a formula that gave ""
                self.broken[int(row), _index(column)] = NO_VALUE
        for column, row, style in _STYLED.findall(text) if self.struck_styles else ():
            if int(style or 0) in self.struck_styles:
                self.struck.add((int(row), _index(column)))


def _index(letters: bytes) -> int:
    index = 0
    for letter in letters:
        index = index * 26 + letter - ord("A") + 1
    return index - 1


def _calamine_rows(tab: Any, survey: _Survey) -> Rows:
    rows: dict[int, list[object]] = dict(enumerate(tab.to_python(skip_empty_area=False), 1))
    for (number, column), cell in survey.broken.items():
        row = rows.setdefault(number, [])
        row += [""] * (column + 1 - len(row))
        row[column] = cell
    return ((number, enumerate(rows[number])) for number in sorted(rows))


def _values_and_formulas(data: bytes) -> list[Any]:
    from openpyxl import load_workbook

    return [load_workbook(io.BytesIO(data), read_only=True, data_only=one) for one in (True, False)]


def _openpyxl_rows(tabs: list[Any], survey: _Survey) -> Rows:
    """The rows of a tab, given with its values and with its formulas. Struck cells are noted."""
    values, formulas = tabs
    values.reset_dimensions()
    formulas.reset_dimensions()
    both = zip(values.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    for number, (cells, typed) in enumerate(both, 1):
        for at, cell in enumerate(cells if survey.struck_styles else ()):
            if cell.font and cell.font.strike:
                survey.struck.add((number, at))
        yield number, enumerate(map(_openpyxl_value, cells, typed))


def _openpyxl_value(cell: Any, formula: object) -> object:
    if cell.data_type == "e":
        return error_cell(str(cell.value))
    if cell.value is None:
        return NO_VALUE if cell.data_type == "n" and formula is not None else ""
    return cell.value
