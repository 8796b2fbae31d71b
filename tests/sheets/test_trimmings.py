"""What stands round a season's figures, in a club's own words, never changes who is ahead."""

import pytest

from tests.sheets.answering import errors_of
from tests.sheets.test_own_words import saved

pytestmark = pytest.mark.usefixtures("here")

NIGHTS = ["2026-09-03", "2026-09-10", "2026-09-17"]
POINTS = {
    "Ada": (7, 4, 9),
    "Max": (4, 11, 2),
    "Ben": (6, 2, 4),
    "Cy": (2, 6, 8),
    "Win": (5, 7, 6),
    "Dot": (9, 5, 0),
}
SEASON = {player: sum(own) for player, own in POINTS.items()}


def grid():
    return [["Name", *NIGHTS], *([player, *own] for player, own in POINTS.items())]


def test_a_word_in_place_of_a_nights_points_is_one_question(gives):
    rows = grid()
    rows[1][2] = rows[3][1] = "no show"
    assert gives("points", saved(rows), questions=1) == SEASON | {"Ada": 16, "Ben": 6}


@pytest.mark.parametrize("slip", ["six", "nil", "O", "1O"])
def test_a_word_that_could_be_a_figure_is_never_an_absence(slip):
    rows = grid()
    rows[1][2] = slip
    assert [error["code"] for error in errors_of([saved(rows)])] == ["not-a-number"]


@pytest.mark.parametrize("note", [["50/50 draw", "", "$36.00"], ["Door prize", "Dot"]])
def test_a_note_under_the_players_is_no_player(gives, note):
    assert gives("points", saved([*grid(), [], note])) == SEASON


def test_rows_under_the_dates_that_are_worked_out_from_them_are_no_nights(gives):
    nights = ([night, *(own[at] for own in POINTS.values())] for at, night in enumerate(NIGHTS))
    feet = [["So far", *SEASON.values()], ["Best night", *map(max, POINTS.values())]]
    assert gives("points", saved([["Date", *POINTS], *nights, *feet])) == SEASON


@pytest.mark.parametrize("carried", ["C/F", "Carried forward"])
def test_days_take_their_month_and_only_what_is_brought_forward_is_added(figures, carried):
    rows = (
        [who, 10 + at, *own, 10 + at + sum(own)] for at, (who, own) in enumerate(POINTS.items())
    )
    book = saved(
        [["Crib, October 2026"], [], ["Name", "B/F", "1st", "8th", "22nd", carried], *rows]
    )
    whole = {player: 10 + at + own for at, (player, own) in enumerate(SEASON.items())}
    assert {player: row["points"] for player, row in figures(book).items()} == whole
    assert figures(book, "--night", "2026-10-08")["Max"]["points"] == 11


def test_won_and_lost_that_look_like_dates_are_no_headings(gives):
    rows = [
        ["Player", "1/6", "1/13", "1/20", "Overall W-L"],
        ["Ada", "n/a", "3-3", "4-1", "7-4"],
        ["Ben", "4-2", "4-2", "2-3", "10-7"],
        ["Cy", "2-4", "2-4", "1-4", "5-12"],
        ["Dot", "3-3", "3-3", "3-2", "9-8"],
    ]
    assert gives("wins", saved(rows)) == {"Ada": 7, "Ben": 10, "Cy": 5, "Dot": 9}


def test_a_cross_is_a_missed_game_if_the_others_balance_without_it(gives):
    rows = [["Player", "G1", "G2", "G3"], ["Ada", 2, 0, 3], ["Ben", 0, 2, 0], ["Cy", *"xxx"]]
    assert gives("games", saved(rows)) == {"Ada": 3, "Ben": 3}
    rows[1:] = [["Ada", 2, "x", 3], ["Ben", "x", 2, "x"]]
    assert gives("games", saved(rows)) == {"Ada": 3, "Ben": 3}


def test_points_take_the_game_of_the_opponent_before_them(gives):
    rows = [
        ["Name", "Game 1 vs", "Pts", "Game 2 vs", "Pts"],
        ["Ada", "Ben", 2, "Cy", 0],
        ["Ben", "Ada", 0, "Dot", 3],
        ["Cy", "Dot", 2, "Ada", 2],
        ["Dot", "Cy", 0, "Ben", 0],
    ]
    assert gives("points", saved(rows)) == {"Ada": 2, "Ben": 3, "Cy": 4, "Dot": 0}


