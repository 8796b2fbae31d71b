"""No change to a finished season's nights takes its title from anyone unasked."""

from pathlib import Path

import pytest

from cribsheets.cli import import_
from tests.built_once import built_once

FINISHED = ("--season", "2026-27")
LATE = ("Ben,Ada,70", "Ben,Cora,71")
CHANGES = {
    "import": ("import", "2026-09-05.csv"),
    "replace": ("import", "2026-09-10.csv", "--replace"),
    "remove": ("night", "remove", "2026-09-10"),
    "move": ("night", "move", "2026-09-10", "2027-09-09"),
}


@pytest.fixture(autouse=True)
@built_once
def finished(club, run, night):
    """Ada has 4 game points, all from 10 September, and Ben has 2."""
    run("import", night("2026-09-03.csv", "Ben,Cora,100"))
    run("import", night("2026-09-10.csv", "Ada,Ben,101", "Ada,Cora,102"))
    run("season", "new", "2027-28")
    run("import", night("2027-09-02.csv", "Cora,Ada,103"))


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_it_is_asked_about_first(run, night, files, said, advised, ranked, change):
    night("2026-09-05.csv", *LATE)
    night("2026-09-10.csv", *LATE)
    before = files()
    asked = run(*change, *FINISHED, status=1)
    assert "which has finished, from Ada to Ben" in said(asked)
    assert files() == before
    run(*change, *FINISHED, *advised(asked, "Make Ben champion"))
    assert ranked(*FINISHED).startswith("1 Ben")
    assert b"new-champion" not in files().get("answers.json", b"")


def test_a_terminal_asks(run, night, ranked, monkeypatch):
    monkeypatch.setattr(import_, "can_ask", lambda: True)
    run("import", night("2026-09-05.csv", *LATE), *FINISHED, input="\n", status=1)
    run("import", "2026-09-05.csv", *FINISHED, input="1\n")
    assert ranked(*FINISHED).startswith("1 Ben")


def test_a_change_that_leaves_the_title_is_not(run, ranked):
    run("night", "remove", "2026-09-03", *FINISHED)
    assert ranked(*FINISHED).startswith("1 Ada")


def test_a_merge_and_a_release_ask_too(run, night, files, said, advised, ranked):
    run("import", night("2026-09-17.csv", "Gus,Cora,70"), *FINISHED)  # A skunk: Gus has 3.
    for job, title in ((("merge", "Gus", "Ben"), "Ada to Ben"), (("release", "Gus"), "Ben to Ada")):
        before = files()
        asked = run("players", *job, status=1)
        assert f"which has finished, from {title}" in said(asked)
        assert files() == before
        run("players", *job, *advised(asked, "Make"))
        assert ranked(*FINISHED).startswith(f"1 {title[-3:]}")


STORED = Path("seasons/2026-27/2026-09-10.csv")


def an_import(run, night):
    run("import", night("2026-09-05.csv", *LATE), *FINISHED, "--accept", "new-champion")
    return ("undo",), "Ben to Ada"


def a_copy(run, night):
    return ("restore", night(STORED.with_stem("2026-09-10-LAPTOP"), *LATE)), "Ada to Ben"


def a_loss_that_is_put_back(run, night):
    STORED.unlink()
    return ("restore", STORED), "Ben to Ada"


def a_loss_that_is_accepted(run, night):
    STORED.unlink()
    return ("restore", STORED, "--discard"), "Ada to Ben"


@pytest.mark.parametrize(
    "scene", [an_import, a_copy, a_loss_that_is_put_back, a_loss_that_is_accepted]
)
def test_undo_and_restore_ask_too(run, night, files, said, advised, ranked, scene):
    job, title = scene(run, night)
    before = files()
    asked = run(*job, status=1)
    assert f"which has finished, from {title}" in said(asked)
    assert files() == before
    run(*job, *advised(asked, "Make"))
    assert ranked(*FINISHED).startswith(f"1 {title[-3:]}")


def test_undo_asks_nothing_of_a_champion_who_was_renamed_or_a_season_that_reopens(run, ranked):
    run("players", "rename", "Ada", "Ada Byron")
    for _ in range(4):
        run("undo")
    assert ranked().startswith("1 Ben")
