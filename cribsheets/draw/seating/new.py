"""The move `new`: a fresh draw for every round, with each anchor's game brought to their seat."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations, product
from math import exp
from random import Random
from typing import NamedTuple

from cribsheets.core.model import Side
from cribsheets.draw.seating.couples import couple_up
from cribsheets.draw.seating.room import (
    NEVER_AGAIN,
    Field,
    Round,
    Seat,
    SeatedTable,
    TimesMet,
    free_tables,
    next_round,
    numbered,
    players_in,
    who_rests,
)

_SMALL_ROOM = 13
_SMALL_ROOM_DRAWS = 30

Seated = list[list[str]]
"""One table's sides, as they stand for now."""

_TRIES_A_SEAT = 500
_MOST_TRIES = 60_000
_HEAT = 0.35
"""How readily the first tries accept an exchange that makes things worse."""
_COLD_SHARE = 0.1
"""The last tries, as a share of all, which accept none."""
_COLDEST = 0.001
_TRIES_BETWEEN_LOOKS = 4
"""How often each side that has a repeat is tried, before those are looked for again."""
_PARTNER_CHANGES = 0.7
"""The share of tries that move one player, and not a whole side, where that is allowed."""


class Repeats(NamedTuple):
    """For each round drawn, how many times before its meetings have happened, added up."""

    partners: list[int]
    opponents: list[int]


class _Fours(NamedTuple):
    """A draw for partners. Its faults come first, the worst leading, so the best sorts first."""

    partners_again: list[int]
    dead_end: bool
    opponents_again: int
    rounds: list[Round]


def new_rounds(field: Field, past: Sequence[Round], count: int, chance: Random) -> list[Round]:
    """This many rounds after the past ones, with as few repeats as can be found."""
    return _at_anchors_seats(_games(field, past, count, chance), field, past)


def _games(field: Field, past: Sequence[Round], count: int, chance: Random) -> list[Round]:
    if field.table_size == 3:
        return _threes(field, past, count, chance)
    if not field.needs_partners:
        drawn = enumerate(couple_up(field, past, count, chance).rounds, next_round(past))
        return [_round(number, couples, resting, chance) for number, (couples, resting) in drawn]
    draws = [_fours(field, past, count, chance, draws=1)]
    if len(field.players) <= _SMALL_ROOM and draws[0].opponents_again:
        # With so few tables the partners all but settle the opponents, so try other partners.
        more = _SMALL_ROOM_DRAWS
        draws += [_fours(field, past, count, chance, draws=more) for _ in range(more)]
    return min(draws).rounds


def _threes(field: Field, past: Sequence[Round], count: int, chance: Random) -> list[Round]:
    tally, rounds = TimesMet(past), []
    for number in range(next_round(past), next_round(past) + count):
        resting = who_rests(field, tally, chance)
        playing = [side for side in field.entrants if side not in resting]
        rounds.append(_round(number, _dealt(playing, 3, chance), resting, chance))
        tally.add(rounds[-1])
    return _mixed(field, rounds, tally, set(), chance, draws=1)


def _fours(field: Field, past: Sequence[Round], count: int, chance: Random, draws: int) -> _Fours:
    rounds = []
    drawn, dead_end = couple_up(field, past, count, chance, draws)
    for number, (couples, resting) in enumerate(drawn, next_round(past)):
        sides = [pair for pair in field.pairs if pair not in resting]
        sides += [one + other for one, other in couples]
        rounds.append(_round(number, _dealt(sides, 2, chance), resting, chance))
    singles = players_in(field.singles)
    # Later than this, changing partners could leave no way to go on without repeating one.
    unpaired = set(singles if 2 * (len(past) + count) <= len(singles) else ())
    rounds = _mixed(field, rounds, TimesMet([*past, *rounds]), unpaired, chance, draws)
    again = repeats(field, past, rounds)
    return _Fours(again.partners, dead_end, sum(again.opponents), rounds)


