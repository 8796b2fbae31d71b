"""The payout sheet, the workbook, the email and the rules sheet."""

from pathlib import Path

import openpyxl
import pytest

from cribsheets.core.disk import bundled
from cribsheets.core.request import Request
from cribsheets.mail.letter import Letter
from cribsheets.report.reporting import reported
from tests.built_once import built_once
from tests.money.pooled import GAMES, club_rules, pool
from tests.nights import table_rows, words

PAYOUTS = Path("reports/payouts.html")


@pytest.fixture
@built_once
def two_nights(run, sheet):
    run("init", "--name", "Riverside", "--season", "2026-27")
    club_rules(
        pool("stake = 5", "keep = 1", "places = [3, 1]", "prizes = { most_skunks = 4 }"),
        pool("stake = 0.5", "carry = true", name="=Jar <b>"),
    )
    later = (GAMES[0], "Cyril,Ben,70", "Ada,Dora,105")
    run("import", sheet(*GAMES, name="2026-09-03.csv"), sheet(*later, name="2026-09-10.csv"))


def test_the_payout_sheet_has_an_envelope_for_each_winner(two_nights, run):
    page = PAYOUTS.read_text(encoding="utf-8")
    assert table_rows(page) == [
        ["Player", "For", "Amount", "Received by"],
        ["Cyril", "Kitty, 1st: $9 Kitty, most skunks: $4", "$13.00", ""],
        ["Ada", "Kitty, 2nd", "$3.00", ""],
        ["In all", "2 envelopes", "$16.00", ""],
    ]
    assert table_rows(page, after="The accounts")[1:] == [
        ["Kitty", "4", "$0.00", "$20.00", "$16.00", "$4.00", "$0.00"],
        ["=Jar <b>", "4", "$2.00", "$2.00", "$0.00", "$0.00", "$4.00"],
    ]
    run("report", "--night", "2026-09-03")
    assert "Payouts for 3 September 2026" in words(PAYOUTS.read_text(encoding="utf-8"))


def test_no_payout_sheet_outlives_its_pools_or_pays_provisionally(two_nights, run):
    with Path("seasons/2026-27/2026-09-10.csv").open("a") as night:
        night.write("Edith,Frank,150\n")
    run("report", "--skip-bad-rows")
    assert "provisional, so no prizes are paid" in words(PAYOUTS.read_text(encoding="utf-8"))
    run("night", "remove", "2026-09-10")
    club_rules()
    run("players", "rename", "Ada", "Ada Lund")
    assert not PAYOUTS.exists()


def test_the_workbook_has_the_winnings_and_the_accounts(two_nights):
    book = openpyxl.load_workbook("reports/standings.xlsx")
    assert list(book["Winnings"].values)[1:] == [
        ("Player", "In all", "Kitty", "=Jar <b>"),
        ("Ada", 16, 16, None),
        ("Cyril", 16, 16, None),
    ]
    assert book["Winnings"]["D2"].data_type == "s"
    assert [row[1:] for row in book["Accounts"].values][-2:] == [
        ("Kitty", 4, 0, 20, 16, 4, 0),
        ("=Jar <b>", 4, 2, 2, 0, 0, 4),
    ]


def test_the_email_names_the_nights_prizes_and_the_pots(two_nights):
    body = Letter(reported(Request()).report).body()
    told = "Kitty: 1st, Cyril $9; 2nd, Ada $3; most skunks, Cyril $4. =Jar <b> stands at $4."
    assert told in " ".join(body.text.split())
    assert told in words(body.html)


def test_the_rules_sheet_names_the_prizes_and_the_pots(two_nights, run):
    run("cards", "--kind", "rules")
    page = words(Path("reports/house-rules.html").read_text(encoding="utf-8"))
    assert "It pays $4 for most skunks." in page
    assert "It stands at $4 after 10 September 2026." in page


def test_sheets_named_within_a_club_are_not_paid_as_if_they_had_its_pots(two_nights, run):
    result = run("money", "2026-09-10.csv")
    assert "These sheets are taken alone" in result.stderr
    assert "Jar" not in result.stdout


def test_the_sample_pools_suit_the_sample_season(rows):
    samples = bundled("samples")
    asked = ("money", samples / "season.xlsx", "--rules", samples / "pools.toml", "--accounts")
    kitty, _, fund = rows(*asked, "--night", "last")
    assert (kitty["players"], kitty["taken"], fund["paid"]) == (16, 80, 0)


def test_an_import_says_that_a_file_of_marks_was_read(two_nights, run, sheet, said):
    marks = sheet("Name,Kitty", "Ada,x", name="kitty 2026-09-17.csv")
    told = said(run("import", sheet(GAMES[0], "Ada,Ben,99", name="2026-09-17.csv"), marks))
    assert "Kitty" in told.split("kitty 2026-09-17.csv:")[1].split(".")[0]
    assert "not read" not in told
