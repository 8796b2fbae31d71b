"""House rules: the presets, and the TOML file that changes them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cribsheets.disk import decode, read_file
from cribsheets.measures import BY_KEY
from cribsheets.problems import NOWHERE, Place, Problem, Stop, error, listed, quoted

MEASURES = {key: measure.words for key, measure in BY_KEY.items() if measure.ranks}
"""What an order may rank on, with the club's words for it."""

_STANDARD: dict[str, object] = {
    "game_to": 121,
    "skunks": "extra",
    "double_skunk": 3,
    "big_hands": True,
    "games_per_night": None,
    "night_order": ("points_per_game", "wins", "spread", "head_to_head"),
    "half_games_rule": True,
    "season_order": ("counted_points", "wins", "spread", "head_to_head"),
    "min_night_points": 0,
    "best_nights": None,
}
PRESETS = {
    "standard": _STANDARD,
    "acc": {
        **_STANDARD,
        "games_per_night": 9,
        "night_order": ("points", "wins", "spread", "plus", "head_to_head"),
        "half_games_rule": False,
        "min_night_points": 12,
    },
}

_ALIKE_PERCENT = 60
"""How like a rule's name an unknown key must be for that name to be suggested."""

_Allowed = tuple[Callable[[Any], bool], str]


def _one_of(*choices: object) -> _Allowed:
    words = [f'"{c}"' if isinstance(c, str) else str(c).lower() for c in choices]
    return (lambda v: type(v) is type(choices[0]) and v in choices), listed(words, last="or")


def _whole(least: int, most: int, unset: bool = False) -> _Allowed:
    return (
        lambda v: (unset and v is None) or (type(v) is int and least <= v <= most),
        f"a whole number from {least} to {most}",
    )


def _is_order(value: object) -> bool:
    return (
        isinstance(value, list | tuple)
        and all(isinstance(name, str) and name in MEASURES for name in value)
        and 0 < len(value) == len(set(value))
    )


_ORDER = (
    _is_order,
    f'a list such as ["wins", "spread"], without repeats, of {", ".join(MEASURES)}',
)
_ALLOWED: dict[str, _Allowed] = {
    "preset": _one_of(*PRESETS),
    "game_to": _one_of(121, 61),
    "skunks": _one_of("extra", "bragging"),
    "double_skunk": _one_of(3, 4),
    "big_hands": _one_of(True, False),
    "games_per_night": _whole(1, 200, unset=True),
    "night_order": _ORDER,
    "half_games_rule": _one_of(True, False),
    "season_order": _ORDER,
    "min_night_points": _whole(0, 1000),
    "best_nights": _whole(1, 1000, unset=True),
}


class BadRules(Stop, ValueError):
    """A house rule that does not exist, or a value that it cannot take."""


@dataclass(frozen=True, init=False)
class Rules:
    """A preset and the club's changes to it: `Rules("acc", double_skunk=4)`."""

    preset: str
    game_to: int
    skunks: str
    double_skunk: int
    big_hands: bool
    games_per_night: int | None
    night_order: tuple[str, ...]
    half_games_rule: bool
    season_order: tuple[str, ...]
    min_night_points: int
    best_nights: int | None

    def __init__(self, preset: str = "standard", **changes: object) -> None:
        _check({"preset": preset, **changes}, lambda key: NOWHERE)
        for key, value in {"preset": preset, **PRESETS[preset], **changes}.items():
            object.__setattr__(self, key, tuple(value) if isinstance(value, list) else value)


def read_rules(source: str | Path, overrides: Mapping[str, Any] | None = None) -> Rules:
    """The rules of a preset or a file, with any overrides on top."""
    overrides = overrides or {}
    if isinstance(source, str) and source.lower() in PRESETS:
        return Rules(source.lower(), **overrides)
    path = Path(source)
    if not path.suffix and not path.exists():
        found = f"{quoted(source)} is neither a preset nor a file."
        raise BadRules(error("bad-rules", NOWHERE, found, "Use standard, acc or a TOML file."))
    settings, place_of = read_toml(path)
    _check({**settings, **overrides}, lambda key: NOWHERE if key in overrides else place_of(key))
    return Rules(**{**settings, **overrides})


def read_toml(path: Path) -> tuple[dict[str, Any], Callable[[str], Place]]:
    """A settings file, and a way to find the line on which a key stands."""
    import tomllib

    text = decode(read_file(path), Place(str(path)))
    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as fault:
        line = re.search(r"line (\d+)", str(fault))
        raise BadRules(
            error(
                "bad-settings-file",
                Place(str(path), row=int(line[1]) if line else None),
                f"This is not a settings file as it stands: {fault}.",
                'Write each line like game_to = 121 or skunks = "extra", with straight quotes.',
            )
        ) from None

    def place_of(key: str) -> Place:
        match = re.search(rf"""^[ \t\["']*{re.escape(key)}\b""", text, re.MULTILINE)
        return Place(str(path), row=text.count("\n", 0, match.start()) + 1 if match else None)

    return settings, place_of


def _check(settings: Mapping[str, object], place_of: Callable[[str], Place]) -> None:
    problems: list[Problem] = []
    for key, value in settings.items():
        if key not in _ALLOWED:
            found = f"There is no house rule called {quoted(key)}."
            problems.append(error("bad-rules", place_of(key), found, _nearest_rule(key)))
        elif not _ALLOWED[key][0](value):
            found = f"{key} cannot be {quoted(value) if isinstance(value, str) else value}."
            problems.append(error("bad-rules", place_of(key), found, f"Use {_ALLOWED[key][1]}."))
    if settings.get("skunks") == "bragging" and settings.get("double_skunk") == 4:
        found = 'With skunks = "bragging" every win earns 2, so double_skunk cannot be 4.'
        remedy = 'Set double_skunk to 3, or skunks to "extra".'
        problems.append(error("bad-rules", place_of("double_skunk"), found, remedy))
    if problems:
        raise BadRules(*problems)


def _nearest_rule(key: str) -> str:
    from rapidfuzz import fuzz, process

    near = process.extractOne(key, list(_ALLOWED), scorer=fuzz.ratio, score_cutoff=_ALIKE_PERCENT)
    return f"Did you mean {near[0]}?" if near else f"The rules are {', '.join(_ALLOWED)}."
