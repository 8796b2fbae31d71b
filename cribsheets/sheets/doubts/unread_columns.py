"""Columns beside a table's results that are not read, and that could change them."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from cribsheets import marks
from cribsheets.model import Kind
from cribsheets.problems import Answer, Problem, error, errors_in, quoted, warning
from cribsheets.rules import Rules
from cribsheets.sheets.account import SheetAccount, TableAccount
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import dates_in, whole_date
from cribsheets.sheets.doubts.column import UnreadColumn
from cribsheets.sheets.doubts.unread_figures import figures_doubt
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.other_things import are_names, is_derived, is_no_result, is_other_column
from cribsheets.sheets.rows.people import People
from cribsheets.sheets.tables.headings import misspelt
from cribsheets.sheets.values import lower_of_two_scores, number_in, yes_or_no

_SKUNK = re.compile(r"\b(?<!no )(?:skunk(?:ed)?|lurch)\b", re.IGNORECASE)


def unread_columns(
    account: TableAccount, sheet: SheetAccount, people: People, rules: Rules
) -> Iterator[Problem]:
    """At most one question for each column, and a warning for each mark that marks nothing."""
    table = account.table
    yield from _tab_named_as_a_mark(account)
    positions = np.array(account.positions, dtype=np.intp)
    loose = sheet.loose_cells[positions]
    alike = dict(misspelt(table.match))
    columns = []
    for slot in np.flatnonzero(loose.any(axis=0)).tolist():
        at = table.grid.columns[slot]
        cells = zip(table.grid.down(at, positions), loose[:, slot], strict=True)
        columns.append(UnreadColumn(account, at, [cell if own else "" for cell, own in cells]))
    for column in columns:
        yield from _spilt_figures(column)
        yield from _misplaced_marks(column)
        if doubt := _doubt(column, alike.get(column.at), rules):
            yield doubt
    yield from _other_players(columns, people)
    yield from _results_in_notes(account, rules)


def without_echoes(problems: Sequence[Problem], options: ReadOptions) -> list[Problem]:
    """While a night or a game is unread, every Total beside it is out for that one reason."""
    unread = [p for p in errors_in(problems) if p.code in ("unread-night", "unread-figures")]
    sheets = {problem.place[:2] for problem in unread if not options.accepts(problem)}
    return [p for p in problems if p.code != "total-disagrees" or p.place[:2] not in sheets]


def _doubt(column: UnreadColumn, alike: str | None, rules: Rules) -> Problem | None:
    table = column.account.table
    if alike and not is_no_result(column.heading) and not is_derived(column.heading):
        title = table.wanted.title(alike)
        found = f"is not read, but looks like {title}."
        is_missed = table.match.is_loose and alike in table.wanted.missed
        remedy = "If it is that, correct the heading."
        return column.doubt("misspelt-heading", found, remedy, column.means(title), wrong=is_missed)
    if is_no_result(column.heading) or is_derived(column.heading):
        return None
    return (
        figures_doubt(column, rules)
        or _dates(column)
        or _results_in_words(column, rules)
        or _ticks(column)
    )


def _gives_a_result(cell: Cell, rules: Rules) -> bool:
    """Whether a cell says `121-80` or `skunk`."""
    text = str(cell)
    return lower_of_two_scores(text, rules.game_to) is not None or bool(_SKUNK.search(text))


def _has_plain_wins(account: TableAccount) -> bool:
    """Whether it has games that count as plain wins, for want of a score or a tick."""
    games = (game for part in account.parts for game in part.records.games)
    return any(game.kind is Kind.PLAYED and not game.pegs and game.result is None for game in games)


def _results_in_words(column: UnreadColumn, rules: Rules) -> Problem | None:
    said = [cell for cell in set(column.cells) if _gives_a_result(cell, rules)]
    if not said or not _has_plain_wins(column.account):
        return None
    wanted = column.account.table.wanted
    ours = "skunk" if _SKUNK.search(str(said[0])) else "peg"
    answers = [column.means(wanted.title(ours))] if ours in wanted.headings else []
    found = "gives scores or skunks, but it is not read, so every win counts as a plain one."
    return column.doubt("unread-figures", found, "Correct its heading.", *answers, wrong=True)


def _ticks(column: UnreadColumn) -> Problem | None:
    """Ticks on some of the games that have no score could be the skunks."""
    ticks = [yes_or_no(str(cell)) for cell in column.cells if cell]
    could_have_skunks = "skunk" in column.account.table.wanted.headings
    if None in ticks or sum(map(bool, ticks)) in (0, len(column.cells)) or not could_have_skunks:
        return None
    if not _has_plain_wins(column.account):
        return None
    found = "ticks some games, but it is not read, so every win counts as a plain one."
    remedy = "If they are the skunks, head it Skunk."
    return column.doubt("unread-figures", found, remedy, column.means("Skunk"), wrong=False)


def _results_in_notes(account: TableAccount, rules: Rules) -> Iterator[Problem]:
    if "note" not in account.table.match.columns or not _has_plain_wins(account):
        return
    for step in account.steps:
        if _gives_a_result(step.cells.get("note", ""), rules):
            found = "A note marks no score and no skunk: this game counts as a plain win."
            remedy = "Type it in a column headed Loser's score, or Skunk."
            place = account.table.source.place(step.number, "note")
            yield warning("note-marks-nothing", place, found, remedy)


def _other_players(columns: Sequence[UnreadColumn], people: People) -> Iterator[Problem]:
    """Two columns of names within a table of games may be its sides, or their partners."""
    of_names = [
        column
        for column in columns
        if column.account.table.has_a_row_a_game
        and column.at <= column.account.table.match.span.stop
        and not is_other_column(column.heading)
        and are_names(column.cells)
    ]
    if len(of_names) < 2 or not any(_could_have_played(column, people) for column in of_names):
        return
    found = "holds names, as does another, but they are not read as players."
    remedy = "If they played, head them Player 1 and Player 2, or Partner."
    as_sides = _as_two_sides(of_names)
    answers = [as_sides] if as_sides else []
    yield of_names[0].doubt("unread-names", found, remedy, *answers, wrong=bool(as_sides))


def _as_two_sides(of_names: Sequence[UnreadColumn]) -> Answer | None:
    """The likelier reading of two columns of names beside two of scores, like Us and Ours."""
    table = of_names[0].account.table
    scores = [table.match.headings[at] for at in table.match.across]
    if table.wanted.names or len(of_names) != 2 or len(scores) != 2:
        return None
    one, other = (set(column.cells) for column in of_names)
    # Players change sides, or have one game each. The place and the weather do neither.
    if one.isdisjoint(other) and len(one | other) < 2 * len(of_names[0].cells):
        return None
    theirs = [of_names[0].name, of_names[1].name, *scores]
    meanings = zip(theirs, ("Player 1", "Player 2", "Score 1", "Score 2"), strict=True)
    return Answer("They are the two sides", tuple(("column", meaning) for meaning in meanings))


def _could_have_played(column: UnreadColumn, people: People) -> bool:
    """Whether it names players, or the table's own players are only its headings."""
    are_players = [people.is_player(cell) for cell in set(column.cells) if cell]
    return any(are_players) if column.account.table.wanted.names else not any(are_players)


