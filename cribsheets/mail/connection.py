"""The account that mail is sent from: its [email] settings, and a verified connection to it.

The password comes from memory, the environment or the system's keyring, and never from a file.
"""

import base64
import ipaddress
import os
import re
import smtplib
import socket
import ssl
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import keyring
import truststore

from cribsheets.club.folder import opened
from cribsheets.club.paths import SETTINGS
from cribsheets.club.saving import save_change
from cribsheets.club.settings import NO_PASSWORD, names_a_password, settings_with
from cribsheets.core.names import tidy
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, error, other_job, reason_for
from cribsheets.core.wording import listed, quoted
from cribsheets.mail.recipients import Mailbox, mailbox, sender_in
from cribsheets.report.refreshing import UNCHANGED, Done

USUAL_PORTS = {"starttls": 587, "tls": 465, "none": 25}
USUAL_SECURITY = "Most providers take port 587 with starttls, or port 465 with tls."
OWN_MAIL = other_job("Send it from your own mail instead", "email", open=True)

_WANTED = {
    "sender": "your own address, such as pat@example.org",
    "host": "just the name of the mail server, such as smtp.gmail.com",
    "port": "a number from 1 to 65535, such as 587",
    "security": listed(USUAL_PORTS, last="or"),
    "user": "the name that you sign in with, such as pat@example.org",
}
KEYS = tuple(_WANTED)
_NEEDED = ("sender", "host")
_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?", re.ASCII)
_PORTS = range(1, 65536)

PlaceOf = Callable[[str], Place]

SECONDS = 20.0
"""How long the server has for each step."""
PASSWORD_VARIABLE = "CRIBSHEETS_SMTP_PASSWORD"
NOT_REMEMBERED = "This computer would not keep the password, so you will be asked for it next time."

# Left to itself, smtplib looks up this computer's name, with no time limit, and tells it to all.
_OUR_NAME = "[127.0.0.1]"
_CHECK_THE_PORT = f"Check the port and the security. {USUAL_SECURITY}"
_LOGGED_IN = 235
_STATUS = re.compile(r"[245]\.\d{1,3}\.\d{1,3}\b")
_LONGEST_REPLY = 300


class Provider(NamedTuple):
    name: str
    host: str
    port: int
    security: str


PROVIDERS = (
    Provider("Gmail", "smtp.gmail.com", 587, "starttls"),
    Provider("Fastmail", "smtp.fastmail.com", 465, "tls"),
    Provider("iCloud", "smtp.mail.me.com", 587, "starttls"),
    Provider("Yahoo", "smtp.mail.yahoo.com", 465, "tls"),
)
"""For each, the user is the full address, and the password is an app password."""


@dataclass(frozen=True)
class Account:
    sender: Mailbox
    host: str
    port: int
    security: str
    user: str = ""
    """Empty for a server that needs no login."""
    place_of: PlaceOf = lambda key: NOWHERE
    """Where a setting was typed."""

    def __post_init__(self) -> None:
        # Checked here so that no such account can exist, whoever makes it.
        if self.user and self.security == "none" and not _is_this_machine(self.host):
            found = (
                f"With no security, anyone on the way to {self.host} could read your password, "
                "so no connection was made."
            )
            remedy = f"Change the security. {USUAL_SECURITY}"
            raise Stop(error("unencrypted-password", self.place_of("security"), found, remedy))


def read_account(settings: Mapping[str, Any], place_of: PlaceOf) -> Account:
    """The account, or a stop that names each setting to mend."""
    if not settings:
        found = "Sending needs the settings of your mail account, and the club has none."
        remedy = "Fill in sender, host and user under [email], with no # before the lines."
        raise Stop(error("no-email-settings", place_of("email"), found, remedy, OWN_MAIL))
    return _account(settings, place_of)


def _account(settings: Mapping[str, Any], place_of: PlaceOf) -> Account:
    """The account, or a stop for each setting that is wrong, missing or unknown."""
    faults = [
        error("bad-email-settings", place_of(key), *words)
        for key in dict.fromkeys([*KEYS, *settings])
        if (words := _fault(key, settings))
    ]
    if faults:
        raise Stop(*faults)
    security = security_in(settings)
    return Account(
        sender=mailbox(settings["sender"]),
        host=settings["host"].strip(),
        port=settings.get("port", USUAL_PORTS[security]),
        security=security,
        user=settings.get("user", "").strip(),
        place_of=place_of,
    )


def security_in(settings: Mapping[str, Any]) -> Any:
    """The security that the settings give, or else the usual one for their port."""
    usual = "tls" if settings.get("port") == USUAL_PORTS["tls"] else "starttls"
    return settings.get("security", usual)


