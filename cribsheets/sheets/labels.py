"""A block's columns: what stands over each, from every row of headings, and what is in it."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from cribsheets.core import marks
from cribsheets.core.problems import NOWHERE, Stop, column_letter, error
from cribsheets.core.wording import all_listed, quoted
from cribsheets.sheets import dates
from cribsheets.sheets.blocks import Block, stride_of
from cribsheets.sheets.context import Context
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import Is, game_called, kind_of
from cribsheets.sheets.values import (
    count_in,
    letter_in,
    number_in,
    numbered,
    plain,
    side_in,
    speaks_of_a_skunk,
    yes_or_no,
)
from cribsheets.sheets.words import (
    HEADINGS,
    IGNORE,
    MEASURES,
    RESULTS,
    TITLES,
    Proposal,
    heading_key,
    is_a_given_name,
    is_heading,
    is_plain_heading,
    proposal,
)
from cribsheets.sheets.workings import is_a_plain_sum, line_of

MOST = 0.7
"""The share of a column that must fit a reading. What is left is taken for slips."""
STORED_MONTH = "Whole month"
IN_WORDS = (Is.WORDS, Is.TICK)
"""The kinds of a row's label. `No.` is a tick."""

_ROWS_TRIED = 300
_NUMBERED = re.compile(r"(\D+?)[ #]*(\d{1,2})")
_JOINS = re.compile(r"^[-:, ]+(?=.)|(?<=[\w).])[-:, ]+$|[:,]$")
"""What stands between a label and the rest of its heading. The dash of `+/-` does not."""
_RUN_TOGETHER = re.compile(r"^([A-Za-z]+[ _]?\d+)_?(?!st|nd|rd|th)(?=[A-Za-z+])")
"""The `G1` of `G1_pts`."""
_A_RANGE = re.compile(r"\b(?:round|week|game|night)s \d+ ?[-–] ?\d", re.IGNORECASE)
"""The 1-10 of `Rounds 1-10` is no date."""
_MORE_THAN_A_TABLE = 3
_MOST_WORDS_IN_A_LABEL = 8
_NUMBERED_NIGHT = re.compile(r"(?:night|meeting|evening|w)[-_ .#]*(\d{1,3})")
_RESULTS = (Is.NUMBER, Is.LETTER, Is.SCORES, Is.CARD, Is.LINE)


class Cells:
    """Some of a column's cells, on which readings are tried."""

    def __init__(self, cells: list[Cell]) -> None:
        self.all = cells

    @cached_property
    def filled(self) -> list[Cell]:
        """Those that say something: no blanks, dashes or absences."""
        saying = {cell for cell in set(self.all) if cell and not _says_nothing(cell)}
        return [cell for cell in self.all if cell in saying]

    @cached_property
    def kind(self) -> Is:
        """The kind that most of them are. A result outweighs as many words."""
        kinds: Counter[Is] = Counter()
        for cell, times in Counter(self.filled).items():
            kinds[kind_of(cell)] += times
        if kinds[Is.CARD] and kinds[Is.CARD] * 2 >= kinds[Is.NIGHT]:
            # Excel makes a date of each 12/5 that has no spread.
            kinds[Is.CARD] += kinds.pop(Is.NIGHT, 0)
        if kinds[Is.WORDS] and all(letter_in(str(cell)) for cell in self.filled):
            return Is.LETTER
        if kinds[Is.NUMBER] and len({c for c in self.filled if kind_of(c) is Is.WORDS}) == 1:
            del kinds[Is.WORDS]  # However often it comes, one word such as `abs` is no names.
        if kinds[Is.AMOUNT] > max(kinds[Is.NUMBER] / 4, 1):
            kinds[Is.AMOUNT] += kinds.pop(Is.NUMBER, 0)
        if len(kinds) > 1:
            del kinds[Is.BROKEN]
        ticks = Is.TICK if Is.TICK in map(kind_of, set(self.all)) else Is.BLANK
        return max(kinds, key=lambda kind: (kinds[kind], kind in _RESULTS), default=ticks)

    @cached_property
    def numbers(self) -> list[int | None]:
        numbers = {cell: number_in(cell) for cell in set(self.all)}
        return [numbers[cell] for cell in self.all]

    @cached_property
    def values(self) -> list[int]:
        return [number for number in self.numbers if number is not None]

    @cached_property
    def middle(self) -> float:
        """The median of the sizes of those that are not 0."""
        return median([abs(value) for value in self.values if value] or [0])

    @cached_property
    def marks(self) -> set[Cell]:
        """Whatever sets just some rows apart from the others, such as `aye` or `*`."""
        times = Counter(self.all)
        typed = set(filter(None, times))
        are_small = all(kind_of(cell) <= Is.LETTER or cell in ("0", "1", "2") for cell in typed)
        if len(times) < 2 or not are_small or Is.NIGHT in map(kind_of, typed):
            return set()
        if len(times) == 2:
            mark = min(typed, key=lambda cell: (cell in ("0", "-"), cell != "2", times[cell]))
            return {mark} if mark != "2" or times[mark] < 0.4 * len(self.all) else set()
        skunks = {cell for cell in typed if speaks_of_a_skunk(str(cell))}
        return skunks or (typed if 2 * times[""] > len(self.all) else set())

    @property
    def are_ticks(self) -> bool:
        """Whether they say only yes or no, if they say anything."""
        return all(yes_or_no(str(cell)) is not None for cell in set(self.all) if cell)

    @property
    def are_initials(self) -> bool:
        """Whether it has several such as RT and GC, and little else."""
        words = {cell for cell in self.filled if kind_of(cell) is Is.WORDS}
        short = [cell for cell in words if len(str(cell).replace(".", "")) == 2]
        return len(short) > max(3, MOST * len(words))

    @property
    def are_results(self) -> bool:
        return self.kind in _RESULTS

    def share(self, test: Callable[[int], bool]) -> float:
        """How many of the numbers pass a test, from 0 to 1."""
        passing = sum(times for value, times in Counter(self.values).items() if test(value))
        return passing / len(self.values) if self.values else 0


