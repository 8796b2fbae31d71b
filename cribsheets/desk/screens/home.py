"""Home: what is waiting, her weekly jobs and the standings; and the recent changes, with Undo."""

import datetime
from contextlib import suppress

from flask import Blueprint, request, url_for

from cribsheets.checking import unseen
from cribsheets.club.damage import damage_to_settle
from cribsheets.club.paths import event_in
from cribsheets.core.problems import Stop
from cribsheets.desk.answers import as_answered
from cribsheets.desk.buttons import changing_button, show_done
from cribsheets.desk.club_now import asking, mark_as_drawn, season_now, the_club
from cribsheets.desk.pages import render_screen, settings_or_none
from cribsheets.desk.screens.evening import evenings_to_import
from cribsheets.desk.screens.importing import SheetsInHand
from cribsheets.desk.state import this_desk
from cribsheets.importing.inbox import waiting
from cribsheets.importing.undoing import recent_changes, undo_last
from cribsheets.mail.mailing import mailed_so_far
from cribsheets.output.dates import long_date
from cribsheets.report.ranking_table import main_table, night_table

screen = Blueprint("home", __name__)

_MOST_CHANGES = 30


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


@screen.get("/changes")
def changes() -> str:
    mark_as_drawn()
    recent = recent_changes(asking(), _MOST_CHANGES)
    last = next((past for past in recent if not past.is_undone), None)
    settings = settings_or_none(this_desk().folder)
    order = settings.date_order if settings else None
    return render_screen(
        "changes", changes=[(c, _when(c.change.when, order)) for c in recent], last=last
    )


@screen.post("/changes/undo")
@changing_button
def undo() -> str:
    undone = undo_last(as_answered(asking()))
    # It offers no Undo of its own: that would take back the change before.
    return show_done(undone._replace(offers_undo=False), url_for(".changes"))


def _when(recorded: str, order: str | None) -> str:
    with suppress(ValueError, TypeError):
        moment = datetime.datetime.fromisoformat(recorded)
        return f"{long_date(moment.date(), order)}, at {moment:%H:%M}"
    return ""
