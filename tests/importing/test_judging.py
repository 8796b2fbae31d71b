"""The club is judged as it would stand, so it does not matter how a fault got in."""

import shutil
from pathlib import Path

import pytest

from tests.built_once import built_once
from tests.importing.weeks import (
    LEVEL,
    ONE,
    ONE_MENDED,
    POINTS_BOTH,
    POINTS_ONE,
    STORED,
    SUMMARY,
    THREE,
    TOTALS,
    TWO,
)

pytestmark = pytest.mark.usefixtures("club")


@pytest.fixture
@built_once
def two_nights(run, night):
    run("import", night("inbox/2026-09-03.csv", *ONE), night("inbox/2026-09-10.csv", *TWO))


@pytest.fixture
def codes(problems):
    return lambda *args: [code for code, _ in problems(*args)]


@pytest.mark.parametrize("name", ["standings", "2026-09-17", "2026-09-10", "2026-09-01"])
def test_a_summary_is_never_stored(two_nights, run, sheet, points, advised, name):
    sheet(*SUMMARY, name=f"inbox/{name} so far.csv")
    refusal = run("import", "--replace", status=1)
    assert "question [summary-night]" in refusal.stderr
    assert "Left out" in run("import", *advised(refusal, "Leave it out")).stdout
    assert "Nothing new" in run("import").stdout
    assert points() == POINTS_BOTH


def test_a_sheet_that_was_left_out_is_read_again_once_it_changes(two_nights, run, sheet, night):
    sheet(*SUMMARY, name="inbox/latest.csv")
    run("import", "--leave-out", "latest.csv")
    night("inbox/latest.csv", *THREE)
    assert "Added 2026-09-17" in run("import", "--date", "2026-09-17").stdout


def test_a_summary_tab_stays_left_out_but_games_on_it_do_not(two_nights, run, book, advised):
    summary = [row.split(",") for row in SUMMARY]
    games = [["Winner", "Loser", "Loser's score"], *(game.split(",") for game in THREE)]
    book({"Sheet1": summary}, name="inbox/club.xlsx")
    run("import", *advised(run("import", status=1), "Leave it out"))
    assert "Left out club.xlsx, Sheet1" in run("import", "inbox/club.xlsx").stdout
    book({"Sheet1": games}, name="inbox/club.xlsx")
    assert "Added 2026-09-17" in run("import", "--date", "2026-09-17").stdout


def test_a_summary_put_in_by_hand_is_found(two_nights, sheet, codes):
    sheet(*SUMMARY, name=STORED / "2026-09-17.csv")
    assert codes() == ["summary-night"]


AS_CARDS = (
    "Player,Game,Opponent,Game points,Spread",
    *("Ada,1,Ben,2,17", "Ada,2,Cora,2,6", "Ben,1,Ada,0,-17", "Ben,2,Dev,2,24"),
    *("Cora,1,Dev,3,33", "Cora,2,Ada,0,-6", "Dev,1,Cora,0,-33", "Dev,2,Ben,0,-24"),
)
AS_TOTALS = (TOTALS, "Ada,4,2,23", "Ben,2,1,7", "Cora,3,1,27", "Dev,0,0,-57")
AS_MENDED = ("Winner,Loser,Loser's score", *ONE_MENDED)


@pytest.mark.parametrize("date", ["2026-08-27", "2026-09-10"])
@pytest.mark.parametrize("lines", [AS_CARDS, AS_TOTALS, AS_MENDED], ids=lambda lines: lines[0])
def test_the_same_night_under_two_dates_stops_an_import(run, night, sheet, files, lines, date):
    run("import", night("2026-09-03.csv", *ONE))
    again = sheet(*lines, name=f"{date}.csv")
    before = files()
    told = run("import", again, "--replace", status=1).stderr
    assert f"{date}.csv" in told
    assert "question [repeated-night]" in told
    assert "--moved" in told
    assert "They are two nights: add --accept" in told
    assert files() == before


