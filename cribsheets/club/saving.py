"""Saving a change to a club, together with what every change must see to.

The club becomes the newest format, each finished season has its guests, nobody's opt-out is lost,
and there is a copy of each file by which to notice damage.
"""

import tomllib
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.change import Change, Files, commit, contents
from cribsheets.club.damage import WRITTEN, as_written, is_watched, loss, watched_files
from cribsheets.club.folder import read_club
from cribsheets.club.paths import (
    EVENT,
    GUESTS,
    HISTORY,
    MAIL_LOGS,
    PLAYERS,
    REPORTS,
    RULES,
    SEASONS,
    SETTINGS,
    in_season,
)
from cribsheets.club.roster import Member, PlayerList, players_in
from cribsheets.club.season_lists import guests_bytes, roster_in
from cribsheets.club.settings import FORMAT, must_hold_no_password, read_settings
from cribsheets.core.disk import decode, read_file, write_files
from cribsheets.core.names import name_key
from cribsheets.core.problems import NOWHERE, Stop
from cribsheets.output.own_files import is_hers

OPT_OUTS = f"{HISTORY}/opt-outs.csv"
"""Those who asked for no email and are off the roster, should they come back to it."""


class OptOuts(NamedTuple):
    players: PlayerList
    absent: PlayerList
    """Those who have opted out, and are not among the players."""


def save_change(
    folder: Path,
    what: str,
    files: Files,
    undoes: int | None = None,
    opted_in: Collection[str] = (),
    opted_out: Iterable[Member] = (),
) -> Change:
    """Make a change. The caller holds the club's lock.

    Only the members who are named as `opted_in` can lose an opt-out by it.
    """
    text, settings = "", {}
    with suppress(Stop, tomllib.TOMLDecodeError):  # An undo may bring damaged settings back.
        text = decode(files.get(SETTINGS) or read_file(folder / SETTINGS), NOWHERE)
        settings = tomllib.loads(text)
    whole = dict(files)
    if "season" in settings:
        whole = {**_guest_lists(folder, str(settings["season"]), files), **files}
        if settings.get("format") != FORMAT:
            whole[SETTINGS] = _in_the_newest_format(text)
    if PLAYERS in files:
        wanted = readable_roster(folder, files[PLAYERS])
        players, absent = with_opt_outs(folder, wanted, opted_in, opted_out)
        if players != wanted:
            whole[PLAYERS] = players.to_bytes()
        if absent != _absent(folder):
            whole[OPT_OUTS] = absent.to_bytes()
    change = commit(folder, what, {**_copies(folder, whole), **whole}, undoes)
    for gone in (Path(path) for path, data in files.items() if data is None):
        if gone.name == EVENT:
            _clear_reports(folder / REPORTS / gone.parent.relative_to(SEASONS))
    return change


def _clear_reports(reports: Path) -> None:
    """Delete the reports of an event that has gone, but for any that she has changed."""
    with suppress(OSError):  # One may be open, and the change stands all the same.
        for path in filterfalse(is_hers, sorted(reports.iterdir())):
            path.unlink()
        reports.rmdir()


def keep_copies(folder: Path) -> None:
    """Renew the copy of each file that was edited and has not shrunk. The caller holds the lock.

    This is no change to the club: there is nothing to undo, and no page goes out of date.
    """
    with suppress(Stop, OSError):  # A club that we may not write to can still be read.
        # A mailing copies its own log, which may be growing.
        had = [path for path in watched_files(folder / WRITTEN) if not path.startswith(MAIL_LOGS)]
        wanted = {OPT_OUTS, *(f"{WRITTEN}/{path}" for path in had)}
        copies = _copies(folder, {}).items()
        write_files({folder / path: new for path, new in copies if new and path in wanted})


def is_upkeep(change: Change, path: str) -> bool:
    """Whether a change wrote this file only as every change would, so that an undo leaves it."""
    if path.startswith(f"{WRITTEN}/") or Path(path).name == GUESTS:
        return change.files[path][0] is None
    return path.startswith(f"{HISTORY}/")


