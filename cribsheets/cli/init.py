from dataclasses import replace
from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.club_output import show_sentences
from cribsheets.request import Request


@click.command("init", epilog='Example: cribsheets init riverside --name "Riverside Peggers"')
@click.argument("folder", type=options.PATH, default=".", metavar="[DIR]")
@click.option("--name", metavar="TEXT", help="The club's name (default: the folder's).")
@click.option("--season", metavar="NAME", help="The first season's name (default: like 2026-27).")
@options.rules
@options.date_order
@options.paper
@options.pass_request
def command(request: Request, folder: Path, name: str | None, season: str | None) -> None:
    """Start a club folder, to keep its nights season after season.

    In a club that came from another kind of computer, init only adds the file to double-click.
    """
    from cribsheets.club.starting import start_club

    show_sentences(start_club(folder, name, replace(request, season=season)))
