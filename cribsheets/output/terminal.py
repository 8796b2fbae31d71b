"""Plain text for a terminal 80 columns wide. Names are never markup and are never cut."""

import textwrap

from cribsheets.output.table import Table

WIDTH = 80


def table_lines(table: Table) -> list[str]:
    """The headings, a rule, and a line for each row."""
    rows = [[str(column.heading) for column in table.columns]]
    rows += [[cell.value for cell in row.cells] for row in table.written]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    aligns = ["<" if column.format.align == "left" else ">" for column in table.columns]
    return ["  ".join(map(_padded, row, widths, aligns)).rstrip() for row in rows]


def width_of(text: str) -> int:
    """How many of a terminal's columns the text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    width = wcswidth(text)
    # A control character has no width that wcswidth can tell.
    return width if width >= 0 else len(text)


def _padded(text: str, width: int, align: str) -> str:
    gap = " " * (width - width_of(text))
    return text + gap if align == "<" else gap + text


def wrapped(text: str, indent: str = "", first: str | None = None) -> list[str]:
    """The text in lines that each start with `indent`, or the first with `first`."""
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=indent if first is None else first,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
