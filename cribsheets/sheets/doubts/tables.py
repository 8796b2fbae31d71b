"""Which tables count. A list of dues has names and figures too, so looser shapes must earn it."""

import datetime
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cribsheets.core.model import BROUGHT_FORWARD, FULL_GAME
from cribsheets.core.names import name_key
from cribsheets.core.problems import (
    Answer,
    Choice,
    Problem,
    answer,
    question,
)
from cribsheets.core.wording import quoted
from cribsheets.sheets.context import Context
from cribsheets.sheets.dates import YEARS, Written, week_called, whole_date, without_dates
from cribsheets.sheets.dating import dates_in_name
from cribsheets.sheets.doubts.examples import examples_in
from cribsheets.sheets.doubts.readings import as_read
from cribsheets.sheets.labels import Column, is_called_brought_forward, players_nights
from cribsheets.sheets.sums import A_FINE_NIGHT
from cribsheets.sheets.tables import Table
from cribsheets.sheets.words import (
    RESULTS,
    TITLES,
    is_other_list,
    is_summary,
)

_OF_A_NIGHT = re.compile(
    r"(?:(?:week|wk|night|results?|scores?|points|totals?|crib|cribbage|club|sheet|copy"
    r"|morning|afternoon|evening|main|consolation) ?)*"
)


_A_ROOMFUL = 6


def tables_that_count(
    files: Sequence[Sequence[Table]], context: Context, problems: list[Problem]
) -> list[Table]:
    """The tables to read. Of the rest, any that could be results is asked about."""
    every = [table for tables in files for table in tables if table.layout]
    if context.is_stored:
        return every
    results = [table for table in every if table.layout != "pools"]
    has_real_results = context.beside_stored or not all(table.is_vague for table in results)
    has_company = len(results) > 1 or context.importing
    has_company &= context.beside_stored or not all(map(is_named_as_another_list, results))
    not_counted = set()
    for tables in files:
        examples = examples_in(tables, context, problems)
        not_counted |= examples
        own = [one for one in tables if one.layout not in ("", "pools") and one not in examples]
        surest = _Surest(own)
        twins: dict[object, list[Table]] = {}
        for table in sorted(own, key=lambda one: (not one.measure, -_sum_of(one))):
            twins.setdefault(players_nights(table.block), []).append(table)
        for table in own:
            is_another_list = is_named_as_another_list(table) and has_company
            is_no_night = is_another_list or surest.is_summed_up_by(table)
            if is_no_night and not surest.lack_the_night_of(table):
                not_counted.add(table)
                if not (is_another_list or context.beside_stored) and surest.come_after(table):
                    found = "These standings are from before the other results."
                    problems.append(_not_counted(table, found, _as_brought_forward(table)))
                continue
            doubt = _in_doubt(table, surest, has_real_results) or _of_what_measure(table, twins)
            if not doubt:
                problems += _too_high(table, has_real_results)
                continue
            not_counted.add(table)
            problems += [] if table.is_vague and is_one_fee(table) else [doubt]
    return [table for table in every if table not in not_counted]


