"""Home: what is waiting, the things that she does each week, and the standings."""

from flask import Blueprint, request

from cribsheets.checking import unseen
from cribsheets.club.damage import damage_to_settle
from cribsheets.club.paths import event_in
from cribsheets.core.problems import Stop
from cribsheets.desk.club_now import season_now, the_club
from cribsheets.desk.pages import render_screen
from cribsheets.desk.screens.evening import evenings_to_import
from cribsheets.desk.screens.importing import SheetsInHand
from cribsheets.importing.inbox import waiting
from cribsheets.mail.mailing import mailed_so_far
from cribsheets.report.ranking_table import main_table, night_table

screen = Blueprint("home", __name__)


@screen.get("/")
def show() -> str:
    watched = SheetsInHand(None, None).mark
    now, club = season_now(), the_club()
    report = now.report
    questions = now.open_questions
    problems = [one for one in unseen(now.checked) if one not in questions]
    sheets, mailed = [], None
    is_mail_barred = bool(damage_to_settle(club.folder, now.checked.problems))
    # Trouble with the inbox or the mail log must not keep the standings from her.
    try:
        mailed = mailed_so_far(club, report) if report and not is_mail_barred else None
        sheets = [path.name for path in waiting(club)]
    except Stop as stop:
        problems += stop.problems
    last = report.season.night_ranking(report.last_night) if report else None
    events = filter(event_in, club.seasons_and_events())
    return render_screen(
        "home",
        now=now,
        mark=watched,
        is_just_stored="stored" in request.args,
        problems=problems,
        questions=questions,
        sheets=sheets,
        evenings=[one for key in ("", *events) for one in evenings_to_import(club, key)],
        mailed=mailed,
        is_mail_barred=is_mail_barred,
        standings=main_table(report) if report else None,
        last_night=night_table(last) if last else None,
    )