def test_a_tab_called_peg_is_her_card(gives):
    def card(*lines):
        return [["Date", "Played", "Me", "Them"], *([NIGHTS[0], *line] for line in lines)]

    tabs = {
        "Ada": card(("Peg", 121, 80), ("Ben", 100, 121)),
        "Peg": card(("Ada", 80, 121), ("Ben", 121, 119)),
        "Ben": card(("Ada", 121, 100), ("Peg", 119, 121)),
    }
    assert gives("points", saved(tabs)) == {"Ada": 3, "Peg": 2, "Ben": 2}


@pytest.mark.parametrize("word", ["Night", "Week"])
def test_night_over_a_count_is_no_total(gives, word):
    rows = [["", word], ["Competitor", 1, 2, 3], *grid()[1:]]
    assert gives("points", saved(rows)) == SEASON


def dates_down(*more):
    nights = ([night, *(own[at] for own in POINTS.values())] for at, night in enumerate(NIGHTS))
    return [["Date", *POINTS, *more], *nights]


def test_a_row_of_averages_under_the_dates_is_no_night(gives):
    averages = [round(sum(own) / 3 + 0.01, 2) for own in POINTS.values()]
    rows = dates_down()
    rows += [[f"2026-10-0{day}", *(0 for _ in POINTS)] for day in (1, 8)]
    assert gives("points", saved([*rows, ["Per evening", *averages]])) == SEASON


@pytest.mark.parametrize("name", ["Day", "Year"])
def test_a_player_who_is_called_as_a_heading_is_never_dropped(gives, name):
    rows = dates_down(name)
    for row, points in zip(rows[1:], (8, 3, 5), strict=True):
        row.append(points)
    assert gives("points", saved(rows), questions=1) == SEASON | {name: 16}


def test_a_game_between_win_and_peg_is_no_caption(gives):
    rows = [
        ["Date", "Player", "Score", "Against", "Score"],
        [NIGHTS[0], "Ada", 106, "Ben", 121],
        ["", "Win", 121, "Peg", 108],
        [NIGHTS[1], "Ada", 121, "Peg", 80],
    ]
    assert gives("points", saved(rows)) == {"Ada": 3, "Ben": 2, "Win": 2, "Peg": 0}


def test_what_is_brought_forward_is_no_summary_of_the_weeks_beside_it(gives):
    rows = ([player, 40 + sum(own), *own] for player, own in POINTS.items())
    book = saved([["Player", "B/fwd", "Wk 11", "Wk 12", "Wk 13"], *rows])
    assert gives("points", book) == {player: 40 + 2 * own for player, own in SEASON.items()}


@pytest.mark.parametrize("win", ["✓", "W", 2])
def test_where_only_the_wins_are_typed_the_blanks_are_losses(figures, win):
    rows = [["Ada", win, win, ""], ["Ben", "", win, win], ["Cy", win, "", ""], ["Dot", "", "", win]]
    got = figures(saved([["Name", "Gm1", "Gm2", "Gm3"], *rows]))
    assert {player: (row["wins"], row["games"]) for player, row in got.items()} == {
        "Ada": (2, 3),
        "Ben": (2, 3),
        "Cy": (1, 3),
        "Dot": (1, 3),
    }


def test_four_who_all_play_at_once_have_two_games_on_a_row(gives):
    rows = [
        ["", "Dot", "Stan", "Ada", "Ben"],
        ["Game 1", 121, 119, 121, 114],
        ["Game 2", 121, 121, 86, 100],
        ["Game 3", 121, 121, 103, 77],
        [],
        ["Holes pegged", 363, 361, 310, 291],
        ["Lurches given", 1, 1, 0, 0],
    ]
    assert gives("wins", saved(rows)) == {"Dot": 3, "Stan": 2, "Ada": 1, "Ben": 0}


def test_tables_down_the_side_pair_the_scores_under_each_game(gives):
    rows = [
        ["Lifeboat drive"],
        [],
        ["", "1st game", "", "2nd game", "", "3rd game"],
        ["Table 1", "Ada", 117, "Ada", 121, "Ada", 121],
        ["", "Ben", 121, "Cy", 90, "Dot", 108],
        ["Table 2", "Cy", 121, "Ben", 121, "Ben", 112],
        ["", "Dot", 100, "Dot", 106, "Cy", 121],
    ]
    assert gives("points", saved(rows)) == {"Ada": 5, "Ben": 4, "Cy": 4, "Dot": 0}


