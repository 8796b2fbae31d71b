"""The tables of a file: each block, with the reading that its words and figures choose."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from cribsheets.core.model import Source
from cribsheets.core.names import name_key, split_partners, together
from cribsheets.core.problems import Place, column_letter
from cribsheets.core.rules import Rules
from cribsheets.sheets.blocks import Block, Caption
from cribsheets.sheets.choosing import choose
from cribsheets.sheets.context import Context
from cribsheets.sheets.files.cells import Cell, Sheet
from cribsheets.sheets.finding import find_blocks
from cribsheets.sheets.kinds import CellGrid, Is
from cribsheets.sheets.labels import (
    MOST,
    Cells,
    Column,
    Label,
    columns_of,
    like_blocks,
    players_nights,
    samples_of,
)
from cribsheets.sheets.owners import Owner, measure_over, owners_of
from cribsheets.sheets.roles import Reading, Search, stored_reading
from cribsheets.sheets.values import game_in, plain, side_in
from cribsheets.sheets.words import (
    HANDS,
    IGNORE,
    NAMES,
    POOL,
    RESULTS,
    WHEN,
    heading_key,
    is_a_night,
)

_OF_PAIRS = re.compile("team|pair", re.IGNORECASE)
_USUAL = {"points", "wins", "spread"}
_TELLING = ("points", "wins", "pegs", "result")
"""Headings that only results would have."""


@dataclass(frozen=True, eq=False)
class Table:
    block: Block
    reading: Reading
    owners: dict[int, Owner] = field(default_factory=dict)
    """Whose card each part of it is, by the row that it starts under."""
    measure: str = ""
    """What its title or its tab says that its figures are."""
    is_told: bool = False
    """The secretary has said that it holds results."""
    numbered: dict[Cell, Cell] = field(default_factory=dict)
    """Whom each number or team stands for, where a list in the same file says."""
    is_a_key: bool = False
    """It is the list that names the sides of some games."""
    is_stored: bool = False
    could_be_a_card: bool = False
    """A caption or its tab names a player who is not in it."""
    is_left_out: bool = False
    """The secretary has said that its tab is not to be read."""

    @property
    def grid(self) -> CellGrid:
        return self.block.grid

    @property
    def sheet(self) -> Sheet:
        return self.block.sheet

    @property
    def layout(self) -> str:
        return self.reading.layout

    @property
    def captions(self) -> list[Caption]:
        return self.block.captions

    @property
    def signature(self) -> str:
        return self.block.signature

    @property
    def heading_row(self) -> int:
        return self.block.top_row

    @cached_property
    def row_numbers(self) -> list[int]:
        return [self.grid.numbers[position] for position in self.block.body]

    @cached_property
    def headings(self) -> dict[int, str]:
        return {column.at: column.heading for column in self.reading.columns if column.heading}

    @cached_property
    def columns(self) -> list[Column]:
        """Those that are read."""
        return [column for column in self.reading.columns if column.role not in ("", IGNORE)]

    @cached_property
    def read(self) -> set[int]:
        return {column.at for column in self.columns}

    @cached_property
    def roles(self) -> set[str]:
        return {column.role for column in self.columns}

    @cached_property
    def figures(self) -> list[Column]:
        """The columns of results."""
        others = {*NAMES, *WHEN, *HANDS, "note", "number", "seat", "total", "measure", "forward"}
        return [c for c in self.columns if c.role not in others and not c.role.startswith(POOL)]

    @cached_property
    def two_rows_deep(self) -> set[int]:
        """The numbers of the games' rows on which every figure is merged with the cell below."""
        pairs = [one for one in self.sheet.merges if one.bottom == one.top + 1]
        tops = [{one.top for one in pairs if one.column == c.at} for c in self.figures]
        return set.intersection(*tops) if tops and self.has_a_row_a_game else set()

    @cached_property
    def result_columns(self) -> list[int]:
        """Where its names and figures are."""
        return [c.at for c in self.columns if c.role in NAMES or c in self.figures]

    @cached_property
    def nights_across(self) -> list[Cell]:
        return list(dict.fromkeys(c.label.night for c in self.columns if c.label.night))

    @cached_property
    def names(self) -> list[Cell]:
        """Every cell, heading and caption that names a player."""
        named = [column for column in self.columns if column.role in NAMES]
        names = [cell for c in named for cell in self._cells_of(c) if cell]
        names += [column.label.player for column in self.columns if column.label.player]
        if self.has_sentences:
            names = [name for cell in set(names) for name in game_in(str(cell))[:2]]
        names = [self.numbered.get(name, name) for name in names]
        return names + [owner.name for owner in self.owners.values()]

    @cached_property
    def has_sentences(self) -> bool:
        """Whether each game is in one cell, as `Ada beat Ben 121-99`."""
        return any(column.kind is Is.SENTENCE for column in self.reading.having("winner"))

    @cached_property
    def lone_measure(self) -> str:
        """The role of all its figures, if they are whole nights' and all have the same."""
        roles = {column.role for column in self.figures}
        return roles.pop() if len(roles) == 1 and self.layout in ("totals", "grid") else ""

    @property
    def has_a_row_a_game(self) -> bool:
        return self.layout in ("games", "scores", "names")

    @cached_property
    def has_a_row_a_player(self) -> bool:
        """Whether each row is one player's whole night or season."""
        is_across = any(column.label.game or column.label.opponent for column in self.columns)
        return "player" in self.roles and (self.layout in ("totals", "grid") or is_across)

    @cached_property
    def is_loose(self) -> bool:
        """Whether it gives less than a whole result, so that it might be something else."""
        if self.layout == "games":
            return self.roles.isdisjoint(("peg", "spread", "scores"))
        is_short = not self.roles >= _USUAL and "card" not in self.roles
        return self.is_vague or (self.layout == "totals" and is_short and not self.nights_across)

    @cached_property
    def is_vague(self) -> bool:
        """Whether a list of dues or of raffle takings could look just so."""
        if self.layout not in ("totals", "grid") or len({c.role for c in self.figures}) > 1:
            return False
        if self.measure or "forward" in self.roles:
            return False
        if any(c.meaning in _TELLING or c.is_told for c in self.figures):
            return False
        values = [value for column in self.figures for value in column.cells.values]
        is_one_sum = len(values) > 2 and max(Counter(values).values()) >= MOST * len(values)
        by_nights = "date" in self.roles and any(c.label.player for c in self.figures)
        by_nights |= any(not column.is_of_a_month for column in self.figures if column.label.night)
        return is_one_sum or not by_nights

    @cached_property
    def struck_rows(self) -> set[int]:
        """The numbers of the rows whose names and figures are all struck through."""
        struck, own = self.sheet.struck, self.result_columns
        suspects = {number for number, at in struck if at in own}
        return {
            number
            for position, number in zip(self.block.body, self.row_numbers, strict=True)
            if number in suspects
            and all((number, at) in struck for at in self.grid.row(position, own))
        }

    @cached_property
    def source(self) -> Source:
        columns = {column.role: column.at for column in self.columns if not column.is_labelled}
        shape = "" if self.is_stored else self.signature
        return Source(self.sheet.file, self.sheet.tab, self.layout, columns, shape=shape)

    def place(self, row: int | None = None, at: int | None = None) -> Place:
        """A place on its sheet, whether or not the column is read."""
        letter = None if at is None else column_letter(at)
        return Place(self.sheet.file, self.sheet.tab, row, letter)

    def slots_of(self, columns: Iterable[Column]) -> list[int]:
        """Where some columns' cells are in a whole row of the sheet."""
        return [self.grid.slots[column.at] for column in columns]

    def column(self, role: str) -> list[Cell]:
        """The cells of the column that has this role and no label, down the body."""
        own = [column for column in self.columns if column.role == role and not column.is_labelled]
        return self._cells_of(own[-1]) if own else []

    def _cells_of(self, column: Column) -> list[Cell]:
        cells = self.grid.down(column.at, self.block.body)
        return [side_in(cell, column.half) for cell in cells] if column.half else cells


