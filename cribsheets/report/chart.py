"""Where the lines of the race go. Positions are percentages, so the chart fits any width."""

from math import ceil, floor, log10
from typing import NamedTuple

from cribsheets.model import NightName
from cribsheets.report.figures import place_text
from cribsheets.report.race import Race

_LABEL_GAP = 10.5
_MOST_NIGHT_LABELS = 6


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


def chart(race: Race) -> Chart:
    deepest = max(max(runner.behind) for runner in race.runners) or 1
    step = _round_step(deepest / 5, whole=isinstance(deepest, int))
    steps = ceil(deepest / step)
    last = len(race.nights) - 1
    heights = [[round(100 * gap / (step * steps), 1) for gap in r.behind] for r in race.runners]
    labels = _spaced([line[-1] for line in heights])
    curves = [
        Curve(
            place_text(runner.standing),
            runner.standing.name,
            f"{round(runner.behind[-1], 2):g} behind" if runner.behind[-1] else "in the lead",
            " ".join(f"{100 * at / last:.1f},{y}" for at, y in enumerate(line)),
            line[-1],
            label,
        )
        for runner, line, label in zip(race.runners, heights, labels, strict=True)
    ]
    levels = [
        Tick(round(100 * at / steps, 1), f"{at * step:g}" if at else "Lead")
        for at in range(steps + 1)
    ]
    labelled = range(last, -1, -ceil(len(race.nights) / _MOST_NIGHT_LABELS))
    nights = [Tick(round(100 * at / last, 1), _tick(race.nights[at], at)) for at in labelled]
    return Chart(race.measure, curves, levels, nights)


def short_title(night: NightName) -> str:
    """`17 Sep`, or the name."""
    return f"{night.date.day} {night.date:%b}" if night.date else night.name


def dated_title(night: NightName) -> str:
    """`17 Sep 2026`, or the name."""
    return f"{short_title(night)} {night.date.year}" if night.date else night.name


def _tick(night: NightName, at: int) -> str:
    return short_title(night) if len(short_title(night)) <= 8 else f"Night {at + 1}"


def _round_step(least: float, whole: bool) -> float:
    unit = 10.0 ** floor(log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return max(step, 1) if whole else step


def _spaced(ends: list[float]) -> list[float]:
    """Move labels apart where lines end together, keeping them inside the chart."""
    spaced, free = list(ends), 0.0
    order = sorted(range(len(ends)), key=ends.__getitem__)
    for number, at in enumerate(order):
        lowest = 100 - _LABEL_GAP * (len(ends) - number - 1)
        spaced[at] = round(min(max(ends[at], free), lowest), 1)
        free = spaced[at] + _LABEL_GAP
    return spaced
