"""The page for a television: the ranking so far, who is still playing, and the next seats."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from cribsheets.draw.seating.room import Round, SeatedTable, played_and_ahead
from cribsheets.output.html import MINUS, render_page
from cribsheets.output.paper import in_runs, width_in_ems
from cribsheets.report.figures import figure, for_scoreboard, place_text
from cribsheets.standings.ranking import Ranking, Standing

T = TypeVar("T")

_ROWS = 15
"""What one column can hold and still be read from the back of a hall."""
_FEWEST_ROWS = 8
_FEWEST_SEATING_ROWS = 4
_NAMED_TABLES = 4
"""With more tables than this still playing, only their numbers are shown."""
_NUMBERS_A_LINE = 9
_HEADING_LINES = 2
# Sizes of type are in hundredths of the picture's height.
_LARGEST_TYPE = 5
_LARGEST_TYPE_SIDE_BY_SIDE = 3.7
_TYPE_FOR_ALL_LINES = 53
# Widths are in ems.
_NARROWEST_FIGURE = 2.8
_GAP_BETWEEN_FIGURES = 0.4


class Board(NamedTuple):
    """One night, as last read without an error."""

    title: str
    ranking: Ranking
    rounds: Sequence[Round]
    read_at: str


class _BoardRow(NamedTuple):
    place: str
    name: str
    figures: list[str]


def scoreboard_page(board: Board | None, club_name: str, notice: str = "") -> str:
    played, ahead = played_and_ahead(board.rounds if board else ())
    # A table that owes several results is shown with the earliest.
    owing = {table.number: table for each in reversed(played) for table in each.owing}
    playing = [owing[number] for number in sorted(owing)]
    resting = [SeatedTable(0, (side,)) for side in ahead[0].resting] if ahead else []
    coming = [*ahead[0].tables, *resting] if ahead else []
    ranked_on, headings, rows = "", [], []
    if board and (played or not ahead):
        so_far, keys = board.ranking, for_scoreboard(board.ranking)
        first = so_far.went_by[0].key if so_far.went_by else so_far.order[0]
        ranked_on = so_far.measure(first).words
        headings = [so_far.measure(key).short_heading for key in keys]
        rows = [_row(so_far, row, keys) for row in so_far.rows]

    # Each takes the whole screen while the other has nothing to show.
    has_tables = bool(coming or playing)
    ranking = _pages(rows, _ROWS, across=1 if has_tables else 2)
    taken = _lines_for(playing)
    seating = _pages(coming, max(_ROWS - taken, _FEWEST_SEATING_ROWS), across=1 if rows else 2)
    lines = max(_FEWEST_ROWS, _lines_down(ranking), _lines_down(seating) + taken)
    side_by_side = (rows and has_tables) or max(len(rows), len(coming)) > _ROWS
    largest = _LARGEST_TYPE_SIDE_BY_SIDE if side_by_side else _LARGEST_TYPE
    return render_page(
        "draw/scoreboard.html",
        title="Scoreboard",
        club_name=club_name,
        board=board,
        notice=notice,
        headings=headings,
        ranked_on=ranked_on,
        ranking=ranking,
        widths=_figure_widths(rows),
        playing=playing,
        named=len(playing) <= _NAMED_TABLES,
        coming=ahead[0].title if ahead else "",
        seating=seating,
        lines=lines,
        type_size=round(min(largest, _TYPE_FOR_ALL_LINES / lines), 1),
    )


def _row(ranking: Ranking, row: Standing, keys: Sequence[str]) -> _BoardRow:
    is_waiting = row.totals.games == 0
    figures = [
        "" if is_waiting and key != "games" else figure(ranking, row, key, MINUS) for key in keys
    ]
    return _BoardRow(place_text(row) or "–", row.name, figures)


def _figure_widths(rows: Sequence[_BoardRow]) -> list[float]:
    """Each column's width: the usual, unless one of its figures needs more."""
    widths = []
    for column in zip(*(row.figures for row in rows), strict=True):
        widest = max(width_in_ems(text.replace(MINUS, "-")) for text in column)
        widths.append(round(max(_NARROWEST_FIGURE, widest + _GAP_BETWEEN_FIGURES), 1))
    return widths


def _pages(rows: Sequence[T], down: int, across: int) -> list[list[list[T]]]:
    """Pages of columns of rows, all about equally full."""
    if not rows:
        return []
    if len(rows) <= down:
        return [[list(rows)]]
    pages = ceil(len(rows) / (down * across))
    columns = in_runs(rows, ceil(len(rows) / (pages * across)))
    return in_runs(columns, across)


def _lines_down(pages: list[list[list[T]]]) -> int:
    """The rows in the first column, which is the fullest."""
    return len(pages[0][0]) if pages else 0


def _lines_for(playing: Sequence[SeatedTable]) -> int:
    if not playing:
        return 0
    if len(playing) <= _NAMED_TABLES:
        return _HEADING_LINES + len(playing)
    return _HEADING_LINES + ceil(len(playing) / _NUMBERS_A_LINE)
