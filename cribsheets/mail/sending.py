"""Sending in two steps: say what would go, and then send exactly what was agreed to.

Every delivery is noted in the log, and "not sent" is always told apart from "nobody knows".
"""

import re
import smtplib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from cribsheets.club.paths import PLAYERS
from cribsheets.core.disk import digest_of
from cribsheets.core.problems import (
    NOWHERE,
    Place,
    Problem,
    Stop,
    answer,
    blockers_in,
    error,
    remark,
)
from cribsheets.core.wording import counted, quoted
from cribsheets.mail import connection
from cribsheets.mail.connection import OWN_MAIL, Account, Reply, connect, read_account
from cribsheets.mail.log import Event, MailingPlan, MailLog, plan_mailing, sending_lock
from cribsheets.mail.mailing import Mailing
from cribsheets.mail.recipients import Audience, Recipient, mailbox

_PIECE = 32_768
"""Bytes written at a time, so that the time limit suits a large workbook on a slow line."""
_LIKE_REFUSALS = 3
"""So many of the sender or the message, with none taken between, mean the account is refused."""

_START_THE_MESSAGE = 354
_CLOSING = 421
_LOGIN_NEEDED = 530
_NAME_NOT_ALLOWED = 553
_DAILY_LIMIT = "5.4.5"
"""How Gmail says that the day's allowance is used up."""
_AGAINST_POLICY = "5.7."
_BAD_RECIPIENT = re.compile(r"[45]\.1\.(1|2|3|6|10)")
_BAD_SENDER = re.compile(r"[45]\.1\.[78]")
_ABOUT_THE_SENDER = re.compile(
    r"\bsender\b|\bfrom address\b|\bsending (quota|limit)|submissionquota"
    r"|\brelay(ing)? (access )?denied"
)

_ONLY_THOSE_OWED = "Only those who are still owed the message will get it."
_CHECK_THE_ACCOUNT = (
    "Look in your own mail for a notice from your provider: the account may be blocked, or over "
    "its limit for the day."
)


@dataclass(frozen=True)
class SendingProposal:
    """What would go, for the secretary to agree to."""

    mailing: Mailing
    account: Account
    plan: MailingPlan
    again: bool
    to: str | None
    """The address for a trial copy, as it was typed."""
    words_set_aside: bool
    """She has given new words, but the mailing has begun, and goes on with those it began with."""
    stamp: str
    """The same only while the letter, the account, the plan and the log all stay as they are."""

    @property
    def is_trial(self) -> bool:
        return self.to is not None

    @property
    def cautions(self) -> list[str]:
        """A sentence for each thing that she might not expect of this sending."""
        sentences = self.mailing.audience.opt_outs_reached(self.plan.owed)
        if self.plan.had_it:
            addresses = counted(len(self.plan.had_it), "address", "addresses")
            sentences.insert(0, f"Left out: {addresses} that already had it.")
        if not (self.is_trial or self.plan.had_it) and (gone := self.mailing.mailed.gone_already):
            sentences.append(gone)
        if self.words_set_aside:
            sentences.append("The words are those that the others were sent, not your new ones.")
        return sentences

    @property
    def left_out(self) -> list[Problem]:
        """A problem for each delivery in doubt, and for each address that cannot be used."""
        malformed = [] if self.is_trial else self.mailing.audience.malformed
        return [*map(in_doubt, self.plan.uncertain), *malformed]

    def outcome(self, reached: int) -> str:
        """The sentence that says how the sending went, once so many have been reached."""
        owed = self.plan.owed
        if not owed:
            whom = "every address that is known to need them" if self.left_out else "every address"
            return f"Nothing was sent: these standings have already gone to {whom}."
        if reached < len(owed):
            return f"Sent {reached} of {counted(len(owed), 'message')}."
        if self.is_trial:
            return f"Sent one copy, to {owed[0].address}."
        return f"Sent {counted(reached, 'message')}."


