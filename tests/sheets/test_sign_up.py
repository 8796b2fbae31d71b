import datetime
import subprocess
import sys

import pytest
from openpyxl import Workbook

from cribsheets.problems import Stop
from cribsheets.sheets.lists.sign_up import read_players

ADA, BEN = ("Ada Quill",), ("Ben Marsh",)


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("list.txt", ["  Ada   Quill ", "", "Ben Marsh"]),
        ("list", ["Name", "Ada Quill", "Ben Marsh"]),
        ("list.csv", ["Ada Quill,", '"Ben Marsh",']),
        ("list.csv", ["Name, Coming?", "Ada Quill, yes", "Cy, no", "Ben Marsh, maybe"]),
        ("list.csv", ["Players,", "No.,Name", "1,Ada Quill", "2,Ben Marsh", "3,"]),
        ("list.csv", ["Surname;First name;RSVP", "Quill;Ada;", "Marsh;Ben;Y", "Roe;Cy;N"]),
        ("list.tsv", ["Name\tLast name", "Ada\tQuill", "Ben Marsh\tMarsh"]),
        ("list.csv", ["Member,Name", "yes,Ada Quill", "no,Ben Marsh"]),
        (
            "form.csv",
            [
                "Timestamp,Your name,Are you coming on Thursday?",
                "1,Ada Quill,Not sure",
                "2,Cy,Can't make it",
                '3,Di,"No, sorry"',
                "4,Ben Marsh,Yes please",
            ],
        ),
    ],
)
def test_lists_as_clubs_keep_them(sheet, here, name, lines):
    assert read_players(here / sheet(*lines, name=name)) == [ADA, BEN]


def test_pairs_and_odd_names(sheet, here):
    names = ["Smith, Ann", "=1*7", "<b>Al", "@home", "NA", "007", "李明"]
    path = here / sheet("Ada & Ben", *names, name="list.txt")
    assert read_players(path) == [("Ada", "Ben"), *((name,) for name in names)]


@pytest.mark.parametrize(
    ("lines", "row", "code"),
    [
        (["Ada", "Ben", "ADA"], 3, "listed-twice"),
        (["Ada", "Ben & Ben"], 2, "listed-twice"),
        (["Ada & Ben & Cy"], 1, "bad-player"),
        (["Ada", "Bye"], 2, "bad-player"),
        (["Ada", "x" * 101], 2, "bad-player"),
        (["Ada,ada@example.org", "Ben,ben@example.org"], 1, "no-name-column"),
        (["Name,RSVP", "Ada,no"], None, "no-players"),
        ([], None, "no-players"),
    ],
)
def test_a_faulty_list_is_refused_at_its_row(sheet, here, lines, row, code):
    with pytest.raises(Stop) as stop:
        read_players(here / sheet(*lines))
    assert [(problem.row, problem.code) for problem in stop.value.problems] == [(row, code)]


def test_a_workbook_with_a_tab_for_each_week(here):
    book = Workbook()
    for tab, name in (("May", "Ada"), ("June", "Ben Marsh"), ("July", datetime.date(2026, 7, 1))):
        book.create_sheet(tab).append(["Name"])
        book[tab].append([name])
    book.save(path := here / "sign-up.xlsx")
    assert read_players(path, ["june"]) == [BEN]
    with pytest.raises(Stop, match="which-players"):
        read_players(path)
    with pytest.raises(Stop, match="tab July, cell A2"):
        read_players(path, ["July"])


def test_a_plain_list_is_read_without_pandas(sheet):
    code = (
        "import sys, pathlib; from cribsheets.sheets.lists.sign_up import read_players;"
        "print(len(read_players(pathlib.Path(sys.argv[1]))), 'pandas' in sys.modules)"
    )
    path = sheet("Name", "Ada & Ben", "Smith, Cy")
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert done.stdout.split() == ["2", "False"]