def _says_nothing(cell: Cell) -> bool:
    return kind_of(cell) is Is.NOTHING or (isinstance(cell, str) and plain(cell) in ("x", "away"))


def agreement(test: Callable[..., bool], *columns: "Column", with_blanks: bool = False) -> float:
    """The share of rows whose numbers pass a test. `with_blanks`, a blank counts as 0."""
    rows = zip(*(column.cells.numbers for column in columns), strict=True)
    most_blanks = len(columns) - 1 if with_blanks else 0
    passes = [test(*(n or 0 for n in row)) for row in rows if row.count(None) <= most_blanks]
    return sum(passes) / len(passes) if passes else 0


class Label(NamedTuple):
    """What a column's figures are for, beyond their row. Columns of one label are read together."""

    night: Cell = ""
    game: str = ""
    player: str = ""
    opponent: str = ""
    repeat: int = 0
    """Which run it is in, where headings come again with nothing over them."""


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    """As typed, with any heading over it."""
    name: str
    """What an answer calls it."""
    cells: Cells
    words: str = ""
    """Its own heading, less any date or game."""
    over: str = ""
    """Words that head it together with its neighbours, such as a player's name."""
    says: Proposal = field(default_factory=Proposal)
    count: int = 0
    """Its heading, if that is only a number."""
    is_told: bool = False
    """The secretary has said what it is, or it is in a stored night."""
    label: Label = field(default_factory=Label)
    role: str = ""
    """One of `words.TITLES`, or `IGNORE`. Empty while it is not read."""
    adds_up: Sequence["Column"] = ()
    """For a sum, the columns that it is checked against."""
    half: int = 0
    """Which side it is, 1 or 2, of cells such as `Ada v Ben`."""

    @property
    def kind(self) -> Is:
        return self.cells.kind

    @property
    def meaning(self) -> str:
        return self.says.meaning

    @property
    def side(self) -> str:
        return self.says.side

    @property
    def is_unknown(self) -> bool:
        return not any(self.says)

    @property
    def called(self) -> str:
        """What a night, a game or a player goes by that has this column."""
        return self.heading or f"Column {column_letter(self.at)}"

    @property
    def is_of_a_month(self) -> bool:
        night = self.label.night
        return night == STORED_MONTH or dates.month_called(night) is not None

    @property
    def is_labelled(self) -> bool:
        return any(self.label)


def like_blocks(measures: Mapping[Block, object]) -> list[list[Block]]:
    """A file's blocks, in groups that have like headings and captions that name one measure."""
    groups: dict[object, list[Block]] = {}
    for block, measure in measures.items():
        over = (str(row.get(at, "")) for row in block.heading_cells for at in block.columns)
        # A tab called Dues holds other figures than those beside it, however it is headed.
        titles = [block.sheet.tab or "", *(block.title.words if block.title else ())]
        meanings = filter(None, (proposal(t).meaning for t in titles if not is_a_given_name(t)))
        words = (*meanings, *map(dates.without_dates, over))
        groups.setdefault((block.shape, len(block.columns), measure, words), []).append(block)
    return list(groups.values())


