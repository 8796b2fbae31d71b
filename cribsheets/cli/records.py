"""The commands for prizes and records: money, awards and news."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribsheets.cli import options
from cribsheets.cli.club_output import show_done
from cribsheets.cli.output import say, show, show_problems, show_rows, show_written
from cribsheets.core.request import Request
from cribsheets.output.terminal import wrapped

if TYPE_CHECKING:
    from cribsheets.money.treasury import Treasury

_NO_POOLS = (
    "The house rules have no pools. To have one, add lines like these to the end of their file:",
    "",
    "  [[pools]]",
    '  name = "Kitty"',
    "  stake = 5",
    "  places = [50, 30, 20]",
)


@click.command("money", epilog="Example: cribsheets money --night last")
@options.ranking
@options.stretch
@click.option("--accounts", is_flag=True, help="Show what each pool took, paid, kept and carried.")
@options.output_format
@options.pass_request
def money_command(request: Request, accounts: bool, output_format: str) -> None:
    """Print who is paid what from the pools."""
    from cribsheets.checks.payouts import CODES
    from cribsheets.money.cautions import money_cautions
    from cribsheets.report.reporting import reported

    found = reported(request, is_for_prizes=True)
    treasury = found.report.treasury
    questions = treasury.questions if treasury else []
    others = [problem for problem in found.problems if problem.code not in CODES]
    show_problems([*others, *questions, *money_cautions(treasury)])
    if treasury is None:
        say(*_NO_POOLS)
    if output_format != "table":
        _show_for_scripts(treasury, accounts, output_format)
    elif treasury:
        _show_tables(treasury, accounts, found.report.date_order)
    if found.in_force.club and (request.decided.answers or request.decided.accepted):
        say("", "This remembers no answer. For that, give it to: cribsheets import")
    if questions:
        raise SystemExit(1)


def _show_tables(treasury: "Treasury", accounts: bool, date_order: str | None) -> None:
    from cribsheets.money.tables import account_lines, prize_lines

    if not treasury.accounts:
        show(["Nothing is paid."])
    elif accounts:
        show(account_lines(treasury.accounts, treasury.currency))
    else:
        show(prize_lines(treasury.accounts, treasury.currency, date_order))


def _show_for_scripts(treasury: "Treasury | None", accounts: bool, output_format: str) -> None:
    from cribsheets.money.tables import ACCOUNT_KEYS, PRIZE_KEYS, account_rows, prize_rows

    make_rows, keys = (account_rows, ACCOUNT_KEYS) if accounts else (prize_rows, PRIZE_KEYS)
    rows = make_rows(treasury.accounts if treasury else [])
    if output_format == "json":
        rows = [{key: _as_json(value) for key, value in row.items()} for row in rows]
    show_rows(rows, keys, output_format)


def _as_json(value: object) -> object:
    return float(value) if isinstance(value, Decimal) else value


@click.command("awards", epilog="Example: cribsheets awards --season 2025-26 --open")
@options.sheets
@options.club
@options.season
@options.stretch
@options.rules
@options.reading
@click.option("--only", multiple=True, metavar="TITLE", help="Print just this award. Repeatable.")
@click.option("--without", multiple=True, metavar="TITLE", help="Leave this one out. Repeatable.")
@click.option("--add", metavar="TITLE", help="Keep an award of your own with the season.")
@click.option("--to", multiple=True, metavar="NAME", help="Whom it is for. Repeatable.")
@click.option("--why", default="", metavar="TEXT", help="A line for its certificate.")
@click.option("--remove", metavar="TITLE", help="Remove an award of your own.")
@click.option("--out", type=options.PATH, metavar="DIR", help="Where to write (default: reports).")
@options.paper
@options.output_format
@options.open_result
@options.pass_request
def awards_command(
    request: Request,
    only: tuple[str, ...],
    without: tuple[str, ...],
    add: str | None,
    to: tuple[str, ...],
    why: str,
    remove: str | None,
    out: Path | None,
    output_format: str,
    open_result: bool,
) -> None:
    """List a season's awards, and write their certificates."""
    from cribsheets.records.award_pages import awards_table, write_awards
    from cribsheets.records.awards import AWARD_KEYS, awards_of
    from cribsheets.report.reporting import reported

    is_adding = add is not None or bool(to or why)
    if is_adding or remove is not None:
        from cribsheets.seasons.own_awards import add_award, remove_award

        if request.sheets or request.has_stretch or (is_adding and remove is not None):
            raise click.UsageError("Add or remove one award at a time, for a club's whole season.")
        done = remove_award(request, remove) if remove else add_award(request, add or "", to, why)
        show_done(done, "For the certificates, run this again without --add or --remove.")
        return
    found = reported(request, is_for_prizes=True)
    awards = awards_of(found.report, found.in_force.club)
    show_problems([*found.problems, *awards.warnings])
    awards = awards.chosen(only, without)
    written = write_awards(awards, out or Path(found.in_force.reports), found.in_force.paper)
    if output_format == "table":
        lines = [*wrapped(awards_table(awards).title), ""]
        for award in awards.given:
            for winners, words in award.by_merit:
                parts = filter(None, (f"{award.title}: {winners}", award.worded(words)))
                lines += wrapped(", ".join(parts), "  ", first="")
        show(lines)
    else:
        show_rows(awards.script_rows(), AWARD_KEYS, output_format)
    say("", *wrapped(awards.undecided_words))
    show_written(written, written[-1] if open_result else None)


@click.command("news", epilog="Example: cribsheets news --night 2026-10-08")
@options.sheets
@options.club
@options.season
@options.night
@options.rules
@options.reading
@options.pass_request
def news_command(request: Request) -> None:
    """Print a paragraph about a night, for a newsletter.

    It tells of the last night, unless --night names another, and of the season as it stood then.
    """
    from cribsheets.records.news import news_paragraph
    from cribsheets.report.reporting import as_it_stood, reported

    found = reported(replace(request, night=None), is_for_prizes=True)
    report = found.report
    paragraph = news_paragraph(
        report if report.event else as_it_stood(report, request, found.in_force)
    )
    show_problems(found.problems)
    show([paragraph])
