"""Which rows among a table's own are no results: her workings, a note, a label or a jotting."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cribsheets.core import marks
from cribsheets.core.model import FULL_GAME
from cribsheets.core.problems import answer, question
from cribsheets.core.rules import MOST_POINTS_A_GAME
from cribsheets.core.wording import quoted
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.labels import IN_WORDS, says_brought_forward, says_total
from cribsheets.sheets.measures import MOST_PAST_THE_END, has_a_loss_for_each_win
from cribsheets.sheets.records.row import LOW_PEG, OF_A_GAME, Reader
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import (
    is_dash,
    number_in,
)
from cribsheets.sheets.words import (
    HANDS,
    MEASURES,
    NAMES,
    NO_RESULTS,
    WHEN,
    hint_in,
    is_a_phrase,
    is_heading,
    proposal,
)
from cribsheets.sheets.workings import Way, line_of, ways_of

NamedCells = dict[str, Cell]
"""Filled cells, by their roles."""
MOST_WORDS_IN_A_NAME = 3
_A_FEW = 3
LONGEST_NICKNAME = 5


def sorted_rows(
    named: Mapping[int, NamedCells], table: Table, reader: Reader
) -> Iterator[tuple[int, list[Cell], NamedCells, bool]]:
    """Each row's number and cells, and whether it is a result. Ruled lines are left out."""
    said = table.block.said_to_be_results
    labelled = table.slots_of(column for column in table.columns if column.is_labelled)
    meant = {*NAMES, *HANDS, *(column.role for column in table.figures)}
    meant = {*OF_A_GAME, *HANDS, "scores"} if table.layout in ("games", "scores") else meant
    names = NAMES & table.roles
    players_across = table.slots_of(c for c in table.reading.having("player") if c.label.game)
    typed_names = {cell for role in names for cell in table.column(role)}
    no_names = {None, *(cell for cell in typed_names if is_dash(str(cell)))}
    # Below the last whole row, a lone cell is a jotting and not half a row.
    anchors = {*NAMES, "round"} if table.layout == "cards" else NAMES
    rows = table.grid.cells[table.block.body].tolist()
    lines = {n: label for n, label in _labelled_lines(named, rows, table) if n not in said}
    others = (n for n in sorted(named, reverse=True) if n not in lines)
    whole = (n for n in others if len(named[n]) > 1 and anchors & named[n].keys())
    last = table.block.last_row if labelled else next(whole, 0)
    above = table.heading_row
    no_results = {*_rows_of_workings(named, rows, table, reader), *_notes_of_byes(named, table)}
    no_results |= {*_notes_at_the_foot(named, rows, table), *_notes_of_money(named, table)}
    no_results -= said
    for (number, cells), typed in zip(named.items(), rows, strict=True):
        if number in no_results:
            continue
        if number in lines and (number > last or proposal(lines[number]).meaning in MEASURES):
            continue
        if number not in said and _sums_up(typed, cells, table, reader):
            continue
        is_nameless = no_names.issuperset(map(cells.get, names))
        is_nameless = is_nameless and not any(typed[slot] for slot in players_across)
        if is_nameless and number not in said and _is_a_label(typed, cells, table):
            continue
        is_meant = not meant.isdisjoint(cells) or any(typed[slot] for slot in labelled)
        is_apart = number > above + 1
        is_aside = number > last and (
            _is_jotting(cells, is_apart, table, reader)
            or (is_apart and _is_a_name_with_a_label(typed, cells, table))
        )
        yield number, typed, cells, number in said or (is_meant and not is_aside)
        above = number


def two_sides(table: Table) -> tuple[str, str]:
    return ("player1", "player2") if "player1" in table.roles else ("winner", "loser")


