import click

from cribsheets.cli import options
from cribsheets.cli.output import show_problems
from cribsheets.cli.ranking import show_report
from cribsheets.request import Request


@click.command("standings", epilog="Example: cribsheets standings season.xlsx --night last")
@options.ranking
@options.output_format
@options.pass_request
def command(request: Request, output_format: str) -> None:
    """Print the ranking of a night or a season."""
    from cribsheets.club.in_force import in_force_for
    from cribsheets.report.checking import check, report_on

    in_force = in_force_for(request)
    checked = check(request, in_force)
    report = report_on(checked, request, in_force)
    show_problems(checked.problems)
    show_report(report, output_format)
