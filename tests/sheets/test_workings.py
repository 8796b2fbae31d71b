"""Her own workings are known by their figures, and no other figure is passed over unasked."""

from itertools import accumulate
from pathlib import Path

import pytest

from tests.sheets.answering import errors_of
from tests.sheets.test_own_words import saved

pytestmark = pytest.mark.usefixtures("here")

NIGHTS = [f"2026-09-{day:02}" for day in (1, 8, 15, 22, 29)]
POINTS = {
    "Ada": (9, 9, 18, 13, 10),
    "Ben": (13, 7, "", 7, 4),
    "Cy": (5, 17, 6, 16, 12),
    "Dot": (11, "", 4, 11, 8),
    "Eve": (6, 13, 15, 7, ""),
}
SEASON = {player: sum(filter(None, own)) for player, own in POINTS.items()}
ROOMS = [list(filter(None, night)) for night in zip(*POINTS.values(), strict=True)]

SPREADS = {
    "Ada": (12, -5, 33, 4),
    "Ben": (-12, 5, -9, -20),
    "Cy": (40, 7, -33, -4),
    "Dot": (-40, -7, 9, 20),
}


def earned(spread):
    return 0 if spread < 0 else 3 if spread > 30 else 2


GAMES = {player: [earned(spread) for spread in own] for player, own in SPREADS.items()}
NIGHT = {player: sum(own) for player, own in GAMES.items()}
BROUGHT = {"Ada": 30, "Ben": 41, "Cy": 22, "Dot": 35}
SO_FAR = {player: BROUGHT[player] + NIGHT[player] for player in NIGHT}
NUMBERED = ["G1", "G2", "G3", "G4"]


def turned(rows):
    return [list(row) for row in zip(*rows, strict=True)]


def grid(*more):
    return [["Date", *NIGHTS], *([player, *own] for player, own in POINTS.items()), *more]


def tally(*more, cell=earned):
    return [["Game", *NUMBERED], *([p, *map(cell, own)] for p, own in SPREADS.items()), *more]


@pytest.mark.parametrize(
    ("label", "way", "questions"),
    [
        ("Room", sum, 0),
        ("Heads", len, 0),
        ("Tin", lambda room: 2 * len(room), 1),
        ("Hall", lambda room: 20, 1),
    ],
)
@pytest.mark.parametrize("laid", [list, turned])
def test_what_follows_from_the_players_is_no_player_either_way_round(
    gives, laid, label, way, questions
):
    book = saved(laid(grid([label, *map(way, ROOMS)])))
    assert gives("points", book, questions) == SEASON


def test_the_highest_and_the_head_count_beside_the_players_are_no_players(gives):
    rows = turned(grid(["Max", *map(max, ROOMS)], ["Heads", *map(len, ROOMS)]))
    assert gives("points", saved(rows)) == SEASON


def test_a_running_total_beside_each_player_is_no_player(gives):
    rows = [["Date", *NIGHTS[:3]]]
    for player in ("Ada", "Cy", "Eve"):
        first, second, third, *_ = POINTS[player]
        rows += [[player, first, second, third], ["Cum", first, first + second]]
        rows[-1].append(first + second + third)
    assert gives("points", saved(turned(rows))) == {"Ada": 36, "Cy": 28, "Eve": 34}


def test_a_winner_whose_points_equal_all_the_others_is_a_player(gives):
    rows = [["", "Lou", "June", "Peg", "Rita", "Totals"]]
    rows += ([f"Game {n}", 2, *(2 * (n % 3 == at) for at in range(3)), 4] for n in range(1, 7))
    assert gives("points", saved(rows)) == {"Lou": 12, "June": 4, "Peg": 4, "Rita": 4}


def test_a_player_who_was_mostly_absent_keeps_her_column(gives):
    rows = turned(grid(["Flo", 6, "abs", "abs", "abs", "abs"]))
    assert gives("points", saved(rows)) == SEASON | {"Flo": 6}


def test_a_row_under_the_dates_counts_only_if_she_says_so(figures):
    book = saved([*turned(grid()), ["Town Cup", 4, 6, 8, 2, 9]])
    (asked,) = errors_of([book])
    left_out, counted = (figures(book, *one["options"]) for one in asked["answers"])
    assert (left_out["Cy"]["points"], counted["Cy"]["points"]) == (SEASON["Cy"], SEASON["Cy"] + 8)


