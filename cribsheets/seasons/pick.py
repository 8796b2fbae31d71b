"""Finding the players who are level, and recording the organizer's order for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cribsheets.checking import chosen_night
from cribsheets.club.folder import Club, opened
from cribsheets.club.in_force import in_force_at
from cribsheets.club.nights import check_season
from cribsheets.club.paths import PICKS, event_in, in_season, need_club, season_words
from cribsheets.club.saving import save_change
from cribsheets.club.season_lists import picks_bytes
from cribsheets.core.model import NightName, Pick
from cribsheets.core.names import Roster, alike, name_key, split_partners
from cribsheets.core.problems import NOWHERE, Answer, Stop, ToFill, answer, error
from cribsheets.core.request import Request
from cribsheets.core.wording import listed, quoted
from cribsheets.report.refreshing import Done, refresh_reports
from cribsheets.standings.ranking import Standing
from cribsheets.standings.season import Season


@dataclass(frozen=True)
class OpenTie:
    """Players, or fixed pairs, whom every tiebreak leaves level."""

    place: int
    names: tuple[str, ...]
    """In the order of the organizer's pick, if there is one."""
    is_picked: bool


class _Ranked(NamedTuple):
    """The ranking that a request names: a night's, or else the season's."""

    season_name: str
    night: NightName | None
    rows: Sequence[Standing]
    """As they would stand with no picks, so that a pick can be made again differently."""
    picked_rows: Sequence[Standing]
    picks: Sequence[Pick]

    @property
    def where(self) -> str:
        return f"on {self.night.name}" if self.night else f"in {season_words(self.season_name)}"


def ties(request: Request) -> list[OpenTie]:
    """What a pick could settle, or has settled, on the request's night or else in its season."""
    with opened(need_club(request.club)) as club:
        ranked = _ranked(club, request)
    level_at = {row.name: row.place for row in ranked.rows}
    groups: dict[int, list[Standing]] = {}
    for row in ranked.picked_rows:
        if place := level_at[row.name]:
            groups.setdefault(place, []).append(row)
    return [
        OpenTie(place, tuple(row.name for row in rows), rows[0].place != rows[-1].place)
        for place, rows in groups.items()
        if len(rows) > 1
    ]


def record_pick(request: Request, names: Sequence[str]) -> Done:
    """Keep this order, best first, for a tie on the request's night or else in its season."""
    with opened(need_club(request.club)) as club:
        ranked = _ranked(club, request)
        order = [_entrant(name, ranked, club.roster) for name in names]
        _must_be_one_tie(order, ranked)
        night, players = ranked.night, tuple(row.players[0] for row in order)
        session = night.session if night and night.is_session else ""
        kept = [old for old in ranked.picks if not _is_replaced(old, night, order)]
        picks = [*kept, Pick(night.date if night else None, players, session)]
        in_words = f"{', then '.join(row.name for row in order)}, {ranked.where}"
        if set(picks) == set(ranked.picks):
            return Done([f"That is already the organizer's pick: {in_words}."])
        file = in_season(ranked.season_name, PICKS)
        save_change(club.folder, f"Pick {in_words}", {file: picks_bytes(picks)})
        sentences = [f"Recorded the organizer's pick: {in_words}."]
        if len(kept) < len(ranked.picks):
            sentences.append("It replaces an earlier pick.")
        return Done(sentences, refresh_reports(club.folder, request))


def _ranked(club: Club, request: Request) -> _Ranked:
    in_force = in_force_at(club, request)
    name = in_force.season_name
    season = check_season(club, name, progress=request.progress).season()
    unpicked = Season(season.nights, season.rules, season.guests)
    if request.night or (event_in(name) and len(season.nights) == 1):
        night = chosen_night(season, request, in_force)
        rows, picked = unpicked.night_ranking(night).rows, season.night_ranking(night).rows
        return _Ranked(name, night.called, rows, picked, season.picks)
    if not season.nights:
        return _Ranked(name, None, [], [], season.picks)
    return _Ranked(name, None, unpicked.ranking.rows, season.ranking.rows, season.picks)


def _entrant(typed: str, ranked: _Ranked, roster: Roster) -> Standing:
    """The row of a player, or of a fixed pair named by one or both."""
    wanted = {name_key(roster.known_as(name) or name) for name in split_partners(typed)}
    for row in ranked.rows:
        if wanted <= set(map(name_key, row.players)):
            return row
    remedy = "Check the name, and give each one whole."
    everyone = [player for row in ranked.rows for player in row.players]
    if near := alike([typed], everyone).get(typed):
        remedy = f"Did you mean {listed(near, last='or')}?"
    found = f"{quoted(typed)} did not play {ranked.where}."
    raise Stop(error("no-such-player", NOWHERE, found, remedy))


def _must_be_one_tie(order: Sequence[Standing], ranked: _Ranked) -> None:
    if len(order) < 2:
        found = "A pick puts two or more players in order."
        raise _not_level(found, "Name everyone in the tie, best first.")
    names = [row.name for row in order]
    if len(set(names)) < len(names):
        found = f"{max(names, key=names.count)} is named twice."
        raise _not_level(found, "Name each player once, best first. A fixed pair shares one place.")
    level = [row.name for row in ranked.rows if row.place == order[0].place]
    if order[0].place is None or not set(names) <= set(level):
        found = f"They are not level {ranked.where}: {listed(map(_with_place, order))}."
        remedy = "A pick only orders players whom every tiebreak leaves level."
        if ranked.night:
            raise _not_level(found, remedy)
        raise _not_level(found, remedy, answer("It is a night's tie", night=ToFill("YYYY-MM-DD")))
    # A place goes to whoever is ahead of all the rest, so part of a tie would settle nothing.
    if others := [name for name in level if name not in names]:
        found = f"{listed(others)} {'is' if len(others) == 1 else 'are'} level with them too."
        raise _not_level(found, f"Name all {len(level)}, best first.")


def _with_place(row: Standing) -> str:
    return f"{row.name} has place {row.place}" if row.place else f"{row.name} has no place"


def _not_level(found: str, remedy: str, *answers: Answer) -> Stop:
    return Stop(error("not-level", NOWHERE, found, remedy, *answers))


def _is_replaced(old: Pick, night: NightName | None, order: Sequence[Standing]) -> bool:
    """Whether an earlier pick orders two or more of the same tie."""
    named = [row for row in order if not set(row.players).isdisjoint(old.order)]
    same_ranking = old.is_for(night) if night else old.night is None
    return same_ranking and len(named) > 1
