"""Writing a report's workbook and pages, all of them or none."""

from collections.abc import Sequence
from pathlib import Path

from cribsheets.disk import write_files
from cribsheets.problems import Place, Stop, error
from cribsheets.report.pages import score_cards_page, standings_page
from cribsheets.report.report import Report
from cribsheets.report.workbook import standings_workbook
from cribsheets.request import Request
from cribsheets.sheets.files.opening import is_our_report

WORKBOOK = "standings.xlsx"
STANDINGS_PAGE = "standings.html"
SCORE_CARDS_PAGE = "score-cards.html"


def write_reports(report: Report, out: Path, paper: str, request: Request) -> list[Path]:
    _refuse_to_overwrite_a_sheet(out / WORKBOOK, request.sheets)
    request.progress("Making the workbook")
    files = {out / WORKBOOK: standings_workbook(report, paper)}
    request.progress("Making the pages")
    files[out / STANDINGS_PAGE] = standings_page(report, paper).encode()
    files[out / SCORE_CARDS_PAGE] = score_cards_page(report, paper).encode()
    write_files(files)
    return list(files)


def _refuse_to_overwrite_a_sheet(workbook: Path, sheets: Sequence[Path]) -> None:
    """A secretary may well call her own sheet standings.xlsx."""
    read = {sheet.resolve() for sheet in sheets}
    was_read = workbook.is_file() and read & {workbook.resolve(), workbook.parent.resolve()}
    if was_read and not is_our_report(workbook):
        found = "This is one of your own sheets, and the report would replace it."
        remedy = "Rename it, or choose another --out."
        raise Stop(error("would-overwrite", Place(str(workbook)), found, remedy))
