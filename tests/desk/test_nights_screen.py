"""Moving a night, and answering for stored nights."""

from tests.desk.scenes import AGAIN, LAST_SEASON, STORED, WEEK, moving, write
from tests.sheets.doubtful import HEAD


def test_a_night_moves_to_the_season_of_its_new_date(home, points):
    write(LAST_SEASON)
    moved = moving("2026-03-12")(home).press("Make Dot champion")
    assert moved.notice.startswith("Moved 10 September 2026 to 12 March 2026 in season 2025-26")
    assert points() == {"Ada": 4, "Cyril": 3, "Ben": 2, "Dot": 0}
    assert points("--season", "2025-26") == {"Ada": 3 + 3, "Dot": 3 + 3, "Cyril": 2 + 2, "Ben": 0}
    moved.press("Undo").press("Make Ada champion")
    assert points() == {"Cyril": 7, "Dot": 6, "Ada": 4, "Ben": 2}
    assert points("--season", "2025-26") == {"Ada": 3 + 3, "Ben": 0}


def test_a_session_is_named_and_cleared(home, rows):
    named = home.visit("/nights/night?night=2026-09-10").press("Move the", session="evening")
    day = "10 September 2026"
    assert named.notice == f'The session of {day} is now called "evening" Undo'
    assert [row["session"] for row in rows("night", "list")] == [None, "evening"]
    cleared = named.press("Move the", session="")
    assert cleared.notice == f"The session of {day} no longer has a name Undo"
    assert [row["session"] for row in rows("night", "list")] == [None, None]


def test_both_ways_past_a_date_that_is_taken(home, rows):
    def nights():
        return [row["night"] for row in rows("night", "list")]

    joined = moving("2026-09-03")(home).press("That is my answer", blank="evening")
    assert nights() == ["2026-09-03", "2026-09-03 evening"]
    joined.press("Undo")
    moving("2026-09-03")(home).press("Remove 10 September")
    assert nights() == ["2026-09-03"]


def test_an_answer_on_home_is_remembered_and_can_be_undone(home, problems):
    write({STORED / "2026-09-17.csv": AGAIN})
    answered = home.again().press("They are two nights")
    assert (answered.heading, problems()) == ("Season 2026-27", [])
    answered.press("Undo")
    assert [code for code, _ in problems()] == ["repeated-night"]


def test_an_emptied_night_is_called_that_beside_other_errors(home):
    write({STORED / "2026-09-10.csv": "", STORED / "2026-09-17.csv": f"{WEEK}\nAda,Ben,130"})
    page = home.again()
    assert "The night of 10 September 2026 has been emptied" in page.text
    assert "Save the sheet again" not in page.text


def test_a_stored_night_is_offered_no_other_way_to_be_read(home):
    write({STORED / "2026-09-17.csv": HEAD + "".join(f"\nAda,Ben,{40 + n}" for n in range(8))})
    page = home.again()
    assert "every game would be a double skunk" in page.text
    assert "They are short games" not in page.buttons
    assert page.ranking().startswith("1 Ada")


def test_naming_a_session_is_not_listed_as_a_move(home):
    named = home.visit("/nights/night?night=2026-09-10").press("Move the", session="evening")
    assert 'Call the session of 10 September 2026 "evening"' in named.follow("Recent changes").text


def test_a_late_sheet_asks_before_it_changes_the_champion(home):
    begun = home.visit("/settings").press("Finish")
    late = begun.follow("Import").drop("2026-09-05.csv", HEAD, "Dot,Ben,100")
    asked = late.press("It belongs to season 2026-27")
    assert "from Cyril to Dot" in asked.text and "Store the night" not in asked.buttons
    stored = asked.press("Make Dot champion").press("Store the night")
    assert "Added 5 September 2026 to season 2026-27" in stored.notice


def test_removing_a_night_asks_before_it_changes_the_champion(home):
    night = home.visit("/settings").press("Finish").follow("Nights").follow("2026-27")
    asked = night.follow("10 September").press("Remove the night")
    assert "from Cyril to Ada" in asked.notice
    assert "Removed" in asked.press("Make Ada champion").notice


def test_a_guests_dash_is_explained_in_plain_sight(riverside, visit):
    riverside.members("Ada", "Ben,,,yes", "Cyril", "Dot")
    hints = visit("/nights").all("//section/p[@class='hint']")
    assert any(hint.startswith("Ben – ") and "guest" in hint.lower() for hint in hints)


def test_a_win_rate_has_one_decimal(riverside, visit):
    riverside.rules('season_order = ["win_rate"]')
    # Ada has won 2 of 4, so these make it 11 of 16, which is 68.75%.
    games = [f"{'Ada,Ben' if n < 9 else 'Ben,Ada'},{100 + n}" for n in range(12)]
    riverside.night("2026-09-17", *games, headings=HEAD)
    for address in ("/", "/nights", "/email", "/print/report/standings.html/file"):
        assert "68.8%" in visit(address).text, address


def test_undo_and_restore_ask_before_a_title_moves(home, run, night, ranked):
    finished = ("--season", "2026-27")
    run("season", "new", "2027-28")
    late = night("2026-09-17.csv", "Ada,Ben,70", "Ada,Dot,71")
    run("import", late, *finished, "--accept", "all")
    asked = home.visit("/changes").press("Undo this")
    assert ranked(*finished).startswith("1 Ada")
    asked.press("Make Cyril champion")
    assert ranked(*finished).startswith("1 Cyril")
    night("seasons/2026-27/2026-09-10-LAPTOP.csv", "Ada,Ben,70", "Ada,Dot,71", "Ada,Cyril,72")
    home.again().press("Use this copy").press("Make Ada champion")
    assert ranked(*finished).startswith("1 Ada")
