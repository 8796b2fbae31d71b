"""Events: starting one, and the one screen that takes it from its entries to its payouts."""

from dataclasses import replace
from itertools import groupby

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.club.events import LOT, QUALIFYING, SEEDINGS
from cribsheets.core.problems import Stop
from cribsheets.core.request import Request
from cribsheets.desk.answers import as_answered
from cribsheets.desk.buttons import changing_button, needed, number_typed, show_done, slip, typed
from cribsheets.desk.club_now import asking, in_force_now, the_club, this_event
from cribsheets.desk.pages import download, render_screen, whole_page
from cribsheets.knockout import pages
from cribsheets.knockout.bracket import FORFEIT, Result, places_table, summary
from cribsheets.money.tables import paydays, payout_page
from cribsheets.money.words import money_cautions
from cribsheets.records.news import news_paragraph
from cribsheets.report.ranking_table import main_table
from cribsheets.seasons import events
from cribsheets.seasons.events import EventNow

screen = Blueprint("events", __name__, url_prefix="/events")

_PAGES = {
    "bracket": "The bracket",
    "slips": "The match slips",
    "payouts": "The payout sheet",
    "board": "The scoreboard",
}


@screen.get("")
def show() -> str:
    """The season's events, and the form that starts another."""
    season, out_of = request.args.get("season"), request.args.get("out_of")
    found, problems = events.list_events(asking(season))
    club = the_club()
    return render_screen(
        "events",
        events=found,
        problems=problems,
        season=club.find_season(season),
        seasons=club.season_names(),
        names=in_force_now().players,
        out_of=out_of,
        entered=events.those_out(asking(out_of)) if out_of else [],
    )


@screen.post("/new")
@changing_button
def start() -> str:
    name, seeded_by, entries = needed("name", "the event’s name"), _seeded_by(), _entries()
    games = number_typed(typed("games"), "The number of games") if seeded_by == QUALIFYING else None
    asked = replace(as_answered(asking(typed("season"))), games_per_night=games)
    if typed("rules") == "acc":
        asked = replace(asked, rules="acc")
    started = events.new_event(asked, name, seeded_by, entries)
    event = the_club().find_season(f"{typed('season')}/{name}")
    return show_done(started, url_for(".one", event=event))


@screen.get("/one")
def one() -> ResponseReturnValue:
    try:
        now = _now()
    except Stop as stop:
        if stop.problems[0].code != "no-such-event":
            raise
        # Its start has been undone.
        return redirect(url_for(".show", notice=request.args.get("notice")))
    report, bracket = now.report, now.bracket
    treasury, needed_to_win = report.treasury, now.event.best_of // 2 + 1
    by_round = groupby(bracket.matches if bracket else (), key=lambda match: match.round)
    return render_screen(
        "event",
        now=now,
        event=now.event,
        bracket=bracket,
        problems=now.problems,
        names=now.in_force.players,
        qualifying=main_table(report) if report.season.nights else None,
        summary=summary(bracket) if bracket else "",
        rounds=[(number, list(matches)) for number, matches in by_round],
        scores=[*(f"{needed_to_win}-{lost}" for lost in range(needed_to_win)), FORFEIT],
        places=places_table(bracket) if bracket and bracket.is_finished else None,
        paydays=paydays(treasury, report.date_order) if treasury else [],
        cautions=money_cautions(treasury),
        news=news_paragraph(report),
    )


@screen.post("/entries")
@changing_button
def save_entries() -> str:
    changed = events.change_event(as_answered(_asked()), _entries(), seeded_by=_seeded_by())
    return show_done(changed, url_for(".one"))


@screen.post("/cut")
@changing_button
def save_cut() -> str:
    how_many = typed("qualify").lower()
    qualify = "all" if how_many == "all" else number_typed(how_many, "How many qualify")
    best_of = number_typed(needed("best_of", "how long a match is"), "The length of a match")
    changed = events.change_event(_asked(), qualify=qualify, best_of=best_of)
    return show_done(changed, url_for(".one"))


@screen.post("/match")
@changing_button
def match() -> str:
    """Keep the winner whom she has clicked, or take a result back."""
    one, other = typed("one"), typed("other")
    winner, loser = (other, one) if typed("winner") == "other" else (one, other)
    result = Result(winner, loser, typed("games"))
    done = events.record_match(_asked(), result, bool(typed("back_out")))
    return show_done(done, url_for(".one"))


@screen.post("/remove")
@changing_button
def remove() -> str:
    return show_done(events.remove_event(_asked()), url_for(".show"))


@screen.get("/print/<name>")
def to_print(name: str) -> str:
    title = _PAGES.get(name) or abort(404)
    page = url_for(".page", name=name)
    return render_screen("print-page", title=title, page=page, back=url_for(".one"))


@screen.get("/page/<name>")
def page(name: str) -> Response:
    now = _now()
    club, paper = now.in_force.club_name, now.in_force.paper
    if name == "payouts":
        treasury = now.report.treasury or abort(404)
        return whole_page(payout_page(treasury, club, now.in_force.date_order, paper))
    if name == "board":
        return whole_page(pages.bracket_board(now.need_bracket(), now.event.name))
    make = {"bracket": pages.bracket_page, "slips": pages.slips_page}.get(name) or abort(404)
    return whole_page(make(now.need_bracket(), now.event.name, club, paper))


@screen.get("/workbook")
def workbook() -> Response:
    now = _now()
    club, paper = now.in_force.club_name, now.in_force.paper
    book = pages.bracket_workbook(now.need_bracket(), now.event.name, club, paper)
    return download(pages.WORKBOOK, book)


def _asked() -> Request:
    return asking(this_event() or abort(404))


def _now() -> EventNow:
    return events.event_now(_asked())


def _entries() -> list[str]:
    """Those who are ticked, and those whom she has typed, one on a line."""
    others = [line.strip() for line in typed("others").splitlines() if line.strip()]
    return [*request.form.getlist("entered"), *others]


def _seeded_by() -> str:
    seeded_by = typed("seeded_by")
    if seeded_by not in SEEDINGS:
        raise slip("The form does not say how it is seeded.", "Choose one of the three ways.")
    if seeded_by == LOT and len(_entries()) < 2:
        raise slip("A draw by lot needs two entrants.", "Tick or type who has entered.")
    return seeded_by
