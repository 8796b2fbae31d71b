"""Bytes in and out: text in any usual encoding, and files that are never half-written."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from cribsheets.problems import Place, Stop, ToFill, answer, error

MAX_FILE_BYTES = 50_000_000
NAMES_TAB = "cribsheets names"
"""The hidden tab behind a template's drop-down lists, which holds no results."""
REPORT_MARK = "cribsheets-report"
"""The keyword on a standings workbook, by which it is never read back as a sheet."""

_FORMULA = re.compile(r"'*[=+\-@]")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_DOS_END_OF_FILE = "\x1a"


def bundled(folder: str) -> Path:
    """`templates` or `samples`: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def read_file(path: Path) -> bytes:
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            data = b"" if too_large else file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        remedy = "Check the name and the folder. Put quotes round a name that has spaces."
        raise Stop(error("missing-file", place, "There is no such file.", remedy)) from None
    except OSError as fault:
        found = f"The file cannot be read: {fault.strerror}."
        remedy = "Close any program that holds it, and check that you may open it."
        raise Stop(error("unreadable-file", place, found, remedy)) from None
    if too_large or len(data) > MAX_FILE_BYTES:
        found = "The file is over the limit of 50 MB."
        raise Stop(error("too-large", place, found, "Split it into a file for each season."))
    return data


def decode(data: bytes, place: Place) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252."""
    import chardet

    encoding = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)[
        "encoding"
    ]
    if encoding:
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding).rstrip(_DOS_END_OF_FILE)
            if "\0" not in text:
                return text
    found = "The file is not text in UTF-8, UTF-16 or Windows-1252, or it is damaged."
    remedy = "Open it in the program that made it and save it again, as UTF-8."
    raise Stop(error("unreadable-file", place, found, remedy))


def csv_text(rows: Iterable[Sequence[object]], line_end: str = "\n") -> str:
    """CSV in which no text can be taken for a formula. None is a blank."""
    out = io.StringIO()
    csv.writer(out, lineterminator=line_end).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV file for Excel, which needs the mark to take it for UTF-8."""
    return csv_text(rows, "\r\n").encode("utf-8-sig")


def unguarded(text: str) -> str:
    """Text without the apostrophe that `csv_text` may have given it."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_files(files: Mapping[Path, bytes]) -> None:
    """Replace all of these files or none of them, making their folders as needed."""
    path = Path()
    before: dict[Path, bytes | None] = {}
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            _draft(path).write_bytes(data)
        for path in files:
            old = path.read_bytes() if path.exists() else None
            _draft(path).replace(path)
            before[path] = old
    except BaseException as fault:
        _put_back(before)
        if not isinstance(fault, OSError):
            raise
        found = f"The file cannot be written: {fault.strerror}."
        remedy = "If it is open in Excel, close it and try again."
        elsewhere = answer("Write it somewhere else", out=ToFill("DIR"))
        raise Stop(error("cannot-write", Place(str(path)), found, remedy, elsewhere)) from None
    finally:
        for target in files:
            with suppress(OSError):
                _draft(target).unlink()


def _draft(path: Path) -> Path:
    return path.parent / f".{path.name}.{os.getpid()}.tmp"


def _put_back(before: Mapping[Path, bytes | None]) -> None:
    for path, old in before.items():
        with suppress(OSError):
            if old is None:
                path.unlink()
            else:
                _draft(path).write_bytes(old)
                _draft(path).replace(path)
