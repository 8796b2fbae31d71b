"""An event's folder stands within its season's, and neither is taken for the other."""

from pathlib import Path

import pytest

from cribsheets.core.request import Request
from cribsheets.members.players import edit_player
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


@pytest.mark.parametrize(("first", "then"), [((), CUP), (CUP, ())])
def test_who_a_name_was_that_night_is_asked_for_each(run, night, points, first, then):
    run("players", "add", "Bob King")
    run("players", "add", "Bob Lowe")
    bob = "Bob on 2026-09-10=Bob "
    run("import", night("a 2026-09-10.csv", "Bob,Ada,100"), *first, "--same", f"{bob}King")
    other = night("b 2026-09-10.csv", "Bob,Dot,70")
    assert "[which-member]" in run("import", other, *then, status=1).stderr
    run("import", other, *then, "--same", f"{bob}Lowe")
    for sheet, where in (("a 2026-09-10.csv", first), (other, then)):
        assert "Already had" in run("import", sheet, *where).stdout
    assert (points(*first)["Bob King"], points(*then)["Bob Lowe"]) == (2, 3)


def test_it_is_right_holds_for_one_of_them_and_stays_when_the_other_goes(run, sheet, problems):
    head = "Player,Game points,Games,Wins,Spread"
    week = sheet(head, "Ada,4,2,2,30", "Ben,0,2,0,-90", name="a 2026-09-10.csv")
    cup = sheet(head, "Cyril,5,2,2,45", "Dot,0,2,0,-120", name="b 2026-09-10.csv")
    run("import", week, "--accept", "all")
    run("import", cup, *CUP, status=1)
    run("import", cup, *CUP, "--accept", "all")
    assert problems() == problems(*CUP) == []
    run("night", "move", "2026-09-10", "2026-09-12", *CUP)
    assert problems() == problems(*CUP) == []
    run("night", "remove", "2026-09-12", *CUP)
    assert problems() == []


@pytest.fixture
def drawn(rows):
    return lambda *args: {seat["player"] for seat in rows("draw", "--rounds", 1, *args)}


def test_visitors_are_in_no_club_draw_until_they_join(run, night, sheet, drawn):
    members = {"Ada", "Ben", "Cyril", "Dot"}
    run("import", night("2026-09-05.csv", "Ada,Vera,100", "Walt,Xena,101"), *CUP)
    run("event", "new", "Plate", "--players", sheet("Name", "Ada", "Yuri", name="entries.csv"))
    assert drawn("--out", "one") == members
    assert drawn("--event", "Plate") == {"Ada", "Yuri"}
    run("import", night("2026-09-10.csv", "Vera,Ben,95", "Ada,Dot,99"))
    run("players", "add", "Walt")
    run("players", "import", sheet("Name", "Xena", name="list.csv"))
    assert drawn("--out", "two") == members | {"Vera", "Walt", "Xena"}


def test_a_visitor_is_mailed_only_of_their_event(run, night):
    run("import", night("2026-09-05.csv", "Ada,Vera,100", "Ben,Dot,101"), *CUP)
    for name in ("Ada", "Vera"):
        edit_player(Request(), name, email=f"{name}@example.org")
    assert "to 1 address" in run("email").stdout
    assert "to 2 addresses" in run("email", *CUP).stdout


@pytest.mark.parametrize("job", [("event", "remove", "Cup"), ("undo",)])
def test_its_reports_go_with_it_but_not_her_own_files(run, night, job):
    run("import", night("2026-09-05.csv", *ROUND), *CUP)
    run("report", *CUP)
    reports = Path("reports/2026-27/Cup")
    assert (reports / "standings.html").exists()
    (reports / "speech.txt").write_text("Welcome", "utf-8")
    run(*job)
    assert [path.name for path in reports.iterdir()] == ["speech.txt"]


def test_its_corrected_sheet_starts_no_second_event_in_the_next_season(run, night, said, points):
    run("import", night("2026-09-05.csv", *ROUND), *CUP)
    run("season", "new", "2027-28")
    asked = said(run("import", night("2026-09-05.csv", "Ada,Ben,70", ROUND[1]), *CUP, status=1))
    assert "--season 2026-27 --event Cup" in asked
    run("import", "2026-09-05.csv", "--season", "2026-27", *CUP, "--replace")
    assert points("--season", "2026-27", *CUP)["Ada"] == 3
