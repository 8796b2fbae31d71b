"""Files that are dropped on the page. Each drop gets a new folder, so it replaces nothing."""

import re
import secrets
import shutil
from pathlib import Path, PureWindowsPath

from flask import request

from cribsheets.club.paths import fits_a_folder
from cribsheets.desk.buttons import slip
from cribsheets.desk.state import this_desk
from cribsheets.disk import MAX_FILE_BYTES
from cribsheets.problems import quoted

MAX_UPLOAD_BYTES = MAX_FILE_BYTES + 100_000
"""The largest file, and the form around it."""

_LONGEST_STEM_BYTES = 200
_UNFIT = re.compile(r'[<>:"/\\|?*\x00-\x1f]')


def keep_dropped() -> str:
    """Save the files that came with this form, and return the name of the drop."""
    files = [file for file in request.files.getlist("files") if file.filename]
    if not files:
        raise slip("No file was chosen.", "Choose one first, or drop it on the page.")
    drop = secrets.token_hex(8)
    folder = this_desk().scratch / drop
    folder.mkdir()
    for file in files:
        path = folder / safe_name(file.filename or "")
        if path.exists():
            shutil.rmtree(folder)
            raise slip(f"Two of the files are called {quoted(path.name)}.", "Rename one of them.")
        file.stream.seek(0)
        file.save(path)
    return drop


def dropped(drop: str) -> list[Path]:
    """The files of a drop."""
    folder = this_desk().scratch / drop
    if not drop.isalnum() or not folder.is_dir():
        raise slip("The desk no longer has its copy of that file.", "Drop it on the page again.")
    return sorted(folder.iterdir())


def safe_name(given: str) -> str:
    """A file's own name, fit for any system. It is kept, as it may hold the night's date."""
    name = PureWindowsPath(_UNFIT.sub("-", re.split(r"[/\\]", given)[-1]).strip(". ~"))
    stem = name.stem.encode(errors="replace")[:_LONGEST_STEM_BYTES].decode(errors="ignore")
    if not fits_a_folder(stem[:20].strip(". ")):
        stem = f"sheet {stem}".strip()
    return stem + name.suffix[:10]
