"""The letter where a night is not one whole session of games with pegs."""

import datetime
from io import BytesIO

import pytest
from openpyxl import load_workbook

from cribsheets.core.model import CardTotal, Night, NightName, NightRecords, Source
from cribsheets.core.request import Request
from cribsheets.core.rules import Rules
from cribsheets.mail.letter import Letter, own_line
from cribsheets.mail.mailing import prepare
from cribsheets.results import Report
from cribsheets.standings.season import Season
from tests.mail.test_letter import html_rows

SOURCE = Source("night.csv", None, "totals", {})


def total(player, points=None, **figures):
    return CardTotal(SOURCE, 2, player, points, **figures)


def night(day, *totals, session=""):
    called = NightName.on(datetime.date(2026, 10, day))
    called = called.in_session(session) if session else called
    return Night(called, [], [], list(totals), [], NightRecords(totals=list(totals)))


def letter_of(*nights, guests=(), date_order=None, **rules):
    season = Season(nights, Rules(**rules), frozenset(guests))
    return Letter(Report(season, is_season=True, date_order=date_order))


PEGS = night(7, total("Ada", pegs=350), total("Ben", pegs=362), total("Gus", pegs=300))


def test_a_season_of_pegs_says_so_and_has_no_empty_column():
    letter = letter_of(PEGS, guests=["Gus"])
    body = letter.body(["Ada"])
    assert html_rows(body.html)[4:] == [
        ["#", "Player", "Pegs"],
        ["1", "Ben", "362"],
        ["2", "Ada (you)", "350"],
        ["–", "Gus (guest)", "300"],
    ]
    assert [line for line in body.text.splitlines() if line.startswith("Ranked")] == [
        "Ranked on pegs. The sheets do not give everyone’s average.",
        "Ranked on pegs. The sheets do not give everyone’s game points.",
    ]
    assert "You are 2nd, 12 pegs behind Ben. On the night you came 2nd." in body.text
    assert own_line(letter.report, "Gus").startswith("As a guest, you take no place")


def test_points_alone_claim_no_tiebreak_that_is_unknown():
    body = letter_of(night(7, total("Ada", 12), total("Ben", 9))).body()
    assert (
        html_rows(body.html) == [["#", "Player", "Pts"], ["1", "Ada", "12"], ["2", "Ben", "9"]] * 2
    )
    assert body.text.count("\nRanked on game points.\n") == 2


def test_a_night_of_pegs_in_a_season_of_points_is_said_to_add_nothing():
    letter = letter_of(night(1, total("Ada", 12), total("Ben", 9)), PEGS)
    text = letter.body(["Ben"]).text
    assert "You are 2nd, 3 points behind Ada. On the night you came 1st." in text
    assert "Results that give no game points add nothing to the season." in text
    assert "\nRanked on pegs." in text
    assert "- Gus (nothing that counts): pts 0\n" in text
    assert own_line(letter.report, "Gus") == (
        "None of your results so far adds to the season's standings. On the night you came 3rd."
    )


def test_a_guest_whose_results_add_nothing_is_a_guest_in_the_table_and_in_her_line():
    nights = [night(1, total("Ada", 12)), night(7, total("Ada", pegs=230), total("Gus", pegs=240))]
    report = Report(Season(nights, Rules(), frozenset({"Gus"})), is_season=True)
    assert own_line(report, "Gus").startswith("As a guest, you take no place in the season.")
    assert report.ranking.rows[-1].wall_note == "Guest: no place in the season."


def test_someone_short_of_the_minimum_is_not_called_a_guest():
    nights = night(1, total("Ada", 12)), night(7, total("Ada", 4), total("Ben", 20))
    text = letter_of(*nights, min_nights=2).body(["Ben"]).text
    assert "You have not yet played enough for a place in the season." in text
    assert "- Ben (not yet played enough)" in text and "guest" not in text


@pytest.mark.parametrize(("ben", "gap"), [(13, "1 GRP"), (12, "2 GRPs")])
def test_the_clubs_own_name_for_counted_points(ben, gap):
    played = night(7, total("Ada", 14), total("Ben", ben), total("Cyril", 4))
    body = letter_of(played, preset="acc", points_name="GRPs").body(["Ben"])
    assert f"You are 2nd, {gap} behind Ada." in body.text
    assert html_rows(body.html)[4][2] == "GRPs"
    assert "\n1. Ada: GRPs 14" in body.text
    assert "Ranked on GRPs" in body.text and "counted" not in body.text.lower()


def test_dates_follow_the_clubs_order(club, sheet):
    sheet("format = 1", 'season = "2026-27"', 'date_order = "mdy"', name="club.toml")
    letter = prepare(Request()).letter
    assert letter.subject == "Cribbage: standings after September 10, 2026"
    assert "Results for September 10, 2026" in letter.body().html


def test_every_session_of_the_last_day_is_there():
    letter = letter_of(
        night(1, total("Ada", 2), total("Ben", 2)),
        night(7, total("Ada", 12), total("Ben", 9), session="afternoon"),
        night(7, total("Ada", 6), total("Ben", 8), session="evening"),
    )
    text = letter.body(["Ada"]).text
    assert [line for line in text.splitlines() if line.startswith("RESULTS")] == [
        "RESULTS FOR 7 OCTOBER 2026, AFTERNOON",
        "RESULTS FOR 7 OCTOBER 2026, EVENING",
    ]
    assert "1 point ahead of Ben. On the day you came 1st (afternoon) and 2nd (evening)." in text


def test_a_month_is_not_called_a_night():
    month = night(31, total("Ada", 40, whole_month=True), total("Ben", 31, whole_month=True))
    text = letter_of(month).body(["Ben"]).text
    assert "After 1 month\n" in text and "RESULTS FOR OCTOBER 2026\n" in text
    assert "For the month you came 2nd." in text


def test_the_attachment_holds_what_the_letter_says_it_does(club):
    mailing = prepare(Request())
    assert "has the standings and the ranking of every night." in mailing.letter.body().text
    book = load_workbook(BytesIO(mailing.post.workbook))
    names = {"Ada", "Ben", "Cyril", "Dot"}

    def rows_of_players(tab):
        return [row for row in book[tab].values if names & set(row)]

    assert len(rows_of_players("Standings")) == 4
    assert len(rows_of_players("Nights")) == 2 * 4
    assert len(rows_of_players("Big hands")) == 2


@pytest.mark.parametrize(
    ("lines", "headings", "line"),
    [
        (
            ["Winner,Loser", "Ada,Ben", "Ada,Cyril", "Ben,Cyril"],
            ["Pts", "Avg", "Wins"],
            "You are 2nd, 2 points behind Ada.",
        ),
        (
            ["Player,Game 1,Game 2", "Ada,121,121", "Ben,100,121", "Cyril,121,80", "Dot,90,95"],
            ["Pegs", "Wins"],
            "You are 2nd, 21 pegs behind Ada.",
        ),
    ],
    ids=["no pegs", "own pegs"],
)
def test_a_looser_sheet_is_imported_and_mailed(run, sheet, no_reports, lines, headings, line):
    run("init")
    run("import", sheet(*lines), "--date", "2026-10-07")
    run("email")
    body = prepare(Request()).letter.body(["Ben"])
    season = html_rows(body.html.partition("Season standings")[2])
    assert season[0] == ["#", "Player", *headings]
    assert line in body.text
