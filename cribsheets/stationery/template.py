"""A sheet to type a night into, which never replaces one that has been typed into.

In a club it has the names and the games' numbers already, as on the cards that were last printed.
"""

from math import ceil
from pathlib import Path

from cribsheets.club.in_force import InForce
from cribsheets.core.disk import csv_bytes, read_file
from cribsheets.core.model import LAYOUTS
from cribsheets.core.problems import Place, Stop, error
from cribsheets.core.rules import Rules
from cribsheets.output.own_files import is_hers, write_outputs
from cribsheets.stationery.cards import last_printed
from cribsheets.stationery.layouts import entry_columns
from cribsheets.stationery.player_card import USUAL_GAMES
from cribsheets.stationery.score_sheets import SLIP_GAMES

_MOST_ACROSS = 99


def usual_layout(in_force: InForce) -> str:
    """The layout that the cards which were last printed are typed in."""
    printed = last_printed(in_force)
    return (printed and printed.kind.layout) or "games"


def template_workbook(in_force: InForce, layout: str) -> bytes:
    """The .xlsx file, with the club's names to choose from."""
    # A CSV template does without openpyxl.
    from cribsheets.stationery.entry import entry_workbook

    rules, rows = _filling(in_force, layout)
    return entry_workbook(
        layout, rules, rows, in_force.players, in_force.paper, date_order=in_force.date_order
    )


def _filling(in_force: InForce, layout: str) -> tuple[Rules, list[dict[str, object]]]:
    """The rules, with as many games a night as the cards had, and a template's rows.

    Those have the names and numbers in the order of the paper. One that is left so is no game.
    """
    printed, rules = last_printed(in_force), in_force.rules
    players = (printed and printed.players) or in_force.players
    if not players:
        return rules, []
    kind = printed.kind.name if printed and printed.kind.layout == layout else ""
    # The night's sheet is asked for by its rows, and not by each player's games.
    asked = printed.games if printed and kind not in ("", "night") else None
    count = asked or rules.games_per_night or (SLIP_GAMES if kind == "table" else USUAL_GAMES)
    games = range(1, count + 1)
    tables = range(1, ceil(len(players) / (printed.table_size if printed else 2)) + 1)
    rows: list[dict[str, object]]
    if layout == "cards":
        rows = [{"Player": player, "Game": game} for player in players for game in games]
    elif layout == "names":
        rows = [{"Round": game} for game in games]
    elif kind == "table":
        rows = [{"Round": game, "Table": table} for table in tables for game in games]
    elif layout in ("games", "scores"):
        rows = [{"Round": game, "Table": table} for game in games for table in tables]
    else:
        rows = [{"Player": player} for player in players]
    if kind == "tally":
        rules = Rules(
            rules.preset, **{**rules.changes, "games_per_night": min(count, _MOST_ACROSS)}
        )
    return rules, rows


def template_name(layout: str) -> str:
    """The usual name of a layout's template."""
    return f"{layout}-sheet.xlsx"


def write_template(in_force: InForce, layout: str, out: Path | None = None) -> Path:
    """Where it was written: `out`, or if that is a folder, under a name that is free there."""
    path = out or Path()
    if path.is_dir():
        path = _free_name(path, layout)
    data = _template_for(path, in_force, layout)
    if _is_empty_csv(path, in_force):
        path.unlink()
    write_outputs({path: data})
    return path


def _template_for(path: Path, in_force: InForce, layout: str) -> bytes:
    """A file of the type that its name promises."""
    suffix = path.suffix.lower()
    if suffix == ".xlsx":
        return template_workbook(in_force, layout)
    if suffix == ".csv":
        rules, rows = _filling(in_force, layout)
        headings = [column.heading for column in entry_columns(layout, rules, in_force.players)]
        return csv_bytes([headings, *([row.get(heading) for heading in headings] for row in rows)])
    found = "A template is a workbook or a CSV file."
    remedy = "Give it a name that ends in .xlsx or .csv."
    raise Stop(error("wrong-file-type", Place(str(path)), found, remedy))


def _free_name(folder: Path, layout: str) -> Path:
    usual = folder / template_name(layout)
    path, number = usual, 1
    while is_hers(path):
        number += 1
        path = usual.with_stem(f"{usual.stem} ({number})")
    return path


def _is_empty_csv(path: Path, in_force: InForce) -> bool:
    """Whether it is a CSV template just as it was written. Such a file has no room for a seal."""
    if path.suffix.lower() != ".csv" or not path.is_file():
        return False
    return read_file(path) in (_template_for(path, in_force, layout) for layout in LAYOUTS)
