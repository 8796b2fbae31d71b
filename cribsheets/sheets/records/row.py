"""The figures that have one row and one label, with the ways to read each kind of cell."""

import datetime
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from cribsheets.core import marks
from cribsheets.core.model import FULL_GAME, SHORT_GAME, Kind, NightRecords, Side, Source
from cribsheets.core.names import MAX_NAME_LENGTH, name_key
from cribsheets.core.problems import Place, Problem, question, row_error
from cribsheets.core.rules import Rules
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.context import Context
from cribsheets.sheets.dates import round_called
from cribsheets.sheets.files.cells import NO_VALUE, Cell
from cribsheets.sheets.labels import says_total
from cribsheets.sheets.measures import MOST_PAST_THE_END
from cribsheets.sheets.records.people import People
from cribsheets.sheets.values import is_dash, letter_in, number_in, plain, whole_number
from cribsheets.sheets.words import TITLES

_GAVE_UP = re.compile(r"\(?(?:forfeit|default)")
_SHORT = re.compile(r"\b(?:to 61|short game)\b", re.IGNORECASE)

LOW_PEG = 31
"""Few losing pegs stop below this, and few fees, tables or big hands reach it."""
SCORE_OF = {
    "winner": "winner_score",
    "loser": "peg",
    "third": "third_peg",
    "player1": "score1",
    "player2": "score2",
    "player3": "score3",
}
OF_A_GAME = frozenset({*SCORE_OF, *SCORE_OF.values()} - {"winner_score"})


@dataclass(frozen=True)
class Reader:
    """What the rows of a file's like tables share."""

    rules: Rules
    people: People
    problems: list[Problem]
    context: Context
    passed_over: set[tuple[Source, int]] = field(default_factory=set)
    """The rows that turned out to hold no result, such as a row of sums."""
    sources: dict[object, Source] = field(default_factory=dict)
    """Those of rows that were put in another layout, which like rows share."""
    ordinary: set[Cell] = field(default_factory=set)
    """The cells met so far that say neither Total nor `bye`, `forfeit` or the like."""
    reported: set[tuple[str, str | None]] = field(default_factory=set)

    def tell_once(self, problem: Problem) -> None:
        """Add a problem that row after row may have, unless its like has been added."""
        if (problem.code, problem.about) not in self.reported:
            self.reported.add((problem.code, problem.about))
            self.problems.append(problem)


def having_figures(rows: Sequence["Row"], *columns: str) -> set[str]:
    """Those of some columns that hold anything but blanks, dashes and words such as `bye`."""
    filled = set().union(*(row.cells for row in rows)).intersection(columns)
    return {c for c in filled if any(not (row.is_blank(c) or row.says(c)) for row in rows)}


