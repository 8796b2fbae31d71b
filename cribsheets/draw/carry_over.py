"""All that has been typed so far, as rows for the next entry workbook."""

from collections.abc import Iterator, Mapping, Sequence

from cribsheets.core.model import Game, Kind, Result, Source
from cribsheets.core.problems import Problem, Stop, column_letter, error
from cribsheets.core.scoring import BIG_HANDS
from cribsheets.core.wording import quoted
from cribsheets.draw.entry_books import FORFEIT, DrawRow, as_typed, entry_names
from cribsheets.draw.seating.room import MAKE_UP_NOTE, Round, games_by_round, tables_of
from cribsheets.sheets.account import SheetAccount
from cribsheets.sheets.tables import Table
from cribsheets.sheets.words import is_heading, proposal

_REMARKS = {
    "big_hands": "Big hands",
    **{f"hands_{points}": f"{points} hands" for points in BIG_HANDS},
    "note": "Note",
}
_SCORES = {f"score{seat}": f"Score {seat}" for seat in (1, 2, 3)}


def carried_rows(
    games: Sequence[Game], kept: Sequence[Round], sheets: Sequence[SheetAccount]
) -> list[DrawRow]:
    """The rows of the rounds that are kept, then playoffs and remarks that stand on their own."""
    typed: dict[Source, _TypedTable] = {}
    for sheet in sheets:
        tables = [account.table for account in sheet.tables]
        for one in tables:
            if own := [game for game in games if game.source.whole is one.source]:
                typed[one.source] = _TypedTable(one, own, [*tables, *sheet.set_aside])
    kept_numbers = {each.number for each in kept}
    rows: list[DrawRow] = []
    errors = [
        _skunk_with_no_peg(game)
        for game in games
        if not game.pegs and game.result in (Result.SKUNK, Result.DOUBLE_SKUNK)
    ]
    for number, its_games in games_by_round(games).items():
        if number in kept_numbers:
            sit_outs = [(None, game) for game in its_games if game.kind is Kind.SAT_OUT]
            seated = [*tables_of(its_games), *sit_outs]
            rows += [typed[game.source.whole].carried(game, number, at) for at, game in seated]
        else:
            for game in its_games:
                errors += typed[game.source.whole].would_be_lost(game)
    if errors:
        raise Stop(*errors)
    rows += [typed[game.source.whole].carried(game) for game in games if game.kind is Kind.PLAYOFF]
    return rows + [row for table in typed.values() for row in table.remarks_alone()]


class _TypedTable:
    """One table's cells. A game's record leaves some out, such as the secretary's own columns."""

    def __init__(self, table: Table, games: Sequence[Game], on_the_sheet: Sequence[Table]) -> None:
        self.source = table.source
        body = set(table.row_numbers)
        self.rows = {row: cells for row, cells in table.sheet.rows() if row in body}
        # A row may note sit-outs beside its game. Its remarks then go with the game, and only once.
        self.game_on = {game.row: game for game in games if game.kind is Kind.SAT_OUT}
        self.game_on |= {game.row: game for game in games if game.kind is not Kind.SAT_OUT}
        self.scores = self._columns(_SCORES)
        self.remarks = self._columns(_REMARKS)
        alongside = [other for other in on_the_sheet if not body.isdisjoint(other.row_numbers)]
        read = {column for other in alongside for column in other.read}
        filled = {column for cells in self.rows.values() for column in cells}
        for column in sorted(filled - read):
            self.remarks[column] = self._own_heading(column, table.headings.get(column, ""))

    def carried(self, game: Game, number: int | None = None, table: int | None = None) -> DrawRow:
        """A game's row, with these numbers for its round and table if it has none typed."""
        row: DrawRow = {
            "Round": as_typed(game.round) or number,
            "Table": as_typed(game.table) or table,
        }
        if game.kind is Kind.FORFEIT:
            row |= entry_names(game.sides, nobody=FORFEIT) | _scores(game)
        else:
            row |= entry_names(game.sides)
            row |= self._cells(game.row, self.scores) if self.scores else _scores(game)
        if "game_to" in self.source.columns:
            row["Game to"] = game.game_to
        if self.game_on[game.row] is game:
            row |= self._cells(game.row, self.remarks)
        return row

    def remarks_alone(self) -> Iterator[DrawRow]:
        """Rows among the night's games that hold only a remark, such as a big hand."""
        first, last = min(self.game_on), max(self.game_on)
        when = ("date", "week", "session", "round", "table", "game", "game_to")
        no_game = {*self.remarks, *(at for name, at in self.source.columns.items() if name in when)}
        for row, cells in self.rows.items():
            if row <= first or row in self.game_on:
                continue
            is_next_night = row > last and not cells.keys() <= no_game
            if is_next_night:
                return
            if remarks := self._cells(row, self.remarks):
                yield remarks

    def would_be_lost(self, game: Game) -> Iterator[Problem]:
        """An error for each thing that was typed beside a game that is to be drawn again."""
        for column, cell in self.rows[game.row].items():
            if column in self.remarks and cell != MAKE_UP_NOTE:
                yield error(
                    "typed-ahead",
                    self.source.place(game.row)._replace(column=column_letter(column)),
                    f"This round has no result and is to be drawn again, so {quoted(cell)} "
                    "would be lost.",
                    "If the game was played, type its scores. If not, move this to the row of a "
                    "game that was, or clear it.",
                )

    def _own_heading(self, column: int, heading: str) -> str:
        """Her own heading, unless the new workbook would take it for another column."""
        is_ours = is_heading(heading) and proposal(heading).meaning not in ("other", "derived")
        if heading and heading not in self.remarks.values() and not is_ours:
            return heading
        return f"Column {column_letter(column)} {heading}"

    def _columns(self, headings: Mapping[str, str]) -> dict[int, str]:
        return {at: headings[name] for name, at in self.source.columns.items() if name in headings}

    def _cells(self, row: int, headings: Mapping[int, str]) -> DrawRow:
        cells = self.rows[row]
        return {heading: as_typed(cells[at]) for at, heading in headings.items() if at in cells}


def _scores(game: Game) -> DrawRow:
    """The score cells that say what a game's record says."""
    if game.kind is Kind.UNFINISHED:
        return {"Score 1": "unfinished"}
    return dict(zip(_SCORES.values(), game.score_cells, strict=False))


def _skunk_with_no_peg(game: Game) -> Problem:
    found = "This skunk has no peg, and the draw's workbook can tell a skunk only by its peg."
    remedy = "Type the loser's score of each game, under the heading Loser's score."
    return error("missing-score", game.source.place(game.row), found, remedy)
