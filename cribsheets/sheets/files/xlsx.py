""".xlsx and .xlsm: read by calamine for speed, or by openpyxl where calamine is not safe."""

import io
import posixpath
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring
from python_calamine import CalamineError, CalamineWorkbook

from cribsheets.problems import Place
from cribsheets.sheets.cell import NO_VALUE
from cribsheets.sheets.files.cells import DAY_ZERO_1904, Gatherer, Sheet, error_cell, filled_among
from cribsheets.sheets.files.xlsx_struck import cells_styled, struck_styles
from cribsheets.sheets.files.xlsx_survey import Survey, survey

Rows = Iterator[tuple[int, Sequence[object]]]


def read_xlsx(data: bytes, file: str, wanted: Callable[[str], bool]) -> list[Sheet]:
    archive = ZipFile(io.BytesIO(data))
    book = fromstring(archive.read("xl/workbook.xml"))
    surveys: dict[str, Survey] = {}
    members = dict(_tabs(archive, book))
    for tab, member in members.items():
        if wanted(tab):
            with archive.open(member) as xml:
                surveys[tab] = survey(xml, Place(file, tab), sum(s.rows for s in surveys.values()))
    _check_shared_strings(archive)
    try:
        sheets = _read_tabs(data, file, surveys, fast=True)
    except CalamineError:
        sheets = _read_tabs(data, file, surveys, fast=False)
    if styles := struck_styles(archive):
        for index, tab in enumerate(surveys):
            with archive.open(members[tab]) as xml:
                struck = filled_among(cells_styled(xml, styles), sheets[index].cells)
            sheets[index] = replace(sheets[index], struck=struck)
    if any(flags.get("date1904") in ("1", "true") for flags in book.iterfind("{*}workbookPr")):
        return [replace(sheet, day_zero=DAY_ZERO_1904) for sheet in sheets]
    return sheets


def _tabs(archive: ZipFile, book: Element) -> Iterator[tuple[str, str]]:
    """Each worksheet's name, and where it is in the archive. Charts are not worksheets."""
    links = {
        link.get("Id"): link for link in fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    }
    for tab in book.iterfind("{*}sheets/{*}sheet"):
        link = links[next(value for key, value in tab.items() if key.endswith("}id"))]
        if link.get("Type", "").endswith("/worksheet"):
            member = posixpath.normpath(posixpath.join("xl", link.get("Target", "")))
            yield tab.get("name", ""), member.lstrip("/")


def _check_shared_strings(archive: ZipFile) -> None:
    """Unpacking verifies the checksum, so that damage cannot pass for a different name."""
    for member in archive.namelist():
        if re.fullmatch(r"xl/(sharedStrings|styles)\.xml", member, re.IGNORECASE):
            with archive.open(member) as xml:
                while xml.read(1 << 22):
                    pass


def _read_tabs(data: bytes, file: str, surveys: dict[str, Survey], fast: bool) -> list[Sheet]:
    fast = fast and all(found.suits_calamine for found in surveys.values())
    sheets = []
    for tab, rows in (_calamine_tabs if fast else _openpyxl_tabs)(data, surveys):
        gatherer = Gatherer(Place(file, tab))
        for number, row in rows:
            gatherer.add(number, row)
        sheets.append(Sheet(file, tab, gatherer.frame(), sorted(surveys[tab].merges)))
    return sheets


def _calamine_tabs(data: bytes, surveys: dict[str, Survey]) -> Iterator[tuple[str, Rows]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for tab, found in surveys.items():
        values = book.get_sheet_by_name(tab).to_python(skip_empty_area=False)
        rows: dict[int, list[object]] = dict(enumerate(values, 1))  # type: ignore[arg-type]
        for (number, column), cell in found.broken.items():
            row = rows.setdefault(number, [])
            row += [""] * (column + 1 - len(row))
            row[column] = cell
        yield tab, ((number, rows[number]) for number in sorted(rows))


def _openpyxl_value(cell: Any, formula: object) -> object:
    if cell.data_type == "e":
        return error_cell(str(cell.value))
    if cell.value is None and cell.data_type == "n" and formula is not None:
        return NO_VALUE
    return cell.value


def _openpyxl_tabs(data: bytes, surveys: dict[str, Survey]) -> Iterator[tuple[str, Rows]]:
    from openpyxl import load_workbook

    def rows(tab: str) -> Rows:
        for book in (values, formulas):
            book[tab].reset_dimensions()
        both = zip(values[tab].iter_rows(), formulas[tab].iter_rows(values_only=True), strict=True)
        for number, (cells, typed) in enumerate(both, 1):
            yield number, list(map(_openpyxl_value, cells, typed))

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about features that only matter when saving
        values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        formulas = load_workbook(io.BytesIO(data), read_only=True)
        for tab in surveys:
            yield tab, rows(tab)
