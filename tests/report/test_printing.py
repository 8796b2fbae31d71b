"""Every page in a real browser: how many sheets it takes, and that all of it stays in its box."""

from math import ceil

import pytest

from cribsheets.output.paper import Stationery
from cribsheets.report.pages import score_cards_page, standings_page
from cribsheets.rules import MEASURES, Rules
from cribsheets.stationery.kinds import KINDS, Order
from cribsheets.stationery.player_card import Holder, Round, player_cards_page
from tests.browser import browser, printed  # noqa: F401
from tests.nights import LONG_NAME, THREE_NIGHTS, names, random_games, report_of

MM = 96 / 25.4
POINTS = {"letter": (612, 792), "a4": (595, 842)}
WIDEST = "Wm" * 24 + " " + "李" * 51

# Text is measured by the boxes of its lines, so it counts even where its element hides it.
SPILLS = """(boxes) => {
  const spills = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const check = (inner, outer, slack, what) => {
    if (inner.width && (inner.left < outer.left - 1 || inner.right > outer.right + 1
        || inner.top < outer.top - slack || inner.bottom > outer.bottom + slack)) spills.push(what);
  };
  while (walker.nextNode()) {
    const text = walker.currentNode, range = document.createRange();
    if (!text.data.trim()) continue;
    range.selectNodeContents(text);
    const slack = parseFloat(getComputedStyle(text.parentElement).fontSize) / 4;
    for (let box = text.parentElement.closest(boxes); box; box = box.parentElement.closest(boxes))
      check(range.getBoundingClientRect(), box.getBoundingClientRect(), slack, text.data);
  }
  for (const table of document.querySelectorAll("table"))
    check(table.getBoundingClientRect(), table.closest(boxes).getBoundingClientRect(), 1, "table");
  return spills;
}"""
CARD_BOXES = ".card, th, td, .field, .masthead, .foot div"
REPORT_BOXES = "body, .filled, .scrolls, .feats section"


@pytest.fixture(scope="module")
def page(browser):  # noqa: F811
    page = browser.new_page(viewport={"width": round(190 * MM), "height": 1000})
    page.emulate_media(media="print")
    return page


def print_out(page, markup, paper, boxes):
    """The words on each printed page, having checked the paper, the boxes and for blank pages."""
    page.set_content(markup)
    assert page.evaluate(SPILLS, boxes) == []
    sheets = printed(page)
    assert tuple(map(float, sheets[0].mediabox[2:])) == pytest.approx(POINTS[paper], abs=1.5)
    texts = ["".join(sheet.extract_text().split()) for sheet in sheets]
    assert all(
        len(text.replace(f"Page{n}of{len(texts)}", "")) > 8 for n, text in enumerate(texts, 1)
    )
    return texts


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
    ],
)
def test_every_kind_of_card_prints_whole(page, kind, paper, large, preset, seats):
    stationery = Stationery(Rules(preset), paper, f"The {LONG_NAME} Cribbage Club", large)
    order = Order(players=[*names(3), WIDEST], table_size=seats)
    texts = print_cards(page, KINDS[kind][1](stationery, order), paper)
    if kind in ("player", "signup"):
        assert LONG_NAME.replace(" ", "") in texts[0]
    if kind not in ("signs", "rules"):
        assert lowest_row(page) >= (11 if large else 8)


@pytest.mark.parametrize("paper", POINTS)
@pytest.mark.parametrize(("games", "a_page"), [(3, 3), (9, 2), (20, 1)])
def test_how_many_cards_go_on_a_page(page, paper, games, a_page):
    markup = KINDS["player"][1](Stationery(Rules(), paper), Order(copies=4, games=games))
    assert len(print_cards(page, markup, paper)) == ceil(4 / a_page)
    assert lowest_row(page) >= 8


@pytest.mark.parametrize("preset", ["standard", "acc"])
def test_a_card_with_the_draw_filled_in(page, preset):
    rounds = [Round(100, 4, f"{LONG_NAME} & Ben Okafor", LONG_NAME), Round(None), None]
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
    markup = KINDS["rules"][1](Stationery(rules, "letter", large=True), Order())
    assert len(print_cards(page, markup, "letter")) == 1


@pytest.mark.parametrize(
    ("players", "nights", "paper"),
    [(4, 3, "letter"), (19, 1, "a4"), (19, 3, "letter"), (60, 1, "letter"), (60, 2, "a4")],
)
def test_the_first_page_is_the_whole_wall_sheet(page, tmp_path, players, nights, paper):
    games = random_games(names(players), nights)
    report = report_of(tmp_path, games, club_name="Harbour Street Cribbage Club")
    wall, *rest = print_out(page, standings_page(report, paper), paper, REPORT_BOXES)
    assert all(name.replace(" ", "") in wall for name in names(players))
    assert "Rankedon" in wall
    assert "Woneverygame" not in wall
    assert "Woneverygame" in "".join(rest)
    tiebreaks = [row for row in report.ranking.rows if row.note and not row.shared]
    assert wall.count("aheadon") + wall.count("behindon") >= len(tiebreaks)


def test_a_long_table_repeats_its_headings_once_a_page(page, tmp_path):
    games = [[*game[:4], 80, "", ""] for game in random_games(names(60), nights=2)]
    markup = standings_page(report_of(tmp_path, games), "letter")
    texts = print_out(page, markup, "letter", REPORT_BOXES)
    headings = [text.count("PlayerGivenTaken") for text in texts]
    assert sum(headings) > 1
    assert max(headings) == 1


def test_no_filled_card_is_split(page, tmp_path):
    report = report_of(tmp_path, random_games(names(19), nights=1, rounds=9))
    texts = print_out(page, score_cards_page(report, "a4"), "a4", REPORT_BOXES)
    heads = [text.count("Opponent") for text in texts]
    assert sum(heads) == 19
    assert heads == [text.count("Average") for text in texts]


@pytest.mark.parametrize("draw", [standings_page, score_cards_page])
def test_every_page_of_a_provisional_report_says_so(page, tmp_path, draw):
    sheet = [*THREE_NIGHTS, "2026-09-17,3,Ada,Ben,121,,"]
    report = report_of(tmp_path, sheet, skip_bad_rows=True)
    texts = print_out(page, draw(report, "letter"), "letter", REPORT_BOXES)
    assert all("PROVISIONAL" in text for text in texts)
    assert "cellE13" in texts[-1]


@pytest.mark.parametrize("draw", [standings_page, score_cards_page])
def test_a_phone_needs_no_sideways_scrolling(browser, tmp_path, draw):  # noqa: F811
    phone = browser.new_page(viewport={"width": 360, "height": 740})
    phone.set_content(draw(report_of(tmp_path, random_games(names(19), nights=12)), "a4"))
    too_wide = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    assert phone.locator("html, .scrolls:has(.ranking)").evaluate_all(too_wide) == 0
