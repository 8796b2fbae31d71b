"""Taking back the last change that still stands. That is a change too, with its own copies."""

from pathlib import Path
from typing import NamedTuple

from cribsheets.club.change import Change, changes_made, commit, contents, digest
from cribsheets.club.nights import date_of
from cribsheets.club.sheet_log import SHEET_LOG, after_undoing, log_bytes, read_log
from cribsheets.problems import NOWHERE, Place, Problem, Stop, error, warning


class Undone(NamedTuple):
    change: Change
    next: Change | None
    """What another undo would take back."""
    warnings: list[Problem]


def last_standing(folder: Path) -> Change | None:
    undone = set()
    for change in changes_made(folder):
        if change.undoes is not None:
            undone.add(change.undoes)
        elif change.number not in undone:
            return change
    return None


def undo(folder: Path) -> Undone:
    """The caller holds the club's lock."""
    change = last_standing(folder)
    if change is None:
        remedy = "Only changes made by cribsheets commands can be taken back."
        raise Stop(error("nothing-to-undo", NOWHERE, "There is nothing to undo.", remedy))
    files = {path: change.old_version(folder, path) for path in change.files if path != SHEET_LOG}
    edited = [p for p in files if digest(contents(folder / p)) not in (*change.files[p], None)]
    moved = [p for p in files if change.files[p][0] is None and not (folder / p).exists()]
    nights = {date.isoformat() for path in files if (date := date_of(Path(path).name))}
    if nights:
        files[SHEET_LOG] = log_bytes(after_undoing(read_log(folder), change.number, nights))
    undoing = commit(folder, f"Undo: {change.what}", files, undoes=change.number)
    warnings = [
        warning(
            "edits-undone",
            Place(str(folder / path)),
            "This file had been edited since that change, and the edits went with it.",
            f"If you want them, the edited file is kept as {undoing.copy_of(folder, path)}",
        )
        for path in edited
    ]
    warnings += [_moved(folder / path) for path in moved]
    return Undone(change, last_standing(folder), warnings)


def _moved(path: Path) -> Problem:
    found = "That change made this file, but it has since been renamed, moved or deleted."
    remedy = "If it is in the season's folder under another name, it still counts: move it out."
    return warning("file-moved", Place(str(path)), found, remedy)