def samples_of(blocks: Sequence[Block]) -> list[Cells]:
    """Each column's first cells, down some like blocks, less the rows that are no results."""
    columns: list[list[Cell]] = [[] for _ in blocks[0].columns]
    for block in blocks:
        grid, first = block.grid, block.body[: _ROWS_TRIED - len(columns[0])]
        rows = [n for n in first if not _is_a_sum(list(grid.row(n, block.columns).values()))]
        rows = _less_last_sums(block, _less_worded_rows(block, rows))
        for cells, at in zip(columns, block.columns, strict=True):
            cells += grid.down(at, rows)
    return list(map(Cells, columns))


def _less_worded_rows(block: Block, rows: list[int]) -> list[int]:
    """The rows, less any that starts with words where the others have a night, game or number."""
    kinds = block.grid.kinds_at(rows, block.columns[:1]).ravel().tolist()
    worded = {at for at, kind in zip(rows, kinds, strict=True) if kind in IN_WORDS}
    counted = sum(kind not in (*IN_WORDS, Is.BLANK, Is.NOTHING) for kind in kinds)
    return [at for at in rows if at not in worded] if counted >= len(worded) else rows


def _less_last_sums(block: Block, rows: list[int]) -> list[int]:
    """The rows, less the last if it adds up several others."""
    down = [list(map(number_in, block.grid.down(at, rows))) for at in block.columns if rows[3:]]
    line = line_of((own[-1] for own in down), (own[:-1] for own in down))
    return rows[:-1] if line[1:] and is_a_plain_sum(line) else rows


def _is_a_sum(row: Sequence[Cell]) -> bool:
    """Whether a row says Total or Brought forward, or is just such as `Games won, 4`."""
    label = str(row[0]) if len(row) == 2 else ""
    names_a_measure = is_plain_heading(label) and proposal(label).meaning in MEASURES
    return names_a_measure or any(map(says_total, row)) or says_brought_forward(row[0])


def players_nights(block: Block) -> tuple[object, ...]:
    """The nights across a block and the first of its names, which is alike however it is sorted.

    Empty if it has no nights across, or no names down its side.
    """
    over = (cell for row in block.heading_cells for cell in row.values())
    nights = [cell for cell in over if kind_of(cell) is Is.NIGHT]
    side = {cell for at in block.columns[:2] if nights for cell in block.grid.down(at, block.body)}
    names = [str(cell) for cell in side if kind_of(cell) is Is.WORDS and not is_heading(str(cell))]
    return (min(names), *nights) if names else ()


@lru_cache(maxsize=1 << 14)
def says_total(cell: Cell) -> bool:
    return isinstance(cell, str) and marks.is_total(plain(cell))


def is_called_brought_forward(name: str) -> bool:
    """Whether a name says just that. What is carried forward or previous may be anything."""
    return says_brought_forward(name) and not re.search(
        r"prev|carried|\bc\W*f", name, re.IGNORECASE
    )


def says_brought_forward(cell: Cell) -> bool:
    return kind_of(cell) is Is.WORDS and proposal(str(cell)).meaning == "forward"


def columns_of(block: Block, samples: Sequence[Cells], context: Context) -> list[Column]:
    """Each column that has a heading or a cell, with what its headings say."""
    rows = block.heading_cells
    spread = [_evenly(row, block) or _running_right(row, rows[-1]) for row in rows[:-1]]
    spread += [_evenly(row, block) or row for row in rows[-1:] if len(rows) == 1] or rows[-1:]
    over = {at: [row[at] for row in spread if at in row] for at in block.columns}
    headings = {at: " ".join(map(str, cells)) for at, cells in over.items()}
    over |= _numbered_games(headings) | _days_of_a_month(block)
    times = Counter(map(heading_key, headings.values()))
    columns = []
    for at, cells in zip(block.columns, samples, strict=True):
        letter, heading = f"column {column_letter(at)}", headings[at]
        by_place = f"{letter} of {block.shape}"
        name = heading if heading and times[heading_key(heading)] == 1 else by_place
        column = Column(at, heading, name, cells, is_told=context.is_stored)
        _take_labels(column, over[at])
        lowest = str(over[at][-1]) if over[at] else ""
        # A column moves as the sheet grows, so it goes by its place only if it has nothing else.
        on_this_shape = headed_in(heading, block) if name == heading else by_place
        if told := context.said_of(on_this_shape, letter, heading, lowest):
            _take_answer(column, told)
        # Words that stand apart, after the last heading and over nothing, are a note.
        is_apart = at == block.columns[-1] and at - 1 not in block.columns and bool(block.body)
        if (heading and not is_apart) or any(cells.all) or any(block.grid.down(at, block.body)):
            columns += _sides_apart(column)
    return columns


