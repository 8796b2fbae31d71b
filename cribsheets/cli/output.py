"""Results to standard output, messages to standard error."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import click

from cribsheets.cli.problems import problem_lines, tally
from cribsheets.cli.progress import Progress
from cribsheets.problems import Problem


def show(lines: Iterable[str]) -> None:
    text = "\n".join(lines)
    Progress.clear()
    click.echo(text)


def say(*lines: str) -> None:
    Progress.clear()
    click.echo("\n".join(lines), err=True)


def can_ask() -> bool:
    """Whether someone is at a terminal to answer a question."""
    Progress.clear()
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def show_rows(
    rows: Sequence[Mapping[str, object]], keys: Sequence[str], output_format: str
) -> None:
    """Print rows for a script, as `json` or `csv`."""
    if output_format == "json":
        import json

        objects = (json.dumps({key: row[key] for key in keys}, ensure_ascii=False) for row in rows)
        show(["[", ",\n".join(f"  {text}" for text in objects), "]"] if rows else ["[]"])
    else:
        from cribsheets.disk import csv_text

        show([csv_text([keys, *([row[key] for key in keys] for row in rows)]).removesuffix("\n")])


def show_problems(problems: Sequence[Problem], stopped: bool = False) -> None:
    if problems:
        lines = list(problem_lines(problems))
        if stopped:
            lines[-1:] = ["", f"Stopped at {tally(problems)}."] if len(problems) > 1 else []
        say(*lines)


def show_written(paths: Iterable[Path], to_open: Path | None = None) -> None:
    say(*(f"Wrote {path}" for path in paths))
    if to_open and not _opened(to_open):
        say(f"Nothing here could open {to_open}. Open it yourself.")


def _opened(path: Path) -> bool:
    if path.suffix != ".html":
        return click.launch(str(path)) == 0
    import webbrowser

    return webbrowser.open(path.resolve().as_uri())
