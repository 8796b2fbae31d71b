"""A ranking as a page shows it: the figure that it goes by first, and nothing that is unknown."""

from collections.abc import Mapping
from typing import NamedTuple

from cribsheets.output.html import MINUS
from cribsheets.report import columns
from cribsheets.report.figures import heading, is_limited, known_columns, place_text
from cribsheets.standings.ranking import Ranking, Standing


class FigureColumn(NamedTuple):
    heading: str
    role: str
    """`first` decides the ranking; `minor` gives way on a phone."""


class RankingRow(NamedTuple):
    place: str
    name: str
    move: int | None
    figures: list[str]
    note: str
    brief: str
    """The gist of the note, for a wall sheet too crowded for all of it."""

    @property
    def is_first(self) -> bool:
        return self.place in ("1", "1=")

    @property
    def has_long_name(self) -> bool:
        """It is set smaller, so that it does not make its row three lines tall."""
        return len(self.name) > 28


class RankingTable(NamedTuple):
    figures: list[FigureColumn]
    rows: list[RankingRow]
    has_moves: bool

    @property
    def noted(self) -> list[RankingRow]:
        return [row for row in self.rows if row.note]


def ranking_table(ranking: Ranking, is_season: bool, moves: Mapping[str, int]) -> RankingTable:
    cells = known_columns(ranking, columns.for_page(ranking, is_season), MINUS)
    order = columns.order_shown(ranking)
    major = {*order, "points_per_game", "counted_points" if is_limited(ranking) else "points"}
    figures = [FigureColumn(heading(name), _role(name, order[0], major)) for name in cells]
    rows = [
        RankingRow(
            place_text(row), row.name, moves.get(row.players[0]), list(own), row.note, _brief(row)
        )
        for row, *own in zip(ranking.rows, *cells.values(), strict=True)
    ]
    return RankingTable(figures, rows, bool(moves))


def _role(name: str, first: str, major: set[str]) -> str:
    if name == first:
        return "first"
    return "" if name in major else "minor"


def _brief(row: Standing) -> str:
    if row.shared:
        return "still level"
    return row.decided or row.note[:1].lower() + row.note[1:].removesuffix(".")
