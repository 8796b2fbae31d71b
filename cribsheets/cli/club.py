"""The commands that keep a club: night, undo, restore, season, pick, look, init and desk."""

import sys
from dataclasses import replace
from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.output import say, show, show_done, show_problems, show_result, show_sentences
from cribsheets.core.request import Request
from cribsheets.core.wording import all_listed, listed, quoted
from cribsheets.output.table import TEXT, Column, Table
from cribsheets.output.terminal import table_lines

_NIGHT_KEYS = ("night", "date", "session", "players", "winner", "file")

_SECONDS_TO_FAIL = 3


@click.group("night", epilog="Example: cribsheets night move 2025-09-17 2026-09-17")
def night_command() -> None:
    """List the season's nights, or move or remove one."""


@options.command("list", "night list", night_command)
@options.club
@options.season
@options.output_format
def _list_nights(request: Request) -> None:
    """List the nights and their winners."""
    from cribsheets.importing.repairs import list_nights

    nights, warnings = list_nights(request)
    show_problems(warnings)
    rows, cells = [], []
    for called, files, players, winners in nights:
        session, winner = called.session or None, all_listed(winners) or None
        rows.append((called.name, str(called.date), session, players, winner, files[0]))
        cells.append((called.name, players, winner))
    columns = [Column("Night", TEXT), Column("Players"), Column("Winner", TEXT)]
    lines = table_lines(Table("Nights", columns, cells))
    show_result(lines if nights else ["The season has no nights yet."], _NIGHT_KEYS, rows)


@options.command("move", 'night move last "2026-11-10 evening"', night_command)
@click.argument("old")
@click.argument("new")
@options.club
@options.season
@options.date_order
@options.accept
def move(request: Request, old: str, new: str) -> None:
    """Give a night another date, or a session. Its picks go with it."""
    from cribsheets.importing.repairs import move_night

    show_done(move_night(request, old, new))


@options.command("remove", "night remove 2026-09-17", night_command)
@click.argument("date")
@options.club
@options.season
@options.date_order
@options.accept
def remove(request: Request, date: str) -> None:
    """Take a night out of the season, with its picks. Undo brings it back."""
    from cribsheets.importing.repairs import remove_night

    show_done(remove_night(request, date), "To bring it back, run: cribsheets undo")


@options.command("undo", "undo")
@options.club
@options.accept
def undo_command(request: Request) -> None:
    """Take back the last change to the club. Run it again for the one before."""
    from cribsheets.importing.undoing import undo_last

    show_done(undo_last(request))


@options.command("restore", "restore players.csv")
@click.argument("file", type=options.PATH)
@click.option("--discard", is_flag=True, help="Keep the club's file, and let the other version go.")
@options.club
@options.accept
def restore_command(request: Request, file: Path, discard: bool) -> None:
    """Put back a file that has shrunk, or use a conflicted copy.

    Name FILE as it stands within the club's folder. A check names each such file.
    """
    from cribsheets.importing.restoring import restore

    show_done(restore(request, file, discard))


@click.group("season", epilog="Example: cribsheets season new 2027-28")
def season_command() -> None:
    """List the club's seasons, or start the next."""


@options.command("list", "season list", season_command)
@options.club
@options.output_format
def _list_seasons(request: Request) -> None:
    """List the seasons and their champions."""
    from cribsheets.seasons.seasons import ListedSeason, list_seasons, seasons_table

    seasons, warnings = list_seasons(request)
    show_problems(warnings)
    show_result(table_lines(seasons_table(seasons)), ListedSeason._fields, seasons)


@options.command("new", "season new 2027-28", season_command)
@click.argument("name")
@options.club
def new(request: Request, name: str) -> None:
    """Finish this season, and start one with the same rules."""
    from cribsheets.club.paths import RULES, in_season, need_club, season_name
    from cribsheets.seasons.seasons import new_season

    started = new_season(request, name)
    *sentences, last = started.sentences
    rules_file = need_club(request.club) / in_season(season_name(name), RULES)
    show_done(started._replace(sentences=[*sentences, f"{last.removesuffix('.')}: {rules_file}"]))


