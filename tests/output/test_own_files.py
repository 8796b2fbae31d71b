"""No output replaces a file that cribsheets did not make, or that she has changed."""

import ast
import re
from pathlib import Path

import openpyxl
import pytest

from cribsheets.output.own_files import is_hers
from tests.built_once import built_once

ROOT = Path(__file__).parents[2]
OUTPUTS = [
    (["report", "--out", "out"], "standings.xlsx"),
    (["report", "--out", "out"], "standings.html"),
    (["report", "--out", "out"], "players.html"),
    (["report", "--season", "all", "--out", "out"], "standings.xlsx"),
    (["check", "--out", "out/check.html"], "check.html"),
    (["cards", "--out", "out/cards.html"], "cards.html"),
    (["template", "--out", "out/sheet.xlsx"], "sheet.xlsx"),
    (["template", "--out", "out/sheet.csv"], "sheet.csv"),
    (["awards", "--out", "out"], "certificates.html"),
    (["email", "--out", "out"], "standings-for-members.xlsx"),
    (["email", "--out", "out"], "preview.html"),
    (["email", "--out", "out"], "draft.eml"),
    (["draw", "--out", "out"], "seating.html"),
]


@pytest.fixture
@built_once
def played(run, night):
    run("init", "--season", "2026-27")
    run("import", night("2026-09-03.csv", "Ada,Ben,100", "Cyril,Dot,80"))
    Path("out").mkdir()


def type_into(path):
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book.worksheets[0]["Z1"] = "Ben owes 5"
        book.save(path)
    else:
        path.write_bytes(path.read_bytes() + b"Ben owes 5")


def folder():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


@pytest.mark.parametrize(("command", "name"), OUTPUTS)
def test_only_its_own_untouched_file_is_replaced(played, run, command, name):
    path = Path("out", name)
    path.write_bytes(b"Hers\n")
    assert "[would-overwrite]" in run(*command, status=1).output
    assert folder() == {name: b"Hers\n"}
    path.unlink()
    run(*command)
    run(*command)
    type_into(path)
    before = folder()
    assert "[would-overwrite]" in run(*command, status=1).output
    assert folder() == before


def test_a_change_refreshes_the_reports_around_one_that_she_typed_into(played, run, night):
    type_into(Path("reports/standings.xlsx"))
    Path("reports/payouts.html").write_text("Hers", "utf-8")
    hers = Path("reports/standings.xlsx").read_bytes()
    told = run("import", night("2026-09-10.csv", "Zelda,Ben,100")).stderr
    assert "standings.xlsx: remark [reports-not-refreshed]" in told
    assert Path("reports/standings.xlsx").read_bytes() == hers
    assert Path("reports/payouts.html").read_text("utf-8") == "Hers"
    assert "Zelda" in Path("reports/standings.html").read_text("utf-8")


def test_what_a_release_without_seals_made_is_its_own(played, run):
    run("email", "--out", "out")
    for path in [*Path("reports").glob("*.html"), Path("out/preview.html"), Path("out/draft.eml")]:
        unsealed, seals = re.subn(
            rb"(?m)^(<!-- cribsheets|X-Cribsheets:) .*\n", b"", path.read_bytes()
        )
        path.write_bytes(unsealed)
        assert (seals, is_hers(path)) == (1, False), path


def test_a_template_does_not_replace_the_workbook_of_a_draw(played, run):
    run("draw", "--out", "out")
    assert "[would-overwrite]" in run("template", "--out", "out/entry-1.xlsx", status=1).output


def test_nothing_else_writes_round_the_guard():
    """These write only a club's own records, or only where there is no file."""
    writers = {
        path.relative_to(ROOT / "cribsheets").as_posix()
        for path in (ROOT / "cribsheets").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "write_files"
    }
    assert writers == {
        "output/own_files.py",
        "club/damage.py",
        "club/past.py",
        "desk/screens/printing.py",
        "club/saving.py",
        "club/starting.py",
        "importing/import_.py",
        "importing/inbox.py",
        "importing/restoring.py",
        "importing/sample_club.py",
        "money/history.py",
        "stationery/cards.py",
    }
