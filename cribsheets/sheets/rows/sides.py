"""What the two layouts with a game on each row have in common: its sides and its pegs."""

from collections.abc import Sequence

from cribsheets.model import Game, Kind, Side
from cribsheets.problems import listed
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import plain

_MOST_PAST_THE_END = 28
"""A hand of 29, counted from the last hole but one."""


def is_not_a_game(row: Row) -> bool:
    """A row of sums, or one that only notes a big hand."""
    layout = row.reader.columns
    if "big_hands" in row.cells and row.cells.keys().isdisjoint((*layout.names, *layout.figures)):
        read_big_hands(row, ())
        return True
    return row.says_total(layout.names[0]) and layout.names[1] not in row.cells


def side_with_partner(row: Row, column: str, partner_column: str) -> Side:
    side = row.side(column)
    if partner_column not in row.cells or not side:
        return side
    side += tuple(name for name in row.side(partner_column) if name not in side[1:])
    if len(side) > 2:
        found = f"{listed(side)} are on one side, but a side has one or two players."
        row.fail("uneven-sides", partner_column, found, "Name each partner once.")
    return side[:2]


def check_sides(row: Row, sides: Sequence[Side], columns: Sequence[str]) -> None:
    """Everyone is named, once, and the sides make a game of two, three or four."""
    if row.bad:
        return
    seen: set[str] = set()
    for side, column in zip(sides, columns, strict=False):
        if not side:
            remedy = "Type the player's name. For a sit-out, type bye in place of the opponent."
            row.fail("missing-name", column, f"{row.title(column)} has no name.", remedy)
            return
        for player in side:
            if player in seen:
                found = f"{player} is named twice in this game."
                row.fail("both-sides", column, found, "Correct one of the names.")
                return
            seen.add(player)
    if len(seen) > len(sides) > 1 and (len(seen), len(sides)) != (4, 2):
        found = f"This game has sides of {listed(map(len, sides))}."
        remedy = "A game is one against one, two against two, or three each for themselves."
        short = min(range(len(sides)), key=lambda at: len(sides[at]))
        row.fail("uneven-sides", columns[short], found, remedy)


def check_peg(row: Row, column: str, peg: int | None, game_to: int) -> None:
    if peg is None:
        found = f"{row.title(column)} is blank, so the game has no result."
        remedy = "Type where the losing peg stood, or unfinished if the game was given up."
        row.fail("missing-score", column, found, remedy)
    elif peg >= game_to:
        row.fail(
            "loser-reached-game",
            column,
            f"The loser's score is {peg}, but a loser's peg stops between 0 and {game_to - 1}.",
            f"Type where the losing peg stood. The winner's {game_to} is not needed.",
        )
    elif peg < 0:
        found = f"The loser's score is {peg}, but a peg stops between 0 and {game_to - 1}."
        row.fail("impossible-score", column, found, "Type where the peg stood, not the spread.")


def score(row: Row, column: str, game_to: int, needed: bool = True) -> int | None:
    """A side's score, where W is the game's length, and so is a count that ran just past it."""
    word = plain(row.text(column)) if not row.text(column).isdigit() else ""
    if word in ("w", "win", "won", "l", "lost", "loss"):
        return game_to if word.startswith("w") else None
    figure = row.figure(column, needed)
    if figure is None or figure <= game_to:
        return figure
    found = f"{row.title(column)} is {figure}, but the game ends at {game_to}."
    if figure > game_to + _MOST_PAST_THE_END:
        row.fail("impossible-score", column, found, "Correct the score, or the game's length.")
    else:
        row.warn("past-the-end", column, f"{found} It is read as {game_to}.", f"Type {game_to}.")
    return game_to


def read_sit_out(row: Row, game_to: int) -> bool:
    """If a row says bye, keep the sit-out of whoever it names."""
    if not row.has_words:
        return False
    layout = row.reader.columns
    byes = [
        column
        for column in (*layout.names[:2], *layout.figures)
        if row.says(column) is Kind.SAT_OUT
    ]
    named = [c for c in layout.names[:2] if c not in byes and not row.is_blank(c)]
    if not byes or len(named) > 1:
        return False
    column = named[0] if named else layout.names[0]
    sides = [side_with_partner(row, column, f"{column}_partner") if named else ()]
    check_sides(row, sides, [column])
    if any(row.label(c).isdigit() and row.label(c) != "0" for c in layout.figures):
        found = "A sit-out is no game, so the score on this row earns nothing."
        row.warn("sit-out-score", None, found, "Delete the score, or name the opponent.")
    keep(row, Kind.SAT_OUT, sides, None, (), game_to)
    return True


def keep(
    row: Row,
    kind: Kind,
    sides: Sequence[Side],
    winner: int | None,
    pegs: tuple[int, ...],
    game_to: int,
) -> None:
    if "big_hands" in row.cells and not row.bad:
        read_big_hands(row, sum(sides, ()))
    if row.bad:
        row.night.lost_rows += 1
        return
    where = (row.reader.source, row.number, kind, row.round(), row.label("table"))
    row.night.games.append(Game(*where, tuple(sides), winner, pegs, game_to, row.text("note")))
