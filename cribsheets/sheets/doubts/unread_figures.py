"""Unread columns of figures that could be part of the results."""

from bisect import bisect_right
from statistics import median

import numpy as np

from cribsheets.problems import Problem
from cribsheets.rules import Rules
from cribsheets.sheets.doubts.column import UnreadColumn
from cribsheets.sheets.other_things import are_results, is_other_column
from cribsheets.sheets.rows.sides import LOW_PEG
from cribsheets.sheets.values import number_in, yes_or_no


def figures_doubt(column: UnreadColumn, rules: Rules) -> Problem | None:
    across = column.account.table.wanted.across
    if column.stands_apart or not are_results(column.cells):
        return None
    if across and across.are_people:
        return _another_player(column)
    if across:
        return _one_of_the_run(column, across.what)
    return _missed_figures(column, rules) if column.numbers else None


def _another_player(column: UnreadColumn) -> Problem | None:
    """Scores with no name over them. A count that stands on every row is no player's."""
    is_a_count = all(column.cells) and max(column.numbers, default=0) < LOW_PEG
    if is_a_count or column.counts_the_rows or is_other_column(column.heading):
        return None
    found = "holds scores, but it is not read as a player's."
    return column.doubt(
        "unread-figures",
        found,
        "If it is one, head each player's column like Ada score.",
        wrong=False,
    )


def _one_of_the_run(column: UnreadColumn, what: str) -> Problem | None:
    """Figures beside a grid's nights or a tally's games."""
    table = column.account.table
    run = table.match.across
    if column.at < table.match.columns["player"] or is_other_column(column.heading):
        return None
    is_within = min(run) < column.at < max(run)
    if not is_within and _is_worked_out(column):
        return None
    is_next = column.at in (max(run) + 1, min(run) - 1)
    has_a_number = any(char.isdigit() for char in column.heading)
    return column.doubt(
        "unread-night" if table.has_nights_across else "unread-figures",
        f"holds figures, but it is not headed as a {what} and is not counted.",
        f"If it is a {what}, head it as the others are.",
        column.means(what.capitalize(), f"It is a {what}"),
        wrong=is_within or has_a_number or (is_next and not column.heading),
    )


def _is_worked_out(column: UnreadColumn) -> bool:
    """Whether each figure is the sum or the count of its row's run, or the row's place."""
    table = column.account.table
    if len(column.numbers) < 2 or len(table.match.across) < 2:
        return False
    positions = np.array(column.account.positions, dtype=np.intp)
    rows = zip(*(table.grid.down(at, positions) for at in table.match.across), strict=True)
    figures = [[n for cell in row if (n := number_in(cell)) is not None] for row in rows]
    sums = [sum(row) for row in figures]
    ascending = sorted(sums)
    places = [1 + len(sums) - bisect_right(ascending, own) for own in sums]
    typed = [number_in(cell) or 0 for cell in column.cells]
    return typed in (sums, [len(row) for row in figures], places)


def _missed_figures(column: UnreadColumn, rules: Rules) -> Problem | None:
    """Figures beside a table that does without some of its layout's usual ones."""
    table = column.account.table
    lacking = [name for name in table.wanted.missed if not any(table.column(name))]
    is_whole = not table.match.is_loose and "peg" not in lacking
    if is_whole or not lacking or column.counts_the_rows:
        return None
    numbers = column.numbers
    if "peg" in lacking:
        if any(table.column("spread")) or not 0 <= median(numbers) <= rules.game_to:
            return None
        if all(yes_or_no(str(number)) is not None for number in set(numbers)):
            return None
        likely_wrong = median(numbers) >= LOW_PEG
        lacking = ["peg"] if median(numbers) > rules.game_to // 2 else ["spread", "peg"]
    elif min(numbers) < 0:
        lacking = [name for name in lacking if name == "spread"]
        likely_wrong = True
    else:
        lacking = [name for name in lacking if name != "spread" or max(numbers) >= LOW_PEG]
        likely_wrong = False
    if not lacking or (column.at < min(table.match.read) and not likely_wrong):
        return None
    return column.doubt(
        "unread-figures",
        "holds figures that could be part of the results, but it is not read.",
        "If they are, correct its heading.",
        *(column.means(table.wanted.title(name)) for name in lacking),
        wrong=likely_wrong,
    )
