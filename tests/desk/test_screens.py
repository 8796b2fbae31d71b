"""The first visit, members, nights, settings, printing and the evening."""

import datetime
import io
from pathlib import Path

import openpyxl
import pytest

from cribsheets.desk.pages import MENU
from cribsheets.stationery.kinds import KINDS


def test_outside_a_club_she_can_start_one(visit, documents):
    form = visit("/members").follow("Start a club")
    home = form.press("Start", name="St. Mary's: Pegs", preset="acc", paper="a4")
    folder = documents / "St Mary's Pegs"
    assert 'paper = "a4"' in (folder / "club.toml").read_text()
    assert 'preset = "acc"' in next(folder.glob("seasons/*/rules.toml")).read_text()
    assert "No nights yet" in home.text
    screens = home.all("//nav/a")
    assert screens == [label for label in MENU.values() if label != "Money"]  # It has no pools.
    for screen in [*screens, "Recent changes"]:
        assert home.follow(screen).heading != "Something needs mending first"
    refused = form.again().press("Start", name="St. Mary's: Pegs")
    assert "already a club" in refused.notice


def test_she_can_find_a_club_and_go_back_to_it(visit, run, documents):
    run("init", documents / "Games" / "Hilltop")
    finding = visit("/").follow("Open a club")
    assert "There is no club in" in finding.press("Open it", folder="Games").notice
    home = finding.follow("Games").press("Open Hilltop")
    sample = home.follow("Another club").press("Try a sample club")
    assert "1 sheet waiting" in sample.text
    assert "Hilltop is open" in sample.follow("Another club").press("Open Hilltop").notice


def test_members_are_added_changed_and_removed(home, rows):
    members = home.follow("Members").press("Add", name="Eve", email="eve@example.org")
    members = members.follow("Eve").press("Save", guest="yes", send_email=[])
    assert "Eve eve@example.org Guest. Wants no email" in members.text
    members = members.follow("Eve").press("Rename", new_name="Evie")
    removed = members.follow("Evie").press("Remove").notice
    assert removed.startswith("Removed Evie from the roster Should they come back to it")
    assert [row["name"] for row in rows("players", "list")] == ["Ada", "Ben", "Cyril", "Dot"]


def test_a_refused_form_keeps_what_she_typed(home):
    refused = home.follow("Members").follow("Ada").press("Save", email="ada@", send_email=[])
    assert "That was not done" in refused.notice
    assert (refused.value("email"), refused.value("send_email")) == ("ada@", None)


def test_a_refusal_leads_to_the_job_that_settles_it(home, points):
    ben = home.follow("Members").press("Add", name="Benny").follow("Ben")
    assert "That was not done" in ben.press("Remove").notice
    refused = home.follow("Members").follow("Benny").press("Rename", new_name="Ben")
    assert "Also Benny" in refused.press("They are one person").follow("Members").text


def test_a_membership_list_is_shown_before_it_is_taken_in(home, files):
    before = files()
    shown = home.follow("Members").drop("list.csv", "Name,Email", "Eve,eve@example.org")
    assert "1 new member: Eve" in shown.text
    assert files() == before
    assert "eve@example.org" in shown.press("Take in").text


def test_a_night_is_moved_and_removed(home):
    night = home.follow("Nights").follow("3 September")
    assert night.ranking() == "1 Ada; 2 Cyril; 3 Ben; 4 Dot"
    assert "already has 10 September 2026" in night.press("Move", date="2026-09-10").notice
    nights = night.press("Move", date="2026-09-04")
    assert nights.all("//tbody//a") == ["10 September 2026", "4 September 2026"]
    assert nights.follow("4 September").press("Remove").ranking() == "1 Dot; 2 Cyril; 3 Ben; 4 Ada"


def test_a_tie_is_settled(riverside, visit):
    riverside.night("2026-09-17", "Ada,Ben,100,", "Cyril,Dot,100,")
    night = visit("/").follow("17 September")
    assert "named twice" in night.press("Settle", names=["Ada", "Ada"]).notice
    settled = night.press("Settle", names=["Cyril", "Ada"])
    assert settled.ranking() == "1 Cyril; 2 Ada; 3= Ben; 3= Dot"


