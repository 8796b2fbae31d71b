"""The records that sheets become. Each keeps the row that it was typed on; None is unknown."""

import datetime
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from pathlib import Path
from typing import NamedTuple, TypeVar

from cribsheets.core.names import alphabetical
from cribsheets.core.problems import Place, Problem, column_letter

Side = tuple[str, ...]
"""One player, or two partners."""

FULL_GAME, SHORT_GAME = 121, 61
"""The two lengths of a game."""

LAYOUTS = {
    "games": "a row a game: winner, loser and the loser's peg",
    "scores": "a row a game: each player and their score",
    "cards": "a row for each line of each player's card",
    "totals": "a row for the foot of each player's card",
    "grid": "a row a player, with game points for each night",
    "tally": "a row a player, and a column for each game",
    "names": "a row a game, and a column for each player's score",
}
"""The shapes that empty sheets are made in, and that nights are stored in."""


class Kind(StrEnum):
    """What a row stands for: a game, or one of the things that take its place."""

    PLAYED = "played"
    RULING = "ruling"
    FORFEIT = "forfeit"
    SAT_OUT = "sat out"
    UNFINISHED = "unfinished"
    PENDING = "not played yet"
    PLAYOFF = "playoff"


COUNTED = frozenset({Kind.PLAYED, Kind.RULING, Kind.FORFEIT})
"""The kinds that are a game in a player's totals."""


class Result(IntEnum):
    """How widely a game was won."""

    WIN = 0
    SKUNK = 1
    DOUBLE_SKUNK = 2

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


_SESSIONS_IN_ORDER = ("morning", "am", "afternoon", "pm", "evening", "night", "main", "consolation")


def session_order(session: str) -> tuple[list[int], tuple[list[str], str]]:
    """A sort key: through the day, a main event before its consolation, and others by name."""
    words = re.findall(r"[^\W\d]+", session.casefold())
    known = [_SESSIONS_IN_ORDER.index(word) for word in words if word in _SESSIONS_IN_ORDER]
    return known, alphabetical(session)


ONE_DAY = datetime.timedelta(days=1)
BROUGHT_FORWARD = "Brought forward"
"""What the night is called that holds the points from a sheet's earlier page."""


class NightName(NamedTuple):
    """What a night is known by."""

    name: str
    """The ISO date, or what an undated night is called; then the session, if that counts."""
    date: datetime.date | None = None
    session: str = ""
    """The session that the sheets speak of. A lone one is known, but is no part of the name."""

    @property
    def is_brought_forward(self) -> bool:
        return self.name == BROUGHT_FORWARD

    @classmethod
    def on(cls, date: datetime.date) -> "NightName":
        return cls(date.isoformat(), date)

    def in_session(self, session: str) -> "NightName":
        """One of this date's sessions: `2026-11-10 evening`."""
        day = self.date.isoformat() if self.date else self.name
        return NightName(f"{day} {session}", self.date, session)

    @property
    def is_session(self) -> bool:
        """Whether it is named for its session."""
        return bool(self.session) and self.name.endswith(f" {self.session}")

    @property
    def day(self) -> str:
        """Its name without its session."""
        return self.name.removesuffix(f" {self.session}") if self.is_session else self.name

    @property
    def title(self) -> str:
        """`17 September 2026`, `10 November 2026, evening`, or the name."""
        if self.date is None:
            return self.name
        day = f"{self.date.day} {self.date:%B %Y}"
        return f"{day}, {self.session}" if self.is_session else day


def time_order(called: NightName) -> tuple[datetime.date, object]:
    """A sort key that leaves undated nights first, as they were met."""
    if called.date is None:
        return datetime.date.min, session_order("")
    return called.date, session_order(called.session)


@dataclass(frozen=True, eq=False)
class Source:
    """The table that a record was typed in."""

    file: str
    tab: str | None
    layout: str
    """The layout's name: to show and to file by, never to decide by."""
    columns: Mapping[str, int]
    table: "Source | None" = None
    """The whole table, if this is one night's, one game's or one player's columns of it."""
    elsewhere: Mapping[str, Place] = field(default_factory=dict)
    """Where each figure is that stands on another row or tab."""
    shape: str = ""
    """What a club knows the table by from week to week. Empty in a stored night."""

    @property
    def whole(self) -> "Source":
        return self.table or self

    @property
    def label(self) -> str:
        """Its file's name, with its tab if it has one."""
        name = Path(self.file).name
        return f"{name}, {self.tab}" if self.tab else name

    @property
    def is_a_form(self) -> bool:
        """Whether its rows were sent in one by one, each at its own time."""
        return "timestamp" in self.shape.casefold()

    @property
    def side_columns(self) -> tuple[str, ...]:
        """Where a row is a game, the column that names each of its sides."""
        if self.layout == "games":
            return ("winner", "loser", "third")
        return ("player1", "player2", "player3")

    def place(self, row: int | None = None, column: str | None = None) -> Place:
        if column and column in self.elsewhere:
            return self.elsewhere[column]
        index = self.columns.get(column or "")
        return Place(self.file, self.tab, row, None if index is None else column_letter(index))


