"""The files that hold a night, in the layouts that it came in, proved to read back the same."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cribsheets.club.folder import Club
from cribsheets.club.night_names import file_name
from cribsheets.club.nights import NightFiles, check_stored
from cribsheets.club.results import card_lines_of, facts, place_of, totals_of
from cribsheets.club.season_change import Tables
from cribsheets.core.disk import csv_bytes
from cribsheets.core.model import (
    BigHand,
    CardLine,
    CardTotal,
    Game,
    Kind,
    Night,
    NightName,
    NightRecords,
    Record,
    Result,
    Side,
)
from cribsheets.core.names import alphabetical, split_partners, together
from cribsheets.core.problems import Stop, blockers_in, error
from cribsheets.core.rules import Rules
from cribsheets.sheets.labels import STORED_MONTH
from cribsheets.sheets.pool_marks import IN_DOUBT
from cribsheets.sheets.records.games import NO_PEG
from cribsheets.sheets.records.totals import BESIDE, FIGURES
from cribsheets.sheets.roles import POOLS_ENDING
from cribsheets.sheets.words import TITLES


class _Row(NamedTuple):
    """A record as a row again, under our own headings."""

    record: Record
    players: Side
    """Who may hold the big hands on it."""
    cells: dict[str, object]


class _Table(NamedTuple):
    headings: list[str]
    rows: list[_Row]


_GAMES_HEADINGS = (
    *("Round", "Table", "Winner", "Loser", "Loser's score"),
    *("Winner's partner", "Loser's partner", "Third player", "Third's score", "Skunk"),
)
_STORED_RESULTS = {Result.WIN: "no", Result.SKUNK: "yes", Result.DOUBLE_SKUNK: "double"}


_SCORES_HEADINGS = (
    *("Round", "Table", "Player 1", "Partner 1", "Score 1"),
    *("Player 2", "Partner 2", "Score 2", "Player 3", "Score 3"),
)


_CARDS_HEADINGS = (
    *("Player", "Game", "Opponent", "Partner"),
    *("Won", "Loser's score", "Game points", "Spread", "Plus", "Minus"),
)
_BY_POINTS, _BY_PEG = {"Game points", "Spread"}, {"Won", "Loser's score"}


def proved_tables(nights: Sequence[Night], club: Club, rules: Rules) -> dict[NightName, Tables]:
    """Each night's files, or a stop if they would not read back as it was typed."""
    tables = {night.called: tables_of_night(night.records, rules) for night in nights}
    with TemporaryDirectory() as folder:
        files: NightFiles = {called: [] for called in tables}
        for called, own in tables.items():
            for ending, data in own.items():
                files[called].append(Path(folder, file_name(called, ending)))
                files[called][-1].write_bytes(data)
        checked = check_stored(club, files, rules)
    read_back = {night.called.name: night.records for night in checked.unchecked.nights}
    errors = blockers_in(checked.problems)
    for night in nights:
        name = night.called.name
        typed, read = facts(night.records), facts(read_back.get(name, NightRecords()))
        faults = [one.found for one in errors if Path(one.file or "") in files[night.called]]
        faults += [f"This would change: {fact}." for fact in (typed - read) + (read - typed)]
        if faults:
            found = f"Once stored, {name} would not read back as it was typed. {faults[0]}"
            remedy = "Type that row more plainly, or rename the player whose name is in the way."
            raise Stop(error("cannot-store", place_of(night.records), found, remedy))
    return tables


def tables_of_night(records: NightRecords, rules: Rules) -> Tables:
    """A night's files, by the endings of their names."""
    tables: dict[str, bytes] = {}
    for layout, rows in tables_of(records, rules).items():
        tables[f"-{layout}.csv" if tables else ".csv"] = csv_bytes(rows)
    if records.pool_marks:
        tables[POOLS_ENDING] = csv_bytes(_mark_rows(records))
    return tables


def tables_of(records: NightRecords, rules: Rules) -> dict[str, list[Sequence[object]]]:
    """For each layout that the night was typed in, its headings and rows."""
    tables = {}
    for layout, as_table in _LAYOUTS.items():
        own = NightRecords(
            games=[game for game in records.games if game.source.layout == layout],
            card_lines=[line for line in card_lines_of(records) if line.source.layout == layout],
            totals=[total for total in totals_of(records) if total.source.layout == layout],
        )
        if own.every_record():
            tables[layout] = as_table(own)
    # A grid's night is bare points, and has columns for remarks only if it needs them.
    is_remarked = records.big_hands or any(total.note for total in records.totals)
    remarked = [table for layout, table in tables.items() if layout != "grid" or is_remarked]
    _add_remarks(remarked, records, rules)
    return {
        layout: [headings, *([row.cells.get(heading) for heading in headings] for row in rows)]
        for layout, (headings, rows) in tables.items()
    }


