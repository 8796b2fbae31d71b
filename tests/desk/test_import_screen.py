from pathlib import Path

import pytest

from tests.desk.scenes import (
    AGAIN,
    FIRST_NAMES,
    IN_FULL,
    SO_FAR,
    UNDATED_WEEKS,
    dropping,
    totals_so_far,
)

HEAD = "Winner,Loser,Loser's score"
# Ben has 3 and 2 game points, Ada 2, Cyril 2 on a smaller spread, and Dot none.
WEEK = (HEAD, "Ben,Cyril,80", "Ada,Dot,95", "Ben,Ada,119", "Cyril,Dot,118")
BEFORE = "1 Cyril; 2 Dot; 3 Ada; 4 Ben"


@pytest.fixture
def importing(home):
    return home.follow("Import")


def test_a_week_from_the_inbox_is_shown_stored_and_undone(home, sheet, files):
    assert (home.ranking(0), home.ranking(1)) == (BEFORE, "1 Dot; 2 Cyril; 3 Ben; 4 Ada")
    before = files()
    sheet(*WEEK, name="inbox/2026-09-17.csv")
    assert "1 sheet waiting 2026-09-17.csv" in home.again().text
    checked = home.again().follow("Import a sheet")
    assert "17 September 2026 will be added to season 2026-27." in checked.text
    assert checked.ranking() == "1 Ben; 2 Ada; 3 Cyril; 4 Dot"
    assert files() == before

    stored = checked.press("Store the night")
    assert stored.notice == "Added 17 September 2026 to season 2026-27: 4 players Undo"
    assert stored.ranking().startswith("1 Cyril; 2 Ben;")
    assert "waiting" not in stored.text
    assert stored.press("Undo").follow("Home").ranking() == BEFORE
    # An undo is a change too, so the club stays in the newest format.
    assert files() | {"club.toml": b""} == before | {"club.toml": b""}


def test_a_slip_is_shown_at_its_cell_and_cannot_be_stored(importing):
    page = importing.drop("2026-09-17.csv", HEAD, "Ben,Cyril,80", "Ada,Dot,1O2")
    assert page.all("//td[contains(@class, 'at-error')]") == ["1O2"]
    assert "To mend cell C3" in page.text
    assert "This is a copy of your file" in page.text
    assert not any(button.startswith("Store") for button in page.buttons)


def test_a_sheet_saved_after_the_page_was_drawn_is_not_stored_unseen(home, sheet, files, client):
    sheet(*WEEK, name="inbox/2026-09-17.csv")
    checked, before = home.again().follow("Import a sheet"), files()
    (watched,) = checked.html.xpath("//*[@data-watch]")
    assert client.get(watched.get("data-watch")).json["mark"] == watched.get("data-mark")
    sheet(HEAD, "Dot,Ben,80", name="inbox/2026-09-17.csv")
    assert client.get(watched.get("data-watch")).json["mark"] != watched.get("data-mark")
    refused = checked.press("Store the night")
    assert "nothing was done" in refused.notice
    assert (refused.ranking(), files()) == ("1 Dot; 2 Ben", before)


def test_a_date_is_asked_for_and_a_bad_one_is_not_kept(importing):
    asked = importing.drop("week.csv", *WEEK).press("That is my answer", blank="soon")
    assert "That was not done" in asked.notice
    assert "You answered" not in asked.text
    ready = asked.press("That is my answer", blank="2026-09-17")
    assert "Store the night" in ready.buttons
    assert "Store the night" not in ready.press("Take back the last answer").buttons


def test_answers_outlast_dropping_the_file_again(importing):
    ready = importing.drop("week.csv", *WEEK).press("That is my answer", blank="2026-09-17")
    stored = ready.drop("week.csv", HEAD, "Dot,Ben,80").press("Store the night")
    assert stored.ranking(1) == "1 Dot; 2 Ben"
    assert "You answered" not in importing.again().drop("week.csv", *WEEK).text


