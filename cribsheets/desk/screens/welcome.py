"""Which club is open: starting one, finding one, the sample, and a folder that cannot be used."""

import errno
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

import platformdirs
from flask import Blueprint, request, url_for

from cribsheets.club.paths import SETTINGS, fits_a_folder
from cribsheets.club.rule_labels import RULE_WORDS
from cribsheets.club.starting import copy_club, mend_launchers, refuse_inside_a_club, start_club
from cribsheets.core.decisions import Decisions
from cribsheets.core.disk import need_downloaded
from cribsheets.core.problems import Problem, Stop
from cribsheets.core.request import Request
from cribsheets.desk.buttons import Notice, button, needed, slip, this_notice, typed, with_notice
from cribsheets.desk.pages import club_name_at, render_screen
from cribsheets.desk.screens.settings import PAPERS
from cribsheets.desk.state import this_desk
from cribsheets.importing.sample_club import SAMPLE_CLUB, start_sample_club

screen = Blueprint("welcome", __name__, url_prefix="/welcome")

_NEXT_TIME = 'Next time, double-click "Open the club" in that folder.'
_NOT_WRITTEN = ("cannot-write", "system-error")


@screen.get("")
def show() -> str:
    desk = this_desk()
    others = [folder for folder in desk.register.recent_clubs() if folder != desk.club]
    return render_screen("welcome", recent=[(club_name_at(folder), folder) for folder in others])


@screen.get("/new")
def new() -> str:
    """The form, or the question about it if the folder that it named is in use."""
    in_use = _folder(request.args["in_use"]) if "in_use" in request.args else None
    return render_screen(
        "welcome-new",
        documents=_documents(),
        rules=RULE_WORDS,
        papers=PAPERS,
        in_use=in_use,
        its_club=club_name_at(in_use) if in_use and _is_a_club(in_use) else None,
    )


@screen.post("/new")
@button
def start() -> str:
    name = needed("name", "what the club is called")
    folder = _folder(typed("folder") or _folder_name(name))
    refuse_inside_a_club(folder)
    if _is_a_club(folder) or (any(folder.glob("[!.]*")) and typed("agreed") != str(folder)):
        form = {box: [typed(box)] for box in ("name", "folder", "preset", "paper", "date_order")}
        found = "is already a club" if _is_a_club(folder) else "has other things in it"
        notice = Notice(f"That folder {found}", went_well=False, form=form)
        return with_notice(url_for(".new", in_use=folder), notice)
    choices = Request(
        rules=typed("preset") or None,
        paper=typed("paper") or None,
        decided=Decisions(date_order=typed("date_order") or None),
    )
    return _opened(folder, *start_club(folder, name, choices).sentences)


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
    folders = [(path, _is_a_club(path)) for path in inside if os.path.isdir(path)]  # noqa: PTH112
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
        mend_launchers(folder)
    return _opened(folder, f"{club_name_at(folder)} is open", f"It is kept in {folder}", _NEXT_TIME)


@screen.post("/copy")
@button
def copy() -> str:
    old = this_desk().folder
    names = (f"{old.name} {number}" if number > 1 else old.name for number in count(1))
    folder = next(_folder(name) for name in names if not _folder(name).exists())
    copy_club(old, folder)
    mend_launchers(folder)
    return _opened(folder, "You are working in the copy", f"It is kept in {folder}", _NEXT_TIME)


def folder_trouble() -> str | None:
    """A page in place of the one asked for, if the club's folder has gone or refused a change."""
    folder = this_desk().club
    if not folder or request.blueprint in (None, "welcome", "computer"):
        return None
    if not _is_a_club(folder):
        need_downloaded(folder / SETTINGS)
        return render_screen(
            "welcome-folder", folder=folder, is_gone=True, is_there=folder.is_dir()
        )
    notice = this_notice()
    return read_only_page(notice.problems if notice else ())


def read_only_page(problems: Sequence[Problem]) -> str | None:
    """A page that gives the real cause, if these problems come of the club's being read-only."""
    folder = this_desk().club
    if folder and any(problem.code in _NOT_WRITTEN for problem in problems):
        probe = folder / ".may-we-write"  # Windows tells only those who try.
        try:
            probe.touch()
            probe.unlink()
        except OSError as fault:
            if fault.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
                return render_screen("welcome-folder", folder=folder, is_gone=False)
    return None


def _opened(folder: Path, heading: str, *lines: str) -> str:
    this_desk().open_club(folder)
    return with_notice(url_for("home.show"), Notice(heading, lines))


def _documents() -> Path:
    documents = platformdirs.user_documents_path()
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
    # Unlike pathlib, os.path takes a folder that she may not look into for one with nothing in it.
    return os.path.isfile(folder / SETTINGS)  # noqa: PTH113
