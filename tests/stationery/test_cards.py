import subprocess
import sys

import pytest

from cribsheets.stationery.kinds import KINDS
from tests.nights import ODD_NAMES, table_rows, words


@pytest.fixture
def cards(run, here):
    def cards(*args, rules=None):
        if rules:
            (here / "rules.toml").write_text(rules, encoding="utf-8")
            args += ("--rules", "rules.toml")
        run("cards", "--out", "cards.html", *args)
        return (here / "cards.html").read_text(encoding="utf-8")

    return cards


def count(page):
    return page.count('<section class="card">')


def test_the_command_offers_every_kind(run, here):
    offered = run("cards", "--help").stdout
    for kind in KINDS:
        assert KINDS[kind].about in offered
        run("cards", "--kind", kind)
    assert len(list((here / "reports").iterdir())) == len(KINDS)


@pytest.mark.parametrize(
    ("rules", "bands"),
    [
        ("", ["Win 91–120: 2", "Skunk 61–90: 3", "Double skunk 0–60: 3"]),
        ("double_skunk = 4", ["Win 91–120: 2", "Skunk 61–90: 3", "Double skunk 0–60: 4"]),
        ('skunks = "bragging"', ["Win 91–120: 2", "Skunk 61–90: 2", "Double skunk 0–60: 2"]),
        ("game_to = 61", ["Win 31–60: 2", "Skunk 0–30: 3"]),
    ],
)
def test_the_aid_follows_the_house_rules(cards, rules, bands):
    end = 61 if "61" in rules else 121
    titles, pegs, spreads = table_rows(cards(rules=rules), '<table class="ruler"')
    assert titles == [f"Game to {end}", *(f"{band} points" for band in bands)]
    assert [int(p) + int(s) for p, s in zip(pegs[1:], spreads[1:], strict=True)] == [end] * len(
        pegs[1:]
    )


@pytest.mark.parametrize("kind", ["player", "table", "night", "rules"])
@pytest.mark.parametrize(
    "rule", ["game_to = 61", 'skunks = "bragging"', "double_skunk = 4", "big_hands = false"]
)
def test_every_scoring_card_changes_with_each_house_rule(cards, kind, rule):
    usual, changed = words(cards("--kind", kind)), words(cards("--kind", kind, rules=rule))
    assert usual != changed
    assert "Big hands" in usual
    assert ("big hand" in changed.lower()) == ("big_hands" not in rule)
    assert ("121" in changed) == ("double skunk" in changed.lower()) == ("61" not in rule)


@pytest.mark.parametrize(
    ("rule", "said"),
    [
        ("games_per_night = 7", "A night is 7 games"),
        ('night_order = ["pegs", "plus"]', "Ranking a night Pegs Plus Players"),
        ('season_order = ["wins"]', "Ranking the season Wins Players"),
        ("half_games_rule = false", "Everyone who played a game gets a place."),
        ("min_night_points = 12", "under 12 game points counts 0"),
        ("best_nights = 20", "best 20 nights"),
    ],
)
def test_the_rules_sheet_says_each_rule_in_force(cards, rule, said):
    assert said in words(cards("--kind", "rules", rules=rule))
    assert said not in words(cards("--kind", "rules"))


def test_the_tournament_card(cards):
    page = cards("--rules", "acc")
    heading, *games = table_rows(page)
    assert heading == [
        *("Game", "Game points", "+ spread won", "− spread lost"),
        *("Opponent", "Initials opponent’s"),
    ]
    assert len(games) == 9
    assert "Totals Game points Wins Net spread Plus" in words(page)


@pytest.mark.parametrize(
    ("args", "layout", "shared"),
    [
        ((), "cards", 6),
        (("--rules", "acc"), "cards", 5),
        (("--kind", "table"), "games", 5),
        (("--kind", "night", "--table-size", 3), "games", 8),
    ],
)
def test_a_card_reads_across_as_its_sheet_is_typed(cards, run, here, args, layout, shared):
    run("template", "--layout", layout, "--out", "t.csv", *(args if "acc" in args else ()))
    typed = (here / "t.csv").read_text(encoding="utf-8-sig").strip().split(",")
    typed = [heading.lstrip("'").replace("-", "−") for heading in typed]
    columns = [
        max(fits, key=len)
        for heading in table_rows(cards(*args))[0]
        if (fits := [name for name in typed if f"{heading} ".startswith(f"{name} ")])
    ]
    assert len(columns) == shared
    assert columns == sorted(columns, key=typed.index)


def test_games_and_count(cards):
    page = cards("--games", 4, "--count", 7)
    assert count(page) == 7
    assert [row[0] for row in table_rows(page)[1:]] == ["1", "2", "3", "4"]
    assert len(table_rows(cards(rules="games_per_night = 6"))) == 1 + 6


def test_more_games_than_a_page_holds_go_on_to_another_card(cards):
    page = cards("--games", 30, "--count", 1)
    assert count(page) == 2
    assert all(page.count(f"<tr><th>{game}</th>") == 1 for game in range(1, 31))


@pytest.mark.parametrize("kind", ["player", "signup"])
def test_names_are_printed_as_text(cards, sheet, kind):
    page = cards("--kind", kind, "--players", sheet(*ODD_NAMES[:5], name="names.txt"))
    assert all(f" {name} " in words(page) for name in ODD_NAMES[:5])
    assert "<b>Al" not in page


def test_the_players_set_how_many(cards, sheet, run):
    players = ("--players", sheet("Ada", "Ben", "Cyril", "Dora", "Edith", "Frank", name="n.txt"))
    assert count(cards(*players)) == 6
    assert count(cards(*players, "--count", 8)) == 8
    assert count(cards(*players, "--kind", "table")) == 3
    assert count(cards(*players, "--kind", "signs", "--table-size", 3)) == 2
    assert "[too-few-cards]" in run("cards", *players, "--count", 5, status=1).stderr


def test_a_club_s_cards_carry_its_name_rules_and_roster(run, here, cards):
    run("init", ".", "--name", "Pegs & Co", "--rules", "acc")
    run("players", "add", "Ada Lund")
    assert all(text in words(cards()) for text in ("Pegs & Co", "Ada Lund", "Net spread"))
    assert "Ada Lund" not in cards("--count", 2)


@pytest.mark.parametrize(
    ("args", "code"),
    [
        (("--count", 5001), "too-many-cards"),
        (("--count", 10**12, "--kind", "signs"), "too-many-cards"),
        (("--count", 3000, "--games", 100), "too-many-cards"),
        (("--out", "night.csv"), "wrong-file-type"),
        (("--players", "nobody.txt"), "missing-file"),
    ],
)
def test_what_cannot_be_printed_is_refused(run, here, args, code):
    assert f"[{code}]" in run("cards", *args, status=1).stderr
    assert not list(here.iterdir())


def test_blank_cards_load_neither_pandas_nor_openpyxl(here):
    call = [sys.executable, "-X", "importtime", "-m", "cribsheets", "cards"]
    imports = subprocess.run(call, capture_output=True, text=True, check=True).stderr
    assert "jinja2" in imports
    assert "pandas" not in imports
    assert "openpyxl" not in imports
