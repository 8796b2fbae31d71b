"""answers.json: what the secretary has told the club, so that she is not asked again."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from cribsheets.club.change import contents
from cribsheets.club.paths import ANSWERS
from cribsheets.problems import Place, Stop, error

ON_A_DATE = re.compile(r".+ on \d{4}-\d\d-\d\d( .+)?")
"""A name on one night, such as `Bob on 2026-11-03`."""


@dataclass(frozen=True)
class Memory:
    accepted: frozenset[tuple[str, str]] = frozenset()
    """The code and subject of each question that was answered "it is right"."""
    left_out: frozenset[str] = frozenset()
    """The labels of rows and the names of tabs that hold no results."""
    layouts: Mapping[str, str] = field(default_factory=dict)
    """The layout of each table that was in doubt, by its signature."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Which column each heading is that she was asked about."""
    meant: Mapping[str, str] = field(default_factory=dict)
    """Who a name that fits several members was, by `Bob on 2026-11-03`."""
    sessions: Mapping[str, str] = field(default_factory=dict)
    """The session of a night that is alone on its date, by that date."""
    sheet_sessions: Mapping[str, str] = field(default_factory=dict)
    """The session that she gave a sheet which names none, by `late.csv on 2026-11-03`."""
    kept: frozenset[tuple[str, str]] = frozenset()
    """The date and fingerprint of each sheet's night in whose place the stored one was kept."""
    gone: frozenset[tuple[str, str]] = frozenset()
    """The date and fingerprint of each night that was moved or removed."""
    seen: frozenset[str] = frozenset()
    """A mark for each warning that an import has shown."""

    def to_bytes(self) -> bytes:
        filled = {key: value for key, value in asdict(self).items() if value}
        text = json.dumps(filled, indent=1, sort_keys=True, ensure_ascii=False, default=sorted)
        return f"{text}\n".encode()


def read_memory(folder: Path) -> Memory:
    """What the club remembers, which is nothing if it has no such file."""
    data = contents(folder / ANSWERS)
    if data is None:
        return Memory()
    with suppress(ValueError, TypeError, AttributeError):
        noted = json.loads(data)
        return Memory(
            accepted=_pairs(noted.get("accepted", [])),
            left_out=frozenset(map(_text, noted.get("left_out", []))),
            layouts=dict(_pairs(noted.get("layouts", {}).items())),
            columns=dict(_pairs(noted.get("columns", {}).items())),
            meant=dict(_pairs(noted.get("meant", {}).items())),
            sessions=dict(_pairs(noted.get("sessions", {}).items())),
            sheet_sessions=dict(_pairs(noted.get("sheet_sessions", {}).items())),
            kept=_pairs(noted.get("kept", [])),
            gone=_pairs(noted.get("gone", [])),
            seen=frozenset(map(_text, noted.get("seen", []))),
        )
    found = "The file of the answers that you have given is damaged."
    remedy = (
        "Put it back from a copy. Or delete it: no result is lost, but you will be asked again."
    )
    raise Stop(error("bad-settings", Place(str(folder / ANSWERS)), found, remedy))


def _pairs(pairs: Any) -> frozenset[tuple[str, str]]:
    return frozenset((_text(first), _text(second)) for first, second in pairs)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value
