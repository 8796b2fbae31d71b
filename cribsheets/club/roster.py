"""players.csv: who the club knows."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from cribsheets.disk import csv_bytes
from cribsheets.names import Roster, name_key, tidy
from cribsheets.problems import Place, Problem, Stop, column_letter, error, quoted
from cribsheets.sheets.lists.plain_csv import heading_key, read_list
from cribsheets.sheets.values import yes_or_no

HEADINGS = ("Name", "Email", "Also known as", "Number", "Guest", "Send email")
_OURS = {heading_key(heading): heading for heading in HEADINGS}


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
        return Roster(names, frozenset(member.name for member in self.members if member.guest))

    def find(self, typed: str) -> Member | None:
        return self._by_spelling.get(name_key(typed))

    def adding(self, *members: Member) -> "PlayerList":
        return PlayerList((*self.members, *members), self.headings)

    def changing(self, old: Member, new: Member | None) -> "PlayerList":
        """The list with one member replaced, or taken out."""
        members = (new if member.name == old.name else member for member in self.members)
        return PlayerList(tuple(filter(None, members)), self.headings)

    def to_bytes(self) -> bytes:
        return csv_bytes([self.headings, *map(self._cells, self.members)])

    def _cells(self, member: Member) -> list[str]:
        marks = ("yes" if member.guest else "", "" if member.send_email else "no")
        ours = (member.name, member.email, member.also_known_as, member.number, *marks)
        cells = dict(zip(HEADINGS, ours, strict=True))
        return [member.others.get(at, cells.get(name, "")) for at, name in enumerate(self.headings)]


def split_aliases(cell: str) -> tuple[str, ...]:
    """Names between semicolons. One that holds a semicolon itself is in quotes."""
    names = next(csv.reader([cell], delimiter=";", skipinitialspace=True))
    return tuple(filter(None, map(tidy, names)))


def read_players(path: Path) -> PlayerList:
    if not path.exists():
        found = "The club's list of players is missing."
        remedy = "Put it back from a copy, or save a file here with just the heading Name."
        raise Stop(error("missing-file", Place(str(path)), found, remedy))
    rows = read_list(path, _OURS.__contains__)
    width = max((len(cells) for _, cells in rows), default=0)
    padded = [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
    headings = [_OURS.get(heading_key(cell), cell) for cell in padded[0][1]] if rows else []
    if "Name" not in headings or any(headings.count(ours) > 1 for ours in HEADINGS):
        found = "The first row must head one column Name, and use none of our headings twice."
        remedy = f"The headings are {', '.join(HEADINGS)}, and any of your own."
        raise Stop(error("bad-roster", Place(str(path), row=1), found, remedy))
    headings += [ours for ours in HEADINGS if ours not in headings]
    problems: list[Problem] = []
    members = [_member(Place(str(path), row=n), row, headings, problems) for n, row in padded[1:]]
    problems += _listed_twice(members, path)
    if problems:
        raise Stop(*problems)
    return PlayerList(tuple(members), tuple(headings))


def _member(place: Place, row: list[str], headings: list[str], problems: list[Problem]) -> Member:
    cells = {heading: tidy(cell) for heading, cell in zip(headings, row, strict=False)}

    def fault(heading: str, found: str, remedy: str) -> None:
        cell = place._replace(column=column_letter(headings.index(heading)))
        problems.append(error("bad-roster", cell, found, remedy))

    def marked(heading: str, blank: bool) -> bool:
        if not (typed := cells.get(heading)):
            return blank
        if (answer := yes_or_no(typed)) is None:
            fault(heading, f"{heading} is {quoted(typed)}.", "Type yes or no, or leave it blank.")
        return bool(answer)

    if not cells["Name"]:
        fault("Name", "This row has no name.", "Type the player's name, or delete the row.")
    return Member(
        cells["Name"],
        cells.get("Email", ""),
        split_aliases(cells.get("Also known as", "")),
        cells.get("Number", ""),
        marked("Guest", False),
        marked("Send email", True),
        place.row,
        {at: cell for at, cell in enumerate(row) if cell and headings[at] not in HEADINGS},
    )


def _listed_twice(members: Sequence[Member], path: Path) -> Iterator[Problem]:
    first: dict[str, Member] = {}
    for member in members:
        for name in filter(None, member.spellings):
            if (other := first.setdefault(name_key(name), member)) is not member:
                yield error(
                    "bad-roster",
                    Place(str(path), row=member.row),
                    f"{quoted(name)} is also in row {other.row}, and a name can mean only one "
                    "player.",
                    "Delete one of the two, or make the names differ.",
                )
