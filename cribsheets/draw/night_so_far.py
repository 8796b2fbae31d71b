"""The night that is being played, as its sheet stands."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from cribsheets.club.in_force import InForce
from cribsheets.draw.entry_books import entry_books, entry_number, newest_entry
from cribsheets.draw.seating.from_games import rounds_of
from cribsheets.draw.seating.room import Round
from cribsheets.model import Game, Night
from cribsheets.problems import Place, Problem, Stop, error, warning
from cribsheets.request import Request
from cribsheets.stationery.remembered import Remembered

_OF_TABLES = ("games", "scores")


@dataclass(frozen=True)
class SoFar:
    """Empty before the first draw."""

    night: Night | None = None
    rounds: list[Round] = field(default_factory=list)
    remembered: Remembered | None = None
    warnings: list[Problem] = field(default_factory=list)

    @property
    def games(self) -> list[Game]:
        return self.night.games if self.night else []


def read_so_far(
    sheet: Path, remembered: Remembered | None, request: Request, in_force: InForce
) -> SoFar:
    # A first draw reads no sheet, and is much quicker without pandas.
    from cribsheets.report.checking import check, chosen_night

    checked = check(replace(request, sheets=(sheet,)), in_force)
    problems = worth_saying(checked.problems)
    if checked.blockers():
        raise Stop(*problems)
    night = chosen_night(checked.unchecked, request, in_force)
    sources = [line.source for line in night.lines] + [total.source for total in night.totals]
    if source := next((each for each in sources if each.layout not in _OF_TABLES), None):
        found = f"This sheet is in the {source.layout} layout, which does not say who sat where."
        remedy = "Give --after the draw's entry workbook, or a sheet with a row for each game."
        raise Stop(error("not-by-table", source.place(), found, remedy))
    return SoFar(night, rounds_of(night.games), remembered, [*problems, *_outdated(sheet)])


def worth_saying(problems: list[Problem]) -> list[Problem]:
    """While a night goes on, games not yet played and uneven numbers of games are expected."""
    return [p for p in problems if p.code not in ("not-played", "unequal-games")]


def _outdated(sheet: Path) -> list[Problem]:
    if not entry_number(sheet) or entry_books(sheet.parent)[-1].name == sheet.name:
        return []
    newest = newest_entry(sheet.parent)
    found = f"{newest.name} is newer, and whatever was typed only there is not carried over."
    remedy = f"If you typed results in it, draw again with --after {newest}"
    return [warning("older-entry", Place(str(sheet)), found, remedy)]
