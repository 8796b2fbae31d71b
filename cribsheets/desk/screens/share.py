"""Share: the picture and the text for a chat, and the web site as a ZIP."""

from flask import Blueprint, Response, request, url_for

from cribsheets.checking import unseen
from cribsheets.core.names import name_key, tidy
from cribsheets.core.problems import Stop
from cribsheets.desk.buttons import changing_button, needed, show_done, slip, typed
from cribsheets.desk.club_now import asking, in_force_now, season_now, the_club
from cribsheets.desk.pages import download, render_screen
from cribsheets.publishing.post import CHAT_TEXT, PICTURE, chat_text, post_picture
from cribsheets.publishing.site import names_on_the_site, site_for, site_zip
from cribsheets.results import Report
from cribsheets.seasons.settings import change_settings

screen = Blueprint("share", __name__, url_prefix="/share")


@screen.get("")
def show() -> str:
    now, club = season_now(request.args.get("season")), the_club()
    problems, text, has_picture = unseen(now.checked), "", False
    try:
        if now.report or now.checked.event:
            text = chat_text(now.report_for_prizes())
            has_picture = bool(post_picture(now.report_for_prizes()))
    except Stop as stop:
        problems += stop.problems
    shown, doubts = names_on_the_site(club)
    return render_screen(
        "share",
        season=now.in_force.season_name,
        seasons=club.season_names(),
        problems=problems,
        text=text,
        has_picture=has_picture,
        has_site=bool(now.report or now.checked.earlier),
        full_names=club.settings.full_names,
        shown=shown,
        members=[("", ""), *((name, name) for name in shown)],
        doubts=doubts,
    )


@screen.get(f"/{PICTURE}")
def picture() -> Response:
    return download(PICTURE, post_picture(_report()))


@screen.get(f"/{CHAT_TEXT}")
def text() -> Response:
    return download(CHAT_TEXT, chat_text(_report()).encode(errors="replace"))


@screen.get("/site.zip")
def site() -> Response:
    return download("site.zip", site_zip(site_for(asking(), in_force_now())))


@screen.post("/names")
@changing_button
def names() -> str:
    saved = change_settings(asking(), {"full_names": bool(typed("full_names")) or None})
    return show_done(saved, url_for(".show"))


@screen.post("/name")
@changing_button
def one_name() -> str:
    club, member = the_club(), needed("member", "which member")
    called, (shown, _) = tidy(typed("called")), names_on_the_site(club)
    for other in shown:
        if other != member and name_key(shown[other]) == name_key(called):
            raise slip(f"{other} is already called {shown[other]} there.", "Choose another name.")
    had = (name for name in club.settings.site_names if club.roster.known_as(name) == member)
    names = {**dict.fromkeys(had), member: called or None}
    return show_done(change_settings(asking(), {"site_names": names}), url_for(".show"))


def _report() -> Report:
    return season_now(request.args.get("season")).report_for_prizes()
