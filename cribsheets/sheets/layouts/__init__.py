"""A file for each layout. To add one, write its file and list it here."""

from cribsheets.sheets.layouts import cards, games, grid, names, scores, tally, totals

LAYOUTS = {
    module.LAYOUT.name: module.LAYOUT
    for module in (games, scores, cards, totals, grid, tally, names)
}
"""By name. Where headings fit several equally well, the first is taken."""
