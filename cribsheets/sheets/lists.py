"""Reading lists that hold no results: a membership list, a sign-up sheet, or the club's own.

Named cards need this, so a plain list must not load pandas.
"""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from cribsheets.core.disk import decode, read_file, unguarded
from cribsheets.core.marks import in_place_of_a_result, is_no_name
from cribsheets.core.model import Kind, Side
from cribsheets.core.names import MAX_NAME_LENGTH, name_key, split_partners, tidy, together
from cribsheets.core.problems import Place, Problem, Stop, answer, column_letter, error, remark
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.files.opening import read_sheets
from cribsheets.sheets.files.text import text_and_separator
from cribsheets.sheets.values import yes_or_no

ListCells = Mapping[int, object]
"""A row's filled cells, by their columns counted from 0."""
NumberedRow = tuple[int, ListCells]

_NAMES = {
    "name": (
        r"(your|full|yourfull|players?|members?|pair|team|whatisyour)?names?|firstandlastname",
        r"players?|members?|pairs?",
    ),
    "reversed": (r"(name)?(last|sur)(name)?first(name)?",),
    "first": (r"first(name)?|f(ore)?name|given(names?)?|christianname",),
    "last": (r"last(name)?|lname|surname|familyname",),
}
NAME_COLUMNS = tuple(_NAMES)
_ENOUGH_FOR_A_NAME = {"name", "reversed", "first"}
_ROWS_ABOVE_HEADINGS = 30
_NOT_A_LETTER = re.compile(r"[\W_]")
_IN_BRACKETS = re.compile(r"\(.*\)")

_WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
# "Smith, Ada" is one name. Any other separator means that the file has columns.
_SEPARATOR = re.compile(r"[\t;]|,(?! )|,.*\w@\w|^\"")
_NO_NAME_COLUMN = "No column is headed Name, or First name and Last name"

_MAIL = r"(e?mails?|emailing|mailings?)"
REFUSALS = {
    "do_not_email": rf"(please)?(donot|dont)(send|want)?{_MAIL}|(wants|send)?no{_MAIL}(please)?",
    "do_not_contact": r"(please)?(donot|dont)(contact|send)(byemail)?",
    "opted_out": rf"{_MAIL}?opt(ed|s)?out((of|from)?{_MAIL})?",
    "unsubscribed": rf"{_MAIL}?unsubscribed?(from{_MAIL})?",
}
"""Headings, in bare letters, under which a yes means that the member wants no email."""

_REFUSAL = re.compile("|".join(REFUSALS.values()))
_NO_ADDRESS = re.compile(
    rf"(has)?no({_MAIL}|address|emailaddress|computer|internet)?|none(given|onfile)?|na|nil|null"
    r"|unknown|not(known|given|available|applicable)|tb[acd]|0|"
)

_COMING = r"(areyou|willyoube|willyou)?(coming|attending|attend|playing|rsvp|going|present).*"
_A_NO = (
    r"(sorry\W*)?(i\W*a?m |i )?(no(?! (problem|prob|worries|doubt)s?\b)|not(?! sure)|can\W?(no)?t"
    r"|won\W?t|decline|declined|regrets|apologies|absent|away|out|cancell?ed)\b|sorry(?=\W*$)"
)
_AFTER_A_NO = (
    r"sorry|thanks|thank you|come|coming|attend|attending|play|playing|make it|be there|of town"
    r"|tonight|this (week|time)"
)
_STARTS_AS_A_NO = re.compile(_A_NO)
_ONLY_A_NO = re.compile(rf"(?:{_A_NO})(?:\W+(?:{_A_NO}|{_AFTER_A_NO}))*\W*")
_HAS_A_YES = re.compile(r"\b(yes|(will|ll) (be there|come|play)|count me in)\b")
_IN_A_PAIR = 2

Rows = list[tuple[int, list[str]]]
"""Each filled row's number and cells."""


