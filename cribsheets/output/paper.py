"""Fitting text into boxes on paper. Lengths are in millimetres."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple, TypeVar

T = TypeVar("T")

WIDTH = 190
"""What both papers can hold across."""
POINT = 0.353
_SMALLEST_TYPE = 3
_TYPE_STEP = 0.5
_LINE_HEIGHT = 1.15
_SPACE_IN_EMS = 0.3


class Fitted(NamedTuple):
    """Text, and the size in points at which it fits its box."""

    text: str
    size: float


def in_runs(items: Sequence[T], most: int) -> list[list[T]]:
    return [list(items[at : at + most]) for at in range(0, len(items), most)]


def fitted(text: str, width: float, height: float, size: float) -> Fitted:
    """Wrap text, and shrink it from `size` only as far as it must to stay inside a box."""
    while size > _SMALLEST_TYPE and height_of(text, width, size) > height:
        size -= _TYPE_STEP
    return Fitted(text, size)


@lru_cache(maxsize=4096)
def height_of(text: str, width: float, size: float) -> float:
    """How tall wrapped text may stand. The widths are generous, since fonts differ."""
    room, lines, used = width / (size * POINT), 1, 0.0
    for word in text.split():
        length = width_in_ems(word)
        if used and used + length > room:
            lines, used = lines + 1, 0.0
        if length > room:
            lines, length = lines + ceil(length / (room - 1)) - 1, room
        used += length + _SPACE_IN_EMS
    return lines * size * POINT * _LINE_HEIGHT


@lru_cache(maxsize=4096)
def width_in_ems(text: str) -> float:
    return sum(map(_ems, text))


def _ems(letter: str) -> float:
    """About a letter's width in bold Arial, erring on the wide side."""
    if letter in "ijlI.,' ":
        return 0.28
    if letter in "ftr-:;()":
        return 0.39
    if letter in "mwMW@%" or letter > "\u036f":
        return 1.0
    if letter in "aceksvxyz" or letter.isdigit():
        return 0.56
    return 0.62 if letter.islower() else 0.76
