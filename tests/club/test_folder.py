import datetime
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from cribsheets.club.in_force import in_force_for
from cribsheets.club.launcher import launcher
from cribsheets.club.settings import read_settings
from cribsheets.club.starting import season_of
from cribsheets.core.request import Request
from cribsheets.core.rules import Rules, read_rules

FORMAT_1 = Path(__file__).parent / "format-1"


def test_init_takes_the_clubs_choices(run):
    name = 'The "Peg" Club \\ 李'
    choices = ["--rules", "acc", "--double-skunk", 4, "--paper", "a4", "--date-order", "mdy"]
    run("init", "deep/club", "--name", name, "--season", "Spring 2027", *choices)
    in_force = in_force_for(Request(club=Path("deep/club")))
    assert (in_force.club_name, in_force.season_name) == (name, "Spring 2027")
    assert (in_force.paper, in_force.date_order) == ("a4", "mdy")
    assert in_force.rules == Rules("acc", double_skunk=4)
    assert in_force.club.settings.email == {}


def test_every_commented_setting_works_once_switched_on(club):
    rules = Path("seasons/2026-27/rules.toml")
    for path in (Path("club.toml"), rules):
        path.write_text(re.sub(r'(?m)^# (?=\[\w+\]$|(\w+|"[\w ]+") = )', "", path.read_text()))
    settings = read_settings(club)
    assert set(settings.email) == {"sender", "host", "port", "security", "user"}
    assert (settings.columns, settings.date_order) == ({"Beaten by": "Winner"}, "dmy")
    assert read_rules(rules) == Rules(
        games_per_night=6, best_nights=20, period_nights=9, period_best_nights=8, points_name="GRPs"
    )


def test_a_season_is_named_for_its_winter():
    days = [(2026, 6, 30), (2026, 7, 1), (2099, 12, 1)]
    assert [season_of(datetime.date(*day)) for day in days] == ["2025-26", "2026-27", "2099-00"]


def test_init_overwrites_nothing(run, sheet, rows, files):
    sheet("Name", "Ada", name="players.csv")
    run("init")
    assert rows("players", "list")[0]["name"] == "Ada"
    before = files()
    assert "already-a-club" in run("init", status=1).stderr
    Path(launcher(sys.platform, "")[0]).unlink()
    run("init", "--name", "Another", status=1)
    run("init")
    assert files() == before


@pytest.mark.parametrize("line", ["papr = 1", 'date_order = "ymd"', "columns = 3", "game_to = 61"])
def test_a_bad_setting_is_placed(club, run, sheet, line):
    sheet("format = 1", 'season = "2026-27"', line, name="club.toml")
    assert run("standings", status=1).stderr.startswith("club.toml, row 3: error [bad-settings]")


@pytest.mark.parametrize(
    "command", ["import", "undo", "season list", "standings --club .", "standings --season 2026"]
)
def test_outside_a_club(run, command):
    assert "no-club" in run(*command.split(), status=1).stderr


def test_a_club_with_no_nights_says_so(club, run):
    run("check")
    assert "no-nights" in run("standings", status=1).stderr


def test_commands_work_from_a_folder_under_the_club(club, run, night, points, here, monkeypatch):
    run("import", night("2026-09-03.csv", "Adeline,Ben,100"))
    run("players", "rename", "Adeline", "Ada Quill")
    night("inbox/practice.csv", "Ben,Adeline,80")
    monkeypatch.chdir("inbox")
    assert points() == {"Ada Quill": 2, "Ben": 0}
    assert points("practice.csv") == {"Ben": 3, "Ada Quill": 0}
    run("report")
    assert "Riverside" in (here / "reports/standings.html").read_text("utf-8")
    run("template", "--out", "entry.xlsx")
    assert ("Ada Quill",) in [
        row for tab in openpyxl.load_workbook("entry.xlsx") for row in tab.values
    ]


def test_a_clubs_setting_loads_no_pandas(club, sheet):
    sheet("Name,Guest", "Ada,yes", name="players.csv")
    code = (
        "from cribsheets.club.in_force import *; import sys; "
        "print(in_force_for(Request()).players, 'pandas' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "('Ada',) False\n"


@pytest.mark.skipif(sys.platform != "linux", reason="a stand-in browser needs BROWSER")
def test_the_launcher_imports_and_opens_the_standings(run, night, sheet, here):
    run("init", "Pat's club")
    night("Pat's club/inbox/2026-09-03.csv", "Adeline,Ben,100")
    browser = here / sheet("#!/bin/sh", 'echo "opened $1"', name="browser")
    browser.chmod(0o755)
    [script] = here.glob("Pat's club/Import*.sh")
    env = {"PATH": os.defpath, "BROWSER": str(browser)}
    told = subprocess.check_output([script], env=env, stdin=subprocess.DEVNULL, text=True)
    assert "Added 2026-09-03" in told
    assert f"opened {(script.parent / 'reports/standings.html').as_uri()}" in told


def test_the_windows_launcher_waits_and_keeps_a_percent_sign():
    name, script = launcher("win32", r"C:\100%\python.exe")
    assert name.endswith(".cmd")
    assert rb"C:\100%%\python.exe" in script
    assert script.endswith(b"\r\npause\r\n")


def test_a_format_1_club_opens(run, rows, points, no_reports):
    """Never change that folder: it stands for the clubs that exist."""
    shutil.copytree(FORMAT_1, ".", dirs_exist_ok=True)
    columns = ("place", "player", "nights", "points")
    # Each night's points in turn: games, cards and totals, scores.
    assert [tuple(row[c] for c in columns) for row in rows("standings")] == [
        (1, "Ada Lane", 3, 4 + 2 + 0),
        (2, "Zoë Ferrand", 3, 2 + 0 + 3),
        (3, "=Cy", 2, 0 + 3),
        (4, "Ben Okoro", 2, 0 + 0),
        (None, "Gus Hale", 1, 2),
    ]
    assert points("--season", "2025-26") == {"Ben Okoro": 12, "Ada Lane": 12, "Zoë Ferrand": 7}
    assert rows("season", "list")[0]["champion"] == "Ben Okoro"
    assert "Nothing new" in run("import").stdout
    run("undo")
    run("undo")
    assert points() == {"Ada Quill": 6, "=Cy": 3, "Zoë Ferrand": 2, "Ben Okoro": 0}
