"""A finished season keeps the guests that it had."""

import shutil
from pathlib import Path

import pytest

from cribsheets.core.request import Request
from cribsheets.members.players import edit_player
from tests.built_once import built_once

OLD_CLUBS = Path(__file__).parents[1] / "club"


@pytest.fixture
def champions(rows):
    return lambda: [row["champion"] for row in rows("season", "list") if not row["current"]]


@pytest.fixture
@built_once
def finished(club, run, night):
    """Zed, a guest, earned 3 game points, Ada 2 and Ben none."""
    run("import", night("2026-09-03.csv", "Zed,Ben,80", "Ada,Ben,100"))
    edit_player(Request(), "Zed", guest=True)
    run("season", "new", "2027-28")


def test_the_roster_of_today_changes_no_title(finished, champions, ranked, run, night):
    edit_player(Request(), "Ada", guest=True)
    edit_player(Request(), "Zed", guest=False)
    run("players", "rename", "Zed", "Zedekiah")
    assert champions() == ["Ada"]
    assert ranked("--season", "2026-27") == "1 Ada; 2 Ben; - Zedekiah"
    run("import", night("2027-09-02.csv", "Ada,Ben,80", "Zed,Ben,100"))
    assert ranked() == "1 Zedekiah; 2 Ben; - Ada"


def test_it_can_be_changed_on_purpose_and_that_undone(finished, champions, run):
    edited = edit_player(Request(), "Zed", guest_in=[])
    assert edited.sentences[1:] == ["Season 2026-27 is ranked again, with its new guests."]
    assert champions() == ["Zed"]
    run("undo", "--accept", "new-champion")
    assert champions() == ["Ada"]


def test_a_season_that_is_on_again_goes_by_the_roster(finished, run, ranked, rows):
    run("undo")
    edit_player(Request(), "Zed", guest=False)
    assert ranked() == "1 Zed; 2 Ada; 3 Ben"
    assert [row["season"] for row in rows("season", "list")] == ["2026-27"]


@pytest.mark.parametrize("pair", [("Zed", "Newcomer"), ("Newcomer", "Zed")])
def test_a_merge_with_someone_who_did_not_play_it_changes_no_title(finished, run, champions, pair):
    run("players", "add", "Newcomer")
    run("players", "merge", *pair)
    assert champions() == ["Ada"]


@pytest.mark.parametrize(
    ("old", "champion"), [("format-1", "Ben Okoro"), ("format-2", "Zoë Ferrand")]
)
@pytest.mark.parametrize("by_hand", [False, True])
def test_a_club_of_an_older_format_keeps_its_titles(
    here, no_reports, champions, run, sheet, old, champion, by_hand
):
    shutil.copytree(OLD_CLUBS / old, here, dirs_exist_ok=True)
    if by_hand:
        lines = Path("players.csv").read_text("utf-8-sig").splitlines()
        at = lines[0].split(",").index("Guest")
        rows = [line.split(",") for line in lines]
        next(row for row in rows if row[0] == champion)[at] = "yes"
        sheet(*map(",".join, rows), name="players.csv")
        assert champions() == [champion]
    edit_player(Request(), champion, guest=True, number="99")
    assert "format = 3" in Path("club.toml").read_text("utf-8")
    assert champions() == [champion]
    assert "warning [edits-undone]" not in run("undo").stderr
    assert "format = 3" in Path("club.toml").read_text("utf-8")
    assert champions() == [champion]


def test_a_merge_says_when_it_costs_someone_their_place(club, run, sheet, said):
    run("players", "import", sheet("Name,Guest", "Yolanda,", "Zed,yes", name="list.csv"))
    assert "Zed is a guest, so has no place" in said(run("players", "merge", "Yolanda", "Zed"))
