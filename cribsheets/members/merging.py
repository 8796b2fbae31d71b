"""Making two players one, where the stored nights allow that they are, and two again."""

import csv
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from cribsheets.club.change import Change, changes_made
from cribsheets.club.events import read_event
from cribsheets.club.folder import Club, opened
from cribsheets.club.nights import check_season, new_errors
from cribsheets.club.past import must_keep_titles
from cribsheets.club.paths import GUESTS, PLAYERS, event_in, in_season, need_club
from cribsheets.club.roster import Member, PlayerList
from cribsheets.club.saving import readable_roster, save_change
from cribsheets.club.season_lists import finished_seasons, guests_bytes, roster_in
from cribsheets.core.disk import decode
from cribsheets.core.model import Night
from cribsheets.core.names import name_key
from cribsheets.core.problems import NOWHERE, Place, Stop, error, question
from cribsheets.core.request import Request
from cribsheets.core.wording import listed
from cribsheets.members.players import (
    answers_following,
    member_called,
    names_in,
    names_played,
    played_in,
    roster_with,
)
from cribsheets.report.refreshing import Done, refresh_reports

_CORRECT_IT_FIRST = "If they really are one person, correct that night first."


def merge_players(request: Request, typed_from: str, typed_into: str) -> Done:
    """Make two names one player, in every season."""
    with opened(need_club(request.club)) as club:
        players = roster_with(club, request, typed_from, typed_into)
        gone, kept = member_called(players, typed_from), member_called(players, typed_into)
        if gone == kept:
            return Done([f"Both names already mean {kept.name}."])
        players = players.changing(kept, merged(gone, kept)).changing(gone, None)
        _must_be_one_person(club, players, gone.name, kept.name, request)
        lists = _guest_lists_as_one(club, gone.name, kept.name)
        answers = answers_following(club, gone.name, kept.name)
        files = {PLAYERS: players.to_bytes(), **lists, **answers}
        must_keep_titles(club.folder, files, request)
        save_change(club.folder, f"Merge {gone.name} into {kept.name}", files)
        return Done(list(_merge_sentences(gone, kept)), refresh_reports(club.folder, request))


def merged(gone: Member, kept: Member) -> Member:
    """The one who is kept, with any blanks filled in from the other. A no to email stands."""
    return replace(
        kept,
        email=kept.email or gone.email,
        aliases=(*kept.aliases, *gone.spellings),
        number=kept.number or gone.number,
        send_email=kept.send_email and gone.send_email,
        brought_forward=kept.brought_forward + gone.brought_forward,
        anchor=kept.anchor or gone.anchor,
        events_only=kept.events_only and gone.events_only,
        others={**gone.others, **kept.others},
    )


def _merge_sentences(gone: Member, kept: Member) -> Iterator[str]:
    yield f"{gone.name}'s games are now {kept.name}'s, in every season."
    if kept.guest and not gone.guest:
        yield f"{kept.name} is a guest, so has no place in this season."
    if gone.email and kept.email not in ("", gone.email):
        yield f"The address stays {kept.email}, and {gone.email} is dropped."
    if gone.send_email != kept.send_email:
        who = kept if gone.send_email else gone
        yield f"{who.name} asked for no email, and that stands: {kept.name} gets none."
    if gone.brought_forward and kept.brought_forward:
        both = f"{kept.brought_forward:,} and {gone.brought_forward:,}"
        yield f"Their points brought forward, {both}, are added together."


def _guest_lists_as_one(club: Club, gone: str, kept: str) -> dict[str, bytes]:
    """The finished seasons' lists that a merge changes: in each, whoever played it decides."""
    lists = {}
    for season in finished_seasons(club):
        guests = roster_in(club, season).guests
        if (gone in guests) != (kept in guests):
            decides = kept if kept in played_in(club, season) else gone
            as_one = guests | {kept} if decides in guests else guests - {gone, kept}
            lists[in_season(season, GUESTS)] = guests_bytes(as_one)
    return lists


def _must_be_one_person(
    club: Club, after: PlayerList, one: str, other: str, request: Request
) -> None:
    """Stop if the two shared a table, or if as one they would break any night's checks.

    If both only played on one night, that is a question.
    """
    pair = {one, other}
    for event in (read_event(club, key) for key in club.seasons_and_events() if event_in(key)):
        if pair <= event.players:
            found = f"{one} and {other} are both entered in {event.name}."
            remedy = "If that is a slip, take back its matches and correct its entries first."
            raise Stop(error("two-people", NOWHERE, found, remedy))
    together: list[str] = []
    for season in club.seasons_and_events():
        before = check_season(club, season)
        shared = [night for night in before.unchecked.nights if pair <= set(names_in(night))]
        if not shared:
            continue
        for night in shared:
            if place := _meeting(night, pair):
                found = f"{one} and {other} played in one game on {night.called.name}."
                raise Stop(error("two-people", place, found, _CORRECT_IT_FIRST))
        as_one = check_season(replace(club, players=after), season)
        if faults := new_errors(before, as_one):
            found = f"{one} and {other} cannot be one player here. {faults[0].found}"
            raise Stop(error("two-people", faults[0].place, found, _CORRECT_IT_FIRST))
        together += [night.called.name for night in shared]
    if together:
        found = f"{one} and {other} both played on {listed(together)}. Are they one person?"
        remedy = "If they are, their games on that night are added together."
        doubt = question("same-person", NOWHERE, found, remedy, right="They are one person")
        request.decided.must_accept(doubt)


