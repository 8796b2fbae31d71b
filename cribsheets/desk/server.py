"""Serving the desk, to this computer only: its screens, and a page for whatever goes wrong."""

import logging
import mimetypes
import pkgutil
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path

from flask import Flask, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from cribsheets.club.starting import mend_launchers
from cribsheets.core.disk import MAX_FILE_BYTES, bundled
from cribsheets.core.problems import (
    NOWHERE,
    Problem,
    Stop,
    ToFill,
    answer,
    error,
    reason_for,
    system_error,
)
from cribsheets.desk import guards, screens
from cribsheets.desk.buttons import OutOfDate
from cribsheets.desk.club_now import this_event
from cribsheets.desk.pages import render_screen
from cribsheets.desk.register import Register, scratch_folder
from cribsheets.desk.screens import welcome
from cribsheets.desk.serving import serving
from cribsheets.desk.state import HOST, Desk, NoClubOpen
from cribsheets.desk.uploads import MAX_UPLOAD_BYTES, InMemoryRequest

_WINDOW_CLOSED = 2
"""Windows' CTRL_CLOSE_EVENT. Logging off and shutting down have higher numbers."""

_FOR_AN_EVENT_TOO = (
    "events",
    "importing",
    "evening",
    "scores",
    "nights",
    "printing",
    "money",
    "records",
    "settings",
)
"""The screens that work for an event as for a season, while their addresses carry it."""
_OF_THE_CLUB_ALONE = ("events.show", "records.show", "settings.show")
_MOST_FIELDS = 10_000
"""A tick for each member of the largest club."""


@contextmanager
def listening(
    club: Path | None, port: int, register: Register, open_file: Callable[[Path], bool]
) -> Iterator[Desk]:
    """A desk that answers until the block ends. Port 0 is any that is free."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    # Windows takes these from its registry, where other programs may have set them wrongly.
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("text/javascript", ".js")
    if club:
        with suppress(Stop, OSError):  # It may be a backup that cannot be written to.
            mend_launchers(club)
    with bound(port) as listener, scratch_folder() as scratch:
        desk = Desk(listener.getsockname()[1], scratch, register, open_file)
        # Were waitress to spill on to a temporary disk that is full, it would just hang up.
        in_memory = {"inbuf_overflow": MAX_UPLOAD_BYTES, "outbuf_overflow": sys.maxsize}
        with _closing_with_the_window(desk), serving(create_app(desk), listener, in_memory):
            try:
                desk.open_club(club)
                yield desk
            finally:
                desk.closed.set()
                register.leave()
                # A change that has begun is let finish, and so is the email in hand.
                desk.one_at_a_time.acquire()
                desk.stop_phones()
                if desk.sender:
                    desk.sender.join()


def bound(port: int) -> socket.socket:
    """A socket that only this computer can reach."""
    try:
        return socket.create_server((HOST, port))
    except OSError as fault:
        found = f"The desk cannot listen on port {port}: {reason_for(fault)}."
        another = answer("Use another", port=ToFill("N"))
        remedy = "Another program may be using it."
        raise Stop(error("port-in-use", NOWHERE, found, remedy, another)) from None


@contextmanager
def _closing_with_the_window(desk: Desk) -> Iterator[None]:
    """Within the block, whatever would end the program closes the desk instead."""
    finished = threading.Event()

    def close(number: int, frame: object) -> None:
        if number == signal.SIGINT and not desk.closed.is_set():
            raise KeyboardInterrupt  # The first Ctrl-C ends it as it does any command.
        desk.closed.set()

    def hold_the_window(event: int) -> bool:
        # Windows ends the program once this returns, or else after five seconds.
        if event >= _WINDOW_CLOSED:
            desk.closed.set()
            finished.wait()
        return False

    with ExitStack() as afterwards:
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
            if hasattr(signal, name) and threading.current_thread() is threading.main_thread():
                before = signal.signal(getattr(signal, name), close)
                afterwards.callback(signal.signal, getattr(signal, name), before)
        if sys.platform == "win32":
            import ctypes

            handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(hold_the_window)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            afterwards.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, handler, False)
        afterwards.callback(finished.set)
        yield


def create_app(desk: Desk) -> Flask:
    app = Flask(__name__, static_folder=bundled("templates") / "desk" / "static")
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES, MAX_FORM_PARTS=_MOST_FIELDS)
    app.request_class = InMemoryRequest
    app.extensions["desk"] = desk
    app.before_request(guards.admit)
    app.before_request(welcome.folder_trouble)
    app.after_request(guards.protect)
    for module in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}."):
        app.register_blueprint(import_module(module.name).screen)
    app.register_error_handler(NoClubOpen, lambda _: redirect(url_for("welcome.show")))
    app.register_error_handler(OutOfDate, lambda _: redirect(url_for("home.show")))
    app.register_error_handler(Stop, lambda stop: _trouble(*stop.problems))
    app.register_error_handler(OSError, lambda fault: _trouble(system_error(fault)))
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, _no_page)
    app.url_defaults(_carry_the_event)
    return app


def _trouble(*problems: Problem, title: str = "") -> str:
    """A page that says what is wrong. One with no title of its own is for her to mend."""
    if page := welcome.read_only_page(problems):
        return page
    in_a_frame = request.headers.get("Sec-Fetch-Dest") == "iframe"
    return render_screen("trouble", title=title, problems=problems, in_a_frame=in_a_frame)


def _too_large(fault: RequestEntityTooLarge) -> ResponseReturnValue:
    found = f"That is over the limit of {MAX_FILE_BYTES // 1_000_000} MB."
    problem = error("too-large", NOWHERE, found, "Check that it is the file that you meant.")
    return _trouble(problem, title="That file is too large"), 413


def _no_page(fault: HTTPException) -> ResponseReturnValue:
    if fault.code != 500:
        problem = error("no-page", NOWHERE, "The desk has no such page.", "Go back to Home.")
        return _trouble(problem, title="That page is not here"), fault.code or 400
    found = "This is a fault in cribsheets, and nothing that you did. No change is left half made."
    remedy = "The desk’s other window has the details, for whoever looks after the program."
    return _trouble(error("fault", NOWHERE, found, remedy), title="Something went wrong"), 500


def _carry_the_event(endpoint: str, values: dict[str, object]) -> None:
    """Have a link from an event's page lead to a page for that event."""
    if endpoint.partition(".")[0] in _FOR_AN_EVENT_TOO and endpoint not in _OF_THE_CLUB_ALONE:
        values.setdefault("event", this_event())
