"""The race for the top: how far each of today's leaders stood from first place, night by night."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import Any, NamedTuple

from openpyxl.chart import LineChart, Reference
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties

from cribsheets.core.measures import HEAD_TO_HEAD
from cribsheets.core.problems import column_letter
from cribsheets.core.wording import capitalized
from cribsheets.output.table import NUMBER, TEXT, Column, Format, Table
from cribsheets.output.tabs import HEADING_ROW, Book
from cribsheets.report.figures import as_shown, place_text
from cribsheets.results import Report
from cribsheets.standings.ranking import Standing

_PENS: tuple[tuple[int, Any, str], ...] = (
    (3, "solid", "000000"),
    (2, "dash", "000000"),
    (1, "solid", "000000"),
    (2, "sysDot", "000000"),
    (3, "solid", "A0A0A0"),
)
"""The points, dashes and colour of as many lines as a printer with no colour keeps apart."""
_EMU_A_POINT = 12700
_FIRST_RUNNER_COLUMN = 3
_MOST_NIGHTS_ABOVE_CHART = 14
"""Under a longer season's figures the chart would be out of sight, so it goes beside them."""

_LABEL_GAP = 10.5
_MOST_LEVELS = 5
_MOST_NIGHT_LABELS = 6
_LONGEST_NIGHT_LABEL = 9


class Runner(NamedTuple):
    standing: Standing
    behind: list[float]
    """After each night: 0 when in the lead."""


class Race(NamedTuple):
    measure: str
    """In the club's words."""
    nights: list[str]
    """Their short titles."""
    lead: list[float]
    """The best figure after each night, whoever held it."""
    runners: list[Runner]

    @property
    def is_whole(self) -> bool:
        """Whether its figures are all whole numbers."""
        gaps = [gap for runner in self.runners for gap in runner.behind]
        return all(figure == int(figure) for figure in (*self.lead, *gaps))


class Tick(NamedTuple):
    at: float
    label: str


class Curve(NamedTuple):
    place: str
    name: str
    behind: str
    points: str
    end: float
    label_at: float


class Chart(NamedTuple):
    """The race on a page. Positions are percentages, so that it fits any width."""

    measure: str
    curves: list[Curve]
    levels: list[Tick]
    nights: list[Tick]


def race(report: Report) -> Race | None:
    """None until there are two nights, two players and a figure to make a race of it."""
    season, ranking = report.season, report.ranking
    placed = [row for row in ranking.rows if row.place]
    measures = [measure.key for measure in ranking.went_by if measure.key != HEAD_TO_HEAD]
    if not report.is_season or len(season.nights) < 2 or len(placed) < 2 or not measures:
        return None
    running = season.running(measures[0])
    figures = [running[row.players[0]] for row in placed]
    lead = [max(night) for night in zip(*figures, strict=True)]
    runners = [
        Runner(row, [best - own for best, own in zip(lead, so_far, strict=True)])
        for row, so_far in zip(placed[: len(_PENS)], figures, strict=False)
    ]
    words = ranking.measure(as_shown(ranking, measures)[0]).words
    return Race(words, list(map(report.short_title, season.nights)), lead, runners)


