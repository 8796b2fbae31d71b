"""Points that are brought forward count only as far as no night that is there holds them."""

import datetime
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from cribsheets.checks.gathered import as_one_night, by_night, place_of_figure
from cribsheets.checks.so_far import as_several_nights
from cribsheets.checks.totals import by_player
from cribsheets.checks.twice.likeness import Results
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import BROUGHT_FORWARD, CardTotal, NightName, NightRecords, opening_of
from cribsheets.core.problems import Problem, answer, question
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import limits_nights
from cribsheets.core.wording import counted, listed, signed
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
_ONE_DAY = datetime.timedelta(1)


def brought_forward_once(
    parts: Sequence[NightPart], context: Context, rules: Rules, problems: list[Problem]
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
    begins = min((part.called.date for part in own or rest if part.called.date), default=None)
    others = _other_nights([part for part in rest if part.source not in tables], own)
    opening, on_nights = _earlier_points(totals, context.had(), others, begins, rules)

    # Whoever has no earlier night began the season with all that she brings.
    openings = [total for total in totals if total.player not in on_nights]
    known = opening + on_nights
    gaps = {t: (t.points or 0) - known[t.player] for t in totals if t.player in on_nights}
    gaps = {total: gap for total, gap in gaps.items() if gap}
    way = _chosen(gaps, len(totals), bool(own), context.decided, problems) if gaps else _NIGHTS
    entries = {NightName(BROUGHT_FORWARD): totals if way == _ON_TOP else openings}
    if way == _DIFFERENCE:
        called = NightName.on(begins - _ONE_DAY) if begins else NightName("Missing nights")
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
    opening = Counter({one.player: one.points or 0 for one in had[first].totals} if first else {})
    # What was stored for missing nights just before these is worked out again.
    eve = begins and begins - _ONE_DAY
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


def _chosen(
    gaps: Mapping[CardTotal, int],
    players: int,
    is_beside_nights: bool,
    decided: Decisions,
    problems: list[Problem],
) -> str:
    """What to do with totals that differ from the earlier nights. Until she says, nothing."""
    each = listed((f"{total.player} {signed(gap)}" for total, gap in gaps.items()), _MOST_NAMED)
    subject = f"brought forward: {each}"
    if (said := decided.answer_to(subject)) in _ANSWERS:
        return said
    ways = [_DIFFERENCE, _ON_TOP, _NIGHTS] if is_beside_nights else [_ON_TOP, _DIFFERENCE, _NIGHTS]
    if 2 * len(gaps) < players:  # A few are slips, or were at a night that few came to.
        ways = [_NIGHTS, _DIFFERENCE]
    if min(gaps.values()) < 0:
        ways.remove(_DIFFERENCE)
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
