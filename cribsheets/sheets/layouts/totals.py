"""`totals`: a row for the foot of each player's card."""

from collections.abc import Iterable, Sequence
from typing import Any

from cribsheets.model import CardTotal, Kind, NightRecords, Side
from cribsheets.names import together
from cribsheets.rules import Rules
from cribsheets.scoring import partner_of
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import EntryColumn, Layout, StoredRow, StoredTable
from cribsheets.sheets.rows import columns
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.rows.sides import check_sides

_NEEDED = ("points", "wins", "spread")


def _read(rows: Iterable[Row]) -> None:
    for row in rows:
        if not row.says_total("player") and not all(map(row.is_blank, _NEEDED)):
            _read_total(row)
            row.night.lost_rows += row.bad


def _read_total(row: Row) -> None:
    players = row.side("player")
    check_sides(row, [players], ["player"])
    kind = row.mark(Kind.RULING)
    points, wins, spread = (row.figure(column) for column in _NEEDED)
    games, plus = row.figure("games"), row.figure("plus", needed=_ranks_on_plus(row.reader.rules))
    blank = [column for column in _NEEDED if row.is_blank(column)]
    if blank and (kind is not Kind.RULING or "points" in blank):
        found = f"{row.title(blank[0])} is blank."
        row.fail("missing-score", blank[0], found, "Type it from the card, and 0 for none.")
    # Whoever played and won nothing has a spread, so all noughts is someone who was not there.
    if row.bad or not (points or wins or spread or games or kind is Kind.RULING):
        return
    read_big_hands(row, players, players)
    if seat := row.label("seat"):
        row.night.seats[seat, players] += 1
    keep_totals(row, players, kind, points, wins, spread, games, plus)


def keep_totals(row: Row, players: Side, kind: Kind, *figures: Any, is_foot: bool = False) -> None:
    """`figures` are a `CardTotal`'s, from the game points on. A pair's count for each of them."""
    rest: dict[str, Any] = {"kind": kind, "game_to": row.game_to(), "note": row.text("note")}
    for player in () if row.bad else players:
        total = CardTotal(row.reader.source, row.number, player, *figures)
        row.night.totals.append(
            total._replace(partner=partner_of(player, players), is_foot=is_foot, **rest)
        )


_ALWAYS_STORED = ("Player", "Game points", "Wins", "Spread")


def _stored(records: NightRecords) -> StoredTable:
    rows = []
    for total, players in layout.totals_by_row(records.totals):
        cells: dict[str, object] = {
            "Player": together(players),
            "Game points": total.points,
            "Wins": total.wins,
            "Spread": total.spread,
            "Games": total.games,
            "Plus": total.plus,
        }
        rows.append(StoredRow(total, players, cells))
    return layout.stored_table(rows, (*_ALWAYS_STORED, "Games", "Plus"), _ALWAYS_STORED)


def _template(rules: Rules) -> list[EntryColumn]:
    most = layout.MOST_POINTS_A_NIGHT
    games = EntryColumn("Games", "number", "How many games were played.", (0, 200))
    wins = EntryColumn("Wins", "number", "How many games were won.", (0, 200))
    points = EntryColumn("Game points", "number", "The total at the foot of the card.", (0, most))
    spread = EntryColumn("Spread", "spread", "The net spread: plus less minus, with its sign.")
    plus = EntryColumn("Plus", "number", "The spreads of the games won, added up.")
    if rules.preset == "acc":
        foot = [points, wins, spread, plus, games]
    elif _ranks_on_plus(rules):
        foot = [wins, games, points, spread, plus]
    else:
        foot = [wins, games, points, spread]
    return [layout.DATE, layout.PLAYER, *foot, *layout.remarks(rules, layout.OWN_HANDS, "ruling")]


def _ranks_on_plus(rules: Rules) -> bool:
    """Whether an order needs the plus, as it is or to work out the pegs."""
    return not {"plus", "pegs"}.isdisjoint((*rules.night_order, *rules.season_order))


def _is_out_of_balance(figures: Sequence[int | None], rules: Rules) -> bool:
    """Whether a whole row has a spread, where the room's sums would have none."""
    return len(figures) == len(_NEEDED) and None not in figures and figures[-1] != 0


_COLUMNS = columns.Columns(
    {
        **columns.PLAYER,
        "points": f"{columns.POINTS}|Total points|Total pts",
        "wins": "Wins|Games won|Gms won|GW|Won|Win|Total wins|No. of wins|Number of wins|W",
        "spread": columns.SPREAD,
        "games": "Games|Games played|Played|Gms|Pld",
        "plus": columns.PLUS,
        "seat": columns.SEAT,
        **columns.COMMON,
    },
    needs=(("player", *_NEEDED),),
    names=("player",),
    figures=_NEEDED,
)

LAYOUT = Layout(
    "totals",
    "a row for the foot of each player's card",
    _COLUMNS,
    _read,
    _stored,
    _template,
    _is_out_of_balance,
)
