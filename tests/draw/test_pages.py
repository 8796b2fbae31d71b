"""The seating, the cards and the scoreboard, in a real browser."""

import re
from pathlib import Path

import pytest

from cribsheets.core.request import Request
from cribsheets.draw.scoreboard import Scoreboard
from tests.browser import printed
from tests.typist import NAMES, type_round

ENTRY = "draw/entry-1.xlsx"
SURNAMES = ["Quill", "Marshall", "Okafor", "Lindqvist", "Fairweather", "Nakamura", "Roe"]
ROOM = [
    "Wilhelmina Featherstonehaugh-Cholmondely",
    *(f"{first} {last}" for last in SURNAMES for first in NAMES),
]
SPILLING = """() => {
  const foot = document.querySelector("footer").getBoundingClientRect().top;
  return [...document.querySelectorAll("main li")].filter(row => row.offsetParent).filter(row => {
    const box = row.getBoundingClientRect();
    const name = row.querySelector(".name > span").getBoundingClientRect();
    return box.bottom > foot + 1 || box.right > innerWidth || name.height > box.height;
  }).map(row => row.innerText);
}"""


@pytest.fixture
def page(browser):
    page = browser.new_page()
    yield page
    page.close()


def open_page(page, name):
    page.goto(Path("draw", name).resolve().as_uri())


def refresh():
    Scoreboard(Path("draw"), None, Request()).look()


@pytest.mark.parametrize(("players", "width", "height"), [(6, 1920, 1080), (60, 1280, 720)])
def test_the_scoreboard_shows_everyone_in_turn_and_nothing_spills(
    run, sheet, page, players, width, height
):
    run("draw", "--players", sheet(*ROOM[:players]), "--rounds", 2, "--seed", 1)
    type_round(ENTRY, 1, leave_out=range(3, 20))
    refresh()
    page.set_viewport_size({"width": width, "height": height})
    ranked, seated = set(), ""
    for turn in range(4):
        page.add_init_script(f"Date.now = () => {turn * 8000}; setTimeout = () => 0")
        open_page(page, "scoreboard.html")
        assert page.evaluate(SPILLING) == []
        ranked.update(page.locator(".so-far .name:visible").all_inner_texts())
        seated += page.locator(".coming").inner_text()
    assert ranked == set(ROOM[:players])
    assert [name for name in ROOM[:players] if name not in seated] == []


def test_the_scoreboard_reloads_by_itself(run, sheet, page):
    run("draw", "--players", sheet(*NAMES))
    refresh()
    open_page(page, "scoreboard.html")
    assert "Ranking" not in page.inner_text("main")
    type_round(ENTRY, 1)
    refresh()
    page.get_by_text("Ranking").wait_for()
    assert "Round 2 tables" in page.inner_text("main")


@pytest.mark.parametrize(("players", "paper", "sheets"), [(7, "a4", 1), (60, "letter", 2)])
def test_each_round_prints_on_its_own_sheets(run, sheet, page, players, paper, sheets):
    run("draw", "--players", sheet(*ROOM[:players]), "--rounds", 2, "--paper", paper)
    open_page(page, "seating.html")
    rounds = [set(re.findall(r"Round\s*(\d)", each.extract_text())) for each in printed(page)]
    assert rounds == [{"1"}] * sheets + [{"2"}] * sheets


def test_cards_and_the_list_by_name_agree_with_the_draw(rows, sheet, page):
    drawn = rows("draw", "--players", sheet(*NAMES[:5]), "--rounds", 5)
    own = [row for row in drawn if row["player"] == "Ada"]
    at = {(row["round"], row["table"], row["seat"]): row["player"] for row in drawn}
    on_the_card, on_the_wall = [], []
    for number, table, seat, _ in (row.values() for row in own):
        game = f"{table} {seat} {at[number, table, 3 - seat]} W L" if table else ""
        on_the_card.append(f"{number} {game or 'You sit out this round'}")
        on_the_wall.append(f"Ada table {table} seat {seat}" if table else "Ada sits out")

    def lines(found):
        return [" ".join(text.split()) for text in found.all_inner_texts()]

    open_page(page, "cards.html")
    assert lines(page.locator(".card").first.locator(".boxes tbody tr")) == on_the_card
    open_page(page, "seating.html")
    assert lines(page.locator("li:first-child")) == on_the_wall


@pytest.mark.parametrize(("players", "paper"), [(5, "a4"), (19, "letter"), (60, "letter")])
def test_a_rotation_is_one_page_with_every_name_and_arrow(rows, sheet, page, players, paper):
    names = sheet(*ROOM[:players])
    drawn = rows("draw", "--players", names, "--move", "rotate", "--rules", "acc", "--paper", paper)
    open_page(page, "seating.html")
    assert len(printed(page)) == 1
    first = [row["player"] for row in drawn if row["round"] == 1]
    shown = page.locator("foreignObject").all_text_contents()
    assert shown == first + ["Empty seat"] * (players % 2)
    assert page.locator(".diagram > path").count() == len(shown) - 1
