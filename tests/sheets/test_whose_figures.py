"""The figures cannot tell whose they are, so no word that tells it may be passed over."""

import pytest

from tests.sheets.answering import errors_of
from tests.sheets.test_own_words import saved

pytestmark = pytest.mark.usefixtures("here")

# Ada beat Ben by 12, Dot skunked Cy by 40, Ada skunked Dot by 35, and Cy beat Ben by 3.
POINTS = {"Ada": 5, "Ben": 0, "Cy": 2, "Dot": 3}
SIDES = ["Ada,Ben", "Cy,Dot", "Ada,Dot", "Ben,Cy"]
SECOND_FIRST = ("109,121", "121,81", "86,121", "121,118")


@pytest.mark.parametrize(
    ("headings", "results"),
    [
        ("Player,Versus,Conceded,Scored", SECOND_FIRST),
        ("Home,Away,Away 1,Home 1", SECOND_FIRST),
        ("Player,Opponent,W/L,Score", ("W,121-109", "L,121-81", "W,121-86", "L,121-118")),
        ("Home,Away,Winner (H/A),Loser's pegs", ("H,109", "A,81", "H,86", "A,118")),
        ("Home,Away,Away +/-", ("-12", "+40", "-35", "+3")),
        ("Home,Away,Spread (away)", ("-12", "+40", "-35", "+3")),
        ("Home player,Away player,Away +/-", ("-12", "+40", "-35", "+3")),
        ("Name,Opponent,Opp spread", ("-12", "+40", "-35", "+3")),
        ("Name,Opponent,Won?,Opp +/-,My +/-", ("W,-12,12", "L,40,-40", "W,-35,35", "L,3,-3")),
        ("Home,Away,Score,Away W/L", ("121-109,L", "81-121,W", "121-86,L", "118-121,W")),
        ("Away,Home,Winner (H/A),Loser's pegs", ("A,109", "H,81", "A,86", "H,118")),
        ("Home,Away,Margin (Away - Home)", ("-12", "+40", "-35", "+3")),
        ("Home,Away,Away +/-,Skunk", ("-12,0", "+40,1", "-35,1", "+3,0")),
        ("Name,Opponent,Opp. +/-", ("-12", "+40", "-35", "+3")),
        ("Home,Away,Margin to Away", ("-12", "+40", "-35", "+3")),
        ("Player 1,Player 2,Spread P2", ("-12", "+40", "-35", "+3")),
        ("Home,Away,AS,HS", SECOND_FIRST),
        ("Player 1,Player 2,Spread for Player 2", ("-12", "+40", "-35", "+3")),
        ("Player 1,Player 2,Winner", ("Ben lost by 12", "Dot by 40", "Ada won by 35", "Cy by 3")),
    ],
)
def test_the_headings_say_whose_a_figure_is(gives, sheet, headings, results):
    rows = (f"{sides},{result}" for sides, result in zip(SIDES, results, strict=True))
    assert gives("points", sheet(headings, *rows)) == POINTS


def test_scores_under_words_of_her_own_may_be_either_sides(points, sheet):
    rows = (f"{sides},{result}" for sides, result in zip(SIDES, SECOND_FIRST, strict=True))
    night = sheet("Red,Blue,Let in,Made", *rows)
    (asked,) = errors_of([night])
    assert points(night, *asked["answers"][1]["options"]) == POINTS


def test_the_higher_score_first_says_nothing_of_who_won(points, sheet):
    rows = ["Ben,Ada,121-109", "Cy,Dot,121-81", "Dot,Ada,121-86", "Ben,Cy,121-118"]
    night = sheet("Knocked out,Through,Score", *rows)
    (asked,) = errors_of([night])
    assert points(night, *asked["answers"][1]["options"]) == POINTS


