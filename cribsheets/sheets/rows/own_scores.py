"""Lines of cards that give the player's own score, with or without the opponent's."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cribsheets.model import Side
from cribsheets.names import alphabetical, together
from cribsheets.problems import signed
from cribsheets.sheets.rows import sides, tallies
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import won_or_lost

HeldRow = tuple[Row, Side]
"""A row, and whose card it is on."""


class _Meeting(NamedTuple):
    """One side's part in a game, by which the other side's line can find it."""

    night: int
    side: frozenset[str]
    opponents: frozenset[str]
    number: int
    """Which of the night's games between these sides it is."""

    def mirrored(self) -> "_Meeting":
        return self._replace(side=self.opponents, opponents=self.side)


def with_results(lines: Sequence[HeldRow]) -> list[HeldRow]:
    """The lines, each with the Won and Loser's score that its scores come to.

    A winner who does not give the opponent's score takes it from the opponent's own line.
    """
    meetings = _meetings([(row, holders) for row, holders in lines if _is_a_game(row)])
    results = {row: _result(row) for row in meetings}
    pegs = {meetings[row]: peg for row, (_, peg) in results.items() if peg is not None}
    read_as = {}
    for row, (won, own_peg) in results.items():
        peg = pegs.get(meetings[row].mirrored()) if own_peg is None else own_peg
        if peg is None and not row.bad:
            found = "No line of the opponent's says where the losing peg stopped in this game."
            remedy = "Add the missing line, or correct the name or a score."
            row.fail("no-mirror", "opponent", found, remedy)
        read_as[row] = row.read_as(
            {"won": "W" if won else "L", "peg": "" if peg is None else str(peg)}
        )
    return [(read_as.get(row, row), holders) for row, holders in lines]


def _meetings(games: Sequence[HeldRow]) -> dict[Row, _Meeting]:
    times_met: Counter[tuple[Side, _Meeting]] = Counter()
    meetings = {}
    for row, holders in sorted(games, key=lambda held: alphabetical(held[0].round())):
        side, opponents = holders + row.side("partner"), row.side("opponent")
        meeting = _Meeting(id(row.night), frozenset(side), frozenset(opponents), number=0)
        times_met[holders, meeting] += 1
        meetings[row] = meeting._replace(number=times_met[holders, meeting])
    return meetings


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
            line = _as_a_spread(row) if reader.has_figures("their_score") else row
            cards.setdefault((id(row.night), holders), []).append(line)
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
    reader.problems.extend(tallies.doubts(totals, kind, reader.options))


def _as_a_spread(row: Row) -> Row:
    """A line that gives both scores, with the spread in place of the player's own."""
    if row.is_blank("own_score") or row.says("own_score"):
        return row
    won, peg = _result(row)
    if peg is None and not row.bad:
        found = "The opponent's score is blank, so the game has no spread."
        row.fail("missing-score", "their_score", found, "Type where the losing peg stood.")
    margin = row.game_to() - (peg or 0)
    return row.read_as({"own_score": signed(margin if won else -margin)})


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
