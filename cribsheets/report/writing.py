"""Writing a report's workbook and pages, all of them or none."""

from collections.abc import Callable, Sequence
from pathlib import Path

from cribsheets.disk import write_files
from cribsheets.money.payout_sheet import payout_page
from cribsheets.money.treasury import Treasury
from cribsheets.problems import Place, Stop, ToFill, answer, error
from cribsheets.records.member_pages import members_page
from cribsheets.report.pages import score_cards_page, standings_page
from cribsheets.report.report import Report
from cribsheets.report.workbook import standings_workbook
from cribsheets.request import Request
from cribsheets.sheets.files.opening import is_our_report

WORKBOOK = "standings.xlsx"
STANDINGS_PAGE = "standings.html"
SCORE_CARDS_PAGE = "score-cards.html"
PAYOUTS_PAGE = "payouts.html"
MEMBERS_PAGE = "players.html"


def _payouts_page(report: Report, paper: str) -> str:
    treasury = report.treasury or Treasury(report.season)
    return payout_page(treasury, report.club_name, report.date_order, paper)


_MAKERS: dict[str, Callable[[Report, str], str | bytes]] = {
    WORKBOOK: standings_workbook,
    STANDINGS_PAGE: standings_page,
    SCORE_CARDS_PAGE: score_cards_page,
    PAYOUTS_PAGE: _payouts_page,
    MEMBERS_PAGE: members_page,
}
REPORT_FILES = tuple(_MAKERS)
"""The names of the files that a report may consist of."""


def report_file(report: Report, name: str, paper: str) -> bytes:
    """What the file of this name would hold. Nothing is written. Pages are UTF-8."""
    content = _MAKERS[name](report, paper)
    if isinstance(content, bytes):
        return content
    # A night may be named for its file, and not every file's name is valid text.
    return content.encode(errors="replace")


def write_reports(report: Report, out: Path, paper: str, request: Request) -> list[Path]:
    """The paths of a report's files, once they are written."""
    _refuse_to_overwrite_a_sheet(out / WORKBOOK, request.sheets)
    files = {}
    for name in REPORT_FILES:
        if name == PAYOUTS_PAGE and not report.treasury:
            continue
        if name == MEMBERS_PAGE and report.past is None:
            continue
        request.progress("Making the workbook" if name == WORKBOOK else "Making the pages")
        files[out / name] = report_file(report, name, paper)
    write_files(files)
    return list(files)


def _refuse_to_overwrite_a_sheet(workbook: Path, sheets: Sequence[Path]) -> None:
    """A secretary may well call her own sheet standings.xlsx."""
    read = {sheet.resolve() for sheet in sheets}
    was_read = workbook.is_file() and read & {workbook.resolve(), workbook.parent.resolve()}
    if was_read and not is_our_report(workbook):
        found = "This is one of your own sheets, and the report would replace it."
        remedy = "Rename it."
        elsewhere = answer("Write it elsewhere", out=ToFill("DIR"))
        raise Stop(error("would-overwrite", Place(str(workbook)), found, remedy, elsewhere))