def test_a_column_is_asked_about_once(importing):
    head = "Winner,Loser,Gap"
    asked = importing.drop("2026-09-17.csv", head, "Ada,Ben,21", "Dot,Cyril,4")
    asked.press('"Gap" is the spread').press("Store the night")
    next_week = importing.again().drop("2026-09-24.csv", head, "Dot,Cyril,31")
    assert next_week.ranking() == "1 Dot; 2 Cyril"


def test_a_misspelt_name_is_asked_about(importing, points):
    asked = importing.drop("2026-09-17.csv", HEAD, "Cyrill,Ben,100")
    ready = asked.press("It is Cyril")
    assert "From now on, Cyrill means Cyril." in ready.text
    ready.press("Store the night")
    assert points()["Cyril"] == 9


def test_which_bob(riverside, visit, points):
    riverside.members("Ada", "Ben", "Cyril", "Dot", "Bob Kay", "Bob Tate")
    asked = visit("/import").drop("2026-09-17.csv", HEAD, "Bob,Ben,100")
    asked.press("It is Bob Tate").press("Store the night")
    assert points()["Bob Tate"] == 2


def test_a_stored_night_is_replaced_only_when_she_says(importing, points):
    asked = importing.drop("2026-09-10.csv", HEAD, "Ben,Ada,100")
    assert "Store the night" not in asked.buttons
    assert asked.press("Keep 10 September 2026 as stored").follow("Home").ranking() == BEFORE
    ready = asked.press("Bring the changes over")
    assert "Removed from 10 September 2026: Dot beat Ada (70)" in ready.text
    ready.press("Store the night")
    assert points() == {"Ada": 4, "Ben": 4, "Cyril": 3, "Dot": 0}


def test_one_of_several_waiting_sheets_can_be_taken_alone(home, sheet):
    sheet(*WEEK, name="inbox/2026-09-17.csv")
    sheet(HEAD, "Ada,Dot,130", name="inbox/2026-09-24.csv")
    stored = home.follow("Import").follow("Check this sheet").press("Store the night")
    assert "1 sheet waiting 2026-09-24.csv" in stored.text


def test_a_copy_of_a_stored_night_can_be_marked_as_done(home):
    Path("inbox/2026-09-10.csv").write_bytes(Path("seasons/2026-27/2026-09-10.csv").read_bytes())
    checked = home.again().follow("Import a sheet")
    assert "The club already has 10 September 2026." in checked.text
    assert "waiting" not in checked.press("Mark it as done").text


@pytest.mark.parametrize(
    ("name", "data"), [("a.pdf", b"%PDF"), ("a.csv", b""), ("a.xlsx", b"PK\x03\x04junk")]
)
def test_a_file_that_is_no_sheet_is_told_by_its_own_name(importing, desk, name, data):
    page = importing.drop(name, data=data)
    assert f"To mend {name}" in page.text
    assert str(desk.scratch) not in page.text


def test_she_can_say_what_an_unread_column_is_and_it_is_remembered(importing, points):
    head = "Winner,Loser,Raffle"
    shown = importing.drop("2026-09-17.csv", head, "Ben,Cyril,80")
    assert "1 game with no scores" in shown.all("//section[contains(@class, 'next')]")[0]
    shown.follow("Raffle").press("Loser's score").press("Store the night")
    assert points()["Ben"] == 2 + 3
    next_week = importing.again().drop("2026-09-24.csv", head, "Ben,Dot,80")
    assert "no scores" not in next_week.text
    assert "no scores" in next_week.follow("Raffle").press("Not to be read").text


def test_a_sheet_that_nothing_fits_is_put_right_by_clicking(importing):
    shown = importing.drop("2026-09-17.csv", "Name,Paid", "Ada,4", "Ben,9")
    assert "No reading fits" in shown.text
    assert shown.follow("Paid").press("Game points").ranking() == "1 Ben; 2 Ada"


def test_a_caption_and_a_row_can_be_clicked_too(importing):
    lines = ("Top table", "Name,Night 1,Night 2", "Ada,4,3", "Ben,5,3", "Cyril,2,9")
    shown = importing.drop("2026-09-17.csv", *lines)
    assert "Player Wins Wins" in shown.follow("Top table").press("Its figures are wins").text
    (row_5,) = shown.html.xpath("//th/a[text()='5']/@href")
    assert "2 players" in shown.visit(row_5).press("Not to be read").text


