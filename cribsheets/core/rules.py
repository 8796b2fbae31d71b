"""House rules: the presets, and the TOML file that changes them."""

import re
from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import Any

from cribsheets.core.disk import decode, read_file
from cribsheets.core.measures import BY_KEY, Measure, measure_called
from cribsheets.core.pools import Pool, pool_faults, pool_from, value_shown
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, error
from cribsheets.core.wording import listed, quoted

MEASURES = {key: measure.words for key, measure in BY_KEY.items() if measure.ranks}
"""What an order may rank on, with the club's words for it."""

_BY_PEGS = ("pegs", "wins", "spread", "head_to_head")
_BY_WINS = ("wins", "pegs", "spread", "head_to_head")
_PRESET_CHANGES: dict[str, dict[str, object]] = {
    "standard": {},
    "acc": {
        "games_per_night": 9,
        "night_order": ("points", "wins", "spread", "plus", "head_to_head"),
        "half_games_rule": False,
        "min_night_points": 12,
    },
    "pegs": {"night_order": _BY_PEGS, "season_order": _BY_PEGS},
    "wins": {"night_order": _BY_WINS, "season_order": _BY_WINS},
}

MONEY_RULES = ("currency", "pools")
MOST_POINTS_A_GAME = 20
_LONGEST_CURRENCY = 5
_LONGEST_POINTS_NAME = 24
"""It has to head a column."""

_ALIKE_PERCENT = 60
"""How like a rule's name an unknown key must be for that name to be suggested."""

_POOL_START = re.compile(r"^[ \t]*\[\[[ \t]*pools[ \t]*\]\]", re.MULTILINE)
_OF_A_SEASON = (
    *("season_order", "min_night_points", "best_nights", "min_games", "min_nights"),
    *("period_nights", "period_best_nights", "games_per_night", "points_name", "pools"),
)


def _rule(standard: object, is_allowed: Callable[[Any], bool], words: str) -> Any:
    """A house rule: its standard value, the test of any other, and the words for what passes."""
    return field(default=standard, metadata={"is_allowed": is_allowed, "words": words})


def _one_of(standard: object, *others: object) -> Any:
    def is_one(value: object) -> bool:
        # To Python, 1 equals true and 121.0 equals 121.
        return type(value) is type(standard) and value in (standard, *others)

    return _rule(standard, is_one, listed(map(value_shown, (standard, *others)), last="or"))


def _whole(standard: int | None, least: int, most: int) -> Any:
    def is_whole(value: object) -> bool:
        return least <= value <= most if type(value) is int else value is standard is None

    return _rule(standard, is_whole, f"a whole number from {least} to {most}")


def _order(*standard: str) -> Any:
    def is_order(value: object) -> bool:
        return (
            isinstance(value, list | tuple)
            and all(isinstance(name, str) and name in MEASURES for name in value)
            and 0 < len(value) == len(set(value))
        )

    words = f'a list such as ["wins", "spread"], without repeats, of {", ".join(MEASURES)}'
    return _rule(standard, is_order, words)


def _is_points_name(value: object) -> bool:
    if not isinstance(value, str):
        return value is None
    return value.isprintable() and 0 < len(value.strip()) <= _LONGEST_POINTS_NAME


def _is_currency(value: object) -> bool:
    if not isinstance(value, str) or any(map(str.isdigit, value)):
        return False
    return value.isprintable() and len(value) <= _LONGEST_CURRENCY


def _are_pools(value: object) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(one, Pool | Mapping) for one in value)


class BadRules(Stop, ValueError):
    """A house rule that does not exist, or a value that it cannot take."""


