"""The commands for prizes and records: money, awards and news."""

from dataclasses import replace
from pathlib import Path

import click

from cribsheets.cli import options
from cribsheets.cli.evening import need_every_score
from cribsheets.cli.output import (
    is_for_a_script,
    say,
    sentence_lines,
    show,
    show_done,
    show_problems,
    show_result,
    show_rows,
    show_written,
)
from cribsheets.cli.ranking import ranked
from cribsheets.core.request import Request
from cribsheets.output.terminal import wrapped

_NO_POOLS = (
    "The house rules have no pools. To have one, add lines like these to the end of their file:",
    "",
    "  [[pools]]",
    '  name = "Kitty"',
    "  stake = 5",
    "  places = [50, 30, 20]",
)


@options.command("money", "money --night last")
@options.ranking
@options.stretch
@click.option("--accounts", is_flag=True, help="Show what each pool took, paid, kept and carried.")
@options.output_format
def money_command(request: Request, accounts: bool) -> None:
    """Print who is paid what from the pools."""
    from cribsheets.checks.payouts import CODES
    from cribsheets.money import tables
    from cribsheets.money.words import money_cautions
    from cribsheets.report.reporting import reported

    need_every_score(request)
    found = reported(request, is_for_prizes=True)
    treasury = found.report.treasury
    questions = treasury.questions if treasury else []
    others = [problem for problem in found.problems if problem.code not in CODES]
    show_problems([*others, *questions, *money_cautions(treasury)])
    if treasury is None:
        say(*_NO_POOLS)
    paid = treasury.accounts if treasury else []
    if is_for_a_script() and accounts:
        show_rows(tables.ACCOUNT_KEYS, tables.account_rows(paid))
    elif is_for_a_script():
        show_rows(tables.PRIZE_KEYS, tables.prize_rows(paid))
    elif treasury and not paid:
        show(["Nothing is paid."])
    elif treasury and accounts:
        show(tables.account_lines(paid, treasury.currency))
    elif treasury:
        show(tables.prize_lines(paid, treasury.currency, found.report.date_order))
    if found.in_force.club and (request.decided.answers or request.decided.accepted):
        say("", "This remembers no answer. For that, give it to: cribsheets import")
    if questions:
        raise SystemExit(1)


@options.command("awards", "awards --season 2025-26 --open")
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
@options.out()
@options.paper
@options.output_format
@options.open_result
def awards_command(
    request: Request,
    only: tuple[str, ...],
    without: tuple[str, ...],
    add: str | None,
    to: tuple[str, ...],
    why: str,
    remove: str | None,
    out: Path | None,
) -> None:
    """List a season's awards, and write their certificates."""
    from cribsheets.records.award_pages import awards_table, write_awards
    from cribsheets.records.awards import AWARD_KEYS, awards_of

    is_adding = add is not None or bool(to or why)
    if is_adding or remove is not None:
        from cribsheets.seasons.own_awards import add_award, remove_award

        if request.sheets or request.has_stretch or (is_adding and remove is not None):
            raise click.UsageError("Add or remove one award at a time, for a club's whole season.")
        done = remove_award(request, remove) if remove else add_award(request, add or "", to, why)
        show_done(done, "For the certificates, run this again without --add or --remove.")
        return
    found = ranked(request, is_for_prizes=True)
    awards = awards_of(found.report, found.in_force.club)
    show_problems(awards.warnings)
    awards = awards.chosen(only, without)
    written = write_awards(awards, out or Path(found.in_force.reports), found.in_force.paper)
    sentences = [
        ", ".join(filter(None, (f"{award.title}: {winners}", award.worded(words))))
        for award in awards.given
        for winners, words in award.by_merit
    ]
    lines = [*wrapped(awards_table(awards).title), "", *sentence_lines(sentences)]
    show_result(lines, AWARD_KEYS, awards.script_rows())
    say("", *wrapped(awards.undecided_words))
    show_written(written, written[-1])


@options.command("news", "news --night 2026-10-08")
@options.sound_ranking
def news_command(request: Request) -> None:
    """Print a paragraph about a night, for a newsletter.

    It tells of the last night, unless --night names another, and of the season as it stood then.
    """
    from cribsheets.records.news import news_paragraph
    from cribsheets.report.reporting import as_it_stood

    found = ranked(replace(request, night=None), is_for_prizes=True)
    report = found.report
    show([news_paragraph(report if report.event else as_it_stood(report, request, found.in_force))])
