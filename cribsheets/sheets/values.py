"""Numbers, and yes and no, as people type them."""

import re
import unicodedata
from functools import lru_cache

_DASHES = str.maketrans(dict.fromkeys("−–—‒‐‑", "-"))
# Three noughts after a comma or a point may be thousands, so they are not taken for decimals.
_NUMBER = re.compile(r"'?([+-]?) ?([0-9]{1,9})(?:[.,](?:0{1,2}|0{4,})?)?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]+)?e\+[0-9]{1,2}")
_TWO_SCORES = re.compile(r"(\d{1,3}) ?(?:[-/:]|to|v) ?(\d{1,3})")
_YES = frozenset({"yes", "y", "true", "1", "x", "✓", "✔", "☑", "✅"})
_WON = frozenset({"w", "win", "won", "winner"})
_LOST = frozenset({"l", "loss", "lost", "lose", "loser"})
_NO = frozenset({"no", "n", "false", "0"})


@lru_cache(maxsize=1 << 14)
def plain(text: str) -> str:
    """Lower case, with ordinary dashes and digits."""
    return unicodedata.normalize("NFKC", text).translate(_DASHES).casefold().strip()


@lru_cache(maxsize=4096)
def whole_number(text: str) -> int | None:
    """`79`, `79,0`, `+07`, `−7`, or an accountant's `(7)` or `7-`."""
    if any(unicodedata.category(char) == "No" for char in text):
        return None  # 9² is a 9 with a footnote, not 92
    text = re.sub(r"^\((.*)\)$|^([0-9.,]+)-$", r"-\1\2", plain(text))
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.12g}"
    match = _NUMBER.fullmatch(text)
    return int(match[1] + match[2]) if match else None


def yes_or_no(text: str) -> bool | None:
    word = plain(text).rstrip(".!")
    if word in _YES:
        return True
    return False if word in _NO else None


def won_or_lost(text: str) -> bool | None:
    """True for `W` and its like, and False for `L`."""
    word = plain(text).rstrip(".!")
    if word in _WON:
        return True
    return False if word in _LOST else None


def number_in(cell: object) -> int | None:
    """The whole number that a cell of any kind holds."""
    return whole_number(cell) if isinstance(cell, str) else None


@lru_cache(maxsize=4096)
def lower_of_two_scores(text: str, game_to: int) -> int | None:
    """The 104 of `121-104`, where the other is the game's length."""
    match = _TWO_SCORES.fullmatch(plain(text))
    lower, higher = sorted(map(int, match.groups())) if match else (None, None)
    return lower if higher == game_to else None


def has_a_sign(text: str) -> bool:
    """Whether a text is a number that was typed with a plus or a minus."""
    number = whole_number(text)
    return number is not None and (number < 0 or plain(text).startswith("+"))


@lru_cache(maxsize=4096)
def is_dash(text: str) -> bool:
    """A line struck through a box, to say that nothing belongs there."""
    return bool(text) and not plain(text).strip("-")