def test_a_cards_title_may_have_words_that_every_card_has(gives):
    def card(name, *points):
        return [[f"Record card: {name}"], [], ["Date", "G1", "G2"], [NIGHTS[0], *points]]

    cards = {"Ada": (2, 0), "Jan": (0, 3), "Cyril": (2, 2), "Dorothy": (0, 0)}
    book = saved({name: card(name, *points) for name, points in cards.items()})
    assert gives("points", book) == {name: sum(points) for name, points in cards.items()}


def test_a_date_in_the_title_is_for_every_card_under_it(figures):
    headings = ["Game", "Opponent", "Game points", "Spread"]
    rows = [
        ["Elks Lodge", "", "", "", "", NIGHTS[0]],
        [],
        ["Player:", "Ada", "", "", "", "Player:", "Ben"],
        [*headings, "", *headings],
        [1, "Ben", 2, 19, "", 1, "Ada", 0, -19],
        [2, "Ben", 0, -4, "", 2, "Ada", 2, 4],
        [3, "Ben", 3, 40, "", 3, "Ada", 0, -40],
    ]
    got = figures(saved(rows), "--night", NIGHTS[0])
    assert {player: row["points"] for player, row in got.items()} == {"Ada": 5, "Ben": 2}


def test_a_name_on_a_cards_first_line_needs_no_known_heading(gives):
    rows = [
        ["Card holder", "Game #", "Versus", "Won/Lost", "By how many", "Credit"],
        *(["" if n else "Ada", n + 1, "Ben", "Won", 10 + n, 2] for n in range(3)),
        ["", "", "", "", "Subtotal", 6],
        *(["" if n else "Ben", n + 1, "Ada", "Lost", 10 + n, 0] for n in range(3)),
    ]
    assert gives("spread", saved(rows)) == {"Ada": 33, "Ben": -33}


@pytest.mark.parametrize(
    "heading", ["w/c {}/10", "Rd {}", "Week {} total", "{} Oct total", "{} Oct A"]
)
def test_a_weeks_points_are_never_taken_for_wins_or_for_one_game(gives, heading):
    rows = [["Name", *map(heading.format, (14, 21, 28))], *grid()[1:]]
    assert gives("points", saved(rows)) == SEASON


def test_the_names_may_stand_under_the_label_of_the_dates(gives):
    rows = ([at, player, *own] for at, (player, own) in enumerate(POINTS.items(), 1))
    assert gives("points", saved([["", "Played on", *NIGHTS], *rows])) == SEASON


def test_april_is_a_player_beside_whoever_brought_the_supper(gives):
    rows = dates_down("April", "Supper by")
    for row, more in zip(rows[1:], ([8, "Ada"], [3, "April"], [5, "Ada"]), strict=True):
        row += more
    assert gives("points", saved(rows)) == SEASON | {"April": 16}


def test_figures_among_the_players_are_never_dropped_unasked(gives):
    rows = dates_down()
    rows[0][3] = "Our Kitty"
    assert gives("points", saved(rows), questions=1)["Our Kitty"] == SEASON["Ben"]


def test_a_steady_player_and_a_fee_are_told_apart_by_asking(figures):
    rows = ([f"2026-09-{day:02}", day % 5 + 2, 6, day % 4 + 4] for day in range(1, 25, 3))
    book = saved([["Date", "Ada", "Cy", "Dot"], *rows])
    (asked,) = errors_of([book])
    assert figures(book, *asked["answers"][1]["options"])["Cy"]["points"] == 48


FOUR = {"Ada": (2, 0, 3), "Ben": (0, 2, 0), "Cy": (2, 2, 0), "Dot": (0, 0, 2)}
FOURS = {player: sum(own) for player, own in FOUR.items()}


def test_a_sum_after_each_nights_games_is_no_game(gives):
    upper = ["", NIGHTS[0], "", "", "", NIGHTS[1]]
    rows = ([player, *own, sum(own), *own[::-1], sum(own)] for player, own in FOUR.items())
    book = saved([upper, ["Name", *[1, 2, 3, "Sub"] * 2], *rows])
    assert gives("games", book) == dict.fromkeys(FOUR, 6)


