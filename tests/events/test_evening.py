"""An event's draw, typing and phones, which are apart from a club night's on the same date."""

import datetime
import shutil
from pathlib import Path

import pytest

from cribsheets.core.request import Request
from cribsheets.draw.entry_books import entry_csv, rows_in
from cribsheets.draw.old_scores import move_scores
from cribsheets.draw.scoreboard import BoardReader
from cribsheets.seasons.events import new_event
from tests.desk.conftest import client, desk, documents, launched, stranger, visit  # noqa: F401

DAY, CUP = str(datetime.date.today()), "Spring Cup"
OWN = Path("draw/2026-27", CUP, DAY)
ENTERED = ["Ada", "Ben", "Cyril", "Dot"]


@pytest.fixture
def cup(club, sheet):
    sheet("Name", *ENTERED, "Eve", "Fay", name="players.csv")
    new_event(Request(games_per_night=1), CUP, "qualifying", ENTERED)


@pytest.fixture
def screen(cup, desk, visit):  # noqa: F811
    desk.open_club(Path.cwd())
    return visit(f"/events/one?event=2026-27/{CUP}")


def play(folder, first=None):
    """The folder's sheet, once seat 1 has won each game by 21, but for what `first` says."""
    sheet = move_scores(folder, True, Request())
    games = [row | {"Score 1": 121, "Score 2": 100} for row in rows_in(sheet)]
    sheet.write_bytes(entry_csv([games[0] | (first or {}), *games[1:]]))
    return sheet


def test_a_draw_seats_the_entries_and_goes_on_in_the_event(cup, rows):
    assert sorted(seat["player"] for seat in rows("draw", "--event", CUP)) == ENTERED
    play(OWN)
    assert {seat["round"] for seat in rows("draw", "--after", OWN)} == {2}
    assert all(CUP in (OWN / page).read_text("utf-8") for page in ("seating.html", "cards.html"))
    assert CUP in BoardReader(OWN, Request()).read().html
    assert list(Path("draw").iterdir()) == [Path("draw/2026-27")]


def test_its_sheet_is_asked_about_and_is_not_compared_with_the_club_nights(cup, run, said, points):
    run("draw", "--out", f"draw/{DAY}", "--rounds", 1)
    play(Path("draw", DAY))
    run("draw", "--event", CUP)
    play(OWN)
    shutil.copy(move_scores(OWN, False, Request()), "copy.xlsx")
    asked = said(run("import", "copy.xlsx", status=1))
    assert "event-or-night" in asked
    assert "other-rules" not in asked
    assert asked.index(f"It is the event {CUP}") < asked.index("It belongs in season")
    run("import", "copy.xlsx", "--event", CUP)
    assert sorted(points("--event", CUP).values()) == [0, 0, 2, 2]
    assert not list(Path("seasons/2026-27").glob(f"{DAY}*"))


def test_the_desk_takes_it_from_the_draw_to_the_ranking(screen, desk):  # noqa: F811
    form = screen.follow("Seat the room")
    _, fields = form.form("Make the draw")
    assert (fields.getlist("here"), fields["move"]) == (ENTERED, "rotate")
    evening = form.press("Make the draw")
    assert screen.follow("Seat the room").heading == evening.heading
    assert screen.visit("/evening").heading == "Who has come?"
    phones = evening.follow("Phones at the tables")
    phones.press(phones.buttons[0], address="127.0.0.1")
    assert desk.phones.is_on
    play(OWN)
    assert "Go on typing" not in screen.visit("/scores").text
    home = screen.visit("/")
    assert f"{CUP}, " in home.text
    stored = home.follow("Go on typing").follow("Check and store").store_tonight()
    assert stored.heading == CUP
    assert Path(f"seasons/2026-27/{CUP}/{DAY}.csv").exists()
    assert not desk.phones.is_on
    assert "Import the night" not in home.again().text


def test_scores_typed_with_no_draw_are_the_events_too(screen, run, said):
    paper = screen.follow("Type the scores").press("Start typing", paper="slips")
    paper.press("Save the line", winner="Ada", loser="Ben", peg="100")
    assert "Go on typing" in screen.follow("Type the scores").text
    assert f"It is the event {CUP}" in said(run("import", OWN / "entry-1.csv", status=1))


@pytest.mark.parametrize("how", ["drawn", "slips", "totals"])
def test_a_copy_of_what_was_typed_is_known_by_its_games(screen, run, said, sheet, how):
    if how == "drawn":
        run("draw", "--event", CUP)
        play(OWN)
    else:
        paper = screen.follow("Type the scores").press("Start typing", paper=how)
        if how == "slips":
            paper.press("Save the line", winner="Ada", loser="Ben", peg="100")
        else:
            paper = paper.press("Save the line", Player="Ada", Wins="1", **{"Game points": "2"})
            paper.press("Save the line", Player="Ben", Wins="0", **{"Game points": "0"})
    Path("inbox/copy.csv").write_bytes(max(OWN.glob("entry*.csv")).read_bytes())
    for named in ((), ("inbox/copy.csv",)):
        assert f"It is the event {CUP}" in said(run("import", *named, status=1))
    run("import", sheet("Winner,Loser,Loser's score", "Eve,Fay,99", name=f"{DAY}.csv"))


def test_fixed_pairs_are_offered_as_they_entered(screen):
    new_event(Request(), "Doubles", "qualifying", ["Ada & Ben", "Cyril & Dot"])
    _, fields = screen.visit("/evening?event=/doubles").form("Make the draw")
    assert sorted(fields["others"].strip().splitlines()) == ["Ada & Ben", "Cyril & Dot"]
    assert fields["table_size"] == "4"


@pytest.mark.parametrize("move", ["up", "rotate"])
def test_a_draw_goes_on_after_a_ruling_and_keeps_it(cup, run, figures, move):
    run("draw", "--event", CUP, "--move", move)
    ruled = rows_in(play(OWN, {"Score 2": "101 or 106", "Note": "ruling"}))[0]
    run("draw", "--after", OWN)
    after = OWN / "entry-3.csv"
    assert rows_in(after)[0] == ruled
    ranked = figures(after, "--event", CUP)
    assert [ranked[ruled[seat]]["spread"] for seat in ("Player 1", "Player 2")] == [15, -20]
