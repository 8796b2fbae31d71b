"""Every card in a real browser: how many sheets it takes, and that all of it stays in its box."""

from dataclasses import replace
from math import ceil

import pytest

from cribsheets.core.rules import MEASURES, Rules
from cribsheets.output.look import Look
from cribsheets.stationery.kinds import KINDS
from cribsheets.stationery.pages import Order, Stationery
from cribsheets.stationery.player_card import DrawnGame, Holder, player_cards_page
from tests.nights import LONG_NAME, a_logo, names
from tests.printing import MM, POINTS, SPILLS, print_out

WIDEST = "Wm" * 24 + " " + "李" * 51
CARD_BOXES = ".card, th, td, .field, .masthead, .foot div"


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page(viewport={"width": round(190 * MM), "height": 1000})
    page.emulate_media(media="print")
    return page


def print_cards(page, markup, paper):
    texts = print_out(page, markup, paper, CARD_BOXES)
    assert len(texts) == page.locator(".sheet").count()
    return texts


def lowest_row(page):
    rows = page.locator(".boxes tbody tr")
    return min(rows.evaluate_all("rows => rows.map(r => r.getBoundingClientRect().height)")) / MM


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("paper", "large", "preset", "seats"),
    [
        ("letter", False, "standard", 2),
        ("a4", False, "acc", 4),
        ("letter", True, "acc", 3),
        ("a4", True, "standard", 4),
        ("letter", True, "pegs", 4),
    ],
)
def test_every_kind_of_card_prints_whole(page, kind, paper, large, preset, seats):
    stationery = Stationery(Rules(preset), paper, f"The {LONG_NAME} Cribbage Club", large)
    if seats > 2 and preset != "standard":
        stationery = replace(stationery, look=Look(logo=a_logo()))
    order = Order(players=[*names(3), WIDEST], table_size=seats)
    texts = print_cards(page, KINDS[kind].page(stationery, order), paper)
    if kind in ("player", "signup", "tally", "names"):
        assert LONG_NAME.replace(" ", "") in texts[0]
    if kind not in ("signs", "rules"):
        assert lowest_row(page) >= (11 if large else 8)


@pytest.mark.parametrize("paper", POINTS)
@pytest.mark.parametrize(("games", "a_page"), [(3, 3), (9, 2), (20, 1)])
def test_how_many_cards_go_on_a_page(page, paper, games, a_page):
    markup = KINDS["player"].page(Stationery(Rules(), paper), Order(count=4, games=games))
    assert len(print_cards(page, markup, paper)) == ceil(4 / a_page)
    assert lowest_row(page) >= 8


@pytest.mark.parametrize("preset", ["standard", "acc", "pegs"])
def test_a_card_with_the_draw_filled_in(page, preset):
    rounds = [DrawnGame(100, 4, f"{LONG_NAME} & Ben Okafor", LONG_NAME), DrawnGame(None), None]
    holders = [Holder(LONG_NAME, "30 September 2026", rounds * 3)]
    texts = print_cards(page, player_cards_page(Stationery(Rules(preset)), holders), "letter")
    assert "".join(texts).count("Yousitout") == 3


@pytest.mark.parametrize(
    "fault", [".ruler { margin-top: 9mm }", ".fit { font-size: 40pt !important }"]
)
def test_an_overflow_is_noticed(page, fault):
    page.set_content(player_cards_page(Stationery(Rules()), [Holder(LONG_NAME)]))
    page.add_style_tag(content=fault)
    assert page.evaluate(SPILLS, CARD_BOXES)


def test_the_wordiest_rules_fit_one_page(page):
    every = {"night_order": list(MEASURES), "season_order": list(MEASURES)}
    rules = Rules("acc", skunks="bragging", best_nights=20, half_games_rule=True, **every)
    markup = KINDS["rules"].page(Stationery(rules, "letter", large=True), Order())
    assert len(print_cards(page, markup, "letter")) == 1


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("kind", ["tally", "names"])
def test_a_sheet_with_as_many_columns_as_it_holds(page, kind, large):
    order = Order(players=names(12), games=30)
    print_cards(page, KINDS[kind].page(Stationery(Rules(), large=large), order), "letter")


@pytest.mark.parametrize("how", ["--move new", "--move up", "--table-size 4"])
def test_the_cards_of_a_draw_with_a_make_up_round_go_two_to_a_page(page, run, sheet, here, how):
    players = sheet("Wilhelmina Featherstonehaugh", *(f"Player{n} Lund" for n in range(12)))
    run("draw", "--players", players, "--rules", "acc", *how.split(), "--seed", 1)
    markup = (here / "draw/cards.html").read_text(encoding="utf-8")
    texts = print_cards(page, markup, "letter")
    assert len(texts) == 7
    assert page.locator(".boxes tbody tr").count() == 13 * 10
    assert lowest_row(page) >= 8
    assert "awinearns2" in texts[0]
