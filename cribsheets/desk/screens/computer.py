"""What the desk asks of the computer itself: opening a file, and closing down."""

from flask import Blueprint, Response, make_response

from cribsheets.desk.buttons import Notice, back, button, slip, typed, with_notice
from cribsheets.desk.club_now import club_mark
from cribsheets.desk.state import this_desk
from cribsheets.output.html import render_page
from cribsheets.sheets.files.opening import SUFFIXES

screen = Blueprint("computer", __name__)

_DOCUMENTS = (*SUFFIXES, ".toml", ".eml")
"""What may be opened. To open anything else might be to run it."""


@screen.get("/progress")
def progress() -> dict[str, str]:
    return {"step": this_desk().step}


@screen.get("/mark")
def mark() -> dict[str, str]:
    return {"mark": club_mark()}


@screen.post("/open-file")
@button
def open_file() -> str:
    desk = this_desk()
    path = (desk.folder / typed("file")).resolve()
    is_document = path.is_file() and path.suffix.lower() in _DOCUMENTS
    is_folder = path == desk.folder or (path.is_dir() and not path.suffix)
    where = f"Look for it in {desk.folder}"
    if path.is_relative_to(desk.folder) and not path.exists():
        raise slip(f"{path.name} has been renamed, moved or deleted.", where)
    if not path.is_relative_to(desk.folder) or not (is_document or is_folder):
        raise slip("That is not one of the club’s sheets or folders.", "It cannot be opened here.")
    if not desk.open_file(path):
        found = f"This computer could not open {path.name}. It may have no program for it."
        raise slip(found, where)
    words = "If you do not see it, it may be behind this window."
    return with_notice(back(), Notice(f"Opening {path.name}", [words]))


@screen.post("/close")
def close() -> Response:
    if this_desk().is_sending:
        raise slip("The email is still being sent.", "Close the desk when that has finished.")
    words = (
        "Everything is saved, and you can close this window. "
        'To come back, double-click "Open the club" in the club’s folder.'
    )
    response = make_response(render_page("desk/bare.html", title="The desk is closed", words=words))
    response.call_on_close(this_desk().closed.set)
    return response
