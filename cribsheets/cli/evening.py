"""The commands that run an evening: draw and scoreboard."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cribsheets.cli import options
from cribsheets.cli.output import say, show_problems, show_result, show_written
from cribsheets.cli.problems import spelt
from cribsheets.core.names import together
from cribsheets.core.problems import Stop, other_job
from cribsheets.core.request import Request
from cribsheets.draw.seating.room import MOVES, TABLE_SIZES, Round
from cribsheets.output.table import TEXT, Column, Table
from cribsheets.output.terminal import table_lines, wrapped

KEYS = ("round", "table", "seat", "player")

_SECONDS_BETWEEN_LOOKS = 0.3


@options.command("draw", "draw --players names.txt --move up --open")
@click.option(
    "--players",
    type=options.PATH,
    metavar="FILE",
    help="One name a line, or a sign-up sheet "
    "(default: those in --after, an event's entries, or the club's roster).",
)
@click.option(
    "--move",
    type=click.Choice(list(MOVES), case_sensitive=False),
    help="Keep your table, draw anew each round, winners move up, or move one seat along "
    "(default: new).",
)
@click.option(
    "--anchor",
    multiple=True,
    metavar="NAME",
    help="Keep this player in one seat, under new or rotate. Repeat it for others.",
)
@click.option(
    "--rounds",
    type=click.IntRange(min=1),
    metavar="N",
    help="How many (default: games_per_night, or 5; with --after, those left).",
)
@click.option(
    "--table-size", type=click.Choice(TABLE_SIZES), help="People to a table (default: 2)."
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same draw.")
@click.option(
    "--after",
    type=options.PATH,
    metavar="SHEET",
    help="Go on from the results in this sheet, or in the draw's folder.",
)
@options.out("Where to write (default: draw; after an entry workbook, its folder).")
@click.option(
    "--old-scores",
    type=click.Choice(("bring", "leave", "restore")),
    help="With --after, draw nothing but settle the scores in older workbooks. "
    "Alone, leave starts the night again.",
)
@options.club
@options.event
@options.night
@options.rules
@options.reading
@options.paper
@options.output_format
@options.open_result
def draw_command(request: Request, **choices: Any) -> None:
    """Seat the room, and write the cards and the sheet to type into."""
    from cribsheets.draw.drawing import draw_room
    from cribsheets.draw.old_scores import GO_ON_IN, settle_old_scores
    from cribsheets.draw.plan import DrawWanted

    wanted = DrawWanted(**choices)
    if wanted.old_scores and wanted.after:
        say(GO_ON_IN.format(settle_old_scores(wanted.after, wanted.old_scores, request)))
        return
    if wanted.old_scores not in (None, "leave"):
        needs = "needs --after, with the draw's folder"
        raise click.UsageError(f"--old-scores {wanted.old_scores} {needs}.")
    drawn = draw_room(wanted, request)
    seats = ({"round": each.number, **s._asdict()} for each in drawn.rounds for s in each.seats())
    show_result((line for each in drawn.rounds for line in _round_lines(each)), KEYS, seats)
    show_problems(drawn.warnings)
    sentences = list(drawn.sentences)
    if drawn.move_is_assumed:
        sentences.append("The sheet does not say how the room moves. For another way, add --move.")
    if (seed := drawn.seed) is not None:
        sentences.append(f"Seed {seed}: the same command with --seed {seed} gives this draw again.")
    say(*(line for sentence in sentences for line in wrapped(sentence)), "")
    show_written([drawn.seating, drawn.cards, drawn.entry], drawn.seating)
    say(drawn.change_sheets if wanted.after else f"Type the scores in {drawn.entry.name}.")
    if wanted.old_scores:
        say(spelt(other_job("To go back", "draw", after=str(drawn.entry), old_scores="restore")))


def need_every_score(request: Request) -> None:
    """Stop if a named sheet is an evening's, and another of its workbooks has scores it lacks."""
    from cribsheets.draw.entry_books import scores_left_out

    is_settled = request.decided.accepts
    found = [problem for sheet in request.sheets for problem in scores_left_out(sheet)]
    if problems := [problem for problem in found if not is_settled(problem)]:
        raise Stop(*problems)


def _round_lines(seated: Round) -> list[str]:
    from cribsheets.draw.seating_pages import seat_headings

    columns = [Column("Table"), *(Column(heading, TEXT) for heading in seat_headings(seated))]
    rows = [(table.number, *map(together, table.sides)) for table in seated.tables]
    resting = f"Sitting out: {', '.join(map(together, seated.resting))}" if seated.resting else ""
    return [seated.title, *table_lines(Table(seated.title, columns, rows)), *wrapped(resting), ""]


@options.command("scoreboard", "scoreboard draw --open")
@click.argument("sheet", type=options.PATH)
@options.out("Where to write (default: beside the sheet).")
@options.club
@options.event
@options.night
@options.rules
@options.reading
@options.skip_bad_rows
@options.open_result
def scoreboard_command(request: Request, sheet: Path, out: Path | None) -> None:
    """Keep a page for a television fresh while scores are typed.

    Given the draw's folder, it follows the newest entry workbook. Ctrl-C ends it.
    """
    with suppress(KeyboardInterrupt):
        from cribsheets.draw.scoreboard import Scoreboard

        board = Scoreboard(sheet, out, request)
        news = board.look()
        show_written([board.page], board.page)
        say("Show it in a browser, full screen. Each save updates it. Ctrl-C ends.", "")
        while True:
            if news:
                show_problems(news.problems)
                say(f"{time.strftime('%H:%M:%S')}  {news.summary}")
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            news = board.look()