class _Surest:
    """A file's surest tables: those in full, or else the dated, or else those like its largest."""

    def __init__(self, tables: Sequence[Table]) -> None:
        tables = [one for one in tables if one.block.body and not is_named_as_another_list(one)]
        largest = max(tables, key=lambda one: len(one.block.body) * len(one.read), default=None)
        self.tables = set(
            [table for table in tables if not table.is_loose]
            or [table for table in tables if own_nights(table)]
            or [table for table in tables if largest and table.layout == largest.layout]
        )
        self._nights = set().union(*map(own_nights, self.tables))
        self._measures = {table.measure for table in self.tables if table.has_a_row_a_player}

    def outweigh(self, table: Table) -> bool:
        """Whether a table is looser than they are, and has no night or measure of its own."""
        if not self.tables or table in self.tables or "forward" in table.roles:
            return False
        if is_called_brought_forward(table.block.sheet_name):
            return False
        if table.measure and self._measures and table.measure not in self._measures:
            return False
        return own_nights(table) <= self._nights or is_summary(table.sheet.tab or "")

    def could_have_a_night_in(self, table: Table) -> bool:
        """Whether a table has some of their players, and dates or just one night's figures."""
        players = set().union(*map(first_names_in, self.tables - {table}))
        stand_once = len(set(table.names)) == len(table.names)
        is_a_night = own_nights(table) or (stand_once and _is_low(table))
        return bool(is_a_night) and not (players and players.isdisjoint(first_names_in(table)))

    def have_the_like_of(self, table: Table) -> bool:
        """Whether a table has their headings and other players, as another grade or flight has."""
        alike = [one for one in self.tables - {table} if one.signature == table.signature]
        return bool(alike) and all({*one.names}.isdisjoint(table.names) for one in alike)

    def lack_the_night_of(self, table: Table) -> bool:
        """Whether a table has a date that they have not, and could be that night's results."""
        is_new = self.tables and not (table.nights_across or own_nights(table) <= self._nights)
        return bool(is_new) and self.could_have_a_night_in(table) and _is_low(table)

    def come_after(self, table: Table) -> bool:
        """Whether a table of totals is dated before all their nights, and so is no sum of them."""
        own, theirs = _days_of(own_nights(table)), _days_of(self._nights)
        return (
            table.layout in ("totals", "grid") and bool(own and theirs) and max(own) < min(theirs)
        )

    def is_summed_up_by(self, table: Table) -> bool:
        """Whether a looser table is plainly the club's own sums of them."""
        if table.is_told or table in self.tables or table.has_a_row_a_game:
            return False
        shares_a_tab = any(other.sheet is table.sheet for other in self.tables)
        if shares_a_tab and not table.block.headings and len(table.block.body) < 3:
            return True  # A jotting.
        if not self.outweigh(table):
            return False
        is_named_as_sums = any(map(is_summary, [table.sheet.tab or "", *_titles(table)[1:]]))
        players = set().union(*map(first_names_in, self.tables))
        is_of_them = 2 * len(first_names_in(table) & players) >= len(first_names_in(table))
        return (shares_a_tab or is_named_as_sums) and is_of_them


def _days_of(nights: Iterable[object]) -> set[datetime.date]:
    """Every date that some nights could be, where their year is given."""
    written = (n if isinstance(n, Written) else whole_date(str(n)) for n in nights)
    return {day for one in written if one and one.year for day in one.days()}


def bringing_forward(label: str, **more: Choice) -> Answer:
    """The answer that a table has the totals from before all the other nights."""
    return answer(
        "It is brought forward from earlier nights", answer=(label, BROUGHT_FORWARD), **more
    )


def _is_low(table: Table) -> bool:
    """Whether nobody has more game points than one night could bring."""
    points = (n for column in table.reading.having("points") for n in column.cells.values)
    return max(points, default=0) <= A_FINE_NIGHT


def is_one_fee(table: Table) -> bool:
    """Whether a roomful all have one and the same figure."""
    values = [value for column in table.figures for value in column.cells.values]
    return len(values) >= _A_ROOMFUL and len(set(values)) == 1


def _sum_of(table: Table) -> int:
    return sum(sum(column.cells.values) for column in table.figures)


def own_nights(table: Table) -> set[object]:
    """What a table's own tab, captions, headings and Date column say of when it was played."""
    tab = table.sheet.tab or ""
    said: set[object] = {*dates_in_name(tab), week_called(tab), *table.column("date")}
    # Of the captions above it, only the nearest that names a night speaks for it.
    above = [one for one in table.captions if one.row < table.heading_row and one.names_a_night]
    for caption in (one for one in table.captions if one not in above[:-1]):
        said |= {*caption.dates, caption.week}
    return {*said, *table.nights_across} - {None, ""}


def first_names_in(table: Table, but: str = "") -> set[str]:
    first_names = (name_key(str(cell)).partition(" ")[0] for cell in set(table.names) - {but})
    return set(first_names) - {"total", "totals"}


def _titles(table: Table) -> list[str]:
    """What a table is called: by its tab, or else its file, and by the title above it."""
    title = table.block.title
    return [table.block.sheet_name, *(title.words[-1:] if title else ())]


def is_named_as_another_list(table: Table) -> bool:
    could_be_one = table.is_loose or table.layout in ("", "grid")
    return could_be_one and not table.owners and any(map(is_other_list, _titles(table)))


