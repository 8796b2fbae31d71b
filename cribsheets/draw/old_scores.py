"""Scores in a night's older entry sheets: carried over, set aside, or brought over afterwards."""

from contextlib import suppress
from pathlib import Path

from cribsheets.club.in_force import in_force_for
from cribsheets.core.disk import read_file
from cribsheets.core.model import NightName
from cribsheets.core.problems import Place, Problem, Stop, answer, blockers_in, error, remark
from cribsheets.core.request import Request
from cribsheets.draw.entry_books import (
    OLDER_ENTRY,
    BookNote,
    DrawFolder,
    DrawRow,
    entry_books,
    entry_files,
    entry_number,
    is_the_desks,
    is_typed,
    newest_entry,
    next_entry,
    with_brought_over,
)
from cribsheets.draw.evening import evening_in
from cribsheets.draw.plan import DrawWanted, plan_for
from cribsheets.output.own_files import write_outputs
from cribsheets.stationery.remembered import remembered_in

GO_ON_IN = "Close any other workbook, and go on typing in {}."
"""What she is told of the workbook that `settle_old_scores` returns."""


def settle_old_scores(after: Path, way: str, request: Request) -> Path:
    """The workbook to go on in, once the scores in the night's older ones are dealt with.

    `bring` writes a new one that has them, `leave` leaves them out, and `restore` goes back to the
    draw that a new one set aside. The seating and the cards are written again to match.
    """
    folder = DrawFolder(newest_entry(after).parent)
    books = folder.books_with(newest_entry(after))
    if way == "leave" and (named := {problem.file for problem in folder.problems(books)}):
        entry = books[-1]
        folder.deal_with(book for book in books[:-1] if str(book) in named)
        write_outputs({}, folder.notes_file({}))
    elif way == "bring" and (left := folder.left_behind(books)):
        rows = folder.rows(books[-1])
        for book, typed in left.items():
            rows = with_brought_over(rows, typed, folder.rows(book))
        folder.deal_with(books)
        entry = _write_next(folder, books[-1], rows, is_the_desks(books[-1]), request)
    elif way == "restore" and (aside := [one for one in books if folder.note(one).set_aside]):
        # What was typed in the draw that is given up is asked about, like any score left behind.
        folder.deal_with(aside[-1:])
        folder.note(aside[-1]).set_aside = False
        entry = _write_next(folder, aside[-1], None, is_the_desks(aside[-1]), request)
    else:
        found = "No older workbook of this night has scores to deal with."
        raise Stop(error(OLDER_ENTRY, Place(str(after)), found, "Go on in the newest one."))
    # A slip in a score stops only the pages, and the scoreboard and the import will name it.
    with suppress(Stop):
        pages = evening_in(entry, request).pages()
        write_outputs({entry.parent / name: page for name, page in pages.items()})
    return entry


def move_scores(evening: Path, to_the_desk: bool, request: Request) -> Path:
    """The sheet to go on in, once an evening's scores are carried to the desk or to a workbook."""
    sheet, folder = newest_entry(evening), DrawFolder(evening)
    if is_the_desks(sheet) == to_the_desk:
        return sheet
    rows = folder.rows(sheet)
    books_carried_over(sheet, folder)
    return _write_next(folder, sheet, rows, to_the_desk, request)


def _write_next(
    folder: DrawFolder,
    source: Path,
    rows: list[DrawRow] | None,
    at_the_desk: bool,
    request: Request,
) -> Path:
    """The folder's next entry sheet, written like an older one: with these rows, or as a copy."""
    entry = next_entry(folder.folder, at_the_desk)
    files = entry_files(entry, rows or [], in_force_for(request), remembered_in(source))
    if rows is None:
        files[entry] = read_file(source)
    note = BookNote(folder.note(source).night, folder.note(source).by_the_club)
    write_outputs(files, folder.notes_file({entry: note}))
    return entry


def books_carried_over(sheet: Path, folder: DrawFolder) -> list[Path]:
    """The folder's workbooks of the sheet's night, noted as dealt with as far as they will be."""
    if not entry_number(sheet):
        return []
    is_beside = sheet.parent.resolve() == folder.folder.resolve()
    source = folder if is_beside else DrawFolder(sheet.parent)
    sheet = source.folder / sheet.name
    books = source.books_with(sheet)
    is_newest = books[-1:] == [sheet]
    if is_newest and (problems := source.problems(books)):
        raise Stop(*problems)
    # This is before the sheet is read for the draw, so that no save can slip between.
    source.deal_with(books if is_newest else [sheet])
    source.note(sheet).set_aside = False
    return books if is_beside else []


def make_way(
    folder: DrawFolder, night: NightName, wanted: DrawWanted, request: Request
) -> list[Problem]:
    """Warnings for a first draw, having set aside its night's scores. Stop unless she said to."""
    books = folder.books_of(night.name)
    if not books:
        return _follows_another_night(folder)
    newest = books[-1]
    if left := [problem for problem in folder.problems(books) if problem.file != str(newest)]:
        raise Stop(*left)
    keep = [answer("Keep them, and draw the rounds still to come", after=str(newest))]
    try:
        has = "has scores" if folder.typed(newest) else ""
    except Stop:
        has, keep = "cannot be read just now, and may have scores", []
    if has and wanted.old_scores != "leave":
        found = f"The draw for {night.title} {has}. A new draw would start without them."
        afresh = answer("Set them aside, and start from nothing", old_scores="leave")
        remedy = "If you set them aside, you can go back to them."
        if keep and (errors := _errors_in_going_on(newest, wanted, request)):
            keep = []
            remedy += f" To keep them, see to this first. {errors[0].message}"
        raise Stop(error(OLDER_ENTRY, Place(str(newest)), found, remedy, *keep, afresh))
    for book in books:
        folder.note(book).night = night.name
    folder.deal_with(books)
    if has:
        folder.note(newest).set_aside = True
    return []


def _errors_in_going_on(sheet: Path, wanted: DrawWanted, request: Request) -> list[Problem]:
    """The errors in a sheet, such as results still owed, that would stop a draw from it."""
    try:
        evening = evening_in(sheet, request)
        return blockers_in(evening.results_owed(plan_for(wanted, evening).move))
    except Stop as stop:
        return blockers_in(stop.problems)


def _follows_another_night(folder: DrawFolder) -> list[Problem]:
    """A warning if the folder's last evening has scores, and may have only run past midnight."""
    with suppress(Stop):
        for last in entry_books(folder.folder)[-1:]:
            rows = folder.rows(last)
            is_unfinished = any("Table" in row and not is_typed(row) for row in rows)
            if is_unfinished and folder.typed(last):
                found = (
                    f"The evening of {folder.note(last).night} has scores here, and games still to "
                    "play. The new draw is for another night, and does not have them."
                )
                go_on = answer("If it is the same evening, go on from it", after=str(last))
                return [remark(OLDER_ENTRY, Place(str(last)), found, "", go_on)]
    return []
