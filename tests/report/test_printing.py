"""The reports in a real browser: how many sheets they take, and that all stays in its box."""

import re
from dataclasses import replace

import pytest

from cribsheets.core.rules import Rules
from cribsheets.money.tables import payout_page
from cribsheets.money.treasury import Treasury
from cribsheets.output.look import Look
from cribsheets.report.wall import WallChoices
from cribsheets.report.writing import score_cards_page, standings_page, wall_page
from cribsheets.standings.season import Season
from tests.nights import LONG_NAME, a_logo, names, random_games, report_of
from tests.printing import MM, print_out

REPORT_BOXES = "body, .filled, .scrolls, .lists section, .band section"


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page(viewport={"width": round(190 * MM), "height": 1000})
    page.emulate_media(media="print")
    return page


def squeezed(text):
    return text.replace(" ", "")


@pytest.mark.parametrize(
    ("players", "nights", "paper", "has_last_night"),
    [
        (4, 3, "letter", True),
        (19, 1, "a4", False),
        (19, 12, "letter", False),
        (60, 1, "letter", False),
        (60, 2, "a4", False),
    ],
)
def test_the_first_page_is_the_whole_wall_sheet_and_no_short_table_is_split(
    page, tmp_path, players, nights, paper, has_last_night
):
    games = random_games(names(players), nights)
    report = report_of(tmp_path, games, club_name="Harbour Street Cribbage Club")
    wall, *rest = print_out(page, standings_page(report, paper), paper, REPORT_BOXES)
    assert all(squeezed(name) in wall for name in names(players))
    assert "Rankedon" in wall
    assert ("Lastnight:" in wall) == has_last_night
    assert not any("Rankedon" in text and "Lastnight:" not in text for text in rest)
    for section in page.locator(".story section:not(.long *)").all():
        title, *_, last = (squeezed(line) for line in section.inner_text().strip().splitlines())
        assert any(title in text and last.replace("\t", "") in text for text in (wall, *rest))


def full_wall(folder, players, paper, large, side=1):
    """A wall with all that it can carry, for a field with long names and many ties."""
    field = [f"{name} {number}" for number in (1, 2, 3) for name in names(40)][:players]
    rules = Rules("wins", pools=[{"name": "Kitty", "stake": 5, "places": [5, 4, 3, 2, 1]}])
    games = random_games(field, nights=2, rounds=3, side=side)
    club = f"The {LONG_NAME} Cribbage Club"
    report = report_of(folder, games, rules=rules, club_name=club, look=Look("#ffd400", a_logo()))
    report = replace(report, whole_treasury=Treasury(report.season))
    return field, wall_page(report, paper, WallChoices(large, "No crib next week. " * 8, True))


@pytest.mark.parametrize(
    ("players", "paper", "large", "side", "least_type"),
    [
        (4, "letter", False, 1, 14),
        (19, "a4", False, 1, 14),
        (60, "a4", False, 1, 9),
        (80, "letter", False, 1, 7),
        (80, "a4", False, 2, 8),
        (30, "letter", True, 1, 12),
    ],
)
def test_the_wall_sheet_is_one_full_page(page, tmp_path, players, paper, large, side, least_type):
    field, markup = full_wall(tmp_path, players, paper, large, side)
    [wall] = print_out(page, markup, paper, f"{REPORT_BOXES}, header")
    assert all(squeezed(name) in wall for name in (*field, "No crib next week", "Kitty: 1st"))
    assert page.evaluate("document.body.offsetHeight") > 220 * MM
    pixels = page.locator(".ranking").first.evaluate("one => getComputedStyle(one).fontSize")
    assert float(pixels.removesuffix("px")) * 0.75 >= least_type - 0.01


def test_a_wall_sheet_that_runs_on_repeats_its_headings(page, tmp_path):
    field, markup = full_wall(tmp_path, 64, "letter", large=True)
    texts = print_out(page, markup, "letter", REPORT_BOXES)
    assert len(texts) > 1
    assert all("PlacePlayer" in text for text in texts)
    assert all(squeezed(name) in "".join(texts) for name in field)


@pytest.mark.parametrize(("players", "side"), [(24, 2), (126, 1)])
def test_pairs_and_a_field_too_large_for_one_page_print_in_full(page, tmp_path, players, side):
    field = [f"{name} {number}" for number in (1, 2, 3) for name in names(42)][:players]
    report = report_of(tmp_path, random_games(field, nights=2, side=side))
    texts = print_out(page, standings_page(report, "letter"), "letter", REPORT_BOXES)
    with_names = [t for t in texts if any(squeezed(row.name) in t for row in report.ranking.rows)]
    assert all("Player" in text or "Winnerslog" in text or "race" in text for text in with_names)
    assert all(text.count("nightbynight") <= 1 for text in texts)
    assert squeezed(report.ranking.rows[0].name) in texts[0]


def test_a_long_payout_sheet_keeps_its_accounts_on_the_page(page, tmp_path):
    rules = Rules(pools=[{"name": "Kitty", "stake": 5, "places": [1] * 18}])
    report = report_of(tmp_path, random_games(names(18), nights=1))
    treasury = Treasury(Season(report.season.nights, rules))
    texts = print_out(page, payout_page(treasury, "Riverside", None, "letter"), "letter", "body")
    assert ["18envelopes" in text and "Checkedby" in text for text in texts] == [True]


def test_no_filled_card_is_split(page, tmp_path):
    report = report_of(tmp_path, random_games(names(19), nights=1, rounds=9))
    texts = print_out(page, score_cards_page(report, "a4"), "a4", REPORT_BOXES)
    heads = [text.count("Opponent") for text in texts]
    assert sum(heads) == 19
    assert heads == [text.count("Average") for text in texts]


@pytest.mark.parametrize("draw", [standings_page, score_cards_page])
def test_every_page_of_a_provisional_report_says_so_in_the_page_itself(page, tmp_path, draw):
    slips = [["2026-09-03", 9, "Ada Lund", "Ben Okafor", 121 + n, "", ""] for n in range(40)]
    report = report_of(tmp_path, [*slips, *random_games(names(19), 3)], skip_bad_rows=True)
    # Only Chromium prints what stands in a page's margins.
    markup = re.sub("@(top|bottom)-", "@nowhere-", draw(report, "letter"))
    texts = print_out(page, markup, "letter", REPORT_BOXES)
    assert len(texts) > 2
    assert all("PROVISIONAL" in text for text in texts)


@pytest.mark.parametrize("draw", [standings_page, score_cards_page])
def test_a_phone_needs_no_sideways_scrolling(browser, tmp_path, draw):
    phone = browser.new_page(viewport={"width": 360, "height": 740})
    phone.set_content(draw(report_of(tmp_path, random_games(names(19), nights=12)), "a4"))
    too_wide = "boxes => boxes.filter(box => box.scrollWidth > box.clientWidth).length"
    assert phone.locator("html, .scrolls:has(.ranking)").evaluate_all(too_wide) == 0
