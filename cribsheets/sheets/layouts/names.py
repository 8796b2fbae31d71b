"""`names`: a row for each game and a column for each player, holding their score."""

from collections.abc import Iterable, Sequence

from cribsheets.model import Game, Kind, NightRecords, Side
from cribsheets.names import together
from cribsheets.problems import listed
from cribsheets.rules import Rules
from cribsheets.sheets.layouts import layout, people_across
from cribsheets.sheets.layouts.layout import (
    EntryColumn,
    Layout,
    StoredRow,
    StoredTable,
)
from cribsheets.sheets.rows import scored, sides
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.columns import COMMON, TABLE, Across, Columns
from cribsheets.sheets.rows.ones import with_ones_as_wins
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import number_in

_TEMPLATE_PLAYERS = 8


def _read(rows: Iterable[Row]) -> None:
    all_rows = list(rows)
    if not all_rows:
        return
    across = all_rows[0].reader.across
    all_rows = with_ones_as_wins(all_rows)
    if _is_the_sums(all_rows[-1], all_rows[:-1]):
        all_rows.pop().pass_over()
    short: list[Row] = []
    for row in all_rows:
        _read_game(row, short)
    scored.report_short_games(short, list(across))


def _is_the_sums(last: Row, above: Sequence[Row]) -> bool:
    """Whether the last row adds up the others, as no single game could."""
    typed = {column: number_in(last.cells.get(column)) or 0 for column in last.reader.across}
    if max(typed.values()) <= max(people_across.ENDS):
        return False
    sums = {c: sum(number_in(row.cells.get(c)) or 0 for row in above) for c in typed}
    return typed == sums


def _read_game(row: Row, short: list[Row]) -> None:
    """Keep the row's game, or add the row to those that look like games to 61."""
    across = row.reader.across
    columns = [column for column in row.cells if column in across and not row.is_blank(column)]
    if any(map(row.says_total, ("week", "round", "game", "table"))):
        row.pass_over()
        return
    game_to = row.game_to()
    for column in [column for column in columns if row.says(column) is Kind.SAT_OUT]:
        sides.keep(row, Kind.SAT_OUT, [_player(row, column)], None, (), game_to, hands=False)
        columns.remove(column)
    if not columns:
        read_big_hands(row, ())
        return
    seats = _seats(row, columns)
    at_table = [sum((_player(row, column) for column in seat), ()) for seat in seats]
    firsts = [seat[0] for seat in seats]
    sides.check_sides(row, at_table, firsts)
    said = [row.says(column) for column in firsts]
    kind = row.mark(Kind.UNFINISHED, Kind.PLAYOFF)
    if kind is Kind.UNFINISHED or Kind.UNFINISHED in said:
        sides.keep(row, Kind.UNFINISHED, at_table, None, (), game_to)
    elif said in ([None, Kind.FORFEIT], [Kind.FORFEIT, None]):
        sides.keep(row, Kind.FORFEIT, at_table, said.index(None), (), game_to)
    else:
        scores = {column: sides.score(row, column, game_to) for column in firsts}
        if not row.bad and scored.looks_short(list(scores.values()), game_to):
            short.append(row)
            return
        if "winner" in row.cells:
            _check_the_winner(row, at_table, list(scores.values()), game_to)
        scored.keep(row, kind, at_table, scores, game_to)


def _player(row: Row, column: str) -> Side:
    return row.side_called(str(row.reader.across[column]), column)


def _seats(row: Row, columns: list[str]) -> list[list[str]]:
    """The columns of each side: two equal pairs of scores are partners."""
    if len(columns) in (2, 3):
        return [[column] for column in columns]
    alike: dict[object, list[str]] = {}
    for column in columns:
        alike.setdefault(row.label(column).casefold(), []).append(column)
    if [len(seat) for seat in alike.values()] == [2, 2]:
        return list(alike.values())
    if len(columns) == 1:
        found = f"Only {row.reader.across[columns[0]]} has a score, but a game has two or more."
        row.fail("missing-score", columns[0], found, "Type the opponent's score on this row.")
    else:
        found = f"This row has {len(columns)} scores, and they are not two equal pairs."
        remedy = "Give each game its own row, and leave blank whoever was not in it."
        row.fail("uneven-sides", columns[0], found, remedy)
    return [[column] for column in columns[:2]]


def _check_the_winner(
    row: Row, at_table: list[Side], scores: list[int | None], game_to: int
) -> None:
    """A Winner column, if there is one, must name whoever reached the end."""
    named = set(row.reader.people.named_in(row.text("winner")))
    winners = [side for side, score in zip(at_table, scores, strict=True) if score == game_to]
    is_at_the_table = named <= set(sum(at_table, ()))
    if is_at_the_table and len(winners) == 1 and not named <= set(winners[0]):
        found = f"Winner says {row.text('winner')}, but {listed(winners[0])} reached {game_to}."
        row.fail("score-disagrees", "winner", found, "Correct the name or the scores.")


def _stored(records: NightRecords) -> StoredTable:
    rows = [StoredRow(game, game.players, _stored_cells(game)) for game in records.games]
    players = list(dict.fromkeys(heading for row in rows for heading in row.cells))
    return layout.stored_table(rows, players, always=())


def _stored_cells(game: Game) -> dict[str, object]:
    scores = layout.stored_scores(game)
    if game.kind is Kind.SAT_OUT:
        scores = ["bye"]
    elif game.kind is Kind.UNFINISHED:
        # Partners are told by their scores being alike.
        scores = ["dnf" if seat == 1 else "unfinished" for seat in range(len(game.sides))]
    elif not game.pegs:
        loss = "forfeit" if game.kind is Kind.FORFEIT else "L"
        scores = ["W" if seat == game.winner else loss for seat in range(len(game.sides))]
    cells: dict[str, object] = {"Round": game.round, "Table": game.table}
    for side, score in zip(game.sides, scores, strict=True):
        players = [together(side)] if game.kind is Kind.SAT_OUT else side
        cells.update({f"{player} score": score for player in players})
    return cells


def _template(rules: Rules) -> list[EntryColumn]:
    end = rules.game_to
    prompt = f"The score of the player named in the heading: {end} for a win, blank if not playing."
    players = [
        EntryColumn(f"Name {number}", "number", prompt, (0, end), is_for_a_player=True)
        for number in range(1, _TEMPLATE_PLAYERS + 1)
    ]
    remarks = layout.remarks(rules, layout.HANDS_AT_A_TABLE, "unfinished or playoff")
    return [layout.DATE, layout.ROUND, *players, *remarks]


_COLUMNS = Columns(
    {**TABLE, "winner": "Winner|Winners|Won by", **COMMON},
    needs=(),
    looser=((),),
    names=(),
    figures=(),
    across=Across("player", people_across.person_in, least=2, are_people=True),
)

LAYOUT = Layout(
    "names",
    "a row a game, and a column for each player's score",
    _COLUMNS,
    _read,
    _stored,
    _template,
    refine=people_across.refine,
)
