"""Cutting a strip of columns across, into blocks, by which rows are captions, headings or body."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from functools import cache, cached_property
from itertools import compress, groupby, pairwise, takewhile

import numpy as np

from cribsheets.core import marks
from cribsheets.sheets.blocks import Block, SheetLine, captions_of, is_caption, is_prose, stride_of
from cribsheets.sheets.context import Context
from cribsheets.sheets.dates import are_a_week_apart, are_weekly_dates, whole_date
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import FIRST_FIGURE, CellGrid, Is, kind_of
from cribsheets.sheets.values import card_in, count_in, is_dash, plain, series_in
from cribsheets.sheets.words import (
    HANDS,
    Proposal,
    hint_in,
    is_heading,
    is_plain_heading,
    is_summary,
    measure_in,
    proposal,
    role_on_a_card,
)

_ROWS_LOOKED_AHEAD = 4
_A_PODIUM = 3
_MOST_HEADING_ROWS = 4
_LABELS = (Is.WORDS, Is.NIGHT, Is.GAME)
_COUNTS = (Is.NUMBER, Is.AMOUNT)
_A_SEAT = re.compile(r"(?:seat|card|no\.?) ?#?\d+")
_A_PHRASE = re.compile(r"[A-Z][a-z]*( [a-z]+)+$")
"""Several words, of which only the first has a capital, as no name is typed."""


class Sort(Enum):
    CAPTION = auto()
    HEADINGS = auto()
    BODY = auto()


class _Row:
    """The filled cells of one row of the strip."""

    def __init__(self, number: int, cells: dict[int, Cell]) -> None:
        self.number, self.cells, self.typed = number, cells, list(cells.values())
        self.kinds = {at: kind_of(cell) for at, cell in cells.items()}
        self.kinds |= dict.fromkeys(series_in(cells), Is.GAME)
        decimals = sorted(self.holding(Is.AMOUNT))
        if are_weekly_dates([cells[at] for at in decimals]):
            self.kinds |= dict.fromkeys(decimals, Is.NIGHT)
        self.figures = {at for at, kind in self.kinds.items() if kind >= FIRST_FIGURE}

    @cached_property
    def numbers(self) -> list[Cell]:
        """Its cells that are whole numbers, or such as `2nd`."""
        counts = (cell for at, cell in self.cells.items() if self.kinds[at] in _COUNTS)
        return [cell for cell in counts if count_in(cell) is not None]

    def holding(self, *kinds: Is) -> set[int]:
        """The columns in which it has cells of some kinds."""
        return {at for at, kind in self.kinds.items() if kind in kinds}

    def is_filled_like(self, other: "_Row") -> bool:
        """Whether two rows fill the same columns, and neither has several dates."""
        nights = max(len(row.holding(Is.NIGHT)) for row in (self, other))
        return self.cells.keys() == other.cells.keys() and nights < 2


def sort_rows(
    grid: CellGrid, columns: list[int], rows: list[int], said: Mapping[int, Sort]
) -> dict[int, Sort]:
    """The sort of each row that has a cell in these columns. What she `said` stands."""
    rows = list(compress(rows, (grid.kinds_at(rows, columns) != Is.BLANK).sum(axis=1)))
    sorts = _Sorter(grid, columns, rows).sorted(said) if rows else []
    return {at: said.get(at, sort) for at, sort in zip(rows, sorts, strict=True)}


class _Sorter:
    """Here a row goes by its index among the strip's filled rows."""

    def __init__(self, grid: CellGrid, columns: list[int], rows: list[int]) -> None:
        self._grid, self._columns, self._rows = grid, columns, rows
        self._kinds = grid.kinds_at(rows, columns)
        self._row = cache(lambda at: _Row(grid.numbers[rows[at]], grid.row(rows[at], columns)))
        self._has_numbers = (self._kinds >= Is.NUMBER).any(axis=1)
        self._words = cache(self._rows_by_word)
        self._sorts = [Sort.BODY] * len(rows)

    def sorted(self, said: Mapping[int, Sort]) -> list[Sort]:
        sorts, odd = self._sorts, self._odd_rows(said)
        for at in odd:
            if is_caption(self._row(at).typed) or self._is_a_date_over_names(at):
                sorts[at] = Sort.BODY if self._is_like_its_neighbours(at) else Sort.CAPTION
        # From the foot up, so that a row over a row of headings can be headings too.
        for at in reversed(odd):
            if said.get(self._rows[at]) is Sort.HEADINGS:
                sorts[at] = Sort.HEADINGS
            elif sorts[at + 1 : at + 2] == [Sort.HEADINGS]:
                sorts[at] = self._over_headings(at)
            elif self._is_headings(at):
                sorts[at] = Sort.HEADINGS
        for at in (*self._head_of_a_card(), *self._notes_at_the_foot()):
            sorts[at] = Sort.CAPTION
        headings = None
        has_headings = Sort.HEADINGS in sorts
        for at in odd:
            row = self._row(at)
            if sorts[at] is Sort.HEADINGS:
                headings = row
            elif not headings and has_headings and (not row.figures or len(row.cells) == 1):
                sorts[at] = Sort.CAPTION  # A title.
            elif headings and sorts[at] is Sort.CAPTION and self._is_half_a_row(row, headings):
                is_a_title = sorts[at + 1 : at + 2] == [Sort.HEADINGS]
                sorts[at] = Sort.CAPTION if is_a_title else Sort.BODY
        return sorts

    def _odd_rows(self, said: Mapping[int, Sort]) -> list[int]:
        """Those worth a look. Most have a number, and come straight after another like them."""
        kinds = self._kinds
        is_short = ((kinds != Is.BLANK).sum(axis=1) <= 2) | ~(kinds == Is.NUMBER).any(axis=1)
        has_other_labels = np.diff(np.isin(kinds, _LABELS).sum(axis=1)) != 0
        follows_a_gap = np.diff(np.take(self._grid.numbers, self._rows)) > 1
        starts_afresh = np.append(True, is_short[:-1] | has_other_labels | follows_a_gap)
        is_odd = is_short | starts_afresh | np.isin(self._rows, list(said))
        return [int(at) for at in np.flatnonzero(is_odd)]

    def _is_like_its_neighbours(self, at: int) -> bool:
        """Whether a row such as `Round, 6` or `Peg, 121, Win, 98` is one more result of a run."""
        row = self._row(at)
        first = str(row.typed[0])
        if not at or not row.figures or ":" in first or proposal(first).meaning == "week":
            return False
        # Captions that number the rounds come again.
        if len(row.cells) == 2 and len(self._words(min(row.cells)).get(first, ())) != 1:
            return False
        beside = (self._row(n) for n in (at - 1, at + 1) if n < len(self._rows))
        return any(
            one.kinds == row.kinds
            and abs(one.number - row.number) == 1
            and not is_caption(one.typed)
            for one in beside
        )

    def _is_a_date_over_names(self, at: int) -> bool:
        """Whether a row is such as `Played, 10 September`, where the date can head no figures."""
        row = self._row(at)
        if list(row.kinds.values()) != [Is.WORDS, Is.NIGHT] or not is_heading(str(row.typed[0])):
            return False
        under = self._kinds[at + 1 : at + 9, self._columns.index(max(row.cells))]
        return Is.WORDS in under and not (under >= FIRST_FIGURE).any() and Is.NIGHT not in under

    def _follows_a_gap(self, at: int) -> bool:
        return at > 0 and self._row(at - 1).number + 1 < self._row(at).number

    def _is_headings(self, at: int) -> bool:
        """Whether a row is words, dates or a count from 1, and stands over figures."""
        row, sorts = self._row(at), self._sorts
        if len(row.cells) < 2 or row.holding(Is.NOTHING) == row.cells.keys():
            return False
        if self._is_part_of_a_card(at) or self._goes_on_from_above(at):
            return False
        colons = [str(cell).endswith((":", " #")) for cell in row.typed]
        if colons[2:] and ":" in str(row.typed[0]) and colons == [True, False] * (len(colons) // 2):
            return False  # As in `Name:, Ada, Seat:, 1`.
        ahead = takewhile(
            lambda n: sorts[n] is not Sort.HEADINGS, range(len(sorts))[at + 1 : at + 9]
        )
        under = [self._row(n) for n in ahead if sorts[n] is Sort.BODY][:_ROWS_LOOKED_AHEAD]
        figures = {column for one in under for column in one.figures}
        letters = {column for one in under for column in one.holding(Is.LETTER)}
        words = [str(cell) for cell in row.typed if cell not in row.numbers]
        # A dash heads a column only beside a plus.
        words = [word for word in words if not is_dash(word) or any("+" in w for w in words)]
        is_sure = any(map(is_plain_heading, words))
        # W and L head figures, and among other letters they are results.
        if at and (letters or not under):
            words = [word for word in words if kind_of(word) is not Is.LETTER]
        known = sum(map(is_heading, words))
        is_worded = known > max(len(row.numbers), 1) and 2 * known >= len(row.cells)
        is_worded &= is_sure or not (at or row.numbers)
        is_a_count = self._is_a_count(at, is_sure)
        if _is_a_result(row, is_a_count or is_worded):
            return False
        is_dated = [one.kinds.get(self._columns[0]) is Is.NIGHT for one in (row, *under)]
        if is_dated[0] and any(is_dated[1:]) and not is_worded:
            return False  # A date over dates.
        is_on_top = not at or sorts[at - 1] is Sort.CAPTION
        is_bare = bool(figures) and not row.figures and not row.holding(Is.NOTHING)
        starts_afresh = is_on_top or self._follows_a_gap(at)
        may_span = is_on_top or (starts_afresh and not row.holding(Is.WORDS))
        if is_bare and may_span and len(row.cells) > 2 and stride_of(row.cells):
            return True
        if not (is_worded and known > 2) and self._names_a_player(row):
            return False
        labels = row.holding(*_LABELS, *(_COUNTS if is_a_count else ()))
        over_figures = len((labels | (row.holding(Is.LETTER) - letters)) & figures)
        if is_worded:
            return starts_afresh or over_figures > 0 or not row.numbers
        if sorts[at] is Sort.CAPTION and not _are_alike_labels(row):
            return False
        if not figures:
            return not at and known > 0 and not row.numbers
        if is_bare and (not at or (starts_afresh and is_sure)):
            return True
        above = self._row(max(at - 1, 0))
        if starts_afresh or not (above.figures or row.is_filled_like(above)):
            # Straight under other headings, a name and one word are such as `Ada, apologies`.
            fewest = 1 if starts_afresh or known or len(above.cells) < len(row.cells) else 2
            return 2 * over_figures >= len(figures) or (is_bare and over_figures >= fewest)
        return 2 * over_figures >= max(len(figures), 3) and known > 0 and not is_a_count

    def _is_part_of_a_card(self, at: int) -> bool:
        """Whether a row is such as `Result, W, L` or `Opponent, Ben, Cy`, beside `Spread`."""
        row = self._row(at)
        words = [str(cell) for cell in row.typed if kind_of(cell) is not Is.LETTER]
        if row.holding(Is.GAME, Is.NIGHT) or 2 * sum(map(is_heading, words)) >= len(row.cells):
            return False
        beside = [self._row(n) for n in (at - 1, at + 1) if 0 <= n < len(self._rows)]
        for column in self._columns[:3]:
            own, *others = (role_on_a_card(str(r.cells.get(column, ""))) for r in (row, *beside))
            if own in ("opponent", "won") and set(others) - {"", own}:
                return True
        return False

    def _goes_on_from_above(self, at: int) -> bool:
        """Whether a row has W and L straight under more, or a name and a `4-2` under its like."""
        if not at or self._follows_a_gap(at):
            return False
        row, above = self._row(at), self._row(at - 1)
        if len(row.holding(Is.LETTER) & above.holding(Is.LETTER)) > 2:
            return True
        is_named = kind_of(row.typed[0]) is Is.WORDS and not is_plain_heading(str(row.typed[0]))
        under = row.holding(Is.NIGHT, Is.CARD) & above.holding(Is.NIGHT, Is.CARD, Is.NOTHING)
        return is_named and sum(bool(card_in(str(row.cells[n]))) for n in under) > 1

    def _is_a_count(self, at: int, is_sure: bool) -> bool:
        """Whether a row's numbers go 1, 2, 3, and do not follow a player's name."""
        row = self._row(at)
        if is_sure and are_a_week_apart(row.numbers):
            return True
        if not _counts_up(row.numbers):
            return False
        if is_sure or self._columns[0] not in row.cells:
            return True
        above = self._row(max(at - 1, 0))
        is_under_a_title = not at or len(above.cells) == 1 or len(above.holding(Is.NIGHT)) > 1
        is_from_one = is_under_a_title and list(map(count_in, row.numbers[:3])) == [1, 2, 3]
        return is_from_one and not (self._kinds[:at] >= FIRST_FIGURE).any()

    def _over_headings(self, at: int) -> Sort:
        """What a row just over a row of headings is: more of them, a caption, or a last result."""
        row, lower, sort = self._row(at), self._row(at + 1), self._sorts[at]
        # A count may end in a heading such as Won.
        counted = row.typed[1 : -1 if proposal(str(row.typed[-1])).meaning else None]
        # No. and Won are headings here, though elsewhere they may be results.
        words = (n for n in row.holding(Is.TICK, Is.LETTER) if len(str(row.cells[n])) > 1)
        figures = row.figures - {n for n in words if is_heading(str(row.cells[n]))}
        if (figures and not _counts_up(counted)) or self._follows_a_gap(at + 1):
            return sort
        if sort is Sort.BODY and row.is_filled_like(lower):
            return sort
        fills_a_gap = len(row.cells) > 1 and not row.cells.keys() <= lower.cells.keys()
        is_an_owner = _names_an_owner(row)
        is_labelled = any(str(cell).endswith(":") for cell in row.typed)
        first, *notes = row.typed  # As in `12 October, Hosts: Ada, Menu: chili`.
        is_labelled |= (
            bool(notes) and whole_date(first) is not None and all(": " in str(n) for n in notes)
        )
        if is_labelled or (is_an_owner and not fills_a_gap):
            return Sort.CAPTION
        is_over_a_count = _counts_up(lower.numbers) and min(row.cells) in lower.holding(*_COUNTS)
        spans = fills_a_gap or is_over_a_count or _are_alike_labels(row)
        return Sort.HEADINGS if spans else Sort.CAPTION

    def _head_of_a_card(self) -> range:
        """The first rows, if they are such as `Member, Ada` and `Book no., 4`, over headings."""
        wider = (at for at in range(len(self._rows))[:4] if len(self._row(at).cells) > 2)
        end = next(wider, 0)
        if end and self._sorts[end] is Sort.HEADINGS and self._follows_a_gap(end):
            return range(end if any(_names_an_owner(self._row(at)) for at in range(end)) else 0)
        return range(0)

    def _notes_at_the_foot(self) -> range:
        """The last rows, if they follow a gap and a note and are each like `Raffle takings, 57`."""
        for at in reversed(range(1, len(self._rows))):
            typed = self._row(at).typed
            if self._follows_a_gap(at) and len(typed) == 1:
                return range(at, len(self._rows))
            if self._follows_a_gap(at) or len(typed) > 2 or not _A_PHRASE.match(str(typed[0])):
                break
        return range(0)

    def _is_half_a_row(self, row: _Row, headings: _Row) -> bool:
        """Whether a row's one cell belongs to the heading over it, and so is no caption."""
        (column, cell), *others = row.cells.items()
        says = proposal(str(headings.cells.get(column, "")))
        if others or says.meaning in ("note", *HANDS):
            return not others
        is_a_name = kind_of(cell) in (Is.WORDS, Is.BROKEN) and not is_plain_heading(str(cell))
        if not is_a_name or hint_in(str(cell)) or not (says.side or says.meaning == "name"):
            return False
        is_a_players = says == Proposal("name") and not re.search(r"[\d:=]", str(cell))
        is_familiar = not isinstance(cell, str) or (
            self._has_numbers.any() and any(cell in self._words(c) for c in self._columns)
        )
        return is_familiar or is_a_players or column > min(headings.cells)

    def _names_a_player(self, row: _Row) -> bool:
        """Whether a row has a word that stands in the same column of some other row of figures."""
        return any(
            self._row(other).cells != row.cells
            for column in row.holding(Is.WORDS)
            if not proposal(str(row.cells[column])).meaning
            for other in self._words(column).get(row.cells[column], ())[:2]
        )

    def _rows_by_word(self, column: int) -> dict[Cell, list[int]]:
        """The rows on which each word of a column stands: those with numbers, if any has."""
        is_a_word = self._kinds[:, self._columns.index(column)] == Is.WORDS
        cells = self._grid.down(column, self._rows)
        rows: dict[Cell, list[int]] = {}
        for at in np.flatnonzero(
            is_a_word & (self._has_numbers | ~self._has_numbers.any())
        ).tolist():
            rows.setdefault(cells[at], []).append(at)
        return rows


def _names_an_owner(row: _Row) -> bool:
    """Whether a row is such as `Player, Ada Quill` or `Seat 4, Ada Quill`, over a card."""
    says = [proposal(str(cell)) for cell in row.typed if kind_of(cell) is Is.WORDS]
    is_labelled = says[:1] == [Proposal("name")] or _A_SEAT.fullmatch(plain(str(row.typed[0])))
    return len(row.cells) == 2 and bool(is_labelled) and says[1:] == [Proposal()]


def _is_a_result(row: _Row, may_have_numbers: bool) -> bool:
    """Whether a row has what no heading has, or is a sum, or a name and marks such as `away`."""
    if row.holding(Is.SCORES, Is.LINE, Is.SENTENCE):
        return True
    name, *rest = (plain(str(cell)) for cell in row.typed)
    if not may_have_numbers and (row.holding(*_COUNTS) or (marks.is_total(name) and not rest[1:])):
        return True
    present = [cell for cell in rest if not marks.is_absent(cell)]
    is_absent = present != rest and all(kind_of(c) in (Is.NUMBER, Is.NOTHING) for c in present)
    return is_absent and not is_plain_heading(name)


def _counts_up(cells: Iterable[Cell]) -> bool:
    """Whether some cells are 1, 2, 3 and so on, perhaps starting again."""
    numbers = [count_in(cell) or 0 for cell in cells]
    starts_well = numbers[:2] == [1, 2] or (len(numbers) > 3 and 1 not in numbers)
    return starts_well and all(after in (1, before + 1) for before, after in pairwise(numbers))


def _are_alike_labels(row: _Row) -> bool:
    """Whether a row has several nights, games or words, each of which may head some columns."""
    nights = row.holding(Is.NIGHT)
    # A week beside its own date is one caption.
    weeks = {at for at in nights if plain(str(row.cells[at])).startswith("we")}
    is_a_note = any(is_prose(cell) or str(cell).endswith(":") for cell in row.typed)
    words = () if is_a_note else row.holding(Is.WORDS)
    return max(map(len, (weeks, nights - weeks, row.holding(Is.GAME), words))) > 1


def one_above_another(
    grid: CellGrid,
    columns: list[int],
    sorts: Mapping[int, Sort],
    lines: Mapping[int, SheetLine],
    context: Context,
) -> list[Block]:
    """The blocks of one strip. The titles at its top stand over them all."""
    blocks: list[Block] = []
    titles: list[SheetLine] = []
    waiting = titles
    for sort, run in groupby(sorts, key=sorts.__getitem__):
        rows = list(run)
        if sort is Sort.CAPTION:
            waiting += [lines[at] for at in rows]
            continue
        if sort is Sort.HEADINGS and blocks and _goes_on(blocks[-1], rows, waiting, context):
            blocks[-1].again += rows
        elif sort is Sort.HEADINGS or not blocks or _is_a_list_under(blocks[-1], rows):
            headings = rows[-_MOST_HEADING_ROWS:] if sort is Sort.HEADINGS else []
            # A night that a caption began goes on under other headings.
            above = [line for block in blocks[-1:] for line in block.lines]
            over = titles + [line for line in above if captions_of([line])[0].names_a_night][-1:]
            blocks.append(Block(grid, columns, headings, lines=over, is_first=not blocks))
        blocks[-1].lines += waiting
        blocks[-1].body += rows if sort is Sort.BODY else []
        waiting = []
    for block in blocks[-1:]:
        block.lines += waiting
    return blocks


def _is_a_list_under(block: Block, rows: list[int]) -> bool:
    """Whether some rows after a caption each have one name, where those above all have two."""
    if len(rows) < _A_PODIUM or len(block.body) < _ROWS_LOOKED_AHEAD:
        return False
    above, own = (block.grid.kinds_at(one, block.columns) for one in (block.body[:20], rows))
    are_games = ((above == Is.WORDS).sum(axis=1) > 1).mean() > 0.7 and Is.NUMBER in above
    is_filled = (above != Is.BLANK).mean(axis=0) > 0.7
    is_missed = 3 * ((own == Is.BLANK).all(axis=0) & is_filled).sum() > is_filled.sum()
    is_a_list = ((own == Is.WORDS).sum(axis=1) == 1).all() and (own == Is.NUMBER).any(axis=1).all()
    return bool(are_games and is_missed and is_a_list)


def _goes_on(block: Block, headings: list[int], lines: list[SheetLine], context: Context) -> bool:
    """Whether a block's headings come again, over more figures of the same measures."""
    again = [block.grid.row(at, block.columns) for at in headings]
    first, second = (
        [{at: plain(str(cell)) for at, cell in row.items()} for row in rows]
        for rows in (block.heading_cells, again)
    )
    texts = [str(cell) for line in lines[-1:] for cell in line.cells.values()]
    if first != second or not texts:
        return first == second
    names_a_measure = len(texts) == 1 and measure_in(
        [context.said_of(f"caption {texts[0]}"), *texts]
    )
    return not (block.has_nights_across or names_a_measure or _starts_a_summary(lines[-1]))


def _starts_a_summary(line: SheetLine) -> bool:
    caption = captions_of([line])[0]
    return is_summary(caption.text) and not caption.names_a_night