@options.command("pick", 'pick "Ada Quill" "Ben Okoro" --night last')
@click.argument("names", nargs=-1, required=True, metavar="NAME NAME...")
@options.club
@options.season
@options.night
@options.date_order
def pick_command(request: Request, names: tuple[str, ...]) -> None:
    """Record the organizer's order for players who are level.

    Name everyone in the tie, best first. Without --night, it is a tie in the season.
    """
    if len(names) < 2:
        raise click.UsageError("Name at least two players, best first.")
    from cribsheets.seasons.pick import record_pick

    show_done(record_pick(request, names))


@options.command("look", "look --logo badge.jpg --colour 7a1f2b")
@click.option("--logo", type=options.PATH, metavar="FILE", help="A PNG, JPEG or GIF picture.")
@click.option("--no-logo", is_flag=True, help="Remove the logo.")
@click.option("--colour", metavar="HEX", help="Red, green and blue, as in 1b4332.")
@options.club
def look_command(request: Request, logo: Path | None, no_logo: bool, colour: str | None) -> None:
    """Set the logo and the colour of the club's pages."""
    if (logo and no_logo) or not (logo or no_logo or colour is not None):
        raise click.UsageError("Give --colour, or one of --logo and --no-logo.")
    from cribsheets.output.look import read_logo
    from cribsheets.seasons.settings import change_settings

    picture = read_logo(logo) if logo else b"" if no_logo else None
    show_done(change_settings(request, {} if colour is None else {"colour": colour}, picture))


@options.command("init", 'init riverside --name "Riverside Peggers"')
@click.argument("folder", type=options.PATH, default=".", metavar="[DIR]")
@click.option("--name", metavar="TEXT", help="The club's name (default: the folder's).")
@click.option("--season", metavar="NAME", help="The first season's name (default: like 2026-27).")
@options.rules
@options.date_order
@options.paper
def init_command(request: Request, folder: Path, name: str | None, season: str | None) -> None:
    """Start a club folder, to keep its nights season after season.

    In a folder that is a club already, init only adds or repairs the files to double-click.
    """
    from cribsheets.club.paths import SETTINGS
    from cribsheets.club.settings import read_known_format
    from cribsheets.club.starting import mend_launchers, start_club

    is_bare = name is None and not (season or request.rules or request.overrides or request.paper)
    if (folder / SETTINGS).exists() and is_bare and not request.decided.date_order:
        read_known_format(folder)
        if files := listed(map(quoted, mend_launchers(folder))):
            show_sentences([f"This folder is already a club. Added {files} for this computer."])
            return
    *sentences, at_the_desk = start_club(folder, name, replace(request, season=season)).sentences
    show_sentences([*sentences, "Or, in that folder, run: cribsheets import", at_the_desk])


@options.command("desk", "desk")
@options.club
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any free one."
)
@click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")
def desk_command(request: Request, port: int, no_open: bool) -> None:
    """Keep the club from a page in your browser.

    The page is served by this computer, and only to it. Outside a club it offers to start one.
    """
    from cribsheets.club.paths import find_club
    from cribsheets.desk.register import Register

    found = find_club(request.club)
    folder = found.resolve() if found else None
    register = Register(Path(click.get_app_dir("cribsheets")))
    if address := register.running_desk(folder, port):
        _announce(address, "The desk is already open, at that address.", no_open)
        return

    from cribsheets.desk.server import listening

    with listening(folder, port, register, _open_file) as desk:
        advice = 'Leave this window open. When you have finished, press "Close the desk" there.'
        _announce(desk.address, f"The desk is open, at that address.\n{advice}", no_open)
        desk.wait_until_closed()
    say("The desk is closed.")


def _announce(address: str, words: str, no_open: bool) -> None:
    import threading
    import webbrowser

    show([address])
    say(words)
    if not no_open:
        # Some browsers do not return until their window is closed.
        opening = threading.Thread(target=webbrowser.open, args=[address], daemon=True)
        opening.start()
        opening.join(timeout=5)


def _open_file(path: Path) -> bool:
    """Whether the computer opened it. On Linux only waiting tells, and success may never return."""
    import threading

    statuses: list[int] = []
    wait = sys.platform not in ("win32", "darwin")
    opening = threading.Thread(
        target=lambda: statuses.append(click.launch(str(path), wait=wait)), daemon=True
    )
    opening.start()
    opening.join(timeout=_SECONDS_TO_FAIL)
    return not any(statuses)
