import re
from pathlib import Path

import pytest

from cribsheets.core.problems import Stop
from cribsheets.core.request import Request
from cribsheets.draw.scoreboard import BoardReader, Scoreboard
from tests.nights import words
from tests.typist import NAMES, entry_rows, type_cells, type_round

FIRST, SECOND = Path("draw/entry-1.xlsx"), Path("draw/entry-2.xlsx")
NOTICE = "being checked"


@pytest.fixture
def board(run, sheet):
    run("draw", "--players", sheet(*NAMES[:6], name="players.txt"), "--seed", 1)
    board = Scoreboard(Path("draw"), None, Request())
    board.look()
    return board


def after_a_save(board):
    assert board.look() is None, "a file that has only just changed may be half saved"
    return board.look()


def page():
    return Path("draw/scoreboard.html").read_text(encoding="utf-8")


def ranked():
    return re.findall(r'>\d+=?</b><span class="name"><span>(\w+)</span></span><span', page())


def test_a_save_shows_the_ranking_who_is_still_playing_and_the_next_seats(board, rows):
    assert "Round 1 tables" in page()
    assert board.look() is None
    type_round(FIRST, 1, leave_out=[3])
    assert after_a_save(board).problems == []
    assert ranked() == [row["player"] for row in rows("standings", FIRST) if row["place"]]
    playing, coming = page().split("Still playing")[1].split("Round 2 tables")
    owing = entry_rows(FIRST)[2]
    assert {name for name in NAMES if name in playing} == {owing["Player 1"], owing["Player 2"]}
    assert all(name in coming for name in NAMES[:6])


def test_the_board_and_the_draw_carry_on_through_a_question(board, run, rows):
    type_round(FIRST, 1)
    type_cells(FIRST, 2, {"Note": "nearly unfinished"})
    assert rows("check", FIRST, status=1)[0]["code"] == "note-marks-nothing"
    news = after_a_save(board)
    assert [(p.code, p.stops) for p in news.problems] == [("note-marks-nothing", False)]
    assert (len(ranked()), NOTICE in page()) == (6, False)
    assert "note-marks-nothing" in run("draw", "--after", FIRST).stderr
    assert SECOND.exists()


def test_the_board_carries_on_while_an_earlier_result_is_owed(board):
    type_round(FIRST, 1, leave_out=[3])
    type_round(FIRST, 2)
    news = after_a_save(board)
    assert (news.problems, news.summary) == ([], "Showing 5 results from entry-1.xlsx.")


def test_a_mistake_or_half_a_file_keeps_the_last_good_ranking(board):
    type_round(FIRST, 1)
    after_a_save(board)
    good, whole = ranked(), FIRST.read_bytes()
    assert len(good) == 6
    type_cells(FIRST, 5, {"Score 1": 121, "Score 2": "9o"})
    assert [problem.place.spot for problem in after_a_save(board).problems] == ["cell G5"]
    assert (ranked(), NOTICE in page()) == (good, True)
    spoils = {"is damaged": lambda: FIRST.write_bytes(whole[:900]), NOTICE: FIRST.unlink}
    for notice, spoil in spoils.items():
        spoil()
        assert [problem.severity for problem in after_a_save(board).problems] == ["error"]
        assert (ranked(), notice in page()) == (good, True)
    FIRST.write_bytes(whole)
    after_a_save(board)
    assert (ranked(), NOTICE in page()) == (good, False)


def test_it_follows_the_newest_workbook_and_notices_typing_in_an_old_one(board, run):
    type_round(FIRST, 1)
    run("draw", "--after", FIRST)
    type_round(SECOND, 2)
    news = after_a_save(board)
    assert news.summary == "Showing 6 results from entry-2.xlsx."
    type_round(FIRST, 3)
    type_round(SECOND, 2)  # It is not the file that was saved last that counts.
    assert [problem.code for problem in after_a_save(board).problems] == ["older-entry"]
    assert "older workbook" in page()
    run("draw", "--after", "draw", "--old-scores", "leave")
    assert after_a_save(board).problems == []
    assert "older workbook" not in page()


def test_a_slip_before_any_good_ranking_shows_the_rows_that_are_sound(board):
    type_round(FIRST, 1)
    type_cells(FIRST, 2, {"Score 2": "9o"})
    Scoreboard(FIRST, None, Request()).look()
    assert (len(ranked()), "Provisional" in page()) == (4, True)


