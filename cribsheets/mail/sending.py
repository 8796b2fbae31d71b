"""Sending in two steps: say what would go, and then send exactly what was agreed to."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from cribsheets.club.paths import PLAYERS
from cribsheets.mail.account import Account, read_account
from cribsheets.mail.in_turn import Sent, send_in_turn
from cribsheets.mail.log import Event, MailLog, other_versions_went, sending_lock, trials_log
from cribsheets.mail.mailing import Mailing
from cribsheets.mail.password import logged_in
from cribsheets.mail.plan import MailingPlan, plan_mailing
from cribsheets.mail.recipients import Audience, Recipient, mailbox
from cribsheets.mail.undelivered import in_doubt
from cribsheets.problems import NOWHERE, Place, Problem, Stop, error, errors_in, quoted


@dataclass(frozen=True)
class SendingProposal:
    """What would go, for the secretary to agree to."""

    mailing: Mailing
    account: Account
    plan: MailingPlan
    again: bool
    to: str | None
    """The address for a trial copy, as it was typed."""
    sent_before: int
    """How many addresses have had these very standings."""
    changed: bool
    """Other standings for the same night have gone out, and these have not."""
    stamp: str
    """The same only while the letter, the account, the plan and the log all stay as they are."""

    @property
    def is_trial(self) -> bool:
        return self.to is not None

    @property
    def left_out(self) -> list[Problem]:
        """A problem for each delivery in doubt, and for each address that cannot be used."""
        malformed = [] if self.is_trial else self.mailing.audience.malformed
        return [*map(in_doubt, self.plan.uncertain), *malformed]


def propose(mailing: Mailing, again: bool = False, to: str | None = None) -> SendingProposal:
    """What sending would do: to those owed it, to everyone `again`, or one trial copy `to`."""
    settings = mailing.club.settings
    account = read_account(settings.email, settings.place_of)
    log = mailing.read_log()
    if to is None:
        plan = plan_mailing(_everyone(mailing), log, again)
    else:
        plan = MailingPlan([_trial_recipient(mailing.audience, to)])
    changed = not log.last and other_versions_went(log)
    stamp = _stamp(mailing, account, plan, _log_to_keep(mailing, to))
    return SendingProposal(mailing, account, plan, again, to, log.times_sent, changed, stamp)


def send(
    proposal: SendingProposal,
    agreed: str,
    password: str | None = None,
    progress: Callable[[str], None] = lambda step: None,
) -> Sent:
    """Who was reached, and every problem, the proposal's included.

    `agreed` is the stamp of the proposal that she was shown. Each delivery changes the stamp, so
    one yes can never send twice. Without a `password`, a kept one is used; failing that, this
    raises `PasswordNeeded`.
    """
    mailing = proposal.mailing
    with sending_lock(mailing.log_folder):
        proposal = propose(mailing, proposal.again, proposal.to)
        if proposal.stamp != agreed:
            raise Stop(_not_as_agreed())
        log = _log_to_keep(mailing, proposal.to)
        sent = _send_to_those_owed(proposal, log, password, progress)
        sent = replace(sent, problems=[*proposal.left_out, *sent.problems])
        if proposal.is_trial:
            _settle_doubts(mailing.read_log(), sent)
        # While there is something to mend, asking again must carry on and not start afresh.
        elif log.repeating and not (proposal.plan.owed and errors_in(sent.problems)):
            log.note(Event.FINISHED)
    return sent


def _send_to_those_owed(
    proposal: SendingProposal, log: MailLog, password: str | None, progress: Callable[[str], None]
) -> Sent:
    plan, account = proposal.plan, proposal.account
    if not plan.owed:
        return Sent([], [])
    progress("Making the workbook")
    post = proposal.mailing.post
    progress(f"Connecting to {account.host}")
    with logged_in(account, password) as server:
        return send_in_turn(plan, server, account, post.message_for, log, progress)


def _log_to_keep(mailing: Mailing, to: str | None) -> MailLog:
    """The log that this sending adds to. A trial leaves everyone owed what they were owed."""
    return mailing.read_log() if to is None else trials_log(mailing.log_folder)


def _settle_doubts(log: MailLog, sent: Sent) -> None:
    """A single copy is how the secretary settles a delivery that was in doubt."""
    for recipient in sent.to:
        if log.last.get(recipient.key) is Event.SENDING:
            log.note(Event.SENT, recipient.key)


def _stamp(mailing: Mailing, account: Account, plan: MailingPlan, log: MailLog) -> str:
    letter = mailing.letter
    facts = (mailing.name, letter.subject, letter.paragraphs, plan.owed, plan.afresh, log.length)
    route = (account.sender, account.host, account.port, account.security, account.user)
    return hashlib.sha256(repr((facts, route)).encode()).hexdigest()


def _not_as_agreed() -> Problem:
    found = (
        "Since you were asked, the message has been sent, or it or its addresses have changed. "
        "Nothing more was sent."
    )
    return error("mailing-changed", NOWHERE, found, "Look it over once more before you send.")


def _everyone(mailing: Mailing) -> list[Recipient]:
    audience = mailing.audience
    if not audience.recipients:
        place = Place(str(mailing.club.folder / PLAYERS))
        remedy = "Type the members' addresses under Email, and leave Send email blank or yes."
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
