"""Ways of typing that come from paper and newsletters. Each gives the true figures, or stops."""

import pytest

PLAYERS = ("Ada", "Ben", "June", "Dot")
ROUNDS = (
    (("Ada", "Ben", 100), ("June", "Dot", 80)),
    (("June", "Ada", 113), ("Ben", "Dot", 95)),
    (("Ada", "Dot", 77), ("June", "Ben", 119)),
    (("Dot", "June", 104), ("Ada", "Ben", 92)),
    (("Ben", "Dot", 110), ("Ada", "June", 99)),
)
GAMES = [game for games in ROUNDS for game in games]
SENTENCES = [f"{winner} beat {loser} 121-{peg}" for winner, loser, peg in GAMES]


def earned(peg):
    return 3 if peg < 91 else 2


def card(player):
    """Each of a player's games: the opponent, both scores and the game points."""
    return [
        (loser, 121, peg, earned(peg)) if player == winner else (winner, peg, 121, 0)
        for winner, loser, peg in GAMES
        if player in (winner, loser)
    ]


TRUE = {
    player: (sum(line[3] for line in card(player)), sum(a - b for _, a, b, _ in card(player)))
    for player in PLAYERS
}


@pytest.fixture
def read(figures, problems):
    """Each player's game points and spread, from a file that gets no message."""

    def read(file):
        assert problems(file) == []
        return {name: (row["points"], row["spread"]) for name, row in figures(file).items()}

    return read


def lines_of(*texts):
    return [["Club news"], [], ["17 September 2026"], *([text] for text in texts)]


@pytest.mark.parametrize("remark", [" (skunk)", " - a lurch!", ", well played", " SKUNK", "*"])
def test_a_sentence_may_end_with_a_remark(book, read, remark):
    typed = [text + remark * (at % 3 == 0) for at, text in enumerate(SENTENCES)]
    assert read(book(lines_of(*typed))) == TRUE


@pytest.mark.parametrize(
    "form",
    [
        "3. {0} beat {1} by 121 to {2}",
        "Table 2: {1} {2} - 121 {0}",
        "{0} (121) beat {1} ({2})",
        "• {1} {2} lost to {0} 121",
    ],
)
def test_other_forms_of_sentence(book, read, form):
    assert read(book(lines_of(*(form.format(*game) for game in GAMES)))) == TRUE


@pytest.mark.parametrize("at", [0, 4, 10])
@pytest.mark.parametrize(
    "odd",
    [
        "Ada thrashed Dot 121-70",
        "Ada narrowly beat Dot 121-120",
        "Ada beat Dot",
        "Ada beat Dot by a dozen",
        "Ada beat Dot 112-70",
        "Eve saw off Flo 121-70",
        "Ada beat Dot 121-70, Ben beat June 121-99",
        "Ada beat Dot 121-70, Ben beat June",
        "Ada beat Dot 121-70 (does not count)",
    ],
)
def test_a_sentence_that_is_not_understood_stops(book, rows, odd, at):
    night = book(lines_of(*SENTENCES[:at], odd, *SENTENCES[at:]))
    assert [problem["row"] for problem in rows("check", night, status=1)] == [at + 4]


@pytest.mark.parametrize(("before", "cell"), [([], "A1"), (["2026-09-24"], "B1")])
def test_a_tab_of_sentences_that_are_not_understood_stops(book, problems, before, cell):
    odd = [*before, "Ada pipped Dot 121-120"]
    tabs = {"Week 1": [[text] for text in SENTENCES], "Week 2": [odd]}
    assert problems(book(tabs)) == [("stray-cell", cell)]


def test_a_game_in_a_note_under_a_table_is_asked_about(book, rows, figures):
    night = book([["Winner", "Loser", "Peg"], *GAMES, [], ["Late game: Dot beat Ada 121-99"]])
    (asked,) = rows("check", night, status=1)
    assert (asked["code"], asked["row"]) == ("stray-cell", 13)
    assert figures(night, *asked["answers"][0]["options"])["Dot"]["points"] == TRUE["Dot"][0]


def test_a_note_that_tells_of_no_game_passes(book, read):
    assert read(book(lines_of(*SENTENCES, "Thanks to Dot for the tea", "Games are to 121"))) == TRUE


@pytest.mark.parametrize("score", ["Pegs", "Holes", "Score"])
@pytest.mark.parametrize("points", ["Points", "Game points", None])
@pytest.mark.parametrize("gap", [[], [[]]])
def test_two_rows_for_a_game(book, read, score, points, gap):
    table = [["Date", "Table", "Name", score, points]]
    for at, (winner, loser, peg) in enumerate(GAMES):
        sides = [[winner, 121, points and earned(peg)], [loser, peg, points and 0]]
        first, second = sides[:: 1 if at % 3 else -1]
        table += [["2026-09-17", at % 2 + 1, *first], [None, None, *second], *gap]
    assert read(book(table)) == TRUE


CARD = ["Opponent", "My score", "Their score", "Points"]


@pytest.mark.parametrize("title", [None, "{}", "{}'s card", "Name: {}"])
def test_a_tab_for_a_player_who_is_called_as_a_month(book, read, title):
    tabs = {one: [[title and title.format(one)], CARD, *card(one)] for one in PLAYERS}
    assert read(book(tabs)) == TRUE


