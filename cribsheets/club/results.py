"""A night as sentences: how two versions of it differ, and one's changes made to another."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from cribsheets.core.figures import fullest_first
from cribsheets.core.marks import without_mark
from cribsheets.core.measures import Totals
from cribsheets.core.model import (
    COUNTED,
    BigHand,
    CardLine,
    CardTotal,
    Game,
    Kind,
    NightRecords,
    PoolMarks,
    Record,
    Side,
    Source,
)
from cribsheets.core.names import together
from cribsheets.core.problems import Place
from cribsheets.core.wording import counted, signed

_SUMMED_FIGURES = ("points", "games", "wins", "spread", "plus", "losses", "pegs")


class Fact(NamedTuple):
    """One row of a night, in words that are the same however it was typed."""

    result: str
    where: str = ""
    note: str = ""
    counts: bool = False

    def __str__(self) -> str:
        text = f"{self.where}: {self.result}" if self.where else self.result
        return f"{text} [{self.note}]" if self.note else text


class _Row(NamedTuple):
    record: Record | BigHand
    part: str
    """The list in `NightRecords` that holds it."""
    fact: Fact
    players: frozenset[str]


def facts(records: NightRecords) -> Counter[Fact]:
    """All that was typed of a night, whatever the order of its rows or of the seats."""
    return Counter(_facts(records))


def results_of(records: NightRecords) -> Counter[str]:
    """The results that count, without their rounds, tables and notes."""
    return Counter(fact.result for fact in _facts(records) if fact.counts)


def is_mostly_the_same(one: NightRecords, other: NightRecords) -> bool:
    """Whether at least half of the smaller night's results are in the other."""
    mine, theirs = results_of(one), results_of(other)
    return 2 * (mine & theirs).total() >= min(mine.total(), theirs.total())


def fingerprint(records: NightRecords) -> str:
    """A short digest of `results_of` a night."""
    results = sorted(results_of(records).elements())
    return hashlib.sha256("\n".join(results).encode()).hexdigest()[:20]


def sources_of(records: NightRecords) -> list[Source]:
    return list(dict.fromkeys(record.source for record in records.every_record()))


def place_of(records: NightRecords) -> Place:
    """The table in which a night starts."""
    return sources_of(records)[0].place()


def card_lines_of(records: NightRecords) -> list[CardLine]:
    """The cards' lines, less any that has no result yet and names nobody, which says nothing."""
    return [line for line in records.card_lines if line.opponents or line.kind is not Kind.PENDING]


def totals_of(records: NightRecords) -> list[CardTotal]:
    """Each player's fullest total in each layout. Any others agree with it."""
    fullest: dict[tuple[str, str], CardTotal] = {}
    for total in sorted(records.totals, key=fullest_first):
        fullest.setdefault((total.source.layout, total.player), total)
    return [
        total for total in records.totals if fullest[total.source.layout, total.player] is total
    ]


def has_results(records: NightRecords) -> bool:
    return any(record.kind in COUNTED for record in records.every_record())


def _facts(records: NightRecords) -> Iterator[Fact]:
    for game in records.games:
        where = _numbered(round=game.round, table=game.table)
        yield _fact(_game(game), where, game)
    for line in card_lines_of(records):
        yield _fact(_card_line(line), _numbered(game=line.round), line)
    for total in totals_of(records):
        yield _fact(_total(total), "", total)
    for hand in records.big_hands:
        yield Fact(f"{hand.player} held a {hand.points}")
    for pool, players in records.in_pools().items():
        yield Fact(f"only those who are marked are in {pool}")
        yield from (Fact(f"{player} is in {pool}") for player in sorted(players))
    for pool, side, typed in records.marks_in_doubt():
        yield Fact(f'{_side(side)} has "{typed}" under {pool}, which is in doubt')


def _fact(result: str, where: str, record: Record) -> Fact:
    if record.kind is not Kind.PLAYED:
        result += f", {record.kind}"
    # Bare game points and a sit-out have no length of their own.
    is_bare = isinstance(record, CardTotal) and record.is_bare
    if record.game_to != 121 and record.kind is Kind.PLAYED and not is_bare:
        result += f", game to {record.game_to}"
    return Fact(result, where, without_mark(record.note), record.kind in COUNTED)


def _numbered(**numbers: str) -> str:
    return ", ".join(f"{what} {number}" for what, number in numbers.items() if number)


def _side(side: Side) -> str:
    return together(sorted(side))


def _game(game: Game) -> str:
    if game.winner is None:
        return " against ".join(sorted(map(_side, game.sides)))
    if not game.losers:
        return f"{_side(game.winners)} won"
    pegs = [f" ({peg})" for peg in game.pegs] or [""] * len(game.losers)
    losers = sorted(_side(side) + peg for side, peg in zip(game.losers, pegs, strict=True))
    skunk = f", {game.result.words}" if game.result else ""
    return f"{_side(game.winners)} beat {' and '.join(losers)}{skunk}"


