"""Members: the roster, each member's details, and a membership list."""

from dataclasses import replace

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.club.roster import Member
from cribsheets.desk.answers import answers_given
from cribsheets.desk.buttons import button, changing_button, done, needed, typed
from cribsheets.desk.club_now import asking, the_club
from cribsheets.desk.pages import render_screen
from cribsheets.desk.uploads import dropped, keep_dropped
from cribsheets.members.list_import import import_players, preview_players
from cribsheets.members.players import (
    add_player,
    edit_player,
    merge_players,
    remove_player,
    rename_player,
)
from cribsheets.members.words import merge_sentences, removal_sentences
from cribsheets.names import alphabetical
from cribsheets.problems import Stop, counted

screen = Blueprint("members", __name__, url_prefix="/members")


@screen.get("")
def show() -> str:
    return render_screen("members", members=_in_order(), to_add=request.args.get("add", ""))


@screen.get("/member")
def one() -> ResponseReturnValue:
    member = the_club().players.find(request.args.get("name", ""))
    if member is None:
        return redirect(url_for(".show", notice=request.args.get("notice")))
    others = [(other.name, other.name) for other in _in_order() if other != member]
    return render_screen("member", member=member, others=others, into=request.args.get("into", ""))


@screen.post("/add")
@changing_button
def add() -> str:
    change = add_player(asking(), needed("name", "the member’s name"), typed("email"))
    name = change.after.name
    heading = f"{name} is already a member" if change.before else f"Added {name}"
    is_readdressed = change.before not in (None, change.after)
    lines = [f"The address is now {change.after.email}."] if is_readdressed else []
    return done(url_for(".show"), heading, lines, change.warnings)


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
        brought_forward=typed("brought_forward"),
    )
    is_changed = change.before != change.after
    heading = f"Saved {change.after.name}’s details" if is_changed else "Nothing needed changing"
    return done(url_for(".show"), heading, (), [*change.warnings, *change.reports.warnings])


@screen.post("/rename")
@changing_button
def rename() -> str:
    change = rename_player(asking(), typed("name"), needed("new_name", "the new name"))
    if change.before == change.after:
        return done(url_for(".show"), "Nothing needed changing")
    heading = f"{typed('name')} is now {change.after.name}"
    warnings = [*change.warnings, *change.reports.warnings]
    return done(url_for(".show"), heading, ["Every season shows the new name."], warnings)


@screen.post("/merge")
@changing_button
def merge() -> str:
    merged = merge_players(asking(), typed("name"), needed("into", "who the other member is"))
    heading = f"{merged.gone.name} and {merged.kept.name} are one"
    lines = list(merge_sentences(merged.gone, merged.kept))
    return done(url_for(".show"), heading, lines, merged.reports.warnings)


@screen.post("/remove")
@changing_button
def remove() -> str:
    removed = remove_player(asking(), typed("name"))
    heading, *lines = removal_sentences(removed.member)
    return done(url_for(".show"), heading.rstrip("."), lines, removed.reports.warnings)


@screen.post("/list/drop")
@button
def drop_list() -> str:
    return url_for(".check_list", drop=keep_dropped())


@screen.get("/list")
def check_list() -> str:
    drop, tabs = request.args.get("drop", ""), request.args.getlist("tab")
    path = dropped(drop)[0]
    about = {"file": path.name, "source": {"drop": drop, "tab": tabs}}
    the_club()
    try:
        found = preview_players(asking(), path, tabs)
    except Stop as stop:
        return render_screen("members-list", found=None, problems=stop.problems, **about)
    return render_screen("members-list", found=found, problems=found.warnings, **about)


@screen.post("/list/answer")
@button
def answer_about_list() -> str:
    asked = replace(asking(), tabs=tuple(request.form.getlist("tab")))
    for _, answer in answers_given():
        asked = asked.answered(answer)
    return url_for(".check_list", drop=typed("drop"), tab=asked.tabs)


@screen.post("/list")
@changing_button
def take_list() -> str:
    found = import_players(asking(), dropped(typed("drop"))[0], request.form.getlist("tab"))
    lines = [
        f"{counted(len(found.added), 'member')} added, "
        f"and {len(found.updated) or 'none'} brought up to date."
    ]
    return done(url_for(".show"), "The list is in", lines, found.reports.warnings)


def _in_order() -> list[Member]:
    return sorted(the_club().members, key=lambda member: alphabetical(member.name))
