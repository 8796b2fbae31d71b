"""Putting the sheets' parts together as nights, so that nothing counts twice."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations
from pathlib import Path

from cribsheets.checks.summaries import is_bare, without_summaries
from cribsheets.checks.sums import other_tabs
from cribsheets.model import Kind, NightName, NightRecords
from cribsheets.problems import Problem, ToFill, answer, error, listed, warning
from cribsheets.rules import Rules
from cribsheets.sheets.dates import same_day, whole_date
from cribsheets.sheets.reading import NightPart
from cribsheets.sheets.tables.dating import By

_ENOUGH_TO_TELL = 3
"""With fewer rows than this, two sheets may agree by chance."""


def gather_nights(
    parts: Sequence[NightPart], rules: Rules, stored: bool, problems: list[Problem]
) -> dict[NightName, NightRecords]:
    """Undated nights come first, as they were met, and then the others by date."""
    if not stored:
        parts = _with_years(parts, problems)
        parts = _namesakes_apart(parts)
        parts = _without_copies(parts, problems)
        parts = without_summaries(parts, rules, problems)
        parts = _shared_dates_apart(parts, problems)
        problems += _strangers(parts)
    nights: dict[NightName, NightRecords] = {}
    for part in sorted(parts, key=lambda part: str(part.called.date or "")):
        night, records = nights.setdefault(part.called, NightRecords()), part.records
        night.games += records.games
        night.card_lines += records.card_lines
        night.totals += records.totals
        night.big_hands += records.big_hands
        night.lost_rows += records.lost_rows
        night.confirmed |= records.confirmed
        night.seats += records.seats
    return nights


def _renamed(parts: Sequence[NightPart], names: dict[NightPart, NightName]) -> list[NightPart]:
    return [replace(part, called=names[part]) if part in names else part for part in parts]


def _with_years(parts: Sequence[NightPart], problems: list[Problem]) -> list[NightPart]:
    """The parts, with a grid's 3-Sep as the games' 3 September. Two sets of games stay apart."""
    names: dict[NightPart, NightName] = {}
    nights = list(dict.fromkeys(part.called for part in parts if not part.records.is_only_totals))
    for part in (
        part for part in parts if part.called.date is None and whole_date(part.called.name)
    ):
        same = [night for night in nights if night != part.called and same_day(night, part.called)]
        if part.records.is_only_totals and len(same) == 1:
            names[part] = same[0]
        elif same and (same[0].date or same[0] < part.called):
            found = (
                f"{part.called.name} has no year, so it is a different night from {same[0].name}."
            )
            remedy = "If they are one night, type both dates in full."
            problems.append(
                warning("several-dates", part.source.place(None, "date"), found, remedy)
            )
    return _renamed(parts, names)


def _namesakes_apart(parts: Sequence[NightPart]) -> list[NightPart]:
    """Two files' Week 1 are two nights. A grid's or a totals sheet's Week 1 is the games' own."""
    names: dict[NightPart, NightName] = {}
    files: dict[tuple[NightName, str | None], list[str]] = {}
    for part in parts:
        if part.called.date is None:
            kind = part.source.layout if part.records.is_only_totals else None
            same = files.setdefault((part.called, kind), [])
            if part.source.file not in same:
                same.append(part.source.file)
            if number := same.index(part.source.file):
                stem = Path(part.source.file).stem
                unique = [Path(file).stem for file in same].count(stem) == 1
                names[part] = NightName(f"{part.called.name} ({stem if unique else number + 1})")
    return _renamed(parts, names)


def _without_copies(parts: Sequence[NightPart], problems: list[Problem]) -> list[NightPart]:
    if len({part.source for part in parts}) < 2:
        return list(parts)
    kept: list[NightPart] = []
    results, seatings = cache(_results), cache(_seatings)
    by_date: dict[datetime.date | None, list[NightPart]] = {}
    for part in parts:
        date = part.called.date
        rivals = by_date.get(date, []) + by_date.get(None, []) if date else kept
        for other in (other for other in rivals if _could_be_one_night(part, other)):
            # Two files of one night with the same draw are versions, whatever scores they have.
            versions = part.called == other.called and part.source.file != other.source.file
            if _mostly(results(part), results(other)) or (
                versions and _mostly(seatings(part), seatings(other))
            ):
                found = f"Most of these games would count twice: see {other.source.place()}."
                remedy = "Use just the newer one, or give each night its date."
                problems.append(
                    error(
                        "duplicate-sheet",
                        part.source.place(),
                        found,
                        remedy,
                        *other_tabs(part.source),
                    )
                )
                break
        else:
            kept.append(part)
            by_date.setdefault(date, []).append(part)
    return kept


def _mostly(one: Counter[object], other: Counter[object]) -> bool:
    return 2 * (one & other).total() > min(one.total(), other.total())


def _seatings(part: NightPart) -> Counter[object]:
    return Counter(
        (game.round, frozenset(game.players)) for game in part.records.games if game.round
    )


def _could_be_one_night(one: NightPart, other: NightPart) -> bool:
    dates = {one.called.date, other.called.date}
    return (
        one.source is not other.source
        and (len(dates) == 1 or None in dates)
        and min(_rows(one), _rows(other)) >= _ENOUGH_TO_TELL
    )


def _rows(part: NightPart) -> int:
    """A grid's figures are too few to know a copy by: a summary's check finds that."""
    totals = len(part.records.totals) if part.records.is_only_totals and not is_bare(part) else 0
    return len(part.records.games) + len(part.records.card_lines) + totals


def _results(part: NightPart) -> Counter[object]:
    """Who lost to whom by how much, in a form that is the same for games and for cards."""
    records = part.records
    if records.is_only_totals:
        return Counter((t.player, t.points, t.wins, t.spread) for t in records.totals)
    results: Counter[object] = Counter()
    for game in records.games:
        if game.kind is Kind.PLAYED:
            margin = game.game_to - max(game.pegs)
            results.update((p, margin if p in game.winners else -margin) for p in game.players)
    for line in records.card_lines:
        if line.kind is Kind.PLAYED:
            margin = (line.game_to - (line.peg or 0)) * (1 if line.won else -1)
            results.update((player, line.spread or margin) for player in line.holders)
    return results


def _players(part: NightPart) -> set[str]:
    return {
        *(
            player
            for game in part.records.games
            if game.kind is not Kind.PLAYOFF
            for player in game.players
        ),
        *(player for line in part.records.card_lines for player in line.holders),
        *(total.player for total in part.records.totals),
    }


def _shared_dates_apart(parts: Sequence[NightPart], problems: list[Problem]) -> list[NightPart]:
    """Tabs that take one date from a title or a file's name may well be different nights."""
    names: dict[NightPart, NightName] = {}
    groups: dict[tuple[str, NightName], list[NightPart]] = {}
    for part in parts:
        if part.by in (By.TITLE, By.FILE) and not part.records.is_only_totals:
            groups.setdefault((part.source.file, part.called), []).append(part)
    for (_, called), group in groups.items():
        for one, other in combinations(group, 2):
            if one.source.tab != other.source.tab and _clash(one, other):
                problem = error(
                    "shared-date",
                    other.source.place(),
                    f"This tab and tab {one.source.tab} share players and the date {called.name}.",
                    "If they are different nights, date each tab. "
                    "If they are one night, number the rounds.",
                    *other_tabs(other.source),
                )
                problems.append(problem)
                # Checked as one night they would clash again, row after row.
                for part in group[1:]:
                    names[part] = NightName(f"{called.name} {part.source.tab}")
                break
    return _renamed(parts, names)


