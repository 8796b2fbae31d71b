"""The numbered entry workbooks in a draw's folder."""

import re
from pathlib import Path

_NAME = re.compile(r"entry-([0-9]+)\.xlsx", re.IGNORECASE)


def entry_number(path: Path) -> int:
    """An entry workbook's number, or 0 for any other file."""
    match = _NAME.fullmatch(path.name)
    return int(match[1]) if match else 0


def entry_books(folder: Path) -> list[Path]:
    """A folder's entry workbooks, oldest first. None if it is not a folder."""
    if not folder.is_dir():
        return []
    return sorted((path for path in folder.iterdir() if entry_number(path)), key=entry_number)


def newest_entry(sheet: Path) -> Path:
    """The workbook that a draw's folder stands for. Anything else stands for itself."""
    books = entry_books(sheet)
    return books[-1] if books else sheet


def next_entry(folder: Path) -> Path:
    """Where the folder's next draw is written."""
    number = max((entry_number(path) for path in entry_books(folder)), default=0) + 1
    return folder / f"entry-{number}.xlsx"
