"""Two cards that cannot be reconciled: each player gets the worse figure, as a ruling."""

from pathlib import Path

import pytest

DAY = "2026-09-17"
BOOK = "inbox/cards.csv"
RULE = "Give each the worse figure"
SAVE = "Save the line"
HEAD = "Date,Player,Game,Opponent,Game points,Spread"
KEYS = ("games", "wins", "points", "spread")

# What Ada's card and Ben's say of their game, and each one's game points and spread as ruled.
CASES = [
    ((2, 20), (0, -15), (2, 15), (0, -20)),
    ((2, 15), (0, -20), (2, 15), (0, -20)),
    ((3, 35), (0, -25), (2, 25), (0, -35)),
    ((2, 20), (3, 40), (0, -40), (0, -20)),
    ((0, -20), (0, -15), (0, -20), (0, -15)),
]


def cards(ada, ben, feet=False):
    """Four cards, on which Ada also beat Cyril by 15, and Ben lost to Dot by 5."""
    lines = {
        "Ada": [("Ben", *ada), ("Cyril", 2, 15)],
        "Ben": [("Ada", *ben), ("Dot", 0, -5)],
        "Cyril": [("Dot", 2, 9), ("Ada", 0, -15)],
        "Dot": [("Cyril", 0, -9), ("Ben", 2, 5)],
    }
    rows = [HEAD]
    for player, own in lines.items():
        rows += [f"{DAY},{player},{at},{o},{p},{s:+}" for at, (o, p, s) in enumerate(own, 1)]
        if feet:
            rows.append(f"{DAY},{player},Total,,{own[0][1] + own[1][1]},{own[0][2] + own[1][2]:+}")
    return rows


@pytest.fixture
def night(rows):
    def night():
        ranked = rows("standings", "--night", DAY)
        return {row["player"]: tuple(row[key] for key in KEYS) for row in ranked}

    return night


@pytest.fixture
def check(riverside, sheet, visit):
    def check(*lines):
        sheet(*lines, name=BOOK)
        return visit(f"/import/check?file={BOOK}")

    return check


def stored():
    return {path.name: path.read_text("utf-8-sig") for path in Path("seasons").rglob("2026-09*")}


@pytest.mark.parametrize("feet", [False, True])
@pytest.mark.parametrize(("ada", "ben", "adas", "bens"), CASES)
def test_one_button_rules_and_nothing_more_is_asked(check, night, rows, feet, ada, ben, adas, bens):
    page = check(*cards(ada, ben, feet))
    assert "Store the night" not in page.buttons
    page.press(f"{RULE}, as a ruling (Ada {adas[1]:+}, Ben {bens[1]:+})").press("Store the night")
    assert night() == {
        "Ada": (2, 1 + bool(adas[0]), adas[0] + 2, adas[1] + 15),
        "Ben": (2, 0, 0, bens[1] - 5),
        "Cyril": (2, 1, 2, -6),
        "Dot": (2, 1, 2, -4),
    }
    assert f"ruling: the card had {ada[1]:+}" in stored()[f"{DAY}.csv"]
    assert rows("check") == []


def test_the_option_is_remembered_until_a_figure_changes(riverside, sheet, run, night):
    lines = cards((2, 20), (0, -15), feet=True)
    option = f"game 1 of Ada +20 and Ben -15 on {DAY}=worse"
    sheet(*lines, name=BOOK)
    run("import", "--accept", "all", status=1)
    run("import", "--answer", option)
    before = stored()
    run("import", BOOK)
    sheet(*lines, "", name=BOOK)
    run("import", BOOK)
    assert (stored(), night()["Ben"]) == (before, (2, 0, 0, -25))
    for ben in ((0, -16), (2, 15)):
        sheet(*cards((2, 20), ben), name=BOOK)
        run("import", BOOK, "--replace", status=1)


def test_a_value_that_is_known_comes_first(check):
    buttons = [
        one for one in check(*cards((3, 35), (0, -25))).buttons if "F4" in one or RULE in one
    ]
    assert buttons[:2] == ["Change F4 to -35", f"{RULE}, as a ruling (Ada +25, Ben -35)"]


