"""Going down a table: which rows are results, and the night and the player that each is for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribsheets.core import marks
from cribsheets.core.model import BROUGHT_FORWARD, Kind
from cribsheets.core.names import together
from cribsheets.core.problems import error
from cribsheets.sheets.asides import MOST_WORDS_IN_A_NAME, NamedCells, sorted_rows, two_sides
from cribsheets.sheets.blocks import Caption
from cribsheets.sheets.dates import round_called
from cribsheets.sheets.dating import By, Calendar, Dated
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.labels import Column, says_brought_forward, says_total
from cribsheets.sheets.lists import whole_name
from cribsheets.sheets.records.row import Reader
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import (
    game_in,
    is_dash,
    is_ditto,
    letter_in,
    number_in,
    yes_or_no,
)
from cribsheets.sheets.words import (
    IGNORE,
    NAMES,
    WHEN,
    heading_key,
    hint_in,
)

_SPANNING = frozenset({*NAMES, "round", "table", "game", "game_to"})
"""The columns in which a merged cell speaks for each row that it covers."""
_MAY_HOLD_A_MARK = ("", IGNORE, "round", "game", "table")
_WHETHER_IT_COUNTS = ("counts", "count", "counted", "include", "included", "valid", "official")


class Step(NamedTuple):
    """A row that is meant as a result, and where it belongs."""

    number: int
    typed: Sequence[Cell]
    """The whole row of the sheet, by slot."""
    cells: NamedCells
    """Those of the columns that have no label."""
    night: Dated | None
    """None if its date cannot be read."""
    session: str
    round: str
    """What a caption or the tab's name says, for a row that has no round of its own."""

    def figures(self, slots: Sequence[int]) -> dict[int, int]:
        """The numbers in some of its slots."""
        return {at: number for at in slots if (number := number_in(self.typed[at])) is not None}


def walk(table: Table, reader: Reader, calendar: Calendar) -> Iterator[Step]:
    """The rows that are meant as results. A blank date, week or session repeats the one above."""
    sheet, place = table.sheet, table.source.place
    follows_dates = not reader.context.is_stored and not table.nights_across
    dates = "date" if any(table.column("date")) else "week"
    captions, figures = table.captions[::-1], table.slots_of(table.figures)
    spare = [c for c in table.reading.columns if c.role in _MAY_HOLD_A_MARK and not c.is_told]
    spare = [column for column in spare if not column.cells.are_initials]  # PO is no playoff.
    marked = {table.grid.slots[c.at]: own for c in spare if (own := _marks_in(c, table))}
    night: Dated | None = calendar.sheet_nights[sheet]
    session, round_ = "", round_called(sheet.tab or "") or ""
    date: Cell = ""
    week: Cell = ""
    new_date_row = undated_row = 0
    has_dates = False
    # Beside other tabs, one called Playoffs is as a caption over its rows.
    mark = _as_a_mark(sheet.tab or "") if len(calendar.sheet_nights) > 1 else ""
    for number, typed, cells, is_a_result in sorted_rows(_named_cells(table), table, reader):
        while captions and captions[-1].row < number:
            caption = captions.pop()
            round_ = caption.round or round_
            if caption.row > table.heading_row or not table.block.is_first:
                mark = "" if caption.names_a_night else _as_a_mark(caption.text)
                # With no scores, nothing else tells next week's games from results.
                if table.is_loose and not caption.names_a_night and marks.is_to_come(caption.text):
                    mark = "to be played"
            may_date = follows_dates and not _is_the_title(caption, table)
            if may_date and (its_night := calendar.of_caption(caption, sheet)):
                night, session, date, new_date_row = its_night, "", "", 0
        if cells.get(dates, date) != date:
            date, new_date_row, mark = cells[dates], number, "" if date else mark
        is_undated_week = week and cells.get("week", week) != week and dates not in cells
        if is_undated_week and follows_dates and any(typed[slot] for slot in figures):
            found = "A new week starts here, but with no date it would join the night above."
            remedy = "Type its date."
            reader.problems.append(error("missing-date", place(number, "date"), found, remedy))
        week, session = cells.get("week", week), str(cells.get("session", session))
        if not is_a_result:
            continue
        # The date is read only now, so that a remark in its column troubles nobody.
        if new_date_row and follows_dates:
            # Under a column for each player, any words that are left are a night's name.
            is_a_name = kind_of(date) is Is.WORDS and any(c.label.player for c in table.figures)
            called = BROUGHT_FORWARD if says_brought_forward(date) and is_a_name else date
            role = "week" if is_a_name else dates
            night = calendar.of_cell(called, role, sheet, place(new_date_row, dates))
            new_date_row, has_dates = 0, True
        elif not undated_row and night and night.by is By.NOTHING:
            undated_row = number
        if not (table.has_a_row_a_player or reader.context.is_stored):
            beside = [own.get(typed[slot], "") for slot, own in marked.items()]
            _add_to_note(cells, mark, _as_a_mark(week), *beside)
            _fill_a_bye(cells, typed, table)
        yield Step(number, typed, cells, night, session, round_)
    if undated_row and has_dates:
        found, remedy = "The first rows have no date, but later ones do.", "Type their date here."
        reader.problems.append(error("missing-date", place(undated_row, dates), found, remedy))


