"""The club's recent changes, and Undo."""

import datetime
from contextlib import suppress

from flask import Blueprint, url_for

from cribsheets.desk.answers import as_answered
from cribsheets.desk.buttons import changing_button, show_done
from cribsheets.desk.club_now import asking, mark_as_drawn
from cribsheets.desk.pages import render_screen, settings_or_none
from cribsheets.desk.state import this_desk
from cribsheets.importing.undoing import recent_changes, undo_last
from cribsheets.output.dates import long_date

screen = Blueprint("changes", __name__, url_prefix="/changes")

_MOST_SHOWN = 30


@screen.get("")
def show() -> str:
    mark_as_drawn()
    changes = recent_changes(asking(), _MOST_SHOWN)
    last = next((past for past in changes if not past.is_undone), None)
    settings = settings_or_none(this_desk().folder)
    order = settings.date_order if settings else None
    return render_screen(
        "changes", changes=[(c, _when(c.change.when, order)) for c in changes], last=last
    )


@screen.post("/undo")
@changing_button
def undo() -> str:
    undone = undo_last(as_answered(asking()))
    # It offers no Undo of its own: that would take back the change before.
    return show_done(undone._replace(offers_undo=False), url_for(".show"))


def _when(recorded: str, order: str | None) -> str:
    with suppress(ValueError, TypeError):
        moment = datetime.datetime.fromisoformat(recorded)
        return f"{long_date(moment.date(), order)}, at {moment:%H:%M}"
    return ""