class Row:
    """One result's cells. Any that cannot be read is reported, and marks the row `bad`."""

    def __init__(
        self,
        reader: Reader,
        source: Source,
        number: int,
        cells: Mapping[str, Cell],
        night: NightRecords,
        when: object,
        tab_round: str,
    ) -> None:
        self.reader = reader
        self.source = source
        self.number = number
        self.cells = cells
        """The filled cells, and the labels that they go by, each under its role."""
        self.night = night
        self.when = when
        """The same for all the rows of one night, whichever table they are in."""
        self.tab_round = tab_round
        self.holders: Side = ()
        """Whose own row it is, once that has been read."""
        self.note = self.text("note") if "note" in cells else ""
        """The Note to keep, which says so if the row is marked in some other way."""
        self.game_to = ("game_to" in cells and number_in(cells["game_to"])) or reader.rules.game_to
        self.bad = False
        self.has_words = False
        """Some cell says `bye`, `forfeit` or the like."""
        self.is_a_foot = False
        """It says Total, as the foot of a card does."""
        if not reader.ordinary.issuperset(cells.values()):
            self.has_words = any(map(_kind_of, cells.values()))
            self.is_a_foot = any(map(self.says_total, cells.keys() - {"note"}))
            reader.ordinary.update(c for c in cells.values() if not (_kind_of(c) or says_total(c)))
        if reader.context.length_confirmed:
            night.confirmed.add(source)

    def read_as(self, cells: Mapping[str, Cell], source: Source | None = None) -> "Row":
        """This row with some cells put in other words, such as W for a 1, or blanked."""
        filled = {**self.cells, **cells}
        if not all(cells.values()):
            filled = {role: cell for role, cell in filled.items() if cell}
        own = source or self.source
        row = Row(self.reader, own, self.number, filled, self.night, self.when, self.tab_round)
        row.bad, row.holders = self.bad, self.holders
        return row

    def turned(self, layout: str, roles: Mapping[str, str], **cells: Cell) -> "Row":
        """This row in another layout, where each of `roles` takes another's column and cell."""
        return self.joined(layout, {new: (self, old) for new, old in roles.items()}, **cells)

    def joined(self, layout: str, parts: Mapping[str, tuple["Row", str]], **cells: Cell) -> "Row":
        """This row in another layout, where each of `parts` is some row's cell, in its place."""
        old, whole = self.source, self.source.whole
        columns, places, moved = {}, {}, {}
        for role, (row, its) in parts.items():
            moved[role] = row.cells.get(its, "")
            if row.number != self.number or (row.source.table or row.source) is not whole:
                places[role] = row.place(its)
            elif its in row.source.columns:
                columns[role] = row.source.columns[its]
        key = (old, layout, *columns.items(), *places.items())
        if key not in self.reader.sources:
            columns, places = {**old.columns, **columns}, {**old.elsewhere, **places}
            own = replace(old, layout=layout, columns=columns, table=whole, elsewhere=places)
            self.reader.sources[key] = own
        return self.read_as(moved | cells, self.reader.sources[key])

    def fail(
        self, code: str, column: str | None, found: str, remedy: str, right: object = None
    ) -> None:
        """Report a cell, with its `right` value if that is known."""
        self.bad = True
        problem = row_error(code, self.place(column), found, remedy)
        self.reader.problems.append(problem.should_be(right))

    def pass_over(self) -> None:
        """Note that the row holds no result, so that its cells count as not read."""
        self.reader.passed_over.add((self.source.whole, self.number))

    @property
    def called(self) -> str:
        """What an answer about this one row goes by."""
        return f"row {self.number} of {self.source.label}"

    def place(self, column: str | None = None) -> Place:
        return self.source.place(self.number, column)

    def title(self, column: str) -> str:
        return TITLES.get(column, "Score")

    def is_blank(self, *columns: str) -> bool:
        """Whether all of these cells are empty, or only struck out with a dash."""
        for column in columns:
            cell = self.cells.get(column)
            if cell and not (isinstance(cell, str) and is_dash(cell)):
                return False
        return True

    def text(self, column: str) -> str:
        """A cell's text, or nothing if it holds a date or an error."""
        cell = self.cells.get(column, "")
        return cell if isinstance(cell, str) else ""

    def needed(self, column: str) -> str:
        """A cell's text. A date or an error there fails the row."""
        cell = self.cells.get(column, "")
        if isinstance(cell, str):
            return cell
        code, found = "error-cell", f"{self.title(column)} holds {cell}."
        remedy = "Mend the cell, or type the value itself."
        if isinstance(cell, datetime.date):
            code, found = "became-date", f"{self.title(column)} holds the date {cell}."
            found += " Excel makes dates of entries such as 12-79."
            remedy = "Set the cell's format to General, and type just the one figure or name."
        elif cell == NO_VALUE:
            code = "formula-without-value"
            remedy = "Open the workbook in Excel and save it, or type the value itself."
        self.fail(code, column, found, remedy)
        return ""

    def figure(self, column: str, needed: bool = True) -> int | None:
        """A cell's whole number. A blank or a dash is None."""
        cell = self.cells.get(column)
        number = whole_number(cell) if isinstance(cell, str) else None
        if cell is None or number is not None:
            return number
        text = self.needed(column) if needed else self.text(column)
        if text and not is_dash(text):
            found = f"{self.title(column)} is {quoted(text)}, which is not a whole number."
            self.fail("not-a-number", column, found, "Type the one figure, in digits.")
        return None

    def score(self, column: str, needed: bool = True) -> int | None:
        """A side's score, where W is the game's length, and so is a count just past it."""
        if letter := letter_in(self.text(column)):
            return None if letter == "L" else self.game_to
        figure = self.figure(column, needed)
        if figure is None or figure <= self.game_to:
            return figure
        if figure > self.game_to + MOST_PAST_THE_END:
            found = f"{self.title(column)} is {figure}, but the game ends at {self.game_to}."
            self.fail("impossible-score", column, found, "Correct the score, or the game's length.")
        return self.game_to

    def has_a_score(self, *columns: str) -> bool:
        """Whether any of these cells holds a figure above 0."""
        return any((number_in(self.cells.get(column)) or 0) > 0 for column in columns)

    def side(self, column: str) -> Side:
        """The player or the partners in a cell. Empty if it is blank."""
        cell = self.cells.get(column, "")
        people = self.reader.people
        if not cell or cell in people.sides:
            return people.sides.get(cell, ())
        text = self.needed(column)
        is_nobody = marks.is_no_name(plain(text)) or _kind_of(text) is Kind.FORFEIT
        if not text or (is_nobody and not people.roster.known_as(text)):
            return ()
        side = people.named_in(text)
        if max(map(len, side)) > MAX_NAME_LENGTH:
            found = f"{quoted(text)} is over {MAX_NAME_LENGTH} characters, too long for a name."
            self.fail("name-too-long", column, found, "Type just the name; notes go under Note.")
        elif len(side) > 2:
            found = f"{quoted(text)} names {len(side)} players, but a side has one or two."
            self.fail("uneven-sides", column, found, "Type one player, or two partners.")
        else:
            people.meet(text, side, self.place(column), self.reader.problems)
        return side[:2]

    def says(self, column: str) -> Kind | None:
        """What a cell makes of its row by saying `bye`, `forfeit` or `unfinished`."""
        return _kind_of(self.text(column)) if self.has_words else None

    def is_walkover(self, column: str) -> bool:
        """Whether a side's result is `w/o` or `by forfeit`, which winners are given too."""
        return self.says(column) is Kind.FORFEIT and not _GAVE_UP.match(plain(self.text(column)))

    def check_walkover(self, *columns: str) -> None:
        """Fail the row if a side's result does not say which way a forfeit went."""
        for column in columns:
            if self.is_walkover(column) and not self.bad:
                text = self.text(column)
                found = f"{quoted(text)} could mean that this side won, or that it gave up."
                remedy = "Type forfeit as the result of the side that gave up, and the other's win."
                self.fail("no-winner", column, found, remedy)

    def says_total(self, column: str) -> bool:
        text = self.text(column)
        return says_total(text) and not self.reader.people.roster.known_as(text)

    def mark(self, *allowed: Kind) -> Kind:
        """What the note makes of the row, or else the name of its round."""
        kind = marks.marked_by(self.text("note")) if self.note else None
        if kind and kind in allowed:
            return kind
        if _names_a_playoff(self.text("round")) and Kind.PLAYOFF in allowed:
            self.note = marks.with_mark(Kind.PLAYOFF, self.text("note"))
            return Kind.PLAYOFF
        return Kind.PLAYED

    def round(self) -> str:
        return _label(self.cells.get("round")) or self.tab_round

    def label(self, column: str) -> str:
        """A round, table or seat, the same whether it was typed 2, 02 or Round 2."""
        return _label(self.cells.get(column))

    def check_length(self) -> None:
        """Fail the row if its Game to cell is no game's length."""
        length = self.figure("game_to") if "game_to" in self.cells else None
        if length == FULL_GAME:
            self.night.confirmed.add(self.source)
        elif length not in (None, SHORT_GAME):
            found = f"Game to is {length}, but a game goes to 121 or to 61."
            self.fail("impossible-score", "game_to", found, "Type 121 or 61, or leave it blank.")
        elif self.note and self.game_to == FULL_GAME and _SHORT.search(self.note):
            found = f"This is scored as a game to 121, but its note says {quoted(self.note)}."
            remedy = "For a short game, type 61 in a column headed Game to."
            doubt = question("short-games", self.place("note"), found, remedy, about=self.called)
            self.reader.tell_once(doubt)


