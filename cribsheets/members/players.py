"""Keeping the roster: its members, and names that it does not have yet.

A rename touches no night: the old name becomes an alias.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from cribsheets.checks.who import Match, name_questions
from cribsheets.club.events import events_of, read_event
from cribsheets.club.folder import Club, opened
from cribsheets.club.nights import check_season
from cribsheets.club.paths import GUESTS, PLAYERS, event_in, in_season, need_club
from cribsheets.club.roster import Member, PlayerList, points_in
from cribsheets.club.saving import save_change
from cribsheets.club.season_lists import guest_lists_with
from cribsheets.core.decisions import Decisions
from cribsheets.core.marks import is_total
from cribsheets.core.model import CardTotal, Night
from cribsheets.core.names import alike, name_key, tidy
from cribsheets.core.problems import (
    NOWHERE,
    Answer,
    Place,
    Problem,
    Stop,
    ToFill,
    error,
    other_job,
    question,
    remark,
)
from cribsheets.core.request import Request
from cribsheets.core.wording import all_listed, counted, listed, quoted
from cribsheets.report.refreshing import UNCHANGED, Done, refresh_reports
from cribsheets.sheets.lists import address_in, name_fault, refuses_mail


def add_player(
    request: Request, typed: str, email: str | None = None, as_new: bool = False
) -> Done:
    """Add a member, or give one whom the roster has an address.

    That is asked about first if the name is an old one, or was given `as_new`.
    """
    name = good_name(typed)
    with opened(need_club(request.club)) as club:
        before = club.players.find(name)
        after = replace(before, events_only=False) if before else Member(name)
        if tidy(email or ""):
            after = _with_address(after, email or "")
        if before is None:
            players = club.players.adding(after)
            save_players(club, players, f"Add {name}")
            return Done([f"Added {name}."], warnings=_lookalikes(name, players))
        if after != before:
            if as_new or name_key(name) != name_key(before.name):
                request.decided.must_accept(_is_it_the_same_person(name, before, after))
            save_players(
                club, club.players.changing(before, after), f"Change {after.name}'s details"
            )
        return Done([f"{after.name} is already on the roster.", *detail_changes(before, after)])


def edit_player(
    request: Request,
    name: str,
    *,
    email: str | None = None,
    number: str | None = None,
    guest: bool | None = None,
    send_email: bool | None = None,
    anchor: bool | None = None,
    brought_forward: str | None = None,
    guest_in: Collection[str] | None = None,
) -> Done:
    """Change a member's details, as typed. None leaves one as it is, and a blank clears it.

    `guest` is for this season and those to come, and `guest_in` names the finished ones.
    """
    with opened(need_club(request.club)) as club:
        before = after = member_called(club.players, name)
        if number is not None:
            after = replace(after, number=tidy(number))
        if guest is not None:
            after = replace(after, guest=guest)
        if send_email is not None:
            after = replace(after, send_email=send_email)
        if anchor is not None:
            after = replace(after, anchor=anchor)
        if brought_forward is not None:
            after = replace(after, brought_forward=_good_points(brought_forward))
        # A faulty address that is left alone must not stand in the way of an opt-out.
        if email is not None and tidy(email) != before.email:
            after = _with_address(after, email)
        files = {} if guest_in is None else guest_lists_with(club, before.name, guest_in)
        if after != before:
            files[PLAYERS] = club.players.changing(before, after).to_bytes()
        if not files:
            return UNCHANGED
        opted_in = [after.name] if after.send_email else []
        save_change(club.folder, f"Change {after.name}'s details", files, opted_in=opted_in)
        sentences = [f"Saved {after.name}’s details."]
        sentences += [
            f"Season {season} is ranked again, with its new guests."
            for season in club.season_names()
            if in_season(season, GUESTS) in files
        ]
        opts_out = before.send_email and not after.send_email
        if opts_out:
            sentences.append("They will get no more email, unless you tick that box again.")
        # An undo would leave the opt-out standing.
        return Done(sentences, refresh_reports(club.folder, request), offers_undo=not opts_out)


def rename_player(request: Request, old: str, typed: str) -> Done:
    name = good_name(typed)
    with opened(need_club(request.club)) as club:
        players = roster_with(club, request, old, name)
        before = member_called(players, old)
        if players.find(name) not in (None, before):
            found = f"{quoted(name)} already means another player."
            remedy = "If they are two people, add an initial to tell them apart."
            raise Stop(error("name-taken", NOWHERE, found, remedy, one_person(before.name, name)))
        if before.name == name:
            return Done([f"That is already {name}'s name."])
        aliases = tuple(one for one in before.spellings if name_key(one) != name_key(name))
        players = players.changing(before, replace(before, name=name, aliases=aliases))
        files = {PLAYERS: players.to_bytes(), **answers_following(club, before.name, name)}
        save_change(club.folder, f"Rename {before.name} to {name}", files)
        sentence = f"{before.name} is now {name}, in every season."
        return Done([sentence], refresh_reports(club.folder, request), _lookalikes(name, players))


def answers_following(club: Club, old: str, new: str) -> dict[str, bytes]:
    """The files that change if all that she has said of one name holds for another too."""
    name = re.compile(rf"(?<!\w){re.escape(old)}(?!\w)", re.IGNORECASE)

    def renamed(subject: str) -> str:
        return new.join(name.split(subject))

    files: dict[str, bytes] = {}
    # The seasons' memory comes last, since an event's shares a file with it.
    for own in map(club.within, (*filter(event_in, club.seasons_and_events()), "")):
        also = Decisions(
            accepted=frozenset((code, renamed(about)) for code, about in own.memory.accepted),
            answers={renamed(subject): said for subject, said in own.memory.answers.items()},
        )
        files |= own.remembering(also | own.memory)
    return files


def remove_player(request: Request, name: str) -> Done:
    """Take someone whom no stored night names off the roster."""
    with opened(need_club(request.club)) as club:
        member = member_called(club.players, name)
        _must_not_have_played(club, member, request)
        save_players(club, club.players.changing(member, None), f"Remove {member.name}")
        sentences = [f"Removed {member.name} from the roster."]
        if points := member.brought_forward:
            sentences.append(f"With that go {counted(points, 'point')} brought forward.")
        if not member.send_email:
            sentences.append("Should they come back to it, they will still get no email.")
        return Done(sentences, refresh_reports(club.folder, request))


def detail_changes(before: Member, after: Member) -> Iterator[str]:
    """A sentence for everything that differs in a member's details."""
    name = after.name
    for what, was, now in (
        ("address", before.email, after.email),
        ("number", before.number, after.number),
    ):
        if was != now:
            instead = f", not {was}" if was else ""
            yield f"{name}'s {what} is now {now}{instead}." if now else f"{name} now has no {what}."
    if before.guest != after.guest:
        yield f"{name} is {'now' if after.guest else 'no longer'} a guest."
    if before.events_only and not after.events_only:
        yield f"{name} had come only for events, and is now a member."
    if before.send_email != after.send_email:
        yield f"{name} has opted {'in to' if after.send_email else 'out of'} email."
    if names := [one for one in after.aliases if one not in before.aliases]:
        yield f"{name} is also known as {all_listed(names)}."


