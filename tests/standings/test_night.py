import csv
import io
from fractions import Fraction

import pytest

from cribsheets.core.measures import shown
from cribsheets.core.rules import Rules
from cribsheets.standings.ranking import decimals_for
from cribsheets.standings.season import Season
from tests.standings import made
from tests.standings.made import game, told, total

GAMES = "Winner,Loser,Loser's score,Note"
CIRCLE = (GAMES, "Ada,Ben,100", "Ben,Cyril,100", "Cyril,Ada,100")


def test_averages_and_the_half_games_rule(sheet, run):
    night = sheet(
        "Player,Game points,Games,Wins,Spread",
        *("Ada,7,3,3,60", "Ben,4,2,2,9", "Cyril,5,3,2,30", "Dora,4,3,2,5", "Edith,3,1,1,40"),
    )
    got = csv.DictReader(io.StringIO(run("standings", night, "--format", "csv").stdout))
    assert [(row["place"], row["points_per_game"]) for row in got] == [
        *(("1", "2.3"), ("2", "2.0"), ("3", "1.7"), ("4", "1.3"), ("", "3.0"))
    ]


def test_exactly_half_the_games_is_enough(sheet, ranked):
    assert ranked(sheet(GAMES, "Ada,Ben,100", "Cyril,Ben,110")) == "1 Ada; 2 Cyril; 3 Ben"


def test_halves_round_up_and_close_neighbours_get_more_decimals():
    assert [shown(Fraction(n, 4), 1) for n in (1, 5, 9)] == ["0.3", "1.3", "2.3"]
    assert decimals_for([Fraction(6, 5), Fraction(7, 6)]) == 2
    assert decimals_for([Fraction(6, 5), Fraction(12, 10), None]) == 1


def test_a_note_gives_the_tiebreak_and_its_figures(sheet, figures):
    games = [f"{who},Dora,{peg}" for who in ("Ada", "Ben") for peg in (110, 111)]
    got = figures(
        sheet(GAMES, *games, "Ada,Dora,99", "Ben,Dora,120", "Dora,Ada,120", "Dora,Ben,116")
    )
    level = "on 1.5 a game and 3 wins"
    assert got["Ada"]["note"] == f"Level with Ben {level}; ahead on spread, +42 to +17."
    assert got["Ben"]["note"] == f"Level with Ada {level}; behind on spread, +17 to +42."
    assert got["Dora"]["note"] == ""


def test_a_shared_place_uses_up_the_next_and_says_how_to_settle_it(sheet, ranked, figures):
    night = sheet(GAMES, "Ada,Dora,100", "Cyril,Edith,110", "Ben,Frank,110")
    assert ranked(night) == "1 Ada; 2 Ben; 2 Cyril; 4 Edith; 4 Frank; 6 Dora"
    assert "playoff" in figures(night)["Ben"]["note"]


def test_head_to_head_takes_off_the_top_and_leaves_a_circle_level(sheet, ranked):
    rules = sheet('night_order = ["head_to_head"]', name="rules.toml")
    night = sheet(*CIRCLE, *(f"Zoe,{name},100" for name in ("Ada", "Ben", "Cyril")))
    assert ranked(night, "--rules", rules) == "1 Zoe; 2 Ada; 2 Ben; 2 Cyril"


def test_head_to_head_does_not_carry_along_a_chain(sheet, ranked):
    rules = sheet('night_order = ["head_to_head"]', name="rules.toml")
    assert ranked(sheet(*CIRCLE[:3]), "--rules", rules) == "1 Ada; 1 Ben; 1 Cyril"


@pytest.mark.parametrize(
    ("playoffs", "order"),
    [
        (["Cyril,Ada"], "1 Ada; 1 Ben; 1 Cyril"),
        (["Cyril,Ada", "Cyril,Ben"], "1 Cyril; 2 Ada; 2 Ben"),
        (["Cyril,Ada", "Ada,Ben", "Ben,Cyril"], "1 Ada; 1 Ben; 1 Cyril"),
    ],
)
def test_playoffs(sheet, ranked, playoffs, order):
    assert ranked(sheet(*CIRCLE, *(f"{game},,Play-off" for game in playoffs))) == order