def grouped(rows: Iterable[Row], key: Callable[[Row], object]) -> list[list[Row]]:
    """The rows that have each key, in the order met."""
    groups: dict[object, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return list(groups.values())


@lru_cache(maxsize=1 << 14)
def _kind_of(cell: Cell) -> Kind | None:
    return marks.in_place_of_a_result(plain(str(cell)))


_names_a_playoff = lru_cache(maxsize=4096)(marks.names_a_playoff)


@lru_cache(maxsize=4096)
def _label(cell: Cell | None) -> str:
    if not isinstance(cell, str) or is_dash(cell):
        return ""
    number = whole_number(cell)
    return round_called(cell) or cell if number is None else str(number)


def read_sides(row: Row, columns: Sequence[str]) -> list[Side]:
    """The side that each of these columns names, with any partner from the column beside it."""
    sides = []
    for column in columns:
        side, partner = row.side(column), "partner" if column == "player" else f"{column}_partner"
        if side and partner in row.cells:
            side += tuple(name for name in row.side(partner) if name not in side[1:])
        if len(side) > 2:
            found = f"{listed(side)} are on one side, but a side has one or two players."
            row.fail("uneven-sides", partner, found, "Name each partner once.")
        sides.append(side[:2])
    check_sides(row, sides, columns)
    return sides


def check_sides(row: Row, sides: Sequence[Side], columns: Sequence[str]) -> None:
    """Fail a row unless everyone is named, once, in a game of two, three or four."""
    seen: set[str] = set()
    for side, column in zip(sides, columns, strict=True):
        if not side and not row.bad:
            remedy = "Type the player's name. For a sit-out, type bye in place of the opponent."
            row.fail("missing-name", column, f"{row.title(column)} has no name.", remedy)
        for player in side:
            if player in seen and not row.bad:
                found = f"{player} is named twice in this game."
                row.fail("both-sides", column, found, "Correct one of the names.")
            seen.add(player)
    if 1 < len(sides) < len(seen) and not row.bad and (sizes := list(map(len, sides))) != [2, 2]:
        found = f"This game has sides of {listed(sizes)}."
        remedy = "A game is one against one, two against two, or three each for themselves."
        row.fail("uneven-sides", columns[sizes.index(min(sizes))], found, remedy)


def check_sit_out(row: Row, scores: Sequence[str]) -> None:
    """Ask, once for each shape of sheet, about a sit-out that has a score."""
    if row.has_a_score(*scores):
        doubt = question(
            "not-played",
            row.place(),
            "This is a sit-out, which is no game, but it has a score.",
            "Name the opponent. If a sit-out counts as a win, type forfeit in place of the name.",
            about=row.source.shape or "sit-outs",
            right="A sit-out earns nothing",
        )
        row.reader.tell_once(doubt)


def joined(rows: Sequence[Row], layout: str, roles: Sequence[str]) -> list[Row]:
    """One row for each player's night or game, where each measure has a row or a tab of its own."""
    whole: list[Row] = []
    latest: dict[object, int] = {}
    for row in rows:
        own = {role: (row, role) for role in roles if role in row.cells}
        game = row.round() if layout == "cards" else ""
        key = (row.when, game, name_key(row.text("player")))
        if key in latest and whole[latest[key]].cells.keys().isdisjoint(own):
            whole[latest[key]] = whole[latest[key]].joined(layout, own)
        else:
            latest[key] = len(whole)
            whole.append(row)
    return whole
