import re

import pytest

from cribsheets.core.request import Request
from cribsheets.core.rules import MEASURES, Rules
from cribsheets.report.figures import for_a_phone, for_scoreboard
from cribsheets.report.ranking_table import report_lines
from cribsheets.report.reporting import reported
from cribsheets.report.writing import (
    REPORT_FILES,
    STANDINGS_PAGE,
    report_file,
    score_cards_page,
    standings_page,
    wall_page,
)
from cribsheets.results import script_rows
from tests.nights import (
    ODD_NAMES,
    THREE_NIGHTS,
    random_games,
    report_of,
    table_rows,
    words,
)

GAMES = "Winner,Loser,Loser's score"
PAGES = [standings_page, score_cards_page]


@pytest.fixture
def report(tmp_path):
    return report_of(tmp_path, THREE_NIGHTS)


def test_the_standings_show_the_average_beside_the_total_and_the_move(report):
    assert table_rows(standings_page(report, "a4")) == [
        ["Place", "Move", "Player", "Game points", "Average", "Nights", "Games", "Wins", "Spread"],
        ["1", "–", "Ben", "9", "1.5", "3", "6", "4", "+17"],
        ["2", "▲1", "Cyril", "6", "1.2", "3", "5", "3", "+34"],
        ["3", "▼1", "Ada", "5", "1.0", "3", "5", "2", "−31"],
        ["4", "–", "Dora", "2", "0.5", "2", "4", "1", "−20"],
    ]


def test_the_page_tells_the_whole_story(report):
    page = standings_page(report, "a4")
    last_night = [row[1].rstrip(" *") for row in table_rows(page, 'id="last-night"')[1:]]
    assert last_night == ["Cyril", "Dora", "Ben", "Ada"]
    assert table_rows(page, 'id="grid"')[-1] == ["Dora", "0", "", "2", "2"]
    assert table_rows(page, 'id="winners"')[1] == ["3 Sep 2026", "Ada"]
    assert table_rows(page, 'id="big-hands"')[1] == ["10 Sep 2026", "Ben", "29"]
    assert table_rows(page, 'id="skunks"')[1] == ["Ada", "1", "1"]
    assert table_rows(page, 'id="won-every-game"')[2] == ["10 Sep 2026", "Ben", "2"]
    assert table_rows(page, 'id="marked"')[1][2:] == [
        "Ada v Cyril",
        "Unfinished",
    ]
    # Ben was 3 behind and then led, on a scale that runs to 8 behind.
    assert re.findall(r'points="([^"]*)"', page)[0] == "0.0,37.5 50.0,0.0 100.0,0.0"


def test_a_filled_card(report):
    page = score_cards_page(report, "a4")
    assert table_rows(page, "<h2>Ben")[1:] == [
        ["1", "Dora", "Won", "111", "2", "+10"],
        ["2", "Cyril", "Lost", "91", "0", "−30"],
    ]
    assert table_rows(page, "<h2>Ada")[1] == ["1", "Cyril", "Unfinished"]
    assert "Games 2 Wins 1 Average 1.0 Game points 2 Spread −20" in words(page)


@pytest.mark.parametrize("draw", PAGES)
def test_odd_names_stay_text_and_nothing_is_fetched(tmp_path, draw):
    report = report_of(tmp_path, random_games(ODD_NAMES, nights=2), club_name="<i>Pegs")
    page = draw(report, "letter")
    assert all(name in words(page) for name in [*ODD_NAMES, "<i>Pegs"])
    assert "<b>Al" not in page
    assert not re.search(r"https?:|url\(|src=|@import|<script", page)


@pytest.mark.parametrize("draw", PAGES)
def test_big_hands_have_no_place_in_a_club_that_does_not_note_them(tmp_path, draw):
    for noted in (True, False):
        report = report_of(tmp_path, THREE_NIGHTS[:5], rules=Rules(big_hands=noted))
        assert ("big hand" in words(draw(report, "a4")).lower()) == noted


def test_fixed_pairs_share_a_row(tmp_path):
    games = ["Winner,Loser,Loser's score", "Ada & Ben,Cyril & Dora,79"]
    report = report_of(tmp_path, games)
    rows = table_rows(standings_page(report, "a4"))
    assert [row[:2] for row in rows[1:]] == [["1", "Ada & Ben"], ["2", "Cyril & Dora"]]
    cards = score_cards_page(report, "a4")
    assert "Dora with Cyril" in words(cards)
    assert table_rows(cards, "<h2>Dora")[1] == ["1", "Ada Ben", "Lost skunk", "79", "0", "−42"]


def test_unknown_figures_stay_blank(tmp_path):
    report = report_of(tmp_path, THREE_NIGHTS, ["Player,2026-09-24", "Edith,20"])
    assert table_rows(standings_page(report, "a4"))[1] == [
        *("1", "new", "Edith", "20"),
        *("", "1", "", "", ""),
    ]
    card = words(score_cards_page(report, "a4"))
    assert "Game points 20" in card
    assert "Wins" not in card


