"""Seating the room, and writing the pages and the entry workbook for it."""

import datetime
from dataclasses import dataclass, replace
from pathlib import Path

from cribsheets.club.in_force import InForce, in_force_for
from cribsheets.disk import write_files
from cribsheets.draw import cautions
from cribsheets.draw.entry_books import entry_number, newest_entry, next_entry
from cribsheets.draw.entry_rows import DrawRow, entry_rows
from cribsheets.draw.field import check_field, field_for
from cribsheets.draw.moves import MOVES
from cribsheets.draw.night_so_far import SoFar, read_so_far
from cribsheets.draw.remarks import DrawRemarks, remarks_on
from cribsheets.draw.seating.evening import Draw, DrawPlan, draw_night
from cribsheets.draw.seating.room import Field, Round
from cribsheets.draw.seating_pages import cards_page, seating_page
from cribsheets.draw.wanted import DrawWanted, plan_for
from cribsheets.model import FULL_GAME, NightName
from cribsheets.output.dates import night_title
from cribsheets.problems import NOWHERE, Place, Problem, Stop, errors_in
from cribsheets.request import Request
from cribsheets.stationery.cards import stationery_for
from cribsheets.stationery.entry import entry_workbook
from cribsheets.stationery.remembered import Remembered, remembered_in

FOLDER = "draw"
SEATING_PAGE = "seating.html"
CARDS_PAGE = "cards.html"


@dataclass(frozen=True)
class Drawn:
    rounds: list[Round]
    """Those that were asked for."""
    warnings: list[Problem]
    remarks: DrawRemarks
    seating: Path
    cards: Path
    entry: Path
    """The workbook to type the scores in."""


@dataclass(frozen=True)
class Evening:
    """A night that is being played, as its sheet stands."""

    sheet: Path
    night: NightName
    field: Field
    """Who is still here, and how many sit at a table."""
    move: str | None
    """None if the sheet does not say."""
    rounds: list[Round]


def draw_room(wanted: DrawWanted, request: Request) -> Drawn:
    """Draw a night, or the rest of one, and write its three files."""
    sheet = newest_entry(wanted.after) if wanted.after else None
    in_force, so_far = _in_force_and_so_far(sheet, request)
    warnings = list(so_far.warnings)
    field = field_for(wanted.players, wanted.table_size, so_far, request, in_force, warnings)
    plan = plan_for(wanted, so_far, in_force.rules)
    check_field(field, plan.move, _where_listed(wanted, sheet))
    owed = cautions.results_owed(so_far, plan.move)
    if errors_in(owed):
        raise Stop(*warnings, *owed)

    request.progress("Drawing")
    move_changed = so_far.remembered is not None and so_far.remembered.move != plan.move
    draw = draw_night(field, plan, so_far.rounds, redo=move_changed)

    request.progress("Making the pages and the workbook")
    out = wanted.out or _usual_folder(sheet)
    drawn = Drawn(
        rounds=_rounds_asked_for(draw, plan),
        warnings=[*warnings, *owed, *cautions.about_the_draw(field, plan, draw)],
        remarks=remarks_on(field, plan, draw, so_far, told_move=bool(wanted.move)),
        seating=out / SEATING_PAGE,
        cards=out / CARDS_PAGE,
        entry=next_entry(out),
    )
    night = _night(so_far, request, in_force)
    rows = _rows(draw, night, so_far, request, in_force)
    stationery, title = stationery_for(in_force), night_title(night, in_force.date_order)
    cards = cards_page(field, draw.rounds, _rows_a_card(plan), stationery, title)
    write_files(
        {
            drawn.seating: seating_page(draw.ahead, stationery, title).encode(),
            drawn.cards: cards.encode(),
            drawn.entry: _workbook(rows, draw, field, plan, in_force),
        }
    )
    return drawn


