"""Telling the secretary what a change to her club did."""

from typing import TYPE_CHECKING

from cribsheets.cli.output import show, show_problems, show_written
from cribsheets.output.terminal import wrapped

if TYPE_CHECKING:
    from collections.abc import Iterable

    from cribsheets.report.refreshing import Done


def show_sentences(lines: "Iterable[str]") -> None:
    show(part for line in lines for part in wrapped(line, "    ", first=""))


def show_done(done: "Done", open_result: bool = False) -> None:
    show_sentences(done.lines)
    # Last but for the files, so that a long import does not scroll them out of sight.
    show_problems(done.warnings)
    if done.written:
        show_written(done.written, done.page if open_result else None)
