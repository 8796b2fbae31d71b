import io
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.records.clubs import LAST_YEAR, keep_club, two_seasons, write


@pytest.fixture
def records(here, desk, visit):
    two_seasons(rules={"2026-27": "period_nights = 2"})
    desk.open_club(Path.cwd())
    return visit("/").follow("Records")


def previewed(page):
    return page.follow("Show it full size").text


def test_a_period_a_month_and_two_dates(records):
    part = records.follow("A month or a period")
    assert part.follow("Period 1").ranking() == "1 Ada; 2 Ben; 3 Cyril; 4 Dot"
    october = part.follow("October 2026")
    assert october.ranking() == "1 Ben; 2 Dot; 3 Ada; 4 Cyril"
    assert "Standings for October 2026" in previewed(october.follow("Print for the wall"))
    book = load_workbook(io.BytesIO(october.download("The workbook").data))
    assert book["Standings"]["B3"].value == "Ben"
    between = part.press("Show the standings", since="2026-09-30", until="2026-09-30")
    assert between.ranking() == "1 Ben; 2 Cyril; 3 Ada"


def test_dates_with_no_nights_leave_her_at_the_form(records):
    empty = records.follow("A month or a period").press("Show the standings", since="2027-01-01")
    assert "The season has no results for the nights from 1 January 2027" in empty.text
    assert empty.value("since") == "2027-01-01"


def test_careers_follow_an_edit_by_hand(records):
    careers = records.follow("Careers")
    # Both have 9 game points and 4 wins. Ben's spread is +51, and Ada's is -35.
    assert careers.ranking() == "1 Ben; 2 Ada; 3 Dot; 4 Cyril; 5 Eve"
    assert "2 seasons, 2025-26 to 2026-27" in previewed(careers.follow("Print for the wall"))
    assert load_workbook(io.BytesIO(careers.download("The workbook").data)).sheetnames == [
        "Careers"
    ]
    write("players.csv", "Name,Brought forward", "Ada", "Ben", "Cyril", "Dot", "Eve,500")
    assert careers.again().ranking().startswith("1 Eve")


def test_members_pages_for_all_or_for_one(records):
    members = records.follow("Members’ pages")
    assert members.follow("Everyone’s").follow("Show it").all("//h1") == [
        "Ada",
        "Ben",
        "Cyril",
        "Dot",
    ]
    assert members.follow("Dot").follow("Show it").all("//h1") == ["Dot"]
    absent = previewed(records.visit("/members").follow("Eve").follow("2026-27"))
    assert "No games in this season. Seasons" in absent
    assert records.visit("/records/members/print?name=Nobody").response.status_code == 404


def test_the_awards_of_an_earlier_season(records):
    awards = records.follow("2025-26").follow("Awards")
    assert "Champion Dot 5 game points" in awards.text
    assert "Champion presented to Dot" in previewed(awards.press("The certificates"))
    assert "Awards for season 2025-26" in previewed(awards.press("The list of awards"))


def test_she_ticks_the_certificates_to_print(records):
    awards = records.follow("Awards")
    usual = previewed(awards.press("The certificates"))
    assert "Best hand presented to Ben" in usual
    assert "spoon" not in usual
    chosen = awards.press("The certificates", award=["Runner-up", "Wooden spoon"])
    assert chosen.follow("Show it").all("//h1") == ["Runner-up", "Wooden spoon"]
    the_list = previewed(chosen.follow("Go back").press("The list of awards"))
    assert "Why Runner-up Ada 7 game points Wooden spoon Dot" in the_list
    assert "No award was ticked" in awards.press("The certificates", award=[]).notice


def test_an_award_of_her_own_is_added_printed_and_removed(records):
    awards = records.follow("2025-26").follow("Awards")
    refused = awards.press("Add the award", title="<b>Tea & cake")
    assert "someone whom it is for" in refused.notice
    added = refused.press("Add the award", to=["Ada"], others="Mrs Jones\n\n", why="for the urn")
    assert "Gave <b>Tea & cake to Ada and Mrs Jones" in added.notice
    printed = previewed(added.press("The certificates"))
    assert "<b>Tea & cake presented to Mrs Jones for the urn Shared with Ada" in printed
    assert "cake" not in records.follow("Awards").text
    removed = added.press("Remove <b>Tea & cake")
    assert "Mrs Jones" not in removed.text
    removed.press("Undo")
    assert "Mrs Jones" in awards.again().text
    write("seasons/2025-26/awards.csv", "Award,For,Why", "Tea")
    assert "lost 1 of its 3 rows" in awards.again().text
    assert "your own awards are left out" in awards.again().text


def test_the_news_of_any_night(records):
    news = records.follow("News")
    assert "had 4 players on 1 October 2026" in news.text
    assert "had 3 players on 30 September 2026" in news.press("Show it", night="2026-09-30").text


def test_the_email_can_be_of_a_period(records):
    email = records.follow("Email").press("Update the preview", period="1")
    assert "Riverside: standings for period 1" in email.text
    write("seasons/2026-27/rules.toml", "")
    assert "Riverside: standings after 1 October 2026" in email.again().text


def test_a_season_with_no_nights_offers_only_careers(here, desk, visit):
    keep_club({"2025-26": LAST_YEAR, "2026-27": {}})
    desk.open_club(Path.cwd())
    records = visit("/records")
    assert records.all("//div[contains(@class, 'actions')]//b") == ["Careers"]
    assert records.follow("Careers").ranking() == "1 Dot; 2 Ada; 3 Eve"