def _fault(key: str, settings: Mapping[str, Any]) -> tuple[str, str] | None:
    """What is wrong with one setting, and the remedy."""
    if names_a_password(key):
        return NO_PASSWORD
    if key not in KEYS:
        return f"[email] has no setting called {quoted(key)}.", f"Its settings are {listed(KEYS)}."
    remedy = f"Give {_WANTED[key]}."
    if key not in settings:
        return (f"The mail settings have no {key}.", remedy) if key in _NEEDED else None
    if key == "port" and isinstance(settings[key], str) and settings[key] in map(str, _PORTS):
        return "The port is given as text.", f"Give it as a plain number: {settings[key]}."
    if not _is_sound(key, settings[key]):
        return f"The {key} cannot be {quoted(settings[key])}.", remedy
    return None


def _is_sound(key: str, value: object) -> bool:
    if key == "port":
        return type(value) is int and value in _PORTS
    if not isinstance(value, str):
        return False
    if key == "sender":
        return sender_in({key: value}) is not None
    if key == "host":
        return bool(_HOST_NAME.fullmatch(value.strip()) or _ip(value.strip()))
    if key == "security":
        return value in USUAL_PORTS
    return value.isprintable()


def _is_this_machine(host: str) -> bool:
    address = _ip(host)
    return address.is_loopback if address else host.lower() == "localhost"


def _ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def save_account(folder: Path, typed: Mapping[str, str]) -> Done:
    """Store a form's texts for `KEYS` as the settings. A blank is a setting left out."""
    wanted: dict[str, object] = {}
    for key in KEYS:
        if text := tidy(typed.get(key, "")):
            is_port = key == "port" and text.isdecimal() and len(text) <= len("65535")
            wanted[key] = int(text) if is_port else text
    with opened(folder) as club:
        stored = club.settings.email
        # Only a line that the form has no box for is to be mended in the file.
        strays = {key: value for key, value in stored.items() if key not in KEYS}
        _account(
            wanted | strays, lambda key: NOWHERE if key in KEYS else club.settings.place_of(key)
        )
        if wanted == stored:
            return UNCHANGED
        changed = settings_with(folder, email={key: wanted.get(key) for key in KEYS})
        save_change(folder, "Change the mail settings", {SETTINGS: changed})
        return Done(["Saved your email account."])


class LoginRefused(Stop):
    """Another password might do."""


class PasswordNeeded(Stop):
    """Nothing was sent. Ask her for the password, and send again with it."""


class KeptPasswordRefused(PasswordNeeded):
    """The keyring had one, and it no longer works."""


class Reply(NamedTuple):
    code: int
    words: str

    @classmethod
    def of(cls, code: int, words: bytes | str) -> "Reply":
        """A reply as smtplib gives it, made safe to show."""
        text = words.decode(errors="replace") if isinstance(words, bytes) else words
        return cls(code, tidy(text)[:_LONGEST_REPLY])

    def __str__(self) -> str:
        return f"{self.code} {self.words}".strip()

    @property
    def status(self) -> str:
        """The finer code of RFC 3463 that most servers add, such as `5.1.1`, or else nothing."""
        match = _STATUS.match(self.words)
        return match[0] if match else ""

    @property
    def is_yes(self) -> bool:
        return 200 <= self.code < 300

    @property
    def is_not_now(self) -> bool:
        return 400 <= self.code < 500

    @property
    def is_never(self) -> bool:
        return self.code >= 500


@contextmanager
def connect(account: Account, typed: str | None = None) -> Iterator[smtplib.SMTP]:
    """A connection that is ready for messages. Unless a password is typed, a kept one is used."""
    # A space is so often copied along with a password.
    given = (typed or "").strip() or os.environ.get(PASSWORD_VARIABLE)
    password = given or (_from_keyring(account) if account.user else "")
    if account.user and not password:
        found = f"There is no password for {account.user}, so nothing was sent."
        remedy = "Type it, and send again."
        raise PasswordNeeded(error("no-password", account.place_of("user"), found, remedy))
    with ExitStack() as closing:
        try:
            server = _open(account)
            closing.callback(server.close)
            _greet(server, account)
        except OSError as fault:
            raise Stop(_not_connected(account, fault)) from None
        try:
            if account.user:
                _log_in(server, account, password)
        except LoginRefused as refused:
            raise refused if given else KeptPasswordRefused(*refused.problems) from None
        yield server
        with suppress(OSError):
            server.quit()


def _open(account: Account) -> smtplib.SMTP:
    host, port = account.host, account.port
    if account.security == "tls":
        return smtplib.SMTP_SSL(host, port, _OUR_NAME, timeout=SECONDS, context=_verifying())
    return smtplib.SMTP(host, port, _OUR_NAME, timeout=SECONDS)


def _greet(server: smtplib.SMTP, account: Account) -> None:
    if server.sock:
        # A message's closing dot is sent by itself, and should not wait for more to join it.
        server.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    server.ehlo_or_helo_if_needed()
    if account.security == "starttls":
        server.starttls(context=_verifying())
        server.ehlo_or_helo_if_needed()


def _verifying() -> ssl.SSLContext:
    """A context that trusts the system's authorities, and any that SSL_CERT_FILE adds."""
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    if authorities := os.environ.get("SSL_CERT_FILE"):
        try:
            context.load_verify_locations(authorities)
        except OSError:
            found = "SSL_CERT_FILE names this file, but no certificate can be read from it."
            remedy = "Point SSL_CERT_FILE at your authority's PEM file, or unset it."
            raise Stop(error("bad-certificate", Place(authorities), found, remedy)) from None
    return context


