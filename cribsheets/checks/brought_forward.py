"""Points that are brought forward: one entry before a season, for all that no night holds."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from cribsheets.checks.gathered import as_one_night, by_night, place_of_figure
from cribsheets.checks.so_far import as_several_nights
from cribsheets.checks.totals import by_player
from cribsheets.checks.twice.likeness import Results
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import BROUGHT_FORWARD, CardTotal, NightName, NightRecords
from cribsheets.core.problems import Problem, answer, question
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import limits_nights
from cribsheets.core.wording import counted, listed, signed
from cribsheets.sheets.context import Context
from cribsheets.sheets.dating import By, NightPart
from cribsheets.sheets.labels import is_called_brought_forward

_Nights = Mapping[NightName, NightRecords]
_NIGHTS, _SHEET, _ON_TOP = "nights", "sheet", "on top"
_ANSWERS = {
    _NIGHTS: "Go by the nights",
    _SHEET: "Go by what is brought forward, and put the difference before the first night",
    _ON_TOP: "Add all of it: it has none of those nights in it",
}
_MOST_NAMED = 4


class _Before(NamedTuple):
    """Each player's game points from before some sheets."""

    on_nights: Counter[str]
    at_the_start: Counter[str]
    """What a club has as brought forward already."""

    def of(self, player: str) -> int:
        return self.on_nights[player] + self.at_the_start[player]

    def explains(self, totals: Sequence[CardTotal]) -> bool:
        """Whether most of these totals are just so."""
        return 2 * sum(self.of(total.player) == total.points for total in totals) > len(totals)


def brought_forward_once(
    parts: Sequence[NightPart], context: Context, rules: Rules, problems: list[Problem]
) -> list[NightPart]:
    """The parts, with one at most for all that is brought forward, in them or in their club."""
    brought = [part for part in parts if _is_brought_forward(part, context.decided)]
    rest = [part for part in parts if part not in brought]
    tables = {part.source for part in brought}
    own = [part for part in rest if part.source in tables]
    pages = _Pages(brought, own)
    problems += [] if limits_nights(rules) else pages.first_break()
    start = pages.start()
    if not any(total.points for total in start):
        return rest
    begins = min((part.called.date for part in own or rest if part.called.date), default=None)
    stored, had = _entry_and_nights(context.had(), begins)
    others = _other_nights([part for part in rest if part.source not in tables], own)
    before = _before(start, stored, had, others, begins, rules)
    beside = replace(start[0].source)  # On rows of their own, lest two be taken for a pair's.
    entry = {total.player: total._replace(source=beside) for total in stored}
    entry |= {
        total.player: total for total in _new_starts(start, before, context.decided, problems)
    }
    # Noughts tell an import that nothing is left of the entry that is stored.
    totals = [total for total in entry.values() if total.points] or [*entry.values()][: len(stored)]
    if not totals:
        return rest
    records = as_several_nights(NightRecords(totals=totals))
    return [replace(brought[0], called=NightName(BROUGHT_FORWARD), records=records), *rest]


def _is_brought_forward(part: NightPart, decided: Decisions) -> bool:
    is_said = decided.answer_to(part.source.label) == BROUGHT_FORWARD.lower()
    is_named = is_called_brought_forward(part.called.name) and "forward" not in part.source.columns
    return part.called.is_brought_forward or (part.is_totals and (is_said or is_named))


class _Pages:
    """What each player brings to each table, or to each line of a long one, and makes there."""

    def __init__(self, brought: Sequence[NightPart], own: Sequence[NightPart]) -> None:
        totals = [total for part in brought for total in part.records.totals]
        self._made: Counter[object] = Counter()
        for total in (one for part in own for one in part.records.totals):
            self._made[_page_of(total)] += total.points or 0
        self._brought = {
            player: sorted(each, key=lambda one: (one.points or 0, self._made[_page_of(one)]))
            for player, each in by_player(totals).items()
        }
        # A newcomer has no figure on her first page, and its points on her next.
        with_a_figure = set(map(_page_of, totals))
        self._without: Counter[str] = Counter()
        for total in (one for part in own for one in part.records.totals):
            if _page_of(total) not in with_a_figure:
                self._without[total.player] += total.points or 0

    def start(self) -> list[CardTotal]:
        """The least that each player brought, or 0 if that is what she made before it."""
        firsts = (each[0] for each in self._brought.values())
        return [
            one._replace(points=0) if one.points == self._without[one.player] else one
            for one in firsts
        ]

    def first_break(self) -> list[Problem]:
        """A question if a later page brings forward other than what the one before it gives."""
        for player, each in self._brought.items():
            for before, after in pairwise(each):
                given = (before.points or 0) + self._made[_page_of(before)]
                is_a_copy = before.points == after.points  # Another check speaks of that.
                if after.points != given and not (is_a_copy or self._without[player]):
                    asked = question(
                        "total-disagrees",
                        place_of_figure(after, "points"),
                        f"{player} brings forward {after.points}, but the nights give {given}.",
                        "If a night is missing, add it. If not, correct the figure.",
                        about=f"what {player} brings forward",
                        right=_ANSWERS[_NIGHTS],
                    )
                    return [asked]
        return []


