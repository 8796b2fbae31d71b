"""The numbered entry sheets in a draw's folder, their rows, and scores left in an older one.

Each is a workbook, or a CSV file that is typed in at the desk; "book" here means either. Each draw
notes which rows of the older ones it has dealt with. A score that is corrected in the new one is
thus told from one that is typed in an old one afterwards.
"""

import datetime
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from math import inf
from pathlib import Path

from cribsheets.club.in_force import InForce
from cribsheets.core.disk import csv_bytes, digest_of, read_file
from cribsheets.core.model import Side
from cribsheets.core.names import name_key, split_partners, together
from cribsheets.core.problems import Place, Problem, Stop, column_letter, error, other_job, question
from cribsheets.core.wording import counted
from cribsheets.draw.seating.room import MAKE_UP_NOTE, Round
from cribsheets.stationery.remembered import Remembered, properties_beside, remembered_in

FOLDER = "draw"
NOTES = ".draws.json"
OLDER_ENTRY = "older-entry"
_NAME = re.compile(r"entry-([0-9]+)\.(xlsx|csv)", re.IGNORECASE)
_MOST_ROWS_SHOWN = 20

DrawRow = dict[str, object]
"""Cells by their headings."""

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_SEATS = {f"Player {seat}": f"Score {seat}" for seat in (1, 2, 3)}
_OF_THE_NIGHT = ("Date", "Session", "Game to")
_DRAWN = (*_OF_THE_NIGHT, "Round", "Table", *_SEATS)
SAT_OUT, FORFEIT = "sat out", "forfeit"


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
            if since and (rows := _not_in(since, self.rows(books[-1]))):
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
            if lacking := _not_in(folder.typed(other), rows):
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
        other = "; ".join(_in_words(one) for one in _displaced(row, has) if is_typed(one))
        lines.append(_in_words(row) + (f" (it would take the place of {other})" if other else ""))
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
        "\n".join([*lines, *map(_in_words, lacking[:_MOST_ROWS_SHOWN])]),
        f"Use {other} instead, or type them into this one.",
        about=digest_of(lacking)[:8],
        right="Use this one, without them",
    )


def entry_rows(rounds: Sequence[Round]) -> Iterator[DrawRow]:
    """Rounds as rows that lack only their scores."""
    for each in rounds:
        note = {"Note": MAKE_UP_NOTE} if each.make_up else {}
        for table in each.tables:
            yield {"Round": each.number, "Table": table.number, **entry_names(table.sides), **note}
        for side in each.resting:
            yield {"Round": each.number, **entry_names([side])}


def entry_names(sides: Sequence[Side], nobody: str = SAT_OUT) -> DrawRow:
    """The name cells of a row. A side that is alone has `nobody` for an opponent."""
    names = {f"Player {seat}": together(side) for seat, side in enumerate(sides, 1)}
    return {"Player 2": nobody, **names}


def entry_csv(rows: Sequence[DrawRow]) -> bytes:
    """The rows as a CSV sheet, with a column for each heading that has anything under it."""
    used = dict.fromkeys(h for row in rows for h, cell in row.items() if cell not in (None, ""))
    used |= {score: None for name, score in _SEATS.items() if name in used}
    usual = ("Date", "Session", "Round", "Table", *chain(*_SEATS.items()))
    headings = list(dict.fromkeys([*(heading for heading in usual if heading in used), *used]))
    return csv_bytes([headings or usual, *([row.get(h) for h in headings] for row in rows)])


def as_typed(cell: object) -> object:
    """A cell that was read, as it is written again."""
    if isinstance(cell, str):
        return int(cell) if _WHOLE_NUMBER.fullmatch(cell) else cell
    return cell if isinstance(cell, datetime.date) else str(cell)


def rows_in(book: Path) -> list[DrawRow]:
    """An entry workbook's filled cells, unchecked, so that a score with a slip in it counts too."""
    # This loads pandas, which a first draw does without.
    from cribsheets.sheets.files.opening import read_sheets

    tabs = [[cells for _, cells in tab.rows()] for tab in read_sheets(book)]
    headed = (
        tab[at:] for tab in tabs for at, cells in enumerate(tab) if "Player 1" in cells.values()
    )
    headings, *rows = next(headed, None) or next(filter(None, tabs), [{}])
    return [
        {str(headings.get(at, f"Column {column_letter(at)}")): as_typed(row[at]) for at in row}
        for row in rows
    ]


