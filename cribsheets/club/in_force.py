"""The rules, names and paper in force: the options', else the club's, else the defaults.

Blank cards need this and nothing else, so it must not load pandas.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cribsheets.club.paths import event_in, find_club, need_club
from cribsheets.core.names import alphabetical
from cribsheets.core.request import Request
from cribsheets.core.rules import Rules, read_rules
from cribsheets.output.look import Look

if TYPE_CHECKING:
    from cribsheets.club.folder import Club


@dataclass(frozen=True)
class InForce:
    rules: Rules
    paper: str = "letter"
    club_name: str = ""
    season_name: str = ""
    players: tuple[str, ...] = ()
    """The names on the club's roster, in alphabetical order. A season has no event's visitors."""
    reports: str = "reports"
    """The folder that outputs go to without --out."""
    date_order: str | None = None
    club: "Club | None" = None

    @property
    def look(self) -> Look:
        return self.club.look if self.club else Look()


def in_force_for(request: Request) -> InForce:
    folder = find_club(request.club) if request.season is None else need_club(request.club)
    if folder is None:
        rules = read_rules(request.rules or "standard", request.overrides)
        return InForce(rules, request.paper or "letter", date_order=request.decided.date_order)
    # The lock's library takes longer to load than blank cards take to make.
    from cribsheets.club.folder import opened

    with opened(folder) as club:
        return in_force_at(club, request)


def in_force_at(club: "Club", request: Request) -> InForce:
    """What is in force in a club whose lock the caller holds."""
    season = club.find_season(request.season)
    overrides = request.overrides
    names = (one.name for one in club.members if event_in(season) or not one.events_only)
    return InForce(
        read_rules(request.rules, overrides) if request.rules else club.rules(season, overrides),
        request.paper or club.settings.paper,
        club.settings.name,
        season,
        tuple(sorted(names, key=alphabetical)),
        str(club.reports / season if event_in(season) else club.reports),
        request.decided.date_order or club.settings.date_order,
        club,
    )
