"""The two files that a secretary double-clicks: one opens the desk, and one imports the inbox.

Each runs the Python that wrote it, since a double-click may not have the terminal's PATH. On a
successor's computer that Python is gone, and it falls back on the cribsheets command.
"""

import os
import re
import shlex
import subprocess
from typing import NamedTuple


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
