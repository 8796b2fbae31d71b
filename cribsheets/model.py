"""The records that sheets become. Each keeps the row that it was typed on; None is unknown."""

import datetime
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from cribsheets.problems import Place, column_letter

Side = tuple[str, ...]
"""One player, or two partners."""


class Kind(StrEnum):
    PLAYED = "played"
    RULING = "ruling"
    SAT_OUT = "sat out"
    UNFINISHED = "unfinished"
    PENDING = "not played yet"
    PLAYOFF = "playoff"


COUNTED = frozenset({Kind.PLAYED, Kind.RULING})
"""The kinds that are a game in a player's totals."""


class Result(IntEnum):
    WIN = 0
    SKUNK = 1
    DOUBLE_SKUNK = 2

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


class NightName(NamedTuple):
    name: str
    """The ISO date, or what an undated night is called."""
    date: datetime.date | None = None

    @classmethod
    def on(cls, date: datetime.date) -> "NightName":
        return cls(date.isoformat(), date)

    @property
    def title(self) -> str:
        """`17 September 2026`, or the name."""
        return f"{self.date.day} {self.date:%B %Y}" if self.date else self.name


@dataclass(frozen=True, eq=False)
class Source:
    """The table that a record was typed in."""

    file: str
    tab: str | None
    layout: str
    """The layout's name: to show and to file by, never to decide by."""
    columns: Mapping[str, int]
    side_columns: tuple[str, ...] = ()
    """Where a row is a game, the column that names each of its sides."""

    def place(self, row: int | None = None, column: str | None = None) -> Place:
        index = self.columns.get(column or "")
        return Place(self.file, self.tab, row, None if index is None else column_letter(index))


class Game(NamedTuple):
    """What happened at one table in one round. A sit-out has one side."""

    source: Source
    row: int
    kind: Kind
    round: str
    table: str
    sides: tuple[Side, ...]
    """In the order typed, which in `scores` is the order of the seats."""
    winner: int | None
    """Which of the sides won."""
    pegs: tuple[int, ...]
    """Where each losing side stopped, in the order of `losers`. Empty without a score."""
    game_to: int
    note: str

    @property
    def winners(self) -> Side:
        return () if self.winner is None else self.sides[self.winner]

    @property
    def losers(self) -> tuple[Side, ...]:
        at = self.winner
        return () if at is None else self.sides[:at] + self.sides[at + 1 :]

    @property
    def scores(self) -> list[int | None]:
        """Where each side stopped, in the order of `sides`."""
        pegs = iter(self.pegs)
        seats = range(len(self.sides))
        return [self.game_to if seat == self.winner else next(pegs, None) for seat in seats]

    @property
    def players(self) -> Side:
        return sum(self.sides, ())


class CardLine(NamedTuple):
    """One line of one card as typed, before it is checked against anything."""

    source: Source
    row: int
    kind: Kind
    round: str
    holders: Side
    """Whose card it is: a fixed pair may keep one between them."""
    side: Side
    """The holders and any partner."""
    opponents: Side
    won: bool | None
    peg: int | None
    points: int | None
    spread: int | None
    spread_column: str
    """`spread`, `plus` or `minus`."""
    game_to: int
    note: str
    signed: bool = True
    """False where the spread was typed with no sign, and has taken one from the result."""
    readable: bool = True
    """False for a line with a cell in error, kept so that its mirror is not reported too."""


class CardTotal(NamedTuple):
    """One player's whole night: the foot of a card, a `totals` row or a cell of a grid."""

    source: Source
    row: int
    player: str
    points: int | None
    wins: int | None = None
    spread: int | None = None
    games: int | None = None
    plus: int | None = None
    minus: int | None = None
    partner: str | None = None
    kind: Kind = Kind.PLAYED
    game_to: int = 121
    note: str = ""
    points_column: str = "points"
    is_foot: bool = False
    """It was typed under a card's own lines, as their sum."""

    @property
    def is_bare(self) -> bool:
        """Whether it gives game points and nothing else, as a cell of a grid does."""
        others = (self.wins, self.spread, self.games, self.plus, self.minus)
        return not self.is_foot and all(figure is None for figure in others)


Record = Game | CardLine | CardTotal


class Line(NamedTuple):
    """One player's part in one game, checked and scored. Kinds not COUNTED hold zeros."""

    source: Source
    row: int
    kind: Kind
    round: str
    player: str
    partner: str | None
    opponents: Side
    """Empty where the card names none."""
    won: bool
    points: int
    spread: int
    result: Result
    pegged: int | None
    loser_pegs: tuple[int, ...]
    """The player's own peg in a loss; each losing side's in a win."""
    beaten: Side
    """Who this player beat, for head to head."""
    note: str


class BigHand(NamedTuple):
    source: Source
    row: int
    player: str
    points: int


@dataclass
class NightRecords:
    """All that the sheets say of one night, gathered before it is checked as a whole."""

    games: list[Game] = field(default_factory=list)
    card_lines: list[CardLine] = field(default_factory=list)
    totals: list[CardTotal] = field(default_factory=list)
    big_hands: list[BigHand] = field(default_factory=list)
    seats: Counter[tuple[str, Side]] = field(default_factory=Counter)
    """How often each seat is given as whose, for cards that name opponents by it."""
    lost_rows: int = 0
    """Rows too faulty to keep. While there are any, sums prove nothing."""
    confirmed: set[Source] = field(default_factory=set)
    """The tables whose game length was given outright, and not just taken from the rules."""

    @property
    def is_only_totals(self) -> bool:
        """Whether it has totals that stand alone, and no games or cards."""
        has_games = self.games or self.card_lines or any(total.is_foot for total in self.totals)
        return bool(self.totals) and not has_games


@dataclass(frozen=True, eq=False)
class Night:
    """One night, checked. Each player's figures are in `lines` or in `totals`, never both."""

    called: NightName
    games: list[Game]
    """Every game whose sides are known, those matched up from cards included."""
    lines: list[Line]
    totals: list[CardTotal]
    big_hands: list[BigHand]
    records: NightRecords


class Pick(NamedTuple):
    """The organizer's order for players who are level."""

    night: datetime.date | None
    """None for the season."""
    order: tuple[str, ...]


class PastSeason(NamedTuple):
    """A finished season, as the winners log needs it."""

    name: str
    champions: tuple[str, ...]
    """A name for each entrant in first place; a pair is one, `Ada & Ben`."""
    winners: tuple[tuple[NightName, tuple[str, ...]], ...]
