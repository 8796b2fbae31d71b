"""What a running desk holds in memory. None of it is a record: the club's folder is."""

import secrets
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from flask import current_app

from cribsheets.desk.phones import Phones
from cribsheets.desk.register import Register

HOST = "127.0.0.1"
_SECONDS_FOR_THE_LAST_PAGE = 0.3

Value = TypeVar("Value")


class NoClubOpen(Exception):
    """A screen that needs a club was asked for before one was opened."""


def _secret() -> str:
    return secrets.token_urlsafe(24)


@dataclass
class Desk:
    port: int
    scratch: Path
    """A temporary folder, for the copies of files that are dropped on the page."""
    register: Register
    open_file: Callable[[Path], bool]
    """Opens a file or folder in the computer's own program, and says whether it could."""
    club: Path | None = None
    key: str = field(default_factory=_secret)
    """In the first address, and then in a cookie."""
    form_key: str = field(default_factory=_secret)
    """In every form. Unlike the cookie, no browser sends it on another page's behalf."""
    step: str = ""
    """What the job in hand last said that it was doing."""
    one_at_a_time: threading.Lock = field(default_factory=threading.Lock)
    closed: threading.Event = field(default_factory=threading.Event)
    sender: threading.Thread | None = None
    """The thread that is sending the email, or last did. It is named by its sending's number."""
    phones: Phones | None = None
    """The listener for the tables' phones that is on, or last was."""
    shelves: dict["Recent[Any]", dict[Hashable, Any]] = field(default_factory=dict)

    @property
    def address(self) -> str:
        return f"http://{HOST}:{self.port}/?key={self.key}"

    @property
    def folder(self) -> Path:
        """The open club's folder."""
        if self.club is None:
            raise NoClubOpen
        return self.club

    @property
    def is_sending(self) -> bool:
        return self.sender is not None and self.sender.is_alive()

    def open_club(self, folder: Path | None) -> None:
        if folder != self.club:
            self.stop_phones()
        self.club = folder
        self.register.enter(self.address, folder)

    def stop_phones(self) -> None:
        if self.phones:
            self.phones.stop()

    def report_step(self, step: str) -> None:
        self.step = step

    def wait_until_closed(self) -> None:
        # In short waits, since Windows does not let Ctrl-C interrupt a long one.
        while not self.closed.wait(timeout=0.5):
            pass
        time.sleep(_SECONDS_FOR_THE_LAST_PAGE)


def this_desk() -> Desk:
    """The desk that is answering this request."""
    desk: Desk = current_app.extensions["desk"]
    return desk


class Recent(Generic[Value]):
    """Room in a desk's memory for so many things of one kind. The oldest makes way."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Value | None:
        return self._things().get(key)

    def put(self, key: Hashable, value: Value) -> Value:
        things = self._things()
        with self._lock:
            things.pop(key, None)
            things[key] = value
            if len(things) > self._room:
                del things[next(iter(things))]
        return value

    def add(self, value: Value) -> str:
        """The number under which it is now kept, for a page's address to carry."""
        number = secrets.token_hex(4)
        self.put(number, value)
        return number

    def take(self, key: Hashable) -> Value | None:
        with self._lock:
            return self._things().pop(key, None)

    def get_or_make(self, key: Hashable, make: Callable[[], Value]) -> Value:
        found = self.get(key)
        return self.put(key, make()) if found is None else found

    def _things(self) -> dict[Hashable, Value]:
        return this_desk().shelves.setdefault(self, {})
