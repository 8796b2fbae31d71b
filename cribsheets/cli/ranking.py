"""The commands that score a night: report, standings, demo and check."""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribsheets.cli import options
from cribsheets.cli.evening import need_every_score
from cribsheets.cli.output import (
    is_csv,
    is_for_a_script,
    is_to_be_opened,
    say,
    sentence_lines,
    show,
    show_problems,
    show_result,
    show_rows,
    show_written,
)
from cribsheets.cli.problems import as_options, message, problem_lines, spelt, tally
from cribsheets.core.names import tidy
from cribsheets.core.problems import Problem, Stop, blockers_in
from cribsheets.core.request import Request
from cribsheets.core.wording import counted
from cribsheets.output.terminal import WIDTH, table_lines, width_of, wrapped

if TYPE_CHECKING:
    from cribsheets.club.in_force import InForce
    from cribsheets.pipeline import Checked
    from cribsheets.records.careers import Careers
    from cribsheets.report.reporting import CareersAdded, Reported
    from cribsheets.report.wall import WallChoices
    from cribsheets.results import Report
    from cribsheets.standings.ranking import Ranking

_PROBLEM_KEYS = ("severity", "code", "file", "tab", "row", "column", "message", "outcome")


@options.command("report", "report night.xlsx --open")
@options.ranking_of_any_time
@options.out()
@click.option("--large", is_flag=True, help="Large print on the sheet for the wall.")
@click.option("--line", default="", metavar="TEXT", help="A line of your own on it, this once.")
@click.option("--prizes", is_flag=True, help="The night's prize winners on it, with their sums.")
@options.paper
@options.output_format
@options.open_result
def report_command(
    request: Request, out: Path | None, large: bool, line: str, prizes: bool
) -> None:
    """Check, rank, and write the workbook and the pages to print."""
    from cribsheets.club.in_force import in_force_for
    from cribsheets.report.reporting import careers_asked_for
    from cribsheets.report.wall import WallChoices
    from cribsheets.report.writing import write_careers

    choices = WallChoices(large, tidy(line), prizes)
    if added := careers_asked_for(request):
        if choices != WallChoices():
            raise click.UsageError("--large, --line and --prizes are for one season's wall sheet.")
        written = write_careers(
            added.careers, out or Path(added.in_force.reports), added.in_force.paper
        )
        _show_careers(added)
        say("")
        show_written(written, written[-1])
        return
    in_force = in_force_for(request)
    _report(request, in_force, out or Path(in_force.reports), choices)


def ranked(request: Request, is_for_prizes: bool = False) -> "Reported":
    """The report that a request asks for, once its problems have been shown."""
    from cribsheets.report.reporting import reported

    need_every_score(request)
    found = reported(request, is_for_prizes=is_for_prizes)
    show_problems(found.problems)
    return found


def _report(request: Request, in_force: "InForce", out: Path, choices: "WallChoices") -> None:
    from cribsheets.money.words import money_cautions
    from cribsheets.report.reporting import changed_prizes, reported
    from cribsheets.report.writing import STANDINGS_PAGE, report_paths, write_reports

    need_every_score(request)
    if in_force.club:
        from cribsheets.club.folder import locked
        from cribsheets.club.saving import keep_copies

        with locked(in_force.club.folder):
            keep_copies(in_force.club.folder)
        show_problems(in_force.club.logo_warnings)
    found = reported(request, in_force)
    show_problems([*found.problems, *money_cautions(found.report.treasury)])
    if choices.prizes and not found.report.treasury:
        say("The house rules have no pools, so there are no prizes to show.")
    changed = changed_prizes(found, request)
    try:
        written = write_reports(
            found.report, report_paths(found.report, out), in_force.paper, request, choices
        )
        _show_report(found.report)
        say("")
    finally:
        show_problems(changed)  # It is told only once, so even if the workbook is open in Excel.
    show_written(written, out / STANDINGS_PAGE)


@options.command("standings", "standings season.xlsx --night last")
@options.ranking_of_any_time
@options.output_format
def standings_command(request: Request) -> None:
    """Print the ranking of a night, a period, a season or all seasons."""
    from cribsheets.report.reporting import careers_asked_for

    if added := careers_asked_for(request):
        _show_careers(added)
    else:
        _show_report(ranked(request).report)


@options.command("demo", "demo --open")
@click.argument("folder", type=options.PATH, default="demo", metavar="[DIR]")
@options.paper
@options.open_result
def demo_command(request: Request, folder: Path) -> None:
    """Copy the sample sheets to a folder and report on them."""
    from cribsheets.club.in_force import InForce
    from cribsheets.core.rules import Rules
    from cribsheets.importing.sample_club import MAIN_SAMPLE, copy_samples
    from cribsheets.report.wall import WallChoices

    for path in copy_samples(folder):
        say(f"Kept your own {path}.")
    # The samples are no part of any club that this is run in.
    in_force = InForce(Rules(), request.paper or "letter", club_name="Sample Cribbage Club")
    request = replace(request, sheets=(folder / MAIN_SAMPLE,))
    _report(request, in_force, folder / "reports", WallChoices())
    say(
        "",
        f"Open {folder / 'reports' / 'wall.html'} to see the sheet for the wall.",
        f"The games were typed in {folder / MAIN_SAMPLE}; its players are invented.",
        "To see slips caught, run:",
        f'  cribsheets check "{folder / "mistakes.csv"}"',
    )


