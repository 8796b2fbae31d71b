"""Who won in the finished seasons, and how each player did.

Ranking ten seasons every week would be slow, so what each came to is noted in history/, with a
digest of its files and the names that it relied on. If either has changed, it is ranked again.
"""

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from cribsheets.checks.twice import Facts, Results
from cribsheets.club.change import Files, contents
from cribsheets.club.folder import Club, read_club
from cribsheets.club.guests import finished_seasons, roster_in
from cribsheets.club.night_names import night_named
from cribsheets.club.nights import check_season
from cribsheets.club.paths import ANSWERS, PLAYERS, SEASONS, SETTINGS, WINNERS, event_in
from cribsheets.club.results import fingerprint
from cribsheets.core.disk import write_files
from cribsheets.core.model import Night, PastSeason
from cribsheets.core.names import Roster, name_key
from cribsheets.core.problems import (
    NOWHERE,
    Place,
    Problem,
    Stop,
    blockers_in,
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
    noted, release = noted_outcomes(club.folder), version("cribsheets") if seasons else ""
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
    if still_open := [one for one in asked if not request.decided.accepts(one)]:
        raise Stop(*still_open)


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