def evening_in(after: Path, request: Request) -> Evening:
    """What drawing again from a sheet, or from a draw's folder, would start with."""
    sheet = newest_entry(after)
    in_force, so_far = _in_force_and_so_far(sheet, request)
    return Evening(
        sheet=sheet,
        night=_night(so_far, request, in_force),
        field=field_for(None, None, so_far, request, in_force, warnings=[]),
        move=so_far.remembered.move if so_far.remembered else None,
        rounds=so_far.rounds,
    )


def _in_force_and_so_far(sheet: Path | None, request: Request) -> tuple[InForce, SoFar]:
    """The night so far, and what is in force: unless told otherwise, the rules it was drawn by."""
    in_force = in_force_for(request)
    if sheet is None:
        return in_force, SoFar()
    remembered = remembered_in(sheet)
    if remembered and remembered.move not in MOVES:
        remembered = None
    if remembered and not request.rules:
        in_force = replace(in_force, rules=remembered.rules_with(request.overrides))
    so_far = read_so_far(sheet, remembered, request, in_force)
    if so_far.games and not request.game_to:
        rules = replace(in_force.rules, game_to=so_far.games[-1].game_to)
        in_force = replace(in_force, rules=rules)
    return in_force, so_far


def _where_listed(wanted: DrawWanted, sheet: Path | None) -> Place:
    """The file that the players were taken from, if any."""
    listed_in = sheet if wanted.players is None else wanted.players
    return Place(str(listed_in)) if isinstance(listed_in, Path) else NOWHERE


def _usual_folder(sheet: Path | None) -> Path:
    return sheet.parent if sheet and entry_number(sheet) else Path(FOLDER)


def _rounds_asked_for(draw: Draw, plan: DrawPlan) -> list[Round]:
    """The rounds ahead. Fewer may be asked for than stand from an earlier draw."""
    if plan.move == "up" or plan.rounds >= draw.last_ordinary:
        return draw.ahead
    return [each for each in draw.ahead if each.number <= plan.rounds]


def _rows_a_card(plan: DrawPlan) -> int:
    # Under `up`, it is not known until the end who will need the make-up round.
    return plan.rounds + 1 if plan.move == "up" and plan.make_up else plan.rounds


def _night(so_far: SoFar, request: Request, in_force: InForce) -> NightName:
    """The sheet's date and session, or else those that were given, or else today."""
    called = so_far.night.called if so_far.night else NightName("")
    night = NightName.on(called.date or _given_date(request, in_force))
    session = called.session or request.session
    return night.in_session(session) if session else night


def _given_date(request: Request, in_force: InForce) -> datetime.date:
    if not request.date:
        return datetime.date.today()
    from cribsheets.sheets.dates import given_date

    return given_date(request.date, in_force.date_order)


def _rows(
    draw: Draw, night: NightName, so_far: SoFar, request: Request, in_force: InForce
) -> list[DrawRow]:
    """The entry workbook's rows: all that has been typed, and then the new rounds."""
    rows = [*_carried(draw, so_far), *entry_rows(draw.new)]
    # These are said in the sheet, so that whatever reads it next need not be told.
    every_game: DrawRow = {"Date": night.date, "Session": night.session}
    length = in_force.rules.game_to
    if length != FULL_GAME or request.game_to or any("Game to" in row for row in rows):
        every_game["Game to"] = length
    return [every_game | row if "Player 1" in row else row for row in rows]


def _carried(draw: Draw, so_far: SoFar) -> list[DrawRow]:
    if not so_far.games:
        return []
    # This loads pandas, which a first draw does without.
    from cribsheets.draw.carry_over import carried_rows

    return carried_rows(so_far.games, [*draw.played, *draw.standing], so_far.sheets)


def _workbook(
    rows: list[DrawRow], draw: Draw, field: Field, plan: DrawPlan, in_force: InForce
) -> bytes:
    rules = in_force.rules
    last = plan.rounds if plan.move == "up" else draw.last_ordinary
    kept = Remembered(plan.move, field.table_size, last, plan.seed, rules, field.pairs)
    return entry_workbook(
        "scores",
        rules,
        rows,
        paper=in_force.paper,
        properties=kept.properties(),
        date_order=in_force.date_order,
    )