class PersonRow(NamedTuple):
    place: Place
    cells: Mapping[str, object]
    """The filled cells, by what their columns hold."""
    columns: Mapping[str, int]
    """Empty in a bare list, which has no headings."""
    headings: Mapping[str, bool]
    """Whether each column is read, by its heading, of those that this row fills."""

    def place_of(self, column: str) -> Place:
        if column not in self.columns:
            return self.place
        return self.place._replace(column=column_letter(self.columns[column]))


class NameList(NamedTuple):
    """A kind of list, known by the columns that it may have beside the names."""

    others: Mapping[str, Sequence[str]]
    """Patterns for each column's heading, in bare letters. An earlier one is a better fit."""
    may_be_plain_lines: bool = False
    """Whether a text file with no columns is read as a name on each line, commas and all."""
    shares_tabs: bool = False
    """Whether the tabs that are named may be another workbook's, and so be missing here."""

    def columns(self, cells: ListCells) -> dict[str, int]:
        """The position of each column that these cells would head."""
        typed = [(at, str(cell).replace("#", "no")) for at, cell in cells.items()]
        whole = [(at, bare_heading(text)) for at, text in typed]
        shortened = [(at, bare_heading(_IN_BRACKETS.sub("", text))) for at, text in typed]
        columns: dict[str, int] = {}
        for name, patterns in {**_NAMES, **self.others}.items():
            for pattern, (at, heading) in product(patterns, whole + shortened):
                if name not in columns and re.fullmatch(pattern, heading):
                    columns[name] = at
        return columns

    def is_heading(self, cell: object) -> bool:
        return bool(self.columns({0: cell}))

    def table(self, rows: Sequence[NumberedRow]) -> tuple[ListCells, list[NumberedRow]] | None:
        """The headings, and the rows under them. None if no column holds names."""
        top = [cells for _, cells in rows[:_ROWS_ABOVE_HEADINGS]]
        headed = [self.columns(cells) for cells in top]
        candidates = [at for at, columns in enumerate(headed) if _ENOUGH_FOR_A_NAME & set(columns)]
        if not candidates:
            return None
        # A title such as Members may stand alone above the headings.
        best = max(candidates, key=lambda at: (len(top[at]) > 1, len(headed[at])))
        columns = headed[best]
        # The headings may come again, on each page.
        body = [(row, cells) for row, cells in rows[best + 1 :] if self.columns(cells) != columns]
        return top[best], body


def bare_heading(heading: str) -> str:
    """A list's heading in just its letters and digits."""
    return _NOT_A_LETTER.sub("", heading.casefold())


def whole_name(typed: Mapping[str, str]) -> str:
    """A name, from whichever of `NAME_COLUMNS` were filled."""
    if "reversed" in typed:
        last, _, first = typed["reversed"].partition(",")
        return f"{first} {last}".strip()
    name, last = typed.get("name", ""), typed.get("last", "")
    if "first" in typed and (last or not name):
        return f"{typed['first']} {last}".strip()
    # Beside a Surname, a column headed Name may hold the first name or the whole.
    if f" {name_key(name)}".endswith(f" {name_key(last)}"):
        return name
    return f"{name} {last}".strip()


def name_fault(name: str) -> str | None:
    """Why a sheet would not read a name back as one player; None if it would."""
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        return f"A name has 1 to {MAX_NAME_LENGTH} characters, and this has {len(name)}."
    if len(split_partners(name)) > 1:
        return f"On a sheet, {quoted(name)} would be read as partners."
    if in_place_of_a_result(name_key(name)) or is_no_name(name_key(name)):
        return f"On a sheet, {quoted(name)} has a meaning of its own."
    return None


