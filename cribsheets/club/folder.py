"""Opening a club: one command at a time, and never in the middle of a change.

It then has its settings, its roster, and its memory of what the secretary has told it.
"""

import errno
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from cribsheets.club import paths
from cribsheets.club.change import MARKER, contents, digest, next_number, roll_back
from cribsheets.club.paths import ANSWERS
from cribsheets.club.roster import Member, PlayerList, read_players
from cribsheets.club.settings import Settings, read_known_format, read_settings
from cribsheets.core.corrections import Correction
from cribsheets.core.decisions import Decisions
from cribsheets.core.disk import digest_of, left_in_icloud, need_downloaded, not_downloaded
from cribsheets.core.names import Roster, alphabetical, name_key
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, error, other_job, remark
from cribsheets.core.rules import Rules, read_rules
from cribsheets.core.wording import listed, quoted
from cribsheets.output.look import Look, read_logo

LOCK = f"{paths.HISTORY}/lock"
PATIENCE_SECONDS = 30.0

_ON_A_DATE = re.compile(r".+ on \d{4}-\d\d-\d\d( .+)?")
"""A name on one night, such as `Bob on 2026-11-03`."""
_A_DATE = re.compile(r"\d{4}-\d\d-\d\d")

_CODES_NOW = {  # What a club of format 2 calls some questions, and what they are called today.
    "running-totals": "season-so-far",
    "undated-totals": "summary-night",
    "undated-sheets": "one-night-or-two",
}
_MAPPINGS = ("answers", "columns", "same", "layouts", "sessions", "sheet_sessions")
_PAIRS = ("accepted", "kept")
"""These two lots of decisions, with `left_out` and `corrections`, are what answers.json holds."""


@dataclass(frozen=True)
class Club:
    """A club's settings and players, as they stood when it was opened."""

    folder: Path
    settings: Settings
    players: PlayerList
    memory: Decisions = field(default_factory=Decisions)
    new_event: str = ""
    """One that an import is about to start, and that has no folder yet."""
    event: str = ""
    """The one whose memory this is, if it is not the seasons'."""

    def within(self, season: str) -> "Club":
        """The club, with the memory that holds in a season or an event.

        An event may share a date with a night, so it keeps its own answers about dates.
        """
        event = season if paths.event_in(season) else ""
        if event == self.event:
            return self
        memory = _read_memory(self.folder)
        if event:
            memory = _by_dates(memory)[0] | _read_memory(self.season_folder(event))
        return replace(self, memory=memory, event=event)

    def remembering(self, memory: Decisions) -> dict[str, bytes]:
        """The files that change if this is to be its memory, by path within the club."""
        parts = {ANSWERS: memory}
        if self.event:
            (general, own), (_, of_the_seasons) = map(_by_dates, (memory, self.within("").memory))
            parts = {ANSWERS: general | of_the_seasons, paths.in_season(self.event, ANSWERS): own}
        had = {path: memory_bytes(_read_memory((self.folder / path).parent)) for path in parts}
        files = {path: memory_bytes(part) for path, part in parts.items()}
        return {path: data for path, data in files.items() if data != had[path]}

    @property
    def members(self) -> tuple[Member, ...]:
        return self.players.members

    @property
    def roster(self) -> Roster:
        return self.players.roster

    @property
    def history(self) -> Path:
        return self.folder / paths.HISTORY

    @property
    def inbox(self) -> Path:
        return self.folder / paths.INBOX

    @property
    def reports(self) -> Path:
        return self.folder / paths.REPORTS

    @property
    def look(self) -> Look:
        """Its colour, and its logo unless that is damaged, which must stop nothing."""
        with suppress(Stop, OSError):
            return Look(self.settings.colour, read_logo(self.folder / paths.LOGO))
        return Look(self.settings.colour)

    @property
    def logo_warnings(self) -> list[Problem]:
        """A warning, if it has a logo that cannot be used."""
        try:
            with suppress(FileNotFoundError):
                read_logo(self.folder / paths.LOGO)
        except (Stop, OSError):
            found = "This file cannot be used as a logo, so the pages have none."
            remedy = "Choose the logo again, or remove it."
            return [remark("bad-logo", Place(str(self.folder / paths.LOGO)), found, remedy)]
        return []

    def season_folder(self, season: str) -> Path:
        return self.folder / paths.SEASONS / season

    def season_names(self) -> list[str]:
        """In alphabetical order. A folder with nothing but hidden files is no season."""
        folders = (self.folder / paths.SEASONS).glob("[!.]*")
        names = [folder.name for folder in folders if any(folder.glob("[!.]*"))]
        return sorted(names, key=alphabetical)

    def event_names(self, season: str) -> list[str]:
        """A season's events, each like `2026-27/Spring Cup`, in alphabetical order."""
        files = self.season_folder(season).glob(f"*/{paths.EVENT}")
        return sorted((f"{season}/{file.parent.name}" for file in files), key=alphabetical)

    def seasons_and_events(self) -> list[str]:
        return [one for name in self.season_names() for one in (name, *self.event_names(name))]

    def find_season(self, wanted: str | None = None) -> str:
        """The season or event that is wanted, or else the current season, as its folder has it."""
        if wanted and "/" in wanted:
            season, _, event = wanted.partition("/")
            return self._find_event(self.find_season(season or None), event)
        names = self.season_names()
        name = self.settings.season if wanted is None else wanted
        for season in sorted(names, key=lambda season: season != name):
            if name_key(season) == name_key(name):
                return season
        place = self.settings.place_of("season") if wanted is None else Place()
        remedy = "Put the seasons folder back from a copy of the club."
        if names:
            remedy = f"Choose {listed(names, most=40, last='or')}."
        raise Stop(error("no-such-season", place, f"There is no season {quoted(name)}.", remedy))

    def _find_event(self, season: str, name: str) -> str:
        events = self.event_names(season)
        for event in (*events, self.new_event):
            if name_key(event) == name_key(f"{season}/{name}"):
                return event
        found = f"Season {season} has no event {quoted(name)}."
        remedy = f"Choose {listed(map(paths.event_in, events), last='or')}." if events else ""
        start = other_job("Start it", "event new", name, season=season)
        raise Stop(error("no-such-event", NOWHERE, found, remedy, start))

    def rules(self, season: str, overrides: Mapping[str, object] | None = None) -> Rules:
        if season == self.new_event:
            return self.rules(paths.season_in(season), overrides).for_an_event()
        path = self.season_folder(season) / paths.RULES
        with _offering_the_way_back(self.folder):
            if not path.exists():
                found = "The season's house rules are missing."
                remedy = "Copy the file from another season. An empty one means the standard rules."
                raise Stop(error("missing-file", Place(str(path)), found, remedy))
            return read_rules(path, overrides)


