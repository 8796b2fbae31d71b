import re
from pathlib import Path

import lxml.html
import pytest

from tests.browser import printed
from tests.nights import names, random_games, words
from tests.records.clubs import keep_club, two_seasons, write

PAGE = Path("reports/players.html")


def sheets():
    """Each member's part of the page, by name."""
    parts = PAGE.read_text("utf-8").split("<article")[1:]
    return {words(re.search(r"<h1.*?</h1>", part)[0]): part for part in parts}


def table_rows(sheet, title):
    """The headings and the rows of a section, whose table may be set in several parts."""
    section = lxml.html.fromstring(sheet).xpath("//section[contains(h2, $title)]", title=title)[0]
    rows = [section.find(".//thead/tr"), *section.iterfind(".//tbody/tr")]
    return [[cell.text or "" for cell in row] for row in rows]


def test_a_members_page_has_their_whole_record(run):
    roster = [
        "Name,Email,Brought forward",
        "Ada,ada@example.org,1000",
        "Ben",
        "Cyril",
        "Dot",
        "Eve",
    ]
    two_seasons(roster=roster)
    run("report")
    assert list(sheets()) == ["Ada", "Ben", "Cyril", "Dot"]
    ada = sheets()["Ada"]
    assert (
        "Place 2nd of 4 Game points 7 1.4 a game Won–lost 3–2 spread −5 Nights 3 of 3, and won 1 "
        "Best night 5 3 Sep 2026 Most wins in a row 3 Skunks given 1 1 taken "
        "Big hands 1 the best a 24 Big hands: 24 on 3 Sep."
    ) in words(ada)
    assert table_rows(ada, "Night by night")[1:] == [
        ["3 Sep", "1", "5", "2–0", "+62"],
        ["30 Sep", "3", "2", "1–1", "−65"],
        ["1 Oct", "3", "0", "0–1", "−2"],
    ]
    assert table_rows(ada, "Head to head")[1:] == [["Ben", "1–1"], ["Cyril", "2–0"], ["Dot", "0–1"]]
    assert table_rows(ada, "Seasons")[1:] == [
        ["2025-26", "2", "2", "1–1", "1"],
        ["2026-27", "2", "7", "3–2", "3"],
    ]
    assert "In all, 1,009 career points, with 1,000 brought forward." in words(ada)
    assert re.findall(r'<i style="height: (\d+)%', ada) == ["100", "40", "0"]
    assert "example.org" not in PAGE.read_text("utf-8")


def test_partners_and_tables_of_three(run):
    three = ["Player 1,Score 1,Player 2,Score 2,Player 3,Score 3", "Ada,100,Ben,121,Eve,95"]
    partners = ["1,Ada & Ben,Cyril & Dot,100", "2,Cyril & Dot,Ada & Eve,100"]
    keep_club({"2026": {"2026-09-03": partners, "2026-09-10": three}})
    run("report")
    assert table_rows(sheets()["Ada"], "against and with") == [
        ["Player", "Against", "With"],
        ["Ben", "0–1", "1–0"],
        ["Cyril", "1–1", ""],
        ["Dot", "1–1", ""],
        ["Eve", "", "0–1"],
    ]
    assert "With Dot as partner: 1–1." in words(sheets()["Cyril"])


def test_what_a_sheet_does_not_give_is_not_shown(run):
    keep_club({"2026": {"2026-09-01": ["Player,September 2026", "Ada,30", "Ben,21"]}})
    run("report")
    ada = words(sheets()["Ada"])
    assert "Game points 30" in ada
    unknown = ("Won–lost", "W–L", "Nights", "Best night", "in a row", "Skunks", "Head to head")
    assert [label for label in unknown if label in ada] == []


def test_the_pages_follow_every_change(run, night):
    run("init", "--season", "2026-27")
    run("import", night("2026-09-03.csv", "Ada,Ben,50"))
    run("players", "rename", "Ada", "<b>Al")
    assert list(sheets()) == ["<b>Al", "Ben"]
    assert "<b>Al" not in PAGE.read_text("utf-8")
    run("undo")
    run("undo")
    assert not PAGE.exists()


def test_each_provisional_sheet_says_so(run):
    two_seasons()
    write("seasons/2026-27/2026-10-08.csv", "Winner,Loser,Peg", "Ada,Ben,500", "Cyril,Dot,99")
    run("report", "--skip-bad-rows")
    assert ["PROVISIONAL" in sheet for sheet in sheets().values()] == [True] * 4


@pytest.mark.parametrize(("players", "nights", "side"), [(4, 3, 2), (60, 36, 1), (19, 110, 1)])
def test_each_page_and_certificate_prints_on_one_sheet(browser, run, rows, players, nights, side):
    season, roster = {}, names(players)
    for date, *game in random_games(roster, nights, rounds=3, side=side):
        season.setdefault(date, []).append(",".join(map(str, game[:4])))
    before = {str(year): {f"{year}-01-08": season[min(season)]} for year in range(2017, 2026)}
    keep_club({**before, "2026": season}, ["Name", *roster])
    run("report")
    expected = {PAGE: players, Path("reports/certificates.html"): len(rows("awards"))}
    if nights <= 40:
        assert "no room" not in PAGE.read_text("utf-8")
    tab = browser.new_page()
    for path, count in expected.items():
        tab.goto(path.resolve().as_uri())
        assert len(printed(tab)) == count
    tab.close()
