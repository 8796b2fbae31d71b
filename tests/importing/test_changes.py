"""Importing a file again brings over what has changed in it, and nothing else."""

import json
from pathlib import Path

import pytest

from tests.built_once import built_once
from tests.importing.weeks import (
    ONE,
    ONE_MENDED,
    POINTS_BOTH,
    POINTS_ONE,
    POINTS_TWO,
    STORED,
    THREE,
    TWO,
)

pytestmark = pytest.mark.usefixtures("club")

FIRST, SECOND, THIRD = "2026-09-03", "2026-09-10", "2026-09-17"
POINTS_THREE = {"Ada": 2 + 3, "Ben": 2, "Cora": 0, "Dev": 2}


def added(*nights):
    return {player: sum(night[player] for night in nights) for player in POINTS_ONE}


@pytest.fixture
def season(sheet):
    def season(weeks, name="season.csv"):
        lines = [f"{date},{game}" for date, games in weeks.items() for game in games]
        return sheet("Date,Winner,Loser,Loser's score", *lines, name=name)

    return season


@pytest.fixture
@built_once
def imported(run, season):
    run("import", season({FIRST: ONE, SECOND: TWO}))


def test_every_change_is_one_difference(run, season, said, points, nights, files):
    run("import", season({FIRST: ONE, SECOND: TWO, THIRD: THREE}))
    season({FIRST: (*ONE_MENDED[1:], "Ada,Cora,100"), "2026-09-11": TWO, THIRD: (*THREE, ONE[0])})
    before = files()
    told = said(run("import", "season.csv", status=1))
    assert told.count("question [") == 1
    assert f"Moved: the night of {SECOND}, to 2026-09-11" in told
    assert f"Changed on {FIRST}: Ben beat Dev (97), to Ben beat Dev (87)" in told
    assert f"Added to {FIRST}: Ada beat Cora (100)" in told
    assert f"Moved from {FIRST} to {THIRD}: Ada beat Ben (104)" in told
    assert files() == before
    run("import", "season.csv", "--replace")
    assert nights() == [FIRST, "2026-09-11", THIRD]
    assert points() == added(POINTS_BOTH, POINTS_THREE, {"Ada": 2, "Ben": 1, "Cora": 0, "Dev": 0})


def test_a_night_that_has_left_is_asked_about_by_itself(imported, run, season, rows, nights, said):
    season({SECOND: TWO, THIRD: THREE})
    told = said(run("import", "season.csv", "--replace", "--accept", "all", status=1))
    assert told.index(f"--keep {FIRST}") < told.index(f"--remove {FIRST}")
    run("import", "season.csv", "--remove", FIRST)
    assert nights() == [SECOND, THIRD]
    run("undo")
    assert nights() == [FIRST, SECOND]
    run("import", "season.csv", "--keep", FIRST)
    assert "Nothing new" in run("import", "season.csv").stdout
    assert nights() == [FIRST, SECOND, THIRD]


def test_a_night_whose_games_join_another_has_moved(imported, run, season, nights, points):
    run("import", season({FIRST: (*ONE, *TWO)}), "--replace")
    assert (nights(), points()) == ([FIRST], POINTS_BOTH)


@pytest.mark.parametrize("renamed", [False, True])
def test_her_correction_in_the_club_stands_beside_the_sheets(
    imported, run, season, night, points, renamed
):
    night(STORED / f"{FIRST}.csv", *ONE_MENDED)
    if renamed:
        run("players", "rename", "Cora", "Cora Vale")
    run("import", season({FIRST: ("Ada,Ben,84", *ONE[1:]), SECOND: TWO}), "--replace")
    assert (points()["Ada"], points()["Ben"]) == (POINTS_BOTH["Ada"] + 1, POINTS_BOTH["Ben"] + 1)


def test_a_game_corrected_in_both_places_counts_once(imported, run, season, night, figures):
    night(STORED / f"{FIRST}.csv", *ONE_MENDED)
    run("import", season({FIRST: (*ONE[:3], "Ben,Dev,96"), SECOND: TWO}), "--replace")
    ben = figures("--night", FIRST)["Ben"]
    assert (ben["games"], ben["spread"]) == (2, -17 + 25)