def test_moved_drops_the_old_date_and_the_inbox_does_not_bring_it_back(run, night, nights, points):
    run("import", night("inbox/2026-09-03.csv", *ONE))
    night("inbox/2026-09-10.csv", *ONE_MENDED)
    assert "takes the place of 2026-09-03" in run("import", "--moved").stdout
    night("inbox/2026-09-03.csv", *ONE[::-1])
    assert "Kept 2026-09-10 as stored" in run("import").stdout
    assert nights() == ["2026-09-10"]
    assert points() == {**POINTS_ONE, "Ben": 3}
    run("undo")
    assert nights() == ["2026-09-03"]


def test_a_pick_goes_with_a_night_that_was_moved_by_import(run, night, ranked):
    games = (*LEVEL, "Ada,Dev,110", "Cora,Ben,110")
    run("import", night("2026-09-03.csv", *games))
    run("pick", "Cora", "Ada", "--night", "last")
    run("import", night("2026-09-10.csv", *games), "--moved")
    assert ranked("--night", "2026-09-10").startswith("1 Cora; 2 Ada")


def test_keep_both_is_remembered_for_that_pair_only(run, night, nights, codes, remembered):
    run("import", night("2026-09-03.csv", *ONE))
    run("import", night("2026-09-10.csv", *ONE), "--keep-both")
    assert remembered()["accepted"] == [["repeated-night", "2026-09-03 and 2026-09-10"]]
    assert codes() == []
    run("import", night("2026-09-17.csv", *TWO))
    run("import", night("2026-09-24.csv", *TWO), status=1)
    run("night", "move", "2026-09-10", "2026-09-02")
    assert codes() == []


def test_two_copies_in_one_import_are_asked_about_too(run, night, nights):
    both = night("2026-09-03.csv", *ONE), night("2026-09-10.csv", *ONE)
    assert "--moved" not in run("import", *both, status=1).stderr
    run("import", *both, "--keep-both")
    assert nights() == ["2026-09-03", "2026-09-10"]


@pytest.mark.parametrize(("games", "seasons_ago"), [(ONE_MENDED, 1), (ONE, 2)])
def test_a_night_of_an_earlier_season_under_a_new_date(run, night, codes, games, seasons_ago):
    run("import", night("2026-09-03.csv", *ONE))
    for number in range(seasons_ago):
        run("season", "new", f"Next {number}")
        run("import", night(f"202{7 + number}-09-09.csv", *(TWO, THREE)[number]))
    again = night(f"202{6 + seasons_ago}-09-16.csv", *games)
    assert "question [repeated-night]" in run("import", again, status=1).stderr
    run("import", again, "--keep-both")
    assert codes() == []


def test_a_fault_that_is_there_already_refuses_no_import(two_nights, run, night, nights, codes):
    shutil.copy(STORED / "2026-09-03.csv", STORED / "2026-09-04.csv")
    night(STORED / "2026-09-10.csv", "Ada,Ben,121")
    before = codes()
    assert "repeated-night" in before
    assert "reports-not-refreshed" in run("import", night("2026-09-17.csv", *THREE)).stderr
    assert "2026-09-17" in nights()
    assert codes() == before


def test_a_question_of_the_stored_nights_is_answered_by_an_import(two_nights, run, codes):
    shutil.copy(STORED / "2026-09-03.csv", STORED / "2026-09-04.csv")
    assert codes() == ["repeated-night"]
    assert "will remember" in run("import", "--keep-both").stdout
    assert codes() == []
    run("undo")
    assert codes() == ["repeated-night"]


@pytest.mark.parametrize("season", ["2026-27", "2027-28"])
def test_a_late_sheet_of_a_finished_season(two_nights, run, night, advised, nights, codes, season):
    run("season", "new", "2027-28")
    refusal = run("import", night("inbox/2026-09-07.csv", *THREE), status=1)
    assert "question [date-in-finished-season]" in refusal.stderr
    run("import", *advised(refusal, f"It belongs to season {season}"), "--accept", "new-champion")
    assert "2026-09-07" in nights("--season", season)
    assert len(nights("--season", "2026-27") + nights()) == 3
    assert codes() == []


def test_a_late_night_put_in_by_hand_is_found(two_nights, run, night, codes):
    run("season", "new", "2027-28")
    night("seasons/2027-28/2026-09-07.csv", *THREE)
    assert codes() == ["date-in-finished-season"]


