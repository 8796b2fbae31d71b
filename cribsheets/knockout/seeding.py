"""From a ranking to a bracket: who makes the cut, and with which seed."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from math import ceil
from typing import Literal

from cribsheets.core.names import name_key, split_partners
from cribsheets.core.problems import (
    NOWHERE,
    Answer,
    Choice,
    Problem,
    Stop,
    ToFill,
    error,
    other_job,
)
from cribsheets.core.wording import counted, listed, ordinal, quoted
from cribsheets.knockout.bracket import Bracket
from cribsheets.standings.ranking import Ranking, Standing

_ONE_IN = 4
_FEWEST = 2
_LONGEST_MATCH = 99


def seeded(
    ranking: Ranking,
    qualify: int | Literal["all"] | None = None,
    best_of: int = 3,
    picked: Sequence[str] = (),
    stored_as: Mapping[str, Choice] | None = None,
) -> Bracket:
    """The bracket of the best in a ranking, or a stop for each tie that the cut or a seed hangs on.

    Only those with a place take part, so a guest does on a night and not in a season. `picked`
    orders those who are level, best first. `stored_as` is how the job `pick` finds this ranking,
    such as `{"night": "2026-09-03"}`, or None if no club keeps picks for it.
    """
    rows = [row for row in ranking.rows if row.place]
    count = _how_many(qualify, len(rows))
    need_odd(best_of)
    picks = list(dict.fromkeys(_picked_row(name, rows) for name in picked))
    order: list[str] = []
    level: set[str] = set()
    ties = []
    for _, group in groupby(rows, key=lambda row: row.place):
        names = [row.name for row in group]
        order += [name for name in picks if name in names]
        rest = [name for name in names if name not in picks]
        if len(rest) > 1 and len(order) < count:
            ties.append(_tie(rest, len(order) + 1, count, ranking.to_settle, stored_as))
        order += rest
        level.update(rest[1:])
    if ties:
        raise Stop(*ties)
    return Bracket(tuple(order[:count]), tuple(order[count:]), best_of, level=frozenset(level))


def need_odd(best_of: int) -> None:
    """Stop unless a match of this many games must have a winner."""
    if best_of not in range(1, _LONGEST_MATCH + 1, 2):
        found = f"A match cannot be the best of {counted(best_of, 'game')}."
        remedy = f"Give an odd number up to {_LONGEST_MATCH}, like 1, 3 or 5."
        raise Stop(error("bad-knockout", NOWHERE, found, remedy))


def _how_many(qualify: int | Literal["all"] | None, entrants: int) -> int:
    if entrants < _FEWEST:
        found = f"A knockout needs two entrants with a place, and the ranking has {entrants}."
        raise Stop(error("bad-knockout", NOWHERE, found, "Seed it from more results."))
    if qualify is None:
        return max(_FEWEST, ceil(entrants / _ONE_IN))
    if qualify == "all":
        return entrants
    if not _FEWEST <= qualify <= entrants:
        found = f"{qualify} cannot qualify: {entrants} have a place, and a knockout needs two."
        remedy = f"Give a number from {_FEWEST} to {entrants}, or all."
        raise Stop(error("bad-knockout", NOWHERE, found, remedy))
    return qualify


def _picked_row(typed: str, rows: Sequence[Standing]) -> str:
    """The entrant whom a pick names. Either of a fixed pair stands for both."""
    wanted = set(map(name_key, split_partners(typed)))
    for row in rows:
        if row.shared and wanted <= set(map(name_key, row.players)):
            return row.name
    found = f"{quoted(typed)} is not one of those who are level in the ranking."
    remedy = "Check the name. A pick only orders players whom every tiebreak leaves level."
    raise Stop(error("not-level", NOWHERE, found, remedy))


def _tie(
    names: Sequence[str],
    place: int,
    count: int,
    remedy: str,
    stored_as: Mapping[str, Choice] | None,
) -> Problem:
    is_at_the_cut = place + len(names) - 1 > count
    hangs_on_it = f"only {count} qualify" if is_at_the_cut else "each needs a seed"
    found = f"{listed(names, most=20)} are level in {ordinal(place)} place, and {hangs_on_it}."
    label, blanks = "Give the pick, best first", [ToFill("NAME")] * len(names)
    if stored_as is None:
        pick = Answer(label, tuple(("pick", blank) for blank in blanks))
    else:
        pick = other_job(label, "pick", *blanks, **stored_as)
    return error("tied-seeds", NOWHERE, found, remedy, pick)
