"""Finding the lines, on different players' cards, that tell of the same game."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from cribsheets.checks.crosscheck.wrong_names import WrongNames
from cribsheets.model import CardLine, Kind, Side
from cribsheets.problems import Problem

Agree = Callable[[CardLine, CardLine], bool]


@dataclass(eq=False)
class Meeting:
    """One game's lines. Every player in it should have one."""

    lines: list[CardLine]
    misnamed: bool = False

    @property
    def missing(self) -> list[str]:
        first = self.lines[0]
        holders = {player for line in self.lines for player in line.holders}
        return [player for player in first.side + first.opponents if player not in holders]


def pair_up(lines: Sequence[CardLine], agree: Agree, problems: list[Problem]) -> list[Meeting]:
    """Lines pair by opponent, in order. Then what is left over is tried against each other."""
    groups: dict[object, dict[Side, list[CardLine]]] = {}
    for line in _with_whole_sides(sorted(lines, key=_game_number)):
        sides = frozenset((frozenset(line.side), frozenset(line.opponents)))
        apart = line.kind if line.kind in (Kind.PLAYOFF, Kind.SAT_OUT) else None
        key = (
            (sides, apart)
            if line.opponents or line.side != line.holders
            else (line.source, line.row)
        )
        groups.setdefault(key, {}).setdefault(line.holders, []).append(line)
    meetings = [meeting for cards in groups.values() for meeting in _align(cards, agree)]
    return _join_leftovers(meetings, lines, agree, problems)


def _game_number(line: CardLine) -> int:
    return int(line.round) if line.round.isdecimal() and len(line.round) < 10 else 10**9


def _with_whole_sides(lines: list[CardLine]) -> list[CardLine]:
    """A partners' card may leave out the partner, or one opponent. The other side's card has it."""
    fours: dict[str, list[CardLine]] = {}
    for line in lines:
        if len(line.side + line.opponents) > 2:
            for player in line.holders:
                fours.setdefault(player, []).append(line)
    met: Counter[object] = Counter()

    def whole(line: CardLine) -> CardLine:
        if len(line.side + line.opponents) != 3:
            return line
        theirs = [other for other in fours.get(line.opponents[0], ()) if _faces(line, other)]
        key = (line.holders, line.side, line.opponents)
        met[key] += 1
        found = (
            [other for other in theirs if other.round == line.round]
            or theirs[met[key] - 1 :]
            or theirs
        )
        if not found:
            return line
        if len(line.side) == 2:
            return line._replace(opponents=found[0].side)
        return line._replace(side=tuple(dict.fromkeys(line.side + found[0].opponents)))

    return list(map(whole, lines)) if fours else lines


def _faces(line: CardLine, other: CardLine) -> bool:
    """Whether the other line is against this one's side, and names whoever this one lacks."""
    if not set(other.side).isdisjoint(line.side):
        return False
    if len(line.side) == 2:
        return len(other.side) == 2 and set(other.opponents) <= set(line.side)
    return len(other.opponents) == 2 and line.side[0] in other.opponents


def _align(cards: dict[Side, list[CardLine]], agree: Agree) -> list[Meeting]:
    """Where one card has fewer of these games, its lines go where they fit best, still in order."""
    longest, *others = sorted(cards.values(), key=len, reverse=True)
    meetings = [Meeting([line]) for line in longest]
    for lines in others:
        start = 0
        for number, line in enumerate(lines):
            free = range(start, len(longest) - (len(lines) - number) + 1)
            if len(free) > 1:
                start = max(free, key=lambda at: _fit(line, longest[at], agree))
            meetings[start].lines.append(line)
            start += 1
    return meetings


def _fit(line: CardLine, first: CardLine, agree: Agree) -> tuple[bool, bool]:
    return agree(first, line), line.round == first.round


def _join_leftovers(
    meetings: list[Meeting], lines: Sequence[CardLine], agree: Agree, problems: list[Problem]
) -> list[Meeting]:
    """A line that names nobody, or the wrong person, may be the one that another game lacks."""
    lacking = [meeting for meeting in meetings if meeting.missing]
    if not lacking:
        return meetings
    loose = _lone_lines(meetings)
    joined: set[Meeting] = set()
    blame = WrongNames(lines, problems)
    # Those whose figures agree go first, and the fullest meetings have the first choice.
    lacking.sort(key=lambda meeting: -len(meeting.lines))
    for could_be, meeting in product((_mirrors, _may_mirror), lacking):
        first = meeting.lines[0]
        if meeting in joined or not first.opponents:
            continue
        for player in meeting.missing:
            free = [m for m in loose.get(player, ()) if m not in joined and len(m.lines) == 1]
            fits = [m for m in free if m is not meeting and could_be(m.lines[0], first, agree)]
            if fits and player in meeting.missing:
                found = max(fits, key=lambda m: _fit(m.lines[0], first, agree))
                joined.add(found)
                _join(meeting, found.lines[0], blame)
    return [meeting for meeting in meetings if meeting not in joined]


def _lone_lines(meetings: list[Meeting]) -> dict[str, list[Meeting]]:
    """Each player's meetings of one line that still wants a mirror."""
    lone: dict[str, list[Meeting]] = {}
    for meeting in meetings:
        first = meeting.lines[0]
        if len(meeting.lines) == 1 and (meeting.missing or not first.opponents):
            for player in first.holders:
                lone.setdefault(player, []).append(meeting)
    return lone


def _mirrors(line: CardLine, first: CardLine, agree: Agree) -> bool:
    return line.readable and first.readable and agree(first, line)


def _may_mirror(line: CardLine, first: CardLine, agree: Agree) -> bool:
    """A line that names nobody, and has the game's number or no result of its own."""
    if line.opponents or line.kind is Kind.SAT_OUT:
        return False
    return line.round == first.round or line.kind is not Kind.PLAYED or not line.readable


def _join(meeting: Meeting, line: CardLine, blame: WrongNames) -> None:
    first = meeting.lines[0]
    is_partner = line.holders[0] in first.side
    side, opponents = (first.side, first.opponents) if is_partner else (first.opponents, first.side)
    meeting.lines.append(line._replace(side=side, opponents=opponents))
    if line.opponents:
        meeting.misnamed = True
        blame.report(line, meeting.lines[-1], first)
