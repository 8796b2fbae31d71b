"""`tally`: a row for each player and a column for each game."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from cribsheets.model import CardTotal, NightRecords
from cribsheets.names import together
from cribsheets.problems import listed
from cribsheets.rules import Rules
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import (
    CellsUnder,
    EntryColumn,
    Layout,
    Match,
    StoredRow,
    StoredTable,
)
from cribsheets.sheets.rows import columns, tallies
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.footers import PlayerRow, footer_questions
from cribsheets.sheets.rows.ones import with_ones_as_wins
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.rows.sides import check_sides
from cribsheets.sheets.rows.tallies import Entries
from cribsheets.sheets.values import number_in, plain, won_or_lost

_GAME = re.compile(
    r"(?:(?:game|gm|g|round|rnd|rd|r|match|leg)[-_ .#]*(?:no\.? ?)?(\d{1,3})"
    r"|(\d{1,3})(?:st|nd|rd|th) (?:game|round))"
    r"(?: (?:score|points|pts|pegs|spread|result))?[.:]?"
)
_TEMPLATE_GAMES = 8
_ADDS_UP = {
    Entries.PEGS: ("pegs",),
    Entries.POINTS: ("points",),
    Entries.SPREADS: ("spread",),
    Entries.MARKS: ("wins", "points"),
}
"""What a Total may be, under each kind of entry."""
_BESIDE = {"points": "Game points", "wins": "Wins", "spread": "Spread"}
"""Figures that may stand beside the games: checked where those give them, and taken where not."""


def _read(rows: Iterable[Row]) -> None:
    all_rows = []
    for row in rows:
        if row.says_total("player"):
            row.pass_over()
        else:
            all_rows.append(row)
    if not all_rows:
        return
    reader = all_rows[0].reader
    if reader.rules.win_points != 1:
        all_rows = with_ones_as_wins(all_rows)
    cells = (row.cells.get(column, "") for row in all_rows for column in reader.across)
    kind = tallies.entries_of(cells, reader.rules)
    totals, players = [], []
    for row in all_rows:
        own = _read_player(row, kind)
        row.night.totals += own
        if row.bad:
            row.night.lost_rows += 1
        totals += own
        figures = {column: number_in(row.cells.get(column)) for column in reader.across}
        players.append(PlayerRow(row, {c: n for c, n in figures.items() if n is not None}))
    reader.problems.extend(footer_questions(players))
    reader.problems.extend(tallies.doubts(totals, kind, reader.options))


def _read_player(row: Row, kind: Entries) -> list[CardTotal]:
    game_to = row.game_to()
    entries = [tallies.read_entry(row, column, kind, game_to) for column in row.reader.across]
    if not any(entries) and not row.bad:
        return []
    players = row.side("player")
    check_sides(row, [players], ["player"])
    row.mark()
    if row.bad:
        return []
    totals = tallies.totals_of(row, players, entries, kind, game_to)
    _check(row, "total", [getattr(totals[0], figure) for figure in _ADDS_UP[kind]])
    for figure in _BESIDE:
        summed, typed = getattr(totals[0], figure), row.figure(figure, needed=False)
        # W says only that a game was won, so its points may be more than a plain win's.
        if typed is not None and (summed is None or (kind is Entries.MARKS and figure == "points")):
            given: dict[str, Any] = {figure: typed}
            totals = [total._replace(**given) for total in totals]
        else:
            _check(row, figure, [summed])
    if row.bad:
        return []
    read_big_hands(row, players, players)
    row.note_number(players)
    return totals


def _check(row: Row, column: str, sums: Sequence[int | None]) -> None:
    typed = row.figure(column, needed=False) if column in row.cells else None
    if typed is not None and typed not in sums:
        found = (
            f"{row.title(column)} is {typed}, but the games add up to {listed(sums, last='or')}."
        )
        row.fail("total-disagrees", column, found, "Correct it, or the game that is wrong.")


def _game_heading(heading: Cell) -> Cell | None:
    match = _GAME.fullmatch(plain(heading)) if isinstance(heading, str) else None
    return f"Game {int(match[1] or match[2])}" if match else None


def _refine(match: Match, under: CellsUnder) -> Match | None:
    """Names by rounds may also be a list of opponents, or of who was there."""
    cells = [str(cell) for at in match.across for cell in under(at) if cell]
    entries = [
        text for text in cells if number_in(text) is not None or won_or_lost(text) is not None
    ]
    return match if 2 * len(entries) >= len(cells) else None


def _stored(records: NightRecords) -> StoredTable:
    rows = []
    for total, players in layout.totals_by_row(records.totals):
        cells: dict[str, object] = {"Player": together(players)}
        for number, entry in enumerate(total.by_game, 1):
            # As a number where it can be, so that it needs no guard against being a formula.
            cells[f"Game {number}"] = int(entry) if entry.startswith("-") else entry
        rows.append(StoredRow(total, players, cells | _typed_beside(total)))
    games = max(len(total.by_game) for total in records.totals)
    order = ["Player", *(f"Game {number}" for number in range(1, games + 1))]
    return layout.stored_table(rows, [*order, *_BESIDE.values()], always=order)


def _typed_beside(total: CardTotal) -> dict[str, object]:
    typed = [figure for figure in _BESIDE if figure in total.source.columns]
    return {_BESIDE[figure]: getattr(total, figure) for figure in typed}


def _template(rules: Rules) -> list[EntryColumn]:
    end = rules.game_to
    prompt = f"Their own peg ({end} for a win), game points, spread, or W or L. Blank is no game."
    games = [
        EntryColumn(f"Game {number}", "number", prompt)
        for number in range(1, (rules.games_per_night or _TEMPLATE_GAMES) + 1)
    ]
    total = EntryColumn("Total", "number", "May be left blank. If it is typed, it is checked.")
    note = EntryColumn("Note", "text", "Anything you like.")
    hands = layout.remarks(rules, layout.OWN_HANDS, "")[:-1]
    return [layout.DATE, layout.PLAYER, *games, total, *hands, note]


_COLUMNS = columns.Columns(
    {
        **columns.PLAYER,
        "total": f"{columns.TOTAL}|Total score|Total pegs|Pegs|Score|Total points|Points|Pts",
        "points": "Game points|Game pts|Total game points|GP",
        "wins": columns.WINS,
        "spread": columns.SPREAD,
        **columns.COMMON,
    },
    needs=(),
    looser=(("player",),),
    names=("player",),
    figures=("total",),
    across=columns.Across("game", _game_heading, numbered="Game {}"),
)

LAYOUT = Layout(
    "tally",
    "a row a player, and a column for each game",
    _COLUMNS,
    _read,
    _stored,
    _template,
    refine=_refine,
)
