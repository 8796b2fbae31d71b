"""A ranking as a page shows it: the figure that it goes by first, and nothing that is unknown."""

from collections.abc import Mapping
from typing import NamedTuple

from cribsheets.output.html import MINUS
from cribsheets.report.figures import heading, is_limited, known_columns, place_text, with_measures
from cribsheets.standings.ranking import Ranking, Standing


class Figure(NamedTuple):
    heading: str
    role: str
    """`first` decides the ranking; `minor` gives way on a phone."""


class Row(NamedTuple):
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
    figures: list[Figure]
    rows: list[Row]
    has_moves: bool

    @property
    def noted(self) -> list[Row]:
        return [row for row in self.rows if row.note]


def ranking_table(ranking: Ranking, is_season: bool, moves: Mapping[str, int]) -> RankingTable:
    limited = is_limited(ranking)
    order = ["points" if m == "counted_points" and not limited else m for m in ranking.order]
    wanted = ["counted_points"] * limited + ["points", "points_per_game"]
    if order[0] == "points_per_game":
        wanted.reverse()
    wanted += ["nights"] * is_season + ["games", "wins", "spread"]
    cells = known_columns(ranking, with_measures(wanted, order), MINUS)
    major = {*order, "points_per_game", "counted_points" if limited else "points"}
    figures = [
        Figure(heading(name), "first" if name == order[0] else "" if name in major else "minor")
        for name in cells
    ]
    rows = [
        Row(place_text(row), row.name, moves.get(row.players[0]), list(own), row.note, _brief(row))
        for row, *own in zip(ranking.rows, *cells.values(), strict=True)
    ]
    return RankingTable(figures, rows, bool(moves))


def _brief(row: Standing) -> str:
    if row.shared:
        return "still level"
    return row.decided or row.note[:1].lower() + row.note[1:].removesuffix(".")