def test_a_line_that_disagrees_with_itself_is_not_ruled_on(check):
    assert RULE not in check(*cards((2, 35), (0, -35))).text


def test_partners_cards_by_the_peg(check, night):
    page = check(
        "Date,Player,Game,Partner,Opponent,Won,Loser's score",
        f"{DAY},Ada,1,Ben,Cyril & Dot,W,85",
        f"{DAY},Ben,1,Ada,Cyril & Dot,W,85",
        f"{DAY},Cyril,1,Dot,Ada & Ben,L,95",
        f"{DAY},Dot,1,Cyril,Ada & Ben,L,95",
    )
    page.press(RULE).press("Store the night")
    won, lost = (1, 1, 2, 26), (1, 0, 0, -36)
    assert night() == {"Ada": won, "Ben": won, "Cyril": lost, "Dot": lost}


@pytest.fixture
def ben(home):
    """Ben's card, when Ada's has a win over him by 20 and one over Cyril by 15."""
    card = home.follow("Type the scores").press("Start", date=DAY, paper="cards")
    card = card.press(SAVE, holder="Ada").press(SAVE, opponent="Ben", won="+", peg="20")
    card = card.press(SAVE, opponent="Cyril", won="+", peg="15")
    return card.visit(f"/scores/{DAY}?paper=cards&whose=Ben&line=1")


@pytest.mark.parametrize("has_rounds", [True, False])
@pytest.mark.parametrize(
    ("sign", "spread", "adas"), [("-", "15", (2, 2, 4, 30)), ("+", "40", (2, 1, 2, -25))]
)
def test_a_ruling_as_she_types(ben, night, rows, run, has_rounds, sign, spread, adas):
    page = ben.press(SAVE, won=sign, peg=spread).press(RULE)
    assert "To look at" not in page.text
    for player, (games, wins, points, total) in (("Ada", adas), ("Ben", (1, 0, 0, -20))):
        foot = page.visit(f"/scores/{DAY}?paper=cards&whose={player}").all("//dl/div/dd")
        assert [int(one.replace("−", "-")) for one in foot] == [wins, games, points, total]
    if not has_rounds:
        page = page.visit(f"/scores/{DAY}?paper=cards&whose=Cyril&line=1")
        page = page.press(SAVE, opponent="Ada", won="-", peg="15")
    page.follow("Check and store").press("Store the night")
    assert night() == {"Ada": adas, "Ben": (1, 0, 0, -20), "Cyril": (1, 0, 0, -15)}
    assert rows("check") == []
    before = stored()
    run("import", f"draw/{DAY}/entry-1.csv")
    assert stored() == before


def test_a_typed_ruling_lapses_when_a_card_is_changed(ben):
    page = ben.press(SAVE, won="-", peg="15").press(RULE).visit(ben.address)
    assert "Ruling: Ada +15, Ben -20." in page.press(SAVE).visit(ben.address).text
    page = page.again().press(SAVE, won="-", peg="16")
    assert f"{RULE}, as a ruling (Ada +16, Ben -20)" in page.buttons
    assert "Store the night" not in page.follow("Check and store").buttons


def test_a_ruling_on_a_drawn_night_is_never_drawn_over(riverside, run, visit, night):
    folder = Path("draw", DAY)
    run("draw", "--rounds", "1", "--date", DAY, "--out", folder)
    visit(f"/scores/{DAY}").press("Type them").press(SAVE, seat="1", peg="100").press(
        SAVE, seat="1", peg="100"
    )
    card = visit(f"/scores/{DAY}?paper=cards&whose=Ada&line=1")
    other = card.value("opponent")
    has_won = card.value("won") == "W"
    page = card.press(SAVE, won="L" if has_won else "W", peg="111").press(RULE)
    sheets = {path: path.read_bytes() for path in folder.glob("entry*")}
    run("draw", "--after", folder)
    assert {path: path.read_bytes() for path in sheets} == sheets
    page = page.visit(f"/scores/{DAY}")
    assert "entry-3.csv" in page.link("Check and store")
    page.follow("Check and store").press("Store the night")
    spreads = (-10, -21) if has_won else (-21, -10)
    assert (night()["Ada"], night()[other]) == tuple((1, 0, 0, one) for one in spreads)
