"""Seating the room, and writing the pages and the entry workbook for it."""

import datetime
import secrets
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.in_force import InForce, in_force_for
from cribsheets.disk import write_files
from cribsheets.draw import remarks as draw_remarks
from cribsheets.draw.entry_books import (
    entry_number,
    newest_entry,
    next_entry,
)
from cribsheets.draw.field import check_field, field_for
from cribsheets.draw.night_so_far import SoFar, read_so_far
from cribsheets.draw.seating.evening import MOVES, Draw, DrawPlan, draw_night
from cribsheets.draw.seating.room import Field, Round, next_number, played_and_ahead
from cribsheets.draw.seating_pages import DrawRow, cards_page, entry_rows, seating_page
from cribsheets.model import NightName
from cribsheets.output.paper import Stationery
from cribsheets.problems import NOWHERE, Place, Problem, Stop, error, errors_in
from cribsheets.request import Request
from cribsheets.rules import Rules
from cribsheets.stationery.entry import entry_workbook
from cribsheets.stationery.remembered import Remembered, remembered_in

FOLDER = "draw"
SEATING_PAGE = "seating.html"
CARDS_PAGE = "cards.html"
MAX_ROUNDS = 200
_USUAL_ROUNDS = 5


class Wanted(NamedTuple):
    """The draw's own options. None is one that was not given."""

    players: Path | None
    move: str | None
    rounds: int | None
    table_size: int | None
    seed: int | None
    after: Path | None
    out: Path | None


class Drawn(NamedTuple):
    rounds: list[Round]
    """Those that were asked for."""
    warnings: list[Problem]
    remarks: list[str]
    written: list[Path]
    """The seating, the cards and the entry workbook."""


def draw_room(wanted: Wanted, request: Request) -> Drawn:
    sheet = newest_entry(wanted.after) if wanted.after else None
    in_force, so_far = _setting_and_night(sheet, request)
    field = field_for(wanted.players, wanted.table_size, so_far, request, in_force)
    plan = _plan(wanted, so_far, in_force.rules)
    check_field(field, plan.move, Place(str(wanted.players or sheet or "") or None))
    owed = draw_remarks.results_owed(so_far, plan.move)
    if errors_in(owed):
        raise Stop(*so_far.warnings, *owed)
    request.progress("Drawing")
    move_changed = so_far.remembered is not None and so_far.remembered.move != plan.move
    draw = draw_night(field, plan, so_far.rounds, redo=move_changed)
    request.progress("Making the pages and the workbook")
    out = wanted.out or (sheet.parent if sheet and entry_number(sheet) else Path(FOLDER))
    date = _date(so_far, request, in_force)
    rows = _rows(draw, date, so_far, request, in_force)
    stationery = Stationery(in_force.rules, in_force.paper, in_force.club_name)
    day = NightName.on(date).title
    games = plan.rounds + (plan.move == "up" and plan.make_up)
    files = {
        out / SEATING_PAGE: seating_page(draw.ahead, stationery, day).encode(),
        out / CARDS_PAGE: cards_page(field, draw.rounds, games, stationery, day).encode(),
        next_entry(out): _workbook(rows, draw, field, plan, in_force),
    }
    write_files(files)
    everything = plan.move == "up" or plan.rounds >= draw.last_ordinary
    return Drawn(
        [each for each in draw.ahead if everything or each.number <= plan.rounds],
        [*so_far.warnings, *owed, *draw_remarks.warnings(field, plan, draw)],
        list(draw_remarks.remarks(field, plan, draw, so_far, told_move=bool(wanted.move))),
        list(files),
    )


def _setting_and_night(sheet: Path | None, request: Request) -> tuple[InForce, SoFar]:
    in_force = in_force_for(request)
    if sheet is None:
        return in_force, SoFar()
    remembered = remembered_in(sheet)
    if remembered and remembered.move not in MOVES:
        remembered = None
    if remembered and not request.rules:
        in_force = replace(in_force, rules=Rules(**{**vars(remembered.rules), **request.overrides}))
    so_far = read_so_far(sheet, remembered, request, in_force)
    game_to = request.game_to or (so_far.games[-1].game_to if so_far.games else None)
    rules = replace(in_force.rules, game_to=game_to or in_force.rules.game_to)
    return replace(in_force, rules=rules), so_far


def _plan(wanted: Wanted, so_far: SoFar, rules: Rules) -> DrawPlan:
    before = so_far.remembered
    move = wanted.move or (before.move if before else "new")
    last = _last_round(move, wanted.rounds, so_far, rules)
    if max([last, wanted.rounds or 0, *(each.number - 1 for each in so_far.rounds)]) > MAX_ROUNDS:
        found = f"The night would go past the limit of {MAX_ROUNDS} rounds."
        raise Stop(error("too-large", NOWHERE, found, "Ask for fewer --rounds."))
    seed = before.seed if before else 1000 + secrets.randbelow(999_000)
    on_a_total = rules.night_order[0] not in ("points_per_game", "head_to_head")
    return DrawPlan(move, last, seed if wanted.seed is None else wanted.seed, on_a_total)


def _last_round(move: str, asked: int | None, so_far: SoFar, rules: Rules) -> int:
    """Where the night ends: as asked, else as it was drawn before, else as the rules have it."""
    played, ahead = played_and_ahead(so_far.rounds)
    done, before = next_number(played) - 1, so_far.remembered
    usual = rules.games_per_night or _USUAL_ROUNDS
    if move == "up" and so_far.rounds:
        return before.rounds if before else usual
    if asked is not None:
        return done + asked
    if ahead:
        drawn = ahead[-1].number - ahead[-1].make_up
        return max(drawn, before.rounds) if before else drawn
    planned = before.rounds if before else rules.games_per_night or 0
    return planned if planned > done else done + usual


def _rows(
    draw: Draw, date: datetime.date, so_far: SoFar, request: Request, in_force: InForce
) -> list[DrawRow]:
    rows = list(entry_rows(draw.new))
    if so_far.games:
        # These load pandas, which a first draw does without.
        from cribsheets.draw.carry_over import carried_rows
        from cribsheets.report.checking import read_options

        kept = [*draw.played, *draw.standing]
        rows[:0] = carried_rows(so_far.games, kept, read_options(request, in_force))
    every_row: DrawRow = {"Date": date}
    length = in_force.rules.game_to
    if length != 121 or request.game_to or any("Game to" in row for row in rows):
        # Said in the sheet, so that `report` and `import` need not be told.
        every_row["Game to"] = length
    return [every_row | row if "Player 1" in row else row for row in rows]


def _workbook(
    rows: list[DrawRow], draw: Draw, field: Field, plan: DrawPlan, in_force: InForce
) -> bytes:
    rules = in_force.rules
    last = plan.rounds if plan.move == "up" else draw.last_ordinary
    kept = Remembered(plan.move, field.table_size, last, plan.seed, rules, field.pairs)
    return entry_workbook("scores", rules, rows, paper=in_force.paper, properties=kept.properties())


def _date(so_far: SoFar, request: Request, in_force: InForce) -> datetime.date:
    if so_far.night and so_far.night.called.date:
        return so_far.night.called.date
    if not request.date:
        return datetime.date.today()
    from cribsheets.sheets.dates import given_date

    return given_date(request.date, in_force.date_order)
