"""A table of totals beside the nights that it may sum up, player by player."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cribsheets.best_nights import counted_points, limits_nights
from cribsheets.checks.ledger import LedgerPage
from cribsheets.figures import with_sums
from cribsheets.model import CardTotal, NightName
from cribsheets.problems import counted
from cribsheets.rules import Rules
from cribsheets.sheets.dates import week_called, whole_date

_COMPARED = ("points", "wins", "spread", "pegs")

_ENOUGH_WITH_SCORES, _ENOUGH_WITHOUT = 4, 6
"""Fewer players' figures may match some other nights by chance. Game points often do."""
_DIFFERENT_SCORES, _DIFFERENT_POINTS = 3, 4
"""Partners share a figure and opponents mirror it, so only those that differ are evidence."""
_NEARLY_ALL = 0.75
"""The share of players who must agree in a summary that has slips in it."""
_NEARLY_ALL_BUT_SPREADS = 0.8
_MOST_LAG = 0.2
"""The share of the game points that a summary may lack, if the last games are not yet in it."""


class PlayerComparison(NamedTuple):
    total: CardTotal
    figures: dict[str, tuple[int, int]]
    """Each figure that both sides give: as typed, and as the nights add up."""

    @property
    def differing(self) -> list[str]:
        return [name for name, (typed, summed) in self.figures.items() if typed != summed]

    @property
    def agrees(self) -> bool:
        return bool(self.figures) and not self.differing


@dataclass(frozen=True)
class Comparison:
    table: LedgerPage
    nights: tuple[NightName, ...]
    players: list[PlayerComparison]
    misfits: list[PlayerComparison]

    @property
    def is_exact(self) -> bool:
        return not self.misfits

    @property
    def has_enough_to_tell(self) -> bool:
        """Whether so many figures would not match by chance, whichever nights were tried."""
        scores = self._variety("spread") or self._variety("pegs")
        if scores >= _DIFFERENT_SCORES:
            return len(self.players) >= _ENOUGH_WITH_SCORES
        others = max(self._variety("points"), self._variety("wins"))
        return len(self.players) >= _ENOUGH_WITHOUT and others >= _DIFFERENT_POINTS

    @property
    def is_near(self) -> bool:
        """Whether it is a summary with slips in it, and not a night of its own."""
        players = len(self.players)
        if not any(player.differing for player in self.misfits):
            return False
        if not self.all_give("spread"):
            agreeing = players - len(self.misfits)
            return players >= _ENOUGH_WITH_SCORES and agreeing >= _NEARLY_ALL * players
        # Spreads hardly ever agree by chance, so half of them are enough.
        if sum("spread" not in player.differing for player in self.players) >= players / 2:
            return True
        if is_named_as_a_night(self.table.called):
            return False
        but_for_spreads = sum(set(player.differing) <= {"spread"} for player in self.players)
        has_more = self.all_give("points") or self.all_give("wins")
        return (has_more and but_for_spreads >= _NEARLY_ALL_BUT_SPREADS * players) or self._lags()

    def all_give(self, figure: str) -> bool:
        return all(figure in player.figures for player in self.players)

    def _variety(self, figure: str) -> int:
        """How many different sizes of a figure are compared; 0 unless everyone's is."""
        if not self.all_give(figure):
            return 0
        return len({abs(player.figures[figure][0]) for player in self.players})

    def _lags(self) -> bool:
        """Whether it is several nights' sums but for their last few games."""
        is_several = len(self.nights) > 1 and len(self.players) >= _ENOUGH_WITH_SCORES
        if not is_several or not self.all_give("points"):
            return False
        points = [player.figures["points"] for player in self.players]
        short_by = [summed - typed for typed, summed in points]
        whole = sum(summed for _, summed in points)
        return min(short_by) >= 0 and sum(short_by) <= _MOST_LAG * whole


def compare(
    table: LedgerPage, pages: Mapping[str, Sequence[LedgerPage]], rules: Rules
) -> Comparison:
    """A table beside the sums of each player's pages."""
    players = [
        PlayerComparison(total, _both_figures(total, pages.get(total.player, ()), rules))
        for total in table.records.totals
    ]
    nights = dict.fromkeys(page.called for own in pages.values() for page in own)
    return Comparison(table, tuple(nights), players, [p for p in players if not p.agrees])


def _both_figures(
    total: CardTotal, pages: Sequence[LedgerPage], rules: Rules
) -> dict[str, tuple[int, int]]:
    both = {}
    for name in _COMPARED:
        typed = with_sums(total).spread if name == "spread" else getattr(total, name)
        if typed is None:
            continue
        made = [getattr(page.figures[total.player], name) for page in pages]
        known = [figure for figure in made if figure is not None]
        # A night without game points adds none. It leaves any other sum unknown.
        if len(known) == len(made) or (name == "points" and known):
            both[name] = typed, sum(known)
    # Standings may give only the points that count.
    if "points" in both and limits_nights(rules):
        counting = points_counted_in(total.player, pages, rules)
        if counting == total.points:
            both["points"] = counting, counting
    return both


def points_counted_in(player: str, pages: Sequence[LedgerPage], rules: Rules) -> int:
    """What a player's pages count for in the season."""
    months = [page.figures[player].points or 0 for page in pages if page.is_month]
    nights = [page.figures[player].points or 0 for page in pages if not page.is_month]
    return counted_points(nights, rules, months)


def is_named_as_a_night(called: NightName) -> bool:
    """Whether it bears its own date or week, as a summary seldom does."""
    return bool(called.date or week_called(called.name) or whole_date(called.name))


def in_words(nights: Sequence[NightName]) -> str:
    """A lone night's name, or `5 other nights`."""
    return nights[0].name if len(nights) == 1 else counted(len(nights), "other night")
