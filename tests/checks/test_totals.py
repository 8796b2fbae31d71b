import pytest

from cribsheets import Rules
from cribsheets.checks.reachable import unreachable
from cribsheets.model import CardTotal, Source

HEAD = "Player,Game points,Wins,Spread,Games,Plus,Note"
DAY = ("--date", "2026-09-17")


@pytest.mark.parametrize(
    ("rules", "earns"),
    [
        (Rules(), lambda margin: 2 + (margin > 30)),
        (Rules(double_skunk=4), lambda margin: 2 + (margin > 30) + (margin > 60)),
        (Rules(skunks="bragging"), lambda margin: 2),
        (Rules(game_to=61, double_skunk=4), lambda margin: 2 + (margin > 30)),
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
    (problem,) = rows("check", night)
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
