"""Who is playing, from a list of names or a sign-up sheet.

Named cards need this, so a plain list must not load pandas.
"""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from cribsheets.marks import in_place_of_a_result
from cribsheets.model import Kind, Side
from cribsheets.names import MAX_NAME_LENGTH, name_key, split_partners
from cribsheets.problems import Place, Problem, Stop, error, quoted
from cribsheets.sheets.lists.names import NAME_COLUMNS, NameList, whole_name
from cribsheets.sheets.lists.people import PersonRow, read_people
from cribsheets.sheets.values import yes_or_no

_COMING = r"(areyou|willyoube|willyou)?(coming|attending|attend|playing|rsvp|going|present).*"
_SIGN_UP = NameList({"coming": [_COMING]}, may_be_plain_lines=True, shares_tabs=True)
_SAID_NO = re.compile(
    r"(sorry\W*)?(i\W*a?m |i )?(no|not(?! sure)|can\W?(no)?t|won\W?t|decline|declined|regrets"
    r"|apologies|absent|away|out|cancell?ed)\b|sorry$"
)
_IN_A_PAIR = 2


def read_players(path: Path, tabs: Sequence[str] = ()) -> list[Side]:
    """Each player or fixed pair, in the order listed, less those who said no."""
    problems: list[Problem] = []
    seen: dict[str, Place] = {}
    sides = []
    for person in filter(_is_coming, read_people(path, _SIGN_UP, tabs)):
        side, place = _side(person), _place_of_name(person)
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


def _is_coming(person: PersonRow) -> bool:
    """Whether the row has a name, and no reply that declines."""
    if not any(column in person.cells for column in NAME_COLUMNS):
        return False
    reply = person.cells.get("coming")
    if not isinstance(reply, str):
        return True
    return yes_or_no(reply) is not False and not _SAID_NO.match(name_key(reply))


def _side(person: PersonRow) -> Side:
    """The player or pair whom a row names. It is empty if a name is not text."""
    typed = {}
    for column in NAME_COLUMNS:
        cell = person.cells.get(column, "")
        if not isinstance(cell, str):
            return ()
        if cell:
            typed[column] = cell
    return tuple(split_partners(whole_name(typed)))


def _place_of_name(person: PersonRow) -> Place:
    headed = [column for column in NAME_COLUMNS if column in person.columns]
    return person.place_of(headed[0]) if headed else person.place


def _fault(side: Side, place: Place, seen: Mapping[str, Place]) -> Problem | None:
    if not side:
        found = "This cell holds a date, an error or a formula with no value, not a name."
        return error("bad-player", place, found, "Type the name as text.")
    if len(side) > _IN_A_PAIR:
        found = f"This line joins {len(side)} names, but a fixed pair is two."
        return error("bad-player", place, found, "Type one name a line, or two as Ada & Ben.")
    for at, name in enumerate(side):
        key = name_key(name)
        if len(name) > MAX_NAME_LENGTH:
            found = f"{quoted(name)} is over the limit of {MAX_NAME_LENGTH} characters for a name."
            return error("bad-player", place, found, "Type one name on each line.")
        if in_place_of_a_result(key) is Kind.SAT_OUT:
            found = f"{quoted(name)} marks a sit-out, so it cannot be a player."
            return error("bad-player", place, found, "Take it out: the draw arranges sit-outs.")
        if key in seen or key in map(name_key, side[:at]):
            first = seen.get(key, place).seen_from(place)
            found = f"{quoted(name)} is already listed, at {first}."
            remedy = "Take one out, or if they are two people add an initial to tell them apart."
            return error("listed-twice", place, found, remedy)
    return None
