"""A mailing: who is still owed it, and sending to each of them in turn."""

import smtplib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from cribsheets.mail.account import Account
from cribsheets.mail.delivery import DeliveryResult, Fate, deliver
from cribsheets.mail.log import Event, MailLog
from cribsheets.mail.recipients import Recipient
from cribsheets.problems import NOWHERE, Problem, counted, error, warning

_RESUME = "Only those who are still owed the message will get it."


@dataclass(frozen=True)
class MailingPlan:
    owed: list[Recipient]
    had_it: list[Recipient] = field(default_factory=list)
    uncertain: list[Recipient] = field(default_factory=list)
    afresh: bool = False
    """What the log says so far is to be set aside."""
    trial: bool = False


@dataclass
class Sent:
    to: list[Recipient] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def plan_mailing(recipients: Sequence[Recipient], log: MailLog, again: bool) -> MailingPlan:
    # An --again that was cut off is carried on, or running it once more would double up.
    if again and not log.repeating:
        return MailingPlan(list(recipients), afresh=True)

    def last(event: Event | None) -> list[Recipient]:
        return [recipient for recipient in recipients if log.last.get(recipient.key) is event]

    # Those who failed go last, so that an address which breaks the connection holds up nobody.
    return MailingPlan(last(None) + last(Event.FAILED), last(Event.SENT), last(Event.SENDING))


def send_mailing(
    plan: MailingPlan,
    server: smtplib.SMTP,
    account: Account,
    message_for: Callable[[Recipient], bytes],
    log: MailLog,
    progress: Callable[[str], None] = lambda step: None,
) -> Sent:
    # A trial leaves everyone owed what they were owed.
    note = (lambda event, address: None) if plan.trial else log.note
    sent = Sent()
    if plan.afresh:
        log.note(Event.AGAIN)
    for number, recipient in enumerate(plan.owed):
        progress(f"Sending {number + 1} of {len(plan.owed)}")
        committing = partial(note, Event.SENDING, recipient.key)
        message = message_for(recipient)
        outcome = deliver(server, account.sender.address, recipient.address, message, committing)
        if outcome.fate is not Fate.UNCERTAIN:
            note(Event.SENT if outcome.fate is Fate.SENT else Event.FAILED, recipient.key)
        if outcome.fate is Fate.SENT:
            sent.to.append(recipient)
        elif outcome.fate in (Fate.REFUSED, Fate.PUT_OFF):
            sent.problems.append(_not_taken(recipient, outcome))
        else:
            sent.problems += _cut_off(outcome, plan.owed[number:], account)
            return sent
    close_mailing(plan, log, sent.to)
    return sent


def close_mailing(plan: MailingPlan, log: MailLog, reached: Sequence[Recipient] = ()) -> None:
    """Note that everyone in the plan has had their turn."""
    if not plan.trial and log.repeating:
        log.note(Event.FINISHED)
    for recipient in reached:
        # A single copy is how the secretary settles a delivery that was in doubt.
        if log.last.get(recipient.key) is Event.SENDING:
            log.note(Event.SENT, recipient.key)


def in_doubt(recipient: Recipient) -> Problem:
    found = f"The message to {recipient} may or may not have arrived: the server never confirmed "
    found += "it. It will not be sent again unless you ask."
    remedy = f"If it did not arrive, run the same command with --to {recipient.address}"
    return warning("delivery-uncertain", NOWHERE, found, remedy)


def _not_taken(recipient: Recipient, outcome: DeliveryResult) -> Problem:
    if outcome.fate is Fate.REFUSED:
        found = f"The server refused the message to {recipient}: {outcome.reply}"
        remedy = f"Check the address, and send again without --again. {_RESUME}"
        return error("address-refused", NOWHERE, found, remedy)
    found = f"The server cannot take the message to {recipient} just now: {outcome.reply}"
    return error("address-put-off", NOWHERE, found, f"Send later, without --again. {_RESUME}")


def _cut_off(outcome: DeliveryResult, rest: Sequence[Recipient], account: Account) -> list[Problem]:
    doubt = [in_doubt(rest[0])] if outcome.fate is Fate.UNCERTAIN else []
    left = f"with {counted(len(rest) - len(doubt), 'message')} still to go"
    if outcome.fate is Fate.SENDER_REFUSED:
        found = f"{account.host} will not send from {account.sender.address}: {outcome.reply}"
        remedy = "Check that sender is the account's own address, and that user and security "
        remedy += "are set as your provider says."
        return [error("sender-refused", account.place_of("sender"), found, remedy)]
    if outcome.fate is Fate.LIMITED:
        found = f"{account.host} will take no more for now, {left}: {outcome.reply}"
        remedy = f"Wait a while, or a day, and run the same command again. {_RESUME}"
        return [error("sending-limited", NOWHERE, found, remedy)]
    found = f"The connection to {account.host} was lost, {left}."
    remedy = f"Run the same command again. {_RESUME}"
    return [*doubt, error("connection-lost", NOWHERE, found, remedy)]
