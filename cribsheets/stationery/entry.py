"""The workbook that a night is typed into: headings, prompts, and checks that only warn."""

import io
from collections.abc import Mapping, Sequence

from openpyxl import Workbook, load_workbook
from openpyxl.packaging.custom import StringProperty
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from cribsheets.disk import NAMES_TAB
from cribsheets.output.terminal import width_of
from cribsheets.output.workbooks import FONT, cell_for, set_up_page, use_font, workbook_bytes
from cribsheets.problems import column_letter
from cribsheets.rules import Rules
from cribsheets.sheets.layouts.layout import EntryColumn
from cribsheets.stationery.columns import THIRD_PLAYER, entry_columns

_CHECKED_ROWS = 5000
_LARGEST_EMPTY = 100_000
_WIDTHS = {"name": 26, "text": 22, "date": 16}
# The text format keeps a name like 007 as typed. A month in words shows up a swapped date.
_FORMATS = {"name": "@", "text": "@", "date": "d mmm yyyy", "spread": "+0;-0;0"}


def entry_workbook(
    layout: str,
    rules: Rules,
    rows: Sequence[Mapping[str, object]] = (),
    players: Sequence[str] = (),
    paper: str = "letter",
    properties: Mapping[str, str] | None = None,
) -> bytes:
    """An entry sheet with its headings in row 1, and drop-down names if there are `players`.

    `rows` fills it in advance, by heading; the third player's columns then stay only if used, and
    any heading that the layout lacks is added at the right. `properties` are kept in the file.
    """
    shown = _columns_for(entry_columns(layout, rules, players), rows)
    book = Workbook()
    use_font(book)
    for name, value in (properties or {}).items():
        book.custom_doc_props.append(StringProperty(name, value))  # type: ignore[attr-defined]
    tab = book.worksheets[0]
    tab.title = layout.title()
    styles = {holds: _style(holds) for holds in dict.fromkeys(column.holds for column in shown)}
    for style in styles.values():
        book.add_named_style(style)
    for values in ({column.heading: column.heading for column in shown}, *rows):
        tab.append([cell_for(tab, values.get(c.heading), styles[c.holds].name) for c in shown])
    for index, column in enumerate(shown):
        letter = column_letter(index)
        _dress(tab, letter, column, styles[column.holds])
        if column.prompt:
            check = _check(column, bool(players))
            check.add(f"{letter}2:{letter}{len(rows) + _CHECKED_ROWS}")
            tab.add_data_validation(check)
    if players:
        _add_names(book, players)
    set_up_page(tab, paper, heading_row=1, landscape=True)
    tab.print_options.gridLines = True
    tab.row_dimensions[1].height = 26
    tab.freeze_panes = "B2" if shown[0].holds == "name" else "A2"
    tab.sheet_view.selection[-1].activeCell = tab.sheet_view.selection[-1].sqref = "A2"
    return workbook_bytes(book)


def is_untouched(data: bytes) -> bool:
    """Whether a workbook is an empty template: one row of headings, and perhaps the names."""
    if len(data) > _LARGEST_EMPTY:
        return False
    try:
        book = load_workbook(io.BytesIO(data))
    except Exception:  # A damaged file fails in many ways, and may still be someone's only copy.
        return False
    tabs = [tab for tab in book.worksheets if tab.title != NAMES_TAB]
    return book.properties.creator == "cribsheets" and [tab.max_row for tab in tabs] == [1]


def _columns_for(
    usual: list[EntryColumn], rows: Sequence[Mapping[str, object]]
) -> list[EntryColumn]:
    used = dict.fromkeys(h for row in rows for h, value in row.items() if value not in (None, ""))
    of_three = not rows or any(heading in used for heading in THIRD_PLAYER)
    shown = [column for column in usual if of_three or column.heading not in THIRD_PLAYER]
    known = {column.heading for column in shown}
    return shown + [EntryColumn(heading, "number", "") for heading in used if heading not in known]


def _style(holds: str) -> NamedStyle:
    style = NamedStyle(
        f"Crib {holds}", Font(FONT, 12), number_format=_FORMATS.get(holds, "General")
    )
    style.alignment = Alignment("left" if holds in _WIDTHS else "center", "center")
    return style


def _dress(tab: Worksheet, letter: str, column: EntryColumn, style: NamedStyle) -> None:
    """Style the whole column, so that the rows still to be typed need no cells."""
    heading, *filled = tab[letter]
    whole = tab.column_dimensions[letter]
    longest = max(width_of(str(cell.value or "")) for cell in (heading, *filled))
    whole.width = max(_WIDTHS.get(column.holds, 8), min(longest * 1.3 + 3, 100))
    whole.font, whole.alignment = style.font, style.alignment
    whole.number_format = style.number_format
    heading.number_format = "General"
    heading.font = Font(FONT, 12, bold=True)
    heading.fill = PatternFill("solid", fgColor="E7E7E7")
    heading.border = Border(bottom=Side(style="medium"))


def _check(column: EntryColumn, has_names: bool) -> DataValidation:
    check = DataValidation(allow_blank=True, showInputMessage=True, errorStyle="warning")
    check.promptTitle, check.prompt = column.heading, column.prompt
    if column.limits:
        low, high = column.limits
        check.type, check.operator = "whole", "between"
        check.formula1, check.formula2 = str(low), str(high)
        check.showErrorMessage = True
        check.errorTitle = "Is that right?"
        check.error = (
            f"This is usually a whole number from {low} to {high}. "
            "If you meant what you typed, choose Yes."
        )
    elif column.holds == "won":
        check.type, check.formula1 = "list", '"W,L"'
    elif column.holds == "name" and has_names:
        # No alert: partners, a bye and a newcomer are all fair entries.
        check.type, check.formula1 = "list", "Players"
    return check


def _add_names(book: Workbook, players: Sequence[str]) -> None:
    """A list typed into the validation itself could hold only 255 characters, and no commas."""
    tab = book.create_sheet(NAMES_TAB)
    tab.sheet_state = "hidden"
    for name in players:
        tab.append([cell_for(tab, name)])
    cells = f"'{NAMES_TAB}'!$A$1:$A${len(players)}"
    book.defined_names["Players"] = DefinedName("Players", attr_text=cells)
