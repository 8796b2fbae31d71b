"""Dates that are read, but do not fit: a stale one, one that was dragged down, a missing one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, pairwise, product
from pathlib import Path
from typing import Any, NamedTuple

from cribsheets.core.decisions import Decisions
from cribsheets.core.model import ONE_DAY, NightName, NightRecords, Side, Source
from cribsheets.core.problems import Problem, answer, question
from cribsheets.core.wording import listed
from cribsheets.sheets.account import SheetAccount, TableAccount
from cribsheets.sheets.dates import could_be_on, days_called
from cribsheets.sheets.dating import By, NightPart, dates_in_name
from cribsheets.sheets.entries import Step
from cribsheets.sheets.values import number_in
from cribsheets.sheets.words import IGNORE, says_nothing

_SAYS = {By.CELL: "The sheet", By.TAB: "The tab's name", By.TITLE: "The title"}
_A_TELLING_RUN = 4
"""So many days running, with one row each, are hardly a club's."""
_TYPED_UP_WITHIN = 4
_A_HOUSEHOLD = 3
"""So few players may well play once a day."""

_AROUND_A_ROW = 3
"""So many rows of one night show that a row among them is out of place."""
_BESIDE_A_ROW = 5
"""And so many, that a row beside them is, if its players are just those whom they lack."""
_FEW_LONE_ROWS, _ONE_NIGHT_IN = 2, 10
"""More lone rows than a few, and one for every so many nights, are the table's habit."""


class _Run(NamedTuple):
    """Rows of one night that follow each other."""

    part: NightPart
    rows: list[int]

    @property
    def players(self) -> Side:
        """Those of its first row."""
        return next(one.players for one in self.part.records.every_record() if one.row in self.rows)


def date_doubts(by_file: Sequence[Sequence[SheetAccount]]) -> Iterator[Problem]:
    for sheets in by_file:
        tables = [account for sheet in sheets for account in sheet.tables if account.parts]
        downwards = [account for account in tables if not account.table.nights_across]
        is_one_night = len({part.called.date for one in downwards for part in one.parts}) == 1
        for account in downwards:
            yield from _contradicted(account, is_one_night)
            yield from _dragged_down(account)
            yield from _undated_rows(account)
        yield from _undated_tables(tables)


def _contradicted(account: TableAccount, is_the_files_night: bool) -> Iterator[Problem]:
    """A question about a table of one night, whose tab, title or file gives another date."""
    table, by, date = account.table, account.parts[0].by, account.parts[0].called.date
    if date is None or by not in _SAYS or any(one.called.date != date for one in account.parts):
        return
    file, title = Path(table.sheet.file), NightName.on(date).title
    in_the_title = table.block.title.dates if table.block.title else {}
    others = {"the title": list(in_the_title)}
    if table.block.is_first and not table.block.again:
        others["the tab's name"] = dates_in_name(table.sheet.tab or "")
    if is_the_files_night:
        others["the file's name"] = dates_in_name(file.stem)
    for what, written in others.items():
        # A file may be named for the day on which it was typed up.
        days = [date + ONE_DAY * n for n in range(_TYPED_UP_WITHIN if "file" in what else 1)]
        if len(written) != 1 or any(could_be_on(written[0], day) for day in days):
            continue
        dated = next((step.number for step in account.steps if "date" in step.cells), None)
        place = table.source.place(dated, "date") if by is By.CELL and dated else table.place()
        if by is By.TITLE:
            # A lower table may have a caption of its own, under the title that dates it.
            spots = [one.dates for one in table.captions if one.row < table.heading_row]
            place = table.place(*next((at for own in spots[::-1] for at in own.values()), ()))
        yield question(
            "several-dates",
            place,
            f"{_SAYS[by]} says {title}, but {what} has another date.",
            "Correct the one that is wrong.",
            about=f"{date} in {file.name}",
            # A title may give the season's first day, week after week.
            about_all=f"the title of {table.signature}" if what == "the title" else "",
            right=f"It is {title}",
        )
        return


def _dragged_down(account: TableAccount) -> Iterator[Problem]:
    """A question about a date that rises by a day, or a year, on each row."""
    table, steps = account.table, account.steps
    run = longest = list(steps[:1])
    for above, step in pairwise(steps):
        if step.night == above.night or not _is_one_later(above, step):
            run = [step]
        else:
            run.append(step)
            longest = max(longest, run, key=len)
    is_telling = len(longest) >= min(_A_TELLING_RUN, len(steps)) > 1
    # A ladder has a game or two on most days, and skips some.
    is_a_ladder = 2 * len(longest) < len(steps) < 2 * len(account.parts)
    if len(account.parts) < 2 or not is_telling or is_a_ladder:
        return
    nights = {step.night.called.name for step in longest if step.night}
    players = set().union(*(part.players for part in account.parts if part.called.name in nights))
    if len(players) > _A_HOUSEHOLD or table.has_a_row_a_player:
        yield question(
            "dates-rise",
            table.source.place(longest[1].number, "date"),
            f"The date rises by one on each row from {longest[0].number} to {longest[-1].number}, "
            "so each row is a night of its own.",
            "If the date was dragged down, type it once on the first row and clear the others.",
            about=table.signature,
        )


