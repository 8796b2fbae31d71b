"""Nights: a season's standings and nights, each night's ranking, mending one, and ties."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.checks.so_far import SO_FAR
from cribsheets.club.nights import night_files
from cribsheets.core.model import Night
from cribsheets.core.request import Request
from cribsheets.core.wording import listed
from cribsheets.desk.answers import GIVEN, JOBS, answers_given, as_answered
from cribsheets.desk.buttons import changing_button, needed, show_done, slip, typed
from cribsheets.desk.club_now import SeasonNow, asking, mark_as_drawn, season_now, the_club
from cribsheets.desk.correcting import CellsToCorrect, answers_and_corrections, with_buttons
from cribsheets.desk.pages import render_screen
from cribsheets.desk.screens.printing import REPORT_PAGES
from cribsheets.desk.state import Recent
from cribsheets.importing.repairs import plan_correction, store_correction
from cribsheets.output.dates import night_title
from cribsheets.output.table import TEXT, Cell, Column, Table
from cribsheets.report.ranking_table import main_table, night_table
from cribsheets.report.sheet_picture import pictures
from cribsheets.report.writing import WORKBOOK
from cribsheets.seasons.pick import OpenTie, ties
from cribsheets.standings.ranking import Ranking

screen = Blueprint("nights", __name__, url_prefix="/nights")

_TIES: Recent[list[OpenTie]] = Recent(room=20)


@screen.get("")
def show() -> str:
    now, club = season_now(request.args.get("season")), the_club()
    name, report, ranked = now.in_force.season_name, now.report, _ranked_nights(now)
    rows = []
    for called in reversed(night_files(club, name).keys()):
        link = url_for(".one", night=called.name, season=name)
        title = Cell(night_title(called, now.in_force.date_order), link=link)
        if night := ranked.get(called.name):
            ranking = now.checked.unchecked.night_ranking(night)
            players = sum(len(row.players) for row in ranking.rows)
            winners = listed((row.name for row in ranking.winners), most=4)
            is_one_night = ranking.has_a_winner
            rows.append([title, winners if is_one_night else "Totals of several nights", players])
        else:
            rows.append([title, None, None])
    columns = [Column("Night", TEXT, "name"), Column("Won by", TEXT), Column("Players")]
    return render_screen(
        "nights",
        now=now,
        season=name,
        seasons=club.season_names(),
        nights=Table("The nights", columns, rows),
        standings=main_table(report) if report else None,
        ties=_ties(now, report.ranking, None) if report else [],
        report_pages=REPORT_PAGES,
        workbook=WORKBOOK,
    )


@screen.get("/night")
def one() -> ResponseReturnValue:
    now, wanted = season_now(request.args.get("season")), request.args.get("night", "")
    name, season = now.in_force.season_name, now.checked.unchecked
    files = night_files(the_club(), name)
    called = next((night for night in files if night.name == wanted), None)
    if called is None:
        return redirect(url_for(".show", season=name, notice=request.args.get("notice")))
    night, own = _ranked_nights(now).get(wanted), set(map(str, files[called]))
    return render_screen(
        "night",
        now=now,
        season=name,
        called=called,
        table=night_table(season.night_ranking(night)) if night else None,
        ties=_ties(now, season.night_ranking(night), wanted) if night else [],
        problems=[problem for problem in now.checked.problems if problem.file in own],
        report_pages=REPORT_PAGES,
    )


@screen.get("/correct")
def correct() -> str:
    which = {name: request.args.get(name) for name in ("season", "night", "answers")}
    plan = plan_correction(_with_corrections())
    problems = with_buttons(plan.checked.problems, plan.checked.corrected)
    checked = replace(plan.checked, problems=problems)
    cells, club = CellsToCorrect(checked, _correcting(which["answers"])), the_club()
    errors = checked.blockers()
    return render_screen(
        "night-correct",
        which=which,
        plan=plan,
        errors=errors,
        on_top=errors or problems,
        cells=cells,
        pictures=pictures(checked, club.settings.date_order, cells.wanted),
        is_so_far=SO_FAR in club.memory.answers.values(),
    )


@screen.post("/correct")
@changing_button
def take_correction() -> str:
    so_far = GIVEN.get(typed("answers")) or []
    return _correcting(GIVEN.add([*so_far, *answers_and_corrections()]))


@screen.post("/corrected")
@changing_button
def store_corrected() -> str:
    stored = store_correction(_with_corrections())
    GIVEN.take(typed("answers"))
    address = url_for(".one", season=typed("season"), night=typed("night"))
    return show_done(stored, address, *stored.reports.prizes.sentences)


@screen.post("/move")
@changing_button
def move() -> str:
    new = f"{needed('date', 'the right date')} {typed('session')}".strip()
    return JOBS["night move"](as_answered(asking(typed("season"))), typed("night"), new)


@screen.post("/remove")
@changing_button
def remove() -> str:
    return JOBS["night remove"](as_answered(asking(typed("season"))), typed("night"))


@screen.post("/pick")
@changing_button
def pick() -> str:
    asked = asking(typed("season"), typed("night") or None)
    return JOBS["pick"](asked, *request.form.getlist("names"))


@screen.post("/answer")
@changing_button
def answer() -> str:
    """Do the job of an answer from any page, along with the form's other answers."""
    asked = as_answered(asking())
    for _, given in answers_given():
        if given.job in JOBS:
            flags = {name: True for name, choice in given.choices if choice is True}
            return JOBS[given.job](asked, *given.subjects, **flags)
    raise slip("No answer was chosen.", "Choose one, and press the button again.")


def _with_corrections() -> Request:
    """A request for the night that this page or form names, with her answers so far."""
    asked = asking(request.values.get("season") or None, request.values.get("night"))
    return as_answered(asked, GIVEN.get(request.values.get("answers")) or [])


def _correcting(answers: str | None) -> str:
    """The address at which this page's night is corrected, with these answers."""
    season, night = request.values.get("season"), request.values.get("night")
    return url_for(".correct", season=season, night=night, answers=answers)


def _ranked_nights(now: SeasonNow) -> dict[str, Night]:
    """The nights by name. While the season has errors, none is ranked."""
    return {night.called.name: night for night in now.report.season.nights} if now.report else {}


def _ties(now: SeasonNow, ranking: Ranking, night: str | None) -> list[OpenTie]:
    # Finding them reads the season again, and most rankings plainly have none.
    if not now.checked.unchecked.picks and not any(row.shared for row in ranking.rows):
        return []
    season = now.in_force.season_name
    return _TIES.get_or_make((mark_as_drawn(), season, night), lambda: ties(asking(season, night)))