def is_typed(row: DrawRow) -> bool:
    """Whether a row holds more than a draw writes."""
    return any(
        name_key(str(cell)) == FORFEIT if heading in _DRAWN else cell != MAKE_UP_NOTE
        for heading, cell in row.items()
    )


def _not_in(rows: Sequence[DrawRow], others: Sequence[DrawRow]) -> list[DrawRow]:
    """Those of the rows that say something which none of the others does."""
    by_game = defaultdict(list)
    for other in others:
        by_game[_game(other)].append(other)
    return [
        row
        for row in rows
        if not any(_typed_cells(row).items() <= other.items() for other in by_game[_game(row)])
    ]


def are_seated_alike(rows: Sequence[DrawRow], others: Sequence[DrawRow]) -> bool:
    """Whether most games or totals of the shorter sheet are in the other, whatever their scores."""
    ours, theirs = ({(*_game(row), row.get("Player")) for row in own} for own in (rows, others))
    return 2 * sum(map(any, ours & theirs)) > min(len(ours), len(theirs))


def _displaced(row: DrawRow, others: Sequence[DrawRow]) -> list[DrawRow]:
    """Those of the others that have one of this row's players in its round."""
    in_its_round = [one for one in others if "Round" in row and one.get("Round") == row["Round"]]
    return [one for one in in_its_round if _players(one).keys() & _players(row).keys()]


def with_brought_over(
    rows: Sequence[DrawRow], typed: Sequence[DrawRow], old: Sequence[DrawRow]
) -> list[DrawRow]:
    """The rows, with these typed ones of an old workbook in place of those that they displace."""
    # A round that has scores only in the old workbook was played as it is seated there.
    begun = {row.get("Round") for row in rows if is_typed(row)}
    as_before = {row["Round"] for row in typed if "Round" in row} - begun
    seated = [row for row in old if row.get("Round") in as_before and not is_typed(row)]
    night = {
        heading: cell for heading, cell in (rows or old)[0].items() if heading in _OF_THE_NIGHT
    }
    rows = list(rows)
    for row in (*seated, *typed):
        gone = _displaced(row, rows)
        same = next((one for one in gone if _game(one) == _game(row)), {})
        unseated = {key: name for one in gone for key, name in _players(one).items()}
        resting = [name for key, name in unseated.items() if key not in _players(row)]
        rows = [one for one in rows if one not in gone]
        rows.append(same | row | night if "Player 1" in row else row)
        rows += [{**night, "Round": row["Round"], **entry_names([(name,)])} for name in resting]
    return sorted(rows, key=lambda row: [_number(row, "Round"), _number(row, "Table")])


def _in_words(row: DrawRow) -> str:
    """`Round 2: Ada 121 v Ben 100`, and whatever else was typed."""
    sides = [f"{row[name]} {row.get(score, '')}" for name, score in _SEATS.items() if name in row]
    rest = [f"{at} {cell}" for at, cell in row.items() if at not in (*_DRAWN, *_SEATS.values())]
    words = ", ".join(filter(None, [" v ".join(map(str.strip, sides)), *rest]))
    return f"Round {row['Round']}: {words}" if "Round" in row else words


def _game(row: DrawRow) -> tuple[str, ...]:
    """What tells a row's game from any other: its round and its players."""
    return tuple(name_key(str(row.get(heading, ""))) for heading in ("Round", *_SEATS))


def _typed_cells(row: DrawRow) -> DrawRow:
    return {heading: cell for heading, cell in row.items() if heading not in _DRAWN}


def _players(row: DrawRow) -> Mapping[str, str]:
    """The names on a row, by their keys."""
    names = (name for seat in _SEATS if seat in row for name in split_partners(str(row[seat])))
    return {name_key(name): name for name in names if name_key(name) not in (SAT_OUT, FORFEIT)}


def _number(row: DrawRow, heading: str) -> float:
    cell = row.get(heading)
    return cell if isinstance(cell, int) else inf
