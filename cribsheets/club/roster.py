"""players.csv: who the club knows."""

import csv
import io
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from cribsheets.core.disk import csv_bytes, read_file
from cribsheets.core.names import Roster, name_key, tidy
from cribsheets.core.problems import Place, Problem, Stop, column_letter, error
from cribsheets.core.wording import quoted
from cribsheets.sheets.lists import (
    Rows,
    address_in,
    bare_heading,
    is_refusal,
    list_in,
    refuses_mail,
)
from cribsheets.sheets.values import whole_number, yes_or_no

HEADINGS = ("Name", "Email", "Also known as", "Number", "Guest", "Send email")
BROUGHT_FORWARD = "Brought forward"
ANCHOR = "Anchor"
EVENTS_ONLY = "Events only"
_IF_NEEDED = (BROUGHT_FORWARD, ANCHOR, EVENTS_ONLY)
"""The headings that a roster has only once somebody has something under them."""
_OURS = {bare_heading(heading): heading for heading in (*HEADINGS, *_IF_NEEDED)}
_WITH_THOUSANDS = re.compile(r"[0-9]{1,3}(,[0-9]{3})+")


@dataclass(frozen=True)
class Member:
    name: str
    email: str = ""
    """As typed: whoever sends mail checks it."""
    aliases: tuple[str, ...] = ()
    number: str = ""
    guest: bool = False
    send_email: bool = True
    row: int | None = field(default=None, compare=False)
    others: Mapping[int, str] = field(default_factory=dict)
    """The cells in the club's own columns, by position."""
    brought_forward: int = 0
    """Points from before the club kept its nights here."""
    anchor: bool = False
    """They cannot move about, so a draw keeps them in one seat."""
    events_only: bool = False
    """They came for an event, and are on none of the season's cards, sheets and draws."""

    @property
    def spellings(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(map(name_key, self.spellings))

    @property
    def also_known_as(self) -> str:
        out = io.StringIO()
        csv.writer(out, delimiter=";", lineterminator="").writerow(self.aliases)
        return out.getvalue()


@dataclass(frozen=True)
class PlayerList:
    members: tuple[Member, ...] = ()
    """In the file's order."""
    headings: tuple[str, ...] = HEADINGS
    """Ours, spelt our way, and the club's own, in the file's order."""

    @cached_property
    def _by_spelling(self) -> dict[str, Member]:
        return {key: member for member in self.members for key in member.keys}

    @cached_property
    def roster(self) -> Roster:
        names = {key: member.name for key, member in self._by_spelling.items()}
        guests = frozenset(member.name for member in self.members if member.guest)
        numbers = {member.name: member.number for member in self.members if member.number}
        return Roster(names, guests, numbers)

    @property
    def brought_forward(self) -> dict[str, int]:
        """The points of each member who has any from before."""
        return {one.name: one.brought_forward for one in self.members if one.brought_forward}

    def find(self, typed: str) -> Member | None:
        return self._by_spelling.get(name_key(typed))

    def adding(self, *members: Member) -> "PlayerList":
        return PlayerList((*self.members, *members), self.headings)

    def changing(self, old: Member, new: Member | None) -> "PlayerList":
        """The list with one member replaced, or taken out."""
        members = [new if member.name == old.name else member for member in self.members]
        return PlayerList(tuple(member for member in members if member), self.headings)

    def joined_by(self, names: Collection[str]) -> "PlayerList":
        """The list, in which any of these who had come only for events is a member."""
        members = (replace(m, events_only=False) if m.name in names else m for m in self.members)
        return PlayerList(tuple(members), self.headings)

    def to_bytes(self) -> bytes:
        filled = {key for one in self.members for key, cell in _our_cells(one).items() if cell}
        needed = (one for one in _IF_NEEDED if one in filled and one not in self.headings)
        headings = (*self.headings, *needed)
        return csv_bytes([headings, *(_cells(member, headings) for member in self.members)])


def _our_cells(member: Member) -> dict[str, str]:
    return {
        "Name": member.name,
        "Email": member.email,
        "Also known as": member.also_known_as,
        "Number": member.number,
        "Guest": "yes" if member.guest else "",
        "Send email": "" if member.send_email else "no",
        BROUGHT_FORWARD: str(member.brought_forward or ""),
        ANCHOR: "yes" if member.anchor else "",
        EVENTS_ONLY: "yes" if member.events_only else "",
    }


def _cells(member: Member, headings: Sequence[str]) -> list[str]:
    ours = _our_cells(member)
    cells = []
    for at, heading in enumerate(headings):
        cell = member.others.get(at, ours.get(heading, ""))
        opt_out_has_ended = member.send_email and _opts_out(heading, cell)
        cells.append("" if opt_out_has_ended else cell)
    return cells


def _opts_out(heading: str, cell: str) -> bool:
    """Whether a cell is anything but a no, under a heading such as `Do not email`."""
    return bool(cell.strip()) and is_refusal(heading) and yes_or_no(cell) is not False


def points_in(typed: str) -> int | None:
    """The points that a text brings forward. A blank is 0, and what is not a count is None."""
    if not typed:
        return 0
    points = whole_number(typed.replace(",", "") if _WITH_THOUSANDS.fullmatch(typed) else typed)
    return None if points is None or points < 0 else points


def split_aliases(cell: str) -> tuple[str, ...]:
    """Names between semicolons. One that holds a semicolon itself is in quotes."""
    names = next(csv.reader([cell], delimiter=";", skipinitialspace=True))
    return tuple(filter(None, map(tidy, names)))


def read_players(path: Path) -> PlayerList:
    if not path.exists():
        found = "The club's list of players is missing."
        remedy = "Put it back from a copy, or save a file here with just the heading Name."
        raise Stop(error("missing-file", Place(str(path)), found, remedy))
    return players_in(read_file(path), path)


def players_in(data: bytes, path: Path) -> PlayerList:
    """The roster in a file's contents. The path is for messages."""
    rows = list_in(data, path, _OURS.__contains__)
    headings = _headings(path, rows)
    problems: list[Problem] = []
    members = [_member(Place(str(path), row=n), headings, cells, problems) for n, cells in rows[1:]]
    problems += _listed_twice(members, path)
    if problems:
        raise Stop(*problems)
    return PlayerList(tuple(members), tuple(headings))


def _headings(path: Path, rows: Rows) -> list[str]:
    """A heading for every filled column, and after them those of ours that the file lacks."""
    if not rows:
        remedy = "Put it back. Or, to start with no members, type Name in its first cell."
        raise Stop(error("bad-roster", Place(str(path)), "The file is empty.", remedy))
    headings = [_OURS.get(bare_heading(cell), cell) for cell in rows[0][1]]
    if "Name" not in headings or any(headings.count(ours) > 1 for ours in _OURS.values()):
        found = "The first row must head one column Name, and use none of our headings twice."
        remedy = f"The headings are {', '.join(_OURS.values())}, and any of your own."
        raise Stop(error("bad-roster", Place(str(path), row=1), found, remedy))
    width = max(len(cells) for _, cells in rows)
    headings += [""] * (width - len(headings))
    return headings + [ours for ours in HEADINGS if ours not in headings]


def _member(
    row: Place, headings: Sequence[str], cells: Sequence[str], problems: list[Problem]
) -> Member:
    """The member on a row of the roster."""
    typed = dict.fromkeys(_OURS.values(), "") | dict(zip(headings, map(tidy, cells), strict=False))

    def fault(heading: str, remedy: str, found: str = "") -> None:
        cell = row._replace(column=column_letter(headings.index(heading)))
        found = found or f"{heading} is {quoted(typed[heading])}."
        problems.append(error("bad-roster", cell, found, remedy))

    if not typed["Name"]:
        fault("Name", "Type the player's name, or delete the row.", "This row has no name.")
    ticked = ("Guest", "Send email", ANCHOR, EVENTS_ONLY)
    ticks = {one: yes_or_no(typed[one]) for one in ticked if typed[one]}
    for heading in (one for one in ticks if ticks[one] is None):
        fault(heading, "Type yes or no, or leave it blank.")
    points = points_in(typed[BROUGHT_FORWARD])
    if points is None:
        fault(BROUGHT_FORWARD, "Type a whole number of points, such as 1250, or leave it blank.")
    others = {at: one for at, one in enumerate(cells) if one and headings[at] not in _OURS.values()}
    has_opted_out = (
        ticks.get("Send email") is False
        or refuses_mail(typed["Email"])
        or any(_opts_out(headings[at], cell) for at, cell in others.items())
    )
    return Member(
        name=typed["Name"],
        email=address_in(typed["Email"]),
        aliases=split_aliases(typed["Also known as"]),
        number=typed["Number"],
        guest=bool(ticks.get("Guest")),
        send_email=not has_opted_out,
        row=row.row,
        others=others,
        brought_forward=points or 0,
        anchor=bool(ticks.get(ANCHOR)),
        events_only=bool(ticks.get(EVENTS_ONLY)),
    )


def _listed_twice(members: Sequence[Member], path: Path) -> Iterator[Problem]:
    first: dict[str, Member] = {}
    for member in members:
        for name in filter(None, member.spellings):
            other = first.setdefault(name_key(name), member)
            if other is not member:
                yield error(
                    "bad-roster",
                    Place(str(path), row=member.row),
                    f"{quoted(name)} is also in row {other.row}, and a name can mean only one "
                    "player.",
                    "Delete one of the two, or make the names differ.",
                )