def test_last_weeks_places_under_the_dates_do_not_make_wins_of_the_points(gives):
    rows = [["Date", "Ada", "Ben", "Cy"], [NIGHTS[0], 5, 2, 4], [NIGHTS[1], 2, 6, 3]]
    book = saved([*rows, ["Was", 1, 3, 2]])
    assert gives("points", book, questions=1) == {"Ada": 7, "Ben": 8, "Cy": 7}


def test_a_late_game_under_the_total_counts_since_it_has_a_loss_for_each_win(gives):
    rows = turned(tally(cell=lambda spread: f"{spread:+}"))
    rows += [["Total", *map(sum, SPREADS.values())], ["Late game", "-8", "+8", "+3", "-3"]]
    assert gives("wins", saved(rows)) == {"Ada": 3, "Ben": 2, "Cy": 3, "Dot": 2}


def test_letters_over_a_row_of_numbers_are_no_headings(gives):
    rows = turned(tally(cell=lambda spread: "LLWS"[earned(spread)]))
    assert gives("points", saved([*rows, ["Wins", 3, 1, 2, 2]])) == NIGHT


@pytest.mark.parametrize(
    ("laid", "win", "loss"),
    [(list, "✓", "-"), (list, "W", "-"), (turned, "W", "-"), (turned, 2, "-"), (turned, 2, "")],
)
def test_a_dash_or_a_blank_is_a_loss_if_the_games_then_balance(figures, laid, win, loss):
    got = figures(saved(laid(tally(cell=lambda spread: win if spread > 0 else loss))))
    assert {player: (row["wins"], row["games"]) for player, row in got.items()} == {
        player: (sum(spread > 0 for spread in own), 4) for player, own in SPREADS.items()
    }


def test_a_dash_is_a_game_sat_out_if_the_blanks_are_the_losses(gives):
    rows = [["Name", "G1", "G2", "G3"], ["Ada", "W", "", "-"], ["Ben", "", "-", "W"]]
    assert gives("games", saved([*rows, ["Cy", "-", "W", ""]])) == {"Ada": 2, "Ben": 2, "Cy": 2}


@pytest.mark.parametrize("heading", ["S{}", "({})", "T{}"])
def test_headings_that_count_from_one_are_headings_whatever_they_look_like(gives, heading):
    rows = tally()
    rows[0][1:] = map(heading.format, range(1, 5))
    assert gives("points", saved(rows)) == NIGHT


def test_a_column_after_first_second_and_third_is_a_game_only_if_she_says_so(figures):
    rows = tally()
    rows[0][1:] = ["First", "Second", "Third", "Bonus"]
    (asked,) = errors_of([book := saved(rows)])
    counted, left_out = (figures(book, *one["options"]) for one in asked["answers"])
    assert (counted["Ada"]["points"], left_out["Ada"]["points"]) == (7, 5)


@pytest.mark.parametrize("foot", ["Spread", "Place"])
def test_each_nights_foot_is_no_game(figures, foot):
    rows = [["", NIGHTS[0], *[""] * 4, NIGHTS[1]], ["Name", *[*NUMBERED, foot] * 2]]
    others = dict(zip(SPREADS, map(SPREADS.get, ("Ben", "Cy", "Dot", "Ada")), strict=True))
    for place, player in enumerate(SPREADS, 1):
        rows.append([player])
        for own in (SPREADS[player], others[player]):
            rows[-1] += [*map(earned, own), sum(own) if foot == "Spread" else place]
    ada = figures(saved(rows))["Ada"]
    assert (ada["points"], ada["games"], ada["spread"]) == (9, 8, 8 if foot == "Spread" else None)


@pytest.mark.parametrize(
    "typed",
    [
        [["Name", *NUMBERED, "B/F", "Total"]]
        + [[p, *GAMES[p], BROUGHT[p], SO_FAR[p]] for p in GAMES],
        [["Date", "Name", "B/F", *NUMBERED]]
        + [[NIGHTS[0], p, BROUGHT[p], *GAMES[p]] for p in GAMES],
        [["Name", "Previous", "This Week", "Year to Date"]]
        + [[p, BROUGHT[p], NIGHT[p], SO_FAR[p]] for p in GAMES],
        [["Name", "B/F", "Total", "Tonight"]]
        + [[p, BROUGHT[p], SO_FAR[p], NIGHT[p]] for p in GAMES],
        [["Name", "Last time", "Pts tonight", "Total pts"]]
        + [[p, BROUGHT[p], NIGHT[p], SO_FAR[p]] for p in GAMES],
        [["Date", *GAMES], ["Previous total", *BROUGHT.values()], [NIGHTS[0], *NIGHT.values()]],
        [["Date", *GAMES], ["B/F", *BROUGHT.values()], [NIGHTS[0], *NIGHT.values()]],
    ],
)
def test_what_is_brought_forward_counts_wherever_it_stands(points, typed):
    book = saved(typed)
    assert points(book) == SO_FAR
    assert points(book, "--night", "last") == NIGHT


