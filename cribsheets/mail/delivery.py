"""Handing one message to the server, in steps that tell `not sent` from `nobody knows`."""

import re
import smtplib
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from cribsheets.mail import connection

_PIECE = 32_768
"""Bytes written at a time, so that the time limit suits a large workbook on a slow line."""


class Fate(Enum):
    SENT = auto()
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


class DeliveryResult(NamedTuple):
    fate: Fate
    reply: str = ""


def deliver(
    server: smtplib.SMTP, sender: str, address: str, message: bytes, committing: Callable[[], None]
) -> DeliveryResult:
    """`committing` is called at the last moment when the message can still be held back."""
    try:
        if refusal := _offer(server, sender, address):
            return refusal
        # A server throws away a message that lacks its closing dot, so a drop here is harmless.
        data = re.sub(rb"(?m)^\.", b"..", message.removesuffix(b"\r\n")) + b"\r\n"
        for start in range(0, len(data), _PIECE):
            server.send(data[start : start + _PIECE])
    except OSError:
        return DeliveryResult(Fate.DROPPED)
    committing()
    try:
        code, words = _commit(server)
    except OSError:
        return DeliveryResult(Fate.UNCERTAIN)
    if 200 <= code < 300:
        return DeliveryResult(Fate.SENT)
    return _refusal(server, code, words) if code >= 400 else DeliveryResult(Fate.UNCERTAIN)


def _offer(server: smtplib.SMTP, sender: str, address: str) -> DeliveryResult | None:
    code, words = server.docmd("MAIL", f"FROM:<{sender}>")
    if code != 250:
        outcome = _refusal(server, code, words)
        for_good = outcome.fate in (Fate.REFUSED, Fate.SENDER_REFUSED)
        return outcome._replace(fate=Fate.SENDER_REFUSED if for_good else Fate.LIMITED)
    code, words = server.docmd("RCPT", f"TO:<{address}>")
    if code not in (250, 251):
        return _refusal(server, code, words)
    code, words = server.docmd("DATA")
    return None if code == 354 else _refusal(server, code, words)


def _commit(server: smtplib.SMTP) -> tuple[int, bytes]:
    # Servers scan a message before they answer, and giving up on them leaves it uncertain.
    _allow(server, 3 * connection.SECONDS)
    server.send(b".\r\n")
    reply = server.getreply()
    _allow(server, connection.SECONDS)
    return reply


def _allow(server: smtplib.SMTP, seconds: float) -> None:
    if server.sock:
        server.sock.settimeout(seconds)


def _refusal(server: smtplib.SMTP, code: int, words: bytes) -> DeliveryResult:
    reply = connection.reply_text(code, words)
    # 5.4.5 is how Gmail says that the day's allowance is used up.
    if code == 421 or words.startswith(b"5.4.5"):
        return DeliveryResult(Fate.LIMITED, reply)
    if code == 530:
        return DeliveryResult(Fate.SENDER_REFUSED, reply)
    with suppress(OSError):
        server.rset()
    return DeliveryResult(Fate.REFUSED if code >= 500 else Fate.PUT_OFF, reply)
