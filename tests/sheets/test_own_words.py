"""Sheets in a club's own words are ranked truly, or asked about with the true answer on offer."""

import random
from collections import Counter
from itertools import chain, cycle, zip_longest
from operator import itemgetter
from pathlib import Path

import pytest

from tests import invented
from tests.sheets.answering import errors_of
from tests.sheets.test_anywhere import DAYS, season

pytestmark = pytest.mark.usefixtures("here")

LINES = season(random.Random(1))
GAMES = [line for line in LINES if line["wins"]]
PLAYERS = sorted({line["player"] for line in LINES})
NIGHTS = dict(zip(DAYS, ("Opener", "Harvest Cup", "Pie supper"), strict=True))


def total(figure, lines=LINES):
    sums = Counter()
    for line in lines:
        sums[line["player"]] += line[figure]
    return dict(sums)


def own(player, night=None):
    return [line for line in LINES if line["player"] == player and night in (None, line["night"])]


def on(player, night, figure):
    return sum(line[figure] for line in own(player, night))


def card(player):
    lines = ([one[key] for key in ("night", "opponent", "score", "theirs")] for one in own(player))
    return [["When", "Took on", "Mine", "Theirs"], *lines]


def grid(figure, nights=DAYS):
    rows = ([who, *(on(who, night, figure) for night in nights)] for who in PLAYERS)
    return [["Member", *nights], *rows]


def saved(tabs, name="season.xlsx"):
    return invented.save(Path(name), tabs if isinstance(tabs, dict) else {"Sheet1": tabs})


@pytest.mark.parametrize("tab", ["{}'s page", "{}’s", "{} 2026", "How {} got on"])
def test_a_tab_that_holds_an_opponents_name_is_her_card(gives, tab):
    book = saved({tab.format(player): card(player) for player in PLAYERS})
    assert gives("points", book) == total("points")


def test_one_card_with_nothing_to_say_whose_is_asked_about(gives):
    first = PLAYERS[0]
    book = saved(card(first), f"{first}.xlsx")
    assert gives("points", book, questions=1)[first] == total("points")[first]


def test_a_title_with_the_name_of_a_player_in_the_table_makes_no_card(gives):
    rows = ([one[key] for key in ("night", "player", "points", "spread")] for one in LINES)
    book = saved([[f"{PLAYERS[0]}'s scores"], ["Date", "Soul", "Game points", "Spread"], *rows])
    assert gives("points", book) == total("points")


def test_the_names_that_stay_down_a_card_are_the_players(gives):
    lines = (one for player in PLAYERS for one in own(player))
    rows = ([one[key] for key in ("night", "opponent", "player", "spread")] for one in lines)
    assert gives("points", saved([["Date", "Took on", "Soul", "Spread"], *rows])) == total("points")


@pytest.mark.parametrize(
    ("yes", "no"), [("aye", ""), ("aye", "nay"), ("*", ""), (1, ""), (1, 0), (2, 1)]
)
def test_any_one_mark_on_some_games_may_be_for_skunks(gives, yes, no):
    rows = ([g["night"], g["winner"], g["loser"], yes if g["points"] == 3 else no] for g in GAMES)
    book = saved([["Date", "Winner", "Loser", "Whitewash?"], *rows])
    assert gives("points", book, questions=1) == total("points")


def test_a_margin_under_a_word_for_something_else_is_asked_about(gives):
    rows = ([game[key] for key in ("night", "winner", "loser", "spread")] for game in GAMES)
    book = saved([["Date", "Winner", "Loser", "Behind"], *rows])
    assert gives("points", book, questions=1) == total("points")


def test_dates_in_order_are_dates_whatever_their_heading(gives):
    rows = ([game[key] for key in ("night", "winner", "loser", "peg")] for game in GAMES)
    book = saved([["Played", "Winner", "Loser", "Stuck on"], *rows])
    assert set(gives("nights", book).values()) <= {1, 2, 3}
    assert gives("points", book) == total("points")