def _rows_of_workings(
    named: Mapping[int, NamedCells], rows: Sequence[Sequence[Cell]], table: Table, reader: Reader
) -> Iterator[int]:
    """The rows with one name at most that are worked out from those above, under any label.

    The label is words that stand where the others have a date or a number. Under a column for
    each player the last row needs none, and any other row so labelled must show that it counts.
    """
    if table.has_a_row_a_player or table.is_stored:
        return
    slots = table.slots_of(table.figures)
    whens = (column for column in table.columns if column.role in WHEN)
    counted = [
        c.role for c in whens if {*map(kind_of, c.cells.filled)} - {Is.WORDS} or not c.cells.filled
    ]
    are_players_across = any(column.label.player for column in table.figures)
    above: list[Sequence[Cell]] = []
    start = 0  # Where the rows begin that no sum has covered yet.
    sides = NAMES - {"player"}
    for (number, cells), typed in zip(named.items(), rows, strict=True):
        if not sides.isdisjoint(cells):
            above.append(typed)
            continue
        words = (cell for role in counted if kind_of(cell := cells.get(role, "")) in IN_WORDS)
        label, own = str(next(words, "")), [typed[at] for at in slots]
        is_last = are_players_across and typed is rows[-1] and cells.keys().isdisjoint(WHEN)
        # With no game's number, a card's foot may have its label among the figures.
        is_last |= table.layout == "cards" and cells.keys().isdisjoint((*WHEN, "opponent"))
        is_the_start = says_brought_forward(label) and not (above or table.layout == "names")
        if not (label or is_last) or is_the_start:
            above.append(typed)
        elif any(map(says_total, cells.values())):
            start = len(above)  # A Total is read, so that it is checked.
        elif any(_follow_from(label, typed, some, slots) for some in (above, above[start:])):
            start = len(above)
            yield number
        elif label and (
            _are_no_results(label, own, table)
            or (are_players_across and not _is_counted(number, label, own, table, reader))
        ):
            yield number
        else:
            above.append(typed)


def _is_counted(number: int, label: str, cells: list[Cell], table: Table, reader: Reader) -> bool:
    """Whether a row under the players is one more game or night. If it may not be, she is asked."""
    decided, is_by_game = reader.context.decided, table.layout == "names"
    if decided.leaves_out(label) or decided.left_out_earlier(label):
        return False
    is_plain = hint_in(label) or number in table.block.said_to_be_results or not any(cells)
    if is_plain or (is_by_game and has_a_loss_for_each_win(Counter(cells))):
        return True
    what = "game" if is_by_game else "night"
    asked = question(
        "unread-figures",
        table.place(number),
        f"The row {quoted(label)} has figures for the players, but it is not headed as a {what}.",
        "",
        answer("It holds no results", leave_out=label),
        about=label,
        right=f"It is a {what}",
    )
    reader.problems.append(asked)
    return decided.accepts(asked)


def _are_no_results(label: str, cells: Sequence[Cell], table: Table) -> bool:
    """Whether some cells are dues, places, words or averages, or nothing like the pegs above."""
    if _meaning_of(label) in (*NO_RESULTS, *HANDS, "seat", "number"):
        return True
    figures = [figure for figure in map(number_in, cells) if figure is not None]
    kinds = Counter(map(kind_of, cells))
    are_numbers = all(column.kind is Is.NUMBER for column in table.figures)
    are_words = kinds[Is.WORDS] > 2 or (are_numbers and kinds[Is.TICK])
    if kinds[Is.AMOUNT] > max(len(figures), 1) or (are_words and not (figures or kinds[Is.LETTER])):
        return True
    are_pegs = table.layout == "names" and any(FULL_GAME in c.cells.values for c in table.figures)
    highest = FULL_GAME + MOST_PAST_THE_END
    return are_pegs and len(figures) > 2 and (max(figures) < LOW_PEG or min(figures) > highest)


def _meaning_of(label: str) -> str:
    """What a row's label proposes, unless it may be a night's name, as `Prize night` is."""
    return "" if label.lower().split()[1:] in (["night"], ["week"]) else proposal(label).meaning


