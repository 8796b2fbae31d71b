"""What stands round the games: lists that name the sides, labelled lines, a word for a score."""

import openpyxl
import pytest

from tests.sheets.answering import errors_of

PLAYERS = ("Ada", "Ben", "Cy", "Dot", "Eve", "Flo")
GAMES = [(1, 2, 100), (3, 4, 80), (5, 6, 111), (1, 3, 95), (2, 5, 104), (6, 4, 118)]
SPREADS = {"Ada": 47, "Ben": -4, "Cy": 15, "Dot": -44, "Eve": -7, "Flo": -7}
HEADINGS = ["Round", "Player", "Score", "Player", "Score"]


def games_of(names):
    rows = enumerate(GAMES)
    return [[at // 3 + 1, names[a - 1], 121, names[b - 1], peg] for at, (a, b, peg) in rows]


@pytest.fixture
def read(figures, problems):
    """One figure of each player's, from a file that gets no message."""

    def read(file, figure="spread"):
        assert problems(file) == []
        return {name: row[figure] for name, row in figures(file).items()}

    return read


@pytest.mark.parametrize("fees", [[10] * 6, [10, 5, 10, 10, 5, 10]])
def test_a_list_with_fees_names_the_numbers_and_is_no_result(book, read, fees):
    listed = [
        ["Player #", "Name", "Put in"],
        *map(list, zip(range(1, 7), PLAYERS, fees, strict=True)),
    ]
    games = [["Round", "Player #", "Score", "Player #", "Score"], *games_of(range(1, 7))]
    assert read(book({"Door": listed, "Games": games})) == SPREADS


def test_a_list_with_one_figure_for_all_is_no_result(book, read):
    listed = [["Name", "Put in"], *([name, 10] for name in PLAYERS)]
    assert read(book({"Door": listed, "Games": [HEADINGS, *games_of(PLAYERS)]})) == SPREADS


def teams_night(partners):
    teams = ["Reds", "Blues", "Greens", "Golds", "Pinks", "Greys"]
    listed = map(list, zip(teams, PLAYERS, partners, strict=True))
    games = [["Round", "Team", "Score", "Team", "Score"], *games_of(teams)]
    return [["Team", "Player 1", "Player 2"], *listed, [], *games]


def test_each_tabs_list_of_teams_names_its_own_sides(book, read):
    partners = ["Gus", "Hal", "Ida", "Jo", "Kay", "Lou"]
    once = SPREADS | dict(zip(partners, SPREADS.values(), strict=True))
    assert read(book(teams_night(partners))) == once
    turned = dict(zip(partners[::-1], SPREADS.values(), strict=True))
    tabs = {"2026-09-03": teams_night(partners), "2026-09-10": teams_night(partners[::-1])}
    assert read(book(tabs)) == {name: own + turned.get(name, own) for name, own in once.items()}


@pytest.mark.parametrize(
    ("heading", "first"), [("Game", "They are two games"), ("Table", "It was typed twice")]
)
def test_like_rows_with_their_own_numbers_are_likelier_two_games(book, heading, first):
    games = [row[1:] for row in games_of(PLAYERS)]
    rows = [[at, *game] for at, game in enumerate([*games, games[0]], 1)]
    (asked,) = errors_of([book([[heading, *HEADINGS[1:]], *rows])])
    assert asked["code"] == "identical-rows"
    assert asked["answers"][0]["label"].startswith(first)


def test_games_across_under_their_numbers_and_their_dates(book, read):
    rows = [
        ["Game", 1, 2, 3, 4, "Won"],
        ["Date", *(f"2026-09-0{day}" for day in (1, 2, 3, 4))],
        ["Ada", 121, 100, 121, 121, 3],
        ["Ben", 80, 121, 115, 110, 1],
    ]
    assert read(book(rows)) == {"Ada": 37, "Ben": -37}


def test_labelled_lines_under_the_games_are_no_games(book, read, problems):
    games = [HEADINGS, *games_of(PLAYERS), []]
    assert read(book([*games, ["Door prize", "Ben"], ["High hand", "Dot (24)"]])) == SPREADS
    assert ("missing-name", "D9") in problems(book([*games, [3, "Ben"]]))
    assert read(book([*games, ["Extra", "Ben", 121, "Dot", 120]]))["Ben"] == SPREADS["Ben"] + 1


def test_aunt_peg_is_a_player_among_plain_names(book, read):
    rows = [["Ada", "Ben", "Aunt Peg"], [121, 100, None], [None, 121, 98], [110, None, 121]]
    assert read(book(rows)) == {"Ada": 21 - 11, "Ben": -21 + 23, "Aunt Peg": -23 + 11}


@pytest.mark.parametrize("seat_is", ["Seat:", "Seat #", None])
def test_a_card_on_a_tab_of_its_first_name_with_labelled_lines_under_it(book, read, seat_is):
    names, tabs = [f"{name} {name}son" for name in PLAYERS], {}
    for seat, name in enumerate(names, 1):
        lines = [
            [number, b, 3 if peg < 91 else 2, 121 - peg] if a == name else [number, a, 0, peg - 121]
            for number, a, _, b, peg in games_of(names)
            if name in (a, b)
        ]
        wins, spread = sum(line[3] > 0 for line in lines), sum(line[3] for line in lines)
        owner = ["Name:", name, None, seat_is, seat] if seat_is else []
        top = [owner, [], ["Game", "Opponent", "Points", "Spread"]]
        tabs[name.split()[0]] = [*top, *lines, [], ["Games won", wins], ["Net spread", spread]]
    assert read(book(tabs, "2026-09-03.xlsx")) == dict(zip(names, SPREADS.values(), strict=True))


@pytest.mark.parametrize("scores", [("w/o", None), (None, "w/o")])
def test_the_winners_name_says_which_way_a_walkover_went(book, read, scores):
    games = [[*game, game[1]] for game in games_of(PLAYERS)]
    last = [3, "Dot", scores[0], "Ada", scores[1], "Dot"]
    wins = read(book([[*HEADINGS, "Winner"], *games, last]), "wins")
    assert (wins["Dot"], wins["Ada"]) == (1, 2)


def test_a_winner_who_is_said_to_forfeit_is_an_error(book, problems):
    games = [[*game, game[1]] for game in games_of(PLAYERS)]
    last = [3, "Dot", "forfeit", "Ada", None, "Dot"]
    assert problems(book([[*HEADINGS, "Winner"], *games, last])) == [("no-winner", "B8")]


def test_a_game_that_nobody_won_may_be_noted_as_no_result(book, read):
    last = [3, "Dot", 103, "Ada", 97, "out of time - no result"]
    assert read(book([HEADINGS, *games_of(PLAYERS), last])) == SPREADS


def test_a_sign_in_list_with_a_pot_is_only_the_key(book, read):
    listed = [["Player #", "Name", "Paid"], *([at, name, 5] for at, name in enumerate(PLAYERS, 1))]
    games = [["Round", "Player #", "Score", "Player #", "Score"], *games_of(range(1, 7))]
    tabs = {"Sign In": [["Cribbage 2026-09-03"], *listed, [None, "Pot", 30]], "Games": games}
    assert read(book(tabs)) == SPREADS


@pytest.mark.parametrize(
    "row",
    [
        ["Bye", "Ada"],
        [3, "Ada", None, None, None, "had the bye this round"],
        [3, "Ada", "-", "-", "-", "sat out"],
    ],
)
@pytest.mark.parametrize("first", ["Round", "Table"])
def test_a_bye_may_be_said_anywhere_on_its_row(book, read, first, row):
    games = [[at, *game[1:]] for at, game in enumerate(games_of(PLAYERS), 4)]
    assert read(book([[first, *HEADINGS[1:], "Notes"], *games[:3], row, *games[3:]])) == SPREADS


@pytest.mark.parametrize(("score", "note"), [(121, "after her bye"), (None, "no bye")])
def test_a_mention_of_a_bye_hides_no_missing_name(book, problems, score, note):
    rows = [[*HEADINGS, "Notes"], *games_of(PLAYERS), [3, "Ada", score, None, None, note]]
    assert ("missing-name", "D8") in problems(book(rows))


@pytest.mark.parametrize("line", [[None, "A Grade champion: Ada"], [None, "Games won", 6]])
def test_a_line_that_sums_up_may_stand_among_the_names(book, read, line):
    games = games_of(PLAYERS)
    assert read(book([HEADINGS, *games[:3], line, [], HEADINGS, *games[3:]])) == SPREADS


@pytest.mark.parametrize("line", [[None, "Ann Champion"], [None, "Peg", 121]])
def test_half_a_game_does_not_sum_up(book, problems, line):
    games = games_of(PLAYERS)
    assert ("missing-name", "D5") in problems(book([HEADINGS, *games[:3], line, *games[3:]]))


def test_a_game_with_no_winner_may_say_why(book, read, problems):
    games = [["Who played", "Who won", "Notes"]]
    games += [[f"{a} vs {b}", a] for _, a, _, b, _ in games_of(PLAYERS)]
    wins = read(book([*games, ["Ada vs Dot", None, "never finished, bedtime"]]), "wins")
    assert (wins["Ada"], wins["Dot"]) == (2, 0)
    for note in ("bedtime", "not finished, but Dot won"):
        assert problems(book([*games, ["Ada vs Dot", None, note]])) == [("no-winner", "B8")]


@pytest.mark.parametrize("scores", [("w/o", None), (None, "w/o")])
def test_in_a_knockout_the_next_round_says_which_way_a_walkover_went(book, read, problems, scores):
    cup = [HEADINGS, [1, "Ada", 121, "Ben", 99], [1, "Cy", scores[0], "Dot", scores[1]]]
    cup += [[1, "Eve", 121, "Flo", 95], [2, "Ada", 121, "Dot", 100], [3, "Ada", 121, "Eve", 110]]
    wins = read(book(cup), "wins")
    assert (wins["Cy"], wins["Dot"]) == (0, 1)
    for name in ("Cy", "Ben"):
        found = problems(book([*cup, [4, "Ada", 121, name, 101]]))
        assert "no-winner" in dict(found)


def test_partners_may_be_stacked_beside_one_merged_score(book, here, read, problems):
    partners = ["Gus", "Hal", "Ida", "Jo", "Kay", "Lou"]
    rows = [HEADINGS]
    for upper, lower in zip(games_of(PLAYERS), games_of(partners), strict=True):
        rows += [upper, [None, lower[1], None, lower[3]]]
    name = book(rows)
    assert "not-played" in dict(problems(name))
    workbook = openpyxl.load_workbook(here / name)
    for top in range(2, len(rows), 2):
        for column in "ACE":
            workbook.active.merge_cells(f"{column}{top}:{column}{top + 1}")
    workbook.save(here / name)
    assert read(name) == SPREADS | dict(zip(partners, SPREADS.values(), strict=True))
