"""Names that the roster does not have yet: new players, or old ones typed differently."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cribsheets.club.roster import Member, PlayerList
from cribsheets.model import Night
from cribsheets.names import MAX_NAME_LENGTH, alike, name_key, split_partners, tidy
from cribsheets.problems import NOWHERE, Place, Problem, Stop, error, listed, quoted, warning
from cribsheets.sheets.rows.row import is_total


class Doubt(NamedTuple):
    """A new name that may be a slip for a known one."""

    typed: str
    place: Place
    known: list[str]

    @property
    def found(self) -> str:
        return (
            f"{quoted(self.typed)} is a new name, and close to {listed(map(quoted, self.known))}."
        )

    @property
    def problem(self) -> Problem:
        remedy = (
            f'If it is the same person, import again with --same "{self.typed}={self.known[0]}". '
            f'If it is someone new, with --new "{self.typed}".'
        )
        return error("new-name", self.place, self.found, remedy)


def good_name(typed: str, place: Place = NOWHERE) -> str:
    """A name that a sheet could hold, or a stop."""
    name = tidy(typed)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        found = f"A name has 1 to {MAX_NAME_LENGTH} characters, and this has {len(name)}."
    elif len(split_partners(name)) > 1:
        found = f"On a sheet, {quoted(name)} would be read as partners."
    elif is_total(name) or name_key(name) in ("bye", "sat out", "unfinished", "dnf"):
        found = f"On a sheet, {quoted(name)} has a meaning of its own."
    else:
        return name
    raise Stop(error("bad-name", place, found, "Give each player a name, and a row, of their own."))


def nobody_called(typed: str, players: PlayerList) -> Stop:
    near = alike([typed], [member.name for member in players.members]).get(typed)
    remedy = "To see everyone, run: cribsheets players list"
    remedy = f"Did you mean {listed(near, last='or')}?" if near else remedy
    return Stop(error("no-such-player", NOWHERE, f"Nobody is called {quoted(typed)}.", remedy))


def with_aliases(players: PlayerList, same: Mapping[str, str]) -> PlayerList:
    """The list, knowing that each typed name is a known player. It adds any whom it lacks."""
    for typed, known in same.items():
        member = players.find(known)
        if member is None:
            players = players.adding(member := Member(good_name(known)))
        other = players.find(typed)
        if other is None:
            aliases = (*member.aliases, good_name(typed))
            players = players.changing(member, replace(member, aliases=aliases))
        elif other != member:
            found = f"{quoted(typed)} is already on the roster, as {other.name}."
            remedy = (
                f'To make them one, run: cribsheets players merge "{other.name}" "{member.name}"'
            )
            raise Stop(error("name-taken", NOWHERE, found, remedy))
    return players


def names_in(night: Night) -> dict[str, Place]:
    """Everyone whom a night names, and where it first does."""
    places: dict[str, Place] = {}
    for game in night.records.games:
        for player in game.players:
            places.setdefault(player, game.source.place(game.row))
    for line in night.records.card_lines:
        for player in (*line.side, *line.opponents):
            places.setdefault(player, line.source.place(line.row))
    for total in night.records.totals:
        for player in filter(None, (total.player, total.partner)):
            places.setdefault(player, total.source.place(total.row, "player"))
    return places


def welcome(
    players: PlayerList, nights: Sequence[Night], new: Collection[str]
) -> tuple[PlayerList, list[Doubt]]:
    """Add each night's newcomers in turn, just as if the nights were imported one by one."""
    confirmed = set(map(name_key, new))
    doubts = []
    for night in nights:
        fresh = {name: at for name, at in names_in(night).items() if not players.find(name)}
        unsure = [name for name in fresh if name_key(name) not in confirmed]
        doubts += [
            Doubt(name, fresh[name], near) for name, near in close_to(unsure, players).items()
        ]
        players = players.adding(*map(Member, fresh)) if fresh else players
    return players, doubts


def close_to(names: Sequence[str], players: PlayerList) -> dict[str, list[str]]:
    """For each name that has any, the other members who go by a name like it."""
    own = {spelling: member.name for member in players.members for spelling in member.spellings}
    found = alike(names, list(own)) if names else {}
    near = {name: [own[s] for s in found[name] if own[s] != name] for name in found}
    return {name: list(dict.fromkeys(members)) for name, members in near.items() if members}


def lookalikes(
    names: Sequence[str], players: PlayerList, confirmed: Collection[str] = ()
) -> Iterator[Problem]:
    """Warnings for members just added, one for each pair that nobody has vouched for."""
    told: set[frozenset[str]] = set()
    sure = set(map(name_key, confirmed))
    for name, near in close_to(names[::-1], players).items():
        for other in near:
            pair = frozenset((name_key(name), name_key(other)))
            if pair not in told and sure.isdisjoint(pair):
                told.add(pair)
                found = f"{quoted(name)} and {quoted(other)} are now two players on the roster."
                remedy = f'If they are one person, run: cribsheets players merge "{name}" "{other}"'
                yield warning("similar-names", NOWHERE, found, remedy)