def test_a_reused_file_removes_nothing(imported, run, season, nights):
    run("import", season({THIRD: THREE}))
    assert nights() == [FIRST, SECOND, THIRD]


def test_a_lone_night_whose_date_is_corrected_moves(run, season, nights):
    run("import", season({FIRST: ONE}))
    run("import", season({SECOND: ONE_MENDED}), status=1)
    run("import", "season.csv", "--replace")
    assert nights() == [SECOND]


def test_a_renamed_workbook_is_known_by_its_nights(imported, run, season, nights, said):
    run("night", "remove", FIRST)
    Path("season.csv").unlink()
    run("import", season({FIRST: ONE, SECOND: TWO, THIRD: THREE}, "copy.csv"))
    assert nights() == [SECOND, THIRD]
    assert SECOND in said(run("import", season({FIRST: ONE, THIRD: THREE}, "copy.csv"), status=1))


def test_a_finished_season_loses_nothing(imported, run, season, points):
    run("season", "new", "2027-28")
    run("import", season({SECOND: TWO, "2027-09-02": THREE}))
    assert points("--season", "2026-27") == POINTS_BOTH


def test_another_files_rows_stay(run, season, night, points):
    upstairs = night(f"upstairs {FIRST}.csv", "Eve,Finn,100")
    run("import", season({FIRST: ONE, SECOND: TWO}), upstairs)
    run("import", season({FIRST: ONE_MENDED, SECOND: TWO}), "--replace")
    assert points() == {**POINTS_BOTH, "Ben": POINTS_BOTH["Ben"] + 1, "Eve": 2, "Finn": 0}
    run("import", season({SECOND: TWO}), "--remove", FIRST)
    assert points() == {**POINTS_TWO, "Eve": 2, "Finn": 0}


def test_a_night_that_another_file_has_too_is_not_removed(imported, run, season, night, nights):
    run("import", night(f"{FIRST}.csv", *ONE))
    run("import", season({SECOND: TWO, THIRD: THREE}))
    assert nights() == [FIRST, SECOND, THIRD]


def test_one_tab_or_night_of_a_file_removes_nothing(imported, run, season, nights):
    run("import", season({SECOND: TWO, THIRD: THREE}), "--night", THIRD)
    assert nights() == [FIRST, SECOND, THIRD]
    assert "night-left" in run("import", "season.csv", status=1).stderr


def test_a_removed_night_that_is_then_mended_is_offered_again(imported, run, season, nights):
    run("night", "remove", FIRST)
    run("import", season({FIRST: ONE_MENDED, SECOND: TWO}), status=1)
    run("import", "season.csv", "--replace")
    assert nights() == [FIRST, SECOND]


def test_what_was_imported_before_copies_were_kept(run, season, nights):
    run("import", season({FIRST: ONE, SECOND: TWO, THIRD: THREE}))
    log = Path("history/sheets.json")
    old = {"digest": "0", "nights": [FIRST, SECOND, THIRD], "shared": [], "change": 1}
    log.write_text(json.dumps({"season.csv": {**old, "is_in_doubt": False}}))
    run("night", "remove", FIRST)
    season({FIRST: ONE, THIRD: THREE})
    assert "night-left" in run("import", "season.csv", status=1).stderr
    run("import", "season.csv", "--remove", SECOND)
    assert nights() == [THIRD]


def test_another_files_marks_stay(run, sheet, rows):
    sheet('[[pools]]\nname = "Kitty"\nstake = 5\nplaces = [1]', name=STORED / "rules.toml")
    head = "Player,Game points,Kitty"
    bar = sheet(head, "Eve,12,x", "Finn,4,x", name=f"bar {FIRST}.csv")
    run("import", bar, sheet(head, "Ada,9,x", "Ben,7,", name=f"hall {FIRST}.csv"))
    run("import", sheet(head, "Ada,9,x", "Ben,7,x", name=f"hall {FIRST}.csv"), "--replace")
    assert [(row["player"], row["amount"]) for row in rows("money")] == [("Eve", 4 * 5)]


