import pytest

from cribsheets import Rules
from cribsheets.checks.totals import unreachable
from cribsheets.core.model import CardTotal, Source
from tests.checks.seasons import played
from tests.invented import as_totals, without

HEAD = "Player,Game points,Wins,Spread,Games,Plus,Note"
DAY = ("--date", "2026-09-17")


@pytest.mark.parametrize(
    ("rules", "earns"),
    [
        (Rules(), lambda margin: 2 + (margin > 30)),
        (Rules(double_skunk=4), lambda margin: 2 + (margin > 30) + (margin > 60)),
        (Rules(skunks="bragging"), lambda margin: 2),
        (Rules(game_to=61, double_skunk=4), lambda margin: 2 + (margin > 30)),
        (Rules(win_points=1, skunk_points=2), lambda margin: 1 + (margin > 30)),
        (Rules(win_points=1, skunk_points=3), lambda margin: 1 + 2 * (margin > 30)),
    ],
)
@pytest.mark.parametrize("wins", [1, 2, 3])
def test_reachable_means_that_some_wins_add_up_to_it(rules, earns, wins):
    margins = range(1, rules.game_to + 1)
    possible = {(0, 0)}
    for _ in range(wins):
        possible = {(points + earns(m), plus + m) for points, plus in possible for m in margins}
    source = Source("night.csv", None, "totals", {})
    for points in range(14):
        for plus in range(370):
            total = CardTotal(
                source, 2, "Ada", points, wins, plus, wins, plus, game_to=rules.game_to
            )
            assert (unreachable(total, rules) is None) == ((points, plus) in possible)


@pytest.mark.parametrize(
    ("row", "cell"),
    [
        ("Ada,12,16,0", "B2"),
        ("Ada,21,6,0", "B2"),
        ("Ada,8,4,0,3", "C2"),
        ("Ada,5,2,0,3,31", "F2"),
        ("Ada,4,2,61", "D2"),
        ("Ada,4,2,20,3,20", "D2"),
        ("Ada,4,2,-102,3,20", "D2"),
    ],
)
def test_totals_that_cannot_be(sheet, problems, row, cell):
    assert problems(sheet(HEAD, row)) == [("impossible-totals", cell)]


def test_a_ruling_stands_and_an_absent_player_is_passed_over(sheet, ranked):
    assert ranked(sheet(HEAD, "Ada,21,6,0,,,ruling: card lost", "Ben,,,", "Cyril,0,0,0")) == "1 Ada"


@pytest.mark.parametrize(
    ("spreads", "says"),
    [
        ((31, 12, 19), "Ben's (row 3: with the other"),
        ((31, -21, -19), "Ben's (row 3: with its digits"),
    ],
)
def test_totals_that_do_not_balance_say_where_to_look(sheet, rows, spreads, says):
    ada, ben, cyril = spreads
    night = sheet(HEAD, f"Ada,6,3,{ada}", f"Ben,4,2,{ben}", f"Cyril,2,1,-{abs(cyril)}")
    (problem,) = rows("check", night, status=1)
    assert problem["code"] == "room-not-zero"
    assert f"{ada + ben - abs(cyril):+}" in problem["message"]
    assert says in problem["message"]


def test_totals_are_compared_with_games_and_never_added(sheet, figures, problems):
    cards = sheet(
        "Player,Game,Opponent,Game points,Spread",
        "Ada,1,Ben,2,12",
        ",2,Cyril,2,5",
        name="cards.csv",
    )
    totals = sheet(HEAD, "Ada,4,2,17", "Ben,0,0,-12", "Cyril,0,0,-5")
    assert problems(cards, totals, *DAY) == []
    assert [row["spread"] for row in figures(cards, totals, *DAY).values()] == [17, -5, -12]
    sheet(HEAD, "Ada,4,2,71", "Ben,0,0,-12", "Cyril,0,0,-5")
    assert problems(cards, totals, *DAY) == [("total-disagrees", "D2")]


