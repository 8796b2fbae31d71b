"""One ranking for nights and seasons: places, and the reason for each that a tiebreak decided."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

from cribsheets.core.measures import BY_KEY, Measure, Totals, measure_called, shown
from cribsheets.core.model import Side
from cribsheets.core.names import together
from cribsheets.core.wording import all_listed, counted, listed

_MOST_NAMED = 3
"""How many level players a note names before it counts the rest."""

_MOST_IDLE_DECIMALS = 2


class MoreIsBetter:
    """Orders players by their values of one measure."""

    def __init__(self, measure: Measure, totals: Mapping[Side, Totals]) -> None:
        self.key, self.words = measure.key, measure.words
        self._measure, self._totals = measure, totals

    def order(self, level: Sequence[Side]) -> list[list[Side]] | None:
        """Those level, in groups from best to worst; None if it is unknown for any of them."""
        groups: dict[Any, list[Side]] = {}
        for entrant in level:
            groups.setdefault(self._value(entrant), []).append(entrant)
        return None if None in groups else [groups[key] for key in sorted(groups, reverse=True)]

    def is_known_for(self, entrant: Side) -> bool:
        return self._value(entrant) is not None

    def level_on(self, entrant: Side, decimals: int) -> str:
        """The figure that level players share, such as `3 wins`."""
        value = self._value(entrant)
        if self._measure is BY_KEY["counted_points"] and self._is_limited:
            return counted(value, "counted point")
        return self._measure.in_a_sentence(value, decimals)

    def figures(self, one: Sequence[Side], other: Sequence[Side], decimals: int) -> str:
        """What parted two groups, such as `+42 to +17`."""
        values = (self._value(group[0]) for group in (one, other))
        return " to ".join(self._measure.written(value, decimals) for value in values)

    @cached_property
    def _is_limited(self) -> bool:
        return any(totals.has_dropped_points for totals in self._totals.values())

    def _value(self, entrant: Side) -> Any:
        return self._measure.value(self._totals[entrant])


@dataclass
class WhoBeatWhom:
    """Orders players by head to head, the playoffs or a pick. Its methods are as above."""

    key: str
    words: str
    results: Iterable[tuple[str, Iterable[str]]]
    """Each winner, and the beaten. The first of a fixed pair stands for both."""
    unknown: Collection[str] = ()
    """The players whose opponents are not all known."""
    chains: bool = False
    """Whether being ahead of someone is also being ahead of those behind them."""
    played: bool = True
    """Whether there are games to tell of."""

    def order(self, level: Sequence[Side]) -> list[list[Side]] | None:
        if not all(map(self.is_known_for, level)):
            return None
        entrants = {entrant[0]: entrant for entrant in level}
        wins = {name: Counter(self._beaten.get(name, ())) for name in entrants}
        ahead = {
            name: {other for other in won if other in wins and won[other] > wins[other][name]}
            for name, won in wins.items()
        }
        groups = _peeled(_chained(ahead) if self.chains else ahead)
        return [[entrants[name] for name in group] for group in groups]

    def is_known_for(self, entrant: Side) -> bool:
        return entrant[0] not in self.unknown

    def level_on(self, entrant: Side, decimals: int) -> str:
        return ""

    def figures(self, one: Sequence[Side], other: Sequence[Side], decimals: int) -> str:
        if not self.played:
            return ""
        won, lost = self._wins(one, other), self._wins(other, one)
        return f"{counted(won, 'game')} to {lost}" if won != lost else "by a chain of wins"

    def _wins(self, one: Iterable[Side], over: Iterable[Side]) -> int:
        losers = {entrant[0] for entrant in over}
        return sum(name in losers for entrant in one for name in self._beaten.get(entrant[0], ()))

    @cached_property
    def _beaten(self) -> dict[str, list[str]]:
        """Whom each player beat. The results are gone through only when someone is level."""
        beaten: dict[str, list[str]] = {}
        for winner, losers in self.results:
            beaten.setdefault(winner, []).extend(losers)
        return beaten


Criterion = MoreIsBetter | WhoBeatWhom


def decimals_for(averages: Sequence[Fraction | None]) -> int:
    """The fewest decimals that tell every two different neighbours apart."""
    pairs = [
        (a, b)
        for a, b in pairwise(averages)
        if a is not b and a is not None and b is not None and a != b
    ]
    decimals = 1
    while any(shown(a, decimals) == shown(b, decimals) for a, b in pairs):
        decimals += 1
    return decimals


def _chained(ahead: dict[str, set[str]]) -> dict[str, set[str]]:
    """Whom each player is ahead of, along any chain of wins."""
    reached: dict[str, set[str]] = {}
    for name in ahead:
        reached[name], fresh = set(), ahead[name]
        while fresh:
            reached[name] |= fresh
            fresh = set().union(*(ahead[other] for other in fresh)) - reached[name]
    # A circle puts nobody in it ahead.
    return {name: {o for o in them if name not in reached[o]} for name, them in reached.items()}


def _peeled(ahead: dict[str, set[str]]) -> list[list[str]]:
    """Groups, best first, made by taking off whoever is ahead of all the rest, or behind them."""
    rest = dict.fromkeys(ahead)
    top: list[list[str]] = []
    bottom: list[list[str]] = []
    while len(rest) > 1:
        first = [a for a in rest if all(b in ahead[a] for b in rest if b != a)]
        last = [b for b in rest if all(b in ahead[a] for a in rest if a != b)]
        if not first and not last:
            break
        top.append(first)
        bottom.append(last)
        for name in first + last:
            del rest[name]
    return [group for group in (*top, list(rest), *reversed(bottom)) if group]


class Tiebreak(NamedTuple):
    """What parted a row from the one above or below it, when the first measure left them level."""

    key: str
    """A measure's key, `playoff` or `pick`."""
    words: str
    is_ahead: bool
    others: tuple[str, ...]
    """The names in that other place."""
    figures: str
    """This row's and then theirs, such as `+42 to +17`. A pick has none."""
    level_with: str
    """Such as `Level with Ben`."""
    level_on: str
    """Such as ` on 4 game points`."""

    @property
    def reason(self) -> str:
        """Such as `ahead on spread, +42 to +17`."""
        clause = f"{'ahead' if self.is_ahead else 'behind'} on {self.words}"
        return f"{clause}, {self.figures}" if self.figures else clause

    @property
    def sentence(self) -> str:
        return f"{self.level_with}{self.level_on}; {self.reason}."