@dataclass(frozen=True, init=False)
class Rules:
    """A preset and the club's changes to it: `Rules("acc", double_skunk=4)`."""

    preset: str = _one_of(*_PRESET_CHANGES)
    game_to: int = _one_of(121, 61)
    skunks: str = _one_of("extra", "bragging")
    win_points: int = _whole(2, least=1, most=MOST_POINTS_A_GAME)
    skunk_points: int = _whole(3, least=1, most=MOST_POINTS_A_GAME)
    double_skunk: int = _whole(3, least=1, most=MOST_POINTS_A_GAME)
    forfeit_spread: int = _whole(0, least=0, most=121)
    big_hands: bool = _one_of(True, False)
    games_per_night: int | None = _whole(None, least=1, most=200)
    night_order: tuple[str, ...] = _order("points_per_game", "wins", "spread", "head_to_head")
    half_games_rule: bool = _one_of(True, False)
    season_order: tuple[str, ...] = _order("counted_points", "wins", "spread", "head_to_head")
    min_night_points: int = _whole(0, least=0, most=1000)
    best_nights: int | None = _whole(None, least=1, most=1000)
    min_games: int = _whole(0, least=0, most=10_000)
    min_nights: int = _whole(0, least=0, most=1000)
    period_nights: int | None = _whole(None, least=1, most=1000)
    period_best_nights: int | None = _whole(None, least=1, most=1000)
    points_name: str | None = _rule(
        None,
        _is_points_name,
        f'a name in quotes, such as "GRPs", of at most {_LONGEST_POINTS_NAME} letters',
    )
    currency: str = _rule("", _is_currency, 'a sign in quotes, such as "$" or "£"')
    pools: tuple[Pool, ...] = _rule(
        (), _are_pools, "a line [[pools]], with two brackets each side, above each pool"
    )

    def __init__(self, preset: str = "standard", **changes: object) -> None:
        _check({"preset": preset, **changes}, KeyPlaces())
        values = _in_full({"preset": preset, **changes})
        values["pools"] = [pool_from(entry) for entry in values["pools"]]
        for key, value in values.items():
            object.__setattr__(self, key, tuple(value) if isinstance(value, list) else value)

    @property
    def changes(self) -> dict[str, object]:
        """The fewest settings that make these rules: `Rules(rules.preset, **rules.changes)`."""
        usual = _in_full({"preset": self.preset}) | {"double_skunk": self.skunk_points}
        return {key: value for key, value in vars(self).items() if value != usual[key]}

    @property
    def has_tournament_cards(self) -> bool:
        """Whether a card has the columns of a tournament's: game points, plus and minus."""
        return self.preset == "acc"

    @property
    def for_play(self) -> "Rules":
        """These rules without the money, on which no game, draw or ranking depends."""
        changes = {key: value for key, value in self.changes.items() if key not in MONEY_RULES}
        return Rules(self.preset, **changes)

    def for_an_event(self, games: int | None = None) -> "Rules":
        """The same scoring for a round of so many games, with no pools and no season's limits."""
        kept = {key: value for key, value in vars(self).items() if key not in _OF_A_SEASON}
        if games is None and PRESETS[self.preset]["games_per_night"]:
            kept["preset"] = "standard"  # A file cannot take back a preset's number of games.
        # Its sessions are added up, and then ranked much as one night is.
        order = ["points" if key == "points_per_game" else key for key in self.night_order]
        order = list(dict.fromkeys(order))
        return Rules(**kept, season_order=order, games_per_night=games, min_night_points=0)

    def measure(self, key: str) -> Measure:
        """A measure, in the club's own words."""
        return measure_called(key, self.points_name)


_ALLOWED = {rule.name: rule.metadata for rule in fields(Rules)}
_STANDARD = {r.name: r.default for r in fields(Rules) if r.name not in ("preset", "double_skunk")}
PRESETS = {name: _STANDARD | changes for name, changes in _PRESET_CHANGES.items()}
"""No preset sets `double_skunk`, which follows `skunk_points` unless a club sets it."""


@dataclass(frozen=True)
class KeyPlaces:
    """The lines on which the keys of a settings file stand."""

    file: str | None = None
    text: str = ""
    overridden: frozenset[str] = frozenset()
    """The keys whose values did not come from the file."""

    def __call__(self, key: str) -> Place:
        return NOWHERE if key in self.overridden else Place(self.file, row=self._line_of(key))

    def in_pool(self, entry: int, key: str) -> Place:
        """A key of one of the pools, counted from 0, or else the line that starts that pool."""
        starts = [match.start() for match in _POOL_START.finditer(self.text)]
        if entry >= len(starts):
            return self("pools")
        start, end = [*starts, len(self.text)][entry : entry + 2]
        line = self._line_of(key, start, end) if key else None
        return Place(self.file, row=line or self._line_of("pools", start, end))

    def _line_of(self, key: str, start: int = 0, end: int | None = None) -> int | None:
        pattern = rf"""^[ \t\["']*(pools\.)?{re.escape(key)}\b"""
        match = re.search(pattern, self.text[start:end], re.MULTILINE)
        return self.text.count("\n", 0, start + match.start()) + 1 if match else None


