"""standings.xlsx: the ranking first, then the story, then the record behind them.

To add a tab, add a function to `_TABS`.
"""

from collections.abc import Callable

from cribsheets.disk import REPORT_MARK
from cribsheets.output.tabs import Book, TabPlan
from cribsheets.output.workbooks import workbook_bytes
from cribsheets.report import (
    club_sections,
    money_tabs,
    race_tab,
    ranking_tabs,
    record_tabs,
    story_tabs,
)
from cribsheets.report.report import Report

_TABS: tuple[Callable[[Report], TabPlan | None], ...] = (
    ranking_tabs.standings,
    record_tabs.left_out,
    ranking_tabs.last_night,
    club_sections.period_tab,
    ranking_tabs.every_night,
    story_tabs.grid,
    race_tab.race_tab,
    story_tabs.winners,
    story_tabs.big_hands,
    story_tabs.skunks,
    story_tabs.clean_sweeps,
    money_tabs.winnings,
    money_tabs.accounts,
    record_tabs.games,
    record_tabs.card_lines,
    record_tabs.marked,
    record_tabs.rules_used,
)
"""In order. Each gives None where a report has no use for its tab."""


def standings_workbook(report: Report, paper: str) -> bytes:
    warning = "PROVISIONAL" if report.provisional else ""
    book = Book(paper, report.club_name, warning, report.date_order)
    for make_tab in _TABS:
        if plan := make_tab(report):
            book.add(plan)
    book.workbook.properties.title = report.heading
    book.workbook.properties.keywords = REPORT_MARK
    return workbook_bytes(book.workbook)
