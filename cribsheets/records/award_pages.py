"""The list of awards, and their certificates."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cribsheets.core.wording import capitalized, listed
from cribsheets.output.html import render_page
from cribsheets.output.own_files import write_outputs
from cribsheets.output.paper import PAGE_HEIGHT, POINT, Fitted, fitted, width_in_ems
from cribsheets.output.table import TEXT, Column, Table
from cribsheets.records.awards import Award, Awards

AWARDS_PAGE = "awards.html"
CERTIFICATES_PAGE = "certificates.html"

# Lengths are in millimetres, and follow templates/records/certificates.html.
_TEXT_WIDTH = 140
_MOST_SHARERS_NAMED = 3
_NAMES_ON_A_PAGE = 400
"""In letters. A list with more is set smaller."""
_NAME_SIZES = range(38, 23, -1)


class Certificate(NamedTuple):
    award: Fitted
    name: Fitted
    merit: Fitted
    shared: Fitted


def awards_table(awards: Awards) -> Table:
    """A row for each award and figure, with everyone who shares it."""
    rows = [(award.title, *row) for award in awards.given for row in award.by_merit]
    columns = [Column("Award", TEXT, "award"), Column("Won by", TEXT, "who"), Column("Why", TEXT)]
    table = Table(f"Awards for {awards.occasion}", columns, rows, awards.undecided_words)
    return table.without_blank_columns()


def _awards_page(awards: Awards, paper: str) -> str:
    report, table = awards.report, awards_table(awards)
    subtitle = ""
    if not report.event:
        subtitle = f"After {report.length}, to {report.night_title(report.last_night)}"
    return render_page(
        "output/one-table.html",
        title=table.title,
        paper=paper,
        club=report.club_name,
        subtitle=subtitle,
        look=report.look,
        is_crowded=sum(len(str(row[1])) for row in table.rows) > _NAMES_ON_A_PAGE,
        table=table._replace(caption="" if table.rows else "Nobody has won an award yet."),
    )


def _certificates_page(awards: Awards, paper: str) -> str:
    certificates = [
        _certificate(award, player) for award in awards.given for player in award.winners
    ]
    return render_page(
        "records/certificates.html",
        title=f"Certificates for {awards.occasion}",
        paper=paper,
        height=PAGE_HEIGHT[paper] - 1,
        club=fitted(awards.report.club_name or "Cribbage", _TEXT_WIDTH, 20, 24),
        occasion=fitted(capitalized(awards.occasion), _TEXT_WIDTH, 13, 16),
        certificates=certificates,
        look=awards.report.look,
    )


AWARD_FILES: dict[str, Callable[[Awards, str], str]] = {
    AWARDS_PAGE: _awards_page,
    CERTIFICATES_PAGE: _certificates_page,
}
"""What makes each file, given the paper."""


def write_awards(awards: Awards, out: Path, paper: str) -> list[Path]:
    """The paths of the list and the certificates, once both are written."""
    # A night may be named for its file, and not every file's name is valid text.
    files = {
        out / name: make(awards, paper).encode(errors="replace")
        for name, make in AWARD_FILES.items()
    }
    write_outputs(files)
    return list(files)


def _certificate(award: Award, player: str) -> Certificate:
    others = [other for other in award.winners if other != player]
    shared = f"Shared with {listed(others, most=_MOST_SHARERS_NAMED)}" if others else ""
    return Certificate(
        award=fitted(award.title, _TEXT_WIDTH, 36, 44),
        name=_name(player),
        merit=fitted(award.worded(award.winners[player].words), _TEXT_WIDTH, 22, 16),
        shared=fitted(shared, _TEXT_WIDTH, 11, 12),
    )


def _name(player: str) -> Fitted:
    """On one line if it can still be large, so that no surname breaks at its hyphen."""
    for size in _NAME_SIZES:
        if width_in_ems(player) * size * POINT <= _TEXT_WIDTH:
            return Fitted(player, size)
    return fitted(player, _TEXT_WIDTH, 26, max(_NAME_SIZES))