def read_club(folder: Path) -> Club:
    """The club as it stands. The caller holds the lock."""
    _need_seasons_downloaded(folder / paths.SEASONS)
    need_downloaded(folder / paths.PLAYERS)
    with _offering_the_way_back(folder):
        settings, players = read_settings(folder), read_players(folder / paths.PLAYERS)
    return Club(folder, settings, players, _read_memory(folder))


@contextmanager
def _offering_the_way_back(folder: Path) -> Iterator[None]:
    """If a file that cannot be used has shrunk or gone, its errors offer to put it back."""
    try:
        yield
    except Stop as stop:
        from cribsheets.club.damage import with_way_back  # Blank cards must not wait for it.

        stop.problems = tuple(with_way_back(folder, problem) for problem in stop.problems)
        raise


def _need_seasons_downloaded(seasons: Path) -> None:
    """Stop if iCloud has taken a season, or a part of one, off the disk."""
    need_downloaded(seasons)
    problems = [not_downloaded(path) for path in left_in_icloud(seasons)]
    for season in sorted([*seasons.glob("[!.]*"), *seasons.glob("[!.]*/[!.]*/")]):
        for path in left_in_icloud(season):
            if paths.SHEET_NAME.fullmatch(path.name):
                # Any sheet among the nights that cannot be counted has this one code.
                problems.append(not_downloaded(path)._replace(code="stray-sheet"))
            elif path.name in (paths.RULES, paths.EVENT):
                problems.append(not_downloaded(path))
    if problems:
        raise Stop(*problems)


def _need_known_format(folder: Path) -> None:
    """Stop at an unknown format. Settings that have shrunk go by their copy, to be put back."""
    try:
        read_known_format(folder)
    except Stop as stop:
        from cribsheets.club.damage import WRITTEN, shrunk_files

        if stop.problems[0].code == "later-format" or not any(shrunk_files(folder, paths.SETTINGS)):
            raise
        read_known_format(folder / WRITTEN)


@contextmanager
def opened(folder: Path) -> Iterator[Club]:
    """The club, which no other command reads or changes until the block ends."""
    with locked(folder):
        yield read_club(folder)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Hold the club's lock. A thread that holds it already may take it again."""
    _need_known_format(folder)
    need_downloaded(folder / MARKER)
    with ExitStack() as stack:
        try:
            (folder / paths.HISTORY).mkdir(exist_ok=True)
            lock = FileLock((folder / LOCK).resolve(), is_singleton=True)
            stack.enter_context(lock.acquire(timeout=PATIENCE_SECONDS))
        except Timeout:
            found = "cribsheets is using this club in another window."
            remedy = "Let it finish, or close its window, and try again."
            raise Stop(error("club-busy", Place(str(folder.resolve())), found, remedy)) from None
        except OSError as fault:
            # A club that we may not write to, such as a backup, can still be read.
            read_only = fault.errno in (errno.EACCES, errno.EPERM, errno.EROFS)
            if not read_only or (folder / MARKER).exists():
                raise
        roll_back(folder)
        yield