def test_a_last_row_with_no_name_is_an_error_unless_it_could_be_the_sums(sheet, problems):
    rows = (HEAD, "Ada,2,1,5", "Ben,0,0,-5")
    assert problems(sheet(*rows, ",2,1,9")) == [("missing-name", "A4")]
    assert problems(sheet(*rows, ",2,1,0")) == []


def test_a_player_has_one_row_of_totals(sheet, problems):
    assert problems(sheet(HEAD, "Ada,2,1,5", "ada,2,1,6")) == [("repeated-player", "A3")]


@pytest.mark.parametrize(
    ("row", "found"),
    [
        ("Ada,14,11,25", []),
        ("Ada,14,11,14", []),
        ("Ada,14,absent,14", []),
        ("Ada,14,11,24", [("total-disagrees", "D2")]),
        ("Ada,14,l1,25", [("not-a-number", "C2")]),
        ("Ada,14,1,", [("impossible-totals", "C2")]),
    ],
)
def test_a_grid(sheet, problems, row, found):
    assert (
        problems(sheet("Name,Week 1,Wk 2,Total", row, "Total,14,11,25"), "--rules", "acc") == found
    )


def test_a_missing_number_of_games_does_not_change_the_ranking_in_silence(sheet, problems):
    assert problems(sheet(HEAD, "Ada,2,1,5,1", "Ben,0,0,-5,")) == [("measure-unknown", "E3")]
    assert problems(sheet(HEAD, "Ada,2,1,5,1", "Ben,0,0,-5,#REF!")) == [("error-cell", "E3")]


def test_skipping_a_grids_bad_cell_keeps_the_rest_of_its_row(sheet, ranked):
    assert (
        ranked(sheet("Player,Week 1,Week 2", "Ada,10,1x", "Ben,4,2"), "--skip-bad-rows")
        == "1 Ada; 2 Ben"
    )


def test_an_error_under_plus_matters_only_where_plus_breaks_ties(sheet, problems):
    night = sheet(HEAD, "Ada,2,1,5,1,#REF!", "Ben,0,0,-5,1,0")
    assert problems(night) == []
    assert problems(night, "--rules", "acc") == [("error-cell", "F2")]


@pytest.mark.parametrize(
    ("head", "right", "wrong", "cell"),
    [
        ("Game points,Wins,Net,Plus,Minus", "10,5,17,75,58", "10,5,27,75,58", "D2"),
        ("Wins,Losses,Games", "5,4,9", "5,4,8", "D2"),
        ("Wins,Skunks", "2,2", "2,3", "C2"),
        ("Game points,Wins,Skunks", "7,3,1", "7,3,2", "B2"),
        ("Game points,Skunks", "7,1", "7,2", "B2"),
        ("Game points,Games", "9,3", "10,3", "B2"),
        ("Game points,Games,Losses", "6,5,3", "7,5,3", "B2"),
        ("Game points,Spread", "2,30", "2,31", "C2"),
        ("Wins,Spread", "1,121", "1,122", "C2"),
        ("Pegs,Games", "363,3", "364,3", "B2"),
        ("Pegs,Wins,Games", "362,2,3", "363,2,3", "B2"),
        ("Pegs,Wins", "242,2", "241,2", "B2"),
        ("Pegs,Wins,Games,Plus,Minus", "343,2,3,30,20", "333,2,3,30,20", "B2"),
    ],
)
def test_whatever_is_given_twice_must_agree(sheet, problems, head, right, wrong, cell):
    assert problems(sheet(f"Player,{head}", f"Ada,{right}")) == []
    assert problems(sheet(f"Player,{head}", f"Ada,{wrong}")) == [("impossible-totals", cell)]


def test_totals_go_by_the_clubs_own_points(sheet, problems):
    rules = ("--rules", sheet("win_points = 1", "skunk_points = 2", name="rules.toml"))
    assert problems(sheet("Player,Game points,Wins", "Ada,3,2", "Ben,1,1"), *rules) == []
    assert problems(sheet("Player,Game points,Wins", "Ada,5,2"), *rules) == [
        ("impossible-totals", "B2")
    ]


