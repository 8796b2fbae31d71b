"""Putting nights into a season and taking them out, with all that follows from their names.

A night is named for its session only while its date has another, so one that comes or goes can
rename its neighbour. Picks and remembered answers follow each night to its new name.
"""

import datetime
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.change import contents
from cribsheets.club.folder import Club
from cribsheets.club.night_names import date_of, day_in, file_name, night_file, stored_name
from cribsheets.club.nights import night_files
from cribsheets.club.paths import PICKS, in_season
from cribsheets.club.season_lists import picks_bytes, read_picks
from cribsheets.core.decisions import Decisions
from cribsheets.core.disk import read_file
from cribsheets.core.model import NightName, Pick
from cribsheets.core.problems import Place, Problem, Stop, error

Tables = Mapping[str, bytes]
"""A night's files, by the endings of their names."""
NewNames = Mapping[NightName, NightName | None]
"""What each of some stored nights will be called. None if it goes."""


class NightToStore(NamedTuple):
    date: datetime.date
    session: str
    was: NightName | None = None
    """The stored night whose place it takes."""
    tables: Tables | None = None
    """None for new results, whose files are made once they have been checked."""


class SeasonChange(NamedTuple):
    season: str
    names: Sequence[NightName]
    """What each night that comes will be called, in the order given."""
    new_results: Sequence[NightName]
    """Those of them whose files are yet to be made."""
    becomes: NewNames
    """For the stored nights on their dates. One that is replaced counts as gone."""
    picks: Sequence[Pick] | None
    """The season's picks, if they change."""
    memory: Decisions
    files: Mapping[str, bytes | None]
    """By name within the season's folder. None removes a file."""

    def to_save(self, club: Club, tables: Mapping[NightName, Tables]) -> dict[str, bytes | None]:
        """The files that would differ, by path within the club, given the new results' `tables`."""
        files = {**self.files, **_as_files(tables)}
        paths = {in_season(self.season, name): data for name, data in files.items()}
        return {path: data for path, data in paths.items() if data != contents(club.folder / path)}


def tables_in(paths: Sequence[Path]) -> Tables:
    """The contents of a stored night's files."""
    tables = {named.ending: read_file(path) for path in paths if (named := night_file(path.name))}
    if len(tables) < len(paths):
        found = f"{paths[0].name} holds the same night."
        remedy = "Put the night's rows in one file, and move the other out."
        raise Stop(error("stray-sheet", Place(str(paths[-1])), found, remedy))
    return tables


def change_season(
    club: Club,
    season: str,
    coming: Sequence[NightToStore],
    leaving: Collection[NightName] = (),
    their_picks: Sequence[Pick] = (),
) -> SeasonChange:
    """What it takes to store some nights, and to remove others, in one season.

    `their_picks` are those that the first night brings from another season.
    """
    going = {*leaving, *(night.was for night in coming if night.was)}
    dates = {night.date for night in coming} | set(map(date_of, going))
    on_those_dates = {n: paths for n, paths in night_files(club, season).items() if n.date in dates}
    nights = list(coming)
    for neighbour, paths in on_those_dates.items():
        if neighbour not in going:
            tables = tables_in(paths)
            nights.append(NightToStore(date_of(neighbour), neighbour.session, neighbour, tables))
    on_date = Counter(night.date for night in nights)
    names = [stored_name(n.date, n.session, is_alone=on_date[n.date] == 1) for n in nights]
    named = dict(zip(names, nights, strict=True))

    becomes: dict[NightName, NightName | None] = dict.fromkeys(going)
    becomes |= {night.was: name for name, night in named.items() if night.was and night.tables}
    renamed: dict[NightName, NightName | None] = dict.fromkeys(leaving)
    renamed |= {n.was: name for name, n in named.items() if n.was and n.was.name != name.name}
    files: dict[str, bytes | None] = {p.name: None for own in on_those_dates.values() for p in own}
    files |= _as_files({name: night.tables for name, night in named.items() if night.tables})

    picks = None
    if renamed or their_picks:
        before = _picks_of(club, season)
        after = [_pick_on(names[0], pick) for pick in their_picks] + _following(before, renamed)
        if after != before:
            picks, files[PICKS] = after, picks_bytes(after) if after else None

    days = {day_in(season, date) for date in dates}
    sessions = {day: session for day, session in club.memory.sessions.items() if day not in days}
    alone = (name for name in names if name.session and not name.is_session)
    sessions |= {day_in(season, date_of(name)): name.session for name in alone}
    memory = replace(_under_new_names(club.memory, renamed), sessions=sessions)
    new_results = [name for name, night in zip(names, nights, strict=True) if not night.tables]
    return SeasonChange(season, names[: len(coming)], new_results, becomes, picks, memory, files)


def move_between(
    club: Club, season: str, old: NightName, other: str, night: NightToStore
) -> list[SeasonChange]:
    """What it takes to move a night out of one season, and then into another as `night`."""
    out = change_season(club, season, [], [old])
    picks = [pick for pick in _picks_of(club, season) if pick.is_for(old)]
    into = change_season(replace(club, memory=out.memory), other, [night], their_picks=picks)
    answers = replace(_under_new_names(club.memory, {old: into.names[0]}), sessions={})
    return [out, into._replace(memory=into.memory | answers)]


def _as_files(nights: Mapping[NightName, Tables]) -> dict[str, bytes]:
    return {
        file_name(night, ending): data
        for night, tables in nights.items()
        for ending, data in tables.items()
    }


def _picks_of(club: Club, season: str) -> list[Pick]:
    problems: list[Problem] = []
    picks = read_picks(club, season, problems)
    if problems:
        raise Stop(*problems)
    return picks


def _pick_on(night: NightName, pick: Pick) -> Pick:
    return Pick(night.date, pick.order, night.session if night.is_session else "")


def _following(picks: Sequence[Pick], renamed: NewNames) -> list[Pick]:
    """The picks, each for its night's new name. Those of a night that is removed go with it."""
    after = []
    for pick in picks:
        old = next((night for night in renamed if pick.is_for(night)), None)
        if old is None:
            after.append(pick)
        elif new := renamed[old]:
            after.append(_pick_on(new, pick))
    return after


def _under_new_names(memory: Decisions, renamed: NewNames) -> Decisions:
    """The memory, with what she has said of some nights said of their new names."""
    new_names = {old.name: new.name if new else "" for old, new in renamed.items()}
    accepted = set()
    for code, about in memory.accepted:
        who, on, when = about.rpartition(" on ")
        nights = [new_names.get(night, night) for night in when.split(" and ")]
        if " and ".join(nights) == when:
            accepted.add((code, about))
        elif all(nights):  # Two nights are named in order, and a move may have changed that.
            accepted |= {(code, who + on + " and ".join(way)) for way in (nights, nights[::-1])}

    def under_both(said: Mapping[str, str]) -> dict[str, str]:
        # The sheet may go on giving the old date.
        return dict(said) | {
            subject.replace(f" on {old}", f" on {new}"): answer
            for subject, answer in said.items()
            for old, new in new_names.items()
            if new and f" on {old}" in subject
        }

    answers, same = under_both(memory.answers), under_both(memory.same)
    return replace(memory, accepted=frozenset(accepted), answers=answers, same=same)
