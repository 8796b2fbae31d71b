"""`scores`: a row a game, with each player's name and score. Whoever reaches the end has won."""

from collections.abc import Iterable

from cribsheets.model import Game, Kind, NightRecords, Side
from cribsheets.names import split_partners, together
from cribsheets.problems import counted, error, listed
from cribsheets.rules import Rules
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import EntryColumn, Layout, StoredRow, StoredTable
from cribsheets.sheets.rows import sides
from cribsheets.sheets.rows.columns import COMMON, TABLE, Columns
from cribsheets.sheets.rows.row import Row

_PLAYERS = ("player1", "player2", "player3")
_SCORES = ("score1", "score2", "score3")


def _read(rows: Iterable[Row]) -> None:
    short: dict[int, list[Row]] = {}
    for row in rows:
        if not sides.is_not_a_game(row) and _read_game(row):
            short.setdefault(id(row.night), []).append(row)
    for same_night in short.values():
        _report_short_games(same_night, same_night[0].night)


def _read_game(row: Row) -> bool:
    """Keep the row's game, or say that it looks like one to 61 and report nothing yet."""
    game_to = row.game_to()
    if sides.read_sit_out(row, game_to):
        return False
    kind = row.mark(Kind.UNFINISHED, Kind.PLAYOFF)
    count = 2 if row.is_blank("player3") and row.is_blank("score3") else 3
    at_table = [sides.side_with_partner(row, name, f"{name}_partner") for name in _PLAYERS[:count]]
    sides.check_sides(row, at_table, _PLAYERS)
    columns = _SCORES[:count]
    if kind is Kind.UNFINISHED or Kind.UNFINISHED in map(row.says, columns):
        sides.keep(row, Kind.UNFINISHED, at_table, None, (), game_to)
    elif all(map(row.is_blank, columns)):
        if not row.bad:
            found = f"{_versus(at_table)} has no score, so it counts as not played yet."
            row.warn(
                "not-played",
                columns[0],
                found,
                "Type the scores. If it was not played, delete the row.",
            )
        sides.keep(row, Kind.PENDING, at_table, None, (), game_to)
    else:
        scores = [sides.score(row, column, game_to) for column in columns]
        if not row.bad and game_to == 121 and max(s or 0 for s in scores) == 61:
            return True
        winner, pegs = (None, ()) if row.bad else _result(row, scores, kind, game_to)
        sides.keep(row, kind, at_table, winner, pegs, game_to)
    return False


def _result(
    row: Row, scores: list[int | None], kind: Kind, game_to: int
) -> tuple[int | None, tuple[int, ...]]:
    winners = [at for at, score in enumerate(scores) if score == game_to]
    if len(winners) > 1:
        found = f"More than one side reached {game_to}, but a game has one winner."
        row.fail("two-winners", _SCORES[winners[1]], found, "Type where each losing peg stood.")
    elif not winners:
        blank = [at for at, score in enumerate(scores) if score is None]
        at = blank[0] if blank else scores.index(max(score or 0 for score in scores))
        _no_winner(row, _SCORES[at], game_to)
    elif kind is not Kind.PLAYOFF or None not in scores:
        losing = [(_SCORES[at], score) for at, score in enumerate(scores) if at != winners[0]]
        for column, peg in losing:
            sides.check_peg(row, column, peg, game_to)
        return winners[0], tuple(peg or 0 for _, peg in losing)
    return winners[0] if winners else None, ()


def _no_winner(row: Row, column: str, game_to: int) -> None:
    typed = listed(row.text(name) for name in _SCORES if row.text(name))
    found = f"Nobody reached {game_to}: the row has {typed}."
    remedy = f"Type {game_to} or W for the winner, or unfinished if the game was given up."
    row.fail("no-winner", column, found, remedy)


def _report_short_games(rows: list[Row], night: NightRecords) -> None:
    """A whole night of games won at 61 is one slip, not one a row."""
    night.lost_rows += len(rows)
    if len(rows) == 1 or any(game.kind is Kind.PLAYED for game in night.games):
        for row in rows:
            _no_winner(row, next(c for c in _SCORES if row.label(c) == "61"), 121)
        return
    reader = rows[0].reader
    found = f"All {counted(len(rows), 'game')} of this night end at 61, but the rules say 121."
    remedy = "If they were short games, add --game-to 61 or a Game to column."
    reader.problems.append(error("short-games", reader.source.place(rows[0].number), found, remedy))


