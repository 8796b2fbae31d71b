"""The commands for tournaments: event, and knockout, which seeds a bracket and shows it."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import click

from cribsheets.cli import options
from cribsheets.cli.output import (
    is_to_be_opened,
    say,
    show_done,
    show_problems,
    show_result,
    show_written,
)
from cribsheets.cli.ranking import ranked
from cribsheets.core.names import Roster
from cribsheets.core.request import Request
from cribsheets.core.wording import listed
from cribsheets.knockout.bracket import Bracket, Placed, matches_table, places_table, summary
from cribsheets.output.terminal import table_lines, wrapped

if TYPE_CHECKING:
    from cribsheets.club.in_force import InForce
    from cribsheets.results import Report
    from cribsheets.seasons.events import EventNow

MATCH_KEYS = ("round", "match", "seed_1", "player_1", "seed_2", "player_2", "winner")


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


def _number_or_all(ctx: click.Context, param: click.Parameter, typed: str | None) -> object:
    if typed is None or typed.lower() == "all":
        return typed and "all"
    try:
        return int(typed)
    except ValueError:
        raise click.BadParameter("give a number, or all.") from None


@options.command("knockout", "knockout qualifying.xlsx --qualify 8 --open")
@options.ranking
@options.stretch
@click.option(
    "--qualify",
    metavar="N|all",
    callback=_number_or_all,
    help="How many make the cut (default: one in four).",
)
@click.option("--best-of", type=int, metavar="N", help="Games in a match (default: 3).")
@click.option(
    "--pick",
    "picked",
    multiple=True,
    metavar="NAME",
    help="The organizer's order for those who are level, best first. Repeatable.",
)
@click.option(
    "--results", type=options.PATH, metavar="FILE", help="A row a match: Winner, Loser, Games."
)
@click.option("--places", is_flag=True, help="Print the places, and not the matches.")
@options.out("Write the pages and workbook here.")
@options.paper
@options.output_format
@options.open_result
def knockout_command(
    request: Request,
    qualify: int | Literal["all"] | None,
    best_of: int | None,
    picked: tuple[str, ...],
    results: Path | None,
    places: bool,
    out: Path | None,
) -> None:
    """Seed a bracket from the ranking, and fill in its results.

    With --event, the club keeps the cut, the length of a match and the results.
    """
    from cribsheets.club.paths import event_in
    from cribsheets.knockout.results import with_results
    from cribsheets.knockout.seeding import seeded

    if event_in(request.season) and not request.sheets:
        if picked or request.night or request.has_stretch or request.rules or request.overrides:
            raise click.UsageError("an event has its own ranking, rules and picks.")
        now = _kept_in_its_event(request, results, qualify=qualify, best_of=best_of)
        _show_bracket(now.need_bracket(), now.event.name, now.in_force, places, out)
        return
    found = ranked(request)
    report, club = found.report, found.in_force.club
    roster = request.decided.knowing(club.roster if club else Roster())
    if apart := [row.name for row in report.ranking.rows if not row.place]:
        say(*wrapped(f"Left out, with no place in the ranking: {listed(apart)}."), "")
    if report.provisional:
        say(report.provisional_words, "")
    names = [roster.known_as(name) or name for name in picked]
    games = 3 if best_of is None else best_of
    bracket = seeded(report.ranking, qualify, games, names, _stored_as(report, request))
    if results:
        decided = replace(request.decided, date_order=found.in_force.date_order)
        bracket = with_results(bracket, results, roster, decided)
    _show_bracket(bracket, _title(report), found.in_force, places, out)


def _kept_in_its_event(request: Request, results: Path | None, **settings: Any) -> "EventNow":
    """The event, once it has whatever settings and results are given."""
    from cribsheets.seasons.events import change_event, event_now, record_results

    if given := {name: value for name, value in settings.items() if value is not None}:
        change_event(request, **given)
    if results:
        done = record_results(request, results)
        show_problems([*done.warnings, *done.reports.warnings])
        say(*done.sentences, "")
    now = event_now(request)
    show_problems(now.problems)
    return now


def _show_bracket(
    bracket: Bracket, title: str, in_force: "InForce", places: bool, out: Path | None
) -> None:
    """Print the matches or the places. With a folder, or to open them, write the pages too."""
    files: dict[Path, bytes] = {}
    if out or is_to_be_opened():
        from cribsheets.knockout.pages import bracket_files
        from cribsheets.output.own_files import write_outputs

        folder = out or Path(in_force.reports)
        made = bracket_files(bracket, title, in_force.club_name, in_force.paper)
        files = {folder / name: data for name, data in made.items()}
        write_outputs(files)
    lines = [*wrapped(title), *wrapped(summary(bracket)), "", *_lines(bracket, places)]
    if places:
        show_result(lines, Placed._fields, bracket.places)
    else:
        show_result(lines, MATCH_KEYS, [match._asdict() for match in bracket.matches])
    if files:
        say("")
        show_written(files, next(iter(files)))


def _lines(bracket: Bracket, places: bool) -> list[str]:
    if places:
        table = places_table(bracket)
        return [*table_lines(table), "", *wrapped(table.caption)]
    # Each round has a heading in place of a column, which leaves more room for the names.
    table = matches_table(bracket).without_blank_columns()
    headings, rule, *rows = table_lines(
        table.keeping([c.heading != "Round" for c in table.columns])
    )
    lines = [headings, rule]
    for match, row in zip(bracket.matches, rows, strict=True):
        lines += [bracket.round_name(match.round), row] if match.match == 1 else [row]
    return [*lines, "", f"Champion: {bracket.champion}"] if bracket.champion else lines


def _stored_as(report: "Report", request: Request) -> dict[str, str] | None:
    """The options by which `pick` finds this ranking. None if it is not one that the club keeps."""
    if request.sheets or request.has_stretch or request.rules or request.overrides:
        return None
    night = request.night and report.last_night.called.name
    given = {"club": request.club, "season": request.season, "night": night}
    return {name: str(value) for name, value in given.items() if value}


def _title(report: "Report") -> str:
    when = report.stretch or report.season_name
    if not report.is_season:
        when = report.night_title(report.last_night) if report.last_night.called.date else ""
    title = f"Knockout, {when}" if when else "Knockout"
    return f"PROVISIONAL: {title}" if report.provisional else title