@pytest.mark.parametrize("titles", [("Wins", "Game points", "Spread"), ("Scalps", "Chalks", "Air")])
@pytest.mark.parametrize("is_stacked", [True, False])
def test_grids_of_the_same_nights_are_each_a_measure(gives, titles, is_stacked):
    figures = ("wins", "points", "spread")
    grids = {title: grid(figure) for title, figure in zip(titles, figures, strict=True)}
    stacked = [row for title, rows in grids.items() for row in ([title], *rows, [])]
    book = saved(stacked if is_stacked else grids)
    assert [gives(figure, book) for figure in figures] == list(map(total, figures))


def test_two_grids_that_could_both_be_game_points_are_one_question():
    doubled = [[row[0], *(2 * wins for wins in row[1:])] for row in grid("wins")[1:]]
    book = saved({"Chalks": grid("points"), "Tokens": [grid("wins")[0], *doubled]})
    assert [(one["code"], one["tab"]) for one in errors_of([book])] == [
        ("table-in-doubt", "Tokens")
    ]


def test_captions_under_which_the_players_come_again_may_be_nights(gives):
    rows = []
    for day, name in NIGHTS.items():
        games = ([g["winner"], g["loser"], g["peg"]] for g in GAMES if g["night"] == day)
        rows += [[name], ["Winner", "Loser", "Loser's score"], *games, []]
    nights = {player: len({line["night"] for line in own(player)}) for player in PLAYERS}
    assert gives("nights", saved(rows), questions=1) == nights


def test_her_sum_beside_named_nights_is_no_night(gives):
    rows = ([*row, sum(row[1:])] for row in grid("points")[1:])
    book = saved([["Pegger", *NIGHTS.values(), "In the bank"], *rows])
    assert gives("points", book, questions=1) == total("points")


@pytest.mark.parametrize("headings", [("Big", "Plain ones", "Drubbed"), ("Skunks", "Wins", "Lost")])
def test_skunks_and_plain_wins_that_together_match_the_losses_are_added(gives, headings):
    rows = []
    for night in DAYS:
        for player in PLAYERS:
            times = Counter(line["points"] for line in own(player, night))
            rows += [[night, player, times[3], times[2], times[0]]] if times else []
    book = saved([["Date", "Name", *headings], *rows])
    assert (gives("points", book), gives("wins", book)) == (total("points"), total("wins"))


@pytest.mark.parametrize(
    "sentence",
    [
        "{winner} beat {loser} 121-{peg}",
        "{loser} lost to {winner}, 121 to {peg}.",
        "{loser} {peg}, {winner} 121",
        "{loser} v {winner} ({peg}-121)",
    ],
)
def test_a_game_may_be_a_sentence(gives, sentence):
    rows = []
    for day in DAYS:
        rows += [[day], *([sentence.format(**game)] for game in GAMES if game["night"] == day)]
    assert gives("spread", saved(rows)) == total("spread")


def test_figures_of_strangers_on_a_night_of_their_own_are_asked_about():
    strangers = [["Quax", "Qubx"], *([name, "12.5"] for name in ("Wilf", "Xena", "Yusuf"))]
    book = saved({"Season": grid("points"), "2026-10-01": strangers})
    assert [one["tab"] for one in errors_of([book])] == ["2026-10-01"]


def test_a_row_that_was_passed_over_can_be_said_to_be_a_result(sheet, figures):
    players = ("Ada,4,2,2", "Ben,2,1,3", "Cyril,2,1,3", "Dot,8,4,8")
    night = sheet("Name,Game points,Wins,Losses", *players)
    said = ("--accept", "room-not-zero")
    assert "Dot" not in figures(night, *said)
    said += ("--column", "row 5=Results")
    assert figures(night, *said)["Dot"]["points"] == 8


def test_a_tab_that_is_left_out_is_said_to_be(run):
    book = saved({"Season": grid("points"), "Knockabout": grid("points")})
    shown = run("check", book, "--column", "tab Knockabout=ignore")
    assert "Knockabout: not read, as you have said so" in shown.output


