"""A pool as the boxes of a form, and back again."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from cribsheets.pools import ALL, HALF, PRIZES, Pool, pool_faults, pool_from
from cribsheets.problems import NOWHERE, Problem, Stop, error, quoted
from cribsheets.sheets.pool_marks.values import amount_in
from cribsheets.sheets.values import whole_number


class PoolBox(NamedTuple):
    label: str
    hint: str


class UsualPool(NamedTuple):
    title: str
    about: str
    boxes: Mapping[str, str]


BOXES = {
    "name": PoolBox("Its name", "A column with this heading, on a night’s sheet, says who is in."),
    "stake": PoolBox("The stake", "From each player, each night. Such as 5 or 0.50."),
    "keep": PoolBox("The club keeps", "Of each stake. No more than the stake."),
    "per_skunk": PoolBox("A fine for being skunked", "Such as 0.25."),
    "places": PoolBox("Shares, by place", "Such as 50, 30, 20."),
    "one_in": PoolBox("Or pay one player in", "Such as 4. Then leave the shares empty."),
    "equal": PoolBox("Pay those alike", "Only with “one player in”."),
    "round_to": PoolBox("Round payments down to", "Such as 1 or 0.25. Empty for the exact sum."),
    "carry": PoolBox("What is left carries on", "Otherwise the club keeps it."),
    "paid": PoolBox("When it is paid", "A pool that has run cannot change this."),
    "opening": PoolBox("It holds already", "Any money that is in the pot now."),
    "since": PoolBox("From this date", "Earlier nights stay as they were. Empty for every night."),
}
PRIZE_HINT = f"A sum such as 2, or the word {HALF} or {ALL}."
PRIZE_BOXES = {key: PoolBox(words.capitalize(), PRIZE_HINT) for key, words in PRIZES.items()}

_SHARES = {"places": "50, 30, 20", "round_to": "1"}
USUAL_POOLS = {
    "kitty": UsualPool(
        "A kitty",
        "Everyone pays in, and the night’s best few share it.",
        {"name": "Kitty", "stake": "5", **_SHARES},
    ),
    "jackpot": UsualPool(
        "A 29 pot",
        "It grows each week, until someone holds a 29.",
        {"name": "29 pot", "stake": "0.50", "hand_29": ALL, "carry": "yes"},
    ),
    "fund": UsualPool(
        "A season’s fund",
        "It is saved up, and goes to the season’s best.",
        {"name": "Season fund", "stake": "1", "paid": "season", **_SHARES},
    ),
}

_SUMS = ("stake", "keep", "per_skunk", "round_to", "opening")
_TICKS = ("equal", "carry")
_SHARE = re.compile(r"[0-9]+(\.[0-9]+)?")


def boxes_of(pool: Pool) -> dict[str, str]:
    """What a form shows of a pool. The prizes stand in the order in which they are paid."""
    boxes = {key: str(value) for key, value in pool.as_written().items() if key in BOXES}
    lists = [
        ("" if field == 1 else f"{field}: ") + ", ".join(map(str, shares))
        for field, shares in pool.places
    ]
    return boxes | {"places": "; ".join(lists)} | {key: str(worth) for key, worth in pool.prizes}


def pool_as_typed(boxes: Mapping[str, str]) -> Pool:
    """The pool that a form gives, or a stop that names each box which is wrong."""
    typed = {key: text.strip() for key, text in boxes.items() if text.strip()}
    entry = {key: _value(key, text) for key, text in typed.items() if key in BOXES}
    prizes = {key: _worth(text) for key, text in typed.items() if key in PRIZES}
    wrong = [fault.key or "name" for fault in pool_faults([entry], ())]
    for key, worth in prizes.items():
        if pool_faults([{"name": key, "prizes": {key: worth}}], ()):
            wrong.append(key)
    if wrong:
        raise Stop(*(_wrong_box(key, typed.get(key, "")) for key in wrong))
    return pool_from({**entry, "prizes": prizes})


def _value(key: str, text: str) -> Any:
    """What a rules file would hold. What cannot be read stays text, and so is a fault."""
    if key in _TICKS:
        return True
    if key == "places":
        return _places(text)
    if key not in (*_SUMS, "one_in"):
        return text
    number = amount_in(text) if key in _SUMS else whole_number(text)
    return text if number is None else number


def _worth(text: str) -> Decimal | str:
    return amount_in(text) or text.lower()


def _places(text: str) -> dict[str, list[Decimal | str]]:
    """From `50, 30, 20`, or with a list for each size of field, `9: 3, 2, 1; 13: 4, 3, 2, 1`."""
    lists: dict[str, list[Decimal | str]] = {}
    for part in text.strip(";").split(";"):
        field, _, shares = part.rpartition(":")
        field = field.strip() or "1"
        if field in lists:
            return {}
        words = re.findall(r"[^\s,/%]+", shares)
        lists[field] = [Decimal(word) if _SHARE.fullmatch(word) else word for word in words]
    return lists


def _wrong_box(key: str, text: str) -> Problem:
    box = (BOXES | PRIZE_BOXES)[key]
    what = "ticked" if key in _TICKS else quoted(text) if text else "empty"
    return error("bad-form", NOWHERE, f"“{box.label}” cannot be {what}.", box.hint)
