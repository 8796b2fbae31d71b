"""A reading as data: the role of each column, and what is still in doubt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cribsheets.core.rules import Rules
from cribsheets.sheets.blocks import Block
from cribsheets.sheets.kinds import game_called
from cribsheets.sheets.labels import STORED_MONTH, Cells, Column, Label
from cribsheets.sheets.words import POOL, TITLES

UNREAD = "unread-figures"

POOLS_ENDING = "-pools.csv"
"""How the name of the file ends that a club keeps a night's marks in."""

_ROLES = {title: role for role, title in TITLES.items()}


class Doubt(NamedTuple):
    """Something about a column that its figures do not settle."""

    code: str
    column: Column
    found: str
    """What is said of it, after its name."""
    ways: Sequence[Sequence[str]] = ()
    """What it could be, the likeliest first. Each gives a title to it, and then to the `others`."""
    others: Sequence[Column] = ()
    may_be_ignored: bool = True


@dataclass(eq=False)
class Reading:
    columns: list[Column]
    layout: str = ""
    """The layout that it is nearest to, or `pools`. Empty if nothing fits."""
    has_owner: bool = False
    """Its player is named by a caption or by its tab."""
    doubts: list[Doubt] = field(default_factory=list)

    def __post_init__(self) -> None:
        # On a card, Game is what Round is elsewhere.
        if self.layout in ("cards", "tally") and not self.having("round"):
            for column in self.having("game"):
                column.role = "round"

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]


class Measure(NamedTuple):
    """What the words round a block say that its figures are."""

    meaning: str = ""
    caption: str = ""
    """What an answer calls the caption, if the measure is only proposed by one."""


@dataclass(eq=False)
class Search:
    """One block's search for a reading: what bears on it from outside, and the doubts it meets."""

    block: Block
    rules: Rules
    measure: Measure
    could_have_owner: bool
    layout: str
    """The layout that the secretary has named, if any."""
    is_stored: bool
    doubts: list[Doubt] = field(default_factory=list)

    def ask(self, column: Column, found: str, *titles: str, may_be_ignored: bool = True) -> None:
        """Doubt a column, which could have any of some titles, the likeliest first."""
        ways = [[title] for title in titles]
        self.doubts.append(Doubt(UNREAD, column, found, ways, may_be_ignored=may_be_ignored))


def stored_reading(block: Block) -> Reading | None:
    """The reading that a block's headings give. None if they have been changed by hand."""
    headings = block.heading_cells[0].items()
    columns = [Column(at, str(one), str(one), Cells([]), is_told=True) for at, one in headings]
    if block.sheet.file.lower().endswith(POOLS_ENDING):
        for column in columns:
            column.role = "player" if column is columns[0] else POOL + column.heading
        return Reading(columns, "pools")
    is_across = not {"Player", "Winner", "Player 1"} & {column.heading for column in columns}
    for column in columns:
        heading = column.heading
        if is_across and heading.endswith(" score"):
            column.role, column.label = "own_score", Label(player=heading.removesuffix(" score"))
        elif heading in ("Week 1", STORED_MONTH):
            column.role, column.label = "points", Label(night=heading)
        elif game := game_called(heading):
            column.role, column.label = "own_score", Label(game=game)
        else:
            column.role = _ROLES.get(heading, "")
    keys = [(column.role, column.label) for column in columns]
    layout = _layout_of(columns)
    is_ours = all(column.role for column in columns) and len(set(keys)) == len(keys)
    return Reading(columns, layout) if layout and is_ours else None


def _layout_of(columns: list[Column]) -> str:
    roles = {column.role for column in columns}
    label = next((column.label for column in columns if column.is_labelled), Label())
    if label.player:
        return "names"
    if roles >= {"player1", "score1", "player2", "score2"}:
        return "scores"
    if roles >= {"winner", "loser", "peg"}:
        return "games"
    if "player" not in roles:
        return ""
    if label != Label():
        return "grid" if label.night else "tally"
    if "game" in roles:
        return "cards"
    return "totals" if roles & {"points", "wins", "pegs"} and "won" not in roles else ""
