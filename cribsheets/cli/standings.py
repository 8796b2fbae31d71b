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
    from cribsheets.report.reporting import reported

    found = reported(request)
    show_problems(found.problems)
    show_report(found.report, output_format)
