"""The standings as a mailing: its messages, whether it has gone, and sending it by hand."""

import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from email import policy
from email.header import Header
from email.message import EmailMessage
from email.utils import formataddr, formatdate, make_msgid
from functools import cached_property
from pathlib import Path

from cribsheets.checking import check, unseen
from cribsheets.club.damage import damage_to_settle, stop_at
from cribsheets.club.folder import Club, opened
from cribsheets.club.in_force import InForce, in_force_at
from cribsheets.club.nights import night_files
from cribsheets.club.paths import MAIL_LOGS, need_club
from cribsheets.club.saving import keep_copies
from cribsheets.core.disk import digest_of, left_in_icloud, path_text
from cribsheets.core.names import alphabetical, tidy
from cribsheets.core.problems import Problem
from cribsheets.core.request import Request
from cribsheets.core.wording import counted, listed
from cribsheets.mail.letter import Body, Letter
from cribsheets.mail.log import Event, MailingPlan, MailLog, OwnWords, plan_mailing, sending_lock
from cribsheets.mail.recipients import Audience, Mailbox, Recipient, audience_of, sender_in
from cribsheets.output.html import render_page
from cribsheets.output.own_files import is_hers, write_outputs
from cribsheets.pipeline import Checked
from cribsheets.report.reporting import as_it_stood, report_on
from cribsheets.results import Report
from cribsheets.standings.ranking import Standing

ATTACHMENT = "standings-for-members.xlsx"
"""Named apart from her own workbook, so that she never attaches that by mistake."""

# Headers are encoded here and written as they stand. Left to the email package, text that looks
# like an encoded word is decoded, and may come out as a line break.
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")
_XLSX = "vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LONGEST_WORD = 69
"""A longer one would not fit a header's line, and only encoded text can be folded anywhere."""
_LONGEST_NAME = 200

DRAFT = "draft.eml"
_DIGEST_LENGTH = 12


@dataclass(frozen=True)
class Post:
    """A letter in its envelope: headers that hold only text, both bodies, and the workbook."""

    letter: Letter
    sender: Mailbox | None
    workbook: bytes

    def message_for(self, recipient: Recipient) -> bytes:
        to = _written(Mailbox(recipient.address, listed(recipient.players, most=3)))
        return self._message(self.letter.body(recipient.players), {"To": to})

    def draft(self, recipients: Sequence[Recipient]) -> bytes:
        """One message to everyone, which a desktop mail program takes as not yet sent."""
        headers = {
            "To": _written(self.sender) if self.sender else "",
            "Bcc": ",\n ".join(recipient.address for recipient in recipients),
            "X-Unsent": "1",
        }
        return self._message(self.letter.body(), headers)

    @cached_property
    def _attachment(self) -> EmailMessage:
        part = EmailMessage(_POLICY)
        part.set_content(self.workbook, "application", _XLSX, filename=ATTACHMENT)
        return part

    def _message(self, body: Body, own_headers: dict[str, str]) -> bytes:
        # Given no domain, make_msgid would look up this computer's name.
        domain = self.sender.address.rpartition("@")[2] if self.sender else "cribsheets.invalid"
        headers = {
            "From": _written(self.sender) if self.sender else "",
            **own_headers,
            "Subject": _encoded(self.letter.subject, "Subject"),
            "Date": formatdate(localtime=True),
            "Message-ID": make_msgid(domain=domain),
        }
        message = EmailMessage(_POLICY)
        for name, value in headers.items():
            if value:
                message.set_raw(name, value)
        message.set_content(body.text, cte="quoted-printable")
        message.add_alternative(body.html, subtype="html", cte="quoted-printable")
        message.make_mixed()
        message.attach(self._attachment)
        return message.as_bytes()


def _is_plain(text: str) -> bool:
    """Whether the text can stand in a header as it is."""
    can_be_folded = all(len(word) <= _LONGEST_WORD for word in text.split())
    return text.isascii() and "=?" not in text and can_be_folded


def _encoded(text: str, header: str) -> str:
    text = tidy(text)
    return Header(text, "us-ascii" if _is_plain(text) else "utf-8", header_name=header).encode()


def _written(box: Mailbox) -> str:
    name = tidy(box.name)[:_LONGEST_NAME]
    if _is_plain(name):
        return formataddr((name, box.address))
    return f"{_encoded(name, 'From')}\n <{box.address}>"


