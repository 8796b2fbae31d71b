"""The numbered entry workbooks in a draw's folder."""

import re
from pathlib import Path

_NAME = re.compile(r"entry-([0-9]+)\.xlsx", re.IGNORECASE)


def entry_number(path: Path) -> int:
    """0 for any other file."""
    match = _NAME.fullmatch(path.name)
    return int(match[1]) if match else 0


def entry_books(folder: Path) -> list[Path]:
    """Oldest first."""
    return (
        sorted(filter(entry_number, folder.iterdir()), key=entry_number) if folder.is_dir() else []
    )


def newest_entry(sheet: Path) -> Path:
    """The workbook that a draw's folder stands for. Anything else stands for itself."""
    return [sheet, *entry_books(sheet)][-1]


def next_entry(folder: Path) -> Path:
    number = max(map(entry_number, entry_books(folder)), default=0) + 1
    return folder / f"entry-{number}.xlsx"
