"""What an entry workbook remembers of the draw that wrote it."""

import json
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from defusedxml.ElementTree import fromstring

from cribsheets.model import Side
from cribsheets.problems import Place, Problem, ToFill, answer, warning
from cribsheets.rules import PRESETS, Rules

_OURS = "cribsheets "
_MOST_BYTES = 2_000_000


class Remembered(NamedTuple):
    """Kept in the workbook's document properties, where it needs no tab and survives saving."""

    move: str
    table_size: int
    rounds: int
    seed: int
    rules: Rules
    pairs: list[Side]

    def rules_with(self, overrides: Mapping[str, Any]) -> Rules:
        """The rules that the night was drawn under, with some of them changed."""
        return Rules(**{**vars(self.rules), **overrides})

    def properties(self) -> dict[str, str]:
        """One for each rule and each pair, since Excel cuts a property at 255 characters."""
        preset = PRESETS[self.rules.preset]
        rules = {key: value for key, value in vars(self.rules).items() if preset.get(key) != value}
        kept = {
            "draw": [self.move, self.table_size, self.rounds, self.seed],
            **{f"rule {key}": value for key, value in rules.items()},
            **{f"pair {number}": pair for number, pair in enumerate(self.pairs, 1)},
        }
        return {_OURS + key: json.dumps(value, ensure_ascii=False) for key, value in kept.items()}


def remembered_in(path: Path) -> Remembered | None:
    """None for a sheet that no draw wrote, or that a program saved without its properties."""
    try:
        kept = _properties(path)
        move, *numbers = kept["draw"]
        size, rounds, seed = map(int, numbers)
        rules = Rules(
            **{
                key.removeprefix("rule "): value
                for key, value in kept.items()
                if key.startswith("rule ")
            }
        )
        pairs = [tuple(map(str, pair)) for key, pair in kept.items() if key.startswith("pair ")]
    except Exception:
        # However the file is damaged, reading it as a sheet is what reports that.
        return None
    known = isinstance(move, str) and size in (2, 3, 4) and rounds > 0
    return Remembered(move, size, rounds, seed, rules, pairs) if known else None


def drawn_under_other_rules(sheet: Path, rules: Rules) -> list[Problem]:
    """A warning if the rules in force are not those that the night's cards were printed by."""
    drawn = remembered_in(sheet)
    if drawn is None or replace(drawn.rules, game_to=rules.game_to) == rules:
        return []
    found = "This night was drawn under other house rules than those it is being ranked by."
    preset = drawn.rules.preset
    is_plain = drawn.rules == Rules(preset, game_to=drawn.rules.game_to)
    the_same = answer("Rank it by the draw's rules", rules=preset if is_plain else ToFill("FILE"))
    return [warning("other-rules", Place(str(sheet)), found, "", the_same)]


def _properties(path: Path) -> dict[str, Any]:
    with zipfile.ZipFile(path) as book, book.open("docProps/custom.xml") as part:
        found = fromstring(part.read(_MOST_BYTES))
    return {
        name.removeprefix(_OURS): json.loads("".join(each.itertext()))
        for each in found
        if (name := each.get("name", "")).startswith(_OURS)
    }