def _is_one_later(above: Step, step: Step) -> bool:
    both = [days_called(one.night.called.day) if one.night else () for one in (above, step)]
    return any(
        b - a == ONE_DAY or (b.year, b.month, b.day) == (a.year + 1, a.month, a.day)
        for a, b in product(*both)
    )


def _undated_rows(account: TableAccount) -> Iterator[Problem]:
    """A question about rows that join the night above, where by its habits they start one."""
    steps = account.steps
    if not steps or steps[0].night is None or steps[0].night.by is By.NOTHING:
        return
    step = next(chain(_blanks_among_dates(steps), _blocks_with_no_date(account)), None)
    if step and step.night:
        night = step.night.called.title
        yield question(
            "missing-date",
            account.table.source.place(step.number, "date"),
            f"The rows from here have no date of their own. Are they of {night}?",
            "If they are another night, type its date.",
            about=f"row {step.number} of {night}",
            right=f"They belong to {night}",
        )


def _blanks_among_dates(steps: Sequence[Step]) -> Iterator[Step]:
    """In a table of several nights that dates nearly every row, a blank at a night's end."""
    if sum("date" in step.cells for step in steps) <= len({step.night for step in steps}):
        return
    runs = [list(run) for _, run in groupby(steps, lambda step: "date" in step.cells)]
    for above, run, below in zip(runs, runs[1:], [*runs[2:], []], strict=False):
        ends_a_night = below[0].night != run[0].night if below else len(run) > 1
        if "date" not in run[0].cells and len(above) > 1 and ends_a_night:
            yield run[0]


def _blocks_with_no_date(account: TableAccount) -> Iterator[Step]:
    """Where nights are parted by empty rows or headings, a block that has no date over it."""
    pairs = list(pairwise(account.steps))
    starts = [(above, step) for above, step in pairs if step.night != above.night]
    if not all(step.number > above.number + 1 for above, step in starts):
        return
    table = account.table
    is_dated_by_titles = any(caption.names_a_night for caption in table.captions)
    heading_rows = [table.grid.numbers[position] for position in table.block.again]
    captions = [caption.row for caption in table.captions]
    bare = [
        (above, step)
        for above, step in pairs
        if step.number > above.number + 1
        and step.night == above.night
        and "date" not in step.cells
        and not any(above.number < row < step.number for row in captions)
        and not _goes_on(above, step)
    ]
    for above, step in bare:
        has_headings = any(above.number < row < step.number for row in heading_rows)
        is_the_only_other = has_headings and is_dated_by_titles and len(bare) == 1
        if len(bare) <= len(starts) or (is_the_only_other and table.has_a_row_a_game):
            yield step


def _goes_on(above: Step, step: Step) -> bool:
    """Whether a row's round or game follows on from the one above."""
    for column in ("round", "game"):
        earlier, later = number_in(above.cells.get(column)), number_in(step.cells.get(column))
        if earlier is not None and later is not None:
            return later >= earlier
    return False


def _undated_tables(tables: Sequence[TableAccount]) -> Iterator[Problem]:
    """A question about games with no date, in a file whose other games have one."""
    parts = [part for account in tables for part in account.parts if not part.is_totals]
    if not any(part.called.date for part in parts):
        return
    # Rows above the first date of their own table have had an error already.
    nights_in = Counter(part.source for part in parts)
    for part in parts:
        if part.by is By.NOTHING and nights_in[part.source] == 1:
            asked = question(
                "missing-date",
                part.source.place(),
                "These games have no date, though the file's others do.",
                "Type their date in a Date column, or in the tab's name.",
                about=part.called.name,
                right=f"They are a night of their own, called {part.called.name}",
            )
            block = next(one.table.block for one in tables if part in one.parts)
            no_night = answer("Do not read this tab", column=(block.tab_called[0], IGNORE))
            # A club remembers that by the tab's name, and Sheet2 may yet hold a night.
            is_named = part.source.tab == part.called.name and not says_nothing(part.called.name)
            yield asked._replace(answers=(*asked.answers, no_night)) if is_named else asked