def _in_doubt(table: Table, surest: _Surest, has_real_results: bool) -> Problem | None:
    """A question about a table that gives so little that it may be something else."""
    if table.is_told or not table.block.body or is_called_brought_forward(table.block.sheet_name):
        return None
    is_a_nights = (
        _OF_A_NIGHT.fullmatch(without_dates(_titles(table)[0])) and not table.nights_across
    )
    if is_named_as_another_list(table):
        reason = "its name is that of another kind of list"
    elif surest.outweigh(table):
        is_of_games = table.has_a_row_a_game
        reason = "it lacks the scores of those beside it" if is_of_games else "it may be sums"
    elif has_real_results and table.is_vague and not is_a_nights:
        reason = "a list of dues could look just so"
    else:
        return None
    found = f"This table could be results, with {as_read(table)}, but {reason}."
    asked = _not_counted(
        table, found, answer("These are results", column=(table.block.called, RESULTS))
    )
    is_named = is_named_as_another_list(table) or is_summary(table.sheet.tab or "")
    is_named &= bool(surest.tables)
    are_games = table.has_a_row_a_game and bool(table.block.headings or not surest.tables)
    is_likely = are_games or (surest.could_have_a_night_in(table) and not is_named)
    is_likely |= surest.have_the_like_of(table)
    is_likely &= not any(map(_are_years, table.reading.columns))  # A roll of honour.
    answers = asked.answers if is_likely else asked.answers[::-1]
    if surest.tables - {table} and table.layout == "totals" and not _is_low(table):
        answers = (*answers, _as_brought_forward(table))
    return asked._replace(answers=answers)


def _are_years(column: Column) -> bool:
    return len(set(column.cells.values)) > 1 and column.cells.share(YEARS.__contains__) == 1


def _as_brought_forward(table: Table) -> Answer:
    return bringing_forward(table.source.label, column=(table.block.called, RESULTS))


def _of_what_measure(table: Table, twins: Mapping[object, Sequence[Table]]) -> Problem | None:
    """A question about a table that has the players, the nights and the measure of another."""
    block = table.block
    if table.measure or table.is_told or not (table.lone_measure and players_nights(block)):
        return None
    others = twins[players_nights(block)]
    first = next(one for one in others if one.lone_measure == table.lone_measure)
    are_same_players = 2 * len(first_names_in(first) & first_names_in(table)) > len(
        first_names_in(table)
    )
    if not are_same_players or _sum_of(first) == _sum_of(table):
        return None
    shares_a_tab = any(other.sheet is table.sheet for other in others)
    name = block.caption_called(block.title) if block.title and shares_a_tab else block.tab_called
    taken = {other.lone_measure for other in others}
    titles = [TITLES[role] for role in ("wins", "points", "spread", "pegs") if role not in taken]
    answers = [answer(f"Its figures are {one.lower()}", column=(name[0], one)) for one in titles]
    found = "This table has the same players and nights as another, with other figures."
    return _not_counted(table, found, *answers)


def _not_counted(table: Table, found: str, *answers: Answer) -> Problem:
    place, found = table.place(table.heading_row), f"{found} It is not counted."
    right = "It is something else"
    return question(
        "table-in-doubt", place, found, "", *answers, about=table.signature, right=right
    )


def _too_high(table: Table, has_company: bool) -> Iterator[Problem]:
    """A question about a lone column that may be a night's pegs or a season's game points."""
    if table.layout != "totals" or table.nights_across or not table.is_vague:
        return
    column = table.figures[0]
    is_a_total = column.role == "pegs" and column.says.meaning == "total"
    is_high = column.role == "points" and max(column.cells.values, default=0) >= FULL_GAME
    if is_a_total or (is_high and has_company):
        words = {"pegs": "one night's pegs", "points": "game points"}
        roles = ("points", "pegs") if is_a_total else ("pegs", "points")
        yield question(
            "unread-figures",
            table.place(table.heading_row, column.at),
            f"{quoted(column.heading)} is read as {words[column.role]}, but figures so high may be "
            "a night's pegs or a season's game points so far.",
            "",
            *(answer(f"They are {words[one]}", column=(column.name, TITLES[one])) for one in roles),
            right=None,
        )
