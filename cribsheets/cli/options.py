"""The options that commands share. They arrive together, as one `Request`."""

import glob
import os
import re
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any

import click

from cribsheets.cli.output import Progress
from cribsheets.club.paths import HISTORY, INBOX, SEASONS, clubs_folder_around
from cribsheets.core.decisions import choice_typed
from cribsheets.core.problems import Answer
from cribsheets.core.request import Request

_WILDCARD = re.compile(r"[*?]")
_HELD_BY_EXCEL = "~$"
"""How the name starts of the small file that Excel keeps beside an open workbook."""

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def paths_meant(typed: Iterable[str]) -> tuple[Path, ...]:
    """The files that these arguments name. A wildcard that matches nothing is left as it is."""
    return tuple(Path(match) for text in typed for match in _matches(text))


def path_meant(typed: str) -> str:
    """The one path that an argument names."""
    matches = _matches(typed)
    if len(matches) > 1:
        raise click.BadParameter(f"{typed} fits {len(matches)} files. Name one of them.")
    return matches[0]


def _matches(typed: str) -> list[str]:
    """The paths meant. Windows has no shell that expands `~`, variables and wildcards."""
    if sys.platform != "win32" or os.path.lexists(typed):
        return [typed]
    text = os.path.expandvars(os.path.expanduser(typed))  # noqa: PTH111
    if not _WILDCARD.search(text):
        return [text]
    # Brackets are ordinary letters on Windows, as in "night [2].csv".
    found = glob.glob(text.replace("[", "[[]"), recursive=True)  # noqa: PTH207
    wanted = [path for path in found if not Path(path).name.startswith(_HELD_BY_EXCEL)]
    return sorted(wanted) or [text]


class _TypedPath(click.Path):
    def convert(
        self,
        value: str | os.PathLike[str],
        param: click.Parameter | None,
        ctx: click.Context | None,
    ) -> Path:
        return Path(path_meant(os.fspath(value)))


PATH = _TypedPath()
"""A path that click does not look at, so that a missing file gets our message and status."""


def command(
    name: str, example: str, group: click.Group | None = None, help: str | None = None
) -> Callable[[Command], click.Command]:
    """A command that is given the shared options as its first argument, and shows its progress."""

    def decorate(run: Command) -> click.Command:
        @wraps(run)
        def with_request(**own: Any) -> Any:
            given = click.get_current_context().meta.get("request", Request())
            with Progress() as progress:
                return run(replace(given, progress=progress.step), **own)

        make = group.command if group else click.command
        return make(name, help=help, epilog=f"Example: cribsheets {example}")(with_request)

    return decorate


def _keep(ctx: click.Context, param: click.Parameter, value: Any) -> None:
    """Add an option to the request, just as an answer that makes the same choice would be."""
    name = str(param.name)
    try:
        given = [one for one in (value if param.multiple else [value]) if one is not None]
        choices = tuple((name, choice_typed(name, one)) for one in given)
    except ValueError as fault:
        raise click.BadParameter(f"write it like {param.metavar}.") from fault
    ctx.meta["request"] = ctx.meta.get("request", Request()).answered(Answer("", choices))


def _keep_sheets(ctx: click.Context, param: click.Parameter, typed: tuple[str, ...]) -> None:
    _keep(ctx, param, paths_meant(typed))


def _keep_rules(ctx: click.Context, param: click.Parameter, typed: str | None) -> None:
    _keep(ctx, param, typed and path_meant(typed))


def _keep_for_output(ctx: click.Context, param: click.Parameter, value: Any) -> None:
    ctx.meta[str(param.name)] = value


def _shared(*names: str, **settings: Any) -> Decorator:
    return click.option(*names, **{"callback": _keep, "expose_value": False, **settings})