def test_counted_points_lead_where_some_nights_do_not_count(tmp_path):
    page = standings_page(report_of(tmp_path, THREE_NIGHTS, rules=Rules(best_nights=2)), "a4")
    heading, first = table_rows(page)[:2]
    assert (heading[3:5], first[3:5]) == (["Counted points", "Game points"], ["7", "9"])
    assert table_rows(page, 'id="grid"')[1] == ["Ben", "2", "5", "(2)", "7"]


def test_a_finished_season_names_its_champion(tmp_path, report):
    assert "Champion" not in words(standings_page(report, "a4"))
    finished = report_of(tmp_path, THREE_NIGHTS, finished=True)
    assert "Champion: Ben" in words(standings_page(finished, "a4"))


def notes_in(page):
    return [words(note) for note in re.findall(r'<p class="note">(.*?)</p>', page)]


def test_a_tie_that_a_figure_broke_is_told_by_the_order_of_the_figures(tmp_path):
    page = standings_page(report_of(tmp_path, [GAMES, "Ada,Cyril,100", "Ben,Dora,110"]), "a4")
    assert [row[-1] for row in table_rows(page)] == ["Spread", "+21", "+11", "−11", "−21"]
    assert "<u>" not in page
    assert notes_in(page) == []
    assert "then wins, then spread" in words(page)


def test_a_tie_that_no_figure_broke_is_told_once(tmp_path):
    games = ["Ada,Ben,111", "Cyril,Ada,111", "Ben,Dora,111"]
    page = standings_page(report_of(tmp_path, [GAMES, *games]), "a4")
    assert notes_in(page) == ["* Ada ahead of Ben on head to head, 1 game to 0."]


def test_what_to_do_about_a_shared_place_is_not_on_the_wall(tmp_path):
    report = report_of(tmp_path, [GAMES, "Ada,Cyril,100", "Ben,Dora,100"])
    page = standings_page(report, "a4")
    assert [row[0] for row in table_rows(page)[1:]] == ["1=", "1=", "3=", "3="]
    assert "settle" not in words(page)
    assert "\n".join(report_lines(report)).count("To settle it") == 1
    assert words(score_cards_page(report, "a4")).count("Level with") == 4


def test_the_wall_says_why_someone_has_no_place(tmp_path):
    games = ["Ada,Ben,100", "Ben,Ada,101", "Vera,Ada,102"]
    page = standings_page(report_of(tmp_path, [GAMES, *games]), "a4")
    assert notes_in(page) == ["* Vera – No place: 1 game is under half of 3."]


@pytest.mark.parametrize(
    ("sheet", "headings", "ranked_on"),
    [
        (["Name,Points", "Ada,5", "Ben,4"], ["Game points"], "game points."),
        (["Name,Score", "Ada,325", "Ben,310"], ["Pegs"], "pegs."),
        (
            ["Winner,Loser", "Ada,Ben"],
            ["Average", "Game points", "Games", "Wins"],
            "game points a game, then wins, then head to head.",
        ),
    ],
)
def test_only_what_is_known_has_a_column(tmp_path, sheet, headings, ranked_on):
    report = report_of(tmp_path, sheet)
    page = standings_page(report, "a4")
    assert table_rows(page)[0] == ["Place", "Player", *headings]
    for text in (page, score_cards_page(report, "a4"), " ".join(report_lines(report))):
        assert f"Ranked on {ranked_on}" in words(text)
        assert "Spread" not in words(text)


def test_a_season_from_an_old_grid_shows_what_the_other_nights_give(tmp_path):
    report = report_of(tmp_path, ["Player,2026-08-27", "Ben,6", "Ada,2"], THREE_NIGHTS)
    page = standings_page(report, "a4")
    heading, first = table_rows(page)[:2]
    assert heading[3:] == ["Game points", "Average†", "Nights", "Games†", "Wins†", "Spread†"]
    assert first[2:] == ["Ben", "15", "1.5", "4", "6", "4", "+17"]
    assert "† Only for the nights that give it." in words(page)
    assert "Wins*" in "".join(report_lines(report))
    assert script_rows(report.ranking)[0]["wins"] is None


def test_a_season_of_pegs_has_a_grid_and_a_race_of_pegs(tmp_path):
    rows = ["2026-09-03,Ada,325", "2026-09-03,Ben,310", "2026-09-10,Ada,300", "2026-09-10,Ben,340"]
    page = standings_page(report_of(tmp_path, ["Date,Name,Pegs", *rows]), "a4")
    assert table_rows(page, 'id="grid"')[1] == ["Ben", "310", "340", "650"]
    assert "after each night, in pegs" in words(page)
    assert "game points" not in words(page).lower().replace("give everyone’s game points", "")


def test_a_night_without_game_points_is_named_and_has_a_dash(tmp_path):
    loose = ["Date,Name,Pegs", "2026-09-24,Ben,325", "2026-09-24,Ada,310"]
    page = standings_page(report_of(tmp_path, THREE_NIGHTS, loose, accept=["no-game-points"]), "a4")
    assert table_rows(page, 'id="grid"')[1] == ["Ben", "2", "5", "2", "–", "9"]
    assert "No game points are known for 24 September 2026." in words(page)


