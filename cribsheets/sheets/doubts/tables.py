"""Which tables count. A list of dues has names and figures too, so looser shapes must earn it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cribsheets.model import FULL_GAME
from cribsheets.names import name_key
from cribsheets.problems import Problem, answer, column_letter, error, listed, question, quoted
from cribsheets.sheets.dates import week_called, without_dates
from cribsheets.sheets.doubts.not_scored import table_not_scored
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.other_things import (
    is_no_result,
    is_only_an_other_list,
    is_other_list,
    is_summary,
    says_so_far,
)
from cribsheets.sheets.rows.columns import TOTAL, heading_key
from cribsheets.sheets.tables.dating import dates_in_name, says_nothing
from cribsheets.sheets.tables.finding import Table
from cribsheets.sheets.tabs import FoundTab
from cribsheets.sheets.values import number_in

_OF_A_NIGHT = re.compile(
    r"(?:(?:week|wk|night|results?|scores?|points|totals?|crib|cribbage|club|sheet|copy"
    r"|morning|afternoon|evening|main|consolation) ?)*"
)
_TOTAL_HEADINGS = {heading_key(heading) for heading in TOTAL.split("|")}


class _Verdict(NamedTuple):
    counts: bool
    problems: Sequence[Problem] = ()


class _Company(NamedTuple):
    """What else is being read, or is stored already."""

    firmer: Sequence[Table]
    """The tables of the same file beside which a looser one is in doubt."""
    has_other_tables: bool
    has_other_results: bool
    """Something is not named as a list of other things."""
    has_real_results: bool
    """Something has headings that only results would have."""


def tables_that_count(
    files: Sequence[Sequence[FoundTab]], options: ReadOptions, problems: list[Problem]
) -> list[Table]:
    by_file = [[table for tab in tabs for table in tab.tables] for tabs in files]
    every_table = [table for tables in by_file for table in tables]
    all_are_other_lists = all(map(_is_named_as_another_list, every_table))
    all_are_vague = all(table.match.is_vague for table in every_table)
    counted = []
    for tables in by_file:
        company = _Company(
            firmer=_firmer(tables),
            has_other_tables=len(every_table) > 1 or options.importing,
            has_other_results=options.beside_stored or not all_are_other_lists,
            has_real_results=options.beside_stored or not all_are_vague,
        )
        for table in tables:
            verdict = _verdict(table, company, options)
            problems += verdict.problems
            if verdict.counts:
                counted.append(table)
    return counted


def _verdict(table: Table, company: _Company, options: ReadOptions) -> _Verdict:
    match, firmer = table.match, company.firmer
    if faults := list(_faults(table)):
        return _Verdict(False, faults)
    if options.is_stored:
        return _Verdict(True)
    if not (match.is_loose or _is_named_as_another_list(table)):
        return _Verdict(True, list(_called_standings(table, options)))
    if _is_plainly_another_list(table) and company.has_other_tables and company.has_other_results:
        return _Verdict(False)
    if match.is_told:
        return _Verdict(True)
    if _is_named_as_another_list(table) and (company.has_other_results or match.is_vague):
        is_a_lesser_tab = bool(firmer) and table not in firmer
        return _in_doubt(table, "its name is that of another kind of list", not is_a_lesser_tab)
    if firmer and not _is_a_night_of_its_own(table, firmer):
        return _beside_firmer(table, firmer)
    if company.has_real_results and match.is_vague and not _is_named_for_a_night(table):
        return _in_doubt(table, "a list of dues could be headed just so", likely_wrong=True)
    doubts = list(_high_figures(table, company)) or list(_called_standings(table, options))
    return _Verdict(True, doubts)


def _faults(table: Table) -> Iterator[Problem]:
    """Errors after which no row of a table can be trusted."""
    for at, column in table.match.doubled.items():
        both = f"{column_letter(table.match.columns[column])} and {column_letter(at)}"
        found = f"Columns {both} are both headed {table.wanted.title(column)}."
        place = table.place(table.heading_row, at)
        yield error("doubled-heading", place, found, "Rename or delete one.")
    if refusal := table_not_scored(table):
        yield refusal


def _firmer(tables: Sequence[Table]) -> list[Table]:
    """A file's surest tables: those in full, or else the dated, or else those like its largest."""
    tables = [t for t in tables if t.body.size and not _is_named_as_another_list(t)]
    if in_full := [table for table in tables if not table.match.is_loose]:
        return in_full
    if dated := [table for table in tables if _own_night(table) and not table.has_nights_across]:
        return dated
    largest = max(tables, key=_size, default=None)
    return [table for table in tables if largest and table.match.layout is largest.match.layout]


def _size(table: Table) -> int:
    return len(table.body) * len(table.result_columns)


def _own_night(table: Table) -> set[object]:
    """What a table's own tab, captions and Date column say of when it was played."""
    tab = table.sheet.tab or ""
    said: set[object] = {*dates_in_name(tab), week_called(tab), *table.column("date")}
    for caption in table.captions:
        said |= {*caption.dates, caption.week}
    if table.has_nights_across:
        said |= set(table.match.across.values())
    return said - {None, ""}


