"""The columns that a kind of table has, and the headings that they go by."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from cribsheets.scoring import BIG_HANDS
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.values import plain

Headings = Mapping[str, str]
"""For each column, its headings joined by `|`: our own first, then ever more distant ones."""

COMMON: Headings = {
    "date": "Date|Date played|Played on|Game date|Night date|Match date|Timestamp|Completion time",
    "week": "Week|Night|Wk|Week no|Week number",
    "game_to": "Game to|Played to|Game length|Length|Target",
    "big_hands": "Big hands|Big hand|High hands|High hand|24+ hands|24 28 29",
    **{
        f"hands_{n}": f"{n} hands|{n} hand|{n}s|{n}'s|Hands of {n}|{n} point hands"
        for n in BIG_HANDS
    },
    "session": "Session|Sitting",
    "note": "Note|Notes|Comment|Comments|Remarks|Remark",
}
TABLE: Headings = {
    "round": "Round|Rnd|Rd|Round no|Round number",
    "table": "Table|Tbl|Table no|Table number|Board",
    "game": "Game|Game no|Game number|Gm",
}
PLAYER: Headings = {
    "player": "Player|Name|Player name|Player's name|Players|Names|Full name|Member name|Member"
    "|Pair|Team|First name|Forename",
    "surname": "Surname|Last name|Family name",
    "number": "Member no|Member number|Membership no|Membership number|Member ID"
    "|ACC no|ACC number|ACC ID|ACC",
}
PARTNER_WORDS = ("partner", "teammate", "with")
"""Headings that mean the partner of whoever is named just before them."""
HANDS = ("big_hands", *(f"hands_{points}" for points in BIG_HANDS))
TOTAL = "Total|Totals|Season total|Grand total|Sum"
WINS = "Wins|Games won|Gms won|GW|Won|Win|Total wins|No. of wins|Number of wins|W"
SEAT = "Seat|Seat no|Seat number|Player no|Player number"
PEG = (
    "Loser's score|Loser score|Losing score|Loser's peg|Loser peg|Losing peg|Peg|Loser's pegs"
    "|Pegs|Pegged|Loser pegged|Loser's points|Loser points|Loser pts|Losing points|L score"
    "|Loser's pts|Losing player score|Losing player's score|Loser's final score"
)
POINTS = "Game points|Game pts|Game point|Gm pts|Total game points|Total game pts|Points|Pts|GP|GPs"
SPREAD = (
    "Spread|Sprd|+/-|Net spread|Spread points|Spread pts|Point spread|Total spread|Plus/minus"
    "|Margin|Net|Net points|Net pts|Diff|Difference|Point diff"
    "|Net point spread|Spread total"
    "|Total spread points|Net spread points|Spread +/-|+/- Points|+/- Spread"
)
PLUS = "Plus|+|Plus points|Plus pts|Spread +|+ Spread|+ Points|+ Pts|Spread points +|Spread plus"
MINUS = (
    "Minus|-|Minus points|Minus pts|Spread -|- Spread|- Points|- Pts|Spread points -|Spread minus"
)


@lru_cache(maxsize=1 << 14)
def heading_key(text: str) -> str:
    """A heading without its case, accents, spacing or punctuation, but with a + or - sign."""
    text = unicodedata.normalize("NFKD", plain(text).replace("±", "+-"))
    text = re.sub(r"(?<=\w) ?#$", "no", text)
    text = re.sub(r"(?<=\w)\s*-\s*(?=\w)", "", text)
    return re.sub(r"[^\w+-]|_", "", text)


@dataclass(frozen=True)
class Across:
    """A run of like columns, of any length, such as a grid's nights."""

    what: str
    """What each column stands for: `night`."""
    heading_of: Callable[[Cell], Cell | None]
    """What a column's heading names. None if it is not one of these."""
    numbered: str = ""
    """What a heading that is just a number means, once the layout is certain: `Week {}`."""
    least: int = 1
    are_nights: bool = False
    are_people: bool = False


def across_column(index: int) -> str:
    """What one of a run of columns is called among a row's cells."""
    return f"across {index}"


@dataclass(frozen=True, eq=False)
class Columns:
    headings: Headings
    needs: tuple[tuple[str, ...], ...]
    """Each set of columns that is enough."""
    names: tuple[str, ...]
    """The columns that hold people."""
    figures: tuple[str, ...]
    """The columns that hold the result. A row with none of these and no name is no row."""
    repeats: tuple[str, ...] = ()
    """Columns that, like names and figures, show a row to be meant even with no name on it."""
    after_a_name: Mapping[tuple[str, str], str] = field(default_factory=dict)
    """What a bare heading such as Partner is, by the name column that it follows."""
    scores: Mapping[str, str] = field(default_factory=dict)
    """Where a row is a game, the score that goes with each side's name."""
    winner: str = ""
    """The column that says who won, where the scores do not."""
    across: Across | None = None
    looser: tuple[tuple[str, ...], ...] = ()
    """Smaller sets that will do as well, but that a table of other things may also have."""
    missed: tuple[str, ...] = ()
    """The columns that unread figures may be, in a table that lacks them."""

    @cached_property
    def meanings(self) -> dict[str, tuple[str, int]]:
        """Each heading's column, and how distant a name for it that is."""
        return {
            heading_key(heading): (column, distance)
            for column, headings in self.headings.items()
            for distance, heading in enumerate(headings.split("|"))
        }

    def title(self, column: str) -> str:
        """Our own heading for a column."""
        return self.headings.get(column, "This cell").partition("|")[0]