def _show_careers(added: "CareersAdded") -> None:
    from cribsheets.results import KEYS

    show_problems(added.warnings)
    careers = added.careers
    if not is_for_a_script():
        show(_careers_lines(careers))
        return
    rows = zip(_script_rows(careers.ranking), careers.ranking.rows, strict=True)
    keys = (*KEYS, "seasons", "brought_forward")
    show_rows(keys, [row | careers.by_player[one.name]._asdict() for row, one in rows])


def _careers_lines(careers: "Careers") -> list[str]:
    from cribsheets.records.careers import careers_table

    table = careers_table(careers)
    table = table.keeping([column.role != "minor" for column in table.columns])
    short = [
        c._replace(heading="Before") if c.heading == "Brought forward" else c for c in table.columns
    ]
    table = table._replace(columns=short)
    # Long names take their room from the last columns.
    while width_of(table_lines(table)[0]) > WIDTH and table.columns[-1].role != "first":
        table = table.keeping([True] * (len(table.columns) - 1) + [False])
    lines = [*wrapped(f"{careers.title}, {careers.length}"), ""]
    lines += [*table_lines(table), "", *wrapped(table.caption)]
    ties = ((row.name, tie) for row in careers.ranking.rows for tie in row.tiebreaks)
    return lines + sentence_lines(f"{name}: {tie.sentence}" for name, tie in ties if tie.is_ahead)


def _show_report(report: "Report") -> None:
    from cribsheets.report.ranking_table import report_lines
    from cribsheets.results import KEYS

    if is_for_a_script():
        show_rows(KEYS, _script_rows(report.ranking, report.provisional))
    else:
        show(report_lines(report))


def _script_rows(ranking: "Ranking", provisional: bool = False) -> list[dict[str, object]]:
    """A row for each player. In CSV, the average is as the tables show it."""
    from cribsheets.results import script_rows

    rows = script_rows(ranking, provisional)
    if not is_csv():
        return rows
    averages = [ranking.average(row) for row in ranking.rows for _ in row.players]
    return [{**row, "points_per_game": a} for row, a in zip(rows, averages, strict=True)]


def _a_page(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("name a page, like check.html.")
    return path


@options.command("check", "check night.xlsx --out check.html")
@options.ranking
@options.output_format
@click.option(
    "--out",
    type=options.PATH,
    metavar="FILE.html",
    callback=_a_page,
    help="Draw the sheets as they were read, with each problem at its cell.",
)
@options.open_result
def check_command(request: Request, out: Path | None) -> None:
    """Say what was understood of the sheets, and list every problem."""
    from cribsheets.checking import check, chosen_night
    from cribsheets.club.in_force import in_force_for
    from cribsheets.report.read_back import read_back

    if is_to_be_opened() and not out:
        raise click.UsageError("--open needs --out.")
    try:
        in_force = in_force_for(request)
        need_every_score(request)
        checked = check(request, in_force)
        problems, failed = checked.problems, bool(checked.blockers(request.skip_bad_rows))
        if request.night and not failed:
            chosen_night(checked.unchecked, request, in_force)
        verdict = _verdict(problems, len(checked.unchecked.nights))
        if understood := read_back(checked, in_force.date_order):
            say(*understood, "")
        if in_force.club and (request.decided.accepted or request.decided.answers):
            say("A check remembers no answer. For that, give it to: cribsheets import", "")
        if out:
            _draw(checked, verdict, in_force.date_order, out)
            show_written([out], out)
    except Stop as stop:
        problems, failed = list(stop.problems), True
        verdict = _verdict(problems, nights=0)
    keys = _PROBLEM_KEYS if is_csv() else (*_PROBLEM_KEYS, "answers")
    show_result(chain(problem_lines(problems), [verdict]), keys, map(_script_row, problems))
    if failed:
        raise SystemExit(1)


def _draw(checked: "Checked", verdict: str, date_order: str | None, out: Path) -> None:
    from cribsheets.output.own_files import write_outputs
    from cribsheets.report.sheet_picture import pictures_page

    page = pictures_page(checked, verdict, date_order, lambda p: list(map(spelt, p.answers)))
    write_outputs({out: page.encode(errors="replace")})


def _script_row(problem: Problem) -> dict[str, object]:
    row = {key: getattr(problem, key) for key in _PROBLEM_KEYS}
    return row | {"message": message(problem), "answers": as_options(problem)}


def _verdict(problems: list[Problem], nights: int) -> str:
    if blockers_in(problems):
        return f"Found {tally(problems)}."
    found = f"no errors, {tally(problems)}" if problems else "no problems"
    return f"Checked {counted(nights, 'night')}: {found}."
