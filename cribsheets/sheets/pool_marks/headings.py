"""Which pool a heading names, or nearly names."""

import re
from collections.abc import Iterable

from cribsheets.pools import pool_key
from cribsheets.sheets.cell import Cell

_ITS_STAKE = re.compile(r"\(.*\)$|[$£€¥] ?[\d.,]+$|\b[\d.,]+ ?(?:[$£€¥¢pc]|kr\.?)$")
_LETTERS_FOR_A_SLIP = 4
"""A name may have one slip of the keys for so many of its letters."""
_MOST_SLIPS = 2


def pool_named(heading: Cell, pools: Iterable[str]) -> str | None:
    """The pool that `Kitty`, `Kitty $5` or `Kitty ($5)` names."""
    keys = {pool_key(pool): pool for pool in pools}
    text = str(heading)
    return keys.get(pool_key(text)) or keys.get(pool_key(_ITS_STAKE.sub("", text)))


def pool_nearly_named(heading: Cell, pools: Iterable[str]) -> str | None:
    """The pool whose name a heading has with a slip, or with words added or left off."""
    from rapidfuzz.distance import OSA

    text = str(heading)
    words = _words(text)
    for pool in pools if words else ():
        key, its_words = pool_key(pool), _words(pool)
        slips = min(len(key) // _LETTERS_FOR_A_SLIP, _MOST_SLIPS)
        if words <= its_words or its_words <= words or OSA.distance(pool_key(text), key) <= slips:
            return pool
    return None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
