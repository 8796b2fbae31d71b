"""What the finished seasons came to, and checking a season or a change against them.

Ranking ten seasons every week would be slow, so what each came to is noted in history/, with a
digest of its files and the names that it relied on. If either has changed, it is ranked again.
"""

import datetime
import hashlib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cribsheets.checks.so_far import carried_over
from cribsheets.checks.twice import Facts, Results, counted_before
from cribsheets.club.change import Files, contents
from cribsheets.club.folder import Club, read_club
from cribsheets.club.night_names import date_of, night_named
from cribsheets.club.nights import FAR_DAYS, NightFiles, check_season, night_files
from cribsheets.club.paths import ANSWERS, PLAYERS, SEASONS, SETTINGS, WINNERS, event_in
from cribsheets.club.results import fingerprint
from cribsheets.club.season_lists import finished_seasons, roster_in
from cribsheets.core.disk import write_files
from cribsheets.core.model import Night, PastSeason
from cribsheets.core.names import Roster, name_key
from cribsheets.core.problems import (
    NOWHERE,
    Place,
    Problem,
    Stop,
    blockers_in,
    error,
    other_job,
    question,
    remark,
)
from cribsheets.core.request import Request
from cribsheets.core.rules import Rules
from cribsheets.core.wording import listed
from cribsheets.pipeline import Checked, left_open
from cribsheets.standings.finishes import Finish, finishes_of
from cribsheets.standings.ranking import Ranking
from cribsheets.standings.season import Season

_YEARS = re.compile(r"(?<!\d)(?P<first>(19|20)\d\d)(?P<second> ?[-–_] ?(\d\d|\d{4}))?(?!\d)")
_TO_MID_SEASON = datetime.timedelta(days=150)


class FinishedSeason(NamedTuple):
    """What a finished season came to, and what that was worked out from."""

    digest: str
    names: Mapping[str, str | None]
    """What the roster made of every spelling that the season's files may hold."""
    guests: Mapping[str, bool]
    champions: Sequence[str]
    winners: Mapping[str, Sequence[str]]
    """By the night's name, as are the rest."""
    fingerprints: Mapping[str, str]
    facts: Mapping[str, Facts]
    """What each night would be known by if it came again in the next season."""
    finishes: Mapping[str, Finish]
    """By player."""

    def holds(self, digest: str, roster: Roster) -> bool:
        """Whether ranking the season again would give the same."""
        return (
            self.digest == digest
            and all(roster.names.get(key) == name for key, name in self.names.items())
            and all((player in roster.guests) == was for player, was in self.guests.items())
        )

    def logged_as(self, season: str, events: tuple[tuple[str, str], ...] = ()) -> PastSeason:
        winners = tuple((night_named(name), tuple(names)) for name, names in self.winners.items())
        return PastSeason(season, tuple(self.champions), winners, events)


def outcomes(
    club: Club, seasons: Sequence[str], problems: list[Problem], remember: bool = False
) -> dict[str, FinishedSeason]:
    """What each of these seasons came to. One that cannot be ranked is left out, with a warning."""
    if not seasons:
        return {}
    from importlib.metadata import version  # It is slow to load.

    noted, release = noted_outcomes(club.folder), version("cribsheets")
    found = {}
    for season in seasons:
        digest = _digest(club, season, release)
        if season in noted and noted[season].holds(digest, roster_in(club, season)):
            found[season] = noted[season]
            continue
        try:
            found[season] = _rank(club, season, digest)
        except Stop as stop:
            place = Place(blockers_in(stop.problems)[0].file)
            why = f"Season {season} has errors, so it is missing from the winners log and careers."
            see = other_job("See them", "check", season=season)
            problems.append(remark("season-left-out", place, why, "", see))
    if remember and {**noted, **found} != noted:
        notes = {season: outcome._asdict() for season, outcome in {**noted, **found}.items()}
        with suppress(Stop):  # Without the notes we are only slower.
            write_files({club.folder / WINNERS: json.dumps(notes).encode()})
    return found