def test_two_tables_of_one_night_complete_each_other(sheet, figures):
    points = sheet("Player,Game points,Wins", "Ada,5,2", "Ben,0,0", name="points.csv")
    pegs = sheet("Player,Pegs,Wins", "Ada,242,2", "Ben,180,0", name="pegs.csv")
    ada = figures(points, pegs, *DAY)["Ada"]
    assert (ada["points"], ada["pegs"]) == (5, 242)


@pytest.mark.parametrize(
    ("games", "totals"),
    [
        (["Winner,Loser", "Ada,Ben", "Ada,Ben"], [HEAD, "Ada,4,2,17", "Ben,0,0,-17"]),
        (["Winner,Loser,Peg", "Ada,Ben,80"], ["Player,Game 1,Game 2", "Ada,W,", "Ben,L,"]),
        (["Winner,Loser,Peg", "Ada,Ben,80"], ["Player,Game 1,Game 2", "Ada,121,", "Ben,80,"]),
        (["Winner,Loser,Peg", "Ada,forfeit,"], [HEAD, "Ada,2,1,0"]),
    ],
)
def test_what_one_side_does_not_know_is_not_compared(sheet, problems, games, totals):
    assert problems(sheet(*games, name="games.csv"), sheet(*totals), *DAY) == []


def test_a_tallys_pegs_are_held_against_the_games(sheet, problems):
    games = sheet("Winner,Loser,Peg", "Ada,Ben,80", name="games.csv")
    tally = sheet("Player,Game 1,Game 2", "Ada,121,", "Ben,88,")
    assert problems(games, tally, *DAY) == [("total-disagrees", "3")]


def test_a_long_tournament_gets_one_message_whose_answer_settles_it(book, rows, problems):
    (games,) = played(1, players=30, rounds=14).values()
    night = book(without(as_totals(games), "Games"))
    (problem,) = rows("check", night, "--rules", "acc", status=1)
    assert "games_per_night" in problem["message"]
    assert "--games-per-night 14" in problem["message"]
    assert problems(night, "--rules", "acc", "--games-per-night", 14) == []


def test_a_card_that_fits_no_number_of_games_is_not_blamed_on_the_rule(sheet, rows):
    (problem,) = rows("check", sheet(HEAD, "Ada,12,16,0"), "--rules", "acc", status=1)
    assert "games_per_night" not in problem["message"]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("listed", [4, 8, 16, 40])
def test_the_top_of_a_room_or_all_of_it_gets_no_warning(book, problems, seed, listed):
    (games,) = played(1, players=40, seed=seed).values()
    head, *cards = without(as_totals(games), "Games")
    best = sorted(cards, key=lambda card: -card[2])[:listed]
    assert problems(book([head, *best], "night.csv"), "--rules", "acc") == []


ROOM = ("Ada,6,3,40", "Ben,4,2,-12", "Cyril,2,1,-17", "Dora,2,1,-11")


def test_no_card_is_named_without_evidence(sheet, rows, problems):
    night = sheet(HEAD, "Ada,6,3,47", *ROOM[1:])
    (problem,) = rows("check", night, status=1)
    assert "+7" in problem["message"]
    assert not any(name in problem["message"] for name in ("Ada", "Ben", "Cyril", "Dora"))
    assert problems(night, *DAY, "--accept", f"room-not-zero={DAY[1]}") == []


def test_a_spread_that_plus_and_minus_bear_out_is_not_suspected(sheet, rows):
    head = "Player,Game points,Wins,Spread,Plus,Minus"
    cards = ("Ada,4,2,12,30,18", "Ben,4,2,12,,", "Cyril,4,2,25,,", "Dora,2,1,-25,,")
    (problem,) = rows("check", sheet(head, *cards), status=1)
    assert "Look first at Ben's (row 3: with the other sign it would be -12)." in problem["message"]


@pytest.mark.parametrize(
    "cards", [(*ROOM, "Edna,2,1,10,,,ruling"), ("Ada,6,3,20,,,ruling", *ROOM[1:])]
)
def test_a_rulings_spread_is_put_down_to_the_ruling(sheet, problems, cards):
    assert problems(sheet(HEAD, *cards)) == []
