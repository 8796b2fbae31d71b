"""The season's story in the workbook: the grid, the race, the winners and the feats."""

from collections.abc import Sequence
from typing import Any

from openpyxl.chart import LineChart, Reference
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties

from cribsheets.output.tabs import HEADING_ROW, Book, Column, Styled, text_column
from cribsheets.problems import column_letter
from cribsheets.report import story
from cribsheets.report.chart import short_title
from cribsheets.report.race import Race, limits_nights, race
from cribsheets.report.record_tabs import night_column, night_value
from cribsheets.report.report import Report

# Width in points, dashes and grey: five lines that a printer with no colour keeps apart.
_PENS: tuple[tuple[float, Any, str], ...] = (
    (3, "solid", "000000"),
    (2, "dash", "000000"),
    (1, "solid", "000000"),
    (2, "sysDot", "000000"),
    (3, "solid", "A0A0A0"),
)
_EMU_A_POINT = 12700
_NIGHTS_ABOVE_CHART = 14


def add_story(book: Book, report: Report) -> None:
    if report.is_season and report.season.nights:
        _add_grid(book, report)
        if run := race(report):
            _add_race(book, run)
    if report.is_season:
        _add_winners(book, story.winners_log(report))
    if report.rules.big_hands:
        _add_feats(book, "Big hands", "Hand", story.big_hands(report), report)
    skunks = [(r.name, r.totals.skunks_given, r.totals.skunks_taken) for r in story.skunks(report)]
    columns = [text_column("Player", (row[0] for row in skunks)), Column("Given"), Column("Taken")]
    book.add("Skunks", "Skunks", columns, skunks)
    _add_feats(book, "Won every game", "Games", story.clean_sweeps(report), report)


def _add_grid(book: Book, report: Report) -> None:
    grid, limited = story.grid(report), limits_nights(report.rules)
    columns = [text_column("Player", (p for row in grid for p in row.standing.players))]
    columns += [Column("Total", "total"), *[Column("Counted", "total")] * limited]
    for night in report.season.nights:
        columns.append(Column(night_value(night.called), width=7.5 if night.called.date else 0))
    rows = (
        [player, row.totals.points, *[row.totals.counted_points] * limited, *map(_score, scores)]
        for row, scores in grid
        for player in row.players
    )
    title = "Game points, night by night (winners boxed"
    title += "; points in brackets do not count)" if limited else ")"
    book.add("Grid", title, columns, rows, long=True, frozen_columns=1)


def _score(score: story.Score | None) -> int | Styled | None:
    if score is None:
        return None
    if not score.counts:
        return Styled(score.points, "uncounted winner" if score.won_night else "uncounted")
    return Styled(score.points, "winner") if score.won_night else score.points


def _add_race(book: Book, run: Race) -> None:
    style = "number" if isinstance(run.lead[-1], int) else "decimals 2"
    titles = [short_title(night) for night in run.nights]
    columns = [text_column("Night", titles), Column("Leader’s total", style, 12)]
    for runner in run.runners:
        name = runner.standing.name
        columns.append(Column(name, style, max(16, len(name) * 0.55)))
    gaps = ([-gap for gap in runner.behind] for runner in run.runners)
    title = f"The race for the top: {run.measure} behind the leader"
    tab = book.add("Race", title, columns, zip(titles, run.lead, *gaps, strict=True))
    last = HEADING_ROW + len(titles)
    chart = LineChart()
    chart.add_data(Reference(tab, 3, HEADING_ROW, len(columns), last), titles_from_data=True)
    chart.set_categories(Reference(tab, 1, HEADING_ROW + 1, 1, last))
    _draw_in_black(chart)
    chart.y_axis.title = f"{run.measure.capitalize()} behind the leader"
    # Under a long season's figures the chart would be out of sight, so there it goes beside them.
    beside = len(titles) > _NIGHTS_ABOVE_CHART
    corner = f"{column_letter(len(columns) + 1)}{HEADING_ROW + 1}" if beside else f"A{last + 2}"
    tab.add_chart(chart, corner)
    tab.page_setup.orientation = "landscape" if beside else "portrait"
    tab.page_setup.fitToHeight = 1


def _draw_in_black(chart: Any) -> None:
    chart.width, chart.height, chart.legend.position = 19, 10, "b"
    chart.roundedCorners = False
    # openpyxl leaves the axes out unless it is told to keep them.
    chart.x_axis.delete = chart.y_axis.delete = False
    chart.x_axis.tickLblPos, chart.y_axis.scaling.max = "low", 0
    chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="DDDDDD"))
    for series, (width, dashes, grey) in zip(chart.series, _PENS, strict=False):
        pen = LineProperties(w=int(width * _EMU_A_POINT), prstDash=dashes, solidFill=grey)
        series.graphicalProperties, series.smooth = GraphicalProperties(ln=pen), False


def _add_winners(book: Book, log: Sequence[story.Winner]) -> None:
    rows = [
        (win.season or None, night_value(win.night) if win.night else "Champion", name)
        for win in log
        for name in win.names
    ]
    columns = [
        text_column("Season", (win.season for win in log)),
        text_column("Night", (str(row[1]) for row in rows), most=100)._replace(style="date"),
        text_column("First place", (row[2] for row in rows)),
    ]
    skip = 0 if any(win.season for win in log) else 1
    book.add("Winners", "Winners log", columns[skip:], [row[skip:] for row in rows])


def _add_feats(
    book: Book, name: str, figure: str, feats: Sequence[story.Feat], report: Report
) -> None:
    columns = [night_column(report.season.nights), text_column("Player", (f.name for f in feats))]
    rows = [(night_value(feat.night), feat.name, feat.figure) for feat in feats]
    book.add(name, name, [*columns, Column(figure)], rows)