def _rank(club: Club, name: str, digest: str) -> FinishedSeason:
    season = check_season(club, name).season()
    rows = season.ranking.rows if season.nights else []
    players = {player for row in rows for player in row.players}
    names: dict[str, str | None] = dict.fromkeys(map(name_key, sorted(players)))
    names.update({key: own for key, own in club.roster.names.items() if own in players})
    return FinishedSeason(
        digest,
        names,
        {player: player in season.guests for player in sorted(players)},
        _first(season.ranking) if season.nights else [],
        {night.called.name: _first(season.night_ranking(night)) for night in season.nights},
        {night.called.name: fingerprint(night.records) for night in season.nights},
        {night.called.name: _facts_of(night, season.rules) for night in season.nights},
        finishes_of(season),
    )


def _facts_of(night: Night, rules: Rules) -> Facts:
    facts = Results(night.called, night.records, rules).best_facts
    return {kind: sorted(own) for kind, own in facts.items()}


def _first(ranking: Ranking) -> list[str]:
    return [row.name for row in ranking.winners]


def _digest(club: Club, season: str, release: str) -> str:
    digest = hashlib.sha256(f"{release} {club.settings.date_order}".encode())
    for path in sorted(club.season_folder(season).rglob("*")):
        digest.update(ascii(path.name).encode())
        with suppress(OSError):
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def noted_outcomes(folder: Path) -> dict[str, FinishedSeason]:
    """How each season stood when it was last ranked."""
    with suppress(OSError, ValueError, TypeError, AttributeError, KeyError):
        return dict(_outcomes_in((folder / WINNERS).read_bytes()))
    return {}


@lru_cache(maxsize=1)  # The file is large and seldom changes, and every check needs it.
def _outcomes_in(data: bytes) -> Mapping[str, FinishedSeason]:
    noted = {}
    for season, own in json.loads(data).items():
        finishes = {player: Finish.from_json(one) for player, one in own["finishes"].items()}
        noted[season] = FinishedSeason(**own | {"finishes": finishes})
    return noted


def new_champions(club: Club, after: Mapping[str, Checked]) -> Iterator[Problem]:
    """A question for each finished season that would have another champion, as it is `after`."""
    seasons = [season for season in after if season != club.find_season() and not event_in(season)]
    # A season that has errors just now is known by how it last stood.
    had = noted_outcomes(club.folder) | outcomes(club, seasons, []) if seasons else {}
    for season in (one for one in seasons if one in had and not left_open(after[one]).blockers()):
        ranked = after[season].unchecked
        champions = _first(ranked.ranking) if ranked.nights else []
        yield from _new_champion(season, had[season].champions, champions)


def must_keep_titles(
    folder: Path, files: Files, request: Request, before: Files | None = None
) -> None:
    """Stop with a question if saving these files gives a finished season another champion.

    It is compared with the club as it stands, or as it would with the files `before`.
    """
    after, asked = _outcomes_with(folder, files), list[Problem]()
    had = noted_outcomes(folder) | _outcomes_with(folder, before or {}) if after else {}
    for season in (one for one in after if one in had):
        was, now = had[season], after[season]
        called = {name: was.names.get(name_key(name)) or name for name in now.champions}
        # Whoever only gets back an earlier name keeps the title.
        champions = [name if old in now.finishes else old for name, old in called.items()]
        asked += _new_champion(season, was.champions, champions)
    request.decided.must_accept(*asked)


def _outcomes_with(folder: Path, files: Files) -> dict[str, FinishedSeason]:
    """What the finished seasons would come to with these files, as tried on a copy of the club."""
    # Excel lets nobody read its own ~$ files.
    own = (one.relative_to(folder) for one in folder.glob(f"{SEASONS}/**/[!~]*") if one.is_file())
    with TemporaryDirectory() as scratch, suppress(Stop):  # A broken club has no champions.
        for path in {SETTINGS, PLAYERS, ANSWERS, WINNERS, *map(Path.as_posix, own), *files}:
            if (data := files[path] if path in files else contents(folder / path)) is not None:
                Path(scratch, path).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, path).write_bytes(data)
        club = read_club(Path(scratch))
        return outcomes(club, finished_seasons(club), [])
    return {}


def _new_champion(season: str, old: Sequence[str], champions: Sequence[str]) -> Iterator[Problem]:
    if old and set(old) != set(champions):
        new = listed(champions) or "nobody"
        yield question(
            "new-champion",
            NOWHERE,
            f"This changes the champion of season {season}, which has finished, from "
            f"{listed(old)} to {new}.",
            "If the title is to stand, go no further.",
            about=f"{new} in {season}",
            right=f"Make {new} champion of {season}",
        )