def save_players(club: Club, players: PlayerList, what: str) -> None:
    save_change(club.folder, what, {PLAYERS: players.to_bytes()})


def address_fault(email: str) -> str | None:
    """Why a text is not an address. None if it is one, or is blank."""
    if not email:
        return None
    # The library that checks addresses is slow to load, and most changes have none.
    from cribsheets.mail.recipients import mailbox

    try:
        mailbox(email)
    except ValueError as fault:
        return f"{quoted(email)} is not an address. {fault}"
    return None


def _lookalikes(name: str, players: PlayerList) -> list[Problem]:
    """A remark for each member whose name is like that of one whom she has just named."""
    remarks = []
    for other in close_to([name], players).get(name, []):
        found = f"{quoted(name)} and {quoted(other)} are two players on the roster."
        remarks.append(remark("similar-names", NOWHERE, found, "", one_person(name, other)))
    return remarks


def _is_it_the_same_person(typed: str, before: Member, after: Member) -> Problem:
    also = "" if name_key(typed) == name_key(before.name) else f", who is also known as {typed}"
    address = f"the address {before.email}" if before.email else "no address"
    change = "send no email" if before.send_email != after.send_email else "make them a member"
    change = f"use {after.email}" if after.email != before.email else change
    return question(
        "same-person",
        NOWHERE,
        f"The club has {before.name}{also}, with {address}. Is this the same person?",
        "If it is someone else, add an initial to tell them apart.",
        right=f"It is the same person: {change}",
    )


def _with_address(member: Member, typed: str) -> Member:
    """The member with the address that was typed, or opted out if it says that they want none."""
    text = tidy(typed)
    if refuses_mail(text):
        return replace(member, send_email=False)
    address = address_in(text)
    if found := address_fault(address):
        raise Stop(error("bad-address", NOWHERE, found, "Type one such as ada@example.org."))
    return replace(member, email=address)


def _good_points(typed: str) -> int:
    points = points_in(tidy(typed))
    if points is None:
        found = f"The points brought forward cannot be {quoted(typed)}."
        remedy = "Type a whole number of points, such as 1250, or leave it blank."
        raise Stop(error("bad-roster", NOWHERE, found, remedy))
    return points


