import datetime
import io
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import pytest
from openpyxl import load_workbook

from cribsheets.core.disk import REPORT_MARK, bundled
from cribsheets.core.rules import Rules
from cribsheets.report.writing import standings_workbook
from tests.nights import HEADINGS, ODD_NAMES, THREE_NIGHTS, names, random_games, report_of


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


def test_unknown_figures_have_no_column(tmp_path):
    book = opened(report_of(tmp_path, ["Player,Week 1,Week 2", "Ada,4,6", "Ben,2,"]))
    title, headings, first, _ = book.active.values
    assert headings == ("Place", "Player", "Game points", "Nights", "Move")
    assert first == (1, "Ada", 10, 2, 0)
    assert title[0].endswith("Ranked on game points.")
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


def test_the_rows_of_a_table_are_of_even_height(tmp_path):
    book = opened(report_of(tmp_path, random_games(names(19), nights=3)))
    for name in ("Standings", "Last night", "Nights", "Games"):
        tab = book[name]
        assert tab.sheet_format.customHeight
        assert [row for row, size in tab.row_dimensions.items() if size.height] == [1, 2]
        assert not any(cell.alignment.wrap_text for row in tab.iter_rows(3) for cell in row)


def test_a_tie_that_no_figure_shows_is_noted_once(tmp_path):
    games = ["Ada,Ben,111", "Cyril,Ada,111", "Ben,Dora,111", "Edith,Frank,100"]
    tab = opened(report_of(tmp_path, ["Winner,Loser,Loser's score", *games])).active
    assert not any(cell.font.u for row in tab.iter_rows() for cell in row)
    notes = {name: note for name, note in records(tab, "Player", "Note") if note}
    assert notes == {"Ada": "Ahead on head to head"}


def test_the_charts_words_stay_off_its_plot(tmp_path):
    data = standings_workbook(report_of(tmp_path, THREE_NIGHTS), "a4")
    chart = ElementTree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read("xl/charts/chart1.xml"))
    for part in ("legend", "valAx/{*}title"):
        assert chart.find(f".//{{*}}{part}/{{*}}overlay").get("val") == "0"


def test_the_clubs_own_words_dates_and_numbers(tmp_path):
    rules = Rules(best_nights=2, points_name="GRPs", win_points=1, skunk_points=2)
    own = {"rules": rules, "date_order": "mdy", "numbers": {"Ben": "0042", "Ada": "7"}}
    book = opened(report_of(tmp_path, THREE_NIGHTS, **own))
    rows = records(book.active, "Player", "Number", "GRPs")
    assert rows[:2] == [("Ben", "0042", 4), ("Ada", 7, 3)]
    assert not any("counted" in str(row).lower() for tab in book for row in tab.values)
    assert book["Games"]["A3"].number_format == "mmm d, yyyy"
    assert records(book["Games"], "Game points")[:2] == [(2,), (1,)]


def test_forfeits_and_games_with_no_peg(tmp_path):
    sheet = ["Winner,Loser,Loser's score", "Ada,Ben,", "Ben,Ada,forfeit"]
    _, headings, *rows = opened(report_of(tmp_path, sheet))["Games"].values
    assert "Loser's score" not in headings
    assert [row[1:5] for row in rows] == [("Ada", "Ben", "win", 2), ("Ben", "Ada", "forfeit", 2)]


def test_two_sessions_of_one_day_are_told_apart(tmp_path):
    games = ["2026-11-10,afternoon,Ada,Ben,100", "2026-11-10,evening,Ben,Ada,100"]
    book = opened(report_of(tmp_path, ["Date,Session,Winner,Loser,Loser's score", *games]))
    assert records(book["Winners"], "Night", "First place") == [
        ("10 Nov 2026, afternoon", "Ada"),
        ("10 Nov 2026, evening", "Ben"),
    ]


def test_a_season_from_an_old_grid_marks_the_figures_of_the_other_nights(tmp_path):
    book = opened(report_of(tmp_path, ["Player,2026-08-27", "Ben,6"], THREE_NIGHTS))
    assert records(book.active, "Player", "Game points", "Wins†")[0] == ("Ben", 15, 4)
    assert "† Only for the nights that give it." in book.active["A1"].value
    assert "27 Aug: Ranked on game points." in book["Nights"]["A1"].value


def test_no_room_for_temporary_files_is_a_message(tmp_path):
    resource = pytest.importorskip("resource")
    done = subprocess.run(
        # Without -B, the limit would leave Python's own cached bytecode cut short.
        [sys.executable, "-B", "-m", "cribsheets", "report", bundled("samples") / "season.xlsx"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert done.returncode == 1
    assert "[cannot-write]" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_tab_too_long_to_style_still_holds_only_text_and_real_dates(tmp_path):
    games = random_games(ODD_NAMES, nights=8, rounds=50)
    tab = opened(report_of(tmp_path, games))["Games"]
    assert tab.conditional_formatting
    assert not {cell.data_type for row in tab for cell in row} & {"f", "e"}
    assert records(tab, "Night", "Winner", "Loser's score") == [
        (datetime.datetime(date.year, date.month, date.day), winner, peg)
        for date, _, winner, _, peg, *_ in games
    ]
