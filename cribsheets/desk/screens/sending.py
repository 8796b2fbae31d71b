"""Sending the email from the desk: the account, the confirmation, and how far it has got."""

import secrets
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.desk.answers import answers_given
from cribsheets.desk.buttons import button, changing_button, done, slip, typed
from cribsheets.desk.club_now import the_club
from cribsheets.desk.pages import render_screen
from cribsheets.desk.screens.email import this_mailing
from cribsheets.desk.state import Shelf, this_desk
from cribsheets.mail import password
from cribsheets.mail.account import KEYS
from cribsheets.mail.connection import LoginRefused
from cribsheets.mail.sending import SendingProposal, propose, send
from cribsheets.mail.settings import PROVIDERS, faults_in_form, save_account
from cribsheets.problems import Problem, Stop, system_error

screen = Blueprint("sending", __name__, url_prefix="/email")


@dataclass
class SendingInHand:
    """One sending, which goes on in the background whatever becomes of the page."""

    proposal: SendingProposal
    step: str = "Starting"
    reached: int = 0
    problems: Sequence[Problem] = ()
    was_stopped: bool = True
    """It did not run to its end, so `reached` is not known."""
    wants_password: bool = False
    finished: threading.Event = field(default_factory=threading.Event)

    def run(self, agreed: str, secret: str | None, keep_secret: bool) -> None:
        try:
            sent = send(self.proposal, agreed, secret, self._report)
            self.reached, self.problems, self.was_stopped = len(sent.to), sent.problems, False
            if secret and keep_secret and sent.to:
                password.remember(self.proposal.account, secret)
        except Stop as stop:
            self.problems = stop.problems
            self.wants_password = isinstance(stop, password.PasswordNeeded | LoginRefused)
        except OSError as fault:
            self.problems = [system_error(fault)]
        finally:
            self.finished.set()

    def _report(self, step: str) -> None:
        self.step = step


_SENDINGS: Shelf[SendingInHand] = Shelf(room=5)


@screen.get("/send")
def show() -> ResponseReturnValue:
    desk = this_desk()
    # While messages are going, the one on its way would look as if it had been lost.
    if desk.sender and desk.is_sending:
        return redirect(url_for(".progress", number=desk.sender.name))
    if "host" not in the_club().settings.email:
        return redirect(url_for(".account"))
    again, to = bool(request.args.get("again")), request.args.get("to")
    try:
        proposal = propose(this_mailing(), again, to)
    except Stop as stop:
        return render_screen("email-send", proposal=None, problems=stop.problems)
    wants_password = "password" in request.args or password.needs_password(proposal.account)
    return render_screen(
        "email-send",
        proposal=proposal,
        problems=proposal.left_out,
        wants_password=wants_password,
        has_keyring=wants_password and password.has_keyring(),
    )


@screen.post("/send")
@changing_button
def start() -> str:
    desk = this_desk()
    if desk.is_sending:
        raise slip("The email is still being sent.", "Wait until that has finished.")
    sending = SendingInHand(propose(this_mailing(), bool(typed("again")), request.form.get("to")))
    given = (typed("stamp"), request.form.get("password") or None, bool(typed("remember")))
    number = secrets.token_hex(4)
    _SENDINGS.put(number, sending)
    desk.sender = threading.Thread(target=sending.run, name=number, args=given, daemon=True)
    desk.sender.start()
    return url_for(".progress", number=number)


@screen.get("/sending/<number>")
def progress(number: str) -> str:
    sending = _SENDINGS.get(number) or abort(404)
    return render_screen("email-sending", sending=sending, number=number, mark=_mark(sending))


@screen.get("/sending/<number>/mark")
def progress_mark(number: str) -> dict[str, str]:
    return {"mark": _mark(_SENDINGS.get(number) or abort(404))}


@screen.post("/answer")
@button
def answer() -> str:
    choices = {name: choice for _, given in answers_given() for name, choice in given.choices}
    return url_for(".show", to=choices.get("to"), again=choices.get("again"))


@screen.get("/account")
def account() -> str:
    email = the_club().settings.email
    known = [one.name for one in PROVIDERS if one.host == email.get("host")]
    provider = known[0] if known else ""
    values = {key: email.get(key, "") for key in KEYS}
    return render_screen("email-account", values=values, providers=PROVIDERS, provider=provider)


@screen.post("/account")
@changing_button
def save() -> str:
    values = {key: typed(key) for key in KEYS}
    for provider in PROVIDERS:
        if provider.name == typed("provider"):
            values.update(host=provider.host, port=str(provider.port), security=provider.security)
            if not values["user"]:
                raise slip(f"{provider.name} needs a user name.", "Type your full email address.")
    if faults := faults_in_form(values):
        raise Stop(*faults.values())
    is_changed = save_account(this_desk().folder, values) is not None
    heading = "Saved your email account" if is_changed else "Nothing needed changing"
    return done(url_for("email.show"), heading)


def _mark(sending: SendingInHand) -> str:
    return "finished" if sending.finished.is_set() else sending.step
