"""The first visit: starting a club, opening one, or trying the sample."""

import re
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, request, url_for

from cribsheets.club.paths import SETTINGS, fits_a_folder
from cribsheets.club.rule_words import RULE_WORDS
from cribsheets.club.starting import add_launchers, start_club
from cribsheets.desk.buttons import button, needed, slip, typed
from cribsheets.desk.notices import Notice, with_notice
from cribsheets.desk.pages import club_name_at, render_screen
from cribsheets.desk.screens.settings import PAPERS
from cribsheets.desk.state import this_desk
from cribsheets.importing.sample_club import SAMPLE_CLUB, start_sample_club
from cribsheets.problems import Stop
from cribsheets.request import Request

screen = Blueprint("welcome", __name__, url_prefix="/welcome")

_NEXT_TIME = 'Next time, double-click "Open the club" in that folder.'


@screen.get("")
def show() -> str:
    desk = this_desk()
    others = [folder for folder in desk.register.recent_clubs() if folder != desk.club]
    return render_screen("welcome", recent=[(club_name_at(folder), folder) for folder in others])


@screen.get("/new")
def new() -> str:
    return render_screen("welcome-new", documents=_documents(), rules=RULE_WORDS, papers=PAPERS)


@screen.post("/new")
@button
def start() -> str:
    name = needed("name", "what the club is called")
    folder = _folder(typed("folder") or _folder_name(name))
    choices = Request(rules=typed("preset") or None, paper=typed("paper") or None)
    start_club(folder, name, choices)
    return _opened(folder, f"{name} is ready", f"It is kept in {folder}", _NEXT_TIME)


@screen.post("/sample")
@button
def sample() -> str:
    folder = _folder(SAMPLE_CLUB)
    start_sample_club(folder, Request(progress=this_desk().report_step))
    words = "Its players are invented, so try anything."
    own = 'To start your own, press "Another club" at the foot of the page.'
    return _opened(folder, "This is a sample club", f"{words} {own}")


@screen.get("/find")
def find() -> str:
    folder = _folder(request.args.get("folder", ""))
    inside = sorted(folder.glob("[!.]*"), key=lambda path: path.name.casefold())
    folders = [(path, _is_a_club(path)) for path in inside if _is_a_folder(path)]
    return render_screen(
        "welcome-find", folder=folder, is_a_club=_is_a_club(folder), folders=folders
    )


@screen.post("/open")
@button
def open_club() -> str:
    folder = _folder(needed("folder", "which folder to open"))
    if not _is_a_club(folder):
        raise slip(f"There is no club in {folder}", f"A club’s folder has a file {SETTINGS}.")
    with suppress(Stop, OSError):  # It may be a backup that cannot be written to.
        add_launchers(folder)
    return _opened(folder, f"{club_name_at(folder)} is open", f"It is kept in {folder}", _NEXT_TIME)


def _opened(folder: Path, heading: str, *lines: str) -> str:
    this_desk().open_club(folder)
    return with_notice(url_for("home.show"), Notice(heading, lines))


def _documents() -> Path:
    documents = Path.home() / "Documents"
    return documents if documents.is_dir() else Path.home()


def _folder(given: str) -> Path:
    """The folder that she means. One that is not given in full is among her documents."""
    try:
        # Windows puts quotes round a path that is copied.
        return (_documents() / Path(given.strip('"')).expanduser()).resolve()
    except (ValueError, RuntimeError):
        raise slip("No folder can have that name.", "Check it, and try again.") from None


def _folder_name(club: str) -> str:
    name = " ".join(re.findall(r"[\w'’&-]+", club))
    return name if fits_a_folder(name) else "Cribbage club"


def _is_a_club(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / SETTINGS).is_file()
    return False


def _is_a_folder(path: Path) -> bool:
    with suppress(OSError):
        return path.is_dir()
    return False
