"""The moves that go on from the last round's seats.

Under `stay` everyone keeps their table. Under `up` winners go one table towards Table 1, and losers
stay. Under `rotate` seat 1 stays, and everyone else moves one seat along. Its seats are numbered
through the room: 1 faces 2 at Table 1, 3 faces 4 at Table 2, and so on.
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
    TimesMet,
    free_tables,
    last_ordinary,
    next_round,
    numbered,
    players_in,
    who_rests,
)

_NOBODY = ""
_Room = dict[int, list[list[str]]]
"""Each table's sides, by its number."""

EMPTY: Side = ()
Seats = dict[int, Side]
"""Who is in each seat, by its number."""
_TRIES = 30


def stay_rounds(field: Field, past: Sequence[Round], count: int, chance: Random) -> list[Round]:
    """This many rounds after the past ones, in which as few as possible change their seats.

    Whoever comes in takes a seat that was left.
    """
    tally = TimesMet(past)
    # Tables do not wait for each other, so the last round may not name them all.
    tables = [table for each in past for table in each.tables if field.fits(table)]
    rounds = []
    for number in range(next_round(past), next_round(past) + count):
        resting = who_rests(field, tally, chance)
        playing = Field([s for s in field.entrants if s not in resting], field.table_size)
        tables = _tables_kept(playing, tables, chance)
        tally.add_turns(number, playing.entrants, resting)
        rounds.append(Round(number, tuple(tables), tuple(resting)))
    return rounds


def _tables_kept(
    playing: Field, before: Sequence[SeatedTable], chance: Random
) -> list[SeatedTable]:
    room = _with_enough_tables(_those_who_stay(playing, before), playing)
    sides = [side for number in sorted(room) for side in room[number]]
    seated = {player for side in sides for player in side}
    waiting = [entrant for entrant in playing.entrants if entrant[0] not in seated]
    _fill(sides, chance.sample(waiting, len(waiting)))
    return [SeatedTable(number, tuple(map(tuple, room[number]))) for number in sorted(room)]


def _with_enough_tables(room: _Room, playing: Field) -> _Room:
    """The room, less its emptiest tables or with new ones, so that the players just fill it."""
    wanted = len(playing.players) // playing.table_size
    fullest = sorted(room, key=lambda number: (_vacancies(room[number]), number))
    kept = {number: room[number] for number in fullest[:wanted]}
    unused = [number for number in range(1, wanted + 1) if number not in kept]
    for number in unused[: wanted - len(kept)]:
        kept[number] = [[_NOBODY] * people for people in playing.shape]
    return kept


def _vacancies(sides: Sequence[list[str]]) -> int:
    return sum(side.count(_NOBODY) for side in sides)


def _those_who_stay(playing: Field, before: Sequence[SeatedTable]) -> _Room:
    """Each table as it last sat, less those who have gone, or whose fixed partner is elsewhere."""
    unseated = {player: set(entrant) for entrant in playing.entrants for player in entrant}

    def stays(player: str, side: Side) -> bool:
        return player in unseated and unseated.pop(player) <= set(side)

    room: _Room = {}
    for table in reversed(before):
        if table.number not in room:
            room[table.number] = [[p if stays(p, s) else _NOBODY for p in s] for s in table.sides]
    return room


def _fill(sides: Sequence[list[str]], waiting: Sequence[Side]) -> None:
    """Put those who are waiting into the empty seats."""
    pairs = [entrant for entrant in waiting if len(entrant) == 2]
    singles = [entrant[0] for entrant in waiting if len(entrant) == 1]
    emptiest = sorted(sides, key=lambda side: -side.count(_NOBODY))
    for pair, side in zip(pairs, emptiest, strict=False):
        # A pair needs a whole side, so someone left without a partner may have to move over.
        singles += [player for player in side if player != _NOBODY]
        side[:] = pair
    for side in sides:
        side[:] = [player or singles.pop() for player in side]


def up_round(
    field: Field, past: Sequence[Round], chance: Random
) -> tuple[Round, list[tuple[int, Side]]]:
    """The next round, and each unfinished table of the last with the side moved as its winner."""
    last = last_ordinary(past)
    last = last._replace(tables=tuple(_on_the_ladder(field, last.tables)))
    results = [_winner_and_loser(table, chance) for table in last.tables]
    ladder, latecomers = _still_here(field, _ladder(results, last.resting))
    ladder += chance.sample(latecomers, len(latecomers))
    resting = _odd_one_out(ladder, spared=[*latecomers, *last.resting])
    ladder = [side for side in ladder if side not in resting]
    tables = numbered(ladder[at : at + 2] for at in range(0, len(ladder), 2))
    seated = [_seats_kept(table, last) for table in tables]
    unfinished = (
        (table.number, won)
        for table, (won, _) in zip(last.tables, results, strict=True)
        if table.winner is None
    )
    return Round(next_round(past), tuple(seated), tuple(resting)), list(unfinished)


def _on_the_ladder(field: Field, tables: Sequence[SeatedTable]) -> Iterator[SeatedTable]:
    """The tables whose results move people. A forfeit by nobody named is won from an empty side."""
    for table in tables:
        if len(table.sides) == 1:
            yield table._replace(sides=(*table.sides, ()))
        elif field.fits(table):
            yield table


def _ladder(results: Sequence[tuple[Side, Side]], rested: Sequence[Side]) -> list[Side]:
    """Everyone from the top of the room down, so that each two make a table."""
    if not results:
        return list(rested)
    (top, fallen), *below = results
    stayers = [top, *(loser for _, loser in below)]
    climbers = [winner for winner, _ in below]
    in_twos = (side for table in zip(stayers, climbers, strict=False) for side in table)
    return [*in_twos, stayers[-1], *rested, fallen]


def _winner_and_loser(table: SeatedTable, chance: Random) -> tuple[Side, Side]:
    """A table's two sides. If it was unfinished, chance says which is the winner."""
    at = chance.randrange(2) if table.winner is None else table.winner
    return table.sides[at], table.sides[1 - at]


def _odd_one_out(ladder: Sequence[Side], spared: Sequence[Side]) -> list[Side]:
    """Whoever rests: of an odd number, the lowest who has just played."""
    if len(ladder) % 2 == 0:
        return []
    fresh = set(players_in(spared))
    have_played = [side for side in ladder if fresh.isdisjoint(side)]
    # That is Table 1's loser, unless they have gone home.
    return [(have_played or ladder)[-1]]


def _still_here(field: Field, ladder: Sequence[Side]) -> tuple[list[Side], list[Side]]:
    """The ladder with its gaps closed, and those new to it.

    A pair keeps its place if one of the two is replaced.
    """
    entrant_of = {player: entrant for entrant in field.entrants for player in entrant}
    kept: dict[Side, Side] = {}
    for side in ladder:
        heirs = (entrant_of[player] for player in side if player in entrant_of)
        if heir := next((entrant for entrant in heirs if entrant not in kept), None):
            kept[heir] = side if set(side) == set(heir) else heir
    return list(kept.values()), [entrant for entrant in field.entrants if entrant not in kept]


def _seats_kept(table: SeatedTable, last: Round) -> SeatedTable:
    """The table, with whoever stays at it in the seat that they had."""
    # So an arrival takes the seat just left.
    if table.number > len(last.tables):
        return table
    before = last.tables[table.number - 1].sides
    crossed = any(set(now) & set(was) for now, was in zip(table.sides, before[::-1], strict=True))
    return table._replace(sides=table.sides[::-1]) if crossed else table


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
