"""club.toml: the club's name, its current season and how its sheets are read."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from cribsheets.club.paths import SETTINGS, fits_a_folder
from cribsheets.core.names import tidy
from cribsheets.core.problems import Place, Problem, Stop, error
from cribsheets.core.rules import read_toml
from cribsheets.core.wording import all_listed, quoted
from cribsheets.output.look import DEEP_GREEN, is_colour

FIRST_FORMAT = 1
FORMAT = 3
"""The newest format of a club's folder. Every one up to it is read."""

NO_PASSWORD = (
    "A password must not stand in this file, which gets copied and handed on.",
    "Delete the line. You will be asked for the password.",
)
"""What is wrong with one under [email], and the remedy."""


def _is_text(value: object) -> bool:
    return isinstance(value, str)


_SETTINGS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "name": (_is_text, 'Write it in quotes: name = "Riverside Peggers"'),
    "season": (
        lambda value: _is_text(value) and fits_a_folder(value),
        'Name a folder in seasons, in quotes: season = "2026-27"',
    ),
    "date_order": (("dmy", "mdy").__contains__, 'Use "dmy" or "mdy", or leave the line out.'),
    "paper": (("letter", "a4", "Letter", "A4").__contains__, 'Use "letter" or "a4".'),
    "colour": (is_colour, f'Give its red, green and blue as a web page does: "{DEEP_GREEN}"'),
    "full_names": (lambda value: isinstance(value, bool), "Use true or false, with no quotes."),
    "milestones": (
        lambda value: isinstance(value, list) and all(type(n) is int and n > 0 for n in value),
        "Write whole numbers of points: milestones = [1000, 2000, 4000]",
    ),
    "columns": (
        lambda value: isinstance(value, dict) and all(map(_is_text, value.values())),
        'Under a line [columns], write lines such as "Beaten by" = "Winner".',
    ),
    "site_names": (
        lambda value: isinstance(value, dict) and all(map(_is_text, value.values())),
        'Under a line [site_names], write lines such as "Margaret Thorpe" = "Maggie".',
    ),
    "email": (lambda value: isinstance(value, dict), "Put the mail settings under a line [email]."),
}
"""For each key, a test of its value, and the remedy for one that fails."""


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
    milestones: tuple[int, ...] = ()
    """The lifetime totals that the club honours, lowest first."""
    colour: str = DEEP_GREEN
    full_names: bool = False
    """Whether the web site gives surnames."""
    site_names: Mapping[str, str] = field(default_factory=dict)
    """What some members are to be called there, by any of their names."""
    format: int = FIRST_FORMAT


def read_settings(folder: Path) -> Settings:
    return settings_from(*read_known_format(folder))


def settings_from(given: Mapping[str, Any], place_of: Callable[[str], Place]) -> Settings:
    """The settings that a file of a known format gives, or a stop that names each bad one."""
    if problems := list(_faults(given, place_of)):
        raise Stop(*problems)
    tidied = {
        "name": tidy(given.get("name", "")),
        "paper": given.get("paper", "letter").lower(),
        "milestones": tuple(sorted(set(given.get("milestones", ())))),
    }
    return Settings(**{**given, **tidied}, place_of=place_of)


def _faults(given: Mapping[str, Any], place_of: Callable[[str], Place]) -> Iterator[Problem]:
    for key, value in given.items():
        if key in _SETTINGS:
            allows, remedy = _SETTINGS[key]
            if not allows(value):
                found = f"{key} cannot be {quoted(value)}."
                yield error("bad-settings", place_of(key), found, remedy)
        elif key != "format":
            found = f"There is no setting called {quoted(key)}."
            known = all_listed(_SETTINGS)
            remedy = f"The settings are {known}. House rules go in the season's rules.toml."
            yield error("bad-settings", place_of(key), found, remedy)
    if "season" not in given:
        _, remedy = _SETTINGS["season"]
        yield error(
            "bad-settings", place_of("season"), "No line says which season this is.", remedy
        )


def read_known_format(folder: Path) -> tuple[dict[str, Any], Callable[[str], Place]]:
    """The settings, unchecked, or a stop if this release does not know the folder's format."""
    given, place_of = read_toml(folder / SETTINGS)
    number = given.get("format")
    if type(number) is not int or number < FIRST_FORMAT:
        found = "The line that gives the folder's format is missing or wrong."
        remedy = f"Put format = {FORMAT} at the top of the file."
        if not given:
            found, remedy = "The file is empty.", "Put it back, or use one from a copy of the club."
        raise Stop(error("bad-settings", place_of("format"), found, remedy))
    if number > FORMAT:
        found = f"This club is kept in format {number}, and this cribsheets reads up to {FORMAT}."
        remedy = "Install a newer cribsheets. The folder has not been touched."
        raise Stop(error("later-format", place_of("format"), found, remedy))
    return given, place_of


def settings_with(folder: Path, **changes: object) -> bytes:
    """club.toml with these values, and the secretary's comments as they were.

    None takes a key out, and a mapping changes those keys of a table.
    """
    # Most commands change no setting, and need not wait for tomlkit to load.
    from cribsheets.club.toml_text import changed_file

    return changed_file(folder / SETTINGS, changes).encode()


def names_a_password(key: str) -> bool:
    return "pass" in key.lower()


def must_hold_no_password(folder: Path) -> None:
    """Stop if a password has been typed among the mail settings."""
    try:
        given, place_of = read_toml(folder / SETTINGS)
    except Stop:
        # A file that is missing or damaged must still be able to be put back.
        return
    email = given.get("email")
    if isinstance(email, dict) and (key := next(filter(names_a_password, email), None)):
        raise Stop(error("bad-email-settings", place_of(key), *NO_PASSWORD))
