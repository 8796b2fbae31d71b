"""Nights that give less than the peg of every game."""

from fractions import Fraction

import pytest

from cribsheets.core.model import Kind
from cribsheets.core.rules import Rules
from cribsheets.standings.cautions import cautions
from cribsheets.standings.season import Season
from tests.standings.made import game, night, told, total, totals_in

PEGS = (total("Ada", pegs=300), total("Ben", pegs=350), total("Cyril", pegs=360))


def went_by(ranking):
    return [measure.key for measure in ranking.went_by]


def codes(season):
    return [problem.code for problem in cautions(season)]


def test_without_game_points_pegs_go_first_and_then_wins():
    own = {"games": 3, "by_game": ("121",)}
    tally = night(
        3,
        total("Ada", pegs=340, wins=1, **own),
        total("Ben", pegs=340, wins=2, **own),
        total("Cyril", pegs=341, wins=0, **own),
    )
    season = Season([tally], Rules())
    for ranking in (season.night_ranking(tally), season.ranking):
        assert told(ranking) == "1 Cyril; 2 Ben; 3 Ada"
        assert went_by(ranking) == ["pegs", "wins"]
        assert totals_in(ranking)["Ada"].counted_points is None
    assert season.ranking.wanted == Rules().season_order
    assert codes(season) == ["pegs-or-wins"]


def test_games_with_no_peg_pass_over_the_spread():
    season = Season([night(3, game("Ada", "Ben"))], Rules())
    assert went_by(season.ranking) == ["counted_points", "wins", "head_to_head"]
    ben = totals_in(season.ranking)["Ben"]
    assert (ben.spread, ben.plus, ben.pegs, ben.skunks_given, ben.skunks_taken) == (None,) * 5


def test_a_night_without_game_points_adds_only_attendance_and_is_named():
    first = night(3, game("Ada", "Ben", pegs=[100]))
    season = Season([first, night(10, *PEGS)], Rules())
    assert told(season.ranking) == "1 Ada; 2 Ben; - Cyril"
    alone = totals_in(Season([first], Rules()).ranking)["Ada"]
    assert totals_in(season.ranking)["Ada"] == alone._replace(nights=2)
    assert season.counting_nights("Ada") == {0}
    assert season.ranking.rows[2].note == "No place: played on no night that gives game points."
    assert told(season.night_ranking(season.nights[1])) == "1 Cyril; 2 Ben; 3 Ada"
    (caution,) = cautions(season)
    assert (caution.outcome, caution.code) == ("question", "no-game-points")
    assert caution.found.startswith("2026-09-10 gives no game points, so")


def test_the_pegs_preset_counts_that_night_and_sets_aside_one_without_pegs():
    nights = [night(3, game("Ada", "Ben", pegs=[100])), night(10, *PEGS)]
    season = Season(nights, Rules("pegs"))
    assert (told(season.ranking), codes(season)) == ("1 Ben; 2 Ada; 3 Cyril", [])
    season = Season([*nights, night(17, game("Ada", "Ben"))], Rules("pegs"))
    assert told(season.ranking) == "1 Ben; 2 Ada; 3 Cyril"
    assert [p.found[:24] for p in cautions(season)] == ["2026-09-17 gives no pegs"]


def test_a_night_of_only_pegs_for_some_and_only_points_for_others_is_an_error():
    season = Season([night(3, total("Ada", 5), total("Ben", pegs=300))], Rules())
    assert [p.code for p in cautions(season) if p.outcome == "error"] == ["measure-unknown"]


def test_total_pegs_from_unequal_games_get_a_warning():
    ada = total("Ada", pegs=200, games=2, by_game=("121", "79"))
    ben = total("Ben", pegs=121, games=1, by_game=("", "121"))
    assert codes(Season([night(3, ada, ben)], Rules())) == ["unequal-games"]


def test_months_are_passed_over_by_best_nights_and_the_least_for_a_night():
    months = [
        night(day, total("Ada", points, whole_month=True)) for day, points in ((1, 4), (2, 30))
    ]
    nights = [night(day, total("Ada", points)) for day, points in ((3, 5), (4, 13), (5, 12))]
    season = Season(months + nights, Rules(best_nights=1, min_night_points=12))
    assert season.ranking.rows[0].totals.counted_points == 4 + 30 + 13
    assert season.counting_nights("Ada") == {0, 1, 3}
    assert season.running("counted_points") == {"Ada": [4, 34, 34, 47, 47]}


def test_after_an_old_grid_the_later_figures_are_there_to_show_and_break_no_tie():
    grid = night(3, total("Ada", 10), total("Ben", 13))
    season = Season(
        [grid, night(10, game("Ada", "Ben", pegs=[80]), game("Dora", "Edith"))], Rules()
    )
    assert told(season.ranking).startswith("1 Ada; 1 Ben")
    assert totals_in(season.ranking)["Ada"].wins is None
    ada = season.partial["Ada"]
    assert (ada["wins"], ada["spread"], ada["points_per_game"]) == (1, 41, Fraction(3))
    assert "points" not in ada
    assert set(season.partial) == {"Ada", "Ben"}


@pytest.mark.parametrize(("needed", "doubted"), [(2, []), (3, ["measure-unknown"])])
def test_a_minimum_of_games_is_not_held_against_games_that_are_unknown(needed, doubted):
    grids = [night(3, total("Ada", 10)), night(10, total("Ada", 8))]
    season = Season(grids, Rules(min_games=needed))
    assert (told(season.ranking), codes(season)) == ("1 Ada", doubted)


def test_a_forfeit_is_a_plain_win_whatever_its_spread():
    rules = Rules(forfeit_spread=45)
    forfeits = [game("Ada", "Ben", kind=Kind.FORFEIT), game("Cyril", kind=Kind.FORFEIT)]
    got = totals_in(Season([night(3, *forfeits, rules=rules)], rules).ranking)
    assert {
        name: (t.games, t.points, t.spread, t.pegs, t.skunks_given) for name, t in got.items()
    } == {
        "Ada": (1, 2, 45, 121, 0),
        "Cyril": (1, 2, 45, 121, 0),
        "Ben": (1, 0, -45, 0, 0),
    }


def test_a_night_that_adds_only_attendance_does_not_part_a_pair():
    first = night(3, game("Ada & Dora", "Edith & Frank", pegs=[100]))
    season = Season([first, night(10, *PEGS)], Rules())
    assert told(season.ranking) == "1 Ada & Dora; 2 Edith & Frank; - Ben; - Cyril"
    assert season.ranking.rows[0].totals.nights == 1
