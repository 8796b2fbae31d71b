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
from cribsheets.core.model import BROUGHT_FORWARD, CardTotal, NightName, NightRecords
from cribsheets.core.problems import Problem, answer, question
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import limits_nights
from cribsheets.core.wording import listed, signed
from cribsheets.sheets.context import Context
from cribsheets.sheets.dating import By, NightPart

_Nights = Mapping[NightName, NightRecords]
_NIGHTS, _DIFFERENCE, _ON_TOP = "nights", "difference", "on top"
_ANSWERS = {
    _NIGHTS: "Go by the nights",
    _DIFFERENCE: "Add the difference: it is for nights that are not here",
    _ON_TOP: "Add all of it: it has none of those nights in it",
}
_MOST_NAMED = 4


def brought_forward_once(
    parts: Sequence[NightPart], context: Context, rules: Rules, problems: list[Problem]
) -> list[NightPart]:
    """The parts, with one at most for all that is brought forward."""
    brought = [part for part in parts if part.called.is_brought_forward]
    rest = [part for part in parts if not part.called.is_brought_forward]
    tables = {part.source for part in brought}
    own = [part for part in rest if part.source in tables]
    pages = _Pages(brought, own)
    problems += [] if limits_nights(rules) else pages.first_break()
    if not (start := pages.start()):
        return rest
    begins = min((part.called.date for part in own if part.called.date), default=None)
    had = _less_its_own_entry(context.had(), start, begins, rules)
    others = _other_nights([part for part in rest if part.source not in tables], own)
    matches = (sums for nights in (others, had | others) for sums in _running_sums(nights, rules))
    known = next((sums for sums in matches if _most_agree(start, sums)), None)
    is_explained = known is not None
    if known is None:
        earlier = {n: r for n, r in (had | others).items() if n.date and begins and n.date < begins}
        *_, known = Counter[str](), *_running_sums(earlier if begins else had, rules)
    totals = _beyond(start, known, is_explained, context, problems)
    if not totals:
        return rest
    # In a club that has an entry already, this is another.
    is_another = own and any(_is_an_entry(records) for records in had.values())
    name = f"{BROUGHT_FORWARD} to {own[0].called.name}" if is_another else BROUGHT_FORWARD
    records = as_several_nights(NightRecords(totals=totals))
    return [replace(brought[0], called=NightName(name), records=records), *rest]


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
        """The least that each player brought, unless that is nothing or what she made before it."""
        firsts = (each[0] for each in self._brought.values())
        return [one for one in firsts if one.points and one.points != self._without[one.player]]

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


def _is_an_entry(records: NightRecords) -> bool:
    return any(total.several_nights for total in records.totals)


def _less_its_own_entry(
    had: _Nights, start: Sequence[CardTotal], begins: datetime.date | None, rules: Rules
) -> dict[NightName, NightRecords]:
    """A club's nights, less any entry that an earlier import made of these same figures."""
    eve = begins and begins - datetime.timedelta(1)

    def is_its_own(called: NightName, records: NightRecords) -> bool:
        is_alike = _most_agree(start, next(_running_sums({called: records}, rules)))
        return called.date == eve or is_alike

    return {n: r for n, r in had.items() if not (_is_an_entry(r) and is_its_own(n, r))}


def _other_nights(
    parts: Sequence[NightPart], own: Sequence[NightPart]
) -> dict[NightName, NightRecords]:
    """The nights that only other tables have. Undated totals are last: they may be standings."""
    taken = {part.called for part in own}
    nights = [(called, its) for called, its in by_night(parts).items() if called not in taken]
    nights.sort(key=lambda night: all(p.is_totals and p.by is By.NOTHING for p in night[1]))
    return {called: as_one_night(part.records for part in its) for called, its in nights}


def _running_sums(nights: _Nights, rules: Rules) -> Iterator[Counter[str]]:
    """Each player's game points after each of some nights."""
    sums: Counter[str] = Counter()
    for called, records in nights.items():
        sums.update(Results(called, records, rules).figures["points"])
        yield sums.copy()


def _most_agree(totals: Sequence[CardTotal], sums: Counter[str]) -> bool:
    return 2 * sum(sums[total.player] == total.points for total in totals) > len(totals)


def _beyond(
    start: Sequence[CardTotal],
    known: Counter[str],
    is_explained: bool,
    context: Context,
    problems: list[Problem],
) -> list[CardTotal]:
    """What counts of some totals, beside the game points that are `known` from earlier nights."""
    newcomers = [total for total in start if total.player not in known]
    off = {
        t: gap for t in start if t.player in known and (gap := (t.points or 0) - known[t.player])
    }
    if not off:
        return newcomers
    gaps = listed((f"{total.player} {signed(gap)}" for total, gap in off.items()), _MOST_NAMED)
    subject = f"brought forward: {gaps}"
    said = context.decided.answer_to(subject)
    if said == _ON_TOP:
        return list(start)
    if said == _DIFFERENCE:
        more = [total._replace(points=gap) for total, gap in off.items() if gap > 0]
        return [total._replace(wins=None, spread=None) for total in (*newcomers, *more)]
    if said != _NIGHTS:
        ways = [_NIGHTS, _DIFFERENCE] if is_explained else [_DIFFERENCE, _ON_TOP, _NIGHTS]
        ways = [way for way in ways if way != _DIFFERENCE or min(off.values()) > 0]
        asked = question(
            "total-disagrees",
            place_of_figure(next(iter(off)), "points"),
            f"What is brought forward differs from the sum of the earlier nights: {gaps}.",
            "",
            *(answer(_ANSWERS[way], answer=(subject, way)) for way in ways),
            right=None,
        )
        problems.append(asked)
    return newcomers
