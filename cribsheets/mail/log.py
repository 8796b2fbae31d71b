"""Who was sent a mailing: a file that is only added to, a line at a time, each forced to disk.

An address is noted as `sending` just before the server is told to deliver, and again with the
answer. So wherever a run is cut off, nobody can have the message without the log saying so.
"""

import datetime
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

from filelock import FileLock, Timeout

from cribsheets.disk import read_file
from cribsheets.problems import Place, Stop, error


class Event(StrEnum):
    SENDING = "sending"
    """As an address's last event, this means that nobody knows whether it arrived."""
    SENT = "sent"
    FAILED = "failed"
    AGAIN = "again"
    """Everyone is owed the message afresh."""
    FINISHED = "finished"
    """Everyone has had their turn since AGAIN."""


class MailLog:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.last: dict[str, Event] = {}
        """The latest event for each address."""
        self.repeating = False
        """A sending to everyone again was begun, and cut off."""
        data = read_file(path) if path.exists() else b""
        # A line with no end was being written when the power went: what it says never followed.
        self._length = data.rfind(b"\n") + 1
        for row, line in enumerate(data[: self._length].splitlines(), 1):
            self._apply(*self._read(line, row))

    def note(self, event: Event, address: str = "") -> None:
        now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
        line = json.dumps({"at": now, "event": event, "to": address}).encode() + b"\n"
        try:
            with self.path.open("ab") as file:
                file.truncate(self._length)
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as fault:
            found = f"Sending stopped, as who was sent what cannot be noted: {fault.strerror}."
            remedy = "Make room on the disk, or close what holds the file, and send again."
            raise Stop(error("cannot-write", Place(str(self.path)), found, remedy)) from None
        self._length += len(line)
        self._apply(event, address)

    def _apply(self, event: Event, address: str) -> None:
        if event is Event.AGAIN:
            self.last, self.repeating = {}, True
        elif event is Event.FINISHED:
            self.repeating = False
        else:
            self.last[address] = event

    def _read(self, line: bytes, row: int) -> tuple[Event, str]:
        try:
            entry = json.loads(line)
            return Event(entry["event"]), str(entry["to"])
        except (ValueError, KeyError, TypeError):
            found = "This record of who was sent the standings is damaged, so nothing was sent."
            remedy = "Put back a good copy. Or delete it, and everyone will be sent them afresh."
            place = Place(str(self.path), row=row)
            raise Stop(error("damaged-mail-log", place, found, remedy)) from None


def log_path(folder: Path, mailing: str) -> Path:
    return folder / f"{mailing}.jsonl"


def other_versions(log: MailLog) -> bool:
    """Whether different standings for the same night have gone to anyone."""
    night = log.path.stem.rpartition("-")[0]
    return any(
        path != log.path and b'"sent"' in read_file(path)
        for path in log.path.parent.glob(f"{night}-*.jsonl")
    )


@contextmanager
def open_log(path: Path) -> Iterator[MailLog]:
    """A mailing's log, for one process at a time. The system frees the lock of one that dies."""
    folder = path.parent
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / "sending.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        found = "Another cribsheets email --send is at work on this club, so this one sent nothing."
        remedy = "Let it finish, or answer its question in the other window."
        raise Stop(error("already-sending", Place(str(folder)), found, remedy)) from None
    try:
        yield MailLog(path)
    finally:
        lock.release()
