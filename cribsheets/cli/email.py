from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cribsheets.cli import options
from cribsheets.cli.output import can_ask, say, show, show_problems, show_written
from cribsheets.output.terminal import wrapped
from cribsheets.problems import NOWHERE, Stop, counted, error, errors_in
from cribsheets.request import Request

if TYPE_CHECKING:
    from cribsheets.mail.account import Account
    from cribsheets.mail.mailing import Mailing
    from cribsheets.mail.sending import MailingPlan


@click.command("email", epilog='Example: cribsheets email --message "See you Thursday." --open')
@options.club
@options.season
@options.night
@options.date_order
@click.option("--subject", default="", help="Instead of the club's name and the date.")
@click.option("--message", default="", help="Your own words, to go at the top.")
@click.option("--out", type=options.PATH, metavar="DIR", help="Default: reports/email.")
@options.paper
@options.open_result
@click.option("--send", is_flag=True, help="Mail each member, from the account in club.toml.")
@click.option("--yes", is_flag=True, help="With --send: do not ask first.")
@click.option("--again", is_flag=True, help="With --send: also to those who have had it.")
@click.option("--to", metavar="ADDRESS", help="With --send: one trial copy, and no other.")
@options.pass_request
def command(
    request: Request,
    subject: str,
    message: str,
    out: Path | None,
    open_result: bool,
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
    if out or open_result or not send:
        written = write_drafts(mailing, out)
        show_written(written, written[0] if open_result else None)
    if send:
        _send(mailing, request, yes, again, to)
        return
    addresses = counted(len(mailing.audience.recipients), "address", "addresses")
    stray = "--to, --yes and --again do nothing without --send." if to or yes or again else ""
    ready = f"Nothing was sent. To send it yourself to {addresses}, open {written[0]}"
    show(_lines(*mailing.audience.left_out, mailing.sent_before, ready, stray))
    if mailing.audience.malformed:
        raise Stop(*mailing.audience.malformed)


def _send(mailing: "Mailing", request: Request, yes: bool, again: bool, to: str | None) -> None:
    from cribsheets.mail.mailing import send
    from cribsheets.mail.sending import in_doubt

    plan, sent = send(mailing, _AtTheTerminal(mailing, yes), request, again, to)
    if sent is None:
        show(["Nothing was sent."])
        return
    malformed = [] if plan.trial else mailing.audience.malformed
    problems = [*map(in_doubt, plan.uncertain), *malformed, *sent.problems]
    show_problems(problems)
    if not plan.owed:
        but = " that is known to need them" if plan.uncertain or malformed else ""
        done = f"Nothing was sent: these standings have already gone to every address{but}."
        show(_lines(done, "To send them to everyone once more, use --again."))
    elif plan.trial and sent.to:
        show([f"Sent one copy, to {sent.to[0].address}."])
    else:
        some = f"{len(sent.to)} of " if len(sent.to) < len(plan.owed) else ""
        show([f"Sent {some}{counted(len(plan.owed), 'message')}."])
    if errors_in(problems):
        raise SystemExit(1)


@dataclass(frozen=True)
class _AtTheTerminal:
    mailing: "Mailing"
    yes: bool

    def agrees(self, plan: "MailingPlan", account: "Account", changed: bool) -> bool:
        letter, first = self.mailing.post.letter, plan.owed[0]
        head = [f"From: {account.sender.address}", f"To: {first}", f"Subject: {letter.subject}"]
        sample = [*head, "", *letter.excerpt(first.players).split("\n")]
        say(*(part for line in sample for part in wrapped(line, "  | ") or ["  |"]), "")
        say(*_lines(*self._about(plan, account, changed)))
        if self.yes:
            return True
        if not can_ask():
            found = "Mail cannot be taken back, and there is no terminal to ask at."
            raise Stop(error("needs-yes", NOWHERE, found, "Add --yes to send it."))
        return click.confirm(f"Send {counted(len(plan.owed), 'message')}?", err=True)

    def _about(self, plan: "MailingPlan", account: "Account", changed: bool) -> list[str]:
        through = f"through {account.host}, with the workbook attached"
        if plan.trial:
            return [f"This one copy will go {through}."]
        audience, had_it = self.mailing.audience, len(plan.had_it)
        members = counted(sum(len(recipient.players) for recipient in plan.owed), "member")
        return [
            *audience.left_out,
            *(problem.found for problem in audience.malformed),
            *(f"Left out, as it may have arrived: {recipient}." for recipient in plan.uncertain),
            f"Left out: {counted(had_it, 'address', 'addresses')} already sent it." * bool(had_it),
            self.mailing.sent_before * plan.afresh,
            "This night's standings went out before, and have changed since." * changed,
            f"{counted(len(plan.owed), 'message')} like this, for {members}, will go {through}.",
        ]

    def password(self, account: "Account", refused: Stop | None = None) -> str | None:
        if not can_ask():
            return None
        if refused:
            say("The password that this computer remembered was not accepted.")
        question = f"Password for {account.user} (nothing shows as you type)"
        return str(click.prompt(question, hide_input=True, err=True))

    def offer_to_remember(self, account: "Account", typed: str) -> None:
        from cribsheets.mail.password import has_keyring, remember

        question = "Remember the password in this computer's keyring?"
        wanted = can_ask() and has_keyring() and click.confirm(question, err=True)
        if wanted and not remember(account, typed):
            say("The keyring would not take it, so you will be asked again next time.")


def _lines(*sentences: str) -> list[str]:
    return [line for sentence in sentences for line in wrapped(sentence, "  ", first="")]
