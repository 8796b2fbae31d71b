"""`grid`: a row for each player and a column for each night, holding game points."""

from collections.abc import Iterable

from cribsheets.model import CardTotal
from cribsheets.scoring import counted_points, partner_of
from cribsheets.sheets.layouts.layout import PLAYER, Layout
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.rows.sides import check_sides
from cribsheets.sheets.values import plain

_ABSENT = ("a", "abs", "absent", "away", "dnp", "n/a", "x")


def _read(rows: Iterable[Row]) -> None:
    for row in rows:
        columns = [c for c in row.reader.nights if plain(row.text(c)) not in _ABSENT]
        if not row.says_total("player") and not all(map(row.is_blank, [*columns, "total"])):
            _read_season(row, columns)


def _read_season(row: Row, columns: list[str]) -> None:
    points = {column: figure for column in columns if (figure := row.figure(column)) is not None}
    total = row.figure("total", needed=False)
    if not (points or total or row.bad):
        return
    is_whole, row.bad = not row.bad, False
    players = row.side("player")
    check_sides(row, [players], ["player"])
    whole, counted = sum(points.values()), counted_points(points.values(), row.reader.rules)
    if is_whole and not row.bad and total not in (None, whole, counted):
        also = f", of which {counted} count" if counted != whole else ""
        found = f"The total is {total}, but the nights add up to {whole}{also}."
        row.fail(
            "total-disagrees", "total", found, "Correct the total, or the night that is wrong."
        )
    for column, figure in points.items() if not row.bad else ():
        row.reader.nights[column].totals.extend(
            CardTotal(row.reader.source, row.number, player, figure)._replace(
                partner=partner_of(player, players),
                game_to=row.reader.rules.game_to,
                points_column=column,
            )
            for player in players
        )


LAYOUT = Layout(
    "grid",
    {**PLAYER, "total": "Total|Totals|Season total|Total points|Total game points|Sum"},
    needs=(("player",),),
    names=("player",),
    figures=("total",),
    read=_read,
)
