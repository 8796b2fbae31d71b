"""Never change the folder format-3: it stands for the clubs that exist."""

import shutil
from decimal import Decimal
from pathlib import Path

import pytest

FORMAT_3 = Path(__file__).parent / "format-3"
CUP = ("--event", "Autumn Cup")

# Each night's points in turn: two from her own sheet, and one typed at the desk.
POINTS = {"Ada Lane": 3 + 0 + 2, "Bob Kerr": 0 + 2 + 0, "Vi Marsh": 0 + 2, "Zoë Ferrand": 2 + 0 + 3}


@pytest.fixture(autouse=True)
def old_club(here, no_reports):
    shutil.copytree(FORMAT_3, here, dirs_exist_ok=True)


def test_it_opens_whole(rows, points, problems):
    assert problems() == problems("--season", "2025-26") == []
    assert points() == POINTS
    # Vi had the most points, but was a guest then.
    assert rows("season", "list")[0]["champion"] == "Zoë Ferrand"


def test_its_reading_and_its_correction_hold_as_her_sheet_grows(run, points, figures):
    assert "Nothing new" in run("import").stdout
    # The club was told that this sheet has the loser first, and that its 1O2 is 102.
    with Path("inbox/season.csv").open("a", encoding="utf-8") as sheet:
        sheet.write("2026-09-24,Ada Lane,Bob Kerr,100\n")
    run("import")
    assert points() == {**POINTS, "Bob Kerr": 2 + 2}
    assert figures("--night", "2026-09-10")["Vi Marsh"]["spread"] == 121 - 102


def test_its_typed_night_is_known_as_stored(run, files):
    before = files()
    run("import", "draw/2026-09-17/entry-1.csv")
    assert files() == before


def test_its_event(rows):
    assert [(row["event"], row["champion"]) for row in rows("event", "list")] == [
        ("Autumn Cup", "Bob Kerr")
    ]
    # Four stakes of 10, shared 3 to 1.
    paid = [(row["player"], Decimal(str(row["amount"]))) for row in rows("money", *CUP)]
    assert paid == [("Bob Kerr", 30), ("Ada Lane", 10)]


def test_its_own_award_logo_and_colour(rows):
    assert [row["player"] for row in rows("awards") if row["title"] == "Tea lady"] == ["Mrs Jones"]
    page = Path("reports/certificates.html").read_text("utf-8")
    assert "#7a1f2b" in page
    assert "data:image/png" in page


def test_it_can_be_undone_to_its_first_night(run, rows, points):
    while rows("event", "list"):
        run("undo")
    run("undo")
    run("undo")
    assert points() == {"Ada Lane": 3, "Bob Kerr": 0, "Vi Marsh": 0, "Zoë Ferrand": 2}
