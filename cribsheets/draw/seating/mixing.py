"""Spreading opponents evenly over tables of three or four, by exchanging seats within a round."""

from collections.abc import Collection, Sequence
from math import exp
from random import Random

from cribsheets.draw.seating.room import TimesMet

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


def mix(
    rounds: Sequence[list[Seated]],
    tally: TimesMet,
    loose: Collection[str],
    chance: Random,
    share: int = 1,
) -> None:
    """Rearrange these rounds, which the tally already counts, towards the fewest repeats.

    Sides move whole, but `loose` players may also go to a partner whom they have never had.
    Early on, an exchange that makes things slightly worse is allowed, to get out of dead ends.
    A `share` divides the effort.
    """
    tables = [(table, others) for others in rounds if len(others) > 1 for table in others]
    seats = sum(len(side) for table, _ in tables for side in table)
    tries = max(min(_MOST_TRIES, _TRIES_A_SEAT * seats) // share, seats)
    left = tries
    while left > 0:
        crowded = [
            (table, side, others)
            for table, others in tables
            for side in table
            if _times_faced(tally, side, _against(table, side), beyond=1)
        ]
        if not crowded:
            return
        for table, side, others in (crowded * _TRIES_BETWEEN_LOOKS)[:left]:
            left -= 1
            there = chance.choice(others)
            if there is not table:
                heat = _HEAT * max(left / tries - _COLD_SHARE, _COLDEST)
                _try_exchange(table, side, there, tally, loose, heat, chance)


def _try_exchange(
    here: Seated,
    side: list[str],
    there: Seated,
    tally: TimesMet,
    loose: Collection[str],
    heat: float,
    chance: Random,
) -> None:
    """Exchange a side, or one of its players, with another table's, unless that is much worse."""
    other = chance.choice(there)
    mine = theirs = slice(None)
    if loose and chance.random() < _PARTNER_CHANGES:
        a, b = chance.randrange(2), chance.randrange(2)
        new = ((side[a], other[1 - b]), (other[b], side[1 - a]))
        if any(one not in loose or tally.partnered[one][partner] for one, partner in new):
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
