import signal
import threading
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribsheets.cli import options
from cribsheets.cli.output import (
    can_ask,
    is_to_be_opened,
    say,
    sentence_lines,
    show,
    show_problems,
    show_written,
)
from cribsheets.core.problems import NOWHERE, Stop, answer, blockers_in, error
from cribsheets.core.request import Request
from cribsheets.core.wording import counted
from cribsheets.output.terminal import wrapped

if TYPE_CHECKING:
    from cribsheets.mail.mailing import Mailing
    from cribsheets.mail.sending import SendingProposal, Sent


@options.command("email", 'email --message "See you Thursday." --open')
@options.club
@options.season
@options.night
@options.stretch
@options.date_order
@click.option("--subject", help="Instead of the club's name and the date.")
@click.option("--message", help="Your own words, to go at the top.")
@options.out("Default: reports/email.")
@options.paper
@options.open_result
@click.option("--send", is_flag=True, help="Mail each member, from the account in club.toml.")
@click.option("--yes", is_flag=True, help="With --send: do not ask first.")
@click.option("--again", is_flag=True, help="With --send: also to those who have had it.")
@click.option("--to", metavar="ADDRESS", help="With --send: one trial copy, and no other.")
def email_command(
    request: Request,
    subject: str | None,
    message: str | None,
    out: Path | None,
    send: bool,
    yes: bool,
    again: bool,
    to: str | None,
) -> None:
    """Prepare the standings email, or with --send, send it.

    Without --send it writes a page to copy into webmail, and a draft for a mail program.
    With --night, the standings are as they stood after that night.
    """
    from cribsheets.mail.mailing import prepare, write_drafts

    mailing = prepare(request, subject, message)
    show_problems(mailing.warnings)
    if out or is_to_be_opened() or not send:
        request.progress("Making the workbook")
        written = write_drafts(mailing, out)
        show_written(written, written[0])
    if send:
        _send(mailing, request, yes, again, to)
    else:
        _show_ready(mailing, written[0], meant_to_send=bool(to or yes or again))


def _show_ready(mailing: "Mailing", preview: Path, meant_to_send: bool) -> None:
    audience = mailing.audience
    sentences = [*audience.left_out(), *audience.opt_outs_reached(audience.recipients)]
    if gone := mailing.mailed.gone_already:
        sentences.append(gone)
    addresses = counted(len(audience.recipients), "address", "addresses")
    to_whom = f" to {addresses}" if audience.recipients else ""
    sentences.append(f"Nothing was sent. To send it yourself{to_whom}, open {preview}")
    if meant_to_send:
        sentences.append("--to, --yes and --again do nothing without --send.")
    show(sentence_lines(sentences))
    if audience.malformed:
        raise Stop(*audience.malformed)


def _send(mailing: "Mailing", request: Request, yes: bool, again: bool, to: str | None) -> None:
    from cribsheets.mail.sending import propose

    proposal = propose(mailing, again, to)
    if proposal.plan.owed:
        say(*_sample(proposal), "", *sentence_lines(_what_will_go(proposal)))
        if not yes and not _agrees(proposal):
            show(["Nothing was sent."])
            return
    ctrl_c = threading.Event()
    sent = _send_with_a_password(proposal, request, ctrl_c)
    show_problems(sent.problems)
    show(sentence_lines([proposal.outcome(len(sent.to))]))
    if not proposal.plan.owed:
        show(["To send them to everyone once more, use --again."])
    if ctrl_c.is_set():
        raise KeyboardInterrupt
    if blockers_in(sent.problems):
        raise SystemExit(1)


def _agrees(proposal: "SendingProposal") -> bool:
    if not can_ask():
        found = "Mail cannot be taken back, and there is no terminal to ask at."
        raise Stop(error("needs-yes", NOWHERE, found, "", answer("Send it", yes=True)))
    return click.confirm(f"Send {counted(len(proposal.plan.owed), 'message')}?", err=True)


def _send_with_a_password(
    proposal: "SendingProposal", request: Request, ctrl_c: threading.Event
) -> "Sent":
    """What was sent, with a password that is kept, or else with one that she is asked for."""
    from cribsheets.mail import connection
    from cribsheets.mail.sending import send

    def send_until_ctrl_c(password: str | None) -> "Sent":
        # One Ctrl-C lets the message in hand finish, and a second stops at once.
        def note_it(number: int, frame: object) -> None:
            ctrl_c.set()
            signal.signal(signal.SIGINT, usual)

        usual = signal.signal(signal.SIGINT, note_it)
        try:
            return send(proposal, proposal.stamp, password, request.progress, ctrl_c.is_set)
        finally:
            signal.signal(signal.SIGINT, usual)

    try:
        return send_until_ctrl_c(None)
    except connection.KeptPasswordRefused:
        if not can_ask():
            raise
        say("The password that this computer remembered was not accepted.")
    except connection.PasswordNeeded as needed:
        if not can_ask():
            variable = connection.PASSWORD_VARIABLE
            remedy = f"Run the command in a terminal and type it when asked, or set {variable}."
            raise Stop(needed.problems[0]._replace(remedy=remedy)) from None
    question = f"Password for {proposal.account.user} (nothing shows as you type)"
    typed = str(click.prompt(question, hide_input=True, err=True))
    sent = send_until_ctrl_c(typed)
    if not ctrl_c.is_set() and connection.has_keyring():
        with suppress(click.Abort):  # The mail has gone, and she must still be told how it went.
            wanted = click.confirm("Remember the password in this computer's keyring?", err=True)
            if wanted and not connection.remember_password(proposal.account, typed):
                say(connection.NOT_REMEMBERED)
    return sent


def _sample(proposal: "SendingProposal") -> list[str]:
    """The start of the first message, quoted."""
    letter, first = proposal.mailing.letter, proposal.plan.owed[0]
    sender = proposal.account.sender.address
    head = [f"From: {sender}", f"To: {first}", f"Subject: {letter.subject}", ""]
    lines = []
    for line in [*head, *letter.excerpt(first.players)]:
        lines += wrapped(line, "  | ") or ["  |"]
    return lines


def _what_will_go(proposal: "SendingProposal") -> list[str]:
    plan, audience = proposal.plan, proposal.mailing.audience
    through = f"through {proposal.account.host}, with the workbook attached"
    if proposal.is_trial:
        return [*proposal.cautions, f"This one copy will go {through}."]
    messages, members = counted(len(plan.owed), "message"), counted(plan.members, "member")
    return [
        *audience.left_out(),
        *(problem.found for problem in audience.malformed),
        *(f"Left out, as it may have arrived: {who}." for who in plan.uncertain),
        *proposal.cautions,
        f"{messages} like this, for {members}, will go {through}.",
    ]
