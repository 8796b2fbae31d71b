"""Each player's figures over some nights, and how well a table of totals fits them."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from cribsheets.figures import Figures, added, of_card_line, of_line, of_total
from cribsheets.model import COUNTED, CardTotal, NightName, Source
from cribsheets.problems import Answer, Problem, ToFill, answer, error, listed
from cribsheets.rules import Rules
from cribsheets.scoring import counted_points, lines_of
from cribsheets.sheets.dates import week_called
from cribsheets.sheets.reading import NightPart


class Tally(NamedTuple):
    """One player's figures over some nights."""

    nights: tuple[int, ...] = ()
    """The game points of each."""
    figures: Figures = Figures()

    @classmethod
    def of_night(cls, parts: list[Figures]) -> "Tally":
        figures = added(parts)
        return cls((figures.points or 0,), figures)

    def plus(self, other: "Tally") -> "Tally":
        return Tally(self.nights + other.nights, added([self.figures, other.figures]))


Tallies = dict[str, Tally]


def sums_of(part: NightPart, rules: Rules) -> Tallies:
    """Each player's night: by their games if they have any, else by their total."""
    records = part.records
    played: dict[str, list[Figures]] = {}
    for game in records.games:
        if game.kind in COUNTED:
            for line in lines_of(game, rules):
                played.setdefault(line.player, []).append(of_line(line))
    for card_line in records.card_lines:
        if card_line.kind in COUNTED:
            for player in card_line.holders:
                played.setdefault(player, []).append(of_card_line(card_line, rules))
    totals = {total.player: [of_total(total, rules)] for total in records.totals}
    return {player: Tally.of_night(parts) for player, parts in (totals | played).items()}


def other_tabs(source: Source) -> list[Answer]:
    """The answer that leaves a table out, if its sheet has tabs."""
    if source.tab is None:
        return []
    return [answer("Read only the tabs that hold results", tab=ToFill("NAME"))]


def by_night(sums: Mapping[NightPart, Tallies]) -> dict[NightName, Tallies]:
    """Games on several tabs add up; totals beside games do not."""
    nights: dict[NightName, Tallies] = {}
    for part in sorted(
        sums, key=lambda part: (part.called.date or datetime.date.min, part.records.is_only_totals)
    ):
        night = nights.get(part.called)
        if night is None:
            nights[part.called] = dict(sums[part])
            continue
        for player, tally in sums[part].items():
            if player not in night:
                night[player] = tally
            elif not part.records.is_only_totals:
                night[player] = Tally.of_night([night[player].figures, tally.figures])
    return nights


def agreements(total: CardTotal, found: Tally, rules: Rules) -> list[bool]:
    """Whether the game points agree, and then the wins and the spread where both give them."""
    others = ((total.wins, found.figures.wins), (total.spread, found.figures.spread))
    return [
        total.points in (sum(found.nights), counted_points(found.nights, rules)),
        *(typed == summed for typed, summed in others if None not in (typed, summed)),
    ]


class Fit:
    """A table of totals beside the sums of `what`."""

    def __init__(self, part: NightPart, sums: Tallies, rules: Rules, what: str) -> None:
        self._part, self._what = part, what
        self._pairs = [(total, sums.get(total.player, Tally())) for total in part.records.totals]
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
            "wins": ("wins", first.wins, found.figures.wins),
            "spread": ("spread", first.spread, found.figures.spread),
        }
        column = next(c for c, (_, a, b) in figures.items() if None not in (a, b) and a != b)
        words, typed, summed = figures[column]
        return error(
            "summary-disagrees",
            self._part.source.place(first.row, column),
            f"This looks like your own summary of {self._what}, but it differs for "
            f"{listed(total.player for total, _ in self.misfits)}: {first.player} has {typed} "
            f"here for {words}, and {summed} there.",
            "Correct whichever is wrong. If it is a night of its own, give it a Date column.",
            *other_tabs(self._part.source),
        )
