import click

from cribsheets.cli import options
from cribsheets.cli.club_output import show_done
from cribsheets.cli.output import can_ask
from cribsheets.request import Request


def _pairs(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs = {}
    for value in values:
        # From the second character on, since a name may itself start with =.
        typed, _, known = value[1:].partition("=")
        if not (value[:1] + typed).strip() or not known.strip():
            raise click.BadParameter('write it like "Ben Okro=Ben Okoro".')
        pairs[value[:1] + typed] = known
    return pairs


@click.command("import", epilog='Example: cribsheets import week-3.xlsx --same "Benn=Ben"')
@options.sheets
@click.option("--replace", is_flag=True, help="Replace stored nights that differ.")
@options.night
@click.option("--new", multiple=True, metavar="NAME", help="This is a new player. Repeatable.")
@click.option(
    "--same",
    multiple=True,
    metavar='"TYPED=KNOWN"',
    callback=_pairs,
    help="This name means that player, from now on. Repeatable.",
)
@options.club
@options.season
@options.game_to
@options.reading
@options.paper
@options.open_result
@options.pass_request
def command(
    request: Request, replace: bool, new: tuple[str, ...], same: dict[str, str], open_result: bool
) -> None:
    """Check sheets, store their nights and refresh the reports.

    With no SHEET, it reads what is new in the club's inbox folder.
    """
    from cribsheets.cli.import_questions import ask
    from cribsheets.importing.import_ import Answers, Unanswered, import_sheets

    answers = Answers(replace, new, same)
    while True:
        try:
            show_done(import_sheets(request, answers), open_result)
            return
        except Unanswered as open_questions:
            # The club is not locked while she thinks, so the import then starts afresh.
            if not can_ask():
                raise
            answers = ask(open_questions, answers, request)
