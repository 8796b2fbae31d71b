"""A club's recent changes, and taking back the last. That is a change too, with its own copies."""

from collections.abc import Iterator
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.change import Change, changes_made, contents, digest
from cribsheets.club.folder import locked, out_of_date
from cribsheets.club.night_names import night_file
from cribsheets.club.past import must_keep_titles
from cribsheets.club.paths import HISTORY, PLAYERS, SEASONS, need_club
from cribsheets.club.saving import OPT_OUTS, is_upkeep, readable_roster, save_change
from cribsheets.club.sheet_log import SHEET_LOG, after_undoing, log_bytes, log_in, read_log
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, error, remark
from cribsheets.core.request import Request
from cribsheets.core.wording import listed
from cribsheets.report.refreshing import Done, problems_in, problems_since, refresh_reports


class PastChange(NamedTuple):
    change: Change
    is_undone: bool


def recent_changes(request: Request, most: int = 20) -> list[PastChange]:
    """The newest first, and further back the one that an undo would take, if it is not there."""
    folder = need_club(request.club)
    with locked(folder):
        changes = _past_changes(folder)
        recent = list(islice(changes, most))
        if all(past.is_undone for past in recent):
            recent += islice((past for past in changes if not past.is_undone), 1)
        return recent


def undo_last(request: Request, number: int | None = None) -> Done:
    """Take back the last change. Given its number, stop if another is the last by now."""
    folder = need_club(request.club)
    with locked(folder):
        change = _last_standing(folder)
        if number is not None and (change is None or change.number != number):
            raise out_of_date()
        if change is None:
            remedy = "Only changes that cribsheets made can be taken back."
            raise Stop(error("nothing-to-undo", NOWHERE, "There is nothing to undo.", remedy))
        seasons = {path.split("/")[1] for path in change.files if path.startswith(f"{SEASONS}/")}
        had = problems_in(folder, seasons)
        remarks = _take_back(folder, change, request)
        brought = problems_since(had, folder, seasons)
        reports = refresh_reports(folder, request)
        reports = reports._replace(warnings=[p for p in reports.warnings if p not in brought])
        sentences = [f"Took back: {change.what} (made on {change.when[:10]})."]
        if another := _last_standing(folder):
            sentences.append(f"Another undo would take back: {another.what}.")
        else:
            sentences.append("Nothing is left to undo.")
        return Done(sentences, reports, [*remarks, *brought])


def _past_changes(folder: Path) -> Iterator[PastChange]:
    """The changes, newest first. An undo is not listed, but marks the one that it took back."""
    undone = set()
    for change in changes_made(folder):
        if change.undoes is None:
            yield PastChange(change, change.number in undone)
        else:
            undone.add(change.undoes)


def _last_standing(folder: Path) -> Change | None:
    """The change that an undo would take back."""
    return next((past.change for past in _past_changes(folder) if not past.is_undone), None)


def _take_back(folder: Path, change: Change, request: Request) -> list[Problem]:
    """Put a change's files back, and return a remark on whatever is not simply as it was."""
    paths = [path for path in change.files if not is_upkeep(change, path)]
    files = {path: change.old_version(folder, path) for path in paths}
    must_keep_titles(folder, files, request)
    own = [path for path in paths if not path.startswith(f"{HISTORY}/")]
    edited = [path for path in own if _was_edited(folder, change, path)]
    moved = [path for path in own if change.files[path][1] and not (folder / path).exists()]
    nights = {str(named.date) for path in own if (named := night_file(Path(path).name))}
    log = read_log(folder)
    before = log_in(change.old_version(folder, SHEET_LOG)) if SHEET_LOG in change.files else None
    if (log_after := after_undoing(log, before, change.number, nights)) != log:
        files[SHEET_LOG] = log_bytes(log_after)
    parted = list(_opted_out_by_merging(folder, change))
    undoing = save_change(folder, f"Undo: {change.what}", files, change.number, opted_in=parted)

    remarks = []
    for path in edited:
        found = "This file had been edited since that change, and the edits went with it."
        remedy = f"If you want them, the edited file is kept as {undoing.copy_of(folder, path)}"
        remarks.append(remark("edits-undone", Place(str(folder / path)), found, remedy))
    for path in moved:
        found = "That change wrote this file, but it has since been renamed, moved or deleted."
        remedy = "If it is in the season's folder under another name, it still counts: move it out."
        remarks.append(remark("file-moved", Place(str(folder / path)), found, remedy))
    if old_roster := files.get(PLAYERS):
        wanted = readable_roster(folder, old_roster).members
        saved = readable_roster(folder, contents(folder / PLAYERS)).members
        rows = zip(wanted, saved, strict=True)
        if names := listed(now.name for was, now in rows if was.send_email != now.send_email):
            found = f"{names} asked for no email, and that stands: no undo ends an opt-out."
            remedy = "If it was a mistake, change that member's details."
            remarks.append(remark("opt-out-stands", NOWHERE, found, remedy))
    return remarks


def _was_edited(folder: Path, change: Change, path: str) -> bool:
    """Whether the file has been changed by hand at any time since a change wrote it."""
    found = digest(contents(folder / path))
    if found is None:
        return False
    for later in changes_made(folder):
        if path in later.files:
            before, left = later.files[path]
            if found != left or later.number == change.number:
                return found != left
            found = before
    return False


def _opted_out_by_merging(folder: Path, change: Change) -> Iterator[str]:
    """Each member who was two before this change, and has had only one of those two's opt-out."""
    # The old roster has that opt-out already, with the one who asked for it.
    if PLAYERS not in change.files or OPT_OUTS in change.files:
        return
    later = takewhile(lambda one: one.number >= change.number, changes_made(folder))
    versions = (one.old_version(folder, PLAYERS) for one in later if PLAYERS in one.files)
    *since, before = (readable_roster(folder, version) for version in versions)
    for member in readable_roster(folder, contents(folder / PLAYERS)).members:
        was = {row.send_email for row in map(before.find, member.spellings) if row}
        has_been = (roster.find(member.name) for roster in since)
        if was == {True, False} and not any(row and row.send_email for row in has_been):
            yield member.name
