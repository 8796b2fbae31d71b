"""An event is kept within a season, adds nothing to it, and has its own champion and prizes."""

import io
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cribsheets.club.events import LOT, Event
from cribsheets.core.request import Request
from cribsheets.core.rules import Rules
from cribsheets.knockout.bracket import Bracket, Result
from cribsheets.money.event_pools import event_treasury
from cribsheets.records.member_pages import members_page
from cribsheets.report.reporting import reported
from cribsheets.report.story import winners
from cribsheets.report.writing import members_workbook
from cribsheets.standings.season import Season
from tests.built_once import built_once

# Each meets each: Ada wins three games, Ben two and Cyril one.
ROUND = [
    *("Ada,Ben,100", "Cyril,Dot,101", "Ada,Cyril,102"),
    *("Ben,Dot,103", "Ada,Dot,104", "Ben,Cyril,105"),
]
WEEK = ["Dot,Ada,95", "Cyril,Ben,110", "Dot,Cyril,99", "Ben,Ada,112"]
"""Dot has 4 game points, Ben 2 (a spread of -2), Cyril 2 (-11) and Ada none."""
CUP = ("--event", "Cup")
FOLDER = Path("seasons/2026-27/Cup")


@pytest.fixture
@built_once
def season(club, run, night):
    run("import", night("2026-09-03.csv", *WEEK))


@pytest.fixture
@built_once
def cup(season, run, night):
    """An event with a qualifying round, on the very date of the season's night."""
    Path("sheets").mkdir()
    run("import", night("sheets/2026-09-03.csv", *ROUND), *CUP)
    run("knockout", *CUP, "--qualify", "all")


@pytest.fixture
def play(run, sheet):
    def play(*matches, status=0, more=()):
        results = sheet("Winner,Loser,Games", *matches, name="matches.csv")
        return run("knockout", *CUP, "--results", results, *more, status=status)

    return play


@pytest.fixture
def won_by_dot(cup, play):
    """The last qualifier beats the first, and then the second."""
    play("Dot,Ada,2-1", "Ben,Cyril,2-0", "Dot,Ben,2-1")


@pytest.fixture
def paid(rows):
    return lambda *args: {(r["pool"], r["player"]): r["amount"] for r in rows("money", *args)}


def add_pool(folder, *lines):
    with Path(folder, "rules.toml").open("a", encoding="utf-8") as rules:
        rules.write("\n".join(["", "[[pools]]", *lines, ""]))


def seeds(rows, *args):
    placed = [row for row in rows("knockout", "--places", *args) if row["seed"]]
    return [row["player"] for row in sorted(placed, key=lambda row: row["seed"])]


def test_it_adds_nothing_to_the_season_and_charges_no_weekly_pool(season, run, night, points, paid):
    add_pool("seasons/2026-27", 'name = "Kitty"', "stake = 1", "places = [1]")
    run("import", night("2026-09-12.csv", *ROUND), *CUP)
    assert points() == {"Dot": 4, "Ben": 2, "Cyril": 2, "Ada": 0}
    assert points(*CUP) == {"Ada": 6, "Ben": 4, "Cyril": 2, "Dot": 0}
    assert paid() == {("Kitty", "Dot"): 4}
    assert paid(*CUP) == {}


def test_an_import_that_stops_starts_no_event_and_an_undo_takes_one_back(season, run, night, files):
    before = files()
    run("import", night("inbox/2026-09-12.csv", "Ada,Ben,130"), *CUP, status=1)
    assert files() == before
    run("import", night("inbox/2026-09-12.csv", *ROUND), *CUP)
    run("undo")
    assert files() == before
    assert "Added" in run("import", "inbox/2026-09-12.csv", *CUP).output


def test_a_clubs_number_of_games_does_not_bind_its_event(club, run, night, points):
    Path("seasons/2026-27/rules.toml").write_text('preset = "acc"', "utf-8")
    run("import", night("2026-09-12.csv", *ROUND), *CUP)
    assert points(*CUP)["Ada"] == 6


def test_its_champion_is_whoever_won_the_final(won_by_dot, run, rows, said):
    assert [(r["award"], r["player"]) for r in rows("awards", *CUP)] == [
        ("champion", "Dot"),
        ("runner_up", "Ben"),
        ("third_place", "Ada"),
        ("third_place", "Cyril"),
    ]
    news = said(run("news", *CUP))
    assert news.startswith("Dot won Cup, beating Ben 2-1 in the final.")
    assert "Ada led the qualifying round" in news
    titles = [(r["player"], r["figure"]) for r in rows("awards") if r["award"] == "event_champion"]
    assert titles == [("Dot", 1)]
    assert rows("event", "list")[0]["champion"] == "Dot"


