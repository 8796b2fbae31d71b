"""What the cards' totals and the room's sum have to say about a line in doubt."""

from collections.abc import Sequence
from functools import cached_property

from cribsheets.checks.crosscheck.verdict import Objections, Truth, agreed
from cribsheets.checks.totals import Sums, differences
from cribsheets.model import COUNTED, CardLine, CardTotal, Kind, NightRecords
from cribsheets.rules import Rules
from cribsheets.scoring import card_figures


class Evidence:
    """Nothing is worked out until some line is in doubt."""

    def __init__(self, typed: NightRecords, rules: Rules) -> None:
        self._typed = typed
        self._rules = rules

    def margins(self, lines: Sequence[CardLine]) -> list[int]:
        """The margins that would put the totals, or the room, right."""
        line = lines[0]
        spread = card_figures(line, self._rules)[2]
        rest = self._rest_of_card(line)
        margins = [] if self._room is None or len(lines) > 1 else [spread - self._room]
        for total in self._totals.get(line.holders[0], ()) if len(lines) == 1 else ():
            for typed, summed in (
                (total.spread, rest.spread),
                (total.plus, rest.plus),
                (total.minus, rest.minus),
            ):
                margins += [] if typed is None else [typed - summed]
        return [abs(margin) for margin in margins]

    def objections(self, lines: Sequence[CardLine]) -> Objections:
        def count(line: CardLine, truth: Truth) -> int:
            points = truth.points(line.game_to, self._rules)
            sums = self._rest_of_card(line).with_game(points, int(truth.won), truth.spread)
            totals = self._totals.get(line.holders[0], ())
            wrong = {column for total in totals for column in differences(total, sums)}
            against = bool(wrong & {"points", "wins"}) + bool(wrong - {"points", "wins"})
            if len(lines) > 1:
                return against
            if self._room is None:
                return against + (not totals)  # with no witness, nothing is proved
            change = truth.spread - card_figures(line, self._rules)[2]
            return against + (self._room + change * len(line.holders) != 0)

        return count

    @cached_property
    def _cards(self) -> dict[str, list[CardLine]]:
        cards: dict[str, list[CardLine]] = {}
        for line in self._typed.card_lines:
            for player in line.holders if line.kind in COUNTED else ():
                cards.setdefault(player, []).append(line)
        return cards

    @cached_property
    def _totals(self) -> dict[str, list[CardTotal]]:
        totals: dict[str, list[CardTotal]] = {}
        for total in self._typed.totals:
            totals.setdefault(total.player, []).append(total)
        return totals

    def _rest_of_card(self, line: CardLine) -> Sums:
        sums = Sums()
        for other in self._cards[line.holders[0]] if line.holders[0] in self._totals else ():
            if other[:2] != line[:2]:
                sums = sums.with_game(*card_figures(other, self._rules))
        return sums

    @cached_property
    def _room(self) -> int | None:
        """The sum of all spreads, if every card is typed and just one line is unsound."""
        lines = [line for card in self._cards.values() for line in card]
        faulty = {line[:2] for line in lines if not agreed([line], self._rules)}
        if len(faulty) > 1 or self._typed.lost_rows or self._totals.keys() - self._cards.keys():
            return None
        if any(line.kind is Kind.RULING for line in lines):
            return None
        return sum(card_figures(line, self._rules)[2] for line in lines)