def test_a_last_row_whose_name_is_a_phrase_is_asked_about(gives):
    book = saved([*grid("points"), ["Par for the night", 4, 5, 4]])
    assert gives("points", book, questions=1) == total("points")


@pytest.mark.parametrize(
    "nights", [("03/09/2026", "10/09/2026", "17/09/2026"), ("9/3/26", "9/10/26", "9/17/26")]
)
def test_dates_in_digits_over_a_grid_are_no_cards(gives, nights):
    book = saved([["Member", *nights], *grid("points")[1:]])
    assert gives("points", book) == total("points")


def test_losers_alone_are_not_ranked(sheet, problems):
    assert problems(sheet("Loser,Loser's score", "Ben,104", "Dot,88")) == [
        ("unknown-headings", "1")
    ]


def test_a_name_in_every_tabs_title_makes_no_card(gives):
    def night(day):
        lines = (one for one in LINES if one["night"] == day and one["game"] < 3)
        return [["The Wilf Inn"], ["Soul", "Game", "Points", "Spread"], *map(typed, lines)]

    def typed(line):
        return [line[key] for key in ("player", "game", "points", "spread")]

    guest = [
        ["The Wilf Inn"],
        ["Soul", "Game", "Points", "Spread"],
        ["Wilf", 1, 2, 9],
        ["Xena", 1, 0, -9],
    ]
    book = saved({**{day: night(day) for day in DAYS}, "2026-09-24": guest})
    played = total("points", [line for line in LINES if line["game"] < 3])
    assert gives("points", book) == played | {"Wilf": 2, "Xena": 0}


def test_two_scores_that_could_each_be_the_players_own_are_asked_about(gives):
    headings = ["When", "Took on", "I got", "Foe got"]
    book = saved({player: [headings, *card(player)[1:]] for player in PLAYERS})
    assert gives("points", book, questions=1) == total("points")


def test_notes_that_speak_of_skunks_are_asked_about(gives):
    def note(game):
        return "Skunked!" if game["points"] == 3 else "close one" if game["peg"] > 118 else ""

    rows = ([game["night"], game["winner"], game["loser"], note(game)] for game in GAMES)
    book = saved([["Date", "Winner", "Loser", "Comments"], *rows])
    assert gives("points", book, questions=1) == total("points")


def test_the_name_of_whoever_was_skunked_is_a_tick(gives):
    rows = ([g["night"], g["winner"], g["loser"], g["loser"] * (g["points"] == 3)] for g in GAMES)
    assert gives("points", saved([["Date", "Winner", "Loser", "Skunked"], *rows])) == total(
        "points"
    )


def test_a_tick_beside_a_w_is_a_skunk_with_no_opponent_named(gives):
    rows = (
        [one["night"], one["player"], one["game"], "LW"[one["wins"]], "y" * (one["points"] == 3)]
        for one in LINES
    )
    book = saved([["Date", "Player", "Game", "W/L", "Skunk"], *rows])
    assert gives("points", book) == total("points")


@pytest.mark.parametrize("figure", ["peg", "spread"])
def test_an_unread_figure_beside_w_and_l_is_asked_about(gives, figure):
    rows = (
        [one["night"], one["player"], one["opponent"], "LW"[one["wins"]], abs(one[figure])]
        for one in LINES
    )
    book = saved([["Date", "Player", "Opponent", "W/L", "Quax"], *rows])
    assert gives("points", book, questions=1) == total("points")


@pytest.mark.parametrize(
    "note",
    ["2 for a win, 3 for a skunk", "Win = 2, skunk = 3", "Two for a win", "Wins 2, skunks 3"],
)
def test_a_note_of_the_scoring_names_no_measure(gives, note):
    assert gives("points", saved([[note], *grid("points")])) == total("points")


def test_dues_that_her_total_leaves_out_are_no_night(gives):
    head, *rows = grid("points")
    rows = [[who, 5 + at % 2 * 5, *own, sum(own)] for at, (who, *own) in enumerate(rows)]
    book = saved([[head[0], "Towards the cup", *head[1:], "Total"], *rows])
    assert gives("points", book) == total("points")


