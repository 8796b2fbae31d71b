"""club.toml: the club's name, its current season and how its sheets are read."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cribsheets.club.paths import SETTINGS, fits_a_folder
from cribsheets.disk import decode, read_file
from cribsheets.names import tidy
from cribsheets.problems import Place, Stop, error, listed, quoted
from cribsheets.rules import read_toml

FORMAT = 1

_ALLOWED: dict[str, tuple[Callable[[Any], bool], str]] = {
    "name": (lambda v: isinstance(v, str), 'Write it in quotes: name = "Riverside Peggers"'),
    "season": (
        lambda v: isinstance(v, str) and fits_a_folder(v),
        'Name a folder in seasons, in quotes: season = "2026-27"',
    ),
    "date_order": (lambda v: v in ("dmy", "mdy"), 'Use "dmy" or "mdy", or leave the line out.'),
    "paper": (lambda v: v in ("letter", "a4", "Letter", "A4"), 'Use "letter" or "a4".'),
    "columns": (
        lambda v: isinstance(v, dict) and all(isinstance(ours, str) for ours in v.values()),
        'Under a line [columns], write lines such as "Beaten by" = "Winner".',
    ),
    "email": (lambda v: isinstance(v, dict), "Put the mail settings under a line [email]."),
}


@dataclass(frozen=True)
class Settings:
    season: str
    name: str = ""
    date_order: str | None = None
    paper: str = "letter"
    columns: Mapping[str, str] = field(default_factory=dict)
    email: Mapping[str, object] = field(default_factory=dict)
    """As written, and empty if there is none. Whoever sends mail checks it."""
    place_of: Callable[[str], Place] = lambda key: Place(SETTINGS)
    """The line on which a key stands."""


def read_settings(folder: Path) -> Settings:
    given, place_of = read_known_format(folder)
    problems = []
    for key, value in given.items():
        if key not in _ALLOWED:
            found = f"There is no setting called {quoted(key)}."
            remedy = (
                f"The settings are {listed(_ALLOWED)}. House rules go in the season's rules.toml."
            )
            problems.append(error("bad-settings", place_of(key), found, remedy))
        elif not _ALLOWED[key][0](value):
            found = f"{key} cannot be {quoted(value)}."
            problems.append(error("bad-settings", place_of(key), found, _ALLOWED[key][1]))
    if "season" not in given:
        found = "No line says which season this is."
        problems.append(error("bad-settings", place_of("season"), found, _ALLOWED["season"][1]))
    if problems:
        raise Stop(*problems)
    given.update(name=tidy(given.get("name", "")), paper=given.get("paper", "letter").lower())
    return Settings(**given, place_of=place_of)


def read_known_format(folder: Path) -> tuple[dict[str, Any], Callable[[str], Place]]:
    """The settings, unchecked, or a stop if this release does not know the folder's format."""
    given, place_of = read_toml(folder / SETTINGS)
    number = given.pop("format", None)
    if type(number) is int and number > FORMAT:
        found = f"This club is kept in format {number}, and this cribsheets knows only {FORMAT}."
        remedy = "Install a newer cribsheets. The folder has not been touched."
        raise Stop(error("later-format", place_of("format"), found, remedy))
    if type(number) is not int or number != FORMAT:
        found = "The line that gives the folder's format is missing or wrong."
        remedy = f"Put format = {FORMAT} at the top of the file."
        raise Stop(error("bad-settings", place_of("format"), found, remedy))
    return given, place_of


def settings_with_season(folder: Path, season: str) -> bytes:
    """club.toml with another current season, and the secretary's comments as they were."""
    import tomlkit

    path = folder / SETTINGS
    document = tomlkit.parse(decode(read_file(path), Place(str(path))))
    document["season"] = season
    return tomlkit.dumps(document).encode()