def test_a_nights_games_may_be_listed_in_one_cell(gives):
    rows = ([who, " ".join(map(str, own)), "{} - {} {}".format(*own)] for who, own in FOUR.items())
    book = saved([["Name", *NIGHTS[:2]], *rows])
    assert gives("points", book) == {player: 2 * own for player, own in FOURS.items()}


def test_four_players_game_points_across_are_no_pairs(gives):
    rows = ([at + 1, *(own[at] for own in FOUR.values())] for at in range(3))
    assert gives("points", saved([["Game", *FOUR], *rows])) == FOURS


def test_a_forms_results_may_be_in_words(gives):
    rows = [
        ["Your name", "Which game?", "Who did you play?", "How did it go?", "Margin"],
        ["Ada", 1, "Ben", "Won with a skunk", 44],
        ["Ben", 1, "Ada", "Got skunked", 44],
        ["Ada", 2, "Ben", "Lost", 5],
        ["Ben", 2, "Ada", "Won", 5],
    ]
    assert gives("points", saved(rows)) == {"Ada": 3, "Ben": 2}


def test_whoever_has_no_tick_lost_every_game_if_only_that_balances(gives):
    rows = [["Ada", "W", "W", ""], ["Ben", "", "W", "W"], ["Cy", "W", "", "W"], ["Dot"]]
    assert gives("games", saved([["Player", "G1", "G2", "G3"], *rows])) == dict.fromkeys(FOUR, 3)


def test_a_week_beside_each_players_score_is_no_total(gives):
    rows = [["Player", "Week", "Score"], ["Ada", 3, 12], ["Ben", 2, 8], ["Cy", 4, 6], ["Dot", 2, 9]]
    assert gives("points", saved(rows)) == {"Ada": 12, "Ben": 8, "Cy": 6, "Dot": 9}


def test_what_is_brought_forward_may_equal_the_nights_beside_it(figures):
    rows = ([player, sum(own), *own] for player, own in POINTS.items())
    book = saved([["Player", "Brought forward", *NIGHTS], *rows])
    got = figures(book, "--accept", "summary-night")
    assert {player: row["points"] / 2 for player, row in got.items()} == SEASON


TALLY = [["Player", "G1", "G2", "G3"], *([player, *own] for player, own in FOUR.items())]


@pytest.mark.parametrize(
    "rows",
    [
        [*TALLY[:1], ["Ada", 2, 0, "lurch"], ["Ben", 0, 2, "lurched"], *TALLY[3:]],
        [TALLY[0], *([player, "✓", "✓", "✓" * (player < "C")] for player in FOUR)],
        [TALLY[0], ["Ada", 2, 0, "lurch"], TALLY[2], TALLY[3], ["Dot", 0, "lurched", 2]],
        [*grid(), [], ["Eve", "card to come"]],
        [[*row, most] for row, most in zip(dates_down(), ("Max", 12, 15, 18), strict=True)],
        [["Name", "B/F", *NIGHTS, "Total"], *([p, 9, *o, sum(o)] for p, o in POINTS.items())],
        [*dates_down(), ["17th Setp", *map(max, POINTS.values())]],
        [
            ["", "Ada", "Ben", "Cy"],
            ["Game 1", 121, 100, 95],
            ["Game 2", 99, 121, 110],
            ["Final", 120, 112, 101],
        ],
    ],
)
def test_what_only_looks_like_a_trimming_is_never_passed_over(rows):
    assert errors_of([saved(rows)])


@pytest.mark.parametrize(
    ("headings", "questions"),
    [("First week,Second week", 0), ("Comp 1,Comp 2", 0), ("Score 1,Score 2", 1)],
)
def test_each_of_two_nights_counts_beside_their_total(gives, headings, questions):
    rows = ([player, *own[:2], sum(own[:2])] for player, own in POINTS.items())
    book = saved([["Name", *headings.split(","), "Total"], *rows])
    assert gives("points", book, questions) == {p: sum(own[:2]) for p, own in POINTS.items()}


def test_a_night_that_has_only_its_total_is_not_lost_beside_others_games():
    upper = ["", NIGHTS[0], "", "", "", NIGHTS[1], "", "", "", NIGHTS[2]]
    rows = ([who, *own, sum(own), *own, sum(own), 9 - sum(own)] for who, own in FOUR.items())
    assert errors_of([saved([upper, ["Name", *["G1", "G2", "G3", "Total"] * 2, "Points"], *rows])])


