"""Telling the secretary what a change to her club did."""

from typing import TYPE_CHECKING

from cribsheets.cli.output import sentence_lines, show, show_problems, show_written

if TYPE_CHECKING:
    from collections.abc import Iterable

    from cribsheets.core.problems import Problem
    from cribsheets.report.refreshing import Done, Refreshed


def show_done(done: "Done", *more: str) -> None:
    """Print all that a change came to, with any `more` that only a terminal needs."""
    show_sentences([*done.sentences, *more])
    show_refreshed(done.reports, done.warnings)


def show_sentences(lines: "Iterable[str]") -> None:
    show(sentence_lines(lines, "    "))


def show_refreshed(refreshed: "Refreshed", warnings: "Iterable[Problem]") -> None:
    """Print a change's own warnings, what became of the reports, and any new payouts."""
    # Last but for the files, so that a long import does not scroll them out of sight.
    show_problems([*warnings, *refreshed.warnings])
    if refreshed.written:
        show_written(refreshed.written, refreshed.page)
    if (prizes := refreshed.prizes).accounts:
        from cribsheets.money.tables import prize_lines

        show(["", *prize_lines(prizes.accounts, prizes.currency, prizes.date_order)])
