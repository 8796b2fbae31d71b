"""Results to standard output, messages to standard error."""

import errno
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from cribsheets.cli.problems import problem_lines, tally
from cribsheets.cli.progress import Progress
from cribsheets.core.problems import Problem
from cribsheets.output.terminal import wrapped

ScriptRow = Mapping[str, object] | Sequence[object]
"""Its values by their keys, or in the order of the keys."""


def show(lines: Iterable[str]) -> None:
    """Print a result."""
    text = "\n".join(lines)
    Progress.clear()
    with _closed_pipe_named():
        click.echo(text)


def say(*lines: str) -> None:
    """Print a message."""
    Progress.clear()
    with _closed_pipe_named():
        click.echo("\n".join(lines), err=True)


def sentence_lines(sentences: Iterable[str], indent: str = "  ") -> list[str]:
    """Each sentence from a new line, with the rest of a long one indented."""
    return [line for sentence in sentences for line in wrapped(sentence, indent, first="")]


def flush_results() -> None:
    with _closed_pipe_named():
        sys.stdout.flush()


@contextmanager
def _closed_pipe_named() -> Iterator[None]:
    """Raise BrokenPipeError for a closed pipe, which Windows calls an invalid argument."""
    try:
        yield
    except OSError as fault:
        if fault.errno == errno.EINVAL:
            raise BrokenPipeError(errno.EPIPE, "Broken pipe") from None
        raise


def can_ask() -> bool:
    """Whether someone is at a terminal to answer a question."""
    Progress.clear()
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def is_for_a_script() -> bool:
    """Whether --format asks for rows, and not for a table to read."""
    return _asked_for("format") in ("csv", "json")


def is_csv() -> bool:
    return _asked_for("format") == "csv"


def is_to_be_opened() -> bool:
    return bool(_asked_for("open"))


def _asked_for(option: str) -> object:
    return click.get_current_context().meta.get(option)


def show_result(lines: Iterable[str], keys: Sequence[str], rows: Iterable[ScriptRow]) -> None:
    """Print a result as --format asks: its lines, or its rows."""
    if is_for_a_script():
        show_rows(keys, rows)
    else:
        show(lines)


def show_rows(keys: Sequence[str], rows: Iterable[ScriptRow]) -> None:
    """Print rows for a script: as CSV, or as a JSON list with one object to a line."""
    import json

    from cribsheets.core.disk import csv_text

    values = [[row[key] for key in keys] if isinstance(row, Mapping) else row for row in rows]
    if is_csv():
        show([csv_text([keys, *values]).removesuffix("\n")])
        return
    objects = [dict(zip(keys, row, strict=True)) for row in values]
    texts = [f"  {json.dumps(one, ensure_ascii=False, default=float)}" for one in objects]
    show(["[", ",\n".join(texts), "]"] if texts else ["[]"])


def show_problems(problems: Sequence[Problem], stopped: bool = False) -> None:
    """Print problems. If they `stopped` the command, and are several, end by counting them."""
    if not problems:
        return
    lines = list(problem_lines(problems))
    if stopped:
        lines.pop()  # the blank line that would part them from what follows
        if len(problems) > 1:
            lines += ["", f"Stopped at {tally(problems)}."]
    say(*lines)


def show_written(paths: Iterable[Path], page: Path | None) -> None:
    """Name the files that were written. `page` is the one that --open opens."""
    say(*(f"Wrote {path}" for path in paths))
    if page and is_to_be_opened() and not open_file(page):
        say(f"Nothing here could open {page}. Open it yourself.")


def open_file(path: Path) -> bool:
    """Whether some program took the file."""
    # Windows does not decode the %C3%A9 of an address, so it is given the path.
    if sys.platform == "win32" or path.suffix != ".html":
        return click.launch(str(path.resolve())) == 0
    import webbrowser

    return webbrowser.open(path.resolve().as_uri())