@pytest.mark.parametrize("start", [BROUGHT, dict.fromkeys(BROUGHT, 0)])
def test_only_the_first_of_several_tabs_brings_anything_forward(figures, start):
    def tab(brought, games):
        rows = ([p, brought[p], *games[p], brought[p] + sum(games[p])] for p in games)
        return [["Name", "B/F", *NUMBERED, "C/F"], *rows]

    later = dict(zip(GAMES, reversed(GAMES.values()), strict=True))
    carried = {player: start[player] + NIGHT[player] for player in NIGHT}
    ada = figures(saved({"Week 9": tab(carried, later), "Week 8": tab(start, GAMES)}))["Ada"]
    assert (ada["points"], ada["nights"]) == (start["Ada"] + 7 + 4, 2 + bool(start["Ada"]))


@pytest.mark.parametrize(("earlier", "questions"), [((2, 1, 4, 3), 0), ((10, 4, 6, 2), 1)])
def test_last_weeks_places_or_points_are_not_brought_forward(gives, earlier, questions):
    rows = ([p, was, *GAMES[p], NIGHT[p]] for p, was in zip(GAMES, earlier, strict=True))
    book = saved([["Name", "Previous", *NUMBERED, "Total"], *rows])
    assert gives("points", book, questions) == NIGHT


def test_what_is_carried_forward_after_each_night_is_a_sum(gives):
    rows = ([p, own[0], own[0], own[3], own[0] + own[3]] for p, own in POINTS.items())
    book = saved([["Member", "9th Jan", "c/f", "16th Jan", "c/f"], *rows])
    assert gives("points", book) == {p: own[0] + own[3] for p, own in POINTS.items()}


def test_whatever_her_total_adds_up_counts(gives):
    rows = ([p, 70 + at, *own, 70 + at + SEASON[p]] for at, (p, own) in enumerate(POINTS.items()))
    rows = [["Name", "Before autumn", *NIGHTS, "Total"], *sorted(rows, key=lambda row: -row[-1])]
    assert gives("points", saved(rows)) == {row[0]: row[-1] for row in rows[1:]}


def test_a_clubs_own_score_beside_the_wins_is_asked_about():
    rows = [["Ada", 3, 3], ["Ben", 2, 2], ["Cy", 5, 7], ["Dot", 2, 2], ["Eve", 3, 4]]
    (asked,) = errors_of([saved([["Player", "Wins", "Score"], *rows])])
    assert asked["answers"][0]["options"] == ["--column", "Score=Game points"]


@pytest.mark.parametrize("heading", ["Gms", "Total games", "No. of games"])
def test_games_that_all_earned_points_are_wins(gives, heading):
    rows = ([player, sum(map(bool, own)), sum(own)] for player, own in GAMES.items())
    got = gives("wins", saved([["Player", heading, "Points"], *rows]))
    assert got == {"Ada": 3, "Ben": 1, "Cy": 2, "Dot": 2}


def test_dashes_among_a_cells_games_leave_their_number_unknown(figures):
    rows = [["Player", "Results"], ["Ada", "2 - 2 2"], ["Ben", "- 3 - -"], ["Cy", "- - 2 -"]]
    assert [(p, row["games"]) for p, row in figures(saved(rows)).items()] == [
        (player, None) for player in ("Ada", "Ben", "Cy")
    ]


@pytest.mark.parametrize("are_tabs", [False, True])
def test_two_nights_under_one_date_are_one_error(are_tabs):
    first, second = ([[p, own[at]] for p, own in POINTS.items()] for at in (0, 3))
    head = [["Name", "Points"]]
    tabs = {NIGHTS[0]: head + first, f"{NIGHTS[0]} (2)": head + second}
    book = saved(tabs if are_tabs else {NIGHTS[0]: head + first + second})
    (error,) = errors_of([book])
    assert (error["code"], error["row"]) == ("repeated-player", 2 if are_tabs else 7)


