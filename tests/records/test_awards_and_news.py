import random
import re
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests import naive
from tests.nights import words
from tests.records.clubs import two_seasons


@pytest.fixture
def awards(rows):
    def awards(*args):
        found = {}
        for row in rows("awards", *args):
            assert list(row) == ["award", "player", "figure", "title", "why"]
            found.setdefault(row["award"], {})[row["player"]] = row["figure"]
        return found

    return awards


def test_every_award_and_its_figure(awards):
    two_seasons()
    assert awards() == {
        "champion": {"Ben": 9},
        "runner_up": {"Ada": 7},
        "third_place": {"Cyril": 4},
        "best_average": {"Ben": 1.5},
        "best_attendance": {"Ada": 3, "Ben": 3, "Cyril": 3},
        "best_night": {"Ada": 5},
        "most_nights_won": {"Ben": 2},
        # By round, and not as typed, Ada wins the first game of the second night.
        "longest_winning_streak": {"Ada": 3},
        "most_skunks": {"Ada": 1, "Ben": 1},
        "most_big_hands": {"Ben": 2},
        "best_hand": {"Ben": 29},
        # Dot has played 4 games, and Ben 7.
        "wooden_spoon": {"Dot": 2},
    }


def test_each_winner_has_a_certificate(run):
    two_seasons()
    run("awards")
    page = Path("reports/certificates.html").read_text("utf-8")
    assert page.count("<article") == 15
    assert "Best hand presented to Ben with a hand of 29 on 30 September 2026" in words(page)
    assert "presented to Dot with 2 game points and last place Date" in words(page)
    assert "Best night presented to Ada with 5 game points on 3 September 2026" in words(page)
    assert "to Ben with 3 of 3 nights Shared with Ada and Cyril" in words(page)
    assert "Most skunks Ada and Ben 1 skunk" in words(
        Path("reports/awards.html").read_text("utf-8")
    )


PLACES = ("champion", "runner_up", "third_place", "wooden_spoon")


def by_place(found):
    return [" ".join(sorted(found.get(key, ()))) for key in PLACES]


@pytest.mark.parametrize("seed", range(12))
def test_the_places_and_the_spoon_of_a_random_season(sheet, awards, seed):
    chance, players = random.Random(seed), ["Ada", "Ben", "Cyril", "Dot", "Eve", "Flo", "Gus"]
    games, lines = [], ["Date,Round,Winner,Loser,Loser's score"]
    for number in range(1, chance.randint(3, 20)):
        winner, loser = chance.sample(players[: 3 + seed % 5], 2)
        peg = chance.choice([80, 100])
        games.append(SimpleNamespace(winners=(winner,), losers=(loser,), peg=peg))
        lines.append(f"2026-09-{10 if number > 1 else 3:02},{number},{winner},{loser},{peg}")
    places = naive.places(games, season=True)
    played = Counter(player for game in games for player in game.winners + game.losers)
    regulars = [player for player in played if played[player] > max(played.values()) / 2]
    last = max(places[player] for player in regulars)
    expected = [[player for player in places if places[player] == at] for at in (1, 2, 3)]
    expected.append([player for player in regulars if places[player] == last > 3])
    found = awards(sheet(*lines), "--accept", "all")
    assert by_place(found) == [" ".join(sorted(names)) for names in expected]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("Ada,6,6 Ben,6,6 Cyril,4,4 Dot,2,2 Eve,2,2", ["Ada Ben", "", "Cyril", "Dot Eve"]),
        ("Ada,6,6 Ben,4,4 Cyril,4,4 Dot,2,2", ["Ada", "Ben Cyril", "", "Dot"]),
        ("Ada,6,6 Ben,5,5 Cyril,4,4 Dot,4,4", ["Ada", "Ben", "Cyril Dot", ""]),
        ("Ada,6,6 Ben,5,5 Cyril,4,4 Dot,2,4 Eve,2,", ["Ada", "Ben", "Cyril", "Dot"]),
        ("Ada,6,6 Ben,5,5 Cyril,4,4 Dot,3, Eve,,2", ["Ada", "Ben", "Cyril", ""]),
    ],
)
def test_shared_places_small_fields_and_those_who_came_once(sheet, awards, lines, expected):
    assert by_place(awards(sheet("Player,2026-09-03,2026-09-10", *lines.split()))) == expected


def test_months_cannot_tell_who_came_enough_for_the_spoon(sheet, run, said):
    months = ["Player,September 2026,October 2026", "Ada,9,9", "Ben,8,8", "Cy,7,7", "Dot,2,2"]
    assert "or wooden spoon." in said(run("awards", sheet(*months)))


def test_fixed_pairs_use_up_one_place_each(night, awards):
    pairs = ["Ada & Ben", "Cyril & Dot", "Eve & Flo", "Gus & Hal"]
    games = [f"{one},{other},100" for at, one in enumerate(pairs) for other in pairs[at + 1 :]]
    found = awards(night("2026-09-03.csv", *games))
    assert by_place(found) == [pair.replace("& ", "") for pair in pairs]


def test_the_spoon_needs_a_place(awards):
    two_seasons(rules={"2026-27": "min_nights = 3"})
    assert by_place(awards()) == ["Ben", "Ada", "Cyril", ""]