def _as_a_mark(cell: Cell) -> str:
    """A cell's text if it is a few words such as `Playoff` or `Void games`. Otherwise nothing."""
    is_short = isinstance(cell, str) and len(cell.split()) <= MOST_WORDS_IN_A_NAME
    return str(cell) if is_short and hint_in(str(cell)) else ""


def _marks_in(column: Column, table: Table) -> dict[Cell, str]:
    """The cells of a column that mark their rows: with a word, or a tick under such a word."""
    cells = set(table.grid.down(column.at, table.block.body))
    if heading_key(column.heading) in _WHETHER_IT_COUNTS and column.kind is Is.TICK:
        return {cell: "not counted" for cell in cells if not yes_or_no(str(cell))}
    is_a_round = column.role == "round"
    typed = (c for c in cells if c and not (is_a_round and marks.names_a_playoff(str(c))))
    said = {cell: _as_a_mark(column.heading if yes_or_no(str(cell)) else cell) for cell in typed}
    return {cell: mark for cell, mark in said.items() if mark}


def _fill_a_bye(cells: NamedCells, typed: Sequence[Cell], table: Table) -> None:
    """Put `bye` in place of a game's missing side, if it is said anywhere else on the row."""
    missing = [side for side in two_sides(table) if is_dash(str(cells.get(side, "-")))]
    if len(missing) != 1:
        return
    spare = table.slots_of(c for c in table.reading.columns if c.role in ("", "note", *WHEN))
    texts = [str(typed[at]) for at in spare]
    byes = [text for text in texts if marks.in_place_of_a_result(text) is Kind.SAT_OUT]
    # Among other words, it counts only if the lack of a score shows that there was no game.
    is_bare = not table.is_loose and all(
        is_dash(str(cells.get(c.role, "-"))) for c in table.figures
    )
    if byes or (is_bare and any(map(marks.speaks_of_a_bye, texts))):
        for role in [role for role in WHEN if cells.get(role) in byes]:
            del cells[role]
        cells[missing[0]] = "bye"


def _add_to_note(cells: NamedCells, *texts: Cell) -> None:
    """Put some texts before a row's Note, unless that marks the row already."""
    if any(texts) and not marks.marked_by(str(note := cells.get("note", ""))):
        cells["note"] = ": ".join(map(str, dict.fromkeys(filter(None, (*texts, note)))))


def _is_the_title(caption: Caption, table: Table) -> bool:
    """Whether a caption is the sheet's, and not one of several nights' down or across it."""
    top, block = table.heading_row, table.block
    if caption is not table.captions[0] or caption.row > top or block.has_neighbours:
        return False
    return not any(one.names_a_night for one in table.captions if top < one.row < block.last_row)


def _named_cells(table: Table) -> dict[int, NamedCells]:
    """By row, the cells that have no label, with what merged cells, captions and lists add."""
    rows: dict[int, NamedCells] = {number: {} for number in table.row_numbers}
    for role in table.source.columns:
        for cells, cell in zip(rows.values(), _less_dittos(table.column(role), role), strict=True):
            if cell:
                cells[role] = cell
    _read_ticks_as_their_headings(rows, table)
    spanning = {at: role for role, at in table.source.columns.items() if role in _SPANNING}
    for column, top, bottom in table.sheet.merges:
        if merged := rows.get(top, {}).get(spanning.get(column, "")):
            for number in range(top + 1, min(bottom, table.block.last_row) + 1):
                if rows.get(number, {}).keys() - {*WHEN, "note", *_SPANNING}:
                    rows[number][spanning[column]] = merged
    if not table.roles.isdisjoint(("surname", "measure", "game")) or table.owners:
        _fill_from_labels(rows, table)
    for cells in rows.values() if table.has_sentences else ():
        # The one cell has all three roles. What is no game is half a row, and is reported as one.
        cells.pop("loser", None)
        game = game_in(str(cells.pop("scores", "")))
        cells.update(zip(("winner", "loser", "scores"), game, strict=False))
        if remark := game[3:]:
            cells["note"] = "; ".join(map(str, filter(None, (*remark, cells.get("note")))))
    for cells in rows.values() if table.numbered else ():
        for role in NAMES & cells.keys():
            cells[role] = table.numbered.get(cells[role], cells[role])
    _join_stacked_partners(rows, table)
    return rows


