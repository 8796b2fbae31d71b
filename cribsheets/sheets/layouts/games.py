"""`games`: a row a game, with its winner, its loser and where the losing peg stopped."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from cribsheets.model import Game, Kind, NightRecords, Result, Side
from cribsheets.problems import listed, quoted
from cribsheets.rules import MOST_POINTS_A_GAME, Rules
from cribsheets.scoring import bands, outcome
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import (
    CellsUnder,
    EntryColumn,
    Layout,
    Match,
    StoredRow,
    StoredTable,
)
from cribsheets.sheets.rows import sides
from cribsheets.sheets.rows.columns import (
    COMMON,
    PARTNER_WORDS,
    PEG,
    POINTS,
    SPREAD,
    TABLE,
    Columns,
    heading_key,
)
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import is_dash, lower_of_two_scores, number_in, plain, yes_or_no

_CHECKED = frozenset({"winner_score", "skunk", "spread", "points"})
_NO_PEG = "unknown"
_SKUNKS = {Result.SKUNK, Result.DOUBLE_SKUNK}
_SKUNK_WORDS = {
    **dict.fromkeys(("skunk", "skunked", "s", "sk", "single", "lurch"), _SKUNKS),
    **dict.fromkeys(
        ("double", "double skunk", "dbl", "d", "ds", "xx", "ss"), _SKUNKS - {Result.SKUNK}
    ),
    **dict.fromkeys(("none", "no skunk", "win"), set(Result) - _SKUNKS),
}


class _Claim(NamedTuple):
    """What a row says of its result besides the pegs."""

    results: set[Result]
    spread: int | None
    points: int | None

    def against(self, pegs: tuple[int, ...], game_to: int, rules: Rules) -> list[str]:
        """The columns that disagree with these pegs."""
        result, earned, margin = outcome(pegs, game_to, rules)
        agrees = {
            "skunk": result in self.results,
            "spread": self.spread is None or abs(self.spread) == margin,
            "points": self.points in (None, earned),
        }
        return [column for column, agreed in agrees.items() if not agreed]


def _read(rows: Iterable[Row]) -> None:
    for row in rows:
        if not sides.is_not_a_game(row):
            _read_game(row)


def _read_game(row: Row) -> None:
    game_to = row.game_to()
    if sides.read_no_game(row, game_to):
        return
    kind = row.mark(Kind.UNFINISHED, Kind.PLAYOFF)
    if row.has_words and Kind.UNFINISHED in map(row.says, ("peg", "third_peg", "winner_score")):
        kind = Kind.UNFINISHED
    at_table = [
        sides.side_with_partner(row, "winner", "winner_partner"),
        sides.side_with_partner(row, "loser", "loser_partner"),
    ]
    if not (row.is_blank("third") and row.is_blank("third_peg")):
        at_table.append(row.side("third"))
    sides.check_sides(row, at_table, ("winner", "loser", "third"))
    columns = ("peg", "third_peg")[: len(at_table) - 1]
    if kind is Kind.UNFINISHED:
        sides.keep(row, kind, at_table, None, (), game_to)
    elif kind is Kind.PLAYOFF and all(map(row.is_blank, columns)):
        sides.keep(row, kind, at_table, 0, (), game_to)
    elif row.reader.has_figures("peg") and plain(row.text("peg")) != _NO_PEG:
        pegs = tuple(_peg(row, column, game_to, all(at_table)) for column in columns)
        _keep_with_pegs(row, kind, at_table, pegs, game_to)
    elif row.reader.has_figures("spread") and len(at_table) == 2:
        _keep_with_pegs(row, kind, at_table, (_peg_by_spread(row, game_to),), game_to)
    else:
        sides.keep(row, kind, at_table, 0, (), game_to, _result_with_no_peg(row, game_to))


def _peg(row: Row, column: str, game_to: int, all_named: bool) -> int:
    # Among plain pegs, 121-79 is more likely a slip than another way to write one.
    peg = lower_of_two_scores(row.text(column), game_to)
    if peg is None or row.reader.has_numbers(column):
        peg = row.figure(column)
    # Half a row is one slip, and has had its error.
    if peg is not None or (row.is_blank(column) and all_named):
        sides.check_peg(row, column, peg, game_to)
    return peg or 0


def _peg_by_spread(row: Row, game_to: int) -> int:
    spread = abs(row.figure("spread") or 0)
    if not row.bad and row.is_blank("spread"):
        found = "Spread is blank, so the game has no result."
        row.fail("missing-score", "spread", found, "Type how many holes it was won by.")
    elif not row.bad and not 0 < spread <= game_to:
        found = f"The spread is {spread}, but a game is won by 1 to {game_to}."
        row.fail("impossible-score", "spread", found, "Type how many holes it was won by.")
    return game_to - spread


def _result_with_no_peg(row: Row, game_to: int) -> Result | None:
    """What the Skunk and Game points cells make of a win. None if the sheet has neither."""
    points = row.figure("points")
    if "skunk" not in row.reader.source.columns and points is None:
        return None
    if row.text("skunk") == _NO_PEG:
        return None
    allowed = _skunk(row)
    fitting = [
        band.result
        for band in bands(game_to, row.reader.rules)
        if band.result in allowed and points in (None, band.points)
    ]
    if not fitting:
        typed = listed(
            f"{row.title(c)} says {row.text(c)}" for c in ("skunk", "points") if row.text(c)
        )
        column = "skunk" if points is None else "points"
        row.fail(
            "score-disagrees", column, f"No game ends like this: {typed}.", "Look at the card."
        )
    return min(fitting, default=None)


def _keep_with_pegs(
    row: Row, kind: Kind, at_table: list[Side], pegs: tuple[int, ...], game_to: int
) -> None:
    if not row.bad and not _CHECKED.isdisjoint(row.cells):
        _check_against_pegs(row, pegs, game_to)
    sides.keep(row, kind, at_table, 0, pegs, game_to)


def _check_against_pegs(row: Row, pegs: tuple[int, ...], game_to: int) -> None:
    winning = sides.score(row, "winner_score", game_to, needed=False)
    if winning is not None and winning < game_to:
        found = f"The winner's score is {winning}, but the game goes to {game_to}."
        remedy = "Correct it. Mark a short game under Game to, and one given up as unfinished."
        row.fail("no-winner", "winner_score", found, remedy)
    spread, points = row.figure("spread", needed=False), row.figure("points", needed=False)
    claim = _Claim(_skunk(row), spread, points)
    wrong = claim.against(pegs, game_to, row.reader.rules)
    if row.bad or not wrong:
        return
    result, earned, margin = outcome(pegs, game_to, row.reader.rules)
    typed = listed(f"{row.title(column)} says {row.text(column)}" for column in wrong)
    start = f"A peg of {pegs[0]} makes" if len(pegs) == 1 else f"Pegs of {listed(pegs)} make"
    found = f"{start} a {result.words}, {earned} game points and a spread of {margin}, but {typed}."
    meant = game_to - abs(spread or 0)
    all_else_agrees = 0 <= meant < game_to and not claim.against(
        (meant,), game_to, row.reader.rules
    )
    if len(wrong) > 1 and len(pegs) == 1 and all_else_agrees:
        row.fail("score-disagrees", "peg", found, f"The rest of the row fits a peg of {meant}.")
    else:
        remedy = "Look at the card, and correct this cell or the loser's score."
        row.fail("score-disagrees", wrong[0], found, remedy)


def _skunk(row: Row) -> set[Result]:
    """The results that the Skunk cell allows."""
    text = row.text("skunk")
    answer = yes_or_no(text)
    if answer is not None:
        return _SKUNKS if answer else {Result.WIN}
    if text and not is_dash(text) and plain(text) not in _SKUNK_WORDS:
        found = f"Skunk is {quoted(text)}."
        row.fail("not-yes-or-no", "skunk", found, "Type yes, no or double, or leave it blank.")
    return _SKUNK_WORDS.get(plain(text), set(Result))


_STORED_HEADINGS = (
    *("Round", "Table", "Winner", "Loser", "Loser's score"),
    *("Winner's partner", "Loser's partner", "Third player", "Third's score", "Skunk"),
)
_STORED_RESULTS = {Result.WIN: "no", Result.SKUNK: "yes", Result.DOUBLE_SKUNK: "double"}


def _stored(records: NightRecords) -> StoredTable:
    rows = [StoredRow(game, game.players, _stored_cells(game)) for game in records.games]
    # Beside games that have them, a blank would be a slip or a plain win.
    has_pegs = any(game.pegs for game in records.games)
    has_results = any(game.result is not None for game in records.games)
    for game, row in zip(records.games, rows, strict=True):
        if game.kind is Kind.PLAYED and not game.pegs:
            row.cells["Loser's score"] = _NO_PEG if has_pegs else None
            row.cells.setdefault("Skunk", _NO_PEG if has_results else None)
    return layout.stored_table(rows, _STORED_HEADINGS, ("Winner", "Loser", "Loser's score"))


def _stored_cells(game: Game) -> dict[str, object]:
    cells: dict[str, object] = {"Round": game.round, "Table": game.table, "Loser": "bye"}
    for heading, side in zip(("Winner", "Loser", "Third player"), game.sides, strict=False):
        cells.update(zip((heading, f"{heading}'s partner"), side, strict=False))
    cells.update(zip(("Loser's score", "Third's score"), game.pegs, strict=False))
    if game.kind is Kind.UNFINISHED:
        cells["Loser's score"] = "unfinished"
    if game.kind is Kind.FORFEIT:
        cells["Loser's score" if game.losers else "Loser"] = "forfeit"
    if game.result is not None:
        cells["Skunk"] = _STORED_RESULTS[game.result]
    return cells


def _refine(match: Match, under: CellsUnder) -> Match:
    """`Won by` over figures is the spread, though over names it is the winner."""
    if "peg" in match.columns:
        return match
    columns = dict(match.columns)
    for at, heading in match.unread.items():
        if heading_key(heading) == "wonby":
            columns.setdefault("spread", at)
    # Points that are as high as pegs are left unread, and so are asked about.
    points = map(number_in, under(columns["points"])) if "points" in columns else ()
    if any((figure or 0) > MOST_POINTS_A_GAME for figure in points):
        del columns["points"]
    return replace(match, columns=columns)


def _template(rules: Rules) -> list[EntryColumn]:
    peg, pairs, third = layout.loser_score(rules), layout.FOR_PARTNERS, layout.ONLY_WITH_THREE
    return [
        layout.DATE,
        layout.ROUND,
        layout.TABLE,
        EntryColumn("Winner", "name", f"Who went out first. {pairs}"),
        EntryColumn("Loser", "name", f"Who lost, or bye if the other sat out. {pairs}"),
        peg,
        EntryColumn("Third player", "name", f"{third} The other loser."),
        peg._replace(
            heading="Third's score", prompt=f"{third} Where the other loser's peg stopped."
        ),
        *layout.remarks(rules, layout.HANDS_AT_A_TABLE, "unfinished or playoff"),
    ]


_COLUMNS = Columns(
    {
        **TABLE,
        "winner": "Winner|Winners|Winner's name|Winner name|Winning player|Winning team"
        "|Winning pair|Winning side|Won by|Winner 1|Who won",
        "loser": "Loser|Losers|Loser's name|Loser name|Losing player|Losing team|Losing pair"
        "|Losing side|Lost by|Loser 1|Opponent|Who lost",
        "peg": f"{PEG}|Opponent's score|Opponent score|Loser 1 score",
        "winner_partner": "Winner's partner|Winner partner|Winning partner|Winner 2",
        "loser_partner": "Loser's partner|Loser partner|Losing partner|Loser 2",
        "third": "Third player|Third|3rd player|3rd|Third name|Second loser|Other loser",
        "third_peg": "Third's score|Third score|Third player's score|Third player score"
        "|Third's peg|Third peg|3rd score|Second loser's score|Other loser's score",
        "winner_score": "Winner's score|Winner score|Winning score|Winner's peg|W score",
        "skunk": "Skunk|Skunked|Skunks|Lurch",
        "spread": SPREAD,
        "points": POINTS,
        **COMMON,
    },
    needs=(("winner", "loser", "peg"),),
    names=("winner", "loser", "winner_partner", "loser_partner", "third"),
    looser=(("winner", "loser"),),
    missed=("peg",),
    winner="winner",
    figures=("peg", "third_peg"),
    after_a_name={
        (side, word): f"{side}_partner" for side in ("winner", "loser") for word in PARTNER_WORDS
    },
    scores={"winner": "winner_score", "loser": "peg", "third": "third_peg"},
)

LAYOUT = Layout(
    "games",
    "a row a game: winner, loser and the loser's peg",
    _COLUMNS,
    _read,
    _stored,
    _template,
    refine=_refine,
)