def _clash(one: NightPart, other: NightPart) -> bool:
    mine, theirs = (
        {game.round for game in records.games} | {line.round for line in records.card_lines}
        for records in (one.records, other.records)
    )
    rounds_differ = "" not in mine | theirs and mine.isdisjoint(theirs)
    return not rounds_differ and not _players(one).isdisjoint(_players(other))


def _strangers(parts: Sequence[NightPart]) -> Iterator[Problem]:
    """Undated sheets with nobody in common are more likely the tables of one night."""
    undated: dict[NightName, list[NightPart]] = {}
    for part in parts:
        if part.by is By.NOTHING:
            undated.setdefault(part.called, []).append(part)
    if len(undated) < 2:
        return
    players = {called: set().union(*map(_players, group)) for called, group in undated.items()}
    nights = Counter(player for group in players.values() for player in group)
    alone = [called for called, group in players.items() if all(nights[p] == 1 for p in group)]
    if alone:
        yield warning(
            "undated-sheets",
            undated[alone[-1]][0].source.place(),
            f"Each undated sheet is a night of its own, but {listed(c.name for c in alone)} "
            f"{'has' if len(alone) == 1 else 'have'} no player in common with any other.",
            "",
            answer("They are all one night", date=ToFill("YYYY-MM-DD")),
        )