def held_twice(seasons: Mapping[str, NightFiles], season: str) -> Iterator[Problem]:
    """An error for each night whose date another season has too."""
    others = {n.date: other for other in seasons if other != season for n in seasons[other]}
    for night, paths in seasons[season].items():
        if night.date in others:
            yield error(
                "date-in-another-season",
                Place(str(paths[0])),
                f"Season {others[night.date]} also has a night on {night.date}, and a date can be "
                "in only one season.",
                "Move one of the two files out, or correct the date in its name.",
                other_job("Drop this one", "night remove", night.name, season=season),
            )


def late_nights(seasons: Mapping[str, NightFiles], season: str) -> Iterator[Problem]:
    """A question for each night whose date lies within an earlier season."""
    for earlier, nights in seasons.items():
        if earlier == season:
            return
        dates = [date_of(night) for night in nights]
        for night, paths in seasons[season].items() if dates else ():
            is_within = dates[0] < date_of(night) < dates[-1] and night.date not in dates
            if is_within:
                found = (
                    f"{night.name} lies within season {earlier} ({dates[0]} to {dates[-1]}), "
                    f"but counts in season {season}."
                )
            elif _is_left_over(date_of(night), dates[-1], season):
                found = (
                    f"{night.name} is soon after the last night of season {earlier} "
                    f"({dates[-1]}), and early for season {season}, in which it counts."
                )
            else:
                continue
            # A move to the date that it has already takes a night to that date's season.
            label = f"Move it to season {earlier}"
            move = other_job(label, "night move", night.name, night.name, season=season)
            yield question(
                "date-in-finished-season" if is_within else "far-date",
                Place(str(paths[0])),
                found,
                "Check the date, and its year.",
                move,
                about=night.name,
                right=f"It belongs to season {season}",
            )


def _is_left_over(date: datetime.date, earlier_end: datetime.date, season: str) -> bool:
    """Whether a date follows on from an earlier season, and is too early for this one's name."""
    years = _YEARS.search(season)
    if years is None or not 0 < (date - earlier_end).days <= FAR_DAYS:
        return False
    # A season called 2027-28 hardly begins before June 2027.
    return date < datetime.date(int(years["first"]), 6 if years["second"] else 1, 1)


def season_for(seasons: Mapping[str, NightFiles], season: str, date: datetime.date) -> str:
    """The season that a date belongs to, which is `season` unless the other nights say not."""
    dates = {name: list(map(date_of, nights)) for name, nights in seasons.items() if nights}
    names = list(seasons)
    earlier, later = names[: names.index(season)], names[names.index(season) + 1 :]
    fitting = [name for name in dates if date in dates[name]]
    fitting += [n for n in (season, *names) if n in dates and dates[n][0] < date < dates[n][-1]]
    fitting += [
        n for n in earlier[::-1] if n in dates and _is_left_over(date, dates[n][-1], season)
    ]
    fitting += [n for n in later[::-1] if n in dates and dates[n][0] < date]
    return next(iter(fitting), season)


def repeats_of_earlier(season: Season, past: Mapping[str, FinishedSeason]) -> Iterator[Problem]:
    """A question for each night that is an earlier season's: one of its nights, or their sum."""
    nights = {night.called: night.records for night in season.nights}
    earlier = {night_named(n): facts for one in past.values() for n, facts in one.facts.items()}
    endings = {
        name: {player: finish.totals for player, finish in outcome.finishes.items()}
        for name, outcome in past.items()
    }
    yield from counted_before(nights, season.rules, earlier, endings)
    for first in season.nights[:1]:
        yield from carried_over(first.called, first.records, endings)


def mid_season(club: Club, season: str) -> datetime.date | None:
    """A day near a season's middle, by its name or else by its first night."""
    if years := _YEARS.search(season):
        first = int(years["first"])
        return datetime.date(first + 1, 1, 1) if years["second"] else datetime.date(first, 7, 1)
    first_night = next(iter(night_files(club, season)), None)
    return date_of(first_night) + _TO_MID_SEASON if first_night else None
