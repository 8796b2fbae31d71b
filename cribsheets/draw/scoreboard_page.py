"""The page for a television: the ranking so far, who is still playing, and the next seats."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple, TypeVar

from cribsheets.draw.seating.room import Round, SeatedTable, played_and_ahead
from cribsheets.names import together
from cribsheets.output.html import MINUS, render_page
from cribsheets.output.paper import in_runs
from cribsheets.report.columns import for_scoreboard
from cribsheets.report.figures import figure, place_text
from cribsheets.rules import MEASURES
from cribsheets.standings.ranking import Ranking, Standing

T = TypeVar("T")

_ROWS = 15
"""What one column can hold and still be read from the back of a hall."""
_FEWEST_ROWS = 8
_NAMED_TABLES = 4
_HEADINGS = {"points_per_game": "Average", "counted_points": "Points"}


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


class _Seats(NamedTuple):
    table: str
    sides: list[str]


def scoreboard_page(board: Board | None, club_name: str, notice: str = "") -> str:
    played, ahead = played_and_ahead(board.rounds if board else ())
    playing = _still_playing(played)
    seats = _seats(ahead[0]) if ahead else []
    measures = for_scoreboard(board.ranking) if board else []
    rows = [_row(board.ranking, row, measures) for row in board.ranking.rows] if board else []
    if ahead and not played:
        rows = []
    # Each takes the whole screen while the other has nothing to show.
    ranking = _pages(rows, _ROWS, across=1 if seats or playing else 2)
    named = len(playing) <= _NAMED_TABLES
    taken = 2 + (len(playing) if named else ceil(len(playing) / 9)) if playing else 0
    seating = _pages(seats, max(_ROWS - taken, 4), across=1 if rows else 2)
    lines = max(_FEWEST_ROWS, _down(ranking), _down(seating) + taken)
    side_by_side = bool(rows and (seats or playing)) or max(len(rows), len(seats)) > _ROWS
    return render_page(
        "draw/scoreboard.html",
        title="Scoreboard",
        club_name=club_name,
        board=board,
        notice=notice,
        headings=[_HEADINGS.get(measure, measure.title()) for measure in measures],
        ranked_on=MEASURES[board.ranking.order[0]] if board else "",
        ranking=ranking,
        playing=playing,
        named=named,
        coming=ahead[0].title if ahead else "",
        seating=seating,
        lines=lines,
        type_size=round(min(3.7 if side_by_side else 5, 53 / lines), 1),
    )


def _pages(rows: Sequence[T], down: int, across: int) -> list[list[list[T]]]:
    """Pages of columns of rows, all about equally full."""
    if len(rows) <= down:
        return [[list(rows)]] if rows else []
    columns = across * ceil(len(rows) / (down * across))
    return in_runs(in_runs(rows, ceil(len(rows) / columns)), across)


def _down(pages: list[list[list[T]]]) -> int:
    return len(pages[0][0]) if pages else 0


def _still_playing(played: Sequence[Round]) -> list[_Seats]:
    """Tables that do not wait for each other may owe several games. Each is shown once."""
    owing = {table.number: table for each in reversed(played) for table in each.owing}
    return [_at(owing[number]) for number in sorted(owing)]


def _seats(coming: Round) -> list[_Seats]:
    return [*map(_at, coming.tables), *(_Seats("", [together(side)]) for side in coming.resting)]


def _at(table: SeatedTable) -> _Seats:
    return _Seats(str(table.number), list(map(together, table.sides)))


def _row(ranking: Ranking, row: Standing, measures: Sequence[str]) -> _BoardRow:
    waiting = row.totals.games == 0
    figures = ["" if waiting and m != "games" else figure(ranking, row, m, MINUS) for m in measures]
    return _BoardRow(place_text(row) or "–", row.name, figures)