@dataclass(frozen=True)
class Sent:
    to: list[Recipient]
    """Those whose messages the server took."""
    problems: list[Problem]
    refused: Sequence[Recipient] = ()
    """Those whose addresses it will never take."""


def propose(mailing: Mailing, again: bool = False, to: str | None = None) -> SendingProposal:
    """What sending would do: to those owed it, to everyone `again`, or one trial copy `to`."""
    settings = mailing.club.settings
    account = read_account(settings.email, settings.place_of)
    log = mailing.read_log()
    begun = mailing.saying(log.own) if log.own and log.has_begun else mailing
    has_new_words = _wording(begun) != _wording(mailing)
    if to is not None:
        plan = MailingPlan([_trial_recipient(mailing.audience, to)])
        carries_on = log.last.get(plan.owed[0].key) is Event.SENDING
    elif again and has_new_words:
        plan, carries_on = MailingPlan(_everyone(mailing), afresh=True), False
    else:
        plan = plan_mailing(_everyone(mailing), log, again)
        carries_on = not plan.afresh
    mailing = begun if carries_on else mailing
    what = (mailing.name, _wording(mailing), plan.owed, plan.afresh)
    how = (account.sender, account.host, account.port, account.security, account.user)
    stamp = digest_of((what, how, _log_to_keep(mailing, to).length))
    return SendingProposal(mailing, account, plan, again, to, carries_on and has_new_words, stamp)


def send(
    proposal: SendingProposal,
    agreed: str,
    password: str | None = None,
    progress: Callable[[str], None] = lambda step: None,
    must_stop: Callable[[], bool] = lambda: False,
) -> Sent:
    """Who was reached, and every problem, the proposal's included.

    `agreed` is the stamp of the proposal that she was shown. Each delivery changes the stamp, so
    one yes can never send twice. Without a `password`, a kept one is used; failing that, this
    raises `PasswordNeeded`. Once `must_stop`, the message in hand is the last.
    """
    with sending_lock(proposal.mailing.log_folder):
        proposal = propose(proposal.mailing, proposal.again, proposal.to)
        if proposal.stamp != agreed:
            found = (
                "Since you were asked, the message has been sent, or it or its addresses have "
                "changed. Nothing more was sent."
            )
            remedy = "Look it over once more before you send."
            raise Stop(error("mailing-changed", NOWHERE, found, remedy))
        mailing, account, plan = proposal.mailing, proposal.account, proposal.plan
        log = _log_to_keep(mailing, proposal.to)

        def begin() -> None:
            if plan.afresh:
                log.note(Event.AGAIN)
            if not proposal.is_trial:
                mailing.keep_words(log)

        sent = Sent([], [])
        if plan.owed:
            progress("Making the workbook")
            post = mailing.post
            progress(f"Connecting to {account.host}")
            sent = send_in_turn(
                plan.owed,
                partial(connect, account, password),
                account,
                post.message_for,
                log,
                begin=begin,
                progress=progress,
                must_stop=must_stop,
            )
        sent = replace(sent, problems=[*proposal.left_out, *sent.problems])
        is_unfinished = plan.owed and (sent.to != plan.owed or blockers_in(sent.problems))
        if proposal.is_trial:
            _settle_doubts(mailing.read_log(), sent)
        # While there is something left to do, asking again must carry on and not start afresh.
        elif log.repeating and not is_unfinished:
            log.note(Event.FINISHED)
    return sent


def _log_to_keep(mailing: Mailing, to: str | None) -> MailLog:
    """The log that this sending adds to. A trial leaves everyone owed what they were owed."""
    return mailing.read_log() if to is None else MailLog(mailing.log_folder / "trials.jsonl")


def _settle_doubts(log: MailLog, sent: Sent) -> None:
    """Note a single copy as the delivery that was in doubt, if it went to such an address."""
    for recipient in sent.to:
        if log.last.get(recipient.key) is Event.SENDING:
            log.note(Event.SENT, recipient.key)