class Apart(Enum):
    """Why someone is listed with no place."""

    NO_GAME = auto()
    GUEST = auto()
    NOTHING_COUNTS = auto()
    """All of their results add only attendance."""
    TOO_FEW = auto()
    """Too few games, or too few nights."""


class Standing(NamedTuple):
    """One row of a ranking."""

    place: int | None
    """None for someone listed apart."""
    players: Side
    """One player, or a fixed pair."""
    totals: Totals
    wall_note: str = ""
    """Why the row stands where it does, for anyone to read."""
    shared: bool = False
    tiebreaks: tuple[Tiebreak, ...] = ()
    """With the place above, and then with the place below."""
    to_settle: str = ""
    """What the secretary can do about a shared place."""
    apart: Apart | None = None
    """Why it has no place."""

    @property
    def name(self) -> str:
        return together(self.players)

    @property
    def note(self) -> str:
        """The whole note, as scripts get it."""
        return f"{self.wall_note} {self.to_settle}".strip()


@dataclass(frozen=True)
class Ranking:
    """The places of a night or a season, and what they went by."""

    rows: list[Standing]
    """Those placed, best first, and then those listed apart."""
    order: tuple[str, ...]
    """The measures that were applied."""
    decimals: int
    """How many the averages need."""
    wanted: tuple[str, ...]
    """The order in the rules. It differs from `order` where the sheets do not give its start."""
    went_by: tuple[Measure, ...]
    """The measures of `order` that are known for anyone who has a place."""
    points_name: str | None
    has_a_winner: bool = True
    """False for the totals of several nights, which stand in the place of one."""

    @property
    def winners(self) -> list[Standing]:
        return [row for row in self.rows if row.place == 1 and self.has_a_winner]

    @property
    def is_limited(self) -> bool:
        """Whether some of anyone's game points do not count."""
        return any(row.totals.has_dropped_points for row in self.rows)

    @property
    def to_settle(self) -> str:
        """What the secretary can do about the shared places; empty if there are none."""
        return next((row.to_settle for row in self.rows if row.shared), "")

    def measure(self, key: str) -> Measure:
        """A measure, in the club's own words."""
        return measure_called(key, self.points_name)

    @property
    def decimals_to_read(self) -> int:
        """The decimals for a reader: few, where no average decides anything."""
        if any(self.measure(key).average_of for key in self.order):
            return self.decimals
        return min(self.decimals, _MOST_IDLE_DECIMALS)

    def average(self, row: Standing) -> str | None:
        """A row's game points a game, with every decimal that tells it from its neighbours."""
        value = row.totals.points_per_game
        return None if value is None else shown(value, self.decimals)


