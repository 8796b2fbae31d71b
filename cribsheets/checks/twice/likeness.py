"""The test of likeness: the same night twice, in any layout, even with a few figures mended.

Results do repeat by chance, the more so in a long season, in a small room, and between two people
who play every day. This test, and that of sums, go by `chance_of` and by `SELDOM`.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

from cribsheets.checks.gathered import leaving_out, place_of
from cribsheets.core.figures import Figures, added, of_line, of_total
from cribsheets.core.model import COUNTED, Kind, NightName, NightRecords, Side, time_order
from cribsheets.core.problems import Problem, question
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import card_figures, lines_of
from cribsheets.core.wording import counted

SELDOM = 1 / 1000
"""Chance is a poor explanation of what it would bring about on fewer nights than this."""
_SAME_DRAW = 1 / 50
"""The chance that the same people meet on two nights, unless a third shows it to be a rotation."""
_NIGHTS_A_FACT = 40
"""How many of the latest nights are looked at for one fact. Its rarer facts find an older night."""
_LIKELIEST = 3

FIGURES = ("points", "wins", "spread", "pegs")
SCORES, WINNERS, MARKS = "scored games", "winners", "marks"
KINDS = (SCORES, "spread", "pegs", WINNERS, MARKS, "points", "wins")
"""The kinds of fact, with those that agree least by chance first."""

Facts = Mapping[str, Collection[str]]
"""A night's facts of each kind. A fact is whom it is about, a tab, and what it says of them."""
_ByFigure = dict[str, dict[str, int]]
"""For each of the `FIGURES`, what each player made. An unknown figure is left out."""


class Results:
    """A night's records, or one table's, taken at their word. Each form is made only if needed."""

    def __init__(self, called: NightName, records: NightRecords, rules: Rules) -> None:
        self.called, self.records, self.rules = called, records, rules

    @cached_property
    def by_player(self) -> dict[str, Figures]:
        """Each player's figures: by their games if they have any, or else by their first total."""
        games: dict[str, list[Figures]] = {}
        for game in (one for one in self.records.games if one.kind in COUNTED):
            for line in lines_of(game, self.rules):
                games.setdefault(line.player, []).append(of_line(line))
        for typed in (one for one in self.records.card_lines if one.kind in COUNTED):
            points, wins, spread = card_figures(typed, self.rules)
            pegs = typed.game_to + min(spread, 0) if spread else None
            for player in typed.holders:
                games.setdefault(player, []).append(
                    Figures(1, wins, points, spread or None, pegs=pegs)
                )
        sums = {player: added(own) for player, own in games.items()}
        for total in self.records.totals:
            own = Figures(points=total.points) if total.is_bare else of_total(total, self.rules)
            sums.setdefault(total.player, own)
        return sums

    @cached_property
    def figures(self) -> _ByFigure:
        rows = self.by_player.items()
        return {
            figure: {
                player: made for player, own in rows if (made := getattr(own, figure)) is not None
            }
            for figure in FIGURES
        }

    @cached_property
    def typed(self) -> _ByFigure:
        """Its figures, less game points that only come of counting wins and so may lack skunks."""
        totals = self.records.totals if self.records.is_only_totals else []
        if totals and all(one.points is None and one.skunks_given is None for one in totals):
            return self.figures | {"points": {}}
        return self.figures

    @cached_property
    def scores(self) -> frozenset[str]:
        """Who beat whom by how much. It is empty unless most of the games say."""
        games = [game for game in self.records.games if game.kind is Kind.PLAYED]
        scored = [game for game in games if game.pegs]
        facts = {_score(g.players, g.winners, g.game_to - max(g.pegs)) for g in scored}
        holders = {player for line in self.records.card_lines for player in line.holders}
        for line in self.records.card_lines:
            opponent = line.opponents[0] if line.opponents and line.kind is Kind.PLAYED else ""
            # A game is taken from the winner's card if that was typed. A seat's number is no name.
            is_taken = (
                opponent and not opponent.isdigit() and (line.says_won or opponent not in holders)
            )
            if is_taken and (spread := card_figures(line, self.rules)[2]):
                winners = line.side if spread > 0 else line.opponents
                facts.add(_score(line.players, winners, abs(spread)))
        return frozenset(facts if 2 * len(scored) >= len(games) else ())

    @cached_property
    def facts(self) -> Facts:
        """All that the night can be known again by."""
        meetings: Counter[str] = Counter()
        winners = set()
        for game in (one for one in self.records.games if one.kind is Kind.PLAYED):
            players = " & ".join(sorted(game.players))
            meetings[players] += 1
            winners.add(f"{players} {meetings[players]}\t{min(game.winners)}")
        tallies = (total for total in self.records.totals if total.by_game)
        marks = {f"{row.player}\t{' '.join(filter(None, row.by_game))}" for row in tallies}
        facts = {SCORES: self.scores, WINNERS: frozenset(winners), MARKS: frozenset(marks)}
        return {kind: found for kind, found in facts.items() if found} | self.figure_facts

    @cached_property
    def figure_facts(self) -> dict[str, frozenset[str]]:
        return {
            figure: frozenset(f"{player}\t{number}" for player, number in made.items())
            for figure, made in self.typed.items()
            if made
        }

    @property
    def best_facts(self) -> Facts:
        """Its scored games alone if it has any, which saves adding up anyone's figures."""
        return {SCORES: self.scores} if self.scores else self.facts