def test_months_are_not_called_nights(tmp_path):
    sheet = ["Player,September 2026,October 2026", "Marge,21,18", "Dot,14,21"]
    page = standings_page(report_of(tmp_path, sheet), "a4")
    assert "After 2 months, to October 2026" in words(page)
    assert "Nights" not in table_rows(page)[0]
    assert table_rows(page, 'id="grid"')[0][1:3] == ["Sep", "Oct"]


def test_the_cards_of_forfeits_pegless_games_and_tallies(tmp_path):
    def card(*sheet):
        return score_cards_page(report_of(tmp_path, sheet), "a4")

    forfeit = card(GAMES, "Ada,Ben,forfeit", "Ada,Ben,100")
    assert table_rows(forfeit)[1] == ["1", "Ben", "Won forfeit", "", "2", "0"]
    assert table_rows(card("Winner,Loser,Skunk", "Ada,Ben,x")) == [
        ["Game", "Opponent", "Result", "Game points"],
        ["1", "Ben", "Won skunk", "3"],
    ]
    tally = card("Player,Game 1,Game 2", "Ada,121,95", "Ben,100,121")
    assert "Game 1 121 Game 2 95 Games 2 Wins 1 Pegs 216" in words(tally)


def test_a_pair_is_shown_in_the_order_typed(tmp_path):
    report = report_of(tmp_path, [GAMES, "Rose and Crown,Pig and Whistle,100"])
    assert table_rows(standings_page(report, "a4"))[1][1] == "Rose & Crown"


def test_the_clubs_own_points_words_dates_and_numbers(tmp_path):
    rules = Rules(win_points=1, skunk_points=2, best_nights=2, points_name="GRPs")
    own = {"rules": rules, "date_order": "mdy", "numbers": {"Ben": "0042"}}
    report = report_of(tmp_path, THREE_NIGHTS, **own)
    page = words(standings_page(report, "a4"))
    assert "a win earns 1" in page
    assert "to September 17, 2026" in page
    assert "Ranked on GRPs" in page
    for text in (page, " ".join(report_lines(report))):
        assert "counted" not in text.lower()
        assert "17 September" not in text
    assert "No. 0042 · September 17, 2026" in words(score_cards_page(report, "a4"))


def test_the_points_have_the_clubs_name_even_where_all_count(tmp_path):
    page = standings_page(report_of(tmp_path, THREE_NIGHTS, rules=Rules(points_name="GRPs")), "a4")
    assert table_rows(page)[0][3:5] == ["GRPs", "Average"]


@pytest.mark.parametrize("measure", MEASURES)
def test_every_measure_can_lead_every_output(tmp_path, measure):
    rules = Rules(season_order=[measure], night_order=[measure])
    report = report_of(tmp_path, THREE_NIGHTS, rules=rules)
    wanted = "game points" if measure == "counted_points" else MEASURES[measure]
    assert f"Ranked on {wanted}." in words(report_file(report, STANDINGS_PAGE, "a4").decode())
    assert all(report_file(report, name, "a4") for name in REPORT_FILES)


def test_someone_who_only_sat_out_brings_no_column(tmp_path):
    report = report_of(tmp_path, ["Winner,Loser", "Ada,Ben", "Cyril,bye"])
    assert report.ranking.rows[-1].name == "Cyril"
    assert "Spread" not in table_rows(standings_page(report, "a4"))[0]
    assert "spread" not in for_a_phone(report.ranking)
    assert "spread" not in for_scoreboard(report.ranking)


@pytest.mark.parametrize(("first", "average"), [("points", "1.01"), ("points_per_game", "1.0101")])
def test_an_average_has_many_decimals_only_where_it_ranks(tmp_path, first, average):
    rules, sheet = tmp_path / "rules.toml", tmp_path / "totals.csv"
    rules.write_text(f"night_order = ['{first}']")
    sheet.write_text("Player,Points,Games\nAda,100,99\nBen,98,97\nCyril,96,94\n")
    report = reported(Request(sheets=(sheet,), rules=str(rules))).report
    assert average in words(standings_page(report, "a4")).split()


def test_the_wall_tells_of_every_session_of_the_last_day(tmp_path):
    head = "Date,Session,Winner,Loser,Loser's score,Big hands"
    games = ["2026-09-03,afternoon,Ada,Ben,100,Ben 29", "2026-09-03,evening,Cy,Dot,101,"]
    page = wall_page(report_of(tmp_path, [head, *games]), "a4")
    assert "3 Sep afternoon, winner: Ada. 3 Sep evening, winner: Cy. Big hands: Ben 29." in page


def test_all_who_played_too_little_share_one_note(tmp_path):
    games = ["Ada,Ben,100", "Ada,Ben,101", "Ada,Cy,102", "Ada,Dot,103"]
    sheet = [
        "Date,Winner,Loser,Loser's score",
        *(f"2026-09-0{n},{g}" for n, g in enumerate(games, 1)),
    ]
    page = wall_page(
        report_of(tmp_path, sheet, rules=Rules(min_games=3), accept=["dates-rise"]), "a4"
    )
    assert page.count("No place") == 1
    assert "Ben, Cy and Dot – No place: did not play enough." in page