def _wording(mailing: Mailing) -> tuple[object, ...]:
    return mailing.letter.subject, mailing.letter.paragraphs


def _everyone(mailing: Mailing) -> list[Recipient]:
    audience = mailing.audience
    if not audience.recipients:
        place = Place(str(mailing.club.folder / PLAYERS))
        remedy = "Give an address to each member who wants the email."
        nobody = error("no-recipients", place, "There is nobody to send to.", remedy)
        raise Stop(*audience.malformed, nobody)
    return audience.recipients


def _trial_recipient(audience: Audience, to: str) -> Recipient:
    """The member with that address, who gets their own line, or else a stranger."""
    try:
        stranger = Recipient(mailbox(to).address)
    except ValueError as fault:
        found = f"The trial copy cannot go to {quoted(to)}, which is not an address. {fault}"
        remedy = "Give one address, such as ada@example.org."
        raise Stop(error("bad-address", NOWHERE, found, remedy)) from None
    members = (recipient for recipient in audience.recipients if recipient.key == stranger.key)
    return next(members, stranger)


class _Fate(Enum):
    """What became of a message."""

    TAKEN = auto()
    # After these the server may yet take the next. The reply says if they hold only for now.
    ADDRESS_REFUSED = auto()
    SENDER_REFUSED = auto()
    MESSAGE_REFUSED = auto()
    # After these it will not.
    ACCOUNT_REFUSED = auto()
    LIMIT_REACHED = auto()
    DROPPED = auto()
    UNCERTAIN = auto()
    """The whole message went, and no answer came back."""


class _Delivery(NamedTuple):
    fate: _Fate
    reply: Reply = Reply(0, "")

    @property
    def kind(self) -> tuple[_Fate, int, str]:
        """What like refusals share. Their words hold a new queue number each time."""
        return self.fate, self.reply.code, self.reply.status


def send_in_turn(
    owed: Sequence[Recipient],
    connect: Callable[[], AbstractContextManager[smtplib.SMTP]],
    account: Account,
    message_for: Callable[[Recipient], bytes],
    log: MailLog,
    *,
    begin: Callable[[], None] = lambda: None,
    progress: Callable[[str], None] = lambda step: None,
    must_stop: Callable[[], bool] = lambda: False,
) -> Sent:
    """Who was reached, and what went wrong for the others. The caller holds the log's lock.

    `begin` is called once the server has let us in, and `must_stop` before each message.
    """
    reached: list[Recipient] = []
    refusals: dict[Recipient, _Delivery] = {}
    refused_in_a_row: list[Recipient] = []
    why_stopped: Sequence[Problem] = ()
    with ExitStack() as connected:
        server = connected.enter_context(connect())
        begin()
        for number, recipient in enumerate(owed, 1):
            if must_stop():
                break
            progress(f"Sending {number} of {len(owed)}")
            message = message_for(recipient)
            delivery = _deliver(server, account, recipient, message, log)
            # Some servers take only so many messages on one connection.
            if number > 1 and (delivery.fate is _Fate.DROPPED or delivery.reply.code == _CLOSING):
                connected.close()
                try:
                    server = connected.enter_context(connect())
                except Stop as stop:
                    why_stopped = stop.problems
                    break
                delivery = _deliver(server, account, recipient, message, log)
            if delivery.fate is _Fate.TAKEN:
                reached.append(recipient)
                refused_in_a_row = []
                continue
            # A refused address never counts, or three dead ones would block everyone after them.
            may_go_on = delivery.fate is _Fate.ADDRESS_REFUSED
            alike = [who for who in refused_in_a_row if refusals[who].kind == delivery.kind]
            if delivery.fate in (_Fate.SENDER_REFUSED, _Fate.MESSAGE_REFUSED):
                may_go_on = len(alike) + 1 < _LIKE_REFUSALS
            if not may_go_on:
                refusals = {who: refusals[who] for who in refusals if who not in alike}
                why_stopped = _stopped_at(recipient, delivery, len(owed) - len(reached), account)
                break
            refusals[recipient] = delivery
            refused_in_a_row.append(recipient)
    problems = [_not_taken(who, delivery, account) for who, delivery in refusals.items()]
    for_good = [
        who
        for who, (fate, reply) in refusals.items()
        if fate is _Fate.ADDRESS_REFUSED and reply.is_never
    ]
    return Sent(reached, [*problems, *why_stopped], for_good)


