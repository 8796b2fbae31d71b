"""Who is playing, from a list of names or a sign-up sheet.

Named cards need this, so a plain list must not load pandas.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cribsheets.disk import decode, read_file, unguarded
from cribsheets.model import Side
from cribsheets.names import MAX_NAME_LENGTH, name_key, split_partners, tidy
from cribsheets.problems import (
    Place,
    Problem,
    Stop,
    ToFill,
    answer,
    column_letter,
    error,
    listed,
    quoted,
)
from cribsheets.sheets.lists.names import NAME_COLUMNS, NameList, Row, whole_name

_WORKBOOKS = {".xlsx", ".xlsm", ".xls", ".ods"}
_COMING = r"(areyou|willyoube|willyou)?(coming|attending|attend|playing|rsvp|going|present).*"
_SIGN_UP = NameList({"coming": [_COMING]})
# "Smith, Ada" is one name. Any other separator means that the file has columns.
_COLUMNS = re.compile(r"[\t;]|,(?! )|,.*\w@\w|^\"")
_SAID_NO = re.compile(
    r"(sorry\W*)?(i\W*a?m |i )?(no|not(?! sure)|can\W?(no)?t|won\W?t|decline|declined|regrets"
    r"|apologies|absent|away|out|cancell?ed)\b|sorry$"
)
_NOT_NAMES = {"bye", "sat out"}


class _Tab(NamedTuple):
    place: Place
    rows: list[Row]


def read_players(path: Path, tabs: Sequence[str] = ()) -> list[Side]:
    """Each player or fixed pair, in the order listed, less those who said no."""
    problems: list[Problem] = []
    seen: dict[str, Place] = {}
    sides = []
    for place, typed in _typed_names(path, tabs):
        side = tuple(split_partners(typed)) if isinstance(typed, str) else ()
        if problem := _fault(side, place, seen):
            problems.append(problem)
        seen |= {name_key(name): place for name in side}
        sides.append(side)
    if not sides:
        found = "The file names nobody who is coming."
        problems.append(error("no-players", Place(str(path)), found, "Type one name on each line."))
    if problems:
        raise Stop(*problems)
    return sides


def _fault(side: Side, place: Place, seen: Mapping[str, Place]) -> Problem | None:
    if not side:
        found = "This cell holds a date, an error or a formula with no value, not a name."
        return error("bad-player", place, found, "Type the name as text.")
    if len(side) > 2:
        found = f"This line joins {len(side)} names, but a fixed pair is two."
        return error("bad-player", place, found, "Type one name a line, or two as Ada & Ben.")
    for at, name in enumerate(side):
        key = name_key(name)
        if len(name) > MAX_NAME_LENGTH:
            found = f"{quoted(name)} is over the limit of {MAX_NAME_LENGTH} characters for a name."
            return error("bad-player", place, found, "Type one name on each line.")
        if key in _NOT_NAMES:
            found = f"{quoted(name)} marks a sit-out, so it cannot be a player."
            return error("bad-player", place, found, "Take it out: the draw arranges sit-outs.")
        if key in seen or key in map(name_key, side[:at]):
            found = f"{quoted(name)} is already listed, at {seen.get(key, place).spot}."
            remedy = "Take one out, or if they are two people add an initial to tell them apart."
            return error("listed-twice", place, found, remedy)
    return None


def _typed_names(path: Path, tabs: Sequence[str]) -> Iterator[tuple[Place, object]]:
    found = _tabs(path)
    found = [tab for tab in found if name_key(tab.place.tab or "") in map(name_key, tabs)] or found
    headed = [(tab, table) for tab in found if (table := _SIGN_UP.table(tab.rows))]
    listing = [tab for tab, _ in headed] or found
    if len(listing) > 1:
        claim = f"Tabs {listed(tab.place.tab for tab in listing)} list names."
        remedy = "Save tonight's tab as a file of its own."
        choose = answer("For a draw, choose the tab", tab=ToFill("NAME"))
        raise Stop(error("which-players", Place(str(path)), claim, remedy, choose))
    if headed:
        tab, (columns, rows) = headed[0]
        yield from _signed_up(tab.place, rows, columns)
    elif found:
        yield from _bare_list(found[0])


def _tabs(path: Path) -> list[_Tab]:
    place = Place(str(path))
    if path.suffix.lower() not in _WORKBOOKS:
        lines = [line.strip() for line in decode(read_file(path), place).splitlines()]
        split = any(_COLUMNS.search(line) or _is_heading_line(line) for line in lines)
        if not split:
            names = [(row, tidy(unguarded(line))) for row, line in enumerate(lines, 1)]
            return [_Tab(place, [(row, {0: name}) for row, name in names if name])]
    from cribsheets.sheets.files.opening import read_sheets

    sheets = read_sheets(path, is_heading=_SIGN_UP.is_heading)
    tabs = [_Tab(Place(sheet.file, sheet.tab), list(sheet.rows())) for sheet in sheets]
    return [tab for tab in tabs if tab.rows]


def _is_heading_line(line: str) -> bool:
    return "," in line and any(map(_SIGN_UP.is_heading, line.split(",")))


def _signed_up(
    tab: Place, rows: Sequence[Row], columns: Mapping[str, int]
) -> Iterator[tuple[Place, object]]:
    named = {name: columns[name] for name in NAME_COLUMNS if name in columns}
    for row, cells in rows:
        typed = {name: cells[at] for name, at in named.items() if at in cells}
        if typed and not _said_no(cells.get(columns.get("coming", -1))):
            words = {name: cell for name, cell in typed.items() if isinstance(cell, str)}
            place = tab._replace(row=row, column=column_letter(next(iter(named.values()))))
            yield place, whole_name(words) if words == typed else None


def _said_no(reply: object) -> bool:
    if not isinstance(reply, str):
        return False
    from cribsheets.sheets.values import yes_or_no

    return yes_or_no(reply) is False or bool(_SAID_NO.match(name_key(reply)))


def _bare_list(tab: _Tab) -> Iterator[tuple[Place, object]]:
    for row, cells in tab.rows:
        if len(cells) > 1:
            found = "There are several columns, and none is headed Name."
            remedy = "Type Name above the names, or keep just one name on each line."
            raise Stop(error("no-name-column", tab.place._replace(row=row), found, remedy))
        yield tab.place._replace(row=row), next(iter(cells.values()))