def test_a_page_that_cannot_be_replaced_just_now_is_tried_again(board, monkeypatch):
    def held_open(*_):
        raise PermissionError(13, "Permission denied")

    type_round(FIRST, 1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", held_open)
        assert [problem.code for problem in after_a_save(board).problems] == ["cannot-write"]
    assert ranked() == []
    board.look()
    assert len(ranked()) == 6


def test_it_warns_when_the_draw_had_other_rules(board):
    news = Scoreboard(FIRST, None, Request(rules="acc")).look()
    assert [problem.code for problem in news.problems] == ["other-rules"]


def test_what_no_save_could_mend_stops_it_at_once(run, sheet):
    assert "missing-file" in run("scoreboard", "nowhere", status=1).stderr
    with pytest.raises(Stop, match="cannot-write"):
        Scoreboard(Path(sheet("x")), Path("night.csv/in-a-file"), Request()).look()


def test_a_whole_night(run, rows, sheet, monkeypatch):
    """Draw, type, draw again for a latecomer, show the scoreboard, import, and rank."""
    run("init", ".", "--name", "Harbour Peggers")
    run("players", "import", sheet("Name", *NAMES[:6], name="members.csv"))
    run("draw", "--rounds", 3)
    type_round(FIRST, 1)
    run("draw", "--after", FIRST, "--players", sheet(*map(str.lower, NAMES[:6]), "Greta"))
    type_round(SECOND, 2)
    looks = iter(range(5))

    def between_looks(seconds):
        if (look := next(looks)) == 4:
            raise KeyboardInterrupt
        if look == 1:
            type_round(SECOND, 3)

    with monkeypatch.context() as patch:
        patch.setattr("time.sleep", between_looks)
        said = run("scoreboard", "draw").stderr
    assert re.findall(r"Showing (\d+) results", said) == ["6", "9"]
    assert "Harbour Peggers" in page()
    run("import", SECOND)
    games = [(row["Player 1"], row["Player 2"]) for row in entry_rows(SECOND) if row["Table"]]
    points = {name: 2 * [*map(min, games)].count(name) for name in NAMES[:7]}
    assert {row["player"]: row["points"] for row in rows("standings")} == points
    assert ranked() == [r["player"] for r in rows("standings", "--night", "last") if r["place"]]


def test_a_save_that_is_locked_for_a_moment_is_not_lost(board, monkeypatch):
    opened = Path.open

    def held(path, *args, **settings):
        if path.name == FIRST.name:
            raise PermissionError(13, "Permission denied")
        return opened(path, *args, **settings)

    type_round(FIRST, 1)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", held)
        (problem,) = after_a_save(board).problems
        assert board.look() is None, "the same trouble is told once"
    assert board.look().summary == "Showing 3 results from entry-1.xlsx."
    assert (len(ranked()), NOTICE in page()) == (6, False)
    assert board.look() is None
    assert problem.code == "unreadable-file"
    assert problem.remedy.count("OneDrive") == 1


@pytest.mark.parametrize(
    ("lines", "results", "shown"),
    [
        (
            ["Winner,Loser", "Ada,Ben", "Ada,Cyril"],
            2,
            "Games Average Wins 1 Ada 2 2.0 2 2= Ben 1 0.0 0",
        ),
        (
            ["Winner,Loser,Loser's score", "Ada,Ben,forfeit", "Cyril,Dora,100"],
            2,
            "Games Average Wins Spread 1 Cyril 1 2.0 1 +21 2 Ada 1 2.0 1 0",
        ),
        (
            ["Player,Game 1,Game 2", "Ada,121,80", "Ben,100,121"],
            2,
            "1 Ben 2 221 1 2 Ada 2 201 1 Ranked on pegs",
        ),
        (
            [
                "Date,Session,Winner,Loser,Loser's score",
                "2026-11-10,afternoon,Ada,Ben,100",
                "2026-11-10,evening,Ben,Ada,80",
            ],
            1,
            "10 November 2026, evening Ranking Games Average Wins Spread 1 Ben 1 3.0 1 +41",
        ),
    ],
)
def test_it_shows_what_a_sheet_gives_and_no_empty_column(sheet, here, lines, results, shown):
    news = BoardReader(Path(sheet(*lines)), Request()).read()
    assert news.summary.startswith(f"Showing {results} result")
    assert shown in words(news.html)
    assert [path.name for path in here.iterdir()] == ["night.csv"]
