"""The one Jinja environment. Everything is escaped, and a name that was not given is an error."""

from functools import cache
from html import escape

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from cribsheets.core.disk import bundled
from cribsheets.core.wording import counted, listed, signed
from cribsheets.output.table import Cell, Column, Table

MINUS = "−"
"""As wide as the plus, and harder to miss than a hyphen."""
_LONG_NAME = 28
_ALIGNED = {"left": "text", "center": "centred", "right": "number"}


def render_page(template: str, **context: object) -> str:
    """Fill a template. One that extends base.html needs a `title`, and may have a `paper`."""
    return _environment().get_template(template).render(context)


def html_table(table: Table, classes: str = "") -> Markup:
    """A table's headings and rows. Its title and small print are for the page to place."""
    columns = table.columns
    looks = [f"{_ALIGNED[column.format.align]} {column.role}".strip() for column in columns]
    headings = "".join(
        f'<th class="{look}" scope="col">{escape(str(column.heading))}</th>'
        for column, look in zip(columns, looks, strict=True)
    )
    lines = [
        f'<div class="scrolls" role="region" aria-label="{escape(table.title)}" tabindex="0">',
        f'<table class="{classes}">\n<thead><tr>{headings}</tr></thead>\n<tbody>',
    ]
    for cells, role in table.written:
        start = f'<tr class="{role}">' if role else "<tr>"
        lines.append(f"{start}{''.join(map(_html_cell, cells, columns, looks))}</tr>")
    return Markup("\n".join([*lines, "</tbody>\n</table>\n</div>\n"]))


def _html_cell(cell: Cell, column: Column, look: str) -> str:
    text = escape(cell.value)
    if column.format.align == "right" and text.startswith("-"):
        text = MINUS + text[1:]
    if cell.link:
        text = f'<a href="{escape(cell.link)}">{text}</a>'
    elif cell.is_boxed:
        text = f"<b>{text}</b>"
    if cell.note:
        text += '<small class="star">*</small>'
    if cell.move:
        text += f' <small class="move">{"▲" if cell.move > 0 else "▼"}{abs(cell.move)}</small>'
    if cell.remark:
        text += f" <small>({escape(cell.remark)})</small>"
    if column.role != "name":
        return f'<td class="{look}">{text}</td>'
    if len(cell.value) > _LONG_NAME and " & " not in cell.value:
        look += " long-name"
    return f'<th scope="row" class="{look}">{text}</th>'


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(bundled("templates"), encoding="utf-8"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        finalize=lambda value: "" if value is None else value,
    )
    environment.filters.update(counted=counted, listed=listed, signed=spread_text)
    environment.globals.update(style_sheet=_style_sheet, html_table=html_table)
    return environment


def spread_text(spread: int | None) -> str:
    return "" if spread is None else signed(spread).replace("-", MINUS)


@cache
def _style_sheet(name: str) -> Markup:
    return Markup((bundled("templates") / name).read_text(encoding="utf-8"))
