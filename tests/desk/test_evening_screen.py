import datetime
from pathlib import Path

import pytest

from cribsheets.draw.entry_books import newest_entry
from cribsheets.draw.entry_books import scores_left_out as left_out
from tests.nights import words
from tests.typist import entry_rows, type_cells, type_round

FOUR = ["Ada", "Ben", "Cyril", "Dot"]
REMINDER, LEFT = "Played, but not yet", "Scores were typed in entry-1.xlsx"
CHANGED = "Changed since it was stored"
TODAY = datetime.date.today()
FOLDER = Path("draw", TODAY.isoformat())
FIRST, SECOND = FOLDER / "entry-1.xlsx", FOLDER / "entry-2.xlsx"


@pytest.fixture
def evening(home, visit):
    """Three rounds for four, with the first one typed."""
    home.follow("The evening").press("Make the draw", here=FOUR, rounds="3")
    type_round(FIRST, 1)
    return visit(f"/evening/{TODAY}")


def newest():
    return entry_rows(newest_entry(FOLDER))


def scored():
    return [row["Round"] for row in newest() if row["Score 1"]]


def board(evening):
    return evening.follow("Show the scoreboard").text


def change_settings(old, new):
    settings = Path("club.toml")
    settings.write_text(f"{new}\n" + settings.read_text().replace(old, "#"))


@pytest.mark.parametrize(
    ("answer", "rounds"), [("Bring them over", [1, 1, 2, 2]), ("Leave them out", [1, 1])]
)
def test_typing_in_the_old_workbook_is_told_everywhere_and_settled(evening, answer, rounds):
    evening.follow("Someone has come").press("Draw again", others="Eve")
    type_round(FIRST, 2)
    assert LEFT in evening.again().text
    assert "older workbook" in board(evening)
    settled = evening.again().press(answer)
    assert (LEFT in settled.text, "older workbook" in board(evening)) == (False, False)
    assert scored() == rounds


@pytest.mark.parametrize("cells", [{"Note": "postponed"}, {"Note": "playoff"}])
def test_the_board_and_the_draw_carry_on_through_a_question(evening, cells):
    type_cells(FIRST, 2, cells)
    asked = evening.visit(f"/import/check?file={FIRST.as_posix()}")
    assert "A question" in asked.text
    assert "Store the night" not in asked.buttons
    assert all(name in board(evening) for name in FOUR)
    assert "left out" not in board(evening)
    drawn = evening.again().follow("Someone has come").press("Draw again", others="Eve")
    assert drawn.notice.startswith("The draw is made")
    assert scored() == [1, 1]


def test_a_newcomer_with_a_like_name_is_drawn(home):
    drawn = home.follow("The evening").press("Make the draw", here=FOUR[:2], others="Cyrill\nDott")
    assert drawn.notice.startswith("The draw is made")
    type_round(FIRST, 1)
    assert "Cyrill" in board(drawn)
    assert "The draw is made" in drawn.again().follow("Someone has come").press("Draw again").notice


def test_drawing_again_stops_for_them_and_its_button_settles_it(evening):
    evening.follow("Someone has come").press("Draw again")
    type_round(FIRST, 2)
    refused = evening.follow("Someone has come").press("Draw again")
    assert "brought over" in refused.press("Bring them over").notice
    assert (scored(), left_out(newest_entry(FOLDER))) == ([1, 1, 2, 2], [])


def test_scores_that_she_has_not_been_shown_are_not_left_out(evening):
    evening.follow("Someone has come").press("Draw again")
    type_round(FIRST, 2)
    shown = evening.again()
    type_round(FIRST, 3)
    assert LEFT in shown.press("Leave them out").text


def test_home_reminds_her_of_them_after_the_import(evening, home):
    evening.follow("Someone has come").press("Draw again").follow("Import the").store_tonight()
    assert CHANGED not in home.again().text
    type_round(FIRST, 2)
    assert CHANGED in home.again().text


def test_an_old_workbook_that_is_damaged_can_be_passed_over(evening):
    evening.follow("Someone has come").press("Draw again")
    FIRST.write_bytes(b"PK")
    assert "cannot be opened" not in evening.again().press("Go on without it").text


def test_a_new_draw_from_nothing_asks_and_can_be_undone(evening):
    asked = evening.follow("Start a new draw").press("Make the draw", here=FOUR[:2])
    assert not SECOND.exists()
    afresh = asked.press("Set them aside")
    assert scored() == []
    restored = afresh.press("Go back to the earlier draw")
    assert newest() == entry_rows(FIRST)
    assert "Go back to the earlier draw" not in restored.buttons


def test_she_can_keep_the_scores_instead(evening):
    asked = evening.follow("Start a new draw").press("Make the draw", here=FOUR, others="Eve")
    assert "Joining: Eve" in asked.press("Keep them").notice
    assert (scored(), newest()[-1]["Round"]) == ([1, 1], 3)


@pytest.mark.parametrize("again", [False, True])
@pytest.mark.parametrize("answer", ["Use tables of 2", "Keep your table", "A new draw for"])
def test_each_way_to_seat_the_room_seats_it(evening, answer, again):
    form = evening.follow("Someone has come" if again else "Start a new draw")
    other_day = {} if again else {"date": "2026-01-01"}
    button = "Draw again" if again else "Make the draw"
    refused = form.press(button, here=FOUR, move="up", table_size="3", **other_day)
    assert "The draw is made" in refused.press(answer).notice


