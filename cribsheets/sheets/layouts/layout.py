"""What a layout is: how it is recognised, read, stored and offered as a template."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, NamedTuple

from cribsheets.model import CardTotal, Game, Kind, NightRecords, Record, Side
from cribsheets.rules import Rules
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.rows.columns import Columns, heading_key
from cribsheets.sheets.rows.row import Row


class StoredRow(NamedTuple):
    """A record as a row again, under our own headings."""

    record: Record
    players: Side
    """Who may hold the big hands on it."""
    cells: dict[str, object]


class StoredTable(NamedTuple):
    headings: list[str]
    rows: list[StoredRow]


class EntryColumn(NamedTuple):
    """A column of an empty sheet to type into."""

    heading: str
    holds: Literal["name", "text", "date", "number", "spread", "won"]
    prompt: str
    limits: tuple[int, int] | None = None
    """A number outside these gets a warning from the spreadsheet."""
    is_for_a_player: bool = False
    """It is headed with a player's name, so a club's template has one for each member."""


@dataclass(frozen=True)
class Match:
    """A row of headings, read as one layout."""

    layout: "Layout"
    headings: Mapping[int, str]
    """Every one, as typed, by its column."""
    columns: Mapping[str, int]
    across: Mapping[int, Cell] = field(default_factory=dict)
    """The run of like columns, each with what its heading names."""
    stands_for: Mapping[str, str] = field(default_factory=dict)
    """For a figure that has no column of its own, the column that it is typed in."""
    doubled: Mapping[int, str] = field(default_factory=dict)
    """Headings that fit a column exactly as well as an earlier one does."""
    unwanted: frozenset[int] = frozenset()
    """Columns that are passed over on purpose."""
    distance: int = 0
    """How far its headings are from our own."""
    is_told: bool = False
    """The secretary has said that it is this layout."""
    is_vague: bool = False
    """A list of dues or of raffle takings could be headed just so."""
    meant: Mapping[int, str] = field(default_factory=dict)
    """What the secretary has said that some of the headings mean."""

    def key_of(self, at: int) -> str:
        """The `heading_key` of a column's heading, or of what it is said to mean."""
        return heading_key(self.meant.get(at, self.headings[at]))

    def beside(self, headings: Mapping[int, Cell]) -> "Match":
        """This match, with the headings of a list of other things that it passes over."""
        typed = {at: str(heading) for at, heading in headings.items()}
        return replace(
            self, headings={**self.headings, **typed}, unwanted=self.unwanted.union(typed)
        )

    @property
    def missing(self) -> list[str]:
        """The fewest columns that would make it whole."""
        wanted = self.layout.columns
        needs = (*wanted.needs, *wanted.looser)
        lacking = min(([c for c in need if c not in self.columns] for need in needs), key=len)
        if wanted.across and len(self.across) < wanted.across.least:
            return [*lacking, "across"]
        return lacking

    @property
    def is_loose(self) -> bool:
        """Whether it has less than the layout's usual columns."""
        is_usual = any(self.columns.keys() >= set(need) for need in self.layout.columns.needs)
        return self.is_vague or not is_usual

    @property
    def read(self) -> set[int]:
        return {*self.columns.values(), *self.across}

    @property
    def unread(self) -> dict[int, str]:
        """The headings that are neither read nor passed over on purpose."""
        known = self.read | self.unwanted
        return {at: heading for at, heading in self.headings.items() if at not in known}

    @property
    def span(self) -> range:
        """From the first column that is read to the last."""
        return range(min(self.read, default=0), max(self.read, default=0) + 1)


CellsUnder = Callable[[int], list[Cell]]
"""The cells under a heading, blanks included, by its column."""


def _as_headed(match: Match, under: CellsUnder) -> Match:
    return match


def _reaches_the_end(figures: Sequence[int | None], rules: Rules) -> bool:
    return len(figures) > 1 and rules.game_to in figures


@dataclass(frozen=True, eq=False)
class Layout:
    name: str
    about: str
    """What a row holds, in a few words."""
    columns: Columns
    read: Callable[[Iterable[Row]], None]
    """Adds each row's records to its night."""
    stored: Callable[[NightRecords], StoredTable]
    """The rows that will read back as these records, which were all typed in this layout."""
    template: Callable[[Rules], list[EntryColumn]]
    lacks_only_a_name: Callable[[Sequence[int | None], Rules], bool] = _reaches_the_end
    """Whether figures that stand nameless under the table are somebody's, and not its sums."""
    refine: Callable[[Match, CellsUnder], Match | None] = _as_headed
    """What the headings mean, given the cells under them. None if those deny this layout."""


DATE = EntryColumn("Date", "date", "Type it once, like 2026-09-17. A blank repeats the date above.")
ROUND = EntryColumn(
    "Round", "number", "1 for the night's first round, and so on. May be left blank."
)
TABLE = EntryColumn("Table", "number", "The table's number. May be left blank.")
PLAYER = EntryColumn("Player", "name", "The name, spelt the same each week.")
FOR_PARTNERS = "For partners, type both: Ada & Ben"
ONLY_WITH_THREE = "Only at a table of three."
HANDS_AT_A_TABLE = "Who held 24, 28 or 29, like: Ada 24; Ben 29"
OWN_HANDS = "24, 28 or 29."
MOST_POINTS_A_NIGHT = 800


def remarks(rules: Rules, hands_prompt: str, marks: str) -> list[EntryColumn]:
    """The last columns of a template: Big hands, if the club notes them, and Note."""
    note = EntryColumn("Note", "text", f"Anything you like. To mark the row, type just {marks}.")
    if rules.big_hands:
        return [EntryColumn("Big hands", "text", hands_prompt), note]
    return [note]


def loser_score(rules: Rules) -> EntryColumn:
    highest = rules.game_to - 1
    prompt = f"Where the losing peg stopped, 0 to {highest}. If nobody went out, type unfinished."
    return EntryColumn("Loser's score", "number", prompt, (0, highest))


def filled_headings(rows: Iterable[StoredRow]) -> set[str]:
    """The headings under which some row has something."""
    return {
        heading for row in rows for heading, cell in row.cells.items() if cell not in (None, "")
    }


def stored_table(
    rows: list[StoredRow], order: Sequence[str], always: Collection[str]
) -> StoredTable:
    """A table with the columns that are filled, and those that it has even when they are blank."""
    wanted = filled_headings(rows).union(always)
    return StoredTable([heading for heading in order if heading in wanted], rows)


def stored_scores(game: Game) -> list[object]:
    """What to store as each side's score."""
    if game.kind is Kind.FORFEIT:
        return [None if seat == game.winner else "forfeit" for seat in range(len(game.sides))]
    if game.kind is Kind.PLAYED and not game.pegs:
        return ["W" if seat == game.winner else "L" for seat in range(len(game.sides))]
    return list(game.scores)


def totals_by_row(totals: Iterable[CardTotal]) -> list[tuple[CardTotal, Side]]:
    """Each total as it was typed, with whose it is: a pair's row gave each of them one."""
    rows = []
    for _, same_row in groupby(
        totals, lambda total: (total.source, total.row, total.points_column)
    ):
        shared = list(same_row)
        rows.append((shared[0], tuple(total.player for total in shared)))
    return rows
