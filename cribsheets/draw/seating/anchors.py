"""Anchors, who cannot move about: bringing each one's game to the seat that they have."""

from collections.abc import Sequence

from cribsheets.draw.seating.room import Field, Round, Seat, SeatedTable, free_tables


def at_anchors_seats(rounds: Sequence[Round], field: Field, past: Sequence[Round]) -> list[Round]:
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
