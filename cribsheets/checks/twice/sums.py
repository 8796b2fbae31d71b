"""The test of sums: whether a table of totals is what other nights add up to, or a night more."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from statistics import median_low
from typing import NamedTuple

from cribsheets.checks.gathered import place_of
from cribsheets.checks.twice.likeness import (
    FIGURES,
    SELDOM,
    Index,
    Results,
    chance_of,
    in_order,
)
from cribsheets.core.figures import added
from cribsheets.core.measures import NO_TOTALS, Totals
from cribsheets.core.model import CardTotal, NightName, NightRecords
from cribsheets.core.problems import Answer, Place, Problem, question
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import counting_nights, limits_nights
from cribsheets.core.wording import counted

_RISING = ("points", "wins", "pegs")
"""The figures that no night takes anything from."""
_MORE_THAN_A_NIGHT = 1.25
"""Only a table with so many times its players' usual figures is looked into at length."""
_FEW_NIGHTS, _A_SEASON = 4, 60
"""The longest run for any other table, and how far back a run may start if not at the start."""
_ONE_NIGHT_MORE = 1 / 50
"""The chance that a real night is long enough to hold one more night of the season so far."""
_THREE_NIGHTS = 2.75
"""A long tournament may well come to two ordinary nights, but seldom to three."""
_A_NIGHTS_RISE = 0.3
"""So much of a usual night's figures is enough for one more, as many may have been away."""
_FEWEST_PLAYERS, _NEARLY = 4, 0.85
_FEW = 0.25
"""So large a share of the players may be missing from a table, or have slips in it."""

Table = Mapping[str, CardTotal | Totals]
"""Each player's figures."""


class Summary(NamedTuple):
    """A night whose totals are the sums of others, or are as high."""

    night: NightName
    of: tuple[NightName, ...]
    is_exact: bool
    place: Place
    how: str
    """What its figures do: `match the totals of 5 other nights`."""

    def question(self) -> Problem:
        found = f"These figures {self.how}, so they look like your own summary."
        return summary_question(self.night, self.place, found)


def summary_question(night: NightName, place: Place, found: str, *answers: Answer) -> Problem:
    """The question whether some totals are a night of their own."""
    remedy = "If they only sum up other nights, leave them out, or those games count twice."
    right = "It is a night of its own"
    return question("summary-night", place, found, remedy, *answers, about=night.name, right=right)


class Difference(NamedTuple):
    """A figure that is not what the nights add up to."""

    player: str
    figure: str
    typed: int
    summed: int


class Match(NamedTuple):
    """A table beside the nights that it may sum up."""

    nights: Sequence[Results]
    differences: list[Difference]
    chance: float
    """That a night of its own would come so close, to these nights or to any that were tried."""
    tries: int
    """It is 1 for the nights that such a table would be expected to sum up."""

    @property
    def what(self) -> str:
        """A lone night's name, or `5 other nights`."""
        first, *others = self.nights
        return counted(len(self.nights), "other night") if others else first.called.name


