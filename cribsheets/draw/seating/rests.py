"""Whose turn it is to sit out."""

from random import Random

from cribsheets.draw.seating.room import Field, Tally, players_in
from cribsheets.model import Side


def who_rests(field: Field, tally: Tally, chance: Random, any_order: bool = False) -> list[Side]:
    """The extras, from among those who have sat out least.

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

    in_turn = Field(sorted(chance.sample(field.entrants, len(field.entrants)), key=turn), 0)
    ways = [in_turn.singles[:extras], in_turn.pairs[:1] + in_turn.singles[: max(extras - 2, 0)]]
    return min(
        (way for way in ways if len(players_in(way)) == extras),
        key=lambda way: sorted((turn(side) for side in way for _ in side), reverse=True),
    )
