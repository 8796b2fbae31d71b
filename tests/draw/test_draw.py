import datetime
import json
import re

import pytest

from tests.typist import NAMES, entry_rows, type_cells, type_round

FIRST, SECOND, THIRD = (f"draw/entry-{number}.xlsx" for number in (1, 2, 3))
HEADINGS = "Round,Table,Player 1,Score 1,Player 2,Score 2"
PAIRS = ["Ada & Ben", "Cyril & Dorothy", "Evelyn & Frank"]


@pytest.fixture
def players(sheet):
    """The option that names these players."""
    return lambda names: ("--players", sheet(*names, name="players.txt"))


def seats(rows, number):
    return [(row["table"], row["seat"], row["player"]) for row in rows if row["round"] == number]


def numbers(rows):
    return sorted({row["round"] for row in rows})


def test_the_printed_seed_gives_the_same_draw_whatever_the_order_of_the_list(run, rows, players):
    first = run("draw", *players(NAMES), "--format", "json")
    seed = int(re.search(r"--seed\s+(\d+)", first.stderr)[1])
    again = rows("draw", *players(NAMES[::-1]), "--seed", seed)
    assert again == json.loads(first.stdout) != rows("draw", *players(NAMES), "--seed", seed + 1)
    assert numbers(again) == [1, 2, 3, 4, 5]
    places = [(table, seat) for table in (1, 2, 3, 4) for seat in (1, 2)]
    assert [row[:2] for row in seats(again, 1)] == [*places, (None, None)]


def test_the_entry_workbook_needs_only_the_scores(rows, players):
    drawn = rows("draw", *players(NAMES[:5]), "--rounds", 1, "--date", "2026-09-17")
    a, b, c, d, resting = (row["player"] for row in drawn)
    typed = entry_rows(FIRST)
    sides = [(row["Player 1"], row["Player 2"]) for row in typed]
    assert sides == [(a, b), (c, d), (resting, "sat out")]
    assert {row["Date"] for row in typed} == {datetime.datetime(2026, 9, 17)}
    type_round(FIRST, 1)
    assert rows("check", FIRST) == []
    winners = {row["player"] for row in rows("standings", FIRST) if row["wins"]}
    assert winners == {min(a, b), min(c, d)}


@pytest.mark.parametrize("size", [2, 3, 4])
def test_odd_names_stay_text_everywhere(run, rows, players, here, size):
    names = ["=1*7", "<b>Al", "@home", "NA", "007", "李明"]
    run("draw", *players(names), "--table-size", size, "--rounds", 2)
    type_round(FIRST, 1)
    assert {row["player"] for row in rows("draw", "--after", FIRST)} == set(names)
    assert {row["player"] for row in rows("standings", SECOND)} == set(names)
    for page in ("seating", "cards"):
        text = (here / "draw" / f"{page}.html").read_text(encoding="utf-8")
        assert "&lt;b&gt;Al" in text
        assert "<b>Al" not in text
    assert "'=1*7" in run("draw", *players(names), "--out", "apart", "--format", "csv").stdout


def test_partners_sit_across_from_each_other(rows, players):
    drawn = [row["player"] for row in rows("draw", *players(PAIRS[:2]), "--rounds", 1)]
    row = entry_rows(FIRST)[0]
    assert [row["Player 1"], row["Player 2"]] == [" & ".join(drawn[::2]), " & ".join(drawn[1::2])]
    assert {row["Player 1"], row["Player 2"]} == set(PAIRS[:2])


@pytest.mark.parametrize(
    ("names", "options", "said"),
    [
        (NAMES, "--move up --table-size 3", "only at tables of two"),
        (NAMES, "--move up --table-size 4", "only at tables of two"),
        ([*PAIRS, "Greta", "Harold"], "--move up --table-size 4", "only at tables of two"),
        ([*PAIRS, "Greta", "Harold"], "", "--table-size 4"),
        (PAIRS, "--table-size 3", "--table-size 4"),
        ([*PAIRS, "Greta"], "--table-size 4", "Greta would never play"),
        (NAMES[:1], "", "cannot be filled by 1 player"),
        (NAMES[:3], "--table-size 4", "Use tables of 3: add --table-size 3"),
        (NAMES, "--rounds 201", "limit of 200 rounds"),
        ([f"P{n}" for n in range(2001)], "", "limit of 2,000"),
    ],
)
def test_what_cannot_be_seated_is_refused(run, players, here, names, options, said):
    result = run("draw", *players(names), *options.split(), status=1)
    assert said in " ".join(result.stderr.split())
    assert not (here / "draw").exists()