def test_a_column_left_out_of_one_sheet_is_read_in_another(run, sheet, figures):
    first = sheet("Player,Game points,Spread", "Ada,5,1", "Ben,4,2", name=f"{FIRST}.csv")
    run("import", first, "--column", "Spread=ignore")
    second = sheet("Name,Points,Wins,Spread", "Ada,0,0,-9", "Ben,2,1,9", name=f"{SECOND}.csv")
    run("import", second)
    assert figures("--night", SECOND)["Ben"]["spread"] == 9


def test_the_date_that_a_night_was_moved_from_is_free(run, night, points):
    run("import", night("tonight.csv", *ONE), "--date", SECOND)
    run("night", "move", SECOND, FIRST)
    run("import", night("tonight.csv", *TWO), "--date", SECOND)
    assert [points("--night", date) for date in (FIRST, SECOND)] == [POINTS_ONE, POINTS_TWO]


def test_a_date_is_mended_in_the_club_and_then_in_the_sheet(run, season, points):
    run("import", season({SECOND: ONE}))
    run("night", "move", SECOND, FIRST)
    run("import", season({FIRST: ONE, SECOND: TWO}))
    assert [points("--night", date) for date in (FIRST, SECOND)] == [POINTS_ONE, POINTS_TWO]


def test_one_files_new_date_leaves_another_files_games(run, season, points):
    bar = season({FIRST: ("Eve,Finn,100",)}, name="bar.csv")
    run("import", bar, season({FIRST: ONE}))
    run("import", season({SECOND: ONE}), "--replace")
    assert points("--night", FIRST) == {"Eve": 2, "Finn": 0}
    assert points("--night", SECOND) == POINTS_ONE


def test_next_seasons_week_1_is_not_last_seasons(run, sheet):
    week = sheet("Player,Week 1", "Ada,9", "Ben,4", "Cora,7", "Dev,2", name="league.csv")
    run("import", week, "--night-is", f"Week 1={FIRST}")
    run("season", "new", "2027-28")
    sheet("Player,Week 1", "Ada,3", "Ben,4", "Cora,5", "Dev,10", name="league.csv")
    assert "[undated-night]" in run("import", week, status=1).stderr


def test_a_new_night_under_last_weeks_date_is_offered_its_own(run, season, points):
    run("import", season({FIRST: ONE}))
    asked = run("import", season({FIRST: TWO}), status=1).stderr
    assert asked.index("It is another night") < asked.index("Bring the changes over")
    run("import", "season.csv", "--night-is", f"{FIRST}={SECOND}")
    assert points() == POINTS_BOTH
    assert "Already had" in run("import", "season.csv").stdout


def test_a_correction_comes_again_once_an_older_copy_is_put_back(run, season, points):
    run("import", season({FIRST: ONE}))
    stored = STORED / f"{FIRST}.csv"
    head, _, *rest = stored.read_text("utf-8").splitlines()
    stored.write_text("\n".join([head, *rest]), "utf-8")
    run("import", season({FIRST: ONE_MENDED}), "--replace")
    run("restore", stored.as_posix())
    run("import", "season.csv", "--replace")
    assert points() == {**POINTS_ONE, "Ben": 3}


def test_a_new_week_below_the_last_and_under_its_date_is_pointed_out(imported, run, season, said):
    told = said(run("import", season({FIRST: ONE, SECOND: (*TWO, *THREE)}), status=1))
    assert f"{SECOND} would go from 4 results to 8" in told
    assert "correct their date in the sheet" in told
    told = said(run("import", season({FIRST: ONE, SECOND: (*TWO, THREE[0])}), status=1))
    assert "correct their date" not in told


def test_another_night_is_offered_its_date_beside_a_correction(imported, run, season, said):
    told = said(run("import", season({FIRST: ONE_MENDED, SECOND: THREE}), status=1))
    assert f"{SECOND} is another night" in told


