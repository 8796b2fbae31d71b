"""The largest type at which the standings and their notes make one page for the wall."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from cribsheets.output.paper import POINT, WIDTH, height_of, in_runs, width_in_ems
from cribsheets.report.ranking_table import RankingRow, RankingTable

_PAGE_HEIGHT = {"letter": 252, "a4": 270}
_CHART_HEIGHT = 96
_HALF_WIDTH = 93
_MOST_ROWS = 120
_RULE = 0.27
_NOT_BOLD = 1.1
"""So much more plain text than bold goes on a line."""


class WallPlan(NamedTuple):
    columns: int
    crowded: bool
    """Each row carries the gist of its note, and the full notes follow overleaf."""
    size: float
    """In points."""

    @property
    def note_size(self) -> float:
        least, share = (8.0, 0.82) if self.crowded else (9.0, 0.72)
        return max(least, round(self.size * share, 1))

    @property
    def zoom(self) -> float:
        """How much of their usual size the heading and the small print keep."""
        return 0.8 if self.crowded else 1.0


class Wall(NamedTuple):
    plan: WallPlan
    tables: list[list[RankingRow]]
    padding: float
    """Above and below each row, in millimetres."""
    roomy: bool = False
    """There is space left for the chart."""


def _plans(columns: int, crowded: bool, largest: float, smallest: float) -> list[WallPlan]:
    steps = int(2 * (largest - smallest)) + 1
    return [WallPlan(columns, crowded, largest - step / 2) for step in range(steps)]


_BEST_FIRST = _plans(1, False, 18, 11) + _plans(2, False, 12, 10) + _plans(2, True, 12, 8)


def fit_wall(table: RankingTable, paper: str, prose: Sequence[tuple[str, float]]) -> Wall:
    """`prose` is every other paragraph on the page, each with its size."""
    for plan in _BEST_FIRST if 0 < len(table.rows) <= _MOST_ROWS else ():
        names = _name_room(table, plan)
        if names < (11 if plan.columns == 1 else 8.5) * plan.size * POINT:
            continue
        tables = in_runs(table.rows, ceil(len(table.rows) / plan.columns))
        room = _PAGE_HEIGHT[paper] - 8 - _notes_height(table, plan)
        room -= sum(height_of(text, WIDTH, size * plan.zoom) + 1.5 for text, size in prose)
        spare = room - max(_table_height(rows, names, plan) for rows in tables)
        padding = min(spare / len(tables[0]) / 2, plan.size * 0.16)
        if padding >= (0.05 if plan.crowded else plan.size * 0.05):
            roomy = spare - 2 * padding * len(tables[0]) >= _CHART_HEIGHT
            return Wall(plan, tables, round(padding, 2), roomy)
    # No page holds so many legibly, so the table runs on at a size that can be read.
    return Wall(WallPlan(1, False, 11), [table.rows] if table.rows else [], 0.7)


def _name_room(table: RankingTable, plan: WallPlan) -> float:
    """What the figures leave for the names. Two columns have none of the minor figures."""
    whole = plan.columns == 1
    gap, heading_size = (0.8, 0.75) if whole else (0.5, 0.7)
    ems = 2 * gap + 2 + (2.1 + gap) * table.has_moves
    for at, figure in enumerate(table.figures):
        if whole or figure.role != "minor":
            heading = max(map(width_in_ems, figure.heading.split())) * heading_size
            ems += gap + max(heading, *(width_in_ems(row.figures[at]) for row in table.rows))
    return (WIDTH if whole else _HALF_WIDTH) - ems * plan.size * POINT


def _table_height(rows: Sequence[RankingRow], names: float, plan: WallPlan) -> float:
    height = plan.size * POINT * 2.2
    for row in rows:
        size = plan.size * (0.8 if row.has_long_name else 1)
        room = names if row.is_first else names * 1.05
        name = max(height_of(f"{row.name}*", room, size), height_of("", room, plan.size))
        brief = height_of(row.brief, 75, plan.note_size) if plan.crowded and row.note else 0
        # A crowded table sets its lines solid, with no space between them.
        height += (name + brief) / (1.15 if plan.crowded else 1) + _RULE
    return height


def _notes_height(table: RankingTable, plan: WallPlan) -> float:
    room, size = (WIDTH - 10) * _NOT_BOLD, plan.note_size
    notes = [height_of(f"{row.name}: {row.note}", room, size) + size * 0.11 for row in table.noted]
    return 0 if plan.crowded or not notes else sum(notes) + 3