def test_a_draw_needs_players(run):
    assert "--players FILE" in run("draw", status=1).stderr


def test_it_says_when_a_repeat_cannot_be_helped(run, players):
    assert "repeat" not in run("draw", *players(NAMES[:4]), "--rounds", 3).stderr
    said = run("draw", *players(NAMES[:4]), "--rounds", 4).stderr
    assert "opponents repeat, first in round 4. That cannot be helped" in said


def test_rounds_stand_until_the_players_change(run, rows, players, here):
    first = rows("draw", *players(NAMES[:6]), "--seed", 1)
    type_round(FIRST, 1)
    before = (here / FIRST).read_bytes()
    assert rows("draw", "--after", FIRST, "--seed", 2) == first[6:]
    assert rows("draw", "--after", SECOND, "--rounds", 1) == first[6:12]
    assert entry_rows(THIRD) == entry_rows(FIRST)
    changed = run("draw", "--after", "draw", *players([*NAMES[1:6], "Zoe"]), "--format", "json")
    later = json.loads(changed.stdout)
    assert numbers(later) == [2, 3, 4, 5]
    assert {row["player"] for row in later} == {*NAMES[1:6], "Zoe"}
    assert "Joining: Zoe.\nLeaving: Ada." in changed.stderr
    type_round("draw/entry-4.xlsx", 2)
    assert rows("draw", "--after", "draw") == later[6:]
    assert (here / FIRST).read_bytes() == before
    assert "entry-5.xlsx is newer" in run("draw", "--after", FIRST).stderr


def test_all_that_was_typed_is_carried_over(run, players):
    run("draw", *players(NAMES[:6]), "--rounds", 2)
    type_round(FIRST, 1)
    hand = f"{entry_rows(FIRST)[0]['Player 1']} 24; Ben 20"
    type_cells(FIRST, 2, {"Score 1": "W", "Score 2": 0, "Big hands": hand, "Paid": "007"})
    type_cells(FIRST, 3, {"Score 1": 80, "Score 2": 75, "Note": "unfinished: the hall closed"})
    type_cells(FIRST, 9, {"Big hands": "Cyril 29"})
    run("draw", "--after", FIRST, *players(NAMES[:8]))
    assert entry_rows(SECOND)[:3] == entry_rows(FIRST)[:3]
    assert entry_rows(SECOND)[3]["Big hands"] == "Cyril 29"


def test_a_note_in_a_round_to_be_redrawn_is_not_lost(run, players):
    run("draw", *players(NAMES[:4]), "--rounds", 2)
    type_round(FIRST, 1)
    type_cells(FIRST, 4, {"Note": "by the window"})
    said = run("draw", "--after", FIRST, *players(NAMES[:6]), status=1).stderr
    assert "cell I4: error [typed-ahead]" in said
    run("draw", "--after", FIRST)
    assert entry_rows(SECOND)[2]["Note"] == "by the window"


@pytest.mark.parametrize(("move", "status"), [("up", 1), ("new", 1), ("stay", 0)])
def test_a_table_that_owes_a_result_is_named(run, players, here, move, status):
    run("draw", *players(NAMES[:6]), "--move", move)
    type_round(FIRST, 1, leave_out=[2])
    said = run("draw", "--after", FIRST, status=status).stderr
    assert re.findall(r"Table (\d) still owes", said) == ["2"]
    assert (here / SECOND).exists() == (move == "stay")


def test_winners_move_up_without_being_told_again(run, rows, players):
    first = rows("draw", *players([*PAIRS, "Greta & Harold"]), "--move", "up", "--game-to", 61)
    assert numbers(first) == [1]
    assert "no result yet from Table 1 and Table 2" in run("draw", "--after", FIRST).stderr
    type_round(SECOND, 1, end=61)
    winners = {min(row["Player 1"], row["Player 2"]) for row in entry_rows(SECOND)}
    assert numbers(rows("draw", "--after", SECOND, "--rounds", 3)) == [2]
    top = entry_rows(THIRD)[2]
    assert ({top["Player 1"], top["Player 2"]}, top["Game to"]) == (winners, 61)
    type_round(THIRD, 2, leave_out=[2], end=61)
    type_cells(THIRD, 5, {"Score 1": "unfinished"})
    assert "Table 2 was unfinished, so the draw chose" in run("draw", "--after", THIRD).stderr