def _add_remarks(tables: Sequence[_Table], records: NightRecords, rules: Rules) -> None:
    """Give each table a Note column, and Game to and Big hands where they are needed."""
    every_row = [row for table in tables for row in table.rows]
    hands: dict[Record, list[BigHand]] = {}
    for hand in records.big_hands if every_row else ():
        # It goes on the row that it was typed on, or else on the first that has its holder.
        place = (hand.source, hand.row)
        rows = [r for r in every_row if (r.record.source, r.record.row) == place] or every_row
        row = next((row for row in rows if hand.player in row.players), rows[0])
        hands.setdefault(row.record, []).append(hand)
    for record, players, cells in every_row:
        own = hands.get(record, [])
        # `Ada 24; Ben 29`, or just the numbers on their holder's own row.
        is_bare = "Player" in cells and all(players == (hand.player,) for hand in own)
        held = (str(hand.points) if is_bare else f"{hand.player} {hand.points}" for hand in own)
        cells.update({"Game to": record.game_to, "Big hands": "; ".join(held), "Note": record.note})
    for headings, rows in tables:
        stored = [row.record for row in rows]
        if any(one.game_to != rules.game_to or one.source in records.confirmed for one in stored):
            headings.append("Game to")
        if any(record in hands for record in stored):
            headings.append("Big hands")
        headings.append("Note")


def _mark_rows(records: NightRecords) -> list[list[object]]:
    """Under its headings, a row of yes and no for everyone, and one for each mark in doubt."""
    pools, doubts = records.in_pools(), records.marks_in_doubt()
    in_doubt = {marks.pool for marks in records.pool_marks if marks.in_doubt}
    rows: list[list[object]] = [["Player", *(p + IN_DOUBT if p in in_doubt else p for p in pools)]]
    others = records.own_players - {player for _, side, _ in doubts for player in side}
    for player in sorted(others.union(*pools.values()), key=alphabetical):
        rows.append([player, *("yes" if player in inside else "no" for inside in pools.values())])
    for heading, side, typed in doubts:
        rows.append([together(side), *(typed if pool == heading else None for pool in pools)])
    return rows


def _filled_headings(rows: Iterable[_Row]) -> set[str]:
    """The headings under which some row has something."""
    return {key for row in rows for key, cell in row.cells.items() if cell not in (None, "")}


def _table(rows: list[_Row], order: Iterable[str], always: Collection[str]) -> _Table:
    """A table with the columns that are filled, and those that it has even when they are blank."""
    wanted = _filled_headings(rows).union(always)
    return _Table([heading for heading in order if heading in wanted], rows)


def _total_rows(
    totals: Iterable[CardTotal], cells: Callable[[CardTotal], Mapping[str, object]]
) -> list[_Row]:
    """A row for each total as it was typed, where a pair's row gave each of them one."""
    rows = []
    for _, same_row in groupby(totals, lambda total: (total.source, total.row)):
        shared = list(same_row)
        players = tuple(total.player for total in shared)
        rows.append(_Row(shared[0], players, {"Player": together(players), **cells(shared[0])}))
    return rows


def _games(records: NightRecords) -> _Table:
    rows = [_Row(game, game.players, _games_cells(game)) for game in records.games]
    # Beside games that have them, a blank would be a slip or a plain win.
    has_pegs = any(game.pegs for game in records.games)
    has_results = any(game.result is not None for game in records.games)
    for game, row in zip(records.games, rows, strict=True):
        if game.kind is Kind.PLAYED and not game.pegs:
            row.cells["Loser's score"] = NO_PEG if has_pegs else None
            row.cells.setdefault("Skunk", NO_PEG if has_results else None)
    return _table(rows, _GAMES_HEADINGS, ("Winner", "Loser", "Loser's score"))


def _games_cells(game: Game) -> dict[str, object]:
    cells: dict[str, object] = {"Round": game.round, "Table": game.table, "Loser": "bye"}
    for heading, side in zip(("Winner", "Loser", "Third player"), game.sides, strict=False):
        cells.update(zip((heading, f"{heading}'s partner"), side, strict=False))
    cells.update(zip(("Loser's score", "Third's score"), game.pegs, strict=False))
    if game.kind is Kind.UNFINISHED:
        cells["Loser's score"] = "unfinished"
    if game.kind is Kind.FORFEIT:
        cells["Loser's score" if game.losers else "Loser"] = "forfeit"
    if game.result is not None:
        cells["Skunk"] = _STORED_RESULTS[game.result]
    return cells


def _scores(records: NightRecords) -> _Table:
    rows = [_Row(game, game.players, _scores_cells(game)) for game in records.games]
    return _table(rows, _SCORES_HEADINGS, ("Player 1", "Score 1", "Player 2", "Score 2"))


def _scores_cells(game: Game) -> dict[str, object]:
    cells: dict[str, object] = {"Round": game.round, "Table": game.table, "Player 2": "bye"}
    for seat, (side, score) in enumerate(zip(game.sides, game.score_cells, strict=True), 1):
        cells[f"Score {seat}"] = score
        if tuple(split_partners(together(side))) == side:
            cells[f"Player {seat}"] = together(side)
        else:
            cells.update(zip((f"Player {seat}", f"Partner {seat}"), side, strict=False))
    if game.kind is Kind.UNFINISHED:
        cells["Score 1"] = "unfinished"
    if game.kind is Kind.FORFEIT and not game.losers:
        cells["Player 2"] = "forfeit"
    return cells