@pytest.mark.parametrize("rounds", [1, 2, 4])
def test_the_rounds_still_to_play_are_as_many_as_she_says(evening, rounds):
    evening.follow("Someone has come").press("Draw again", rounds=str(rounds))
    assert newest()[-1]["Round"] == 1 + rounds


def test_more_rounds_are_one_unless_she_says(evening):
    for number in (2, 3):
        type_round(FIRST, number)
    evening.again().press("Draw more rounds", rounds="2")
    assert newest()[-1]["Round"] == 5
    for number in (4, 5):
        type_round(SECOND, number)
    evening.follow("Someone has come").press("Draw again", others="Eve")
    assert newest()[-1]["Round"] == 6


def test_the_cards_follow_the_rules_and_the_paper(evening, client):
    def cards():
        return client.get(f"/evening/{TODAY}/page/cards.html").text

    assert "a4" not in cards().lower().split("@page")[1][:60]
    change_settings("paper =", 'paper = "a4"')
    assert "a4" in cards().lower().split("@page")[1][:60]
    (rules,) = Path("seasons").glob("*/rules.toml")
    rules.write_text("win_points = 5\nskunk_points = 7")
    assert "61–90: 7 points" in words(cards())
    again = evening.follow("Someone has come").press("Draw again")
    assert "other house rules" not in again.notice
    assert "61–90: 7 points" in words((FOLDER / "cards.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("form", "change"),
    [("/settings", {"paper": "a4", "date_order": "dmy"}), ("/settings/rules", {"win_points": "1"})],
)
def test_a_slip_brings_back_no_cards_of_the_old_rules_or_paper(evening, form, change):
    type_cells(FIRST, 2, {"Score 2": "9o"})
    cards = evening.visit(f"/evening/{TODAY}/page/cards.html")
    assert "91–120: 2 points" in cards.text
    assert "Saved" in evening.visit(form).press("Save", **change).notice
    assert '"9o"' in cards.again().text and "2 points" not in cards.again().text


def test_a_date_that_a_night_was_moved_from_can_have_another_evening(evening, home, run):
    evening.follow("Import the night").store_tonight()
    run("night", "move", TODAY, TODAY - datetime.timedelta(days=1))
    assert REMINDER not in home.again().text
    evening.follow("Start a new draw").press("Make the draw", here=FOUR[:2]).press("Set them")
    type_round(SECOND, 1)
    assert REMINDER in home.again().text


def test_the_scoreboard_keeps_its_ranking_through_a_slip_and_a_change(evening, run):
    good = board(evening).split("Ranked on")[0]
    type_cells(FIRST, 2, {"Score 2": "9o"})
    run("players", "add", "Zoe")
    assert "Ranking" in good
    assert board(evening).startswith(good)


def test_a_workbook_that_is_held_is_given_as_the_cause(evening, monkeypatch):
    opened = Path.open

    def held(path, *args, **settings):
        if path.name == FIRST.name:
            raise PermissionError(13, "Permission denied")
        return opened(path, *args, **settings)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", held)
        assert "held by another program" in board(evening)
        assert "No results yet" not in board(evening)
        assert "OneDrive" in evening.again().text
        home = evening.follow("Home")
        assert home.ranking() == "1 Cyril; 2 Dot; 3 Ada; 4 Ben"
        assert "OneDrive" in home.follow("Import the night").text
        for screen in ("/import", "/scores", "/settings"):
            assert "needs mending" not in evening.visit(screen).heading
    assert "Ranking" in board(evening)


@pytest.mark.parametrize(("answer", "games"), [("Bring them over", 4), ("Leave them out", 2)])
def test_the_import_stops_for_them_and_its_buttons_settle_it(evening, points, answer, games):
    before = sum(points().values())
    evening.follow("Someone has come").press("Draw again")
    type_round(FIRST, 2)
    asked = evening.again().follow("Import the night")
    assert "Store the night" not in asked.buttons
    asked.press(answer).follow("Import the night").store_tonight()
    assert sum(points().values()) == before + 2 * games


def test_an_older_workbook_is_imported_only_when_she_says(evening):
    evening.follow("Someone has come").press("Draw again")
    type_round(SECOND, 2)
    asked = evening.follow("Import the night")
    assert "Store the night" not in asked.buttons
    assert "Added" in asked.press("Use this one").store_tonight().notice


def test_keeping_the_scores_is_not_offered_while_a_table_owes_its_result(evening):
    type_round(FIRST, 2, leave_out=[2])
    asked = evening.follow("Start a new draw").press("Make the draw", here=FOUR)
    assert "Table 2 still owes its result for round 2" in asked.notice
    assert not [words for words in asked.buttons if words.startswith("Keep them")]


def test_a_member_who_is_ticked_as_an_anchor_keeps_seat_1_of_a_rotation(home, visit, run):
    for name in FOUR:
        run("players", "add", name)
    roster = Path("players.csv")
    assert "Anchor" not in roster.read_text(encoding="utf-8-sig")
    assert "Keeps one seat" in visit("/members/member?name=Dot").press("Save", anchor="yes").text
    assert roster.read_text(encoding="utf-8-sig").splitlines()[0].endswith(",Anchor")
    form = home.follow("The evening")
    evening = form.press("Make the draw", here=FOUR, others="Eve", move="rotate", rounds="2")
    assert "Keeping one seat: Dot." in evening.text
    assert [row["Player 1"] for row in newest() if row["Table"] == 1] == ["Dot", "Dot"]
    type_round(FIRST, 1)
    evening.again().press("Type them at the desk instead")
    seating = visit(f"/evening/{TODAY}/page/seating.html").text
    assert "Seats for round 2" in seating
    assert "Empty seat" in seating
