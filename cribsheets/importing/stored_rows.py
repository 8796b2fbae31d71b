"""A night's records as rows again, in the layouts that they came in."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cribsheets.club.results import Record, card_lines_of, totals_of
from cribsheets.model import CardLine, CardTotal, Game, Kind, NightRecords, Side
from cribsheets.names import split_partners, together
from cribsheets.rules import Rules

_SIDES = "Winner|Loser|Loser's score|Winner's partner|Loser's partner|Third player|Third's score"
_SEATS = "Player 1|Partner 1|Score 1|Player 2|Partner 2|Score 2|Player 3|Score 3"
# Each layout's columns in order, and those that it has even when they are blank.
_COLUMNS = {
    "games": (f"Round|Table|{_SIDES}", "Winner|Loser|Loser's score"),
    "scores": (f"Round|Table|{_SEATS}", "Player 1|Score 1|Player 2|Score 2"),
    "cards": (
        "Player|Game|Opponent|Partner|Won|Loser's score|Game points|Spread|Plus|Minus",
        "Player|Game",
    ),
    "totals": ("Player|Game points|Wins|Spread|Games|Plus", "Player|Game points|Wins|Spread"),
}
_CARD_FIGURES = (("Game points", "Spread"), ("Won", "Loser's score"))

Cells = dict[str, object]


class _Row(NamedTuple):
    record: Record
    players: Side
    """Who may hold the big hands on it."""
    cells: Cells


def tables_of(typed: NightRecords, rules: Rules) -> dict[str, list[list[object]]]:
    """For each layout that the night was typed in, its headings and rows."""
    rows = list(_rows(typed))
    _add_big_hands([row for row in rows if row.record.source.layout != "grid"], typed)
    tables = {}
    for layout in _COLUMNS:
        if own := [row for row in rows if row.record.source.layout == layout]:
            tables[layout] = _table(layout, own, typed, rules)
    if grid := [row.cells for row in rows if row.record.source.layout == "grid"]:
        points = ([cells["Player"], cells["Game points"]] for cells in grid)
        # Not the date, which Excel would rewrite and which the file's name already gives.
        tables["grid"] = [["Player", "Week 1"], *points]
    return tables


def _table(
    layout: str, rows: Sequence[_Row], typed: NightRecords, rules: Rules
) -> list[list[object]]:
    records = [row.record for row in rows]
    if any(r.game_to != rules.game_to or r.source in typed.confirmed for r in records):
        for row in rows:
            row.cells["Game to"] = row.record.game_to
    order, always = (headings.split("|") for headings in _COLUMNS[layout])
    used = {
        heading for row in rows for heading, cell in row.cells.items() if cell not in (None, "")
    }
    if layout == "cards":
        pairs = [pair for pair in _CARD_FIGURES if used.intersection(pair)] or _CARD_FIGURES[:1]
        used.update(*pairs)
    kept = [h for h in (*order, "Game to", "Big hands") if h in used or h in always]
    return [[*kept, "Note"], *([*map(row.cells.get, kept), row.record.note] for row in rows)]


def _rows(typed: NightRecords) -> Iterator[_Row]:
    for game in typed.games:
        cells = _game(game) if game.source.layout == "games" else _scores(game)
        yield _Row(game, game.players, {"Round": game.round, "Table": game.table, **cells})
    rows = [_Row(line, line.holders, _card_line(line)) for line in card_lines_of(typed)]
    # A pair's row gave each of them a total.
    for _, same in groupby(totals_of(typed), lambda t: (t.source, t.row, t.points_column)):
        totals = list(same)
        players = tuple(total.player for total in totals)
        rows.append(_Row(totals[0], players, _total(totals[0], players)))
    # As typed, so that a card's Total row stays under its lines.
    sources = list(dict.fromkeys(row.record.source for row in rows))
    yield from sorted(rows, key=lambda row: (sources.index(row.record.source), row.record.row))


def _game(game: Game) -> Cells:
    cells: Cells = {"Loser": "bye"}
    for name, side in zip(("Winner", "Loser", "Third player"), game.sides, strict=False):
        cells |= zip((name, f"{name}'s partner"), side, strict=False)
    pegs = ("unfinished",) if game.kind is Kind.UNFINISHED else game.pegs
    cells |= zip(("Loser's score", "Third's score"), pegs, strict=False)
    return cells


def _scores(game: Game) -> Cells:
    cells: Cells = {"Player 2": "bye"}
    pegs = iter(game.pegs)
    for at, side in enumerate(game.sides):
        names = (together(side),) if tuple(split_partners(together(side))) == side else side
        cells |= zip((f"Player {at + 1}", f"Partner {at + 1}"), names, strict=False)
        cells[f"Score {at + 1}"] = game.game_to if at == game.winner else next(pegs, None)
    return {**cells, "Score 1": "unfinished"} if game.kind is Kind.UNFINISHED else cells


def _card_line(line: CardLine) -> Cells:
    # A bare spread on a line with no game points would be read as a loss's.
    plus_anyway = (line.spread or 0) > 0 and not (line.points if line.won is None else line.won)
    return {
        "Player": together(line.holders),
        "Game": line.round,
        "Opponent": "bye" if line.kind is Kind.SAT_OUT else together(line.opponents),
        "Partner": together(player for player in line.side if player not in line.holders),
        "Won": None if line.won is None else "LW"[line.won],
        "Loser's score": line.peg,
        "Game points": "unfinished" if line.kind is Kind.UNFINISHED else line.points,
        "Spread": f"+{line.spread}" if plus_anyway else line.spread,
    }


def _total(total: CardTotal, players: Side) -> Cells:
    cells: Cells = {"Player": together(players), "Game points": total.points}
    cells |= {"Spread": total.spread, "Plus": total.plus}
    if total.source.layout == "cards":
        return {**cells, "Game": "Total", "Won": total.wins, "Minus": total.minus}
    return {**cells, "Wins": total.wins, "Games": total.games}


def _add_big_hands(rows: Sequence[_Row], typed: NightRecords) -> None:
    """Each goes on the row that it was typed on, or else on the first that has its holder."""
    held: dict[int, list[tuple[str, int]]] = {}
    for hand in typed.big_hands if rows else ():
        merits = [
            (
                (row.record.source, row.record.row) == (hand.source, hand.row),
                hand.player in row.players,
            )
            for row in rows
        ]
        held.setdefault(merits.index(max(merits)), []).append((hand.player, hand.points))
    for at, hands in held.items():
        _, players, cells = rows[at]
        own = "Player" in cells and all((player,) == players for player, _ in hands)
        cells["Big hands"] = "; ".join(f"{n}" if own else f"{player} {n}" for player, n in hands)