@dataclass(frozen=True)
class Mailing:
    club: Club
    letter: Letter
    audience: Audience
    paper: str
    warnings: list[Problem]

    @cached_property
    def post(self) -> Post:
        """The letter with its sender and its workbook, which takes a moment to make."""
        from cribsheets.report.writing import members_workbook

        workbook = members_workbook(self.letter.report, self.paper)
        return Post(self.letter, sender_in(self.club.settings.email), workbook)

    @cached_property
    def body(self) -> Body:
        """The message as she copies it, for all alike."""
        return self.letter.body()

    def draft(self) -> bytes:
        """An .eml file for a mail program, with everyone in Bcc and the workbook attached."""
        return self.post.draft(self.audience.recipients)

    @cached_property
    def name(self) -> str:
        return _mailing_name(self.letter.report)

    @property
    def log_folder(self) -> Path:
        return self.club.folder / MAIL_LOGS

    def read_log(self) -> MailLog:
        return MailLog(self.log_folder / f"{self.name}.jsonl")

    @property
    def mailed(self) -> "Mailed":
        return mailed_so_far(self.club, self.letter.report)

    @property
    def own(self) -> OwnWords:
        return OwnWords(self.letter.own_subject, self.letter.own_words, self.letter.report.stretch)

    def saying(self, own: OwnWords) -> "Mailing":
        """The same standings, with this subject and these words."""
        if (own.subject, own.words) == (self.own.subject, self.own.words):
            return self
        letter = replace(self.letter, own_subject=own.subject, own_words=own.words)
        return replace(self, letter=letter)

    def keep_words(self, log: MailLog) -> None:
        """Note her words as the ones that this mailing goes with, and as the night's latest."""
        log.note_words(self.own)
        keep_own_words(self.club, self.letter.report, self.own)


@dataclass(frozen=True)
class Mailed:
    """How far a night has been mailed, going by the last of its mailings."""

    log: MailLog
    plan: MailingPlan
    is_the_same: bool
    """That mailing had these very standings, and not another table or ones since changed."""

    @property
    def sent(self) -> int:
        """How many addresses have had it."""
        return list(self.log.last.values()).count(Event.SENT)

    @property
    def owed(self) -> int:
        """How many have not."""
        return len(self.plan.owed)

    @property
    def is_waiting(self) -> bool:
        """Whether it has yet to go, to anyone or to some."""
        return self.owed > 0 or not self.log.has_begun

    @property
    def unfinished_words(self) -> OwnWords:
        """Her words, if some have had them and others have not."""
        return self.log.own if self.log.own and self.log.has_begun and self.owed else OwnWords()

    @property
    def gone_already(self) -> str:
        """A sentence that says so, or nothing if the night has gone to nobody."""
        if not self.log.has_begun:
            return ""
        to = f" to {counted(self.sent, 'address', 'addresses')}" if self.sent else ""
        if self.is_the_same:
            return f"These standings have already been sent{to}."
        how = "The standings have changed since, or it had another table."
        if self.log.own and self.log.own.table:
            how = f"It had the standings for {self.log.own.table}, as they were then."
        return f"This night has already gone out{to}. {how}"


def prepare(request: Request, subject: str | None = None, words: str | None = None) -> Mailing:
    """The mailing of the club's season. A subject or words not given are those it went with."""
    with opened(need_club(request.club)) as club:
        keep_copies(club.folder)
        in_force = in_force_at(club, request)
    mailing = mailing_of(check(request, in_force), request, in_force)
    kept = mailing.read_log().own or mailing.mailed.unfinished_words
    subject = kept.subject if subject is None else subject
    return mailing.saying(OwnWords(subject, kept.words if words is None else words))


def mailing_of(checked: Checked, request: Request, in_force: InForce) -> Mailing:
    """The mailing of a season that has been checked already, with no words of hers."""
    club = in_force.club
    assert club is not None
    stop_at(damage_to_settle(club.folder, checked.problems))
    every_night = report_on(checked, replace(request, night=None), in_force)
    report = as_it_stood(every_night, request, in_force)
    if report.event and len(report.season.nights) == 1:
        report = report.of_last_night  # One session is ranked as a night is.
    report = report.for_members
    return Mailing(club, Letter(report), _audience(club, report), in_force.paper, unseen(checked))


