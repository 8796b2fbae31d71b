"""No message on the desk names an option or a command.

`secretary.Page` checks every page that any test is shown. These tests go looking for the rest.
"""

import ast
from pathlib import Path

import pytest

import cribsheets
from cribsheets.desk.pages import dates_in_words
from tests.desk.secretary import TERMINAL_TALK

PACKAGE = Path(cribsheets.__file__).parent
NOT_MESSAGES = ("cli/", "club/launcher.py", "club/toml_text.py", "output/terminal.py")
"""The command line itself, and the text of files that a new club is given."""
CASES = sorted((Path(__file__).parents[1] / "cases").rglob("*.csv"))


def sources():
    for path in sorted(PACKAGE.rglob("*.py")):
        name = path.relative_to(PACKAGE).as_posix()
        if not name.startswith(NOT_MESSAGES):
            yield name, list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def test_no_text_below_the_command_line_names_one():
    found = []
    for name, nodes in sources():
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        texts = [n for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
        found += [(name, n.value) for n in texts if TERMINAL_TALK.search(str(n.value))]
    assert found == []


@pytest.mark.parametrize("part", range(2))
def test_awkward_sheets_and_an_answer_to_each(home, part):
    asked = 0
    for case in CASES[part::2]:
        page = home.visit("/import").drop(case.name, data=case.read_bytes())
        assert page.heading.startswith("Import "), case
        if buttons := page.all("//*[@class='problems']//form[not(.//label or .//select)]/button"):
            assert "You answered" in page.press(buttons[0]).text, case
            asked += 1
    assert asked


def test_dates_are_put_in_words_but_not_in_names_of_files_or_in_her_own_text():
    assert dates_in_words("It has 2026-11-05 and 2026-11-12 evening.", "mdy") == (
        "It has November 5, 2026 and November 12, 2026 evening."
    )
    for text in ('"On 2026-11-05"', "2026-11-05 late.csv", "draw/2026-11-05", "2026-13-45"):
        assert dates_in_words(text, None) == text
