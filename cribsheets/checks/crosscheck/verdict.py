"""Which cell is wrong, when a game's lines do not all agree with one peg.

Each result that the lines suggest is tried. The one that leaves the fewest things to explain
(cells, cards' totals, the room's sum) is taken for the truth, and the slip is what it denies.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cribsheets.model import CardLine
from cribsheets.names import together
from cribsheets.problems import Place, Problem, listed, row_error, signed
from cribsheets.rules import Rules
from cribsheets.scoring import points_for, result_of


class Truth(NamedTuple):
    """A game's result, as one side had it."""

    won: bool
    margin: int

    @property
    def spread(self) -> int:
        return self.margin if self.won else -self.margin

    def points(self, game_to: int, rules: Rules) -> int:
        return points_for(result_of(game_to - self.margin, game_to), rules) if self.won else 0

    def on(self, line: CardLine, first: CardLine) -> "Truth":
        """The first line's result, as this line's side had it."""
        return self if line.holders[0] in first.side else Truth(not self.won, self.margin)


Objections = Callable[[CardLine, Truth], int]
"""How many totals would be wrong if this line were so."""


def slips(line: CardLine, truth: Truth, rules: Rules) -> dict[str, object]:
    """The line's cells that disagree with a result, each with what it should hold."""
    wrong: dict[str, object] = {}
    if line.won is not None and line.won != truth.won:
        wrong["won"] = "W" if truth.won else "L"
    if line.peg is not None and line.peg != line.game_to - truth.margin:
        wrong["peg"] = line.game_to - truth.margin
    if line.points is not None and line.points != truth.points(line.game_to, rules):
        wrong["points"] = truth.points(line.game_to, rules)
    if line.spread not in (None, truth.spread, truth.spread if line.signed else -truth.spread):
        wrong[line.spread_column] = _spread_to_type(line.spread_column, truth)
    return wrong


def _spread_to_type(column: str, truth: Truth) -> str:
    if column == "spread":
        return signed(truth.spread)
    moved = "" if (column == "plus") == truth.won else f", under {'+' if truth.won else '-'}"
    return f"{truth.margin}{moved}"


def suggested(lines: Sequence[CardLine], also: Iterable[int] = ()) -> list[Truth]:
    """The results worth trying, for the first line's side."""
    game_to = lines[0].game_to
    margins = [abs(line.spread) for line in lines if line.spread is not None]
    margins += [game_to - line.peg for line in lines if line.peg is not None]
    won = bool(lines[0].points) if lines[0].won is None else lines[0].won
    possible = [margin for margin in dict.fromkeys([*margins, *also]) if 0 < margin <= game_to]
    return [Truth(side, margin) for margin in possible for side in (won, not won)]


def agreed(lines: Sequence[CardLine], rules: Rules) -> Truth | None:
    """The result, if every cell of every line has it so."""
    for truth in suggested(lines)[:1]:
        if not any(slips(line, truth.on(line, lines[0]), rules) for line in lines):
            return truth
    return None


def verdict(
    lines: Sequence[CardLine], also: Iterable[int], objections: Objections, rules: Rules
) -> list[Problem]:
    first = lines[0]

    def cost(truth: Truth) -> int:
        sides = [(line, truth.on(line, first)) for line in lines]
        return sum(len(slips(*side, rules)) + objections(*side) for side in sides)

    costs = {truth: cost(truth) for truth in suggested(lines, also)}
    best = [truth for truth in costs if costs[truth] == min(costs.values())]
    if len(best) == 1 and (len(lines) > 1 or not objections(first, best[0])):
        blamed = [_blame(line, lines, best[0].on(line, first), rules) for line in lines]
        return [problem for problem in blamed if problem]
    if len(lines) == 1 or not best:
        wrong = list(slips(first, best[0], rules)) if best else []
        column = wrong[0] if wrong else "peg" if first.spread is None else first.spread_column
        found = f"No game to {first.game_to} ends like this: {describe(first)}."
        remedy = "Look at the card: the game points and the spread must come from one peg."
        return [row_error("line-disagrees", first.source.place(first.row, column), found, remedy)]
    line, wrong = next(
        (li, w) for li in lines if (w := list(slips(li, best[-1].on(li, first), rules)))
    )
    return [undecided(lines, line.source.place(line.row, wrong[0]))]


def undecided(lines: Sequence[CardLine], place: Place) -> Problem:
    shown = "".join(f"\n{_quote(line, place)}." for line in lines)
    found = f"These lines of one game disagree, and nothing else shows which is right.{shown}"
    remedy = "Look at the cards and correct one. If they cannot be reconciled, note both as ruling."
    return row_error("cards-disagree", place, found, remedy)


def _blame(line: CardLine, lines: Sequence[CardLine], truth: Truth, rules: Rules) -> Problem | None:
    wrong = slips(line, truth, rules)
    if not wrong:
        return None
    (column, value), *more = wrong.items()
    place = line.source.place(line.row, column)
    others = "".join(f" {_quote(other, place)}." for other in lines if other is not line)
    found = (
        f"{together(line.holders)}'s line has {describe(line)}.{others} Everything else fits a "
        f"{'win' if truth.won else 'loss'} by {truth.margin}."
    )
    changes = [
        f"this cell to {value}",
        *(f"{line.source.place(line.row, c).spot} to {v}" for c, v in more),
    ]
    code = "cards-disagree" if others else "line-disagrees"
    return row_error(code, place, found, f"Check the card, and change {listed(changes)}.")


def _quote(line: CardLine, seen_from: Place) -> str:
    where = line.source.place(line.row).seen_from(seen_from)
    return f"{together(line.holders)}'s ({where}) has {describe(line)}"


def describe(line: CardLine) -> str:
    parts = [
        line.won is not None and ("won" if line.won else "lost"),
        line.peg is not None and f"a peg of {line.peg}",
        line.points is not None and f"{line.points} game points",
        line.spread is not None and f"a spread of {signed(line.spread)}",
    ]
    return listed(filter(None, parts)) or f"the game as {line.kind}"