def find_tables(grids: Sequence[CellGrid], rules: Rules, context: Context) -> list[Table]:
    """A table for each block on a file's tabs. One that nothing fits has no layout."""
    blocks = [block for grid in grids for block in find_blocks(grid, rules, context)]
    left_out = [one for one in blocks if heading_key(context.said_of(*one.tab_called)) == IGNORE]
    blocks = [block for block in blocks if block not in left_out]
    for block in blocks if context.decided.columns else ():
        _take_answers_about_captions(block, context)
    stored = ((block, stored_reading(block)) for block in blocks if context.is_stored)
    by_block = {
        block: Table(block, reading, is_stored=True) for block, reading in stored if reading
    }
    others = [block for block in blocks if block not in by_block]
    by_block |= {table.block: table for table in _tables_of(others, rules, context)}
    tables = _with_sides_named([by_block[block] for block in blocks])
    headed = {_kinds_in(one): one for one in reversed(tables) if one.block.headings and one.layout}
    tables = [_as_its_like(table, headed.get(_kinds_in(table))) for table in tables]
    return tables + [Table(block, Reading([]), is_left_out=True) for block in left_out]


def _tables_of(blocks: Sequence[Block], rules: Rules, context: Context) -> Iterator[Table]:
    """A table for each block. Like blocks are tried together, so that a slip tips no reading."""
    measures = {block: measure_over(block, context) for block in blocks}
    grids = {block: players_nights(block) for block in blocks}
    times = Counter(filter(None, grids.values()))
    for alike in like_blocks({block: measures[block].meaning for block in blocks}):
        pooled = samples_of(alike)
        for block, owners in owners_of(alike, _names_in(alike, pooled), context).items():
            # Those that have the same players on the same nights must hold different measures.
            samples = samples_of([block]) if times[grids[block]] > 1 else pooled
            layout = context.decided.layout or context.decided.layouts.get(block.signature, "")
            known = (layout, context.is_stored)
            search = Search(block, rules, measures[block], bool(owners), *known)
            reading = choose(columns_of(block, samples, context), search)
            own, measure = owners if reading.has_owner else {}, search.measure.meaning
            is_told = bool(layout) or plain(context.said_of(block.called)) == RESULTS.lower()
            yield Table(block, reading, own, measure, is_told, could_be_a_card=bool(owners))


