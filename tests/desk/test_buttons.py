"""Every button under a problem settles that problem, just as its options would."""

import ast
import shutil
from pathlib import Path

import pytest
from werkzeug.datastructures import MultiDict

import cribsheets
from cribsheets.core.problems import NOWHERE, error, other_job
from cribsheets.desk.answers import ACCEPT, answers_given, shown_problems
from cribsheets.desk.screens.importing import SheetsInHand
from tests.desk.scenes import SCENES, TWO_WEEKS, WEEK, WITHOUT_A_BUTTON, coming_again, dropping
from tests.desk.secretary import words_of

PACKAGE = Path(cribsheets.__file__).parent
TESTED_ELSEWHERE = ("cli", "mail", "draw")
"""The desk shows nothing of the first. The others' buttons are tested with their screens."""
PARTS_BEFORE_ANSWERS = 4
BY_A_COMMAND = ("/import/answer", "/nights/answer")
"""Where the answers go that are a whole command. The others add to what a form has said."""
IF_UNTRUE = {"loser-reached-game", "no-games", "no-winner", "total-disagrees"}
"""What may be left to mend by an answer that is not true of its scene."""


def calls():
    """Each call in the source, with the last word of what it calls."""
    for path in PACKAGE.rglob("*.py"):
        if path.relative_to(PACKAGE).parts[0] not in TESTED_ELSEWHERE:
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Call):
                    yield ast.unparse(node.func).rpartition(".")[2], node.args


def test_every_problem_that_has_answers_has_a_scene():
    codes = {
        node.value
        for name, args in calls()
        if name == "question"
        or (name in ("error", "row_error", "remark") and len(args) > PARTS_BEFORE_ANSWERS)
        for first in args[:1]
        for node in ast.walk(first)
        if isinstance(node, ast.Constant)
    }
    # The source names these by a constant, or works them out.
    codes |= {"new-name", "out-of-proportion", "room-not-zero"}
    assert codes == {code for code, _, _ in SCENES} | set(WITHOUT_A_BUTTON)


def test_every_other_job_is_a_button_or_has_a_screen(home, client):
    named = [args[1] for name, args in calls() if name == "other_job"]
    jobs = {job.value for job in named if isinstance(job, ast.Constant)}
    assert "players merge" in jobs
    with client.application.test_request_context():
        for job in jobs:
            (shown,) = shown_problems([error("x", NOWHERE, "", "", other_job("Go", job))])
            assert shown.jobs or shown.links[0][1] != "/", job


def shown(page, code):
    return page.html.xpath("//ul[contains(@class, 'problems')]/li[@data-code=$code]", code=code)


def found(problem):
    """What a problem says, with any lines of detail."""
    return [words_of(line) for line in problem.xpath(".//p[@class='found'] | .//li")]


def presses(problem, text):
    """The words, the address and the fields of each of a problem's answers.

    In the form for like questions, the others keep the answer that is chosen for them.
    """
    for form in problem.xpath("ancestor::form | .//form[.//*[@name='answer']]"):
        boxes = form.xpath(".//input[starts-with(@name, 'fill-')]")
        for box, typed in zip(boxes, text.split(), strict=False):
            fits = box.get("type") != "date" or typed[:1].isdigit()
            box.value = typed if fits else "2026-09-24"
        lists = [one for one in form.iter("select") if problem in one.iterancestors()]
        for option in lists[0].xpath("option[@value!='']") if lists else ():
            lists[0].value = option.get("value")
            yield words_of(option), form.action, MultiDict(form.form_values())
        if not lists:
            yield words_of(form), form.action, MultiDict(form.form_values())


def put_back(copy):
    for folder in ("seasons", "history"):
        shutil.rmtree(folder, ignore_errors=True)
    Path("answers.json").unlink(missing_ok=True)
    shutil.copytree(copy, Path(), dirs_exist_ok=True)


def as_a_command(client, fields):
    """What she would type at a terminal for the answers of a form, and for her earlier ones."""
    with client.application.test_request_context(method="POST", data=fields):
        sheets = SheetsInHand.named_in(fields)
        answers = [one.answer for one in (*sheets.given, *answers_given())]
        job = answers[-1].job.replace(ACCEPT, "") or "import"
        subjects = answers[-1].subjects or sheets.named
    return [*job.split(), *subjects, *(word for one in answers for word in one.options)]


@pytest.mark.parametrize(("code", "scene", "text"), SCENES, ids=[code for code, _, _ in SCENES])
def test_each_button_settles_its_problem_as_its_options_do(
    home, client, run, files, tmp_path_factory, code, scene, text
):
    page = scene(home)
    assert shown(page, code), page.text
    problem = shown(page, code)[0]
    assert [found(one) for one in shown(page, code)].count(found(problem)) == 1
    answers = list(presses(problem, text))
    assert answers, words_of(problem)
    as_it_was = shutil.copytree(Path(), tmp_path_factory.mktemp("club") / "copy")
    for words, address, fields in answers:
        command = as_a_command(client, fields) if address in BY_A_COMMAND else None
        after = page.post(address, fields)
        assert not after.html.xpath("//*[@role='alert']"), (words, after.notice)
        assert found(problem) not in map(found, shown(after, code)), words
        assert set(after.html.xpath("//li[@class='error']/@data-code")) <= IF_UNTRUE, words
        # A problem that was only in a notice would be gone from the next page in any case.
        if problem.xpath("ancestor::*[contains(@class, 'notice')]"):
            assert "Undo" in after.buttons or after.notice == "The reports are up to date", words
        for store in after.all("//form[@action='/import/store']/button"):
            after = after.press(store)
            assert not shown(after, code), words
        by_the_desk = files()
        put_back(as_it_was)
        if command:
            run(*command, status=int("to settle before" in after.text))
            assert files() == by_the_desk, words
            put_back(as_it_was)


def test_keeping_a_night_that_has_left_a_dropped_sheet_is_remembered(home):
    one_week = {"tab 2026-09-17": WEEK}
    coming_again(TWO_WEEKS, one_week)(home).press("Keep it in the club").press("Remember this")
    page = dropping(one_week)(home)
    assert "nothing new to store" in page.text
    assert not shown(page, "night-left")
