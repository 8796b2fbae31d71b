"""Email: her own words, the preview, and what she needs to send it from her own mail."""

from collections.abc import Sequence
from dataclasses import replace

from flask import Blueprint, Response, request, url_for

from cribsheets.club.paths import PLAYERS
from cribsheets.core.problems import NOWHERE, Problem
from cribsheets.desk.buttons import (
    Notice,
    back,
    button,
    changing_button,
    show_done,
    typed,
    with_notice,
)
from cribsheets.desk.club_now import asking, mark_as_drawn, season_now, the_club
from cribsheets.desk.pages import download, render_screen
from cribsheets.desk.state import Recent
from cribsheets.mail.log import OwnWords
from cribsheets.mail.mailing import (
    DRAFT,
    Mailing,
    keep_own_words,
    mailing_of,
    note_sent_by_hand,
    own_words,
    take_back_sent_by_hand,
)
from cribsheets.mail.message import ATTACHMENT
from cribsheets.members.players import edit_player
from cribsheets.records.stretches import periods_played

screen = Blueprint("email", __name__, url_prefix="/email")

_NEXT_PAGES = {"copy": "email.copy", "send": "sending.show", "members": "members.show"}
_MAILINGS: Recent[Mailing] = Recent(room=1)


def chosen_season() -> str | None:
    """The season that this page or form is about, or None for the current one."""
    return request.values.get("season") or None


def this_mailing() -> Mailing:
    """The standings as they are now, with the words that she last gave."""
    season = chosen_season()
    now = season_now(season)
    own = own_words(the_club(), now.need_report())
    asked = replace(asking(season), period=_period_titled(own.table) or None)
    return _MAILINGS.get_or_make(
        (mark_as_drawn(), season, own),
        lambda: mailing_of(now.checked, asked, now.in_force).saying(own),
    )


def to_mend(problems: Sequence[Problem], refused: Sequence[str] = ()) -> dict[str, object]:
    """The problems less their places on the roster, and whose addresses a page should ask for."""
    club, names, shown = the_club(), list(refused), []
    for problem in problems:
        is_an_address = problem.code in ("bad-address", "no-recipients")
        if is_an_address and problem.file == str(club.folder / PLAYERS):
            wanting = [member for member in club.members if member.send_email]
            names += [one.name for one in wanting if problem.row in (one.row, None)]
        shown.append(problem._replace(place=NOWHERE) if is_an_address else problem)
    return {"problems": shown, "unaddressed": [(name, name) for name in dict.fromkeys(names)]}


@screen.get("")
def show() -> str:
    now = season_now(chosen_season())
    seasons = {
        "season": chosen_season(),
        "season_name": now.in_force.season_name,
        "seasons": the_club().season_names(),
    }
    if now.report is None and not now.checked.blockers():
        return render_screen("email", mailing=None, **seasons)
    mailing = this_mailing()
    return render_screen(
        "email",
        mailing=mailing,
        questions=now.open_questions,
        periods=list(_periods().items()),
        period=_period_titled(mailing.own.table),
        can_send="host" in mailing.club.settings.email,
        **seasons,
        **to_mend(mailing.audience.malformed),
    )


@screen.post("")
@button
def keep_words() -> str:
    table = _periods().get(typed("period"), "")
    own = OwnWords(typed("subject"), typed("words").replace("\r\n", "\n"), table)
    keep_own_words(the_club(), season_now(chosen_season()).need_report(), own)
    return url_for(_NEXT_PAGES.get(typed("then"), ".show"), season=chosen_season())


@screen.post("/address")
@changing_button
def readdress() -> str:
    change = edit_player(asking(), typed("name"), email=typed("email"))
    address = url_for("sending.show", season=chosen_season()) if typed("then") else back()
    return show_done(change, address)


@screen.get("/copy")
def copy() -> str:
    return render_screen("email-copy", mailing=this_mailing(), season=chosen_season())


@screen.get("/draft")
def draft() -> Response:
    return download(DRAFT, this_mailing().draft())


@screen.get("/workbook")
def workbook() -> Response:
    return download(ATTACHMENT, this_mailing().post.workbook)


@screen.post("/sent-by-hand")
@changing_button
def sent_by_hand() -> str:
    note_sent_by_hand(this_mailing())
    words = "If they have not, you can take that back under Email."
    return with_notice(url_for("home.show"), Notice("Noted: the standings have been sent", [words]))


@screen.post("/not-sent-by-hand")
@changing_button
def not_sent_by_hand() -> str:
    take_back_sent_by_hand(this_mailing())
    return with_notice(back(), Notice("Noted: you have not sent the standings yourself"))


def _period_titled(title: str) -> str:
    """The name of a period, or nothing if a change to the club has done away with it."""
    return next((name for name, one in _periods().items() if one.lower() == title.lower()), "")


def _periods() -> dict[str, str]:
    return periods_played(season_now(chosen_season()).need_report().season)