class Repeat(NamedTuple):
    """A night that looks like an earlier one."""

    night: NightName
    other: NightName
    in_common: int
    """How many games, or players' totals, are the same in both."""

    @property
    def about(self) -> str:
        return f"{self.other.name} and {self.night.name}"

    def question(self, nights: Mapping[NightName, NightRecords]) -> Problem:
        """The question, which points at the later night, or else at the one that has no date."""
        copy = self.other if self.night.date and not self.other.date else self.night
        return question(
            "repeated-night",
            place_of(nights[copy]),
            f"{self.night.name} has {counted(self.in_common, 'result')} in common with "
            f"{self.other.name}, so the same night may be counted twice.",
            "If it is one night, keep only the copy that has the right date and results.",
            *([] if copy.date else [leaving_out(nights[copy].every_record()[0].source)]),
            about=self.about,
            right="They are two nights",
        )


class Index:
    """Nights by their facts, so that a look-up costs the same however many there are."""

    def __init__(self) -> None:
        self._holders: dict[str, dict[str, list[int]]] = {kind: {} for kind in KINDS}

    def add(self, number: int, facts: Facts) -> None:
        for kind in facts.keys() & KINDS:
            holders = self._holders[kind]
            for fact in facts[kind]:
                holders.setdefault(fact, []).append(number)

    def like(self, facts: Facts) -> list[int]:
        """The numbers of the few nights that have the most of these facts, the latest first."""
        found: set[int] = set()
        for kind in facts:
            filed = filter(None, map(self._holders[kind].get, facts[kind]))
            shared = Counter(chain.from_iterable(own[-_NIGHTS_A_FACT:] for own in filed))
            best = sorted(zip(shared.values(), shared, strict=True))[-_LIKELIEST:]
            found.update(number for count, number in best if count > 1)
        return sorted(found, reverse=True)


def in_order(nights: Mapping[NightName, NightRecords], rules: Rules) -> list[Results]:
    """The results of each night, the earliest first."""
    return [Results(called, nights[called], rules) for called in sorted(nights, key=time_order)]


def are_alike(one: NightRecords, other: NightRecords, rules: Rules) -> bool:
    """Whether two lots of records are one night, though a few figures may have been mended."""
    mine, theirs = (Results(NightName(""), records, rules).facts for records in (one, other))
    return in_common(mine, theirs) > 0


def facts_to_compare(nights: Sequence[Results], earlier: Sequence[Facts] = ()) -> list[Facts]:
    """Each night's facts, of no more kinds than it takes to compare it with any other."""
    if all(SCORES in facts for facts in earlier) and all(night.scores for night in nights):
        return [night.best_facts for night in nights]
    facts = [night.facts for night in nights]
    best = {next(kind for kind in KINDS if kind in one) for one in (*facts, *earlier) if one}
    if len(best) > 1:
        return facts
    return [{kind: one[kind] for kind in best if one} for one in facts]