def test_a_stretch_has_its_own_places_and_best_hand(awards):
    two_seasons()
    first = awards("--until", "2026-09-03")
    assert first["best_hand"] == {"Ada": 24}
    assert (first["champion"], first["wooden_spoon"]) == ({"Ada": 5}, {"Dot": 0})
    assert awards("--since", "2026-10-01")["best_hand"] == {"Ben": 24}


def test_equal_hands_share_the_award(sheet, awards):
    head = "Winner,Loser,Loser's score,Big hands"
    hands = sheet(head, "Ada,Ben,80,Ada 28", "Ben,Cyril,99,Ben 24", "Cyril,Ada,98,Cyril 28")
    assert awards(hands)["best_hand"] == {"Ada": 28, "Cyril": 28}


def test_she_chooses_which_to_print(run, awards, said):
    two_seasons()
    assert list(awards("--only", "best HAND", "--only", "runner_up")) == ["runner_up", "best_hand"]
    assert Path("reports/certificates.html").read_text("utf-8").count("<article") == 2
    assert set(awards()) - set(awards("--without", "Wooden spoon")) == {"wooden_spoon"}
    assert "spoon" not in Path("reports/awards.html").read_text("utf-8")
    for option in ("--only", "--without"):
        refusal = said(run("awards", option, "Spoon", status=1))
        assert '"Spoon" is not one of the awards won. Choose "Champion", "Runner-up",' in refusal


def test_a_guest_wins_nothing(awards):
    two_seasons(roster=["Name,Guest", "Ada,", "Ben,yes", "Cyril,", "Dot,", "Eve,"])
    assert not any("Ben" in winners for winners in awards().values())


def test_the_best_average_needs_a_place_and_enough_games(sheet, night, awards):
    games = night("2026-09-03.csv", "Sue,Ben,80", "Ada,Ben,100", "Ada,Ben,101", "Ben,Ada,102")
    assert list(awards(games)["best_average"]) == ["Ada"]
    anyone = sheet("min_games = 1", name="anyone.toml")
    assert awards(games, "--rules", anyone)["best_average"] == {"Sue": 3}
    rules = sheet("min_games = 2", name="rules.toml")
    assert list(awards(games, "--rules", rules)["best_average"]) == ["Ada"]


@pytest.mark.parametrize(
    ("lines", "decided"),
    [
        (["Player,September 2026,October 2026", "Ada,30,12", "Ben,21,40"], ""),
        (
            ["Player,2026-09-03,2026-09-10", "Ada,4,6", "Ben,5,2"],
            "best_attendance best_night most_nights_won",
        ),
        (
            ["Player,Games,Wins,Game points", "Ada,3,2,5", "Ben,3,1,2"],
            "best_average best_attendance best_night most_nights_won most_skunks",
        ),
        (
            ["Winner,Loser", "Ada,Ben", "Ada,Cyril", "Cyril,Ben"],
            "third_place best_average best_attendance best_night most_nights_won "
            "longest_winning_streak",
        ),
    ],
)
def test_an_award_that_the_sheets_cannot_decide_is_left_out(sheet, awards, lines, decided):
    assert list(awards(sheet(*lines))) == ["champion", "runner_up", *decided.split()]


@pytest.mark.parametrize(
    ("ada", "ben"),
    [
        ("L,W,W", "W,L,L"),
        ("0,3,2", "2,0,0"),
        ("-5,+40,+2", "+5,-40,-2"),
        ("116,121,121", "121,81,119"),
    ],
)
def test_a_tally_gives_streaks(sheet, awards, ada, ben):
    tally = sheet("Player,Game 1,Game 2,Game 3", f"Ada,{ada}", f"Ben,{ben}")
    assert awards(tally)["longest_winning_streak"] == {"Ada": 2}


def test_the_news_of_a_night_has_the_season_as_it_stood(run):
    two_seasons(settings='date_order = "mdy"\nmilestones = [9]')
    assert run("news", "--night", "2026-09-30").stdout == (
        "Riverside had 3 players on September 30, 2026. "
        "Ben took first place with 3 game points and 1 win, plus 51. "
        "Cyril took second place with 2 game points and 1 win, plus 14. "
        "Ada took third place with 2 game points and 1 win, minus 65. "
        "A big hand: Ben held a 29. "
        "After 2 nights, Ada leads the season with 7 game points, ahead of Ben with 5 game points, "
        "and Cyril with 4 game points. "
        "Ada has reached 9 career points.\n"
    )


def test_the_news_tells_of_the_last_night_and_of_unequal_games(run):
    two_seasons()
    paragraph = run("news").stdout
    assert "had 4 players on 1 October 2026" in paragraph
    assert "Ben took first place with 4 game points and 2 wins from 2 games, plus 40" in paragraph


def test_the_news_says_only_what_is_known(sheet, run):
    assert run("news", sheet("Player,2026-09-03", "Ada,6", "Ben,6", "Cyril,2")).stdout == (
        "The cribbage club had 3 players on 3 September 2026. "
        "Ada and Ben shared first place with 6 game points. "
        "Cyril took third place with 2 game points.\n"
    )


def test_a_long_name_shrinks_to_stay_on_one_line_of_a_certificate(run, sheet):
    run("awards", sheet("Winner,Loser,Loser's score", "Josephine Whitcombe-Smythe,Ben,80"))
    page = Path("reports/certificates.html").read_text("utf-8")
    size = int(re.findall(r'(\d+)pt">Josephine', page)[0])
    assert 24 <= size <= 28