def test_before_its_final_it_has_only_her_own_awards(cup, play, run, rows):
    play("Dot,Ada,2-1", "Ben,Cyril,2-0")
    run("awards", *CUP, "--add", "Top qualifier", "--to", "Ada")
    assert [(r["title"], r["player"]) for r in rows("awards", *CUP)] == [("Top qualifier", "Ada")]
    assert "own" not in [row["award"] for row in rows("awards")]


def test_its_workbook_has_the_final_places(won_by_dot):
    page = members_workbook(reported(Request(season="/Cup")).report, "a4")
    rows = openpyxl.load_workbook(io.BytesIO(page))["Places"].iter_rows(values_only=True)
    assert [row[:2] for row in rows if isinstance(row[0], int)] == [
        (1, "Dot"),
        (2, "Ben"),
        (3, "Ada"),
        (3, "Cyril"),
    ]


def test_the_winners_log_and_the_members_page_have_it_in_later_seasons(won_by_dot, run, night):
    run("season", "new", "2027-28")
    run("import", night("2027-09-02.csv", "Ada,Dot,99"))
    report = reported(Request()).report
    logged = [tuple(row) for row in winners(report).rows]
    assert ("2026-27", "Cup", "Dot") in logged
    assert ("2026-27", "Champion", "Dot") in logged
    assert "Won Cup 2026-27." in members_page(report, "a4", ["Dot"])
    assert "Won Cup" not in members_page(report, "a4", ["Ada"])


def test_a_pool_pays_by_the_final_places_and_not_before_they_are_known(cup, play, paid):
    add_pool(FOLDER, 'name = "Fund"', "stake = 25", "places = [50, 30, 20]")
    add_pool(FOLDER, 'name = "Q"', "stake = 5", "places = [1]", 'paid = "qualifying"')
    play("Dot,Ada,2-1", "Ben,Cyril,2-0")
    assert paid(*CUP) == {("Q", "Ada"): 20}
    assert "settle up" not in play("Dot,Ada,2-1", "Ben,Cyril,2-0", "Dot,Ben,2-1").output
    fund = {("Fund", p): sum_ for p, sum_ in {"Dot": 50, "Ben": 30, "Ada": 10, "Cyril": 10}.items()}
    assert paid(*CUP) == {("Q", "Ada"): 20, **fund}


def test_a_play_off_is_seeded_from_the_season_as_it_stood(season, run, rows, night, play, paid):
    run("event", "new", "Cup")
    add_pool(FOLDER, 'name = "Fund"', "stake = 10", "places = [1]")
    assert seeds(rows, *CUP, "--qualify", "3") == ["Dot", "Ben", "Cyril"]
    play("Cyril,Ben,2-0")
    run("import", night("2026-09-10.csv", "Ada,Dot,50", "Ada,Ben,60", "Ada,Cyril,70"))
    assert seeds(rows, *CUP) == ["Dot", "Ben", "Cyril"]
    play("Cyril,Ben,2-0", "Cyril,Dot,forfeit")
    assert paid(*CUP) == {("Fund", "Cyril"): 30}


def test_the_seeds_follow_a_correction_until_a_match_has_a_result(cup, run, rows, night):
    run("import", night("sheets/2026-09-03.csv", "Ben,Ada,100", *ROUND[1:]), *CUP, "--replace")
    assert seeds(rows, *CUP) == ["Ben", "Ada", "Cyril", "Dot"]


def test_a_correction_that_would_change_fixed_seeds_is_asked(cup, play, run, rows, night, points):
    play("Dot,Ada,2-1")
    mended = night("sheets/2026-09-03.csv", "Ada,Ben,99", *ROUND[1:])
    run("import", mended, *CUP, "--replace")
    mended = night("sheets/2026-09-03.csv", "Ben,Ada,100", *ROUND[1:])
    asked = run("import", mended, *CUP, "--replace", status=1)
    assert "Seed 1 would be Ben, and is Ada" in asked.output
    run("import", mended, *CUP, "--replace", "--accept", "seeds-fixed")
    assert points(*CUP)["Ben"] == 6
    assert seeds(rows, *CUP) == ["Ada", "Ben", "Cyril", "Dot"]
    assert "seeds-fixed" not in run("check", *CUP).output