@pytest.mark.parametrize(
    "typed",
    [
        ("North,East,South,West,N/S,E/W", "Ada,Cy,Ben,Dot,121,100", "Ada,Ben,Cy,Dot,80,121"),
        (
            "North,South,East,West,EW score,NS score",
            "Ada,Ben,Cy,Dot,100,121",
            "Ada,Cy,Ben,Dot,121,80",
        ),
        (
            "Seat 1,Seat 2,Seat 3,Seat 4,1 & 3,2 & 4",
            "Ada,Cy,Ben,Dot,121,100",
            "Ada,Ben,Cy,Dot,80,121",
        ),
        ("Losers,,Winners,,Margin", "Cy,Dot,Ada,Ben,21", "Ada,Cy,Ben,Dot,41"),
    ],
)
def test_the_headings_say_who_were_partners(gives, sheet, typed):
    assert gives("points", sheet(*typed)) == {"Ada": 2, "Ben": 5, "Cy": 0, "Dot": 3}


@pytest.mark.parametrize(
    "typed",
    [
        ["Opponent \\ Player,Ada,Ben,Cy", "Ada,X,109,121", "Ben,121,X,121", "Cy,80,100,X"],
        ["Read down", ",Ada,Ben,Cy", "Ada,X,-12,+41", "Ben,+12,X,+21", "Cy,-41,-21,X"],
        ["Winner \\ Loser,Ada,Ben,Cy", "Ada,X,109,", "Ben,,X,", "Cy,80,100,X"],
        ["Winner \\ Loser,Ada,Ben,Cy", "Ada,X,12,", "Ben,,X,", "Cy,41,21,X"],
    ],
)
def test_a_cross_table_may_be_read_down(gives, sheet, typed):
    assert gives("points", sheet(*typed), questions=1) == {"Ada": 2, "Ben": 0, "Cy": 5}


def test_a_margin_is_no_win_for_the_first_side_beside_the_winners_name(sheet):
    rows = ["Ada,Ben,Ada,2,Ben,23", "Cy,Dot,Dot,13,Dot,40"]
    assert errors_of([sheet("Home,Away,G1 winner,G1 margin,G2 winner,G2 margin", *rows)])


def test_an_opponents_score_is_not_her_own(sheet):
    assert errors_of([sheet("Name: Ada", "Game,Opponent,Opponent scored", "1,Ben,70", "2,Cy,121")])


def test_skunks_that_are_counted_beside_a_tally_earn_their_points(gives, sheet):
    rows = ["Ada,1,1,1", "Ben,0,0,0", "Cy,0,1,0", "Dot,1,0,1"]
    assert gives("points", sheet("Name,G1,G2,Skunks", *rows)) == POINTS


@pytest.mark.parametrize(
    ("headings", "typed"),
    [
        ("Name,G1,G2,Plus,Minus", ["Ada,2,3,47,0", "Ben,0,0,0,15", "Cy,0,2,3,40", "Dot,3,0,40,35"]),
        (
            "Name,Pts,Won,Won by,Lost by",
            ["Ada,5,2,47,0", "Ben,0,0,0,15", "Cy,2,1,3,40", "Dot,3,1,40,35"],
        ),
    ],
)
def test_the_spread_may_be_in_two_columns(gives, sheet, headings, typed):
    assert gives("spread", sheet(headings, *typed)) == {"Ada": 47, "Ben": -15, "Cy": -37, "Dot": 5}


@pytest.mark.parametrize(
    ("headings", "typed"),
    [
        ("Name,Games 1-3,Games 4-6", ["Ada,2,3", "Ben,0,0", "Cy,0,2", "Dot,3,0"]),
        ("Name,Afternoon,Evening", ["Ada,2,3", "Ben,0,0", "Cy,0,2", "Dot,3,0"]),
        (
            "Name,Wins,Points,Extra,Total",
            ["Ada,2,4,1,5", "Ben,0,0,0,0", "Cy,1,2,0,2", "Dot,1,2,1,3"],
        ),
    ],
)
def test_game_points_that_are_in_two_columns_are_asked_about(gives, sheet, headings, typed):
    assert gives("points", sheet(headings, *typed), questions=1) == POINTS