def test_it_says_when_a_leaver_has_tables_replay_their_last_opponents(run, players):
    run("draw", *players(NAMES[:8]), "--move", "up")
    type_round(FIRST, 1)
    assert "repeat-meeting" not in run("draw", "--after", FIRST, "--out", "apart").stderr
    top = entry_rows(FIRST)[0]
    still_here = [name for name in NAMES[:8] if name != min(top["Player 1"], top["Player 2"])]
    said = " ".join(run("draw", "--after", FIRST, *players(still_here)).stderr.split())
    assert "Table 1, Table 2 and Table 3 met in the last round too" in said
    games = [{row["Player 1"], row["Player 2"]} for row in entry_rows(SECOND)]
    assert games[4:7] == games[1:4]


def test_only_fixed_pairs_are_remembered_as_fixed(run, players):
    run("draw", *players([*PAIRS[:2], *NAMES[4:8]]), "--table-size", 4, "--rounds", 1)
    type_round(FIRST, 1)
    run("draw", "--after", FIRST, "--rounds", 2)
    sides = [row[f"Player {seat}"] for row in entry_rows(SECOND) for seat in (1, 2)]
    assert [sides.count(pair) for pair in PAIRS[:2]] == [3, 3]
    assert len({frozenset(side.split(" & ")) for side in sides}) == 2 + 6


def test_a_night_ranked_on_a_total_ends_with_a_make_up_round(run, rows, players):
    result = run("draw", *players(NAMES[:7]), "--rules", "acc", "--rounds", 3, "--format", "json")
    drawn = json.loads(result.stdout)
    rested = {row["player"] for row in drawn if row["table"] is None}
    (short,) = rested - {player for _, _, player in seats(drawn, 4)}
    assert f"Still short: {short} (1 game)" in result.stderr
    type_round(FIRST, 1)
    assert numbers(rows("draw", "--after", FIRST, *players(NAMES))) == [2, 3, 4]
    assert numbers(rows("draw", *players(NAMES[:7]), "--rounds", 3, "--out", "b")) == [1, 2, 3]


def test_so_does_one_of_winners_moving_up(run, rows, players):
    run("draw", *players(NAMES[:5]), "--rules", "acc", "--move", "up", "--rounds", 2)
    for number in (1, 2):
        type_round(f"draw/entry-{number}.xlsx", number)
        last = rows("draw", "--after", "draw")
    rested = {row["Player 1"] for row in entry_rows(THIRD) if row["Player 2"] == "sat out"}
    assert {player for _, _, player in seats(last, 3)} == rested


def test_it_goes_on_from_a_sheet_of_the_clubs_own(rows, sheet):
    night = sheet(
        "Date,Round,Table,Winner,Loser,Loser's score,Opponent,Note",
        "2026-09-17,1,2,Cyril,Dorothy,100,,",
        ",1,1,Ada,Ben,79,strong,",
        ",1,,Evelyn,bye,,,",
        ",,,Ada,Cyril,,,playoff",
    )
    drawn = rows("draw", "--after", night, "--move", "up", "--column", "Opponent=ignore")
    assert seats(drawn, 2) == [
        (1, 1, "Ada"),
        (1, 2, "Cyril"),
        (2, 1, "Evelyn"),
        (2, 2, "Dorothy"),
        (None, None, "Ben"),
    ]
    standings = ("standings", "--accept", "idle-playoff")
    assert rows(*standings, FIRST) == rows(*standings, night, "--column", "Opponent=ignore")
    assert "strong" in entry_rows(FIRST)[0].values()


def test_a_sheet_with_no_rounds_or_sit_outs_still_gives_no_early_repeat(rows, sheet):
    night = sheet(HEADINGS, ",,Ada,121,Ben,90", ",,Cyril,121,ada,100")
    drawn = rows("draw", "--after", night, "--rounds", 1)
    assert {row["player"] for row in drawn if row["seat"]} == {"Ben", "Cyril"}
    assert [row["Round"] for row in entry_rows(FIRST)] == [1, 2, 3, 3]


@pytest.mark.parametrize(
    ("lines", "code"),
    [
        ([HEADINGS, "1,1,Ada,121,Ben,121"], "no-winner"),
        (["Player,Game points,Wins,Spread", "Ada,2,1,5", "Ben,0,0,-5"], "not-by-table"),
        ([HEADINGS, "200,1,Ada,121,Ben,99"], "too-large"),
        ([], "empty-file"),
    ],
)
def test_a_sheet_that_cannot_be_gone_on_from(run, sheet, here, lines, code):
    assert f"[{code}]" in run("draw", "--after", sheet(*lines), status=1).stderr
    assert not (here / "draw").exists()