def _cards(records: NightRecords) -> _Table:
    if any(total.by_game for total in records.totals):  # Tallies, with a row for each game.
        rows = [
            row._replace(cells={**row.cells, "Game": number, "Score": entry})
            for row in _total_rows(records.totals, lambda total: {})
            if isinstance(row.record, CardTotal)
            for number, entry in enumerate(row.record.by_game, 1)
        ]
        return _Table(["Player", "Game", "Score"], rows)
    rows = [_Row(line, line.holders, _line_cells(line)) for line in records.card_lines]
    rows += _total_rows(records.totals, _foot_cells)
    # As typed, so that a card's Total row stays under its lines.
    sources = list(dict.fromkeys(row.record.source for row in rows))
    rows.sort(key=lambda row: (sources.index(row.record.source), row.record.row))
    # A line is recognised by a pair of headings, so where one of them is filled both are kept.
    filled = _filled_headings(rows)
    pairs = [pair for pair in (_BY_POINTS, _BY_PEG) if pair & filled] or [_BY_POINTS]
    return _table(rows, _CARDS_HEADINGS, {"Player", "Game"}.union(*pairs))


def _line_cells(line: CardLine) -> dict[str, object]:
    cells: dict[str, object] = {
        "Player": together(line.holders),
        "Game": line.round,
        "Opponent": "bye" if line.kind is Kind.SAT_OUT else together(line.opponents),
        "Partner": together(player for player in line.side if player not in line.holders),
        "Loser's score": "forfeit" if line.kind is Kind.FORFEIT else line.peg,
        "Game points": "unfinished" if line.kind is Kind.UNFINISHED else line.points,
        "Spread": line.spread,
    }
    if line.won is not None:
        cells["Won"] = "W" if line.won else "L"
    # A bare spread on a line that was not won would be read as a minus.
    won = bool(line.points) if line.won is None else line.won
    if line.spread and line.spread > 0 and not won:
        cells["Spread"] = f"+{line.spread}"
    return cells


def _foot_cells(total: CardTotal) -> dict[str, object]:
    return {
        "Game": "Total",
        "Won": total.wins,
        "Game points": total.points,
        "Spread": total.spread,
        "Plus": total.plus,
        "Minus": total.minus,
    }


def _totals(records: NightRecords) -> _Table:
    def cells(total: CardTotal) -> dict[str, object]:
        figures = {TITLES[name]: getattr(total, name) for name in FIGURES}
        return figures | {TITLES["several_nights"]: "yes" if total.several_nights else None}

    order = [TITLES[name] for name in ("player", *FIGURES, "several_nights")]
    return _table(_total_rows(records.totals, cells), order, always=["Player"])


def _grid(records: NightRecords) -> _Table:
    # Not headed with the date, which Excel would rewrite and which the file's name already gives.
    heading = STORED_MONTH if records.totals[0].whole_month else "Week 1"
    rows = _total_rows(records.totals, lambda total: {heading: total.points})
    return _Table(["Player", heading], rows)


def _tally(records: NightRecords) -> _Table:
    most = max(len(total.by_game) for total in records.totals)
    games = [f"Game {number}" for number in range(1, most + 1)]

    def cells(total: CardTotal) -> dict[str, object]:
        # As a number where it can be, so that it needs no guard against being a formula.
        entries = (int(entry) if entry.startswith("-") else entry for entry in total.by_game)
        beside = {TITLES[one]: getattr(total, one) for one in BESIDE if one in total.source.columns}
        return dict(zip(games, entries, strict=False)) | beside

    order = ["Player", *games, *(TITLES[name] for name in BESIDE)]
    return _table(_total_rows(records.totals, cells), order, always=["Player", *games])


def _names(records: NightRecords) -> _Table:
    rows = [_Row(game, game.players, _names_cells(game)) for game in records.games]
    return _table(rows, dict.fromkeys(heading for row in rows for heading in row.cells), always=())


def _names_cells(game: Game) -> dict[str, object]:
    scores = game.score_cells
    if game.kind is Kind.SAT_OUT:
        scores = ["bye"]
    elif game.kind is Kind.UNFINISHED:
        # Partners are told by their scores being alike.
        scores = ["dnf" if seat == 1 else "unfinished" for seat in range(len(game.sides))]
    elif not game.pegs:
        loss = "forfeit" if game.kind is Kind.FORFEIT else "L"
        scores = ["W" if seat == game.winner else loss for seat in range(len(game.sides))]
    cells: dict[str, object] = {"Round": game.round, "Table": game.table}
    for side, score in zip(game.sides, scores, strict=True):
        players = [together(side)] if game.kind is Kind.SAT_OUT else side
        cells.update({f"{player} score": score for player in players})
    return cells


_LAYOUTS: dict[str, Callable[[NightRecords], _Table]] = {
    "games": _games,
    "scores": _scores,
    "cards": _cards,
    "totals": _totals,
    "grid": _grid,
    "tally": _tally,
    "names": _names,
}
