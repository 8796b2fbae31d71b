"""Each player's figures over some nights, and how well a table of totals fits them."""

from collections.abc import Mapping
from typing import NamedTuple

from cribsheets.model import COUNTED, CardTotal, NightName
from cribsheets.problems import Problem, error, listed
from cribsheets.rules import Rules
from cribsheets.scoring import card_figures, counted_points, lines_of
from cribsheets.sheets.dates import week_called
from cribsheets.sheets.reading import NightPart


class Sum(NamedTuple):
    nights: tuple[int, ...] = ()
    """The game points of each."""
    wins: int | None = 0
    spread: int | None = 0

    def plus(self, other: "Sum") -> "Sum":
        pairs = zip(self[1:], other[1:], strict=True)
        wins, spread = (None if a is None or b is None else a + b for a, b in pairs)
        return Sum(self.nights + other.nights, wins, spread)

    def as_one_night(self) -> "Sum":
        return self._replace(nights=(sum(self.nights),))


Sums = dict[str, Sum]


def sums_of(part: NightPart, rules: Rules) -> Sums:
    typed = part.records
    rows = [
        (line.player, line.points, int(line.won), line.spread)
        for game in typed.games
        if game.kind in COUNTED
        for line in lines_of(game, rules)
    ] + [
        (player, *card_figures(line, rules))
        for line in typed.card_lines
        if line.kind in COUNTED
        for player in line.holders
    ]
    sums: Sums = {}
    for player, points, wins, spread in rows:
        sums[player] = sums.get(player, Sum()).plus(Sum((points,), wins, spread)).as_one_night()
    return {t.player: Sum((t.points or 0,), t.wins, t.spread) for t in typed.totals} | sums


def by_night(sums: Mapping[NightPart, Sums]) -> dict[NightName, Sums]:
    """Games on several tabs add up; totals beside games do not."""
    nights: dict[NightName, Sums] = {}
    for part in sorted(sums, key=lambda part: (str(part.called.date or ""), part.is_totals)):
        night = nights.setdefault(part.called, {})
        for player, figures in sums[part].items():
            if player not in night:
                night[player] = figures
            elif not part.is_totals:
                night[player] = night[player].plus(figures).as_one_night()
    return nights


def agreements(total: CardTotal, found: Sum, rules: Rules) -> list[bool]:
    """Whether the game points agree, and then the wins and the spread where both give them."""
    others = ((total.wins, found.wins), (total.spread, found.spread))
    return [
        total.points in (sum(found.nights), counted_points(found.nights, rules)),
        *(typed == summed for typed, summed in others if None not in (typed, summed)),
    ]


class Fit:
    """A table of totals beside the sums of `what`."""

    def __init__(self, part: NightPart, sums: Sums, rules: Rules, what: str) -> None:
        self._part, self._what = part, what
        self._pairs = [(total, sums.get(total.player, Sum())) for total in part.records.totals]
        self._agreed = [agreements(total, found, rules) for total, found in self._pairs]
        self.misfits = [
            p for p, agreed in zip(self._pairs, self._agreed, strict=True) if not all(agreed)
        ]

    @property
    def is_near(self) -> bool:
        """Spreads hardly ever agree by chance. Points and wins often do, so more of them must."""
        players, called = len(self._pairs), self._part.called
        if min(map(len, self._agreed)) < 3:
            return players >= 4 and 4 * len(self.misfits) <= players
        if 2 * sum(spread for _, _, spread in self._agreed) >= players:
            return True
        if called.date or week_called(called.name):
            return False
        alike = sum(points and wins for points, wins, _ in self._agreed)
        return alike >= players - players // 5 or self._lags()

    def _lags(self) -> bool:
        """Whether it is several nights' sums but for their last few games."""
        short = [sum(found.nights) - (total.points or 0) for total, found in self._pairs]
        summed = sum(sum(found.nights) for _, found in self._pairs)
        several = any(len(found.nights) > 1 for _, found in self._pairs)
        return several and len(short) >= 4 and min(short) >= 0 and 5 * sum(short) <= summed

    def disagreement(self) -> Problem:
        first, found = self.misfits[0]
        figures = {
            first.points_column: ("game points", first.points, sum(found.nights)),
            "wins": ("wins", first.wins, found.wins),
            "spread": ("spread", first.spread, found.spread),
        }
        column = next(c for c, (_, a, b) in figures.items() if None not in (a, b) and a != b)
        words, typed, summed = figures[column]
        return error(
            "summary-disagrees",
            self._part.source.place(first.row, column),
            f"This looks like your own summary of {self._what}, but it differs for "
            f"{listed(total.player for total, _ in self.misfits)}: {first.player} has {typed} "
            f"here for {words}, and {summed} there.",
            "Correct whichever is wrong, or leave the summary out with --tab. "
            "If it is a night of its own, give it a Date column.",
        )
