"""A ranking as a plain-text table, with its notes below."""

from collections.abc import Iterator

from cribsheets.measures import BY_KEY
from cribsheets.output.terminal import WIDTH, table, width_of, wrapped
from cribsheets.problems import counted
from cribsheets.report import columns
from cribsheets.report.figures import heading, known_columns
from cribsheets.report.report import Report
from cribsheets.standings.ranking import Ranking


def report_lines(report: Report) -> Iterator[str]:
    nights = f", after {counted(len(report.season.nights), 'night')}" if report.is_season else ""
    club = f"{report.club_name}: " if report.club_name else ""
    yield from wrapped(club + report.heading + nights)
    if report.provisional:
        yield report.provisional_words
    yield ""
    yield from ranking_lines(report.ranking, report.is_season)


def ranking_lines(ranking: Ranking, is_season: bool) -> Iterator[str]:
    figures = _figures(ranking, is_season)
    places = [
        f"{row.place}{'=' if row.shared else ' '}" if row.place else "- " for row in ranking.rows
    ]
    others = sum(max(len(name), *map(len, column)) + 2 for name, column in figures.items())
    room = WIDTH - others - len("Place  ")
    # A name too long for its column takes a line of its own, above its figures.
    names = [row.name if width_of(row.name) <= room else "" for row in ranking.rows]
    firsts = [place if name else "" for place, name in zip(places, names, strict=True)]
    rows = list(zip(firsts, names, *figures.values(), strict=True))
    lines = table(["Place", "Player", *figures], rows, "><" + ">" * len(figures))
    yield from lines[:2]
    for row, place, name, line in zip(ranking.rows, places, names, lines[2:], strict=True):
        if not name:
            yield from wrapped(row.name, " " * 7, first=f"{place:>5}  ")
        yield line
    if noted := [row for row in ranking.rows if row.note]:
        yield ""
        for row in noted:
            yield from wrapped(f"{row.name}: {row.note}", "  ", first="")


def _figures(ranking: Ranking, is_season: bool) -> dict[str, list[str]]:
    known = known_columns(ranking, columns.for_terminal(ranking, is_season))
    return {BY_KEY[name].terminal_heading or heading(name): cells for name, cells in known.items()}
