"""`names`: a row for each game and a column for each player, holding their score."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from cribsheets import marks
from cribsheets.model import Game, Kind, NightRecords, Side
from cribsheets.names import together
from cribsheets.problems import listed, question
from cribsheets.rules import Rules
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import whole_date
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import (
    CellsUnder,
    EntryColumn,
    Layout,
    Match,
    StoredRow,
    StoredTable,
)
from cribsheets.sheets.other_things import is_other_column
from cribsheets.sheets.rows import scored, sides
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.columns import COMMON, PLAYER, TABLE, Across, Columns, heading_key
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import is_dash, number_in, plain, won_or_lost

_WITH_SCORE = re.compile(
    r"(?P<name>.+?)(?:['’]s)?[ _:-]+\(?(?:score|scores|points|pts|pegs?)\)?", re.IGNORECASE
)
_MOST_WORDS_IN_A_NAME = 6
_ENDS = (61, *range(121, 121 + sides.MOST_PAST_THE_END + 1))
_HEADS_NAMES = {heading_key(heading) for heading in PLAYER["player"].split("|")}
_ENOUGH_ROWS_TO_TELL = 200
_TEMPLATE_PLAYERS = 8


def _read(rows: Iterable[Row]) -> None:
    all_rows = list(rows)
    if not all_rows:
        return
    across = all_rows[0].reader.across
    if _is_ones_and_noughts(chain.from_iterable(map(all_rows[0].reader.column, across))):
        _read_as_won_and_lost(all_rows)
    if _is_the_sums(all_rows[-1], all_rows[:-1]):
        all_rows.pop().pass_over()
    short = [row for row in all_rows if _read_game(row)]
    scored.report_short_games(short, list(across))


def _is_ones_and_noughts(cells: Iterable[Cell]) -> bool:
    numbers = {number_in(cell) for cell in set(cells)} - {None}
    return numbers == {0, 1}


def _read_as_won_and_lost(rows: Sequence[Row]) -> None:
    for row in rows:
        for column in row.cells.keys() & row.reader.across.keys():
            number = number_in(row.cells[column])
            if number is not None:
                row.cells[column] = "W" if number else "L"
    found = "The scores are all 1 or 0, so 1 is taken for a win and 0 for a loss."
    remedy = "Leave the cell blank for anyone who did not play that game."
    rows[0].reader.problems.append(question("ones-and-noughts", rows[0].place(), found, remedy))


def _is_the_sums(last: Row, above: Sequence[Row]) -> bool:
    """Whether the last row adds up the others, as no single game could."""
    typed = {column: number_in(last.cells.get(column)) or 0 for column in last.reader.across}
    if max(typed.values()) <= max(_ENDS):
        return False
    sums = {c: sum(number_in(row.cells.get(c)) or 0 for row in above) for c in typed}
    return typed == sums


def _read_game(row: Row) -> bool:
    """Keep the row's game, or say that it looks like one to 61 and report nothing yet."""
    across = row.reader.across
    columns = [column for column in row.cells if column in across and not row.is_blank(column)]
    if any(map(row.says_total, ("week", "round", "game", "table"))):
        row.pass_over()
        return False
    game_to = row.game_to()
    for column in [column for column in columns if row.says(column) is Kind.SAT_OUT]:
        sides.keep(row, Kind.SAT_OUT, [_player(row, column)], None, (), game_to, hands=False)
        columns.remove(column)
    if not columns:
        read_big_hands(row, ())
        return False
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
            return True
        if "winner" in row.cells:
            _check_the_winner(row, at_table, list(scores.values()), game_to)
        scored.keep(row, kind, at_table, scores, game_to)
    return False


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


def _person(heading: Cell) -> Cell | None:
    """The name in a heading such as `Ada` or `Ada's score`."""
    if not isinstance(heading, str) or number_in(heading) is not None or whole_date(heading):
        return None
    if match := _WITH_SCORE.fullmatch(heading):
        return match["name"]
    return heading if len(heading.split()) <= _MOST_WORDS_IN_A_NAME else None


def _refine(match: Match, under: CellsUnder) -> Match | None:
    """Any word may be a name, so the cells must show that these columns hold games."""
    cells = {at: under(at) for at in match.across}
    players = [at for at in match.across if _could_be_scores(cells[at])]
    others = (heading_key(match.headings[at]) for at in match.across if at not in players)
    if not _HEADS_NAMES.isdisjoint(others):
        return None
    # A member may be called Kitty or Max, and is then somebody's opponent.
    players = [at for at in players if not is_other_column(match.headings[at]) or _plays(at, cells)]
    headed_score = [at for at in match.across if _WITH_SCORE.fullmatch(match.headings[at])]
    is_certain = match.is_told or len(headed_score) == len(match.across)
    if len(headed_score) > 1:
        players = headed_score if is_certain else [at for at in headed_score if at in players]
    players = _without_remarks(players, match.across)
    filled_rows = filter(_says_something, zip(*(cells[at] for at in players), strict=True))
    rows = list(islice(filled_rows, _ENOUGH_ROWS_TO_TELL))
    is_marks = _is_ones_and_noughts(chain.from_iterable(rows))
    games = sum(_is_a_game(row, is_marks) for row in rows)
    is_games = 2 * games > len(rows) or (is_certain and (games or not rows))
    if len(players) < 2 or not (is_games or match.is_told):
        return None
    return replace(match, across={at: match.across[at] for at in players}, is_vague=is_marks)


def _says_something(cells: Sequence[Cell]) -> bool:
    return any(cell and not is_dash(str(cell)) for cell in cells)


def _plays(at: int, cells: Mapping[int, list[Cell]]) -> bool:
    """Whether a column is needed: without it some row would have only one score."""
    others = [column for other, column in cells.items() if other != at and _could_be_scores(column)]
    rows = zip(cells[at], *others, strict=True)
    return any(own and sum(map(bool, rest)) == 1 for own, *rest in rows)


def _without_remarks(players: list[int], names: Mapping[int, Cell]) -> list[int]:
    """Less the columns that say something more of a player, such as `Ada best hand`."""
    starts = tuple(f"{plain(str(names[at]))} " for at in players)
    more = [at for at in players if plain(str(names[at])).startswith(starts)]
    # Bob K beside Bob is another player, but Bob's wins is not.
    return [at for at in players if at not in more or not str(names[at]).split()[-1].islower()]


def _could_be_scores(cells: list[Cell]) -> bool:
    filled = [str(cell) for cell in cells if cell]
    return 2 * sum(map(_is_a_score, filled)) >= len(filled)


@lru_cache(maxsize=4096)
def _is_a_score(text: str) -> bool:
    is_a_word = won_or_lost(text) is not None or marks.in_place_of_a_result(text) is not None
    return is_a_word or is_dash(text) or number_in(text) is not None


def _is_a_game(cells: Sequence[Cell], is_marks: bool) -> bool:
    """Whether some cells are a win and a loss."""
    filled = [str(cell) for cell in cells if cell and not is_dash(str(cell))]
    ends = (1,) if is_marks else _ENDS
    won = [text for text in filled if won_or_lost(text) or number_in(text) in ends]
    is_given_up = any(marks.in_place_of_a_result(text) for text in filled)
    return is_given_up or 0 < len(won) < len(filled)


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
    across=Across("player", _person, least=2, are_people=True),
)

LAYOUT = Layout(
    "names",
    "a row a game, and a column for each player's score",
    _COLUMNS,
    _read,
    _stored,
    _template,
    refine=_refine,
)