@pytest.mark.parametrize("name", ["2026-09-10", "2026-09-10.cvs", "2026-09-10.csv.bak"])
def test_a_night_that_lost_its_ending(two_nights, run, said, codes, name):
    shutil.copy(STORED / "2026-09-10.csv", STORED / name)
    assert codes() == []
    (STORED / "2026-09-10.csv").unlink()
    assert "Rename it 2026-09-10.csv" in said(run("standings", status=1))


def test_a_pick_whose_night_is_gone(run, night, codes):
    run("import", night("2026-09-03.csv", *LEVEL))
    run("pick", "Cora", "Ada", "--night", "last")
    (STORED / "2026-09-03.csv").rename(STORED / "2026-09-04.csv")
    assert codes() == ["pick-without-night"]


def test_undo_warns_of_a_night_that_it_brings_back_beside_its_copy(run, night, nights):
    run("import", night("2026-09-03.csv", *ONE))
    run("import", night("2026-09-03.csv", *ONE_MENDED), "--replace")
    (STORED / "2026-09-03.csv").rename(STORED / "2026-09-04.csv")
    assert "question [repeated-night]" in run("undo").stderr
    assert nights() == ["2026-09-03", "2026-09-04"]


def test_undo_is_not_refused_for_an_error_that_it_brings(run, night):
    run("import", night("2026-09-03.csv", *ONE))
    night(STORED / "2026-09-03.csv", "Ada,Ben,121")
    run("import", "2026-09-03.csv", "--replace")
    assert "2026-09-03.csv, cell C2: error [" in run("undo").stderr


def test_a_night_without_game_points_is_asked_about(two_nights, run, sheet, points, advised, codes):
    pegs = ("Player,Total pegs", "Ada,450", "Ben,431", "Cora,470", "Dev,402")
    refusal = run(
        "import", sheet(*pegs, name="inbox/2026-09-17.csv"), "--layout", "totals", status=1
    )
    assert "question [no-game-points]" in refusal.stderr
    run("import", "--layout", "totals", *advised(refusal, "It counts only"))
    assert points() == POINTS_BOTH
    assert codes() == []
    assert "no-game-points" not in run("standings").stderr


def test_a_remark_is_made_at_import_and_then_left_to_check(run, sheet, codes):
    typed = sheet(
        "Winner,Loser,Loser's score,Big hands", "Ada,Ben,99,Ada 20", name="2026-09-03.csv"
    )
    assert "remark [not-a-big-hand]" in run("import", typed).stderr
    shutil.copy(typed, STORED)
    assert codes() == ["not-a-big-hand"]
    assert "not-a-big-hand" not in run("standings").stderr


def test_a_question_about_a_stored_night_stops_nothing_and_stays(two_nights, run, night, points):
    night(STORED / "2026-09-10.csv", *TWO, TWO[0])
    for _ in range(2):
        assert "question [identical-rows]" in run("standings").stderr
    assert points()["Dev"] == POINTS_BOTH["Dev"] + 2
    assert "identical-rows" not in run("import", night("2026-09-17.csv", *THREE)).stderr
    run("season", "new", "2027-28")
    assert "no problems" in run("check", "--season", "2026-27").stdout


@pytest.mark.parametrize(
    ("path", "command"),
    [
        ("inbox/2026-09-03.csv", "import"),
        ("inbox", "import"),
        ("club.toml", "standings"),
        ("players.csv", "standings"),
        ("seasons/2026-27", "standings"),
        ("seasons/2026-27/rules.toml", "standings"),
        ("seasons/2026-27/2026-09-03.csv", "standings"),
        ("history/sheets.json", "import"),
        ("history", "import"),
        ("history/changes/00002", "undo"),
        ("history/changes/00002/change.json", "undo"),
    ],
)
def test_what_icloud_has_taken_stops_the_job(two_nights, run, said, files, path, command):
    run("season", "new", "2027-28")
    taken = Path(path)
    shutil.rmtree(taken) if taken.is_dir() else taken.unlink()
    taken.with_name(f".{taken.name}.icloud").touch()
    before = files()
    assert "Download Now" in said(run(command, status=1))
    assert files() == before
