"""The room: its rounds as they are seated or were typed, who has met whom, and who sits out."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, permutations, product
from random import Random
from typing import NamedTuple

from cribsheets.core.model import Game, Kind, Side

MAKE_UP_NOTE = "make-up round"
TABLE_SIZES = (2, 3, 4)
NEVER_AGAIN = 10_000
"""Two who must not share a table are drawn as if they had met so many times."""
_MOST_DIGITS = 9


class RoomMove(NamedTuple):
    label: str
    """To choose it by."""
    in_a_sentence: str
    """To follow `12 players at tables of 2,`."""


MOVES = {
    "stay": RoomMove("Keep your table all night", "keeping their tables"),
    "new": RoomMove("A new draw for each round", "drawn anew each round"),
    "up": RoomMove("Winners move up", "winners moving up"),
    "rotate": RoomMove("Move one seat along", "moving one seat along"),
}
ANCHORED_MOVES = ("new", "rotate")
"""Those that keep an anchor in one seat."""
USUAL_MOVE = "new"


class SeatedTable(NamedTuple):
    number: int
    sides: tuple[Side, ...]
    """In the order of the seats."""
    over: bool = False
    """It has a result, or is marked unfinished."""
    winner: int | None = None

    @property
    def is_unfinished(self) -> bool:
        return self.over and self.winner is None

    @property
    def seats(self) -> list[str]:
        """Who is in seat 1, seat 2 and so on. Partners sit across from each other."""
        return [side[at] for at in (0, 1) for side in self.sides if at < len(side)]


class Seat(NamedTuple):
    """One player's place in one round. A sit-out has no table."""

    player: str
    table: int | None = None
    seat: int | None = None
    partner: str = ""
    opponents: tuple[Side, ...] = ()


class Round(NamedTuple):
    number: int
    tables: tuple[SeatedTable, ...]
    resting: tuple[Side, ...] = ()
    make_up: bool = False
    empty_seat: int | None = None
    """Under `rotate`, the seat that is faced by whoever sits out, counting through the room."""

    @property
    def title(self) -> str:
        return f"Round {self.number} (make-up)" if self.make_up else f"Round {self.number}"

    @property
    def playing(self) -> list[Side]:
        return [side for table in self.tables for side in table.sides]

    @property
    def sides(self) -> list[Side]:
        return [*self.playing, *self.resting]

    @property
    def owing(self) -> list[SeatedTable]:
        return [table for table in self.tables if not table.over]

    def seats(self) -> Iterator[Seat]:
        for table in self.tables:
            for at, player in enumerate(table.seats):
                own = next(side for side in table.sides if player in side)
                partner = next((other for other in own if other != player), "")
                others = tuple(side for side in table.sides if side != own)
                yield Seat(player, table.number, at + 1, partner, others)
        yield from map(Seat, players_in(self.resting))


@dataclass(frozen=True)
class Field:
    """Tonight's players and fixed pairs, and how many people a table holds."""

    entrants: Sequence[Side]
    table_size: int
    anchors: Sequence[str] = ()
    """The players who cannot move about."""

    @property
    def anchored(self) -> list[Side]:
        """The anchors, each with any fixed partner, who then stays too."""
        anchors = set(self.anchors)
        return [side for side in self.entrants if anchors.intersection(side)]

    @property
    def players(self) -> list[str]:
        return players_in(self.entrants)

    @property
    def pairs(self) -> list[Side]:
        return [side for side in self.entrants if len(side) == 2]

    @property
    def singles(self) -> list[Side]:
        return [side for side in self.entrants if len(side) == 1]

    @property
    def kept_apart(self) -> Iterator[tuple[str, str]]:
        """Each two players who are anchored at different tables, both ways round."""
        for one, other in permutations(self.anchored, 2):
            yield from product(one, other)

    @property
    def needs_partners(self) -> bool:
        return self.table_size == 4 and bool(self.singles)

    @property
    def shape(self) -> tuple[int, ...]:
        """How many people each side of a table has."""
        return (2, 2) if self.table_size == 4 else (1,) * self.table_size

    def fits(self, table: SeatedTable) -> bool:
        return tuple(map(len, table.sides)) == self.shape


class TimesMet:
    """How often each player has faced and partnered each other, played and sat out."""

    def __init__(self, rounds: Iterable[Round] = ()) -> None:
        self.faced: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.partnered: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.games: Counter[str] = Counter()
        self.rests: Counter[str] = Counter()
        self.last_rest: dict[str, int] = {}
        for each in rounds:
            self.add(each)

    def add(self, played: Round) -> None:
        for table in played.tables:
            for side, other in permutations(table.sides, 2):
                for player in side:
                    for opponent in other:
                        self.faced[player][opponent] += 1
            for side in table.sides:
                for player, partner in permutations(side, 2):
                    self.partnered[player][partner] += 1
        self.add_turns(played.number, played.playing, played.resting)

    def add_turns(self, number: int, playing: Iterable[Side], resting: Sequence[Side]) -> None:
        self.games.update(players_in(playing))
        self.rests.update(players_in(resting))
        self.last_rest |= dict.fromkeys(players_in(resting), number)