def test_a_question_is_answered_before_there_is_a_button_that_stores(importing):
    asked = importing.drop("2062-09-17.csv", *WEEK)
    assert "days from the rest" in asked.text
    assert "Store the night" not in asked.buttons


def test_a_sheet_of_first_names_is_settled_with_one_click(home, points):
    asked = dropping({"2026-09-17.csv": FIRST_NAMES}, files=IN_FULL)(home)
    members = IN_FULL["players.csv"].splitlines()[1:]
    matches = {f"{name.split()[0]} is {name}" for name in members}
    assert set(asked.all("//ul[contains(@class, 'difference')]/li")) == matches
    asked.press("They are all right").press("Store the night")
    assert set(points()) == set(members)


def test_totals_so_far_are_asked_about_once_and_then_said_each_week(home):
    ready = totals_so_far(*SO_FAR, (20, 19, 19, 20))(home)
    assert "These are totals so far" in ready.text
    assert ready.ranking() == "1 Dot; 2 Cyril; 3 Ada; 4 Ben"


def test_undated_weeks_are_dated_in_one_form(home):
    asked = dropping(UNDATED_WEEKS)(home)
    boxes = asked.html.xpath("//input[@type='date']/@name")
    dates = dict(zip(boxes, ("2026-09-17", "2026-09-24"), strict=True))
    stored = asked.press("These are my answers", **dates).press("Store the nights")
    assert stored.notice.startswith("Added 17 September 2026 to season 2026-27")
    assert "Added 24 September 2026 to season 2026-27" in stored.notice


def test_a_long_difference_is_folded_away_once_it_is_answered(importing):
    asked = importing.drop("2026-09-10.csv", *WEEK, "Dot,Ada,77")
    assert asked.all("//*[@class='found']")[0].startswith("The club already has 10 September 2026")
    added = "Added to 10 September 2026: Dot beat Ada (77)"
    assert added in asked.all("//ul[contains(@class, 'difference')][not(ancestor::details)]/li")
    assert added in asked.press("Bring the changes over").all("//details//li")


def test_a_membership_list_is_sent_on_to_members(importing):
    shown = importing.drop("list.csv", "Surname,Forename,Email", "Hill,Meg,meg@example.org")
    assert "Meg Hill" in shown.follow("Take it in as a membership list").press("Take in").text


def test_two_newcomers_are_made_one_and_the_import_goes_on(importing, points):
    asked = importing.drop("2026-09-17.csv", HEAD, "Evelyn,Ben,99", "Evelyne,Ada,98")
    asked.press("It is Evelyne").press("Store the night")
    assert points() == {"Cyril": 7, "Dot": 6, "Ada": 4, "Evelyne": 2 + 2, "Ben": 2}


def test_answers_end_when_she_leaves_a_dropped_sheet(importing):
    ready = importing.drop("scores.csv", *WEEK).press("That is my answer", blank="2026-09-17")
    another = ready.follow("Not now").drop("scores.csv", HEAD, "Dot,Ben,80")
    assert "has no full date" in another.text


def test_answers_end_when_she_leaves_a_sheet_in_the_inbox(home, sheet):
    sheet(*WEEK, name="inbox/scores.csv")
    ready = home.again().follow("Import a sheet").press("That is my answer", blank="2026-09-17")
    sheet(*WEEK[:-1], name="inbox/scores.csv")
    assert "Store the night" in ready.again().buttons
    assert "has no full date" in ready.follow("Not now").follow("Check this sheet").text