@pytest.mark.parametrize("tab", ["Wk2 Sep 16", "Sep 24"])
def test_a_tab_that_only_looks_like_another_date_leaves_the_title_its_own(points, tab):
    book = saved({tab: [["16 September 2024"], [], *tally()]})
    assert points(book, "--night", "2024-09-16") == NIGHT


def test_standings_under_the_last_night_are_no_part_of_it(gives):
    rows = []
    for title, own in [(NIGHTS[0], 0), (NIGHTS[3], 3), ("Overall standings", None)]:
        figures = ([p, n[0] + n[3] if own is None else n[own]] for p, n in POINTS.items())
        rows += [[title], ["Name", "Points"], *figures, []]
    assert gives("points", saved(rows)) == {p: own[0] + own[3] for p, own in POINTS.items()}


def test_a_list_names_the_sides_by_numbers_under_any_heading(gives):
    names = enumerate(POINTS, 101)
    roster = [["NR", "Name", "Branch"], *([number, name, "Navy"] for number, name in names)]
    games = [[101, 121, 102, 99], [103, 88, 104, 121]]
    book = saved({"Muster": roster, "Round 1": [["Player", "Score", "Player", "Score"], *games]})
    assert gives("points", book) == {"Ada": 2, "Ben": 0, "Cy": 0, "Dot": 3}


def test_a_table_of_strangers_beside_the_results_is_likelier_something_else(gives):
    settings = [["Setting", "Value"], ["Line", 9], ["Stake", 2], ["Tables", 4]]
    book = saved({"Games": tally(), "Setup": settings})
    assert gives("points", book, questions=1) == NIGHT


def test_saying_that_one_table_is_results_says_nothing_of_the_others(points):
    extra = [["Name", "Tally"], ["Ada", 4], ["Ben", 9], ["Cy", 0], ["Dot", 6]]
    book = saved(
        {"Spring": tally(), "Cup": extra, "Setup": [["Line", 9], ["Stake", 2], ["Top", 4]]}
    )
    cup, setup = errors_of([book])
    options = [*cup["answers"][0]["options"], *setup["answers"][0]["options"]]
    got = points(book, *options, "--accept", "summary-night")
    assert got == {player: NIGHT[player] + own for player, own in extra[1:]}


def test_each_month_of_a_grid_brings_forward_what_is_there_already(figures):
    def month(days, brought, nights):
        rows = ([p, brought[p], *(POINTS[p][at] for at in nights)] for p in POINTS)
        return [["Name", "Pts b/f", *days], *rows]

    carried = {player: own[0] + own[3] for player, own in POINTS.items()}
    first = month(["6 Jan", "13 Jan"], dict.fromkeys(POINTS, 0), (0, 3))
    ada = figures(saved({"Jan": first, "Feb": month(["3 Feb", "10 Feb"], carried, (1, 2))}))["Ada"]
    assert (ada["points"], ada["nights"]) == (49, 4)


def test_the_lines_over_a_players_page_are_no_table(gives):
    def page(number, player):
        nights = ([NIGHTS[at], POINTS[player][at], 3] for at in (0, 3))
        return [["Member", player], ["Book no.", number], [], ["Date", "Points", "Paid"], *nights]

    book = saved({f"Page {at}": page(at, player) for at, player in enumerate(POINTS, 1)})
    assert gives("points", book) == {p: own[0] + own[3] for p, own in POINTS.items()}


def test_a_word_for_no_play_is_one_question_on_a_tab_for_each_measure(gives):
    def tab(*figures):
        return [["Name", *NIGHTS[:2]], *zip(("Ada", "Ben", "Cy"), *figures, strict=True)]

    tabs = {"Wins": tab((3, 1, 2), (2, 1, "DNC")), "Points": tab((7, 2, 4), (5, 2, "DNC"))}
    assert gives("points", saved(tabs), questions=1) == {"Ada": 12, "Ben": 4, "Cy": 4}