def _dealt(sides: Sequence[Side], a_table: int, chance: Random) -> list[list[Side]]:
    order = chance.sample(sides, len(sides))
    return [order[at : at + a_table] for at in range(0, len(order), a_table)]


def _round(
    number: int, tables: Iterable[Sequence[Side]], resting: list[Side], chance: Random
) -> Round:
    """A round of these tables, shuffled so that nobody keeps a table or a seat all night."""
    seated = [chance.sample(sides, len(sides)) for sides in tables]
    chance.shuffle(seated)
    return Round(number, numbered(seated), tuple(resting))


def _mixed(
    field: Field,
    rounds: list[Round],
    tally: TimesMet,
    unpaired: set[str],
    chance: Random,
    draws: int,
) -> list[Round]:
    """These rounds, which the tally already counts, rearranged towards the fewest repeats.

    Sides move whole, but `unpaired` players may also go to a partner whom they have never had.
    Early on, an exchange that makes things slightly worse is allowed, to get out of dead ends.
    The effort is shared among this many `draws`.
    """
    for one, other in field.kept_apart:
        tally.faced[one][other] += NEVER_AGAIN
        tally.partnered[one][other] += NEVER_AGAIN
    seated = [[list(map(list, table.sides)) for table in each.tables] for each in rounds]
    tables = [(table, others) for others in seated if len(others) > 1 for table in others]
    seats = sum(len(side) for table, _ in tables for side in table)
    tries = max(min(_MOST_TRIES, _TRIES_A_SEAT * seats) // draws, seats)
    left = tries
    while left > 0:
        crowded = [
            (table, side, others)
            for table, others in tables
            for side in table
            if _times_faced(tally, side, _against(table, side), beyond=1)
        ]
        if not crowded:
            break
        for table, side, others in (crowded * _TRIES_BETWEEN_LOOKS)[:left]:
            left -= 1
            there = chance.choice(others)
            if there is not table:
                heat = _HEAT * max(left / tries - _COLD_SHARE, _COLDEST)
                _try_exchange(table, side, there, tally, unpaired, heat, chance)
    return [
        each._replace(tables=numbered(map(tuple, table) for table in own))
        for each, own in zip(rounds, seated, strict=True)
    ]


def _try_exchange(
    here: Seated,
    side: list[str],
    there: Seated,
    tally: TimesMet,
    unpaired: Collection[str],
    heat: float,
    chance: Random,
) -> None:
    """Exchange a side, or one of its players, with another table's, unless that is much worse."""
    other = chance.choice(there)
    mine = theirs = slice(None)
    if unpaired and chance.random() < _PARTNER_CHANGES:
        a, b = chance.randrange(2), chance.randrange(2)
        new = ((side[a], other[1 - b]), (other[b], side[1 - a]))
        if any(one not in unpaired or tally.partnered[one][partner] for one, partner in new):
            return
        mine, theirs = slice(a, a + 1), slice(b, b + 1)
    going, coming = side[mine], other[theirs]
    near, far = _against(here, side), _against(there, other)
    worse = (
        _times_faced(tally, going, far)
        + _times_faced(tally, coming, near)
        - _times_faced(tally, going, near, beyond=1)
        - _times_faced(tally, coming, far, beyond=1)
    )
    if worse <= 0 or chance.random() < exp(-worse / heat):
        _count(tally, side, near, -1)
        _count(tally, other, far, -1)
        side[mine], other[theirs] = coming, going
        _count(tally, side, near, 1)
        _count(tally, other, far, 1)


def _against(table: Seated, side: list[str]) -> list[str]:
    return [player for other in table if other is not side for player in other]


def _times_faced(tally: TimesMet, players: list[str], opponents: list[str], beyond: int = 0) -> int:
    """How often these have met, added up, less `beyond` for each two of them."""
    times = 0
    for player in players:
        faced = tally.faced[player]
        for opponent in opponents:
            times += faced.get(opponent, 0) - beyond
    return times


def _count(tally: TimesMet, side: list[str], opponents: list[str], change: int) -> None:
    """Add a side's game to the tally, or with a `change` of -1 take it out."""
    for player, partner in zip(side, reversed(side), strict=True):
        if partner != player:
            tally.partnered[player][partner] += change
        for opponent in opponents:
            tally.faced[player][opponent] += change
            tally.faced[opponent][player] += change


def repeats(field: Field, past: Sequence[Round], drawn: Sequence[Round]) -> Repeats:
    """The repeats in each of the drawn rounds, counting all that came before it."""
    # A fixed pair are not partners again, and two such pairs meeting is one meeting.
    fixed = {frozenset(pair) for pair in field.pairs}
    partnered: Counter[frozenset[str]] = Counter()
    faced: Counter[frozenset[str]] = Counter()
    found = Repeats([], [])
    for each in (*past, *drawn):
        sides = [frozenset(side) for side in each.playing]
        partners = [side for side in sides if len(side) == 2 and side not in fixed]
        opponents = list(_opponents(each, fixed))
        found.partners.append(sum(partnered[two] for two in partners))
        found.opponents.append(sum(faced[two] for two in opponents))
        partnered.update(partners)
        faced.update(opponents)
    return Repeats(found.partners[len(past) :], found.opponents[len(past) :])


def _opponents(played: Round, fixed: set[frozenset[str]]) -> Iterator[frozenset[str]]:
    for table in played.tables:
        sides = [(min(side),) if frozenset(side) in fixed else side for side in table.sides]
        for one, other in combinations(sides, 2):
            yield from map(frozenset, product(one, other))


def _at_anchors_seats(rounds: Sequence[Round], field: Field, past: Sequence[Round]) -> list[Round]:
    """The same games, with tables numbered and turned so that each anchor keeps one seat."""
    if not field.anchors:
        return list(rounds)
    homes = _homes(field, past)
    return [each._replace(tables=_rearranged(each.tables, homes)) for each in rounds]


def anchors_moved(field: Field, rounds: Sequence[Round]) -> list[str]:
    """The anchors who have more than one seat in these rounds."""
    seats = [seat for each in rounds for seat in each.seats() if seat.player in field.anchors]
    places = {(seat.player, seat.table, seat.seat) for seat in seats if seat.table}
    return [one for one in field.anchors if sum(place[0] == one for place in places) > 1]


def _homes(field: Field, past: Sequence[Round]) -> dict[str, tuple[int, int]]:
    """Each anchor's table and seat: the last that they had, or else a table of their own."""
    anchors = [side[0] for side in field.anchored]
    last: dict[str, Seat] = {s.player: s for each in past for s in each.seats() if s.table}
    homes: dict[str, tuple[int, int]] = {}
    taken: set[int] = set()
    for seat in (last[anchor] for anchor in anchors if anchor in last):
        if seat.table and seat.seat and seat.table not in taken:
            homes[seat.player] = seat.table, seat.seat
            taken.add(seat.table)
    free = free_tables(taken)
    return homes | {anchor: (next(free), 1) for anchor in anchors if anchor not in homes}


def _rearranged(
    tables: Sequence[SeatedTable], homes: dict[str, tuple[int, int]]
) -> tuple[SeatedTable, ...]:
    placed, others = [], []
    for table in tables:
        if anchor := next((player for player in homes if player in table.seats), None):
            placed.append(_turned(table, anchor, *homes[anchor]))
        else:
            others.append(table)
    free = free_tables({table.number for table in placed})
    return tuple(sorted([*placed, *(table._replace(number=next(free)) for table in others)]))


def _turned(table: SeatedTable, anchor: str, number: int, seat: int) -> SeatedTable:
    """The game at the table of this number, with everyone shifted until the anchor has the seat."""
    steps = (table.seats.index(anchor) - (seat - 1)) % len(table.seats)
    seats, sides = table.seats[steps:] + table.seats[:steps], len(table.sides)
    return SeatedTable(number, tuple(tuple(seats[at::sides]) for at in range(sides)))
