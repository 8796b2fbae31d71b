"""Sharing things of known height among pages or columns. Heights are in millimetres."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from markupsafe import Markup


class PageBlock(NamedTuple):
    """A part of a page that is as wide as the page, and is never split."""

    html: Markup
    height: float
    """Never less than it prints at."""


def even_runs(heights: Sequence[float], most: float) -> list[slice]:
    """The fewest runs of items, in order, that are each at most so tall, and as even as can be.

    An item that is too tall by itself has a run of its own.
    """
    fewest = len(_filled_in_turn(heights, most))

    def is_enough(limit: int) -> bool:
        return len(_filled_in_turn(heights, limit)) <= fewest

    lowest = bisect_left(range(ceil(most)), True, key=is_enough)
    return _filled_in_turn(heights, min(lowest, most))


def _filled_in_turn(heights: Sequence[float], most: float) -> list[slice]:
    runs = []
    start, used = 0, 0.0
    for at, height in enumerate(heights):
        if at > start and used + height > most:
            runs.append(slice(start, at))
            start, used = at, 0.0
        used += height
    if heights:
        runs.append(slice(start, len(heights)))
    return runs
