"""Changing house rules and settings, and what else a form needs."""

import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribsheets.club.rule_labels import RULE_WORDS
from cribsheets.club.settings import Settings, read_settings
from cribsheets.club.toml_text import changed_file, rules_text, settings_text
from cribsheets.core.problems import Stop
from cribsheets.core.request import Request
from cribsheets.core.rules import PRESETS, Rules, read_rules
from cribsheets.report.refreshing import UNCHANGED
from cribsheets.seasons.pick import OpenTie, record_pick, ties
from cribsheets.seasons.seasons import new_season, suggested_season
from cribsheets.seasons.settings import change_rules, change_settings, rules_as_typed
from tests.invented import CHARACTERS

HERE = Request()
RULES = Path("seasons/2026-27/rules.toml")


def explanations(text):
    return [line for line in text.splitlines() if re.match(r"# (?!\[|\w+ = )", line)]


def form_of(rules):
    """The fields of a form that shows these rules."""
    form = {}
    for key, value in vars(rules).items():
        values = value if isinstance(value, tuple) else [value]
        form[key] = ["" if one is None else str(one) for one in values]
    return form


def test_every_rule_has_words_and_every_choice_is_allowed():
    assert {*RULE_WORDS, "currency", "pools"} == set(vars(Rules()))
    assert set(RULE_WORDS["preset"].choices) == set(PRESETS)
    for key, words in RULE_WORDS.items():
        for choice in words.choices:
            value = (choice,) if words.kind == "order" else choice
            assert getattr(Rules(**{key: value}), key) == value


@pytest.mark.parametrize("preset", PRESETS)
def test_a_form_sent_back_untouched_changes_nothing(run, no_reports, files, preset):
    run("init", "--season", "2026-27", "--rules", preset, "--double-skunk", 4)
    before = files()
    form = {**form_of(read_rules(RULES)), "button": ["Save"]}
    assert change_rules(HERE, rules_as_typed(form)) == UNCHANGED
    assert files() == before


def test_a_form_changes_the_rules_in_their_places(club, run, night, points, files):
    run("import", night("2026-09-03.csv", "Ada,Ben,50"))
    before, text = files(), RULES.read_text()
    typed = {"double_skunk": [" 4"], "big_hands": ["False"], "night_order": ["wins", "", "plus"]}
    _, *changes, _ = change_rules(HERE, rules_as_typed(form_of(Rules()) | typed)).sentences
    labels = [RULE_WORDS[key].label for key in RULE_WORDS if key in typed]
    assert [change.split(": ")[0] for change in changes] == labels
    assert read_rules(RULES) == Rules(double_skunk=4, big_hands=False, night_order=["wins", "plus"])
    assert points()["Ada"] == 4
    assert explanations(RULES.read_text()) == explanations(text)
    assert len(RULES.read_text().splitlines()) == len(text.splitlines())
    run("undo")
    assert files() == before


def test_a_new_preset_changes_no_rule_that_is_given_and_a_blank_unsets_one(club, sheet):
    sheet("best_nights = 5  # voted in May", "min_games = 3", name=RULES)
    typed = {"preset": ["pegs"], "best_nights": [""]}
    change_rules(HERE, rules_as_typed(form_of(read_rules(RULES)) | typed))
    assert vars(read_rules(RULES)) == vars(Rules(min_games=3)) | {"preset": "pegs"}
    assert "# voted in May" in RULES.read_text()


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ({"best_nights": ["ten"]}, "bad-rules"),
        ({"skunks": ["bragging"], "double_skunk": ["4"]}, "bad-rules"),
        ({"night_order": ["wins", "wins"]}, "bad-rules"),
        ({"win_points": [""]}, "bad-form"),
        ({"preset": ["acc"], "games_per_night": [""]}, "bad-form"),
        ({"game_to": ["61"]}, "rules-do-not-fit"),
    ],
)
def test_bad_rules_are_not_stored(club, run, night, files, typed, code):
    run("import", night("2026-09-03.csv", "Ada,Ben,100"))
    before = files()
    with pytest.raises(Stop, match=code):
        change_rules(HERE, rules_as_typed(typed))
    assert files() == before


def test_settings_are_changed_as_typed(club, run, files):
    before, text = files(), Path("club.toml").read_text()
    name = 'The "Peg" Club \\ 李'
    typed = {"name": name, "paper": "a4", "date_order": "mdy", "milestones": "2,000, 500 1000"}
    change_settings(HERE, typed)
    settings = read_settings(club)
    assert (settings.name, settings.paper, settings.date_order) == (name, "a4", "mdy")
    assert settings.milestones == (500, 1000, 2000)
    assert explanations(Path("club.toml").read_text("utf-8")) == explanations(text)
    assert change_settings(HERE, typed) == UNCHANGED
    change_settings(HERE, {"date_order": ""})
    assert read_settings(club).date_order is None
    run("undo")
    run("undo")
    assert files() == before


@pytest.mark.parametrize(
    "values",
    [
        {"paper": "foolscap"},
        {"season": "2030-31"},
        {"email": {"sender": "pat"}},
    ],
)
def test_bad_settings_are_not_stored(club, files, values):
    before = files()
    with pytest.raises(Stop, match="bad-settings"):
        change_settings(HERE, values)
    assert files() == before


