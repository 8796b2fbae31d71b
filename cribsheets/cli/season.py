import click

from cribsheets.cli import options
from cribsheets.cli.club_output import show_done
from cribsheets.cli.output import show, show_problems, show_rows
from cribsheets.output.terminal import table
from cribsheets.request import Request


@click.group("season", epilog="Example: cribsheets season new 2027-28")
def command() -> None:
    """List the club's seasons, or start the next."""


@command.command("list", epilog="Example: cribsheets season list")
@options.club
@options.output_format
@options.pass_request
def list_(request: Request, output_format: str) -> None:
    """List the seasons and their champions."""
    from cribsheets.seasons.seasons import KEYS, list_seasons

    rows, warnings = list_seasons(request)
    show_problems(warnings)
    if output_format != "table":
        show_rows(rows, KEYS, output_format)
        return
    rows = [{**row, "champion": "(current season)"} if row["current"] else row for row in rows]
    cells = [[row[key] for key in KEYS if key != "current"] for row in rows]
    show(table(["Season", "Nights", "From", "To", "Champion"], cells, "<><<<"))


@command.command("new", epilog="Example: cribsheets season new 2027-28")
@click.argument("name")
@options.club
@options.pass_request
def new(request: Request, name: str) -> None:
    """Finish this season, and start one with the same rules."""
    from cribsheets.seasons.seasons import new_season

    show_done(new_season(request, name))
