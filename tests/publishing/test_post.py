"""The picture and the text for a chat."""

from pathlib import Path

import pytest
from PIL import Image
from PIL.ImageChops import difference

from cribsheets.output.look import Look
from cribsheets.output.table import Column, Table
from cribsheets.publishing.picture import picture_of
from cribsheets.publishing.post import chat_text, picture_words
from tests.nights import LONG_NAME, THREE_NIGHTS, names, random_games, report_of

HEAD = "Date,Winner,Loser,Loser's score"
PICTURE, TEXT = Path("reports/standings.png"), Path("reports/standings.txt")


def test_the_text_has_the_last_nights_leaders_and_the_seasons(run, sheet):
    shown = run("share", sheet(*THREE_NIGHTS)).stdout
    # On the last night Cyril won his one game, and Ben and Dora one of two each.
    # Ben's spread was +10 - 30, and Dora's -10 + 2.
    assert TEXT.read_text("utf-8").splitlines() == [
        "Results for 17 September 2026",
        "1st Cyril, 2 points in 1 game",
        "2nd Dora, 2 points in 2 games",
        "3rd Ben, 2 points in 2 games",
        "",
        "Season standings, after 3 nights",
        "1st Ben, 9 game points",
        "2nd Cyril, 6 game points",
        "3rd Ada, 5 game points",
        "4th Dora, 2 game points",
    ]
    assert shown.strip() == TEXT.read_text("utf-8").strip()
    assert Image.open(PICTURE).width == 1080


def test_an_earlier_night_comes_with_the_season_as_it_stood(run, sheet):
    shown = run("share", sheet(*THREE_NIGHTS), "--night", "2026-09-10").stdout
    assert "Results for 10 September 2026" in shown
    assert "after 2 nights\n1st Ben, 7 game points" in shown


def test_the_picture_has_five_of_the_night_and_ten_of_the_season(tmp_path):
    report = report_of(tmp_path, random_games(names(60), 3))
    _, _, (night, season) = picture_words(report)
    assert [row.cells[1].value for row in season.written] == [
        row.name for row in report.ranking.rows[:10]
    ]
    assert len(night.rows) == 5
    assert "60 players in all" in season.caption


def test_of_those_who_share_a_place_all_are_shown_or_none(tmp_path):
    def first_lines(level):
        players = names(2 * level)
        games = [
            f"2026-09-03,{a},{b},100" for a, b in zip(players[::2], players[1::2], strict=True)
        ]
        return chat_text(report_of(tmp_path, [HEAD, *games])).splitlines()[1:]

    assert [line.split()[0] for line in first_lines(7)] == ["1st="] * 7
    assert first_lines(11) == ["11 share 1st place."]


@pytest.mark.parametrize("name", ["Zoë Łuk", "Nguyễn Hằng", "Σοφία", "Юрий", LONG_NAME, "W" * 100])
def test_a_name_is_drawn_within_its_own_room(run, sheet, name):
    def picture(winner):
        run("share", sheet(HEAD, f"2026-09-03,{winner},Ben,100"))
        return Image.open(PICTURE).copy()

    left, top, right, bottom = difference(picture(name), picture("I")).getbbox()
    assert left > 100
    assert right < 720
    assert bottom - top <= 76


@pytest.mark.parametrize("name", ["李明", "محمد", "🎉"])
def test_a_script_that_the_font_lacks_gets_a_message_and_no_old_picture(run, sheet, name):
    run("share", sheet(*THREE_NIGHTS))
    refused = run("share", sheet(HEAD, f"2026-09-24,{name},Ben,100"), status=1)
    assert "[cannot-draw]" in refused.stderr
    assert name.split()[0] in refused.stderr
    assert not PICTURE.exists()
    assert f"1st {name}" in TEXT.read_text("utf-8")
    run("share", sheet(*THREE_NIGHTS))
    assert PICTURE.exists()


def test_a_sign_that_the_font_lacks_is_left_out(run, sheet):
    def picture(winner):
        run("share", sheet(HEAD, f"2026-09-03,{winner},Ben,100"))
        return PICTURE.read_bytes()

    assert picture("Ada ♣️🎉") == picture("Ada")


def test_a_minus_is_drawn_as_a_dash_since_the_font_has_none():
    def picture(spread):
        columns = [Column("Place"), Column("Player"), Column("Spread")]
        return picture_of("Club", [], [Table("Night", columns, [["1", "Ada", spread]])], Look())

    assert picture("-7") == picture("–7") != picture("−7")


@pytest.mark.parametrize("command", ["share", "site", "report", "awards"])
@pytest.mark.parametrize("out", ["inbox", "seasons/2026-27", "seasons/web", "history/x"])
def test_nothing_is_written_among_the_clubs_records(club, run, command, out):
    assert "is the club's own" in run(command, "--out", out, status=2).stderr


@pytest.mark.parametrize("hers", [PICTURE, TEXT])
def test_a_file_that_she_has_changed_is_not_replaced(run, sheet, hers):
    run("share", sheet(*THREE_NIGHTS))
    run("share", sheet(*THREE_NIGHTS[:5]))
    hers.write_bytes(changed := hers.read_bytes() + b"See you on Thursday")
    assert "[would-overwrite]" in run("share", sheet(*THREE_NIGHTS), status=1).stderr
    assert hers.read_bytes() == changed
