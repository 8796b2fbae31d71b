"""Her folders and her disk: where a club starts, and what the desk says when they fail her."""

import errno
import os
import tempfile
from pathlib import Path

import pytest
from werkzeug.datastructures import FileStorage

from cribsheets.club import change

HIDDEN_MARKS = """() => [...document.querySelectorAll("td.at-error")]
  .map((cell) => [cell, cell.closest(".cells")].map((box) => box.getBoundingClientRect().right))
  .filter(([edge, edgeOfView]) => edge > edgeOfView).length"""


def refusing(number):
    def refuse(*args, **kwargs):
        raise OSError(number, os.strerror(number))

    return refuse


@pytest.fixture
def form(visit):
    return visit("/welcome/new")


def test_a_club_starts_where_documents_has_been_moved_to(form, here, monkeypatch):
    (here / "OneDrive").mkdir()
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: here / "OneDrive")
    form.press("Start", name="Pegs")
    assert (here / "OneDrive/Pegs/club.toml").is_file()


def test_it_asks_the_order_of_dates(form, documents):
    assert form.html.xpath("//select[@name='date_order'][@required]/option/@value")[0] == ""
    form.press("Start", name="Pegs", date_order="mdy")
    assert '\ndate_order = "mdy"' in (documents / "Pegs/club.toml").read_text()


def test_a_club_that_exists_can_be_opened_instead(form, documents, run):
    run("init", documents / "Pegs", "--name", "The Pegs")
    asked = form.press("Start", name="Pegs")
    assert "club.toml" not in asked.text
    assert "The Pegs is open" in asked.press("Open The Pegs").notice


def test_a_folder_in_use_is_a_question(form, documents):
    (documents / "Taxes").mkdir()
    (documents / "Taxes/2025.txt").write_text("mine")
    asked = form.press("Start", name="Pegs", folder="Taxes", paper="a4")
    assert [path.name for path in (documents / "Taxes").iterdir()] == ["2025.txt"]
    assert "Started Pegs, season" in asked.press("Yes, start it there").notice
    assert 'paper = "a4"' in (documents / "Taxes/club.toml").read_text()


def test_another_clubs_inbox_is_refused(form, documents, run):
    run("init", documents / "Pegs")
    assert "belongs to the club" in form.press("Start", name="New", folder="Pegs/inbox").notice
    assert not any((documents / "Pegs/inbox").iterdir())


def test_a_club_that_has_been_moved_can_be_found(form, documents):
    members = form.press("Start", name="Pegs").follow("Members")
    (documents / "Pegs").rename(documents / "Moved")
    lost = members.press("Add", name="Eve")
    assert lost.heading == members.again().heading == "The club’s folder cannot be found"
    assert not (documents / "Pegs").exists()
    assert "Pegs is open" in lost.follow("Find the club").press("Open Moved").notice


def test_she_can_carry_on_in_a_copy_of_a_read_only_club(home, desk, documents, monkeypatch):
    with monkeypatch.context() as read_only:
        read_only.setattr(change, "_write", refusing(errno.EROFS))
        read_only.setattr(Path, "touch", refusing(errno.EROFS))
        refused = home.follow("Members").press("Add", name="Eve")
    assert refused.heading == "The club’s folder is read-only"
    assert "Excel" not in refused.text
    copy = refused.press("Carry on in a copy")
    assert copy.ranking() == home.ranking()
    copy.follow("Members").press("Add", name="Eve")
    assert desk.folder.parent == documents
    assert "Eve" in (desk.folder / "players.csv").read_text("utf-8")
    assert "Eve" not in Path("players.csv").read_text("utf-8")


def test_a_sheet_that_does_not_open_is_told_with_its_cause(home, desk, sheet):
    path = Path(sheet("Winner,Loser,Loser's score", "Ada,Ben,99", name="inbox/2026-09-17.csv"))
    checked = home.visit("/import/check")
    desk.open_file = lambda path: False
    failed = checked.press("Open it in Excel")
    assert "could not open 2026-09-17.csv" in failed.notice
    path.rename("inbox/other.csv")
    assert "2026-09-17.csv has been renamed" in failed.press("Open it in Excel").notice


def test_an_upload_on_to_a_full_disk_gets_a_page(page, monkeypatch):
    page.get_by_role("link", name="Import", exact=True).click()
    monkeypatch.setattr(tempfile, "TemporaryFile", refusing(errno.ENOSPC))
    monkeypatch.setattr(FileStorage, "save", refusing(errno.ENOSPC))
    sheet = {"name": "night.csv", "mimeType": "text/csv", "buffer": b"Ada,Ben,100\n" * 100_000}
    page.set_input_files("input[type=file]", sheet)
    assert "Make room on the disk" in page.inner_text(".notice")


def test_marked_cells_in_far_columns_are_in_view(page):
    nights = [f"2026-{month}-{day}" for month in (10, 11, 12) for day in (10, 17, 24)]
    nights += [night.replace("2026-1", "2027-0") for night in nights[3:]]
    rows = [
        [name, *(str(4 + n * len(name) % 7) for n in range(len(nights)))]
        for name in ("Al", "Ben", "Cyril", "Dora")
    ]
    rows[0][2] = rows[1][9] = rows[2][-1] = "-4"
    text = "\n".join(map(",".join, [["Player", *nights], *rows]))
    page.set_viewport_size({"width": 1024, "height": 768})
    page.get_by_role("link", name="Import", exact=True).click()
    sheet = {"name": "season.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.set_input_files("input[type=file]", sheet)
    page.wait_for_selector("#below .sheet-picture")
    assert page.locator("td.at-error").all_inner_texts() == ["-4"] * 3
    assert page.evaluate(HIDDEN_MARKS) == 0
