"""Where the lines of the race go. Positions are percentages, so the chart fits any width."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from cribsheets.report.figures import place_text
from cribsheets.report.race import Race, Runner

_LABEL_GAP = 10.5
_MOST_LEVELS = 5
_MOST_NIGHT_LABELS = 6
_LONGEST_NIGHT_LABEL = 8


class Tick(NamedTuple):
    at: float
    label: str


class Curve(NamedTuple):
    place: str
    name: str
    behind: str
    points: str
    end: float
    label_at: float


class Chart(NamedTuple):
    measure: str
    curves: list[Curve]
    levels: list[Tick]
    nights: list[Tick]


def chart(race: Race, titles: Sequence[str]) -> Chart:
    """The race as lines, given a short title for each of its nights."""
    deepest = max(max(runner.behind) for runner in race.runners) or 1
    step = _round_step(deepest / _MOST_LEVELS, race.is_whole)
    steps = ceil(deepest / step)
    depths = [[_percent(gap, step * steps) for gap in runner.behind] for runner in race.runners]
    labels = _spaced([line[-1] for line in depths])
    curves = list(map(_curve, race.runners, depths, labels))
    levels = [Tick(_percent(at, steps), f"{at * step:g}") for at in range(1, steps + 1)]
    return Chart(race.measure, curves, [Tick(0, "Lead"), *levels], _night_ticks(titles))


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1)


def _curve(runner: Runner, depths: Sequence[float], label_at: float) -> Curve:
    gap = runner.behind[-1]
    last = len(depths) - 1
    return Curve(
        place=place_text(runner.standing),
        name=runner.standing.name,
        behind=f"{round(gap, 2):g} behind" if gap else "in the lead",
        points=" ".join(f"{_percent(at, last)},{depth}" for at, depth in enumerate(depths)),
        end=depths[-1],
        label_at=label_at,
    )


def _night_ticks(titles: Sequence[str]) -> list[Tick]:
    """A few of the nights, evenly spaced back from the last."""
    last = len(titles) - 1
    ticks = []
    for at in range(last, -1, -ceil(len(titles) / _MOST_NIGHT_LABELS)):
        label = titles[at] if len(titles[at]) <= _LONGEST_NIGHT_LABEL else f"Night {at + 1}"
        ticks.append(Tick(_percent(at, last), label))
    return ticks


def _round_step(least: float, whole: bool) -> float:
    """The smallest step of 1, 2 or 5 times a power of ten that is at least so large."""
    unit = 10.0 ** floor(log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return max(step, 1) if whole else step


def _spaced(ends: list[float]) -> list[float]:
    """Where the lines' labels go: apart where lines end together, but inside the chart."""
    spaced, free = list(ends), 0.0
    from_the_top = sorted(range(len(ends)), key=lambda at: ends[at])
    for number, at in enumerate(from_the_top):
        lowest = 100 - _LABEL_GAP * (len(ends) - number - 1)
        spaced[at] = round(min(max(ends[at], free), lowest), 1)
        free = spaced[at] + _LABEL_GAP
    return spaced
