"""Nights close in time that are nearly the same, though they have too few scores to prove it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribsheets.checks.facts import unscored_games
from cribsheets.checks.repeats import Repeat
from cribsheets.club.results import results_of
from cribsheets.model import Night, NightRecords

_NIGHTS_BACK = 3
"""A wrong date is seldom further off, and each night more is one more chance of a coincidence."""
_SCORES_THAT_PROVE = 2
"""With so many scored games in each, two nights are weighed against chance like any sheets."""
_FEWEST_PLAYERS = 6
"""In a smaller room, the same results come round again within a season."""
_FEW_LONE_GAMES = 3
"""Two who play a game a day will now and then repeat a score."""
_FEWEST_TO_BE_NEAR, _NEARLY_ALL = 12, 0.85
_SAME_GAME = 1 / 6
"""The chance that two who met once meet again, and with the same winner."""
_SELDOM = 0.01
"""The share of seasons in which two nights may be taken for one by chance."""


class _Sketch(NamedTuple):
    """A night in the terms in which a sheet with no scores could repeat it."""

    night: Night
    players: int
    results: Counter[str]
    seating: frozenset[frozenset[str]]
    alike: float
    """The chance that one of its results would be the same on another night."""


def twins(nights: Sequence[Night]) -> Iterator[Repeat]:
    """Each night that looks like one of the few before it. It is never sure."""
    if all(_scores_in(night.records) >= _SCORES_THAT_PROVE for night in nights):
        return
    sketches = [_sketch(night) for night in nights]
    seatings = Counter(sketch.seating for sketch in sketches if sketch.seating)
    tries = sum(min(at, _NIGHTS_BACK) for at in range(len(nights)))
    lone_games = sum(_scores_in(night.records) == 1 for night in nights)
    for at, new in enumerate(sketches):
        # Where a third night has the same draw it is the club's rotation, and is no evidence.
        is_rotation = seatings[new.seating] > 2
        earlier = sketches[max(at - _NIGHTS_BACK, 0) : at][::-1]
        alike = [old for old in earlier if not is_rotation and _are_alike(new, old, tries)]
        if lone_games <= _FEW_LONE_GAMES:
            alike += [old for old in earlier if _is_same_lone_game(new.night, old.night)]
        if alike:
            in_common = (new.results & alike[0].results).total()
            yield Repeat(new.night.called, alike[0].night.called, in_common, is_strong=False)


def _scores_in(records: NightRecords) -> int:
    return sum(bool(game.pegs) for game in records.games)


def _sketch(night: Night) -> _Sketch:
    records = night.records
    players = {player for record in records.every_record() for player in record.players}
    by_game = [
        f"{total.player}\t{number} {entry}"
        for total in records.totals
        for number, entry in enumerate(total.by_game)
        if entry
    ]
    results = Counter(unscored_games(records) or by_game) or results_of(records)
    seating = frozenset(frozenset(game.players) for game in records.games)
    return _Sketch(night, len(players), results, seating, _chance_of_each(records))


def _chance_of_each(records: NightRecords) -> float:
    if records.games:
        return _SAME_GAME
    entries = [entry for total in records.totals for entry in total.by_game if entry]
    totals = [f"{total.points} {total.wins} {total.pegs}" for total in records.totals]
    figures = Counter(entries or totals)
    chance = sum((count / figures.total()) ** 2 for count in figures.values()) or 1.0
    # A tally tells of each game twice.
    return math.sqrt(chance) if entries else chance


def _are_alike(one: _Sketch, other: _Sketch, tries: int) -> bool:
    most = max(one.results.total(), other.results.total())
    are_scored = min(_scores_in(sketch.night.records) for sketch in (one, other)) > 0
    if are_scored or min(one.players, most) < _FEWEST_PLAYERS:
        return False
    needed = _NEARLY_ALL * most if most >= _FEWEST_TO_BE_NEAR else most
    common = (one.results & other.results).total()
    if common < needed:
        return False
    # As logarithms, because a large room gives numbers too great for a float.
    log_chance = math.log(tries * math.comb(most, common)) + (common - 1) * math.log(one.alike)
    return log_chance <= math.log(_SELDOM)


def _is_same_lone_game(one: Night, other: Night) -> bool:
    return _scores_in(one.records) == 1 and results_of(one.records) == results_of(other.records)