def with_strays_settled(
    parts: Sequence[NightPart], decided: Decisions, problems: list[Problem]
) -> list[NightPart]:
    """The parts, with each stray row on the night that she has said. The rest are asked about."""
    tables: dict[Source, list[NightPart]] = {}
    for part in parts:
        tables.setdefault(part.source, []).append(part)
    records = {part: part.records for part in parts}
    for own in tables.values():
        for stray, home in _strays(_runs_of(own), len(own)):
            subject = f"{listed(stray.players)} on {stray.part.called.name}"
            asked = _which_night(stray, home, subject)
            if decided.answer_to(subject) == home.part.called.name.casefold():
                moved = _moved(set(stray.rows), records[stray.part], records[home.part])
                records[stray.part], records[home.part] = moved
                continue
            problems.append(asked)
            # Until it is known where the row belongs, neither night's sums prove anything.
            for part in () if decided.accepts(asked) else (stray.part, home.part):
                records[part] = replace(records[part], lost_rows=records[part].lost_rows + 1)
    return [
        part if own is part.records else replace(part, records=own)
        for part, own in records.items()
        if own is part.records or own.every_record()
    ]


def _runs_of(parts: Sequence[NightPart]) -> list[_Run]:
    """A table's rows, night by night from the top. Empty if nights stand side by side."""
    nights: dict[int, NightPart] = {}
    for part in parts if len(parts) > 1 else ():
        for record in part.records.every_record():
            if nights.setdefault(record.row, part) is not part:
                return []
    return [_Run(part, list(rows)) for part, rows in groupby(sorted(nights), nights.__getitem__)]


def _strays(runs: Sequence[_Run], nights: int) -> Iterator[tuple[_Run, _Run]]:
    """Each run that seems to belong to a night beside it, with that night's run."""
    sizes: Counter[NightPart] = Counter()
    for run in runs:
        sizes[run.part] += len(run.rows)
    lone_rows = sum(len(run.rows) == 1 for run in runs)
    are_few = lone_rows <= _FEW_LONE_ROWS + nights // _ONE_NIGHT_IN
    for at, run in enumerate(runs):
        beside = [*runs[max(at - 1, 0) : at], *runs[at + 1 : at + 2]]
        is_lone = are_few and len(run.rows) == 1
        is_inside = len(beside) == 2 and beside[0].part is beside[1].part
        for home in beside:
            size = sizes[home.part]
            if home.part.called.name != run.part.called.name and (
                (2 * sizes[run.part] <= size and _is_split_off(run, home))
                or (is_lone and is_inside and size >= _AROUND_A_ROW and _has_room_for(run, home))
                or (is_lone and size >= _BESIDE_A_ROW and _fills_a_gap(run, home))
            ):
                yield run, home
                break


def _is_split_off(run: _Run, home: _Run) -> bool:
    """Whether only the year parts two nights, or midnight on a form that gives the time."""
    day, usual = run.part.called.date, home.part.called.date
    if day is None or usual is None:
        return False
    if (day - usual).days == 1 and run.part.source.is_a_form:
        return run.part.players <= home.part.players
    return (day.month, day.day) == (usual.month, usual.day)


def _has_room_for(run: _Run, home: _Run) -> bool:
    """Whether a night could take a row: nobody has two totals for one night."""
    return not any(one.player in run.players for one in home.part.records.totals if not one.is_foot)


def _fills_a_gap(run: _Run, home: _Run) -> bool:
    """Whether all of a row's players have fewer rows on a night than its busiest have."""
    rows = Counter(one for record in home.part.records.every_record() for one in record.players)
    return all(rows[player] < max(rows.values()) for player in run.players)


def _which_night(stray: _Run, home: _Run, subject: str) -> Problem:
    typed, usual = stray.part.called, home.part.called
    first, second = sorted((stray, home), key=lambda run: run.rows)
    return question(
        "several-dates",
        stray.part.source.place(stray.rows[0], "date" if typed.date else "week"),
        f"This row is of {typed.title}, but those beside it are of {usual.title}.",
        "If it is a slip, correct it.",
        answer(f"It belongs to {usual.title}", answer=(subject, usual.name)),
        about=f"{first.part.called.name} and {second.part.called.name}",
        right="They are two nights",
    )


def _moved(
    rows: set[int], old: NightRecords, new: NightRecords
) -> tuple[NightRecords, NightRecords]:
    """Two nights' records, after some rows have gone from the one to the other."""
    for name in ("games", "card_lines", "totals", "big_hands"):
        going = [record for record in getattr(old, name) if record.row in rows]
        staying: Any = [record for record in getattr(old, name) if record.row not in rows]
        joined: Any = sorted([*getattr(new, name), *going], key=lambda record: record.row)
        old, new = replace(old, **{name: staying}), replace(new, **{name: joined})
    return old, new
