import datetime
import io
import zipfile

import pytest
from openpyxl import load_workbook

from cribsheets.disk import REPORT_MARK
from cribsheets.report.report import Report
from cribsheets.report.workbook import standings_workbook
from cribsheets.rules import Rules
from cribsheets.standings.season import Season
from tests.nights import HEADINGS, ODD_NAMES, THREE_NIGHTS, random_games, report_of


def opened(report, paper="a4"):
    return load_workbook(io.BytesIO(standings_workbook(report, paper)))


def records(tab, *wanted):
    _, headings, *rows = tab.values
    return [tuple(row[headings.index(name)] for name in wanted) for row in rows]


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    return opened(report_of(tmp_path_factory.mktemp("season"), THREE_NIGHTS))


def test_the_first_tab_is_the_ranking_in_numbers(book):
    wanted = ("Place", "Player", "Game points", "Average", "Spread", "Move")
    assert records(book.worksheets[0], *wanted) == [
        (1, "Ben", 9, 1.5, 17, 0),
        (2, "Cyril", 6, 1.2, 34, 1),
        (3, "Ada", 5, 1, -31, -1),
        (4, "Dora", 2, 0.5, -20, 0),
    ]
    formats = {top.value: cell.number_format for top, cell in zip(*book.active[2:3], strict=True)}
    assert (formats["Spread"], formats["Average"]) == ("+0;-0;0", "0.0")
    assert book.properties.keywords == REPORT_MARK


def test_the_other_tabs_tell_the_story(book):
    third = datetime.datetime(2026, 9, 3)
    assert records(book["Last night"], "Player")[0] == ("Cyril",)
    assert len(records(book["Nights"], "Player")) == 4 + 3 + 4
    assert records(book["Grid"], "Player", third, "Total")[2] == ("Ada", 5, 5)
    assert records(book["Winners"], "Night", "First place")[0] == (third, "Ada")
    assert records(book["Big hands"], "Player", "Hand") == [("Ben", 29), ("Ada", 24)]
    assert records(book["Skunks"], "Player", "Given", "Taken") == [("Ada", 1, 1), ("Ben", 1, 1)]
    assert records(book["Won every game"], "Player")[0] == ("Ada",)
    assert records(book["Marked"], "Mark", "Note") == [("unfinished", "the lights went out")]
    assert ("Game to", 121) in records(book["Rules"], "Rule", "In force")
    assert records(book["Race"], "Ben", "Ada") == [(-3, 0), (0, -2), (0, -4)]
    (chart,) = book["Race"]._charts
    assert chart.series[0].val.numRef.f == "'Race'!$C$3:$C$5"


def test_every_game_is_there_with_its_result(book):
    games = records(book["Games"], "Winner", "Loser's score", "Result", "Game points", "Spread")
    assert len(games) == 11
    assert games[4] == ("Ben", 50, "double skunk", 3, 71)
    assert games[8] == ("Ada", None, "unfinished", None, None)


def test_every_tab_is_ready_to_print(book):
    for tab in book:
        assert tab.freeze_panes in ("A3", "B3")
        assert tab.print_title_rows == "$2:$2"
        assert tab.sheet_properties.pageSetUpPr.fitToPage
        assert (tab.page_setup.fitToWidth, tab.page_setup.paperSize) == (1, 9)


def test_a_table_of_three_and_a_short_game(tmp_path):
    sheet = [
        "Winner,Loser,Loser's score,Third player,Third's score,Game to",
        "Ada,Ben,100,Cyril,80,",
        "Ben,Ada,30,,,61",
    ]
    games = opened(report_of(tmp_path, sheet))["Games"]
    assert records(games, "Third player", "Third's score", "Game points", "Spread", "Game to") == [
        ("Cyril", 80, 2, 62, 121),
        (None, None, 3, 31, 61),
    ]


def test_lines_that_name_no_opponent_are_kept(tmp_path):
    sheet = ["Player,Game,Game points,Spread", "Ada,1,3,42", "Ben,1,0,-42"]
    lines = opened(report_of(tmp_path, sheet))["Card lines"]
    assert records(lines, "Player", "Result", "Loser's score", "Spread") == [
        ("Ada", "Won, skunk", 79, 42),
        ("Ben", "Lost, skunk", 79, -42),
    ]


def test_unknown_figures_stay_blank(tmp_path):
    book = opened(report_of(tmp_path, ["Player,Week 1,Week 2", "Ada,4,6", "Ben,2,"]))
    wanted = ("Player", "Game points", "Games", "Average", "Spread")
    assert records(book.active, *wanted)[0] == ("Ada", 10, None, None, None)
    assert records(book["Grid"], "Week 1", "Week 2")[1] == (2, None)


def test_nothing_typed_becomes_a_formula_or_breaks_the_file(tmp_path):
    games = random_games(ODD_NAMES, nights=2)
    games[0][-1] = "#REF! at the door"
    report = report_of(tmp_path, games, club_name="=Pegs &P \uffff\x07")
    data = standings_workbook(report, "letter")
    book = load_workbook(io.BytesIO(data))
    assert {name for (name,) in records(book.active, "Player")} == set(ODD_NAMES)
    assert not {cell.data_type for tab in book for row in tab for cell in row} & {"f", "e"}
    assert b"=Pegs &amp;&amp;P" in zipfile.ZipFile(io.BytesIO(data)).read(
        "xl/worksheets/sheet1.xml"
    )


def test_a_provisional_workbook_says_so_on_every_tab(tmp_path, book):
    assert not any("PROVISIONAL" in tab["A1"].value for tab in book)
    sheet = [*THREE_NIGHTS, "2026-09-17,3,Ada,Ben,121,,"]
    provisional = opened(report_of(tmp_path, sheet, skip_bad_rows=True))
    for tab in provisional:
        assert tab["A1"].value.startswith("PROVISIONAL")
        assert tab.oddHeader.center.text == "PROVISIONAL"
    assert records(provisional["Left out"], "Where") == [("sheet-0.csv, cell E13",)]


def test_a_club_that_notes_no_big_hands_has_no_tab_for_them(tmp_path):
    sheet = [HEADINGS, "2026-09-03,1,Ada,Ben,80,Ada 24,"]
    book = opened(report_of(tmp_path, sheet, rules=Rules(big_hands=False)))
    assert not any("big hand" in str(row).lower() for tab in book for row in tab.values)


def test_a_season_with_no_nights_has_an_empty_ranking():
    assert records(opened(Report(Season([], Rules()), True)).active, "Player") == []
