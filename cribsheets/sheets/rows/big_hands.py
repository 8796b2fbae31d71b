"""The Big hands cell: `Ada 24; Ben 29`, or just the numbers on one player's row."""

import re

from cribsheets.model import BigHand, Side
from cribsheets.names import name_key
from cribsheets.problems import Problem, quoted, row_error, warning
from cribsheets.scoring import BIG_HANDS
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import is_dash, plain

_BETWEEN = re.compile(r";|(?<=[\d)])\s*(?:[,&/+]|and\b)")
_LAST_NUMBER = re.compile(
    r"(?:(.*?)[\s:=(–-]*)(?<![\d.])(\d{1,4})(?:\.0)?\)?(?:\s*[x×]\s*([1-9]))?"
)
_FIRST_NUMBER = re.compile(r"(\d{1,4})[\s:=(–-]+(?:by )?(\D.*?)\)?")
_IMPOSSIBLE = (19, 25, 26, 27)


def read_big_hands(row: Row, players: Side, own: Side = ()) -> None:
    """`players` are at this row's table; `own` is whose row it is, if it is anyone's."""
    text = row.text("big_hands")
    if not text or is_dash(text) or plain(text) in ("0", "no", "none", "n/a"):
        return
    place = row.reader.source.place(row.number, "big_hands")
    problems: list[Problem] = []
    holder = own[0] if len(own) == 1 else None
    for piece in filter(None, map(str.strip, _BETWEEN.split(text))):
        name, hands = _split(piece, row)
        holder = _holder(name, players, row) if name else holder
        if not hands or holder is None:
            found = f"{quoted(piece)} does not say who held what."
            problems.append(row_error("bad-big-hand", place, found, "Type it like Ada 24; Ben 29."))
            continue
        for points in hands:
            if points in BIG_HANDS:
                row.night.big_hands.append(BigHand(row.reader.source, row.number, holder, points))
            elif points in _IMPOSSIBLE or points > max(BIG_HANDS):
                found = f"No hand can score {points}."
                remedy = "Count it again: a big hand is 24, 28 or 29."
                problems.append(row_error("impossible-hand", place, found, remedy))
            else:
                found = f"{points} is not a big hand, so it is left out."
                problems.append(warning("not-a-big-hand", place, found, "Note only 24, 28 and 29."))
    if row.reader.rules.big_hands:
        row.reader.problems.extend(problems)


def _split(piece: str, row: Row) -> tuple[str, list[int]]:
    """Numbers come off the end until what is left is a name, which may itself end in one."""
    hands: list[int] = []
    people = row.reader.people
    while not (hands and people.spelt(piece) in people.first_seen):
        if not (match := _LAST_NUMBER.fullmatch(piece[:300])):
            break
        piece, hands = match[1], [int(match[2])] * int(match[3] or 1) + hands
    if not hands and (match := _FIRST_NUMBER.fullmatch(piece)):
        return match[2], [int(match[1])]
    return piece, hands


def _holder(name: str, players: Side, row: Row) -> str:
    """A first name will do, where only one at the table has it."""
    people = row.reader.people
    spelt = people.spelt(name)
    same = [player for player in players if name_key(player).split()[:1] == [name_key(name)]]
    return same[0] if len(same) == 1 and spelt not in people.first_seen else spelt