@pytest.mark.parametrize("is_dropped", [True, False])
def test_leave_to_replace_a_night_ends_when_the_sheet_changes(importing, sheet, is_dropped):
    def showing(page, *rows):
        if is_dropped:
            return page.drop("scores.csv", *rows)
        sheet(*rows, name="inbox/scores.csv")
        return page.visit("/import/check") if page is importing else page.again()

    asked = showing(importing, *AGAIN.replace("101", "102").splitlines())
    ready = asked.press("It corrects 10 September").press("Bring the changes over")
    assert "Store the night" in ready.again().buttons
    another = showing(ready, *WEEK)
    assert "Store the night" not in another.buttons
    assert "Replaced" in another.press("Bring the changes over").press("Store the night").notice


def test_a_file_of_another_kind_hides_no_sheet(home, sheet):
    sheet(*WEEK, name="inbox/2026-09-17.csv")
    sheet("x", name="inbox/scores.numbers")
    stored = home.follow("Import").follow("Check this sheet").press("Store the night")
    assert "1 sheet waiting scores.numbers" in stored.text
    assert "not a kind of file that cribsheets reads" in stored.follow("Import a sheet").text
    sheet(*WEEK, name="inbox/scores.csv")
    assert "1 sheet waiting scores.csv" in home.again().text


@pytest.mark.parametrize(
    ("name", "lines", "button"),
    [
        ("2026-09-10.csv", WEEK, "Set it aside"),
        ("notes.txt", ["Bring more biscuits"], "Set it aside"),
        ("scores.numbers", ["x"], "Set it aside"),
    ],
)
def test_a_waiting_sheet_is_set_aside_until_it_changes(home, sheet, files, name, lines, button):
    sheet(*lines, name=f"inbox/{name}")
    before = files()
    assert "waiting" not in home.again().follow("Import a sheet").press(button).follow("Home").text
    assert files() == before
    sheet(*lines, "more", name=f"inbox/{name}")
    assert f"1 sheet waiting {name}" in home.again().text


def test_a_sheet_waits_no_more_once_she_keeps_the_stored_night(home, sheet):
    sheet(*WEEK, name="inbox/2026-09-10.csv")
    kept = home.again().follow("Import a sheet").press("Keep 10 September").press("Mark it as done")
    assert ("waiting" in kept.text, kept.ranking()) == (False, BEFORE)


@pytest.mark.parametrize("rows", [("Cyrill,Ben,100", "Ada,Dot,1O2"), ("Cyrill,Ben,1O2",)])
def test_a_misspelt_name_is_marked_beside_other_slips(importing, rows):
    page = importing.drop("2026-09-17.csv", HEAD, *rows)
    assert page.all("//td[contains(@class, 'at-error')]") == ["Cyrill", "1O2"]
    assert "1 thing to settle" in page.press("It is Cyril").text


def test_a_sheet_that_was_renamed_is_found_in_the_list(home, sheet):
    sheet(*WEEK, name="inbox/2026-09-17.csv")
    checked = home.visit("/import/check?file=inbox/2026-09-17.csv")
    Path("inbox/2026-09-17.csv").rename("inbox/2026-09-24.csv")
    listing = checked.again()
    assert listing.notice.startswith("2026-09-17.csv has been renamed, moved or deleted")
    assert "24 September 2026 will be added" in listing.follow("Check this sheet").text


def test_a_longer_night_is_not_offered_an_answer_that_cannot_be_stored(importing, riverside):
    riverside.rules("games_per_night = 2")
    lines = ("Player,Game points,Wins,Spread", "Ada,20,10,90", "Ben,4,2,-90")
    page = importing.again().drop("2026-09-17.csv", *lines)
    assert "add a Games column" in page.text
    assert "Each played 12 games" not in page.buttons


def test_the_notice_of_many_nights_is_short_and_still_names_the_newcomer(importing):
    days = [f"2026-10-{day:02}" for day in range(1, 15)]
    games = [f"{day},Quentin,Ada,{100 + number}" for number, day in enumerate(days)]
    checked = importing.drop("autumn.csv", "Date,Winner,Loser,Loser's score", *games)
    notice = checked.press("Store the nights").notice
    assert notice.startswith("Added 1 October 2026 to season 2026-27: 2 players")
    assert "14 October" in notice and "New player: Quentin." in notice
    assert "8 October" not in notice
