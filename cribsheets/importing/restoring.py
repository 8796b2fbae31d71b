"""Choosing between a club's file and another version: as last written, or a conflicted copy."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cribsheets.club.change import changes_made, contents
from cribsheets.club.damage import WRITTEN, as_written, conflicted_copies, is_cut_short, loss
from cribsheets.club.folder import locked
from cribsheets.club.night_names import night_file
from cribsheets.club.past import must_keep_titles
from cribsheets.club.paths import HISTORY, MAIL_LOGS, PLAYERS, SETTINGS, need_club
from cribsheets.club.roster import Member, PlayerList, players_in, read_players
from cribsheets.club.saving import OPT_OUTS, readable_roster, save_change
from cribsheets.club.settings import read_settings, settings_from
from cribsheets.club.sheet_log import forgetting, log_bytes, log_path, read_log
from cribsheets.core.disk import read_file, write_files
from cribsheets.core.problems import Place, Stop, error
from cribsheets.core.request import Request
from cribsheets.core.rules import read_toml
from cribsheets.members.merging import merged
from cribsheets.report.refreshing import Done, refresh_reports


def restore(request: Request, file: Path, discard: bool = False) -> Done:
    """Bring back the other version of a file, or `discard` it. The path is within the club."""
    folder, path = need_club(request.club), file.as_posix()
    with locked(folder):
        if original := conflicted_copies(folder).get(path):
            what = _settle_copy(folder, path, original, discard, request)
        else:
            what = _settle_loss(folder, path, discard, request)
        return Done([f"Done: {what}."], refresh_reports(folder, request))


def _settle_loss(folder: Path, path: str, discard: bool, request: Request) -> str:
    """Put back or accept a file that has shrunk, and return what the history calls that."""
    is_inside = not Path(path).is_absolute() and ".." not in Path(path).parts
    written = (is_inside and as_written(folder, path)) or b""
    night = night_file(Path(path).name)
    # A night may have gone before any copy was kept of it.
    was_stored = night and any(path in change.files for change in changes_made(folder))
    now = contents(folder / path) if written or was_stored else None
    if not (loss(path, now, written) or (discard and was_stored and now is None)):
        found = "This file has not shrunk, and is not a second copy of one of the club's."
        remedy = "Name it as it stands within the club's folder, like players.csv."
        raise Stop(error("nothing-to-restore", Place(path), found, remedy))
    if discard:
        if path == SETTINGS:
            read_settings(folder)  # With bad settings there would be no undo.
        what, new = f"Accept {path} as it is", now
    else:
        what, new = f"Put back {path}", _put_back(folder, path, now, written)
    must_keep_titles(folder, {path: new}, request, {path: written} if discard and written else None)
    # Nobody ends an opt-out by cutting a file short.
    is_cut_roster = path == PLAYERS and is_cut_short(now or b"", written)
    members = readable_roster(folder, written).members if is_cut_roster else ()
    save_change(folder, what, {path: new, f"{WRITTEN}/{path}": new}, opted_out=members)
    # The copy may be from before a correction was imported.
    if night and not discard:
        season = "/".join(Path(path).parts[1:-1])
        log = forgetting(read_log(folder, season), night.date)
        write_files({folder / log_path(season): log_bytes(log)})
    return what


def _put_back(folder: Path, path: str, now: bytes | None, written: bytes) -> bytes:
    """The file as it was written. A roster keeps all that has been added to it since."""
    if path != PLAYERS or not now or is_cut_short(now, written):
        return written
    try:
        players = players_in(now, folder / path)
    except Stop:
        return written
    old = players_in(written, folder / path)
    if len(players.headings) < len(old.headings):
        in_our_columns = tuple(replace(member, others={}) for member in players.members)
        players = PlayerList(in_our_columns, old.headings)
    for member in old.members:
        row = next(filter(None, map(players.find, member.spellings)), None)
        if row is None:
            players = players.adding(member)
            continue
        whole = replace(
            merged(member, row),
            aliases=(*row.aliases, *(name for name in member.aliases if not players.find(name))),
            guest=row.guest or member.guest,
            brought_forward=row.brought_forward or member.brought_forward,
        )
        players = players.changing(row, whole)
    return players.to_bytes()


def _settle_copy(folder: Path, copy: str, original: str, discard: bool, request: Request) -> str:
    """Use or set aside a conflicted copy, and return what the history calls that."""
    files: dict[str, bytes | None] = {copy: None}
    members = _members_in(folder / copy) if original in (PLAYERS, OPT_OUTS) else ()
    if discard or original.startswith(f"{HISTORY}/"):
        what = f"Set aside {copy}"
        if original.startswith(f"{MAIL_LOGS}/"):
            files[original] = _both_logs(folder / original, folder / copy)
        if members:
            files[PLAYERS] = contents(folder / PLAYERS)  # It gains the copy's opt-outs.
    else:
        what = f"Use {copy} as {Path(original).name}"
        if original == SETTINGS:
            settings_from(*read_toml(folder / copy))  # With bad settings there would be no undo.
        files[original] = contents(folder / copy)
        must_keep_titles(folder, files, request, {copy: None})
    save_change(folder, what, files, opted_out=members)
    return what


def _members_in(copy: Path) -> Sequence[Member]:
    """Whom a copy of the roster lists. One that cannot be read may hide an opt-out."""
    try:
        return read_players(copy).members if read_file(copy).strip() else ()
    except Stop as stop:
        remedy = "Look in it for anyone who asked for no email. Then move it out of the club."
        raise Stop(stop.problems[0]._replace(remedy=remedy, answers=())) from None


def _both_logs(one: Path, other: Path) -> bytes:
    """Every whole line of two logs, in order of time, which is what each line starts with."""
    lines = [line for log in (one, other) for line in read_file(log).splitlines(keepends=True)]
    whole = dict.fromkeys(line for line in lines if line.endswith(b"\n"))
    return b"".join(sorted(whole, key=lambda line: line.partition(b",")[0]))
