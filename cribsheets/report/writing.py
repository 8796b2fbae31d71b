"""A report's files: what each holds, and writing them, all or none."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from cribsheets.core.request import Request
from cribsheets.core.wording import capitalized, counted
from cribsheets.knockout.bracket import matches_table, places_table
from cribsheets.money.tables import accounts_tab, payout_page, winnings_tab
from cribsheets.money.treasury import Treasury
from cribsheets.output.html import render_page
from cribsheets.output.own_files import write_outputs
from cribsheets.output.paper import in_runs
from cribsheets.output.table import Table
from cribsheets.output.tabs import Book
from cribsheets.records.careers import Careers, careers_page, careers_workbook
from cribsheets.records.member_pages import members_page
from cribsheets.records.stretches import block, block_count
from cribsheets.report import record_tabs, story
from cribsheets.report.figures import ranked_on
from cribsheets.report.filled_cards import filled_cards
from cribsheets.report.grid import grid_for_page, grid_tab
from cribsheets.report.race import add_race_tab, chart, race
from cribsheets.report.ranking_table import nights_tab, ranking_tab, wall_table
from cribsheets.report.reporting import on_stretch
from cribsheets.report.wall import WallChoices, wall_of
from cribsheets.results import Report
from cribsheets.stationery.house_rules import limit_words

WORKBOOK = "standings.xlsx"
STANDINGS_PAGE = "standings.html"
WALL_PAGE = "wall.html"
SCORE_CARDS_PAGE = "score-cards.html"
PAYOUTS_PAGE = "payouts.html"
MEMBERS_PAGE = "players.html"

_PLAIN = WallChoices()
_MOST_ROWS_IN_A_BOX = 20
"""A longer list is cut into boxes, which the browser sets two across and never splits."""


def wall_page(report: Report, paper: str, choices: WallChoices = _PLAIN) -> str:
    """The sheet for the wall, alone."""
    report = report.for_members
    return render_page(
        "report/wall.html",
        title=report.title,
        paper=paper,
        report=report,
        choices=choices,
        wall=wall_of(report, paper, choices),
    )


def standings_page(report: Report, paper: str, choices: WallChoices = _PLAIN) -> str:
    """The sheet for the wall, and then the season's story."""
    report = report.for_members
    winners = story.winners_by_season(report)
    feats = (story.milestones, story.big_hands, story.clean_sweeps, story.skunks)
    wall = wall_of(report, paper, choices)
    rankings = list(wall.overleaf)
    if period := _current_period(report):
        length = counted(report.rules.period_nights or 0, "night")
        title = f"{capitalized(period.stretch)}, after {len(period.season.nights)} of {length}"
        table = wall_table(period, title, "Period", with_moves=False)
        rankings.append(
            table._replace(caption=" ".join([table.caption, *limit_words(period.rules)]))
        )
    run = race(report)
    return render_page(
        "report/standings.html",
        title=report.title,
        paper=paper,
        report=report,
        choices=choices,
        wall=wall,
        rankings=[table for table in rankings if table.rows],
        chart=run and chart(run),
        grids=grid_for_page(report) if report.is_season else [],
        lists=_boxes(report, [*winners[:1], *(feat(report) for feat in feats)]),
        marked=_boxes(report, [story.marked_for_page(report)]),
        earlier=_boxes(report, winners[1:]),
    )


def _boxes(report: Report, tables: Iterable[Table]) -> list[Table]:
    """The lists that have any rows, in parts. A night's report does not name its night."""
    boxes = []
    for table in tables:
        if table.rows:
            is_kept = [report.is_season or column.role != "when" for column in table.columns]
            boxes += table.keeping(is_kept).without_blank_columns().in_parts(_MOST_ROWS_IN_A_BOX)
    return boxes


def score_cards_page(report: Report, paper: str) -> str:
    # Each card goes to its own player, so it keeps that player's number.
    report = replace(report.for_members, numbers=report.numbers)
    night = report.last_night
    return render_page(
        "report/score-cards.html",
        title=f"Score cards for {report.night_title(night)}",
        paper=paper,
        report=report,
        night=report.night_title(night),
        ranked_on=ranked_on(report.season.night_ranking(night)),
        pairs=in_runs(filled_cards(report, night), 2),
    )


