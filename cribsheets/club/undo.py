"""Taking back the last change that still stands. That is a change too, with its own copies."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.change import Change, changes_made, commit, contents, digest
from cribsheets.club.night_names import night_file
from cribsheets.club.sheet_log import SHEET_LOG, after_undoing, log_bytes, read_log
from cribsheets.problems import NOWHERE, Place, Problem, Stop, error, warning


class Undone(NamedTuple):
    change: Change
    next: Change | None
    """What another undo would take back."""
    warnings: list[Problem]


class PastChange(NamedTuple):
    change: Change
    is_undone: bool


def past_changes(folder: Path) -> Iterator[PastChange]:
    """The changes, newest first. An undo is not listed, but marks the one that it took back."""
    undone = set()
    for change in changes_made(folder):
        if change.undoes is None:
            yield PastChange(change, change.number in undone)
        else:
            undone.add(change.undoes)


def last_standing(folder: Path) -> Change | None:
    """The change that an undo would take back."""
    return next((past.change for past in past_changes(folder) if not past.is_undone), None)


def undo(folder: Path) -> Undone:
    """The caller holds the club's lock."""
    change = last_standing(folder)
    if change is None:
        remedy = "Only changes that cribsheets made can be taken back."
        raise Stop(error("nothing-to-undo", NOWHERE, "There is nothing to undo.", remedy))
    files = {path: change.old_version(folder, path) for path in change.files if path != SHEET_LOG}
    edited = [p for p in files if digest(contents(folder / p)) not in (*change.files[p], None)]
    moved = [p for p in files if change.files[p][1] and not (folder / p).exists()]
    nights = {named.date.isoformat() for path in files if (named := night_file(Path(path).name))}
    log = read_log(folder)
    if (log_after := after_undoing(log, change.number, nights)) != log:
        files[SHEET_LOG] = log_bytes(log_after)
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
    found = "That change wrote this file, but it has since been renamed, moved or deleted."
    remedy = "If it is in the season's folder under another name, it still counts: move it out."
    return warning("file-moved", Place(str(path)), found, remedy)
