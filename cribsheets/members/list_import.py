"""Taking a membership list into the roster, or seeing first what that would change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cribsheets.club.folder import opened
from cribsheets.club.paths import need_club
from cribsheets.club.roster import Member, PlayerList
from cribsheets.members.membership import Membership, read_membership
from cribsheets.members.newcomers import lookalikes
from cribsheets.members.players import MemberChange, address_fault, save_players
from cribsheets.names import tidy
from cribsheets.problems import Problem, warning
from cribsheets.report.refreshing import Refreshed, refresh_reports
from cribsheets.request import Request


@dataclass(frozen=True)
class ListImported:
    added: Sequence[Member]
    already_had: int
    updated: Sequence[MemberChange]
    """Those whom the roster had, and whose details the list changes."""
    still_opted_out: Sequence[str]
    """Those whom the list would email, and whose no stands."""
    warnings: Sequence[Problem]
    reports: Refreshed = field(default_factory=Refreshed)


def preview_players(request: Request, path: Path, tabs: Sequence[str] = ()) -> ListImported:
    """What `import_players` would do. Nothing is changed."""
    with opened(need_club(request.club)) as club:
        return _compared(club.players, read_membership(path, tabs, club.players))


def import_players(request: Request, path: Path, tabs: Sequence[str] = ()) -> ListImported:
    with opened(need_club(request.club)) as club:
        membership = read_membership(path, tabs, club.players)
        imported = _compared(club.players, membership)
        if membership.players == club.players:
            return imported
        save_players(club, membership.players, f"Import the players in {tidy(path.name)}")
        return replace(imported, reports=refresh_reports(club.folder, request))


def _compared(before: PlayerList, membership: Membership) -> ListImported:
    members = [one for one in membership.players.members if one.name in membership.places]
    added, updated = [], []
    for member in members:
        was = before.find(member.name)
        if was is None:
            added.append(member)
        elif was != member:
            updated.append(MemberChange(was, member))
    warnings = [
        *_bad_addresses(members, membership),
        *lookalikes([member.name for member in added], membership.players),
    ]
    already_had = len(members) - len(added)
    return ListImported(added, already_had, updated, membership.still_opted_out, warnings)


def _bad_addresses(members: Sequence[Member], membership: Membership) -> Iterator[Problem]:
    remedy = "It is stored as typed. Correct this member's address before you send an email."
    for member in members:
        if found := address_fault(member.email):
            yield warning("bad-address", membership.places[member.name], found, remedy)
