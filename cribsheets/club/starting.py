"""Starting a club folder."""

import datetime
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cribsheets.club import paths
from cribsheets.club.change import contents
from cribsheets.club.damage import WRITTEN, is_watched
from cribsheets.club.folder import LOCK
from cribsheets.club.launcher import IMPORT_AND_SHOW, LAUNCHERS, OPEN_THE_CLUB, launcher, repaired
from cribsheets.club.roster import PlayerList, read_players
from cribsheets.club.settings import read_known_format, settings_from
from cribsheets.club.toml_text import rules_text, settings_text
from cribsheets.core.disk import write_files
from cribsheets.core.problems import NOWHERE, Place, Stop, error, reason_for
from cribsheets.core.request import Request
from cribsheets.core.rules import read_rules

_FIRST_MONTH_OF_A_SEASON = 7
"""July, since most clubs play through the winter."""
_ANYONE_MAY_RUN = 0o755
_A_CLUBS_OWN = (paths.INBOX, paths.REPORTS, paths.SEASONS, paths.HISTORY)


class ClubStarted(NamedTuple):
    folder: Path
    name: str
    season: str

    @property
    def sentences(self) -> list[str]:
        return [
            f"Started {self.name}, season {self.season}, in {self.folder.resolve()}",
            f"Settings: {paths.SETTINGS}",
            f"House rules: {Path(paths.in_season(self.season, paths.RULES))}",
            f'Each week, put the sheet in {paths.INBOX} and double-click "{IMPORT_AND_SHOW.name}".',
            f'To do it all in your browser, double-click "{OPEN_THE_CLUB.name}".',
        ]


def season_of(day: datetime.date) -> str:
    """`2026-27` from July 2026 to June 2027."""
    year = day.year if day.month >= _FIRST_MONTH_OF_A_SEASON else day.year - 1
    return f"{year}-{(year + 1) % 100:02}"


def start_club(
    folder: Path, name: str | None, request: Request, rules: Mapping[str, object] | None = None
) -> ClubStarted:
    """Make a folder a club. `rules` are house rules on top of those that the request gives."""
    if (folder / paths.SETTINGS).exists():
        read_known_format(folder)
        found = "This folder is already a club."
        remedy = "To change it, edit club.toml. For another club, name another folder."
        raise Stop(error("already-a-club", Place(str(folder / paths.SETTINGS)), found, remedy))
    refuse_inside_a_club(folder)
    season = season_of(datetime.date.today()) if request.season is None else request.season
    given = {
        "name": folder.resolve().name if name is None else name,
        "season": paths.season_name(season),
        "paper": request.paper or "letter",
    }
    if request.decided.date_order:
        given["date_order"] = request.decided.date_order
    settings = settings_from(given, lambda key: NOWHERE)
    house_rules = read_rules(request.rules or "standard", {**request.overrides, **(rules or {})})
    files = {
        paths.in_season(settings.season, paths.RULES): rules_text(house_rules).encode(),
        LOCK: b"",
        **_launchers(),
    }
    for path, data in files.items():
        if contents(folder / path) not in (None, data):
            found = "A new club would replace this file."
            remedy = "Move it, or start the club in another folder."
            raise Stop(error("would-overwrite", Place(str(folder / path)), found, remedy))
    if (folder / paths.PLAYERS).exists():
        read_players(folder / paths.PLAYERS)
    else:
        files[paths.PLAYERS] = PlayerList().to_bytes()
    files |= {f"{WRITTEN}/{path}": data for path, data in files.items() if is_watched(path)}
    # Written last, because it is what makes the folder a club.
    files[paths.SETTINGS] = settings_text(settings).encode()
    _write(folder, files)
    return ClubStarted(folder, settings.name, settings.season)


def refuse_inside_a_club(folder: Path) -> None:
    """Stop if this is, or is within, one of the folders that a club keeps for itself."""
    if part := paths.clubs_folder_around(folder, _A_CLUBS_OWN):
        found = f"The {part.name} folder belongs to the club in {part.parent}"
        remedy = "Start the new club in a folder outside that one."
        raise Stop(error("already-a-club", Place(str(folder)), found, remedy))


def copy_club(folder: Path, to: Path) -> None:
    """Copy all of a club's files to a new folder, as files that may be changed."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    _write(to, {path.relative_to(folder).as_posix(): path.read_bytes() for path in files})


def mend_launchers(folder: Path) -> list[str]:
    """The names of the launchers that were missing or did not work here, and now do."""
    if "CRIBSHEETS_PYTHON" in os.environ:
        return []  # A Windows launcher started us, and would lose its place if it changed.
    mended = {}
    for name, fresh in _launchers().items():
        old = contents(folder / name)
        new = repaired(old or b"", fresh)
        if new != old or not os.access(folder / name, os.X_OK):
            mended[name] = new
    if mended:
        _write(folder, mended)
    return list(mended)


def _launchers() -> dict[str, bytes]:
    return dict(launcher(sys.platform, sys.executable, which) for which in LAUNCHERS)


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    remedy = "Choose a folder that you may write to, on a disk that has room."
    try:
        for name in (paths.INBOX, paths.REPORTS):
            (folder / name).mkdir(parents=True, exist_ok=True)
        write_files({folder / path: data for path, data in files.items()})
    except OSError as fault:
        found = f"The folder cannot be made: {reason_for(fault)}."
        raise Stop(error("cannot-write", Place(str(folder)), found, remedy)) from None
    except Stop as stop:
        # Its own answer, to write the file somewhere else, would leave the club without it.
        raise Stop(stop.problems[0]._replace(remedy=remedy, answers=())) from None
    for name in files.keys() & _launchers().keys():
        with suppress(OSError):  # A memory stick has no permissions to set.
            (folder / name).chmod(_ANYONE_MAY_RUN)
