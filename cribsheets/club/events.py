"""An event's folder: a tournament or a cup within a season, which adds nothing to that season.

Any qualifying round is stored as a season's nights are. Until a match has a result the bracket
follows its ranking, and from then on its seeds are fixed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Literal

from cribsheets.club.folder import Club
from cribsheets.club.nights import check_season, night_files
from cribsheets.club.paths import (
    ENTRIES,
    EVENT,
    MATCHES,
    RULES,
    SEEDS,
    event_in,
    in_season,
    season_in,
)
from cribsheets.core.disk import csv_bytes, digest_of
from cribsheets.core.measures import NO_TOTALS
from cribsheets.core.names import alphabetical, split_partners, together
from cribsheets.core.problems import NOWHERE, Choice, Place, Problem, Stop, error, question
from cribsheets.core.rules import Rules, read_toml
from cribsheets.core.wording import quoted
from cribsheets.knockout.bracket import Bracket
from cribsheets.knockout.results import results_csv, with_results
from cribsheets.knockout.seeding import seeded
from cribsheets.sheets.lists import read_list
from cribsheets.standings.ranking import Ranking, Standing
from cribsheets.standings.season import Season

QUALIFYING, SEASON, LOT = SEEDINGS = ("qualifying", "season", "lot")
_MISSED, _LEVEL = "missed", "missed, level"
_NOBODY = Ranking([], (), 0, (), (), None)

_SETTINGS: dict[str, Any] = {
    "seeded_by": SEEDINGS.__contains__,
    "qualify": lambda value: value == "all" or type(value) is int,
    "best_of": lambda value: type(value) is int and value in range(1, 100, 2),
    "seeded_after": lambda value: type(value) is int and value >= 0,
}
"""The keys of event.toml, each with a test of its value."""


@dataclass(frozen=True)
class Event:
    key: str
    """`2026-27/Spring Cup`, which goes wherever a season's name does."""
    seeded_by: str = QUALIFYING
    qualify: int | Literal["all"] | None = None
    best_of: int = 3
    seeded_after: int | None = None
    """How many of the season's nights its fixed seeds went by."""
    entries: tuple[str, ...] = ()
    """In the order of their lot. Empty if it is open to all who have a place."""
    fixed: Bracket | None = None
    """Its bracket, once a match has a result."""

    @property
    def name(self) -> str:
        return event_in(self.key)

    @property
    def season(self) -> str:
        return season_in(self.key)

    @property
    def champion(self) -> str | None:
        return self.fixed.champion if self.fixed else None

    @property
    def players(self) -> set[str]:
        """Everyone whom its entries or its fixed bracket name."""
        fixed = (*self.fixed.seeds, *self.fixed.missed) if self.fixed else ()
        return {player for one in (*self.entries, *fixed) for player in split_partners(one)}

    def starter(self, rules: Rules) -> dict[str, bytes | None]:
        """The files with which it starts."""
        from cribsheets.club.toml_text import rules_text

        own = {path: data for path, data in self.files().items() if data}
        return {**own, in_season(self.key, RULES): rules_text(rules, "event").encode()}

    def files(self) -> dict[str, bytes | None]:
        """Its own files, by path within the club. None is one that it has not."""
        import tomlkit  # Most commands only read events, and need not wait for it to load.

        settings = {key: value for key in _SETTINGS if (value := getattr(self, key)) is not None}
        entries = [["Player"], *([entrant] for entrant in self.entries)]
        files = {
            EVENT: tomlkit.dumps(settings).encode(),
            ENTRIES: csv_bytes(entries) if self.entries else None,
            SEEDS: _seeds_csv(self.fixed) if self.fixed else None,
            MATCHES: results_csv(self.fixed) if self.fixed else None,
        }
        return {in_season(self.key, name): data for name, data in files.items()}


def read_event(club: Club, key: str) -> Event:
    """An event as it is stored, under the players' names of today."""
    if key == club.new_event:
        return Event(key)
    folder = club.season_folder(key)
    settings, place_of = read_toml(folder / EVENT)
    for name, value in settings.items():
        if name not in _SETTINGS or not _SETTINGS[name](value):
            found = f"An event cannot have {name} = {quoted(str(value))}."
            raise Stop(error("bad-event", place_of(name), found, "Delete the line."))
    event = Event(key, **settings, entries=tuple(row[0] for row in _list(club, key, ENTRIES)))
    if not any((folder / name).exists() for name in (SEEDS, MATCHES)):
        return replace(event, seeded_by=QUALIFYING) if night_files(club, key) else event
    rows = _list(club, key, SEEDS)
    seeds = tuple(name for name, seed in rows if not seed.startswith(_MISSED))
    if len(seeds) < 2 or len({name for name, _ in rows}) < len(rows):
        found = "This must name two or more seeds, and nobody twice."
        remedy = "Put it back from a copy of the club, or undo the change that spoilt it."
        raise Stop(error("bad-event", Place(str(folder / SEEDS)), found, remedy))
    missed = tuple(name for name, _ in rows if name not in seeds)
    level = frozenset(name for name, seed in rows if seed == _LEVEL)
    bracket = Bracket(seeds, missed, event.best_of, level=level)
    return replace(event, fixed=with_results(bracket, folder / MATCHES, club.roster))