class Tier(NamedTuple):
    """Entrants who share a place."""

    entrants: list[Side]
    parted_at: int
    """The number of the criterion that parted them from the tier above."""
    passed_over: frozenset[int]
    """The numbers of the criteria that were unknown for one of those level."""


def tiers_of(entrants: Sequence[Side], criteria: Sequence[Criterion]) -> list[Tier]:
    """The entrants from best to worst. Those whom no criterion parts keep their order."""
    return list(_split(Tier(list(entrants), 0, frozenset()), criteria, 0)) if entrants else []


def _split(tier: Tier, criteria: Sequence[Criterion], at: int) -> Iterator[Tier]:
    """What a tier becomes under the criteria from this number on."""
    if len(tier.entrants) == 1 or at == len(criteria):
        yield tier
        return
    groups = criteria[at].order(tier.entrants)
    if groups is None:
        yield from _split(tier._replace(passed_over=tier.passed_over | {at}), criteria, at + 1)
        return
    best, *rest = groups
    yield from _split(tier._replace(entrants=best), criteria, at + 1)
    for group in rest:
        yield from _split(Tier(group, at, tier.passed_over), criteria, at + 1)


def placed_rows(
    tiers: Sequence[Tier],
    totals: Mapping[Side, Totals],
    criteria: Sequence[Criterion],
    decimals: int,
    to_settle: str,
) -> list[Standing]:
    """A row for each entrant, with its place and the reasons for it."""
    rows: list[Standing] = []
    for number, tier in enumerate(tiers):
        place, is_shared = len(rows) + 1, len(tier.entrants) > 1
        tiebreaks = tuple(_tiebreaks(tiers, number, criteria, decimals))
        said = list(tiebreaks)
        # Figures that are shared with both neighbours are said once.
        if len(said) == 2 and said[0].key == said[1].key:
            said[1] = said[1]._replace(level_on=" too")
        reasons = " ".join(tiebreak.sentence for tiebreak in said)
        for entrant in tier.entrants:
            row = Standing(place, entrant, totals[entrant], reasons, tiebreaks=tiebreaks)
            if is_shared:
                others = [other for other in tier.entrants[: _MOST_NAMED + 1] if other != entrant]
                level = _level_with(others, len(tier.entrants) - 1)
                note = f"{reasons} {level}{_figures_shared(tier, criteria, decimals)}.".strip()
                row = row._replace(wall_note=note, shared=True, to_settle=to_settle)
            rows.append(row)
    return rows


def _tiebreaks(
    tiers: Sequence[Tier], number: int, criteria: Sequence[Criterion], decimals: int
) -> Iterator[Tiebreak]:
    """One for each neighbouring tier that the first criterion left level with this one."""
    tier = tiers[number]
    for beside in (number - 1, number + 1):
        lower = max(number, beside)
        if lower < len(tiers) and (at := tiers[lower].parted_at):
            others = tiers[beside].entrants
            yield Tiebreak(
                key=criteria[at].key,
                words=criteria[at].words,
                is_ahead=beside > number,
                others=tuple(map(together, others)),
                figures=criteria[at].figures(tier.entrants, others, decimals),
                level_with=_level_with(others, len(others)),
                level_on=_figures_shared(tier, criteria[:at], decimals),
            )


def _level_with(others: Sequence[Side], count: int) -> str:
    """Such as `Level with Ada, Ben and 3 others`, given the first few of so many entrants."""
    names = [together(other) for other in others]
    if count > _MOST_NAMED:
        named = _MOST_NAMED - 1
        names = [*names[:named], f"{count - named:,} others"]
    return f"Level with {listed(names)}"


def _figures_shared(tier: Tier, tried: Sequence[Criterion], decimals: int) -> str:
    """Such as ` on 4 game points and 2 wins (spread not known)`."""
    figures, unknown = [], []
    for at, criterion in enumerate(tried):
        if at in tier.passed_over:
            unknown.append(criterion.words)
        elif figure := criterion.level_on(tier.entrants[0], decimals):
            figures.append(figure)
    text = f" on {all_listed(figures)}" if figures else ""
    if unknown:
        text += f" ({all_listed(unknown)} not known)"
    return text
