from pathlib import Path

import pytest

from cribsheets.checking import check
from cribsheets.club import past
from cribsheets.club.in_force import in_force_for
from cribsheets.core.request import Request
from cribsheets.report.reporting import report_on
from tests.built_once import built_once


def report(**given):
    request = Request(**given)
    in_force = in_force_for(request)
    return report_on(check(request, in_force), request, in_force)


@pytest.fixture
def places(rows):
    return lambda *args: [(row["player"], row["place"]) for row in rows("standings", *args)]


@pytest.fixture
@built_once
def three_seasons(club, run, night):
    run("import", night("2026-09-03.csv", "Ada,Ben,50"))
    run("season", "new", "Spring")
    run("import", night("2027-03-04.csv", "Ben,Ada,50"))
    run("season", "new", "Autumn")
    run("import", night("2027-09-02.csv", "Cyril,Ada,50"))


def test_each_season_keeps_its_rules(club, run, night, sheet, points):
    sheet("double_skunk = 4  # voted in 2026", name="seasons/2026-27/rules.toml")
    run("import", night("2026-09-03.csv", "Ada,Ben,50"))
    run("season", "new", "2027-28")
    run("import", night("2027-09-02.csv", "Ada,Ben,51"))
    assert points()["Ada"] == 4
    sheet('skunks = "bragging"', name="seasons/2027-28/rules.toml")
    assert (points()["Ada"], points("--season", "2026-27")["Ada"]) == (2, 4)
    assert points("--rules", "standard")["Ada"] == 3
    assert "# The name at the top" in Path("club.toml").read_text()


@pytest.mark.parametrize(
    "name", ["2027/28", "..", "a:b", "CON", "nul.x", "late.", ".hidden", " ", "x" * 61, "2026-27"]
)
def test_names_that_no_new_season_can_have(club, run, files, name):
    before = files()
    run("season", "new", name, status=1)
    assert files() == before


def test_the_winners_log_runs_across_seasons(three_seasons):
    now, spring = report(), report(season="spring")
    assert [(s.name, s.champions) for s in now.earlier] == [
        ("2026-27", ("Ada",)),
        ("Spring", ("Ben",)),
    ]
    assert [(night.name, who) for night, who in now.earlier[1].winners] == [
        ("2027-03-04", ("Ben",))
    ]
    assert (now.club_name, now.season_name, now.is_season) == ("Riverside", "Autumn", True)
    assert (now.finished, spring.finished) == (False, True)
    assert [season.name for season in spring.earlier] == ["2026-27"]


def test_finished_seasons_are_not_ranked_again_each_week(three_seasons, run, night, monkeypatch):
    monkeypatch.setattr(past, "check_season", lambda *args: pytest.fail("ranked again"))
    run("import", night("2027-09-09.csv", "Adah,Dot,99"), "--same", "Adah=Ada")
    assert len(report().earlier) == 2


@pytest.mark.parametrize(
    ("path", "lines", "champions"),
    [
        ("seasons/Spring/2027-03-04.csv", ["Winner,Loser,Peg", "Dot,Ada,50"], ["Ada", "Dot"]),
        ("players.csv", ["Name,Guest", "Ada,yes", "Ben,", "Cyril,"], ["Ada", "Ben"]),
        ("seasons/2026-27/guests.csv", ["Guest", "Ada"], ["Ben", "Ben"]),
        ("players.csv", ["Name,Also known as", "Al,Ada", "Ben,", "Cyril,"], ["Al", "Ben"]),
        ("history/winners.json", ["[oops"], ["Ada", "Ben"]),
        ("seasons/Spring/2027-03-04.csv", ["Winner,Loser,Peg", "Ben,Ada,500"], ["Ada"]),
    ],
)
def test_the_files_stay_the_truth(three_seasons, sheet, rows, path, lines, champions):
    sheet(*lines, name=path)
    assert [season.champions[0] for season in report().earlier] == champions
    codes = [problem["code"] for problem in rows("check") if problem["code"] != "file-shrunk"]
    assert codes == ["season-left-out"] * (2 - len(champions))


def test_the_reports_follow_every_change(run, night):
    page = Path("reports/standings.html")
    run("init", "--season", "2026-27")
    run("import", night("2026-09-03.csv", "Adeline,Ben,50"))
    run("players", "rename", "Adeline", "Zenobia")
    assert "Zenobia" in page.read_text("utf-8")
    run("undo")
    assert "Zenobia" not in page.read_text("utf-8")
    run("season", "new", "2027-28")
    assert "Adeline" in page.read_text("utf-8")
    run("undo")
    run("undo")
    assert not page.exists()


