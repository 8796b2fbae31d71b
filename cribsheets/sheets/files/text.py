"""CSV and its kin. The file is split here and not by pandas, which would lose the row numbers."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from itertools import islice

from cribsheets.disk import decode
from cribsheets.problems import Place, Stop, error
from cribsheets.sheets.files.cells import MAX_COLUMNS, Gatherer, Sheet, check_size

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_WIDEST_SPREADSHEET = 16_384


def read_text(data: bytes, file: str, is_heading: Callable[[str], bool]) -> Sheet:
    place = Place(file)
    text = re.sub(r"\r+\n|\r" if b"\n" in data else r"\r", "\n", decode(data, place))
    if declared := _DECLARED.match(text):
        # Excel does not show this line, so it has no row number.
        separator, text = declared[1], text[declared.end() :]
    else:
        start = text.lstrip("\n" + _SEPARATORS)[:20_000]
        separator = max(_SEPARATORS, key=lambda sep: _fit(start, sep, is_heading))
    gatherer = Gatherer(place)
    widths = set()
    for number, row in _records(text, separator, place):
        widths.add(len(row))
        gatherer.add(number, row)
    return Sheet(file, None, gatherer.frame(), overflows=len(widths) > 1)


def _fit(start: str, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, int]:
    """The right separator is the one that splits a line into the most known headings."""
    lines = (_split(line, separator) for line in islice(start.split("\n"), 200))
    known = (sum(map(is_heading, cells)) for cells in lines if len(cells) > 1)
    # A heading that is wrapped within its quotes is one line only to the real reader.
    wrapped = islice(csv.reader(io.StringIO(start), delimiter=separator), 20)
    also = (sum(map(is_heading, cells)) for cells in wrapped if len(cells) > 1)
    return max([0, *known, *also]), start.count(separator)


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator), [])


def _records(text: str, separator: str, place: Place) -> Iterator[tuple[int, list[str]]]:
    """Rows with their numbers. A quotation mark that would swallow the rows below is an error."""
    taken: list[str] = []
    number = 1

    def lines() -> Iterator[str]:
        nonlocal number
        # A run of empty rows is one match, as a file may end in a million of them.
        for match in re.finditer(rf"((?:{re.escape(separator)}*+\n)++)|[^\n]+\n?", text):
            line = match[0]
            if match[1] and not taken:
                number += line.count("\n")
                continue
            if len(line) > _WIDEST_SPREADSHEET and line.count(separator) > _WIDEST_SPREADSHEET:
                check_size(1, MAX_COLUMNS + 1, place)
            taken.append(line)
            yield line

    try:
        for row in csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " "):
            if len(taken) > 1 and _swallows(taken, separator):
                raise csv.Error
            yield number, row
            number += 1
            taken.clear()
    except csv.Error:
        found = 'A quotation mark (") on this row is never closed, or a cell is far too long.'
        remedy = "Open the file in a text editor and delete the stray mark."
        raise Stop(error("unclosed-quote", place._replace(row=number), found, remedy)) from None


def _swallows(lines: list[str], separator: str) -> bool:
    """Whether a record of several lines is really several rows, and not one with a long note."""
    try:
        cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    inner = (line for cell in cells for line in cell.split("\n")[1:])
    return any(
        line.count(separator) >= max(len(cells) - 1, 2)
        and re.search(rf"[{re.escape(separator)}]\d", line)
        for line in inner
    )