def test_a_dash_is_a_loss_where_only_the_wins_have_figures(gives):
    rows = ([player, *(points or "-" for points in own)] for player, own in FOUR.items())
    assert gives("games", saved([TALLY[0], *rows])) == dict.fromkeys(FOUR, 3)


def test_rows_with_words_under_the_games_and_their_total_are_no_games(gives):
    rows = ([at + 1, *(own[at] for own in FOUR.values())] for at in range(3))
    feet = [["TOTAL", *FOURS.values()], ["Skunks", 1, 0, 0, 0], ["Toonie in", *"yyyy"]]
    assert gives("points", saved([["Game", *FOUR], *rows, *feet])) == FOURS


def test_this_weeks_figures_are_a_night_after_the_previous_ones(points):
    upper = ["", "Previous", "", "This Week", "", "Year to Date"]
    wins = {player: sum(map(bool, own)) for player, own in FOUR.items()}
    rows = ([p, 20, 43, wins[p], FOURS[p], 20 + wins[p], 43 + FOURS[p]] for p in FOUR)
    book = saved([upper, ["Name", *["Wins", "Points"] * 3], *rows])
    assert points(book) == {player: 43 + own for player, own in FOURS.items()}
    assert points(book, "--night", "last") == FOURS


def tonight(brought):
    rows = (
        [who, brought[who], *own, sum(own), brought[who] + sum(own)] for who, own in FOUR.items()
    )
    return [["Member", "B/F", 1, 2, 3, "Tonight", "C/F"], *rows]


BROUGHT = {"Ada": 30, "Ben": 41, "Cy": 22, "Dot": 35}


def test_what_is_brought_forward_counts_beside_one_nights_games(figures):
    book = saved([[NIGHTS[0]], [], *tonight(BROUGHT)])
    assert {who: row["points"] - FOURS[who] for who, row in figures(book).items()} == BROUGHT
    assert {who: row["points"] for who, row in figures(book, "--night", "last").items()} == FOURS


def test_what_one_tab_brings_forward_from_another_counts_once(gives):
    first = [TALLY[0], ["Ada", 2, 2, 2], ["Ben", 0, 0, 3], ["Cy", 3, 0, 0], ["Dot", 0, 2, 0]]
    brought = {"Ada": 6, "Ben": 3, "Cy": 3, "Dot": 2}
    book = saved({NIGHTS[0]: first, NIGHTS[1]: tonight(brought)})
    assert gives("points", book) == {who: brought[who] + FOURS[who] for who in FOUR}


def test_night_is_a_total_on_every_tab_if_it_adds_up_the_games(gives):
    def tab(way):
        rows = ([player, *own[::way], sum(own)] for player, own in FOUR.items())
        return [["Who", "1st", "2nd", "3rd", "Night"], *rows]

    second = tab(-1)
    second[1][0], second[2][0] = "Ben", "Ada"
    book = saved({NIGHTS[0]: tab(1), NIGHTS[1]: second})
    assert gives("nights", book) == dict.fromkeys(FOUR, 2)


def test_the_sums_so_far_may_be_of_just_one_night(gives):
    headings, first, *_ = dates_down()
    book = saved([headings, first, ["So far", *first[1:]]])
    assert gives("points", book) == {player: own[0] for player, own in POINTS.items()}


def test_a_final_under_the_total_is_a_game(gives):
    rows = ([at + 1, *(own[at] for own in FOUR.values())] for at in range(3))
    book = saved([["Game", *FOUR], *rows, ["TOTAL", *FOURS.values()], ["Final", 0, "", 3, ""]])
    assert gives("points", book) == FOURS | {"Cy": 7}


def test_a_cards_last_spread_may_be_the_sum_of_the_others(gives):
    def card(sign):
        return [["Game", "Spread"], *([at, sign * n] for at, n in enumerate((10, 15, 25), 1))]

    assert gives("spread", saved({"Ada": card(1), "Ben": card(-1)})) == {"Ada": 50, "Ben": -50}


def test_half_a_game_of_someone_called_bye_is_no_sit_out():
    rows = [["Winner", "Loser", "Peg"], ["Ada Bye", "Ben", 100], ["Ada Bye"], ["Cy", "Ben", 88]]
    assert [error["row"] for error in errors_of([saved(rows)])] == [3]
