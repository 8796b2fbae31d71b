from pathlib import Path
from typing import Any

import click

from cribsheets.cli import options
from cribsheets.cli.output import say, show, show_problems, show_rows, show_written
from cribsheets.output.terminal import wrapped
from cribsheets.request import Request


@click.command("draw", epilog="Example: cribsheets draw --players names.txt --move up --open")
@click.option(
    "--players",
    type=options.PATH,
    metavar="FILE",
    help="One name a line, or a sign-up sheet (default: those in --after, or the club's roster).",
)
@click.option(
    "--move",
    type=click.Choice(("stay", "new", "up"), case_sensitive=False),
    help="Keep your table, draw anew each round, or winners move up (default: new).",
)
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many (default: games_per_night, or 5; with --after, those left).",
)
@click.option("--table-size", type=click.Choice((2, 3, 4)), help="People to a table (default: 2).")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same draw.")
@click.option(
    "--after",
    type=options.PATH,
    metavar="SHEET",
    help="Go on from the results in this sheet, or in the draw's folder.",
)
@click.option(
    "--out",
    type=options.PATH,
    metavar="DIR",
    help="Where to write (default: draw; after an entry workbook, its folder).",
)
@options.club
@options.night
@options.rules
@options.reading
@options.paper
@options.output_format
@options.open_result
@options.pass_request
def command(request: Request, output_format: str, open_result: bool, **wanted: Any) -> None:
    """Seat the room, and write the cards and the sheet to type into."""
    from cribsheets.draw.drawing import Wanted, draw_room
    from cribsheets.draw.seating_pages import KEYS, round_lines, script_rows

    drawn = draw_room(Wanted(**wanted), request)
    if output_format == "table":
        show(round_lines(drawn.rounds))
    else:
        show_rows(script_rows(drawn.rounds), KEYS, output_format)
    show_problems(drawn.warnings)
    say(*(line for remark in drawn.remarks for line in wrapped(remark)), "")
    seating, _, entry = drawn.written
    show_written(drawn.written, seating if open_result else None)
    say(_where_to_type(entry, going_on=wanted["after"] is not None))


def _where_to_type(entry: Path, going_on: bool) -> str:
    if going_on:
        return f"Close the old sheet, and go on typing in {entry.name}."
    return f"Type the scores in {entry.name}."
