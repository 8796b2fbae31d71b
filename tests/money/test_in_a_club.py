"""Pools from week to week, and from season to season."""

from pathlib import Path

import pytest

from cribsheets.core.request import Request
from cribsheets.money import history
from cribsheets.seasons.pools import end_pool
from tests.money.pooled import GAMES, brief, club_rules, pool, write_rules

KITTY = pool("stake = 5", "places = [3, 1]")
JAR = pool("stake = 1", "prizes = { hand_29 = 'all' }", "carry = true", "opening = 10", name="Jar")
CORRECTED = (GAMES[0], "Ada,Ben,80", "Dora,Cyril,110")
LATER = (GAMES[0], "Ben,Cyril,95", "Ada,Dora,105")
MARKED = (*GAMES, "", "Name,Kitty", "Ben,x", "Cyril,5")


@pytest.fixture
def imported(club, run, sheet, said):
    """All that is said when a night is imported."""

    def imported(date, lines, *options):
        return said(run("import", sheet(*lines, name=f"{date}.csv"), *options))

    return imported


def test_an_import_ends_with_tonights_payouts(imported):
    club_rules(KITTY, JAR)
    imported("2026-09-03", GAMES)
    assert imported("2026-09-10", LATER).endswith(
        "Payouts for 10 September 2026 Pool Prize Player Amount ----- ----- ------ ------ "
        "Kitty 1st Ben $15.00 Kitty 2nd Ada $5.00 Jar stands at $18."
    )


def test_both_sessions_of_a_day_are_paid_and_each_has_its_own_marks(club, run, sheet, said):
    club_rules(KITTY)
    sheet(*GAMES, name="inbox/2026-09-03 afternoon.csv")
    sheet(*LATER, name="inbox/2026-09-03 evening.csv")
    sheet("Name,Kitty", "Dora,x", name="inbox/kitty 2026-09-03 evening.csv")
    afternoon, evening = said(run("import")).split("Payouts for")[1:]
    assert afternoon.endswith("Kitty 1st Ada $15.00 Kitty 2nd Cyril $5.00 ")
    assert evening.endswith("Kitty 1st Dora $5.00")


def test_a_correction_says_whose_prize_changes_and_by_how_much(imported):
    imported("2026-09-03", GAMES)
    club_rules(KITTY)
    told = imported("2026-09-03", CORRECTED, "--replace")
    assert "Cyril owes back $5 for 3 September 2026." in told
    assert "Dora is owed $5 for 3 September 2026." in told
    assert "Ada is owed" not in told
    assert "Ada owes" not in told


def test_so_does_any_other_change_but_not_a_new_name_or_date(imported, run, said):
    club_rules(KITTY)
    imported("2026-09-03", GAMES)
    assert "owe" not in said(run("players", "rename", "Ada", "Ada Lund"))
    assert "owe" not in said(run("night", "move", "2026-09-03", "2026-09-04"))
    assert "Ada Lund owes back $15" in said(run("night", "remove", "2026-09-04"))


def test_a_correction_reaches_later_nights_through_the_carry(imported):
    club_rules(JAR)
    imported("2026-09-03", GAMES)
    imported("2026-09-10", (f"{GAMES[0]},Big hands", "Ben,Cyril,95,Ben 29"))
    told = imported("2026-09-03", (*GAMES, "Edith,Frank,99"), "--replace")
    assert "Ben is owed $2 for 10 September 2026: $18, not $16." in told


def test_marks_are_stored_and_follow_a_rename_a_merge_and_a_move(imported, run, rows):
    club_rules(KITTY)
    imported("2026-09-03", MARKED)
    stored = Path("seasons/2026-27/2026-09-03-pools.csv").read_text(encoding="utf-8-sig")
    assert stored.split() == ["Player,Kitty", "Ada,no", "Ben,yes", "Cyril,yes", "Dora,no"]
    assert "Already had" in imported("2026-09-03", MARKED)
    run("players", "rename", "Cyril", "Cyril Nye")
    run("players", "add", "Benjamin")
    run("players", "merge", "Ben", "Benjamin")
    run("night", "move", "2026-09-03", "2026-09-04")
    assert brief(rows("money")) == "1st Cyril Nye 7.5; 2nd Benjamin 2.5"


def test_a_changed_mark_is_a_correction(imported, run, sheet, said):
    club_rules(KITTY)
    sheet(*GAMES, name="inbox/2026-09-03.csv")
    sheet("Name,Kitty", "Ben,x", name="inbox/kitty 2026-09-03.csv")
    assert "Kitty 1st Ben $5.00" in said(run("import"))
    sheet("Name,Kitty", "Ben,x", "Ada,x", name="inbox/kitty 2026-09-03.csv")
    assert "Added to 2026-09-03: Ada is in Kitty" in said(run("import", status=1))
    assert "Ada is owed $7.50" in said(run("import", "--replace"))


