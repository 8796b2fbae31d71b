"""Problems as the desk shows them, with each answer as a button, a list or a link."""

import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from flask import request, url_for

from cribsheets.club.paths import SEASONS
from cribsheets.core.disk import digest_of
from cribsheets.core.problems import NOWHERE, Answer, Place, Problem, Stop, ToFill
from cribsheets.core.request import Request
from cribsheets.desk.buttons import OutOfDate, back, needed, show_done
from cribsheets.desk.state import Recent, this_desk
from cribsheets.importing.repairs import move_night, remember_answers, remove_night
from cribsheets.importing.restoring import restore
from cribsheets.members.merging import merge_players
from cribsheets.members.players import add_player
from cribsheets.report.refreshing import Done, refresh_reports
from cribsheets.seasons.pick import record_pick

_MOST_BUTTONS = 4
"""With more answers than this, they are a list to choose from."""
_MOST_OF_A_KIND = 10
_MOST_TOGETHER = 60
_NOT_FOR_THE_DESK = {"out", "club", "rules", "players", "skip_bad_rows", "yes"}
"""Choices that the desk makes for itself. An answer that needs one is not offered."""

_SCREENS = {
    "players": "members.show",
    "check": "nights.show",
    "season": "settings.show",
    "import": "importing.show",
    "undo": "home.changes",
    "init": "welcome.show",
    "email": "email.show",
    "event": "events.show",
    "knockout": "events.show",
}
"""The screen for a job that only shows something or needs a form, by its name's first word."""

ACCEPT = "accept"
"""The job of "It is right", when the question is about a stored night."""


def _write_reports(asked: Request) -> Done:
    reports = refresh_reports(this_desk().folder, asked)
    if reports.warnings and not reports.written:
        raise Stop(*reports.warnings)
    return Done(["The reports are up to date."], reports)


def _on_the_spot(job: Callable[..., Done]) -> Callable[..., str]:
    return lambda *given, **flags: show_done(job(*given, **flags), back())


JOBS = {
    ACCEPT: _on_the_spot(remember_answers),
    "night move": _on_the_spot(partial(move_night, keep_session=False)),
    "night remove": _on_the_spot(remove_night),
    "pick": _on_the_spot(lambda asked, *names: record_pick(asked, names)),
    "players add": _on_the_spot(add_player),
    "players merge": _on_the_spot(merge_players),
    "report": _on_the_spot(_write_reports),
    "restore": _on_the_spot(lambda asked, file, discard=False: restore(asked, Path(file), discard)),
}
"""The jobs that an answer's button does from any page, by the name that `other_job` gives.

Each takes a request and the answer's subjects, and returns the address of the page to show next.
An answer with any other job is a link to its screen.
"""


class GivenAnswer(NamedTuple):
    problem: Problem
    answer: Answer

    @property
    def words(self) -> str:
        """The answer, with what it is about where it does not say."""
        label, (name, choice) = self.answer.label, (*self.answer.choices, ("", ""))[0]
        subject = choice[0] if isinstance(choice, tuple) else str(choice)
        is_named = name in ("same", "new", "column", "leave_out", "night_is")
        is_plain = self.problem is UNASKED or self.answer.choices[1:] or subject in label
        return f"{subject}: {label}" if is_named and not is_plain else label


UNASKED = Problem("question", "", NOWHERE, "", "")
"""Stands for the question, when she gives an answer of her own accord."""
_OFFERED: Recent[GivenAnswer] = Recent(room=5000)
GIVEN: Recent[list[GivenAnswer]] = Recent(room=500)
"""Her answers so far, by the number that a page's address carries until they are stored."""


class Offer(NamedTuple):
    """An answer as a button."""

    label: str
    number: str
    blanks: list[ToFill]
    hint: str


class ProblemShown(NamedTuple):
    problem: Problem
    where: str
    found: str
    remedy: str
    buttons: list[Offer]
    choices: list[Offer]
    """Like the buttons, these are given to the job that raised the problem."""
    jobs: list[Offer]
    """The answers that are done on the spot, on any page."""
    links: list[tuple[str, str]]
    """The label and address of each answer that only leads to another screen."""
    file: str
    """The club's file that it is in, if there is one to open."""
    more: list[str]
    """The places of further problems of this kind, which are too many to show in full."""


def shown_problems(problems: Sequence[Problem]) -> list[ProblemShown]:
    """The problems ready for a page, errors first."""
    shown: list[ProblemShown] = []
    kinds: dict[str, list[ProblemShown]] = {}
    for problem in sorted(problems, key=lambda problem: not problem.stops):
        same_kind = kinds.setdefault(problem.code, [])
        if len(same_kind) < _MOST_OF_A_KIND:
            same_kind.append(_shown(problem))
            shown.append(same_kind[-1])
        else:
            same_kind[-1].more.append(problem.place.spot or where(problem.place))
    return shown