def headed_in(heading: str, block: Block) -> str:
    """What an answer calls a column, if it is to hold only for sheets of this shape."""
    return f"heading {heading} of {block.shape}"


def _sides_apart(column: Column) -> list[Column]:
    """A column for each side, if most cells are like `Ada v Ben`. Otherwise just the column."""
    filled = column.cells.filled
    is_free = column.kind is Is.WORDS and not column.role and column.meaning != "note"
    if not is_free or sum(bool(side_in(cell, 2)) for cell in filled) < MOST * len(filled):
        return [column]
    halves = {seat: Cells([side_in(cell, seat) for cell in column.cells.all]) for seat in (1, 2)}
    return [
        replace(column, cells=cells, says=Proposal("name", seat=seat), half=seat)
        for seat, cells in halves.items()
    ]


def _numbered_games(headings: Mapping[int, str]) -> dict[int, list[Cell]]:
    """`Opp 3, Spread 3` as those words under Game 3, if there are more opponents than seats."""
    found = {at: match for at, text in headings.items() if (match := _NUMBERED.fullmatch(text))}
    says = [proposal(match[1]) for match in found.values()]
    opponents = sum(one.side == "other" and one.meaning in ("", "name", "seat") for one in says)
    if opponents < _MORE_THAN_A_TABLE:
        return {}
    return {at: [f"Game {match[2]}", match[1]] for at, match in found.items()}


def _days_of_a_month(block: Block) -> dict[int, list[Cell]]:
    """`1st, 8th, 15th` as dates, if a heading, the title, the tab or the file names their month."""
    *upper, lowest = block.heading_cells or [{}]
    days = {at: cell for at, cell in lowest.items() if count_in(cell)}
    if not dates.are_a_week_apart(days.values()):
        return {}
    months = {at: cell for row in upper for at, cell in row.items() if dates.month_called(cell)}
    titles = (*reversed(block.title.words if block.title else ()), block.sheet_name)
    month = next(filter(None, map(_month_in, titles)), "")
    found: dict[int, list[Cell]] = {}
    before = 0
    for at, day in ((at, count_in(cell) or 0) for at, cell in days.items()):
        month, before = str(months.get(at, month if day > before else "")), day
        found[at] = [f"{day} {month}"]
        if not month:
            return {}
    # A month runs only as far as its days.
    rows = block.heading_cells if months else []
    rest = (at for at in lowest if rows and at not in months)
    return {at: [row[at] for row in rows if at in row] for at in rest} | found


def _month_in(title: str) -> str:
    """The one month that a title names, with any year."""
    words = re.findall(r"\w+", title)
    if sum(bool(dates.month_called(word)) for word in words) != 1:
        return ""
    return next(filter(dates.month_called, (*map(" ".join, pairwise(words)), *words)))


def _evenly(row: Mapping[int, Cell], block: Block) -> dict[int, Cell]:
    """Evenly spaced nights, games or names, for each column that they cover. Else nothing."""
    games = {at: cell for at, cell in row.items() if kind_of(cell) is Is.GAME}
    stride = stride_of(row) or stride_of(games)
    spaced = (at for at in row if stride and (at + stride in row or at - stride in row))
    starts = [at for at in spaced if at + 1 not in row]
    covered = {at + step: row[at] for at in starts for step in range(stride)}
    are_labels = all(any(_parts(row[at])[:2]) or not is_heading(str(row[at])) for at in starts)
    fits = covered and covered.keys() <= set(block.columns)
    return {**covered, **row} if fits and are_labels else {}


def _running_right(upper: Mapping[int, Cell], lowest: Mapping[int, Cell]) -> dict[int, Cell]:
    """A heading over others, for each that it covers: up to the next, or until they come again."""
    keys = {at: heading_key(str(cell)) for at, cell in lowest.items()}
    times = Counter(keys.values())
    repeated = [at for at in keys if times[keys[at]] > 1]
    spanning = [at for at in upper if at in repeated]
    # Centred by eye, each stands over the middle of its run.
    shift = spanning[0] - repeated[0] if len(spanning) > 1 else 0
    starts = {at - shift if at in spanning else at: cell for at, cell in upper.items()}
    covered = dict(starts)
    for start, cell in starts.items():
        at, seen = start + 1, {keys.get(start)}
        while at in keys and at not in starts and keys[at] not in seen:
            covered[at] = cell
            seen.add(keys[at])
            at += 1
    return covered


