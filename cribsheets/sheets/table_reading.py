"""Reading a file's tables into a part for every night that each of them speaks of.

Like tables are read together, since a tab for each player, or for each measure, is one table.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cribsheets.core import marks
from cribsheets.core.model import (
    BROUGHT_FORWARD,
    FULL_GAME,
    SHORT_GAME,
    NightName,
    NightRecords,
    Source,
)
from cribsheets.core.problems import answer, question, row_error
from cribsheets.core.scoring import counted_points
from cribsheets.sheets.account import TableAccount
from cribsheets.sheets.asides import NamedCells
from cribsheets.sheets.dating import Calendar, Dated, NightPart, session_name, session_of
from cribsheets.sheets.doubts.readings import doubts_of, nothing_fits, once_each
from cribsheets.sheets.entries import Step
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.footers import results_of
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.labels import Column, Label
from cribsheets.sheets.records import cards, games, lines, totals
from cribsheets.sheets.records.absences import less_absences, with_losses_filled_in
from cribsheets.sheets.records.big_hands import read_big_hands
from cribsheets.sheets.records.row import Reader, Row, joined
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import number_in, plain
from cribsheets.sheets.words import HANDS, IGNORE, MEASURES, hint_in, proposal, role_on_a_card

_NO_SLIP = (Is.NUMBER, Is.BLANK, Is.NOTHING, Is.TICK)
_OF_A_FOOT = frozenset({*MEASURES.values(), "total"})
_SCORES = ("winner_score", "score1", "score2", "score3", "own_score", "their_score")


class _Run(NamedTuple):
    """The columns that have one label."""

    label: Label
    source: Source
    slots: dict[str, int]
    """Where each role's cell is in a row."""
    said: NamedCells
    """What the label says, as cells would."""
    night: Dated | None


def read_file_tables(tables: Sequence[Table], reader: Reader) -> dict[Table, TableAccount]:
    """What each of a file's tables holds."""
    calendar = Calendar(tables, reader.context, reader.problems)
    accounts: dict[Table, TableAccount] = {}
    for alike in _like_tables(tables):
        own = replace(reader, problems=[])
        readers = [_TableReader(table, calendar, own) for table in alike]
        if earlier := [row for one in readers for row in one.brought_forward()]:
            totals.read(earlier)
        rows = [row for one in readers for row in one.rows()]
        if rows and alike[0].layout != "pools" and (rows := _less_short_nights(rows)):
            _read_rows(less_absences(rows, alike), alike)
        accounts |= {one.table: one.account() for one in readers}
        asked = [doubt for table in alike for doubt in doubts_of(accounts[table], reader.context)]
        asked = asked or list(nothing_fits(alike, accounts, own.problems, reader.context))
        # While a reading is in doubt, only that is asked, and nothing is made of its figures.
        reader.problems.extend(once_each(asked) or own.problems)
        accounts |= {table: replace(accounts[table], parts=()) for table in alike if asked}
    return accounts


def _like_tables(tables: Sequence[Table]) -> Iterable[list[Table]]:
    """The tables in groups: those that are each one measure, and those with the same roles."""
    grids = {(tuple(table.nights_across), table.lone_measure) for table in tables}
    measures = Counter(nights for nights, measure in grids if nights and measure)
    groups: dict[object, list[Table]] = {}
    for table in tables:
        is_titled = table.measure and table.layout in ("totals", "grid")
        is_one_of_several = table.lone_measure and measures[tuple(table.nights_across)] > 1
        key = None if is_titled or is_one_of_several else (table.layout, frozenset(table.roles))
        groups.setdefault(key, []).append(table)
    return groups.values()


def _read_rows(rows: list[Row], tables: Sequence[Table]) -> None:
    """Add some like tables' rows to their nights, as games, totals or the lines of cards."""
    table = tables[0]
    if table.layout in ("games", "scores"):
        _read_games(rows, table)
    elif table.layout in ("totals", "grid"):
        measures = {(one.measure, one.lone_measure) for one in tables}
        are_apart = "measure" in table.roles or len(measures) > 1
        totals.read(joined(rows, "totals", totals.FIGURES) if are_apart else rows)
    elif "measure" in table.roles:
        parts = (*cards.FIGURES, "opponent", "their_score", "skunk")
        lines.read(joined(rows, "cards", parts))
    else:
        lines.read(rows)


