"""The payouts, and the form for a pool."""

from decimal import Decimal
from pathlib import Path
from urllib.parse import urlencode

import pytest

from cribsheets.desk.screens.money import screen
from cribsheets.rules import read_rules
from tests.money.pooled import GAMES, brief, pool


@pytest.fixture
def rules_file(riverside):
    return next(Path("seasons").glob("*/rules.toml"))


def go_on(form, **typed):
    """Press the button that leads from a pool's form to the page that asks if it is right."""
    _, fields = form.form("Go on", **typed)
    (address,) = form.html.xpath("//button/@formaction")
    return form.visit(f"{address}?{urlencode(list(fields.items(multi=True)))}")


def new_pool(home, kind):
    return home.follow("Settings").follow("Pools").follow(kind)


def test_a_club_without_pools_has_no_money_on_its_menu(home):
    assert "Money" not in home.text
    assert "who is paid what" in home.visit(screen.url_prefix).text


def test_the_form_shows_what_a_typical_night_would_pay(home):
    form = new_pool(home, "A kitty")
    assert "With 4 players, it takes $20.00" in form.visit(form.html.xpath("//iframe/@src")[0]).text
    typical = form.press("Go on", stake="$10", keep="1", lowest="2", places="3, 1")
    assert "1st $25.00 2nd $8.00 Last place $2.00 The club keeps $5.00" in typical.text


def test_a_new_pool_pays_from_the_next_night_and_can_be_undone(home, rows, files):
    before = files()
    saved = go_on(new_pool(home, "A kitty")).press("Save the pool")
    assert "Saved Kitty" in saved.notice
    assert rows("money", "--accounts") == []
    assert "nothing to pay yet" in saved.follow("Money").text
    saved.press("Undo")
    assert files() == before


def test_an_import_says_who_is_paid_and_money_has_the_envelopes(home):
    pools = go_on(new_pool(home, "A kitty"), places="3, 1").press("Save the pool")
    games = [line.replace("Dora", "Dot") for line in GAMES]
    stored = pools.follow("Import").drop("2026-12-03.csv", *games).press("Store")
    assert "Kitty: 1st, Ada $15; 2nd, Cyril $5." in stored.notice
    money = stored.follow("Money")
    assert "Ada Kitty, 1st $15.00 Cyril Kitty, 2nd $5.00 In all 2 envelopes $20.00" in money.text
    sheet = money.follow("Print the payout sheet").follow("Show it full size")
    assert "Payouts for 3 December 2026 Player For Amount Received by" in sheet.text


def test_a_higher_stake_rewrites_no_earlier_night(home, rules_file, rows):
    prizes = "prizes = { most_skunks = 1, lowest = 'half' }"
    rules_file.write_text("# ours\n" + pool("stake = 1", "places = [1]", prizes, "opening = 3"))
    before = brief(rows("money"))
    form = home.visit("/money/pools").follow("Change Kitty")
    go_on(form, stake="2").press("Save the pool")
    old, new = read_rules(rules_file).pools
    assert (old.stake, old.opening, new.stake, new.opening) == (1, 3, 2, 0)
    assert (new.since - old.until).days == 1
    assert new.prizes == old.prizes == (("most_skunks", Decimal(1)), ("lowest", "half"))
    assert brief(rows("money")) == before
    assert "# ours" in rules_file.read_text()


def test_a_change_to_every_night_says_whose_prize_it_changes(home, rules_file):
    rules_file.write_text(pool("stake = 1", "places = [1]", "opening = 3"))
    form = home.visit("/money/pools").follow("Change Kitty")
    assert "is owed 4" in go_on(form, stake="2", since="").press("Save the pool").notice
    assert [(one.stake, one.opening) for one in read_rules(rules_file).pools] == [(2, 3)]


def test_a_second_pool_of_one_kind_can_have_its_own_name(home, rules_file):
    rules_file.write_text(pool("stake = 1"))
    go_on(new_pool(home, "A kitty"), name="Side pot").press("Save the pool")
    assert [(one.name, one.until) for one in read_rules(rules_file).pools] == [
        ("Kitty", None),
        ("Side pot", None),
    ]


def test_ending_a_pool_keeps_its_nights(home, rules_file, rows):
    rules_file.write_text(pool("stake = 1", "places = [1]"))
    before = rows("money")
    assert "Kitty (ended)" in home.visit("/money/pools").press("End Kitty").text
    assert rows("money") == before != []


def test_a_slip_is_named_by_its_box_and_nothing_typed_is_lost(home):
    asked = go_on(new_pool(home, "A 29 pot"), stake="fifty", hand_29="lots", name="<b>Jar")
    assert '“The stake” cannot be "fifty".' in asked.text
    assert '“A 29 hand” cannot be "lots".' in asked.text
    assert "Save the pool" not in asked.buttons
    again = asked.follow("Change something")
    assert (again.value("stake"), again.value("name")) == ("fifty", "<b>Jar")


def test_the_house_rules_form_leaves_the_pools_alone(home, rules_file):
    rules_file.write_text(pool("stake = 0.5"))
    home.visit("/settings/rules").press("Save the rules", best_nights="5")
    rules = read_rules(rules_file)
    assert (rules.best_nights, rules.pools[0].stake) == (5, Decimal("0.5"))