def _guest_lists(folder: Path, current: str, files: Files) -> Files:
    """A list for each finished season that lacks one, and none for the season that is on."""
    lists: dict[str, bytes | None] = {}
    with suppress(Stop):  # The change may be the one that mends the roster or the settings.
        club = read_club(folder)
        for season in club.season_names():
            has_one = (club.season_folder(season) / GUESTS).exists()
            if name_key(season) == name_key(current):
                if has_one:
                    lists[in_season(season, GUESTS)] = None
            # A season whose rules are going is itself being taken back.
            elif not has_one and files.get(in_season(season, RULES), b"") is not None:
                lists[in_season(season, GUESTS)] = guests_bytes(roster_in(club, season).guests)
    return lists


def _in_the_newest_format(text: str) -> bytes:
    import tomlkit  # Most changes need not wait for it to load.

    settings = tomlkit.parse(text)
    settings["format"] = FORMAT
    return tomlkit.dumps(settings).encode()


def with_opt_outs(
    folder: Path, players: PlayerList, opted_in: Collection[str] = (), others: Iterable[Member] = ()
) -> OptOuts:
    """A roster that is to be saved, with every opt-out that the club knows of."""
    now = readable_roster(folder, contents(folder / PLAYERS))
    written = readable_roster(folder, as_written(folder, PLAYERS))
    deleted_by_hand = [member for member in written.members if not _rows_of(member, now)]
    absent = PlayerList()
    for member in (*now.members, *others, *deleted_by_hand, *_absent(folder).members):
        if member.send_email or member.name in opted_in:
            continue
        rows = _rows_of(member, players) or _newcomers_at(member.email, players, now)
        for row in rows:
            players = players.changing(row, replace(row, send_email=False))
        if not rows and not _rows_of(member, absent):
            known_by = Member(member.name, member.email, member.aliases, send_email=False)
            absent = absent.adding(known_by)
    return OptOuts(players, absent)


def _absent(folder: Path) -> PlayerList:
    return readable_roster(folder, contents(folder / OPT_OUTS))


def _rows_of(member: Member, players: PlayerList) -> Sequence[Member]:
    """Whoever goes by one of this member's names."""
    return [row for row in map(players.find, member.spellings) if row]


def _newcomers_at(address: str, players: PlayerList, before: PlayerList) -> Sequence[Member]:
    """Those who come onto the roster with this address, though under another name."""
    sharing = (row for row in players.members if row.email.casefold() == address.casefold())
    return [row for row in sharing if address and not _rows_of(row, before)]


def readable_roster(folder: Path, data: bytes | None) -> PlayerList:
    """The members in a version of the roster. Nobody, if it cannot be read."""
    with suppress(Stop):
        return players_in(data or b"", folder / PLAYERS)
    return PlayerList()


def _copies(folder: Path, files: Files) -> Files:
    """What changes in history/written. The copy of a shrunk file stays until she has decided."""
    copies = {}
    for path in {*watched_files(folder), *filter(is_watched, files)}:
        now, written = contents(folder / path), as_written(folder, path)
        new = files.get(path, now)
        is_still_shrunk = new is not None and loss(path, now, written) and loss(path, new, written)
        if new != written and not is_still_shrunk:
            copies[f"{WRITTEN}/{path}"] = new
    if f"{WRITTEN}/{PLAYERS}" in copies and PLAYERS not in files:
        # The old copy may be all that knows of an opt-out, whose row was typed over.
        absent, roster = _absent(folder), readable_roster(folder, contents(folder / PLAYERS))
        for member in with_opt_outs(folder, roster).absent.members:
            absent = absent if _rows_of(member, absent) else absent.adding(member)
        if absent != _absent(folder):
            copies[OPT_OUTS] = absent.to_bytes()
    if SETTINGS not in files:
        try:  # No password may be copied into the history, and faulty settings may hide one.
            must_hold_no_password(folder)
            read_settings(folder)
        except Stop:
            copies.pop(f"{WRITTEN}/{SETTINGS}", None)
    return dict(sorted(copies.items()))