def _read_games(rows: list[Row], table: Table) -> None:
    """Add rows that each hold a game, which may stand again from its other side."""
    first, second = (next(iter(table.reading.having(f"player{n}")), None) for n in (1, 2))
    if first is None or second is None or rows[0].reader.context.is_stored:
        games.read(rows)
        return
    # Player 1 and Player 2 are seats, so each row is a game of its own.
    are_seats = second.says.seat or "score3" in table.roles
    is_from_a_side = (first.meaning, second.side) == ("name", "other")
    if are_seats or (table.layout == "games" and not is_from_a_side):
        games.read(rows)
    else:
        lines.read_from_one_side(rows, may_be_repeated=is_from_a_side and first.side == "own")


def _less_short_nights(rows: list[Row]) -> list[Row]:
    """The rows, less the nights on which every winner has 61, which are asked about once."""
    first = rows[0]
    roles = [role for role in _SCORES if role in first.source.columns]
    if not roles or first.reader.rules.game_to != FULL_GAME:
        return rows
    pegs: dict[object, list[int]] = {}
    for row in rows:
        if not row.is_a_foot and "game_to" not in row.cells:
            own = (number_in(row.cells.get(role)) or 0 for role in roles)
            pegs.setdefault(row.when, []).extend(own)
    short = {when for when, own in pegs.items() if max(own) == SHORT_GAME}
    lost = [row for row in rows if row.when in short]
    if sum(pegs[when].count(SHORT_GAME) for when in short) < 2:
        return rows
    found = "Every winner here has 61, but the rules say 121. Were these short games?"
    remedy = "If only some nights' games are short, add a Game to column."
    all_short = answer("They were short games", game_to=SHORT_GAME)
    asked = question("short-games", lost[0].place(), found, remedy, all_short, right=None)
    first.reader.problems.append(asked)
    for row in lost:
        row.night.lost_rows += 1
    return [row for row in rows if row.when not in short]


def _is_no_game(cell: Cell) -> bool:
    """Whether a cell of a cross-table is struck out, or says that the two have not met."""
    is_void = kind_of(cell) in (Is.NOTHING, Is.TICK, Is.WORDS)
    return is_void and not marks.in_place_of_a_result(plain(str(cell)))


def _ticks_in(table: Table) -> dict[Cell, Cell]:
    """Yes and no, for her own words in a column of skunks, such as `aye` and `nay`."""
    for column in table.reading.having("skunk")[:1]:
        cells, ticks = column.cells.all, column.cells.marks
        own = {cell for cell in cells if cell and not games.is_said_of_a_skunk(str(cell))}
        # One odd word is a slip, unless she has said what the column is.
        is_a_habit = ticks <= own and sum(cell in ticks for cell in cells) > 1
        if ticks and own and (is_a_habit or column.is_told):
            typed = own | set(filter(number_in, cells))
            return {cell: "yes" if cell in ticks else "no" for cell in typed}
    return {}