@pytest.fixture
def three_level(club, run, night):
    run("import", night("2026-09-03.csv", "Ada,Dot,100", "Ben,Eve,100", "Cyril,Flo,100"))


def test_a_pick_orders_one_ranking_and_a_later_one_replaces_it(three_level, run, places):
    run("pick", "Cyril", "ada", "Ben", "--night", "last")
    assert places("--night", "last")[:3] == [("Cyril", 1), ("Ada", 2), ("Ben", 3)]
    assert places()[:3] == [("Ada", 1), ("Ben", 1), ("Cyril", 1)]
    run("pick", "Flo", "Eve", "Dot")
    run("pick", "Ben", "Ada", "Cyril")
    assert "replaces" in run("pick", "Ada", "Cyril", "Ben").stdout
    run("players", "rename", "Cyril", "Cy")
    assert [name for name, _ in places()] == ["Ada", "Cy", "Ben", "Flo", "Eve", "Dot"]
    assert places("--night", "last")[0] == ("Cy", 1)


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (["Ada", "Dot"], "Ada has place 1 and Dot has place 4"),
        (["Ada", "Ben"], "Cyril is level with them too"),
        (["Ada", "Ben", "ada"], "Ada is named twice"),
        (["Ada", "Ben", "Cyrl"], "Did you mean Cyril?"),
    ],
)
def test_a_pick_that_would_settle_nothing_is_refused(three_level, run, files, said, names, told):
    before = files()
    assert told in said(run("pick", *names, status=1))
    assert files() == before


def test_a_pair_is_picked_as_one(club, run, night, places):
    run("import", night("2026-09-03.csv", "Ada & Ben,Eve & Flo,100", "Cyril & Dot,Gus & Hal,100"))
    run("pick", "Dot", "Ben & Ada")
    assert places()[:4] == [("Cyril", 1), ("Dot", 1), ("Ada", 2), ("Ben", 2)]


def test_a_faulty_pick_is_placed(three_level, sheet, rows):
    sheet("For,First,Then", "someday,Ada,Ben", "season,Ada", name="seasons/2026-27/picks.csv")
    assert [(p["code"], p["row"]) for p in rows("check", status=1)] == [
        ("bad-pick", 2),
        ("bad-pick", 3),
    ]


def test_each_session_of_a_date_has_a_pick_of_its_own(club, run, night, places, rows):
    afternoon = night("2026-09-03 afternoon.csv", "Ada,Dot,100", "Ben,Eve,100")
    evening = night("2026-09-03 evening.csv", "Ada,Eve,95", "Ben,Dot,95")
    run("import", afternoon, evening)
    run("pick", "Ben", "Ada", "--night", "2026-09-03 afternoon")
    assert places("--night", "2026-09-03 evening")[:2] == [("Ada", 1), ("Ben", 1)]
    assert "replaces" not in run("pick", "Ada", "Ben", "--night", "2026-09-03 evening").stdout
    assert places("--night", "2026-09-03 afternoon")[:2] == [("Ben", 1), ("Ada", 2)]
    assert places("--night", "2026-09-03 evening")[:2] == [("Ada", 1), ("Ben", 2)]
    [season] = rows("season", "list")
    assert (season["nights"], season["last_night"]) == (2, "2026-09-03")


@pytest.mark.parametrize("merged_in", ["2025-26", "2026-27"])
def test_a_guest_who_was_merged_by_mistake_is_a_guest_again(run, night, sheet, rows, merged_in):
    run("init", "--season", "2025-26")
    run("players", "import", sheet("Name,Guest", "Gus,yes", name="list.csv"))
    run("import", night("2025-09-04.csv", "Gus,Zoe,50"), night("2025-09-11.csv", "Zoe,Bob,100"))
    title = ("--accept", "new-champion")
    steps = [("players", "merge", "Gus", "Bob", *title), ("season", "new", "2026-27")]
    for step in steps if merged_in == "2025-26" else reversed(steps):
        run(*step)
    run("players", "release", "Gus", *title)
    places = {row["player"]: row["place"] for row in rows("standings", "--season", "2025-26")}
    assert places["Zoe"] == 1 and not places.get("Gus")
