"""One ranking for nights and seasons: places, and the reason for each that a tiebreak decided."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from cribsheets.measures import shown
from cribsheets.model import Side
from cribsheets.names import together
from cribsheets.problems import listed
from cribsheets.standings.criteria import Criterion, decimals_for
from cribsheets.standings.totals import Totals

_MOST_NAMED = 3
"""How many level players a note names before it counts the rest."""


class Standing(NamedTuple):
    place: int | None
    """None for someone listed apart."""
    players: Side
    """One player, or a fixed pair."""
    totals: Totals
    note: str = ""
    shared: bool = False
    decided: str = ""
    """Just the deciding clause of the note, for where room is short."""

    @property
    def name(self) -> str:
        return together(self.players)


@dataclass(frozen=True)
class Ranking:
    rows: list[Standing]
    """Those placed, best first, and then those listed apart."""
    order: tuple[str, ...]
    """The measures that were applied."""
    decimals: int
    """How many the averages need."""

    @property
    def winners(self) -> list[Standing]:
        return [row for row in self.rows if row.place == 1]

    def average(self, row: Standing) -> str | None:
        """A row's game points a game, as every output shows it."""
        value = row.totals.points_per_game
        return None if value is None else shown(value, self.decimals)


class _Block(NamedTuple):
    """Entrants who share a place."""

    entrants: list[Side]
    parted_at: int
    """Which measure parted them from the block above."""
    passed_over: frozenset[int]


def rank(
    placed: Mapping[Side, Totals],
    apart: Sequence[Standing],
    order: tuple[str, ...],
    measures: Sequence[Criterion],
    to_settle: str,
) -> Ranking:
    """Apply each measure in turn to those whom the ones before it left level.

    Those still level keep the order of `placed`, which is by name.
    """
    blocks = list(_split(list(placed), measures, 0, 0, frozenset())) if placed else []
    in_order = [placed[block.entrants[0]] for block in blocks] + [row.totals for row in apart]
    decimals = decimals_for([totals.points_per_game for totals in in_order])
    rows: list[Standing] = []
    for number, block in enumerate(blocks):
        place, shared = len(rows) + 1, len(block.entrants) > 1
        tiebreaks = _tiebreaks(blocks, number, measures, decimals)
        reasons = [f"{level}; {reason}." for level, reason in tiebreaks]
        decided = tiebreaks[-1][1] if tiebreaks else ""
        for entrant in block.entrants:
            tie = [_tie(entrant, block, measures, decimals), to_settle] if shared else []
            note = " ".join(reasons + tie)
            rows.append(Standing(place, entrant, placed[entrant], note, shared, decided))
    return Ranking([*rows, *apart], order, decimals)


def _split(
    level: list[Side], measures: Sequence[Criterion], at: int, parted: int, passed: frozenset[int]
) -> Iterator[_Block]:
    if len(level) == 1 or at == len(measures):
        yield _Block(level, parted, passed)
        return
    groups = measures[at].order(level)
    if groups is None:
        groups, passed = [level], passed | {at}
    for number, group in enumerate(groups):
        yield from _split(group, measures, at + 1, at if number else parted, passed)


def _tiebreaks(
    blocks: Sequence[_Block], number: int, measures: Sequence[Criterion], decimals: int
) -> list[tuple[str, str]]:
    """For each neighbour that the first measure left level: how level, and what parted them."""
    block = blocks[number]
    neighbours = [(blocks[number - 1], block.parted_at, "behind")] if number else []
    if number + 1 < len(blocks):
        neighbours.append((blocks[number + 1], blocks[number + 1].parted_at, "ahead"))
    found: list[tuple[str, str]] = []
    for other, at, side in neighbours:
        if at:
            said = found and at == block.parted_at
            shared = " too" if said else _figures_shared(block, measures[:at], decimals)
            figures = measures[at].figures(block.entrants, other.entrants, decimals)
            reason = f"{side} on {measures[at].words}{', ' if figures else ''}{figures}"
            found.append((_level_with(other.entrants, len(other.entrants)) + shared, reason))
    return found


def _tie(entrant: Side, block: _Block, measures: Sequence[Criterion], decimals: int) -> str:
    others = list(islice((other for other in block.entrants if other != entrant), _MOST_NAMED))
    level = _level_with(others, len(block.entrants) - 1)
    return f"{level}{_figures_shared(block, measures, decimals)}."


def _level_with(others: Sequence[Side], count: int) -> str:
    names = [together(other) for other in others]
    if count > _MOST_NAMED:
        named = _MOST_NAMED - 1
        names = [*names[:named], f"{count - named:,} others"]
    return f"Level with {listed(names)}"


def _figures_shared(block: _Block, tried: Sequence[Criterion], decimals: int) -> str:
    known = [measure for at, measure in enumerate(tried) if at not in block.passed_over]
    unknown = [measure.words for at, measure in enumerate(tried) if at in block.passed_over]
    figures = [text for measure in known if (text := measure.level_on(block.entrants[0], decimals))]
    return (f" on {listed(figures, most=9)}" if figures else "") + (
        f" ({listed(unknown, most=9)} not known)" if unknown else ""
    )
