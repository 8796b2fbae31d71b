"""Where a club is, and what its files are called."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from cribsheets.core.disk import need_downloaded
from cribsheets.core.names import tidy
from cribsheets.core.problems import NOWHERE, Place, Stop, ToFill, answer, error, other_job
from cribsheets.core.wording import quoted

SETTINGS = "club.toml"
PLAYERS = "players.csv"
LOGO = "logo.png"
ANSWERS = "answers.json"
SEASONS = "seasons"
RULES = "rules.toml"
PICKS = "picks.csv"
GUESTS = "guests.csv"
AWARDS = "awards.csv"
EVENT = "event.toml"
ENTRIES, SEEDS, MATCHES = "entries.csv", "seeds.csv", "matches.csv"
INBOX = "inbox"
REPORTS = "reports"
HISTORY = "history"
MAIL_LOGS = f"{HISTORY}/mail"
WINNERS = f"{HISTORY}/winners.json"

SHEET_NAME = re.compile(r"(?!\.|~\$).*\.(csv|tsv|txt|xlsx|xlsm|xls|ods|numbers)", re.IGNORECASE)
"""The name of a file that may hold results."""

_START_ONE = other_job("Start a club", "init")
_UNFIT = re.compile(
    r'[<>:"/\\|?*\x00-\x1f]|^[. ~]|[. ]$|^(con|prn|aux|nul|(com|lpt)[\d¹²³]) *(\.|$)', re.IGNORECASE
)


def find_club(named: Path | None = None) -> Path | None:
    """The folder that is named, or else the club that we are in, if any."""
    if named is not None:
        if not (named / SETTINGS).is_file():
            need_downloaded(named / SETTINGS)
            found = f"This is not a club's folder: it has no {SETTINGS}."
            raise Stop(error("no-club", Place(str(named)), found, "Check the name.", _START_ONE))
        return named
    here = Path.cwd()
    for folder in (here, *here.parents):
        if (folder / SETTINGS).is_file():
            return Path(os.path.relpath(folder))
    for folder in (here, *here.parents):
        need_downloaded(folder / SETTINGS)
    return None


def need_club(named: Path | None = None) -> Path:
    folder = find_club(named)
    if folder is None:
        found, remedy = "This needs a club.", "Go to the club's folder."
        name_it = answer("Name its folder", club=ToFill("DIR"))
        raise Stop(error("no-club", NOWHERE, found, remedy, name_it, _START_ONE))
    return folder


def clubs_folder_around(path: Path, names: Collection[str]) -> Path | None:
    """The folder of a club's, with one of these names, that a path is or lies within."""
    folders = (
        one for one in (path.resolve(), *path.resolve().parents) if one.name.lower() in names
    )
    return next((one for one in folders if (one.parent / SETTINGS).is_file()), None)


def fits_a_folder(name: str) -> bool:
    """Whether Windows, which is the fussiest, would take this as a folder's name."""
    return 0 < len(name) <= 60 and name.isprintable() and not _UNFIT.search(name)


def season_name(typed: str, whose: str = "A season's") -> str:
    """A name for a new season or event, or a stop if no folder could have it."""
    name = tidy(typed)
    # An event's folder stands among its season's files, and must not be taken for one.
    if not fits_a_folder(name) or SHEET_NAME.fullmatch(name) or name.lower().endswith(".toml"):
        found = f"{whose} name is also its folder's, and {quoted(name)} cannot be one everywhere."
        remedy = "Use up to 60 letters, digits, spaces and dashes, like 2026-27 or Spring 2027."
        raise Stop(error("bad-season-name", NOWHERE, found, remedy))
    return name


def in_season(season: str, file: str) -> str:
    """A file's path within the club, as a change names it."""
    return f"{SEASONS}/{season}/{file}"


def event_in(season: str | None) -> str:
    """The event's name in `2026-27/Spring Cup`, which goes wherever a season's name does."""
    return (season or "").partition("/")[2]


def season_in(season: str) -> str:
    """The season's own name, whether this is a season or an event in one."""
    return season.partition("/")[0]


def season_words(season: str) -> str:
    """`season 2026-27`, or `the event Spring Cup`."""
    return f"the event {event_in(season)}" if event_in(season) else f"season {season}"
