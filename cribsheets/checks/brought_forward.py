"""Points that are brought forward count only as far as no night that is there holds them."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from cribsheets.checks.gathered import as_one_night, by_night, place_of_figure
from cribsheets.checks.so_far import as_several_nights
from cribsheets.checks.totals import by_player
from cribsheets.checks.twice.likeness import Results
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import (
    BROUGHT_FORWARD,
    ONE_DAY,
    CardTotal,
    NightName,
    NightRecords,
    Source,
    opening_of,
)
from cribsheets.core.problems import Problem, answer, question
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import limits_nights
from cribsheets.core.wording import counted, listed, signed
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.context import Context
from cribsheets.sheets.dating import By, NightPart
from cribsheets.sheets.labels import is_called_brought_forward

_Nights = Mapping[NightName, NightRecords]
_NIGHTS, _DIFFERENCE, _ON_TOP = "nights", "difference", "on top"
_ANSWERS = {
    _NIGHTS: "Go by the nights",
    _DIFFERENCE: "Add the difference: it is for nights that are not here",
    _ON_TOP: "Add all of it: it has none of those nights in it",
}
_MOST_NAMED = 4


def brought_forward_once(
    parts: Sequence[NightPart],
    sheets: Sequence[SheetAccount],
    context: Context,
    rules: Rules,
    problems: list[Problem],
) -> list[NightPart]:
    """The parts, with one for what players began the season with, and one for missing nights."""
    brought = [part for part in parts if _is_brought_forward(part, context.decided)]
    rest = [part for part in parts if part not in brought]
    tables = {part.source for part in brought}
    own = [part for part in rest if part.source in tables]
    pages = _Pages(brought, own)
    problems += [] if limits_nights(rules) else pages.first_break()
    if not (totals := pages.first_totals()):
        return rest
    had = context.had()
    dates = _dates_of(own) or _dates_of(rest)
    # A night that is found afterwards may be typed in beside the totals that hold it.
    stored_on = _stored_on(totals, had, rules)
    until = stored_on or (None if own else _dated_by_title(tables, sheets, dates))
    has_found_nights = bool(until and dates and dates[0] <= until)
    begins = until + ONE_DAY if until and has_found_nights else min(dates, default=None)
    own = [p for p in own if not (begins and p.called.date and p.called.date < begins)]
    others = _other_nights([part for part in rest if part not in own], own)
    opening, on_nights = _earlier_points(totals, had, others, begins, rules)

    # Whoever has no earlier night began the season with all that she brings.
    openings = [total for total in totals if total.player not in on_nights]
    known = opening + on_nights
    gaps = {t: (t.points or 0) - known[t.player] for t in totals if t.player in on_nights}
    gaps = {total: gap for total, gap in gaps.items() if gap}
    if not gaps:
        way = _NIGHTS
    elif stored_on and begins == stored_on + ONE_DAY and _are_stored(gaps, had, stored_on):
        way = _DIFFERENCE
    else:
        ways = _ways(gaps, len(totals), bool(own), has_found_nights)
        way = _chosen(gaps, ways, context.decided, problems)
    entries = {NightName(BROUGHT_FORWARD): totals if way == _ON_TOP else openings}
    if way == _DIFFERENCE:
        called = NightName.on(begins - ONE_DAY) if begins else NightName("Missing nights")
        more = (t._replace(points=(t.points or 0) - known[t.player]) for t in totals)
        entries = {called: [t._replace(wins=None, spread=None) for t in more if t.points]}
    return [
        *(
            replace(brought[0], called=called, records=as_several_nights(NightRecords(totals=its)))
            for called, its in entries.items()
            if its
        ),
        *rest,
    ]


def _is_brought_forward(part: NightPart, decided: Decisions) -> bool:
    is_said = decided.answer_to(part.source.label) == BROUGHT_FORWARD.lower()
    is_named = any(map(is_called_brought_forward, (part.called.name, part.source.tab or "")))
    is_named &= "forward" not in part.source.columns
    return part.called.is_brought_forward or (part.is_totals and (is_said or is_named))


def _dates_of(parts: Sequence[NightPart]) -> list[datetime.date]:
    return sorted(part.called.date for part in parts if part.called.date)


def _stored_on(totals: Sequence[CardTotal], had: _Nights, rules: Rules) -> datetime.date | None:
    """The date of a club's totals of several nights, if the season to then is mostly these."""
    if not any(records.is_several_nights for records in had.values()):
        return None
    so_far = islice(_running_sums(had, rules), 1, None)
    for (called, records), sums in zip(had.items(), so_far, strict=True):
        agreeing = sum(sums[total.player] == total.points for total in totals)
        if records.is_several_nights and 2 * agreeing > len(totals):
            return called.date
    return None


def _are_stored(gaps: Mapping[CardTotal, int], had: _Nights, date: datetime.date) -> bool:
    """Whether most gaps are what the club has already, for nights that are missing."""
    stored = {t.player: t.points for n in had if n.date == date for t in had[n].totals}
    return 2 * sum(stored.get(total.player) == gap for total, gap in gaps.items()) > len(gaps)


