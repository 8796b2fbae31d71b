import pytest

from cribsheets import Rules

GAMES = ("Winner,Loser,Loser's score", "Ada,Ben,50")


def test_the_presets():
    shared = {
        "game_to": 121,
        "skunks": "extra",
        "double_skunk": 3,
        "big_hands": True,
        "season_order": ("counted_points", "wins", "spread", "head_to_head"),
        "best_nights": None,
        "win_points": 2,
        "skunk_points": 3,
        "forfeit_spread": 0,
        "min_games": 0,
        "min_nights": 0,
        "period_nights": None,
        "period_best_nights": None,
        "points_name": None,
        "currency": "",
        "pools": (),
    }
    assert vars(Rules()) == shared | {
        "preset": "standard",
        "games_per_night": None,
        "night_order": ("points_per_game", "wins", "spread", "head_to_head"),
        "half_games_rule": True,
        "min_night_points": 0,
    }
    assert vars(Rules(preset="acc")) == shared | {
        "preset": "acc",
        "games_per_night": 9,
        "night_order": ("points", "wins", "spread", "plus", "head_to_head"),
        "half_games_rule": False,
        "min_night_points": 12,
    }


def test_a_double_skunk_follows_a_skunk_unless_it_is_set():
    assert Rules(win_points=1, skunk_points=2).double_skunk == 2
    assert Rules(win_points=1, skunk_points=2, double_skunk=3).double_skunk == 3


@pytest.mark.parametrize(
    "changes",
    [{}, {"skunk_points": 2}, {"skunk_points": 2, "double_skunk": 3}, {"points_name": "GRPs"}],
)
@pytest.mark.parametrize("preset", ["standard", "acc", "pegs"])
def test_the_changes_are_what_was_set(preset, changes):
    assert Rules(preset, **changes).changes == changes


def test_an_option_overrides_the_file(sheet, figures):
    night, rules = sheet(*GAMES), sheet("\ufeffdouble_skunk = 4", name="rules.toml")
    assert figures(night, "--rules", rules)["Ada"]["points"] == 4
    assert figures(night, "--rules", rules, "--double-skunk", 3)["Ada"]["points"] == 3
    assert figures(night, "--rules", rules, "--game-to", 61)["Ada"]["spread"] == 11


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("game_too = 61", "game_to?"),
        ("game_to = 120", "game_to"),
        ('game_to = "121"', "game_to"),
        ("double_skunk = 3.0", "double_skunk"),
        ("big_hands = 1", "big_hands"),
        ("best_nights = 0", "best_nights"),
        ("min_night_points = true", "min_night_points"),
        ('night_order = ["luck"]', "night_order"),
        ("night_order = [[1]]", "night_order"),
        ("season_order = []", "season_order"),
        ('preset = ["acc"]', "preset"),
        ('double_skunk = 4\nskunks = "bragging"', "double_skunk"),
        ("win_points = 0", "win_points"),
        ("win_points = 4", "skunk_points"),
        ("skunk_points = 1", "skunk_points"),
        ("double_skunk = 2", "double_skunk"),
        ("forfeit_spread = -1", "forfeit_spread"),
        ("min_games = 1.5", "min_games"),
        ("period_nights = 0", "period_nights"),
        ('points_name = " "', "points_name"),
        ("points_name = 3", "points_name"),
        ("skunks = “extra”", "straight quotes"),
    ],
)
def test_a_bad_rule_is_named_with_its_line(sheet, rows, line, named):
    rules = sheet("# Ours", line, name="rules.toml")
    (problem,) = rows("check", sheet(*GAMES), "--rules", rules, status=1)
    assert (problem["file"], problem["row"]) == ("rules.toml", 2)
    assert named in problem["message"]


def test_bad_rules_from_python_are_a_value_error():
    with pytest.raises(ValueError, match="double_skunk"):
        Rules(skunks="bragging", double_skunk=4)