def _card_line(line: CardLine) -> str:
    partners = tuple(player for player in line.side if player not in line.holders)
    parts = [
        f"with {_side(partners)}" if partners else "",
        f"against {_side(line.opponents)}" if line.opponents else "",
        {None: "", True: "won", False: "lost"}[line.won],
        "" if line.peg is None else f"loser's score {line.peg}",
        "" if line.points is None else counted(line.points, "game point"),
        "" if line.spread is None else f"spread {signed(line.spread)}",
    ]
    return ", ".join([f"{_side(line.holders)}'s card", *filter(None, parts)])


def _total(total: CardTotal) -> str:
    parts = [
        f"with {total.partner}" if total.partner else "",
        "" if total.points is None else counted(total.points, "game point"),
        "" if total.games is None else counted(total.games, "game"),
        "" if total.wins is None else counted(total.wins, "win"),
        "" if total.spread is None else f"spread {signed(total.spread)}",
        "" if total.plus is None else f"plus {total.plus}",
        "" if total.minus is None else f"minus {total.minus}",
        "" if total.losses is None else counted(total.losses, "loss", "losses"),
        "" if total.skunks_given is None else counted(total.skunks_given, "skunk"),
        "" if total.pegs is None else counted(total.pegs, "peg"),
        f"game by game {' '.join(filter(None, total.by_game))}" if total.by_game else "",
        "for the month" if total.whole_month else "",
        "for several nights" if total.several_nights else "",
    ]
    return ", ".join([f"{total.player}'s total", *filter(None, parts)])


def _rows(records: NightRecords) -> list[_Row]:
    """Each of a night's records that says anything, with what it says."""
    parts: dict[str, Sequence[Any]] = {
        "games": records.games,
        "card_lines": card_lines_of(records),
        "totals": totals_of(records),
        "big_hands": records.big_hands,
    }
    rows = []
    for part, own in parts.items():
        for record in own:
            alone: dict[str, Any] = {part: [record]}
            [fact] = facts(NightRecords(**alone))
            players = [record.player] if part == "big_hands" else record.players
            rows.append(_Row(record, part, fact, frozenset(players)))
    return rows


def _less(rows: Sequence[_Row], others: Sequence[_Row]) -> list[_Row]:
    """The rows that are left when one like each of the others is taken out."""
    to_take = Counter(row.fact for row in others)
    left = []
    for row in rows:
        to_take[row.fact] -= 1
        if to_take[row.fact] < 0:
            left.append(row)
    return left


def _take_counterpart(row: _Row, others: list[_Row]) -> _Row | None:
    """Take out of `others` the one that is this row in another version, if any is."""
    alike = [one for one in others if (one.part, one.players) == (row.part, row.players)]
    found = min(alike, key=lambda one: one.fact.where != row.fact.where, default=None)
    if found:
        others.remove(found)
    return found


def _her_versions(old: Sequence[_Row], own: Sequence[_Row]) -> Iterator[tuple[_Row, _Row]]:
    """Each of a sheet's rows that she has corrected in the club, and the row that it became."""
    was, hers = _less(old, own), _less(own, old)
    # The surest test comes first. Rows that are alike by one test pair off in their order.
    for same in (
        lambda one, other: (one.players, one.fact.where) == (other.players, other.fact.where),
        lambda one, other: one.players == other.players,
        lambda one, other: _without_names(one) == _without_names(other),
        lambda one, other: one.fact.where == other.fact.where and one.players & other.players,
    ):
        for row in list(was):
            if mine := next((h for h in hers if h.part == row.part and same(row, h)), None):
                was.remove(row)
                hers.remove(mine)
                yield row, mine


def _without_names(row: _Row) -> str:
    text = str(row.fact)
    for player in sorted(row.players, key=len, reverse=True):
        text = text.replace(player, "")
    return text


def _marks(records: NightRecords) -> Counter[Fact]:
    """Who is in each pool, and each mark in doubt."""
    return facts(NightRecords(pool_marks=records.pool_marks))


def _marks_with_changes(
    stored: NightRecords, was: NightRecords, now: NightRecords
) -> list[PoolMarks]:
    """The sheet's marks, with any that the club has from elsewhere, less any she took out."""
    if _marks(was) == _marks(now):
        return stored.pool_marks
    had, has = was.in_pools(), stored.in_pools()
    doubts = {cell[1:] for marks in was.pool_marks for cell in marks.cells}
    columns = []
    for marks in now.pool_marks:
        taken_out = had.get(marks.pool, set()) - has.get(marks.pool, set())
        columns.append(marks._replace(players=marks.players - taken_out))
    for marks in stored.pool_marks:
        players = marks.players - had.get(marks.pool, set())
        cells = tuple(cell for cell in marks.cells if cell[1:] not in doubts)
        if players or cells or marks.pool not in had:
            columns.append(marks._replace(players=players, cells=cells))
    return columns


