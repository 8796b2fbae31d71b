"""The two files that a secretary double-clicks: one opens the desk, and one imports the inbox.

Each runs the Python that wrote it, since a double-click may not have the terminal's PATH. On a
successor's computer that Python is gone, and it falls back on the cribsheets command.
"""

import shlex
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
