import datetime

import pandas as pd
import pytest

import cribsheets

SEASON = (
    "Date,Winner,Loser,Loser's score",
    "2026-09-03,Ada,Ben,50",
    "2026-09-10,Ben,Ada,100",
    ",Cyril,bye,",
)


def test_the_public_names():
    assert cribsheets.__all__ == ["Rules", "count_hand", "load"]
    assert cribsheets.count_hand(["5H", "5D", "5S", "JC"], "5C").total == 29


def test_frames(sheet, here):
    results = cribsheets.load([here / sheet(*SEASON)], rules=cribsheets.Rules(double_skunk=4))
    assert results.problems == []
    assert results.games["kind"].tolist() == ["played", "played", "sat out"]
    assert results.games["spread"].tolist() == [71, 21, pd.NA]
    assert results.season()["points"].tolist() == [4, 2, 0]
    assert results.season()["place"].tolist() == [1, 2, pd.NA]
    assert results.night()["player"].tolist() == ["Ben", "Ada", "Cyril"]
    assert results.night(datetime.date(2026, 9, 3))["player"].tolist() == ["Ada", "Ben"]


def test_rules_by_name(sheet):
    assert cribsheets.load(sheet(*SEASON), "acc").season()["counted_points"].sum() == 0


def test_after_an_error_the_problems_can_be_read_but_nothing_is_ranked(sheet):
    results = cribsheets.load(sheet(*SEASON, ",Ada,Ben,121"))
    assert [(p.code, p.row, p.column) for p in results.problems] == [("loser-reached-game", 5, "D")]
    for ask in (results.season, results.night):
        with pytest.raises(Exception, match="loser-reached-game"):
            ask()


def test_pegs_come_last_and_what_is_unknown_is_missing(sheet):
    night = cribsheets.load(sheet("Name,Pegs", "Ada,300", "Ben,350")).night()
    assert night.columns[-1] == "pegs"
    assert (night["pegs"].tolist(), night["points"].tolist()) == ([350, 300], [pd.NA, pd.NA])


def test_a_forfeit_and_a_game_with_no_peg_among_the_games(sheet):
    night = sheet("Winner,Loser", "Ada,Ben", "Cyril,forfeit")
    games = cribsheets.load(night, cribsheets.Rules(forfeit_spread=15)).games
    assert (games["points"].tolist(), games["spread"].tolist()) == ([2, 2], [pd.NA, 15])


def test_a_session_is_found_by_its_name(sheet):
    games = ("2026-11-10,evening,Ada,Ben,100", "2026-11-10,morning,Ben,Ada,90")
    results = cribsheets.load(sheet("Date,Session,Winner,Loser,Loser's score", *games))
    assert results.night("2026-11-10 morning")["player"].tolist() == ["Ben", "Ada"]
    assert results.night()["player"].tolist() == ["Ada", "Ben"]