@pytest.mark.parametrize("first", [0, 1])
def test_a_caption_for_a_player_who_is_called_as_a_month(book, read, first):
    cards = ([[one], CARD[first:], *(line[first:] for line in card(one)), []] for one in PLAYERS)
    assert read(book([row for rows in cards for row in rows])) == TRUE


def test_tabs_for_months_are_not_players(book, read):
    headings = ["Winner", "Loser", "Peg"]
    assert read(book({"May": [headings, *GAMES[:4]], "June": [headings, *GAMES[4:]]})) == TRUE


@pytest.mark.parametrize(
    "pair",
    [
        ("G{} Pts", "G{} +/-"),
        ("Game {} Points", "Game {} Spread"),
        ("Pts - Game {}", "+/- - Game {}"),
        ("Rd {}: GP", "Rd {}: +/-"),
        ("G{}", "+/-"),
        ("Game {}", "Spread {}"),
        ("Pts {}", "+/- {}"),
        ("GP{}", "SP{}"),
        ("G{}_pts", "G{}_spread"),
    ],
)
def test_points_and_spread_under_each_game(book, read, pair):
    table = [["Name", *(one.format(game) for game in range(1, 6) for one in pair)]]
    for player in PLAYERS:
        table += [[player, *(n for _, a, b, points in card(player) for n in (points, a - b))]]
    assert read(book(table)) == TRUE


@pytest.mark.parametrize("word", ["Score", "Pegs", "Result"])
def test_every_numbered_column_is_a_game(book, figures, word):
    table = [["Name", *(f"{word} {game}" for game in range(1, 6))]]
    table += [[player, *(own for _, own, _, _ in card(player))] for player in PLAYERS]
    got = figures(book(table), "--accept", "pegs-or-wins")
    assert {name: (row["games"], row["pegs"]) for name, row in got.items()} == {
        player: (5, sum(line[1] for line in card(player))) for player in PLAYERS
    }


@pytest.mark.parametrize(
    "headings",
    [
        "Name,Week 1 Pts,Week 1 Wins,Week 2 Pts,Week 2 Wins",
        "Name,Pts 1,Wins 1,Pts 2,Wins 2",
        "Name,2026-09-10,Wins,2026-09-17,Wins",
    ],
)
def test_points_and_wins_under_each_week(sheet, figures, headings):
    got = figures(sheet(headings, "Ada,9,4,6,3", "Ben,4,2,7,3"))
    assert [(row["points"], row["wins"]) for row in got.values()] == [(15, 7), (11, 5)]


@pytest.mark.parametrize("ditto", ['"', "''", "〃", "ditto", "do."])
def test_a_ditto_mark_repeats_the_label_above(book, read, ditto):
    games = [["Date", "Round", "Winner", "Loser", "Peg"]]
    for number, (first, second) in enumerate(ROUNDS, 1):
        games += [["2026-09-17" if number == 1 else ditto, number, *first], [ditto, ditto, *second]]
    assert read(book(games)) == TRUE
    lines = ([ditto if at else one, *line] for one in PLAYERS for at, line in enumerate(card(one)))
    assert read(book([["Player", *CARD], *lines])) == TRUE


def test_a_ditto_mark_under_no_name_is_an_error(book, problems):
    night = book([["Winner", "Loser", "Peg"], ["ditto", "Ben", 99], *GAMES])
    assert problems(night) == [("missing-name", "A2")]


def test_game_points_show_that_a_column_is_the_margin(book, read):
    games = ([winner, loser, 121 - peg, earned(peg)] for winner, loser, peg in GAMES)
    assert read(book([["Winner", "Loser", "Left to go", "Pts"], *games])) == TRUE


@pytest.mark.parametrize("heading", ["Player no", "Member number", "ID"])
def test_games_by_the_numbers_of_a_list_on_another_tab(book, read, heading):
    number = {player: at for at, player in enumerate(PLAYERS, 11)}
    games = [[heading, "Score", heading, "Score"]]
    for at, (winner, loser, peg) in enumerate(GAMES):
        won, lost = [number[winner], 121], [number[loser], peg]
        games.append(won + lost if at % 2 else lost + won)
    members = [["No", "Name"], *([at, player] for player, at in number.items())]
    assert read(book({"Games": games, "Members": members})) == TRUE


def test_opponents_keep_their_numbers_on_a_night_that_others_miss(book, figures, problems):
    nights = {
        "2026-09-10": (("Ada", "Ben", 100), ("Cy", "Dot", 80), ("Eve", "Flo", 111)),
        "2026-09-17": (("Eve", "Cy", 95), ("Dot", "Flo", 70)),
    }
    players = ["Ada", "Ben", "Cy", "Dot", "Eve", "Flo"]
    table = [["Date", "Player", "Game", "Opponent", "Game points", "Spread"]]
    for date, games in nights.items():
        lines = {won: [players.index(lost) + 1, earned(peg), 121 - peg] for won, lost, peg in games}
        lines |= {lost: [players.index(won) + 1, 0, peg - 121] for won, lost, peg in games}
        table += [[date, player, 1, *lines[player]] for player in sorted(lines)]
    assert problems(book(table)) == []
    spreads = {name: row["spread"] for name, row in figures(book(table)).items()}
    assert spreads == {"Ada": 21, "Ben": -21, "Cy": 15, "Dot": 10, "Eve": 36, "Flo": -61}
