import click

from cribsheets.cli import options
from cribsheets.cli.output import show, show_rows
from cribsheets.cli.problems import message, problem_lines, tally
from cribsheets.problems import Problem, Stop, counted, errors_in
from cribsheets.request import Request

KEYS = ("severity", "code", "file", "tab", "row", "column", "message")


@click.command("check", epilog="Example: cribsheets check night.xlsx")
@options.ranking
@options.output_format
@options.pass_request
def command(request: Request, output_format: str) -> None:
    """List every problem in the sheets, and write nothing."""
    from cribsheets.club.in_force import in_force_for
    from cribsheets.report.checking import check, chosen_night

    try:
        in_force = in_force_for(request)
        checked = check(request, in_force)
        problems, failed = checked.problems, bool(checked.blockers(request.skip_bad_rows))
        if request.night and not failed:
            chosen_night(checked.unchecked, request, in_force)
        nights = len(checked.unchecked.nights)
    except Stop as stop:
        problems, failed, nights = list(stop.problems), True, 0
    if output_format == "table":
        show([*problem_lines(problems), _verdict(problems, nights)])
    else:
        show_rows([_script_row(problem) for problem in problems], KEYS, output_format)
    if failed:
        raise SystemExit(1)


def _script_row(problem: Problem) -> dict[str, object]:
    return {key: getattr(problem, key) for key in KEYS} | {"message": message(problem)}


def _verdict(problems: list[Problem], nights: int) -> str:
    if errors_in(problems):
        return f"Found {tally(problems)}."
    warnings = f"no errors, {tally(problems)}" if problems else "no problems"
    return f"Checked {counted(nights, 'night')}: {warnings}."
