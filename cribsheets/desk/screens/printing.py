"""Print: blank cards with a preview, the sheet to type into, and the season's reports."""

import datetime
import json
from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, abort, request, url_for

from cribsheets.club.damage import shrunk_files
from cribsheets.club.in_force import InForce
from cribsheets.club.paths import HISTORY
from cribsheets.core.disk import read_file, write_files
from cribsheets.core.model import LAYOUTS
from cribsheets.core.names import tidy
from cribsheets.core.problems import Stop
from cribsheets.desk.buttons import Notice, button, number_typed, slip, typed, with_notice
from cribsheets.desk.club_now import in_force_now, season_now, the_club
from cribsheets.desk.pages import download, render_screen, whole_page
from cribsheets.desk.state import this_desk
from cribsheets.report.wall import LONGEST_LINE, WallChoices
from cribsheets.report.writing import (
    REPORT_FILES,
    SCORE_CARDS_PAGE,
    STANDINGS_PAGE,
    WALL_PAGE,
    WORKBOOK,
    report_file,
)
from cribsheets.results import Report
from cribsheets.stationery.cards import cards_html, last_printed, note_printed
from cribsheets.stationery.kinds import KINDS, CardKind, CardOption
from cribsheets.stationery.pages import Order
from cribsheets.stationery.template import (
    template_name,
    template_workbook,
    usual_layout,
    write_template,
)

screen = Blueprint("printing", __name__, url_prefix="/print")

_LAST_WALL = f"{HISTORY}/wall.json"
_DAYS_A_LINE_LASTS = 5

REPORT_PAGES = {
    STANDINGS_PAGE: ("The season’s story", "The standings, the race, each night and more."),
    SCORE_CARDS_PAGE: ("Filled cards", "Each player’s own results, to hand out."),
}


@screen.get("")
def show() -> str:
    now = season_now(request.args.get("season"))
    return render_screen(
        "print",
        kinds=KINDS.values(),
        season=now.in_force.season_name,
        seasons=the_club().season_names(),
        problems=list(shrunk_files(this_desk().folder)),
        has_report=now.report is not None,
        report_pages=REPORT_PAGES,
        workbook=WORKBOOK,
    )


@screen.get("/cards/<name>")
def cards(name: str) -> str:
    kind, members = _kind(name), in_force_now().players
    all_fit = len(members) <= kind.most_names
    return render_screen("print-cards", kind=kind, members=members, all_fit=all_fit)


@screen.get("/cards/<name>/page")
def cards_page(name: str) -> Response:
    kind, in_force = _kind(name), in_force_now()
    return whole_page(cards_html(in_force, kind, _order(kind, in_force)))


@screen.post("/cards/<name>")
def cards_printed(name: str) -> tuple[str, int]:
    """Note that Print was pressed, and leave her on the page. A preview alone is not noted."""
    kind, in_force = _kind(name), in_force_now()
    with suppress(Stop):  # The preview says what is wrong with the form.
        note_printed(in_force, kind, _order(kind, in_force))
    return "", 204


@screen.get("/sheet")
def sheet() -> str:
    in_force = in_force_now()
    printed = last_printed(in_force)
    return render_screen(
        "print-sheet", layouts=LAYOUTS, usual=usual_layout(in_force), printed=printed
    )


@screen.get("/sheet/file")
def sheet_file() -> Response:
    layout = _layout(request.args.get("layout", ""))
    return download(template_name(layout), template_workbook(in_force_now(), layout))


@screen.post("/sheet")
@button
def sheet_to_inbox() -> str:
    in_force = in_force_now()
    assert in_force.club is not None
    in_force.club.inbox.mkdir(exist_ok=True)
    path = write_template(in_force, _layout(typed("layout")), in_force.club.inbox)
    opening = "It is opening now." if this_desk().open_file(path) else "Open it from there."
    words = f"{opening} Type the night into it, save it, and then check it here."
    return with_notice(url_for("importing.show"), Notice(f"{path.name} is in the inbox", [words]))