@pytest.mark.parametrize(
    ("headings", "results"),
    [
        ("Name,Opponent,Margin over opponent", ("12", "-40", "35", "-3")),
        ("Home,Away,Margin (Home - Away)", ("12", "-40", "35", "-3")),
        ("Name,Opponent,Spread (you minus opponent)", ("12", "-40", "35", "-3")),
        ("Name,Opponent,Beat opponent?,Skunk", ("W,", "L,y", "W,y", "L,")),
        ("Home,Away,Margin (- = away win)", ("12", "-40", "35", "-3")),
        ("Name,Opponent,Spread to opponent", ("12", "-40", "35", "-3")),
        ("Name,Opponent,Spread vs opponent", ("12", "-40", "35", "-3")),
        ("Player 1,Player 2,Winner", ("Ada", "Dot (Cy was skunked)", "Ada (skunk)", "Cy")),
        ("Player 1,Player 2,Winner", ("Ada 121-109", "Dot 121-81", "Ada 121-86", "Cy 121-118")),
        ("Player 1,Player 2,Loser", ("Ben (-12)", "Cy (-40)", "Dot (-35)", "Ben (-3)")),
        ("Name,Opponent,Result", ("beat", "skunked by", "skunked", "beat by")),
        ("Home,Away,HS,AS", ("121,109", "81,121", "121,86", "118,121")),
        ("Name,Opponent,Spread,Double skunk", ("12,no", "-40,no", "35,no", "-3,no")),
    ],
)
def test_a_word_about_the_other_side_does_not_turn_a_game_round(gives, sheet, headings, results):
    rows = (f"{sides},{result}" for sides, result in zip(SIDES, results, strict=True))
    assert gives("points", sheet(headings, *rows)) == POINTS


def test_a_cross_table_is_read_across_whatever_its_title_says_of_losers(gives, sheet):
    typed = ["Name,Ada,Ben,Cy", "Ada,X,121,80", "Ben,109,X,100", "Cy,121,121,X"]
    night = sheet("All play against each other. Loser buys the drinks", *typed)
    assert gives("points", night) == {"Ada": 2, "Ben": 0, "Cy": 5}


def test_a_game_that_stands_from_both_sides_with_its_winner_counts_once(gives, sheet):
    results = ["Ada,12", "Dot,40", "Ada,35", "Cy,3"]
    rows = [
        f"{','.join(sides.split(',')[::way])},{result}"
        for sides, result in zip(SIDES, results, strict=True)
        for way in (1, -1)
    ]
    assert gives("points", sheet("Name,Opponent,Winner,Margin", *rows)) == POINTS


def test_a_club_stores_the_skunks_of_games_that_give_only_game_points(
    run, points, sheet, no_reports
):
    run("init", "--name", "Elks", "--season", "2026-27")
    rows = map(",".join, zip(SIDES, ("2,0", "0,3", "3,0", "0,2"), strict=True))
    run("import", sheet("Name,Opponent,Points for,Points against", *rows), "--date", "2026-09-01")
    assert points() == POINTS


def test_a_row_with_another_number_may_be_a_rematch_or_the_same_game(points, sheet):
    rows = ["1,Ada,Ben,Ada,", "2,Ben,Ada,Ada,Y", "1,Cy,Dot,Dot,Y", "2,Dot,Cy,Dot,"]
    night = sheet("Game,Player,Opponent,Winner,Skunk", *rows)
    (asked,) = errors_of([night])
    once, twice = (points(night, *one["options"]) for one in asked["answers"])
    assert once == {"Ada": 3, "Ben": 0, "Cy": 0, "Dot": 3}
    assert twice == {"Ada": 5, "Ben": 0, "Cy": 0, "Dot": 5}


def test_a_skunk_may_be_ticked_on_either_of_a_games_rows(points, sheet):
    rows = ["Ada,Ben,Ada,", "Ben,Ada,Ada,", "Cy,Dot,Dot,", "Dot,Cy,Dot,Y"]
    rows += ["Ada,Dot,Ada,Y", "Dot,Ada,Ada,", "Ben,Cy,Cy,", "Cy,Ben,Cy,"]
    assert points(sheet("Name,Opponent,Winner,Skunk", *rows)) == POINTS


