"""The move `up`: winners go one table towards Table 1, and losers stay."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cribsheets.draw.seating.room import Field, Round, SeatedTable, next_number, numbered
from cribsheets.model import Side


class Moved(NamedTuple):
    seated: Round
    chosen: list[tuple[int, Side]]
    """Each unfinished table, with the side that the draw treated as its winner."""


def up_round(field: Field, past: Sequence[Round], chance: Random) -> Moved:
    """The next round. Every table of the last one must be over."""
    last = next((each for each in reversed(past) if not each.make_up), Round(0, ()))
    last = last._replace(tables=tuple(filter(field.fits, last.tables)))
    winners = [chance.randrange(2) if t.winner is None else t.winner for t in last.tables]
    results = [(t.sides[at], t.sides[1 - at]) for t, at in zip(last.tables, winners, strict=True)]
    ladder, latecomers = _still_here(field, _ladder(results, last.resting))
    ladder += chance.sample(latecomers, len(latecomers))
    resting = []
    if len(ladder) % 2:
        spared = {player for side in (*latecomers, *last.resting) for player in side}
        # The lowest who has just played: Table 1's loser, unless they have gone home.
        resting = [next((s for s in reversed(ladder) if spared.isdisjoint(s)), ladder[-1])]
        ladder.remove(resting[0])
    tables = numbered(ladder[at : at + 2] for at in range(0, len(ladder), 2))
    seated = [_seats_kept(table, last) for table in tables]
    unfinished = (
        (table.number, won)
        for table, (won, _) in zip(last.tables, results, strict=True)
        if table.winner is None
    )
    return Moved(Round(next_number(past), tuple(seated), tuple(resting)), list(unfinished))


def _ladder(results: Sequence[tuple[Side, Side]], rested: Sequence[Side]) -> list[Side]:
    """Everyone from the top of the room down, so that each two make a table."""
    if not results:
        return list(rested)
    (top, fallen), *below = results
    stayers = [top, *(loser for _, loser in below)]
    climbers = [winner for winner, _ in below]
    in_twos = (side for table in zip(stayers, climbers, strict=False) for side in table)
    return [*in_twos, stayers[-1], *rested, fallen]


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
    """Whoever stays at a table stays in their seat, so an arrival takes the one just left."""
    before = last.tables[table.number - 1].sides if table.number <= len(last.tables) else ((), ())
    crossed = any(set(now) & set(was) for now, was in zip(table.sides, before[::-1], strict=True))
    return table._replace(sides=table.sides[::-1]) if crossed else table
