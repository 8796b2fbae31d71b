"""The small lists that a season keeps beside its nights.

picks.csv has the organizer's order for players who were level. guests.csv has those who had no
place in a finished season, whatever the roster says of them today. awards.csv has the awards that
the secretary gives by her own choice, a row for each winner.
"""

import json
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cribsheets.club.night_names import given_night
from cribsheets.club.paths import AWARDS, GUESTS, PICKS, WINNERS, event_in, in_season
from cribsheets.core.disk import csv_bytes
from cribsheets.core.model import Pick
from cribsheets.core.names import Roster, alphabetical, split_partners, tidy
from cribsheets.core.problems import Place, Problem, Stop, error
from cribsheets.core.wording import quoted
from cribsheets.sheets.lists import bare_heading, read_list

if TYPE_CHECKING:
    from cribsheets.club.folder import Club

# The words before a date keep Excel from rewriting it.
_NIGHT = "night of "
_SEASON = "season"

_GUEST = "Guest"

_AWARD_HEADINGS = ["award", "for", "why"]
_MOST_LETTERS = 100
_MOST_LETTERS_OF_WHY = 200


class OwnAward(NamedTuple):
    title: str
    winner: str
    """A member, or anyone else."""
    why: str


def picks_bytes(picks: Sequence[Pick]) -> bytes:
    most = max((len(pick.order) for pick in picks), default=2)
    rows = [["For", "First", *["Then"] * (most - 1)]]
    for pick in picks:
        when = f"{_NIGHT}{pick.night} {pick.session}".strip() if pick.night else _SEASON
        rows.append([when, *pick.order])
    return csv_bytes(rows)


def read_picks(club: "Club", season: str, problems: list[Problem]) -> list[Pick]:
    """The picks in a season's file, under the players' names of today."""
    path = club.season_folder(season) / PICKS
    try:
        rows = read_list(path, ("for", "first", "then").__contains__) if path.exists() else []
    except Stop as stop:
        problems += stop.problems
        return []
    picks = []
    for number, (when, *cells) in rows:
        if bare_heading(when) == "for":
            continue
        order = tuple(club.roster.known_as(name) or name for name in map(tidy, cells) if name)
        try:
            if tidy(when).lower() == _SEASON:
                picks.append(Pick(None, order))
            else:
                night = re.sub(f"^{_NIGHT}", "", tidy(when), flags=re.IGNORECASE)
                date, session = given_night(night, club.settings.date_order)
                picks.append(Pick(date, order, session))
        except Stop:
            found = f"{quoted(when)} is neither the season nor a night."
            remedy = f'Type "{_SEASON}", or a night like "{_NIGHT}2026-09-03".'
            problems.append(error("bad-pick", Place(str(path), None, number, "A"), found, remedy))
        if len(order) < 2:
            found = "A pick puts two or more players in order, and this row has fewer."
            remedy = "Type each name in a cell of its own, or delete the row."
            problems.append(error("bad-pick", Place(str(path), row=number), found, remedy))
    return picks


def finished_seasons(club: "Club") -> list[str]:
    current = club.find_season()
    return [season for season in club.season_names() if season != current]


def roster_in(club: "Club", season: str) -> Roster:
    """The roster, with the guests of this season."""
    if season == club.find_season():
        return club.roster
    if event_in(season):  # Whoever enters has a place.
        return replace(club.roster, guests=frozenset())
    path = club.season_folder(season) / GUESTS
    if path.exists():
        names = [tidy(cells[0]) for _, cells in read_list(path, _GUEST.lower().__eq__)]
        guests = {club.roster.known_as(name) or name for name in names if name != _GUEST}
    else:
        guests = _as_last_ranked(club, season)
    return replace(club.roster, guests=frozenset(guests))


def guest_lists_with(club: "Club", name: str, seasons: Collection[str]) -> dict[str, bytes]:
    """The lists that change if this player is a guest in just these of the finished seasons."""
    lists = {}
    for season in finished_seasons(club):
        guests = roster_in(club, season).guests
        if (name in guests) != (season in seasons):
            lists[in_season(season, GUESTS)] = guests_bytes(guests ^ {name})
    return lists


def guests_bytes(guests: Iterable[str]) -> bytes:
    return csv_bytes([[_GUEST], *([name] for name in sorted(guests, key=alphabetical))])


def _as_last_ranked(club: "Club", season: str) -> set[str]:
    """The guests of a season that finished before clubs kept the file."""
    is_guest = dict.fromkeys(club.roster.guests, True)
    with suppress(OSError, ValueError, TypeError, AttributeError, KeyError):
        noted = json.loads((club.folder / WINNERS).read_bytes())[season]["guests"]
        is_guest |= {club.roster.known_as(name) or name: was for name, was in noted.items()}
    return {name for name in is_guest if is_guest[name]}


def awards_bytes(awards: Iterable[OwnAward]) -> bytes:
    return csv_bytes([[heading.title() for heading in _AWARD_HEADINGS], *awards])


def read_own_awards(club: "Club", season: str) -> list[OwnAward]:
    """A season's or an event's, under the members' names of today. A row in error stops."""
    path = club.season_folder(season) / AWARDS
    rows = read_list(path, _AWARD_HEADINGS.__contains__) if path.exists() else []
    awards = []
    for at, (number, cells) in enumerate(rows):
        place = Place(str(path), row=number)
        title, winner, why, *more = *cells, "", ""
        is_misheaded = at == 0 and list(map(bare_heading, (title, winner, why))) != _AWARD_HEADINGS
        if is_misheaded or tidy("".join(more)):
            found = "The file must have just three columns, headed Award, For and Why."
            raise Stop(error("bad-award", place, found, "Correct this row."))
        if at > 0:
            awards += awards_typed(club, title, winner, why, place)
    return awards


def awards_typed(club: "Club", title: str, who: str, why: str, place: Place) -> list[OwnAward]:
    """The award for one name, or for each member of a pair, or a stop if it cannot be printed."""
    title, who, why = tidy(title), tidy(who), tidy(why)
    if not (title and who):
        found = "An award needs a title, and someone whom it is for."
        raise Stop(error("bad-award", place, found, "Give both."))
    if max(len(title), len(who)) > _MOST_LETTERS or len(why) > _MOST_LETTERS_OF_WHY:
        found = (
            f"A certificate has room for {_MOST_LETTERS} letters of a title or a name, and "
            f"{_MOST_LETTERS_OF_WHY} of why it is given."
        )
        raise Stop(error("bad-award", place, found, "Shorten it."))
    known_as, pair = club.roster.known_as, split_partners(who)
    names = pair if all(map(known_as, pair)) else [who]
    return [OwnAward(title, known_as(name) or name, why) for name in names]