def _dated_by_title(
    tables: set[Source], sheets: Sequence[SheetAccount], dates: Sequence[datetime.date]
) -> datetime.date | None:
    """The day in such a title as `Up to 27 Oct` over some tables, in the year nearest the dates."""
    accounts = (one for sheet in sheets for one in sheet.tables)
    titles = (one.table.block.title for one in accounts if one.table.source in tables)
    written = [date for title in titles if title for date in title.dates]
    if len(written) != 1 or not dates:
        return None
    years = [written[0].year] if written[0].year else [dates[0].year + n for n in (-1, 0, 1)]
    days = (day for year in years for day in written[0]._replace(year=year).days())
    return min(days, key=lambda day: abs(day - dates[0]), default=None)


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
        self._made_first: Counter[str] = Counter()
        for total in (one for part in own for one in part.records.totals):
            if _page_of(total) not in with_a_figure:
                self._made_first[total.player] += total.points or 0

    def first_totals(self) -> list[CardTotal]:
        """The least that each player brought, unless that is nothing or what she made before it."""
        firsts = (each[0] for each in self._brought.values())
        return [t for t in firsts if t.points and t.points != self._made_first[t.player]]

    def first_break(self) -> list[Problem]:
        """A question if a later page brings forward other than what the one before it gives."""
        for player, each in self._brought.items():
            for before, after in pairwise(each):
                given = (before.points or 0) + self._made[_page_of(before)]
                is_a_copy = before.points == after.points  # Another check speaks of that.
                is_known = _page_of(before) in self._made and not self._made_first[player]
                if is_known and after.points != given and not is_a_copy:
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


def _other_nights(
    parts: Sequence[NightPart], own: Sequence[NightPart]
) -> dict[NightName, NightRecords]:
    """The nights that only other tables have. Undated totals are last: they may be standings."""
    taken = {part.called for part in own}
    nights = [(called, its) for called, its in by_night(parts).items() if called not in taken]
    nights.sort(key=lambda night: all(p.is_totals and p.by is By.NOTHING for p in night[1]))
    return {called: as_one_night(part.records for part in its) for called, its in nights}


def _earlier_points(
    totals: Sequence[CardTotal],
    had: _Nights,
    others: _Nights,
    begins: datetime.date | None,
    rules: Rules,
) -> tuple[Counter[str], Counter[str]]:
    """What players opened a club's season with, and what they made on nights before some totals.

    Those are the first so many nights that explain the totals, or else all that are dated earlier.
    """
    first = opening_of(had)
    if first and any(n.date and first.date and n.date <= first.date for n in others):
        first = None  # It no longer opens the season.
    opening = Counter({one.player: one.points or 0 for one in had[first].totals} if first else {})
    # What was stored for missing nights just before these is worked out again.
    eve = begins and begins - ONE_DAY
    had = {
        n: r for n, r in had.items() if n != first and not (n.date == eve and r.is_several_nights)
    }
    for nights in (others, {**had, **others}):
        for sums in _running_sums(nights, rules):
            agreeing = sum(opening[t.player] + sums[t.player] == t.points for t in totals)
            if 2 * agreeing > len(totals):
                return opening, sums
    earlier = {n: r for n, r in {**had, **others}.items() if n.date and begins and n.date < begins}
    *_, sums = _running_sums(earlier if begins else had, rules)
    return opening, sums


def _running_sums(nights: _Nights, rules: Rules) -> Iterator[Counter[str]]:
    """Each player's game points before some nights, and after each of them."""
    sums: Counter[str] = Counter()
    yield sums.copy()
    for called, records in nights.items():
        sums.update(Results(called, records, rules).figures["points"])
        yield sums.copy()


def _ways(
    gaps: Mapping[CardTotal, int], players: int, is_beside_nights: bool, has_found_nights: bool
) -> list[str]:
    """What could be done with totals that differ from the earlier nights, the likeliest first."""
    if 2 * len(gaps) < players and not has_found_nights:
        ways = [_NIGHTS, _DIFFERENCE]  # A few are slips, or were at a night that few came to.
    elif is_beside_nights or has_found_nights:
        ways = [_DIFFERENCE, _ON_TOP, _NIGHTS]
    else:
        ways = [_ON_TOP, _DIFFERENCE, _NIGHTS]
    return [way for way in ways if way != _DIFFERENCE or min(gaps.values()) > 0]


def _chosen(
    gaps: Mapping[CardTotal, int], ways: Sequence[str], decided: Decisions, problems: list[Problem]
) -> str:
    """The way that she has chosen. Until she says, totals that differ count for nothing."""
    each = listed((f"{total.player} {signed(gap)}" for total, gap in gaps.items()), _MOST_NAMED)
    subject = f"brought forward: {each}"
    if (said := decided.answer_to(subject)) in _ANSWERS:
        return said
    (first, gap), *others = gaps.items()
    found = f"{first.player} brings forward {first.points}, but the nights before give "
    found += f"{(first.points or 0) - gap}."
    if others:
        found += f" It differs for {counted(len(others), 'other player')} too."
    remedy = "If there is a slip, correct it here, or in the night that has it."
    answers = (answer(_ANSWERS[way], answer=(subject, way)) for way in ways)
    place = place_of_figure(first, "points")
    problems.append(question("total-disagrees", place, found, remedy, *answers, right=None))
    return _NIGHTS
