"""Noticing damage: a file that has shrunk, and a synced folder's second copy of one.

history/written holds each of the club's files as cribsheets last saw it whole. A change by hand
counts either way; the copy is only there to tell what is missing, and to put it back.
"""

import datetime
import os
import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cribsheets.club import paths
from cribsheets.club.change import contents
from cribsheets.club.night_names import night_file
from cribsheets.club.settings import names_a_password
from cribsheets.core.disk import decode, read_file, write_files
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, blockers_in, other_job, question
from cribsheets.core.wording import counted

WRITTEN = f"{paths.HISTORY}/written"

_OF_AN_EVENT = (paths.EVENT, paths.ENTRIES, paths.SEEDS, paths.MATCHES)
_IN_A_SEASON = (paths.RULES, paths.PICKS, paths.GUESTS, paths.AWARDS, *_OF_AN_EVENT)
_AT_THE_TOP = (paths.SETTINGS, paths.PLAYERS)
_LINES_SHOWN, _LETTERS_SHOWN = 3, 150
_SEPARATOR = re.compile(r"[,;\t]")
_NAME_THEN_MORE = re.compile(r"[\W_]")
"""What a sync tool puts between a file's name and its own addition, as in players-LAPTOP."""


class _Size(NamedTuple):
    lines: int
    cells: int = 0
    addresses: int = 0


def is_watched(path: str) -> bool:
    """Whether a copy is kept of the file at this path within the club."""
    folder, _, name = path.rpartition("/")
    if folder.startswith(f"{paths.SEASONS}/"):
        return name in _IN_A_SEASON or night_file(name) is not None
    return path in _AT_THE_TOP or (folder == paths.MAIL_LOGS and name.endswith(".jsonl"))


def watched_files(folder: Path) -> list[str]:
    """The paths of those of the club's files that are watched."""
    found = [*folder.glob(f"{paths.SEASONS}/*"), *folder.glob(f"{paths.SEASONS}/*/*/")]
    seasons = (one.relative_to(folder).as_posix() for one in found)
    return list(filter(is_watched, _files_in(folder, "", paths.MAIL_LOGS, *seasons)))


def _files_in(folder: Path, *parts: str) -> list[str]:
    """The paths within the club of the files in some of its folders, in order."""
    files = []
    for part in parts:
        with suppress(OSError), os.scandir(folder / part) as entries:
            files += [posixpath.join(part, entry.name) for entry in entries if entry.is_file()]
    return sorted(files)


def as_written(folder: Path, path: str) -> bytes | None:
    """A file as cribsheets last saw it whole. None if no copy of it can be had."""
    with suppress(OSError):
        return folder.joinpath(WRITTEN, path).read_bytes()
    return None


def keep_as_written(log: Path) -> None:
    """Bring the copy of a mailing's log up to date, as no change to the club does that."""
    if log.parent.match(paths.MAIL_LOGS):
        copy = log.parents[2] / WRITTEN / paths.MAIL_LOGS / log.name
        with suppress(OSError, Stop):  # The log itself is safe, and the sending must go on.
            write_files({copy: log.read_bytes()})


def loss(path: str, now: bytes | None, written: bytes | None) -> str:
    """How a file has shrunk, as the end of a sentence. Empty if it has not."""
    if not written or now == written:
        return ""
    if now is None:
        return "has gone"
    had, has = _size(path, written), _size(path, now)
    if has.lines < had.lines:
        word = "row" if path.endswith(".csv") else "line"
        return f"has lost {had.lines - has.lines:,} of its {counted(had.lines, word)}"
    if has.addresses < had.addresses:
        return f"has lost {counted(had.addresses - has.addresses, 'address', 'addresses')}"
    if has.cells < had.cells:
        return f"has lost what was in {counted(had.cells - has.cells, 'cell')}"
    return "ends in the middle of its last line" if is_cut_short(now, written) else ""