class Game(NamedTuple):
    """What happened at one table in one round. A sit-out has one side, and so may a forfeit."""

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
    result: Result | None = None
    """In a game with no pegs, whether it was a skunk, if the sheet says."""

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
    def score_cells(self) -> list[object]:
        """What a sheet would have as each side's score."""
        seats = range(len(self.sides))
        if self.kind is Kind.FORFEIT:
            return [None if seat == self.winner else "forfeit" for seat in seats]
        if self.kind is Kind.PLAYED and not self.pegs:
            won = self.result.words if self.result else "W"
            return [won if seat == self.winner else "L" for seat in seats]
        return list(self.scores)

    @property
    def players(self) -> Side:
        return sum(self.sides, ())

    @property
    def fingerprint(self) -> object:
        """Who played and how it ended. It is the same in whatever order the names were typed."""
        return frozenset(zip(map(frozenset, self.sides), self.scores, strict=True)), self.result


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

    @property
    def says_won(self) -> bool:
        """Whether it claims a win, by its W or L or else by its game points."""
        return bool(self.points) if self.won is None else self.won

    @property
    def players(self) -> Side:
        return (*self.side, *self.opponents)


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
    game_to: int = FULL_GAME
    note: str = ""
    is_foot: bool = False
    """It was typed under a card's own lines, as their sum."""
    losses: int | None = None
    pegs: int | None = None
    skunks_given: int | None = None
    skunks_taken: int | None = None
    by_game: tuple[str, ...] = ()
    """The entry for each game, where the figures were worked out from those. Blank is no game."""
    whole_month: bool = False
    """It covers a month, so the rules that limit which nights count pass over it."""
    several_nights: bool = False
    """It covers some nights that were never told apart, and those rules pass over it too."""

    @property
    def players(self) -> Side:
        return (self.player, self.partner) if self.partner else (self.player,)

    @property
    def points_are_assumed(self) -> bool:
        """Whether its game points only come of counting each W, which may have been a skunk."""
        from_marks = "W" in self.by_game or "L" in self.by_game
        return from_marks and "points" not in self.source.columns

    @property
    def is_bare(self) -> bool:
        """Whether it gives game points and nothing else, as a cell of a grid does."""
        margins, counts = (self.spread, self.plus, self.minus), (self.games, self.wins, self.losses)
        others = {*margins, *counts, self.pegs, self.skunks_given}
        return not self.is_foot and others == {None}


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
    spread: int | None
    result: Result | None
    """None where it is not known whether it was a skunk."""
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


class MemberNumber(NamedTuple):
    source: Source
    row: int
    number: str


class Mark(NamedTuple):
    """One cell of a column that says who is in a pool."""

    row: int
    players: Side
    typed: str


class PoolMarks(NamedTuple):
    """Who one column puts in a pool. On a night that has any, nobody else is in."""

    source: Source
    pool: str
    """The pool's name, or the column's heading while that is not known."""
    players: frozenset[str] = frozenset()
    cells: tuple[Mark, ...] = ()
    """Those that are not yet understood."""
    in_doubt: bool = False
    """Some of it is unsettled. As read from a stored night, it was so when it was stored."""


class Hold(NamedTuple):
    """An open question, for which a pool's payouts wait."""

    pool: str
    """The pool's key."""
    question: Problem
    outlasts_season: bool = False
    """It holds even when the season has finished. Any other then stands as it was read."""


