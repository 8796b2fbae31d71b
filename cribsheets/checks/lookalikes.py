"""Finding the few nights that resemble one, without comparing it with them all."""

from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import Generic, TypeVar

Item = TypeVar("Item", bound=Hashable)

_TOO_COMMON = 8
"""A clue that more items share says nothing about which of them is a copy."""
_MOST_LOOKALIKES = 5


class Lookalikes(Generic[Item]):
    """An index of items by their facts. A look-up costs the same however many there are."""

    def __init__(self) -> None:
        self._holders: dict[Hashable, list[Item]] = {}

    def add(self, item: Item, facts: Iterable[str]) -> None:
        for clue in _clues(facts):
            self._holders.setdefault(clue, []).append(item)

    def like(self, facts: Iterable[str]) -> list[Item]:
        """The items that share the most with these facts, the likeliest first."""
        shared: list[Item] = []
        for holders in filter(None, map(self._holders.get, _clues(facts))):
            if len(holders) <= _TOO_COMMON:
                shared += holders
        return [item for item, _ in Counter(shared).most_common(_MOST_LOOKALIKES)]


def _clues(facts: Iterable[str]) -> list[Hashable]:
    """Each fact, each two neighbours, and the whole: common facts are rare together."""
    in_order = sorted(set(facts))
    return [*in_order, *pairwise(in_order), frozenset(in_order)] if in_order else []
