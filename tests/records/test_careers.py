import json
from pathlib import Path

import pytest
from openpyxl import load_workbook

from cribsheets.club import past
from tests.nights import table_rows, words
from tests.records.clubs import AUTUMN, LAST_YEAR, column, keep_club, two_seasons, write

ALL = ("standings", "--season", "all")
BROUGHT = [
    "Name,Brought forward,Guest",
    "Ada,992",
    "Ben,993",
    "Cyril,,yes",
    "Dot,",
    "Eve,",
    "Flo,50",
]
OWN_PEGS = ["Player,Game 1,Game 2", "Ada,121,100", "Dot,90,121"]


def page(name):
    return Path("reports", name).read_text("utf-8")


def test_careers_add_the_seasons_and_what_was_brought_forward(rows):
    two_seasons(roster=BROUGHT)
    found = [
        (r["place"], r["player"], r["counted_points"], r["points"], r["seasons"])
        for r in rows(*ALL)
    ]
    assert found == [
        (1, "Ben", 1002, 9, 1),
        (2, "Ada", 1001, 9, 2),
        (3, "Flo", 50, 0, 0),
        (4, "Dot", 7, 7, 2),
        (5, "Eve", 0, 0, 1),
        (None, "Cyril", 4, 4, 1),
    ]


def test_a_season_named_all_keeps_that_meaning(points):
    keep_club({"All": LAST_YEAR, "2026-27": AUTUMN})
    assert points("--season", "all") == {"Dot": 5, "Ada": 2, "Eve": 0}


def test_a_new_season_with_no_nights_has_careers(points):
    keep_club({"2025-26": LAST_YEAR, "2026-27": {}})
    assert points("--season", "all") == {"Dot": 5, "Ada": 2, "Eve": 0}


def test_figures_that_a_season_does_not_give_stay_unknown(rows):
    months = {"2025-10-01": ["Player,October 2025", "Ada,30", "Eve,21"]}
    keep_club({"2025-26": months, "2026-27": AUTUMN})
    found = {row["player"]: (row["points"], row["wins"], row["nights"]) for row in rows(*ALL)}
    assert (found["Ada"], found["Ben"]) == ((37, None, None), (9, 4, 3))


def test_a_season_without_game_points_adds_only_attendance(run, rows, said):
    keep_club({"2025-26": {"2025-10-02": OWN_PEGS}, "2026-27": AUTUMN})
    ada = next(row for row in rows(*ALL) if row["player"] == "Ada")
    assert (ada["counted_points"], ada["games"], ada["nights"]) == (7, 5, 4)
    assert "Results in 2025-26 that give no game points add only attendance" in said(run(*ALL))


def test_a_club_that_ranks_on_pegs_has_careers_in_pegs(rows):
    seasons = {"2025-26": {"2025-10-02": OWN_PEGS}, "2026-27": {"2026-09-03": ["1,Dot,Ada,100"]}}
    keep_club(seasons, rules={"2026-27": 'preset = "pegs"'})
    assert list(column(rows(*ALL), "pegs").items()) == [("Dot", 332), ("Ada", 321)]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("seasons/2025-26/2025-10-02.csv", "season-left-out"),
        ("seasons/2026-27/2026-09-03.csv", "loser-reached-game"),
    ],
)
def test_an_error_in_any_season_stops_careers(run, path, code):
    two_seasons()
    write(path, "Winner,Loser,Loser's score", "Ada,Ben,500")
    assert f"error [{code}]" in run(*ALL, status=1).output


def test_a_night_in_two_finished_seasons_is_not_counted_twice(run):
    keep_club({"2025-26": LAST_YEAR, "copy": LAST_YEAR, "2026-27": AUTUMN})
    assert "date-in-another-season" in run(*ALL, status=1).output


@pytest.mark.parametrize("option", ["--night last", "--rules acc", "--skunks bragging", "a.csv"])
def test_careers_take_no_option_that_would_be_ignored(run, said, option):
    two_seasons()
    assert "They cannot be had with" in said(run(*ALL, *option.split(), status=1))


def test_a_name_retyped_in_the_roster_is_pointed_out(run, said):
    two_seasons(roster=["Name", "Ada", "Ben", "Cyril", "Dot", "Evelyn"])
    assert "Eve is not in players.csv, and has a career apart" in said(run(*ALL))


def test_finished_seasons_are_remembered(no_reports, run, points, monkeypatch):
    two_seasons()
    run("players", "rename", "Cyril", "Cy")
    monkeypatch.setattr(past, "check_season", lambda *args: pytest.fail("read again"))
    assert points("--season", "all")["Dot"] == 7


@pytest.mark.parametrize("finishes", [None, {"Dot": [1, [2], True]}, {"Dot": 3}, "missing"])
def test_notes_that_are_old_or_damaged_are_passed_over(no_reports, run, points, finishes):
    two_seasons()
    run("players", "rename", "Cyril", "Cy")
    notes = json.loads(Path("history/winners.json").read_bytes())
    notes["2025-26"]["finishes"] = finishes
    if finishes == "missing":
        del notes["2025-26"]["finishes"]
    write("history/winners.json", json.dumps(notes))
    assert points("--season", "all")["Dot"] == 7


def test_the_report_on_careers_is_a_page_and_a_workbook(run):
    two_seasons(roster=[*BROUGHT, "=1*7,3"], rules={"2026-27": 'points_name = "GRPs"'})
    run("report", "--season", "all")
    headings, first, *_ = table_rows(page("standings.html"))
    assert headings[:4] == ["Place", "Player", "Career GRPs", "Brought forward"]
    assert first[:4] == ["1", "Ben", "1,002", "993"]
    tab = load_workbook("reports/standings.xlsx")["Careers"]
    assert [cell.value for cell in tab[3][:4]] == [1, "Ben", 1002, 993]
    assert (tab["B7"].value, tab["B7"].data_type) == ("=1*7", "s")


def test_the_report_names_whoever_passed_a_milestone(run):
    # Ada goes 994, 999, 1001, 1001; Ben goes 993, 995, 998, 1002.
    two_seasons(roster=BROUGHT, settings="milestones = [993, 999, 1000, 2000]")
    run("report")
    assert table_rows(page("standings.html"), 'id="milestones"')[1:] == [
        ["3 Sep 2026", "Ada", "999"],
        ["30 Sep 2026", "Ada", "1,000"],
        ["1 Oct 2026", "Ben", "1,000"],
        ["1 Oct 2026", "Ben", "999"],
    ]
    assert "Ben has reached 1,000 career points." in words(page("standings.html"))
    assert "Ada has reached" not in words(page("standings.html"))


@pytest.mark.parametrize(
    ("options", "who"), [("", "Ben"), ("--night 2026-09-30", "Ada"), ("--period 2026-10", "Ben")]
)
def test_the_email_names_that_nights_milestones(run, options, who):
    two_seasons(roster=BROUGHT, settings="milestones = [1000]")
    run("email", "--out", "mail", *options.split())
    preview = words(next(Path("mail").glob("*.html")).read_text("utf-8"))
    named = [name for name in ("Ada", "Ben") if f"{name} has reached 1,000 career" in preview]
    assert named == [who]


def test_no_milestone_is_named_while_an_earlier_season_has_errors(run):
    two_seasons(roster=BROUGHT, settings="milestones = [1000]")
    write("seasons/2025-26/2025-10-02.csv", "Winner,Loser,Loser's score", "Ada,Ben,500")
    run("report")
    assert "1,000" not in words(page("standings.html"))
    assert "the career is not added up" in words(page("players.html"))