def _must_not_have_played(club: Club, member: Member, request: Request) -> None:
    for key in filter(event_in, club.seasons_and_events()):
        event = read_event(club, key)
        if member.name in event.players:
            found = f"{member.name} is entered in {event.name}, so has to stay."
            remedy = "Someone who has left the club can be kept out of its emails instead."
            raise Stop(error("has-played", NOWHERE, found, remedy))
    for season in club.seasons_and_events():
        checked = check_season(club, season, progress=request.progress)
        for night in checked.unchecked.nights:
            if place := names_in(night).get(member.name):
                found = f"{member.name} is in the results of {night.called.name}, so has to stay."
                remedy = "Someone who has left the club can be kept out of its emails instead."
                merge = other_job(
                    "It is another name for a member", "players merge", member.name, ToFill("NAME")
                )
                raise Stop(error("has-played", place, found, remedy, merge))
        # This stops at the season's errors, since a row that cannot be read may name anyone.
        checked.season()


def roster_with(club: Club, request: Request, *typed: str) -> PlayerList:
    """The roster, with any of these who are only in a stored night, typed there by hand."""
    if all(map(club.players.find, typed)):
        return club.players
    request.progress("Looking through every season")
    players, wanted = club.players, set(map(name_key, typed))
    for name in names_played(club, players):
        if name_key(name) in wanted and not players.find(name):
            players = players.adding(Member(name))
    return players


def member_called(players: PlayerList, typed: str) -> Member:
    if member := players.find(typed):
        return member
    raise nobody_called(typed, [member.name for member in players.members])


def names_played(club: Club, players: PlayerList) -> list[str]:
    """Everyone in any stored night or event, as this roster calls them."""
    club = replace(club, players=players)
    names = {name for season in club.seasons_and_events() for name in played_in(club, season)}
    events = (event for season in club.season_names() for event in events_of(club, season, []))
    return sorted(names.union(*(event.players for event in events)))


def played_in(club: Club, season: str) -> set[str]:
    """Everyone in one season's stored nights."""
    nights = check_season(club, season).unchecked.nights
    return {name for night in nights for name in names_in(night)}


def good_name(typed: str, place: Place = NOWHERE) -> str:
    """A name that a sheet could hold, or a stop."""
    name = tidy(typed)
    found = name_fault(name)
    # A member's name goes on sheets of every kind, and some of those have a row of totals.
    if not found and is_total(name_key(name)):
        found = f"On a sheet, {quoted(name)} has a meaning of its own."
    if not found:
        return name
    raise Stop(error("bad-name", place, found, "Give each player a name, and a row, of their own."))


def nobody_called(typed: str, names: Sequence[str]) -> Stop:
    """The stop for a name that is none of these."""
    found = f"Nobody is called {quoted(typed)}."
    near = alike([typed], names).get(typed)
    if near:
        remedy = f"Did you mean {listed(near, last='or')}?"
        return Stop(error("no-such-player", NOWHERE, found, remedy))
    everyone = other_job("See everyone", "players list")
    return Stop(error("no-such-player", NOWHERE, found, "Check the spelling.", everyone))


def one_person(gone: str, kept: str) -> Answer:
    """The answer that merges two members."""
    return other_job("They are one person", "players merge", gone, kept)


def with_aliases(players: PlayerList, same: Mapping[str, str]) -> PlayerList:
    """The list, knowing that each typed name is a known player. It adds any whom it lacks."""
    for typed, known in same.items():
        member = players.find(known)
        if member is None:
            member = Member(good_name(known))
            players = players.adding(member)
        other = players.find(typed)
        if other is None:
            aliases = (*member.aliases, good_name(typed))
            players = players.changing(member, replace(member, aliases=aliases))
        elif other != member:
            found = f"{quoted(typed)} is already on the roster, as {other.name}."
            raise Stop(error("name-taken", NOWHERE, found, "", one_person(other.name, member.name)))
    return players


def names_in(night: Night) -> dict[str, Place]:
    """Everyone whom a night names, and where it first does."""
    places: dict[str, Place] = {}
    for record in night.records.every_record():
        column = "player" if isinstance(record, CardTotal) else None
        for player in record.players:
            if player not in places:
                places[player] = record.source.place(record.row, column)
    return places


def close_to(names: Sequence[str], players: PlayerList) -> dict[str, list[str]]:
    """For each name that has any, the other members who go by a name like it."""
    if not names:
        return {}
    owners = {spelling: member.name for member in players.members for spelling in member.spellings}
    close = {}
    for name, spellings in alike(names, list(owners)).items():
        others = [owners[spelling] for spelling in spellings if owners[spelling] != name]
        if others:
            close[name] = list(dict.fromkeys(others))
    return close


def must_be_known_or_new(club: Club, places: Mapping[str, Place], decided: Decisions) -> None:
    """Stop with a question for each new name in a list that is like a member's."""
    new = [name for name in places if not (club.players.find(name) or decided.meaning_of(name))]
    # Two who each have a row of the list are two people.
    missing = PlayerList(tuple(one for one in club.members if one.name not in places))
    matches = [Match(name, places[name], near) for name, near in close_to(new, missing).items()]
    decided.must_accept(*name_questions(matches, club.roster, decided))
