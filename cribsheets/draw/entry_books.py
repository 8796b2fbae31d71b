"""The numbered entry sheets in a draw's folder, and scores that were left in an older one.

Each is a workbook, or a CSV file that is typed in at the desk; "book" here means either. Each draw
notes which rows of the older ones it has dealt with. A score that is corrected in the new one is
thus told from one that is typed in an old one afterwards.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from cribsheets.club.in_force import InForce
from cribsheets.core.disk import digest_of, read_file
from cribsheets.core.problems import Place, Problem, Stop, error, other_job, question
from cribsheets.core.wording import counted
from cribsheets.draw.entry_rows import (
    DrawRow,
    displaced,
    entry_csv,
    in_words,
    is_typed,
    not_in,
    rows_in,
)
from cribsheets.stationery.remembered import Remembered, properties_beside, remembered_in

FOLDER = "draw"
NOTES = ".draws.json"
OLDER_ENTRY = "older-entry"
_NAME = re.compile(r"entry-([0-9]+)\.(xlsx|csv)", re.IGNORECASE)
_MOST_ROWS_SHOWN = 20


def entry_number(path: Path) -> int:
    """An entry workbook's number, or 0 for any other file."""
    match = _NAME.fullmatch(path.name)
    return int(match[1]) if match else 0


def entry_books(folder: Path) -> list[Path]:
    """A folder's entry workbooks, oldest first. Anything but a folder has none."""
    if not folder.is_dir():
        return []
    return sorted((path for path in folder.iterdir() if entry_number(path)), key=entry_number)


def newest_entry(sheet: Path) -> Path:
    """The workbook that a draw's folder stands for. Anything else stands for itself."""
    books = entry_books(sheet)
    return books[-1] if books else sheet


def is_the_desks(sheet: Path) -> bool:
    """Whether it is an entry sheet whose scores are typed at the desk, and not in Excel."""
    return bool(entry_number(sheet)) and sheet.suffix.lower() == ".csv"


def event_of(sheet: Path, club_folder: Path) -> str:
    """The event that an entry sheet is for, like `2026-27/Spring Cup`. Empty for a club night."""
    if (drawn := remembered_in(sheet)) and drawn.event:
        return drawn.event
    # Scores that were typed with no draw have only their folder to say so.
    event_folder = sheet.resolve().parent.parent
    is_an_events = event_folder.parent.parent == club_folder.resolve() / FOLDER
    return f"{event_folder.parent.name}/{event_folder.name}" if is_an_events else ""


def entry_files(
    entry: Path, rows: Sequence[DrawRow], in_force: InForce, drawn: Remembered | None
) -> dict[Path, bytes]:
    """The files of a new entry sheet that has these rows, and remembers how it was drawn."""
    properties = drawn.properties() if drawn else {}
    if is_the_desks(entry):
        return {properties_beside(entry): json.dumps(properties).encode(), entry: entry_csv(rows)}
    # Checking a sheet comes through this module, and need not wait for openpyxl.
    from cribsheets.stationery.entry import entry_workbook

    rules, order = drawn.rules if drawn else in_force.rules, in_force.date_order
    return {entry: entry_workbook("scores", rules, rows, (), in_force.paper, properties, order)}


def next_entry(folder: Path, at_the_desk: bool = False) -> Path:
    """Where the folder's next draw is written."""
    number = max((entry_number(path) for path in entry_books(folder)), default=0) + 1
    return folder / f"entry-{number}.{'csv' if at_the_desk else 'xlsx'}"


@dataclass
class BookNote:
    """What a draw's folder notes of one of its workbooks."""

    night: str
    by_the_club: bool = False
    """It was drawn under the club's rules, and so follows any change to them."""
    dealt_with: Sequence[str] = ()
    """A digest of each typed row that has been carried over, or left out on purpose."""
    contents: str = ""
    """A digest of the whole file at that time, which spares reading it while it is the same."""
    may_be_unread: bool = False
    """It could not be read, and she has said to go on without it."""
    set_aside: bool = False
    """It had scores when a new draw was started from nothing."""


