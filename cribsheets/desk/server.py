"""Serving the desk, to this computer only."""

import logging
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from waitress.server import create_server

from cribsheets.desk.app import create_app
from cribsheets.desk.register import Register
from cribsheets.desk.state import HOST, Desk
from cribsheets.problems import NOWHERE, Stop, ToFill, answer, error

_THREADS = 6
"""As many as the connections that a browser opens, so that no page waits behind a long job."""


@contextmanager
def listening(
    club: Path | None, port: int, register: Register, open_file: Callable[[Path], bool]
) -> Iterator[Desk]:
    """A desk that answers until the block ends. Port 0 is any that is free."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    with (
        bound(port) as listener,
        TemporaryDirectory(prefix="cribsheets-", ignore_cleanup_errors=True) as scratch,
    ):
        desk = Desk(listener.getsockname()[1], Path(scratch).resolve(), register, open_file)
        server = create_server(create_app(desk), sockets=[listener], threads=_THREADS)
        threading.Thread(target=server.run, daemon=True).start()
        desk.open_club(club)
        _close_with_the_window(desk)
        try:
            yield desk
        finally:
            register.leave()
            with desk.one_at_a_time:  # A change that has begun is let finish.
                server.task_dispatcher.shutdown()


def bound(port: int) -> socket.socket:
    """A socket that only this computer can reach."""
    try:
        return socket.create_server((HOST, port))
    except OSError as fault:
        found = f"The desk cannot listen on port {port}: {fault.strerror}."
        another = answer("Use another", port=ToFill("N"))
        remedy = "Another program may be using it."
        raise Stop(error("port-in-use", NOWHERE, found, remedy, another)) from None


def _close_with_the_window(desk: Desk) -> None:
    if threading.current_thread() is not threading.main_thread():
        return
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name):  # Windows has no SIGHUP.
            signal.signal(getattr(signal, name), lambda number, frame: desk.closed.set())