@pytest.mark.parametrize(
    "typed",
    [
        [["Name", "Wk 1", "Wk 2"], ["Ada", "5 (2)", "2 (1)"], ["Ben", "0 (0)", "2 (1)"]],
        [["Player", "GP", "Wins", "GamePts"], ["Ada", 4, 3, 7], ["Ben", 3, 1, 2]],
        [["Name", "Pick yourself", "Points"], ["", "Ada", 7], ["", "Ben", 2]],
        [
            ["Ada", "skunked", "Ben", "by 33"],
            ["Ben", "beat", "Ada", "by 5"],
            ["Ada", "beat", "Ben", "by 12"],
            ["Ada", "beat", "Ben", "by 4"],
        ],
    ],
)
def test_more_ways_to_type_the_same_points(gives, typed):
    assert gives("points", saved(typed)) == {"Ada": 7, "Ben": 2}


def test_a_running_score_counts_by_its_last_column(gives):
    head = ["Name", *(f"After {game}" for game in range(1, 9)), "Pot"]
    rows = ([p, *accumulate(own * 2), 2] for p, own in GAMES.items())
    assert gives("points", saved([head, *rows])) == {p: 2 * NIGHT[p] for p in NIGHT}


def test_days_and_months_typed_as_decimals_are_nights(gives):
    head = ["Name", "01.09", "08.09", "15.09", "22.09", "29.09"]
    assert gives("points", saved([head, *grid()[1:]])) == SEASON


def test_a_night_under_the_dates_is_not_passed_over_for_its_name():
    (asked,) = errors_of([saved([*turned(grid()), ["Prize night", 4, 6, 8, 2, 9]])])
    assert (asked["code"], asked["row"]) == ("unread-figures", 7)


def test_a_tab_of_standings_with_a_new_date_and_one_nights_points_is_asked_about():
    later = [["Name", "Points"], *([player, own] for player, own in BROUGHT.items())]
    tabs = {NIGHTS[0]: tally(), f"Standings {NIGHTS[1]}": later}
    assert errors_of([saved(tabs)]) == []
    tabs[f"Standings {NIGHTS[1]}"] = [later[0], ["Ada", 4], ["Ben", 9], ["Cy", 0], ["Dot", 6]]
    assert [error["code"] for error in errors_of([saved(tabs)])] == ["table-in-doubt"]


def test_two_series_of_games_all_count(gives):
    heads = [f"{part} {number}" for part in ("Early", "Late") for number in (1, 2, 3)]
    rows = ([player, *own[:3], *own[1:]] for player, own in GAMES.items())
    got = gives("points", saved([["Name", *heads], *rows]))
    assert got == {player: sum(own[:3] + own[1:]) for player, own in GAMES.items()}


def test_holes_short_beside_each_loser_give_both_spreads(gives):
    rows = [[1, "A", "Ada", "Lost", 6], [1, "A", "Ben", "Won", ""]]
    rows += [[1, "B", "Cy", "Won", ""], [1, "B", "Dot", "Lost", 34]]
    book = saved([["Game", "Board", "Name", "Result", "Holes short"], *rows])
    assert gives("spread", book) == {"Ada": -6, "Ben": 6, "Cy": 34, "Dot": -34}


def test_a_tick_under_member_is_no_partner(gives):
    rows = [["Ames", "Chuck", "Y", 13], ["Ruiz", "Rita", "N", 8]]
    book = saved([["Last Name", "First Name", "Member?", "Game Pts"], *rows])
    assert gives("points", book) == {"Chuck Ames": 13, "Rita Ruiz": 8}


def test_a_column_beside_the_players_that_is_hardly_a_name_is_asked_about(gives):
    book = saved(turned(grid(["Best crib", 8, 12, 6, 14, 9])))
    assert gives("points", book, questions=1) == SEASON


def test_other_whole_names_beside_the_players_are_asked_about(gives):
    rows = [["Joan Zinck", "Blair Wong", 6], ["Lorne Tobin", "Gail Rideout", 13]]
    got = gives("points", saved([["Player", "Mate", "Points"], *rows]), questions=1)
    assert got == {"Joan Zinck": 6, "Blair Wong": 6, "Lorne Tobin": 13, "Gail Rideout": 13}


def test_a_row_under_games_that_are_numbered_with_a_sign_is_not_passed_over():
    rows = [["", *GAMES], ["Previous", *BROUGHT.values()]]
    rows += ([f"#{at + 1}", *(own[at] for own in GAMES.values())] for at in range(4))
    assert [(error["code"], error["row"]) for error in errors_of([saved(rows)])] == [
        ("unread-figures", 2)
    ]


