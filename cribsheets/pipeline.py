"""The one way through: files, tables, records, checked nights, a season to rank."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cribsheets.checks.night import check_night
from cribsheets.checks.overlap import gather_nights
from cribsheets.model import Pick
from cribsheets.names import Roster
from cribsheets.problems import NOWHERE, Problem, Stop, error, errors_in
from cribsheets.rules import Rules
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.reading import read_tables
from cribsheets.standings.cautions import cautions
from cribsheets.standings.season import Season


@dataclass(frozen=True)
class Checked:
    problems: list[Problem]
    unchecked: Season
    """Whatever was sound. To rank it, go through `season`."""
    sheets: Sequence[SheetAccount] = ()
    """What became of every cell."""
    settled: Sequence[Problem] = ()
    """The questions that would have been asked, had they not been answered "it is right"."""

    def blockers(self, skip_bad_rows: bool = False) -> list[Problem]:
        skipping = skip_bad_rows and bool(self.unchecked.nights)
        return [p for p in errors_in(self.problems) if not (skipping and p.skippable)]

    def season(self, skip_bad_rows: bool = False) -> Season:
        """The season, or a stop with every problem if any error bars a ranking."""
        if self.blockers(skip_bad_rows):
            raise Stop(*self.problems)
        return self.unchecked


def check_sheets(
    sheets: Sequence[Path],
    rules: Rules,
    options: ReadOptions | None = None,
    roster: Roster | None = None,
    picks: Sequence[Pick] = (),
    progress: Callable[[str], None] = lambda step: None,
) -> Checked:
    """Read and check files and folders. Nothing that is wrong with them raises."""
    options, roster = options or ReadOptions(), roster or Roster()
    met: list[Problem] = []
    read = read_tables(sheets, rules, options, roster, met, progress)
    progress("Checking")
    typed = gather_nights(read.parts, rules, options.is_stored, met)
    nights = [check_night(called, records, rules, met) for called, records in typed.items()]
    season = Season([n for n in nights if n.lines or n.totals], rules, roster.guests, picks)
    if not errors_in(_still_open(met, options)):
        met += cautions(season)
        if sheets and not season.nights:
            found = "The sheets hold no games."
            met.append(error("no-games", NOWHERE, found, "Type some under the headings."))
    settled = [problem for problem in met if options.accepts(problem)]
    return Checked(_in_reading_order(_still_open(met, options)), season, read.sheets, settled)


def _still_open(problems: list[Problem], options: ReadOptions) -> list[Problem]:
    """The problems that no answer has settled. A question never shuts a club out of its nights."""
    return [
        problem._replace(severity="warning")
        if options.is_stored and problem.about is not None
        else problem
        for problem in problems
        if not options.accepts(problem)
    ]


def _in_reading_order(problems: list[Problem]) -> list[Problem]:
    tabs = {tab: at for at, tab in enumerate(dict.fromkeys(p.place[:2] for p in problems))}
    return sorted(dict.fromkeys(problems), key=lambda p: (tabs[p.place[:2]], p.row or 0))
