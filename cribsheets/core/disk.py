"""Bytes in and out: text in any usual encoding, and files that are never half-written."""

import csv
import errno
import hashlib
import io
import os
import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from cribsheets.core.problems import Place, Problem, Stop, ToFill, answer, error, reason_for

MAX_FILE_BYTES = 50_000_000
NAMES_TAB = "cribsheets names"
"""The hidden tab behind a template's drop-down lists, which holds no results."""
DESKS_SHEET = "????-??-??/entry-*.csv"
"""Where a club or an event has what was typed at the desk, which is always of one night."""
REPORT_MARK = "cribsheets-report"
"""The keyword on a standings workbook, by which it is never read back as a sheet."""

_FORMULA = re.compile(r"'*[=+\-@]")
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_DOS_END_OF_FILE = "\x1a"
_PLACEHOLDER = re.compile(r"\.(.+)\.icloud")
"""What iCloud leaves, up to macOS 13, in place of a file that it has taken off the disk."""
_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds between tries: enough for a virus scanner, and little lost when it is Excel."""

T = TypeVar("T")


def bundled(folder: str) -> Path:
    """`templates` or `samples`: inside the installed package, or beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / folder if (package / folder).is_dir() else package.parent / folder


def read_file(path: Path) -> bytes:
    """A file's bytes, or a stop that says why they cannot be had."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # Python sets aside room for all that is asked for. A pipe's size is given as 0.
            data = b"" if size > MAX_FILE_BYTES else file.read(size + 1)
            if len(data) > size:
                data += file.read(MAX_FILE_BYTES)
    except OSError as fault:
        need_downloaded(path)
        raise Stop(_not_read(path, fault)) from None
    if max(size, len(data)) > MAX_FILE_BYTES:
        found = "The file is over the limit of 50 MB."
        remedy = "Split it into a file for each season."
        raise Stop(error("too-large", Place(str(path)), found, remedy))
    return data


def _not_read(path: Path, fault: OSError) -> Problem:
    place = Place(str(path))
    # Windows calls a name invalid, not missing, when it holds a wildcard that matched nothing.
    impossible_name = fault.errno == errno.EINVAL and not os.path.lexists(path)
    if isinstance(fault, FileNotFoundError) or impossible_name:
        remedy = "Check the name and the folder. Put quotes round a name that has spaces."
        return error("missing-file", place, "There is no such file.", remedy)
    found = f"The file cannot be read: {reason_for(fault)}."
    remedy = (
        "Close any program that holds it, and check that you may open it. In a OneDrive folder, "
        "a workbook may be unreadable for as long as Excel has it open."
    )
    return error("unreadable-file", place, found, remedy)


def left_in_icloud(folder: Path) -> list[Path]:
    """The files of this folder that iCloud has taken off the disk, under their own names."""
    matches = (_PLACEHOLDER.fullmatch(path.name) for path in folder.glob(".*.icloud"))
    return sorted(folder / match[1] for match in matches if match)


def need_downloaded(path: Path) -> None:
    """Stop if iCloud has taken this file, or a folder that holds it, off the disk."""
    # Every look at a club asks this many times, and text is much quicker to split than a Path.
    folder, name = os.path.split(path)
    while name:
        if os.path.lexists(os.path.join(folder, f".{name}.icloud")):  # noqa: PTH118
            raise Stop(not_downloaded(Path(folder, name)))
        folder, name = os.path.split(folder)


def not_downloaded(path: Path) -> Problem:
    """The error for a file that iCloud has taken off the disk."""
    found = "This is kept in iCloud, and is not on this computer just now."
    remedy = "Find it in the Finder, Control-click it and choose Download Now. Then try again."
    return error("not-downloaded", Place(str(path)), found, remedy)


def path_text(path: Path) -> str:
    """A path as text that any page can hold, even if its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="replace")


def digest_of(facts: object) -> str:
    """A text that changes whenever these plain values do."""
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def decode(data: bytes, place: Place) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252."""
    # Most files are plain UTF-8, which needs no guessing, and chardet is slow to load.
    if not _CONTROL_BYTE.search(data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    detected = chardet.detect(data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS)
    if encoding := detected["encoding"]:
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
    writer = csv.writer(out, lineterminator=line_end)
    for row in rows:
        writer.writerow(f"'{c}" if isinstance(c, str) and _FORMULA.match(c) else c for c in row)
    return out.getvalue()


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """A CSV file for Excel, which needs the mark to take it for UTF-8."""
    return csv_text(rows, "\r\n").encode("utf-8-sig")


def unguarded(text: str) -> str:
    """Text without the apostrophe that `csv_text` may have given it."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def when_free(action: Callable[[], T]) -> T:
    """What the action returns, trying it again for a moment if its file is held.

    On Windows, virus scanners and sync clients hold each new file while they look at it.
    """
    for pause in _PAUSES:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def replace_file(source: Path, target: Path) -> None:
    """Move a file over another in one step, waiting a moment if either is held."""
    when_free(lambda: source.replace(target))


def write_files(files: Mapping[Path, bytes]) -> None:
    """Replace all of these files or none of them, making their folders as needed."""
    path = Path()
    before: dict[Path, bytes | None] = {}
    try:
        for path, data in files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            _draft(path).write_bytes(data)
        for path in files:
            old = when_free(path.read_bytes) if path.exists() else None
            replace_file(_draft(path), path)
            before[path] = old
    except BaseException as fault:
        _put_back(before)
        if not isinstance(fault, OSError):
            raise
        found = f"The file cannot be written: {reason_for(fault)}."
        remedy = "If it is open in Excel, close it and try again."
        if fault.errno == errno.ENOSPC:
            remedy = "Make room on the disk, and try again."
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
                when_free(path.unlink)
            else:
                _draft(path).write_bytes(old)
                replace_file(_draft(path), path)
