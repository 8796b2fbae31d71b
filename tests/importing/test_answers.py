"""Questions as data, the prompt that asks them, and what a club remembers."""

import shutil
from pathlib import Path

import pytest

from cribsheets.cli.import_ import offered
from cribsheets.club.settings import read_settings
from cribsheets.core.problems import Stop, blockers_in
from cribsheets.core.request import Request
from cribsheets.importing.import_ import plan_import, store_import
from cribsheets.importing.undoing import recent_changes, undo_last
from tests.importing.weeks import (
    ONE,
    ONE_MENDED,
    POINTS_BOTH,
    POINTS_ONE,
    POINTS_TWO,
    STORED,
    SUMMARY,
    THREE,
    TWO,
)

GAMES = "Winner,Loser,Loser's score"
GRID = ("Player,2026-09-03,2026-09-10,Total", "Ada,12,7,19", "Ben,9,4,13", "Cora,0,14,14")
FORMAT_1 = Path(__file__).parents[1] / "club" / "format-1"


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_plan_writes_nothing_and_says_what_would_be_stored(club, run, night):
    run("import", night("2026-09-03.csv", *ONE))
    night("inbox/2026-09-10.csv", *TWO, "Quentin,Ada,120")
    before = everything()
    plan = plan_import(Request())
    assert everything() == before
    assert (plan.is_ready, plan.new_players) == (True, ["Quentin"])
    assert set(plan.files) == {"players.csv", "seasons/2026-27/2026-09-10.csv"}
    assert plan.ranking_of(plan.nights[0]).rows[0].name == "Dev"
    after = {row.name: row.totals.points for row in plan.after.ranking.rows}
    assert after == {**POINTS_BOTH, "Quentin": 2}


@pytest.mark.parametrize(
    "path", ["inbox/2026-09-10.csv", "inbox/2026-09-17.csv", STORED / "2026-09-03.csv"], ids=str
)
def test_a_plan_that_is_out_of_date_is_refused(club, run, night, files, path):
    run("import", night("2026-09-03.csv", *ONE))
    night("inbox/2026-09-10.csv", *TWO)
    seen = plan_import(Request())
    night(path, *THREE)
    before = files()
    for plan in (seen, plan_import(Request())):
        with pytest.raises(Stop, match="out-of-date"):
            store_import(plan, seen.token)
    assert files() == before


def test_a_second_click_neither_imports_nor_undoes_twice(club, run, night):
    run("players", "add", "Ada")
    night("inbox/2026-09-03.csv", *ONE)
    plan = plan_import(Request())
    store_import(plan)
    number = recent_changes(Request())[0].change.number
    with pytest.raises(Stop, match="out-of-date"):
        store_import(plan)
    undo_last(Request(), number)
    with pytest.raises(Stop, match="out-of-date"):
        undo_last(Request(), number)
    changes = [(past.change.number, past.is_undone) for past in recent_changes(Request())]
    assert changes == [(2, True), (1, False)]


