from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.output import show_done, show_refreshed, show_result, show_sentences
from cribsheets.core.names import alphabetical
from cribsheets.core.request import Request
from cribsheets.output.table import TEXT, Column, Table
from cribsheets.output.terminal import table_lines

KEYS = ("name", "email", "also_known_as")


@click.group("players", epilog="Example: cribsheets players import members.xlsx")
def players_command() -> None:
    """Keep the roster: names, addresses and other spellings."""


@options.command("list", "players list --format csv", players_command)
@options.club
@options.output_format
def list_(request: Request) -> None:
    """List everyone on the roster."""
    from cribsheets.club.folder import opened
    from cribsheets.club.paths import need_club

    with opened(need_club(request.club)) as club:
        members = sorted(club.members, key=lambda member: alphabetical(member.name))
    columns = [Column(heading, TEXT) for heading in ("Name", "Email", "Also known as")]
    rows = [
        (f"{one.name} (guest)" if one.guest else one.name, one.email, "; ".join(one.aliases))
        for one in members
    ]
    values = ([getattr(member, key) or None for key in KEYS] for member in members)
    show_result(table_lines(Table("Players", columns, rows)), KEYS, values)


@options.command("add", 'players add "Ada Quill" --email ada@example.org', players_command)
@click.argument("name")
@click.option("--email", metavar="ADDRESS", help="Where to send the standings.")
@options.accept
@options.club
def add(request: Request, name: str, email: str | None) -> None:
    """Add a player, or give one an address."""
    from cribsheets.members.players import add_player

    show_done(add_player(request, name, email))


@options.command("import", "players import members.xlsx", players_command)
@click.argument("file", type=options.PATH)
@options.tab
@options.who
@options.accept
@options.club
def import_(request: Request, file: Path) -> None:
    """Add the names and addresses in a membership list."""
    from cribsheets.members.list_import import import_players

    imported = import_players(request, file)
    show_sentences([*imported.totals(), *imported.sentences()])
    if imported.still_opted_out:
        show_sentences(["To end a member's opt-out, change their row in players.csv."])
    show_refreshed(imported.reports, imported.warnings)


@options.command("rename", 'players rename "Ada Quill" "Ada Marsh"', players_command)
@click.argument("old")
@click.argument("new")
@options.club
def rename(request: Request, old: str, new: str) -> None:
    """Change a player's name, in every season."""
    from cribsheets.members.players import rename_player

    show_done(rename_player(request, old, new))


@options.command("merge", 'players merge "Benny" "Ben Okoro"', players_command)
@click.argument("gone", metavar="FROM")
@click.argument("kept", metavar="INTO")
@options.accept
@options.club
def merge(request: Request, gone: str, kept: str) -> None:
    """Make two names one player, in every season."""
    from cribsheets.members.merging import merge_players

    show_done(merge_players(request, gone, kept))


@options.command("release", 'players release "Benny"', players_command)
@click.argument("name")
@options.accept
@options.club
def release(request: Request, name: str) -> None:
    """Part an old name from a player, as after a wrong merge."""
    from cribsheets.members.merging import release_name

    show_done(release_name(request, name))


@options.command("remove", 'players remove "Ada Quill"', players_command)
@click.argument("name")
@options.club
def remove(request: Request, name: str) -> None:
    """Take someone who has never played off the roster."""
    from cribsheets.members.players import remove_player

    show_done(remove_player(request, name))