def add_race_tab(book: Book, run: Race) -> None:
    """Give a workbook the race's figures, and a chart of them."""
    form = NUMBER if run.is_whole else Format(write="{:.2f}".format, in_excel="0.00")
    columns = [Column("Night", TEXT), Column("Leader’s total", form)]
    columns += [Column(runner.standing.name, form) for runner in run.runners]
    below_the_lead = [[-gap for gap in runner.behind] for runner in run.runners]
    rows = list(zip(run.nights, run.lead, *below_the_lead, strict=True))
    behind = f"{run.measure} behind the leader"
    tab = book.add(Table(f"The race for the top: {behind}", columns, rows, name="Race"))

    last_row = HEADING_ROW + len(rows)
    lines = _line_chart(capitalized(behind))
    gaps = Reference(tab, _FIRST_RUNNER_COLUMN, HEADING_ROW, len(columns), last_row)
    lines.add_data(gaps, titles_from_data=True)
    lines.set_categories(Reference(tab, 1, HEADING_ROW + 1, 1, last_row))
    for series, (points, dashes, colour) in zip(lines.series, _PENS, strict=False):
        pen = LineProperties(w=points * _EMU_A_POINT, prstDash=dashes, solidFill=colour)
        series.graphicalProperties = GraphicalProperties(ln=pen)
        series.smooth = False
    if len(rows) > _MOST_NIGHTS_ABOVE_CHART:
        tab.add_chart(lines, f"{column_letter(len(columns) + 1)}{HEADING_ROW + 1}")
        tab.page_setup.orientation = "landscape"
    else:
        tab.add_chart(lines, f"A{last_row + 2}")
    tab.page_setup.fitToHeight = 1


def _line_chart(axis_title: str) -> Any:
    chart: Any = LineChart()
    chart.width, chart.height = 19, 10
    chart.roundedCorners = False
    chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="DDDDDD"))
    # openpyxl leaves the axes out unless it is told to keep them.
    chart.x_axis.delete = False
    chart.y_axis.delete = False
    chart.x_axis.tickLblPos = "low"
    chart.y_axis.scaling.max = 0
    chart.y_axis.title = axis_title
    chart.legend.position = "b"
    # Where this is left unsaid, Excel draws the words over the plot.
    chart.y_axis.title.overlay = False
    chart.legend.overlay = False
    return chart


def chart(race: Race) -> Chart:
    """The race as lines on a page."""
    deepest = max(max(runner.behind) for runner in race.runners) or 1
    step = _round_step(deepest / _MOST_LEVELS, race.is_whole)
    steps = ceil(deepest / step)
    depths = [[_percent(gap, step * steps) for gap in runner.behind] for runner in race.runners]
    labels = _spaced([line[-1] for line in depths])
    curves = list(map(_curve, race.runners, depths, labels))
    levels = [Tick(_percent(at, steps), f"{at * step:g}") for at in range(1, steps + 1)]
    return Chart(race.measure, curves, [Tick(0, "Lead"), *levels], _night_ticks(race.nights))


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1)


def _curve(runner: Runner, depths: Sequence[float], label_at: float) -> Curve:
    gap = runner.behind[-1]
    last = len(depths) - 1
    return Curve(
        place=place_text(runner.standing),
        name=runner.standing.name,
        behind=f"{round(gap, 2):g} behind" if gap else "in the lead",
        points=" ".join(f"{_percent(at, last)},{depth}" for at, depth in enumerate(depths)),
        end=depths[-1],
        label_at=label_at,
    )


def _night_ticks(titles: Sequence[str]) -> list[Tick]:
    """A few of the nights, evenly spaced back from the last."""
    last = len(titles) - 1
    ticks = []
    for at in range(last, -1, -ceil(len(titles) / _MOST_NIGHT_LABELS)):
        label = titles[at] if len(titles[at]) <= _LONGEST_NIGHT_LABEL else f"Night {at + 1}"
        ticks.append(Tick(_percent(at, last), label))
    return ticks


def _round_step(least: float, whole: bool) -> float:
    """The smallest step of 1, 2 or 5 times a power of ten that is at least so large."""
    unit = 10.0 ** floor(log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return max(step, 1) if whole else step


def _spaced(ends: list[float]) -> list[float]:
    """Where the lines' labels go: apart where lines end together, but inside the chart."""
    spaced, free = list(ends), 0.0
    from_the_top = sorted(range(len(ends)), key=lambda at: ends[at])
    for number, at in enumerate(from_the_top):
        lowest = 100 - _LABEL_GAP * (len(ends) - number - 1)
        spaced[at] = round(min(max(ends[at], free), lowest), 1)
        free = spaced[at] + _LABEL_GAP
    return spaced
