"""The one way through: files, tables, records, checked nights, a season to rank."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from cribsheets.checks.brought_forward import brought_forward_once
from cribsheets.checks.corrected import Corrected, Texts, find_corrections, with_texts
from cribsheets.checks.night import check_night
from cribsheets.checks.so_far import with_differences
from cribsheets.checks.twice import counted_twice, gather_nights
from cribsheets.checks.who import nicknames, with_names_settled
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import Night, NightName, NightRecords, Pick
from cribsheets.core.names import Roster
from cribsheets.core.problems import NOWHERE, Problem, Stop, blockers_in, error
from cribsheets.core.rules import Rules
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.context import Context
from cribsheets.sheets.dating import NightPart
from cribsheets.sheets.reading import SheetsRead, read_tables
from cribsheets.standings.cautions import cautions
from cribsheets.standings.season import Season


@dataclass(frozen=True)
class Checked:
    """Every problem in some nights, and the season that they make."""

    problems: list[Problem]
    unchecked: Season
    """Whatever was sound. To rank it, go through `season`."""
    sheets: Sequence[SheetAccount] = ()
    """What became of every cell."""
    settled: Sequence[Problem] = ()
    """The questions that would have been asked, had they not been answered "it is right"."""
    corrected: Corrected = field(default_factory=Corrected)

    def blockers(self, skip_bad_rows: bool = False) -> list[Problem]:
        skipping = skip_bad_rows and bool(self.unchecked.nights)
        return [p for p in blockers_in(self.problems) if not (skipping and p.skippable)]

    def season(self, skip_bad_rows: bool = False) -> Season:
        """The season, or a stop with every problem if any error bars a ranking."""
        if self.blockers(skip_bad_rows):
            raise Stop(*self.problems)
        return self.unchecked


_Checked = TypeVar("_Checked", bound=Checked)


@dataclass(frozen=True)
class Typed:
    """What some sheets say, night by night, before any night is checked as a whole."""

    nights: Mapping[NightName, NightRecords]
    problems: Sequence[Problem] = ()
    sheets: Sequence[SheetAccount] = ()
    left_out: Sequence[str] = ()
    """The tabs and files that she has said are not to count."""
    corrected: Corrected = field(default_factory=Corrected, compare=False)


def check_sheets(
    sheets: Sequence[Path],
    rules: Rules,
    context: Context | None = None,
    roster: Roster | None = None,
    picks: Sequence[Pick] = (),
    progress: Callable[[str], None] = lambda step: None,
) -> Checked:
    """Read and check files and folders. Nothing that is wrong with them raises."""
    context, roster = context or Context(), roster or Roster()
    typed = read_nights(sheets, rules, context, roster, progress)
    problems = [*typed.problems, *(no_games(typed) if sheets else ())]
    nights = with_differences(typed.nights, {}, rules, context.decided, problems)
    progress("Checking")
    typed = replace(typed, nights=nights, problems=problems)
    return check_nights(typed, rules, context.decided, roster, picks)


def read_nights(
    sheets: Sequence[Path],
    rules: Rules,
    context: Context,
    roster: Roster,
    progress: Callable[[str], None] = lambda step: None,
) -> Typed:
    """The records of each night in some files and folders."""
    problems: list[Problem] = []
    knowing = context.decided.knowing(roster)

    def read_with(texts: Texts, met: list[Problem]) -> SheetsRead:
        own = replace(context, corrected=partial(with_texts, texts))
        return read_tables(sheets, rules, own, knowing, met, progress)

    # Only once the sheets are read is it known which game a cell is of.
    read = read_with({}, problems)
    corrected = find_corrections(
        read.sheets, context.decided, knowing, lambda texts: read_with(texts, []).sheets
    )
    if corrected.applied:
        problems = []
        read = read_with(corrected.texts, problems)
    left_out = [part for part in read.parts if _is_left_out(part, context.decided)]
    parts = [part for part in read.parts if part not in left_out]
    if not context.is_stored:
        parts = with_names_settled(parts, read.people, roster, context.decided, problems)
        parts = brought_forward_once(parts, read.sheets, context, rules, problems)
    nights = gather_nights(parts, rules, context.is_stored, problems)
    labels = sorted({part.source.label for part in left_out})
    return Typed(nights, problems, read.sheets, labels, corrected)


def _is_left_out(part: NightPart, decided: Decisions) -> bool:
    """Whether she has said that a table is not to count."""
    # A night may yet be typed on a tab that once held her summary.
    label, could_be_sums = part.source.label, part.is_totals and not part.called.date
    return decided.leaves_out(label) or (could_be_sums and decided.left_out_earlier(label))


def check_nights(
    typed: Typed,
    rules: Rules,
    decided: Decisions,
    roster: Roster,
    picks: Sequence[Pick] = (),
    check_one: Callable[..., Night] = check_night,
) -> Checked:
    """Check some nights' records, wherever they come from, each by itself and as a season."""
    met = [*typed.problems, *counted_twice(typed.nights, rules), *nicknames(typed.nights, decided)]
    nights = []
    marked: Counter[str] = Counter()
    for called, records in typed.nights.items():
        if rules.pools:
            # Most clubs have no pool, and need not wait for this to load.
            from cribsheets.checks.payouts import with_marks_settled

            records = with_marks_settled(called, records, rules, decided, met, marked)
        nights.append(check_one(called, records, rules, decided, met))
    season = Season([n for n in nights if n.lines or n.totals], rules, roster.guests, picks)
    if all(problem.about is not None for problem in blockers_in(met)):
        met += cautions(season)
    still_open = [problem for problem in met if not decided.accepts(problem)]
    settled = [problem for problem in met if decided.accepts(problem)]
    return Checked(_in_reading_order(still_open), season, typed.sheets, settled, typed.corrected)


def no_games(typed: Typed) -> list[Problem]:
    """The error for sheets that have no results, and nothing else to show for it."""
    records = (record for night in typed.nights.values() for record in night.every_record())
    if any(records) or blockers_in(typed.problems):
        return []
    return [
        error("no-games", NOWHERE, "The sheets hold no games.", "Type some under the headings.")
    ]


def left_open(checked: _Checked) -> _Checked:
    """The check of stored nights, whose questions never shut a club out of them."""
    problems = [p if p.about is None else p._replace(stops=False) for p in checked.problems]
    return replace(checked, problems=problems)


def _in_reading_order(problems: list[Problem]) -> list[Problem]:
    """The problems, less any question about a cell that is in error."""
    in_error = {one.place for one in problems if one.outcome == "error" and one.column and one.row}
    problems = [one for one in problems if one.outcome == "error" or one.place not in in_error]
    tabs = {tab: at for at, tab in enumerate(dict.fromkeys(p.place[:2] for p in problems))}
    return sorted(dict.fromkeys(problems), key=lambda p: (tabs[p.place[:2]], p.row or 0))
