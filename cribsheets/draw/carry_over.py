"""All that has been typed so far, as rows for the next entry workbook."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from cribsheets.draw.entry_rows import DrawRow, entry_names
from cribsheets.draw.seating.from_games import MAKE_UP_NOTE, games_by_round, tables_of
from cribsheets.draw.seating.room import Round
from cribsheets.model import Game, Kind, Source
from cribsheets.problems import Problem, Stop, column_letter, error, quoted
from cribsheets.sheets.files.opening import read_sheets
from cribsheets.sheets.options import ReadOptions
from cribsheets.sheets.tables.finding import find_tables
from cribsheets.sheets.tables.headings import Recogniser

_OURS = Recogniser({})
_REMARKS = {"big_hands": "Big hands", "note": "Note"}
_SCORES = {f"score{seat}": f"Score {seat}" for seat in (1, 2, 3)}
_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")


def carried_rows(
    games: Sequence[Game], kept: Sequence[Round], options: ReadOptions
) -> list[DrawRow]:
    """The rows of the rounds that are kept, then playoffs and remarks that stand on their own."""
    recogniser, numbers = Recogniser(options.columns), {each.number for each in kept}
    sources = dict.fromkeys(game.source for game in games)
    typed = {source: _Typed(source, games, recogniser) for source in sources}
    rows: list[DrawRow] = []
    in_the_way: list[Problem] = []
    for number, its_games in games_by_round(games).items():
        if number in numbers:
            byes = [(None, game) for game in its_games if game.kind is Kind.SAT_OUT]
            seated = (*tables_of(its_games), *byes)
            rows += [typed[game.source].carried(game, number, table) for table, game in seated]
        else:
            in_the_way += [p for game in its_games for p in typed[game.source].at_risk(game)]
    if in_the_way:
        raise Stop(*in_the_way)
    rows += [typed[g.source].carried(g, None, None) for g in games if g.kind is Kind.PLAYOFF]
    return rows + [row for table in typed.values() for row in table.asides()]


class _Typed:
    """One table's cells. A game's record leaves some out, such as the secretary's own columns."""

    def __init__(self, source: Source, games: Sequence[Game], recogniser: Recogniser) -> None:
        self.source = source
        self.games = {game.row for game in games if game.source is source}
        (sheet,) = read_sheets(
            Path(source.file), lambda tab: tab == source.tab, recogniser.is_heading
        )
        tables = [t for t in find_tables(sheet, recogniser) if min(self.games) in t.body.index]
        table = next(each for each in tables if each.source.columns == source.columns)
        self.rows = {row: cells for row, cells in sheet.rows() if row in table.body.index}
        self.remarks = self._columns(_REMARKS)
        known = {column for each in tables for column in each.source.columns.values()}
        for column in sorted({column for cells in self.rows.values() for column in cells} - known):
            title = table.match.ignored.get(column, "")
            # Her heading must not be taken for one of ours in the new workbook.
            free = title and title not in self.remarks.values() and not _OURS.is_heading(title)
            self.remarks[column] = title if free else f"Column {column_letter(column)} {title}"

    def asides(self) -> Iterator[DrawRow]:
        """Rows among the night's games that hold only a remark, such as a big hand."""
        first, last = min(self.games), max(self.games)
        seat = self.source.columns.get("player1", self.source.columns.get("winner"))
        for row, cells in self.rows.items():
            if row > last and seat in cells:
                return
            if row > first and row not in self.games and (said := self._cells(row, self.remarks)):
                yield said

    def carried(self, game: Game, number: int | None, table: int | None) -> DrawRow:
        scores = self._cells(game.row, self._columns(_SCORES))
        return {
            "Round": _as_typed(game.round) or number,
            "Table": _as_typed(game.table) or table,
            **entry_names(game.sides),
            **(scores if self._columns(_SCORES) else _scores(game)),
            **({"Game to": game.game_to} if "game_to" in self.source.columns else {}),
            **self._cells(game.row, self.remarks),
        }

    def at_risk(self, game: Game) -> Iterator[Problem]:
        """What was typed beside a game that is to be drawn again."""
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

    def _columns(self, headings: Mapping[str, str]) -> dict[int, str]:
        return {at: headings[name] for name, at in self.source.columns.items() if name in headings}

    def _cells(self, row: int, headings: Mapping[int, str]) -> DrawRow:
        cells = self.rows[row]
        return {heading: _as_typed(cells[at]) for at, heading in headings.items() if at in cells}


def _as_typed(cell: object) -> object:
    if isinstance(cell, str):
        return int(cell) if _WHOLE_NUMBER.fullmatch(cell) else cell
    return cell if isinstance(cell, datetime.date) else str(cell)


def _scores(game: Game) -> DrawRow:
    """The scores of a game that was typed as a winner and a loser."""
    if game.winner is None:
        return {"Score 1": "unfinished"} if game.kind is Kind.UNFINISHED else {}
    scores: list[object] = list(game.pegs or [None] * len(game.losers))
    scores.insert(game.winner, game.game_to)
    return dict(zip(_SCORES.values(), scores, strict=False))