def is_cut_short(now: bytes, written: bytes) -> bool:
    return written.startswith(now) and bool(written[len(now) :].split(b"\n")[0].strip())


def _size(path: str, data: bytes) -> _Size:
    """How much is filled in, however Excel has saved it. Comments are nothing."""
    try:
        lines = decode(data, NOWHERE).splitlines()
    except Stop:
        return _Size(0)
    if not path.endswith(".csv"):
        return _Size(sum(line.strip()[:1] not in ("", "#") for line in lines))
    rows = [[cell for cell in _SEPARATOR.split(line) if cell.strip('" ')] for line in lines]
    addresses = sum(line.count("@") for line in lines) if path == paths.PLAYERS else 0
    return _Size(sum(map(bool, rows)), sum(map(len, rows)), addresses)


def with_damage(folder: Path, problems: Sequence[Problem]) -> list[Problem]:
    """A season's problems, after those of any file in the club that has shrunk or has a copy."""
    copies = {copy.place: copy for copy in conflicts(folder)}
    shrunk = {problem.file: problem for problem in shrunk_files(folder)}
    for file, lost in shrunk.items():
        if errors := blockers_in(problem for problem in problems if problem.file == file):
            can_skip = all(problem.skippable for problem in errors)
            shrunk[file] = lost._replace(outcome="error", stops=True, remedy="", skippable=can_skip)
    own = []
    for problem in problems:
        if problem.code == "not-on-roster" and str(folder / paths.PLAYERS) in shrunk:
            continue
        if problem.file in shrunk:
            # Its own advice would have her build on the damage.
            remedy = "This may only follow from what the file has lost, so settle that first."
            problem = problem._replace(remedy=remedy, answers=())
        elif problem.code == "stray-sheet" and problem.place in copies:
            # Among a season's nights, a copy is an error already.
            copy = copies.pop(problem.place)
            problem = problem._replace(found=copy.found, answers=copy.answers)
        elif problem.code == "night-missing":
            problem = with_way_back(folder, problem)
        own.append(problem)
    return [*shrunk.values(), *copies.values(), *own]


def damage_to_settle(folder: Path, problems: Iterable[Problem]) -> list[Problem]:
    """What bars an email and a season's end, given the problems that the season's check finds."""
    missing = [problem for problem in problems if problem.code == "night-missing"]
    return [*conflicts(folder), *shrunk_files(folder), *missing]


def stop_at(damage: Iterable[Problem]) -> None:
    """Stop if there is any, for a job that cannot be taken back or will be built upon."""
    if errors := [problem._replace(outcome="error", stops=True) for problem in damage]:
        raise Stop(*errors)


def shrunk_files(folder: Path, within: str = "") -> Iterator[Problem]:
    """A warning for each file that holds less than cribsheets last saw in it."""
    for path in watched_files(folder / WRITTEN):
        if path.startswith(within) and (problem := _shrunk(folder, path)):
            file = folder / path
            # A night or a season may be moved by hand, which the season's own check looks into.
            is_a_seasons = path.startswith(f"{paths.SEASONS}/")
            may_have_moved = is_a_seasons and (night_file(file.name) or not file.parent.is_dir())
            if file.exists() or not may_have_moved:
                yield problem


def _shrunk(folder: Path, path: str) -> Problem | None:
    """The warning for this file, if it has shrunk."""
    with suppress(OSError, Stop):  # Whatever reads the file says why it cannot.
        written = as_written(folder, path)  # First, as a log may be growing.
        if how := loss(path, contents(folder / path), written):
            made = datetime.date.fromtimestamp((folder / WRITTEN / path).stat().st_mtime)
            return question(
                "file-shrunk",
                Place(str(folder / path)),
                f"This file {how}. The copy to put back is as cribsheets last saw it whole, "
                f"and was made on {made}.",
                "It counts as it is now. Until you choose, no email goes and no season finishes.",
                other_job("Put it back", "restore", path),
                other_job("It is meant to be so", "restore", path, discard=True),
                right=None,
            )._replace(stops=False)
    return None


