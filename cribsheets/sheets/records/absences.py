"""Where no result stands: a word for no play, such as `tea`, or a blank that is a loss."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from cribsheets.core import marks
from cribsheets.core.problems import question
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.entries import Step
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.labels import says_total
from cribsheets.sheets.measures import has_a_loss_for_each_win
from cribsheets.sheets.records.row import Row, grouped
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import (
    could_be_a_figure,
    is_dash,
    number_in,
    plain,
    won_or_lost,
    yes_or_no,
)

_MOST_WORDS = 8
"""More kinds of word than this show a wrong reading."""
_MOST_FOR_A_WIN = 4
_CROSS = "x"
"""It may be a loss, or a game that was missed."""


class _Box(NamedTuple):
    """Where one player's result of one game is typed."""

    row: int
    slot: int
    cell: Cell
    has_a_total: bool
    """A figure stands beside it for the same night, if only a 0."""
    player: int
    game: int
    """Of the row and the slot, one stands for the player and the other for the game."""


def with_losses_filled_in(steps: list[Step], table: Table) -> list[Step]:
    """The rows, with a loss for each blank, if that makes one for each win that is typed."""
    if table.layout not in ("tally", "names") or table.is_stored:
        return steps
    games = [column for column in table.figures if column.label.game or column.label.player]
    nights = dict(zip(table.slots_of(games), (one.label.night for one in games), strict=True))
    played = [step for step in steps if not any(map(says_total, step.cells.values()))]
    typed = {step.typed[at] for step in played for at in nights}
    wins = set(filter(_is_a_win, typed))
    has_losses = any(kind_of(cell) > Is.NOTHING for cell in typed - wins)
    if not wins or has_losses or _CROSS in map(plain, map(str, typed)):
        return steps
    others = [column for column in table.reading.columns if column not in games]
    beside = {
        n: table.slots_of(c for c in others if c.label.night == n) for n in {*nights.values()}
    }
    by_night: dict[object, list[_Box]] = {}
    for step, at in product(played, nights):
        whose = (step.number, at) if table.layout == "tally" else (at, step.number)
        has_a_total = table.layout == "tally" and bool(step.figures(beside[nights[at]]))
        box = _Box(step.number, at, step.typed[at], has_a_total, *whose)
        by_night.setdefault((step.night, step.session, nights[at]), []).append(box)
    meant = {
        (box.row, box.slot): "0" if any(map(number_in, wins)) else "L"
        for boxes in by_night.values()
        for box in _losses_among(boxes, wins)
    }
    ticks: dict[Cell, Cell] = {cell: "W" for cell in wins if kind_of(cell) is Is.TICK}

    def cell_at(step: Step, at: int, cell: Cell) -> Cell:
        return meant.get((step.number, at), ticks.get(cell, cell)) if at in nights else cell

    return [
        step._replace(typed=[cell_at(step, *pair) for pair in enumerate(step.typed)])
        for step in steps
    ]


def _losses_among(boxes: Sequence[_Box], wins: set[Cell]) -> list[_Box]:
    """The empty boxes of a night that give each game a loss for each win, if any choice does.

    If none does, the check of the room asks for the losses.
    """
    won = [box for box in boxes if box.cell in wins]
    wins_by_game = Counter(box.game for box in won)
    empty = [b for b in boxes if b.game in wins_by_game and (not b.cell or is_dash(str(b.cell)))]
    # Someone with no win stayed at home, or else lost every game and may have a total of 0.
    winners, everyone = {box.player for box in won}, {box.player for box in boxes}
    came = (winners, winners | {box.player for box in boxes if box.has_a_total}, everyone)
    # Of a dash and a blank, one may be a loss and the other a game sat out.
    for players, is_dashed in product(came, ((True, False), (True,), (False,))):
        lost = [box for box in empty if box.player in players and bool(box.cell) in is_dashed]
        if Counter(box.game for box in lost) == wins_by_game:
            return lost
    return []


def _is_a_win(cell: Cell) -> bool:
    is_points = 0 < (number_in(cell) or 0) <= _MOST_FOR_A_WIN
    return is_points or bool(won_or_lost(str(cell)) or yes_or_no(str(cell)))


def less_absences(rows: list[Row], tables: Sequence[Table]) -> list[Row]:
    """The rows, less those that have only a word. Unless the games bear it out, it is asked."""
    table = tables[0]
    if table.layout in ("games", "scores") or "opponent" in table.roles or table.is_stored:
        return rows
    roles = {column.role for one in tables for column in one.figures}
    cells = {row: _only_cell(row, roles) for row in rows if not row.is_a_foot}
    times = Counter(cells.values())
    words = {cell: plain(str(cell)) for cell in times if _is_her_own_word(cell, times[cell])}
    worded = {row: words[cell] for row, cell in cells.items() if cell in words}
    if not worded or len(set(words.values())) > _MOST_WORDS or 2 * len(worded) >= len(rows):
        return rows
    is_by_game = table.layout in ("tally", "names") and len(worded) > 1
    if not (is_by_game and _games_bear_out(worded, cells)):
        worded = {row: word for row, word in worded.items() if word != _CROSS}
        if worded:
            _ask(worded, roles)
    return [row for row in rows if row not in worded]


def _ask(worded: Mapping[Row, str], roles: set[str]) -> None:
    first, words = next(iter(worded)), sorted(set(worded.values()))
    asked = question(
        "not-played",
        first.place(min(roles & first.cells.keys())),
        f"Where a result would be, the sheet has {listed(map(quoted, words))}.",
        "If there is a result, type it.",
        about=", ".join(words),
        right="The player did not play",
    )
    first.reader.tell_once(asked)


def _only_cell(row: Row, roles: Collection[str]) -> Cell:
    """What a row has for its figures, if that is just one thing."""
    cells = {row.cells[role] for role in roles if role in row.cells}
    return cells.pop() if len(cells) == 1 and "measure" not in row.cells else ""


def _is_her_own_word(cell: Cell, times: int) -> bool:
    word = plain(str(cell))
    could_be_a_slip = could_be_a_figure(word) or len(word) == times == 1
    is_unknown = kind_of(cell) is Is.WORDS and not marks.is_absent(word)
    return word == _CROSS or (is_unknown and not could_be_a_slip)


def _games_bear_out(worded: Mapping[Row, str], cells: Mapping[Row, Cell]) -> bool:
    """Whether each game that has a word has just one, and a loss for each win without it."""
    came = {(row.when, row.cells.get("player")) for row in cells if row not in worded}
    for game in grouped(cells, lambda row: (row.when, row.round() or row.number)):
        words = [worded[row] for row in game if row in worded]
        # Two words in one game may be its win and its loss, for those who have other results.
        own = (row for row in game if (row.when, row.cells.get("player")) in came)
        if sum(worded.get(row, _CROSS) != _CROSS for row in own) > 1:
            return False
        if words and not has_a_loss_for_each_win(Counter(cells[row] for row in game)):
            return False
    return True