def mailed_so_far(club: Club, report: Report) -> Mailed:
    """How far a report's last night has been mailed, with any table. It must have a night."""
    folder = club.folder / MAIL_LOGS
    name, night = _mailing_name(report), _filed_as(report.last_night.called.name, report)
    stored = (_filed_as(one.name, report) for one in night_files(club, report.season_name))
    other_sessions = tuple(f"{one}-" for one in stored if one.startswith(f"{night}-"))
    # A log is named for its night, any stretch, and a digest, which a night that is moved keeps.
    digest = name.rpartition("-")[2]
    logs = [
        MailLog(path)
        for path in sorted([*folder.glob("*.jsonl"), *left_in_icloud(folder)])
        if path.stem.startswith(f"{night}-") or path.stem.endswith(digest)
        if not path.stem.startswith(other_sessions)
    ]
    begun = [log for log in logs if log.has_begun]
    log = max(begun, key=lambda log: log.written, default=MailLog(folder / f"{name}.jsonl"))
    plan = plan_mailing(_audience(club, report).recipients, log, again=False)
    return Mailed(log, plan, log.path.stem == name)


def own_words(club: Club, report: Report) -> OwnWords:
    """The words that she last gave for a report's night, whether or not they have gone."""
    return MailLog(_words_file(club, report)).own or OwnWords()


def keep_own_words(club: Club, report: Report, own: OwnWords) -> None:
    if own != own_words(club, report):
        path = _words_file(club, report)
        # With a lock of their own, words can be kept while a sending is going on.
        with sending_lock(path.parent):
            MailLog(path).note_words(own)


def _words_file(club: Club, report: Report) -> Path:
    # They are kept by night, so that last week's never go again.
    night = (report.whole or report).last_night.called.name
    return club.folder / MAIL_LOGS / "words" / f"{_filed_as(night, report)}.jsonl"


def _audience(club: Club, report: Report) -> Audience:
    played = {player for row in report.ranking.rows for player in row.players}
    return audience_of(club, played | (report.event.players if report.event else set()))


def _mailing_name(report: Report) -> str:
    """A name that is the same until a place or a figure changes. No wording counts.

    Clubs' logs are filed under it, so a change in how it is made would mail everyone again.
    """
    rankings = (report.ranking, report.season.night_ranking(report.last_night))
    standings = [[_what_counts(row) for row in ranking.rows] for ranking in rankings]
    if event := report.event:
        matches = event.fixed.matches if event.fixed else ()
        standings.append([[event.name, *((one.winner, one.games) for one in matches)]])
    digest = hashlib.sha256(json.dumps(standings).encode()).hexdigest()
    title = f"{report.last_night.called.name} {report.stretch}"
    return f"{_filed_as(title, report)}-{digest[:_DIGEST_LENGTH]}"


def _filed_as(title: str, report: Report) -> str:
    """A night's title as part of a file's name. An event's nights are filed apart."""
    if report.event:
        title = f"event {digest_of(report.event.name)[:_DIGEST_LENGTH]} {title}"
    return re.sub(r"\W", "-", title.strip(), flags=re.ASCII)


def _what_counts(row: Standing) -> list[object]:
    """The parts of a row in which a change makes a new mailing."""
    totals = row.totals
    figures = [totals.games, totals.wins, totals.points, totals.counted_points, totals.spread]
    if totals.pegs is not None and None in (totals.points, totals.spread):
        figures.append(totals.pegs)
    return [row.place, sorted(row.players, key=alphabetical), *figures]


def write_drafts(mailing: Mailing, out: Path | None = None) -> list[Path]:
    """The files written: the preview, the draft and the workbook."""
    event = mailing.letter.report.event
    usual = mailing.club.reports / (event.key if event else "") / "email"
    out = out or usual
    workbook = out / ATTACHMENT
    preview = render_page(
        "mail/preview.html", mailing=mailing, workbook=path_text(workbook.resolve()), draft=DRAFT
    )
    files = {
        out / "preview.html": preview.encode(),
        out / DRAFT: mailing.draft(),
        workbook: mailing.post.workbook,
    }
    write_outputs(files)
    # Up to club format 2, the workbook to attach had this name, and her notes and accounts in it.
    if not is_hers(private := usual / "standings.xlsx"):
        with suppress(OSError):
            private.unlink()
    return list(files)


def note_sent_by_hand(mailing: Mailing) -> None:
    """Take her word that everyone has had these standings, so that nobody is owed them."""
    with sending_lock(mailing.log_folder):
        log = mailing.read_log()
        mailing.keep_words(log)
        for recipient in mailing.audience.recipients:
            log.note(Event.BY_HAND, recipient.key)
        log.note(Event.BY_HAND)


def take_back_sent_by_hand(mailing: Mailing) -> None:
    """Leave the night owed to everyone whom the server has not delivered it to."""
    with sending_lock(mailing.log_folder):
        log = mailing.mailed.log
        if log.by_hand:
            log.note(Event.TAKEN_BACK)
