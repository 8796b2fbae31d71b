"""The race for the top: how far each of today's leaders stood from first place, night by night."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from cribsheets.best_nights import counting_nights
from cribsheets.model import NightName
from cribsheets.report.report import Report
from cribsheets.rules import MEASURES, Rules
from cribsheets.standings.ranking import Standing
from cribsheets.standings.totals import Totals

RUNNERS = 5
"""More lines than this cannot be told apart without colour."""


class Runner(NamedTuple):
    standing: Standing
    behind: list[float]
    """After each night: 0 when in the lead."""


class Race(NamedTuple):
    measure: str
    """In the club's words."""
    nights: list[NightName]
    lead: list[float]
    """The best figure after each night, whoever held it."""
    runners: list[Runner]


def race(report: Report) -> Race | None:
    """None until there are two nights and two players to make a race of it."""
    season, ranking = report.season, report.ranking
    placed = [row for row in ranking.rows if row.place]
    if len(season.nights) < 2 or len(placed) < 2:
        return None
    measure = "points" if ranking.order[0] == "head_to_head" else ranking.order[0]
    if measure == "counted_points" and not limits_nights(report.rules):
        measure = "points"
    totals = [season.night_totals[night] for night in season.nights]
    figures = [
        list(_running([night.get(row.players[0]) for night in totals], measure, report.rules))
        for row in placed
    ]
    lead = [max(night) for night in zip(*figures, strict=True)]
    runners = [
        Runner(row, [best - own for best, own in zip(lead, running, strict=True)])
        for row, running in zip(placed[:RUNNERS], figures, strict=False)
    ]
    return Race(MEASURES[measure], [night.called for night in season.nights], lead, runners)


def limits_nights(rules: Rules) -> bool:
    return bool(rules.min_night_points or rules.best_nights)


def _running(nights: list[Totals | None], measure: str, rules: Rules) -> Iterator[float]:
    """A player's figure for the season as it stood after each night."""
    if measure == "points_per_game":
        points, games = _running(nights, "points", rules), _running(nights, "games", rules)
        yield from (won / (played or 1) for won, played in zip(points, games, strict=True))
    elif measure == "counted_points":
        kept: dict[int, int] = {}
        for at, night in enumerate(nights):
            kept[at] = night.points if night else 0
            kept = {night: kept[night] for night in counting_nights(kept, rules)}
            yield sum(kept.values())
    else:
        yield from accumulate(getattr(night, measure) if night else 0 for night in nights)
