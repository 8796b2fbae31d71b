"""Making two players one, where the stored nights allow that they are."""

from collections.abc import Iterator
from dataclasses import replace

from cribsheets.club.folder import Club
from cribsheets.club.nights import check_season
from cribsheets.club.roster import Member, PlayerList
from cribsheets.members.newcomers import names_in
from cribsheets.model import Night
from cribsheets.problems import Place, Stop, error, errors_in


def names_played(club: Club) -> list[str]:
    """Everyone in any season's stored nights."""
    seasons = (check_season(club, season).unchecked for season in club.season_names())
    return sorted({name for s in seasons for night in s.nights for name in names_in(night)})


def merged(gone: Member, kept: Member) -> Member:
    """The one who is kept, with any blanks filled in from the other. A no to email stands."""
    return replace(
        kept,
        email=kept.email or gone.email,
        aliases=(*kept.aliases, *gone.spellings),
        number=kept.number or gone.number,
        send_email=kept.send_email and gone.send_email,
        others={**gone.others, **kept.others},
    )


def must_be_one_person(club: Club, after: PlayerList, one: str, other: str) -> None:
    """Stop if the two shared a table, or if as one they would break any night's checks."""
    remedy = "If they really are one person, correct that night first."
    for season in club.season_names():
        before = check_season(club, season)
        together = [n for n in before.unchecked.nights if {one, other} <= names_in(n).keys()]
        for night in together:
            for place in _meetings(night, {one, other}):
                found = f"{one} and {other} played in one game on {night.called.name}."
                raise Stop(error("two-people", place, found, remedy))
        if together:
            known = {(problem.code, problem.place) for problem in before.problems}
            for fault in errors_in(check_season(replace(club, players=after), season).problems):
                if (fault.code, fault.place) not in known:
                    found = f"{one} and {other} cannot be one player here. {fault.found}"
                    raise Stop(error("two-people", fault.place, found, remedy))


def _meetings(night: Night, pair: set[str]) -> Iterator[Place]:
    for game in night.games:
        if pair <= set(game.players):
            yield game.source.place(game.row)
    for line in night.lines:
        if pair <= {line.player, line.partner, *line.opponents}:
            yield line.source.place(line.row)
