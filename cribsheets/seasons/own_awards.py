"""Giving an award of her own, and removing one."""

from collections.abc import Sequence

from cribsheets.club.folder import opened
from cribsheets.club.paths import AWARDS, in_season, need_club
from cribsheets.club.saving import save_change
from cribsheets.club.season_lists import awards_bytes, awards_typed, read_own_awards
from cribsheets.core.names import name_key
from cribsheets.core.problems import NOWHERE, Stop
from cribsheets.core.request import Request
from cribsheets.core.wording import all_listed
from cribsheets.records.awards import no_such_award
from cribsheets.report.refreshing import UNCHANGED, Done


def add_award(request: Request, title: str, winners: Sequence[str], why: str) -> Done:
    """Keep an award with the request's season. Whoever has it already gets the new `why`."""
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        before = read_own_awards(club, season)
        new = [a for who in winners or [""] for a in awards_typed(club, title, who, why, NOWHERE)]
        by_winner = {(name_key(a.title), name_key(a.winner)): a for a in (*before, *new)}
        if (after := list(by_winner.values())) == before:
            return UNCHANGED
        names = dict.fromkeys(award.winner for award in new)
        what = f"{new[0].title} to {all_listed(names)}"
        save_change(club.folder, f"Give {what}", {in_season(season, AWARDS): awards_bytes(after)})
        others = [name for name in names if not club.roster.known_as(name)]
        as_typed = [f"{name} is not on the roster, and is printed as typed." for name in others]
        return Done([f"Gave {what}.", *as_typed])


def remove_award(request: Request, title: str) -> Done:
    """Take one of her own awards from everyone who has it."""
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        before = read_own_awards(club, season)
        after = [award for award in before if name_key(award.title) != name_key(title)]
        if after == before:
            raise Stop(no_such_award(title, [award.title for award in before], "your own awards"))
        files = {in_season(season, AWARDS): awards_bytes(after) if after else None}
        save_change(club.folder, f"Remove the award {title}", files)
        return Done([f"Removed the award {title}."])
