"""Every night's figures, filed by player, so that what a table sums up is found from its rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import median_low

from cribsheets.checks.facts import TELLING_FIGURES, figure_facts, figures_by_player
from cribsheets.checks.lookalikes import Fingerprint, Lookalikes
from cribsheets.figures import Figures
from cribsheets.model import NightName, NightRecords, time_order
from cribsheets.rules import Rules


@dataclass(frozen=True, eq=False)
class LedgerPage:
    """One night's games, or one table's totals for a night."""

    called: NightName
    records: NightRecords
    figures: dict[str, Figures]
    is_totals: bool
    is_month: bool

    @classmethod
    def of(cls, called: NightName, records: NightRecords, rules: Rules) -> "LedgerPage":
        figures = figures_by_player(records, rules)
        return cls(called, records, figures, records.is_only_totals, records.has_month_totals)

    @cached_property
    def fingerprints(self) -> dict[str, Fingerprint]:
        """One for each telling figure."""
        return {name: Fingerprint(facts) for name, facts in figure_facts(self.figures).items()}

    def is_after(self, other: "LedgerPage") -> bool:
        mine, theirs = self.called.date, other.called.date
        return bool(mine and theirs and mine > theirs)


class Ledger:
    """The pages in order of time. On one night, games go before totals."""

    def __init__(self, pages: Iterable[LedgerPage]) -> None:
        self._by_night: dict[NightName, list[LedgerPage]] = {}
        for page in sorted(pages, key=lambda page: time_order(page.called)):
            self._by_night.setdefault(page.called, []).append(page)
        self.nights = list(self._by_night)
        self.number = {called: at for at, called in enumerate(self.nights)}
        # Dicts and not lists, so that a page comes out without a search.
        self._by_player: dict[str, dict[LedgerPage, None]] = {}
        for night in self._by_night.values():
            night.sort(key=lambda page: page.is_totals)
            for page in night:
                for player in page.figures:
                    self._by_player.setdefault(player, {})[page] = None
        self._usual: dict[tuple[str, str], int] = {}

    def __iter__(self) -> Iterator[LedgerPage]:
        return (page for night in self._by_night.values() for page in night)

    def remove(self, page: LedgerPage) -> None:
        self._by_night[page.called].remove(page)
        for player in page.figures:
            del self._by_player[player][page]

    def nights_of(self, player: str, table: LedgerPage) -> Iterator[LedgerPage]:
        """A page for each of a player's nights that a table could sum up, in order."""
        last = None
        for page in self._by_player.get(player, ()):
            if page.is_after(table):
                return
            if page is not table and page.called != last:
                last = page.called
                yield page

    def night(self, called: NightName, table: LedgerPage) -> dict[str, LedgerPage]:
        """The page that gives each player's figures for one night, apart from a table."""
        pages = [page for page in self._by_night.get(called, ()) if page is not table]
        return {player: page for page in reversed(pages) for player in page.figures}

    def nights_like(self, table: LedgerPage) -> list[NightName]:
        """The few other nights that share the most figures with a table, up to its date."""
        found = []
        for figure, fingerprint in table.fingerprints.items():
            found += self._indexes[figure].like(fingerprint)
        earlier = dict.fromkeys(page.called for page in found if not page.is_after(table))
        return [called for called in earlier if called != table.called]

    def usual(self, player: str, figure: str) -> int:
        """What a player makes on an ordinary night."""
        if (player, figure) not in self._usual:
            pages = self._by_player.get(player, ())
            made = [getattr(page.figures[player], figure) or 0 for page in pages]
            self._usual[player, figure] = median_low(made or [0])
        return self._usual[player, figure]

    @cached_property
    def _indexes(self) -> dict[str, Lookalikes[LedgerPage]]:
        indexes: dict[str, Lookalikes[LedgerPage]] = {f: Lookalikes() for f in TELLING_FIGURES}
        for page in self:
            for figure, fingerprint in page.fingerprints.items():
                indexes[figure].add(page, fingerprint)
        return indexes