def test_a_card_under_player_and_a_name(gives):
    rows = []
    for player in PLAYERS:
        lines = own(player, DAYS[0])
        rows += [["Player", player], ["Game", "Opponent", "Points", "Spread"]]
        rows += [*([one[k] for k in ("game", "opponent", "points", "spread")] for one in lines), []]
    first_night = [line for line in LINES if line["night"] == DAYS[0]]
    assert gives("spread", saved(rows)) == total("spread", first_night)


def test_headings_that_end_in_their_games_number(gives):
    first_night = [line for line in LINES if line["night"] == DAYS[0]]
    seats = {player: seat for seat, player in enumerate(PLAYERS, 1)}
    rows = [["#", "Player", *(f"{w} {n}" for n in (1, 2, 3, 4) for w in ("Opp", "GP", "Spread"))]]
    for player, seat in seats.items():
        games = {one["game"]: one for one in own(player, DAYS[0])}
        typed = {n: [seats[g["opponent"]], g["points"], g["spread"]] for n, g in games.items()}
        rows.append([seat, player, *(c for n in (1, 2, 3, 4) for c in typed.get(n, [None] * 3))])
    assert gives("spread", saved(rows)) == total("spread", first_night)


def test_notes_under_the_table_are_no_results(gives):
    notes = [[], ["Games are to 121."], ["Raffle takings", 57], ["Snacks next time", PLAYERS[0]]]
    assert gives("points", saved([*grid("points"), *notes])) == total("points")


def test_the_sum_of_a_room_is_no_player_whatever_it_is_called(gives):
    rows = [[who, total("wins")[who], total("points")[who]] for who in PLAYERS]
    foot = ["Everyone", sum(total("wins").values()), sum(total("points").values())]
    book = saved([["Player", "Wins", "Points"], *rows, foot])
    assert gives("points", book, questions=1) == total("points")


def test_a_peg_that_lost_its_first_key_is_asked_about(problems):
    rows = [[game["winner"], game["loser"], game["peg"]] for game in GAMES[:12]]
    rows[3][2] = 13
    book = saved([["Winner", "Loser", "Loser's score"], *rows])
    assert problems(book) == [("out-of-proportion", "C5")]


def test_one_slip_does_not_change_what_a_column_is(problems):
    rows = [[game["winner"], game["loser"], f"121-{game['peg']}"] for game in GAMES[:12]]
    rows[3][2] = "12-112"
    assert [at for _, at in problems(saved([["Name", "Opponent", "Result"], *rows]))] == ["C5"]


@pytest.mark.parametrize(
    ("note", "questions"),
    [
        (["Ties: spread"], 0),
        (["Prizes go by wins, points, and so on"], 0),
        (["Tie-break: wins"], 1),
        (["Tie-break:", "Wins"], 1),
        (["Lost property: pegs"], 1),
        (["Skunks (see Enid)"], 1),
    ],
)
def test_a_passing_note_only_proposes_a_measure(gives, note, questions):
    assert gives("points", saved([note, *grid("points")]), questions) == total("points")


@pytest.mark.parametrize("title", ["Elks - games won", "Prizes: points"])
def test_a_grid_of_wins_is_never_taken_for_points_by_a_phrase(gives, title):
    book = saved([[title], *grid("wins")])
    assert gives("wins", book, questions="points" in title) == total("wins")


def side_by_side(blocks):
    """Some blocks of rows, with an empty column between each and the next."""
    width = max(len(row) for rows in blocks for row in rows) + 1
    across = zip_longest(*blocks, fillvalue=[])
    return [[cell for row in rows for cell in [*row, *[None] * width][:width]] for rows in across]


def test_a_date_in_the_title_is_none_of_the_nights_side_by_side(gives):
    def night(day):
        games = ([g["winner"], g["loser"], g["peg"]] for g in GAMES if g["night"] == day)
        return [[day], ["Winner", "Loser", "Loser's score"], *games]

    book = saved([["Dinner on 12 December 2026"], [], *side_by_side([*map(night, DAYS)])])
    nights = {player: len({line["night"] for line in own(player)}) for player in PLAYERS}
    assert (gives("nights", book), gives("points", book)) == (nights, total("points"))


