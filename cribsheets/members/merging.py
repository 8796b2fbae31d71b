"""Making two players one, where the stored nights allow that they are."""

from dataclasses import replace

from cribsheets.club.folder import Club
from cribsheets.club.nights import check_season, new_errors
from cribsheets.club.roster import Member, PlayerList
from cribsheets.members.newcomers import names_in
from cribsheets.model import Night
from cribsheets.problems import Place, Stop, error

_CORRECT_IT_FIRST = "If they really are one person, correct that night first."


def names_played(club: Club) -> list[str]:
    """Everyone in any season's stored nights."""
    names: set[str] = set()
    for season in club.season_names():
        for night in check_season(club, season).unchecked.nights:
            names.update(names_in(night))
    return sorted(names)


def merged(gone: Member, kept: Member) -> Member:
    """The one who is kept, with any blanks filled in from the other. A no to email stands."""
    return replace(
        kept,
        email=kept.email or gone.email,
        aliases=(*kept.aliases, *gone.spellings),
        number=kept.number or gone.number,
        send_email=kept.send_email and gone.send_email,
        brought_forward=kept.brought_forward + gone.brought_forward,
        others={**gone.others, **kept.others},
    )


def must_be_one_person(club: Club, after: PlayerList, one: str, other: str) -> None:
    """Stop if the two shared a table, or if as one they would break any night's checks."""
    pair = {one, other}
    for season in club.season_names():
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


def _meeting(night: Night, pair: set[str]) -> Place | None:
    """Where the two are first at one table, if they ever are."""
    for game in night.games:
        if pair <= set(game.players):
            return game.source.place(game.row)
    for line in night.lines:
        if pair <= {line.player, line.partner, *line.opponents}:
            return line.source.place(line.row)
    return None
