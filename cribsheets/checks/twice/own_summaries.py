"""Leaving out the tables, among sheets read together, that only sum up the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from cribsheets.checks.gathered import (
    FIGURE_WORDS,
    as_one_night,
    by_night,
    leaving_out,
    place_of_figure,
)
from cribsheets.checks.twice.likeness import SELDOM, Results
from cribsheets.checks.twice.sums import Ledger, Match, closest, compare, size_of, summary_question
from cribsheets.core.model import NightName, Source
from cribsheets.core.problems import Problem, question
from cribsheets.core.rules import Rules
from cribsheets.core.wording import listed
from cribsheets.sheets.dates import week_called, whole_date
from cribsheets.sheets.dating import By, NightPart

_BEYOND_DOUBT = SELDOM**2
"""Only so small a chance lets a table be left out unasked, if it could well be a night."""
_NAMELESS, _NAMED, _DATED, _GAMES = range(4)
"""How surely something is a night of its own. The less sure sums up the surer."""


def without_summaries(
    parts: Sequence[NightPart], rules: Rules, problems: list[Problem]
) -> list[NightPart]:
    """The parts that count, less the totals that only sum up other sheets."""
    # One player's row is no summary of a room. It is compared with their games, if they have any.
    tables = [part for part in parts if len(part.records.totals) > 1 and part.is_totals]
    if not tables:
        return list(parts)
    found = _Tables(parts, tables, rules)
    kept = [
        replace(part, called=found.joining[part]) if part in found.joining else part
        for part in parts
        if part not in found.sums
    ]
    doubtful = set(_unexplained(kept, {part.source for part in found.sums}))
    if any(part.records.lost_rows for part in parts if not part.is_totals):
        # No sum can match until those errors are mended, so whatever may be one waits.
        return [part for part in kept if part not in doubtful]
    problems += [_disagreement(p, match) for p, match in found.sums.items() if match.differences]
    unasked: dict[Source, list[NightName]] = {}
    for part in kept:
        if part in doubtful and part not in found.asked_as_nights:
            unasked.setdefault(part.source, []).append(part.called)
    for source, nights in unasked.items():
        names = listed(night.name for night in nights)
        what = f"These undated figures match no other sheet, so they would count as {names}."
        problems.append(summary_question(nights[0], source.place(), what, leaving_out(source)))
    return kept


class _Tables:
    """What each table of totals is, among the other sheets."""

    def __init__(self, parts: Sequence[NightPart], tables: Sequence[NightPart], rules: Rules):
        self.sums: dict[NightPart, Match] = {}
        """Those that are the sums of others, exactly or nearly."""
        self.joining: dict[NightPart, NightName] = {}
        """Undated totals of a whole room, and the night whose few typed games they complete."""
        self.asked_as_nights: set[NightPart] = set()
        """Those that stay, and that `counted_twice` will take for summaries."""
        self._rules = rules
        self._tables = {part: Results(part.called, part.records, rules) for part in tables}
        sizes = {part: size_of(table) for part, table in self._tables.items()}
        # A night's figures are those of its games, or else of its smallest table.
        self._parts = {
            called: sorted(own, key=lambda part: sizes.get(part, 0))
            for called, own in by_night(parts).items()
        }
        nights = [self._night(called, own) for called, own in self._parts.items()]
        # A table with no name may be the sums of any nights, so it comes after them all.
        nights.sort(key=lambda night: _sureness(night) == _NAMELESS)
        self._sure = [night.called for night in nights if _sureness(night) >= _DATED]
        self._ledger = Ledger(nights, rules)
        # The smallest first, so that a month's sums are gone before the season's are looked at.
        guesses = {part: self._identify(part) for part in sorted(tables, key=sizes.__getitem__)}
        # Figures too few to tell by themselves will do, if most of their table is as expected.
        columns = Counter(part.source for part in tables)
        matching = Counter(part.source for part in tables if guesses[part] or part in self.sums)
        for part, guess in guesses.items():
            if guess and 2 * matching[part.source] > columns[part.source]:
                self.sums[part] = guess

    def _identify(self, part: NightPart) -> Match | None:
        """Note what a table is. If that is not sure, return any exact match that was expected."""
        table, own, ledger = self._tables[part], self._parts[part.called], self._ledger
        rest = self._night(part.called, [other for other in own if other is not part])
        clashes = not rest.by_player.keys().isdisjoint(table.by_player)
        if clashes and (same := compare(table, [rest])) and not same.differences:
            # Fuller totals stay with their night, whose checks have a use for them.
            if all(total.is_bare for total in part.records.totals):
                self.sums[part] = same
            return None
        ledger.put(rest)
        runs = ledger.runs(table)
        matches = [*runs, *self._single_nights(part)]
        likely = [match for match in matches if clashes or _is_likely(table, match)]
        sure = [match for match in likely if match.chance <= SELDOM]
        # No table sums up a night that is later than its own date.
        dated = part.called.date or date.max
        earlier = (one for one in matches if (one.nights[-1].called.date or dated) <= dated)
        sure += [match for match in earlier if match.chance <= _BEYOND_DOUBT]
        if best := closest(sure):
            self.sums[part] = best
            own.remove(part)
            return None
        if ledger.summary(table, runs):
            self.asked_as_nights.add(part)
        ledger.put(self._night(part.called, own))
        return next((one for one in likely if one.tries == 1 and not one.differences), None)

    def _single_nights(self, part: NightPart) -> list[Match]:
        """A table beside each night that it may tell of under another name or date."""
        table, week = self._tables[part], week_called(part.called.name)
        # Standings may be named for the day on which they were saved, but no row or tab is.
        if part.called.date and part.by in (By.CELL, By.TAB):
            return []
        # Week 3 is expected to be the third night, and any other table to be the last.
        number = int(week.split()[-1]) if week else len(self._sure)
        expected = self._sure[number - 1] if 0 < number <= len(self._sure) else None
        matches = []
        for match in self._ledger.single_nights(table, expected):
            (night,) = match.nights
            spreads = night.figures["spread"].items()
            if (
                not part.called.date
                and len(spreads) > 1
                and spreads < table.figures["spread"].items()
            ):
                self.joining[part] = night.called
                return []
            # Two of a kind are for the test of likeness.
            are_weeks = week and week_called(night.called.name)
            if _sureness(night) > _sureness(table) and not are_weeks:
                matches.append(match)
        return matches

    def _night(self, called: NightName, parts: Sequence[NightPart]) -> Results:
        if len(parts) == 1 and parts[0] in self._tables:
            return self._tables[parts[0]]
        return Results(called, as_one_night([part.records for part in parts]), self._rules)


def _sureness(night: Results) -> int:
    """How surely something is a night of its own, from `_NAMELESS` up to `_GAMES`."""
    if not night.records.is_only_totals:
        return _GAMES
    if night.called.date:
        return _DATED
    return _NAMED if week_called(night.called.name) or whole_date(night.called.name) else _NAMELESS


def _is_likely(table: Results, match: Match) -> bool:
    """Whether a table would be taken for the sums of these nights by its name, or lack of one."""
    own = _sureness(table)
    could_be = own == _NAMELESS or (own == _NAMED and len(match.nights) == 1)
    return could_be and all(_sureness(night) > own for night in match.nights)


def _unexplained(parts: Sequence[NightPart], partly_sums: set[Source]) -> Iterator[NightPart]:
    """The undated tables that match nothing, and stand where a summary would."""
    with_dated_games = {p.source.file for p in parts if p.called.date and not p.is_totals}
    has_sure_nights = any(part.called.date or not part.is_totals for part in parts)
    for called, (part, *others) in by_night(parts).items():
        if called.date or others or not part.is_totals:
            continue
        is_beside_others = part.source.file in with_dated_games or part.source in partly_sums
        is_nameless = part.by is By.NOTHING and not week_called(called.name)
        if is_beside_others or (has_sure_nights and is_nameless):
            yield part


def _disagreement(part: NightPart, match: Match) -> Problem:
    """The question about a table that is nearly the sums of other sheets."""
    first = match.differences[0]
    total = next(total for total in part.records.totals if total.player == first.player)
    players = listed(dict.fromkeys(one.player for one in match.differences))
    return question(
        "summary-disagrees",
        place_of_figure(total, first.figure),
        f"This looks like your own summary of {match.what}, but it differs for {players}: "
        f"{first.player} has {first.typed} here for {FIGURE_WORDS[first.figure]}, and "
        f"{first.summed} there.",
        "Correct whichever is wrong.",
        about=f"{players} in {part.called.name}",
        right="The other sheets are right: leave this out",
    )