def _page_of(total: CardTotal) -> object:
    table = total.source.whole
    return total.player, table, total.row if "forward" in table.columns else 0


def _entry_and_nights(
    had: _Nights, begins: datetime.date | None
) -> tuple[Sequence[CardTotal], dict[NightName, NightRecords]]:
    """The totals that a club's season began with, if that was before this day, and its nights."""
    nights = dict(had)
    first = next(iter(had), None)
    if first is None or not had[first].is_several_nights:
        return [], nights
    entry = nights.pop(first)
    return [] if begins and first.date and first.date >= begins else entry.totals, nights


def _other_nights(
    parts: Sequence[NightPart], own: Sequence[NightPart]
) -> dict[NightName, NightRecords]:
    """The nights that only other tables have. Undated totals are last: they may be standings."""
    taken = {part.called for part in own}
    nights = [(called, its) for called, its in by_night(parts).items() if called not in taken]
    nights.sort(key=lambda night: all(p.is_totals and p.by is By.NOTHING for p in night[1]))
    return {called: as_one_night(part.records for part in its) for called, its in nights}


def _before(
    start: Sequence[CardTotal],
    stored: Sequence[CardTotal],
    had: dict[NightName, NightRecords],
    others: dict[NightName, NightRecords],
    begins: datetime.date | None,
    rules: Rules,
) -> _Before:
    """The first so many nights that explain some totals, or else all that are before them."""
    at_the_start = Counter({total.player: total.points or 0 for total in stored})
    for nights in (others, had | others):
        for sums in _running_sums(nights, rules):
            if (before := _Before(sums, at_the_start)).explains(start):
                return before
    earlier = {n: r for n, r in (had | others).items() if n.date and begins and n.date < begins}
    *_, sums = _running_sums(earlier if begins else had, rules)
    return _Before(sums, at_the_start)


def _running_sums(nights: _Nights, rules: Rules) -> Iterator[Counter[str]]:
    """Each player's game points before some nights, and after each of them."""
    sums: Counter[str] = Counter()
    yield sums.copy()
    for called, records in nights.items():
        sums.update(Results(called, records, rules).figures["points"])
        yield sums.copy()


def _new_starts(
    start: Sequence[CardTotal], before: _Before, decided: Decisions, problems: list[Problem]
) -> list[CardTotal]:
    """What players began the season with, where some totals tell it. She is asked if they clash."""
    with_no_night = [total for total in start if total.player not in before.on_nights]
    gaps = {t: (t.points or 0) - before.of(t.player) for t in start if t not in with_no_night}
    gaps = {total: gap for total, gap in gaps.items() if gap}
    if not gaps:
        return with_no_night
    each = listed((f"{total.player} {signed(gap)}" for total, gap in gaps.items()), _MOST_NAMED)
    subject = f"brought forward: {each}"
    said = decided.answer_to(subject)
    starts = {total: before.at_the_start[total.player] + gap for total, gap in gaps.items()}
    if said == _ON_TOP:
        return list(start)
    if said == _SHEET:
        moved = (total._replace(points=max(own, 0)) for total, own in starts.items())
        return [*with_no_night, *(total._replace(wins=None, spread=None) for total in moved)]
    if said != _NIGHTS:
        ways = [_NIGHTS, _SHEET] if before.explains(start) else [_SHEET, _ON_TOP, _NIGHTS]
        ways = [way for way in ways if way != _SHEET or min(starts.values()) >= 0]
        problems.append(_differs(list(gaps), before, subject, ways))
    return with_no_night


def _differs(
    totals: Sequence[CardTotal], before: _Before, subject: str, ways: Sequence[str]
) -> Problem:
    first, *others = totals
    found = f"{first.player} brings forward {first.points}, but the nights before give "
    found += f"{before.of(first.player)}."
    if others:
        found += f" It differs for {counted(len(others), 'other player')} too."
    return question(
        "total-disagrees",
        place_of_figure(first, "points"),
        found,
        "If it is this figure that is wrong, correct it.",
        *(answer(_ANSWERS[way], answer=(subject, way)) for way in ways),
        right=None,
    )
