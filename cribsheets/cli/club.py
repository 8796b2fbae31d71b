"""The commands that keep a club: init, look, night, season, pick, undo and restore."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribsheets.cli import options
from cribsheets.cli.club_output import show_done, show_sentences
from cribsheets.cli.output import show, show_problems, show_rows
from cribsheets.core.request import Request
from cribsheets.core.wording import all_listed, listed, quoted
from cribsheets.output.terminal import table, table_lines

if TYPE_CHECKING:
    from cribsheets.importing.repairs import StoredNight

_NIGHT_KEYS = ("night", "date", "session", "players", "winner", "file")


@click.group("night", epilog="Example: cribsheets night move 2025-09-17 2026-09-17")
def night_command() -> None:
    """List the season's nights, or move or remove one."""


@night_command.command("list", epilog="Example: cribsheets night list")
@options.club
@options.season
@options.output_format
@options.pass_request
def _list_nights(request: Request, output_format: str) -> None:
    """List the nights and their winners."""
    from cribsheets.importing.repairs import list_nights

    nights, warnings = list_nights(request)
    show_problems(warnings)
    rows = [_row(night) for night in nights]
    if output_format != "table":
        show_rows(rows, _NIGHT_KEYS, output_format)
    elif rows:
        cells = [[row["night"], row["players"], row["winner"]] for row in rows]
        show(table(["Night", "Players", "Winner"], cells, "<><"))
    else:
        show(["The season has no nights yet."])


def _row(night: "StoredNight") -> dict[str, object]:
    called, winner = night.called, all_listed(night.winners)
    values = (called.name, str(called.date), called.session or None, night.players, winner or None)
    return dict(zip(_NIGHT_KEYS, (*values, night.files[0]), strict=True))


@night_command.command("move", epilog='Example: cribsheets night move last "2026-11-10 evening"')
@click.argument("old")
@click.argument("new")
@options.club
@options.season
@options.date_order
@options.accept
@options.pass_request
def move(request: Request, old: str, new: str) -> None:
    """Give a night another date, or a session. Its picks go with it."""
    from cribsheets.importing.repairs import move_night

    show_done(move_night(request, old, new))


@night_command.command("remove", epilog="Example: cribsheets night remove 2026-09-17")
@click.argument("date")
@options.club
@options.season
@options.date_order
@options.accept
@options.pass_request
def remove(request: Request, date: str) -> None:
    """Take a night out of the season, with its picks. Undo brings it back."""
    from cribsheets.importing.repairs import remove_night

    show_done(remove_night(request, date), "To bring it back, run: cribsheets undo")


@click.command("undo", epilog="Example: cribsheets undo")
@options.club
@options.accept
@options.pass_request
def undo_command(request: Request) -> None:
    """Take back the last change to the club. Run it again for the one before."""
    from cribsheets.importing.undoing import undo_last

    show_done(undo_last(request))


@click.command("restore", epilog="Example: cribsheets restore players.csv")
@click.argument("file", type=options.PATH)
@click.option("--discard", is_flag=True, help="Keep the club's file, and let the other version go.")
@options.club
@options.accept
@options.pass_request
def restore_command(request: Request, file: Path, discard: bool) -> None:
    """Put back a file that has shrunk, or use a conflicted copy.

    Name FILE as it stands within the club's folder. A check names each such file.
    """
    from cribsheets.importing.restoring import restore

    show_done(restore(request, file, discard))


@click.group("season", epilog="Example: cribsheets season new 2027-28")
def season_command() -> None:
    """List the club's seasons, or start the next."""


@season_command.command("list", epilog="Example: cribsheets season list")
@options.club
@options.output_format
@options.pass_request
def _list_seasons(request: Request, output_format: str) -> None:
    """List the seasons and their champions."""
    from cribsheets.seasons.seasons import ListedSeason, list_seasons, seasons_table

    seasons, warnings = list_seasons(request)
    show_problems(warnings)
    if output_format == "table":
        show(table_lines(seasons_table(seasons)))
    else:
        show_rows([season._asdict() for season in seasons], ListedSeason._fields, output_format)


@season_command.command("new", epilog="Example: cribsheets season new 2027-28")
@click.argument("name")
@options.club
@options.pass_request
def new(request: Request, name: str) -> None:
    """Finish this season, and start one with the same rules."""
    from cribsheets.club.paths import RULES, in_season, need_club, season_name
    from cribsheets.seasons.seasons import new_season

    started = new_season(request, name)
    *sentences, last = started.sentences
    rules_file = need_club(request.club) / in_season(season_name(name), RULES)
    show_done(started._replace(sentences=[*sentences, f"{last.removesuffix('.')}: {rules_file}"]))


@click.command("pick", epilog='Example: cribsheets pick "Ada Quill" "Ben Okoro" --night last')
@click.argument("names", nargs=-1, required=True, metavar="NAME NAME...")
@options.club
@options.season
@options.night
@options.date_order
@options.pass_request
def pick_command(request: Request, names: tuple[str, ...]) -> None:
    """Record the organizer's order for players who are level.

    Name everyone in the tie, best first. Without --night, it is a tie in the season.
    """
    if len(names) < 2:
        raise click.UsageError("Name at least two players, best first.")
    from cribsheets.seasons.pick import record_pick

    show_done(record_pick(request, names))


@click.command("look", epilog="Example: cribsheets look --logo badge.jpg --colour 7a1f2b")
@click.option("--logo", type=options.PATH, metavar="FILE", help="A PNG, JPEG or GIF picture.")
@click.option("--no-logo", is_flag=True, help="Remove the logo.")
@click.option("--colour", metavar="HEX", help="Red, green and blue, as in 1b4332.")
@options.club
@options.pass_request
def look_command(request: Request, logo: Path | None, no_logo: bool, colour: str | None) -> None:
    """Set the logo and the colour of the club's pages."""
    if (logo and no_logo) or not (logo or no_logo or colour is not None):
        raise click.UsageError("Give --colour, or one of --logo and --no-logo.")
    from cribsheets.output.look import read_logo
    from cribsheets.seasons.settings import change_settings

    picture = read_logo(logo) if logo else b"" if no_logo else None
    show_done(change_settings(request, {} if colour is None else {"colour": colour}, picture))


@click.command("init", epilog='Example: cribsheets init riverside --name "Riverside Peggers"')
@click.argument("folder", type=options.PATH, default=".", metavar="[DIR]")
@click.option("--name", metavar="TEXT", help="The club's name (default: the folder's).")
@click.option("--season", metavar="NAME", help="The first season's name (default: like 2026-27).")
@options.rules
@options.date_order
@options.paper
@options.pass_request
def init_command(request: Request, folder: Path, name: str | None, season: str | None) -> None:
    """Start a club folder, to keep its nights season after season.

    In a folder that is a club already, init only adds or repairs the files to double-click.
    """
    from cribsheets.club.paths import SETTINGS
    from cribsheets.club.settings import read_known_format
    from cribsheets.club.starting import mend_launchers, start_club

    options_given = (
        season,
        request.rules,
        request.overrides,
        request.paper,
        request.decided.date_order,
    )
    if (folder / SETTINGS).exists() and name is None and not any(options_given):
        read_known_format(folder)
        if files := listed(map(quoted, mend_launchers(folder))):
            show_sentences([f"This folder is already a club. Added {files} for this computer."])
            return
    *sentences, at_the_desk = start_club(folder, name, replace(request, season=season)).sentences
    show_sentences([*sentences, "Or, in that folder, run: cribsheets import", at_the_desk])
