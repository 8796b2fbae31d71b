"""From the loser's peg to the result, the game points and the spread."""

from typing import NamedTuple

from cribsheets.best_nights import counted_points as counted_points
from cribsheets.model import CardLine, Game, Kind, Line, Result
from cribsheets.rules import Rules

BIG_HANDS = (24, 28, 29)
_WIDEST_WIN = 30
_WIDEST_SKUNK = 60
"""Spreads beyond these are a skunk and, in a game to 121, a double skunk."""


class Band(NamedTuple):
    """The pegs that give one result."""

    result: Result
    lowest_peg: int
    highest_peg: int
    points: int


def result_of(peg: int, game_to: int) -> Result:
    spread = game_to - peg
    if spread <= _WIDEST_WIN:
        return Result.WIN
    return Result.DOUBLE_SKUNK if spread > _WIDEST_SKUNK and game_to == 121 else Result.SKUNK


def points_for(result: Result, rules: Rules) -> int:
    if result is Result.WIN or rules.skunks == "bragging":
        return rules.win_points
    return rules.double_skunk if result is Result.DOUBLE_SKUNK else rules.skunk_points


def bands(game_to: int, rules: Rules) -> list[Band]:
    """Every result that a game of this length can have, the narrowest win first."""
    pegs: dict[Result, list[int]] = {}
    for peg in reversed(range(game_to)):
        pegs.setdefault(result_of(peg, game_to), []).append(peg)
    return [
        Band(result, run[-1], run[0], points_for(result, rules)) for result, run in pegs.items()
    ]


def outcome(pegs: tuple[int, ...], game_to: int, rules: Rules) -> tuple[Result, int, int]:
    """The result, and the winner's game points and spread. The higher peg decides a skunk."""
    result = result_of(max(pegs), game_to)
    return result, points_for(result, rules), game_to * len(pegs) - sum(pegs)


def card_figures(line: CardLine, rules: Rules) -> tuple[int, int, int]:
    """The game points, wins and spread of a card's line, taking it at its word."""
    won = bool(line.points) if line.won is None else line.won
    margin = 0 if line.peg is None else line.game_to - line.peg
    spread = (margin if won else -margin) if line.spread is None else line.spread
    earned = points_for(result_of(line.game_to - abs(spread), line.game_to), rules) if won else 0
    return earned if line.points is None else line.points, int(won), spread


def lines_of(game: Game, rules: Rules) -> list[Line]:
    """A line for each player in a game. A playoff gives none: it adds nothing to anyone."""
    if game.kind is not Kind.PLAYED:
        return [] if game.kind is Kind.PLAYOFF else _empty_lines(game)
    source, row, kind, round_, _, _, _, pegs, game_to, note, _ = game
    winners, losers = game.winners, game.losers
    beaten = sum(losers, ())
    result, points, spread = outcome(pegs, game_to, rules)
    lines = []
    for player in winners:
        who = (source, row, kind, round_, player, partner_of(player, winners), beaten)
        lines.append(Line(*who, True, points, spread, result, game_to, pegs, beaten, note))
    for side, peg in zip(losers, pegs, strict=True):
        against = winners if len(losers) == 1 else _others(game, side)
        for player in side:
            who = (source, row, kind, round_, player, partner_of(player, side), against)
            lines.append(Line(*who, False, 0, peg - game_to, result, peg, (peg,), (), note))
    return lines


def partner_of(player: str, side: tuple[str, ...]) -> str | None:
    return None if len(side) == 1 else side[1 - side.index(player)]


def _others(game: Game, side: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(player for player in game.players if player not in side)


def _empty_lines(game: Game) -> list[Line]:
    return [
        Line(
            game.source, game.row, game.kind, game.round, player, partner_of(player, side),
            _others(game, side), False, 0, 0, Result.WIN, 0, (), (), game.note,
        )
        for side in game.sides
        for player in side
    ]  # fmt: skip
