"""Recording the organizer's order for players who are level."""

from collections.abc import Sequence

from cribsheets.club.change import commit
from cribsheets.club.folder import opened
from cribsheets.club.in_force import in_force_at
from cribsheets.club.nights import check_season
from cribsheets.club.paths import PICKS, in_season, need_club
from cribsheets.club.picks import picks_bytes
from cribsheets.model import Pick
from cribsheets.names import Roster, alike, name_key, split_partners
from cribsheets.problems import NOWHERE, Stop, error, listed, quoted
from cribsheets.report.checking import chosen_night
from cribsheets.report.refreshing import Done, with_fresh_reports
from cribsheets.request import Request
from cribsheets.standings.ranking import Standing
from cribsheets.standings.season import Season


def record_pick(request: Request, names: Sequence[str]) -> Done:
    with opened(need_club(request.club)) as club:
        in_force = in_force_at(club, request)
        season = check_season(club, in_force.season_name, progress=request.progress).season()
        # Who is level is judged with no picks, so that a pick can be made again differently.
        unpicked = Season(season.nights, season.rules, season.guests)
        if request.night:
            night = chosen_night(season, request, in_force)
            date, rows = night.called.date, unpicked.night_ranking(night).rows
        else:
            date, rows = None, unpicked.ranking.rows if season.nights else []
        where = f"on {date}" if date else f"in season {in_force.season_name}"
        order = [_entrant(name, rows, club.roster, where) for name in names]
        _must_be_one_tie(order, rows, where, date is None)
        pick = Pick(date, tuple(row.players[0] for row in order))
        line = f"{', then '.join(row.name for row in order)}, {where}"
        picks = [*(old for old in season.picks if not _is_replaced(old, pick, order)), pick]
        if set(picks) == set(season.picks):
            return Done([f"That is already the organizer's pick: {line}."])
        file = in_season(in_force.season_name, PICKS)
        commit(club.folder, f"Pick {line}", {file: picks_bytes(picks)})
        lines = [f"Recorded the organizer's pick: {line}."]
        lines += ["It replaces an earlier pick."] * (len(picks) <= len(season.picks))
        return with_fresh_reports(Done(lines), club.folder, request)


def _entrant(typed: str, rows: Sequence[Standing], roster: Roster, where: str) -> Standing:
    """The row of a player, or of a fixed pair named by one or both."""
    wanted = {name_key(roster.known_as(name) or name) for name in split_partners(typed)}
    for row in rows:
        if wanted <= set(map(name_key, row.players)):
            return row
    near = alike([typed], [player for row in rows for player in row.players]).get(typed)
    remedy = f"Did you mean {listed(near, last='or')}?" if near else ""
    remedy = remedy or "Check the name, and put quotes round one that has spaces."
    raise Stop(error("no-such-player", NOWHERE, f"{quoted(typed)} did not play {where}.", remedy))


def _must_be_one_tie(
    order: Sequence[Standing], rows: Sequence[Standing], where: str, in_the_season: bool
) -> None:
    names = [row.name for row in order]
    level = [row.name for row in rows if row.place == order[0].place]
    if len(set(names)) < len(names):
        found = f"{max(names, key=names.count)} is named twice."
        remedy = "Name each player once, best first. A fixed pair shares one place."
    elif order[0].place is None or not set(names) <= set(level):
        places = listed(
            f"{row.name} has {f'place {row.place}' if row.place else 'no place'}" for row in order
        )
        found = f"They are not level {where}: {places}."
        remedy = "A pick only orders players whom every tiebreak leaves level."
        remedy += " For a night's tie, add --night." * in_the_season
    elif others := [name for name in level if name not in names]:
        # A place goes to whoever is ahead of all the rest, so part of a tie would settle nothing.
        found = f"{listed(others)} {'is' if len(others) == 1 else 'are'} level with them too."
        remedy = f"Name all {len(level)}, best first."
    else:
        return
    raise Stop(error("not-level", NOWHERE, found, remedy))


def _is_replaced(old: Pick, new: Pick, order: Sequence[Standing]) -> bool:
    named = [row for row in order if not set(row.players).isdisjoint(old.order)]
    return old.night == new.night and len(named) > 1
