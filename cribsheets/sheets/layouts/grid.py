"""`grid`: a row for each player and a column for each night, holding game points."""

from collections.abc import Iterable, Sequence

from cribsheets.model import CardTotal, NightRecords
from cribsheets.names import together
from cribsheets.rules import Rules
from cribsheets.scoring import counted_points, partner_of
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import day_number, week_called, whole_date
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import EntryColumn, Layout, StoredRow, StoredTable
from cribsheets.sheets.rows.columns import PLAYER, Across, Columns
from cribsheets.sheets.rows.row import Row, is_total
from cribsheets.sheets.rows.sides import check_sides
from cribsheets.sheets.values import plain

_TEMPLATE_WEEKS = 36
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


def _night_heading(cells: Sequence[Cell]) -> Cell | None:
    """The night that heads a grid's column, where a remark may follow: `Week 2 (Xmas)`."""
    texts = [cell for cell in cells if isinstance(cell, str) and not is_total(cell)]
    words = [text.split()[:8] for text in texts]
    starts = [" ".join(w[:n]).rstrip("*,:") for w in words for n in range(len(w), 0, -1)]
    ways = [*cells, *starts]
    dated = (cell for cell in ways if whole_date(cell) or day_number(cell))
    return next(dated, None) or next((cell for cell in ways if week_called(cell)), None)


def _stored(records: NightRecords) -> StoredTable:
    # Not headed with the date, which Excel would rewrite and which the file's name already gives.
    rows = [
        StoredRow(total, players, {"Player": together(players), "Week 1": total.points})
        for total, players in layout.totals_by_row(records.totals)
    ]
    return StoredTable(["Player", "Week 1"], rows)


def _template(rules: Rules) -> list[EntryColumn]:
    prompt = "That night's game points; blank if absent. You may type the date over the heading."
    weeks = [
        EntryColumn(f"Week {week}", "number", prompt, (0, layout.MOST_POINTS_A_NIGHT))
        for week in range(1, _TEMPLATE_WEEKS + 1)
    ]
    return [layout.PLAYER, *weeks]


_COLUMNS = Columns(
    {**PLAYER, "total": "Total|Totals|Season total|Total points|Total game points|Sum"},
    needs=(("player",),),
    names=("player",),
    figures=("total",),
    across=Across("night", _night_heading, are_nights=True),
)

LAYOUT = Layout(
    "grid", "a row a player, with game points for each night", _COLUMNS, _read, _stored, _template
)
