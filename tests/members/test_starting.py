"""Starting a club: its launchers, and the sample club."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from cribsheets.club.starting import OPEN_THE_CLUB, ClubStarted, launcher, repaired, start_club
from cribsheets.core.problems import Stop
from cribsheets.core.request import Request
from cribsheets.core.rules import Rules, read_rules
from cribsheets.importing.sample_club import start_sample_club


def test_a_club_starts_with_any_house_rules(here):
    rules = {"best_nights": 10, "points_name": "GRPs"}
    started = start_club(here / "pegs", " The  Pegs", Request(season="Spring", rules="acc"), rules)
    assert started == ClubStarted(here / "pegs", "The Pegs", "Spring")
    assert read_rules(here / "pegs/seasons/Spring/rules.toml") == Rules("acc", **rules)


@pytest.mark.parametrize(
    ("folder", "asked", "code"),
    [
        ("a file/club", Request(), "cannot-write"),
        ("club", Request(paper="foolscap"), "bad-settings"),
        ("club", Request(game_to=100), "bad-rules"),
    ],
)
def test_a_club_that_cannot_be_started_leaves_nothing(here, sheet, folder, asked, code):
    sheet("text", name="a file")
    with pytest.raises(Stop, match=code):
        start_club(Path(folder), None, asked)
    assert [path.name for path in here.iterdir()] == ["a file"]


def test_an_older_club_is_given_the_second_launcher(club, run, files, said):
    before = files()
    name = launcher(sys.platform, "", OPEN_THE_CLUB)[0]
    Path(name).unlink()
    assert f'Added "{name}" for this computer' in said(run("init"))
    assert files() == before


@pytest.mark.skipif(sys.platform == "win32", reason="it runs a shell script")
@pytest.mark.parametrize(("platform", "suffix"), [("linux", ".sh"), ("darwin", ".command")])
def test_the_second_launcher_runs_the_desk_in_its_club(here, sheet, platform, suffix):
    python = here / sheet("#!/bin/sh", 'echo "$(pwd -P): $*"', "exit 3", name="Pat's python")
    python.chmod(0o755)
    name, text = launcher(platform, str(python), OPEN_THE_CLUB)
    assert name == f"Open the club{suffix}"
    script = here / sheet(text.decode(), name=f"Pat's club/{name}")
    env = {"PATH": os.defpath}
    done = subprocess.run(["sh", script], env=env, input="", capture_output=True, text=True)
    assert done.stdout == f"{script.parent.resolve()}: -P -m cribsheets desk --club .\n"
    assert done.returncode == 3


@pytest.mark.parametrize("platform", ["win32", "darwin", "linux"])
def test_a_launcher_whose_python_has_gone_is_repaired_and_keeps_her_edits(here, platform):
    fresh, old = (launcher(platform, str(here / name))[1] for name in ("new", "Pat's 100% old"))
    assert repaired(old + b"echo Goodnight", fresh) == fresh + b"echo Goodnight"
    assert repaired(b"", fresh) == fresh


@pytest.mark.skipif(sys.platform == "win32", reason="it runs a shell script")
def test_only_a_launcher_that_does_not_work_is_changed(club, here, sheet, run):
    name, fresh = launcher(sys.platform, sys.executable, OPEN_THE_CLUB)

    def with_python(status):
        python = here / sheet("#!/bin/sh", f"exit {status}", name=f"python{status}")
        python.chmod(0o755)
        return launcher(sys.platform, str(python), OPEN_THE_CLUB)[1]

    with_a_variable = launcher(sys.platform, "X", OPEN_THE_CLUB)[1].replace(b"=X", b'="$HOME/py"')
    for hers in (with_python(0), with_a_variable, b"#!/bin/sh\ncribsheets desk --port 8121\n"):
        Path(name).write_bytes(hers)
        run("init", status=1)
        assert Path(name).read_bytes() == hers
    for broken, mode in [
        (with_python(1), 0o755),
        (fresh.replace(b"\n", b"\r\n"), 0o755),
        (fresh, 0o644),
    ]:
        Path(name).write_bytes(broken)
        Path(name).chmod(mode)
        run("init")
        assert Path(name).read_bytes() == fresh
        assert os.access(name, os.X_OK)


def test_no_club_starts_in_anothers_inbox(club, run, files):
    before = files()
    assert "belongs to the club" in run("init", "inbox/new", status=1).stderr
    assert files() == before


def test_on_windows_its_window_waits_only_after_a_failure():
    name, script = launcher("win32", r"C:\python.exe", OPEN_THE_CLUB)
    assert name == "Open the club.cmd"
    assert b"-m cribsheets desk --club .\r\n" in script
    assert script.endswith(b'=="0" exit /b 0\r\necho.\r\npause\r\n')


def test_the_sample_club_has_five_weeks_and_one_waiting(here, run, rows, files, no_reports):
    started = start_sample_club(Path(), Request())
    assert rows("season", "list")[0]["nights"] == 5
    assert rows("check") == []
    members = rows("players", "list")
    assert len(members) == 16
    assert all(member["email"].endswith("@example.org") for member in members)
    run("import")
    assert rows("season", "list")[0]["nights"] == 6
    before = files()
    assert start_sample_club(Path(), Request()) == started
    assert files() == before


def test_the_sample_never_goes_into_a_real_club(club, files):
    before = files()
    with pytest.raises(Stop, match="would-overwrite"):
        start_sample_club(club, Request())
    assert files() == before
