from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribsheets.cli import options
from cribsheets.cli.evening import need_every_score
from cribsheets.cli.output import is_csv, is_to_be_opened, say, show_result, show_written
from cribsheets.cli.problems import as_options, message, problem_lines, spelt, tally
from cribsheets.core.problems import Problem, Stop, blockers_in
from cribsheets.core.request import Request
from cribsheets.core.wording import counted

if TYPE_CHECKING:
    from cribsheets.pipeline import Checked

KEYS = ("severity", "code", "file", "tab", "row", "column", "message", "outcome")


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
    keys = KEYS if is_csv() else (*KEYS, "answers")
    show_result(chain(problem_lines(problems), [verdict]), keys, map(_script_row, problems))
    if failed:
        raise SystemExit(1)


def _draw(checked: "Checked", verdict: str, date_order: str | None, out: Path) -> None:
    from cribsheets.output.own_files import write_outputs
    from cribsheets.report.sheet_picture import pictures_page

    page = pictures_page(checked, verdict, date_order, lambda p: list(map(spelt, p.answers)))
    write_outputs({out: page.encode(errors="replace")})


def _script_row(problem: Problem) -> dict[str, object]:
    row = {key: getattr(problem, key) for key in KEYS}
    return row | {"message": message(problem), "answers": as_options(problem)}


def _verdict(problems: list[Problem], nights: int) -> str:
    if blockers_in(problems):
        return f"Found {tally(problems)}."
    found = f"no errors, {tally(problems)}" if problems else "no problems"
    return f"Checked {counted(nights, 'night')}: {found}."