@screen.get("/wall")
def wall() -> str:
    season = request.args.get("season")
    report = season_now(season).need_report()
    choices, old_line = _last_wall(report)
    return render_screen(
        "print-wall",
        season=season,
        choices=choices,
        old_line=old_line,
        longest_line=LONGEST_LINE,
        has_pools=bool(report.treasury),
        problems=the_club().logo_warnings,
    )


@screen.get("/wall/page")
def wall_page() -> Response:
    now = season_now(request.args.get("season"))
    page = report_file(now.need_report(), WALL_PAGE, now.in_force.paper, _wall_choices())
    return whole_page(page.decode())


@screen.post("/wall")
def wall_printed() -> tuple[str, int]:
    """Note the choices with which Print was pressed. It is no change, and cannot be undone."""
    with suppress(Stop):  # A club that we may not write to can still have its sheet.
        report = season_now(request.form.get("season")).need_report()
        noted = vars(_wall_choices()) | {"for": _occasion(report), "on": str(datetime.date.today())}
        write_files({this_desk().folder / _LAST_WALL: json.dumps(noted, indent=1).encode()})
    return "", 204


@screen.get("/report/<name>")
def report(name: str) -> str:
    if name not in REPORT_PAGES:
        abort(404)
    season, night = request.args.get("season"), request.args.get("night")
    season_now(season).need_report(night)
    page = url_for(".report_itself", name=name, season=season, night=night)
    return render_screen(
        "print-page", title=REPORT_PAGES[name][0], page=page, back=url_for(".show", season=season)
    )


@screen.get("/report/<name>/file")
def report_itself(name: str) -> Response:
    if name not in REPORT_FILES:
        abort(404)
    now = season_now(request.args.get("season"))
    data = report_file(now.need_report(request.args.get("night")), name, now.in_force.paper)
    return whole_page(data.decode()) if name.endswith(".html") else download(name, data)


def _wall_choices() -> WallChoices:
    given = request.values
    return WallChoices("large" in given, tidy(given.get("line", "")), "prizes" in given)


def _last_wall(report: Report) -> tuple[WallChoices, str]:
    """The choices that she last printed with, and apart from them her line if it may be stale."""
    with suppress(Stop, ValueError, TypeError, KeyError):
        noted = json.loads(read_file(this_desk().folder / _LAST_WALL))
        age = datetime.date.today() - datetime.date.fromisoformat(noted["on"])
        is_fresh = noted["for"] == _occasion(report) and age.days <= _DAYS_A_LINE_LASTS
        line, old_line = (str(noted["line"]), "") if is_fresh else ("", str(noted["line"]))
        return WallChoices(bool(noted["large"]), line, bool(noted["prizes"])), old_line
    return WallChoices(), ""


def _occasion(report: Report) -> str:
    return f"{report.season_name}/{report.last_night.called.name}"


def _kind(name: str) -> CardKind:
    return KINDS.get(name) or abort(404)


def _layout(name: str) -> str:
    return name if name in LAYOUTS else abort(404)


def _order(kind: CardKind, in_force: InForce) -> Order:
    given = {option.name: _value(option, in_force) for option in kind.options}
    return Order(**{key: value for key, value in given.items() if value is not None})


def _value(option: CardOption, in_force: InForce) -> Any:
    """What the form gives for one of a card's options, or None if it is left blank."""
    text = request.values.get(option.name, "")
    if option.holds == "tick":
        return bool(text)
    if option.holds == "names":
        chosen = [name for name in in_force.players if name in request.values.getlist("only")]
        return chosen or (in_force.players if text else ())
    if option.holds == "choice":
        return {str(value): value for value, _ in option.choices}.get(text)
    number = number_typed(text, option.label)
    if number is not None and option.limits and not option.limits[0] <= number <= option.limits[1]:
        least, most = option.limits
        raise slip(f"{option.label} cannot be {number}.", f"Use {least} to {most:,}.")
    return number