def _in_full(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Every rule's value, in the order in which a rules file lists them."""
    preset = settings.get("preset", "standard")
    values = {"preset": preset, **PRESETS[preset], **settings}
    values["double_skunk"] = settings.get("double_skunk", values["skunk_points"])
    return {key: values[key] for key in _ALLOWED}


def read_rules(source: str | Path, overrides: Mapping[str, Any] | None = None) -> Rules:
    """The rules of a preset or a file, with any overrides on top."""
    overrides = overrides or {}
    if isinstance(source, str) and source.lower() in PRESETS:
        return Rules(source.lower(), **overrides)
    path = Path(source)
    if not path.suffix and not path.exists():
        found = f"{quoted(source)} is neither a preset nor a file."
        remedy = f"Use {', '.join(PRESETS)} or a TOML file."
        raise BadRules(error("bad-rules", NOWHERE, found, remedy))
    settings, place_of = read_toml(path)
    _check({**settings, **overrides}, replace(place_of, overridden=frozenset(overrides)))
    return Rules(**{**settings, **overrides})


def read_toml(path: Path) -> tuple[dict[str, Any], KeyPlaces]:
    """A settings file, and a way to find the line on which a key stands."""
    text = decode(read_file(path), Place(str(path)))
    try:
        settings = deepcopy(_parsed(text))
    except (ValueError, ArithmeticError, RecursionError) as fault:
        line = re.search(r"line (\d+)", str(fault))
        raise BadRules(
            error(
                "bad-settings-file",
                Place(str(path), row=int(line[1]) if line else None),
                f"This is not a settings file as it stands: {fault}.",
                'Write each line as key = 121 or key = "some words", with straight quotes.',
            )
        ) from None
    return settings, KeyPlaces(str(path), text)


@lru_cache(maxsize=32)  # Each look at a club reads its settings and its rules several times.
def _parsed(text: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads(text, parse_float=Decimal)


def _check(settings: Mapping[str, Any], place_of: KeyPlaces) -> None:
    problems: list[Problem] = []
    for key, value in settings.items():
        if key not in _ALLOWED:
            found = f"There is no house rule called {quoted(key)}."
            problems.append(error("bad-rules", place_of(key), found, _nearest_rule(key)))
        elif not _ALLOWED[key]["is_allowed"](value):
            found, words = f"{key} cannot be {value_shown(value)}.", _ALLOWED[key]["words"]
            problems.append(error("bad-rules", place_of(key), found, f"Use {words}."))
        elif key == "pools":
            for fault in pool_faults(value, list(_ALLOWED)):
                place = place_of.in_pool(fault.entry, fault.key)
                problems.append(error("bad-rules", place, fault.found, fault.remedy))
    if problems:
        raise BadRules(*problems)
    if clash := _points_clash(settings, place_of):
        raise BadRules(clash)


def _points_clash(settings: Mapping[str, object], place_of: KeyPlaces) -> Problem | None:
    """What is wrong, if anything, between the game points of the three results."""
    rules = _in_full(settings)
    win, skunk, double = rules["win_points"], rules["skunk_points"], rules["double_skunk"]
    is_bragging = rules["skunks"] == "bragging"
    if is_bragging and double != skunk:
        key = "double_skunk"
        found = f'With skunks = "bragging" every win earns {win}, so {key} cannot be {double}.'
        remedy = 'Leave out double_skunk, or set skunks to "extra".'
    elif double < skunk:
        key = "double_skunk"
        found = f"double_skunk cannot be {double}, because a single skunk earns {skunk}."
        remedy = f"Set double_skunk to {skunk} or more, or lower skunk_points."
    elif skunk < win and not is_bragging:
        key = "skunk_points" if "skunk_points" in settings else "win_points"
        found = f"A skunk would earn {skunk}, which is less than the {win} of a plain win."
        remedy = f"Set skunk_points to {win} or more, or lower win_points."
    else:
        return None
    return error("bad-rules", place_of(key), found, remedy)


def _nearest_rule(key: str) -> str:
    from rapidfuzz import fuzz, process

    near = process.extractOne(key, list(_ALLOWED), scorer=fuzz.ratio, score_cutoff=_ALIKE_PERCENT)
    return f"Did you mean {near[0]}?" if near else f"The rules are {', '.join(_ALLOWED)}."