class Ledger:
    """Some nights in order, which a table is held against. A night may be taken out or changed."""

    def __init__(self, nights: Sequence[Results], rules: Rules) -> None:
        self.nights, self._rules = list(nights), rules
        self._numbers = {night.called: at for at, night in enumerate(nights)}
        self._as_given = nights
        self._usual: dict[str, dict[str, float]] = {}

    def put(self, night: Results) -> None:
        """Replace the night of this name."""
        self.nights[self._numbers[night.called]] = night

    def take_out(self, called: NightName) -> None:
        self.put(Results(called, NightRecords(), self._rules))

    def runs(self, table: Results) -> list[Match]:
        """The table beside each run of several nights that is much like it."""
        figure = self._figure_for(table)
        if figure is None:
            return []
        height, end = self._height(table, figure), self._end_for(table)
        starts, longest = [0], _FEW_NIGHTS
        if height > _MORE_THAN_A_NIGHT:
            starts, longest = [0, *range(max(end - _A_SEASON, 1), end - 1)], len(self.nights)
        found = []
        for start in starts:
            for run in self._likely_runs(table, figure, start, longest):
                missed = (self.nights[at] for at in range(len(run), end))
                is_so_far = start == 0 and not any(_shares_players(table, one) for one in missed)
                match = compare(table, run, len(starts) if start else 1, height if is_so_far else 1)
                found += [match] if match and len(match.nights) > 1 else []
            if any(not match.differences for match in found):
                break
        return found

    def single_nights(self, table: Results, expected: NightName | None = None) -> list[Match]:
        """The table beside each night that is like it, and one that it is expected to tell of."""
        like = [self.nights[at] for at in self._index.like(table.figure_facts)]
        found = [compare(table, [one], len(self.nights)) for one in like]
        if expected:
            found.append(compare(table, [self.nights[self._numbers[expected]]]))
        return [match for match in found if match and match.nights[0].called != table.called]

    def summary(self, table: Results, matches: Sequence[Match]) -> Summary | None:
        """What a table sums up, if chance is a poor explanation of a match, or by its height."""
        if best := closest([match for match in matches if match.chance <= SELDOM]):
            nights = best.nights
            how = f"{'nearly ' * bool(best.differences)}match the totals of {best.what}"
        elif nights := self._held_by(table):
            how = f"are about as high as those of {counted(len(nights), 'night')} put together"
        else:
            return None
        is_exact = best is not None and not best.differences
        names = tuple(night.called for night in nights)
        return Summary(table.called, names, is_exact, place_of(table.records), how)

    def _held_by(self, table: Results) -> list[Results]:
        """The season so far, if a table is far too high for a night and has most players' sums."""
        figure, first = self._figure_for(table), table.records.totals[0]
        if figure is None or first.whole_month or first.several_nights:
            return []
        if self._height(table, figure) < _THREE_NIGHTS:
            return []
        earlier = [night for night in self.nights[: self._end_for(table)] if night.figures[figure]]
        typed = table.typed[figure]
        so_far = {p: sum(night.figures[figure].get(p, 0) for night in earlier) for p in typed}
        regulars = [player for player in typed if so_far[player]]
        holding = sum(typed[player] >= _NEARLY * so_far[player] for player in regulars)
        is_held = holding >= max(_FEWEST_PLAYERS, (1 - _FEW) * len(regulars))
        return earlier if is_held and len(earlier) > 1 else []

    def _likely_runs(
        self, table: Results, figure: str, start: int, longest: int
    ) -> list[list[Results]]:
        """The few runs from one night in which the most players make just what the table says.

        Nights are added only until most players have passed their figure, so an ordinary night's
        totals are done with after a night or two, however long the season is.
        """
        typed, rules = table.typed[figure], self._rules
        is_limited = figure == "points" and limits_nights(rules)
        whole = dict.fromkeys(typed, 0)
        counting = dict(whole) if is_limited else whole
        best: dict[str, list[int]] = {}
        ends = []
        for at in range(start, min(start + longest, len(self.nights))):
            made = self.nights[at].figures[figure]
            present = made.keys() & typed.keys()
            if not present:
                continue
            for player in present:
                whole[player] += made[player]
                if is_limited and made[player] >= rules.min_night_points:
                    own = sorted([*best.get(player, ()), made[player]], reverse=True)
                    best[player] = own[: rules.best_nights]
                    counting[player] = sum(best[player])
            agreeing = sum(typed[p] in (whole[p], counting[p]) for p in typed)
            if 2 * agreeing >= len(typed):
                ends.append((agreeing, at + 1))
            if 2 * sum(counting[player] > typed[player] for player in typed) > len(typed):
                break
        return [self.nights[start:end] for _, end in sorted(ends)[-3:] if end - start > 1]

    def _end_for(self, table: Results) -> int:
        """How many nights come before a table. One with no date may be later than all."""
        end = len(self.nights)
        return self._numbers.get(table.called, end) if table.called.date else end

    def _figure_for(self, table: Results) -> str | None:
        """The first rising figure that both a table and the nights give."""
        given = (figure for figure in _RISING if sum(table.typed[figure].values()) > 0)
        return next((figure for figure in given if self._usual_figures(figure)), None)

    def _height(self, table: Results, figure: str) -> float:
        """How many ordinary nights it takes its players to make what a table says."""
        typed, usual = table.typed[figure], self._usual_figures(figure)
        ordinary = sum(usual.get(player, 0) for player in typed)
        return sum(typed[player] for player in typed if player in usual) / max(ordinary, 1)

    def _usual_figures(self, figure: str) -> dict[str, float]:
        """For each player, what everyone made a head on the middling one of their nights."""
        if figure not in self._usual:
            a_head: dict[str, list[float]] = {}
            for made in filter(None, (night.figures[figure] for night in self._as_given)):
                average = sum(made.values()) / len(made)
                for player in made:
                    a_head.setdefault(player, []).append(average)
            self._usual[figure] = {player: median_low(own) for player, own in a_head.items()}
        return self._usual[figure]

    @cached_property
    def _index(self) -> Index:
        index = Index()
        for at, night in enumerate(self._as_given):
            index.add(at, night.figure_facts)
        return index


def _shares_players(one: Results, other: Results) -> bool:
    return not one.by_player.keys().isdisjoint(other.by_player)


def compare(
    table: Results, run: Sequence[Results], tries: int = 1, height: float = 1
) -> Match | None:
    """A table beside the sums of some nights. None if not one figure agrees."""
    nights = [night for night in run if _shares_players(table, night)]
    sums = {player: _totals_of(player, nights, table.rules) for player in table.by_player}
    differences, chance = _weighed(table, sums, min(height, len(nights)))
    return Match(nights, differences, chance * tries, tries) if chance is not None else None