@dataclass
class NightRecords:
    """All that the sheets say of one night, gathered before it is checked as a whole."""

    games: list[Game] = field(default_factory=list)
    card_lines: list[CardLine] = field(default_factory=list)
    totals: list[CardTotal] = field(default_factory=list)
    big_hands: list[BigHand] = field(default_factory=list)
    pool_marks: list[PoolMarks] = field(default_factory=list)
    holds: list[Hold] = field(default_factory=list)
    away: set[str] = field(default_factory=set)
    """Those whose 0 in a grid she has said is an absence. They are in no pool."""
    numbers: dict[str, MemberNumber] = field(default_factory=dict)
    """By player."""
    seats: Counter[tuple[str, Side]] = field(default_factory=Counter)
    """How often each seat is given as whose, for cards that name opponents by it."""
    lost_rows: int = 0
    """Rows too faulty to keep. While there are any, sums prove nothing."""
    confirmed: set[Source] = field(default_factory=set)
    """The tables whose game length was given outright, and not just taken from the rules."""

    def every_record(self) -> list[Record]:
        return [*self.games, *self.card_lines, *self.totals]

    @property
    def is_empty(self) -> bool:
        return self == NightRecords(confirmed=self.confirmed)

    def in_pools(self) -> dict[str, set[str]]:
        """Who is in each pool that the sheets mark, by its name."""
        pools: dict[str, set[str]] = {}
        for marks in self.pool_marks:
            pools.setdefault(marks.pool, set()).update(marks.players)
        return pools

    def marks_in_doubt(self) -> list[tuple[str, Side, str]]:
        """The heading, the names and the text of each mark that is not understood, once each."""
        cells = ((m.pool, c.players, c.typed) for m in self.pool_marks for c in m.cells)
        return list(dict.fromkeys(cells))

    @property
    def own_players(self) -> set[str]:
        """Everyone who has a game, a card or a total of their own."""
        return {
            *(player for game in self.games for player in game.players),
            *(player for line in self.card_lines for player in line.side),
            *(total.player for total in self.totals),
        }

    @property
    def is_only_totals(self) -> bool:
        """Whether it has totals that stand alone, and no games or cards."""
        has_games = self.games or self.card_lines or any(total.is_foot for total in self.totals)
        return bool(self.totals) and not has_games

    @property
    def is_several_nights(self) -> bool:
        """Whether its totals are of some number of nights that are not known one by one."""
        return any(total.several_nights for total in self.totals)

    @property
    def has_month_totals(self) -> bool:
        """Whether any of its totals is for a whole month, as in a grid by months."""
        return any(total.whole_month for total in self.totals)


def opening_of(nights: Mapping[NightName, NightRecords]) -> NightName | None:
    """The entry with which a season's nights open, if it has totals that were brought forward."""
    first = next(iter(nights), None)
    return first if first and nights[first].is_several_nights else None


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

    @property
    def is_several_nights(self) -> bool:
        """Whether it has totals for more than one night, from which no pool can be worked out."""
        return any(total.whole_month or total.several_nights for total in self.totals)

    def without_notes(self) -> "Night":
        """The night with every note blank. Each row is still of the kind that its note made it."""
        typed = self.records
        if not any(record.note for record in typed.every_record()):
            return self
        records = replace(
            typed,
            games=_without_notes(typed.games),
            card_lines=_without_notes(typed.card_lines),
            totals=_without_notes(typed.totals),
        )
        return replace(
            self,
            games=_without_notes(self.games),
            lines=_without_notes(self.lines),
            totals=_without_notes(self.totals),
            records=records,
        )

    @property
    def is_month(self) -> bool:
        """Whether it is nothing but a month's totals, and so is called by the month."""
        return bool(self.totals) and not self.lines and all(t.whole_month for t in self.totals)


_Noted = TypeVar("_Noted", Game, CardLine, CardTotal, Line)


def _without_notes(rows: list[_Noted]) -> list[_Noted]:
    return [row._replace(note="") if row.note else row for row in rows]


class Pick(NamedTuple):
    """The organizer's order for players who are level."""

    night: datetime.date | None
    """None for the season."""
    order: tuple[str, ...]
    session: str = ""

    def is_for(self, called: NightName) -> bool:
        """Whether it is this night's. One that names no session is for a date's only night."""
        if self.night is None or self.night != called.date:
            return False
        if self.session:
            return self.session.casefold() == called.session.casefold()
        return not called.is_session


class PastSeason(NamedTuple):
    """A finished season, as the winners log needs it."""

    name: str
    champions: tuple[str, ...]
    """A name for each entrant in first place; a pair is one, `Ada & Ben`."""
    winners: tuple[tuple[NightName, tuple[str, ...]], ...]
    events: tuple[tuple[str, str], ...] = ()
    """The name and the champion of each of its events that has one."""