def read_people(path: Path, kind: NameList, tabs: Sequence[str] = ()) -> list[PersonRow]:
    """The rows of the tabs named, or else of the one tab that lists names."""
    filled, wanted = _filled_tabs(path, kind), set(map(name_key, tabs))
    named = [tab for tab in filled if name_key(tab.tab or "") in wanted]
    if tabs and not named and not kind.shares_tabs:
        found = f"{_NO_NAME_COLUMN}, in a tab called {listed(map(quoted, tabs), last='or')}."
        raise Stop(error("no-name-column", Place(str(path)), found, "Check the tab's name."))
    headed = [tab for tab in named or filled if kind.table(filled[tab])]
    chosen = headed or named or list(filled)
    # If none is headed and each has several columns, choosing one would not help.
    could_help = headed or any(_first_wide_row(filled[tab]) is None for tab in chosen)
    if len(chosen) > 1 and could_help and not named:
        names = [tab.tab or "" for tab in chosen]
        answers = [answer(f"Read the tab {name}", tab=name) for name in names]
        found = f"Tabs {listed(names)} all list names."
        remedy = "Choose one, or save it as a file of its own."
        raise Stop(error("which-players", Place(str(path)), found, remedy, *answers))
    return [person for tab in chosen for person in _people(tab, filled[tab], kind)]


def _filled_tabs(path: Path, kind: NameList) -> dict[Place, list[NumberedRow]]:
    if kind.may_be_plain_lines and path.suffix.lower() not in _WORKBOOKS:
        place = Place(str(path))
        lines = [line.strip() for line in decode(read_file(path), place).splitlines()]
        parts = (part for line in lines if "," in line for part in line.split(","))
        if not any(map(_SEPARATOR.search, lines)) and not any(map(kind.is_heading, parts)):
            names = enumerate((tidy(unguarded(line)) for line in lines), 1)
            return {place: [(row, {0: name}) for row, name in names if name]}
    sheets = read_sheets(path, is_heading=kind.is_heading)
    return {Place(one.file, one.tab): list(one.rows()) for one in sheets if not one.cells.empty}


def _first_wide_row(rows: Sequence[NumberedRow]) -> int | None:
    return next((row for row, cells in rows if len(cells) > 1), None)


def _people(tab: Place, rows: Sequence[NumberedRow], kind: NameList) -> Iterator[PersonRow]:
    """Each row under a tab's headings, or each name of a bare list."""
    table = kind.table(rows)
    if table is None and (wide := _first_wide_row(rows)):
        remedy = "Type Name above the names, or keep just one name on each line."
        raise Stop(error("no-name-column", tab._replace(row=wide), f"{_NO_NAME_COLUMN}.", remedy))
    if table is None:
        for row, cells in rows:
            yield PersonRow(tab._replace(row=row), {"name": cells[min(cells)]}, {}, {})
        return
    headings, body = table
    columns = kind.columns(headings)
    for row, cells in body:
        filled = {column: cells[at] for column, at in columns.items() if at in cells}
        read = {
            str(headings.get(at, f"column {column_letter(at)}")): at in columns.values()
            for at in cells
        }
        yield PersonRow(tab._replace(row=row), filled, columns, read)


def is_refusal(text: str) -> bool:
    """Whether a heading or a cell says something like `Do not email`."""
    return bool(_REFUSAL.fullmatch(bare_heading(text)))


def address_in(typed: str) -> str:
    """What is typed under Email, or nothing if that is `none`, a dash, a refusal or the like."""
    return "" if _says_none(typed) or refuses_mail(typed) else typed


def refuses_mail(typed: str) -> bool:
    """Whether what is typed under Email is a refusal. `No email` there only means no address."""
    return "@" not in typed and is_refusal(typed) and not _says_none(typed)


def _says_none(typed: str) -> bool:
    return "@" not in typed and bool(_NO_ADDRESS.fullmatch(bare_heading(typed)))


class SignUp(NamedTuple):
    sides: list[Side]
    """Each player or fixed pair, in the order listed, less those who said no."""
    warnings: list[Problem]
    """How each reply was taken that starts as a no and then says more."""


