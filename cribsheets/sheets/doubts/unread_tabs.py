"""Tabs and files on which no table was found. Only those that could hold results are named."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from cribsheets.problems import Place, Problem, question
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.dates import week_called
from cribsheets.sheets.doubts.looks import Look, look_at
from cribsheets.sheets.doubts.near_miss import NearMiss, near_miss
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.other_things import (
    is_only_an_other_list,
    is_other_column,
    is_other_list,
    is_summary,
)
from cribsheets.sheets.rows.columns import TABLE
from cribsheets.sheets.rows.people import People
from cribsheets.sheets.tables.dating import dates_in_name
from cribsheets.sheets.tables.heading_rows import signature

_ROWS_LOOKED_AT = 200


def unread_tabs(
    by_file: Sequence[Sequence[SheetAccount]], people: People, options: ReadOptions
) -> Iterator[Problem]:
    has_results = any(sheet.tables for sheet in chain.from_iterable(by_file))
    for sheets in by_file:
        bare = [sheet for sheet in sheets if not sheet.tables and not sheet.set_aside]
        if len(bare) == len(sheets):
            # Where no tab can be read, the nearest miss is as good as all to say why.
            miss = max((near_miss(sheet.grid, options) for sheet in bare), key=NearMiss.nearness)
            if options.is_stored or not (has_results and _is_a_list_of_other_things(bare, people)):
                yield miss.as_error()
        elif options.tabs:
            yield from (near_miss(sheet.grid, options).as_error() for sheet in bare)
        else:
            yield from filter(None, (_beside_results(sheet, people, options) for sheet in bare))


def _is_a_list_of_other_things(sheets: Sequence[SheetAccount], people: People) -> bool:
    if not is_only_an_other_list(Path(sheets[0].sheet.file).stem):
        return False
    return not any(
        _holds_games(sheet, near_miss(sheet.grid, ReadOptions()), people) for sheet in sheets
    )


def _beside_results(sheet: SheetAccount, people: People, options: ReadOptions) -> Problem | None:
    """A week's games under one mistyped heading must not drop out of a season unnoticed."""
    tab, miss = sheet.sheet.tab or "", near_miss(sheet.grid, options)
    looks = _looks(sheet, miss, people)
    is_named_for_a_night = bool(dates_in_name(tab) or week_called(tab))
    has_figures = any(look.players and look.figures for look in looks)
    has_pairs = any(len(look.players) > 1 for look in looks)
    if _holds_games(sheet, miss, people) and not is_summary(tab):
        likely_wrong = not is_other_list(tab)
    elif is_other_list(tab) or is_summary(tab):
        return None
    elif is_named_for_a_night and (has_figures or has_pairs):
        likely_wrong = has_figures
    elif has_figures:
        likely_wrong = False
    else:
        return None
    refusal = miss.as_error()
    return question(
        refusal.code if likely_wrong else "tab-skipped",
        Place(sheet.sheet.file, tab, miss.row),
        f"This tab could hold results, but it is not counted. {refusal.found}",
        refusal.remedy,
        *refusal.answers,
        about=signature(sheet.sheet, miss.cells),
        likely_wrong=likely_wrong,
        right="It holds no results",
    )


def _holds_games(sheet: SheetAccount, miss: NearMiss, people: People) -> bool:
    looks = _looks(sheet, miss, people)
    if any(look.is_two_scores for look in looks):
        return True
    games = [look for look in looks if look.is_a_game]
    return any(len(look.players) > 1 or miss.is_near for look in games)


def _looks(sheet: SheetAccount, miss: NearMiss, people: People) -> list[Look]:
    """How its first rows look, less the columns that are headed as other things."""
    others = {at for at, cell in miss.cells.items() if is_other_column(str(cell))}
    others -= set(miss.match.columns.values())
    others |= {at for name, at in miss.match.columns.items() if name in TABLE}
    return [
        look_at({at: cell for at, cell in cells.items() if at not in others}, people)
        for _, cells in islice(sheet.sheet.rows(), _ROWS_LOOKED_AT)
    ]
