"""A file for each layout. To add one, write its file and list it here."""

from cribsheets.sheets.layouts import cards, games, grid, scores, totals

LAYOUTS = {
    layout.name: layout
    for layout in (games.LAYOUT, scores.LAYOUT, cards.LAYOUT, totals.LAYOUT, grid.LAYOUT)
}
"""By name. Where headings fit several equally well, the first is taken."""
