"""Putting the sheets' parts together as nights, so that nothing counts twice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from pathlib import Path

from cribsheets.checks.summaries import without_summaries
from cribsheets.model import Kind, NightName, NightRecords
from cribsheets.problems import Problem, error, listed, warning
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
        problems += _days_without_a_year(parts)
        _keep_namesakes_apart(parts)
        parts = _without_copies(parts, problems)
        parts = without_summaries(parts, rules, problems)
        problems += _sharing_a_date(parts)
        problems += _strangers(parts)
    nights: dict[NightName, NightRecords] = {}
    for part in sorted(parts, key=lambda part: str(part.called.date or "")):
        night, typed = nights.setdefault(part.called, NightRecords()), part.records
        night.games += typed.games
        night.card_lines += typed.card_lines
        night.totals += typed.totals
        night.big_hands += typed.big_hands
        night.lost_rows += typed.lost_rows
        night.confirmed |= typed.confirmed
        night.seats += typed.seats
    return nights


def _days_without_a_year(parts: Sequence[NightPart]) -> Iterator[Problem]:
    """A grid's 3-Sep is the games' 3 September. Two sets of games stay apart, with a warning."""
    nights = list(dict.fromkeys(part.called for part in parts if not part.is_totals))
    for part in (
        part for part in parts if part.called.date is None and whole_date(part.called.name)
    ):
        same = [night for night in nights if night != part.called and same_day(night, part.called)]
        if part.is_totals and len(same) == 1:
            part.called = same[0]
        elif same and (same[0].date or same[0] < part.called):
            found = (
                f"{part.called.name} has no year, so it is a different night from {same[0].name}."
            )
            remedy = "If they are one night, type both dates in full."
            yield warning("several-dates", part.source.place(None, "date"), found, remedy)


def _keep_namesakes_apart(parts: Sequence[NightPart]) -> None:
    """Two files' Week 1 are two nights. A grid's or a totals sheet's Week 1 is the games' own."""
    files: dict[tuple[NightName, str], list[str]] = {}
    for part in parts:
        if part.called.date is None:
            kind = part.source.layout if part.is_totals else "games"
            same = files.setdefault((part.called, kind), [])
            if part.source.file not in same:
                same.append(part.source.file)
            if number := same.index(part.source.file):
                stem = Path(part.source.file).stem
                unique = [Path(file).stem for file in same].count(stem) == 1
                part.called = NightName(f"{part.called.name} ({stem if unique else number + 1})")


def _without_copies(parts: Sequence[NightPart], problems: list[Problem]) -> list[NightPart]:
    if len({part.source for part in parts}) < 2:
        return list(parts)
    kept: list[NightPart] = []
    results, seatings = cache(_results), cache(_seatings)
    for part in parts:
        for other in (other for other in kept if _could_be_one_night(part, other)):
            # Two files of one night with the same draw are versions, whatever scores they have.
            versions = part.called == other.called and part.source.file != other.source.file
            if _mostly(results(part), results(other)) or (
                versions and _mostly(seatings(part), seatings(other))
            ):
                found = f"Most of these games would count twice: see {other.source.place()}."
                remedy = "Use just the newer one (--tab chooses tabs), or give each night its date."
                problems.append(error("duplicate-sheet", part.source.place(), found, remedy))
                break
        else:
            kept.append(part)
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
    totals = len(part.records.totals) if part.source.layout == "totals" else 0
    return len(part.records.games) + len(part.records.card_lines) + totals


def _results(part: NightPart) -> Counter[object]:
    """Who lost to whom by how much, in a form that is the same for games and for cards."""
    typed = part.records
    if part.source.layout == "totals":
        return Counter((t.player, t.points, t.wins, t.spread) for t in typed.totals)
    results: Counter[object] = Counter()
    for game in typed.games:
        if game.kind is Kind.PLAYED:
            margin = game.game_to - max(game.pegs)
            results.update((p, margin if p in game.winners else -margin) for p in game.players)
    for line in typed.card_lines:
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


def _sharing_a_date(parts: Sequence[NightPart]) -> Iterator[Problem]:
    """Tabs that take one date from a title or a file's name may well be different nights."""
    groups: dict[tuple[str, NightName], list[NightPart]] = {}
    for part in parts:
        if part.by in (By.TITLE, By.FILE) and not part.is_totals:
            groups.setdefault((part.source.file, part.called), []).append(part)
    for (_, called), group in groups.items():
        for one, other in combinations(group, 2):
            if one.source.tab != other.source.tab and _clash(one, other):
                yield error(
                    "shared-date",
                    other.source.place(),
                    f"This tab and tab {one.source.tab} share players and the date {called.name}.",
                    "If they are different nights, date each tab or choose one with --tab. "
                    "If they are one night, number the rounds.",
                )
                # Checked as one night they would clash again, row after row.
                for part in group[1:]:
                    part.called = NightName(f"{called.name} {part.source.tab}")
                break


def _clash(one: NightPart, other: NightPart) -> bool:
    mine, theirs = (
        {game.round for game in typed.games} | {line.round for line in typed.card_lines}
        for typed in (one.records, other.records)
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
            "If they are all one night, give its date with --date.",
        )
