"""Keeping the roster. A rename or a merge touches no night: the old name becomes an alias."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from cribsheets.club.change import commit
from cribsheets.club.folder import Club, opened
from cribsheets.club.paths import PLAYERS, need_club
from cribsheets.club.roster import Member, PlayerList
from cribsheets.mail.recipients import mailbox
from cribsheets.members.membership import read_membership
from cribsheets.members.merging import merged, must_be_one_person, names_played
from cribsheets.members.newcomers import good_name, lookalikes, nobody_called
from cribsheets.names import name_key, tidy
from cribsheets.problems import (
    NOWHERE,
    Place,
    Problem,
    Stop,
    counted,
    error,
    listed,
    quoted,
    warning,
)
from cribsheets.report.refreshing import Done, with_fresh_reports
from cribsheets.request import Request


def add_player(request: Request, typed: str, email: str | None) -> Done:
    name, email = good_name(typed), tidy(email or "")
    if found := _address_fault(email):
        raise Stop(error("bad-address", NOWHERE, found, "Type one such as ada@example.org."))
    with opened(need_club(request.club)) as club:
        member = club.players.find(name)
        if member is None:
            players = club.players.adding(Member(name, email))
            _save(club, players, f"Add {name}")
            return Done([f"Added {name}."], list(lookalikes([name], players)))
        if email in ("", member.email):
            return Done([f"{member.name} is already on the roster."])
        players = club.players.changing(member, replace(member, email=email))
        _save(club, players, f"Set {member.name}'s address")
        return Done([f"{member.name} is already on the roster.", _new_address(member, email)])


def import_players(request: Request, path: Path, tabs: Sequence[str]) -> Done:
    with opened(need_club(request.club)) as club:
        before = club.players
        players, places = read_membership(path, tabs, before)
        listed_now = [member for member in players.members if member.name in places]
        new = [member.name for member in listed_now if not before.find(member.name)]
        lines = [f"Added {counted(len(new), 'player')}: {listed(new, most=60)}."] * bool(new)
        if len(new) < len(listed_now):
            lines += [f"Already had {counted(len(listed_now) - len(new), 'player')}."]
        lines += _updates(before, listed_now)
        warnings = [*_bad_addresses(listed_now, places), *lookalikes(new, players)]
        if players == before:
            return Done(lines, warnings)
        _save(club, players, f"Import the players in {tidy(path.name)}")
        return with_fresh_reports(Done(lines, warnings), club.folder, request)


def rename_player(request: Request, old: str, typed: str) -> Done:
    name = good_name(typed)
    with opened(need_club(request.club)) as club:
        request.progress("Looking through every season")
        players = _knowing(club.players, names_played(club), old, name)
        member, other = _member(players, old), players.find(name)
        if other not in (None, member):
            found = f"{quoted(name)} already means another player."
            remedy = (
                f'If they are one person, run: cribsheets players merge "{member.name}" "{name}"'
            )
            raise Stop(error("name-taken", NOWHERE, found, remedy))
        if member.name == name:
            return Done([f"That is already {name}'s name."])
        aliases = tuple(one for one in member.spellings if name_key(one) != name_key(name))
        players = players.changing(member, replace(member, name=name, aliases=aliases))
        _save(club, players, f"Rename {member.name} to {name}")
        done = Done(
            [f"{member.name} is now {name}, in every season."], list(lookalikes([name], players))
        )
        return with_fresh_reports(done, club.folder, request)


def merge_players(request: Request, typed_from: str, typed_into: str) -> Done:
    with opened(need_club(request.club)) as club:
        request.progress("Looking through every season")
        players = _knowing(club.players, names_played(club), typed_from, typed_into)
        gone, kept = _member(players, typed_from), _member(players, typed_into)
        if gone == kept:
            return Done([f"Both names already mean {kept.name}."])
        players = players.changing(kept, merged(gone, kept)).changing(gone, None)
        must_be_one_person(club, players, gone.name, kept.name)
        _save(club, players, f"Merge {gone.name} into {kept.name}")
        lines = [f"{gone.name}'s games are now {kept.name}'s, in every season."]
        if gone.email and kept.email not in ("", gone.email):
            lines.append(f"The address stays {kept.email}, and {gone.email} is dropped.")
        return with_fresh_reports(Done(lines), club.folder, request)


def _save(club: Club, players: PlayerList, what: str) -> None:
    commit(club.folder, what, {PLAYERS: players.to_bytes()})


def _knowing(players: PlayerList, played: Sequence[str], *typed: str) -> PlayerList:
    """The list, with any of these who are only in a stored night, typed there by hand."""
    wanted = set(map(name_key, typed))
    for name in played:
        if name_key(name) in wanted and not players.find(name):
            players = players.adding(Member(name))
    return players


def _member(players: PlayerList, typed: str) -> Member:
    if member := players.find(typed):
        return member
    raise nobody_called(typed, players)


def _address_fault(email: str) -> str | None:
    try:
        if email:
            mailbox(email)
    except ValueError as fault:
        return f"{quoted(email)} is not an address. {fault}"
    return None


def _bad_addresses(members: Sequence[Member], places: dict[str, Place]) -> Iterator[Problem]:
    for member in members:
        if found := _address_fault(member.email):
            remedy = f"It is stored as typed. Correct it in {PLAYERS} before you send an email."
            yield warning("bad-address", places[member.name], found, remedy)


def _updates(before: PlayerList, members: Sequence[Member]) -> Iterator[str]:
    for member in members:
        was = before.find(member.name)
        if was and was.email != member.email:
            yield _new_address(was, member.email)
        if was and replace(was, email=member.email) != member:
            yield f"Updated {member.name}'s details."


def _new_address(member: Member, email: str) -> str:
    return (
        f"{member.name}'s address is now {email}"
        + f", not {member.email}" * bool(member.email)
        + "."
    )
