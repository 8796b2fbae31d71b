"""Does this count twice? All that asks so asks here.

There is one test of likeness and one of sums, and both weigh what they find against chance.
"""

from collections.abc import Iterator, Mapping, Sequence

from cribsheets.checks.gathered import place_of
from cribsheets.checks.twice.gathering import gather_nights
from cribsheets.checks.twice.likeness import (
    Facts,
    Results,
    are_alike,
    in_order,
    repeats_among,
)
from cribsheets.checks.twice.sums import final_standings, summaries_among, summary_of
from cribsheets.core.measures import Totals
from cribsheets.core.model import NightName, NightRecords
from cribsheets.core.problems import Problem, question
from cribsheets.core.rules import Rules
from cribsheets.core.wording import listed

REPEATED_NIGHT = "repeated-night"

__all__ = [
    "REPEATED_NIGHT",
    "Facts",
    "Results",
    "are_alike",
    "counted_before",
    "counted_twice",
    "gather_nights",
    "summary_of",
]


def counted_twice(nights: Mapping[NightName, NightRecords], rules: Rules) -> Iterator[Problem]:
    """A question for each night that repeats another, or may hold the games of several."""
    results = in_order(nights, rules)
    for repeat in repeats_among(results):
        yield repeat.question(nights)
    summaries = {summary.night: summary for summary in summaries_among(results, rules)}
    for summary in summaries.values():
        yield summary.question()
    yield from _months_with_nights([night for night in results if night.called not in summaries])


def counted_before(
    nights: Mapping[NightName, NightRecords],
    rules: Rules,
    earlier: Mapping[NightName, Facts],
    endings: Mapping[str, Mapping[str, Totals]],
) -> Iterator[Problem]:
    """A question for each night that is one of earlier seasons' nights, or how a season ended."""
    results = in_order(nights, rules)
    # A date that two seasons share is an error of its own.
    earlier = {called: facts for called, facts in earlier.items() if called not in nights}
    for repeat in repeats_among(results, earlier) if earlier else ():
        if repeat.other in earlier:
            yield repeat.question(nights)
    for table in (night for night in results if night.records.is_only_totals):
        for season, totals in endings.items():
            if summary := final_standings(table, season, totals):
                yield summary.question()


def _months_with_nights(nights: Sequence[Results]) -> Iterator[Problem]:
    """A question for each month's figures, which may or may not cover a night that is typed too."""
    by_month: dict[tuple[int, int], list[Results]] = {}
    for night in nights:
        if date := night.called.date:
            by_month.setdefault((date.year, date.month), []).append(night)
    for *earlier, last in by_month.values():
        if earlier and last.records.has_month_totals:
            yield question(
                "month-and-nights",
                place_of(last.records),
                "These figures are for a whole month, and they would be added to the results of "
                f"{listed(night.called.name for night in earlier)}.",
                "If they already include those results, take those points out of the month's.",
                about=last.called.name,
                right="They do not include those results",
            )
