"""The columns of each entry sheet. Cards take their order from here, so the two always agree."""

from collections.abc import Sequence

from cribsheets.rules import Rules
from cribsheets.sheets.layouts import LAYOUTS
from cribsheets.sheets.layouts.layout import EntryColumn

THIRD_PLAYER = ("Third player", "Third's score", "Player 3", "Score 3")


def entry_columns(layout: str, rules: Rules, players: Sequence[str] = ()) -> list[EntryColumn]:
    """A layout's columns in order."""
    return LAYOUTS[layout].template(rules)


def headings(layout: str, rules: Rules, partners: bool = False) -> list[str]:
    """A layout's headings in order, and with `partners`, Partner after any Opponent."""
    found = [column.heading for column in entry_columns(layout, rules)]
    if partners and "Opponent" in found:
        found.insert(found.index("Opponent") + 1, "Partner")
    return found