@pytest.mark.parametrize("in_a_row", [2, 3, 4, 5])
def test_a_short_last_row_of_cards_is_not_the_titles(gives, in_a_row):
    first_night = [line for line in LINES if line["night"] == DAYS[0]]

    def one_card(player):
        lines = ([one["game"], one["points"], one["spread"]] for one in own(player, DAYS[0]))
        return [[player], ["Game", "GP", "Spread"], *lines]

    cards = [one_card(player) for player in total("points", first_night)]
    rows = [["River City Peggers"], []]
    for start in range(0, len(cards), in_a_row):
        rows += [*side_by_side(cards[start : start + in_a_row]), []]
    book = saved({"Sheet1": [*rows, ["Snacks next time"]]})
    assert gives("spread", book) == total("spread", first_night)


FIRST = [line for line in LINES if line["night"] == DAYS[0]]
AT_FIRST = sorted({line["player"] for line in FIRST})


def letter(line):
    return {0: "L", 2: "W", 3: "S"}[line["points"]]


def games_of(player):
    """Her lines of the first night, with None for each game that she missed."""
    by_game = {line["game"]: line for line in own(player, DAYS[0])}
    return [by_game.get(game) for game in (1, 2, 3, 4)]


def across(player, cell):
    return [cell(line) if line else "" for line in games_of(player)]


@pytest.mark.parametrize(
    "headings",
    [
        "#1,#2,#3,#4",
        "Table 1,Table 2,Table 3,Table 4",
        "Hand 2,Hand 3,Hand 4,Hand 5",
        "Game One,Game Two,Game Three,Game Four",
        "First game,Second game,Third game,Fourth game",
        "First,Second,Third,Fourth",
        "A,B,C,D",
        "II,III,IV,V",
    ],
)
@pytest.mark.parametrize("cell", [letter, itemgetter("points"), itemgetter("spread")])
def test_every_game_counts_however_the_games_are_numbered(gives, headings, cell):
    rows = ([player, *across(player, cell)] for player in AT_FIRST)
    book = saved([["Player", *headings.split(",")], *rows])
    assert gives("points", book) == total("points", FIRST)


def test_weeks_may_be_numbered_in_words(figures):
    rows = grid("points")
    rows[0][1:] = ["Week One", "Week Two", "Third week"]
    got = figures(saved(rows), "--night", "Week 3")
    assert {player: row["points"] for player, row in got.items()} == {
        player: on(player, DAYS[2], "points") for player in PLAYERS
    }


@pytest.mark.parametrize("heading", ["Night total", "Week total", "Night", "Day"])
def test_a_nights_total_numbers_no_nights(figures, heading):
    points = total("points", FIRST)
    rows = ([who, *across(who, itemgetter("points")), points[who]] for who in AT_FIRST)
    book = saved([["Player", "G1", "G2", "G3", "G4", heading], *rows])
    got = figures(book, "--night", "last")
    assert {player: row["points"] for player, row in got.items()} == points


def test_a_row_that_shows_the_spreads_add_up_to_nothing_is_no_player(gives):
    rows = ([player, *across(player, itemgetter("spread"))] for player in AT_FIRST)
    book = saved([["Name", "G1", "G2", "G3", "G4"], *rows, ["Check", 0, 0, 0, 0]])
    assert gives("points", book) == total("points", FIRST)


PARTS = {
    "Opponent": itemgetter("opponent"),
    "Points": itemgetter("points"),
    "Won": itemgetter("wins"),
    "Result": lambda line: "W" if line["wins"] else "L",
    "+/-": itemgetter("spread"),
    "For": itemgetter("score"),
    "Against": itemgetter("theirs"),
}


@pytest.mark.parametrize(
    "parts", ["Opponent,Points,+/-", "Points,Opponent", "Won,+/-", "Result,+/-", "For,Against"]
)
def test_a_card_may_lie_on_its_side_with_a_row_for_each_of_its_parts(gives, parts):
    rows = [
        ["" if at else player, part, *across(player, PARTS[part])]
        for player in AT_FIRST
        for at, part in enumerate(parts.split(","))
    ]
    book = saved([["Player", "", "Game 1", "Game 2", "Game 3", "Game 4"], *rows])
    assert gives("points", book) == total("points", FIRST)


