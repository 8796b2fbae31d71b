"""Every shape of sheet gives the figures that it can know, and no others, stored or not."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings

from cribsheets.core.rules import Rules
from cribsheets.pipeline import check_sheets
from tests import invented
from tests.shapes import ALL, SHAPES, figures_known

PEGS = (120, 110, 100, 91, 90, 75, 61, 60, 40)
BY_PEGS = ("--accept", "pegs-or-wins")


def only_figures(rows):
    return {player: {key: row[key] for key in ALL} for player, row in rows.items()}


@pytest.mark.parametrize("name", SHAPES)
@settings(max_examples=12)
@given(games=invented.nights(pegs=PEGS))
def test_a_shape_knows_what_it_can(figures, name, games):
    shape = SHAPES[name]
    night = invented.save(Path("2026-09-17.csv"), shape.typed(games))
    got = only_figures(figures(night, *BY_PEGS))
    # Own scores give everything, on a night that is small enough to show who played whom.
    are_paired = name in ("own score", "tally of pegs") and got == figures_known(
        SHAPES["games"], games
    )
    assert are_paired or got == figures_known(shape, games)


@pytest.mark.parametrize("name", SHAPES)
@settings(max_examples=3, phases=[Phase.generate])
@given(games=invented.nights(pegs=PEGS))
def test_storing_changes_nothing(run, rows, no_reports, name, games):
    club = Path(tempfile.mkdtemp(dir=".")) / "club"
    night = invented.save(Path("2026-09-17.csv"), SHAPES[name].typed(games))
    run("init", club, "--name", "The Pegs")
    run("import", night, "--club", club, *BY_PEGS)
    assert rows("standings", "--club", club, "--night", "last") == rows(
        "standings", night, *BY_PEGS
    )
    assert "already" in run("import", night, "--club", club).output.lower()


@pytest.mark.parametrize("name", SHAPES)
def test_a_stored_shape_has_its_reports(run, name):
    ada, ben, cyril, dot = ((player,) for player in invented.NAMES[:4])
    games = [(1, ada, ben, 100), (1, cyril, dot, 75), (2, cyril, ada, 110)]
    typed = SHAPES[name].typed([invented.Played(*game) for game in games])
    run("init", "--name", "The Pegs")
    run("import", invented.save(Path("2026-09-17.csv"), typed), *BY_PEGS)
    assert "Cyril" in Path("reports/standings.html").read_text("utf-8")
    assert Path("reports/standings.xlsx").exists()


@pytest.mark.parametrize(
    ("lines", "order"),
    [
        (("Ada,Ben,Cy", "121,100,80", ",121,90"), "1 Ada; 2 Ben; 3 Cy"),
        (("Ada,Ben,Cy,Di", "121,100,121,100", "121,121,70,70"), "1 Ada; 2 Ben; 3 Cy; 4 Di"),
        (("Date,Kitty,Max", "2026-09-17,121,100", "2026-09-17,121,95"), "1 Kitty; 2 Max"),
        (("Round,Ada,Ben", "-,-,-", "1,121,99"), "1 Ada; 2 Ben"),
        (("Date,Ada,Ben", "2026-09-17,121,99", "Total,121,99"), "1 Ada; 2 Ben"),
        (("Winner,Loser", "---,---", "Ada,Ben", "***"), "1 Ada; 2 Ben"),
        (("Ada,Ben", "121,61"), "1 Ada; 2 Ben"),
        (("Name,Week 1", "Ada,4", "Joe Average,6", "Club average,5"), "1 Joe Average; 2 Ada"),
        (("Your name,Your score,Opponent,Opponent score", "Ada,121,Ben,99"), "1 Ada; 2 Ben"),
        (("Red,Blue,Red score,Blue score", "Ada,Ben,99,121"), "1 Ben; 2 Ada"),
        (("Who won?,Who lost?", "Ada,Ben"), "1 Ada; 2 Ben"),
        (("Winner,Loser,Score", "Ada,Ben,121-99", "Cy,Di,80-121"), "1 Cy; 2 Ada; 3 Ben; 4 Di"),
        (("Winner,With,Loser,With,Peg", "Ada,Ben,Cy,Di,99"), "1 Ada; 1 Ben; 2 Cy; 2 Di"),
        (("Score Ada,Score Ben,Cuts", "121,99,3", "121,98,1"), "1 Ada; 2 Ben"),
        (("Name,Wins,Number of skunks", "Ada,3,0", "Ben,3,2"), "1 Ben; 2 Ada"),
        (
            ("Name,Match 1,Match 2", "Ada,Won,Won", "Ben,Won,Lost", "Cy,Lost,Lost"),
            "1 Ada; 2 Ben; 3 Cy",
        ),
        (("Name,Wins,Total points", "Ada,2,300", "Ben,1,310"), "1 Ada; 2 Ben"),
        (("Player,Game,Score,Opp score", "Ada,1,121,99", "Ben,1,121,80"), "1 Ben; 2 Ada"),
        (("Name,G1,G2", "Ada,121,121", "Ben,forfeit,99", "Cy,x,x"), "1 Ada; 2 Ben"),
        (("Timestamp,Winner,Loser", "2026/09/17 7:10:05 pm EST,Ada,Ben"), "1 Ada; 2 Ben"),
        (("Name,G1,G2", "Ada,W,w", "Ben,L,", "Cy,,l"), "1 Ada; 2 Ben; 2 Cy"),
        (("Name,Round 1,Round 2,Total", "Ada,-5,+3,-2", "Ben,5,-3,2"), "1 Ben; 2 Ada"),
        (("Name,Result", "Ada,12/5 plus 94", "Ben,12/5 +95", "Cy,8/4"), "1 Ben; 2 Ada; 3 Cy"),
        (("Name,Score", "Ada,4", "Ben,61", "Cy,45"), "1 Ben; 2 Cy; 3 Ada"),
        (("Name,Total", "Ada,4", "Ben,6"), "1 Ben; 2 Ada"),
    ],
)
def test_other_spellings(sheet, rows, lines, order):
    got = sorted(rows("standings", sheet(*lines)), key=lambda row: row["place"] or 99)
    assert "; ".join(f"{row['place']} {row['player']}" for row in got) == order


@pytest.mark.parametrize("cells", [("2,0", "0,3", "2,0"), ("W 9,L 9", "L 35,W 35", "W 2,L 2")])
def test_games_under_players_names_are_stored_as_they_are_read(run, sheet, rows, cells):
    lines = (f"{game},{own}" for game, own in enumerate(cells, 1))
    night = sheet("Game,Ada,Ben", *lines, name="2026-09-03.csv")
    run("init", "club")
    run("import", night, "--club", "club")
    stored = rows("standings", "--club", "club", "--night", "last")
    assert [(row["player"], row["points"]) for row in stored] == [("Ada", 4), ("Ben", 3)]


def test_score_is_pegs_only_if_every_figure_is_high(sheet, figures):
    assert figures(sheet("Name,Score", "Ada,60", "Ben,300"))["Ben"]["pegs"] == 300
    assert figures(sheet("Name,Score", "Ada,59", "Ben,70"))["Ben"]["points"] == 70


def test_one_and_nought_are_a_win_and_a_loss(sheet, figures, problems):
    night = sheet("Ada,Ben,Cy", "1,0,", ",1,0")
    assert {name: row["wins"] for name, row in figures(night).items()} == {
        "Ada": 1,
        "Ben": 1,
        "Cy": 0,
    }
    assert problems(night) == []
    assert problems(sheet("Name,G1,G2", "Ada,1,1", "Ben,1,0")) == [("room-not-zero", "")]


def test_one_blank_among_scores_is_an_error(sheet, problems):
    night = sheet("Winner,Loser,Loser's score", "Ada,Ben,100", "Ada,Cy,")
    assert problems(night) == [("missing-score", "C3")]


def test_a_column_of_24_hands(sheet):
    night = sheet("Winner,Loser,Loser's score,24 hands", 'Ada,Ben,100,"Ada, Ben x2"')
    checked = check_sheets([Path(night)], Rules())
    hands = checked.season().nights[0].big_hands
    assert [(hand.player, hand.points) for hand in hands] == [("Ada", 24), ("Ben", 24), ("Ben", 24)]
    assert checked.problems == []


@pytest.mark.parametrize(
    ("lines", "named"),
    [
        (("Home,Away,Home score,Away score", "Mill Inn,Red Hart,5,2"), "team matches"),
        (("Date,Home team,Away team,Result", "2026-10-06,Mill Inn,Red Hart,5-2"), "team matches"),
        (("Deal,Dealer,Ada,Ben", "1,Ada,12,8", "2,Ben,20,31", "3,Ada,44,40"), "deal-by-deal"),
        (
            ("Game,Deal,Player,Pegging,Hand,Crib,Total", "1,1,Ada,3,8,4,15", "1,1,Ben,2,6,0,8"),
            "deal-by-deal",
        ),
    ],
)
def test_what_is_not_scored_gets_one_honest_message(sheet, rows, lines, named):
    (problem,) = rows("check", sheet(*lines), status=1)
    assert problem["code"] == "not-scored"
    assert named in problem["message"]