@pytest.mark.parametrize("job", ["season", "settings", "rules", "undo"])
def test_no_change_copies_a_password_into_the_history(club, run, sheet, files, job):
    change_settings(HERE, {"name": "Peggers"})
    lines = ["format = 1", 'season = "2026-27"', "[email]", 'password = "fifteen-two"']
    sheet(*lines, name="club.toml")
    before = files()
    if job in ("season", "undo"):
        command = ["season", "new", "2027-28"] if job == "season" else ["undo"]
        assert "must not stand in this file" in run(*command, status=1).stderr
    else:
        change = change_settings if job == "settings" else change_rules
        with pytest.raises(Stop, match="must not stand in this file"):
            change(HERE, {"name": "Pegs"} if job == "settings" else {"best_nights": 3})
    assert files() == before
    kept = [path for path in Path("history").rglob("*") if path.is_file()]
    assert not any(b"fifteen-two" in path.read_bytes() for path in kept)


@pytest.mark.parametrize(
    ("typed", "milestones"),
    [
        ("50,100,200", (50, 100, 200)),
        ("100,200", (100, 200)),
        ("25, 100;", (25, 100)),
        ("1,000,2,000", (1000, 2000)),
        ("1,000, 1,500", (1000, 1500)),
        ("1.000 2 000", (1000, 2000)),
    ],
)
def test_milestones_are_read_as_they_were_meant(club, typed, milestones):
    change_settings(HERE, {"milestones": typed})
    assert read_settings(club).milestones == milestones


@pytest.mark.parametrize("typed", ["25,100", "1,500,2,500", "1000, many", "0", "2.5", "9" * 20])
def test_doubtful_milestones_are_not_stored(club, files, typed):
    before = files()
    with pytest.raises(Stop, match="bad-form"):
        change_settings(HERE, {"milestones": typed})
    assert files() == before


def test_a_new_setting_in_a_format_1_club_stays_out_of_its_tables(club, sheet):
    lines = ["format = 1", 'season = "2026-27"', "", "# For sending.", "# [email]", "# port = 25"]
    sheet(*lines, name="club.toml")
    change_settings(HERE, {"milestones": [1000]})
    text = Path("club.toml").read_text().replace("# [email]", "[email]")
    settings = tomllib.loads(text)
    assert (settings["milestones"], settings["email"]) == ([1000], {})


@pytest.mark.parametrize("value", ["1000", "[0]", '["1000"]', "[true]", "[10.5]"])
def test_bad_milestones_are_placed(club, run, sheet, value):
    sheet("format = 2", 'season = "2026-27"', f"milestones = {value}", name="club.toml")
    assert run("standings", status=1).stderr.startswith("club.toml, row 3: error [bad-settings]")


FILES = [
    "",
    rules_text(Rules("acc", best_nights=3)),
    settings_text(Settings("2026-27")),
    settings_text(Settings("2026-27")).replace("\n", "\r\n"),
    '# Ours.\nname = [\n  1,\n]\n[columns]\nport = "Winner"\n# paper = 1\n[email]\nport = 2',
    'email = { port = 2 }\n"name" = "x"\n',
]
VALUES = (
    st.none() | st.integers(0, 9) | st.text(CHARACTERS, max_size=5) | st.lists(st.integers(0, 9))
)
KEYS = st.sampled_from(["name", "paper", "best_nights", "port", "user"])
CHANGES = st.dictionaries(KEYS, VALUES)


@pytest.mark.parametrize("text", FILES, ids=range(len(FILES)))
@given(steps=st.lists(st.tuples(CHANGES, CHANGES), max_size=3))
def test_a_file_changes_as_a_dictionary_would_and_keeps_its_comments(tmp_path, text, steps):
    path, expected = tmp_path / "settings.toml", tomllib.loads(text)
    path.write_bytes(text.encode())
    for top, email in steps:
        path.write_bytes(changed_file(path, {**top, "email": email}).encode())
        inner = {k: v for k, v in (expected.get("email", {}) | email).items() if v is not None}
        expected = {k: v for k, v in (expected | top).items() if v is not None} | {"email": inner}
    assert tomllib.loads(path.read_text("utf-8")) == expected
    assert explanations(path.read_text("utf-8")) == explanations(text)


@pytest.mark.parametrize(
    ("now", "after"),
    [("2098-99", "2099-00"), ("Spring 2090", "Spring 2091"), ("2090-2091", "2091-2092")],
)
def test_the_next_seasons_name_is_a_year_on(run, now, after):
    run("init", "--season", now)
    assert suggested_season(HERE) == after


def test_ties_are_listed_before_and_after_a_pick(club, run, night):
    games = ["Ada,Dot,100", "Ben,Eve,100", "Cyril,Flo,110"]
    run("import", night("2026-09-03.csv", *games))
    last, open_ties = Request(night="last"), [(1, ("Ada", "Ben")), (5, ("Dot", "Eve"))]
    record_pick(last, ["Ben", "Ada"])
    assert ties(HERE) == [OpenTie(place, names, False) for place, names in open_ties]
    assert ties(last) == [OpenTie(1, ("Ben", "Ada"), True), OpenTie(5, ("Dot", "Eve"), False)]


def test_the_offered_pick_settles_a_shared_title(club, run, night, rows):
    run("import", night("2026-09-03.csv", "Ada,Dot,100", "Ben,Eve,100"))
    [tie] = new_season(HERE, "2027-28").warnings
    [answer] = tie.answers
    record_pick(HERE.answered(answer), answer.subjects)
    assert rows("season", "list")[0]["champion"] == "Ada"
