"""Which columns of names are the sides of a game, and which score is whose."""

import re
from collections.abc import Iterable, Sequence
from itertools import combinations

from cribsheets.core.model import SHORT_GAME
from cribsheets.core.names import name_key
from cribsheets.sheets import measures
from cribsheets.sheets.kinds import Is
from cribsheets.sheets.labels import MOST, Column
from cribsheets.sheets.values import plain
from cribsheets.sheets.words import heading_key, proposal

_SIDE_BY_WORD = {"won": "winner", "losses": "loser"}
_OF_A_SCORE = re.compile(r"\b(?:scores?|pegs?|holes|points|pts|and)\b", re.IGNORECASE)
_WORD = re.compile(r"p(?:layer )?\d|[^\W_]+")
_NO_PART = re.compile(
    r"\b(?:vs?|versus|against|over|minus|less|with|on|by|beat|skunked|lost to)\b.*"
    r"|\bto (?:opp|them).*|\b(?:for|of|to|team|side)\b|['’]s?|_"
)
"""What in a heading says nothing of whose its figures are."""


def side_of(column: Column) -> str:
    """Whose a column of names is by its words: Won and Lost head the winner and the loser."""
    words = heading_key(column.words)
    if words == "wonby":
        return "winner"
    if words in ("lostby", "beat", "beaten", "defeated"):
        return "loser"
    return column.side or _SIDE_BY_WORD.get(column.meaning, "")


def change_sides(*columns: Column) -> bool:
    """Whether anyone stands in more than one of some columns of names."""
    people = [{name_key(str(cell)) for cell in column.cells.filled} for column in columns]
    return any(one & other for one, other in combinations(people, 2))


def could_be_crossed(sides: Sequence[Sequence[Column]], scores: Sequence[Column]) -> bool:
    """Whether two scores stand together under unlike words, which name neither side."""
    one, other = (set(plain(column.words).split()) for column in scores)
    first, last = sorted(column.at for column in scores)
    are_apart = any(first < side[0].at < last for side in sides)
    are_named = any(_is_headed_for(column, side) for column in scores for side in sides)
    are_named |= bool(_seats_by_heading(sides, scores))
    are_unknown = all(column.is_unknown and column.words for column in scores)
    return are_unknown and one.isdisjoint(other) and not (are_apart or are_named)


def is_the_opponents(column: Column, first: Column, opponent: Column) -> bool:
    """Whether a heading is a measure, and names the other side before any other: `Away +/-`.

    Such as `Margin (Home - Away)`, `Spread vs opponent` and `Beat them?` speak for the first side.
    """
    own, hers = ({*_WORD.findall(plain(side.words))} for side in (first, opponent))

    def seat_named(word: str) -> int:
        says = proposal(word)
        if word in own ^ hers:
            return 1 + (word in hers)
        by_side = {"own": 1, "other": 2}.get(says.side, 0)
        is_a_seat = says.seat and word.startswith("p")
        return 1 + (says.seat == opponent.says.seat) if is_a_seat else by_side

    def unless_a_remark(brackets: re.Match[str]) -> str:
        words = _WORD.findall(_NO_PART.sub(" ", brackets[0]))
        return brackets[0] if all(map(seat_named, words)) else ""

    text = _NO_PART.sub(" ", re.sub(r"\(.*?\)", unless_a_remark, plain(column.words)))
    seats = list(filter(None, map(seat_named, _WORD.findall(text))))
    rest = _WORD.sub(lambda word: "" if seat_named(word[0]) or word[0] in hers else word[0], text)
    rest = re.sub(r"\(\W*\)|(?<![/+])-|\.", " ", rest).strip()
    return seats[:1] == [2] and (not rest or bool(proposal(rest).meaning))


def _is_headed_for(column: Column, side: Sequence[Column]) -> bool:
    """Whether a heading has a side's in it, or its initials or seats, as `N/S` and `1 & 3` have."""
    heads = [heading_key(one.words).removesuffix("name") for one in side]
    if not all(heads):
        return False
    initials = sorted(str(one.says.seat or head[0]) for one, head in zip(side, heads, strict=True))
    rest = heading_key(_OF_A_SCORE.sub("", column.words))
    return sorted(rest) == initials or (len(heads[0]) > 1 and heads[0] in rest)


