"""Typing the scores at the desk, line by line, and storing them through the usual import."""

import csv
import datetime
import os
from pathlib import Path

import pytest

from tests.typist import entry_rows, type_cells, type_round

DAY = "2026-09-17"
SHEET = Path("draw", DAY, "entry-1.csv")
FOUR = ["Ada", "Ben", "Cyril", "Dot"]
SAVE = "Save the line"


@pytest.fixture
def start(home):
    return lambda paper: home.follow("Type the scores").press("Start", date=DAY, paper=paper)


@pytest.fixture
def ada(start):
    """Ada's card, which has a skunk of Ben and a loss to Cyril."""
    card = start("cards").press(SAVE, holder="ada")
    card = card.press(SAVE, opponent="Ben", won="W", peg="88")
    return card.press(SAVE, opponent="Cyril", won="L", peg="110")


@pytest.fixture
def stored(visit, rows):
    """Each player's games, wins, game points and spread, once the typed night is stored."""

    def stored():
        visit(f"/scores/{DAY}").follow("Check and store").press("Store the night")
        night = rows("standings", "--night", DAY)
        keys = ("games", "wins", "points", "spread")
        return {row["player"]: tuple(row[key] for key in keys) for row in night}

    return stored


def card_of(page, player):
    return page.visit(f"/scores/{DAY}?paper=cards&whose={player}")


def foot(page):
    return " ".join(page.all("//dl[@class='totals']/div"))


def refused(page):
    return " ".join(page.all("//p[@class='refused']"))


def typed(path=SHEET):
    with path.open(encoding="utf-8-sig") as sheet:
        return list(csv.DictReader(sheet))


def test_a_line_is_saved_at_once_and_worked_out(ada):
    games = [[row[h] for h in ("Player 1", "Score 1", "Player 2", "Score 2")] for row in typed()]
    assert games == [["Ada", "121", "Ben", "88"], ["Ada", "110", "Cyril", "121"]]
    assert ada.all("//tbody/tr")[0] == "1 Ben W 88 3 +33 skunk"
    assert foot(ada) == "Wins 1 Games 2 Game points 3 Spread +22"
    assert "2 cards still to come Ben Cyril" in ada.text


def test_the_mirror_is_on_the_other_card_and_is_agreed_as_it_stands(ada, stored):
    ben = card_of(ada, "Ben")
    assert [ben.value(box) for box in ("opponent", "won", "peg")] == ["Ada", "L", "88"]
    ben = ben.press(SAVE).press(SAVE, opponent="Dot", won="w", peg="120")
    assert len(typed()) == 3
    card_of(ben, "Dot").visit(f"/scores/{DAY}?whose=Dot&line=1").press(
        SAVE, opponent="Cyril", won="+", peg="61"
    )
    assert stored() == {
        "Ada": (2, 1, 3, 22),
        "Ben": (2, 1, 2, -32),
        "Cyril": (2, 1, 2, -50),
        "Dot": (2, 1, 3, 60),
    }


@pytest.mark.parametrize(("right", "spread"), [(0, 33), (1, -23)])
def test_cards_that_differ_stand_side_by_side_and_stop_the_import(ada, stored, run, right, spread):
    ben = card_of(ada, "Ben").press(SAVE, won="W", peg="98")
    assert ben.all("//div[@class='versions']/p") == [
        "Ada’s card Ada beat Ben on 88 This is right",
        "Ben’s card Ben beat Ada on 98 This is right",
    ]
    assert "Store the night" not in ben.follow("Check and store").buttons
    run("import", SHEET, "--accept", "all", status=1)
    form, fields = ben.form("This is right")
    ben.post(form.action, {**fields.to_dict(), "right": ("first", "other")[right]})
    assert stored()["Ada"][3] == spread - 11


def test_a_room_that_plays_freely_has_its_games_at_other_lines(ada, stored):
    cyril = ada.visit(f"/scores/{DAY}?whose=Cyril&line=1")
    cyril = cyril.press(SAVE, opponent="Ada", won="W", peg="110")
    assert [row.get("Round", "") for row in typed()] == ["", ""]
    assert "To look at" not in cyril.text
    assert stored()["Cyril"] == (1, 1, 2, 11)


def test_someone_in_two_games_of_a_round_shows_at_once(ada):
    ben = card_of(ada, "Ben").press(SAVE, opponent="Dot", won="W", peg="100")
    assert "Ben is in two games in round 1." in ben.text


