"""Plain lists for a printed page, such as who won each night, set two across where they are narrow.

The lengths here, in millimetres, are those of templates/report/report.css.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from cribsheets.output.html import render_part
from cribsheets.output.pagination import PageBlock, even_runs
from cribsheets.output.paper import WIDTH, height_of, in_runs

SECTION_HEAD = 14.0
"""A section's heading, with the space above it."""
_HALF_WIDTH = 91
_TYPE = 10
_ESTIMATED_TYPE = 9.5
"""Text is measured as if it were bold, and this is not."""
_CELL_PADDING = 3
_ROW_PADDING = 1.2
_TABLE_HEAD = 6.0
_TALLEST = 124
"""Half a page, so that two blocks of lists can share one."""
_FEWEST_ROWS_TO_HALVE = 10
_WIDTHS = {"when": 27, "figure": 15}


class ListColumn(NamedTuple):
    heading: str
    role: Literal["text", "when", "figure"] = "text"
    """Text takes the width that the others leave."""


class Listing(NamedTuple):
    anchor: str
    title: str
    columns: Sequence[ListColumn]
    rows: Sequence[Sequence[object]]
    is_wide: bool = False
    """It needs the whole width of the page."""
    leads_in_bold: bool = False


class _ListPart(NamedTuple):
    """As many of a list's rows as stand in one place."""

    listing: Listing
    rows: Sequence[Sequence[object]]
    is_first: bool
    height: float


_Stacks = list[list[_ListPart]]
"""What stands side by side in one block, each from the top down."""


def listing_blocks(listings: Sequence[Listing]) -> list[PageBlock]:
    """The lists that have any rows, in order. None is split between pages unless it is long."""
    blocks = []
    shown = [_without_blank_columns(listing) for listing in listings if listing.rows]
    for stacks in map(_spread_out, _arranged(shown)):
        html = render_part("output/listings.html", stacks=stacks)
        blocks.append(PageBlock(html, max(map(_height, stacks))))
    return blocks


def _without_blank_columns(listing: Listing) -> Listing:
    columns = zip(*listing.rows, strict=True)
    kept = [at for at, cells in enumerate(columns) if any(c not in (None, "") for c in cells)]
    return listing._replace(
        columns=[listing.columns[at] for at in kept],
        rows=[[row[at] for at in kept] for row in listing.rows],
    )


def _arranged(listings: Sequence[Listing]) -> Iterator[_Stacks]:
    filling: _Stacks = [[], []]
    for listing in listings:
        parts = _parts(listing)
        stands_alone = listing.is_wide or len(parts) > 1
        is_full = min(map(_height, filling)) + parts[0].height > _TALLEST
        if any(filling) and (stands_alone or is_full):
            yield filling
            filling = [[], []]
        if not stands_alone:
            min(filling, key=_height).append(parts[0])
        elif listing.is_wide:
            yield from ([[part]] for part in parts)
        else:
            for left, *right in in_runs(parts, 2):
                yield [[left], right]
    if any(filling):
        yield filling


def _spread_out(stacks: _Stacks) -> _Stacks:
    """The stacks, with a long list that has nothing beside it set in two halves."""
    if [len(stack) for stack in stacks] != [1, 0]:
        return stacks
    part = stacks[0][0]
    if not part.is_first or len(part.rows) < _FEWEST_ROWS_TO_HALVE:
        return stacks
    left, *right = _parts(part.listing, fewest=2)
    return [[left], right]


def _parts(listing: Listing, fewest: int = 1) -> list[_ListPart]:
    widths = _widths(listing)
    heights = [_row_height(row, widths) for row in listing.rows]
    title_room = WIDTH if listing.is_wide else _HALF_WIDTH
    more_title = height_of(listing.title, title_room, 15) - height_of("", title_room, 15)
    head = SECTION_HEAD + more_title + _TABLE_HEAD
    room = min(_TALLEST - head, sum(heights) / fewest + max(heights))
    return [
        _ListPart(listing, listing.rows[run], run.start == 0, head + sum(heights[run]))
        for run in even_runs(heights, room)
    ]


def _widths(listing: Listing) -> list[float]:
    roles = [column.role for column in listing.columns]
    room = (WIDTH if listing.is_wide else _HALF_WIDTH) - sum(_WIDTHS.get(r, 0) for r in roles)
    return [_WIDTHS.get(role) or room / roles.count("text") for role in roles]


def _row_height(row: Sequence[object], widths: Sequence[float]) -> float:
    tallest = max(
        height_of(str(cell), width - _CELL_PADDING, _ESTIMATED_TYPE)
        for cell, width in zip(row, widths, strict=True)
    )
    return tallest * _TYPE / _ESTIMATED_TYPE + _ROW_PADDING


def _height(stack: Sequence[_ListPart]) -> float:
    return sum(part.height for part in stack)
