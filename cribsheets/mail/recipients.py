"""Who gets a message: one for each address, however many members share it."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from email_validator import EmailNotValidError, validate_email

from cribsheets.club.folder import Club
from cribsheets.club.paths import PLAYERS
from cribsheets.club.roster import Member
from cribsheets.club.saving import with_opt_outs
from cribsheets.core.names import alphabetical, tidy
from cribsheets.core.problems import Place, Problem, column_letter, error
from cribsheets.core.wording import listed, quoted


class Mailbox(NamedTuple):
    address: str
    """Plain ASCII, fit for a header and for the server."""
    name: str = ""


class Recipient(NamedTuple):
    address: str
    players: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """The same for two spellings of one address."""
        return self.address.lower()

    def __str__(self) -> str:
        return f"{listed(self.players)} ({self.address})" if self.players else self.address


@dataclass(frozen=True)
class Audience:
    """Who gets the message, and who is left out for each reason."""

    recipients: list[Recipient]
    no_address: list[str]
    opted_out: list[str]
    malformed: list[Problem]
    opted_out_at: dict[str, list[str]]
    """Those who opted out, by the key of their address."""

    @property
    def addresses(self) -> str:
        return ", ".join(recipient.address for recipient in self.recipients)

    @property
    def addresses_for_outlook(self) -> str:
        """Parted by semicolons, since desktop Outlook takes a comma for part of a name."""
        return "; ".join(recipient.address for recipient in self.recipients)

    def left_out(self, most: int | None = None) -> list[str]:
        """A sentence for each ordinary reason, naming everyone or else so many."""
        reasons = {"No address": self.no_address, "Opted out": self.opted_out}
        return [f"{why}: {listed(who, most or len(who))}." for why, who in reasons.items() if who]

    def opt_outs_reached(self, recipients: Iterable[Recipient]) -> list[str]:
        """A sentence for each of these addresses that is also that of someone who opted out."""
        return [
            f"{listed(self.opted_out_at[one.key])} asked for no email, but this goes to "
            f"their address: {one}."
            for one in recipients
            if one.key in self.opted_out_at
        ]


def mailbox(typed: str) -> Mailbox:
    """Read `ada@example.org` or `Ada <ada@example.org>`. A ValueError says what is wrong."""
    text = tidy(typed).removeprefix("mailto:")
    name, bracket, address = text.rpartition("<")
    if bracket and address.endswith(">") and "@" not in name:
        address = address.removesuffix(">").strip()
    else:
        name, address = "", text
    if address.count("@") > 1:
        raise ValueError("It holds more than one @.")
    try:
        # No look-ups: only the server can tell whether an address exists.
        checked = validate_email(
            address, check_deliverability=False, allow_smtputf8=False, test_environment=True
        )
    except EmailNotValidError as fault:
        raise ValueError(tidy(str(fault))) from None
    return Mailbox(checked.ascii_email or checked.normalized, name.strip(' "'))


def sender_in(settings: Mapping[str, Any]) -> Mailbox | None:
    """The sender, if the settings give a sound one. A draft can do without."""
    try:
        return mailbox(str(settings.get("sender", "")))
    except ValueError:
        return None


def audience_of(club: Club, played: Collection[str]) -> Audience:
    """The audience among the club's members and these players, in alphabetical order."""
    # Someone who opted out and was removed may have been typed back in.
    roster = with_opt_outs(club.folder, club.players).players
    members = [one for one in roster.members if not one.events_only or one.name in played]
    # A name typed straight into a stored night is in the standings but not on the roster.
    others = [Member(name) for name in played if not club.players.find(name)]
    by_address: dict[str, Recipient] = {}
    opted_out_at: dict[str, list[str]] = {}
    no_address, opted_out, malformed = [], [], []
    for member in sorted([*members, *others], key=lambda one: alphabetical(one.name)):
        if not member.send_email:
            opted_out.append(member.name)
            with suppress(ValueError):
                key = Recipient(mailbox(member.email).address).key
                opted_out_at.setdefault(key, []).append(member.name)
        elif not member.email:
            no_address.append(member.name)
        else:
            try:
                new = Recipient(mailbox(member.email).address)
            except ValueError as fault:
                malformed.append(_malformed(club, member, fault))
                continue
            known = by_address.get(new.key, new)
            by_address[new.key] = known._replace(players=(*known.players, member.name))
    return Audience(list(by_address.values()), no_address, opted_out, malformed, opted_out_at)


def _malformed(club: Club, member: Member, fault: ValueError) -> Problem:
    column = column_letter(club.players.headings.index("Email"))
    cell = Place(str(club.folder / PLAYERS), row=member.row, column=column)
    found = f"{member.name} is left out: {quoted(member.email)} is not an address. {fault}"
    remedy = "Type one address, such as ada@example.org, or leave it blank."
    return error("bad-address", cell, found, remedy)