def test_so_is_a_correction_to_the_season_that_seeded_it(season, run, night, play):
    run("event", "new", "Cup")
    play("Dot,Ben,2-0")
    mended = night("2026-09-03.csv", *WEEK[:3], "Ada,Ben,112")
    assert "seeds-fixed" in run("import", mended, "--replace", status=1).output


def test_its_cut_cannot_change_once_it_has_begun(cup, play, run):
    play("Dot,Ada,2-1")
    run("knockout", *CUP, "--qualify", "4", "--best-of", "3")
    assert "seeds-fixed" in run("knockout", *CUP, "--qualify", "2", status=1).output


def test_a_sheet_of_matches_loses_no_stored_result_unasked(cup, play, rows):
    play("Dot,Ada,2-1")
    assert "Dot beat Ada" in play("Ben,Cyril,2-0", status=1).output
    play("Ben,Cyril,2-0", more=("--accept", "results-differ"))
    assert [row["winner"] for row in rows("knockout", *CUP)] == [None, "Ben", None]


def test_games_that_excel_made_a_date_are_asked_about_only_as_they_come(cup, play, rows):
    assert "Dot beat Ada" in play("Dot,Ada,02-Jan", status=1).stderr
    play("Dot,Ada,02-Jan", more=("--date-order", "dmy"))
    stored = FOLDER / "matches.csv"
    stored.write_bytes(stored.read_bytes().replace(b"2-1", b"02-Jan"))
    assert rows("knockout", *CUP)[0]["winner"] == "Dot"


@pytest.mark.parametrize(("said", "events"), [("It is", ["Cup"]), ("Start", ["Cpu", "Cup"])])
def test_a_name_like_an_events_starts_none_unasked(cup, run, rows, night, advised, said, events):
    job = ("import", night("2026-09-04.csv", "Ada,Dot,97"), "--event", "Cpu")
    run(*job, *advised(run(*job, status=1), said))
    assert [row["event"] for row in rows("event", "list")] == events


def test_entries_that_have_shrunk_fix_no_seeds(season, run, rows, sheet, play, problems):
    run("event", "new", "Cup", "--players", sheet("Ada", "Ben", "Dot", name="in.txt"))
    sheet("Player", "Ada", "Ben", name=FOLDER / "entries.csv")
    assert problems() == [("file-shrunk", "")]
    assert "file-shrunk" in play("Ada,Ben,2-0", status=1).stderr
    run("restore", FOLDER / "entries.csv")
    assert seeds(rows, *CUP) == ["Dot", "Ben", "Ada"]


def test_an_entrant_who_is_like_a_member_is_asked_about(season, run, rows, sheet, advised):
    job = ("event", "new", "Cup", "--players", sheet("Ada", "Cyrill", name="in.txt"))
    run(*job, *advised(run(*job, status=1), "It is Cyril"))
    assert seeds(rows, *CUP) == ["Cyril", "Ada"]


def test_a_consolation_is_for_those_who_are_out_and_its_lot_stands(cup, play, run, rows):
    play("Dot,Ada,2-1", "Ben,Cyril,2-0")
    run("event", "new", "Plate", "--out-of", "Cup")
    first = seeds(rows, "--event", "Plate")
    assert sorted(first) == ["Ada", "Cyril"]
    assert all(seeds(rows, "--event", "Plate") == first for _ in range(5))


def test_a_rename_reaches_its_bracket_and_an_entrant_cannot_be_removed(
    club, run, rows, sheet, play
):
    run("event", "new", "Cup", "--seed-by", "lot", "--players", sheet("Ada", "Ben", name="in.txt"))
    play("Ada,Ben,2-0")
    run("players", "rename", "Ada", "Ada Byron")
    assert rows("event", "list")[0]["champion"] == "Ada Byron"
    assert "has-played" in run("players", "remove", "Ben", status=1).output


def test_a_tie_for_a_seed_is_settled_by_the_pick_that_is_advised(season, run, rows, night):
    run("import", night("2026-09-12.csv", "Ada,Ben,100", "Cyril,Dot,100"), *CUP)
    assert "--event Cup" in run("knockout", *CUP, status=1).output
    run("pick", "Cyril", "Ada", *CUP)
    assert seeds(rows, *CUP) == ["Cyril", "Ada"]