def events_of(club: Club, season: str, problems: list[Problem]) -> list[Event]:
    """A season's events. One that cannot be read is left out with a remark, and stops nothing."""
    events = []
    for key in club.event_names(season):
        try:
            events.append(read_event(club, key))
        except Stop as stop:
            problems += [one._replace(outcome="remark", stops=False) for one in stop.problems[:1]]
    return events


def champions_of(events: Sequence[Event]) -> tuple[tuple[str, str], ...]:
    """The name and the champion of each event that has one."""
    return tuple((event.name, event.champion) for event in events if event.champion)


def bracket_of(club: Club, event: Event, qualifying: Season) -> Bracket:
    """An event's bracket as it stands, or a stop that says why it has none yet."""
    if event.fixed:
        return event.fixed
    stored_as: dict[str, Choice] = {"season": event.season}
    qualify = event.qualify
    if event.seeded_by == QUALIFYING:
        if not qualifying.nights:
            found = f"{event.name} is seeded by a qualifying round, which has not been imported."
            raise Stop(error("bad-knockout", NOWHERE, found, "Import its sheet into the event."))
        ranking, stored_as = qualifying_ranking(qualifying), stored_as | {"event": event.name}
    else:
        is_by_season = event.seeded_by == SEASON
        ranking = _entered(
            event, check_season(club, event.season).season() if is_by_season else None
        )
        qualify = qualify or ("all" if event.entries else None)
    return seeded(ranking, qualify, event.best_of, stored_as=stored_as)


def qualifying_ranking(qualifying: Season) -> Ranking:
    """One session is ranked as a night is, and several by their sum."""
    nights = qualifying.nights
    if len(nights) == 1:
        return _pairs_in_order(qualifying.night_ranking(nights[0]))
    return _pairs_in_order(qualifying.ranking) if nights else _NOBODY


def with_missed_as_now(event: Event, qualifying: Season) -> Event:
    """The event, with those outside its fixed seeds in the qualifying order as it now stands."""
    if event.fixed is None or event.seeded_by != QUALIFYING:
        return event
    seeds = event.fixed.seeds
    rows = [r for r in qualifying_ranking(qualifying).rows if r.place and r.name not in seeds]
    level = frozenset(row.name for above, row in pairwise(rows) if row.place == above.place)
    missed = tuple(row.name for row in rows)
    return replace(event, fixed=replace(event.fixed, missed=missed, level=level))


def changed_seeds(club: Club, event: Event, ranked: Season) -> Iterator[Problem]:
    """The question, if the results that an event's fixed seeds went by now give others."""
    if event.fixed is None:
        return
    nights = ranked.nights[: event.seeded_after]
    # With no picks, those who were level may stand in either order.
    season = Season(nights, ranked.rules, ranked.guests)
    is_by_season = event.seeded_by == SEASON
    ranking = _entered(event, season) if is_by_season else qualifying_ranking(season)
    places = {row.name: row.place for row in ranking.rows if row.place}
    seeds = event.fixed.seeds
    order = sorted(places, key=lambda n: (places[n], seeds.index(n) if n in seeds else len(seeds)))
    now = (*order, *["nobody"] * len(seeds))[: len(seeds)]
    changes = [
        f"Seed {seed} would be {new}, and is {old}."
        for seed, (old, new) in enumerate(zip(seeds, now, strict=True), 1)
        if old != new
    ]
    if changes:
        yield question(
            "seeds-fixed",
            Place(str(club.season_folder(event.key) / SEEDS)),
            "\n".join([f"These results give {event.name} other seeds than it has.", *changes]),
            "Its matches have begun. To seed it afresh, take back their results first.",
            about=f"{event.name} {digest_of(now)[:6]}",
            right="Keep the bracket as it is",
        )


def _entered(event: Event, season: Season | None) -> Ranking:
    """The entrants in a season's order, and then by their lot any who have no place in it."""
    ranking = _pairs_in_order(season.ranking) if season and season.nights else _NOBODY
    if not event.entries:
        return ranking
    rows = [row for row in ranking.rows if row.place and row.name in event.entries]
    placed = {row.name for row in rows}
    others = (entrant for entrant in event.entries if entrant not in placed)
    for place, entrant in enumerate(others, len(ranking.rows) + 1):
        rows.append(Standing(place, tuple(split_partners(entrant)), NO_TOTALS))
    return replace(ranking, rows=rows)


def _list(club: Club, key: str, file: str) -> list[tuple[str, str]]:
    """Each entrant in one of an event's lists, with the cell beside their name."""
    path = club.season_folder(key) / file
    rows = read_list(path, ("player", "seed").__contains__)[1:] if path.exists() else []
    return [(entrant_called(club, cells[0]), "".join(cells[1:2])) for _, cells in rows]


def entrant_called(club: Club, typed: str) -> str:
    """A player or a fixed pair, as the roster has them today."""
    names = (club.roster.known_as(name) or name for name in split_partners(typed))
    return together(sorted(names, key=alphabetical))


def _pairs_in_order(ranking: Ranking) -> Ranking:
    """The ranking with each pair named as `entrant_called` does, whoever was typed first."""
    rows = [r._replace(players=tuple(sorted(r.players, key=alphabetical))) for r in ranking.rows]
    return replace(ranking, rows=rows)


def _seeds_csv(bracket: Bracket) -> bytes:
    rows: list[Sequence[object]] = [("Player", "Seed")]
    rows += [(name, seed) for seed, name in enumerate(bracket.seeds, 1)]
    rows += [(name, _LEVEL if name in bracket.level else _MISSED) for name in bracket.missed]
    return csv_bytes(rows)