def winners_name(names: Sequence[Column], figures: Sequence[Column]) -> Column | None:
    """The column that says which of the others won, by naming one of them or by its number."""
    for column in sorted(names, key=lambda column: (side_of(column) != "winner", -column.at)):
        others = (list(map(str, other.cells.all)) for other in names if other is not column)
        rows = zip(column.cells.all, *others, strict=True) if len(names) > 2 else ()
        fits = [side_named(str(own), rest) is not None for own, *rest in rows if own]
        enough = 0.5 if side_of(column) == "winner" else MOST
        if fits and column.cells.filled and sum(fits) >= enough * len(fits):
            return column
    worded = (column for column in figures if side_of(column) == "winner" and column.cells.filled)
    # A 1 with blanks between is a tick.
    seats = (c for c in worded if "2" in c.cells.filled or len(c.cells.filled) == len(c.cells.all))
    return next((column for column in seats if set(column.cells.filled) <= {"1", "2"}), None)


def side_named(typed: str, sides: Sequence[str]) -> int | None:
    """Which of some sides a cell names: in full, by a first name, or as 1, 2, A, B, H or Away."""
    key = name_key(typed)
    keys = list(map(name_key, sides))
    if key in keys:
        return keys.index(key)
    words = set(key.replace("&", " ").replace("/", " ").rstrip("*").split())
    fitting = [at for at, side in enumerate(keys) if side and words <= set(side.split())]
    named = [at for at, side in enumerate(keys) if side and side in words]
    # Among more than two names, a cell may hold those of two partners.
    fitting = fitting or (named[:1] if len(sides) > 2 else named)
    if len(fitting) == 1:
        return fitting[0]
    by_seat = {"1": 0, "a": 0, "h": 0, "home": 0, "2": 1, "b": 1, "away": 1}
    seat = by_seat.get(key.removeprefix("player ").removeprefix("team "))
    return None if seat is None else seat * (len(sides) // 2)


def sides_among(names: list[Column], figures: Sequence[Column]) -> list[list[Column]]:
    """The columns of each side: a player's, and any partner's."""
    worded = [column for column in names if not column.is_unknown]
    if len(names) == 4 and sum(column.meaning == "partner" for column in names) == 1:
        return [names[:2], names[2:]]
    # Under a heading of her own, words that stand in no other column are a town or the like.
    others = worded if len(worded) > 1 else names
    unknown = (column for column in names if column.is_unknown)
    apart = [c for c in unknown if not any(change_sides(c, o) for o in others if o is not c)]
    if len(worded) > 1 or (len(apart) == 1 and len(names) % 2):
        names = [column for column in names if column not in apart]
    if partners := [column for column in names if column.meaning == "partner"]:
        sides = [[column] for column in names if column not in partners]
        for partner in partners:
            whose = (partner.says.seat, partner.side)
            same = [s for s in sides if any(whose) and (s[0].says.seat, side_of(s[0])) == whose]
            before = [side for side in sides if side[0].at < partner.at][-1:]
            (same or before or sides)[0].append(partner)
        return [side[:2] for side in sides[:3]]
    if len(names) == 4:
        return _partners_among(names, figures)
    if len(names) == 3 and len(worded) < 3 and (len(worded) == 2 or len(figures) < 2):
        names = worded if len(worded) == 2 else names[:2]
    are_numbered = all(column.says.seat for column in names[:3])
    return [[c] for c in sorted(names[:3], key=lambda c: c.says.seat if are_numbered else 0)]


def _partners_among(four: Sequence[Column], figures: Sequence[Column]) -> list[list[Column]]:
    """Two sides of two: as the scores' headings pair them, or their own words, or as they stand."""
    for partner in four[1:]:
        sides = [[four[0], partner], [column for column in four[1:] if column is not partner]]
        rests = (len(_OF_A_SCORE.sub("", c.words).strip()) for c in figures)
        short = [column for column, length in zip(figures, rests, strict=True) if length < 6]
        if all(any(_is_headed_for(column, side) for column in short) for side in sides):
            return sides
    # A heading speaks for a blank one after it.
    whose = list(map(side_of, four))
    whose = [
        own if one.heading else was
        for one, own, was in zip(four, whose, ["", *whose], strict=False)
    ]
    by_word = sorted(four, key=lambda column: whose[four.index(column)] in ("loser", "other"))
    return [by_word[:2], by_word[2:]]


def give_roles_to_sides(sides: Sequence[Sequence[Column]], roles: Sequence[str]) -> None:
    for side, role in zip(sides, roles, strict=False):
        for column, own in zip(side, (role, f"{role}_partner"), strict=False):
            column.role = own


def scores_of(sides: Sequence[Sequence[Column]], figures: Sequence[Column]) -> list[Column]:
    """Each side's score, in the order of the sides. Empty unless every side has one."""
    worded = list(filter(_is_worded_as_a_score, figures))
    found = list(measures.two_scores_among(figures))
    if len(sides) > 2 and len(worded) < 3:
        worded = [c for c in figures if c.cells.middle > SHORT_GAME or c in worded]
    scores = found if len(sides) == 2 and found else worded[: len(sides)]
    return in_order_of(sides, scores) if len(scores) > 1 else []


def _only_seat(fits: Iterable[object]) -> int:
    seats = [seat for seat, fit in enumerate(fits, 1) if fit]
    return seats[0] if len(seats) == 1 else 0


def _seats_by_heading(sides: Sequence[Sequence[Column]], scores: Sequence[Column]) -> list[int]:
    """The seat that each score is headed for. Empty unless each names one of its own.

    A letter or a number tells only beside its fellows: A may be Away, Against or the first.
    """
    heads = [heading_key(side[0].words) for side in sides]
    firsts = [heading_key(column.words.partition(" ")[0]) for column in scores]
    letters = [first[:1] if len(first) <= 2 else "" for first in firsts]  # As in HS and AS.
    initials = [_only_seat(one and head[:1] == one for head in heads) for one in letters]
    headed = [_only_seat(_is_headed_for(column, side) for side in sides) for column in scores]
    ways = (headed, initials, [column.says.seat for column in scores])
    return next((seats for seats in ways if all(seats) and len(set(seats)) == len(seats)), [])


def in_order_of(sides: Sequence[Sequence[Column]], scores: Sequence[Column]) -> list[Column]:
    """The scores in the order of the sides: as they stand, unless their headings say whose."""
    heads = [heading_key(side[0].words).removesuffix("name") for side in sides]
    scores = sorted(scores, key=lambda column: column.at, reverse=sides[0][0].at > sides[1][0].at)
    if seats := _seats_by_heading(sides, scores):
        return [scores[seats.index(seat)] for seat in sorted(seats)]
    firsts = [heading_key(column.words.partition(" ")[0]) for column in scores]
    is_own_first = side_of(sides[0][0]) != "other"
    if set(firsts) in ({"f", "a"}, {"for", "against"}):
        # Of Home and Away, neither is our own, and For is for whichever is named first.
        is_for_first = is_own_first or "home" in heads
        return scores if firsts[0].startswith("f") == is_for_first else scores[::-1]

    def seat_of(column: Column) -> float:
        named = _only_seat(head and heading_key(column.words).startswith(head) for head in heads)
        by_side = {"own": 1, "winner": 1, "other": 2, "loser": 2}.get(column.side, 1.5)
        is_numbered = len(scores) > 2 and column.says.seat
        return is_numbered or named or (by_side if is_own_first else 3 - by_side)

    return sorted(scores, key=seat_of)


def _is_worded_as_a_score(column: Column) -> bool:
    if column.kind not in (Is.NUMBER, Is.LETTER, Is.BLANK, Is.BROKEN) or column.says.is_total:
        return False
    is_whose = bool(column.says.seat or column.side or column.words.lower().endswith("score"))
    return column.meaning == "score" or (
        is_whose and column.meaning in ("", "pts", "pegs", "games")
    )