def test_a_playoff_never_passes_someone_who_was_ahead(sheet, ranked, problems):
    night = sheet(GAMES, "Ada,Ben,100", "Ben,Ada,50,playoff")
    assert ranked(night, "--accept", "idle-playoff") == "1 Ada; 2 Ben"
    assert problems(night) == [("idle-playoff", "D3")]


def test_fixed_pairs_use_up_one_place(sheet, rows):
    night = sheet(GAMES, "Al & Bo,Cy & Di,100", "Bo & Al,Ed & Flo,100", "Cy & Di,Ed & Flo,100")
    assert [row["place"] for row in rows("standings", night)] == [1, 1, 2, 2, 3, 3]


def test_someone_who_only_sat_out_is_listed_apart(sheet, ranked):
    assert ranked(sheet(GAMES, "Cyril,sat out", "Ada,Ben,100")) == "1 Ada; 2 Ben; - Cyril"


def test_acc_goes_by_total_then_plus_and_warns_of_unequal_games(sheet, ranked, problems):
    night = sheet(
        GAMES, "Ada,Cyril,111", "Dora,Ada,116", "Zoe,Cyril,101", "Dora,Zoe,106", "Ben,Dora,90"
    )
    assert ranked(night, "--rules", "acc") == "1 Dora; 2 Ben; 3 Zoe; 4 Ada; 5 Cyril"
    assert problems(night, "--rules", "acc") == [("unequal-games", "")]


def test_ranking_on_pegs(sheet, ranked):
    rules = sheet('night_order = ["pegs"]', name="rules.toml")
    night = sheet(GAMES, "Ada,Ben,70", "Cyril,Ben,65")
    assert ranked(night, "--rules", rules) == "1 Ben; 2 Ada; 2 Cyril"


def test_hundreds_level_get_a_short_note(sheet, rows):
    got = rows("standings", sheet(GAMES, *(f"A{n},B{n},100" for n in range(300))))
    assert {row["place"] for row in got} == {1, 301}
    assert got[0]["note"].startswith("Level with A1, A2 and 297 others on 2.0 a game")


def test_a_pair_is_shown_in_the_order_typed():
    played = made.night(
        3, game("Rose & Crown", "Al & Bo", pegs=[100]), game("Crown & Rose", "Al & Bo")
    )
    assert told(Season([played], Rules()).night_ranking(played)) == "1 Rose & Crown; 2 Al & Bo"


def test_a_tiebreak_is_there_as_data_and_the_to_do_is_not_for_the_wall():
    pegs = {("Ada", "Dora"): 100, ("Ben", "Edith"): 110, ("Cyril", "Frank"): 110}
    played = made.night(3, *(game(*sides, pegs=[peg]) for sides, peg in pegs.items()))
    ranking = Season([played], Rules()).night_ranking(played)
    ada, ben, *_ = ranking.rows
    (tiebreak,) = ada.tiebreaks
    assert (tiebreak.key, tiebreak.is_ahead) == ("spread", True)
    assert (tiebreak.others, tiebreak.figures) == (("Ben", "Cyril"), "+21 to +11")
    assert "organizer's pick" in ranking.to_settle
    assert "pick" not in ben.wall_note
    assert (ada.note, ben.note) == (ada.wall_note, f"{ben.wall_note} {ranking.to_settle}")


def test_the_win_rate_ranks_and_is_written_as_a_percentage():
    played = made.night(3, total("Ada", wins=2, games=4), total("Ben", wins=2, games=3))
    ranking = Season([played], Rules(night_order=["wins", "win_rate"])).night_ranking(played)
    assert ranking.rows[0].note == "Level with Ada on 2 wins; ahead on win rate, 66.7% to 50.0%."