def test_figures_that_face_each_other_in_a_cross_table_are_no_margins(sheet):
    rows = ["Ada,X,12,,11", "Ben,2,X,2,", "Cy,,11,X,9", "Dot,4,,4,X"]
    assert errors_of([sheet("Name,Ada,Ben,Cy,Dot", *rows)])


def test_a_partner_under_each_round_is_no_opponent(points, sheet):
    headings = [",Round 1,,,Round 2,,", "Name,Partner,Us,Them,Partner,Us,Them"]
    rows = ["Ada,Ben,121,100,Cy,80,121", "Ben,Ada,121,100,Dot,121,80"]
    rows += ["Cy,Dot,100,121,Ada,80,121", "Dot,Cy,100,121,Ben,121,80"]
    assert points(sheet(*headings, *rows)) == {"Ada": 2, "Ben": 5, "Cy": 0, "Dot": 3}


def test_high_figures_before_a_grids_nights_may_be_brought_forward(gives, sheet):
    rows = ["Ada,45,12,9", "Ben,40,8,11", "Cy,32,7,6", "Dot,38,11,12"]
    grid = sheet("Name,Weeks 1-4,Week 5,Week 6", *rows)
    assert gives("points", grid, questions=1) == {"Ada": 66, "Ben": 59, "Cy": 45, "Dot": 61}


def test_a_column_with_the_sum_of_the_wins_by_chance_is_no_losses(points, sheet):
    rows = ["Ada,0,5,2,47", "Ben,1,0,0,-15", "Cy,3,2,1,-37", "Dot,0,3,1,5"]
    night = sheet("Name,Pints,Points,Wins,Spread", *rows)
    (asked,) = errors_of([night])
    assert points(night, *asked["answers"][1]["options"]) == POINTS


@pytest.mark.parametrize(
    "over", [",Singles,,Doubles,", ",Home,,Away,", ",This season (Fall),,Last season (Spring),"]
)
def test_wins_under_two_headings_of_her_own_are_asked_about(sheet, over):
    rows = ["Ada,5,3,2,6", "Ben,3,5,6,2", "Cy,4,4,5,3", "Dot,4,4,3,5"]
    assert errors_of([sheet(over, "Name,Won,Lost,Won,Lost", *rows)])


def test_what_is_brought_forward_keeps_its_heading_beside_the_months(points, sheet):
    headings = [",Brought forward,September,,,October,", "Name,Pts,10,17,24,1,8"]
    rows = ["Ada,18,12,6,14,8,14", "Ben,19,11,15,9,11,11", "Cy,13,4,8,10,9,10"]
    assert points(sheet(*headings, *rows)) == {"Ada": 72, "Ben": 76, "Cy": 54}


def test_partners_who_each_have_a_row_must_agree(sheet):
    rows = ["Ada,Ben,8", "Ben,Ada,6", "Cy,Dot,4", "Dot,Cy,4"]
    slips = errors_of([sheet("Name,Partner,Points", *rows)])
    assert {slip["code"] for slip in slips} == {"repeated-player"}


def test_a_prize_under_the_games_is_no_game_though_a_name_may_end_in_lower_case(points, sheet):
    rows = ["Ada,Ben", "Cy,Ben", ",", "Dave k,Ada", "Door prize,Cy"]
    assert points(sheet("Winner,Loser", *rows)) == {"Ada": 2, "Ben": 0, "Cy": 2, "Dave k": 2}


def test_a_raffle_ticket_is_no_badge(points):
    badges = [["Badge", "Name"], [11, "Ada"], [22, "Ben"], [35, "Cy"], [47, "Dot"]]
    tickets = [["Ticket", "Name"], [22, "Dot"], [80, "Ada"], [91, "Cy"]]
    games = [["Winner", "Loser", "Won by"], [11, 22, 12], [47, 35, 40], [11, 47, 35], [35, 22, 3]]
    assert points(saved({"Members": badges, "Games": games, "Raffle": tickets})) == POINTS
