"""One night of singles typed in every shape, with the figures that each shape can know."""

from typing import NamedTuple

from tests import invented, naive

ALL = ("games", "wins", "points", "spread", "pegs", "skunks_given")


class Shape(NamedTuple):
    typed: object
    """From games to rows."""
    known: tuple = ALL
    kept: str = "games"
    """`winners` where every win counts as a plain one."""


def _by_game(headings, cells):
    return lambda games: [headings, *(cells(g, g.winners[0], g.losers[0]) for g in games)]


def _by_player(headings, cells):
    def typed(games):
        cards = invented.cards_of(games)
        return [headings, *([p, *cells(f, cards[p])] for p, f in naive.night(games).items())]

    return typed


def _tally(entry, total=None):
    def typed(games):
        rounds = range(1, max(game.round for game in games) + 1)
        rows = [["Name", *(f"Game {number}" for number in rounds)]]
        for player, lines in invented.cards_of(games).items():
            own = {line[0]: entry(line) for line in lines}
            rows.append([player, *(own.get(number, "") for number in rounds)])
        if total:
            rows = [[*rows[0], total], *([*r, sum(c for c in r[1:] if c)] for r in rows[1:])]
        return rows

    return typed


def _names(won, lost, heading="{}"):
    def typed(games):
        players = list(invented.cards_of(games))
        rows = [["Round", *map(heading.format, players)]]
        for game in games:
            cells = {game.winners[0]: won, game.losers[0]: lost(game)}
            rows.append([game.round, *(cells.get(player, "") for player in players)])
        return rows

    return typed


def _own_lines(headings, cells):
    def typed(games):
        cards = invented.cards_of(games).items()
        return [headings, *([p, line[0], *cells(line)] for p, lines in cards for line in lines)]

    return typed


def _own_peg(line):
    return 121 if line[3] == "W" else line[4]


def _their_peg(line):
    return line[4] if line[3] == "W" else 121


def _plus_and_minus(lines):
    return [sum(max(line[6], 0) for line in lines), sum(max(-line[6], 0) for line in lines)]


PLAIN = ("games", "wins", "points")
SHAPES = {
    "games": Shape(invented.as_games),
    "scores": Shape(invented.as_scores),
    "cards": Shape(invented.as_cards),
    "totals": Shape(invented.as_totals),
    "grid": Shape(invented.as_grid, ("points",)),
    "winner and loser": Shape(
        _by_game(["Winner", "Loser"], lambda g, w, x: [w, x]), PLAIN, "winners"
    ),
    "an empty score": Shape(
        _by_game(["Winner", "Loser", "Loser's score"], lambda g, w, x: [w, x, ""]), PLAIN, "winners"
    ),
    "skunk ticks": Shape(
        _by_game(["Winner", "Loser", "Skunk"], lambda g, w, x: [w, x, "x" if g.peg <= 90 else ""]),
        (*PLAIN, "skunks_given"),
    ),
    "won by": Shape(_by_game(["Winner", "Loser", "Margin"], lambda g, w, x: [w, x, 121 - g.peg])),
    "online form": Shape(
        _by_game(
            ["Timestamp", "Player A", "Player B", "A Score", "B Score"],
            lambda g, w, x: [f"9/17/2026 19:{g.round:02}:05", x, w, g.peg, 121],
        )
    ),
    "points": Shape(_by_player(["Name", "Points"], lambda f, _: [f["points"]]), ("points",)),
    "pegs": Shape(_by_player(["Name", "Pegs"], lambda f, _: [f["pegs"]]), ("pegs",)),
    "wins, losses and skunks": Shape(
        _by_player(
            ["Name", "Wins", "Losses", "Skunks"],
            lambda f, _: [f["wins"], f["games"] - f["wins"], f["skunks_given"]],
        ),
        (*PLAIN, "skunks_given"),
    ),
    "wins and games": Shape(
        _by_player(["Name", "Played", "Wins"], lambda f, _: [f["games"], f["wins"]]),
        PLAIN,
        "winners",
    ),
    "plus and minus": Shape(
        _by_player(
            ["Name", "Game points", "Won", "Plus", "Minus"],
            lambda f, lines: [f["points"], f["wins"], *_plus_and_minus(lines)],
        ),
        ("wins", "points", "spread", "skunks_given"),
    ),
    "a card in a cell": Shape(
        _by_player(["Name", "Card"], lambda f, _: [f"{f['points']}/{f['wins']} {f['spread']:+}"]),
        ("wins", "points", "spread", "skunks_given"),
    ),
    "tally of pegs": Shape(_tally(_own_peg, "Total"), ("games", "wins", "pegs")),
    "tally of points": Shape(_tally(lambda line: line[5], "Total"), (*PLAIN, "skunks_given")),
    "tally of spreads": Shape(_tally(lambda line: line[6])),
    "tally of marks": Shape(_tally(lambda line: line[3]), PLAIN, "winners"),
    "names": Shape(_names(121, lambda game: game.peg)),
    "names and Score": Shape(_names(121, lambda game: game.peg, "{} Score")),
    "names and marks": Shape(_names("W", lambda game: "L"), PLAIN, "winners"),
    "own and their score": Shape(
        _own_lines(
            ["Player", "Round", "Score", "Opp", "Opp score"],
            lambda line: [_own_peg(line), line[2], _their_peg(line)],
        )
    ),
    "own score and opponent": Shape(
        _own_lines(["Player", "Round", "Score", "Opponent"], lambda line: [_own_peg(line), line[2]])
    ),
    "own score": Shape(
        _own_lines(["Player", "Round", "Score"], lambda line: [_own_peg(line)]),
        ("games", "wins", "pegs"),
    ),
}


def figures_known(shape, games):
    """Each player's true figures, with None for those that the shape cannot know."""
    true = naive.night(games, kept=shape.kept)
    return {
        p: {key: row[key] if key in shape.known else None for key in ALL} for p, row in true.items()
    }