def test_a_night_broken_by_hand_gives_no_ranking_and_can_be_removed(home, riverside):
    riverside.night("2026-09-10", "Ada,Ben,130,")
    broken = home.again()
    assert "no standings until this is mended" in broken.text
    assert not broken.all("//table")
    nights = broken.follow("Nights").follow("10 September").press("Remove")
    assert nights.ranking() == "1 Ada; 2 Cyril; 3 Ben; 4 Dot"


def test_house_rules_are_a_form_that_keeps_the_files_comments(riverside, visit, points):
    riverside.rules("# Agreed at the AGM.", "big_hands = true")
    form = visit("/settings").follow("House rules")
    assert form.press("Save").notice == "Nothing needed changing"
    refused = form.press("Save", double_skunk="1")
    assert "“Points for a double skunk” cannot be 1" in refused.notice
    refused.press("Save", double_skunk="3", skunks="bragging")
    assert points() == {"Cyril": 6, "Dot": 4, "Ada": 4, "Ben": 2}
    assert "# Agreed at the AGM." in Path("seasons/2026-27/rules.toml").read_text()


def test_the_next_season_names_the_champion_and_keeps_the_last(home):
    begun = home.follow("Settings").press("Finish 2026-27")
    assert "Season 2026-27 is finished. Its champion is Cyril." in begun.notice
    assert begun.heading == "Season 2027-28"
    assert begun.follow("See how season 2026-27").ranking() == "1 Cyril; 2 Dot; 3 Ada; 4 Ben"


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_every_kind_of_card_has_a_preview(home, kind):
    form = home.follow("Print").follow(kind.title)
    preview = form.press("Update the preview")
    assert preview.html.xpath("//*[contains(@class, 'sheet')]")
    assert form.visit(form.html.xpath("//iframe/@src")[0]).text == preview.text


def test_cards_follow_their_options(home):
    form = home.follow("Print cards")
    assert "Cyril" in form.press("Update").text
    assert "Cyril" not in form.press("Update", players=[]).text
    assert len(form.press("Update", players=[], count="7").all("//*[@class='boxes']")) == 7
    assert len(form.press("Update", only=["Dot"], count="1").all("//*[@class='boxes']")) == 1
    assert "cannot be 0" in form.press("Update", count="0").text


def test_the_reports_and_the_sheet_to_type_into(home, launched):
    printing = home.follow("Print")
    assert "Cyril" in printing.follow("The wall sheet").press("Show it full size").text
    for report in ("The season’s story", "Filled cards"):
        assert "Cyril" in printing.follow(report).follow("Show it full size").text
    assert openpyxl.load_workbook(io.BytesIO(printing.download("The workbook").data)).sheetnames
    printing.follow("A sheet to type into").press("Put it in the inbox")
    assert launched == [Path("inbox/games-sheet.xlsx").resolve()]


def type_scores(path):
    """The first player at each open table wins by 21. Gives the winners."""
    book, winners = openpyxl.load_workbook(path), []
    tab = book.worksheets[0]
    at = {cell.value: cell.column - 1 for cell in tab[1]}
    for row in tab.iter_rows(min_row=2):
        if row[at["Player 2"]].value and row[at["Score 1"]].value is None:
            row[at["Score 1"]].value, row[at["Score 2"]].value = 121, 100
            winners.append(row[at["Player 1"]].value)
    book.save(path)
    return winners


def test_an_evening_from_the_ticks_to_the_import(home, points):
    folder, before = Path("draw", datetime.date.today().isoformat()), points()
    who = home.follow("The evening")
    evening = who.press("Make the draw", here=["Ada", "Ben", "Dot"], others="Eve", move="up")
    assert "4 players at tables of 2, winners moving up." in evening.notice
    seating = evening.follow("The seating").follow("Show it full size").text
    assert "Eve" in seating
    assert "Cyril" not in seating
    assert "Draw the next round" not in evening.buttons

    winners = type_scores(folder / "entry-1.xlsx")
    evening = evening.again()
    assert "Ranking" in evening.follow("Show the scoreboard").text
    changing = home.follow("The evening").follow("Someone has come")
    second = changing.press("Draw again", here=["Ada", "Ben", "Cyril", "Eve"])
    assert "Joining: Cyril. Leaving: Dot." in second.notice
    assert "The draw has changed" in evening.press("Draw the next round").notice

    winners += type_scores(folder / "entry-2.xlsx")
    second.follow("Import the night").store_tonight()
    assert points() == {name: before.get(name, 0) + 2 * winners.count(name) for name in points()}
    assert len(points()) == 5


