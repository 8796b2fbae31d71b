"""The club's standings as a mailing: the letter, who gets it, and whether it has gone."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from cribsheets.club.folder import Club
from cribsheets.club.in_force import InForce, in_force_for
from cribsheets.club.paths import PLAYERS, need_club
from cribsheets.mail.account import sender_in
from cribsheets.mail.letter import Letter
from cribsheets.mail.log import MailLog, mailing_log
from cribsheets.mail.message import Post
from cribsheets.mail.plan import plan_mailing
from cribsheets.mail.recipients import Addressee, Audience, audience_of
from cribsheets.names import alphabetical
from cribsheets.pipeline import Checked
from cribsheets.problems import Place, Problem, column_letter
from cribsheets.report.checking import as_it_stood, check, report_on, unseen
from cribsheets.report.report import Report
from cribsheets.request import Request
from cribsheets.standings.ranking import Standing

_LOGS = "mail"
"""The folder in the club's history."""
_DIGEST_LENGTH = 12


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
        from cribsheets.report.workbook import standings_workbook
        from cribsheets.report.writing import WORKBOOK

        workbook = standings_workbook(self.letter.report, self.paper)
        return Post(self.letter, sender_in(self.club.settings.email), workbook, WORKBOOK)

    @cached_property
    def name(self) -> str:
        return _mailing_name(self.letter.report)

    @property
    def log_folder(self) -> Path:
        return self.club.history / _LOGS

    def read_log(self) -> MailLog:
        return mailing_log(self.log_folder, self.name)

    @property
    def sent_before(self) -> int:
        """How many addresses have had these very standings."""
        return self.read_log().times_sent


@dataclass(frozen=True)
class Mailed:
    """How far one set of standings has been mailed."""

    sent: int
    """How many addresses have had them."""
    owed: int
    """How many have not."""
    by_hand: bool
    """The secretary says that she sent them from her own mail."""

    @property
    def is_waiting(self) -> bool:
        """Whether they have yet to go, to anyone or to some."""
        return self.owed > 0 or not (self.sent or self.by_hand)


def prepare(request: Request, subject: str = "", words: str = "") -> Mailing:
    """The mailing of the club's season, with the secretary's own subject and words."""
    in_force = in_force_for(replace(request, club=need_club(request.club)))
    return mailing_of(check(request, in_force), request, in_force, subject, words)


def mailing_of(
    checked: Checked, request: Request, in_force: InForce, subject: str = "", words: str = ""
) -> Mailing:
    """The same, of a season that has been checked already."""
    club = in_force.club
    assert club is not None
    every_night = report_on(checked, replace(request, night=None), in_force)
    report = as_it_stood(every_night, request, in_force)
    letter = Letter(report, subject, words)
    return Mailing(club, letter, _audience(club, report), in_force.paper, unseen(checked))


def mailed_so_far(club: Club, report: Report) -> Mailed:
    """How far a season's standings have been mailed. It must have a night."""
    log = mailing_log(club.history / _LOGS, _mailing_name(report))
    plan = plan_mailing(_audience(club, report).recipients, log, again=False)
    return Mailed(log.times_sent, len(plan.owed), log.by_hand)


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


def _mailing_name(report: Report) -> str:
    """A name that is the same until a place or a figure changes. No wording counts.

    Clubs' logs are filed under it, so a change in how it is made would mail everyone again.
    """
    rankings = (report.ranking, report.season.night_ranking(report.last_night))
    standings = [[_what_counts(row) for row in ranking.rows] for ranking in rankings]
    digest = hashlib.sha256(json.dumps(standings).encode()).hexdigest()
    occasion = f"{report.last_night.called.name} {report.stretch}".strip()
    night = re.sub(r"\W", "-", occasion, flags=re.ASCII)
    return f"{night}-{digest[:_DIGEST_LENGTH]}"


def _what_counts(row: Standing) -> list[object]:
    totals = row.totals
    figures = [totals.games, totals.wins, totals.points, totals.counted_points, totals.spread]
    if totals.pegs is not None and None in (totals.points, totals.spread):
        figures.append(totals.pegs)
    return [row.place, sorted(row.players, key=alphabetical), *figures]