class DrawFolder:
    """A folder's workbooks, each read at most once, and its notes of them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._rows: dict[Path, list[DrawRow]] = {}
        self._digests: dict[Path, str] = {}
        self._notes: dict[str, BookNote] = {}
        # Without the notes, she is asked about every score that the newest workbook lacks.
        with suppress(OSError, ValueError, TypeError, AttributeError):
            noted = json.loads((folder / NOTES).read_bytes())
            self._notes = {name: BookNote(**note) for name, note in noted.items()}

    def rows(self, book: Path) -> list[DrawRow]:
        if book not in self._rows:
            self._digests[book] = _digest_of_file(book)
            self._rows[book] = rows_in(book)
        return self._rows[book]

    def typed(self, book: Path) -> list[DrawRow]:
        """The rows in which something has been typed."""
        return list(filter(is_typed, self.rows(book)))

    def note(self, book: Path) -> BookNote:
        """What is noted of a workbook, or failing that the night that its rows give."""
        if book.name not in self._notes:
            self._notes[book.name] = BookNote("")
            with suppress(Stop):
                self._notes[book.name].night = _night_in(self.rows(book))
        return self._notes[book.name]

    def books_of(self, night: str) -> list[Path]:
        """One night's workbooks, oldest first. A folder that is named for it holds no others."""
        books = entry_books(self.folder)
        return [one for one in books if night in (self.folder.name, self.note(one).night)]

    def books_with(self, book: Path) -> list[Path]:
        """The workbooks of the same night as this one, and itself."""
        return self.books_of(self.note(book).night) if entry_number(book) else []

    def left_behind(self, books: Sequence[Path]) -> dict[Path, list[DrawRow]]:
        """The rows typed in each older workbook that were never dealt with, and the last lacks."""
        left = {}
        for book in books[:-1]:
            note, since = self.note(book), []
            try:
                if _digest_of_file(book) != note.contents:
                    known = set(note.dealt_with)
                    since = [row for row in self.typed(book) if _digest(row) not in known]
            except Stop as stop:
                if not note.may_be_unread:
                    raise Stop(*(_unread(one, books[-1]) for one in stop.problems)) from None
            if since and (rows := not_in(since, self.rows(books[-1]))):
                left[book] = rows
        return left

    def problems(self, books: Sequence[Path]) -> list[Problem]:
        """An error for each older workbook of a night that has scores left in it, or may have."""
        try:
            left = self.left_behind(books)
        except Stop as stop:
            return list(stop.problems)
        return [_left_in(book, left[book], books[-1], self.rows(books[-1])) for book in left]

    def deal_with(self, books: Iterable[Path]) -> None:
        """Note that all which these workbooks held, when they were read, is dealt with."""
        for book in books:
            note = self.note(book)
            try:
                note.dealt_with = [_digest(row) for row in self.typed(book)]
                note.contents, note.may_be_unread = self._digests[book], False
            except Stop:
                note.may_be_unread = True

    def notes_file(self, new: Mapping[Path, BookNote]) -> dict[Path, bytes]:
        """The notes as a file to write, with those of workbooks that are written beside it."""
        notes = {book: self.note(book) for book in entry_books(self.folder)} | dict(new)
        noted = {book.name: vars(note) for book, note in notes.items() if note.night}
        return {self.folder / NOTES: json.dumps(noted).encode()}


def scores_left_out(sheet: Path, club_folder: Path | None = None) -> list[Problem]:
    """The errors for scores that are typed in another workbook of this sheet's evening.

    A copy of an entry workbook is compared with the club's or its event's draw for its date.
    """
    if not (entry_number(sheet) or (club_folder and remembered_in(sheet))):
        return []
    folder = DrawFolder(sheet.parent)
    try:
        books, rows = folder.books_with(sheet), folder.rows(sheet)
        if club_folder and len(books) < 2:
            night, drawn = _night_in(rows), club_folder / FOLDER / event_of(sheet, club_folder)
            folder = DrawFolder(drawn / night if night and (drawn / night).is_dir() else drawn)
            books = folder.books_of(night)
    except Stop:
        return []  # Whatever reads the sheet itself says why it cannot.
    problems = folder.problems(books)
    for other in [*books[-1:], *_second_copies(books or [sheet])]:
        with suppress(Stop):
            if lacking := not_in(folder.typed(other), rows):
                problems.append(_has_more(sheet, other, lacking))
    return problems


def _second_copies(books: Sequence[Path]) -> list[Path]:
    """The copies that a synced folder makes of workbooks that were typed in on two computers."""
    own = (book for book in books if entry_number(book))
    return sorted(
        copy for book in own for copy in book.parent.glob(f"{book.stem}[!0-9]*{book.suffix}")
    )


def _night_in(rows: Sequence[DrawRow]) -> str:
    dated = next((row for row in rows if "Date" in row), {})
    return f"{dated.get('Date', '')} {dated.get('Session', '')}".strip()


def _digest_of_file(book: Path) -> str:
    return hashlib.sha256(read_file(book)).hexdigest()


def _unread(problem: Problem, newest: Path) -> Problem:
    found = f"This older workbook may have scores that {newest.name} lacks. {problem.found}"
    go_on = other_job("Go on without it", "draw", after=str(newest), old_scores="leave")
    return problem._replace(found=found, answers=(go_on,))


def _digest(row: DrawRow) -> str:
    return digest_of(sorted(row.items()))[:12]


def _left_in(book: Path, rows: list[DrawRow], newest: Path, has: list[DrawRow]) -> Problem:
    lines = [
        f"Scores were typed in {book.name}, but the evening has gone on in {newest.name}, "
        f"which lacks {counted(len(rows), 'row')} of them."
    ]
    for row in rows[:_MOST_ROWS_SHOWN]:
        other = "; ".join(in_words(one) for one in displaced(row, has) if is_typed(one))
        lines.append(in_words(row) + (f" (it would take the place of {other})" if other else ""))
    bring = other_job("Bring them over", "draw", after=str(newest), old_scores="bring")
    leave = other_job("Leave them out", "draw", after=str(newest), old_scores="leave")
    remedy = "Save and close both workbooks first."
    return error(OLDER_ENTRY, Place(str(book)), "\n".join(lines), remedy, bring, leave)


def _has_more(sheet: Path, other: Path, lacking: list[DrawRow]) -> Problem:
    rows = counted(len(lacking), "row")
    which = "The evening's newest workbook" if entry_number(other) else "A second copy"
    lines = [f"{which}, {other.name}, has {rows} that this one lacks."]
    return question(
        OLDER_ENTRY,
        Place(str(sheet)),
        "\n".join([*lines, *map(in_words, lacking[:_MOST_ROWS_SHOWN])]),
        f"Use {other} instead, or type them into this one.",
        about=digest_of(lacking)[:8],
        right="Use this one, without them",
    )
