"""`totals`: a row for the foot of each player's card."""

from collections.abc import Iterable
from typing import Any

from cribsheets.model import CardTotal, Kind, Side
from cribsheets.scoring import partner_of
from cribsheets.sheets.layouts import layout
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
    orders = {*row.reader.rules.night_order, *row.reader.rules.season_order}
    games, plus = row.figure("games"), row.figure("plus", needed=bool(orders & {"plus", "pegs"}))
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


LAYOUT = layout.Layout(
    "totals",
    {
        **layout.PLAYER,
        "points": f"{layout.POINTS}|Total points|Total pts",
        "wins": "Wins|Games won|Gms won|GW|Won|Win|Total wins|No. of wins|Number of wins|W",
        "spread": layout.SPREAD,
        "games": "Games|Games played|Played|Gms|Pld",
        "plus": layout.PLUS,
        "seat": layout.SEAT,
        **layout.COMMON,
    },
    needs=(("player", *_NEEDED),),
    names=("player",),
    figures=_NEEDED,
    read=_read,
)
