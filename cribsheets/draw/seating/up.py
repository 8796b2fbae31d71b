"""The move `up`: winners go one table towards Table 1, and losers stay."""

from collections.abc import Iterator, Sequence
from random import Random

from cribsheets.core.model import Side
from cribsheets.draw.seating.room import (
    Field,
    Round,
    SeatedTable,
    last_ordinary,
    next_round,
    numbered,
    players_in,
)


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