def test_stored_marks_outlive_their_pool(imported, run, ranked):
    club_rules(KITTY)
    imported("2026-09-03", MARKED)
    club_rules(pool("stake = 1", name="Purse"))
    assert "marks-without-pool" in run("money", status=1).stderr
    run("money", "--answer", "marks under Kitty=Purse")
    club_rules()
    assert ranked() == "1 Ada; 2 Cyril; 3 Dora; 4 Ben"


def test_a_pot_carries_into_later_seasons_and_its_opening_does_not(imported, run, accounts):
    club_rules(JAR)
    imported("2026-09-03", GAMES)
    run("season", "new", "empty")
    run("season", "new", "2027-28")
    assert "opening" not in Path("seasons/2027-28/rules.toml").read_text()
    imported("2027-09-02", LATER)
    assert accounts() == [(4, 14, 4, 0, 0, 18)]


def test_a_pool_that_is_ended_says_what_it_still_holds(imported, run, said):
    club_rules(KITTY, JAR)
    imported("2026-09-03", GAMES)
    end_pool(Request(), "Jar")
    assert "Jar has ended, and still holds $14." in said(run("money"))
    run("season", "new", "2027-28")
    assert "Jar" not in Path("seasons/2027-28/rules.toml").read_text()
    imported("2027-09-02", LATER)
    assert "The last season left $14" in said(run("money"))


def test_earlier_seasons_are_read_again_only_when_they_change(imported, run, accounts, monkeypatch):
    club_rules(JAR)
    imported("2026-09-03", GAMES)
    run("season", "new", "2027-28")
    imported("2027-09-02", LATER)
    with monkeypatch.context() as patched:
        patched.setattr(history, "check_season", None)
        assert accounts() == [(4, 14, 4, 0, 0, 18)]
    club_rules(JAR.replace("opening = 10", "opening = 20"))
    assert accounts() == [(4, 24, 4, 0, 0, 28)]
    Path("history/pots.json").write_text('{"2026-27": {"jar": "lots"}}')
    assert accounts() == [(4, 24, 4, 0, 0, 28)]


def test_a_pot_is_never_lost_in_silence(imported, run, said):
    club_rules(JAR)
    imported("2026-09-03", GAMES)
    run("season", "new", "2027-28")
    club_rules(KITTY, season="2027-28")
    assert "The last season left $14" in imported("2027-09-02", LATER)
    Path("seasons/2026-27/2026-09-03.csv").write_text(f"{GAMES[0]}\nAda,Ben,200\n")
    club_rules(KITTY, JAR, season="2027-28")
    told = said(run("money"))
    assert "Season 2026-27 has errors, so what it left in the pots is not known." in told
    assert "Kitty 1st Ben $15.00" in told
    assert "Jar stands at" not in told


def test_a_pool_that_is_saved_up_is_shared_when_the_season_ends(
    imported, run, rows, accounts, said
):
    club_rules(pool("stake = 5", "keep = 1", "places = [2, 1]", "round_to = 1", "paid = 'season'"))
    imported("2026-09-03", GAMES)
    imported("2026-09-10", LATER)
    assert rows("money") == []
    assert "Payouts for the season" in said(run("season", "new", "2027-28"))
    # Ben and Cyril have 2 points, a win and -15 each, and Ben beat Cyril.
    assert brief(rows("money", "--season", "2026-27")) == "1st Ada 21; 2nd Ben 10"
    assert accounts("--season", "2026-27") == [
        (4, 0, 20, 0, 4, 16),
        (4, 16, 20, 0, 4, 32),
        (4, 32, 0, 31, 1, 0),
    ]


def test_a_club_without_pools_has_no_trace_of_them(run, sheet, said):
    run("init", "--name", "Riverside", "--season", "2026-27")
    told = said(run("import", sheet(*GAMES, name="2026-09-03.csv")))
    written = [path.read_text() for path in Path().rglob("*.toml")]
    names = [path.name for path in Path().rglob("*")]
    assert not any(
        word in text.lower() for word in ("pool", "payout") for text in [told, *written, *names]
    )


def test_a_report_tells_once_whose_prize_a_correction_by_hand_has_changed(imported, run, said):
    club_rules(KITTY)
    imported("2026-09-03", GAMES)
    imported("2026-09-10", LATER)
    trial = write_rules(pool("stake = 9", "places = [1]"), path="trial.toml")
    assert "prizes-changed" not in said(run("report", "--rules", trial))
    assert "prizes-changed" not in said(run("report", "--since", "2026-09-10"))
    Path("seasons/2026-27/2026-09-03.csv").write_text("\n".join(CORRECTED))
    assert "Dora is owed $5 for 3 September 2026" in said(run("report", "--night", "last"))
    assert "prizes-changed" not in said(run("report"))


def test_a_pool_with_a_column_and_no_marks_is_said_to_be_empty(imported):
    club_rules(KITTY, JAR)
    told = imported("2026-09-03", (*GAMES, "", "Name,Kitty,Jar", "Ada,,x", "Ben,,x"))
    assert told.endswith("Nobody is marked as in Kitty. Jar stands at $12.")