@pytest.mark.parametrize(
    ("boxes", "words"),
    [
        ({"peg": "121"}, "from 0 to 120"),
        ({"peg": "1O2"}, "from 0 to 120"),
        ({"peg": ""}, "from 0 to 120"),
        ({"won": "x"}, "Type W or L"),
        ({"won": "+", "peg": "0"}, "A spread is from 1 to 121"),
        ({"opponent": "Ada"}, "Ada cannot be in one game twice"),
        ({"opponent": "Ben & Dot"}, "Type one name"),
        ({"opponent": "Cyrill"}, "nobody called Cyrill. Is it Cyril?"),
        ({"hands": "25"}, "A big hand is 24, 28 or 29"),
    ],
)
def test_a_slip_is_refused_at_its_box_and_what_she_typed_stays(ada, boxes, words):
    line = {"opponent": "Dot", "won": "W", "peg": "100"} | boxes
    page = ada.press(SAVE, **line)
    assert words in refused(page)
    assert {box: page.value(box) for box in line} == line
    assert len(typed()) == 2


def test_a_newcomer_is_added_on_purpose_and_stays_text(ada, stored):
    asked = ada.press(SAVE, opponent="=<b>Zed", won="W", peg="100", hands="29")
    assert "=<b>Zed" in asked.press("=<b>Zed is a newcomer").text
    assert typed()[-1]["Player 2"] == "'=<b>Zed"
    assert typed()[-1]["Big hands"] == "Ada 29"
    assert stored()["=<b>Zed"] == (1, 0, 0, -21)


def test_a_line_can_be_changed_and_taken_back(ada):
    first = ada.visit(f"/scores/{DAY}?whose=Ada&line=1")
    changed = first.press(SAVE, peg="99")
    assert foot(changed) == "Wins 1 Games 2 Game points 2 Spread +11"
    changed.visit(first.address).press(SAVE, opponent="Dot")
    assert [row["Player 2"] for row in typed()] == ["Dot", "Cyril"]
    changed.visit(first.address).press("Take it back")
    assert [row["Player 2"] for row in typed()] == ["Cyril"]


def test_taking_a_line_off_one_card_leaves_what_the_other_says(ada):
    card_of(ada, "Ben").press(SAVE, peg="98")
    ada.visit(f"/scores/{DAY}?whose=Ada&line=1").press("Take it back")
    assert (typed()[0]["Score 2"], typed()[0]["Cards seen"]) == ("98", "Ben, line 1")


def test_a_line_from_another_card_cannot_be_taken_back_from_this_one(ada):
    assert "Take it back" not in card_of(ada, "Ben").buttons


def test_rounds_come_back_once_a_misplaced_line_is_taken_back(ada):
    first_line = f"/scores/{DAY}?whose=Cyril&line=1"
    ada.visit(first_line).press(SAVE, opponent="Ada", won="W", peg="110")
    assert not any(row.get("Round") for row in typed())
    ada.visit(first_line).press("Take it back")
    assert [row["Round"] for row in typed()] == ["1", "2"]


def test_a_game_on_a_card_and_on_a_slip_counts_once(ada, stored):
    ada.visit(f"/scores/{DAY}?whose=Cyril&line=1").press(SAVE, opponent="Ada", won="W", peg="110")
    ada.visit(f"/scores/{DAY}?paper=slips").press(SAVE, winner="Ada", loser="Ben", peg="88")
    assert stored()["Ada"] == (2, 1, 3, 22)


def test_a_slip_for_a_rematch_is_another_game(ada, stored):
    slip = ada.visit(f"/scores/{DAY}?paper=slips")
    slip.press(SAVE, round="4", winner="Ben", loser="Ada", peg="100")
    assert stored()["Ada"] == (3, 1, 3, 1)


def test_a_slip_that_differs_from_a_card_shows_both_and_can_be_taken_back(ada, stored):
    slip = ada.visit(f"/scores/{DAY}?paper=slips").press(SAVE, winner="Ada", loser="Ben", peg="98")
    assert "Ada beat Ben on 98, or Ada beat Ben on 88?" in slip.text
    slip.press("Take it back")
    assert stored()["Ada"] == (2, 1, 3, 22)


def test_a_player_who_is_renamed_meanwhile_keeps_her_games(ada, run, stored):
    run("players", "rename", "Ada", "Ada Byron")
    card_of(ada, "Ben").press(SAVE)
    assert stored()["Ada Byron"] == (2, 1, 3, 22)


