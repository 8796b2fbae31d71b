"""Two sessions on one date are two nights, whichever comes first."""

import shutil

import pytest

from tests.built_once import built_once
from tests.importing.weeks import LEVEL, ONE, ONE_MENDED, POINTS_BOTH, STORED, THREE, TWO

pytestmark = pytest.mark.usefixtures("club")

DAY = "2026-11-10"
AFTERNOON, EVENING = f"{DAY} afternoon", f"{DAY} evening"


def stored_files():
    return sorted(path.name for path in STORED.glob("2*"))


@pytest.fixture
@built_once
def both(run, night):
    night(f"inbox/{AFTERNOON}.csv", *ONE)
    night(f"inbox/{EVENING}.csv", *TWO)
    run("import")


@pytest.mark.parametrize("order", [1, -1])
def test_a_lone_session_has_the_plain_date_until_a_second_comes(
    run, night, nights, points, files, order
):
    first, second = [(AFTERNOON, ONE), (EVENING, TWO)][::order]
    sheets = [night(f"{name}.csv", *games) for name, games in (first, second)]
    run("import", sheets[0])
    assert (nights(), stored_files()) == ([DAY], [f"{DAY}.csv"])
    alone = files()
    run("import", sheets[1])
    assert nights() == [AFTERNOON, EVENING]
    assert stored_files() == [f"{AFTERNOON} session.csv", f"{EVENING} session.csv"]
    assert points() == POINTS_BOTH
    assert "Already had" in run("import", sheets[0]).stdout
    run("undo")
    assert files() == alone


def test_a_session_is_corrected_by_itself(both, run, night, points):
    night(f"inbox/{AFTERNOON}.csv", *ONE_MENDED)
    assert f"Changed on {AFTERNOON}" in run("import", status=1).stderr
    run("import", "--replace")
    assert points() == {**POINTS_BOTH, "Ben": 5}


def test_a_sheet_with_no_word_corrects_a_lone_session(run, night, rows):
    run("import", night(f"{EVENING}.csv", *ONE))
    run("import", night(f"{DAY}.csv", *ONE_MENDED), "--replace")
    assert [(row["night"], row["session"]) for row in rows("night", "list")] == [(DAY, "evening")]


def test_a_sheet_with_no_word_is_asked_which_session_it_is(both, run, night, points, advised):
    assert f"Already had {AFTERNOON}" in run("import", night(f"{DAY}.csv", *ONE)).stdout
    refusal = run("import", night(f"{DAY} mended.csv", *ONE_MENDED), "--replace", status=1)
    run("import", f"{DAY} mended.csv", "--replace", *advised(refusal, f"It corrects {AFTERNOON}"))
    assert points() == {**POINTS_BOTH, "Ben": 5}


def test_a_word_in_a_name_does_not_part_it_from_a_night_with_none(run, night, nights, advised):
    run("import", night(f"{DAY}.csv", *ONE))
    refusal = run("import", night(f"{EVENING}.csv", *TWO), status=1)
    assert "night-differs" in refusal.stderr
    run("import", f"{EVENING}.csv", *advised(refusal, "It is another session"))
    assert nights() == [DAY, EVENING]


def test_a_session_is_learnt_when_its_sheet_comes_again_with_another(run, night, nights):
    run("import", night(f"{DAY}.csv", *ONE))
    run("import", night(f"{AFTERNOON}.csv", *ONE), night(f"{EVENING}.csv", *TWO))
    assert nights() == [AFTERNOON, EVENING]


def test_a_day_stored_as_one_night_is_had_until_it_is_replaced(run, night, nights, points):
    run("import", night(f"{DAY}.csv", *ONE, *TWO))
    sheets = night(f"{AFTERNOON}.csv", *ONE), night(f"{EVENING}.csv", *TWO)
    assert f"Already had {DAY}." in run("import", *sheets).stdout
    run("import", *sheets, "--replace")
    assert (nights(), points()) == ([AFTERNOON, EVENING], POINTS_BOTH)


def test_a_pick_follows_its_session(run, night, ranked, problems):
    run("import", night(f"{EVENING}.csv", *LEVEL))
    run("pick", "Cora", "Ada", "--night", DAY)
    run("import", night(f"{AFTERNOON}.csv", "Ada,Dev,95", "Cora,Ben,95"))
    assert ranked("--night", EVENING).startswith("1 Cora; 2 Ada")
    assert ranked("--night", AFTERNOON).startswith("1 Ada; 1 Cora")
    run("night", "remove", AFTERNOON)
    assert stored_files() == [f"{DAY}.csv"]
    assert ranked("--night", DAY).startswith("1 Cora; 2 Ada")
    assert problems() == []


@pytest.mark.parametrize("copy", [" (1)", " 2", "-DESKTOP", " (Pat's conflicted copy)"])
def test_a_sync_tools_copy_is_no_third_session(both, problems, copy):
    shutil.copy(STORED / f"{EVENING} session.csv", STORED / f"{EVENING} session{copy}.csv")
    assert [code for code, _ in problems()] == ["stray-sheet"]


def test_a_sessions_name_cannot_choose_its_file(both, run, night):
    run("import", night(f"{DAY}.csv", *THREE), "--session", "../7:30 Late?")
    assert f"{DAY} 7 30 late session.csv" in stored_files()


def test_a_finished_season_with_sessions_is_in_the_winners_log(both, run, night, rows):
    run("season", "new", "2027-28")
    assert "question" not in run("import", night("2027-09-02.csv", *THREE)).stderr
    assert rows("season", "list")[0]["nights"] == 2
    assert "question" not in run("standings").stderr


def test_a_sheet_that_names_its_session_is_first_offered_as_that(club, run, night):
    games = [f"Ada,Ben,{peg}" for peg in (100, 101, 102, 103)]
    run("import", night("2026-09-03.csv", *games))
    later = night("2026-09-03 evening.csv", *(f"Ben,Ada,{peg}" for peg in (95, 96, 97, 98)))
    asked = run("import", later, status=1).stderr
    assert asked.index("another session") < asked.index("wrong date") < asked.index("Bring the")