def _deliver(
    server: smtplib.SMTP, account: Account, recipient: Recipient, message: bytes, log: MailLog
) -> _Delivery:
    """What came of sending one message, which is noted in the log."""
    sender, address = account.sender.address, recipient.address
    try:
        delivery = _offer(server, sender, address, message)
    except OSError:
        # A server throws away a message that lacks its closing dot, so a drop here is harmless.
        delivery = _Delivery(_Fate.DROPPED)
    if delivery is None:
        # This is the last moment at which the message can be held back.
        log.note(Event.SENDING, recipient.key)
        delivery = _commit(server, sender, address)
    if delivery.fate is not _Fate.UNCERTAIN:
        log.note(Event.SENT if delivery.fate is _Fate.TAKEN else Event.FAILED, recipient.key)
    return delivery


def _offer(server: smtplib.SMTP, sender: str, address: str, message: bytes) -> _Delivery | None:
    """The refusal, or None once the server has all of the message but its closing dot."""
    reply = Reply.of(*server.docmd("MAIL", f"FROM:<{sender}>"))
    if not reply.is_yes:
        for_good = reply.is_never and not _is_limit(reply)
        return _Delivery(_Fate.ACCOUNT_REFUSED if for_good else _Fate.LIMIT_REACHED, reply)
    reply = Reply.of(*server.docmd("RCPT", f"TO:<{address}>"))
    if not reply.is_yes:
        return _refusal(server, reply, sender, address, _Fate.ADDRESS_REFUSED)
    reply = Reply.of(*server.docmd("DATA"))
    if reply.code != _START_THE_MESSAGE:
        return _refusal(server, reply, sender, address, _Fate.MESSAGE_REFUSED)
    # A dot that starts a line is doubled, as SMTP asks.
    data = re.sub(rb"(?m)^\.", b"..", message.removesuffix(b"\r\n")) + b"\r\n"
    for start in range(0, len(data), _PIECE):
        server.send(data[start : start + _PIECE])
    return None


def _commit(server: smtplib.SMTP, sender: str, address: str) -> _Delivery:
    """What the server makes of the message, on being sent its closing dot."""
    try:
        # Servers scan a message before they answer, and giving up on them leaves it uncertain.
        _allow(server, 3 * connection.SECONDS)
        server.send(b".\r\n")
        reply = Reply.of(*server.getreply())
        _allow(server, connection.SECONDS)
    except OSError:
        return _Delivery(_Fate.UNCERTAIN)
    if reply.is_not_now or reply.is_never:
        return _refusal(server, reply, sender, address, _Fate.MESSAGE_REFUSED)
    return _Delivery(_Fate.TAKEN if reply.is_yes else _Fate.UNCERTAIN)


def _allow(server: smtplib.SMTP, seconds: float) -> None:
    if server.sock:
        server.sock.settimeout(seconds)


def _is_limit(reply: Reply) -> bool:
    """Whether the server will take nothing more for now."""
    return reply.code == _CLOSING or reply.status == _DAILY_LIMIT