class _TableReader:
    """One table's rows of results, and its parts, each made when its first row is met."""

    def __init__(self, table: Table, calendar: Calendar, reader: Reader) -> None:
        self.table, self._calendar, self._reader = table, calendar, reader
        self._session = session_of(table.sheet, reader.context)
        self._parts: dict[tuple[NightName, str], NightPart] = {}
        self._sums = [column for column in table.columns if column.adds_up]
        self._are_skunks_apart = any(column.meaning == "plain_wins" for column in table.columns)
        self._ticks = _ticks_in(table)
        self._parts_of_a_card = {role_on_a_card(str(c)) for c in table.column("measure")} - {""}
        self._steps, self._left_out = results_of(table, reader, calendar)

    def account(self) -> TableAccount:
        passed_over, source = self._reader.passed_over, self.table.source
        steps = [step for step in self._steps if (source, step.number) not in passed_over]
        filled = [part for part in self._parts.values() if not part.records.is_empty]
        return TableAccount(self.table, steps, filled, self._left_out)

    def rows(self) -> Iterator[Row]:
        """A row for the figures of each label on each row, with all the labels that they take."""
        steps = self._steps
        for column in self._sums:
            steps = list(self._adding_up(steps, column))
        steps = with_losses_filled_in(steps, self.table)
        runs = list(self._runs())
        if not runs:
            yield from (self._row(step, step.cells, step.night) for step in steps)
            return
        # Runs that come again side by side go on one after another.
        for together in [[run] for run in runs] if runs[0].label.repeat else [runs]:
            by_slot = {slot: run for run in together for slot in run.slots.values()}
            for step in steps:
                filled = {run.label: run for slot, run in by_slot.items() if step.typed[slot]}
                yield from self._labelled_rows(step, filled.values())

    def brought_forward(self) -> Iterator[Row]:
        """A row for the points that each player brings from an earlier page."""
        table = self.table
        earlier = {MEASURES.get(c.meaning, "points"): c for c in table.reading.having("forward")}
        if not earlier:
            return
        place = table.place(table.heading_row, earlier["points"].at)
        night = self._calendar.of_heading(BROUGHT_FORWARD, table.sheet, place)
        columns = {"player": table.source.columns["player"]} | {r: c.at for r, c in earlier.items()}
        source = replace(table.source, layout="totals", columns=columns, table=table.source)
        run = _Run(Label(BROUGHT_FORWARD), source, {}, {}, night)
        slots = dict(zip(earlier, table.slots_of(earlier.values()), strict=True))
        # A newcomer may have a word in place of a figure.
        for step in (s for s in self._steps if kind_of(s.typed[slots["points"]]) > Is.WORDS):
            cells = {r: cell for r, cell in step.cells.items() if r in ("player", "partner")}
            cells |= {role: step.typed[slot] for role, slot in slots.items() if step.typed[slot]}
            yield self._row(step, cells, night, run)

    def _adding_up(self, steps: Iterable[Step], column: Column) -> Iterator[Step]:
        """The rows on which a sum is right, or cannot be checked. Any other is an error."""
        table = self.table
        own, *slots = table.slots_of([column, *column.adds_up])
        months = set(table.slots_of(one for one in column.adds_up if one.is_of_a_month))
        for step in steps:
            total, parts = number_in(step.typed[own]), step.figures(slots)
            whole = counted = sum(parts.values())
            if total not in (None, whole):
                nights = [figure for at, figure in parts.items() if at not in months]
                of_months = [figure for at, figure in parts.items() if at in months]
                counted = counted_points(nights, self._reader.rules, of_months)
            if total in (None, counted) or any(
                kind_of(step.typed[n]) not in _NO_SLIP for n in slots
            ):
                yield step
                continue
            also = f", of which {counted} count" if counted != whole else ""
            found = f"The total is {total}, but the figures beside it add up to {whole}{also}."
            remedy = "Correct the total, or the figure that is wrong."
            if any(marks.speaks_of_a_bye(plain(str(step.typed[at]))) for at in slots):
                remedy = "A bye earns nothing. If your club gives points for one, type them there."
            place = table.place(step.number, column.at)
            problem = row_error("total-disagrees", place, found, remedy)
            self._reader.problems.append(problem.should_be(counted))
            self._records_of(step.night, step.session).lost_rows += not table.nights_across

    def _runs(self) -> Iterator[_Run]:
        table = self.table
        by_label: dict[Label, dict[str, Column]] = {}
        for column in table.columns:
            if column.is_labelled and column.role != "total":
                by_label.setdefault(column.label, {})[column.role] = column
        figures = {"total", *(column.role for column in table.figures)}
        shared = {role: at for role, at in table.source.columns.items() if role not in figures}
        for label, columns in by_label.items():
            first = next(iter(columns.values()))
            named = {"player": label.player, "opponent": label.opponent, "round": label.game}
            if {"player2", "opponent"} & shared.keys():
                # Against one opponent, they are the games of a match, and not the night's rounds.
                named["game"] = named.pop("round")
            if label.night and not label.game and any(one.game for one in by_label):
                named["round"] = "Total"  # As at the foot of that night's card.
            said: NamedCells = {role: text for role, text in named.items() if text}
            own = dict.fromkeys(said, first.at) | {role: one.at for role, one in columns.items()}
            said |= {"month": "yes"} if first.is_of_a_month else {}
            source = replace(table.source, columns=shared | own, table=table.source)
            slots = {role: table.grid.slots[one.at] for role, one in columns.items()}
            yield _Run(label, source, slots, said, self._night_over(first))

    def _night_over(self, column: Column) -> Dated | None:
        """The night that heads a column, if one does. Its part is made now, to keep their order."""
        table, heading = self.table, column.label.night
        if not heading:
            return None
        night: Dated | None = self._calendar.sheet_nights[table.sheet]
        if not self._reader.context.is_stored or len(table.nights_across) > 1:
            place = table.place(table.heading_row, column.at)
            night = self._calendar.of_heading(heading, table.sheet, place)
        self._records_of(night, "")
        return night

    def _labelled_rows(self, step: Step, runs: Iterable[_Run]) -> Iterator[Row]:
        """A row for each of some runs that a step fills, and one for any foot beside them."""
        shared = {role: cell for role, cell in step.cells.items() if role not in _OF_A_FOOT}
        has_a_foot, is_filled = len(shared) < len(step.cells), False
        is_a_grid = self.table.nights_across and not self.table.is_stored
        if is_a_grid and not hint_in(str(shared.get("note", ""))):
            shared.pop("note", None)  # It is about the player, and no one night.
        for run in runs:
            own = {role: cell for role, slot in run.slots.items() if (cell := step.typed[slot])}
            is_a_meeting = run.label.opponent or (run.label.player and "opponent" in shared)
            if is_a_meeting and all(map(_is_no_game, own.values())):
                continue
            night = run.night if run.label.night else step.night
            if "date" in own and not run.label.night:
                place = run.source.place(step.number, "date")
                night = self._calendar.of_cell(own["date"], "date", self.table.sheet, place)
            if "game" in run.said and (its_round := shared.get("round", step.round)):
                own["round"] = f"{its_round}, game {run.said['game']}"
            yield self._row(step, {**shared, **run.said, **own}, night, run)
            # A hand that is noted on a row was held once.
            if not is_filled and not run.label.player:
                shared = {role: cell for role, cell in shared.items() if role not in HANDS}
            is_filled = True
        if self.table.layout == "names" and not is_filled:
            read_big_hands(self._row(step, step.cells, step.night), ())
        if has_a_foot and self.table.layout in ("tally", "cards"):
            unread = (*HANDS, "total") if self._sums else HANDS
            cells = {role: cell for role, cell in step.cells.items() if role not in unread}
            yield self._row(step, cells | {"round": "Total"}, step.night)

    def _row(
        self, step: Step, cells: NamedCells, night: Dated | None, run: _Run | None = None
    ) -> Row:
        if self._ticks and cells.get("skunk") in self._ticks:
            cells = {**cells, "skunk": self._ticks[cells["skunk"]]}
        if self._are_skunks_apart:
            wins, skunks = number_in(cells.get("wins", "0")), number_in(cells.get("skunks_given"))
            cells = cells if wins is None or not skunks else {**cells, "wins": str(wins + skunks)}
        source = run.source if run else self.table.source
        records = self._records_of(night, step.session)
        when = (night and night.called, step.session or self._session)
        row = Row(self._reader, source, step.number, cells, records, when, step.round)
        if "measure" not in cells:
            return row
        own = next(iter(run.slots)) if run else "points"
        if self.table.layout == "cards":
            blanks = dict.fromkeys(self._parts_of_a_card, "")
            filled = blanks | {role_on_a_card(str(cells["measure"])): cells.get(own, "")}
            return row.turned("cards", dict.fromkeys(blanks, own), **filled)
        role = MEASURES.get(proposal(str(cells["measure"])).meaning, IGNORE)
        return row.turned("totals", {own: "", role: own})

    def _records_of(self, night: Dated | None, typed_session: str) -> NightRecords:
        """Where a row goes. One whose date cannot be read is checked, and then goes nowhere."""
        if night is None:
            return NightRecords()
        key = called, session = night.called, typed_session and session_name(typed_session)
        if key not in self._parts:
            if not self._reader.context.is_stored:
                called = called._replace(session=session or self._session)
            self._parts[key] = NightPart(self.table.source, called, night.by)
        return self._parts[key].records