QUESTIONS = {
    "undated-night": {"Nov 3": (GAMES, *THREE)},
    "undated-night, like a stored one": {"tonight": (GAMES, *ONE_MENDED)},
    "night-differs": {"2026-09-03": (GAMES, *THREE), "2026-09-17": (GAMES, "Ada,Ben,101")},
    "repeated-night": {"2026-09-17": (GAMES, *ONE_MENDED)},
    "summary-night": {"2026-09-17": SUMMARY},
    "new-name": {"2026-09-17": (GAMES, "Corra,Ben,101")},
    "ambiguous-date": {"tonight": (f"Date,{GAMES}", "10/11/2026,Ada,Ben,101")},
    "date-in-another-season": {"2026-03-05": (GAMES, "Ada,Ben,101")},
    "date-in-finished-season": {"2026-03-07": (GAMES, "Ada,Ben,101")},
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_answer_settles_its_question(club, run, night, sheet, name):
    night("seasons/2025-26/2026-03-05.csv", "Ada,Ben,71")
    night("seasons/2025-26/2026-03-12.csv", "Ben,Ada,72")
    Path("seasons/2025-26/rules.toml").touch()
    run("import", night("2026-09-03.csv", *ONE), night("2026-09-10.csv", *TWO))
    for stem, lines in QUESTIONS[name].items():
        sheet(*lines, name=f"inbox/{stem}.csv")
    problem = blockers_in(plan_import(Request()).problems)[0]
    assert name.startswith(problem.code)
    assert offered(problem)
    blanks = {"YYYY-MM-DD": "2026-09-24", "NAME": "evening"}
    for answer in problem.answers:
        filled = answer.filled(blanks[blank.split()[-1]] for blank in answer.blanks)
        plan = plan_import(Request().answered(filled))
        assert problem.code not in [left.code for left in blockers_in(plan.problems)], answer


def test_the_likely_year_is_offered(club, terminal, run, night, nights, said):
    night("inbox/Nov 3.csv", *ONE)
    night("inbox/Jan 2.csv", *TWO)
    assert "1. It is 3 November 2026" in said(run("import", input="all\n\n"))
    assert nights() == ["2026-11-03", "2027-01-02"]


def test_a_date_order_is_kept(club, terminal, run, sheet, nights):
    sheet(f"Date,{GAMES}", "11/3/2026,Ada,Ben,100", name="inbox/a.csv")
    run("import", "--date-order", "dmy")
    assert read_settings(club).date_order == "dmy"
    run("undo")
    told = run("import", input="2\n").stderr
    assert "2. It is 3 November 2026" in told
    sheet(f"Date,{GAMES}", "11/10/2026,Ada,Ben,101", name="inbox/b.csv")
    run("import")
    assert nights() == ["2026-11-03", "2026-11-10"]


@pytest.mark.parametrize(("typed", "earned"), [("1", 9), ("2", 6), ("9\n4\n1", 8)])
def test_changes_to_several_nights_are_one_question(
    club, terminal, run, night, points, typed, earned
):
    days = ("03", "10", "17")
    run("import", *(night(f"inbox/2026-09-{d}.csv", f"Ada,Ben,{100 + int(d)}") for d in days))
    for day in days:
        night(f"inbox/2026-09-{day}.csv", f"Ada,Ben,{70 + int(day)}")
    night("inbox/2026-09-24.csv", "Ben,Ada,99")
    run("import", input=f"{typed}\n")
    assert points()["Ada"] == earned


def test_nothing_is_asked_while_a_sheet_must_be_mended(club, terminal, run, sheet, files):
    before = files()
    sheet(f"Date,{GAMES}", "11/3/2026,Ada,Ben,100", name="inbox/a.csv")
    sheet(GAMES, "Ada,Ben,121", name="inbox/2026-09-03.csv")
    assert "Which is it?" not in run("import", status=1).stderr
    assert files() == before


def test_a_blanket_answer_is_remembered_only_for_what_it_settled(club, run, night, problems):
    run("import", night("2026-09-03.csv", "Ada,Guest,100"), "--accept", "all")
    assert problems() == []
    assert "question" not in run("import", night("2026-09-10.csv", "Guest,Ada,99")).stderr
    assert "Unknown" in run("import", night("2026-09-17.csv", "Ada,Unknown,98"), status=1).stderr


def test_an_answer_goes_with_its_night_and_not_with_its_files_name(club, run, night, problems):
    night("tonight.csv", *ONE, ONE[0])
    told = run("import", "tonight.csv", "--date", "2026-09-03", "--accept", "identical-rows")
    assert "question" not in told.stderr
    run("night", "move", "last", "2026-09-04")
    assert problems() == []
    night("tonight.csv", *TWO, "Ada,Ben,99", "Ada,Ben,99")
    assert "identical-rows" in run("import", "tonight.csv", "--date", "2026-09-10", status=1).stderr


def test_a_row_that_was_left_out_stays_out(club, run, sheet, points, advised):
    sheet(*GRID, "Kitty,15,15,", name="inbox/grid.csv")
    run("import", *advised(run("import", status=1), "It is not a player"))
    assert "Nothing new" in run("import", "inbox/grid.csv").stdout
    assert points("inbox/grid.csv") == points() == {"Ada": 19, "Cora": 14, "Ben": 13}


def test_a_layout_that_was_told_is_remembered(club, run, night, sheet, nights, remembered):
    run("import", night("2026-09-03.csv", *ONE))
    sheet("Name,Score", "Ada,2", "Ben,7", "Cora,0", name="inbox/Hall 2026-09-10.csv")
    assert "table-in-doubt" in run("import", status=1).stderr
    run("import", "--layout", "totals")
    sheet("Name,Score", "Ada,5", "Ben,14", "Dev,2", name="inbox/Hall 2026-09-17.csv")
    run("import")
    assert nights() == ["2026-09-03", "2026-09-10", "2026-09-17"]
    assert list(remembered()["layouts"].values()) == ["totals"]


def test_a_new_clubs_first_sheet_is_not_doubted_when_it_grows(club, run, sheet, points):
    sheet("Name,Sept", "Dot,14", "Marge,21", name="inbox/months.csv")
    run("import")
    sheet("Name,Sept,Oct", "Dot,14,21", "Marge,21,18", name="inbox/months.csv")
    run("import")
    assert points() == {"Marge": 39, "Dot": 35}


def test_which_bob_holds_for_one_night(club, run, sheet, points, rows):
    run("players", "add", "Bob Kerr")
    run("players", "add", "Bob Tate")
    lines = [f"Date,{GAMES}", "2026-09-03,Bob,Ada,100"]
    sheet(*lines, name="inbox/season.csv")
    assert "From now on" not in run("import", "--same", "Bob=Bob Kerr").stdout
    sheet(*lines, "2026-09-10,Bob,Ada,80", name="inbox/season.csv")
    assert run("import", status=1).stderr.count("question [which-member]") == 1
    run("import", "--same", "Bob=Bob Tate")
    assert points() == {"Bob Tate": 3, "Bob Kerr": 2, "Ada": 0}
    assert "Bob" not in Path("players.csv").read_text("utf-8-sig").replace("Bob ", "")


def test_damaged_answers_are_named(club, run, sheet):
    sheet('{"accepted": [1]}', name="answers.json")
    assert "answers.json: error [bad-settings]" in run("standings", status=1).stderr


@pytest.fixture
def old_club(here, no_reports):
    shutil.copytree(FORMAT_1, here, dirs_exist_ok=True)
    return here


def test_a_format_1_club_has_its_own_sheets_already(old_club, run, files):
    before = files()
    told = run("import", *sorted(Path("inbox").glob("2026*")))
    assert "Already had 2026-09-03 and 2026-09-10." in told.stdout
    assert files() == before


def test_figures_that_format_1_did_not_keep_are_no_difference(club, run, sheet):
    stored = ("Player,Game points,Wins,Spread", "Ada,5,2,40", "Ben,0,0,-40")
    sheet(*stored, name=STORED / "2026-09-03.csv")
    typed = [f"{line},{skunks}" for line, skunks in zip(stored, ("Skunks", 1, 0), strict=True)]
    assert "Already had" in run("import", sheet(*typed, name="2026-09-03.csv")).stdout
    assert "Replaced" in run("import", "2026-09-03.csv", "--night", "last", "--replace").stdout


@pytest.mark.parametrize(("typed", "stands"), [("n", POINTS_ONE), ("y", POINTS_TWO)])
def test_yes_and_no_mean_the_same_whichever_answer_is_first(
    club, terminal, run, night, points, typed, stands
):
    run("import", night("2026-09-03.csv", *ONE))
    asked = run("import", night("inbox/2026-09-03.csv", *TWO), input=f"{typed}\n")
    assert "1. It is another night" in asked.stderr
    assert points() == stands


def test_a_newcomer_who_is_marked_as_a_guest_has_no_place_in_the_season(club, run, night, figures):
    run(
        "import",
        night("2026-09-03.csv", "Pete Young (guest),Ada,100", "Ada,Lloyd-Guest,99"),
        "--accept",
        "all",
    )
    places = {player: row["place"] for player, row in figures().items()}
    assert places == {"Ada": 1, "Lloyd-Guest": 2, "Pete Young (guest)": None}
