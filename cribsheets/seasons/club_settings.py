"""Changing the settings that hold in every season: the club's name, paper, dates and milestones."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cribsheets.club.change import commit
from cribsheets.club.folder import opened
from cribsheets.club.paths import SETTINGS, need_club
from cribsheets.club.settings import FORMAT, Settings, settings_from, settings_with
from cribsheets.names import tidy
from cribsheets.problems import NOWHERE, Stop, error, quoted
from cribsheets.report.refreshing import Refreshed, refresh_reports
from cribsheets.request import Request
from cribsheets.sheets.values import whole_number

CHANGEABLE = ("name", "paper", "date_order", "milestones")
_THOUSANDS_COMMA = re.compile(r"(?<![\d,])(\d{1,2}),(\d{3})(?!,?\d)")


@dataclass(frozen=True)
class SettingsChanged:
    settings: Settings
    changed: Sequence[str]
    """The keys whose values are new. Empty if there was nothing to do."""
    reports: Refreshed = field(default_factory=Refreshed)


def change_settings(request: Request, values: Mapping[str, object]) -> SettingsChanged:
    """Give settings new values. None or a blank unsets one. Milestones may be given as typed."""
    changes = {key: _as_stored(key, value) for key, value in values.items()}
    for key in changes:
        if key not in CHANGEABLE:
            found = f"{quoted(key)} is not a setting that can be changed here."
            remedy = f"These are: {', '.join(CHANGEABLE)}."
            raise Stop(error("bad-settings", NOWHERE, found, remedy))
    with opened(need_club(request.club)) as club:
        newer = {"format": FORMAT} if changes.get("milestones") else {}
        text = settings_with(club.folder, **newer, **changes)
        after = settings_from(tomllib.loads(text.decode()), lambda key: NOWHERE)
        changed = [key for key in changes if getattr(after, key) != getattr(club.settings, key)]
        if not changed:
            return SettingsChanged(club.settings, [])
        commit(club.folder, "Change the club's settings", {SETTINGS: text})
        return SettingsChanged(after, changed, refresh_reports(club.folder, request))


def _as_stored(key: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    text = tidy(value)
    if not text:
        return None
    if key == "milestones":
        words = re.findall(r"[^\s,;]+", _THOUSANDS_COMMA.sub(r"\1\2", text))
        return [_number_or_text(word) for word in words]
    return text


def _number_or_text(text: str) -> int | str:
    number = whole_number(text)
    return text if number is None else number
