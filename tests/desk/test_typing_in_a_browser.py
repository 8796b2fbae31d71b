"""A night of 20 players and 6 games, typed by keyboard alone, with every key counted."""

import csv
import random
from collections import namedtuple
from pathlib import Path

import pytest

from tests import naive

Game = namedtuple("Game", "round winners losers peg")
DAY = "2026-09-17"
PLAYERS = [
    *("Ada", "Ben", "Cyril", "Dot", "Alf Marsh", "Barbara Nye", "Bill Lund", "Carol Whit"),
    *("Doug Okafor", "Edith Gale", "Frank Tate", "Gwen Olson", "Harold Pike", "Jean Abbot"),
    *("Joan Reed", "John Sayer", "Margaret Coe", "Marie Voss", "Norman Ide", "Pat Quill"),
]
CHOSEN = "document.querySelector('.offered [aria-selected=true]')?.textContent"
IS_READY = "heldKeys === null"


class Keyboard:
    def __init__(self, page):
        self.page, self.keys = page, 0

    def type(self, text):
        """Press each key as soon as the last is down, without waiting for the desk."""
        self.keys += len(str(text))
        self.page.keyboard.type(str(text))

    def name(self, name):
        """Type letters until the page offers the name first, and take it."""
        self.page.wait_for_function(f"() => {IS_READY}")
        for letter in name.lower():
            self.type(letter)
            if self.page.evaluate(CHOSEN) == name:
                break
        self.type("\n")


@pytest.fixture
def keyboard(riverside, page):
    riverside.members(*PLAYERS)
    return Keyboard(page)


@pytest.fixture
def stored(page, rows):
    def stored():
        page.wait_for_function(f"() => {IS_READY}")
        page.get_by_role("link", name="Check and store the night").click()
        page.get_by_role("button", name="Store the night").click()
        page.wait_for_selector(".notice")
        keys = ("games", "wins", "points", "spread")
        night = rows("standings", "--night", DAY)
        figures = {row["player"]: {key: row[key] for key in keys} for row in night}
        return figures, {row["player"]: row["place"] for row in night}

    return stored


def played(seatings):
    chance = random.Random(5)
    return [
        Game(round_, *((player,) for player in chance.sample(pair, 2)), chance.randint(70, 120))
        for round_, pair in seatings
    ]


def a_night():
    chance = random.Random(4)
    rounds = [chance.sample(PLAYERS, 20) for _ in range(6)]
    return played(
        (n, room[at : at + 2]) for n, room in enumerate(rounds, 1) for at in range(0, 20, 2)
    )


def start(page, paper):
    page.get_by_role("link", name="Type the scores").first.click()
    page.get_by_label("The date of the night").fill(DAY)
    page.get_by_label(paper).check()
    page.get_by_role("button", name="Start typing").click()
    page.wait_for_load_state()


def test_from_players_cards(page, keyboard, stored):
    games, done = a_night(), set()
    start(page, "Players’ cards")
    for player in random.Random(6).sample(PLAYERS, 20):
        keyboard.name(player)
        for game in (one for one in games if player in one.winners + one.losers):
            (opponent,) = set(game.winners + game.losers) - {player}
            if opponent not in done:
                keyboard.name(opponent)
                keyboard.type(f"{'w' if player in game.winners else 'l'}{game.peg}")
            keyboard.type("\n")
        keyboard.type("\n")
        done.add(player)
    assert stored() == (naive.figures(games), naive.places(games))
    assert keyboard.keys <= 700


def test_after_a_draw(page, keyboard, stored):
    page.get_by_role("link", name="The evening").click()
    page.get_by_role("button", name="Tick everyone").click()
    page.get_by_label("Rounds").fill("6")
    page.get_by_label("The date").fill(DAY)
    page.get_by_role("button", name="Make the draw").click()
    page.get_by_role("button", name="Type them at the desk instead").click()
    page.wait_for_selector("#scores")
    page.wait_for_load_state()
    with Path("draw", DAY, "entry-2.csv").open(encoding="utf-8-sig") as sheet:
        seated = [
            (row["Round"], [row["Player 1"], row["Player 2"]]) for row in csv.DictReader(sheet)
        ]
    games = played(seated)
    for game, (_, pair) in zip(games, seated, strict=True):
        keyboard.type(f"{pair.index(game.winners[0]) + 1}{game.peg}\n")
    assert stored() == (naive.figures(games), naive.places(games))
    assert keyboard.keys <= 350


def test_from_totals(page, keyboard, stored):
    games = a_night()
    start(page, "Just each card’s totals")
    for number, (player, own) in enumerate(naive.figures(games).items()):
        keyboard.name(player)
        played_ = "" if number else own["games"]
        keyboard.type(f"{own['wins']}\n{played_}\n{own['points']}\n{own['spread']}\n")
    assert stored() == (naive.figures(games), naive.places(games))
    assert keyboard.keys <= 300


def test_partners_a_newcomer_and_a_difference_are_settled_by_keyboard(page, keyboard, expect):
    start(page, "Players’ cards")
    page.get_by_role("link", name="Partners").click()
    keyboard.name("Ada")
    keyboard.type("cy\ndot\nZed\nw90\n")
    expect(page.get_by_role("button", name="Zed is a newcomer")).to_be_focused()
    keyboard.type("\n")
    expect(page.locator(".totals")).to_contain_text("+31")
    keyboard.type("\nzed\n")
    expect(page.get_by_label("Partner", exact=True)).to_have_value("Ada")
    for key in ("Tab", "Tab", "Tab", "8", "0", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".versions")).to_contain_text("Ada & Zed beat Cyril & Dot on 80")
    page.get_by_role("button", name="This is right").last.press("Enter")
    expect(page.locator(".totals")).to_contain_text("+41")
    expect(page.locator(".slips")).to_have_count(0)


def test_an_enter_from_habit_after_w_or_l_loses_no_peg(page, keyboard, expect):
    start(page, "Players’ cards")
    keyboard.name("Ada")
    keyboard.type("ben\nw\n110\nZed\nw\n99\n")
    expect(page.get_by_role("button", name="Zed is a newcomer")).to_be_focused()
    expect(page.get_by_label("Loser’s score")).to_have_value("99")
    keyboard.type("\n")
    keyboard.type("\n")
    keyboard.name("Ben")
    keyboard.type("ada\nl\n101\n")
    expect(page.locator(".versions")).to_contain_text("Ada beat Ben on 101")
