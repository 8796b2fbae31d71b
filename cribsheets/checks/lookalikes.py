"""Finding the few nights that resemble one, without comparing it with them all."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)

_TOO_COMMON = 8
"""A clue that more items share says nothing about which of them is a copy."""
_MOST_LOOKALIKES = 5


class Fingerprint:
    """A night's facts, with the clues that it is filed under."""

    def __init__(self, facts: Iterable[str]) -> None:
        self.facts = frozenset(facts)
        in_order = sorted(self.facts)
        # Each fact, each two neighbours, and the whole: common facts are rare together.
        self.clues: list[Hashable] = [*in_order, *pairwise(in_order)]
        if in_order:
            self.clues.append(self.facts)

    def shares_half(self, facts: frozenset[str]) -> bool:
        return len(self.facts & facts) >= min(len(self.facts), len(facts)) / 2


class Lookalikes(Generic[Item]):
    """An index of items by their facts. A look-up costs the same however many there are."""

    def __init__(self) -> None:
        self._facts: dict[Item, frozenset[str]] = {}
        self._holders: dict[Hashable, list[Item]] = {}

    def add(self, item: Item, fingerprint: Fingerprint) -> None:
        self._facts[item] = fingerprint.facts
        for clue in fingerprint.clues:
            self._holders.setdefault(clue, []).append(item)

    def like(self, fingerprint: Fingerprint) -> list[Item]:
        """The items that have half their facts in common with it, the likeliest first."""
        shared: list[Item] = []
        for holders in [self._holders.get(clue, []) for clue in fingerprint.clues]:
            if len(holders) <= _TOO_COMMON:
                shared += holders
        likeliest = [item for item, _ in Counter(shared).most_common(_MOST_LOOKALIKES)]
        return [item for item in likeliest if fingerprint.shares_half(self._facts[item])]
