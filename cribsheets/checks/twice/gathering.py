"""Putting the tables that were read together into nights, so that none counts twice."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations
from pathlib import Path

from cribsheets.checks.gathered import (
    FIGURE_WORDS,
    as_one_night,
    by_night,
    leaving_out,
    place_of_figure,
)
from cribsheets.checks.twice.likeness import SELDOM, Results, facts_to_compare, in_common
from cribsheets.checks.twice.sums import Ledger, Match, closest, compare, size_of, summary_question
from cribsheets.core.model import Game, Kind, NightName, NightRecords, Source
from cribsheets.core.names import name_key
from cribsheets.core.problems import Problem, ToFill, answer, question, row_error
from cribsheets.core.rules import Rules
from cribsheets.core.wording import listed
from cribsheets.sheets.dates import week_called, whole_date
from cribsheets.sheets.dating import By, NightPart
from cribsheets.sheets.doubts.tables import bringing_forward

_MOST_ROUNDS = 24
"""A table is compared with so many of the latest that have one of its players."""

_BEYOND_DOUBT = SELDOM**2
"""Only so small a chance lets a table be left out unasked, if it could well be a night."""
_NAMELESS, _NAMED, _DATED, _GAMES = range(4)
"""How surely something is a night of its own. The less sure sums up the surer."""


def gather_nights(
    parts: Sequence[NightPart], rules: Rules, stored: bool, problems: list[Problem]
) -> dict[NightName, NightRecords]:
    """Each night's records: the undated first, as they were met, and then the others by date."""
    if not stored:
        parts = _like_named_nights_apart(_with_years(parts, problems))
    if not stored and len({part.source for part in parts}) > 1:
        parts = _without_copies(parts, rules, problems)
        parts = without_summaries(parts, rules, problems)
        parts = _shared_dates_apart(parts, problems)
        problems += _strangers(parts)
    nights = by_night(parts).items()
    return {called: as_one_night([part.records for part in own]) for called, own in nights}


def _renamed(parts: Sequence[NightPart], names: Mapping[NightPart, NightName]) -> list[NightPart]:
    return [replace(part, called=names[part]) if part in names else part for part in parts]


def _in_the_rounds(part: NightPart) -> set[str]:
    """Who played, leaving playoffs aside: those are often typed on a tab of their own."""
    records = part.records
    games = (game for game in records.games if game.kind is not Kind.PLAYOFF)
    players = {player for game in games for player in game.players}
    players.update(player for line in records.card_lines for player in line.holders)
    players.update(total.player for total in records.totals)
    return players


def _rounds(part: NightPart) -> set[str]:
    """The rounds that a part has. It is empty unless every row says."""
    rounds = {row.round for row in part.records.games}
    rounds.update(row.round for row in part.records.card_lines)
    return set() if "" in rounds else rounds


def _are_other_rounds(one: NightPart, other: NightPart) -> bool:
    mine, theirs = _rounds(one), _rounds(other)
    return bool(mine and theirs) and mine.isdisjoint(theirs)


def _with_years(parts: Sequence[NightPart], problems: list[Problem]) -> list[NightPart]:
    """The parts, with a grid's 3-Sep as the others' 3 September. Two sets of games stay apart."""
    yearless = [part for part in parts if not part.called.date and whole_date(part.called.name)]
    if not yearless:
        return list(parts)
    by_day: dict[tuple[int, int], list[NightName]] = {}
    for called in dict.fromkeys(p.called for p in parts if p.called.date or not p.is_totals):
        for day in _days_of_the_year(called):
            by_day.setdefault(day, []).append(called)
    names: dict[NightPart, NightName] = {}
    for part in yearless:
        on_its_day = (n for day in _days_of_the_year(part.called) for n in by_day.get(day, ()))
        others = [called for called in dict.fromkeys(on_its_day) if called != part.called]
        if part.is_totals and len(others) == 1:
            names[part] = others[0]
        # Of two that both lack a year, only one need say so.
        elif others and (others[0].date or others[0].name < part.called.name):
            problems.append(_no_year(part, others[0]))
    return _renamed(parts, names)


def _no_year(part: NightPart, other: NightName) -> Problem:
    return question(
        "several-dates",
        part.source.place(None, "date"),
        f"{part.called.name} has no year, so it is a different night from {other.name}.",
        "If they are one night, type both dates in full.",
        about=part.called.name,
        right="They are two nights",
    )


def _days_of_the_year(called: NightName) -> list[tuple[int, int]]:
    """The month and day of each way to read a night's name."""
    if called.date:
        return [(called.date.month, called.date.day)]
    written = whole_date(called.name)
    readings = written.readings().values() if written else ()
    return list(dict.fromkeys((day.month, day.day) for day in readings))


