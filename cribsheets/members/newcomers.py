"""Names that the roster does not have yet: new players, or old ones typed differently."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cribsheets.checks.who import Match, name_questions
from cribsheets.club.folder import Club
from cribsheets.club.roster import Member, PlayerList
from cribsheets.core.decisions import Decisions
from cribsheets.core.marks import is_total
from cribsheets.core.model import CardTotal, Night
from cribsheets.core.names import alike, name_key, tidy
from cribsheets.core.problems import NOWHERE, Answer, Place, Stop, error, other_job
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.lists.names import name_fault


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
    asked = name_questions(matches, club.roster, decided)
    if still_open := [problem for problem in asked if not decided.accepts(problem)]:
        raise Stop(*still_open)
