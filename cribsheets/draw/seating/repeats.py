"""Which meetings in a draw have happened before."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from cribsheets.draw.seating.room import Field, Round


class Repeats(NamedTuple):
    """For each round drawn, how many times before its meetings have happened, added up."""

    partners: list[int]
    opponents: list[int]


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
