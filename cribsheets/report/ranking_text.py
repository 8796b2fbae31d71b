"""A ranking as a plain-text table, with its notes below."""

from collections.abc import Iterator, Sequence

from cribsheets.output.terminal import WIDTH, table, width_of, wrapped
from cribsheets.report import columns
from cribsheets.report.figures import (
    PARTIAL_MARK,
    KnownFigure,
    PartlyKnown,
    known_figures,
    place_text,
)
from cribsheets.report.ranking_words import PARTIAL_WORDS, ranked_on, secretarys_notes
from cribsheets.report.report import Report
from cribsheets.standings.ranking import Ranking, Standing

_PLACE = "Place"
_GAP = "  "
_PLAIN_MARK = "*"
"""Not every terminal has a dagger."""


def report_lines(report: Report) -> Iterator[str]:
    nights = f", after {report.length}" if report.is_season else ""
    yield from wrapped(report.title + nights)
    if report.provisional:
        yield report.provisional_words
    yield ""
    yield from ranking_lines(report.ranking, report.counts_nights, report.partial)


def ranking_lines(
    ranking: Ranking, with_nights: bool, partial: PartlyKnown | None = None
) -> Iterator[str]:
    figures = known_figures(ranking, columns.for_terminal(ranking, with_nights), partial)
    yield from _table_lines(ranking, figures)
    yield ""
    yield from wrapped(ranked_on(ranking))
    if any(figure.is_partial for figure in figures):
        yield from wrapped(PARTIAL_WORDS.replace(PARTIAL_MARK, _PLAIN_MARK))
    for note in secretarys_notes(ranking):
        yield from wrapped(note, _GAP, first="")


def _table_lines(ranking: Ranking, figures: Sequence[KnownFigure]) -> Iterator[str]:
    headings = [_heading(figure) for figure in figures]
    cells = [figure.texts(ranking.decimals_to_read) for figure in figures]
    room = WIDTH - len(_PLACE + _GAP)
    for heading, column in zip(headings, cells, strict=True):
        room -= max(map(width_of, [heading, *column])) + len(_GAP)

    # A name too long for its column takes a line of its own, above its figures.
    fits = [width_of(row.name) <= room for row in ranking.rows]
    rows = []
    for at, row in enumerate(ranking.rows):
        who = [_place(row), row.name] if fits[at] else ["", ""]
        rows.append([*who, *(column[at] for column in cells)])
    head, rule, *lines = table([_PLACE, "Player", *headings], rows, "><" + ">" * len(figures))
    yield head
    yield rule
    for row, name_fits, line in zip(ranking.rows, fits, lines, strict=True):
        if not name_fits:
            first = _place(row).rjust(len(_PLACE)) + _GAP
            yield from wrapped(row.name, " " * len(first), first=first)
        yield line


def _heading(figure: KnownFigure) -> str:
    heading = figure.measure.short_heading
    return heading + _PLAIN_MARK if figure.is_partial else heading


def _place(row: Standing) -> str:
    """The place, padded so that the digits line up with those of a shared one."""
    return place_text(row) if row.shared else f"{row.place or '-'} "
