"""Handing one message to the server, in steps that tell `not sent` from `nobody knows`."""

import re
import smtplib
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from cribsheets.mail import connection
from cribsheets.mail.replies import Blame, Reply, blame_at_address, blame_at_message

_PIECE = 32_768
"""Bytes written at a time, so that the time limit suits a large workbook on a slow line."""
_START_THE_MESSAGE = 354
_LOGIN_NEEDED = 530


class Delivered(Enum):
    """Whether a message was delivered, and if not, why not."""

    YES = auto()
    REFUSED = auto()
    """The server will not take this message, but may take the next."""
    PUT_OFF = auto()
    """The same, but only for now."""
    SENDER_REFUSED = auto()
    LIMITED = auto()
    """The server will take nothing more for now."""
    DROPPED = auto()
    UNCERTAIN = auto()
    """The whole message went, and no answer came back."""


class Delivery(NamedTuple):
    delivered: Delivered
    reply: Reply = Reply(0, "")
    blame: Blame | None = None
    """What was refused or put off, where the server may yet take the next message."""


def deliver(
    server: smtplib.SMTP, sender: str, address: str, message: bytes, committing: Callable[[], None]
) -> Delivery:
    """What came of sending a message.

    `committing` is called at the last moment when the message can still be held back.
    """
    try:
        if refusal := _offer(server, sender, address):
            return refusal
        _write(server, message)
    except OSError:
        # A server throws away a message that lacks its closing dot, so a drop here is harmless.
        return Delivery(Delivered.DROPPED)
    committing()
    try:
        reply = _commit(server)
    except OSError:
        return Delivery(Delivered.UNCERTAIN)
    if reply.is_yes:
        return Delivery(Delivered.YES)
    if reply.is_not_now or reply.is_never:
        return _refusal(server, reply, blame_at_message(reply, sender, address))
    return Delivery(Delivered.UNCERTAIN)


def _offer(server: smtplib.SMTP, sender: str, address: str) -> Delivery | None:
    """The refusal, or None if the server is waiting for the message."""
    reply = Reply.of(*server.docmd("MAIL", f"FROM:<{sender}>"))
    if not reply.is_yes:
        for_good = reply.is_never and not reply.is_limit
        return Delivery(Delivered.SENDER_REFUSED if for_good else Delivered.LIMITED, reply)
    reply = Reply.of(*server.docmd("RCPT", f"TO:<{address}>"))
    if not reply.is_yes:
        return _refusal(server, reply, blame_at_address(reply, sender, address))
    reply = Reply.of(*server.docmd("DATA"))
    if reply.code != _START_THE_MESSAGE:
        return _refusal(server, reply, blame_at_message(reply, sender, address))
    return None


def _write(server: smtplib.SMTP, message: bytes) -> None:
    """Send all but the closing dot. A dot that starts a line is doubled, as SMTP asks."""
    data = re.sub(rb"(?m)^\.", b"..", message.removesuffix(b"\r\n")) + b"\r\n"
    for start in range(0, len(data), _PIECE):
        server.send(data[start : start + _PIECE])


def _commit(server: smtplib.SMTP) -> Reply:
    # Servers scan a message before they answer, and giving up on them leaves it uncertain.
    _allow(server, 3 * connection.SECONDS)
    server.send(b".\r\n")
    reply = Reply.of(*server.getreply())
    _allow(server, connection.SECONDS)
    return reply


def _allow(server: smtplib.SMTP, seconds: float) -> None:
    if server.sock:
        server.sock.settimeout(seconds)


def _refusal(server: smtplib.SMTP, reply: Reply, blame: Blame) -> Delivery:
    if reply.is_limit:
        return Delivery(Delivered.LIMITED, reply)
    if reply.code == _LOGIN_NEEDED:
        return Delivery(Delivered.SENDER_REFUSED, reply)
    with suppress(OSError):
        server.rset()
    return Delivery(Delivered.REFUSED if reply.is_never else Delivered.PUT_OFF, reply, blame)
