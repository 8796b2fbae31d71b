"""Email: her words and the preview; then copying it to her own mail, or sending it from here."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from flask import Blueprint, Response, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.club.paths import PLAYERS, SETTINGS
from cribsheets.core.problems import NOWHERE, Problem, Stop, system_error
from cribsheets.desk.answers import answers_given
from cribsheets.desk.buttons import (
    Notice,
    OutOfDate,
    back,
    button,
    changing_button,
    show_done,
    slip,
    typed,
    with_notice,
)
from cribsheets.desk.club_now import asking, mark_as_drawn, season_now, the_club
from cribsheets.desk.pages import download, render_screen
from cribsheets.desk.state import Recent, this_desk
from cribsheets.mail import connection
from cribsheets.mail.connection import KEYS, OWN_MAIL, PROVIDERS, save_account, security_in
from cribsheets.mail.log import OwnWords
from cribsheets.mail.mailing import (
    ATTACHMENT,
    DRAFT,
    Mailing,
    keep_own_words,
    mailing_of,
    note_sent_by_hand,
    own_words,
    take_back_sent_by_hand,
)
from cribsheets.mail.sending import SendingProposal, Sent, propose, send
from cribsheets.members.players import edit_player
from cribsheets.records.stretches import periods_played

screen = Blueprint("email", __name__, url_prefix="/email")

_NEXT_PAGES = {"copy": "email.copy", "send": "email.to_send", "members": "members.show"}
_MAILINGS: Recent[Mailing] = Recent(room=1)

_FINISHED = "finished"


def chosen_season() -> str | None:
    """The season that this page or form is about, or None for the current one."""
    return request.values.get("season") or None


def this_mailing() -> Mailing:
    """The standings as they are now, with the words that she last gave."""
    season = chosen_season()
    now = season_now(season)
    own = own_words(the_club(), now.need_report())
    asked = replace(asking(season), period=_period_titled(own.table) or None)
    return _MAILINGS.get_or_make(
        (mark_as_drawn(), season, own),
        lambda: mailing_of(now.checked, asked, now.in_force).saying(own),
    )


def to_mend(problems: Sequence[Problem], refused: Sequence[str] = ()) -> dict[str, object]:
    """The problems less their places on the roster, and whose addresses a page should ask for."""
    club, names, shown = the_club(), list(refused), []
    for problem in problems:
        is_an_address = problem.code in ("bad-address", "no-recipients")
        if is_an_address and problem.file == str(club.folder / PLAYERS):
            wanting = [member for member in club.members if member.send_email]
            names += [one.name for one in wanting if problem.row in (one.row, None)]
        shown.append(problem._replace(place=NOWHERE) if is_an_address else problem)
    return {"problems": shown, "unaddressed": [(name, name) for name in dict.fromkeys(names)]}


@screen.get("")
def show() -> str:
    now = season_now(chosen_season())
    seasons = {
        "season": chosen_season(),
        "season_name": now.in_force.season_name,
        "seasons": the_club().season_names(),
    }
    if now.report is None and not now.checked.blockers():
        return render_screen("email", mailing=None, **seasons)
    mailing = this_mailing()
    return render_screen(
        "email",
        mailing=mailing,
        questions=now.open_questions,
        periods=list(_periods().items()),
        period=_period_titled(mailing.own.table),
        can_send="host" in mailing.club.settings.email,
        **seasons,
        **to_mend(mailing.audience.malformed),
    )


@screen.post("")
@button
def keep_words() -> str:
    table = _periods().get(typed("period"), "")
    own = OwnWords(typed("subject"), typed("words").replace("\r\n", "\n"), table)
    keep_own_words(the_club(), season_now(chosen_season()).need_report(), own)
    return url_for(_NEXT_PAGES.get(typed("then"), ".show"), season=chosen_season())


@screen.post("/address")
@changing_button
def readdress() -> str:
    change = edit_player(asking(), typed("name"), email=typed("email"))
    address = url_for("email.to_send", season=chosen_season()) if typed("then") else back()
    return show_done(change, address)


@screen.get("/copy")
def copy() -> str:
    return render_screen("email-copy", mailing=this_mailing(), season=chosen_season())


@screen.get("/draft")
def draft() -> Response:
    return download(DRAFT, this_mailing().draft())


@screen.get("/workbook")
def workbook() -> Response:
    return download(ATTACHMENT, this_mailing().post.workbook)


@screen.post("/sent-by-hand")
@changing_button
def sent_by_hand() -> str:
    note_sent_by_hand(this_mailing())
    words = "If they have not, you can take that back under Email."
    return with_notice(url_for("home.show"), Notice("Noted: the standings have been sent", [words]))


@screen.post("/not-sent-by-hand")
@changing_button
def not_sent_by_hand() -> str:
    take_back_sent_by_hand(this_mailing())
    return with_notice(back(), Notice("Noted: you have not sent the standings yourself"))


def _period_titled(title: str) -> str:
    """The name of a period, or nothing if a change to the club has done away with it."""
    return next((name for name, one in _periods().items() if one.lower() == title.lower()), "")


def _periods() -> dict[str, str]:
    return periods_played(season_now(chosen_season()).need_report().season)


@dataclass
class SendingInHand:
    """One sending, which goes on in the background whatever becomes of the page."""

    proposal: SendingProposal
    season: str | None
    step: str = "Starting"
    """What it is doing, and at last `_FINISHED`."""
    sent: Sent | None = None
    """None unless it ran to its end."""
    problems: Sequence[Problem] = ()
    wants_password: bool = False
    remark: str = ""

    def run(self, agreed: str, secret: str, keep: bool, must_stop: Callable[[], bool]) -> None:
        try:
            self.sent = send(self.proposal, agreed, secret, self._report, must_stop)
            self.problems = self.sent.problems
            is_to_be_kept, account = keep and secret and self.sent.to, self.proposal.account
            if is_to_be_kept and not connection.remember_password(account, secret):
                self.remark = connection.NOT_REMEMBERED
        except Stop as stop:
            self.problems = stop.problems
            self.wants_password = isinstance(
                stop, connection.PasswordNeeded | connection.LoginRefused
            )
        except OSError as fault:
            self.problems = [system_error(fault)]
        finally:
            self.step = _FINISHED

    @property
    def heading(self) -> str:
        """How it went, once it has finished."""
        if self.sent is None:
            return "The sending stopped"
        return self.proposal.outcome(len(self.sent.to)).removesuffix(".")

    def _report(self, step: str) -> None:
        self.step = step


_SENDINGS: Recent[SendingInHand] = Recent(room=5)


@screen.get("/send")
def to_send() -> ResponseReturnValue:
    desk = this_desk()
    # While messages are going, the one on its way would look as if it had been lost.
    if desk.sender and desk.is_sending:
        return redirect(url_for(".progress", number=desk.sender.name))
    if "host" not in the_club().settings.email:
        return redirect(url_for(".account", season=chosen_season()))
    proposal, problems = _proposed(bool(request.args.get("again")), request.args.get("to"))
    return _page("email-send", proposal, problems)


@screen.post("/send")
@changing_button
def start() -> str:
    proposal = propose(this_mailing(), bool(typed("again")), request.form.get("to"))
    return _start(proposal, typed("stamp"))


@screen.post("/answer")
@changing_button
def answer() -> str:
    """Send the one copy that settles a delivery in doubt."""
    choices = {name: choice for _, given in answers_given() for name, choice in given.choices}
    mailing = this_mailing()
    if choices.get("to") not in [one.address for one in propose(mailing).plan.uncertain]:
        raise OutOfDate("The question")
    proposal = propose(mailing, to=str(choices["to"]))
    return _start(proposal, proposal.stamp)


@screen.get("/sending/<number>")
def progress(number: str) -> ResponseReturnValue:
    sending = _SENDINGS.get(number) or abort(404)
    if sending.season != chosen_season():
        return redirect(url_for(".progress", number=number, season=sending.season))
    mark, sent, begun = sending.step, sending.sent, sending.proposal
    about = {"sending": sending, "number": number, "mark": mark}
    if mark != _FINISHED:
        return render_screen("email-sending", **about)
    is_done = sent and sent.to == begun.plan.owed
    rest = None if is_done else _proposed(begun.again, begun.to)[0]
    refused = [player for one in (sent.refused if sent else ()) for player in one.players]
    return _page("email-sending", rest, sending.problems, refused, sending.wants_password, **about)


@screen.get("/sending/<number>/mark")
def progress_mark(number: str) -> dict[str, str]:
    return {"mark": (_SENDINGS.get(number) or abort(404)).step}


@screen.get("/account")
def account() -> str:
    return render_screen("email-account", account=_account_form(), season=chosen_season())


@screen.post("/account")
@changing_button
def save() -> str:
    values = {key: typed(key) for key in KEYS}
    for provider in PROVIDERS:
        if provider.name == typed("provider"):
            values.update(host=provider.host, port=str(provider.port), security=provider.security)
            if not values["user"]:
                raise slip(f"{provider.name} needs a user name.", "Type your full email address.")
    page = url_for(".to_send" if typed("then") else ".show", season=chosen_season())
    return show_done(save_account(this_desk().folder, values), page)


def _proposed(again: bool, to: str | None) -> tuple[SendingProposal | None, Sequence[Problem]]:
    """What would go, and its problems; or else why nothing can."""
    try:
        proposal = propose(this_mailing(), again, to)
    except Stop as stop:
        return None, stop.problems
    return proposal, proposal.left_out


def _start(proposal: SendingProposal, agreed: str) -> str:
    """The address of the page that follows this sending, which is now under way."""
    desk = this_desk()
    if desk.is_sending:
        raise slip("The email is still being sent.", "Wait until that has finished.")
    sending = SendingInHand(proposal, chosen_season())
    given = (agreed, typed("password"), bool(typed("remember")), desk.closed.is_set)
    number = _SENDINGS.add(sending)
    desk.sender = threading.Thread(target=sending.run, name=number, args=given, daemon=True)
    desk.sender.start()
    return url_for(".progress", number=number, season=sending.season)


def _page(
    template: str,
    proposal: SendingProposal | None,
    problems: Sequence[Problem],
    refused: Sequence[str] = (),
    wants_password: bool = False,
    **context: object,
) -> str:
    """A page of problems, the forms that settle them, and the button that sends what is owed."""
    club = the_club()
    # A line that the form has no box for was typed by hand, and keeps its place in the file.
    is_the_forms = set(club.settings.email) <= set(KEYS)
    in_account = [p for p in problems if is_the_forms and p.file == str(club.folder / SETTINGS)]
    plain = [
        problem._replace(
            place=NOWHERE if problem in in_account else problem.place,
            answers=tuple(one for one in problem.answers if one != OWN_MAIL),
        )
        for problem in problems
    ]
    wants_password = wants_password or bool(
        proposal and connection.needs_password(proposal.account)
    )
    return render_screen(
        template,
        proposal=proposal,
        season=chosen_season(),
        account=_account_form() if in_account else None,
        wants_password=wants_password,
        has_keyring=wants_password and connection.has_keyring(),
        **to_mend(plain, refused),
        **context,
    )


def _account_form() -> dict[str, object]:
    """What each part of the account's form shows: the settings as they are in force."""
    email = the_club().settings.email
    values = {key: email.get(key, "") for key in KEYS} | {"security": security_in(email)}
    server = (values["host"], values["port"], values["security"])
    known = [one.name for one in PROVIDERS if (one.host, one.port, one.security) == server]
    return values | {"providers": PROVIDERS, "provider": known[0] if known else ""}