def _like_named_nights_apart(parts: Sequence[NightPart]) -> list[NightPart]:
    """The parts, with two files' Week 1 as two nights. A grid's Week 1 is the games' own."""
    names: dict[NightPart, NightName] = {}
    files: dict[tuple[NightName, str | None], dict[str, str]] = {}
    for part in parts:
        if part.called.date:
            continue
        kind = part.source.layout if part.is_totals else None
        labels = files.setdefault((part.called, kind), {})
        file = part.source.file
        if file not in labels:
            stem = Path(file).stem
            is_taken = any(Path(other).stem == stem for other in labels)
            labels[file] = str(len(labels) + 1) if is_taken else stem
        if file != next(iter(labels)):
            names[part] = NightName(f"{part.called.name} ({labels[file]})")
    return _renamed(parts, names)


def _shared_dates_apart(parts: Sequence[NightPart], problems: list[Problem]) -> list[NightPart]:
    """The parts, with a question where tabs of the same players take one date from elsewhere."""
    names: dict[NightPart, NightName] = {}
    groups: dict[tuple[str, NightName], list[NightPart]] = {}
    for part in parts:
        if part.by in (By.TITLE, By.FILE) and not part.is_totals:
            groups.setdefault((part.source.file, part.called), []).append(part)
    for (_, called), group in groups.items():
        for one, other in combinations(group, 2):
            is_one_night = one.source.tab == other.source.tab or _are_other_rounds(one, other)
            if is_one_night or _in_the_rounds(one).isdisjoint(_in_the_rounds(other)):
                continue
            # With the same rounds on both, one night would clash with itself row after row.
            are_two = bool(_rounds(one) & _rounds(other))
            if are_two:
                names |= {p: NightName(f"{called.name} {p.source.tab}") for p in group[1:]}
            problems.append(_shared_date(one, other, are_two))
            break
    return _renamed(parts, names)


def _shared_date(one: NightPart, other: NightPart, are_two: bool) -> Problem:
    return question(
        "one-night-or-two",
        other.source.place(),
        f"This tab and tab {one.source.tab} share players and the date {one.called.name}.",
        "If they are two nights, date each tab. If they are one, number the rounds through both.",
        about=one.called.name,
        right="They are two nights" if are_two else "They are one night",
    )


def _strangers(parts: Sequence[NightPart]) -> Iterator[Problem]:
    """A question about undated sheets that may be the tables, or the cards, of one night."""
    undated = by_night([part for part in parts if part.by is By.NOTHING])
    players = {called: set().union(*map(_in_the_rounds, own)) for called, own in undated.items()}
    players = {called: own for called, own in players.items() if own}  # Less any of playoffs.
    nights = Counter(player for own in players.values() for player in own)
    alone = [called for called, own in players.items() if all(nights[p] == 1 for p in own)]
    names = alone or [card.called for card in _cards_among([own[0] for own in undated.values()])]
    if not names or len(players) < 2:
        return
    how = "have each other's games, as players' cards do"
    if alone:
        how = f"{'has' if len(alone) == 1 else 'have'} no player in common with any other"
    yield question(
        "one-night-or-two",
        undated[names[-1]][0].source.place(),
        f"Each undated sheet is a night of its own, but {listed(c.name for c in names)} {how}.",
        "",
        answer("They are all one night", date=ToFill("YYYY-MM-DD")),
        about=names[-1].name,
        right="They are different nights",
    )


def _cards_among(parts: Sequence[NightPart]) -> dict[NightPart, frozenset[str]]:
    """The tables of games that are each one side's card and bear each other out, and whose."""
    by_owner: dict[frozenset[str], NightPart] = {}
    for part in (one for one in parts if one.records.games):
        games = part.records.games
        in_all = frozenset(games[0].players).intersection(*(game.players for game in games))
        # Where the opponent never changes either, a card is named for its player or has them first.
        label = name_key(part.source.tab or Path(part.source.file).stem)
        named = frozenset(p for p in in_all if name_key(p).split()[0] in re.split(r"[\W_]", label))
        if owner := named or in_all.intersection(*(game.sides[0] for game in games)) or in_all:
            by_owner.setdefault(owner, part)
    holders = set().union(*by_owner)
    shared = [
        (_with_its_round(game), part)
        for owner, part in by_owner.items()
        for game in part.records.games
        if any(player in holders and player not in owner for player in game.players)
    ]
    cards_with = Counter(game for game, _ in set(shared))
    mirrored = sum(cards_with[game] > 1 for game, _ in shared)
    are_cards = 2 * mirrored > len(shared) and len(holders) == sum(map(len, by_owner))
    return {part: owner for owner, part in by_owner.items()} if are_cards else {}