def _take_labels(column: Column, headings: Sequence[Cell]) -> None:
    """Give a column the night, the game and the words of the headings over it."""
    texts = []
    for heading in headings:
        night, game, words = _parts(heading)
        is_dated = bool(dates.whole_date(column.label.night))
        night = column.label.night if is_dated or not night else night
        column.label = Label(night, game or column.label.game)
        if count := count_in(words):
            column.count = count
        elif words:
            texts.append(words)
    column.words, column.over = (texts or [""])[-1], ["", "", *texts][-2]
    ways = [proposal(text) for text in (" ".join(texts), *reversed(texts))]
    column.says = next((says for says in ways if says != Proposal()), Proposal())
    is_a_tag = len(headings) == 1 and column.says.seat and len(column.words.strip("().")) == 1
    is_a_tag = is_a_tag or (column.meaning == "week" and not column.says.is_total)
    if column.label.night and not column.count and is_a_tag:
        column.says = Proposal()  # As in `w/c 7 Oct` or `7 Oct (A)`, it is only part of the label.
    if any(says.is_total for says in ways):
        column.says = column.says._replace(is_total=True)


def _take_answer(column: Column, told: str) -> None:
    column.is_told = True
    says, of_figures = proposal(told), column.cells.are_results
    if heading_key(told) == IGNORE:
        column.role = IGNORE
    elif of_figures and heading_key(told) in ("night", "game", "player"):
        # It is one night's, one game's or one player's, and goes by its own heading.
        called = column.called
        if says.meaning == "week":
            is_numbered = column.words and dates.week_called(column.label.night)  # Week 2b.
            column.label = Label(night=called if is_numbered else column.label.night or called)
        else:
            column.label = Label(game=called) if says.meaning == "game" else Label(player=called)
        column.says, column.count = Proposal(), 0
    else:
        night, game, words = _parts(told)
        column.label = Label(night, game) if night or game else column.label
        column.says, column.words, column.count = proposal(words), words, 0


@lru_cache(maxsize=1 << 12)
def _parts(heading: Cell) -> tuple[Cell, str, str]:
    """The night and the game that a heading names, and the rest of its words."""
    if not isinstance(heading, str):
        return (heading if dates.whole_date(heading) else ""), "", ""
    words = _RUN_TOGETHER.sub(r"\1 ", heading).split()[:_MOST_WORDS_IN_A_LABEL]
    says = proposal(heading)
    # The 1 of `Game 1 Pts` is no seat.
    if says.meaning not in ("", "week", "game", "round", "first") and not says.seat:
        return "", "", heading
    if _A_RANGE.search(heading):
        return "", "", heading
    for count in range(len(words), 0, -1):
        for label, rest in ((words[:count], words[count:]), (words[-count:], words[:-count])):
            if rest == words[:1] and dates.week_called(" ".join(words[:2])):
                continue  # The 4 of `Wk 4 - Sep 30` is no day.
            text, others = " ".join(label).strip("*,:()"), _JOINS.sub("", " ".join(rest))
            if night := _night_called(text, is_whole=not rest):
                is_its_date = dates.whole_date(others.strip("()"))
                return (others.strip("()"), "", "") if is_its_date else (night, "", others)
            if game := game_called(text):
                return "", game, others
    return "", "", heading


def _night_called(text: str, is_whole: bool) -> str:
    if night := _NUMBERED_NIGHT.fullmatch(numbered(text)):
        return f"Week {night[1]}"
    is_a_month = is_whole and (dates.month_called(text) or text == STORED_MONTH)
    is_a_night = dates.whole_date(text) or dates.day_number(text) or dates.week_called(text)
    return text if is_a_month or is_a_night else ""


def check_answers(context: Context) -> None:
    """Stop if she has said that something is what nothing can be."""
    for said in context.decided.columns.values():
        is_known = heading_key(said) in (IGNORE, HEADINGS.lower(), RESULTS.lower())
        is_a_label = any(_parts(said)[:2]) or said.lower().endswith(" score")
        if not (is_known or is_heading(said) or is_a_label):
            found = f"cribsheets has no column called {quoted(said)}."
            remedy = f"Use {IGNORE}, or one of {all_listed(dict.fromkeys(TITLES.values()), 'or')}."
            raise Stop(error("unknown-column", NOWHERE, found, remedy))
