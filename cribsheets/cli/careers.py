"""Printing a club's careers, for a reader or for a script."""

from pathlib import Path
from typing import TYPE_CHECKING

from cribsheets.cli.output import say, show, show_problems, show_rows, show_written
from cribsheets.output.terminal import WIDTH, table, width_of, wrapped

if TYPE_CHECKING:
    from cribsheets.records.careers import Careers
    from cribsheets.records.tables import RecordTable
    from cribsheets.report.careers import CareersAdded

_SHORT_HEADINGS = {"Brought forward": "Before"}


def report_careers(
    added: "CareersAdded", out: Path | None, output_format: str, open_result: bool
) -> None:
    from cribsheets.report.careers import write_careers

    written = write_careers(
        added.careers, out or Path(added.in_force.reports), added.in_force.paper
    )
    show_careers(added, output_format)
    say("")
    show_written(written, written[-1] if open_result else None)


def show_careers(added: "CareersAdded", output_format: str) -> None:
    from cribsheets.report.report import KEYS, script_rows

    show_problems(added.warnings)
    careers = added.careers
    if output_format == "table":
        show(_lines(careers))
        return
    rows = script_rows(careers.ranking)
    for row, standing in zip(rows, careers.ranking.rows, strict=True):
        row.update(careers.by_player[standing.name]._asdict())
        if output_format == "csv":
            row["points_per_game"] = careers.ranking.average(standing)
    show_rows(rows, (*KEYS, "seasons", "brought_forward"), output_format)


def _lines(careers: "Careers") -> list[str]:
    from cribsheets.records.career_outputs import careers_table

    shown = careers_table(careers, brief=True)
    # Long names take their room from the last columns.
    while width_of(_table(shown)[0]) > WIDTH and shown.columns[-1].role != "first":
        shown = shown._replace(columns=shown.columns[:-1])
    lines = [*wrapped(f"{careers.title}, {careers.length}"), ""]
    lines += [*_table(shown), "", *wrapped(shown.foot)]
    for row in careers.ranking.rows:
        for tie in row.tiebreaks:
            if tie.is_ahead:
                lines += wrapped(f"{row.name}: {tie.sentence}", "  ", first="")
    return lines


def _table(shown: "RecordTable") -> list[str]:
    headings = [_SHORT_HEADINGS.get(column.heading, column.heading) for column in shown.columns]
    align = "".join("<" if column.role == "text" else ">" for column in shown.columns)
    return table(headings, shown.rows, align)
