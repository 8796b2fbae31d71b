"""Recognising a layout from a row of headings, or from two."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from cribsheets.problems import NOWHERE, Stop, error, listed, quoted
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.layouts import LAYOUTS
from cribsheets.sheets.layouts.layout import Layout
from cribsheets.sheets.rows.columns import Columns, heading_key
from cribsheets.sheets.values import whole_number

_ALL_COLUMNS = [layout.columns for layout in LAYOUTS.values()]
_IGNORE = "ignore"
_BARE = 50
"""How distant a heading is that takes its meaning from the names beside it."""
_KNOWN = {key for columns in _ALL_COLUMNS for key in columns.meanings}
_NAMING = {
    k for lay in _ALL_COLUMNS for k, (column, _) in lay.meanings.items() if column in lay.names
}

Cells = Mapping[int, Cell]


@dataclass
class Match:
    """A row of headings, read as one layout."""

    layout: Layout
    columns: dict[str, int] = field(default_factory=dict)
    nights: dict[int, Cell] = field(default_factory=dict)
    """A grid's columns, by their headings."""
    ignored: dict[int, str] = field(default_factory=dict)
    doubled: dict[int, str] = field(default_factory=dict)
    """Headings that fit a column exactly as well as an earlier one does."""
    unwanted: set[int] = field(default_factory=set)
    """Columns that are ignored on purpose."""
    distance: int = 0

    @property
    def missing(self) -> list[str]:
        lacking = ([c for c in need if c not in self.columns] for need in self.layout.columns.needs)
        no_nights = ["nights"] if self.layout.columns.across and not self.nights else []
        return min(lacking, key=len) + no_nights

    @property
    def headed(self) -> set[int]:
        return {*self.columns.values(), *self.nights, *self.ignored, *self.doubled, *self.unwanted}

    @property
    def merit(self) -> tuple[bool, int, bool, int]:
        # With no game numbers, a near miss is far likelier to be totals than cards.
        known = len(self.columns) + len(self.nights)
        return not self.missing, known, "round" not in self.missing, -self.distance


class Recogniser:
    def __init__(self, told: Mapping[str, str]) -> None:
        """`told` says which of our columns, or which night, each of the club's headings is."""
        self._told = {heading_key(theirs): heading_key(ours) for theirs, ours in told.items()}
        self._nights = {heading_key(theirs): ours for theirs, ours in told.items()}
        for ours in told.values():
            if heading_key(ours) not in {*_KNOWN, _IGNORE} and not any(
                c.across and c.across.heading_of([ours]) for c in _ALL_COLUMNS
            ):
                titles = dict.fromkeys(lay.title(c) for lay in _ALL_COLUMNS for c in lay.headings)
                found = f"cribsheets has no column called {quoted(ours)}."
                remedy = f"Use ignore, or one of {listed(titles, 99, 'or')}."
                raise Stop(error("unknown-column", NOWHERE, found, remedy))

    def is_heading(self, text: str) -> bool:
        return any(key in _KNOWN for key, _ in self._keys(text))

    def heads_names(self, cell: Cell) -> bool:
        """Every row of headings has such a cell, so no other row need be looked at."""
        return isinstance(cell, str) and any(key in _NAMING for key, _ in self._keys(cell))

    def best(self, upper: Cells, lower: Cells | None = None) -> Match:
        spellings = _stacked(upper, lower) if lower else {at: [c] for at, c in upper.items()}
        return max(
            (self._match(layout, spellings) for layout in LAYOUTS.values()), key=lambda m: m.merit
        )

    def _keys(self, text: str) -> Iterator[tuple[str, int]]:
        """What a heading may be taken for, each with a handicap."""
        key = heading_key(text[:80])
        if key in self._told:
            yield self._told[key], -100
            return
        yield key, 0
        if "(" in text:
            yield heading_key(re.sub(r"\(.*?\)", "", text[:80])), 0

    def _match(self, layout: Layout, spellings: Mapping[int, list[Cell]]) -> Match:
        match = Match(layout)
        fits: dict[str, list[tuple[int, int]]] = {}
        last_name = ""
        bare_scores = []
        for at, cells in spellings.items():
            keys = [key for cell in cells if isinstance(cell, str) for key in self._keys(cell)]
            told = [self._nights.get(heading_key(str(cell)[:80]), cell) for cell in cells]
            if keys and keys[0][0] == _IGNORE:
                match.unwanted.add(at)
            elif fit := _meaning(layout.columns, keys, last_name):
                fits.setdefault(fit[0], []).append((fit[1], at))
                last_name = fit[0] if fit[0] in layout.columns.names else last_name
            elif layout.columns.across and (night := layout.columns.across.heading_of(told)):
                match.nights[at] = night
            else:
                match.ignored[at] = str(cells[0])
                bare_scores += [at] * any(key == "score" for key, _ in keys)
        for at, column in _whose_scores(layout.columns, fits, bare_scores):
            fits[column] = [(_BARE, at)]
            del match.ignored[at]
        for column, found in fits.items():
            distance, match.columns[column] = min(found)
            match.distance += distance
            match.doubled |= {at: column for d, at in sorted(found)[1:] if d == distance}
        return match


def _meaning(layout: Columns, keys: list[tuple[str, int]], after: str) -> tuple[str, int] | None:
    for key, handicap in keys:
        if column := layout.after_a_name.get((after, key)):
            return column, _BARE + handicap
        if key in layout.meanings:
            column, distance = layout.meanings[key]
            return column, distance + handicap
    return None


def _whose_scores(
    layout: Columns, fits: Mapping[str, list[tuple[int, int]]], bare: list[int]
) -> list[tuple[int, str]]:
    """Columns headed just Score go with the names, in order. A winner can do without one."""
    named = sorted(
        (min(fits[name])[1], score) for name, score in layout.scores.items() if name in fits
    )
    lacking = [score for _, score in named if score not in fits]
    if len(bare) < len(lacking) and "winner_score" in lacking:
        lacking.remove("winner_score")
    return list(zip(bare, lacking, strict=True)) if len(bare) == len(lacking) else []


def _stacked(upper: Cells, lower: Cells) -> dict[int, list[Cell]]:
    """Each column's ways to be read, where a heading above may span several below it."""
    spellings: dict[int, list[Cell]] = {}
    above: Cell = ""
    for at in sorted({*upper, *lower}):
        above = upper.get(at, above)
        below = lower.get(at, "")
        joined = [f"{above} {below}"] if above and below else []
        spellings[at] = [cell for cell in (*joined, below, upper.get(at)) if cell]
    return spellings


def could_be_headings(cells: Cells) -> bool:
    return not any(isinstance(c, str) and whole_number(c) is not None for c in cells.values())


def misspelt(match: Match) -> Iterator[tuple[int, str, str]]:
    """Ignored headings that look like a column which the sheet lacks, with that column."""
    lacking = {
        k: c for k, (c, _) in match.layout.columns.meanings.items() if c not in match.columns
    }
    for at, heading in match.ignored.items():
        key = heading_key(heading[:80])
        as_long = [known for known in lacking if abs(len(known) - len(key)) <= 2]
        near = get_close_matches(key, as_long, n=1, cutoff=0.75)
        if near and len(key) > 3 and key not in _KNOWN:
            yield at, heading, match.layout.columns.title(lacking[near[0]])
