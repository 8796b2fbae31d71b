"""The wall sheet's choices, and the club's logo and colour, from the desk and from a terminal."""

import json
from pathlib import Path

import pytest

from tests.nights import a_logo, words

LINE = "<b>No crib</b> next week"
PICTURE = "data:image/png"


@pytest.fixture
def no_reports():
    """Here the reports are written, as they are outside the tests."""


def report(name):
    return Path("reports", name).read_text("utf-8")


@pytest.fixture
def printed(home, client, desk):
    """The wall sheet's screen, after Print was pressed with her line and large print."""
    pressed = client.post("/print/wall", data={"form_key": desk.form_key, "line": LINE, "large": 1})
    assert pressed.status_code == 204
    return home.follow("Print for the wall")


def test_her_line_is_text_and_is_offered_again(printed):
    assert (printed.value("line"), printed.value("large")) == (LINE, "yes")
    sheet = printed.press("Update")
    assert LINE in sheet.text
    assert "Move" not in sheet.text and "Winners log" not in sheet.text


@pytest.mark.parametrize("since", ["another night", "a week"])
def test_a_line_that_may_be_stale_is_left_off_and_she_is_told(printed, run, since):
    if since == "another night":
        run("night", "remove", "last")
    else:
        noted = Path("history/wall.json")
        noted.write_text(json.dumps(json.loads(noted.read_text()) | {"on": "2020-01-01"}))
    screen = printed.again()
    assert (screen.value("line"), screen.value("large")) == ("", "yes")
    assert f"may be out of date: {LINE}" in screen.text
    assert LINE not in screen.press("Update").text


def test_in_a_terminal_her_line_lasts_until_the_next_change(riverside, run):
    assert "no pools" in run("report", "--line", LINE, "--prizes").stderr
    assert LINE in words(report("wall.html"))
    run("look", "--colour", "7A1F2B")
    assert "No crib" not in report("wall.html")
    assert "--colour: #7a1f2b" in report("wall.html")
    assert "Shorten it" in run("report", "--line", "a" * 161, status=1).stderr
    assert "colour cannot be" in run("look", "--colour", "red;}", status=1).stderr


def test_a_logo_is_chosen_removed_and_brought_back(home, run):
    refused = home.follow("Settings").drop("badge.svg", "<svg/>")
    assert "not a picture" in refused.notice and not Path("logo.png").exists()
    saved = refused.drop("badge.png", data=a_logo())
    assert saved.html.xpath("//img[@class='logo']/@src")[0].startswith(PICTURE)
    assert PICTURE in home.follow("Print for the wall").press("Update").response.text
    assert not saved.press("Remove the logo").html.xpath("//img[@class='logo']")
    run("undo")
    assert Path("logo.png").exists()


def test_each_page_holds_the_logo_once(riverside, run):
    Path("badge.png").write_bytes(a_logo())
    run("look", "--logo", "badge.png")
    run("cards")
    run("awards")
    for name in ("wall", "standings", "score-cards", "player-cards", "certificates"):
        assert report(f"{name}.html").count(PICTURE) == 1
        assert 'class="logo"' in report(f"{name}.html")


def test_a_damaged_logo_stops_nothing(home, run):
    Path("logo.png").write_bytes(a_logo()[:40])
    assert "cannot be used as a logo" in run("report").stderr
    assert "Cyril" in report("wall.html") and PICTURE not in report("wall.html")
    settings = home.follow("Settings")
    assert "cannot be used as a logo" in settings.text
    assert "cannot be used" not in settings.press("Remove the logo").text
