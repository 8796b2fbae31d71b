"""Starting a club folder, with the two files that a secretary double-clicks.

One of those opens the desk, and one imports the inbox. Each runs the Python that wrote it, since a
double-click may not have the terminal's PATH. On a successor's computer that Python is gone, and
it falls back on the cribsheets command.
"""

import datetime
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cribsheets.club import paths
from cribsheets.club.change import contents
from cribsheets.club.damage import WRITTEN, is_watched
from cribsheets.club.folder import LOCK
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


class Launcher(NamedTuple):
    name: str
    arguments: str
    """What follows `cribsheets`. It is run in the club's folder."""
    always_waits: bool
    """Whether its window stays open to be read even when all went well."""


OPEN_THE_CLUB = Launcher("Open the club", "desk --club .", always_waits=False)
IMPORT_AND_SHOW = Launcher("Import and show standings", "import --open", always_waits=True)
LAUNCHERS = (OPEN_THE_CLUB, IMPORT_AND_SHOW)

_WINDOWS = """\
@echo off
chcp 65001 >nul
pushd "%~dp0"
set "CRIBSHEETS_PYTHON={python}"
if exist "%CRIBSHEETS_PYTHON%" (
  "%CRIBSHEETS_PYTHON%" -P -m cribsheets {arguments}
) else (
  call cribsheets {arguments}
)
set "CRIBSHEETS_STATUS=%ERRORLEVEL%"
popd
{leave_if_well}echo.
pause
"""
_WINDOWS_LEAVE_IF_WELL = 'if "%CRIBSHEETS_STATUS%"=="0" exit /b 0\n'

# A Linux desktop runs a script with no window unless it opens one for itself.
_OWN_WINDOW = """\
if [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ "$1" != here ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "konsole -e" \\
      "xfce4-terminal -x" "ptyxis --" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal sh "$0" here
  done
fi
"""

_SHELL = """\
#!/bin/sh
{own_window}cd "$(dirname "$0")" || exit 1
python={python}
if [ -x "$python" ]; then
  "$python" -P -m cribsheets {arguments}
else
  cribsheets {arguments}
fi
status=$?
{leave_if_well}if [ -t 0 ]; then
  printf '\\nPress Enter to finish. '
  read -r _
fi
exit $status
"""
_SHELL_LEAVE_IF_WELL = '[ "$status" = 0 ] && exit 0\n'

_PYTHON_LINE = re.compile(
    rb"""^set "CRIBSHEETS_PYTHON=(?P<windows>(?:[^%"\n]|%%)+)"|"""
    rb"""^python=(?P<shell>/[\w@%+=:,./-]+|'(?:[^'\n]|'"'"')+')$""",
    re.MULTILINE,
)
"""The line that names a Python outright. One that she has given a variable is her own affair."""
_SECONDS_TO_START = 20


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


def launcher(platform: str, python: str, which: Launcher = IMPORT_AND_SHOW) -> tuple[str, bytes]:
    """The file's name and contents, for a `sys.platform` and a `sys.executable`."""
    if platform == "win32":
        text = _WINDOWS.format(
            python=python.replace("%", "%%"),
            arguments=which.arguments,
            leave_if_well="" if which.always_waits else _WINDOWS_LEAVE_IF_WELL,
        )
        return f"{which.name}.cmd", text.replace("\n", "\r\n").encode()
    suffix, own_window = (".command", "") if platform == "darwin" else (".sh", _OWN_WINDOW)
    text = _SHELL.format(
        own_window=own_window,
        python=shlex.quote(python),
        arguments=which.arguments,
        leave_if_well="" if which.always_waits else _SHELL_LEAVE_IF_WELL,
    )
    return which.name + suffix, text.encode(errors="surrogateescape")


def repaired(script: bytes, fresh: bytes) -> bytes:
    """A launcher with whatever stops it working put as in a fresh one, and her edits kept."""
    if not script.strip(b"\0 \r\n"):
        return fresh
    if fresh.startswith(b"#!"):
        script = script.replace(b"\r\n", b"\n")  # No shell runs what Notepad has saved.
    line, fresh_line = _PYTHON_LINE.search(script), _PYTHON_LINE.search(fresh)
    if not line or not fresh_line or line[0] == fresh_line[0]:
        return script
    if line["windows"]:
        python = line["windows"].decode(errors="replace").replace("%%", "%")
    else:
        python = shlex.split(os.fsdecode(line["shell"]))[0]
    return script if _runs_cribsheets(python) else script.replace(line[0], fresh_line[0])


def _runs_cribsheets(python: str) -> bool:
    command = [python, "-P", "-m", "cribsheets", "--version"]
    try:
        ran = subprocess.run(command, input=b"", capture_output=True, timeout=_SECONDS_TO_START)
    except subprocess.TimeoutExpired:
        return True  # It may only be slow.
    except (OSError, ValueError):
        return False
    return ran.returncode == 0
