"""Rankings set out on paper, alone or two abreast, and how tall they print.

Lengths are in millimetres and type in points. They follow templates/report/report.css.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil

from cribsheets.output.paper import POINT, WIDTH, height_of, width_in_ems
from cribsheets.report.ranking_table import RankingRow, RankingTable
from cribsheets.report.ranking_words import PlaceNote

_BETWEEN_PANELS = 7
_TITLE_HEIGHT = 9.0
_RULE = 0.3
_NOT_BOLD = 1.08
"""So much more plain text than bold goes on a line."""
_SMALLEST_NOTE = 8.5
_NOTE_SHARE = 0.7
_LONG_NAME_SHARE = 0.8

# These are in ems of the table's type.
_HEADING_TYPE = 0.7
_HEADING_ROW = 2.2
_PLACE_COLUMN = 2.0
_MOVE_COLUMN = 2.0
_WIDE_GAP = 1.1
_NARROW_GAP = 0.5
_MOST_NAME_ROOM_NEEDED = 10.5
_NAMES_ON_ONE_LINE = 0.85
"""The share of the names that must not wrap, unless they need more than the room above."""


@dataclass(frozen=True)
class RankingPanel:
    """A ranking's table, or a run of its rows."""

    table: RankingTable
    rows: Sequence[RankingRow]
    title: str = ""
    anchor: str = ""
    has_caption: bool = True

    @cached_property
    def notes(self) -> list[PlaceNote]:
        """The notes that start among its rows."""
        names = {row.name for row in self.rows}
        return [note for note in self.table.notes if note.about[0] in names]

    @cached_property
    def starred(self) -> set[str]:
        return {name for note in self.table.notes for name in note.about}

    def figures_width(self, is_narrow: bool) -> float:
        """All but the names, in ems. A narrow panel has none of the minor figures."""
        gap = _NARROW_GAP if is_narrow else _WIDE_GAP
        widths = [_PLACE_COLUMN, _MOVE_COLUMN] if self.table.has_moves else [_PLACE_COLUMN]
        for at, figure in enumerate(self.table.figures):
            if not (is_narrow and figure.role == "minor"):
                heading = max(map(width_in_ems, figure.heading.split())) * _HEADING_TYPE
                widths.append(max([heading, *(width_in_ems(r.figures[at]) for r in self.rows)]))
        return sum(widths) + gap * (len(widths) + 1)


@dataclass(frozen=True)
class RankingBand:
    """One panel across the page, or two side by side."""

    panels: Sequence[RankingPanel]
    size: float

    @property
    def is_narrow(self) -> bool:
        return len(self.panels) > 1

    @property
    def note_size(self) -> float:
        return max(_SMALLEST_NOTE, round(self.size * _NOTE_SHARE, 1))

    @property
    def row_count(self) -> int:
        return max(len(panel.rows) for panel in self.panels)

    @cached_property
    def widths(self) -> list[float]:
        """Each panel's width. Their names have equal room."""
        return [round(width + self._name_room, 1) for width in self._figures_widths]

    @property
    def holds_its_names(self) -> bool:
        names = sorted(width_in_ems(row.name) for panel in self.panels for row in panel.rows)
        needed = min(names[int(len(names) * _NAMES_ON_ONE_LINE)], _MOST_NAME_ROOM_NEEDED)
        return self._name_room * _NOT_BOLD >= needed * self.size * POINT

    def height(self, padding: float) -> float:
        """How tall it prints, with so much space above and below each row."""
        return max(
            height + 2 * padding * len(panel.rows)
            for panel, height in zip(self.panels, self._unpadded_heights, strict=True)
        )

    @cached_property
    def _figures_widths(self) -> list[float]:
        return [panel.figures_width(self.is_narrow) * self.size * POINT for panel in self.panels]

    @cached_property
    def _name_room(self) -> float:
        room = WIDTH - _BETWEEN_PANELS * (len(self.panels) - 1) - sum(self._figures_widths)
        # Where the figures leave next to nothing, names still wrap a few letters to a line.
        return max(room / len(self.panels), 3 * self.size * POINT)

    @cached_property
    def _unpadded_heights(self) -> list[float]:
        heights = []
        for panel, width in zip(self.panels, self.widths, strict=True):
            height = _HEADING_ROW * self.size * POINT + sum(map(self._row_height, panel.rows))
            if any(other.title for other in self.panels):
                height += _TITLE_HEIGHT
            heights.append(height + self._small_print_height(panel, width))
        return heights

    def _row_height(self, row: RankingRow) -> float:
        room = self._name_room * (1 if row.is_first else _NOT_BOLD)
        size = self.size * (_LONG_NAME_SHARE if row.has_long_name else 1)
        return max(height_of(row.name, room, size), height_of("", room, self.size)) + _RULE

    def _small_print_height(self, panel: RankingPanel, width: float) -> float:
        texts = [f"* {note.text}" for note in panel.notes]
        if panel.has_caption:
            texts.append(panel.table.caption)
        return 1 + sum(height_of(text, width * _NOT_BOLD, self.note_size) + 0.8 for text in texts)


def in_two_halves(panel: RankingPanel) -> list[RankingPanel]:
    """A panel's rows down the left and then down the right."""
    half = ceil(len(panel.rows) / 2)
    left = RankingPanel(panel.table, panel.rows[:half], panel.title, panel.anchor)
    right = RankingPanel(panel.table, panel.rows[half:], has_caption=False)
    return [left, right] if right.rows else [left]