def _all(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _choice(*choices: object) -> click.Choice[Any]:
    return click.Choice(choices, case_sensitive=False)


sheets = click.argument(
    "sheets", nargs=-1, metavar="[SHEET]...", callback=_keep_sheets, expose_value=False
)
club = _shared("--club", type=PATH, metavar="DIR", help="The club's folder, if you are not in it.")
just_season = _shared("--season", metavar="NAME", help="One of the club's earlier seasons.")
event = _shared("--event", metavar="NAME", help="A tournament or a cup within the season.")
season = _all(just_season, event)
night = _shared("--night", metavar="DATE|NAME|last", help="Just this night.")
stretch = _all(
    _shared("--since", metavar="DATE", help="Only this date and later."),
    _shared("--until", metavar="DATE", help="Only this date and earlier."),
    _shared(
        "--period",
        metavar="YYYY-MM|N|last",
        help="Only this month, or this block of period_nights nights.",
    ),
)
game_to = _shared("--game-to", type=_choice(121, 61), help="The length of a game.")
rules = _all(
    _shared(
        "--rules",
        metavar="standard|acc|pegs|FILE",
        callback=_keep_rules,
        help="House rules: a preset or a TOML file.",
    ),
    game_to,
    _shared("--skunks", type=_choice("extra", "bragging"), help="Whether a skunk earns more."),
    _shared("--double-skunk", type=_choice(3, 4), help="Game points for a double skunk."),
    _shared("--games-per-night", type=int, metavar="N", help="How many games each player has."),
)
date = _shared("--date", metavar="DATE", help="The date of a sheet that has none.")
date_order = _shared("--date-order", type=_choice("dmy", "mdy"), help="How to read 03/04/2026.")
accept = _shared(
    "--accept",
    multiple=True,
    metavar="CODE[=ABOUT]",
    help='Answer a question, or all, with "it is right". Repeatable.',
)
answer = _shared(
    "--answer",
    multiple=True,
    metavar='"ABOUT=ANSWER"',
    help="Give another answer, as a question spells it. Repeatable.",
)
tab = _shared("--tab", multiple=True, metavar="NAME", help="Read only this tab. Repeatable.")
who = _all(
    _shared("--new", multiple=True, metavar="NAME", help="This is a new player. Repeatable."),
    _shared(
        "--same",
        multiple=True,
        metavar='"TYPED=KNOWN"',
        help="This name means that player. Repeatable.",
    ),
)
reading = _all(
    date,
    date_order,
    tab,
    _shared(
        "--column",
        multiple=True,
        metavar='"HEADING=COLUMN"',
        help="Which column one of your own headings is, or ignore. Repeatable.",
    ),
    _shared("--session", metavar="NAME", help="Which of a date's sessions this is, like evening."),
    _shared("--layout", metavar="NAME", help="The layout of a table that is in doubt."),
    _shared(
        "--leave-out",
        multiple=True,
        metavar="LABEL",
        help="The label of a row that is no player. Repeatable.",
    ),
    who,
    accept,
    answer,
)
importing = _all(
    _shared("--replace", is_flag=True, help="Bring over what has changed in stored nights."),
    _shared("--keep", multiple=True, metavar="NIGHT", help="Leave it as stored. Repeatable."),
    _shared(
        "--remove", multiple=True, metavar="NIGHT", help="Let this stored night go. Repeatable."
    ),
    _shared("--moved", is_flag=True, help="A night that this repeats had the wrong date."),
    _shared(
        "--night-is",
        multiple=True,
        metavar='"NAME=DATE"',
        help="The date, and any session, of one of the sheet's nights. Repeatable.",
    ),
)
skip_bad_rows = _shared(
    "--skip-bad-rows", is_flag=True, help="Rank what is sound, and mark it provisional."
)
paper = _shared("--paper", type=_choice("letter", "a4"), help="Page size (default: letter).")
sound_ranking = _all(sheets, club, season, night, rules, reading)
ranking = _all(sound_ranking, skip_bad_rows)
_season_or_all = _shared(
    "--season", metavar="NAME|all", help="An earlier season, or all of them for careers."
)
ranking_of_any_time = _all(
    sheets, club, _season_or_all, event, night, stretch, rules, reading, skip_bad_rows
)

output_format = _shared(
    "--format",
    type=_choice("table", "csv", "json"),
    default="table",
    callback=_keep_for_output,
    help="What is printed (default: table).",
)
open_result = _shared("--open", is_flag=True, callback=_keep_for_output, help="Open the result.")


def out(help: str = "Where to write (default: reports).") -> Decorator:
    return click.option("--out", type=PATH, metavar="DIR", callback=_not_among_records, help=help)


def _not_among_records(ctx: click.Context, param: click.Parameter, out: Path | None) -> Path | None:
    """The folder, unless the club would take what is written there for a sheet or a season."""
    if out and (own := clubs_folder_around(out, (INBOX, SEASONS, HISTORY))):
        raise click.BadParameter(f"{own.name} is the club's own. Choose a folder outside it.")
    return out