def test_the_total_under_a_seasons_card_is_no_game_and_no_one_nights(gives):
    def tab(player):
        headings, *lines = card(player)
        lines = [[*cells, one["points"]] for cells, one in zip(lines, own(player), strict=True)]
        return [[*headings, "Points"], *lines, ["", "", "", "Total", total("points")[player]]]

    assert gives("points", saved({player: tab(player) for player in PLAYERS})) == total("points")


def test_a_card_on_its_side_needs_no_known_heading(gives):
    rows = [
        ["" if at else player, part, *across(player, PARTS[part])]
        for player in AT_FIRST
        for at, part in enumerate(("Opponent", "Points", "+/-"))
    ]
    book = saved([["Competitor", "", "1st", "2nd", "3rd", "4th"], *rows])
    assert gives("points", book) == total("points", FIRST)


def test_the_last_line_of_a_card_is_no_game_if_it_adds_up_the_others(gives):
    def tab(player):
        return [*card(player), ["So far", "", total("score")[player], total("theirs")[player]]]

    assert gives("points", saved({player: tab(player) for player in PLAYERS})) == total("points")


def card_lines(*cells):
    return (
        [one["player"], one["game"], one["opponent"], *(cell(one) for cell in cells)]
        for player in AT_FIRST
        for one in own(player, DAYS[0])
    )


def test_a_card_may_have_won_by_and_lost_by(gives):
    won_by, lost_by = (lambda one, s=sign: max(s * one["spread"], 0) or "" for sign in (1, -1))
    rows = card_lines(PARTS["Points"], won_by, lost_by)
    book = saved([["Player", "Game", "Opponent", "Points", "Won by", "Lost by"], *rows])
    assert gives("spread", book) == total("spread", FIRST)


def test_po_among_initials_is_no_playoff(gives):
    initials = cycle(("RT", "PO", "GC", "AN", "HQ"))
    rows = card_lines(PARTS["Points"], PARTS["+/-"], lambda _: next(initials))
    book = saved([["Player", "Game", "Opponent", "Points", "Spread", "Initials"], *rows])
    assert gives("points", book) == total("points", FIRST)


def test_no_over_the_seats_is_a_heading(gives):
    rows = (
        [
            seat,
            player,
            *chain(*zip(*(across(player, PARTS[p]) for p in ("Points", "+/-")), strict=True)),
        ]
        for seat, player in enumerate(AT_FIRST, 1)
    )
    upper = ["No.", "Member", *chain(*([f"Game {n}", ""] for n in (1, 2, 3, 4)))]
    book = saved([upper, ["", "", *["Pts", "+/-"] * 4], *rows])
    assert gives("spread", book) == total("spread", FIRST)


def test_june_and_peg_are_players_in_a_cross_table(gives):
    book = saved(
        [
            ["", "Ada", "June", "Ben", "Peg", "Cy"],
            ["Ada", "X", 121, 121, 100, 121],
            ["June", 80, "X", 121, 121, 110],
            ["Ben", 99, 119, "X", 121, 121],
            ["Peg", 121, 95, 70, "X", 121],
            ["Cy", 104, 121, 111, 112, "X"],
        ]
    )
    assert gives("points", book) == {"Ada": 7, "June": 4, "Ben": 5, "Peg": 4, "Cy": 2}


def test_her_own_word_for_no_game_is_known_by_the_wins_and_losses_that_balance(gives):
    rows = [
        [who, *(c if c != "" else "out" for c in across(who, PARTS["Points"]))] for who in PLAYERS
    ]
    rows += [["Zed", "out", "out", "out", "out"]]
    headings = ["Player", "Game 1", "Game 2", "Game 3", "Game 4"]
    assert gives("points", saved([headings, *rows])) == total("points", FIRST)
    winner = next(row for row in rows if row[1] == 2)
    winner[1] = "out"
    assert "not-played" in {error["code"] for error in errors_of([saved([headings, *rows])])}


