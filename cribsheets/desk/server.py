"""Serving the desk, to this computer only."""

import logging
import mimetypes
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from flask import Flask
from waitress.server import BaseWSGIServer, create_server
from waitress.wasyncore import close_all

from cribsheets.desk.app import create_app
from cribsheets.desk.register import Register
from cribsheets.desk.state import HOST, Desk
from cribsheets.problems import NOWHERE, Stop, ToFill, answer, error, reason_for

_THREADS = 6
"""As many as the connections that a browser opens, so that no page waits behind a long job."""


@contextmanager
def listening(
    club: Path | None, port: int, register: Register, open_file: Callable[[Path], bool]
) -> Iterator[Desk]:
    """A desk that answers until the block ends. Port 0 is any that is free."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    # Windows takes these from its registry, where other programs may have set them wrongly.
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("text/javascript", ".js")
    with (
        bound(port) as listener,
        TemporaryDirectory(prefix="cribsheets-", ignore_cleanup_errors=True) as scratch,
    ):
        desk = Desk(listener.getsockname()[1], Path(scratch).resolve(), register, open_file)
        with _serving(create_app(desk), listener):
            try:
                _close_with_the_window(desk)
                desk.open_club(club)
                yield desk
            finally:
                register.leave()
                desk.one_at_a_time.acquire()  # A change that has begun is let finish.


@contextmanager
def _serving(app: Flask, listener: socket.socket) -> Iterator[None]:
    connections: dict[int, Any] = {}
    server = create_server(app, connections, sockets=[listener], threads=_THREADS)
    assert isinstance(server, BaseWSGIServer)
    loop = threading.Thread(target=server.run, daemon=True)
    loop.start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown()
        # The loop ends when it has no connections, and only its own thread may close them.
        trigger: Any = server.trigger  # waitress's type stubs take it for a number.
        trigger.pull_trigger(lambda: close_all(connections))
        loop.join()


def bound(port: int) -> socket.socket:
    """A socket that only this computer can reach."""
    try:
        return socket.create_server((HOST, port))
    except OSError as fault:
        found = f"The desk cannot listen on port {port}: {reason_for(fault)}."
        another = answer("Use another", port=ToFill("N"))
        remedy = "Another program may be using it."
        raise Stop(error("port-in-use", NOWHERE, found, remedy, another)) from None


def _close_with_the_window(desk: Desk) -> None:
    if threading.current_thread() is not threading.main_thread():
        return
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):  # Windows has no SIGHUP.
            signal.signal(getattr(signal, name), lambda number, frame: desk.closed.set())
