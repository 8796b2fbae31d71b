"""A game from every side's score: whoever reached the end has won."""

from collections.abc import Mapping, Sequence

from cribsheets.model import FULL_GAME, SHORT_GAME, Kind, Side
from cribsheets.problems import answer, counted, error, listed
from cribsheets.sheets.rows import sides
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import won_or_lost

Scores = Mapping[str, int | None]
"""Each side's, by its column, in the order of the sides."""


def keep(row: Row, kind: Kind, at_table: Sequence[Side], scores: Scores, game_to: int) -> None:
    """Add a row's game to its night, if exactly one side reached the end."""
    winner = None if row.bad else _winner(row, scores, game_to)
    losing = [column for at, column in enumerate(scores) if at != winner]
    just_lost = all(won_or_lost(row.text(column)) is False for column in losing)
    needs_no_pegs = just_lost or (kind is Kind.PLAYOFF and None in scores.values())
    pegs: tuple[int, ...] = ()
    if not row.bad and not needs_no_pegs:
        for column in losing:
            sides.check_peg(row, column, scores[column], game_to)
        pegs = tuple(scores[column] or 0 for column in losing)
    sides.keep(row, kind, at_table, winner, pegs, game_to)


def _winner(row: Row, scores: Scores, game_to: int) -> int | None:
    columns = list(scores)
    winners = [column for column in columns if scores[column] == game_to]
    if len(winners) == 1:
        return columns.index(winners[0])
    if winners:
        found = f"More than one side reached {game_to}, but a game has one winner."
        row.fail("two-winners", winners[1], found, "Type where each losing peg stood.")
    else:
        blank = [column for column in columns if scores[column] is None]
        highest = max(columns, key=lambda column: scores[column] or 0)
        _no_winner(row, blank[0] if blank else highest, columns, game_to)
    return None


def _no_winner(row: Row, column: str, columns: Sequence[str], game_to: int) -> None:
    typed = listed(row.text(name) for name in columns if row.text(name))
    found = f"Nobody reached {game_to}: the row has {typed}."
    remedy = f"Type {game_to} or W for the winner, or unfinished if the game was given up."
    row.fail("no-winner", column, found, remedy)


def looks_short(scores: Sequence[int | None], game_to: int) -> bool:
    """Whether a game that should go to 121 was won at 61."""
    return game_to == FULL_GAME and max(score or 0 for score in scores) == SHORT_GAME


def report_short_games(rows: Sequence[Row], columns: Sequence[str]) -> None:
    """A whole night of games won at 61 is one slip, not one a row."""
    by_night: dict[int, list[Row]] = {}
    for row in rows:
        by_night.setdefault(id(row.night), []).append(row)
    for short in by_night.values():
        first = short[0]
        first.night.lost_rows += len(short)
        if len(short) > 1 and not any(game.kind is Kind.PLAYED for game in first.night.games):
            found = (
                f"All {counted(len(short), 'game')} of this night end at 61, but the rules say 121."
            )
            remedy = "If they were short games, add a Game to column."
            all_short = answer("They were short games", game_to=SHORT_GAME)
            first.reader.problems.append(
                error("short-games", first.place(), found, remedy, all_short)
            )
            continue
        for row in short:
            won_at = next(column for column in columns if row.label(column) == str(SHORT_GAME))
            _no_winner(row, won_at, columns, FULL_GAME)