def _versus(at_table: list[Side]) -> str:
    return " against ".join(together(side) for side in at_table)


_STORED_HEADINGS = (
    *("Round", "Table", "Player 1", "Partner 1", "Score 1"),
    *("Player 2", "Partner 2", "Score 2", "Player 3", "Score 3"),
)


def _stored(records: NightRecords) -> StoredTable:
    rows = [StoredRow(game, game.players, _stored_cells(game)) for game in records.games]
    return layout.stored_table(
        rows, _STORED_HEADINGS, ("Player 1", "Score 1", "Player 2", "Score 2")
    )


def _stored_cells(game: Game) -> dict[str, object]:
    cells: dict[str, object] = {"Round": game.round, "Table": game.table, "Player 2": "bye"}
    for seat, (side, score) in enumerate(zip(game.sides, game.scores, strict=True), 1):
        cells[f"Score {seat}"] = score
        if tuple(split_partners(together(side))) == side:
            cells[f"Player {seat}"] = together(side)
        else:
            cells.update(zip((f"Player {seat}", f"Partner {seat}"), side, strict=False))
    if game.kind is Kind.UNFINISHED:
        cells["Score 1"] = "unfinished"
    return cells


def _template(rules: Rules) -> list[EntryColumn]:
    end, pairs = rules.game_to, layout.FOR_PARTNERS
    score = f"{end} or W for the winner; for a loser, where the peg stopped. Or type unfinished."
    return [
        layout.DATE,
        layout.ROUND,
        layout.TABLE,
        EntryColumn("Player 1", "name", f"Who had seat 1. {pairs}"),
        EntryColumn("Score 1", "number", score, (0, end)),
        EntryColumn("Player 2", "name", f"Who had seat 2, or bye if the other sat out. {pairs}"),
        EntryColumn("Score 2", "number", score, (0, end)),
        EntryColumn("Player 3", "name", layout.ONLY_WITH_THREE),
        EntryColumn("Score 3", "number", score, (0, end)),
        *layout.remarks(rules, layout.HANDS_AT_A_TABLE, "unfinished or playoff"),
    ]


def _numbered(spellings: str, number: int) -> str:
    labels = (number, "ABC"[number - 1], ("one", "two", "three")[number - 1])
    return "|".join(spelling.format(label) for label in labels for spelling in spellings.split("|"))


_NAME = "Player {}|Name {}|Team {}|Pair {}|Side {}|P{}|Player {} name"
_SCORE = (
    "Score {}|Player {} score|Player {}'s score|Team {} score|P{} score|Peg {}|Points {}|Pts {}"
)

_COLUMNS = Columns(
    {
        **TABLE,
        "player1": f"{_numbered(_NAME, 1)}|Home|Player|Name",
        "score1": f"{_numbered(_SCORE, 1)}|Home score|Player score|Player's score",
        "player2": f"{_numbered(_NAME, 2)}|Away|Opponent",
        "score2": f"{_numbered(_SCORE, 2)}|Away score|Opponent's score|Opponent score|Opp score",
        "player3": _numbered(_NAME, 3),
        "score3": _numbered(_SCORE, 3),
        "player1_partner": _numbered("Partner {}|Player {} partner|Player {}'s partner", 1),
        "player2_partner": _numbered("Partner {}|Player {} partner|Player {}'s partner", 2),
        **COMMON,
    },
    needs=(("player1", "score1", "player2", "score2"),),
    names=(*_PLAYERS, "player1_partner", "player2_partner"),
    figures=_SCORES,
    scores=dict(zip(_PLAYERS, _SCORES, strict=True)),
    after_a_name={
        **{(f"player{n}", "partner"): f"player{n}_partner" for n in "12"},
        **{(f"player{n}", word): f"player{n + 1}" for n in (1, 2) for word in ("player", "name")},
    },
)

LAYOUT = Layout(
    "scores", "a row a game: each player and their score", _COLUMNS, _read, _stored, _template
)
