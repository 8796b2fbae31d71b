"""Scores that are typed in an older workbook, or that a new draw would displace."""

import shlex
import shutil
from pathlib import Path

import pytest

from cribsheets.draw.entry_books import NOTES, newest_entry, scores_left_out
from tests.typist import NAMES, entry_rows, type_cells, type_round

FOLDER = Path("draw")
FIRST, SECOND, THIRD = (FOLDER / f"entry-{number}.xlsx" for number in (1, 2, 3))


@pytest.fixture
def draw(run, sheet):
    def draw(players, *options, status=0):
        listed = sheet(*NAMES[:players], name="players.txt")
        return run("draw", "--players", listed, "--seed", 1, *options, status=status).stderr

    return draw


@pytest.fixture
def begun(draw):
    draw(6, "--rounds", 3, "--date", "2026-09-17")
    type_round(FIRST, 1)


def results(book):
    cells = ("Round", "Player 1", "Score 1", "Player 2", "Score 2")
    return {tuple(row[cell] for cell in cells) for row in entry_rows(book) if row["Score 1"]}


def left_out():
    return [Path(problem.file) for problem in scores_left_out(newest_entry(FOLDER))]


def command_after(label, said):
    (line,) = (line for line in said.splitlines() if label in line)
    return shlex.split(line.split("run cribsheets ")[1].replace("\\", "/"))


@pytest.mark.parametrize("players", [4, 6, 7, 8])
@pytest.mark.parametrize("tables_to_come", [(), (2, 3)])
def test_scores_in_the_old_workbook_are_brought_over(
    begun, draw, run, rows, players, tables_to_come
):
    draw(players, "--after", FOLDER)
    type_round(FIRST, 2, leave_out=tables_to_come)
    before = SECOND.read_bytes()
    said = run("draw", "--after", FOLDER, status=1).stderr
    assert left_out() == [FIRST]
    run(*command_after("Bring them over", said))
    assert (left_out(), results(THIRD), SECOND.read_bytes()) == ([], results(FIRST), before)
    assert {row["code"] for row in rows("check", THIRD)} <= {"not-played", "unequal-games"}
    second = [row for row in entry_rows(THIRD) if row["Round"] == 2]
    seated = [row[seat] for row in second for seat in ("Player 1", "Player 2")]
    assert sorted(set(seated) - {"sat out"}) == NAMES[: max(players, 6)]


def test_scores_typed_in_both_are_all_kept(begun, run):
    run("draw", "--after", FOLDER)
    type_round(FIRST, 2, leave_out=[1])
    type_round(SECOND, 2, leave_out=[2, 3])
    type_cells(SECOND, 6, {"Paid": "yes"})
    type_cells(FIRST, 12, {"Big hands": "Ada 29"})
    run("draw", "--after", FOLDER, "--old-scores", "bring")
    assert results(THIRD) == results(FIRST) | results(SECOND)
    assert (entry_rows(THIRD)[4]["Paid"], entry_rows(THIRD)[-1]["Big hands"]) == ("yes", "Ada 29")


def test_a_correction_counts_as_left_out_only_in_the_old_workbook(begun, run):
    run("draw", "--after", FOLDER)
    type_cells(SECOND, 2, {"Score 1": 121, "Score 2": 70})
    type_cells(FIRST, 2, {})
    assert left_out() == []
    type_cells(FIRST, 3, {"Score 1": 121, "Score 2": "8o"})
    (problem,) = scores_left_out(SECOND)
    assert "8o (it would take the place of Round 1" in problem.found
    run("draw", "--after", FOLDER, "--old-scores", "bring")
    assert [row["Score 2"] for row in entry_rows(THIRD)[:2]] == [70, "8o"]


@pytest.mark.parametrize("has_notes", [True, False])
def test_typing_them_again_settles_it(begun, run, has_notes):
    run("draw", "--after", FOLDER)
    if not has_notes:
        (FOLDER / NOTES).write_text("[cut short")
    type_round(FIRST, 2)
    assert left_out() == [FIRST]
    type_round(SECOND, 2)
    assert left_out() == []


def test_leaving_them_out_does_not_cover_what_is_typed_later(begun, run):
    run("draw", "--after", FOLDER)
    type_round(FIRST, 2)
    run("draw", "--after", FOLDER, "--old-scores", "leave")
    assert (left_out(), THIRD.exists()) == ([], False)
    type_round(FIRST, 3)
    assert left_out() == [FIRST]


def test_an_older_workbook_or_a_stale_copy_lacks_the_newest_scores(begun, run, here):
    run("draw", "--after", FOLDER)
    copy = Path(shutil.copy(SECOND, "copy.xlsx"))
    assert scores_left_out(copy, here) == []
    type_round(SECOND, 2)
    for sheet in (FIRST, copy):
        (problem,) = scores_left_out(sheet, here)
        assert "entry-2.xlsx, has 3 rows that this one lacks" in problem.found


@pytest.mark.parametrize("command", ["standings", "money", "awards", "news"])
def test_nothing_is_told_of_a_workbook_that_lacks_scores(begun, run, command):
    run("draw", "--after", FOLDER)
    type_round(SECOND, 2)
    refused = run(command, FIRST, status=1)
    assert refused.stdout == ""
    assert "has 3 rows that this one lacks" in " ".join(refused.stderr.split())


def test_scores_in_a_synced_folders_second_copy_are_asked_about(begun, run):
    copy = Path(shutil.copy(FIRST, FOLDER / "entry-1-LAPTOP.xlsx"))
    assert scores_left_out(FIRST) == []
    type_round(copy, 2)
    assert "entry-1-LAPTOP.xlsx, has 3 rows" in " ".join(
        run("check", FIRST, status=1).output.split()
    )


def test_a_new_draw_asks_before_it_displaces_scores_and_can_be_undone(begun, draw, run):
    assert "--old-scores leave" in draw(8, "--date", "2026-09-17", status=1)
    assert not SECOND.exists()
    said = draw(8, "--date", "2026-09-17", "--old-scores", "leave")
    assert (results(SECOND), left_out()) == (set(), [])
    run(*command_after("To go back", said))
    assert (entry_rows(THIRD), left_out()) == (entry_rows(FIRST), [])
    assert NAMES[7] not in (FOLDER / "cards.html").read_text(encoding="utf-8")


def test_next_week_goes_into_the_same_folder(begun, draw):
    assert "2026-09-17 has scores here" in draw(6, "--date", "2026-09-18", "--rounds", 1)
    type_round(SECOND, 1)
    assert "older-entry" not in draw(6, "--date", "2026-09-24")
    type_round(FIRST, 2)
    assert left_out() == []


def test_a_damaged_workbook_is_asked_about_and_shuts_nobody_out(begun, draw, run):
    run("draw", "--after", FOLDER)
    FIRST.write_bytes(b"PK")
    run(*command_after("Go on without it", run("draw", "--after", FOLDER, status=1).stderr))
    assert left_out() == []
    SECOND.write_bytes(b"PK")
    assert "may have scores" in " ".join(draw(6, "--date", "2026-09-17", status=1).split())
    draw(6, "--date", "2026-09-17", "--old-scores", "leave")
    assert left_out() == []


@pytest.mark.parametrize("command", ["check", "standings", "report", "import"])
def test_nothing_is_ranked_or_stored_without_them(club, begun, run, command):
    run("draw", "--after", FOLDER)
    type_round(FIRST, 2)
    run(*command_after("Bring them over", run(command, SECOND, status=1).output))
    assert "entry-3.xlsx" in run(command, SECOND, status=1).output
    run(command, THIRD)
