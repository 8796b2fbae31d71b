from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribsheets.core.figures import completed
from cribsheets.core.measures import SUMS, Measure, Totals, shown
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import counted_points
from cribsheets.standings.season import Season
from tests.standings.made import game, night, total


@given(st.integers(-5000, 5000), st.integers(1, 40), st.integers(1, 3))
def test_an_average_of_either_sign_is_rounded_as_excel_does(count, games, decimals):
    expected = (Decimal(count) / games).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    assert shown(Fraction(count, games), decimals) == str(expected or abs(expected))


@pytest.mark.parametrize(
    ("value", "text"),
    [(Fraction(-3, 2), "-1.5"), (Fraction(3, 2), "+1.5"), (Fraction(-1, 40), "0.0")],
)
def test_a_signed_average(value, text):
    measure = Measure("margin", "margin", "Margin", average_of="spread", is_signed=True)
    assert measure.written(value, 1) == text


def test_every_field_of_the_totals_is_worked_out():
    assert set(Totals._fields) == {*SUMS, "nights", "counted_points"}


def test_on_a_night_counted_points_are_game_points():
    rules = Rules(night_order=["counted_points", "wins"], points_name="GRPs")
    played = night(1, game("Ada", "Ben", pegs=[100]))
    ranking = Season([played], rules).night_ranking(played)
    assert [measure.words for measure in ranking.went_by] == ["game points", "wins"]


def test_months_always_count_and_take_no_place_among_the_best_nights():
    rules = Rules(best_nights=1, min_night_points=5)
    assert counted_points([6, 9, 4], rules, months=[2, 30]) == 9 + 2 + 30


def test_a_lone_minus_at_the_foot_of_a_card_gives_no_plus():
    typed = total("Ada", 4, spread=-20, minus=20)
    assert completed(typed, Rules()).plus == 0
    assert completed(typed._replace(is_foot=True), Rules()).plus is None
