from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.club_output import show_done
from cribsheets.cli.output import show, show_rows
from cribsheets.names import alphabetical
from cribsheets.output.terminal import table
from cribsheets.request import Request

KEYS = ("name", "email", "also_known_as")


@click.group("players", epilog="Example: cribsheets players import members.xlsx")
def command() -> None:
    """Keep the roster: names, addresses and other spellings."""


@command.command("list", epilog="Example: cribsheets players list --format csv")
@options.club
@options.output_format
@options.pass_request
def list_(request: Request, output_format: str) -> None:
    """List everyone on the roster."""
    from cribsheets.club.folder import opened
    from cribsheets.club.paths import need_club

    with opened(need_club(request.club)) as club:
        members = sorted(club.members, key=lambda member: alphabetical(member.name))
    if output_format != "table":
        rows = [{key: getattr(member, key) or None for key in KEYS} for member in members]
        show_rows(rows, KEYS, output_format)
        return
    cells = [(m.name + " (guest)" * m.guest, m.email, "; ".join(m.aliases)) for m in members]
    show(table(["Name", "Email", "Also known as"], cells, "<<<"))


@command.command(
    "add", epilog='Example: cribsheets players add "Ada Quill" --email ada@example.org'
)
@click.argument("name")
@click.option("--email", metavar="ADDRESS", help="Where to send the standings.")
@options.club
@options.pass_request
def add(request: Request, name: str, email: str | None) -> None:
    """Add a player, or give one an address."""
    from cribsheets.members.players import add_player

    show_done(add_player(request, name, email))


@command.command("import", epilog="Example: cribsheets players import members.xlsx")
@click.argument("file", type=options.PATH)
@click.option(
    "--tab", "tabs", multiple=True, metavar="NAME", help="Read only this tab. Repeatable."
)
@options.club
@options.pass_request
def import_(request: Request, file: Path, tabs: tuple[str, ...]) -> None:
    """Add the names and addresses in a membership list."""
    from cribsheets.members.players import import_players

    show_done(import_players(request, file, tabs))


@command.command("rename", epilog='Example: cribsheets players rename "Ada Quill" "Ada Marsh"')
@click.argument("old")
@click.argument("new")
@options.club
@options.pass_request
def rename(request: Request, old: str, new: str) -> None:
    """Change a player's name, in every season."""
    from cribsheets.members.players import rename_player

    show_done(rename_player(request, old, new))


@command.command("merge", epilog='Example: cribsheets players merge "Benny" "Ben Okoro"')
@click.argument("gone", metavar="FROM")
@click.argument("kept", metavar="INTO")
@options.club
@options.pass_request
def merge(request: Request, gone: str, kept: str) -> None:
    """Make two names one player, in every season."""
    from cribsheets.members.players import merge_players

    show_done(merge_players(request, gone, kept))