def players_in(sides: Iterable[Side]) -> list[str]:
    return [player for side in sides for player in side]


def numbered(tables: Iterable[Iterable[Side]]) -> tuple[SeatedTable, ...]:
    return tuple(SeatedTable(number, tuple(sides)) for number, sides in enumerate(tables, 1))


def next_round(past: Sequence[Round]) -> int:
    return past[-1].number + 1 if past else 1


def last_ordinary(rounds: Sequence[Round]) -> Round:
    """The last round that is no make-up, or else an empty round 0."""
    return next((each for each in reversed(rounds) if not each.make_up), Round(0, ()))


def free_tables(taken: Container[int]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)


def played_and_ahead(rounds: Sequence[Round]) -> tuple[Sequence[Round], Sequence[Round]]:
    """The rounds up to the last that has a result, and those after it."""
    begun = [at for at, each in enumerate(rounds, 1) if any(table.over for table in each.tables)]
    count = max(begun, default=0)
    return rounds[:count], rounds[count:]


def games_by_round(games: Sequence[Game]) -> dict[int, list[Game]]:
    """The games by their round's number, in order. Playoffs belong to no round."""
    rounds: dict[int, list[Game]] = {}
    latest: dict[str, int] = {}
    above = 1
    for game in games:
        if game.kind is Kind.PLAYOFF:
            continue
        if number := _number(game.round):
            above = number
        else:
            # It comes straight after its players' last game, but not before the row above.
            number = max(above, *(latest.get(player, 0) + 1 for player in game.players))
        latest |= dict.fromkeys(game.players, number)
        rounds.setdefault(number, []).append(game)
    return dict(sorted(rounds.items()))


def tables_of(games: Sequence[Game]) -> list[tuple[int, Game]]:
    """One round's games by table. Those with no number of their own take the lowest free ones."""
    taken: dict[int, Game] = {}
    others = []
    for game in games:
        if game.kind is not Kind.SAT_OUT:
            if (number := _number(game.table)) and number not in taken:
                taken[number] = game
            else:
                others.append(game)
    return sorted((taken | dict(zip(free_tables(taken), others, strict=False))).items())


def rounds_of(games: Sequence[Game]) -> list[Round]:
    """The rounds in which these games were seated."""
    return [_round(number, its_games) for number, its_games in games_by_round(games).items()]


def _round(number: int, games: Sequence[Game]) -> Round:
    tables = tuple(
        SeatedTable(table, game.sides, over=game.kind is not Kind.PENDING, winner=game.winner)
        for table, game in tables_of(games)
    )
    resting = tuple(game.sides[0] for game in games if game.kind is Kind.SAT_OUT)
    is_make_up = any(MAKE_UP_NOTE in game.note.lower() for game in games)
    return Round(number, tables, resting, is_make_up)


def _number(typed: str) -> int:
    """A round's or a table's number, or 0 if something else was typed."""
    return int(typed) if typed.isdecimal() and len(typed) <= _MOST_DIGITS else 0


def who_rests(field: Field, tally: TimesMet, chance: Random, any_order: bool = False) -> list[Side]:
    """Those who sit out the next round: the ones left over, from those who have sat out least.

    Of those, whoever has played most goes first, which spares a latecomer, and then whoever
    rested longest ago. With `any_order` chance decides, for when that would force a repeat.
    """
    extras = len(field.players) % field.table_size
    if not extras:
        return []

    def turn(side: Side) -> tuple[int, ...]:
        player = side[0]
        kindest = () if any_order else (-tally.games[player], tally.last_rest.get(player, 0))
        return tally.rests[player], *kindest

    shuffled = chance.sample(field.entrants, len(field.entrants))
    in_turn = Field(sorted(shuffled, key=turn), field.table_size)
    only_singles = in_turn.singles[:extras]
    with_a_pair = in_turn.pairs[:1] + in_turn.singles[: max(extras - 2, 0)]
    ways = [way for way in (only_singles, with_a_pair) if len(players_in(way)) == extras]

    def least_due_first(way: list[Side]) -> list[tuple[int, ...]]:
        return sorted((turn(side) for side in way for _player in side), reverse=True)

    return min(ways, key=least_due_first)
