from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.output import show_written
from cribsheets.request import Request

KINDS = ("player", "table", "night", "signup", "signs", "rules")


@click.command("cards", epilog="Example: cribsheets cards --count 20 --games 6 --open")
@click.option(
    "--kind",
    type=click.Choice(KINDS, case_sensitive=False),
    default="player",
    help="What to print (default: player).",
)
@click.option("--count", type=click.IntRange(1), metavar="N", help="How many (default: a page).")
@click.option("--games", type=click.IntRange(1, 5000), metavar="N", help="Rows on each.")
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
@options.pass_request
def command(
    request: Request,
    kind: str,
    count: int | None,
    games: int | None,
    players: Path | None,
    table_size: int,
    large: bool,
    out: Path | None,
    open_result: bool,
) -> None:
    """Make blank cards, slips, sheets and signs to print.

    \b
    player  a card for each player to keep through the night
    table   a slip for one table: who won, and the loser's peg
    night   one sheet for the whole room's games
    signup  who is coming next time
    signs   table numbers, to fold and stand up
    rules   the house rules and the ranking on one page
    """
    from cribsheets.club.in_force import in_force_for
    from cribsheets.stationery.cards import write_cards
    from cribsheets.stationery.kinds import Order

    order = Order(count, games, table_size=table_size)
    path = write_cards(in_force_for(request), kind, order, players, large, out)
    show_written([path], path if open_result else None)
