"""An event's folder stands within its season's, and neither is taken for the other."""

from pathlib import Path

import pytest

from tests.built_once import built_once

WEEK = ("Dot,Ada,95", "Cyril,Ben,110")
ROUND = ("Ada,Ben,100", "Cyril,Dot,101")
CUP = ("--event", "Cup")
SEASON = Path("seasons/2026-27")


@pytest.fixture(autouse=True)
@built_once
def season(club, run, night):
    run("import", night("2026-09-03.csv", *WEEK))


def test_a_lost_night_is_missed_though_an_event_has_its_date(run, night, problems):
    sessions = (
        night("2026-09-03 morning.csv", *ROUND),
        night("2026-09-03 evening.csv", "Ada,Dot,70"),
    )
    run("import", *sessions, *CUP)
    run("import", night("2026-09-10.csv", "Ben,Dot,80"))
    (SEASON / "2026-09-03.csv").unlink()
    assert problems() == [("night-missing", "")]


def test_an_events_lost_night_is_missed_though_the_season_has_its_date(run, night, problems):
    sessions = (
        night("2026-09-03 morning.csv", *ROUND),
        night("2026-09-03 evening.csv", "Ada,Dot,70"),
    )
    run("import", *sessions, *CUP)
    (SEASON / "Cup/2026-09-03 evening session.csv").unlink()
    assert problems(*CUP) == [("night-missing", "")]


@pytest.mark.parametrize("name", ["cup.xlsx", "picks.csv", "rules.toml"])
def test_an_event_is_not_named_like_a_file(run, night, files, name):
    sheet = night("2026-09-05.csv", *ROUND)
    before = files()
    for job in (("event", "new", name), ("import", sheet, "--event", name)):
        assert "[bad-season-name]" in run(*job, status=1).stderr
    assert files() == before


def test_a_hidden_file_does_not_keep_the_name_of_an_event_that_was_undone(run, rows):
    run("event", "new", "Cup")
    (SEASON / "Cup/.DS_Store").touch()
    run("undo")
    run("event", "new", "Cup")
    assert [row["event"] for row in rows("event", "list")] == ["Cup"]


def test_a_name_typed_by_hand_in_an_event_can_be_merged(run, night, points):
    run("import", night("2026-09-05.csv", *ROUND), *CUP)
    stored = SEASON / "Cup/2026-09-05.csv"
    stored.write_bytes(stored.read_bytes().replace(b"Cyril", b"Cyrill"))
    run("players", "merge", "Cyrill", "Cyril")
    assert points(*CUP) == {"Ada": 2, "Cyril": 2, "Ben": 0, "Dot": 0}


def test_a_released_name_that_is_only_in_an_event_is_a_member(run, sheet, rows):
    run("event", "new", "Cup", "--players", sheet("Name", "Ada", "Zed", name="entries.csv"))
    run("players", "rename", "Zed", "Quentin")
    run("players", "release", "Zed")
    assert {"Zed", "Quentin"} < {row["name"] for row in rows("players", "list")}


def test_an_events_night_that_is_put_back_is_compared_afresh_with_its_sheet(run, night, points):
    run("import", night("2026-09-05.csv", *ROUND, "Ada,Dot,102"), *CUP)
    stored = SEASON / "Cup/2026-09-05.csv"
    stored.write_bytes(b"".join(stored.read_bytes().splitlines(keepends=True)[:2]))
    run("import", night("2026-09-05.csv", *ROUND, "Ada,Dot,70"), *CUP, "--replace")
    run("restore", stored)
    run("import", "2026-09-05.csv", *CUP, "--replace")
    assert points(*CUP)["Ada"] == 5


def test_an_event_and_a_night_on_one_date_each_keep_their_session(run, night, rows):
    run("import", night("2026-09-10 evening.csv", "Ben,Dot,80"))
    run("import", night("2026-09-10 morning.csv", *ROUND), *CUP)
    run("import", night("2026-09-10 afternoon.csv", "Cyril,Ada,81"))
    run("import", night("2026-09-10 evening.csv", "Dot,Ada,82"), *CUP)

    def nights(*args):
        return [row["night"] for row in rows("night", "list", *args)]

    assert nights()[1:] == ["2026-09-10 afternoon", "2026-09-10 evening"]
    assert nights(*CUP) == ["2026-09-10 morning", "2026-09-10 evening"]
