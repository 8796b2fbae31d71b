"""`scores`: a row a game, with each player's name and score. Whoever reaches the end has won."""

from collections.abc import Iterable
from dataclasses import replace

from cribsheets.model import Game, Kind, NightRecords, Side
from cribsheets.names import split_partners, together
from cribsheets.rules import Rules
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import (
    CellsUnder,
    EntryColumn,
    Layout,
    Match,
    StoredRow,
    StoredTable,
)
from cribsheets.sheets.other_things import are_results
from cribsheets.sheets.rows import scored, sides
from cribsheets.sheets.rows.columns import COMMON, PARTNER_WORDS, TABLE, Columns, heading_key
from cribsheets.sheets.rows.row import Row

_SHARE_MIRRORED = 2 / 3
"""More than rematches give by chance, with room for a few slips."""
_PLAYERS = ("player1", "player2", "player3")
_SCORES = ("score1", "score2", "score3")


def _read(rows: Iterable[Row]) -> None:
    short: list[Row] = []
    for row in rows:
        if not sides.is_not_a_game(row):
            _read_game(row, short)
    scored.report_short_games(short, _SCORES)


def _read_game(row: Row, short: list[Row]) -> None:
    """Keep the row's game, or add the row to those that look like games to 61."""
    game_to = row.game_to()
    if sides.read_no_game(row, game_to):
        return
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
        if not row.bad and scored.looks_short(scores, game_to):
            short.append(row)
            return
        scored.keep(row, kind, at_table, dict(zip(columns, scores, strict=True)), game_to)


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
    for seat, (side, score) in enumerate(
        zip(game.sides, layout.stored_scores(game), strict=True), 1
    ):
        cells[f"Score {seat}"] = score
        if tuple(split_partners(together(side))) == side:
            cells[f"Player {seat}"] = together(side)
        else:
            cells.update(zip((f"Player {seat}", f"Partner {seat}"), side, strict=False))
    if game.kind is Kind.UNFINISHED:
        cells["Score 1"] = "unfinished"
    if game.kind is Kind.FORFEIT and not game.losers:
        cells["Player 2"] = "forfeit"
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


def _refine(match: Match, under: CellsUnder) -> Match | None:
    # Ada and Ada score may be her result and her peg, and not a side and its score.
    first = match.columns["player1"]
    if match.key_of(first) not in _COLUMNS.meanings and are_results(under(first)):
        return None
    match = _with_partners(match)
    # Each game typed once from each side is a card's lines, which are read as such if they can be.
    is_cards = match.key_of(match.columns["player1"]).endswith(("player", "name"))
    if is_cards and not match.is_told and _is_mirrored(match, under):
        return None
    return match


def _with_partners(match: Match) -> Match:
    """Four names with two scores are two pairs, if the headings or their order say who is whose."""
    at = {heading_key(heading): index for index, heading in match.headings.items()}
    columns = dict(match.columns)
    if "score3" in columns:
        return match
    if {"opponent1", "opponent2"} <= at.keys():
        second_pair = at["opponent1"], at["opponent2"]
    elif "player4" in at and columns["player2"] < columns["score1"] < columns.get("player3", 0):
        second_pair = columns.pop("player3"), at["player4"]
    else:
        return match
    if columns["player2"] not in second_pair:
        columns["player1_partner"] = columns["player2"]
    columns["player2"], columns["player2_partner"] = second_pair
    return replace(match, columns=columns)


def _is_mirrored(match: Match, under: CellsUnder) -> bool:
    """Whether most rows stand a second time, with the sides the other way round."""
    cells = (under(match.columns[name]) for name in ("player1", "score1", "player2", "score2"))
    # A card's name may be typed only on its first line.
    rows = [row for row in zip(*cells, strict=True) if row[1] and row[2]]
    own_scores = {(own, theirs, opponent) for _, own, opponent, theirs in rows}
    mirrored = sum((theirs, own, player) in own_scores for player, own, _, theirs in rows if player)
    named = [row for row in rows if row[0]]
    return len(named) > 1 and mirrored >= _SHARE_MIRRORED * len(named)


def _numbered(spellings: str, number: int) -> str:
    labels = (number, "ABC"[number - 1], ("one", "two", "three")[number - 1])
    return "|".join(spelling.format(label) for label in labels for spelling in spellings.split("|"))


_NAME = "Player {}|Name {}|Team {}|Pair {}|Side {}|P{}|Player {} name"
_SCORE = (
    "Score {}|Player {} score|Player {}'s score|Team {} score|P{} score|Peg {}|Points {}|Pts {}"
    "|{} score|Side {} score|Pair {} score"
)

_COLUMNS = Columns(
    {
        **TABLE,
        "player1": f"{_numbered(_NAME, 1)}|Home|Player|Name",
        "score1": f"{_numbered(_SCORE, 1)}|Home score|Player score|Player's score",
        "player2": f"{_numbered(_NAME, 2)}|Away|Opponent|Opponents|Opp|Opponent 1",
        "score2": f"{_numbered(_SCORE, 2)}|Away score|Opponent's score|Opponent score"
        "|Opp score|Opponents score",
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
        **{(f"player{n}", word): f"player{n}_partner" for n in "12" for word in PARTNER_WORDS},
        **{(f"player{n}", word): f"player{n + 1}" for n in (1, 2) for word in ("player", "name")},
    },
)

LAYOUT = Layout(
    "scores",
    "a row a game: each player and their score",
    _COLUMNS,
    _read,
    _stored,
    _template,
    refine=_refine,
)
