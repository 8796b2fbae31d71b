"""standings.xlsx: the ranking first, then the story, then the record behind them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cribsheets.disk import REPORT_MARK
from cribsheets.output.tabs import Book, Column, Styled, text_column
from cribsheets.output.workbooks import workbook_bytes
from cribsheets.problems import counted
from cribsheets.report import record_tabs, story_tabs
from cribsheets.report.columns import for_workbook
from cribsheets.report.figures import heading
from cribsheets.report.record_tabs import night_column, night_value
from cribsheets.report.report import Report
from cribsheets.standings.ranking import Ranking

_NOTE = Column("Note", "prose", 50)


def standings_workbook(report: Report, paper: str) -> bytes:
    book = Book(paper, report.club_name, "PROVISIONAL:" if report.provisional else "")
    nights = report.season.nights
    if report.is_season:
        title = f"{report.title}, after {counted(len(nights), 'night')}"
        _add_ranking(book, "Standings", title, report, report.ranking, is_season=True)
    else:
        _add_ranking(book, "Ranking", report.title, report, report.ranking)
    if report.provisional:
        record_tabs.add_left_out(book, report)
    if report.is_season and nights:
        last = report.season.night_ranking(report.last_night)
        title = f"Results for {report.last_night.called.title}"
        _add_ranking(book, "Last night", title, report, last)
        _add_nights(book, report)
    story_tabs.add_story(book, report)
    record_tabs.add_record(book, report)
    book.workbook.properties.title = report.heading
    book.workbook.properties.keywords = REPORT_MARK
    return workbook_bytes(book.workbook)


def _add_ranking(
    book: Book, name: str, title: str, report: Report, ranking: Ranking, is_season: bool = False
) -> None:
    figures = for_workbook(report.rules, is_season)
    first = ranking.order[0] if ranking.order[0] in figures else "points"
    moves = report.moves if is_season else {}
    players = [player for row in ranking.rows for player in row.players]
    columns = [Column("Place"), text_column("Player", players), *_columns(figures, first)]
    if moves:
        columns.append(Column("Move", "move"))
    note = _NOTE if any(row.note for row in ranking.rows) else Column("Note", "text")
    book.add(name, title, [*columns, note], _rows(ranking, figures, moves))


def _add_nights(book: Book, report: Report) -> None:
    season = report.season
    figures = for_workbook(report.rules, is_season=False)
    players = [player for row in report.ranking.rows for player in row.players]
    columns = [night_column(season.nights), Column("Place"), text_column("Player", players)]
    rows = (
        [night_value(night.called), *row]
        for night in season.nights
        for row in _rows(season.night_ranking(night), figures, {})
    )
    columns += [*_columns(figures, ""), _NOTE._replace(width=60)]
    book.add("Nights", "The ranking of every night", columns, rows, long=True)


def _columns(figures: Sequence[str], first: str) -> list[Column]:
    styles = {first: "total", "spread": "spread"}
    return [Column(heading(name), styles.get(name, "number")) for name in figures]


def _rows(
    ranking: Ranking, figures: Sequence[str], moves: Mapping[str, int]
) -> Iterator[list[Any]]:
    """A row for each player, so that each of a pair can be sorted and looked up."""
    at, style = figures.index("points_per_game"), f"decimals {ranking.decimals}"
    for row in ranking.rows:
        values = [getattr(row.totals, name) for name in figures]
        if values[at] is not None:
            values[at] = Styled(float(values[at]), style)
        for player in row.players:
            move = [moves.get(player)] if moves else []
            yield [row.place, player, *values, *move, row.note or None]
