"""Saying why nothing on a sheet could be read."""

from cribsheets.problems import Place, Problem, error, listed, quoted, warning
from cribsheets.sheets.files.cells import Sheet
from cribsheets.sheets.tables.finding import nearest_miss
from cribsheets.sheets.tables.headings import Match, Recogniser, misspelt
from cribsheets.sheets.values import whole_number


def no_table(sheet: Sheet, recogniser: Recogniser, beside_others: bool) -> Problem:
    """Beside tabs that can be read, a tab is only skipped."""
    row, cells, match = nearest_miss(sheet, recogniser)
    place = Place(sheet.file, sheet.tab, row)
    nearly = len(match.columns) > 1 and len(match.missing) == 1
    if nearly:
        found, remedy = _what_it_lacks(match)
    else:
        typed = listed(map(quoted, cells.values()))
        found = f"No row has headings that cribsheets knows. Row {row} has {typed}."
        remedy = (
            "Head the columns Winner, Loser and Loser's score, or say what your own headings "
            'are, as in --column "Beaten=Loser".'
        )
    if not beside_others:
        return error("unknown-headings", place, found, remedy)
    # A week's games under one mistyped heading must not drop out of a season unnoticed.
    if nearly and "round" in match.layout.columns.headings and _has_pegs(sheet, row):
        return error("unknown-headings", place, found, f"{remedy} Or leave it out with --tab.")
    found = "This tab has no table of results that cribsheets knows, so it is skipped."
    hint = remedy if nearly else "If it holds results, correct its headings."
    return warning("tab-skipped", place._replace(row=None), found, hint)


def _what_it_lacks(match: Match) -> tuple[str, str]:
    nearly = f"These headings nearly fit the {match.layout.name} layout"
    if match.missing == ["nights"]:
        remedy = 'Head each night with its date, or Week 1, Week 2. Or add --column "1=Week 1".'
        return f"{nearly}, but none of them is a night.", remedy
    lacking = match.layout.columns.title(match.missing[0])
    theirs = next((heading for _, heading, ours in misspelt(match) if ours == lacking), "HEADING")
    remedy = f'Add or rename that column, or say which it is: --column "{theirs}={lacking}".'
    return f"{nearly}, but lack {lacking}.", remedy


def _has_pegs(sheet: Sheet, heading_row: int) -> bool:
    below = sheet.cells.loc[heading_row + 1 :].head(50).to_numpy().ravel()
    return any((whole_number(str(cell)) or 0) > 30 for cell in below)
