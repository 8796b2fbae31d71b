"""Taking a membership list into the roster, or seeing first what that would change."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.folder import Club, opened
from cribsheets.club.paths import need_club
from cribsheets.club.roster import Member, PlayerList, split_aliases
from cribsheets.club.saving import with_opt_outs
from cribsheets.core.decisions import Decisions
from cribsheets.core.names import name_key, tidy
from cribsheets.core.problems import Place, Problem, Stop, error, remark
from cribsheets.core.request import Request
from cribsheets.core.wording import counted, listed, quoted
from cribsheets.members.players import (
    address_fault,
    detail_changes,
    good_name,
    must_be_known_or_new,
    nobody_called,
    save_players,
    with_aliases,
)
from cribsheets.report.refreshing import Refreshed, refresh_reports
from cribsheets.sheets.lists import (
    REFUSALS,
    NameList,
    PersonRow,
    address_in,
    is_refusal,
    read_people,
    refuses_mail,
    whole_name,
)
from cribsheets.sheets.values import yes_or_no

_MOST_NAMED = 60
_STORED_AS_TYPED = "It is stored as typed. Correct this member's address before you send an email."
_CONSENT = (
    r"(send|wants?|receives?|gets?|(ok|okay)to|may|can)e?mails?|e?mails?(ok|okay|consent)"
    r"|(e?mail)?(opt(ed)?in|subscribed)"
)
_ABOUT_MAIL = "|".join([_CONSENT, *REFUSALS.values()])
_MEMBERS = NameList(
    {
        "email": (r"e?mail(addr(ess)?)?", rf"(?!({_ABOUT_MAIL})$)[a-z]*email(address)?1?"),
        "aliases": (r"alsoknownas|aka|alias(es)?",),
        "number": (r"(acc|member(ship)?|player)(n(o|r|um|umber)|id)|number", r"acc|id"),
        "guest": (r"guest|visitor",),
        "send_email": (_CONSENT,),
        **{column: (pattern,) for column, pattern in REFUSALS.items()},
    }
)


@dataclass(frozen=True)
class ListImported:
    """What a membership list makes of the roster."""

    players: PlayerList
    added: Sequence[Member]
    already_had: int
    updated: Sequence[tuple[Member, Member]]
    """Those whom the roster had and whose details the list changes, before and after."""
    still_opted_out: Sequence[str]
    """Those whom the list would email, and whose no stands."""
    headings: Mapping[str, bool]
    """Whether each column that holds anything is read, by its heading."""
    warnings: Sequence[Problem]
    reports: Refreshed = field(default_factory=Refreshed)

    def totals(self) -> Iterator[str]:
        """A sentence for those who were added, and one for those whom the roster had."""
        if names := [member.name for member in self.added]:
            yield f"Added {counted(len(names), 'player')}: {listed(names, _MOST_NAMED)}."
        if self.already_had:
            yield f"Already had {counted(self.already_had, 'player')}."

    def sentences(self) -> Iterator[str]:
        """Which columns are read, and every change to a member."""
        for is_read, words in ((True, "Columns read"), (False, "Not read")):
            if headings := [one for one in self.headings if self.headings[one] == is_read]:
                yield f"{words}: {listed(headings, _MOST_NAMED)}."
        changes = [(Member(member.name), member) for member in self.added]
        for before, after in (*changes, *self.updated):
            yield from detail_changes(before, after)
        if self.still_opted_out:
            who = listed(self.still_opted_out, _MOST_NAMED)
            yield f"Still opted out of email, though the list says to send it: {who}."


def preview_players(request: Request, path: Path) -> ListImported:
    """What `import_players` would do. Nothing is changed."""
    with opened(need_club(request.club)) as club:
        return _as_it_would_be(club, path, request.decided)


def import_players(request: Request, path: Path) -> ListImported:
    """Take a list in. It stops to ask about any new name that fits a member."""
    with opened(need_club(request.club)) as club:
        imported = _as_it_would_be(club, path, request.decided)
        if imported.players == club.players:
            return imported
        save_players(club, imported.players, f"Import the players in {tidy(path.name)}")
        return replace(imported, reports=refresh_reports(club.folder, request))


def _as_it_would_be(club: Club, path: Path, decided: Decisions) -> ListImported:
    same = {name: member for name, member in decided.same.items() if name != member}
    for unknown in (one for one in same.values() if not club.players.find(one)):
        raise nobody_called(unknown, [member.name for member in club.members])
    players = with_aliases(club.players, same)
    people = read_people(path, _MEMBERS, decided.tabs)
    players, places, still_opted_out = _with_rows(players, people)
    if not places:
        remedy = "Type a row for each member, under the heading Name."
        raise Stop(error("no-players", Place(str(path)), "The list names nobody.", remedy))
    must_be_known_or_new(club, places, decided)
    players = with_opt_outs(club.folder, players).players

    members = [one for one in players.members if one.name in places]
    added, updated, warnings = [], [], []
    for member in members:
        before = club.players.find(member.name)
        if before is None:
            added.append(member)
        elif before != member:
            updated.append((before, member))
        if found := address_fault(member.email):
            warnings.append(remark("bad-address", places[member.name], found, _STORED_AS_TYPED))
    headings = {heading: is_read for row in people for heading, is_read in row.headings.items()}
    had = len(members) - len(added)
    return ListImported(players, added, had, updated, still_opted_out, headings, warnings)


class _ListedMember(NamedTuple):
    """What one row says of a member. A blank, or None, leaves what the roster has."""

    place: Place
    name: str
    email: str
    number: str
    aliases: tuple[str, ...]
    guest: bool | None
    wants_mail: bool | None


def _with_rows(
    players: PlayerList, people: Sequence[PersonRow]
) -> tuple[PlayerList, dict[str, Place], list[str]]:
    """The roster with a list's rows, where each member is first listed, and whose no stands."""
    problems: list[Problem] = []
    first: dict[str, _ListedMember] = {}
    still_opted_out = []
    for person in people:
        try:
            row = _listed_member(person)
            if row is None:
                continue
            member = players.find(row.name) or Member(row.name)
            _must_agree(row, first.setdefault(member.name, row))
            players = _updated(players, member, row)
        except Stop as stop:
            problems += [p if p.file else p._replace(place=person.place) for p in stop.problems]
            continue
        if row.wants_mail and not member.send_email and member.name not in still_opted_out:
            still_opted_out.append(member.name)
    if problems:
        raise Stop(*problems)
    return players, {name: row.place for name, row in first.items()}, still_opted_out