def game_rows(*keys):
    return [[game.get(key, key) for key in keys] for game in GAMES if game["night"] == DAYS[0]]


@pytest.mark.parametrize("told", ["Sitting out: Zed", "Zed - bye", "Zed had the bye"])
def test_a_line_that_only_tells_of_a_bye_is_no_game(gives, told):
    rows = game_rows("game", "winner", "loser", "peg")
    rows.insert(4, [1, told])
    book = saved([["Round", "Winner", "Loser", "Loser's score"], *rows])
    assert gives("points", book) == total("points", FIRST)


@pytest.mark.parametrize(
    ("headings", "keys"),
    [
        ("Winners,Their score,Losers,Their score", ("winner", "score", "loser", "peg")),
        ("Winner,Loser,Holes left", ("winner", "loser", "spread")),
        ("", ("winner", "beat", "loser", "by", "spread")),
    ],
)
def test_games_in_her_own_words_need_no_question(gives, headings, keys):
    assert gives("points", saved([headings.split(","), *game_rows(*keys)])) == total(
        "points", FIRST
    )


def test_a_ranking_with_no_headings_under_the_games_is_none_of_them(gives):
    points = total("points", FIRST)
    ranking = ([at, who, "", points[who]] for at, who in enumerate(points, 1))
    rows = game_rows("game", "winner", "score", "points", "loser", "peg", 0)
    headings = ["Round", "Red", "Count", "Points", "Green", "Count", "Points"]
    book = saved([headings, *rows, [], ["", "Result of the evening"], *ranking])
    assert gives("points", book) == points


def test_two_columns_of_numbers_that_meet_each_other_are_the_sides(gives):
    number = {player: at for at, player in enumerate(PLAYERS, 1)}
    games = (game for game in GAMES if game["night"] == DAYS[0])
    rows = ([g["game"], number[g["winner"]], 121, number[g["loser"]], g["peg"]] for g in games)
    members = [["No", "Full name"], *([at, player] for player, at in number.items())]
    tabs = {"Games": [["Rnd", "Plyr No", "Pegs", "Opp No", "Opp Pegs"], *rows], "Members": members}
    assert gives("points", saved(tabs)) == total("points", FIRST)


def test_sittings_of_one_game_each_are_the_rounds_of_one_night(figures):
    rows = game_rows("game", "winner", "loser", "peg")
    got = figures(saved([["Sitting", "Winner", "Loser", "Peg"], *rows]), "--night", "last")
    assert {player: row["points"] for player, row in got.items()} == total("points", FIRST)


def nights_totals(*figures):
    sums = {name: total(name, FIRST) for name in ("points", "wins", "score")}
    sums["skunks"] = {who: sums["points"][who] - 2 * sums["wins"][who] for who in AT_FIRST}
    sums["games"] = Counter(one["player"] for one in FIRST)
    return [[player, *(sums[figure][player] for figure in figures)] for player in AT_FIRST]


@pytest.mark.parametrize(
    ("headings", "keys", "questions"),
    [
        ("Pegs,Card", ("score", "points"), 1),
        ("Pts,Total", ("score", "points"), 1),
        ("Night,Skunks", ("points", "skunks"), 0),
        ("Skunks,Score,Hands", ("skunks", "points", "games"), 0),
    ],
)
def test_game_points_under_any_heading_are_never_passed_over(gives, headings, keys, questions):
    book = saved([["Name", *headings.split(",")], *nights_totals(*keys)])
    assert gives("points", book, questions) == total("points", FIRST)


def test_games_that_all_earned_points_are_games_won(gives):
    book = saved([["Name", "Games", "Points"], *nights_totals("wins", "points")])
    assert gives("wins", book) == total("wins", FIRST)


def test_gp_is_games_played_if_everyone_has_the_same(gives):
    rows = ([*row, 6] for row in nights_totals("points"))
    assert gives("points", saved([["Name", "Total", "GP"], *rows])) == total("points", FIRST)