def _read_ticks_as_their_headings(rows: dict[int, NamedCells], table: Table) -> None:
    """Put the result that is ticked on each row, as under Won, Lost or Double skunk, in words."""
    for role in ("won", "skunk"):
        columns = [column for column in table.reading.having(role) if not column.is_labelled]
        ticks = {column: _said_by_a_tick(column) for column in columns}
        is_for_a_loss = list(map(letter_in, ticks.values())) == ["L"]
        if len(columns) < 2 and not (is_for_a_loss or "double" in ticks.values()):
            continue
        down = (table.grid.down(column.at, table.block.body) for column in columns)
        for cells, *typed in zip(rows.values(), *down, strict=True):
            answers = {c: yes_or_no(str(cell)) for c, cell in zip(columns, typed, strict=True)}
            # No double skunk may yet be a single one.
            others = [one for c, one in zip(columns, typed, strict=True) if ticks[c] != "double"]
            if ticked := [ticks[column] for column in columns if answers[column]]:
                cells[role] = max(ticked, key=len)  # Skunk win says more than Win.
            elif is_for_a_loss and False in answers.values():
                cells[role] = "W"
            elif any(others):
                cells[role] = next(filter(None, others))
            else:
                cells.pop(role, None)


def _said_by_a_tick(column: Column) -> str:
    if column.meaning == "double_skunk":
        return "double"
    words = column.words.strip("?")
    return words if column.role == "won" and letter_in(words) else "yes"


def _join_stacked_partners(rows: dict[int, NamedCells], table: Table) -> None:
    """Move each name up to its partner's, where every score is merged over their two rows."""
    sides = two_sides(table)
    for top in table.two_rows_deep:
        upper, lower = rows.get(top, {}), rows.get(top + 1, {})
        names = {role: cell for role, cell in lower.items() if role in sides and role in upper}
        says_more = any(upper.get(role) != lower[role] for role in lower.keys() - names.keys())
        are_typed = all(isinstance(row[role], str) for row in (upper, lower) for role in names)
        if names.keys() == upper.keys() & sides and are_typed and not says_more:
            upper |= {role: together((str(upper[role]), str(one))) for role, one in names.items()}
            lower.clear()


def _less_dittos(cells: list[Cell], role: str) -> list[Cell]:
    """A column of labels, with what each of its ditto marks stands for."""
    if role not in (*WHEN, *NAMES) or not any(map(is_ditto, set(cells))):
        return cells
    if role in ("date", "week", "session"):
        # A blank repeats the night above, even one that a caption began.
        return ["" if is_ditto(cell) else cell for cell in cells]
    meant: list[Cell] = []
    above: Cell = ""
    for cell in cells:
        meant.append(above if is_ditto(cell) else cell)
        # A blank repeats a card's name, but a blank partner is no partner.
        if not says_total(cell) and (cell or role not in NAMES - {"player"}):
            above = meant[-1]
    return meant


def _fill_from_labels(rows: dict[int, NamedCells], table: Table) -> None:
    """Give each row its player's whole name, from a surname, a caption or the row above."""
    to_come = sorted(table.owners.items(), reverse=True)
    owner: NamedCells = {}
    name: Cell = ""
    for number, cells in rows.items():
        while to_come and to_come[-1][0] < number:
            roles = zip(("player", "seat", "partner"), to_come.pop()[1][:3], strict=True)
            owner = {role: text for role, text in roles if text}
        if "surname" in cells and isinstance(first := cells.get("player", ""), str):
            cells["player"] = whole_name({"name": first, "last": str(cells["surname"])})
        name = cells.get("player", name)
        if "measure" in cells and name:
            cells["player"] = name
        if "game" in cells and table.layout in ("cards", "tally"):
            cells["round"] = f"{cells.get('round', '')}, game {cells['game']}".lstrip(", ")
        if cells or table.nights_across:
            cells.update(owner | cells)