def _dates(column: UnreadColumn) -> Problem | None:
    table = column.account.table
    if table.has_nights_across or any(table.column("date")) or any(table.column("week")):
        return None
    typed = [cell for cell in column.cells if cell]
    days = set(typed)
    if len(days) < 2 or not all(whole_date(day) and dates_in(day) for day in days):
        return None
    # A night's date is typed on its first row, and perhaps again on the others.
    heads_runs = bool(column.cells[0]) and len(days) < len(column.cells)
    return column.doubt(
        "misspelt-heading",
        "holds several dates, but it is not read, so all these rows are one night.",
        "If they are the nights, head it Date.",
        column.means("Date", "They are the nights' dates"),
        wrong=heads_runs and not column.heading,
    )


def _spilt_figures(column: UnreadColumn) -> Iterator[Problem]:
    """In a text file, a comma within a figure pushes half of it past the last heading."""
    table = column.account.table
    last = max(table.match.headings)
    if not table.sheet.overflows or column.at != last + 1 or last not in table.match.read:
        return
    if table.match.across and len(column.numbers) > 1:
        return
    before = table.grid.down(last, np.array(column.account.positions, dtype=np.intp))
    for step, own, spilt in zip(column.account.steps, before, column.cells, strict=True):
        if number_in(own) is not None and number_in(spilt) is not None:
            found = f"{quoted(spilt)} stands past the last heading, as if a comma split a figure."
            remedy = "Delete the stray comma, or give this column a heading."
            yield error("extra-cell", table.place(step.number, column.at), found, remedy)


def _misplaced_marks(column: UnreadColumn) -> Iterator[Problem]:
    """Only a Note can make a row a playoff, however plainly something else says so."""
    words = {cell for cell in set(column.cells) if _is_a_mark(cell)}
    if not words:
        return
    for step, cell in zip(column.account.steps, column.cells, strict=True):
        if cell in words and not marks.mentioned_in(str(step.cells.get("note", ""))):
            found = f"{quoted(cell)} marks nothing in this column: the row counts as usual."
            remedy = "To mark the row, type it in a column headed Note."
            place = column.account.table.place(step.number, column.at)
            yield warning("note-marks-nothing", place, found, remedy)


def _tab_named_as_a_mark(account: TableAccount) -> Iterator[Problem]:
    table = account.table
    if "note" not in table.match.columns and _is_a_mark(table.sheet.tab or ""):
        found = "The tab's name marks nothing: its rows count as usual."
        remedy = "To mark them, type that word on each row, in a column headed Note."
        yield warning("note-marks-nothing", table.place(), found, remedy)


def _is_a_mark(cell: Cell) -> bool:
    if not isinstance(cell, str):
        return False
    return marks.marked_by(cell) is not None or marks.voids_a_row(cell)