def test_removing_it_can_be_undone(won_by_dot, run, rows):
    run("event", "remove", "cup")
    assert not FOLDER.exists()
    run("undo")
    assert rows("event", "list")[0]["champion"] == "Dot"


@pytest.mark.parametrize("file", ["seeds.csv", "matches.csv", "event.toml"])
def test_a_spoilt_file_stops_the_event_and_not_the_season(won_by_dot, run, points, file):
    (FOLDER / file).write_text("what = ever\n", "utf-8")
    assert file in run("knockout", *CUP, status=1).output
    assert points()["Dot"] == 4


def test_those_who_missed_the_cut_follow_a_correction_after_the_final(cup, run, night, play, paid):
    add_pool(FOLDER, 'name = "Fund"', "stake = 25", "places = [50, 30, 20]")
    run("knockout", *CUP, "--qualify", "2")
    play("Ben,Ada,2-1")
    mended = night("sheets/2026-09-03.csv", ROUND[0], "Dot,Cyril,101", *ROUND[2:])
    run("import", mended, *CUP, "--replace")
    assert paid(*CUP) == {("Fund", "Ben"): 50, ("Fund", "Ada"): 30, ("Fund", "Dot"): 20}


def test_marks_in_one_session_say_who_is_in_a_pool_for_all(season, run, sheet, paid):
    run("event", "new", "Cup")
    add_pool(FOLDER, 'name = "Kitty"', "stake = 5", "places = [1]", 'paid = "qualifying"')
    head = "Player,Game points,Wins,Spread"
    marked = ["Ada,4,2,30,", "Ben,2,1,0,x", "Cyril,0,0,-30,x"]
    run("import", sheet(f"{head},Kitty", *marked, name="2026-09-12.csv"), *CUP, "--accept", "all")
    second = sheet(head, "Ada,5,2,50", "Ben,2,1,-9", "Cyril,0,0,-41", name="2026-09-13.csv")
    run("import", second, *CUP, "--accept", "all")
    assert paid(*CUP) == {("Kitty", "Ben"): 10}


def test_a_pair_is_one_entrant_whoever_is_named_first(club, run, rows, sheet, night):
    games = ["Ben & Ada,Dot & Cal,80", "Dot & Cal,Flo & Eve,100", "Ben & Ada,Flo & Eve,101"]
    run("import", night("2026-09-03.csv", *games))
    entries = sheet("Eve & Flo", "Cal & Dot", "Ada & Ben", name="in.txt")
    run("event", "new", "Cup", "--players", entries)
    assert seeds(rows, *CUP) == ["Ada & Ben", "Cal & Dot", "Eve & Flo"]


def test_a_pair_that_is_retyped_the_other_way_round_is_paid_once(club, run, night, play, paid):
    games = ["Ada & Ben,Cal & Dot,80", "Cal & Dot,Eve & Flo,100", "Ada & Ben,Eve & Flo,101"]
    run("import", night("2026-09-12.csv", *games), *CUP)
    add_pool(FOLDER, 'name = "Fund"', "stake = 10", "places = [3, 2, 1]")
    play("Dot,Ada,2-1")
    retyped = [game.replace("Cal & Dot", "Dot & Cal").replace("80", "81") for game in games]
    run("import", night("2026-09-12.csv", *retyped), *CUP, "--replace")
    sums = {player: amount for (_, player), amount in paid(*CUP).items()}
    assert sums == {"Cal": 15, "Dot": 15, "Ada": 10, "Ben": 10, "Eve": 5, "Flo": 5}


def test_two_entrants_cannot_be_merged(club, run, sheet, play):
    run("event", "new", "Cup", "--seed-by", "lot", "--players", sheet("Ada", "Ben", name="in.txt"))
    play("Ada,Ben,2-0")
    assert "both entered" in run("players", "merge", "Ada", "Ben", status=1).output


def test_a_sheet_does_not_overturn_a_lot_unasked(club, run, sheet, night, play):
    run("event", "new", "Cup", "--seed-by", "lot", "--players", sheet("Ada", "Ben", name="in.txt"))
    games = night("2026-09-12.csv", *ROUND)
    assert "seeded by lot" in run("import", games, *CUP, status=1).output
    play("Ada,Ben,2-0")
    assert "have begun" in run("import", games, *CUP, "--accept", "all", status=1).output


