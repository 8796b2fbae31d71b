"""A club that many tests start from is built by its commands once, and copied after that."""

import os
from functools import wraps
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    path: Path
    mode: int
    data: bytes | None
    """None for a folder."""


def built_once(build):
    """The fixture, run once for each state of the working folder. It must change nothing else."""
    built = {}

    @wraps(build)
    def fixture(**fixtures):
        before = _entries()
        if before in built:
            result, after = built[before]
            _change(before, after)
        else:
            result, after = build(**fixtures), _entries()
            here = os.fsencode(Path.cwd())  # A copy must not lead back to this folder.
            assert [entry.path for entry in after if here in (entry.data or b"")] == []
            built[before] = result, after
        return result

    return fixture


def _entries():
    """All that the working folder holds, each folder before what is in it."""
    return tuple(
        Entry(path, path.stat().st_mode, path.read_bytes() if path.is_file() else None)
        for path in sorted(Path().rglob("*"))
    )


def _change(before, after):
    for entry in reversed(before):
        if entry not in after:
            (entry.path.rmdir if entry.data is None else entry.path.unlink)()
    for entry in after:
        if entry in before:
            continue
        if entry.data is None:
            entry.path.mkdir()
        else:
            entry.path.write_bytes(entry.data)
        entry.path.chmod(entry.mode)
