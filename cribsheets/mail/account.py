"""The account that mail is sent from: its [email] settings, their faults, and saving them."""

import ipaddress
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from cribsheets.club.folder import opened
from cribsheets.club.paths import SETTINGS
from cribsheets.club.saving import save_change
from cribsheets.club.settings import NO_PASSWORD, names_a_password, settings_with
from cribsheets.core.names import tidy
from cribsheets.core.problems import NOWHERE, Place, Stop, error, other_job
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
