"""Keeping the figures for a whole night that stand on a player's own row."""

from collections.abc import Mapping
from typing import Any

from cribsheets.model import CardTotal, Kind, Side
from cribsheets.scoring import partner_of
from cribsheets.sheets.rows.row import Row


def keep_totals(
    row: Row, players: Side, kind: Kind, figures: Mapping[str, Any], is_foot: bool = False
) -> None:
    """Add a total to the row's night, given its fields. A pair's counts for each of them."""
    game_to = row.game_to()
    if row.bad:
        return
    for player in players:
        total = CardTotal(
            source=row.reader.source,
            row=row.number,
            player=player,
            partner=partner_of(player, players),
            kind=kind,
            game_to=game_to,
            note=row.text("note"),
            is_foot=is_foot,
            **figures,
        )
        row.night.totals.append(total)
