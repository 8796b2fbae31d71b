import re

import pytest

from cribsheets.report.pages import score_cards_page, standings_page
from cribsheets.report.report import Report
from cribsheets.rules import Rules
from cribsheets.standings.season import Season
from tests.nights import (
    ODD_NAMES,
    THREE_NIGHTS,
    names,
    random_games,
    report_of,
    table_rows,
    words,
)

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
    assert table_rows(page, 'id="sweeps"')[2] == ["10 Sep 2026", "Ben", "2"]
    assert table_rows(page, 'id="marked"')[1][2:] == [
        "Ada v Cyril",
        "Unfinished : the lights went out",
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


@pytest.mark.parametrize("draw", PAGES)
def test_a_season_with_no_nights_says_so(draw):
    assert "No nights have been played yet" in draw(Report(Season([], Rules()), True), "a4")


def test_a_crowded_wall_gives_the_reason_for_each_tiebreak(tmp_path):
    report = report_of(tmp_path, random_games(names(60), nights=1))
    wall = standings_page(report, "letter").partition('class="story')[0]
    briefs = re.findall(r'class="brief">(.*?)<', wall)
    noted = [row for row in report.ranking.rows if row.note]
    assert len(briefs) == len(noted) > 40
    for brief, row in zip(briefs, noted, strict=True):
        assert brief == "still level" if row.shared else f"; {brief}." in row.note
