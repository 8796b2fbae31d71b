"""Asking at a terminal what --same, --new, --date and --replace would have said."""

import datetime
from dataclasses import replace

import click

from cribsheets.cli.output import say
from cribsheets.club.in_force import in_force_for
from cribsheets.importing.arrivals import Arrival, Verdict
from cribsheets.importing.import_ import Answers, Unanswered
from cribsheets.members.newcomers import Doubt
from cribsheets.output.terminal import wrapped
from cribsheets.problems import Stop, listed, quoted
from cribsheets.request import Request
from cribsheets.sheets.dates import given_date


def ask(questions: Unanswered, answers: Answers, request: Request) -> Answers:
    """One kind at a time, since an answer about a name or a date can settle what differs."""
    waiting = {kind: [a for a in questions.refused if a.verdict is kind] for kind in Verdict}
    if waiting[Verdict.ELSEWHERE]:
        raise questions
    if questions.doubts:
        for doubt in questions.doubts:
            answers = _who(doubt, answers)
        return answers
    if undated := waiting[Verdict.UNDATED]:
        order = in_force_for(request).date_order
        dates = {arrival.night.called.name: _when(arrival, order) for arrival in undated}
        return replace(answers, dates={**answers.dates, **dates})
    for arrival in waiting[Verdict.DIFFERS]:
        say(f"{arrival.place}: the club already has {arrival.date}, and this sheet differs.")
        say(*(part for line in arrival.difference for part in wrapped(line, "    ", first="  ")))
        if click.confirm("Replace the stored night with the sheet's?", err=True):
            answers = replace(answers, replace=answers.replace | {arrival.date})
        elif questions.coming > 1:
            answers = replace(answers, keep=answers.keep | {arrival.date})
        else:
            raise questions
    return answers


def _who(doubt: Doubt, answers: Answers) -> Answers:
    choices = [*(f"It is {name}" for name in doubt.known), "It is someone new"]
    say(f"{doubt.place}:", *wrapped(doubt.found, "  "))
    say(*(f"  {number}. {choice}" for number, choice in enumerate(choices, 1)))
    numbers = [str(number) for number in range(1, len(choices) + 1)]
    while (
        answer := click.prompt("Which is it?", prompt_suffix=" ", err=True).strip()
    ) not in numbers:
        say(f"Type {listed(numbers, 20, 'or')}.")
    number = int(answer)
    if number == len(choices):
        return replace(answers, new=(*answers.new, doubt.typed))
    return replace(answers, same={**answers.same, doubt.typed: doubt.known[number - 1]})


def _when(arrival: Arrival, order: str | None) -> datetime.date:
    say(f"{arrival.place}: the night {quoted(arrival.night.called.name)} has no full date.")
    if arrival.resembles:
        say(f"It is much like {arrival.resembles}. To correct that night, give that date.")
    while True:
        try:
            return given_date(click.prompt("Its date, like 2026-09-03", err=True), order)
        except Stop as stop:
            say(stop.problems[0].found)
