"""Reading a membership list as a club keeps it, into the roster."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.roster import Member, PlayerList, split_aliases
from cribsheets.members.newcomers import good_name, with_aliases
from cribsheets.names import name_key, tidy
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
from cribsheets.sheets.files.opening import read_sheets
from cribsheets.sheets.lists.names import Cells, NameList, Row, whole_name
from cribsheets.sheets.values import yes_or_no

_MEMBERS = NameList(
    {
        "email": (r"e?mail(addr(ess)?)?", r"(?!send|no|wants?)[a-z]*email(address)?1?"),
        "aliases": (r"alsoknownas|aka|alias(es)?",),
        "number": (r"(acc|member(ship)?|player)(n(o|r|um|umber)|id)|number", r"acc|id"),
        "guest": (r"guest|visitor",),
        "send_email": (r"(send|wants?)e?mails?",),
    }
)


class _MemberTable(NamedTuple):
    place: Place
    columns: Mapping[str, int]
    rows: Sequence[Row]


def read_membership(
    path: Path, tabs: Sequence[str], players: PlayerList
) -> tuple[PlayerList, dict[str, Place]]:
    """The roster with the list's members added or brought up to date, and where each is listed."""
    problems: list[Problem] = []
    places: dict[str, Place] = {}
    said: dict[str, dict[str, str]] = {}
    for place, cells, columns in _rows(path, tabs):
        try:
            typed = _typed(place, cells, columns)
            if not typed:
                continue
            name = good_name(whole_name(typed), place)
            member = players.find(name) or Member(name)
            _must_agree(typed, said.setdefault(member.name, typed), place, places.get(member.name))
            players = _updated(players, member, typed, place)
            places.setdefault(member.name, place)
        except Stop as stop:
            problems += [
                problem._replace(place=problem.place if problem.file else place)
                for problem in stop.problems
            ]
    if not places and not problems:
        remedy = "Type a row for each member, under the heading Name."
        problems.append(error("no-players", Place(str(path)), "The list names nobody.", remedy))
    if problems:
        raise Stop(*problems)
    return players, places


def _rows(path: Path, tabs: Sequence[str]) -> Iterator[tuple[Place, Cells, Mapping[str, int]]]:
    """Each member's row: its place, its cells, and what its table's columns hold."""
    filled = _filled_tabs(path, tabs)
    tables = _tables(filled)
    if len(tables) > 1 and not tabs:
        found = f"Tabs {listed(table.place.tab for table in tables)} all list names."
        choose = answer("Choose the tab", tab=ToFill("NAME"))
        raise Stop(error("which-players", Place(str(path)), found, "", choose))
    if not tables and (filled or tabs):
        found = "No column is headed Name, or First name and Last name"
        found += f", in a tab called {listed(map(quoted, tabs), last='or')}." if tabs else "."
        raise Stop(error("no-name-column", Place(str(path)), found, "Type Name above the names."))
    for table in tables:
        for number, cells in table.rows:
            yield table.place._replace(row=number), cells, table.columns


def _filled_tabs(path: Path, tabs: Sequence[str]) -> dict[Place, Sequence[Row]]:
    """The rows of the tabs named, or of every tab if none is named."""
    wanted = {name_key(tab) for tab in tabs}
    filled: dict[Place, Sequence[Row]] = {}
    for sheet in read_sheets(path, is_heading=_MEMBERS.is_heading):
        rows = list(sheet.rows())
        if rows and (not wanted or name_key(sheet.tab or "") in wanted):
            filled[Place(sheet.file, sheet.tab)] = rows
    return filled


def _tables(filled: Mapping[Place, Sequence[Row]]) -> list[_MemberTable]:
    """The tabs with a column of names. A lone tab with only a first column needs no heading."""
    tables = []
    for place, rows in filled.items():
        if table := _MEMBERS.table(rows):
            columns, body = table
            tables.append(_MemberTable(place, columns, body))
        elif len(filled) == 1 and all(set(cells) == {0} for _, cells in rows):
            tables.append(_MemberTable(place, {"name": 0}, rows))
    return tables


def _typed(place: Place, cells: Cells, columns: Mapping[str, int]) -> dict[str, str]:
    typed = {}
    for field, at in columns.items():
        cell = cells.get(at, "")
        if not isinstance(cell, str):
            found = "This cell holds a date, an error or a formula with no value."
            at_cell = place._replace(column=column_letter(at))
            raise Stop(error("bad-roster", at_cell, found, "Type it as text."))
        typed[field] = tidy(cell)
    return {field: text for field, text in typed.items() if text}


def _must_agree(
    typed: Mapping[str, str], before: Mapping[str, str], place: Place, first: Place | None
) -> None:
    differ = any(
        name_key(typed[f]) != name_key(before[f])
        for f in ("email", "number")
        if f in typed and f in before
    )
    if first and differ:
        found = f"This name is also at {first.seen_from(place)}, with other details."
        remedy = "Take one out, or if they are two people add an initial to tell them apart."
        raise Stop(error("listed-twice", place, found, remedy))


def _updated(
    players: PlayerList, member: Member, typed: Mapping[str, str], place: Place
) -> PlayerList:
    """A blank in the list leaves what the roster has."""

    def marked(field: str, blank: bool) -> bool:
        mark = yes_or_no(typed[field]) if field in typed else blank
        if mark is None:
            found = f"{quoted(typed[field])} is neither yes nor no."
            raise Stop(error("bad-roster", place, found, "Type yes or no, or leave it blank."))
        return mark

    new = replace(
        member,
        email=typed.get("email", member.email),
        number=typed.get("number", member.number),
        guest=marked("guest", member.guest),
        send_email=marked("send_email", member.send_email),
    )
    players = players.changing(member, new) if players.find(member.name) else players.adding(new)
    return with_aliases(players, dict.fromkeys(split_aliases(typed.get("aliases", "")), new.name))
