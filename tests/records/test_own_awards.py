from pathlib import Path

import pytest

from tests.browser import printed
from tests.nights import LONG_NAME, words
from tests.records.clubs import two_seasons, write

FILE = Path("seasons/2026-27/awards.csv")
CERTIFICATES = Path("reports/certificates.html")


@pytest.fixture(autouse=True)
def a_club(here, no_reports):
    two_seasons()


@pytest.fixture
def own(rows):
    return lambda *args: [
        (row["title"], row["player"], row["why"])
        for row in rows("awards", *args)
        if row["award"] == "own"
    ]


@pytest.fixture
def add(run, said):
    return lambda title, *names, why="", status=0: said(
        run("awards", "--add", title, "--why", why, *(f"--to={n}" for n in names), status=status)
    )


def test_it_is_for_members_or_anyone_and_stays_with_its_season(add, own, run, said):
    assert "Mrs Jones is not on the roster" in add("Tea", "ada and ben", "Mrs Jones", why="thanks")
    add("tea", "Ben", "Salt and Pepper Cafe")
    assert own() == [
        ("Tea", "Ada", "thanks"),
        ("Tea", "Ben", ""),
        ("Tea", "Mrs Jones", "thanks"),
        ("Tea", "Salt and Pepper Cafe", ""),
    ]
    assert "Tea: Ada and Mrs Jones, thanks Tea: Ben and Salt" in said(run("awards"))
    assert own("--season", "2025-26") == own("--period", "2026-10") == []
    assert own("seasons/2026-27/2026-09-03.csv") == []
    run("season", "new", "2027-28")
    assert len(own("--season", "2026-27", "--only", "TEA")) == 4


def test_removing_and_undoing(add, own, run, said):
    add("Tea", "Ada")
    add("Chairs", "Ben", "Dot")
    assert "Nothing needed changing" in add("Chairs", "Ben")
    assert 'Choose "Tea" or "Chairs".' in said(run("awards", "--remove", "Champion", status=1))
    run("awards", "--remove", "chairs")
    assert own() == [("Tea", "Ada", "")]
    run("awards", "--remove", "Tea")
    assert not FILE.exists()
    run("undo")
    assert own() == [("Tea", "Ada", "")]


def test_it_follows_a_rename_and_a_merge(add, own, run):
    run("players", "add", "Flo")
    add("Tea", "Ada", "Flo", "Eve")
    run("players", "rename", "Ada", "Ada Quill")
    run("players", "merge", "Flo", "Eve")
    assert own() == [("Tea", "Ada Quill", ""), ("Tea", "Eve", "")]


def test_her_text_stays_text(add, own, run):
    add("=1+1", "<b>Al", why='@home; "yes", <i>')
    assert own() == [("=1+1", "<b>Al", '@home; "yes", <i>')]
    assert "'=1+1,<b>Al,\"'@home" in FILE.read_text("utf-8")
    assert ",'=1+1," in run("awards", "--format", "csv").stdout
    assert '=1+1 presented to <b>Al @home; "yes", <i>' in words(CERTIFICATES.read_text("utf-8"))


def test_hers_takes_the_place_of_one_of_the_same_title(add, rows, run, said):
    add("wooden spoon", "Eve")
    assert [r["player"] for r in rows("awards", "--only", "Wooden spoon")] == ["Eve"]
    assert "By the results, Wooden spoon goes to Dot." in said(run("awards"))


def test_what_cannot_be_printed_is_not_kept(add, run):
    assert "someone whom it is for" in add("Tea", status=1)
    assert "needs a title" in add(" ", "Ada", status=1)
    assert "room for 100 letters" in add("T" * 101, "Ada", status=1)
    assert "200 of why" in add("Tea", "Ada", why="y" * 201, status=1)
    run("awards", "--to", "Ada", status=1)
    run("awards", "--add", "Tea", "--to", "Ada", "--period", "2026-10", status=2)
    assert not FILE.exists()


def test_the_file_is_read_however_excel_saves_it(own):
    FILE.write_bytes("Award;For;Why;\r\nThé;ADA;one, two;\r\n;;;\r\nCake;Ben\r\n".encode("cp1252"))
    assert own() == [("Thé", "Ada", "one, two"), ("Cake", "Ben", "")]


@pytest.mark.parametrize(
    ("lines", "row"),
    [
        (["Tea,Ada,"], 1),
        (["For,Award,Why", "Ada,Tea,"], 1),
        (["Award,For,Why", "Tea,Ada,", "Cake,,"], 3),
        (["Award,For,Why", "Tea,Ada,for tea, and cake"], 2),
        (["Award,For,Why", 'Tea,"Ada'], 2),
    ],
)
def test_a_damaged_file_is_named_and_stops_only_its_own_change(add, run, said, ranked, lines, row):
    write(FILE, *lines)
    before = FILE.read_bytes()
    assert ranked() == "1 Ben; 2 Ada; 3 Cyril; 4 Dot"
    listing = said(run("awards"))
    assert "your own awards are left out" in listing
    assert "Champion: Ben" in listing
    for message in (listing, add("Chairs", "Ben", status=1)):
        assert f"awards.csv, row {row}" in message
    assert FILE.read_bytes() == before


def test_a_lost_file_is_noticed_and_can_be_put_back(add, own, run, said):
    add("Tea", "Ada")
    FILE.unlink()
    assert "This file has gone" in said(run("awards"))
    run("restore", FILE)
    assert own() == [("Tea", "Ada", "")]


def test_the_longest_words_stay_inside_one_certificate(browser, add, run):
    names = [f"{LONG_NAME} {LONG_NAME} the {nth}" for nth in ("First", "Second", "Third", "Last")]
    add("Most Welcoming Member " * 4, *names, why="for warming the teapot " * 8)
    run("awards", "--only", "own")
    tab = browser.new_page()
    tab.goto(CERTIFICATES.resolve().as_uri())
    assert len(printed(tab)) == 4
    sheet, foot = (tab.locator(part).first.bounding_box() for part in ("article", ".signatures"))
    inner_frame = sheet["y"] + sheet["height"] - 14 * 96 / 25.4
    assert foot["y"] + foot["height"] < inner_frame
    tab.close()


def test_the_list_is_one_page_though_a_whole_room_shares_an_award(browser, add, run):
    add("Tea rota", *(f"{first} Lindqvist-{last}" for first in "ABCDEF" for last in "GHIJKLM"))
    run("awards")
    tab = browser.new_page()
    tab.goto(CERTIFICATES.with_name("awards.html").resolve().as_uri())
    assert len(printed(tab)) == 1
    tab.close()
