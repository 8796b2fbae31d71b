"""Starting a club folder."""

import datetime
import sys
from contextlib import suppress
from pathlib import Path

from cribsheets.club import paths
from cribsheets.club.change import contents
from cribsheets.club.folder import LOCK
from cribsheets.club.launcher import launcher
from cribsheets.club.roster import PlayerList, read_players
from cribsheets.club.settings import Settings, read_known_format
from cribsheets.club.starter import rules_text, settings_text
from cribsheets.disk import write_files
from cribsheets.names import tidy
from cribsheets.problems import Place, Stop, error
from cribsheets.request import Request
from cribsheets.rules import read_rules


def season_of(day: datetime.date) -> str:
    """`2026-27` from July 2026 to June 2027, since most clubs play through the winter."""
    year = day.year - (day.month < 7)
    return f"{year}-{(year + 1) % 100:02}"


def start_club(folder: Path, name: str | None, request: Request) -> list[str]:
    script, commands = launcher(sys.platform, sys.executable)
    if (folder / paths.SETTINGS).exists():
        read_known_format(folder)
        if (folder / script).exists() or name is not None or _says_more(request):
            found = "This folder is already a club."
            remedy = "To change it, edit club.toml. For another club, name another folder."
            raise Stop(error("already-a-club", Place(str(folder / paths.SETTINGS)), found, remedy))
        _write(folder, {script: commands}, script)
        return [f'This folder is already a club. Added "{script}" for this computer.']
    default = season_of(datetime.date.today())
    season = paths.season_name(default if request.season is None else request.season)
    name = tidy(folder.resolve().name if name is None else name)
    settings = Settings(season, name, request.date_order, request.paper or "letter")
    rules = rules_text(read_rules(request.rules or "standard", request.overrides))
    files = {paths.in_season(season, paths.RULES): rules.encode(), script: commands, LOCK: b""}
    _refuse_to_overwrite(folder, files)
    if (folder / paths.PLAYERS).exists():
        read_players(folder / paths.PLAYERS)
    else:
        files[paths.PLAYERS] = PlayerList().to_bytes()
    # Written last, because it is what makes the folder a club.
    files[paths.SETTINGS] = settings_text(settings).encode()
    _write(folder, files, script)
    return [
        f"Started {name}, season {season}, in {folder.resolve()}",
        f"Settings: {paths.SETTINGS}",
        f"House rules: {Path(paths.in_season(season, paths.RULES))}",
        f'Each week, put the sheet in {paths.INBOX} and double-click "{Path(script).stem}".',
        "Or, in that folder, run: cribsheets import",
    ]


def _says_more(request: Request) -> bool:
    return any(
        (request.season, request.rules, request.overrides, request.paper, request.date_order)
    )


def _refuse_to_overwrite(folder: Path, files: dict[str, bytes]) -> None:
    for path, data in files.items():
        if contents(folder / path) not in (None, data):
            found = "A new club would replace this file."
            remedy = "Move it, or start the club in another folder."
            raise Stop(error("would-overwrite", Place(str(folder / path)), found, remedy))


def _write(folder: Path, files: dict[str, bytes], script: str) -> None:
    for name in (paths.INBOX, paths.REPORTS):
        (folder / name).mkdir(parents=True, exist_ok=True)
    write_files({folder / path: data for path, data in files.items()})
    with suppress(OSError):  # A memory stick has no permissions to set.
        (folder / script).chmod(0o755)
