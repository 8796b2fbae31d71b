"""The columns of an empty sheet in each layout. Cards take their order from here too."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from cribsheets.core.rules import Rules

_WEEKS, _GAMES, _PLAYERS = 36, 8, 8

THIRD_PLAYER = ("Third player", "Third's score", "Player 3", "Score 3")


class EntryColumn(NamedTuple):
    """A column of an empty sheet to type into."""

    heading: str
    holds: Literal["name", "text", "date", "number", "spread", "won"]
    prompt: str
    limits: tuple[int, int] | None = None
    """A number outside these gets a warning from the spreadsheet."""


DATE = EntryColumn("Date", "date", "Type it once, like 2026-09-17. A blank repeats the date above.")
ROUND = EntryColumn(
    "Round", "number", "1 for the night's first round, and so on. May be left blank."
)
TABLE = EntryColumn("Table", "number", "The table's number. May be left blank.")
PLAYER = EntryColumn("Player", "name", "The name, spelt the same each week.")
FOR_PARTNERS = "For partners, type both: Ada & Ben"
ONLY_WITH_THREE = "Only at a table of three."
HANDS_AT_A_TABLE = "Who held 24, 28 or 29, like: Ada 24; Ben 29"
OWN_HANDS = "24, 28 or 29."
MOST_POINTS_A_NIGHT = 800


def remarks(rules: Rules, hands_prompt: str, marks: str) -> list[EntryColumn]:
    """The last columns of a template: Big hands, if the club notes them, and Note."""
    note = EntryColumn("Note", "text", f"Anything you like. To mark the row, type just {marks}.")
    if rules.big_hands:
        return [EntryColumn("Big hands", "text", hands_prompt), note]
    return [note]


def loser_score(rules: Rules) -> EntryColumn:
    highest = rules.game_to - 1
    prompt = f"Where the losing peg stopped, 0 to {highest}. If nobody went out, type unfinished."
    return EntryColumn("Loser's score", "number", prompt, (0, highest))


def _games(rules: Rules) -> list[EntryColumn]:
    peg, pairs, third = loser_score(rules), FOR_PARTNERS, ONLY_WITH_THREE
    return [
        DATE,
        ROUND,
        TABLE,
        EntryColumn("Winner", "name", f"Who went out first. {pairs}"),
        EntryColumn("Loser", "name", f"Who lost, or bye if the other sat out. {pairs}"),
        peg,
        EntryColumn("Third player", "name", f"{third} The other loser."),
        peg._replace(
            heading="Third's score", prompt=f"{third} Where the other loser's peg stopped."
        ),
        *remarks(rules, HANDS_AT_A_TABLE, "unfinished or playoff"),
    ]


def _scores(rules: Rules) -> list[EntryColumn]:
    end, pairs = rules.game_to, FOR_PARTNERS
    score = f"{end} or W for the winner; for a loser, where the peg stopped. Or type unfinished."
    return [
        DATE,
        ROUND,
        TABLE,
        EntryColumn("Player 1", "name", f"Who had seat 1. {pairs}"),
        EntryColumn("Score 1", "number", score, (0, end)),
        EntryColumn("Player 2", "name", f"Who had seat 2, or bye if the other sat out. {pairs}"),
        EntryColumn("Score 2", "number", score, (0, end)),
        EntryColumn("Player 3", "name", ONLY_WITH_THREE),
        EntryColumn("Score 3", "number", score, (0, end)),
        *remarks(rules, HANDS_AT_A_TABLE, "unfinished or playoff"),
    ]


def _cards(rules: Rules) -> list[EntryColumn]:
    end = rules.game_to
    opponent = EntryColumn(
        "Opponent", "name", "A name or a seat number, or bye for a round sat out."
    )
    points = EntryColumn(
        "Game points", "number", "As on the card: 0 for a loss.", (0, rules.double_skunk)
    )
    if rules.has_tournament_cards:
        line = [
            points,
            EntryColumn("+", "number", "The spread of a game that was won.", (1, end)),
            EntryColumn(
                "-", "number", "The spread of a game that was lost. It needs no sign.", (-end, end)
            ),
            opponent,
        ]
    else:
        line = [
            opponent,
            EntryColumn("Won", "won", "W for a win, L for a loss."),
            loser_score(rules),
            points,
            EntryColumn("Spread", "spread", "Plus for a win, minus for a loss.", (-end, end)),
        ]
    return [
        DATE,
        PLAYER._replace(prompt=f"{PLAYER.prompt} A blank repeats the name above."),
        EntryColumn("Seat", "number", "The seat on the card, if it has one. A blank repeats it."),
        EntryColumn("Game", "number", "The line of the card: 1, 2, 3 and so on."),
        *line,
        *remarks(rules, OWN_HANDS, "unfinished, playoff or ruling"),
    ]


def _totals(rules: Rules) -> list[EntryColumn]:
    most = MOST_POINTS_A_NIGHT
    games = EntryColumn("Games", "number", "How many games were played.", (0, 200))
    wins = EntryColumn("Wins", "number", "How many games were won.", (0, 200))
    points = EntryColumn("Game points", "number", "The total at the foot of the card.", (0, most))
    spread = EntryColumn("Spread", "spread", "The net spread: plus less minus, with its sign.")
    plus = EntryColumn("Plus", "number", "The spreads of the games won, added up.")
    if rules.has_tournament_cards:
        foot = [points, wins, spread, plus, games]
    else:
        foot = [wins, games, points, spread]
        ranked_on = (*rules.night_order, *rules.season_order)
        if "pegs" in ranked_on:
            foot.append(EntryColumn("Pegs", "number", "The player's own pegs, added up."))
        if "plus" in ranked_on:
            foot.append(plus)
    return [DATE, PLAYER, *foot, *remarks(rules, OWN_HANDS, "ruling")]


def _grid(rules: Rules) -> list[EntryColumn]:
    prompt = "That night's game points; blank if absent. You may type the date over the heading."
    weeks = [
        EntryColumn(f"Week {week}", "number", prompt, (0, MOST_POINTS_A_NIGHT))
        for week in range(1, _WEEKS + 1)
    ]
    return [PLAYER, *weeks]


def _tally(rules: Rules) -> list[EntryColumn]:
    end = rules.game_to
    prompt = f"Their own peg ({end} for a win), game points, spread, or W or L. Blank is no game."
    games = [
        EntryColumn(f"Game {number}", "number", prompt)
        for number in range(1, (rules.games_per_night or _GAMES) + 1)
    ]
    total = EntryColumn("Total", "number", "May be left blank. If it is typed, it is checked.")
    note = EntryColumn("Note", "text", "Anything you like.")
    hands = remarks(rules, OWN_HANDS, "")[:-1]
    return [DATE, PLAYER, *games, total, *hands, note]


def _names(rules: Rules, players: Sequence[str]) -> list[EntryColumn]:
    end = rules.game_to
    prompt = f"The score of the player named in the heading: {end} for a win, blank if not playing."
    # With "score" after it, a member who is called Winner or Table is not taken for that column.
    named = [f"{player} score" for player in players]
    unnamed = [f"Name {number}" for number in range(1, _PLAYERS + 1)]
    scores = [EntryColumn(heading, "number", prompt, (0, end)) for heading in named or unnamed]
    return [DATE, ROUND, *scores, *remarks(rules, HANDS_AT_A_TABLE, "unfinished or playoff")]


def entry_columns(layout: str, rules: Rules, players: Sequence[str] = ()) -> list[EntryColumn]:
    """A layout's columns in order. Where each player has one, there is one for each of these."""
    if layout == "names":
        return _names(rules, players)
    columns = {
        "games": _games,
        "scores": _scores,
        "cards": _cards,
        "totals": _totals,
        "grid": _grid,
        "tally": _tally,
    }
    return columns[layout](rules)


def headings(layout: str, rules: Rules, but: Collection[str]) -> list[str]:
    """A layout's headings in order, less those that a card leaves off."""
    return [one.heading for one in entry_columns(layout, rules) if one.heading not in but]
