"""How a line of figures follows from others: a row from those above, or a column from those beside.

A secretary's own workings are known by this, whatever she calls them. How many figures it takes
to rule out chance is for whoever asks.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from statistics import fmean

Line = Sequence[tuple[int, Sequence[int]]]
"""Each of its figures, with the others that it could be worked out from."""


class Way(StrEnum):
    """What a line's figures do, in the words of a question. The most telling come first."""

    COUNT = "count the players"
    SUM = "add up the players"
    MEAN = "are the averages of the players"
    A_HEAD = "go by the number of players"
    BEST = "are the highest of the players"
    WORST = "are the lowest of the players"


_TESTS: dict[Way, Callable[[int, Sequence[int]], bool]] = {
    Way.COUNT: lambda own, others: own == len(others),
    Way.SUM: lambda own, others: own == sum(others),
    Way.MEAN: lambda own, others: abs(own - fmean(others)) <= 0.5,
    Way.BEST: lambda own, others: own == max(others),
    Way.WORST: lambda own, others: own == min(others),
}


def line_of(figures: Iterable[int | None], others: Iterable[Iterable[int | None]]) -> Line:
    """Some figures beside their others, less blanks, and less any 0 that has no others."""
    known = ([figure for figure in own if figure is not None] for own in others)
    pairs = zip(figures, known, strict=True)
    return [(figure, own) for figure, own in pairs if figure is not None and (figure or own)]


def ways_of(line: Line) -> list[Way]:
    """Each way in which every figure of a line follows from its others."""
    if not line or not all(others for _, others in line):
        return []
    ways = {way for way, test in _TESTS.items() if all(test(*pair) for pair in line)}
    a_head = {figure / len(others) for figure, others in line}
    turnouts = {len(others) for _, others in line}
    if len(a_head) == 1 and 0 not in a_head and len(turnouts) > 1:
        ways.add(Way.A_HEAD)
    return [way for way in Way if way in ways]


def is_a_plain_sum(line: Line) -> bool:
    """Whether a line adds up its others, and is not just as one of them beside a few noughts."""
    if Way.SUM not in ways_of(line):
        return False
    # Spreads add up to nothing, which is no player's spread.
    return any(own > max(others) or min(others) < 0 for own, others in line)
