"""The command line. A command's module is loaded only when it is called for."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from cribsheets.cli.output import flush_results, show_problems
from cribsheets.core.problems import Stop, system_error

COMMANDS = {
    "Score a night": ("report", "check", "standings", "demo"),
    "Paper and sheets": ("cards", "template", "look"),
    "Keep a club": (
        "desk",
        "init",
        "import",
        "undo",
        "restore",
        "night",
        "players",
        "season",
        "event",
        "pick",
    ),
    "Tell the members": ("email", "share", "site"),
    "Prizes and records": ("money", "awards", "news"),
    "Run the evening": ("draw", "scoreboard", "knockout", "hand", "peg"),
}
_MODULES = {
    "ranking": ("report", "check", "standings", "demo"),
    "paper": ("cards", "template"),
    "import_": ("import",),
    "club": ("desk", "init", "look", "undo", "restore", "night", "season", "pick"),
    "events": ("event", "knockout"),
    "records": ("money", "awards", "news"),
    "publishing": ("share", "site"),
    "evening": ("draw", "scoreboard"),
    "counting": ("hand", "peg"),
}
"""Where each command is that has no module of its own name."""
_NAME_WIDTH = 10
"""The same in every section of the help, so that the summaries line up."""
_SUMMARY_WIDTH = 64


class _Commands(click.Group):
    def main(self, *args: Any, **settings: Any) -> Any:
        # Left to itself, click expands every argument on Windows, her own words included.
        return super().main(*args, **{**settings, "windows_expand_args": False})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = next((one for one, names in _MODULES.items() if cmd_name in names), cmd_name)
        command: click.Command = getattr(
            import_module(f"{__name__}.{module}"), f"{cmd_name}_command"
        )
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in COMMANDS.items():
            lines = []
            for name in names:
                if command := self.get_command(ctx, name):
                    summary = command.get_short_help_str(_SUMMARY_WIDTH)
                    lines.append((name.ljust(_NAME_WIDTH), summary))
            with formatter.section(title):
                formatter.write_dl(lines)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return self._invoke_and_flush(ctx)
        except Stop as stop:
            show_problems(stop.problems, stopped=True)
            ctx.exit(1)
        except KeyboardInterrupt:
            ctx.exit(130)
        except BrokenPipeError:
            # Python flushes once more as it ends; give that somewhere to go.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as fault:
            show_problems([system_error(fault)])
            ctx.exit(1)

    def _invoke_and_flush(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        finally:
            flush_results()


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Example: cribsheets report night.xlsx",
)
@click.version_option(package_name="cribsheets", message="cribsheets %(version)s")
def main() -> None:
    """The score keeper for cribbage clubs. New here? Try: cribsheets demo"""
    # A season is a great many small records that all live to the end: looking for dead ones
    # among them as often as usual is time wasted.
    gc.set_threshold(500_000, 50, 100)
    atexit.register(gc.freeze)  # nor need Python look once more as it ends
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets UTF-8 everywhere. A console keeps its encoding, and never fails on a name.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
