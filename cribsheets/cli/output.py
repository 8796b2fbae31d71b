"""Results to standard output; messages, and what a slow job is doing, to standard error."""

import errno
import itertools
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

import click

from cribsheets.cli.problems import problem_lines, tally
from cribsheets.core.problems import Problem
from cribsheets.output.terminal import wrapped

if TYPE_CHECKING:
    from cribsheets.report.refreshing import Done, Refreshed

ScriptRow = Mapping[str, object] | Sequence[object]
"""Its values by their keys, or in the order of the keys."""

_QUIET_SECONDS = 1.0
_SECONDS_A_FRAME = 0.15
_SPINNER = "|/-\\"
_MOST_CHARACTERS = 60
"""Of a step's words. A line that wrapped could not be drawn over."""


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


def show_done(done: "Done", *more: str) -> None:
    """Print all that a change came to, with any `more` that only a terminal needs."""
    show_sentences([*done.sentences, *more])
    show_refreshed(done.reports, done.warnings)


def show_sentences(lines: Iterable[str]) -> None:
    show(sentence_lines(lines, "    "))


def show_refreshed(refreshed: "Refreshed", warnings: Iterable[Problem]) -> None:
    """Print a change's own warnings, what became of the reports, and any new payouts."""
    # Last but for the files, so that a long import does not scroll them out of sight.
    show_problems([*warnings, *refreshed.warnings])
    if refreshed.written:
        show_written(refreshed.written, refreshed.page)
    if (prizes := refreshed.prizes).accounts:
        from cribsheets.money.tables import prize_lines

        show(["", *prize_lines(prizes.accounts, prizes.currency, prizes.date_order)])


class Progress:
    """A line on the terminal that says what a slow job is doing. A quick or piped job has none."""

    _current: ClassVar["Progress | None"] = None

    def __init__(self) -> None:
        self._step = ""
        self._drawn = 0
        self._started = time.monotonic()
        self._lock = threading.Lock()
        self._over = threading.Event()

    def __enter__(self) -> "Progress":
        Progress._current = self
        if sys.stderr.isatty():
            threading.Thread(target=self._spin, daemon=True).start()
        return self

    def __exit__(self, *fault: object) -> None:
        self._over.set()
        Progress.clear()
        Progress._current = None

    def step(self, doing: str) -> None:
        self._step = doing

    @classmethod
    def clear(cls) -> None:
        """Take the line away until the next step. Call this before printing or asking."""
        if cls._current:
            cls._current.rub_out()

    def rub_out(self) -> None:
        with self._lock:
            self._step = ""
            self._draw("")

    def _spin(self) -> None:
        frames = itertools.cycle(_SPINNER)
        while not self._over.wait(_SECONDS_A_FRAME):
            waited = time.monotonic() - self._started
            with self._lock:
                if self._step and waited > _QUIET_SECONDS:
                    self._draw(f"{next(frames)} {self._step[:_MOST_CHARACTERS]} ({waited:.0f} s)")

    def _draw(self, text: str) -> None:
        if text or self._drawn:
            sys.stderr.write(f"\r{text:{self._drawn}}\r")
            sys.stderr.flush()
            self._drawn = len(text)
