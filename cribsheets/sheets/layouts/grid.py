"""`grid`: a row for each player and a column for each night or month, holding game points."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from cribsheets import marks
from cribsheets.best_nights import counted_points
from cribsheets.model import CardTotal, NightRecords, Side
from cribsheets.names import together
from cribsheets.rules import Rules
from cribsheets.scoring import partner_of
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import day_number, month_called, week_called, whole_date
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import (
    CellsUnder,
    EntryColumn,
    Layout,
    Match,
    StoredRow,
    StoredTable,
)
from cribsheets.sheets.rows.columns import PLAYER, TOTAL, Across, Columns, heading_key
from cribsheets.sheets.rows.footers import PlayerRow, footer_questions
from cribsheets.sheets.rows.row import Row, is_total
from cribsheets.sheets.rows.sides import check_sides
from cribsheets.sheets.values import number_in, plain

_NUMBERED_NIGHT = re.compile(r"(?:night|meeting|evening)[-_ .#]*(\d{1,3})")
_STORED_MONTH = "Whole month"
_MOST_WORDS_IN_A_DATE = 8
_TEMPLATE_WEEKS = 36


def _read(rows: Iterable[Row]) -> None:
    players = []
    for row in rows:
        columns = [
            c
            for c in row.reader.nights
            if c in row.cells and not marks.is_absent(plain(row.text(c)))
        ]
        if row.says_total("player"):
            row.pass_over()
        elif points := _read_season(row, columns):
            players.append(PlayerRow(row, points))
    if players:
        players[0].row.reader.problems.extend(footer_questions(players))


def _read_season(row: Row, columns: list[str]) -> dict[str, int]:
    """The game points of each night on a row, which are kept if the row is sound."""
    points = {column: figure for column in columns if (figure := row.figure(column)) is not None}
    total = row.figure("total", needed=False)
    if not (points or total or row.bad):
        return {}
    # A cell in error loses its own night, and not the rest of the row.
    is_whole, row.bad = not row.bad, False
    players = row.side("player")
    check_sides(row, [players], ["player"])
    if is_whole and not row.bad and total is not None:
        _check_total(row, total, points)
    if row.bad:
        return {}
    for column, figure in points.items():
        night = row.reader.nights[column]
        row.note_number(players, night)
        night.totals += [_total(row, column, player, players, figure) for player in players]
    return points


def _total(row: Row, column: str, player: str, players: Side, points: int) -> CardTotal:
    return CardTotal(
        row.reader.source,
        row.number,
        player,
        points,
        partner=partner_of(player, players),
        game_to=row.reader.rules.game_to,
        points_column=column,
        whole_month=_is_a_month(row.reader.across[column]),
    )


def _check_total(row: Row, total: int, points: dict[str, int]) -> None:
    months = [points[column] for column in points if _is_a_month(row.reader.across[column])]
    nights = [points[column] for column in points if not _is_a_month(row.reader.across[column])]
    whole, counted = sum(points.values()), counted_points(nights, row.reader.rules, months)
    if total not in (whole, counted):
        also = f", of which {counted} count" if counted != whole else ""
        found = f"The total is {total}, but the nights add up to {whole}{also}."
        row.fail(
            "total-disagrees", "total", found, "Correct the total, or the night that is wrong."
        )


@lru_cache(maxsize=1024)
def _is_a_month(heading: Cell) -> bool:
    return heading == _STORED_MONTH or month_called(heading) is not None


def _night_heading(heading: Cell) -> Cell | None:
    """The night or month that heads a column, where a remark may follow: `Week 2 (Xmas)`."""
    if not isinstance(heading, str):
        return heading if whole_date(heading) else None
    if _is_a_month(heading):
        return heading
    if night := _NUMBERED_NIGHT.fullmatch(plain(heading)):
        return f"Week {night[1]}"
    words = [] if is_total(heading) else heading.split()[:_MOST_WORDS_IN_A_DATE]
    starts = [" ".join(words[:count]).rstrip("*,:") for count in range(len(words), 0, -1)]
    dated = next((text for text in starts if whole_date(text) or day_number(text)), None)
    return dated or next((text for text in starts if week_called(text)), None)


def _refine(match: Match, under: CellsUnder) -> Match | None:
    # `Name | Ada | Date | 17 Sep 2026` tops a card; it is not a grid of one night.
    if "date" in map(heading_key, match.unread.values()):
        return None
    # Names by dates, with no number anywhere, is a list of who came or paid.
    cells = {cell for at in match.across for cell in under(at) if cell}
    if cells and all(isinstance(cell, str) and number_in(cell) is None for cell in cells):
        return None
    # Dues go by months too, and are the same for everyone.
    is_one_sum = (
        len(cells) == 1 and sum(bool(cell) for at in match.across for cell in under(at)) > 2
    )
    return replace(match, is_vague=is_one_sum or all(map(_is_a_month, match.across.values())))


def _stored(records: NightRecords) -> StoredTable:
    # Not headed with the date, which Excel would rewrite and which the file's name already gives.
    heading = _STORED_MONTH if records.totals[0].whole_month else "Week 1"
    rows = [
        StoredRow(total, players, {"Player": together(players), heading: total.points})
        for total, players in layout.totals_by_row(records.totals)
    ]
    return StoredTable(["Player", heading], rows)


def _template(rules: Rules) -> list[EntryColumn]:
    prompt = "That night's game points; blank if absent. You may type the date over the heading."
    weeks = [
        EntryColumn(f"Week {week}", "number", prompt, (0, layout.MOST_POINTS_A_NIGHT))
        for week in range(1, _TEMPLATE_WEEKS + 1)
    ]
    return [layout.PLAYER, *weeks]


_COLUMNS = Columns(
    {**PLAYER, "total": f"{TOTAL}|Total points|Total game points"},
    needs=(("player",),),
    names=("player",),
    figures=("total",),
    across=Across("night", _night_heading, numbered="Week {}", are_nights=True),
)

LAYOUT = Layout(
    "grid",
    "a row a player, with game points for each night",
    _COLUMNS,
    _read,
    _stored,
    _template,
    refine=_refine,
)