def _without_copies(
    parts: Sequence[NightPart], rules: Rules, problems: list[Problem]
) -> list[NightPart]:
    """The parts, less any table or game that another table of their night has too."""
    copies = set()
    changed: dict[NightPart, NightPart] = {}
    for called, own in by_night([part for part in parts if not part.is_totals]).items():
        if len(own) == 1:
            continue
        cards = _cards_among(own)
        changed |= _each_game_once(cards, problems)
        results = [Results(called, part.records, rules) for part in own]
        tables_of: dict[str, list[int]] = {}
        for at, part in enumerate(own):
            earlier = [tables_of.setdefault(player, []) for player in _in_the_rounds(part)]
            for other in sorted({one for tables in earlier for one in tables[-_MOST_ROUNDS:]}):
                are_cards = part in cards and own[other] in cards
                if not are_cards and _is_copy(part, own[other], [results[at], results[other]]):
                    problems.append(_duplicate(part, own[other]))
                    copies.add(part)
                    break
            else:
                for tables in earlier:
                    tables.append(at)
    return [changed.get(part, part) for part in parts if part not in copies]


def _each_game_once(
    cards: Mapping[NightPart, frozenset[str]], problems: list[Problem]
) -> dict[NightPart, NightPart]:
    """Each card without the games that an earlier one has. A game that one lacks is an error."""
    card_of = {player: card for card, owner in cards.items() for player in owner}
    games = {card: Counter(map(_with_its_round, card.records.games)) for card in cards}
    changed: dict[NightPart, NightPart] = {}
    for card in cards:
        records = replace(card.records, games=[])
        for game in card.records.games:
            key = _with_its_round(game)
            holders = [card_of[player] for player in game.players if player in card_of]
            if lacking := [one for one in holders if games[one][key] < games[card][key]]:
                found = f"{lacking[0].source.label} does not have this game as it stands here."
                remedy = "Look at both cards, and give them the same round, names and scores."
                place = game.source.place(game.row)
                problems.append(row_error("cards-disagree", place, found, remedy))
                records.lost_rows += 1
            elif changed.keys().isdisjoint(holders):
                records.games.append(game)
        changed[card] = replace(card, records=records)
    return changed


def _with_its_round(game: Game) -> object:
    return game.round, game.fingerprint


def _is_copy(one: NightPart, other: NightPart, both: Sequence[Results]) -> bool:
    """Whether two tables of one night hold mostly the same games."""
    if one.source is other.source:
        return False
    mine, theirs = facts_to_compare(both)
    # People may stay at their tables, so the same draw in other rounds is no evidence.
    if in_common(mine, theirs, is_rotation=_are_other_rounds(one, other)):
        return True
    # Two files with the same people in the same rounds are versions, whatever scores they have.
    fewer, more = sorted(map(_seatings, (one, other)), key=len)
    return one.source.file != other.source.file and len(fewer & more) > len(fewer) / 2


def _seatings(part: NightPart) -> set[tuple[str, ...]]:
    """Who sat together in each numbered round."""
    return {(game.round, *sorted(game.players)) for game in part.records.games if game.round}


def _duplicate(copy: NightPart, original: NightPart) -> Problem:
    return question(
        "duplicate-sheet",
        copy.source.place(),
        f"Most of these games are also in {original.source.place()}, and would count twice.",
        "Keep just the newer one, or give each night its date.",
        about=f"{copy.source.tab or Path(copy.source.file).name} on {copy.called.name}",
        right="The other is right: leave this one out",
    )


def without_summaries(
    parts: Sequence[NightPart], rules: Rules, problems: list[Problem]
) -> list[NightPart]:
    """The parts that count, less the totals that only sum up other sheets."""
    # One player's row is no summary of a room. It is compared with their games, if they have any.
    tables = [part for part in parts if len(part.records.totals) > 1 and part.is_totals]
    tables = [part for part in tables if not part.called.is_brought_forward]
    if not tables:
        return list(parts)
    found = _Tables(parts, tables, rules)
    kept = _renamed([part for part in parts if part not in found.sums], found.joining)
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
        answers = [leaving_out(source), *([] if nights[1:] else [bringing_forward(source.label)])]
        problems.append(summary_question(nights[0], source.place(), what, *answers))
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
                own.remove(part)  # Its twin must not go as well.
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
        if called.date or others or not part.is_totals or called.is_brought_forward:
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
