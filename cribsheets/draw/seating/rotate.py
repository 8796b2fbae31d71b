"""The move `rotate`: seat 1 stays, and everyone else moves one seat along after each game.

Seats are numbered through the room: 1 faces 2 at Table 1, 3 faces 4 at Table 2, and so on.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count as counting
from itertools import islice
from random import Random

from cribsheets.core.model import Side
from cribsheets.draw.seating.room import (
    Field,
    Round,
    SeatedTable,
    free_tables,
    last_ordinary,
    next_round,
)

EMPTY: Side = ()
Seats = dict[int, Side]
"""Who is in each seat, by its number."""
_TRIES = 30


def rotate_rounds(field: Field, past: Sequence[Round], count: int, chance: Random) -> list[Round]:
    """This many rounds, which go on from the seats of the last one."""
    before = seats_in(last_ordinary(past), field)
    kept = _anchors_seats(before, field)
    is_the_same_room = set(before.values()) - {EMPTY} == set(field.entrants) and (
        len(kept) == len(field.anchored) and len(before) <= len(field.entrants) + 1
    )
    if is_the_same_room:
        return rounds_from(_moved_on(before, field), field, next_round(past), count)

    # A change of room may bring old opponents together, and moving a little further can part them.
    met = Counter(_meetings(past))
    draws = []
    for attempt in range(_TRIES if before or len(field.anchored) > 1 else 1):
        seats = _seated(field, before, _with_seats_for_all(kept, field, attempt, chance), chance)
        seats = _moved_on(seats, field, steps=attempt + 1 if before else 0)
        rounds = rounds_from(seats, field, next_round(past), count)
        new = Counter(_meetings(rounds))
        repeats = sum(times * (met[two] + times - 1) for two, times in new.items())
        if not repeats:
            return rounds
        draws.append((repeats, attempt, rounds))
    return min(draws)[-1]


def table_of(seat: int) -> int:
    return (seat + 1) // 2


def next_seats(seats: Seats, field: Field, steps: int = 1) -> dict[int, int]:
    """The seat that each one leads to. One whose player stays leads to itself."""
    circuit = _circuit(seats, _anchors_seats(seats, field))
    onward = {seat: circuit[(at + steps) % len(circuit)] for at, seat in enumerate(circuit)}
    return {seat: onward.get(seat, seat) for seat in seats}


def seats_in(seated: Round, field: Field) -> Seats:
    """A round's seats. Whoever sits out faces the empty one."""
    as_listed = {frozenset(side): side for side in field.entrants}
    seats: Seats = {}
    for table in filter(field.fits, seated.tables):
        seats[2 * table.number - 1], seats[2 * table.number] = table.sides
    if seats and seated.resting:
        empty = seated.empty_seat
        if not empty or empty in seats:
            empty = next(seat for seat in counting(2, 2) if seat not in seats)
        seats[empty], seats[empty + 1 if empty % 2 else empty - 1] = EMPTY, seated.resting[0]
    # Someone who fitted in a second game keeps only the first of their seats.
    first = {frozenset(side): seat for seat, side in reversed(seats.items())}
    once = {seat: as_listed.get(side, seats[seat]) for side, seat in first.items()}
    return {seat: once.get(seat, EMPTY) for seat in sorted(seats)}


def rounds_from(seats: Seats, field: Field, first: int, count: int) -> list[Round]:
    """This many rounds, of which the first has these seats."""
    rounds = []
    for number in range(first, first + count):
        facing = [(odd, (seats[odd], seats[odd + 1])) for odd in sorted(seats) if odd % 2]
        tables = [SeatedTable(table_of(odd), two) for odd, two in facing if EMPTY not in two]
        resting = [side for _, two in facing if EMPTY in two for side in two if side != EMPTY]
        empty = next((seat for seat in seats if seats[seat] == EMPTY), None)
        rounds.append(Round(number, tuple(tables), tuple(resting), empty_seat=empty))
        seats = _moved_on(seats, field)
    return rounds


def _moved_on(seats: Seats, field: Field, steps: int = 1) -> Seats:
    return {to: seats[seat] for seat, to in next_seats(seats, field, steps).items()}


def _circuit(seats: Collection[int], anchored: Collection[int]) -> list[int]:
    """The seats that people move through: up the odd ones, and back down the even ones."""
    first = min(seats, default=0)
    # The first seat stays put, unless an anchor faces it.
    staying = {*anchored} if first + 1 in anchored else {*anchored, first}
    moving = sorted(set(seats) - staying)
    return [seat for seat in moving if seat % 2] + [seat for seat in moving[::-1] if seat % 2 == 0]


def _anchors_seats(seats: Seats, field: Field) -> Seats:
    """The seats that anchors can keep. Two at one table would play each other all night."""
    anchored = set(field.anchored)
    by_table = {table_of(seat): seat for seat in sorted(seats)[::-1] if seats[seat] in anchored}
    return {seat: seats[seat] for seat in by_table.values()}


def _tables_for(field: Field, anchored: Seats) -> list[int]:
    """The numbers of the tables that are needed beside the anchors' own."""
    taken = set(map(table_of, anchored))
    return list(islice(free_tables(taken), table_of(len(field.entrants)) - len(taken)))


def _with_seats_for_all(kept: Seats, field: Field, attempt: int, chance: Random) -> Seats:
    """The anchors' seats, with a table of their own for each who has none yet."""
    waiting = [side for side in field.anchored if side not in kept.values()]
    tables, many = _tables_for(field, kept), len(waiting)
    if attempt == 0:
        # At the two ends of the room they make nobody walk past a table.
        seats = [2 * tables[at * (len(tables) - 1) // max(many - 1, 1)] - 1 for at in range(many)]
    elif attempt == 1 or many < 2:
        # With a second anchor halfway down, nobody meets twice until all have gone right round.
        seats = [2 * tables[at * len(tables) // many] - 1 for at in range(many)]
    else:
        others = chance.sample(tables[1:], many - 1)
        seats = [2 * tables[0] - 1, *(2 * table - chance.randrange(2) for table in others)]
    return kept | dict(zip(seats, waiting, strict=True))


def _seated(field: Field, before: Seats, anchored: Seats, chance: Random) -> Seats:
    """Everyone in the order that they had. Latecomers fill the gaps, and then the far end."""
    tables = [*map(table_of, anchored), *_tables_for(field, anchored)]
    numbers = [seat for table in tables for seat in (2 * table - 1, 2 * table)]
    free = _in_order(numbers, anchored)
    moving = set(field.entrants) - set(anchored.values())
    were = [before[seat] for seat in _in_order(before, _anchors_seats(before, field))]
    waiting = chance.sample(sorted(moving - set(were)), len(moving - set(were)))
    line = [side if side in moving else waiting.pop() if waiting else EMPTY for side in were]
    for side in [*waiting, *[EMPTY] * (len(free) - len(line) - len(waiting))]:
        line.insert((len(line) + 1) // 2, side)
    while len(line) > len(free):
        line.remove(EMPTY)
    return anchored | dict(zip(free, line, strict=True))


def _in_order(seats: Collection[int], anchored: Collection[int]) -> list[int]:
    """The seats that are not anchors': the first, if it stays put, and then the circuit."""
    circuit = _circuit(seats, anchored)
    return [*set(seats).difference(anchored, circuit), *circuit]


def _meetings(rounds: Iterable[Round]) -> Iterator[frozenset[Side]]:
    """Who met at each table. Sitting out counts as meeting the empty seat."""
    for each in rounds:
        yield from (frozenset(table.sides) for table in each.tables)
        yield from (frozenset((side, EMPTY)) for side in each.resting)
