"""Drawing a screen, and handing over a page or a file that a job has made."""

import datetime
import io
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from flask import Response, make_response, request, send_file, url_for

from cribsheets.club.paths import RULES, event_in, in_season
from cribsheets.club.settings import Settings, read_settings
from cribsheets.core.problems import Stop
from cribsheets.core.rules import read_rules
from cribsheets.desk.answers import like_questions, shown_problems, without_folders
from cribsheets.desk.buttons import this_notice, without_notice
from cribsheets.desk.club_now import mark_as_drawn, this_event
from cribsheets.desk.guards import WITH_ITS_OWN_SCRIPT
from cribsheets.desk.state import this_desk
from cribsheets.output.dates import long_date, night_title
from cribsheets.output.html import render_page

MENU = {
    "home": "Home",
    "importing": "Import",
    "printing": "Print",
    "email": "Email",
    "share": "Share",
    "evening": "The evening",
    "events": "Events",
    "members": "Members",
    "nights": "Nights",
    "money": "Money",
    "records": "Records",
    "settings": "Settings",
}

_QUOTED_OR_A_DATE = re.compile(r'"[^"]*"|(?<![\w/\\-])(\d{4}-\d\d-\d\d)(?![\w/\\-]|[\w ()-]*\.\w)')
"""A date counts only outside quotes, and outside the name of a file."""


def render_screen(template: str, **context: object) -> str:
    """A screen, from its template in templates/desk."""
    desk, notice = this_desk(), this_notice()
    desk.step = ""
    refused = notice.form if notice else {}
    settings = settings_or_none(desk.club) if desk.club else None
    order = settings.date_order if settings else None

    def as_typed(name: str, otherwise: object = "") -> object:
        """What she typed in a box of a form that was refused, or else its usual value."""
        return refused[name][0] if name in refused else otherwise

    def as_ticked(form: str, name: str, otherwise: Sequence[str]) -> Sequence[str]:
        """The same for ticks and lists. An empty tick is not sent, so the form is named."""
        is_refused = notice and notice.form_address == url_for(form)
        return refused.get(name, []) if is_refused else otherwise

    return render_page(
        f"desk/{template}.html",
        url_for=url_for,
        menu=_menu(desk.club) if desk.club else {},
        this_screen="events" if this_event() else request.path.split("/")[1],
        for_event=event_in(this_event()),
        event_key=this_event(),
        club_name=club_name_at(desk.club) if desk.club else "cribsheets",
        night_title=partial(night_title, order=order),
        long_date=partial(long_date, order=order),
        in_words=partial(dates_in_words, order=order),
        notice=notice,
        shown_problems=shown_problems,
        like_questions=like_questions,
        without_folders=without_folders,
        as_typed=as_typed,
        as_ticked=as_ticked,
        tokens={
            "form_key": desk.form_key,
            "drawn": secrets.token_hex(8),
            "seen": mark_as_drawn(),
            "back": without_notice(request.full_path) if request.method == "GET" else "/",
        },
        **context,
    )


def dates_in_words(text: str, order: str | None) -> str:
    """A job's message, with `2026-10-07` as the rest of the desk writes it."""

    def in_words(found: re.Match[str]) -> str:
        with suppress(ValueError):
            return long_date(datetime.date.fromisoformat(found[1] or ""), order)
        return found[0]

    return _QUOTED_OR_A_DATE.sub(in_words, text)


def _menu(folder: Path) -> dict[str, str]:
    """Only a club that has pools, or once had, has Money on it."""
    with suppress(Stop):
        if any(read_rules(path).pools for path in folder.glob(in_season("*", RULES))):
            return MENU
    return {screen: label for screen, label in MENU.items() if screen != "money"}


def whole_page(html: str) -> Response:
    """A page that a job made, with its own style and script."""
    response = make_response(html)
    response.headers["Content-Security-Policy"] = WITH_ITS_OWN_SCRIPT
    return response


def download(name: str, data: bytes) -> Response:
    return send_file(io.BytesIO(data), as_attachment=True, download_name=name)


def club_name_at(folder: Path) -> str:
    """What a club is called, even while its settings are broken."""
    settings = settings_or_none(folder)
    return (settings.name if settings else "") or folder.name


def settings_or_none(folder: Path) -> Settings | None:
    with suppress(Stop):
        return read_settings(folder)
    return None
