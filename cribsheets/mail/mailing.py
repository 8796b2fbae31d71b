"""The club's standings as a mailing: files to send by hand, or a message to each member."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from smtplib import SMTP
from typing import Protocol

from cribsheets.club.folder import Club
from cribsheets.club.in_force import InForce, in_force_for
from cribsheets.club.paths import PLAYERS, need_club
from cribsheets.disk import write_files
from cribsheets.mail import password
from cribsheets.mail.account import Account, read_account, sender_in
from cribsheets.mail.connection import LoginRefused, connect
from cribsheets.mail.contents import mailing_name
from cribsheets.mail.letter import Letter
from cribsheets.mail.log import Event, MailLog, log_path, open_log, other_versions
from cribsheets.mail.message import Post
from cribsheets.mail.preview import preview_page
from cribsheets.mail.recipients import Addressee, Audience, Recipient, audience_of, mailbox
from cribsheets.mail.sending import MailingPlan, Sent, close_mailing, plan_mailing, send_mailing
from cribsheets.names import alphabetical
from cribsheets.pipeline import Checked
from cribsheets.problems import NOWHERE, Place, Problem, Stop, column_letter, counted, error, quoted
from cribsheets.report.checking import check, chosen_night, report_on
from cribsheets.report.report import Report
from cribsheets.report.workbook import standings_workbook
from cribsheets.report.writing import WORKBOOK
from cribsheets.request import Request
from cribsheets.sheets.files.opening import is_our_report

PREVIEW = "preview.html"
DRAFT = "draft.eml"


class Secretary(Protocol):
    """Whoever answers for a sending."""

    def agrees(self, plan: MailingPlan, account: Account, changed: bool) -> bool:
        """`changed`: other standings for the same night have gone out before."""

    def password(self, account: Account, refused: Stop | None = None) -> str | None:
        """None if there is nobody to ask."""

    def offer_to_remember(self, account: Account, typed: str) -> None: ...


@dataclass(frozen=True)
class Mailing:
    club: Club
    post: Post
    audience: Audience
    warnings: list[Problem]

    @property
    def log(self) -> Path:
        return log_path(self.club.history / "mail", mailing_name(self.post.letter.report))

    @property
    def sent_before(self) -> str:
        """A sentence, if these very standings have gone to anyone by --send."""
        had_it = list(MailLog(self.log).last.values()).count(Event.SENT)
        addresses = counted(had_it, "address", "addresses")
        return f"These standings have already been sent to {addresses}." if had_it else ""


def prepare(request: Request, subject: str, words: str) -> Mailing:
    in_force = in_force_for(replace(request, club=need_club(request.club)))
    assert in_force.club is not None
    checked = check(request, in_force)
    report = _season_report(checked, request, in_force)
    request.progress("Making the workbook")
    workbook = standings_workbook(report, in_force.paper)
    sender = sender_in(in_force.club.settings.email)
    post = Post(Letter(report, subject, words), sender, workbook, WORKBOOK)
    return Mailing(in_force.club, post, _audience(in_force.club, report), checked.problems)


def write_drafts(mailing: Mailing, out: Path | None) -> list[Path]:
    """The preview first."""
    out = out or mailing.club.reports / "email"
    preview, draft, workbook = out / PREVIEW, out / DRAFT, out / WORKBOOK
    if workbook.is_file() and not is_our_report(workbook):
        found = "This is not a report that cribsheets made, and the attachment would replace it."
        remedy = "Rename it, or choose another --out."
        raise Stop(error("would-overwrite", Place(str(workbook)), found, remedy))
    post, audience = mailing.post, mailing.audience
    page = preview_page(post.letter, audience, workbook, draft, mailing.sent_before)
    files = {
        preview: page.encode(),
        draft: post.draft(audience.recipients),
        workbook: post.workbook,
    }
    write_files(files)
    return list(files)


def send(
    mailing: Mailing, secretary: Secretary, request: Request, again: bool, to: str | None
) -> tuple[MailingPlan, Sent | None]:
    """What was to be sent and, unless the secretary said no, what came of it."""
    settings = mailing.club.settings
    account = read_account(settings.email, settings.place_of)
    trial = _trial(mailing.audience, to) if to is not None else None
    if not trial and not mailing.audience.recipients:
        found = "There is nobody to send to."
        remedy = "Type the members' addresses under Email, and leave Send email blank or yes."
        place = Place(str(mailing.club.folder / PLAYERS))
        raise Stop(*mailing.audience.malformed, error("no-recipients", place, found, remedy))
    # The log stays locked over the question, so that what she agrees to is what is sent.
    with open_log(mailing.log) as log:
        plan = trial or plan_mailing(mailing.audience.recipients, log, again)
        if not plan.owed:
            close_mailing(plan, log)
            return plan, Sent()
        if not secretary.agrees(plan, account, not log.last and other_versions(log)):
            return plan, None
        with _logged_in(account, secretary, request) as server:
            message_for = mailing.post.message_for
            return plan, send_mailing(plan, server, account, message_for, log, request.progress)


@contextmanager
def _logged_in(account: Account, secretary: Secretary, request: Request) -> Iterator[SMTP]:
    def connected(secret: str) -> SMTP:
        request.progress(f"Connecting to {account.host}")
        return stack.enter_context(connect(account, secret))

    with ExitStack() as stack:
        given = password.from_environment() if account.user else ""
        server, refused = None, None
        if given is not None:
            server = connected(given)
        elif saved := password.from_keyring(account):
            try:
                server = connected(saved)
            except LoginRefused as stop:
                refused = stop
        if server is None:
            if not (typed := secretary.password(account, refused)):
                raise refused or Stop(_no_password(account))
            server = connected(typed)
            secretary.offer_to_remember(account, typed)
        yield server


def _no_password(account: Account) -> Problem:
    found = f"There is no password for {account.user}, so nothing was sent."
    remedy = f"Run the command in a terminal and type it when asked, or set {password.VARIABLE}."
    return error("no-password", account.place_of("user"), found, remedy)


def _season_report(checked: Checked, request: Request, in_force: InForce) -> Report:
    """The season as it stood after the chosen night."""
    report = report_on(checked, replace(request, night=None), in_force)
    season = report.season.through(chosen_night(report.season, request, in_force))
    finished = report.finished and season is report.season
    return replace(report, season=season, is_season=True, finished=finished)


def _audience(club: Club, report: Report) -> Audience:
    column = column_letter(club.players.headings.index("Email"))
    roster = Place(str(club.folder / PLAYERS), column=column)
    members = [
        Addressee(member.name, member.email, member.send_email, roster._replace(row=member.row))
        for member in club.members
    ]
    # A name typed straight into a stored night is in the standings but not on the roster.
    played = (player for row in report.ranking.rows for player in row.players)
    members += [Addressee(player) for player in played if not club.players.find(player)]
    return audience_of(sorted(members, key=lambda member: alphabetical(member.name)))


def _trial(audience: Audience, to: str) -> MailingPlan:
    """One copy, with the reader's own line if the address is a member's."""
    try:
        stranger = Recipient(mailbox(to).address)
    except ValueError as fault:
        found = f"--to {quoted(to)} is not an address. {fault}"
        remedy = "Give one address, such as --to ada@example.org"
        raise Stop(error("bad-address", NOWHERE, found, remedy)) from None
    members = (recipient for recipient in audience.recipients if recipient.key == stranger.key)
    return MailingPlan([next(members, stranger)], trial=True)