def _take_answers_about_captions(block: Block, context: Context) -> None:
    """Drop the captions that are not to be read, and name a night by each that is one."""
    kept = []
    for caption in block.captions:
        said = context.said_of(*block.caption_called(caption))
        if is_a_night(said) and caption.words and not caption.names_a_night:
            kept.append(caption._replace(week=caption.words[-1], round=""))
        elif heading_key(said) != IGNORE:
            kept.append(caption)
    block.captions = kept


def _with_sides_named(tables: Sequence[Table]) -> list[Table]:
    """The tables, with the games' numbers and teams named by lists, which then hold no results."""
    lists = sorted(filter(_could_be_a_key, tables), key=lambda table: not table.layout)
    keys = {one: key for one in lists if (key := dict(_numbers_in(one)) | _teams_in(one))}
    changed = {}
    for table in (one for one in tables if keys and one.has_a_row_a_game):
        numbered: dict[Cell, Cell] = {}
        for name, used in _lists_naming(table, keys).items():
            numbered[name] = keys[used][name_key(str(name))]
            if not used.is_told:
                reading = Reading(used.reading.columns) if used.layout else used.reading
                changed[used] = replace(used, reading=reading, is_a_key=True)
        changed[table] = replace(table, numbered=numbered)
    return [changed.get(table, table) for table in tables]


def _lists_naming(games: Table, keys: Mapping[Table, Mapping[str, str]]) -> dict[Cell, Table]:
    """The list that names each side of some games. One on which the lists differ has none."""
    sides = {name: name_key(str(name)) for name in set(games.names)}
    numbers = set(filter(str.isdigit, sides.values()))
    # Raffle tickets have numbers too, but few of the same.
    fit = {one: len(numbers & key.keys()) for one, key in keys.items()}
    naming = {}
    for name, typed in sides.items() if 2 * max(fit.values()) >= len(numbers) else ():
        having = [one for one in keys if typed in keys[one]]
        beside = [one for one in having if one.sheet is games.sheet]
        best = max((fit[one] for one in beside or having), default=0)
        people = {keys[one][typed]: one for one in beside or having if fit[one] == best}
        fullest = max(people, key=len, default="")
        if beside and typed.isdigit():
            naming[name] = [*people.values()][-1]
        elif people and all(map(fullest.startswith, people)):
            naming[name] = people[fullest]
    return naming