def like_questions(problems: Sequence[Problem]) -> list[ProblemShown]:
    """Problems of one code, if they are several questions that one form can answer."""
    shown = [_shown(problem) for problem in problems[:_MOST_TOGETHER]]
    can_join = all(
        one.problem.outcome == "question" and (one.buttons or one.jobs) for one in shown
    ) and not any(answer.job for problem in problems for answer in problem.answers)
    return shown if can_join and len(shown) > 1 else []


def where(place: Place) -> str:
    """A place without the folders that she knows it is in. A settings file has lines."""
    text = without_folders(str(place))
    return text.replace(", row ", ", line ") if (place.file or "").endswith(".toml") else text


def without_folders(text: str) -> str:
    desk, slash = this_desk(), re.escape(os.sep)
    text = re.sub(rf"{re.escape(str(desk.scratch))}{slash}\w+{slash}", "", text)
    return text.replace(f"{desk.club}{os.sep}", "") if desk.club else text


def offer(problem: Problem, answer: Answer) -> Offer:
    """An answer as a button, which the desk will know by its number."""
    number = digest_of((problem, answer))[:16]
    _OFFERED.put(number, GivenAnswer(problem, answer))
    hint = "Type the name." if "NAME" in answer.blanks else ""
    if any(blank.endswith(" NAME") for blank in answer.blanks):  # The session of a date.
        hint = "Give it a name, such as evening."
    return Offer(answer.label, number, answer.blanks, hint)


def answers_given() -> list[GivenAnswer]:
    """The answers that this form or address carries, with what she filled in."""
    return [_filled(number) for number in request.values.getlist("answer") if number]


def as_answered(asked: Request, given: Sequence[GivenAnswer] | None = None) -> Request:
    """A request with these answers, or else with those that this form carries."""
    for _, answer in answers_given() if given is None else given:
        asked = asked.answered(answer)
    return asked


def _filled(number: str) -> GivenAnswer:
    offered = _OFFERED.get(number)
    if offered is None:
        raise OutOfDate("The question")
    problem, answer = offered
    texts = [needed(f"fill-{number}-{at}", "your answer") for at in range(len(answer.blanks))]
    label = f"{answer.label}: {', '.join(texts)}" if texts else answer.label
    return GivenAnswer(problem, answer.filled(texts)._replace(label=label))


def _shown(problem: Problem) -> ProblemShown:
    answers = _offered(problem)
    own = [one for one in answers if not one.job]
    offers = [offer(problem, one) for one in own if _NOT_FOR_THE_DESK.isdisjoint(dict(one.choices))]
    plain = [one for one in offers if not one.blanks]
    # The likeliest stays one click.
    choices = plain[1:] if len(plain) > _MOST_BUTTONS else []
    jobs = [offer(problem, one) for one in answers if one.job in JOBS]
    links = [(one.label, _screen_for(one)) for one in answers if one.job and one.job not in JOBS]
    club, file = this_desk().club, Path(problem.file or "")
    to_open = file.relative_to(club) if club and file.is_relative_to(club) else None
    return ProblemShown(
        problem,
        where(problem.place),
        without_folders(problem.found),
        without_folders(problem.remedy),
        [one for one in offers if one not in choices],
        choices,
        jobs,
        links,
        to_open.as_posix() if to_open and file.is_file() else "",
        more=[],
    )


def _offered(problem: Problem) -> list[Answer]:
    """The answers that can be given. What is stored takes only jobs, and what a club remembers."""
    seasons = (this_desk().club or Path()) / SEASONS
    is_of_the_season = problem.outcome == "question" and not problem.file
    is_stored = is_of_the_season or Path(problem.file or "").is_relative_to(seasons)
    if problem.stops or not is_stored:
        return list(problem.answers)
    lasting = [
        one._replace(job=ACCEPT)
        for one in problem.answers
        if not one.job and dict(one.choices).keys() <= {"accept", "answer"}
    ]
    return [one for one in problem.answers if one.job] + lasting


def _screen_for(answer: Answer) -> str:
    """The address of the screen where another job is done."""
    screen, choices = _SCREENS.get(answer.job.split()[0], "home.show"), dict(answer.choices)
    if "event" not in choices:
        return url_for(screen, season=choices.get("season"))
    event = f"{choices.get('season', '')}/{choices['event']}"
    if answer.job != "import":
        return url_for("events.one", event=event)
    sheet, club = Path(answer.subjects[0]), this_desk().folder
    if not sheet.is_relative_to(club):  # It was dropped among others, and is to be dropped alone.
        return url_for("importing.show", event=event)
    return url_for("importing.check", event=event, file=sheet.relative_to(club).as_posix())
