"""Asking at a terminal about any problem that has answers."""

from collections.abc import Sequence

import click

from cribsheets.cli.output import say
from cribsheets.output.terminal import wrapped
from cribsheets.problems import Answer, Problem, listed

_ALL = "all"
_YES_OR_NO = {"y": "replace", "yes": "replace", "n": "keep", "no": "keep"}
"""Whether to replace a night is a question of yes or no too."""


def offered(problem: Problem) -> list[Answer]:
    """The answers that running the same job again can give."""
    return [answer for answer in problem.answers if not answer.job]


def ask(problem: Problem, others: Sequence[Problem] = ()) -> list[tuple[Problem, Answer]]:
    """Her answer to a problem, and to those like it if she says so. Empty if she gives none."""
    answers = offered(problem)
    alike = [problem, *(other for other in others if other.code == problem.code)]
    for_all = [a for a in answers if len(alike) > 1 and all(_like(a, one) for one in alike)]
    say("", problem.title, *_wrapped(problem))
    if len(answers) == 1 and answers[0].blanks:
        return _filled(problem, answers[0])
    choices = {str(number): answer for number, answer in enumerate(answers, 1)}
    say(*(f"  {number}. {answer.label}" for number, answer in choices.items()))
    if for_all:
        say(f"  {_ALL}. {for_all[0].label}, for all {len(alike)} like this")
    while typed := _prompt(f"Which is it? ({_without_an_answer(problem)})"):
        words = typed.lower().split()
        chosen = choices.get(" ".join(word for word in words if word != _ALL))
        if _ALL in words and for_all and (words == [_ALL] or chosen in for_all):
            same = chosen or for_all[0]
            return [(one, answer) for one in alike for answer in _like(same, one)]
        if chosen and _ALL not in words:
            return _filled(problem, chosen)
        if typed.lower() in _YES_OR_NO and problem.code == "night-differs":
            return [(problem, a) for a in answers if _YES_OR_NO[typed.lower()] in dict(a.choices)]
        say(f"Type {listed(choices, 20, 'or')}.")
    return []


def _wrapped(problem: Problem) -> list[str]:
    texts = (*problem.found.split("\n"), problem.remedy)
    return [line for text in texts for line in wrapped(text, "  ")]


def _without_an_answer(problem: Problem) -> str:
    return "Enter alone stops" if problem.severity == "error" else "Enter alone goes on"


def _like(answer: Answer, problem: Problem) -> list[Answer]:
    """A problem's own answer that says the same, if that needs nothing filled in."""
    return [own for own in offered(problem) if own.label == answer.label and not own.blanks]


def _filled(problem: Problem, answer: Answer) -> list[tuple[Problem, Answer]]:
    """The answer with what she types for each of its blanks, or none if she leaves one empty."""
    typed = []
    for blank in answer.blanks:
        typed.append(_prompt(f"{answer.label} ({blank}):"))
        if not typed[-1]:
            return []
    return [(problem, answer.filled(typed))]


def _prompt(text: str) -> str:
    typed: str = click.prompt(text, default="", show_default=False, prompt_suffix=" ", err=True)
    return typed.strip()
