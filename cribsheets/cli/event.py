"""The commands that start, list and remove a season's events."""

from dataclasses import replace
from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.club_output import show_done
from cribsheets.cli.output import show_problems, show_result
from cribsheets.core.request import Request
from cribsheets.output.terminal import table_lines


@click.group("event", epilog='Example: cribsheets event new "Spring Cup"')
def event_command() -> None:
    """Start, list or remove a tournament or a cup."""


@options.command("new", "event new Consolation --out-of Main", event_command)
@click.argument("name")
@click.option(
    "--seed-by",
    type=click.Choice(("qualifying", "season", "lot")),
    help="What seeds its bracket (default: the season, until a qualifying round is imported).",
)
@click.option("--players", type=options.PATH, metavar="FILE", help="Who has entered.")
@click.option("--out-of", metavar="EVENT", help="Enter everyone who is out of this event.")
@options.club
@options.just_season
@options.rules
@options.who
def _new(
    request: Request, name: str, seed_by: str | None, players: Path | None, out_of: str | None
) -> None:
    """Start an event, which adds nothing to the season."""
    from cribsheets.core.names import together
    from cribsheets.seasons.events import new_event, those_out
    from cribsheets.sheets.lists import read_sign_up

    entries = those_out(_naming(replace(request, rules=None), out_of)) if out_of else []
    if players:
        sign_up = read_sign_up(players, ())
        show_problems(sign_up.warnings)
        entries += map(together, sign_up.sides)
    if seed_by == "lot" and not entries:
        raise click.UsageError("--seed-by lot needs --players or --out-of.")
    show_done(new_event(request, name, seed_by or ("lot" if out_of else "season"), entries))


@options.command("list", "event list", event_command)
@options.club
@options.just_season
@options.output_format
def _list(request: Request) -> None:
    """List a season's events and their champions."""
    from cribsheets.seasons.events import EVENT_KEYS, events_table, list_events

    events, warnings = list_events(request)
    show_problems(warnings)
    table = events_table(events)
    lines = table_lines(table) if events else ["The season has no events."]
    show_result(lines, EVENT_KEYS, table.rows)


@options.command("remove", 'event remove "Spring Cup"', event_command)
@click.argument("name")
@options.club
@options.just_season
def _remove(request: Request, name: str) -> None:
    """Take an event out, with all its results."""
    from cribsheets.seasons.events import remove_event

    show_done(remove_event(_naming(request, name)))


def _naming(request: Request, event: str) -> Request:
    return replace(request, season=f"{request.season or ''}/{event}")