def _follow_from(
    label: str, typed: Sequence[Cell], rows: Sequence[Sequence[Cell]], slots: Sequence[int]
) -> bool:
    """Whether a row has the sums of some others or, under a measure's name, counts their games."""
    above = ([number_in(row[at]) for row in rows] for at in slots)
    line = line_of((number_in(typed[at]) for at in slots), above)
    if len(rows) < (1 if len(line) > _A_FEW else 2) or not any(own for own, _ in line):
        return False
    if Way.SUM not in ways_of(line):
        meaning = proposal(label).meaning
        return _meaning_of(label) in MEASURES or (meaning == "derived" and bool(ways_of(line)))
    stands_out = any(own > max(*others, MOST_POINTS_A_GAME) for own, others in line)
    return stands_out or not label or max(len(rows), len(line)) >= _A_FEW


def _notes_at_the_foot(
    named: Mapping[int, NamedCells], rows: Sequence[Sequence[Cell]], table: Table
) -> list[int]:
    """The last rows, if they follow a gap and have only money or a player's name for results."""
    slots, numbers = table.slots_of(table.figures), list(named)
    players = set(table.column("player")) if table.has_a_row_a_player else set()

    def is_a_note(cell: Cell) -> bool:
        amount = re.sub(r"(?<=\d) [a-z ]+$", "", str(cell))  # As in `$34 taken`.
        is_money = kind_of(amount) is Is.AMOUNT and proposal(amount).meaning == "other"
        return is_money or (kind_of(cell) is Is.WORDS and cell in players)

    notes = []
    for at in reversed(range(1, len(numbers))) if not table.is_stored else ():
        cells = [rows[at][slot] for slot in slots if rows[at][slot]]
        # Among games, money may stand under the second names.
        cells = cells or [c for c in named[numbers[at]].values() if kind_of(c) is Is.AMOUNT]
        if not all(map(is_a_note, cells)):
            break
        names = (str(cell) for role, cell in named[numbers[at]].items() if role in NAMES)
        is_worded = table.has_a_row_a_game and any(map(_is_a_prize, names))
        notes += [numbers[at]] if cells or is_worded else []
        if numbers[at] > numbers[at - 1] + 1:
            return notes
    return []


def _is_a_prize(name: str) -> bool:
    """Whether what stands for a name is such as `Meat raffle` or `High hand`."""
    return is_a_phrase(name, 2) and proposal(name.split()[-1]).meaning in ("other", "deal")


def _notes_of_money(named: Mapping[int, NamedCells], table: Table) -> Iterator[int]:
    """The rows among the players' that are just such as `Pot, $30`."""
    for number, cells in named.items() if table.has_a_row_a_player and not table.is_stored else ():
        own = [str(cell) for role, cell in cells.items() if role not in WHEN]
        if len(own) == 2 and all(proposal(cell).meaning == "other" for cell in own):
            yield number


def _notes_of_byes(named: Mapping[int, NamedCells], table: Table) -> Iterator[int]:
    """The rows among games that have no second side and no result, but such as `Bye: Ada`."""
    sides = two_sides(table)
    whole = [cells for cells in named.values() if sides[1] in cells]
    for number, cells in named.items() if table.has_a_row_a_game else ():
        if sides[1] not in cells and cells.keys() - set(WHEN) == {sides[0]}:
            text = str(cells[sides[0]])
            is_a_note = marks.speaks_of_a_bye(text) and not marks.in_place_of_a_result(text)
            # Ada Bye may be a player, whose game is half typed.
            if is_a_note and not any(text in map(one.get, sides) for one in whole):
                yield number


def _labelled_lines(
    named: Mapping[int, NamedCells], rows: Sequence[Sequence[Cell]], table: Table
) -> Iterator[tuple[int, str]]:
    """The number and the label of each row after a gap such as `Door prize, Bud` or `Wins, 4`.

    Its label stands where the results have the numbers of their games, or their dates.
    """
    counts = table.slots_of(c for c in table.columns if c.role in WHEN and c.kind is not Is.WORDS)
    names = table.slots_of(c for c in table.columns if c.role in NAMES and not c.half)
    slots = [table.grid.slots[at] for at in table.block.columns]
    above = table.block.last_row
    for number, typed in zip(named, rows, strict=True) if not table.has_sentences else ():
        own = [at for at in slots if typed[at]] if number > above + 1 else []
        if len(own) == 2 and own[0] in counts and kind_of(label := typed[own[0]]) is Is.WORDS:
            is_a_measure = proposal(str(label)).meaning in MEASURES
            if is_a_measure or own[1] in names:
                yield number, str(label)
                continue
        above = number


