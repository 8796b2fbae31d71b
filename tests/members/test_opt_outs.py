"""An opt-out ends only when the secretary ends it for that member."""

from pathlib import Path

import pytest

from cribsheets.club.roster import read_players
from cribsheets.core.request import Request
from cribsheets.members.players import edit_player
from tests.built_once import built_once

pytestmark = pytest.mark.usefixtures("club")


def mail():
    """Each member's address, and whether they are emailed."""
    return {m.name: (m.email, m.send_email) for m in read_players(Path("players.csv")).members}


@pytest.mark.parametrize(
    "heading",
    ["Do not email", "Don't e-mail", "No emails", "Opt out", "Email opt-out", "Unsubscribed?"],
)
@pytest.mark.parametrize("address_heading", ["Email", "Home email"])
def test_a_list_opts_members_out(run, sheet, heading, address_heading):
    rows = ["Ada,x,ada@example.org", "Ben,no,ben@example.org", "Cy,,cy@example.org"]
    run("players", "import", sheet(f"Name,{heading},{address_heading}", *rows))
    assert mail() == {
        "Ada": ("ada@example.org", False),
        "Ben": ("ben@example.org", True),
        "Cy": ("cy@example.org", True),
    }


def test_any_refusal_in_a_row_counts(run, sheet):
    rows = ["Ada,,yes,yes,", "Ben,,yes,,TRUE", "Cy,do not email,,,", "Dot,,,,Unsubscribed"]
    run("players", "import", sheet("Name,Email,Send email,Do not email,Unsubscribed", *rows))
    assert mail() == dict.fromkeys(["Ada", "Ben", "Cy", "Dot"], ("", False))


def test_an_unclear_refusal_is_not_guessed_at(run, sheet):
    told = run("players", "import", sheet("Name,Do not email", "Ada,ask"), status=1).stderr
    assert "row 2: error [bad-roster]" in told
    assert mail() == {}


def test_a_lists_yes_does_not_end_a_members_no(run, sheet, said):
    sheet("Name,Also known as,Send email", "Ada Quill,Ada,no", name="players.csv")
    members = sheet("Name,Email,Send email", "Ada,ada@example.org,yes", "Ben,,no", "Ben,,yes")
    told = said(run("players", "import", members))
    assert mail() == {"Ada Quill": ("ada@example.org", False), "Ben": ("", False)}
    assert "Still opted out of email, though the list says to send it: Ada Quill and Ben." in told


@pytest.mark.parametrize("typed", ["none", "None.", "N/A", "-", "?", "no email", "(none)", "No"])
def test_none_under_email_is_no_address(run, sheet, typed):
    sheet("Name,Email", "Ada,ada@example.org", f"Ben,{typed}", name="players.csv")
    result = run("players", "import", sheet("Name,Email", f"Ada,{typed}", f"Cy,{typed}"))
    run("players", "add", "Dot", "--email", typed)
    assert "bad-address" not in result.stderr
    nowhere = dict.fromkeys(["Ben", "Cy", "Dot"], ("", True))
    assert mail() == {"Ada": ("ada@example.org", True), **nowhere}


def test_the_rosters_own_column_opts_members_out(sheet):
    sheet("Name,Do not email", "Ada,since May", "Ben,no", "Cy,", name="players.csv")
    assert mail() == {"Ada": ("", False), "Ben": ("", True), "Cy": ("", True)}


def test_an_address_that_only_looks_like_a_refusal_is_kept(run, sheet):
    run("players", "import", sheet("Name,Email", "Ada,no@e.mail", "Ben,none@example.org"))
    assert mail() == {"Ada": ("no@e.mail", True), "Ben": ("none@example.org", True)}


@pytest.mark.parametrize("by_hand", [False, True])
def test_no_undo_ends_an_opt_out(run, sheet, by_hand):
    run("players", "add", "Ada", "--email", "ada@example.org")
    run("players", "rename", "Ada", "Ada Lane")
    if by_hand:
        row = "Ada Lane,ada@example.org,Ada,no"
        sheet("Name,Email,Also known as,Send email", row, name="players.csv")
    else:
        run("players", "add", "Ada Lane", "--email", "do not email")
        assert "[opt-out-stands]" in run("undo").stderr
    run("undo")
    assert mail() == {"Ada": ("ada@example.org", False)}
    run("undo")
    assert mail() == {}
    run("players", "add", "Ada")
    assert mail() == {"Ada": ("", False)}


@pytest.mark.parametrize("name", ["Ada", "Ada Lane"])
@pytest.mark.parametrize("by_hand", [False, True])
def test_it_outlives_being_taken_off_the_roster(run, sheet, name, by_hand):
    run("players", "import", sheet("Name,Email,Send email", "Ada,ada@example.org,no"))
    if by_hand:
        sheet("Name", name="players.csv")
    else:
        run("players", "remove", "Ada")
    told = run("players", "import", sheet("Name,Email", f"{name},ADA@example.org")).stdout
    assert f"{name} has opted out of email" in told
    assert mail() == {name: ("ADA@example.org", False)}


def test_one_that_she_has_ended_by_hand_stays_ended(run, sheet):
    run("players", "import", sheet("Name,Email,Send email", "Ada,ada@example.org,no"))
    sheet("Name,Email", "Ada,ada@example.org", name="players.csv")
    run("players", "add", "Ben")
    assert mail()["Ada"] == ("ada@example.org", True)


def test_a_merge_and_a_release_say_that_the_opt_out_covers_both(club, run, said):
    run("players", "add", "Yan", "--email", "do not email")
    run("players", "add", "Zoe", "--email", "zoe@example.org")
    merged = said(run("players", "merge", "Yan", "Zoe"))
    assert "Yan asked for no email, and that stands: Zoe gets none." in merged
    assert "Neither Zoe nor Yan gets email" in said(run("players", "release", "Yan"))
    members = read_players(Path("players.csv"))
    assert not members.find("Yan").send_email and not members.find("Zoe").send_email


@pytest.fixture
@built_once
def edie_and_fred(run):
    run("players", "add", "Edie", "--email", "do not email")
    run("players", "add", "Fred", "--email", "fred@example.org")


@pytest.mark.parametrize("pair", [("Edie", "Fred"), ("Fred", "Edie")])
def test_undoing_a_merge_leaves_the_opt_out_with_whoever_asked(run, edie_and_fred, pair):
    run("players", "merge", *pair)
    assert "opt-out-stands" not in run("undo").stderr
    assert mail() == {"Edie": ("", False), "Fred": ("fred@example.org", True)}


def test_one_that_was_made_after_the_merge_stands(run, edie_and_fred):
    run("players", "merge", "Edie", "Fred")
    for wanted in (True, False):
        edit_player(Request(), "Fred", send_email=wanted)
    for _ in range(3):
        run("undo")
    assert mail() == {"Edie": ("", False), "Fred": ("fred@example.org", False)}
