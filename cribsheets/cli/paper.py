"""The commands for blank paper: cards and template."""

from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.output import show_problems, show_written
from cribsheets.core.model import LAYOUTS
from cribsheets.core.problems import Problem
from cribsheets.core.request import Request
from cribsheets.stationery.kinds import KINDS, MAX_ROWS
from cribsheets.stationery.pages import Order

_CARDS_HELP = "Make blank cards, slips, sheets and signs to print.\n\n\b\n" + "\n".join(
    f"{name:8}{kind.about}" for name, kind in KINDS.items()
)

_TEMPLATE_HELP = "Make a sheet to type a night into.\n\n\b\n" + "\n".join(
    f"{name:8}{about}" for name, about in LAYOUTS.items()
)


@options.command("cards", "cards --count 20 --games 6 --open", help=_CARDS_HELP)
@click.option(
    "--kind",
    type=click.Choice(list(KINDS), case_sensitive=False),
    default="player",
    help="What to print (default: player).",
)
@click.option("--count", type=click.IntRange(1), metavar="N", help="How many (default: a page).")
@click.option("--games", type=click.IntRange(1, MAX_ROWS), metavar="N", help="Rows on each.")
@click.option("--players", type=options.PATH, metavar="FILE", help="Names to print on them.")
@click.option(
    "--table-size", type=click.IntRange(2, 4), default=2, metavar="N", help="Players at a table."
)
@click.option("--large", is_flag=True, help="Large print.")
@click.option("--out", type=options.PATH, metavar="FILE", help="The .html file to write.")
@options.club
@options.season
@options.rules
@options.paper
@options.open_result
def cards_command(
    request: Request,
    kind: str,
    count: int | None,
    games: int | None,
    players: Path | None,
    table_size: int,
    large: bool,
    out: Path | None,
) -> None:
    from cribsheets.club.in_force import in_force_for
    from cribsheets.stationery.cards import names_to_print, write_cards

    in_force = in_force_for(request)
    warnings: list[Problem] = []
    names = names_to_print(in_force, KINDS[kind], players, count, warnings)
    order = Order(count=count, games=games, players=names, table_size=table_size, large=large)
    path = write_cards(in_force, KINDS[kind], order, out)
    show_problems(warnings)
    show_written([path], path)


@options.command("template", "template --out 2026-09-17.xlsx --open", help=_TEMPLATE_HELP)
@click.option(
    "--layout",
    type=click.Choice(list(LAYOUTS), case_sensitive=False),
    help="What a row holds (default: as the cards last printed, or games).",
)
@click.option("--out", type=options.PATH, metavar="FILE", help="The .xlsx or .csv file to write.")
@options.club
@options.season
@options.rules
@options.paper
@options.open_result
def template_command(request: Request, layout: str | None, out: Path | None) -> None:
    from cribsheets.club.in_force import in_force_for
    from cribsheets.stationery.template import usual_layout, write_template

    in_force = in_force_for(request)
    path = write_template(in_force, layout or usual_layout(in_force), out)
    show_written([path], path)
