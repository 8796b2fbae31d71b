"""The headings of each entry sheet. Cards take their order from here, so the two always agree."""

from cribsheets.rules import Rules
from cribsheets.sheets.layouts import LAYOUTS

THIRD_PLAYER = ("Third player", "Third's score", "Player 3", "Score 3")


def headings(layout: str, rules: Rules, partners: bool = False) -> list[str]:
    """A layout's headings in order, and with `partners`, Partner after any Opponent."""
    found = [column.heading for column in LAYOUTS[layout].template(rules)]
    if partners and "Opponent" in found:
        found.insert(found.index("Opponent") + 1, "Partner")
    return found