def _listed_member(person: PersonRow) -> _ListedMember | None:
    """What a row says, or None if it has nothing in our columns."""
    typed = {}
    for column, cell in person.cells.items():
        if not isinstance(cell, str):
            found = "This cell holds a date, an error or a formula with no value."
            remedy = "Type yes or no." if column in REFUSALS else "Type it as text."
            raise Stop(error("bad-roster", person.place_of(column), found, remedy))
        if text := tidy(cell):
            typed[column] = text
    if not typed:
        return None

    def mark(column: str) -> bool | None:
        if column in typed and yes_or_no(typed[column]) is None:
            found = f"{quoted(typed[column])} is neither yes nor no."
            remedy = "Type yes or no, or leave it blank."
            raise Stop(error("bad-roster", person.place, found, remedy))
        return yes_or_no(typed[column]) if column in typed else None

    name, guest = good_name(whole_name(typed), person.place), mark("guest")
    refuses = (
        refuses_mail(typed.get("email", ""))
        or any(is_refusal(typed.get(column, "")) for column in ("send_email", *REFUSALS))
        or any(map(mark, REFUSALS))
    )
    return _ListedMember(
        place=person.place,
        name=name,
        email=address_in(typed.get("email", "")),
        number=typed.get("number", ""),
        aliases=split_aliases(typed.get("aliases", "")),
        guest=guest,
        wants_mail=False if refuses else mark("send_email"),
    )


def _must_agree(row: _ListedMember, first: _ListedMember) -> None:
    """Stop if two rows of one name have other addresses or numbers, and so may be two people."""
    for here, there in ((row.email, first.email), (row.number, first.number)):
        if here and there and name_key(here) != name_key(there):
            found = f"This name is also at {first.place.seen_from(row.place)}, with other details."
            remedy = "Take one out, or if they are two people add an initial to tell them apart."
            raise Stop(error("listed-twice", row.place, found, remedy))


def _updated(players: PlayerList, member: Member, row: _ListedMember) -> PlayerList:
    new = replace(
        member,
        email=row.email or member.email,
        number=row.number or member.number,
        guest=member.guest if row.guest is None else row.guest,
        # A list can start an opt-out, but only the secretary ends one.
        send_email=member.send_email and row.wants_mail is not False,
        events_only=False,
    )
    players = players.changing(member, new) if players.find(member.name) else players.adding(new)
    return with_aliases(players, dict.fromkeys(row.aliases, new.name))
