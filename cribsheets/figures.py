"""A player's figures: what each game or total adds to them, and how they add up."""

from collections.abc import Iterable
from typing import NamedTuple

from cribsheets.model import COUNTED, CardLine, CardTotal, Kind, Line, Result
from cribsheets.rules import Rules
from cribsheets.scoring import bands, card_figures


class Figures(NamedTuple):
    """None is unknown."""

    games: int | None = 0
    wins: int | None = 0
    points: int | None = 0
    spread: int | None = 0
    plus: int | None = 0
    minus: int | None = 0
    pegs: int | None = 0
    skunks_given: int | None = 0
    skunks_taken: int | None = 0


def added(parts: Iterable[Figures]) -> Figures:
    """The sums, each of which is unknown if any of its parts is."""
    columns = zip(*parts, strict=True)
    return Figures(*(None if None in column else sum(column) for column in columns))


def of_line(line: Line) -> Figures:
    """What a checked line adds."""
    if line.kind not in COUNTED:
        return Figures()
    skunks = int(line.result is not Result.WIN)
    return Figures(
        games=1,
        wins=int(line.won),
        points=line.points,
        spread=line.spread,
        plus=max(line.spread, 0) if line.won else 0,
        minus=max(-line.spread, 0),
        pegs=line.pegged,
        skunks_given=skunks if line.won else 0,
        skunks_taken=0 if line.won else skunks,
    )


def of_game(points: int, won: bool, spread: int) -> Figures:
    """What a game adds, where only these three are known of it."""
    return Figures(1, int(won), points, spread, max(spread, 0), max(-spread, 0), None, None, None)


def of_card_line(line: CardLine, rules: Rules) -> Figures:
    """What a line adds if it is taken at its word, before it is checked."""
    if line.kind not in COUNTED:
        return Figures()
    points, wins, spread = card_figures(line, rules)
    return of_game(points, bool(wins), spread)


def of_total(total: CardTotal, rules: Rules) -> Figures:
    """What a total adds: the figures that were typed, and those that follow from them."""
    return Figures(
        games=total.games,
        wins=total.wins,
        points=total.points,
        spread=total.spread,
        plus=total.plus,
        minus=total.minus,
        pegs=_pegs(total),
        skunks_given=_skunks_given(total, rules),
        skunks_taken=None,
    )


def _pegs(total: CardTotal) -> int | None:
    """A full game's length for each game, less what the losses fell short by."""
    if total.games is None or total.plus is None or total.spread is None:
        return None
    return total.games * total.game_to - (total.plus - total.spread)


def _skunks_given(total: CardTotal, rules: Rules) -> int | None:
    """The game points give the skunks away only where every skunk earns one more."""
    if total.wins is None or total.points is None or total.kind is Kind.RULING:
        return None
    one_more = all(band.points == 3 for band in bands(total.game_to, rules)[1:])
    return total.points - 2 * total.wins if one_more else None