@pytest.mark.parametrize("hers", ["Ben,Cora,97", "Ben,Cora,96", "Ada,Cora,97"])
def test_a_game_with_a_name_corrected_here_and_a_peg_there_counts_once(
    imported, run, season, night, points, hers
):
    night(STORED / f"{FIRST}.csv", *ONE[:3], hers)
    run("import", season({FIRST: ONE_MENDED, SECOND: TWO}), "--replace")
    assert points() == POINTS_BOTH | {"Ben": POINTS_BOTH["Ben"] + 1}


def test_a_total_with_its_name_corrected_here_and_its_points_there_counts_once(run, sheet, points):
    head, others = "Player,Game points", ("Ben,7", "Cora,4")
    run("import", sheet(head, "Ada,9", *others, name=f"{FIRST}.csv"))
    run("players", "add", "Eve")
    stored = STORED / f"{FIRST}.csv"
    stored.write_bytes(stored.read_bytes().replace(b"Ada", b"Eve"))
    run("import", sheet(head, "Eve,10", *others, name=f"{FIRST}.csv"), "--replace")
    assert points() == {"Eve": 10, "Ben": 7, "Cora": 4}


def test_of_two_corrected_games_of_one_pair_the_sheet_changes_only_its_own(run, night, figures):
    run("import", night(f"{FIRST}.csv", "Ada,Ben,98", "Ada,Ben,100"))
    night(STORED / f"{FIRST}.csv", "Ada,Ben,89", "Ada,Ben,110")
    run("import", night(f"{FIRST}.csv", "Ada,Ben,98", "Ada,Ben,111"), "--replace")
    assert figures()["Ada"]["spread"] == (121 - 89) + (121 - 111)


def test_a_deleted_nights_marks_are_offered_for_no_other(run, book, sheet, rows, said):
    sheet('[[pools]]\nname = "Kitty"\nstake = 5\nplaces = [1]', name=STORED / "rules.toml")
    marks = [["Player", FIRST], ["Ada", "x"], ["Ben", "x"], ["Cora", ""], ["Dev", ""]]

    def workbook(weeks):
        games = [[date, *game.split(",")] for date in weeks for game in weeks[date]]
        results = [["Date", "Winner", "Loser", "Loser's score"], *games]
        return book({"Results": results, "Kitty": marks}, "season.xlsx")

    run("import", workbook({FIRST: ONE, SECOND: TWO}))
    told = said(run("import", workbook({SECOND: TWO}), status=1))
    assert told.count("question [") == told.count("question [night-left]") == 1
    run("import", "season.xlsx", "--remove", FIRST)
    run("import", workbook({SECOND: TWO, THIRD: THREE}))
    paid = [(row["player"], row["amount"]) for row in rows("money", "--night", SECOND)]
    assert paid == [("Dev", 4 * 5)]


@pytest.mark.parametrize("job", ["rename", "merge"])
@pytest.mark.parametrize("where", [(), ("--event", "Cup")])
def test_a_row_typed_twice_still_counts_once_under_a_new_name(run, night, points, job, where):
    once = ("--answer", f"Ben against Ada on {FIRST}=once")
    run("import", night(f"{FIRST}.csv", *ONE, ONE[0]), *where, *once)
    if job == "merge":
        run("players", "add", "Zoe")
    run("players", job, "Ada", "Zoe")
    run("import", f"{FIRST}.csv", *where, "--replace")
    assert points(*where)["Zoe"] == POINTS_ONE["Ada"]


def test_a_rename_changes_no_prize(run, sheet, rows):
    sheet('[[pools]]\nname = "Kitty"\nstake = 5\nplaces = [1]', name=STORED / "rules.toml")
    grid = sheet(f"Player,{FIRST},{SECOND}", "Ada,9,0", "Ben,7,5", "Cora,0,3", "Dev,4,8")
    zeros = ("--answer", f"0 of Ada on {SECOND}=played", "--answer", "0 in a grid=away")
    run("import", grid, *zeros)
    run("players", "rename", "Ada", "Zoe")
    assert [(row["player"], row["amount"]) for row in rows("money")] == [("Zoe", 15), ("Dev", 20)]