@pytest.mark.parametrize(("heading", "key"), [("Total", "peg"), ("Total", "spread")])
def test_figures_that_could_tell_the_skunks_are_asked_about_under_any_heading(gives, heading, key):
    book = saved([["Winner", "Loser", heading], *game_rows("winner", "loser", key)])
    assert gives("points", book, questions=1) == total("points", FIRST)


def test_game_points_are_asked_about_where_most_wins_are_skunks(gives):
    rows = [["Winner", "Loser", "Legs"], ["Ada", "Ben", 3], ["Cy", "Ada", 3], ["Ben", "Cy", 2]]
    assert gives("points", saved(rows), questions=1) == {"Ada": 3, "Cy": 3, "Ben": 2}


def test_a_players_own_pegs_may_be_headed_total(gives):
    rows = ([one[key] for key in ("player", "game", "score", "theirs")] for one in FIRST)
    book = saved([["Name", "Game", "Total", "A"], *rows])
    assert gives("points", book) == total("points", FIRST)


@pytest.mark.parametrize(
    "results",
    [("W", "L", "S", "Got skunked"), ("I won", "I lost", "I won with a skunk", "I was skunked")],
)
def test_a_skunk_counts_on_the_one_line_that_a_game_has(gives, results):
    games = [("Ada", "Ben"), ("Cy", "Dot"), ("Ada", "Dot"), ("Ben", "Cy")]
    rows = [[*game, result] for game, result in zip(games, results, strict=True)]
    rows += [["Ben", "Dot", results[0]], ["Cy", "Ada", results[0]]]
    book = saved([["Your name", "Opponent", "Result"], *rows])
    assert gives("points", book) == {"Ada": 5, "Ben": 2, "Cy": 5, "Dot": 2}


def test_a_loss_by_a_skunk_needs_a_win_by_one():
    rows = [["Ada", "W", "W"], ["Ben", "skunked", "L"], ["Cy", "W", "W"], ["Dot", "L", "L"]]
    (error,) = errors_of([saved([["Name", "G1", "G2"], *rows])])
    assert (error["code"], error["row"]) == ("score-disagrees", 3)


def test_ticks_under_the_players_are_their_wins(gives):
    rows = [[1, "✓", "", "✓", ""], [2, "", "✓", "", "✓"], [3, "✓", "", "", "✓"]]
    book = saved([["Game", "Ada", "Ben", "Cy", "Dot"], *rows])
    assert gives("wins", book) == {"Ada": 2, "Ben": 1, "Cy": 1, "Dot": 2}


def test_a_bye_may_have_n_a_for_its_scores(gives):
    rows = [["Ada", "Ben", 121, 81], ["Ben", "Ada", 81, 121], ["Cy", "bye", "N/A", "N/A"]]
    book = saved([["Player", "Opponent", "For", "Against"], *rows])
    assert gives("points", book) == {"Ada": 3, "Ben": 0, "Cy": 0}


def test_a_night_that_was_called_off_does_not_date_the_next(figures):
    def block(date, *points):
        return [[date], ["Name", "Points"], *zip(("Ada", "Ben", "Cy"), points, strict=True), []]

    called_off = [["11 February 2026 - cancelled, snow"], []]
    rows = [*block("4 February 2026", 9, 4, 7), *called_off, *block("18 February 2026", 3, 8, 5)]
    got = figures(saved(rows), "--night", "2026-02-18")
    assert {player: row["points"] for player, row in got.items()} == {"Ada": 3, "Ben": 8, "Cy": 5}


def test_a_column_of_skunks_counts_beside_a_result_that_says_skunked(gives):
    rows = [["Ada", "Ben", "W", "yes"], ["Cy", "Dot", "skunked", "yes"], ["Ada", "Cy", "W", ""]]
    book = saved([["Name", "Opponent", "Result", "Skunk"], *rows, ["Ben", "Dot", "L", ""]])
    assert gives("points", book) == {"Ada": 5, "Ben": 0, "Cy": 0, "Dot": 5}