def state_token(folder: Path, others: Iterable[str] = ()) -> str:
    """Text that changes with any change to the club, by a command or by hand, or to `others`."""
    own = [folder / name for name in (paths.SETTINGS, paths.PLAYERS, paths.ANSWERS, paths.LOGO)]
    files: dict[tuple[str, ...], str | None] = {}
    # Hidden files come and go as a folder is looked at, and hold no results.
    seasons = folder / paths.SEASONS
    for path in [*own, *seasons.glob("*/[!.~]*"), *seasons.glob("*/*/[!.~]*")]:
        name = path.parts[len(folder.parts) :]
        files[name] = None
        with suppress(OSError):
            files[name] = digest(path.read_bytes())
    return digest_of([next_number(folder), *others, sorted(files.items())])[:32]


def out_of_date() -> Stop:
    found = "The club or a sheet has changed since this was shown to you. Nothing was done."
    return Stop(error("out-of-date", NOWHERE, found, "Look at it as it is now, and try again."))


def _by_dates(memory: Decisions) -> tuple[Decisions, Decisions]:
    """The answers that are about no date, and those that are about one."""

    def only(is_dated: bool) -> dict[str, Any]:
        def fits(subject: str) -> bool:
            return bool(_A_DATE.search(subject)) == is_dated

        said = {key: getattr(memory, key) for key in ("answers", "same", "sheet_sessions")}
        kept = {key: {one: own[one] for one in filter(fits, own)} for key, own in said.items()}
        return {**kept, "accepted": frozenset(one for one in memory.accepted if fits(one[1]))}

    return replace(memory, **only(is_dated=False)), Decisions(**only(is_dated=True))


def memory_bytes(memory: Decisions) -> bytes:
    """The file that holds those of the decisions which a club remembers."""
    lasting = {key: getattr(memory, key) for key in (*_MAPPINGS, *_PAIRS, "left_out")}
    lasting["corrections"] = [
        {key: value for key, value in asdict(one).items() if key != "address"}
        for one in memory.corrections
    ]
    filled = {key: value for key, value in lasting.items() if value}
    text = json.dumps(filled, indent=1, sort_keys=True, ensure_ascii=False, default=sorted)
    return f"{text}\n".encode()


def _read_memory(folder: Path) -> Decisions:
    """What the club remembers, which is nothing if it has no such file."""
    data = contents(folder / ANSWERS)
    if data is None:
        return Decisions()
    with suppress(ValueError, TypeError, AttributeError, KeyError):
        noted = json.loads(data)
        noted |= _from_format_2(noted)
        lasting: dict[str, Any] = {key: _pairs(noted.get(key, [])) for key in _PAIRS}
        lasting |= {key: dict(_pairs(noted.get(key, {}).items())) for key in _MAPPINGS}
        lasting["corrections"] = tuple(map(_correction, noted.get("corrections", [])))
        return Decisions(left_out=frozenset(map(_text, noted.get("left_out", []))), **lasting)
    found = "The file of the answers that you have given is damaged."
    remedy = (
        "Put it back from a copy. Or delete it: no result is lost, but you will be asked again."
    )
    raise Stop(error("bad-settings", Place(str(folder / ANSWERS)), found, remedy))


def _from_format_2(noted: Mapping[str, Any]) -> dict[str, Any]:
    """What a club of format 2 remembers under other names."""
    accepted = [(_CODES_NOW.get(code, code), about) for code, about in noted.get("accepted", [])]
    # An answer with no date was for one import only.
    meant = {key: who for key, who in noted.get("meant", {}).items() if _ON_A_DATE.fullmatch(key)}
    return {
        "accepted": accepted,
        "same": meant | noted.get("same", {}),
        "kept": [*noted.get("kept", []), *noted.get("gone", [])],
    }


def _correction(noted: Mapping[str, Any]) -> Correction:
    parts: dict[str, Any] = {key: int(noted[key]) for key in ("games", "copies", "nth")}
    parts |= {key: tuple(map(_text, noted[key])) for key in ("players", "night_rows")}
    parts |= {key: _text(value) for key, value in noted.items() if key not in parts}
    if not 0 <= parts["nth"] < parts["copies"]:
        raise ValueError(noted)
    return Correction(**parts)


def _pairs(pairs: Any) -> frozenset[tuple[str, str]]:
    return frozenset((_text(first), _text(second)) for first, second in pairs)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value