def with_way_back(folder: Path, problem: Problem) -> Problem:
    """The problem, and if its file has shrunk or gone, the answer that puts the file back."""
    file = Path(problem.file or "")
    if not file.is_relative_to(folder):
        return problem
    if lost := _shrunk(folder, file.relative_to(folder).as_posix()):
        found = f"{lost.found} {problem.found}" if file.exists() else problem.found
        return problem._replace(found=found, answers=(lost.answers[0], *problem.answers))
    return problem


def conflicted_copies(folder: Path) -> dict[str, str]:
    """The path of the club's own file, by that of each second copy that stands beside it."""
    own = {*_AT_THE_TOP, paths.ANSWERS, *watched_files(folder)}
    own.update(
        path for path in _files_in(folder, paths.HISTORY) if path.endswith((".json", ".csv"))
    )
    copies = {}
    for copy in _files_in(folder, *set(map(posixpath.dirname, own))):
        part, name = posixpath.split(copy)
        if not night_file(name):
            stem, suffix = posixpath.splitext(name)
            for gap in _NAME_THEN_MORE.finditer(stem):
                if (original := posixpath.join(part, stem[: gap.start()] + suffix)) in own:
                    copies[copy] = original
    return copies


def conflicts(folder: Path) -> Iterator[Problem]:
    """A warning for each second copy of one of the club's files."""
    for copy, original in conflicted_copies(folder).items():
        name = Path(original).name
        found = (
            f"This looks like a second copy of {name}, which a synced folder makes when two "
            "computers have changed it. Nothing in it counts, and it stops any email or new season."
        )
        remedy = (
            "Choose one. The other will then be set aside, which you can undo. If the copy is a "
            "file of your own, rename it instead."
        )
        answers = [
            other_job(f"Keep {name}", "restore", copy, discard=True),
            other_job("Use this copy", "restore", copy),
        ]
        if original == paths.PLAYERS:
            remedy += " Whoever asked for no email, in either of them, gets none."
        elif original.startswith(f"{paths.HISTORY}/"):
            remedy = "Whatever it says of email, sent or refused, is kept."
            answers = [other_job("Set it aside", "restore", copy, discard=True)]
        if not original.startswith(f"{paths.HISTORY}/"):
            found = "\n".join([found, *_differences(folder / original, folder / copy)])
        place = Place(str(folder / copy))
        asked = question("conflicted-copy", place, found, remedy, *answers, right=None)
        yield asked._replace(stops=False)


def _differences(original: Path, copy: Path) -> Iterator[str]:
    """The first few lines that only one of two files has. Nothing if either cannot be read."""
    try:
        ours, theirs = _lines_in(original), _lines_in(copy)
    except (OSError, Stop):
        return
    if ours.keys() == theirs.keys():
        yield "The two have the same lines."
    for name, own, other in ((original.name, ours, theirs), ("this copy", theirs, ours)):
        only = [own[line] for line in own if line not in other]
        if len(only) > _LINES_SHOWN:
            only[_LINES_SHOWN - 1 :] = [counted(len(only) - _LINES_SHOWN + 1, "more line")]
        yield from (f"Only in {name}: {line}" for line in only)


def _lines_in(file: Path) -> dict[tuple[tuple[int, str], ...], str]:
    """Each line as it may be shown, by its filled cells, which are alike however it was saved."""
    lines = {}
    for line in decode(read_file(file), NOWHERE).splitlines():
        cells = [cell.strip('" ') for cell in _SEPARATOR.split(line)]
        shown = ", ".join(filter(None, cells)) if file.suffix == ".csv" else line.strip()
        if file.suffix == ".toml" and names_a_password(line.partition("=")[0]):
            shown = "a password"
        if shown:
            filled = tuple((at, cell) for at, cell in enumerate(cells) if cell)
            lines[filled] = "".join(filter(str.isprintable, shown))[:_LETTERS_SHOWN]
    return lines
