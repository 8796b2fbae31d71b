"""An event at the desk, from its entries to its payouts."""

from pathlib import Path
from urllib.parse import urlencode

import pytest

HEAD = "Winner,Loser,Loser's score"
ROUND = ["Ada,Ben,100", "Cyril,Dot,101", "Ada,Cyril,102", "Ben,Dot,103", "Ada,Dot,104"]


@pytest.fixture
def start(home):
    return lambda **form: home.follow("Events").press("Start it", **{"name": "Cup", **form})


def to_click(page):
    return page.all("//button[@name='winner']")


def winners(page):
    return page.all("//div[@class='match']/p[@class='won']")


def test_a_play_off_is_clicked_through_and_can_be_taken_back(start, points):
    before = points()
    cup = start().press("Change the bracket", qualify="all")
    # Cyril leads the season, and then come Dot, Ada and Ben.
    assert to_click(cup) == ["1 Cyril", "4 Ben", "2 Dot", "3 Ada"]
    cup = cup.press("4 Ben", games="2-1").press("2 Dot").press("4 Ben")
    assert "Ben won Cup" in cup.notice
    awards = cup.follow("Awards and certificates")
    assert "Runner-up presented to Dot" in awards.press("The certificates").follow("Show it").text
    assert awards.follow("Back to Cup").heading == "Cup"
    assert awards.follow("Records").heading == "Records of 2026-27"
    cup.press("Undo")
    assert winners(cup.again()) == ["4 Ben ✓ 2-1", "2 Dot ✓"]
    cup = cup.again().press("2 Dot").press("Take it back")
    assert winners(cup) == ["2 Dot ✓"]
    assert "went too: Dot beat Ben" in cup.notice
    assert points() == before


def test_a_page_that_is_out_of_date_records_nothing(start):
    cup = start()
    cup.press("1 Cyril")
    assert "nothing was done" in cup.press("2 Dot").notice


def test_a_qualifying_round_is_dropped_in_and_stays_out_of_the_season(start, points):
    before = points()
    check = (
        start(seeded_by="qualifying").follow("Import a sheet").drop("2026-09-12.csv", HEAD, *ROUND)
    )
    assert "will be added to the event Cup" in check.text
    cup = check.press("Store the night")
    assert (cup.heading, to_click(cup)) == ("Cup", ["1 Ada", "2 Cyril"])
    assert points() == before
    assert "This is for the event Cup" in cup.follow("Correct a score").text


def test_a_sheet_that_says_consolation_is_asked_about(home, sheet, points):
    before = points()
    sheet(HEAD, *ROUND, name="inbox/Consolation 2026-09-12.csv")
    check = home.visit("/import/check").follow("It is the event Consolation")
    assert check.press("Store the night").heading == "Consolation"
    assert points() == before
    assert "Nothing is waiting there" in home.visit("/import").text


def test_its_pool_and_its_rules_are_its_own(start, rows):
    season_rules = Path("seasons/2026-27/rules.toml").read_bytes()
    cup = start()
    cup.follow("Its rules").press("Save", skunk_points="4", double_skunk="4")
    form = cup.follow("Its pools").follow("An entry fee")
    _, fields = form.form("Go on", name="Fund", stake="5", currency="")
    check = form.visit(f"/money/pool/check?{urlencode(fields)}")
    assert "The stake is 5 a player. It goes by the final places." in check.text
    check.press("Save")
    assert Path("seasons/2026-27/rules.toml").read_bytes() == season_rules
    assert "skunk_points = 4" in Path("seasons/2026-27/Cup/rules.toml").read_text("utf-8")
    assert "Fund pays by the final places" in cup.again().text
    assert "Dot Fund, 1st 10.00" in cup.again().press("2 Dot").text


def test_a_consolation_offers_everyone_who_is_out(start):
    cup = start().press("Change the bracket", qualify="3").press("2 Dot")
    plate = cup.follow("Start a consolation").press("Start it")
    assert plate.heading == "Consolation"
    assert sorted(name[2:] for name in plate.buttons if name[0].isdigit()) == ["Ada", "Ben"]


def test_an_entrant_who_is_like_a_member_is_asked_about(start):
    asked = start(seeded_by="lot", entered=["Ada"], others="Cyrill\n<b>Zed</b>")
    cup = asked.press("It is Cyril")
    names = sorted(name[2:] for name in cup.buttons if name[0].isdigit())
    assert "3 entrants" in cup.text
    assert set(names) < {"<b>Zed</b>", "Ada", "Cyril"}


@pytest.mark.parametrize("name", ["a/b", "..", "rules.toml", "CON"])
def test_a_name_that_no_folder_can_have_is_refused(start, name):
    assert "That was not done" in start(name=name).notice


def test_undoing_its_start_leads_back_to_the_list(start):
    cup = start()
    cup.press("Undo")
    assert cup.again().heading == "Events"


def test_a_tie_in_the_season_that_seeds_it_is_picked_on_its_page(riverside, start, rows):
    riverside.night("2026-09-17", "Eve,Flo,100", "Gus,Hal,100", headings=HEAD)
    cup = start(entered=["Ada"], others="Eve\nGus")
    form, _ = cup.form("That is my answer")
    blanks = [name for name in form.inputs.keys() if name.startswith("fill-")]  # noqa: SIM118
    cup = cup.press("That is my answer", **dict(zip(blanks, ["Gus", "Eve"], strict=True)))
    assert to_click(cup) == ["2 Gus", "3 Eve"]
    assert Path("seasons/2026-27/picks.csv").exists()


def test_a_correction_that_would_change_fixed_seeds_has_its_button(start, points):
    cup = start(seeded_by="qualifying").follow("Import a sheet")
    cup = cup.drop("2026-09-12.csv", HEAD, *ROUND).press("Store the night").press("1 Ada")
    mended = [ROUND[0], "Cyril,Dot,120", *ROUND[2:]]
    asked = cup.follow("Import a sheet").drop("2026-09-12.csv", HEAD, *mended).press("Bring the")
    assert "Seed 2 would be Ben, and is Cyril" in asked.text
    cup = asked.press("Keep the bracket as it is").press("Store the night")
    assert "beating Cyril in the final" in cup.text
    assert "other seeds" not in cup.text


def test_results_that_the_season_has_by_mistake_are_taken_out_of_it(home, start, points):
    before = points()
    home.follow("Import").drop("2026-09-12.csv", HEAD, *ROUND).press("Store the night")
    asked = start(seeded_by="qualifying").follow("Import a sheet")
    asked = asked.drop("2026-09-12.csv", HEAD, *ROUND).press("Take them out of season 2026-27")
    asked.press("Store the night")
    assert (points(), points("--event", "Cup")["Ada"]) == (before, 6)