def standings_workbook(report: Report, paper: str, is_hers: bool = True) -> bytes:
    """The ranking first, then the story, then the record behind them."""
    warning = "PROVISIONAL" if report.provisional else ""
    book = Book(paper, report.club_name, warning, report.date_order)

    def add(*tables: Table) -> None:
        for table in tables:
            if table.rows:
                book.add(table)

    book.add(ranking_tab(report, "Standings" if report.is_season else "Ranking"))
    if report.event and report.event.fixed:
        add(matches_table(report.event.fixed), places_table(report.event.fixed))
    if is_hers:
        add(record_tabs.left_out(report))
    if report.is_season:
        night = report.of_last_night
        add(ranking_tab(night, "Last night")._replace(title=night.heading))
        if period := _current_period(report):
            add(ranking_tab(period, "Period"))
        add(nights_tab(report), grid_tab(report))
    if run := race(report):
        add_race_tab(book, run)
    add(story.winners(report), story.big_hands(report))
    add(story.skunks(report), story.clean_sweeps(report))
    if is_hers and report.treasury:
        add(winnings_tab(report.treasury), accounts_tab(report.treasury, report.date_order))
    add(record_tabs.games(report), record_tabs.card_lines(report))
    add(story.marked(report), record_tabs.rules_used(report))
    return book.finished(report.heading)


def members_workbook(report: Report, paper: str) -> bytes:
    """The workbook that goes with the email."""
    return standings_workbook(report.for_members, paper, is_hers=False)


def _current_period(report: Report) -> Report | None:
    """The report on the period of the last night, in a club that sets periods."""
    number = block_count(report.season)
    return on_stretch(report, block(report.season, number)) if report.past and number else None


def _payouts_page(report: Report, paper: str) -> str:
    treasury = report.treasury or Treasury(report.season)
    return payout_page(treasury, report.club_name, report.date_order, paper)


_MAKERS: dict[str, Callable[[Report, str, WallChoices], str | bytes]] = {
    WORKBOOK: lambda report, paper, _: standings_workbook(report, paper),
    STANDINGS_PAGE: standings_page,
    WALL_PAGE: wall_page,
    SCORE_CARDS_PAGE: lambda report, paper, _: score_cards_page(report, paper),
    PAYOUTS_PAGE: lambda report, paper, _: _payouts_page(report, paper),
    MEMBERS_PAGE: lambda report, paper, _: members_page(report, paper),
}
REPORT_FILES = tuple(_MAKERS)
"""The names of the files that a report may consist of."""


def report_file(report: Report, name: str, paper: str, choices: WallChoices = _PLAIN) -> bytes:
    """What the file of this name would hold. Nothing is written. Pages are UTF-8."""
    content = _MAKERS[name](report, paper, choices)
    if isinstance(content, bytes):
        return content
    # A night may be named for its file, and not every file's name is valid text.
    return content.encode(errors="replace")


def report_paths(report: Report, out: Path) -> list[Path]:
    """Where each of the files goes that this report has."""
    has = {PAYOUTS_PAGE: bool(report.treasury), MEMBERS_PAGE: report.past is not None}
    return [out / name for name in REPORT_FILES if has.get(name, True)]


def write_reports(
    report: Report,
    paths: Sequence[Path],
    paper: str,
    request: Request,
    choices: WallChoices = _PLAIN,
) -> list[Path]:
    """Those of a report's paths, once they are written."""
    files = {}
    for path in paths:
        request.progress("Making the workbook" if path.name == WORKBOOK else "Making the pages")
        files[path] = report_file(report, path.name, paper, choices)
    write_outputs(files)
    return list(files)


def write_careers(careers: Careers, out: Path, paper: str) -> list[Path]:
    """The paths of the workbook and the page, once both are written."""
    files = {
        out / WORKBOOK: careers_workbook(careers, paper),
        out / STANDINGS_PAGE: careers_page(careers, paper).encode(),
    }
    write_outputs(files)
    return list(files)