def test_an_evening_with_scores_waits_on_home_until_it_is_imported(home):
    reminder = "Played, but not yet in the season"
    home.follow("The evening").press("Make the draw", here=["Ada", "Ben"], rounds="1")
    assert reminder not in home.again().text
    type_scores(Path("draw", datetime.date.today().isoformat(), "entry-1.xlsx"))
    assert reminder in home.follow("Import").text
    assert "not yet imported" in home.follow("Settings").text
    stored = home.again().follow("Import the night").store_tonight()
    assert "Import the night" not in stored.text
    assert reminder in stored.press("Undo").follow("Home").text


def test_scores_typed_after_the_evening_was_imported_wait_too(home):
    reminder, folder = "Changed since it was stored", Path("draw", str(datetime.date.today()))
    evening = home.follow("The evening").press("Make the draw", here=["Ada", "Ben"], move="up")
    type_scores(folder / "entry-1.xlsx")
    evening.follow("Import the night").store_tonight()
    evening.again().press("Draw the next round")
    assert reminder not in home.again().text
    type_scores(folder / "entry-2.xlsx")
    assert reminder in home.again().text


def test_a_page_about_a_broken_file_notices_the_mend(home, client):
    sound = Path("club.toml").read_text()
    Path("club.toml").write_text("name = Riverside")
    (watched,) = home.again().html.xpath("//*[@data-watch]")
    assert client.get(watched.get("data-watch")).json["mark"] == watched.get("data-mark")
    Path("club.toml").write_text(sound)
    assert client.get(watched.get("data-watch")).json["mark"] != watched.get("data-mark")


def test_a_room_that_cannot_be_seated_offers_ways_that_can(home):
    refused = home.follow("The evening").press("Make", here=["Ada", "Ben", "Dot"], table_size="4")
    assert refused.html.xpath("//input[@name='here'][@checked]/@value") == ["Ada", "Ben", "Dot"]
    assert "3 players at tables of 3" in refused.press("Use tables of 3").notice


def test_finished_seasons_are_ranked_once_and_not_for_every_page(home, riverside, monkeypatch):
    home.follow("Settings").press("Finish 2026-27")
    Path("history/winners.json").unlink()
    Path("club.toml").write_bytes(Path("club.toml").read_bytes() + b"\n")
    home.again()
    Path("club.toml").write_bytes(Path("club.toml").read_bytes() + b"\n")
    monkeypatch.setattr("cribsheets.club.past.check_season", lambda *args: pytest.fail("again"))
    assert "See how season 2026-27 finished" in home.again().text


def test_emptied_settings_are_put_back_with_a_button(home):
    home.visit("/settings").press("Save", paper="a4", date_order="dmy")
    before = Path("club.toml").read_bytes()
    Path("club.toml").write_bytes(b"")
    assert home.again().press("Put it back").heading == "Season 2026-27"
    assert Path("club.toml").read_bytes() == before


def test_home_does_not_go_by_a_mail_log_that_has_shrunk(office, home, run):
    run("email", "--send", "--yes")
    next(Path("history/mail").glob("*.jsonl")).write_bytes(b"")
    assert "Not yet sent" not in home.again().text
    assert "have been sent" in home.again().press("Put it back").text


def test_excel_is_not_offered_for_a_numbers_file(home):
    Path("inbox/night.numbers").write_bytes(b"PK")
    assert "Open it" in home.visit("/import/check?file=inbox/night.numbers").buttons


def test_a_member_has_no_page_for_a_season_before_their_time(home):
    begun = home.visit("/settings").press("Finish").follow("Import")
    begun.drop("2027-09-02.csv", "Winner,Loser,Loser's score", "Eve,Ada,99").press("Store")
    for name, seasons in (("Eve", ["2027-28"]), ("Ben", ["2026-27", "2027-28"])):
        page = home.visit(f"/members/member?name={name}")
        assert page.all("//p[starts-with(., 'Their own page')]/a") == seasons
