"""Email: her own words, the preview, and what she needs to send it from her own mail."""

from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, Response, url_for

from cribsheets.desk.buttons import button, changing_button, typed
from cribsheets.desk.club_now import asking, mark_as_drawn, season_now
from cribsheets.desk.notices import Notice, with_notice
from cribsheets.desk.pages import download, render_screen
from cribsheets.desk.state import Shelf, this_desk
from cribsheets.mail import by_hand
from cribsheets.mail.mailing import Mailing, mailed_so_far, mailing_of
from cribsheets.mail.plan import plan_mailing
from cribsheets.records.stretches import periods_played

screen = Blueprint("email", __name__, url_prefix="/email")

_NEXT_PAGES = {"copy": "email.copy", "send": "sending.show"}


class OwnWords(NamedTuple):
    subject: str = ""
    words: str = ""
    period: str = ""
    """The month or block whose standings go, in place of the whole season's."""


_WORDS: Shelf[OwnWords] = Shelf(room=5)
_MAILINGS: Shelf[Mailing] = Shelf(room=1)


def this_mailing() -> Mailing:
    """The standings as they are now, with the words that she last gave."""
    own, now = _own_words(), season_now()
    asked = replace(asking(), period=own.period or None)
    return _MAILINGS.get_or_make(
        (mark_as_drawn(), own),
        lambda: mailing_of(now.checked, asked, now.in_force, own.subject, own.words),
    )


@screen.get("")
def show() -> str:
    now = season_now()
    if now.report is None and not now.checked.blockers():
        return render_screen("email", mailing=None)
    mailing = this_mailing()
    return render_screen(
        "email",
        mailing=mailing,
        own=_own_words(),
        periods=list(_periods().items()),
        texts=by_hand.copy_texts(mailing),
        mailed=mailed_so_far(mailing.club, mailing.letter.report),
        can_send="host" in mailing.club.settings.email,
    )


@screen.post("")
@button
def keep_words() -> str:
    words = typed("words").replace("\r\n", "\n")
    _WORDS.put(_this_week(), OwnWords(typed("subject"), words, typed("period")))
    return url_for(_NEXT_PAGES.get(typed("then"), ".show"))


@screen.get("/copy")
def copy() -> str:
    mailing = this_mailing()
    return render_screen(
        "email-copy",
        audience=mailing.audience,
        texts=by_hand.copy_texts(mailing),
        plan=plan_mailing(mailing.audience.recipients, mailing.read_log(), again=False),
    )


@screen.get("/draft")
def draft() -> Response:
    return download(by_hand.DRAFT, by_hand.draft(this_mailing()))


@screen.get("/workbook")
def workbook() -> Response:
    post = this_mailing().post
    return download(post.workbook_name, post.workbook)


@screen.post("/sent-by-hand")
@changing_button
def sent_by_hand() -> str:
    by_hand.note_sent_by_hand(this_mailing())
    return with_notice(url_for("home.show"), Notice("Noted: the standings have been sent"))


def _own_words() -> OwnWords:
    own = _WORDS.get(_this_week()) or OwnWords()
    # A change to the nights or the rules may have done away with the period that she chose.
    return own if own.period in _periods() else own._replace(period="")


def _periods() -> dict[str, str]:
    return periods_played(season_now().need_report().season)


def _this_week() -> tuple[object, ...]:
    """What her words are kept under, so that last week's do not go out again."""
    return this_desk().folder, season_now().need_report().last_night.called