def _refusal(
    server: smtplib.SMTP, reply: Reply, sender: str, address: str, usual: _Fate
) -> _Delivery:
    """What was refused: whatever the reply blames, or else the usual thing at this step."""
    if _is_limit(reply):
        return _Delivery(_Fate.LIMIT_REACHED, reply)
    if reply.code == _LOGIN_NEEDED:
        return _Delivery(_Fate.ACCOUNT_REFUSED, reply)
    with suppress(OSError):
        server.rset()
    # A few servers look the address up only once they have the message.
    if _BAD_RECIPIENT.fullmatch(reply.status):
        return _Delivery(_Fate.ADDRESS_REFUSED, reply)
    # Many judge the sender only once they have the address.
    words = reply.words.lower().replace(address.lower(), "")
    blames_the_sender = (
        _BAD_SENDER.fullmatch(reply.status)
        or (reply.code == _NAME_NOT_ALLOWED and reply.status.startswith(_AGAINST_POLICY))
        or sender.lower() in words
        or _ABOUT_THE_SENDER.search(words)
    )
    return _Delivery(_Fate.SENDER_REFUSED if blames_the_sender else usual, reply)


def in_doubt(recipient: Recipient) -> Problem:
    """The remark for a message that went, and was never confirmed."""
    found = (
        f"The message to {recipient} may or may not have arrived: the server never confirmed it. "
        "It will not be sent again unless you ask."
    )
    one_copy = answer("It did not arrive, so send one copy", to=recipient.address)
    return remark("delivery-uncertain", NOWHERE, found, "Ask whether it came.", one_copy)


def _not_taken(recipient: Recipient, delivery: _Delivery, account: Account) -> Problem:
    """The error for one message, after which the others were still tried."""
    fate, reply = delivery
    if not reply.is_never:
        found = f"The server cannot take the message to {recipient} just now: {reply}"
        return error("address-put-off", NOWHERE, found, f"Send again later. {_ONLY_THOSE_OWED}")
    if fate is _Fate.SENDER_REFUSED:
        return _sender_refused(reply, account, f" to {recipient}")
    found = f"The server refused the message to {recipient}: {reply}"
    remedy = "Correct the address or delete it, and send again."
    if fate is _Fate.MESSAGE_REFUSED:
        remedy = f"The address may well be right. {_CHECK_THE_ACCOUNT} Then send again."
    return error("address-refused", NOWHERE, found, f"{remedy} {_ONLY_THOSE_OWED}")


def _stopped_at(
    recipient: Recipient, delivery: _Delivery, not_reached: int, account: Account
) -> list[Problem]:
    """The problems of the delivery after which no more were tried."""
    fate, reply = delivery
    doubts = [in_doubt(recipient)] if fate is _Fate.UNCERTAIN else []
    left = f"with {counted(not_reached - len(doubts), 'message')} still to go"
    if fate in (_Fate.DROPPED, _Fate.UNCERTAIN):
        found = f"The connection to {account.host} was lost, {left}."
        remedy = f"Send again. {_ONLY_THOSE_OWED}"
        return [*doubts, error("connection-lost", NOWHERE, found, remedy)]
    if fate is _Fate.LIMIT_REACHED or not reply.is_never:
        found = f"{account.host} will take no more for now, {left}: {reply}"
        remedy = f"Wait a while, or a day, and send again. {_ONLY_THOSE_OWED}"
        return [error("sending-limited", NOWHERE, found, remedy)]
    if fate is _Fate.MESSAGE_REFUSED:
        found = f"{account.host} keeps refusing the message, {left}: {reply}"
        remedy = f"{_CHECK_THE_ACCOUNT} Then send again. {_ONLY_THOSE_OWED}"
        return [error("message-refused", NOWHERE, found, remedy, OWN_MAIL)]
    return [_sender_refused(reply, account, f", {left}")]


def _sender_refused(reply: Reply, account: Account, which: str) -> Problem:
    found = f"{account.host} will not send from {account.sender.address}{which}: {reply}"
    remedy = (
        "Check that the sender is the account's own address, and that the name you sign in with "
        f"and the security are as your provider says. {_CHECK_THE_ACCOUNT}"
    )
    return error("sender-refused", account.place_of("sender"), found, remedy)
