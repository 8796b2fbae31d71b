"""Plain text for a terminal 80 columns wide. Names are never markup and are never cut."""

import textwrap
from collections.abc import Iterator, Sequence

from cribsheets.problems import Problem, counted, errors_in, listed

WIDTH = 80
_SAME_PROBLEM_SHOWN = 10


def table(headings: Sequence[str], rows: Sequence[Sequence[object]], align: str) -> list[str]:
    """The heading, a rule, and a line for each row. `align` has `<` or `>` for each column."""
    cells = [["" if cell is None else str(cell) for cell in row] for row in (headings, *rows)]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return ["  ".join(map(_padded, row, widths, align)).rstrip() for row in cells]


def width_of(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _padded(text: str, width: int, align: str) -> str:
    gap = " " * (width - width_of(text))
    return text + gap if align == "<" else gap + text


def wrapped(text: str, indent: str = "", first: str | None = None) -> list[str]:
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=indent if first is None else first,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )


def problem_lines(problems: Sequence[Problem]) -> Iterator[str]:
    """Each problem in full, until one kind has come too often; then only where the rest are."""
    kinds: dict[tuple[str, str], list[Problem]] = {}
    for problem in problems:
        same = kinds.setdefault((problem.severity, problem.code), [])
        same.append(problem)
        if len(same) <= _SAME_PROBLEM_SHOWN:
            yield str(problem).partition("\n")[0]
            for text in (*problem.found.split("\n"), problem.remedy):
                yield from wrapped(text, "  ")
            yield ""
    for (severity, code), same in kinds.items():
        if rest := same[_SAME_PROBLEM_SHOWN:]:
            places = [problem.place for problem in rest]
            spots = [places[0], *(place.seen_from(places[0]) for place in places[1:])]
            yield f"... and {counted(len(rest), f'more {severity}')} [{code}]"
            yield from wrapped(f"At {listed(spots, most=30)}.", "  ")
            yield "  cribsheets check --format csv lists every one."
            yield ""


def tally(problems: Sequence[Problem]) -> str:
    """`2 errors and 1 warning`."""
    errors = len(errors_in(problems))
    counts = {"error": errors, "warning": len(problems) - errors}
    return listed(counted(count, word) for word, count in counts.items() if count)