def test_on_a_tournament_card_the_figure_is_the_spread_whatever_the_key(riverside, start):
    riverside.rules('preset = "acc"')
    start("cards").press(SAVE, holder="Ada").press(SAVE, opponent="Ben", won="W", peg="21")
    assert typed()[0]["Score 2"] == "100"


def test_the_check_of_a_typed_night_leads_back_to_the_typing_and_not_to_excel(ada):
    check = ada.follow("Check and store")
    assert not [button for button in check.buttons if "Excel" in button]
    assert "2 cards still to come" in check.follow("Go back to the typing").text


def test_two_tabs_do_not_overwrite_each_other(ada):
    one, other = (ada.visit(f"/scores/{DAY}?whose=Ada&line=1") for _ in range(2))
    dots = card_of(ada, "Dot")
    one.press(SAVE, peg="90")
    late = other.press(SAVE, peg="70")
    assert ("another window" in refused(late), late.value("peg")) == (True, "90")
    dots.press(SAVE, opponent="Cyril", won="W", peg="100")
    assert [row["Score 2"] for row in typed()] == ["90", "100", "121"]


def test_a_sheet_that_cannot_be_written_says_so_and_keeps_the_line(ada, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("cribsheets.core.disk.replace_file", full)
    page = ada.press(SAVE, opponent="Dot", won="W", peg="100")
    assert ("was not saved" in refused(page), page.value("peg"), len(typed())) == (True, "100", 2)


def test_sit_outs_forfeits_unfinished_games_and_games_with_no_peg(start, stored):
    slip = start("slips").press(SAVE, winner="Ada", loser="Ben", peg="f")
    slip = slip.press(SAVE, winner="Ada", loser="Cyril", peg="u")
    slip = slip.press(SAVE, winner="Ada", loser="sat out")
    slip = slip.press(SAVE, winner="Ben", loser="Ada", peg="60", hands="b 28, Ada 24")
    slip = slip.press(SAVE).press(SAVE, winner="Cyril", loser="Dot", peg="?")
    assert [(row["Table"], row["Round"]) for row in typed()][:2] == [("1", "1"), ("2", "1")]
    assert typed()[-1]["Big hands"] == "Ben 28; Ada 24"
    night = stored()
    assert (night["Ada"], night["Ben"]) == ((2, 1, 2, -61), (2, 1, 3, 61))
    assert night["Cyril"] == (1, 1, 2, None)


def test_partners(start, stored):
    card = start("cards").follow("Partners").press(SAVE, holder="Ada")
    card = card.press(SAVE, opponent="Cyril & Dot", partner="Ben", won="L", peg="90")
    dot = card_of(card, "Dot")
    assert [dot.value(box) for box in ("opponent", "partner", "won")] == ["Ada & Ben", "Cyril", "W"]
    dot.press(SAVE, opponent="Ben & Ada")
    assert stored() == dict(zip(FOUR, [(1, 0, 0, -31)] * 2 + [(1, 1, 3, 31)] * 2, strict=True))


def test_threes(start, stored):
    slip = start("slips").follow("Threes")
    slip.press(SAVE, winner="Ben", loser="Ada", peg="100", third="Dot", peg3="80")
    assert foot(card_of(slip, "Dot")) == "Wins 0 Games 1 Game points 0 Spread −41"
    assert stored() == {"Ben": (1, 1, 2, 62), "Ada": (1, 0, 0, -21), "Dot": (1, 0, 0, -41)}


def test_totals(start, stored):
    def line(page, *cells):
        boxes = ("Player", "Wins", "Games", "Game points", "Spread")
        return page.press(SAVE, **dict(zip(boxes, cells, strict=True)))

    page = line(start("totals"), "Ada", "2", "3", "5", "+40")
    assert page.value("Games") == "3"
    assert "Ada is at line 1 already" in refused(line(page, "Ada", "1", "3", "2", "-40"))
    assert "are from 2 to 3" in refused(line(page, "Ben", "1", "3", "4", "-40"))
    page = line(page, "Ben", "1", "3", "2", "-40")
    assert foot(page) == "Cards 2 Wins 3 Losses 3 Spreads 0"
    assert stored() == {"Ada": (3, 2, 5, 40), "Ben": (3, 1, 2, -40)}


def test_a_game_to_61(riverside, start, stored):
    riverside.night("2026-09-03", "1,Ada,Ben,50", headings="Round,Winner,Loser,Loser's score")
    riverside.night("2026-09-10", "1,Cyril,Dot,50", headings="Round,Winner,Loser,Loser's score")
    riverside.rules("game_to = 61")
    start("slips").press(SAVE, winner="Ada", loser="Ben", peg="30")
    assert stored()["Ada"] == (1, 1, 3, 31)


def test_home_reminds_her_until_the_night_is_stored(ada, visit, stored):
    assert foot(card_of(visit("/").follow("Go on typing"), "Ada")).startswith("Wins 1 Games 2")
    stored()
    assert "Go on typing" not in visit("/").text


@pytest.mark.parametrize("edit", ["a score", "a line taken back", "no result"])
def test_home_knows_a_stored_night_whose_typing_is_edited(ada, visit, stored, edit):
    stored()
    night = Path(f"seasons/2026-27/{DAY}.csv")
    night.write_bytes(night.read_bytes().replace(b"110", b"111"))
    os.utime(night, (0, 0))
    line = visit(
        f"/scores/{DAY}?paper=cards&whose={'Ben' if edit == 'no result' else 'Ada'}&line=1"
    )
    if edit == "a line taken back":
        line.press("Take it back")
    else:
        line.press(SAVE, peg="89" if edit == "a score" else "88")
    home = visit("/").text
    assert "Played, but not yet" not in home
    assert ("Changed since it was stored" in home) == (edit != "no result")


def test_a_sheet_that_was_saved_in_excel_keeps_her_own_column(ada):
    rows = [[*row.values(), "tea"] for row in typed()]
    lines = [[*typed()[0], "Mine"], *(["17/09/2026", *row[1:]] for row in rows)]
    SHEET.write_text("\n".join(";".join(line) for line in lines), "cp1252")
    card_of(ada, "Ben").press(SAVE)
    assert [(row["Date"], row["Mine"]) for row in typed()] == [(DAY, "tea")] * 2


class TestAfterADraw:
    TODAY = datetime.date.today()
    FOLDER = Path("draw", str(TODAY))

    @pytest.fixture
    def evening(self, home):
        return home.follow("The evening").press("Make the draw", here=FOUR, rounds="2", move="up")

    def test_the_scoreboard_and_the_next_round_follow_with_no_new_workbook(self, evening):
        round_ = evening.press("Type them at the desk instead")
        round_.press(SAVE, seat="2", peg="90").press(SAVE, seat="1", peg="100")
        first, second = typed(self.FOLDER / "entry-2.csv")
        board = evening.visit(f"/evening/{self.TODAY}/scoreboard").text
        assert f"1 {first['Player 2']} 1 3.0 1 +31" in board
        drawn = evening.visit(f"/evening/{self.TODAY}").press("Draw the next round")
        assert "Go on typing the scores at the desk" in drawn.notice
        top_table = drawn.follow("Type the scores").all("//td[@class='seats']")[0]
        assert all(winner in top_table for winner in (first["Player 2"], second["Player 1"]))
        assert [path.name for path in self.FOLDER.glob("*.xlsx")] == ["entry-1.xlsx"]

    def test_scores_are_carried_to_the_desk_and_back(self, evening):
        type_round(self.FOLDER / "entry-1.xlsx", 1)
        before = [row["Score 2"] for row in entry_rows(self.FOLDER / "entry-1.xlsx")]
        assert "from a workbook" in evening.visit(f"/scores/{self.TODAY}").text
        round_ = evening.press("Type them at the desk instead")
        assert "Every result is in" in round_.text
        round_.visit(f"/scores/{self.TODAY}?line=1").press(SAVE, seat="1", peg="7")
        back = round_.follow("Back to the evening").press("Use Excel instead")
        assert "Type the scores in entry-3.xlsx" in back.text
        assert [row["Score 2"] for row in entry_rows(self.FOLDER / "entry-3.xlsx")] == [
            7,
            before[1],
        ]
        assert "Scores were typed in" not in back.text
        assert "from a workbook" in round_.press(SAVE).text

    def test_what_is_typed_in_the_old_workbook_afterwards_is_not_left_out(self, evening):
        round_ = evening.press("Type them at the desk instead")
        type_round(self.FOLDER / "entry-1.xlsx", 1)
        asked = round_.follow("Back to the evening")
        assert "Scores were typed in entry-1.xlsx" in asked.text
        assert "Every result is in" in asked.press("Bring them over").follow("Type the scores").text

    def test_a_score_on_a_card_stays_in_the_round_of_its_line(self, home):
        evening = home.follow("The evening").press("Make the draw", here=FOUR, rounds="3")
        round_ = evening.press("Type them at the desk instead")
        last = typed(self.FOLDER / "entry-2.csv")[-1]
        card = round_.visit(f"/scores/{self.TODAY}?paper=cards&whose={last['Player 1']}")
        card = card.press(SAVE, opponent=last["Player 2"], won="W", peg="100")
        assert typed(self.FOLDER / "entry-2.csv")[-1]["Score 1"] == ""
        assert "That game is drawn for round 3" in refused(card)
        assert len(typed(self.FOLDER / "entry-2.csv")) == 6

    def test_a_result_taken_back_from_a_slip_leaves_its_game_drawn(self, evening):
        round_ = evening.press("Type them at the desk instead").press(SAVE, seat="1", peg="100")
        round_.visit(f"/scores/{self.TODAY}?paper=slips&whose=1&line=1").press("Take it back")
        assert [row["Table"] for row in typed(self.FOLDER / "entry-2.csv")] == ["1", "2"]

    @pytest.mark.parametrize(
        ("cells", "note"),
        [
            ({"Note": "unfinished"}, ""),
            ({"Note": "dnf: late", "Score 1": 80, "Score 2": 75}, "late; stopped at 80 and 75"),
        ],
    )
    def test_a_game_noted_as_unfinished_counts_once_it_has_a_result(
        self, evening, rows, cells, note
    ):
        sheet = self.FOLDER / "entry-2.csv"
        type_cells(self.FOLDER / "entry-1.xlsx", 2, cells)
        evening.press("Type them at the desk instead").press(SAVE, seat="1", peg="100")
        assert sum(row["wins"] for row in rows("standings", sheet)) == 1
        evening.visit(f"/scores/{self.TODAY}?line=1").press(SAVE, seat="1", peg="100")
        assert sum(row["wins"] for row in rows("standings", sheet)) == 2
        assert typed(sheet)[0].get("Note", "") == note

    def test_a_further_game_at_two_lines_leaves_each_sit_out_in_its_round(self, home):
        five = {"here": FOUR, "others": "Eve", "rounds": "1"}
        home.follow("The evening").press("Make the draw", **five).press("Type them at the desk")
        one, other = (row["Player 1"] for row in typed(self.FOLDER / "entry-2.csv")[:2])
        for whose, line, opponent, won in ((one, 2, other, "W"), (other, 3, one, "L")):
            card = home.visit(f"/scores/{self.TODAY}?paper=cards&whose={whose}&line={line}")
            card.press(SAVE, opponent=opponent, won=won, peg="70")
        assert [row["Round"] for row in typed(self.FOLDER / "entry-2.csv")] == ["1", "1", "1", ""]

    @pytest.mark.parametrize("move", ["new", "up"])
    def test_a_further_game_sends_nobody_home(self, home, rows, move):
        four = {"here": FOUR, "rounds": "1", "move": move}
        home.follow("The evening").press("Make the draw", **four).press("Type them at the desk")
        for line in (1, 2):
            home.visit(f"/scores/{self.TODAY}?line={line}").press(SAVE, seat="1", peg="100")
        card = home.visit(f"/scores/{self.TODAY}?paper=cards&whose=Ada&line=2")
        tables = ({row["Player 1"], row["Player 2"]} for row in typed(self.FOLDER / "entry-2.csv"))
        unmet = min(next(table for table in tables if "Ada" not in table))
        card.press(SAVE, opponent=unmet, won="W", peg="70")
        seats = rows("draw", "--after", self.FOLDER)
        assert sorted(seat["player"] for seat in seats if seat["round"] == 3) == FOUR

    def test_a_length_that_is_not_the_clubs_is_kept(self, riverside, run, visit):
        riverside.rules("game_to = 61")
        run("draw", "--rounds", "1", "--out", self.FOLDER, "--game-to", "121")
        visit(f"/scores/{self.TODAY}").press("Type them").press(SAVE, seat="1", peg="100")
        assert {row["Game to"] for row in typed(self.FOLDER / "entry-2.csv")} == {"121"}