def _is_a_night_of_its_own(table: Table, firmer: Sequence[Table]) -> bool:
    if table in firmer:
        return True
    if table.has_nights_across or is_summary(table.sheet.tab or ""):
        return False
    own = _own_night(table)
    return bool(own) and not own <= set().union(*map(_own_night, firmer))


def _beside_firmer(table: Table, firmer: Sequence[Table]) -> _Verdict:
    """It does not count, and is asked about unless it is plainly the club's own sums."""
    shares_a_tab = any(other.sheet is table.sheet for other in firmer)
    if table.has_a_row_a_game:
        return _in_doubt(table, "it lacks the scores that the tables beside it have", shares_a_tab)
    players = set().union(*map(_names, firmer))
    is_named_as_sums = any(map(is_summary, [table.sheet.tab or "", *_names_and_titles(table)[1:]]))
    is_their_sums = (shares_a_tab or is_named_as_sums) and _names(table) <= players
    if is_their_sums or not table.body.size:
        return _Verdict(False)
    is_the_largest = all(other.match.is_loose and _size(other) < _size(table) for other in firmer)
    return _in_doubt(table, "it may be sums or a list of something else", is_the_largest)


def _names(table: Table) -> set[str]:
    cells = [cell for column in table.wanted.names for cell in table.column(column)]
    cells += table.match.across.values()
    return {name_key(str(cell)) for cell in set(cells) if cell} - _TOTAL_HEADINGS


def _names_and_titles(table: Table) -> list[str]:
    """What a table is called: by its tab, or else its file, and by the title above it."""
    tab = table.sheet.tab or ""
    name = Path(table.sheet.file).stem if not tab or says_nothing(tab) else tab
    above = [caption.text for caption in table.captions if caption.row < table.heading_row]
    return [name, *above[-1:]]


def _is_named_as_another_list(table: Table) -> bool:
    could_be_one = table.match.is_loose or table.has_nights_across
    return could_be_one and any(map(is_other_list, _names_and_titles(table)))


def _is_plainly_another_list(table: Table) -> bool:
    """Whether it is called Dues or the like, and has no heading that only results would have."""
    name = _names_and_titles(table)[0]
    is_of_money = bool(table.match.across) and not table.has_a_row_a_game and is_no_result(name)
    return (table.match.is_vague or is_of_money) and is_only_an_other_list(name)


def _is_named_for_a_night(table: Table) -> bool:
    """Whether its name holds nothing but a date, a week and words such as `results`."""
    name = _names_and_titles(table)[0]
    return not table.has_nights_across and bool(_OF_A_NIGHT.fullmatch(without_dates(name)))


def _in_doubt(table: Table, reason: str, likely_wrong: bool) -> _Verdict:
    headings = listed(quoted(table.match.headings[at]) for at in sorted(table.match.read))
    doubt = question(
        "table-in-doubt",
        table.place(table.heading_row),
        f"The table headed {headings} could be results, but {reason}. It is not counted.",
        "",
        answer("These are results", layout=table.source.layout),
        about=table.signature,
        likely_wrong=likely_wrong,
        right="It is something else",
    )
    return _Verdict(False, [doubt])


def _called_standings(table: Table, options: ReadOptions) -> Iterator[Problem]:
    """A question about a table called Standings. Typed by hand, it may match no stored sums."""
    names = [name for name in _names_and_titles(table) if says_so_far(name)]
    is_one_night = not (table.has_a_row_a_game or table.match.across)
    if names and is_one_night and options.beside_stored:
        yield question(
            "season-so-far",
            table.place(table.heading_row),
            f"This table is called {quoted(names[0])}, and is read as one more night.",
            "If it adds up earlier nights, do not import it: they would count twice.",
            about=table.signature,
            right="It is one night's results",
        )


def _high_figures(table: Table, company: _Company) -> Iterator[Problem]:
    """A lone column of high figures may be one night's pegs, or many nights' game points."""
    match = table.match
    if not match.is_vague:
        return
    if "pegs" in match.columns and match.key_of(match.columns["pegs"]) in _TOTAL_HEADINGS:
        yield _season_so_far(table, "pegs", "points", likely_wrong=True)
    elif any((number_in(cell) or 0) >= FULL_GAME for cell in table.column("points")):
        yield _season_so_far(table, "points", "pegs", likely_wrong=company.has_real_results)


def _season_so_far(table: Table, read_as: str, other: str, likely_wrong: bool) -> Problem:
    at, words = table.match.columns[read_as], {"pegs": "one night's pegs", "points": "game points"}
    heading = table.match.headings[at]
    return question(
        "season-so-far",
        table.place(table.heading_row, at),
        f"{quoted(heading)} is read as {words[read_as]}, but figures so high may be "
        "a night's pegs or a season's game points so far.",
        "",
        answer(f"They are {words[other]}", column=(heading, table.wanted.title(other))),
        about=table.signature,
        likely_wrong=likely_wrong,
        right=f"They are {words[read_as]}",
    )