def test_spreads_that_no_reading_takes_are_asked_about():
    rows = ([player, f"Bunk {player[0]}", *own] for player, own in SPREADS.items())
    assert "unread-figures" in {error["code"] for error in errors_of([saved(list(rows))])}


def test_a_spread_under_her_own_word_goes_with_the_game_before_it(gives):
    heads = [head for number in range(1, 5) for head in (f"Result {number}", "Up/Down")]
    rows = ([p, *(n for one in own for n in (earned(one), one))] for p, own in SPREADS.items())
    got = gives("spread", saved([["Name", *heads], *rows]))
    assert got == {player: sum(own) for player, own in SPREADS.items()}


@pytest.mark.parametrize("headings", [("F", "A"), ("Holes for", "Holes against")])
def test_holes_for_and_against_give_the_spread(gives, headings):
    def holes(spreads):
        return sum(121 + min(spread, 0) for spread in spreads)

    rows = (
        [player, sum(spread > 0 for spread in own), holes(own), holes(-spread for spread in own)]
        for player, own in SPREADS.items()
    )
    got = gives("spread", saved([["Name", "Won", *headings], *rows]))
    assert got == {player: sum(own) for player, own in SPREADS.items()}


def test_figures_beside_the_games_that_cancel_out_are_the_spread(gives):
    rows = ([player, *GAMES[player], sum(own)] for player, own in SPREADS.items())
    got = gives("spread", saved([["Name", *NUMBERED, "Up or down"], *rows]))
    assert got == {player: sum(own) for player, own in SPREADS.items()}


def test_a_pairs_row_of_games_and_spreads_is_the_card_of_both(gives):
    heads = [head for number in range(1, 5) for head in (f"Game {number}", "Holes +/-")]
    mates = dict(zip(SPREADS, ("Eve", "Flo", "Gus", "Hal"), strict=True))
    rows = ([p, mates[p], *(n for s in own for n in (earned(s), s))] for p, own in SPREADS.items())
    got = gives("spread", saved([["Player", "Partner", *heads], *rows]))
    assert got == {one: sum(own) for p, own in SPREADS.items() for one in (p, mates[p])}


def test_words_over_a_count_that_starts_again_are_a_nights_name(figures):
    rows = ([player, *own[:3], *own[1:]] for player, own in GAMES.items())
    book = saved([["", "Tues 4th", "", "", "Tues 11th"], ["Name", 1, 2, 3, 1, 2, 3], *rows])
    assert figures(book, "--night", "Tues 11th")["Cy"]["points"] == 2


def test_the_wins_and_the_spread_are_brought_forward_with_the_points(figures):
    rows = [["", "Carried over", "", "", "Tonight", "", "", "To date"]]
    rows.append(["Player", *["GP", "GW", "SP"] * 3])
    for at, (player, own) in enumerate(SPREADS.items()):
        earlier = [BROUGHT[player], BROUGHT[player] // 2, 10 * at - 15]
        night = [NIGHT[player], sum(spread > 0 for spread in own), sum(own)]
        rows.append([player, *earlier, *night, *map(sum, zip(earlier, night, strict=True))])
    ada = figures(saved(rows))["Ada"]
    assert (ada["points"], ada["wins"], ada["spread"]) == (37, 18, 29)


def test_blank_wins_are_none_only_if_the_room_then_balances(gives):
    rows = [["Name", "Wins", "Losses"], ["Ada", 3, 0], ["Ben", 2, 1], ["Cy", 1, 2], ["Dot", "", 3]]
    assert gives("wins", saved(rows)) == {"Ada": 3, "Ben": 2, "Cy": 1, "Dot": 0}
    rows[2][1] = ""
    assert {error["code"] for error in errors_of([saved(rows)])} == {"missing-score"}


@pytest.mark.parametrize(("tab", "status"), [("8 Sep", 0), ("9 Sep", 1), ("29 Dec", 1)])
def test_a_day_with_no_year_is_this_seasons_if_it_is_the_next_club_night(
    run, no_reports, tab, status
):
    run("init", "--name", "Elks", "--season", "2026-27")
    first, second = ([["Name", "Points"], *([p, POINTS[p][n]] for p in POINTS)] for n in (0, 3))
    run("import", saved({NIGHTS[0]: first}))
    run("import", saved({NIGHTS[0]: first, tab: second}), status=status)
    assert Path("seasons/2026-27/2026-09-08.csv").exists() == (not status)