def _meeting(night: Night, pair: set[str]) -> Place | None:
    """Where the two are first at one table, if they ever are."""
    for game in night.games:
        if pair <= set(game.players):
            return game.source.place(game.row)
    for line in night.lines:
        if pair <= {line.player, line.partner, *line.opponents}:
            return line.source.place(line.row)
    return None


def release_name(request: Request, typed: str) -> Done:
    """Let one of a member's other names be someone else's, with the nights stored under it."""
    with opened(need_club(request.club)) as club:
        member = member_called(club.players, typed)
        name = next((one for one in member.aliases if name_key(one) == name_key(typed)), None)
        if name is None:
            found = f"{member.name} is the name that this member goes by now."
            raise Stop(error("name-taken", NOWHERE, found, "Rename the member first."))
        kept, parted = _as_two(club, member, name)
        players = club.players.changing(member, kept)
        lists = _guest_lists_as_two(club, parted) if parted else {}
        if parted is None and name_key(name) in map(name_key, names_played(club, players)):
            parted = Member(name)
        players = players.adding(parted) if parted else players
        files = {PLAYERS: players.to_bytes(), **lists}
        must_keep_titles(club.folder, files, request)
        save_change(club.folder, f"Release the name {name}", files)
        return Done(
            list(_release_sentences(name, kept, parted)), refresh_reports(club.folder, request)
        )


def _release_sentences(name: str, kept: Member, parted: Member | None) -> Iterator[str]:
    yield f"{name} no longer means {kept.name}."
    if parted:
        yield f"{parted.name} is a member, and has the games that were stored under that name."
        yield (
            f"A night that was imported while they were one is stored under {kept.name}. "
            "To part that too, import its sheet again."
        )
    if not kept.send_email:
        who = f"Neither {kept.name} nor {parted.name} gets" if parted else f"{kept.name} gets no"
        yield f"{who} email: an opt-out stands until you end it in that member's details."


def _as_two(club: Club, member: Member, name: str) -> tuple[Member, Member | None]:
    """A member without one of their other names, and whoever had that name before a merge.

    Each gets back what the club's history shows was theirs.
    """
    kept = replace(member, aliases=tuple(one for one in member.aliases if one != name))
    for change in changes_made(club.folder):
        then = _roster_before(club, change)
        gone = then.find(name)
        other = next((one for one in map(then.find, kept.spellings) if one and one != gone), None)
        if gone and other:
            theirs = [one for one in gone.spellings if name_key(one) != name_key(kept.name)]
            kept = replace(
                kept,
                email=other.email if kept.email == gone.email else kept.email,
                number=other.number if kept.number == gone.number else kept.number,
                anchor=other.anchor if kept.anchor == gone.anchor else kept.anchor,
                aliases=tuple(one for one in kept.aliases if one not in theirs),
                brought_forward=max(kept.brought_forward - gone.brought_forward, 0),
            )
            return kept, replace(gone, name=theirs[0], aliases=tuple(theirs[1:]))
    return kept, None


def _guest_lists_as_two(club: Club, parted: Member) -> dict[str, bytes]:
    """The finished seasons' lists that change when someone has a row of their own again."""
    was_a_guest: dict[str, bool] = {}
    for change in changes_made(club.folder):
        for path in change.files:
            if Path(path).name == GUESTS:
                then = change.old_version(club.folder, path)
                was_a_guest[path] = parted.guest if then is None else _is_listed(parted, then)
        had = _roster_before(club, change).find(parted.name)
        if had and had.name == parted.name:
            break
    lists = {}
    for season in finished_seasons(club):
        path, guests = in_season(season, GUESTS), roster_in(club, season).guests
        if was_a_guest.get(path):
            lists[path] = guests_bytes(guests | {parted.name})
    return lists


def _is_listed(member: Member, guests: bytes) -> bool:
    names = {name_key(row[0]) for row in csv.reader(decode(guests, NOWHERE).splitlines()) if row}
    return any(name_key(name) in names for name in member.spellings)


def _roster_before(club: Club, change: Change) -> PlayerList:
    """The roster that a change replaced. It is empty if the change left the roster alone."""
    old = change.old_version(club.folder, PLAYERS) if PLAYERS in change.files else None
    return readable_roster(club.folder, old)