def _could_be_a_key(table: Table) -> bool:
    """Whether it holds no results, or only such figures as fees. A ranking's numbers are places."""
    if not table.is_vague:
        return not table.layout
    values = table.figures[0].cells.values if table.figures else []
    is_ranked = len(set(values)) > 2 and values == sorted(values, reverse=True)
    return not (is_ranked or table.nights_across)


def _numbers_in(table: Table) -> Iterator[tuple[str, str]]:
    """Each number and name of a list of players, or of pairs."""
    numbers = table.column("seat") or table.column("number")
    for column in [c for c in table.reading.columns[:1] if c.is_unknown and _are_all_different(c)]:
        numbers = numbers or table.grid.down(column.at, table.block.body)
    # After a team's number, Player 1 and Player 2 are a pair.
    are_pairs = "player" not in table.roles and _OF_PAIRS.match(" ".join(table.headings.values()))
    roles = ("winner", "", "loser") if are_pairs else ("player", "surname", "partner")
    if numbers and roles[0] in table.roles:
        blanks: list[Cell] = [""] * len(numbers)
        names = (table.column(role) or blanks for role in roles)
        for number, name, surname, partner in zip(numbers, *names, strict=True):
            if number and name:
                side = filter(None, (f"{name} {surname}".strip(), str(partner)))
                yield name_key(str(number)), together(side)


def _are_all_different(column: Column) -> bool:
    return (
        column.kind is Is.NUMBER and len(set(column.cells.values)) == len(column.cells.values) > 2
    )


def _teams_in(table: Table) -> dict[str, str]:
    """The two players of each team, if it is a list of teams that are all pairs."""
    teams = [column for column in _filled_columns(table) if column.meaning == "team"]
    people = [c for c in _filled_columns(table) if c.meaning in ("name", "partner")]
    if len(teams) != 1:
        return {}
    rows = zip(*(table.grid.down(c.at, table.block.body) for c in (*teams, *people)), strict=True)
    sides = [
        (name_key(str(team)), [name for cell in own if cell for name in split_partners(str(cell))])
        for team, *own in rows
        if team and any(own)
    ]
    pairs = {team: together(side) for team, side in sides if len(side) == 2}
    return pairs if len(pairs) == len(sides) else {}


def _filled_columns(table: Table) -> list[Column]:
    return [column for column in table.reading.columns if column.kind is not Is.BLANK]


def _kinds_in(table: Table) -> tuple[Is, ...]:
    return tuple(column.kind for column in _filled_columns(table))


def _as_its_like(table: Table, like: Table | None) -> Table:
    """A table with no headings, read as one that has them and holds the same kinds of cell."""
    own = _filled_columns(table)
    if table.block.headings or like is None or len(own) < 3:
        return table
    if any(c.is_told for c in own) or any(c.is_labelled for c in like.columns):
        return table
    pairs = zip(own, _filled_columns(like), strict=True)
    columns = [replace(one, role=its.role, says=its.says, label=Label()) for one, its in pairs]
    return replace(table, reading=Reading(columns, like.layout))


def _names_in(alike: Sequence[Block], samples: Sequence[Cells]) -> dict[str, str]:
    """The key of every name and first name in some like blocks' columns of words.

    A first name that never stands alone, and is just one person's, has that whole name beside it.
    """
    worded = [at for at, cells in enumerate(samples) if cells.kind is Is.WORDS]
    cells = {
        cell for one in alike for at in worded for cell in one.grid.down(one.columns[at], one.body)
    }
    typed = {name_key(str(cell)): str(cell) for cell in sorted(cells, key=str) if cell}
    whole: dict[str, str] = {}
    for key, name in typed.items():
        first = key.partition(" ")[0]
        is_one_persons = first not in whole and len(split_partners(name)) == 1
        whole[first] = name if is_one_persons else ""
    return whole | dict.fromkeys(typed, "")
