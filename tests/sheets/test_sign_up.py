import datetime
import subprocess
import sys

import pytest
from openpyxl import Workbook

from cribsheets.core.problems import Stop
from cribsheets.sheets.lists import read_sign_up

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
    assert read_sign_up(here / sheet(*lines, name=name)).sides == [ADA, BEN]


def test_pairs_and_odd_names(sheet, here):
    names = ["Smith, Ann", "=1*7", "<b>Al", "@home", "NA", "007", "李明"]
    path = here / sheet("Ada & Ben", *names, name="list.txt")
    assert read_sign_up(path).sides == [("Ada", "Ben"), *((name,) for name in names)]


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
        read_sign_up(here / sheet(*lines))
    assert [(problem.row, problem.code) for problem in stop.value.problems] == [(row, code)]


def test_a_workbook_with_a_tab_for_each_week(here):
    book = Workbook()
    for tab, name in (("May", "Ada"), ("June", "Ben Marsh"), ("July", datetime.date(2026, 7, 1))):
        book.create_sheet(tab).append(["Name"])
        book[tab].append([name])
    book.save(path := here / "sign-up.xlsx")
    assert read_sign_up(path, ["june"]).sides == [BEN]
    with pytest.raises(Stop, match="which-players"):
        read_sign_up(path)
    with pytest.raises(Stop, match="tab July, cell A2"):
        read_sign_up(path, ["July"])


def test_a_plain_list_is_read_without_pandas(sheet):
    code = (
        "import sys, pathlib; from cribsheets.sheets.lists import read_sign_up;"
        "print(len(read_sign_up(pathlib.Path(sys.argv[1])).sides), 'pandas' in sys.modules)"
    )
    path = sheet("Name", "Ada & Ben", "Smith, Cy")
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert done.stdout.split() == ["2", "False"]


@pytest.mark.parametrize(
    ("reply", "is_coming", "is_told"),
    [
        ("No problem", True, False),
        ("No worries, I will be there", True, False),
        ("Nothing would keep me away", True, False),
        ("Out of town till 6, then yes", True, True),
        ("Can't stay late, but I'll be there", True, True),
        ("Not until 8", False, True),
        ("No, I have the dentist", False, True),
        ("No", False, False),
        ("Sorry!", False, False),
        ("Sorry, I can’t make it this week.", False, False),
        ("No thanks, out of town", False, False),
    ],
)
def test_nobody_is_left_out_in_silence_but_for_a_plain_no(here, sheet, reply, is_coming, is_told):
    got = read_sign_up(here / sheet("Name,Coming?", "Ada Quill,yes", f'Ben Marsh,"{reply}"'))
    assert got.sides == ([ADA, BEN] if is_coming else [ADA])
    told = [(problem.code, problem.row, problem.column) for problem in got.warnings]
    assert told == ([("unclear-reply", 3, "B")] if is_told else [])


@pytest.mark.parametrize("command", ["draw", "cards"])
def test_a_command_says_how_a_reply_was_taken(run, sheet, command):
    listed = sheet("Name,Coming?", "Ada,yes", "Ben,yes", "Cy,Not until 8")
    said = " ".join(run(command, "--players", listed).stderr.split())
    assert 'Cy replied "Not until 8", which is taken as not coming.' in said


@pytest.mark.parametrize("name", ["Walkover", "Forfeit", "DNF", "?"])
def test_a_name_that_the_entry_workbook_would_misread_is_not_seated(run, sheet, name):
    listed = sheet("Ada", "Ben", "Cy", name, name="list.txt")
    assert "has a meaning of its own" in run("draw", "--players", listed, status=1).stderr
