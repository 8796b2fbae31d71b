"""The import command, which at a terminal asks whatever must be settled first."""

from collections.abc import Sequence
from itertools import pairwise

import click

from cribsheets.cli import options
from cribsheets.cli.output import can_ask, say, show_done
from cribsheets.cli.problems import problem_text
from cribsheets.core.problems import Answer, Problem, Stop, blockers_in
from cribsheets.core.request import Request
from cribsheets.core.wording import listed
from cribsheets.output.terminal import wrapped

_ALL = "all"


@options.command("import", 'import week-3.xlsx --same "Benn=Ben"')
@options.sheets
@options.importing
@click.option("--keep-both", is_flag=True, help="A night that this repeats is another night.")
@options.night
@options.club
@options.season
@options.game_to
@options.reading
@options.paper
@options.open_result
def import_command(request: Request, keep_both: bool) -> None:
    """Check sheets, store their nights and refresh the reports.

    With no SHEET, it reads what is new in the club's inbox folder.
    """
    from cribsheets.checks.twice import REPEATED_NIGHT
    from cribsheets.club.folder import locked
    from cribsheets.club.paths import need_club
    from cribsheets.importing.import_ import plan_import, store_import
    from cribsheets.importing.questions import answered
    from cribsheets.report.read_back import read_back

    if request.decided.moved and keep_both:
        raise click.UsageError("give --moved or --keep-both, not both.")
    if keep_both:
        request = request.answered(Answer("", (("accept", REPEATED_NIGHT),)))
    passed: list[Problem] = []
    while True:
        with locked(need_club(request.club)):
            plan = plan_import(request)
            questions = _questions(plan.problems, passed)
            if not questions or not can_ask():
                if plan.checked and (lines := read_back(plan.checked, plan.decided.date_order)):
                    say(*lines)
                done = store_import(plan)
                break
        # The club is not locked while she thinks, so the import is then planned afresh.
        given = _ask(*questions)
        if not given and not plan.is_ready:
            raise Stop(*plan.problems)
        if not given:  # A question that stops nothing may be passed by.
            passed.append(questions[0])
        try:
            for answer in given:
                request = answered(request, answer)
        except Stop as stop:
            say(stop.problems[0].message)
    show_done(done)


def offered(problem: Problem) -> list[Answer]:
    """The answers that running the same job again can give."""
    if problem.right_values:  # A slip whose right value is known is to be mended, not ruled on.
        return []
    return [answer for answer in problem.answers if not answer.job]


def _questions(problems: Sequence[Problem], passed: Sequence[Problem]) -> list[Problem]:
    """What to ask at a terminal: nothing, while there is an error that no answer can settle."""
    if errors := blockers_in(problems):
        return errors if all(map(offered, errors)) else []
    return [p for p in problems if p.outcome == "question" and offered(p) and p not in passed]


def _ask(problem: Problem, *others: Problem) -> list[Answer]:
    """Her answer to a problem, and to those like it if she says so. Empty if she gives none."""
    answers = offered(problem)
    say("", *problem_text(problem))
    if len(answers) == 1 and answers[0].blanks:
        return _filled(answers[0])
    choices = {str(number): answer for number, answer in enumerate(answers, 1)}
    say(*(f"  {number}. {answer.label}" for number, answer in choices.items()))
    alike = [one for one in others if one.code == problem.code and not offered(one)[0].blanks]
    if alike := [] if answers[0].blanks else alike:
        say(f"  {_ALL}. The first answer, here and to these:")
        for one in alike:
            say(*wrapped(f"{one.found.splitlines()[0]} {offered(one)[0].label}.", "       "))
    otherwise = "stops" if problem.stops else "goes on"
    while typed := _prompt(f"Which is it? (Enter alone {otherwise})").lower():
        if typed == _ALL and alike:
            return [offered(one)[0] for one in (problem, *alike)]
        if chosen := choices.get(typed) or _yes_or_no(answers).get(typed):
            return _filled(chosen)
        say(f"Type {listed(choices, 20, 'or')}.")
    return []


def _yes_or_no(answers: Sequence[Answer]) -> dict[str, Answer]:
    """What each of those words means, if the question is whether to bring changes over."""
    for yes, no in pairwise(answers):  # The answer that keeps everything comes next.
        if yes.choices == (("replace", True),):
            return {"y": yes, "yes": yes, "n": no, "no": no}
    return {}


def _filled(answer: Answer) -> list[Answer]:
    """The answer with what she types for each of its blanks, or none if she leaves one empty."""
    typed = []
    for blank in answer.blanks:
        typed.append(_prompt(f"{answer.label} ({blank.split()[-1]}):"))
        if not typed[-1]:
            return []
    return [answer.filled(typed)]


def _prompt(text: str) -> str:
    typed: str = click.prompt(text, default="", show_default=False, prompt_suffix=" ", err=True)
    return typed.strip()
