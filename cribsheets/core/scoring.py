"""From the loser's peg to the result, game points and spread, and the nights that count."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from cribsheets.core.model import FULL_GAME, CardLine, Game, Kind, Line, Result, Side
from cribsheets.core.rules import Rules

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


class GameOutcome(NamedTuple):
    """What a game comes to for its winner. None is unknown."""

    result: Result | None
    points: int
    spread: int | None


def result_of(peg: int, game_to: int) -> Result:
    """A win, a skunk or a double skunk, by where the loser stopped."""
    spread = game_to - peg
    if spread <= _WIDEST_WIN:
        return Result.WIN
    return Result.DOUBLE_SKUNK if spread > _WIDEST_SKUNK and game_to == FULL_GAME else Result.SKUNK


def points_for(result: Result, rules: Rules) -> int:
    """The winner's game points."""
    if result is Result.WIN or rules.skunks == "bragging":
        return rules.win_points
    return rules.double_skunk if result is Result.DOUBLE_SKUNK else rules.skunk_points


@lru_cache(maxsize=32)
def bands(game_to: int, rules: Rules) -> tuple[Band, ...]:
    """Every result that a game of this length can have, the narrowest win first."""
    pegs: dict[Result, list[int]] = {}
    for peg in reversed(range(game_to)):
        pegs.setdefault(result_of(peg, game_to), []).append(peg)
    return tuple(
        Band(result, run[-1], run[0], points_for(result, rules)) for result, run in pegs.items()
    )


def outcome(pegs: tuple[int, ...], game_to: int, rules: Rules) -> tuple[Result, int, int]:
    """The result, and the winner's game points and spread. The higher peg decides a skunk."""
    result = result_of(max(pegs), game_to)
    return result, points_for(result, rules), game_to * len(pegs) - sum(pegs)


def game_outcome(game: Game, rules: Rules) -> GameOutcome:
    """The outcome of a game that was played, with or without its pegs, or forfeited."""
    if game.kind is Kind.FORFEIT:
        spread = rules.forfeit_spread * max(len(game.losers), 1)
        return GameOutcome(Result.WIN, rules.win_points, spread)
    if not game.pegs:
        return GameOutcome(game.result, points_for(game.result or Result.WIN, rules), None)
    return GameOutcome(*outcome(game.pegs, game.game_to, rules))


def card_figures(line: CardLine, rules: Rules) -> tuple[int, int, int]:
    """The game points, wins and spread of a card's line, taking it at its word."""
    won = line.says_won
    margin = 0 if line.peg is None else line.game_to - line.peg
    spread = (margin if won else -margin) if line.spread is None else line.spread
    earned = points_for(result_of(line.game_to - abs(spread), line.game_to), rules) if won else 0
    return earned if line.points is None else line.points, int(won), spread


def lines_of(
    game: Game, rules: Rules, rows: Mapping[str, Game | CardLine] | None = None
) -> list[Line]:
    """A line for each player in a game, the winners first.

    With `rows`, only those players have one, and each stands where that row was typed.
    """
    if game.kind is Kind.PLAYOFF:
        # It only orders players who are level, and adds nothing to anyone.
        return []
    lines = []
    for side, opponents, figures in _sides_of(game, rules):
        for player in side:
            if row := (game if rows is None else rows.get(player)):
                where = (row.source, row.row, game.kind, row.round)
                who = (player, partner_of(player, side), opponents)
                # The fields go by position, as naming them would double the time for every game.
                lines.append(Line._make(where + who + figures + (row.note,)))
    return lines


def partner_of(player: str, side: Side) -> str | None:
    """The other player of a side, if it has two."""
    return None if len(side) == 1 else side[1 - side.index(player)]


def _sides_of(game: Game, rules: Rules) -> Iterator[tuple[Side, Side, tuple[object, ...]]]:
    """Each side, its opponents, and the fields of its lines from `won` to `beaten`."""
    if game.kind is not Kind.PLAYED and game.kind is not Kind.FORFEIT:
        for side in game.sides:
            yield side, _opponents(game, side), (False, 0, 0, Result.WIN, 0, (), ())
        return
    result, points, spread = game_outcome(game, rules)
    winners, losers = game.winners, game.losers
    beaten = sum(losers, ())
    pegged = None if spread is None else game.game_to
    yield winners, beaten, (True, points, spread, result, pegged, game.pegs, beaten)
    for number, side in enumerate(losers):
        own_peg = game.pegs[number : number + 1]
        if game.kind is Kind.FORFEIT:
            # Nothing is pegged, or giving a game up would beat playing it where pegs rank.
            spread, pegged = -rules.forfeit_spread, 0
        elif own_peg:
            spread, pegged = own_peg[0] - game.game_to, own_peg[0]
        opponents = winners if len(losers) == 1 else _opponents(game, side)
        yield side, opponents, (False, 0, spread, result, pegged, own_peg, ())


def _opponents(game: Game, side: Side) -> Side:
    return tuple(player for player in game.players if player not in side)


def counting_nights(
    points: Mapping[int, int], rules: Rules, months: Collection[int] = ()
) -> set[int]:
    """The nights that count, given the game points of each. Of equal nights, the earlier does.

    Those that stand for whole `months` always count, and are not among the best nights.
    """
    nights = [night for night in points if night not in months]
    enough = [night for night in nights if points[night] >= rules.min_night_points]
    best_first = sorted(enough, key=lambda night: -points[night])
    return {*best_first[: rules.best_nights], *(night for night in points if night in months)}


def counted_points(nights: Iterable[int], rules: Rules, months: Iterable[int] = ()) -> int:
    """What a player's nights and whole months, each in game points, count for in the season."""
    whole_months = list(months)
    points = dict(enumerate([*whole_months, *nights]))
    return sum(points[at] for at in counting_nights(points, rules, range(len(whole_months))))


def limits_nights(rules: Rules) -> bool:
    """Whether some nights may not count towards the season."""
    return bool(rules.best_nights or rules.min_night_points)
