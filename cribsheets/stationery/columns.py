"""The columns of each entry sheet. Cards take their order from here, so the two always agree."""

from typing import Literal, NamedTuple

from cribsheets.rules import Rules

THIRD_PLAYER = ("Third player", "Third's score", "Player 3", "Score 3")
_GRID_WEEKS = 36


class Column(NamedTuple):
    heading: str
    holds: Literal["name", "text", "date", "number", "spread", "won"]
    prompt: str
    limits: tuple[int, int] | None = None
    """A number outside these gets a warning from the spreadsheet."""


def headings(layout: str, rules: Rules, partners: bool = False) -> list[str]:
    if layout == "grid":
        return ["Player", *(f"Week {week}" for week in range(1, _GRID_WEEKS + 1))]
    against = ["Opponent", "Partner"] if partners else ["Opponent"]
    if rules.preset == "acc":
        line = ["Game points", "+", "-", *against]
        foot = ["Game points", "Wins", "Spread", "Plus", "Games"]
    else:
        line = [*against, "Won", "Loser's score", "Game points", "Spread"]
        foot = ["Wins", "Games", "Game points", "Spread"]
        foot += ["Plus"] * bool({"plus", "pegs"} & {*rules.night_order, *rules.season_order})
    own = {
        "games": ["Round", "Table", "Winner", "Loser", "Loser's score", *THIRD_PLAYER[:2]],
        "scores": ["Round", "Table", "Player 1", "Score 1", "Player 2", "Score 2"],
        "cards": ["Player", "Seat", "Game", *line],
        "totals": ["Player", *foot],
    }
    own["scores"] += THIRD_PLAYER[2:]
    return ["Date", *own[layout], *["Big hands"] * rules.big_hands, "Note"]


def columns(layout: str, rules: Rules) -> list[Column]:
    known = {column.heading: column for column in (*_shared(layout), *_own(layout, rules))}
    week = "That night's game points; blank if absent. You may type the date over the heading."
    return [
        known.get(heading) or Column(heading, "number", week, (0, 800))
        for heading in headings(layout, rules)
    ]


def _shared(layout: str) -> list[Column]:
    of_a_table = layout in ("games", "scores")
    hands = "Who held 24, 28 or 29, like: Ada 24; Ben 29" if of_a_table else "24, 28 or 29."
    again = "A blank repeats the name above." if layout == "cards" else ""
    marks = {"cards": "unfinished, playoff or ruling", "totals": "ruling"}
    return [
        Column("Date", "date", "Type it once, like 2026-09-17. A blank repeats the date above."),
        Column("Round", "number", "1 for the night's first round, and so on. May be left blank."),
        Column("Table", "number", "The table's number. May be left blank."),
        Column("Player", "name", f"The name, spelt the same each week. {again}".strip()),
        Column("Big hands", "text", hands),
        Column(
            "Note",
            "text",
            f"Anything you like. To mark the row, type just "
            f"{marks.get(layout, 'unfinished or playoff')}.",
        ),
    ]


def _own(layout: str, rules: Rules) -> list[Column]:
    end = rules.game_to
    peg, pair = (0, end - 1), "For partners, type both: Ada & Ben"
    stopped = f"Where the losing peg stopped, 0 to {end - 1}. If nobody went out, type unfinished."
    score = f"{end} or W for the winner; for a loser, where the peg stopped. Or type unfinished."
    third = "Only at a table of three."
    if layout == "totals":
        return [
            Column("Games", "number", "How many games were played.", (0, 200)),
            Column("Wins", "number", "How many games were won.", (0, 200)),
            Column("Game points", "number", "The total at the foot of the card.", (0, 800)),
            Column("Spread", "spread", "The net spread: plus less minus, with its sign."),
            Column("Plus", "number", "The spreads of the games won, added up."),
        ]
    return [
        Column("Winner", "name", f"Who went out first. {pair}"),
        Column("Loser", "name", f"Who lost, or bye if the other sat out. {pair}"),
        Column("Loser's score", "number", stopped, peg),
        Column("Third player", "name", f"{third} The other loser."),
        Column("Third's score", "number", f"{third} Where the other loser's peg stopped.", peg),
        Column("Player 1", "name", f"Who had seat 1. {pair}"),
        Column("Player 2", "name", f"Who had seat 2, or bye if the other sat out. {pair}"),
        Column("Player 3", "name", third),
        *(Column(f"Score {seat}", "number", score, (0, end)) for seat in (1, 2, 3)),
        Column("Seat", "number", "The seat on the card, if it has one. A blank repeats it."),
        Column("Game", "number", "The line of the card: 1, 2, 3 and so on."),
        Column("Opponent", "name", "A name or a seat number, or bye for a round sat out."),
        Column("Won", "won", "W for a win, L for a loss."),
        Column("Game points", "number", "As on the card: 0 for a loss.", (0, rules.double_skunk)),
        Column("Spread", "spread", "Plus for a win, minus for a loss.", (-end, end)),
        Column("+", "number", "The spread of a game that was won.", (1, end)),
        Column("-", "number", "The spread of a game that was lost. It needs no sign.", (-end, end)),
    ]