def read_sign_up(path: Path, tabs: Sequence[str] = ()) -> SignUp:
    """Who is coming, or a stop that names each line to mend."""
    warnings: list[Problem] = []
    problems, sides = [], []
    seen: dict[str, Place] = {}
    kind = NameList({"coming": [_COMING]}, may_be_plain_lines=True, shares_tabs=True)
    for person in read_people(path, kind, tabs):
        typed = {name: person.cells[name] for name in NAME_COLUMNS if name in person.cells}
        if not typed:
            continue
        texts = {name: cell for name, cell in typed.items() if isinstance(cell, str)}
        side = tuple(split_partners(whole_name(texts))) if texts == typed else ()
        if _is_coming(person, side, warnings):
            place = person.place_of(next((c for c in NAME_COLUMNS if c in person.columns), ""))
            if problem := _fault(side, place, seen):
                problems.append(problem)
            seen |= {name_key(name): place for name in side}
            sides.append(side)
    if not sides:
        found = "The file names nobody who is coming."
        problems.append(error("no-players", Place(str(path)), found, "Type one name on each line."))
    if problems:
        raise Stop(*warnings, *problems)
    return SignUp(sides, warnings)


def _is_coming(person: PersonRow, side: Side, warnings: list[Problem]) -> bool:
    """Whether a row's reply is anything but a no. One that says no and then more is remarked on."""
    cell = person.cells.get("coming")
    reply = cell if isinstance(cell, str) else ""
    words = name_key(reply)
    if not _STARTS_AS_A_NO.match(words):
        return yes_or_no(reply) is not False
    is_coming = bool(_HAS_A_YES.search(words))
    if not _ONLY_A_NO.fullmatch(words):
        taken_as, instead = ("coming", "no") if is_coming else ("not coming", "yes")
        found = f"{together(side)} replied {quoted(reply)}, which is taken as {taken_as}."
        remedy = f"If that is wrong, change the reply to {instead}."
        warnings.append(remark("unclear-reply", person.place_of("coming"), found, remedy))
    return is_coming


def _fault(side: Side, place: Place, seen: Mapping[str, Place]) -> Problem | None:
    if not side:
        found = "This cell holds a date, an error or a formula with no value, not a name."
        return error("bad-player", place, found, "Type the name as text.")
    if len(side) > _IN_A_PAIR:
        found = f"This line joins {len(side)} names, but a fixed pair is two."
        return error("bad-player", place, found, "Type one name a line, or two as Ada & Ben.")
    for at, name in enumerate(side):
        key = name_key(name)
        if in_place_of_a_result(key) is Kind.SAT_OUT:
            found = f"{quoted(name)} marks a sit-out, so it cannot be a player."
            return error("bad-player", place, found, "Take it out: the draw arranges sit-outs.")
        if fault := name_fault(name):
            return error("bad-player", place, fault, "Type one player's name on each line.")
        if key in seen or key in map(name_key, side[:at]):
            first = seen.get(key, place).seen_from(place)
            found = f"{quoted(name)} is already listed, at {first}."
            remedy = "Take one out, or if they are two people add an initial to tell them apart."
            return error("listed-twice", place, found, remedy)
    return None


def read_list(path: Path, is_ours: Callable[[str], bool]) -> Rows:
    return list_in(read_file(path), path, is_ours)


def list_in(data: bytes, path: Path, is_ours: Callable[[str], bool]) -> Rows:
    """The rows, headings first, split at whichever separator brings out most of our headings."""
    text, separator = text_and_separator(
        data, Place(str(path)), lambda cell: is_ours(bare_heading(cell))
    )
    rows: Rows = []
    try:
        # Strict, or an unclosed quote would swallow every row below it.
        for cells in csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True):
            rows.append((len(rows) + 1, [unguarded(cell) for cell in cells]))
    except csv.Error:
        place = Place(str(path), row=len(rows) + 1)
        found = "This row cannot be split into cells."
        remedy = 'Look for a quotation mark (") that is out of place.'
        raise Stop(error("unreadable-file", place, found, remedy)) from None
    return [(number, cells) for number, cells in rows if "".join(cells).strip()]