def repeats_among(
    nights: Sequence[Results], earlier: Mapping[NightName, Facts] | None = None
) -> Iterator[Repeat]:
    """Each night that repeats one before it, or one of some earlier seasons' nights."""
    earlier = earlier or {}
    names = [*earlier, *(night.called for night in nights)]
    if len(names) <= 1:
        return
    facts = [*earlier.values(), *facts_to_compare(nights, list(earlier.values()))]
    index, draws = Index(), cache(lambda: Counter(map(_draw_of, facts)))
    # Of the earlier seasons' many facts, only those are filed that will be looked up.
    wanted = {fact for own in facts[len(earlier) :] for kind in own for fact in own[kind]}
    for at, own in enumerate(earlier.values()):
        index.add(at, {kind: wanted.intersection(own[kind]) for kind in own})
    for at, own in enumerate(facts[len(earlier) :], len(earlier)):
        for other in index.like(own):
            # A wrong date is seldom far off, and each night between is one more try for chance.
            shared = in_common(own, facts[other], at - other)
            if shared and draws()[_draw_of(own)] > 2:
                shared = in_common(own, facts[other], at - other, is_rotation=True)
            if shared:
                yield Repeat(names[at], names[other], shared)
                break
        index.add(at, own)


def in_common(one: Facts, other: Facts, tries: float = 1, is_rotation: bool = False) -> int:
    """How many results two nights share, or 0 if chance might do as much in so many tries."""
    kind = next((kind for kind in KINDS if kind in one and kind in other), None)
    if kind is None:
        return 0
    fewer, more = sorted((one[kind], other[kind]), key=len)
    shared = frozenset(fewer).intersection(more)
    if 2 * len(shared) < len(fewer):
        return 0
    meetings = Counter(map(_subject_of, more))
    usual = sum(meetings[_subject_of(fact)] for fact in shared) / len(shared)
    chance = chance_of(kind, [fact.rpartition("\t")[2] for fact in shared], len(fewer), usual)
    if kind in (SCORES, WINNERS) and not is_rotation and _draw_of(one) == _draw_of(other):
        chance *= _SAME_DRAW
    return len(shared) if chance * tries <= SELDOM else 0


def _draw_of(facts: Facts) -> frozenset[str]:
    """Who met whom."""
    return frozenset(map(_subject_of, facts.get(WINNERS) or facts.get(SCORES, ())))


@lru_cache(maxsize=1 << 13)  # A season's games, which each check of a club goes over twice.
def _score(players: Side, winners: Side, margin: int) -> str:
    return f"{' & '.join(sorted(players))}\t{' & '.join(sorted(winners))} {margin}"


def _subject_of(fact: str) -> str:
    return fact.rpartition("\t")[0]


def chance_of(kind: str, agreeing: Collection[str], compared: int, meetings: float = 1) -> float:
    """The chance that so many facts would agree, given what those say and how many were compared.

    It is infinite unless at least two agree, and at least half. Players who met several times
    had as many `meetings` in which to repeat a score.
    """
    if len(agreeing) < max(2, compared / 2):
        return math.inf
    separate, each = _evidence(kind, agreeing)
    ways = math.comb(separate + compared - len(agreeing), separate)
    each = 1 - (1 - each) ** meetings
    # As logarithms, because a large room gives numbers too great for a float.
    return math.exp(min(math.log(ways) + separate * math.log(each), 0))


def _evidence(kind: str, said: Collection[str]) -> tuple[int, float]:
    """How many of some facts could have fallen out separately, and the chance of each."""
    if kind == SCORES:
        # Two games have the same winner half the time, and the same peg about one time in 37.
        return len(said), 1 / 75
    if kind == WINNERS:
        return len(said), 1 / 2
    if kind == MARKS:
        # A tally tells of each game twice, so its last row is no news.
        return len(set(said)) - 1, 0.7 ** min(len(row.split()) for row in said)
    # Partners share a figure, opponents mirror a spread, and a room's last spread is no news.
    made = Counter(map(int, said))
    usual = sum(map(abs, made.elements())) / len(said)
    if kind == "spread":
        separate = min(len(set(map(abs, made))), len(made) - (sum(made) == 0))
        return separate, 1 / max(50, 3.5 * usual)
    if kind == "pegs":
        return len(made), 1 / 30
    # Game points and wins are often level, and range only as the root of the number of games.
    is_in_pairs = all(times % 2 == 0 for times in made.values())
    steps = max(usual / (math.gcd(*made) or 1), 0.5)
    return len(said) // 2 if is_in_pairs else len(said) - 1, 0.4 / math.sqrt(steps)