def test_the_seeds_are_watched_when_their_night_is_moved_or_gone(cup, run, night, play):
    play("Dot,Ada,2-1")
    run("night", "remove", "2026-09-03", *CUP)
    assert "seeds-fixed" in run("check", *CUP).output
    run("event", "remove", "Cup")
    run("event", "new", "Cup")
    play("Dot,Ben,2-0")
    run("night", "move", "2026-09-03", "2026-09-04")
    night("seasons/2026-27/2026-09-04.csv", *WEEK[:3], "Ada,Ben,112")
    assert "Seed 2 would be" in run("check").output


class TestAnEventIsNotANight:
    def test_nor_is_it_once_it_is_removed(self, season, run, night, points):
        run("import", night("inbox/2026-09-12.csv", *ROUND), *CUP)
        run("event", "remove", "Cup")
        run("import")
        assert points()["Ada"] == 0

    @pytest.mark.parametrize("name", ["Consolation 2026-09-12.csv", "2026-09-12 main.csv"])
    def test_a_sheet_that_says_so_is_asked_about(self, season, run, night, points, advised, name):
        asked = run("import", night(name, *ROUND), status=1)
        options = advised(asked, "It is the event")
        run("import", name, *options)
        assert (points()["Ada"], points(*options)["Ada"]) == (0, 6)

    def test_it_is_asked_once(self, season, run, night, points):
        run("import", night("Main St 2026-09-10.csv", *ROUND), "--accept", "event-or-night")
        run("import", night("Main St 2026-09-17.csv", "Ada,Dot,97"))
        assert points()["Ada"] == 8

    def test_its_sheet_in_the_inbox_never_goes_into_the_season(self, season, run, night, points):
        run("import", night("inbox/2026-09-12.csv", *ROUND), *CUP)
        run("import")
        night("inbox/2026-09-12.csv", "Ada,Ben,99", *ROUND[1:])
        assert "imported into the event Cup" in run("import", status=1).output
        assert points()["Ada"] == 0

    def test_nor_does_a_corrected_copy_of_its_stored_round(self, season, run, night):
        run("import", night("2026-09-12.csv", *ROUND), *CUP)
        stored = (FOLDER / "2026-09-12.csv").read_bytes()
        Path("inbox/copy 2026-09-12.csv").write_bytes(stored.replace(b"100", b"99"))
        assert "It is the event Cup" in run("import", status=1).stderr

    def test_what_the_season_has_by_mistake_is_asked_about(self, season, run):
        assert "stored already" in run("import", "2026-09-03.csv", *CUP, status=1).output

    def test_a_main_round_and_its_consolation_are_not_added_up(self, season, run, sheet, points):
        games = [*(f"Main,{game}" for game in ROUND), "Consolation,Dot,Cyril,80"]
        both = sheet("Session,Winner,Loser,Loser's score", *games, name="2026-09-12.csv")
        assert "each is an event" in run("import", both, *CUP, status=1).output
        run("import", both, *CUP, "--night", "2026-09-12 main")
        run("import", both, "--event", "Plate", "--night", "2026-09-12 consolation")
        assert (points(*CUP)["Dot"], points("--event", "Plate")["Dot"]) == (0, 3)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(2, 130), st.randoms(use_true_random=False), st.integers(1, 8))
def test_the_prizes_add_up_and_no_place_is_paid_more_than_a_better_one(count, random, one_in):
    names = tuple(f"P{number}" for number in range(count))
    bracket = Bracket(names)
    while ready := [match for match in bracket.matches if match.is_ready]:
        won = (Result(*random.sample([one.player_1, one.player_2], 2)) for one in ready)
        bracket = Bracket(names, results=(*bracket.results, *won))
    rules = Rules(pools=[{"name": "Fund", "stake": 7, "one_in": one_in}])
    event = Event("2026-27/Cup", LOT, entries=names, fixed=bracket)
    [account] = event_treasury(event, Season([], rules)).accounts
    assert account.paid + account.kept == 7 * count
    assert 0 <= account.kept < Decimal("0.01") * count
    sums = {payout.player: payout.amount for payout in account.payouts}
    in_order = [sums.get(placed.player, 0) for placed in bracket.places]
    assert in_order == sorted(in_order, reverse=True)
    assert bracket.places[0].player == bracket.results[-1].winner