def _sums_up(typed: Sequence[Cell], cells: NamedCells, table: Table, reader: Reader) -> bool:
    """Whether a row is just such as `Games won, 4` or `Champion: Ada`, in place of a name."""
    is_short = len(cells.keys() - {"player", "seat"}) <= 3  # Those may come from a caption.
    if not is_short or not (table.has_a_row_a_game or table.layout == "cards"):
        return False
    label, *rest = (cell for at in table.block.columns if (cell := typed[table.grid.slots[at]]))
    is_a_name = any(cells.get(role) == label for role in NAMES)
    if not (is_a_name and isinstance(label, str)) or rest[1:] or table.has_sentences:
        return False
    if rest and number_in(rest[0]) is not None:
        # Peg, Max and GP may be players, and a card's Total is checked.
        is_long = len(label) >= LONGEST_NICKNAME or label.endswith("s")
        is_a_sum = is_long and proposal(label).meaning in (*MEASURES, "derived")
        return is_a_sum and not (says_total(label) or reader.people.roster.known_as(label))
    # With no scores, two cells of words may be a whole game.
    is_no_game = not rest or (kind_of(rest[0]) is Is.WORDS and not table.is_loose)
    return is_no_game and marks.announces_a_winner(label)


def _is_a_label(typed: Sequence[Cell], cells: NamedCells, table: Table) -> bool:
    """Whether a nameless row is a ruled line, or starts with Total or the like."""
    own = (cell for at in table.block.columns if (cell := typed[table.grid.slots[at]]))
    first = next(own)
    if is_dash(str(first)):
        return all(is_dash(str(cell)) for cell in own)
    if kind_of(first) is not Is.WORDS or first in (cells.get("measure"), cells.get("note")):
        return False
    if not says_total(first):
        # Where the players' games or nights have their labels, it has been judged by its figures.
        is_judged = first in map(cells.get, WHEN) and any(c.label.player for c in table.figures)
        return is_heading(str(first)) and not is_judged
    is_a_cards_foot = table.layout == "cards" and first in cells.values()
    is_a_sum = not is_a_cards_foot or first == cells.get("date")
    return is_a_sum and not says_brought_forward(first)


def _is_a_name_with_a_label(typed: Sequence[Cell], cells: NamedCells, table: Table) -> bool:
    """Whether a row is such as `Champion, Ada`, with the label in a column that is not read."""
    own = [cell for at in table.block.columns if (cell := typed[table.grid.slots[at]])]
    return list(map(kind_of, own)) == [Is.WORDS] * 2 and list(cells.values()) == own[1:]


def _is_jotting(cells: NamedCells, is_after_a_gap: bool, table: Table, reader: Reader) -> bool:
    """Whether a row under the last whole one is a note or a sum, and no result."""
    name = next((cells[role] for role in cells if role in NAMES), None)
    if isinstance(name, str):
        is_prose = len(name.split()) > MOST_WORDS_IN_A_NAME or ":" in name
        stands_apart = is_after_a_gap or is_prose or not any(map(str.isalpha, name))
        return stands_apart and not reader.people.is_familiar(name)
    if name or not cells.keys().isdisjoint(HANDS) or table.has_a_row_a_player:
        return False
    figures = [number_in(cells.get(column.role)) or 0 for column in table.figures]
    if table.layout == "cards":
        return sum(map(bool, figures)) < 2
    return is_after_a_gap or not any(LOW_PEG <= figure <= FULL_GAME for figure in figures)
