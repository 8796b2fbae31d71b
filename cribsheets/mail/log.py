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

from cribsheets.disk import need_downloaded, read_file, when_free
from cribsheets.problems import Place, Stop, error, reason_for

BY_HAND = "by hand"
"""In place of an address: the secretary sent the mailing from her own mail."""
_TRIALS = "trials"
_LOCK = "sending.lock"


class Event(StrEnum):
    SENDING = "sending"
    """As an address's last event, this means that nobody knows whether it arrived."""
    SENT = "sent"
    FAILED = "failed"
    AGAIN = "again"
    """Everyone is owed the message afresh."""
    FINISHED = "finished"
    """Nobody is still owed the message."""


class MailLog:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.last: dict[str, Event] = {}
        """The latest event for each address."""
        self.repeating = False
        """A sending to everyone again was begun, and has yet to reach them all."""
        self.by_hand = False
        # A log that is merely not on this computer must never pass for one with nobody in it.
        need_downloaded(path)
        data = read_file(path) if path.exists() else b""
        # A line with no end was being written when the power went: what it says never followed.
        self.length = data.rfind(b"\n") + 1
        for row, line in enumerate(data[: self.length].splitlines(), 1):
            self._apply(*self._read(line, row))

    @property
    def times_sent(self) -> int:
        """How many addresses have had the mailing."""
        return list(self.last.values()).count(Event.SENT)

    def note(self, event: Event, address: str = "") -> None:
        """Add a line. The caller holds the sending lock, and read this log while holding it."""
        now = datetime.datetime.now().astimezone().isoformat(timespec="seconds")
        line = json.dumps({"at": now, "event": event, "to": address}).encode() + b"\n"
        try:
            with when_free(lambda: self.path.open("ab")) as file:
                file.truncate(self.length)
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as fault:
            found = f"Sending stopped, as who was sent what cannot be noted: {reason_for(fault)}."
            remedy = "Make room on the disk, or close what holds the file, and send again."
            raise Stop(error("cannot-write", Place(str(self.path)), found, remedy)) from None
        self.length += len(line)
        self._apply(event, address)

    def _apply(self, event: Event, address: str) -> None:
        if event is Event.AGAIN:
            self.last, self.repeating = {}, True
        elif event is Event.FINISHED:
            self.repeating = False
            self.by_hand = self.by_hand or address == BY_HAND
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


def mailing_log(folder: Path, mailing: str) -> MailLog:
    return MailLog(folder / f"{mailing}.jsonl")


def trials_log(folder: Path) -> MailLog:
    """The one log of all trial copies."""
    return mailing_log(folder, _TRIALS)


def other_versions_went(log: MailLog) -> bool:
    """Whether different standings for the same night have gone to anyone."""
    for path in log.path.parent.glob("*.jsonl"):
        is_other_version = path != log.path and _night_of(path) == _night_of(log.path)
        if is_other_version and f'"{Event.SENT}"'.encode() in read_file(path):
            return True
    return False


def _night_of(log: Path) -> str:
    night, _, _digest = log.stem.rpartition("-")
    return night


@contextmanager
def sending_lock(folder: Path) -> Iterator[None]:
    """Hold a club's logs against any other sending. The system frees the lock of one that dies."""
    need_downloaded(folder)
    folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(folder / _LOCK)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        found = "This club's mail is being sent already, so nothing was sent from here."
        remedy = "Let that sending finish."
        raise Stop(error("already-sending", Place(str(folder)), found, remedy)) from None
    try:
        yield
    finally:
        lock.release()