def with_changes(stored: NightRecords, was: NightRecords, now: NightRecords) -> NightRecords:
    """The stored night, with what has changed in its sheet. All else in it stands."""
    if facts(stored) == facts(was):
        return now
    own, old, new = _rows(stored), _rows(was), _rows(now)
    gone, hers = _less(old, new), _less(own, old)
    # A row that has changed both here and there is the sheet's, which is the later word.
    in_both = Counter(row.fact for row in _less(gone, own))
    for row, mine in _her_versions(old, own):
        if in_both[row.fact] > 0:
            in_both[row.fact] -= 1
            gone.append(mine)
            hers.remove(mine)
    rows = [*_less(own, gone), *_less(_less(new, old), hers)]
    parts: dict[str, Any] = {
        part: [row.record for row in rows if row.part == part]
        for part in ("games", "card_lines", "totals", "big_hands")
    }
    marks = _marks_with_changes(stored, was, now)
    return replace(stored, **parts, pool_marks=marks, confirmed=stored.confirmed | now.confirmed)


def with_totals_of(stored: NightRecords, was: NightRecords, now: NightRecords) -> NightRecords:
    """Stored totals, with each player's that a sheet has added, changed or lost since it `was`."""
    old, new = ({total.player: total for total in one.totals} for one in (was, now))
    totals = {total.player: total for total in stored.totals}
    for player in old.keys() - new.keys():
        totals.pop(player, None)
    for player, total in new.items():
        if player not in old or _figures_of(old[player]) != _figures_of(total):
            totals[player] = total
    return replace(stored, totals=list(totals.values()))


def _figures_of(total: CardTotal) -> tuple[int | None, ...]:
    return total.points, total.wins, total.spread


def difference(
    before: NightRecords, after: NightRecords
) -> Iterator[tuple[str, Fact, Fact | None]]:
    """Each thing that is `added`, `removed` or `changed`, and in that case what it was."""
    old, new = _rows(before), _rows(after)
    gone = _less(old, new)
    for row in _less(new, old):
        was = _take_counterpart(row, gone)
        yield ("changed", row.fact, was.fact) if was else ("added", row.fact, None)
    yield from (("removed", row.fact, None) for row in gone)
    yield from (("added", fact, None) for fact in _marks(after) - _marks(before))
    yield from (("removed", fact, None) for fact in _marks(before) - _marks(after))


def in_words(rows: Sequence[tuple[str, str, Fact, Fact | None]]) -> Iterator[str]:
    """The changes to rows. One that is removed from a night and added to another has moved."""
    nights: dict[str, dict[str, str]] = {"added": {}, "removed": {}, "changed": {}}
    for night, what, fact, _ in rows:
        nights[what][fact.result] = night
    for night, what, fact, was in rows:
        to, origin = (nights[one].get(fact.result, night) for one in ("added", "removed"))
        if what == "changed":
            yield f"Changed on {night}: {was}, to {fact}"
        elif what == "added" and origin == night:
            yield f"Added to {night}: {fact}"
        elif what == "removed":
            yield (
                f"Removed from {night}: {fact}"
                if to == night
                else f"Moved from {night} to {to}: {fact}"
            )


def says_nothing_new(
    sheet: NightRecords, stored: NightRecords, sums: Mapping[str, Totals], replacing: bool
) -> bool:
    """Whether a sheet is the stored night, or only its totals. `sums` are that night's."""
    old = facts(stored)
    if old == facts(sheet) or _sums_up(sheet, stored, sums):
        return True
    as_in_format_1 = [  # Such a club does not keep these figures.
        total._replace(losses=None, pegs=None, skunks_given=None, skunks_taken=None, by_game=())
        for total in sheet.totals
    ]
    return not replacing and old == facts(replace(sheet, totals=as_in_format_1))


def _sums_up(sheet: NightRecords, stored: NightRecords, sums: Mapping[str, Totals]) -> bool:
    """Whether a sheet only gives the totals of a night that the club has in more detail."""
    has_extras = sheet.big_hands or sheet.pool_marks
    if not sheet.is_only_totals or has_extras or not _says_more(stored, sheet):
        return False
    played = {player for player, totals in sums.items() if totals.games != 0}
    if not played <= {total.player for total in sheet.totals}:
        return False
    return all(
        total.player in sums and getattr(total, name) in (None, getattr(sums[total.player], name))
        for total in sheet.totals
        for name in _SUMMED_FIGURES
    )


def _says_more(stored: NightRecords, sheet: NightRecords) -> bool:
    """Whether the stored night has more than bare points, and in a layout that the sheet lacks."""
    if stored.is_several_nights:
        return True
    if stored.is_only_totals and all(total.is_bare for total in stored.totals):
        return False
    stored_layouts = {source.layout for source in sources_of(stored)}
    return not stored_layouts <= {source.layout for source in sources_of(sheet)}
