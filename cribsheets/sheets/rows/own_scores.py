"""Lines of cards that give the player's own score, with or without the opponent's."""

from collections import Counter
from collections.abc import Sequence

from cribsheets.model import Side
from cribsheets.names import together
from cribsheets.sheets.rows import sides, tallies
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import won_or_lost

HeldRow = tuple[Row, Side]
"""A row, and whose card it is on."""


def add_results(lines: Sequence[HeldRow]) -> None:
    """Give each row the Won and Loser's score that its scores come to.

    A winner who does not give the opponent's score takes it from the opponent's own line.
    """
    games = [(row, holders) for row, holders in lines if _is_a_game(row)]
    meetings: Counter[object] = Counter()
    pegs: dict[object, int] = {}
    wanting = []
    for row, holders in sorted(games, key=lambda held: (len(held[0].round()), held[0].round())):
        side, opponents = frozenset(holders + row.side("partner")), frozenset(row.side("opponent"))
        meetings[id(row.night), holders, side, opponents] += 1
        meeting = (
            id(row.night),
            side | opponents,
            meetings[id(row.night), holders, side, opponents],
        )
        won, peg = _result(row)
        row.cells["won"] = "W" if won else "L"
        if peg is None:
            wanting.append((row, (*meeting, opponents)))
        else:
            row.cells["peg"] = str(peg)
            pegs[*meeting, side] = peg
    for row, mirror in wanting:
        if mirror in pegs:
            row.cells["peg"] = str(pegs[mirror])
        elif not row.bad:
            found = "No line of the opponent's says where the losing peg stopped in this game."
            row.fail(
                "no-mirror",
                "opponent",
                found,
                "Add the missing line, or correct the name or a score.",
            )


def _is_a_game(row: Row) -> bool:
    is_foot = any(map(row.says_total, ("round", "opponent", "player")))
    has_a_word = any(map(row.says, ("opponent", "own_score", "their_score")))
    return not (is_foot or has_a_word or row.is_blank("own_score") or row.is_blank("opponent"))


def _result(row: Row) -> tuple[bool, int | None]:
    """Whether a line was won, and the losing peg if the line gives it."""
    game_to = row.game_to()
    own, theirs = sides.score(row, "own_score", game_to), sides.score(row, "their_score", game_to)
    won = own == game_to
    if won and theirs == game_to:
        found = f"Both sides reached {game_to}, but a game has one winner."
        row.fail("two-winners", "their_score", found, "Type where the losing peg stood.")
    elif not won and theirs not in (None, game_to):
        found = f"Nobody reached {game_to}: the line has {own} and {theirs}."
        row.fail("no-winner", "own_score", found, f"Type {game_to} for the winner.")
    elif won_or_lost(row.text("won")) not in (None, won):
        found = f"The result says {row.text('won')}, but the score is {own}."
        row.fail("line-disagrees", "won", found, "Look at the card, and correct one of them.")
    return won, theirs if won else own


def keep_as_tallies(lines: Sequence[HeldRow]) -> None:
    """With no opponents, each card is a player's entries and no more, as on a tally."""
    reader = lines[0][0].reader
    cards: dict[tuple[int, Side], list[Row]] = {}
    for row, holders in lines:
        if row.says_total("round") or row.says_total("player"):
            row.pass_over()
        else:
            cards.setdefault((id(row.night), holders), []).append(row)
    cells = (row.cells.get("own_score", "") for card in cards.values() for row in card)
    kind = tallies.entries_of(cells, reader.rules)
    totals = []
    for (_, holders), rows in cards.items():
        first, game_to = rows[0], rows[0].game_to()
        entries = [tallies.read_entry(row, "own_score", kind, game_to) for row in rows]
        _check_rounds(rows, holders)
        if any(row.bad for row in rows):
            first.night.lost_rows += 1
        elif any(entries):
            own = tallies.totals_of(first, holders, entries, kind, game_to)
            first.night.totals += own
            totals += own
        for row in rows:
            read_big_hands(row, holders, holders)
    if not reader.options.stored and (fault := tallies.no_winner(totals, kind)):
        reader.problems.append(fault)


def _check_rounds(rows: Sequence[Row], holders: Side) -> None:
    first: dict[str, Row] = {}
    for row in rows:
        if row.round() and first.setdefault(row.round(), row) is not row:
            other = first[row.round()].number
            found = f"{together(holders)} already has a game {row.round()}, at row {other}."
            row.fail(
                "twice-in-round",
                "round",
                found,
                "Correct the number or the name, or delete a line typed twice.",
            )
