"""Which sheets an import reads, and which of them it may pass over next time."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from cribsheets.club.change import digest
from cribsheets.club.folder import Club
from cribsheets.club.results import sources_of
from cribsheets.club.sheet_log import Entry, Log, entry_for, logged_as, read_log
from cribsheets.disk import read_file
from cribsheets.importing.arrivals import Arrival
from cribsheets.model import Night
from cribsheets.problems import Problem, Stop, errors_in
from cribsheets.sheets.files.opening import sheet_files


@dataclass(frozen=True)
class Batch:
    log: Log
    fresh: Mapping[Path, str | None]
    """The sheets to import, each with its digest from before it was read."""
    companions: Sequence[Path]
    """Unchanged sheets that hold the rest of a night of which a changed one holds part."""
    passed_over: Sequence[Path]
    warnings: Sequence[Problem]

    @property
    def sheets(self) -> list[Path]:
        return sorted([*self.fresh, *self.companions]) if self.companions else list(self.fresh)

    def brings(self, night: Night) -> bool:
        return not _files_of(night).isdisjoint(self.fresh)

    def log_after(
        self,
        club: Club,
        arrivals: Sequence[Arrival],
        stored: Sequence[Arrival],
        partly_read: Collection[Path],
        change: int,
    ) -> Log:
        """The log, with each sheet all of whose nights the club now has."""
        log = dict(self.log)
        for sheet, mark in self.fresh.items():
            # A sheet with no night of its own is a summary of the others, and goes with them.
            own = [a for a in arrivals if sheet in _files_of(a.night)] or arrivals
            if sheet not in partly_read and all(arrival in stored for arrival in own):
                nights = sorted(str(arrival.date) for arrival in own)
                shared = [str(a.date) for a in own if _files_of(a.night) > {sheet}]
                name = logged_as(club.folder, sheet)
                logged = log.get(name)
                if logged is None or logged.digest != mark or logged.nights != nights:
                    log[name] = Entry(mark, nights, shared, change)
        return log


def gather(club: Club, named: Sequence[Path]) -> Batch:
    """The sheets named, or else those in the inbox that have something new to say."""
    log = read_log(club.folder)
    problems: list[Problem] = []
    sheets = sheet_files(named, problems) if named else _inbox_sheets(club, problems)
    digests = {path: _digest(path) for path in sheets}
    if errors_in(problems):
        raise Stop(*problems)
    if named:
        return Batch(log, fresh=digests, companions=[], passed_over=[], warnings=problems)
    return _without_unchanged(log, digests, problems)


def _inbox_sheets(club: Club, problems: list[Problem]) -> list[Path]:
    """The sheets in the inbox. Unlike a folder that was named, it may well have none."""
    if not any(club.inbox.glob("*")):
        return []
    found: list[Problem] = []
    sheets = list(sheet_files([club.inbox], found))
    problems.extend(problem for problem in found if problem.file != str(club.inbox))
    return sheets


def _without_unchanged(
    log: Log, digests: Mapping[Path, str | None], warnings: Sequence[Problem]
) -> Batch:
    """A batch that passes over each unchanged sheet, unless a changed one shares its night."""
    fresh: dict[Path, str | None] = {}
    unchanged: dict[Path, Entry] = {}
    nights_to_reread: set[str] = set()
    for path, mark in digests.items():
        entry = entry_for(log, path)
        if entry is None:
            fresh[path] = mark
        elif entry.digest == mark:
            unchanged[path] = entry
        else:
            fresh[path] = mark
            nights_to_reread.update(entry.shared)
    companions = [path for path, entry in unchanged.items() if nights_to_reread & set(entry.shared)]
    passed_over = [path for path in unchanged if path not in companions]
    return Batch(log, fresh, companions, passed_over, warnings)


def _digest(path: Path) -> str | None:
    try:
        return digest(read_file(path))
    except Stop:
        return None  # Reading it as a sheet will say what is wrong.


def _files_of(night: Night) -> set[Path]:
    return {Path(source.file) for source in sources_of(night.records)}
