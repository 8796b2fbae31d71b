"""Paths as they are typed. Windows has no shell that expands `~`, variables and wildcards."""

import glob
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import click

_WILDCARD = re.compile(r"[*?]")
_HELD_BY_EXCEL = "~$"
"""How the name starts of the small file that Excel keeps beside an open workbook."""


def paths_meant(typed: Iterable[str]) -> tuple[Path, ...]:
    """The files that these arguments name. A wildcard that matches nothing is left as it is."""
    return tuple(Path(match) for text in typed for match in _matches(text))


def path_meant(typed: str) -> str:
    """The one path that an argument names."""
    matches = _matches(typed)
    if len(matches) > 1:
        raise click.BadParameter(f"{typed} fits {len(matches)} files. Name one of them.")
    return matches[0]


def _matches(typed: str) -> list[str]:
    if sys.platform != "win32" or os.path.lexists(typed):
        return [typed]
    text = os.path.expandvars(os.path.expanduser(typed))  # noqa: PTH111
    if not _WILDCARD.search(text):
        return [text]
    # Brackets are ordinary letters on Windows, as in "night [2].csv".
    found = glob.glob(text.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    wanted = [path for path in found if not Path(path).name.startswith(_HELD_BY_EXCEL)]
    return sorted(wanted) or [text]


class _TypedPath(click.Path):
    def convert(
        self,
        value: str | os.PathLike[str],
        param: click.Parameter | None,
        ctx: click.Context | None,
    ) -> Path:
        return Path(path_meant(os.fspath(value)))


PATH = _TypedPath()
"""A path that click does not look at, so that a missing file gets our message and status."""
