"""Putting the tables that were read together into nights, so that none counts twice."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from cribsheets.checks.gathered import as_one_night, by_night
from cribsheets.checks.twice.likeness import Results, facts_to_compare, in_common
from cribsheets.checks.twice.own_summaries import without_summaries
from cribsheets.core.model import Game, Kind, NightName, NightRecords
from cribsheets.core.names import name_key
from cribsheets.core.problems import Problem, ToFill, answer, question, row_error
from cribsheets.core.rules import Rules
from cribsheets.core.wording import listed
from cribsheets.sheets.dates import whole_date
from cribsheets.sheets.dating import By, NightPart

_MOST_ROUNDS = 24
"""A table is compared with so many of the latest that have one of its players."""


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
    nights = Counter(player for own in players.values() for player in own)
    alone = [called for called, own in players.items() if all(nights[p] == 1 for p in own)]
    names = alone or [card.called for card in _cards_among([own[0] for own in undated.values()])]
    if not names or len(undated) == 1:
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