def _reply_in(fault: OSError) -> Reply | None:
    if isinstance(fault, smtplib.SMTPResponseException):
        return Reply.of(fault.smtp_code, fault.smtp_error)
    return None


def _not_connected(account: Account, fault: OSError) -> Problem:
    """The error for a connection that failed, at the setting that is most likely wrong."""
    host, port, at = account.host, account.port, account.place_of
    if isinstance(fault, ssl.SSLCertVerificationError):
        why = tidy(str(getattr(fault, "verify_message", fault))).rstrip(".")
        found = f"The certificate of {host} cannot be trusted ({why}), so it was told nothing."
        remedy = (
            "Check that the server's name is exactly your provider's, and that this computer's "
            "date is right."
        )
        return error("bad-certificate", at("host"), found, remedy)
    if isinstance(fault, smtplib.SMTPNotSupportedError):
        found = f"{host} offers no encryption on port {port}, so it was told nothing."
        return error("no-encryption", at("security"), found, _CHECK_THE_PORT)
    if (reply := _reply_in(fault)) and (reply.is_not_now or reply.is_never):
        found = f"{host} turned the connection away: {reply}"
        return error("server-busy", at("host"), found, "Try again later.")
    if isinstance(fault, ConnectionRefusedError):
        found = f"{host} takes no connections on port {port}."
        return error("wrong-port", at("port"), found, _CHECK_THE_PORT)
    if isinstance(fault, ssl.SSLError | smtplib.SMTPException | ConnectionError):
        security = "no security" if account.security == "none" else account.security
        found = f"No mail server answers with {security} at {host}, port {port}."
        return error("wrong-port", at("port"), found, _CHECK_THE_PORT)
    if isinstance(fault, socket.gaierror):
        found = f"No server called {host} can be found."
        remedy = "Check the spelling of its name, and that this computer is online."
    else:
        reason = reason_for(fault) if fault.strerror else "no answer in time"
        found = f"{host} cannot be reached on port {port}: {reason}."
        remedy = f"Check that this computer is online. {_CHECK_THE_PORT}"
    return error("unreachable-host", at("host"), found, remedy)


def _log_in(server: smtplib.SMTP, account: Account, password: str) -> None:
    if not server.has_extn("auth"):
        found = f"{account.host} takes no login on this connection."
        remedy = f"{_CHECK_THE_PORT} If the server needs no login, give no name to sign in with."
        raise Stop(error("no-login", account.place_of("user"), found, remedy))
    try:
        if (account.user + password).isascii():
            server.login(account.user, password)
            return
        # smtplib can log in only with ASCII, though the PLAIN method is defined for UTF-8.
        secret = f"\0{account.user}\0{password}".encode(errors="replace")
        reply = Reply.of(*server.docmd("AUTH", f"PLAIN {base64.b64encode(secret).decode()}"))
    except OSError as fault:
        raise _not_logged_in(account, _reply_in(fault)) from None
    if reply.code != _LOGGED_IN:
        raise _not_logged_in(account, reply)


def _not_logged_in(account: Account, reply: Reply | None) -> Stop:
    place = account.place_of("user")
    # Only the number is passed on: a server's words may repeat what it was sent.
    said = f"reply {reply.code}" if reply else "it gave no verdict"
    if reply and reply.is_not_now:
        found = f"{account.host} cannot check logins just now ({said})."
        return Stop(error("server-busy", place, found, "Try again later."))
    found = f"{account.host} did not accept the password for {account.user} ({said})."
    remedy = (
        "Check the password, and the name that you sign in with. Gmail, iCloud, Yahoo and Fastmail "
        "want an app password, not your usual one. Outlook.com takes no password from a program, "
        "and Microsoft 365 is ending it."
    )
    return LoginRefused(error("login-refused", place, found, remedy, OWN_MAIL))


def needs_password(account: Account) -> bool:
    """Whether she must type one before anything can be sent."""
    return bool(account.user) and not (os.environ.get(PASSWORD_VARIABLE) or _from_keyring(account))


# Each system's keyring fails in ways of its own, and any of them means only that it is no use.


def has_keyring() -> bool:
    with suppress(Exception):
        return bool(keyring.get_keyring().priority > 0)
    return False


def remember_password(account: Account, password: str) -> bool:
    """Whether the keyring took the password. Offer it only one that has worked."""
    with suppress(Exception):
        keyring.set_password(_in_keyring(account), account.user, password.strip())
        return True
    return False


def _from_keyring(account: Account) -> str:
    with suppress(Exception):
        return keyring.get_password(_in_keyring(account), account.user) or ""
    return ""


def _in_keyring(account: Account) -> str:
    """The password's name in the keyring."""
    # It is by host, so that a changed or mistyped host is never handed the saved password.
    return f"cribsheets:{account.host.lower()}"
