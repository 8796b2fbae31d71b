"""The bracket and its slips, as a browser prints them."""

import pytest

from cribsheets.knockout.pages import bracket_board, bracket_page, slips_page
from tests.knockout.brackets import bracket_of, played_out
from tests.printing import SPILLS, print_out

LONG = "<b>Bartholomew</b> Featherstonehaugh {} & Wilhelmina Oyelaran-Whitlock"
TITLE, CLUB = "The Harold Penhale Memorial Cup, 17 April 2027", "Riverside Peggers"
BOXES = ".sheet, .card, .champion, td, .line:not(:has(.games, .hint))"


@pytest.fixture(scope="module")
def page(browser):
    return browser.new_page(viewport={"width": 1280, "height": 720})


@pytest.mark.parametrize(
    ("size", "paper", "pages"),
    [
        (2, "a4", 1),
        (5, "letter", 1),
        (16, "a4", 1),
        (32, "letter", 1),
        (33, "a4", 3),
        (130, "letter", 9),
    ],
)
def test_a_bracket_fits_its_pages(page, size, paper, pages):
    bracket = played_out(bracket_of(size, LONG))
    texts = print_out(page, bracket_page(bracket, TITLE, CLUB, paper), paper, BOXES)
    assert len(texts) == pages
    assert [name for name in bracket.seeds if name.replace(" ", "") not in "".join(texts)] == []
    assert page.inner_text(".champion >> nth=-1").splitlines()[1] == bracket.seeds[0]


def test_there_is_a_slip_for_each_match_to_come(page):
    markup = slips_page(bracket_of(6, LONG), TITLE, CLUB, "letter")
    assert len(print_out(page, markup, "letter", BOXES)) == 2
    assert page.locator(".masthead > span").all_text_contents() == [
        "Quarter-final 2",
        "Quarter-final 3",
        "Semi-final 1",
        "Semi-final 2",
        "Final",
    ]


def test_the_board_fits_the_screen_and_shows_what_is_in_play(page):
    assert bracket_board(bracket_of(64), TITLE).count('class="tree"') == 4
    markup = bracket_board(played_out(bracket_of(64, LONG)), TITLE)
    assert markup.count('class="tree"') == 1
    page.set_content(bracket_board(played_out(bracket_of(16, LONG)), TITLE))
    assert page.evaluate(SPILLS, "body, .champion") == []
    board = page.locator("body").bounding_box()
    assert board["x"] + board["width"] <= 1280
    assert board["y"] + board["height"] <= 720