def _totals_of(player: str, nights: Sequence[Results], rules: Rules) -> Totals:
    """A player's `FIGURES` over some nights, and the game points that count."""
    own = [night for night in nights if player in night.by_player]
    sums = added(night.by_player[player] for night in own)
    # A night without game points adds none. It leaves any other sum unknown.
    points = {
        at: n for at, night in enumerate(own) if (n := night.by_player[player].points) is not None
    }
    whole = counting = sum(points.values()) if points or not own else None
    if limits_nights(rules):
        months = {at for at, night in enumerate(own) if night.records.has_month_totals}
        counting = sum(points[at] for at in counting_nights(points, rules, months))
    known = sums._replace(points=whole)._asdict()
    return NO_TOTALS._replace(
        nights=len(own), counted_points=counting, **{f: known[f] for f in FIGURES}
    )


def _weighed(
    table: Results, sums: Mapping[str, Totals], height: float
) -> tuple[list[Difference], float | None]:
    """Where a table differs from some sums, and the chance of its best figure agreeing so well.

    If the sums are a whole season so far, `height` is how many nights' worth the table holds.
    """
    differences, chances = [], []
    for figure in FIGURES:
        agreeing, compared = [], 0
        for player, typed in table.typed[figure].items():
            own = sums.get(player)
            summed = getattr(own, figure) if own else 0
            # Standings may list members who have not played, and only the points that count.
            if summed is None or not (typed or (own and own.nights)):
                continue
            compared += 1
            if own and (typed == summed or (figure == "points" and typed == own.counted_points)):
                agreeing.append(str(typed))
            else:
                differences.append(Difference(player, figure, typed, summed))
        if agreeing:
            chances.append(chance_of(figure, agreeing, compared))
    if not chances:
        return differences, None
    # A float holds no smaller chance than a hundred nights give.
    return differences, min(chances) * _ONE_NIGHT_MORE ** (min(max(height, 1), 100) - 1)


def closest(matches: Sequence[Match]) -> Match | None:
    """The match with the fewest differences, and then the one that chance explains least."""
    return min(matches, key=lambda match: (len(match.differences), match.chance), default=None)


def size_of(table: Results) -> int:
    """The sum of a table's first rising figure."""
    return next(filter(None, (sum(table.typed[figure].values()) for figure in _RISING)), 0)


def summaries_among(nights: Sequence[Results], rules: Rules) -> Iterator[Summary]:
    """The nights that sum up two or more of the others."""
    ledger = Ledger(nights, rules)
    # The smallest first, so that a month's sums are gone before the season's are looked at.
    for table in sorted((one for one in nights if one.records.is_only_totals), key=size_of):
        ledger.take_out(table.called)
        if summary := ledger.summary(table, ledger.runs(table)):
            yield summary
        else:
            ledger.put(table)


def summary_of(
    records: NightRecords, nights: Mapping[NightName, NightRecords], rules: Rules
) -> Summary | None:
    """What a new table sums up among some nights, whatever their dates. One night will do."""
    if not records.is_only_totals:
        return None
    table = Results(NightName("This sheet"), records, rules)
    ledger = Ledger(in_order(nights, rules), rules)
    return ledger.summary(table, [*ledger.runs(table), *ledger.single_nights(table)])


def final_standings(table: Results, season: str, totals: Mapping[str, Totals]) -> Summary | None:
    """The table as a summary, if it is how an earlier season of several nights ended."""
    figure = next((figure for figure in _RISING if table.typed[figure]), "points")
    typed = {player: made for player, made in table.typed[figure].items() if player in totals}
    a_night = sum((getattr(totals[p], figure) or 0) / totals[p].nights for p in typed)
    height = sum(typed.values()) / max(a_night, 1)
    if height <= _MORE_THAN_A_NIGHT:
        return None
    differences, chance = _weighed(table, totals, height)
    if chance is None or chance > SELDOM:
        return None
    how = f"match the final standings of season {season}"
    return Summary(table.called, (), not differences, place_of(table.records), how)


def adds_a_night(table: Table, earlier: Table, nights: int, slips: float = _FEW) -> bool:
    """Whether a table is the sums of so many nights and about one more, but for some `slips`."""
    known = [player for player in table if player in earlier]
    if len(known) < max(3, (1 - _FEW) * len(earlier)):
        return False
    steps = (
        [(getattr(earlier[one], figure), getattr(table[one], figure)) for one in known]
        for figure in ("points", "wins", "games", "pegs")
    )
    given = [own for own in steps if not any(None in step for step in own)]
    falls = {at for own in given for at, (was, now) in enumerate(own) if now < was}
    if not given or len(falls) > slips * len(known):
        return False
    risers = sum(now > was for was, now in given[0])
    # The greatest rise may be a slip too.
    *rest, _ = sorted(given[0], key=lambda step: step[1] - step[0])
    had, rise = sum(was for was, _ in rest), sum(now - was for was, now in rest)
    is_a_night = rise >= _A_NIGHTS_RISE * had / nights
    # A first table may be of many nights, beside which one more is little.
    return (risers > 1 + len(falls) and is_a_night) or (risers > 2 and not falls)
