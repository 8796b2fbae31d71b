"""The command: the cut, ties, and the file of results."""

import datetime
import re
import shlex

import pytest
from openpyxl import load_workbook

from cribsheets.core.disk import bundled
from tests.checks.seasons import names

HEAD = "Winner,Loser,Games"
# By spread, these rank Ada, Ben, Cyril, Dora, Edith, Frank.
GAMES = ("Ada,Frank,95", "Ben,Edith,100", "Cyril,Dora,110")
# Ben and Cyril are level, and so are Dora and Edith.
LEVEL = ("Ada,Frank,95", "Ben,Edith,100", "Cyril,Dora,100")


@pytest.fixture
def five(night):
    """Dora plays Edith for the right to meet Ada, and Cyril meets Ben."""
    return "knockout", night("night.csv", *GAMES), "--qualify", 5


@pytest.fixture
def order(rows):
    return lambda *args: [(row["place"], row["player"]) for row in rows(*args, "--places")]


@pytest.fixture
def seeds(rows):
    return lambda *args: [r["player"] for r in rows("knockout", *args, "--places") if r["seed"]]


def faults(result):
    return re.findall(r"(?:cell|row) (\w+): error \[([a-z-]+)\]", result.stderr)


@pytest.mark.parametrize(("entrants", "qualifiers"), [(2, 2), (8, 2), (10, 3), (60, 15)])
def test_one_in_four_qualifies(night, rows, seeds, entrants, qualifiers):
    room = names(entrants)
    games = [f"{room[at]},{room[-1 - at]},{91 + at}" for at in range(entrants // 2)]
    assert seeds(night("night.csv", *games)) == room[:qualifiers]
    assert seeds("night.csv", "--qualify", "all") == room


def test_the_keys_for_scripts(five, rows, sheet):
    found = rows(*five, "--results", sheet(HEAD, "Edith,Dora,2-0", name="matches.csv"))
    keys = ["round", "match", "seed_1", "player_1", "seed_2", "player_2", "winner"]
    assert list(found[0]) == keys
    assert [tuple(row.values()) for row in found] == [
        (1, 1, 1, "Ada", None, None, "Ada"),
        (1, 2, 4, "Dora", 5, "Edith", "Edith"),
        (1, 3, 3, "Cyril", None, None, "Cyril"),
        (1, 4, 2, "Ben", None, None, "Ben"),
        (2, 1, 1, "Ada", 5, "Edith", None),
        (2, 2, 3, "Cyril", 2, "Ben", None),
        (3, 1, None, None, None, None, None),
    ]


def test_places_go_by_the_round_lost_in(five, order, sheet, run):
    matches = ("edith,BEN,2-1", "Edith,Ada,forfeit", "Ada,bye", "Ben,Cyril", "Edith,Dora,2-0")
    asked = (*five, "--results", sheet(HEAD, *matches, name="matches.csv"))
    players = ["Edith", "Ben", "Ada", "Cyril", "Dora", "Frank"]
    assert order(*asked) == list(zip([1, 2, 3, 3, 5, 6], players, strict=True))
    assert "Champion: Edith" in run(*asked).stdout


@pytest.mark.parametrize(
    "options", ["--qualify 1", "--qualify 7", "--best-of 2", "--best-of -1", "--best-of 999999999"]
)
def test_numbers_that_cannot_be(five, run, options):
    assert "[bad-knockout]" in run(*five, *options.split(), status=1).stderr


def test_a_tie_at_the_cut_waits_for_a_playoff_or_a_pick(night, sheet, run, said, seeds, order):
    stopped = run("knockout", night("night.csv", *LEVEL), status=1)
    assert "Ben and Cyril are level in 2nd place, and only 2 qualify" in said(stopped)
    assert "--pick" in stopped.stderr
    assert "Dora" not in stopped.stderr
    assert seeds("night.csv", "--pick", "cyril") == ["Ada", "Cyril"]
    assert "[not-level]" in run("knockout", "night.csv", "--pick", "Ada", status=1).stderr
    sheet("Winner,Loser,Loser's score,Note", *LEVEL, "Cyril,Ben,,playoff")
    players = ["Ada", "Cyril", "Ben", "Dora", "Edith", "Frank"]
    places = [None, None, 3, 4, 4, 6]
    assert order("knockout", "night.csv") == list(zip(places, players, strict=True))


@pytest.mark.parametrize("options", [(), ("--night", "last")])
def test_in_a_club_the_advised_pick_settles_a_seed(club, night, run, seeds, options):
    run("import", night("2026-09-03.csv", *LEVEL))
    stopped = run("knockout", "--qualify", 3, *options, status=1).stderr
    advice = stopped.rpartition("run cribsheets ")[2]
    run(*shlex.split(advice.replace("NAME", "Cyril", 1).replace("NAME", "Ben", 1)))
    assert seeds("--qualify", 3, *options) == ["Ada", "Cyril", "Ben"]


def test_someone_with_no_place_is_left_out_and_named(sheet, run, seeds):
    games = ["1,Ada,Ben,95", "1,Cyril,Dora,99", "2,Ada,Cyril,100", "3,Ben,Cyril,110"]
    night = sheet("Round,Winner,Loser,Loser's score", *games)
    assert seeds(night, "--qualify", "all") == ["Ada", "Ben", "Cyril"]
    assert "no place in the ranking: Dora" in run("knockout", night).stderr


@pytest.mark.parametrize("typed", ["Dora and Cyril,Ada & Ben", "Dora,Ben"])
def test_a_fixed_pair_is_one_entrant(night, sheet, order, typed):
    asked = ("knockout", night("night.csv", "Ada & Ben,Cyril & Dora,100"))
    results = sheet(HEAD, typed, name="matches.csv")
    assert order(*asked, "--results", results) == [(1, "Cyril & Dora"), (2, "Ada & Ben")]


def test_a_members_old_name_is_known(club, night, sheet, run, order):
    run("import", night("2026-09-03.csv", *GAMES))
    run("players", "rename", "Ben", "Benedict Okoro")
    results = sheet(HEAD, "Ben,Ada", name="matches.csv")
    assert order("knockout", "--results", results)[0] == (1, "Benedict Okoro")


@pytest.mark.parametrize(
    ("cell", "best_of", "games"),
    [
        (datetime.date(2026, 2, 1), 3, "2-1"),
        (datetime.date(2026, 1, 2), 3, "2-1"),
        (datetime.date(2000, 2, 1), 3, "2-0"),
        (datetime.date(2000, 1, 1), 1, "1-0"),
        (datetime.date(2026, 2, 3), 5, "3-2"),
        (46054, 3, "2-1"),
        ("01-Feb", 3, "2-1"),
        ("Mar-00", 5, "3-0"),
        ("2/1/26", 3, "2-1"),
        ("2 – 0", 3, "2-0"),
        ("Forfeit", 3, "forfeit"),
    ],
)
def test_games_as_excel_leaves_them(five, book, run, cell, best_of, games):
    tabs = {
        "Qualifying": [["Winner", "Loser", "Loser's score"], ["Ada", "Frank", 95]],
        "Knockout": [["Spring cup"], ["Loser", "Winner", "Match score"], ["Dora", "Edith", cell]],
    }
    asked = (*five, "--best-of", best_of, "--results", book(tabs, "matches.xlsx"))
    assert re.search(rf"Edith +{games}\n", run(*asked, "--accept", "bad-match-score").stdout)


@pytest.mark.parametrize(
    ("cell", "order", "is_asked"),
    [
        (datetime.date(2026, 2, 1), "mdy", False),
        (datetime.date(2026, 1, 2), "mdy", True),
        (datetime.date(2026, 1, 2), "dmy", False),
        (datetime.date(2026, 2, 1), "dmy", True),
        (datetime.date(2026, 2, 1), None, True),
        (datetime.date(2000, 2, 1), None, False),
        ("02-Jan", "mdy", True),
        ("02-Jan", "dmy", False),
        ("2/1/26", None, False),
    ],
)
def test_a_date_that_may_have_been_typed_1_2_is_asked_about(five, book, run, cell, order, is_asked):
    results = book({"Cup": [HEAD.split(","), ["Edith", "Dora", cell]]}, "matches.xlsx")
    options = ("--date-order", order) if order else ()
    told = run(*five, "--results", results, *options, status=int(is_asked))
    assert ("cell C2: question [bad-match-score]" in told.stderr) == is_asked


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        *(
            ([f"Edith,Dora,{games}", "Ada,Edith"], [("C2", "bad-match-score")])
            for games in ("3-1", "1-2", "2-2", "1-0", "2", "2 1 0", "3-Feb", "1/2/26", "#N/A")
        ),
        (["Ada,Ben"], [("2", "no-such-match")]),
        (["Ada,Ada"], [("2", "no-such-match")]),
        (["Ada,Dora", "Edith,Dora"], [("2", "no-such-match")]),
        (["Edith,Dora", "Dora,Edith"], [("3", "match-twice")]),
        (["Edyth,Dora", "Ada,Edith"], [("A2", "not-in-bracket")]),
        (["Ada,Frank", "Ben,"], [("B2", "not-in-bracket"), ("B3", "missing-name")]),
    ],
)
def test_a_slip_is_an_error_at_its_row(five, sheet, run, here, lines, expected):
    results = sheet(HEAD, *lines, name="matches.csv")
    assert faults(run(*five, "--results", results, "--out", "out", status=1)) == expected
    assert not (here / "out").exists()


def test_results_need_their_headings(five, sheet, run):
    results = sheet("Edith,Dora", name="matches.csv")
    assert "[no-matches]" in run(*five, "--results", results, status=1).stderr


def test_the_sample_is_written_out_and_can_be_written_again(run, here):
    samples = bundled("samples")
    asked = ("knockout", samples / "qualifying.csv", "--out", "out")
    run(*asked)
    run(*asked, "--results", samples / "matches.csv")
    winner = (samples / "matches.csv").read_text(encoding="utf-8").splitlines()[-1].split(",")[0]
    book = load_workbook(here / "out/bracket.xlsx")
    assert book.sheetnames == ["Matches", "Places"]
    assert [cell.value for cell in book["Places"][3]] == [1, winner, 3]
    assert book["Places"].max_row == 2 + 24
    assert "Every match has been played" in (here / "out/match-slips.html").read_text("utf-8")
