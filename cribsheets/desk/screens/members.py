"""Members: the roster, each member's details, and a membership list."""

from pathlib import Path
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.club.nights import seasons_in_order
from cribsheets.club.past import outcomes
from cribsheets.club.roster import Member
from cribsheets.club.season_lists import finished_seasons, roster_in
from cribsheets.core.names import alphabetical
from cribsheets.core.problems import Stop
from cribsheets.core.wording import counted, listed
from cribsheets.desk.answers import as_answered
from cribsheets.desk.buttons import back, button, changing_button, needed, show_done, typed
from cribsheets.desk.club_now import asking, the_club
from cribsheets.desk.pages import render_screen
from cribsheets.desk.uploads import dropped, keep_dropped
from cribsheets.members.list_import import import_players, preview_players
from cribsheets.members.merging import merge_players, release_name
from cribsheets.members.players import add_player, edit_player, remove_player, rename_player
from cribsheets.output.table import TEXT, Cell, Column, Table
from cribsheets.report.refreshing import Done

screen = Blueprint("members", __name__, url_prefix="/members")


@screen.get("")
def show() -> str:
    return render_screen("members", members=_roster_table())


def _roster_table() -> Table:
    columns = [Column("Name", TEXT, "name"), Column("Email", TEXT, "path"), Column("Notes", TEXT)]
    rows = []
    for member in _in_order():
        notes = [
            "Guest" if member.guest else "",
            "Came only for events: add them to make them a member" if member.events_only else "",
            "Keeps one seat" if member.anchor else "",
            "" if member.send_email else "Wants no email",
            f"Also {listed(member.aliases)}" if member.aliases else "",
        ]
        name = Cell(member.name, link=url_for(".one", name=member.name))
        rows.append((name, member.email, ". ".join(filter(None, notes))))
    return Table(counted(len(rows), "member"), columns, rows)


@screen.get("/member")
def one() -> ResponseReturnValue:
    club = the_club()
    member = club.players.find(request.args.get("name", ""))
    if member is None:
        return redirect(url_for(".show", notice=request.args.get("notice")))
    finished = finished_seasons(club)
    past = outcomes(club, finished, [])
    theirs = [club.find_season(), *(one for one in past if member.name in past[one].finishes)]
    return render_screen(
        "member",
        member=member,
        others=[(other.name, other.name) for other in _in_order() if other != member],
        seasons=[one for one, nights in seasons_in_order(club).items() if nights and one in theirs],
        finished=finished,
        guest_in=[one for one in finished if member.name in roster_in(club, one).guests],
    )


@screen.post("/add")
@changing_button
def add() -> str:
    name = needed("name", "the member’s name")
    added = add_player(as_answered(asking()), name, typed("email"), as_new=True)
    return show_done(added, url_for(".show"))


@screen.post("/edit")
@changing_button
def edit() -> str:
    change = edit_player(
        asking(),
        typed("name"),
        email=typed("email"),
        number=typed("number"),
        guest=bool(typed("guest")),
        send_email=bool(typed("send_email")),
        anchor=bool(typed("anchor")),
        brought_forward=typed("brought_forward"),
        guest_in=request.form.getlist("guest_in"),
    )
    return show_done(change, url_for(".show"))


@screen.post("/rename")
@changing_button
def rename() -> str:
    new_name = needed("new_name", "the new name")
    return show_done(rename_player(asking(), typed("name"), new_name), url_for(".show"))


@screen.post("/merge")
@changing_button
def merge() -> str:
    into = needed("into", "who the other member is")
    return show_done(merge_players(as_answered(asking()), typed("name"), into), back())


@screen.post("/release")
@changing_button
def release() -> str:
    return show_done(release_name(as_answered(asking()), typed("name")), url_for(".show"))


@screen.post("/remove")
@changing_button
def remove() -> str:
    return show_done(remove_player(asking(), typed("name")), url_for(".show"))


@screen.post("/list/drop")
@button
def drop_list() -> str:
    return url_for(".check_list", drop=keep_dropped())


@screen.get("/list")
def check_list() -> str:
    path = _list_file()
    about = {"file": path.name, "source": _list_in_hand()}
    the_club()
    try:
        found = preview_players(as_answered(asking()), path)
    except Stop as stop:
        return render_screen("members-list", found=None, problems=stop.problems, **about)
    return render_screen("members-list", found=found, problems=found.warnings, **about)


@screen.post("/list/answer")
@button
def answer_about_list() -> str:
    return url_for(".check_list", **_list_in_hand())


@screen.post("/list")
@changing_button
def take_list() -> str:
    found = import_players(as_answered(asking()), _list_file())
    return show_done(Done(["The list is in.", *found.totals()], found.reports), url_for(".show"))


def _in_order() -> list[Member]:
    return sorted(the_club().members, key=lambda member: alphabetical(member.name))


def _list_in_hand() -> dict[str, Any]:
    """A dropped list and her answers about it, as they pass from page to page."""
    return {name: request.values.getlist(name) for name in ("drop", "answer")}


def _list_file() -> Path:
    return dropped(request.values.get("drop", ""))[0]
