"""`games`: a row a game, with its winner, its loser and where the losing peg stopped."""

from collections.abc import Iterable

from cribsheets.model import Game, Kind, NightRecords, Result
from cribsheets.problems import listed, quoted
from cribsheets.rules import Rules
from cribsheets.scoring import outcome
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import EntryColumn, Layout, StoredRow, StoredTable
from cribsheets.sheets.rows import sides
from cribsheets.sheets.rows.columns import COMMON, PEG, POINTS, SPREAD, TABLE, Columns
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.values import is_dash, plain, yes_or_no

_CHECKED = frozenset({"winner_score", "skunk", "spread", "points"})
_SKUNKS = {Result.SKUNK, Result.DOUBLE_SKUNK}
_SKUNK_WORDS = {
    **dict.fromkeys(("skunk", "skunked", "s", "sk", "single"), _SKUNKS),
    **dict.fromkeys(("double", "double skunk", "dbl", "d", "ds"), _SKUNKS - {Result.SKUNK}),
    **dict.fromkeys(("none", "no skunk", "win"), set(Result) - _SKUNKS),
}


def _read(rows: Iterable[Row]) -> None:
    for row in rows:
        if not sides.is_not_a_game(row):
            _read_game(row)


def _read_game(row: Row) -> None:
    game_to = row.game_to()
    if sides.read_sit_out(row, game_to):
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
    else:
        pegs = tuple(_peg(row, column, game_to, all(at_table)) for column in columns)
        if not row.bad and not _CHECKED.isdisjoint(row.cells):
            _check_against_pegs(row, pegs, game_to)
        sides.keep(row, kind, at_table, 0, pegs, game_to)


def _peg(row: Row, column: str, game_to: int, all_named: bool) -> int:
    peg = row.figure(column)
    # Half a row is one slip, and has had its error.
    if peg is not None or (row.is_blank(column) and all_named):
        sides.check_peg(row, column, peg, game_to)
    return peg or 0


def _check_against_pegs(row: Row, pegs: tuple[int, ...], game_to: int) -> None:
    winning = sides.score(row, "winner_score", game_to, needed=False)
    if winning is not None and winning < game_to:
        found = f"The winner's score is {winning}, but the game goes to {game_to}."
        remedy = "Correct it. Mark a short game under Game to, and one given up as unfinished."
        row.fail("no-winner", "winner_score", found, remedy)
    spread, points = row.figure("spread", needed=False), row.figure("points", needed=False)
    skunk = _skunk(row)
    if row.bad:
        return

    def against(pegs: tuple[int, ...]) -> list[str]:
        result, earned, margin = outcome(pegs, game_to, row.reader.rules)
        agrees = {
            "skunk": result in skunk,
            "spread": spread is None or abs(spread) == margin,
            "points": points in (None, earned),
        }
        return [column for column, agreed in agrees.items() if not agreed]

    if wrong := against(pegs):
        result, earned, margin = outcome(pegs, game_to, row.reader.rules)
        typed = listed(f"{row.title(column)} says {row.text(column)}" for column in wrong)
        found = (
            f"{'A peg' if len(pegs) == 1 else 'Pegs'} of {listed(pegs)} "
            f"make{'s' * (len(pegs) == 1)} a {result.words}, {earned} game points and a spread "
            f"of {margin}, but {typed}."
        )
        meant = game_to - abs(spread or 0)
        if len(wrong) > 1 and len(pegs) == 1 and 0 <= meant < game_to and not against((meant,)):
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
    *("Winner's partner", "Loser's partner", "Third player", "Third's score"),
)


def _stored(records: NightRecords) -> StoredTable:
    rows = [StoredRow(game, game.players, _stored_cells(game)) for game in records.games]
    return layout.stored_table(rows, _STORED_HEADINGS, ("Winner", "Loser", "Loser's score"))


def _stored_cells(game: Game) -> dict[str, object]:
    cells: dict[str, object] = {"Round": game.round, "Table": game.table, "Loser": "bye"}
    for heading, side in zip(("Winner", "Loser", "Third player"), game.sides, strict=False):
        cells.update(zip((heading, f"{heading}'s partner"), side, strict=False))
    cells.update(zip(("Loser's score", "Third's score"), game.pegs, strict=False))
    if game.kind is Kind.UNFINISHED:
        cells["Loser's score"] = "unfinished"
    return cells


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
        "|Winning pair|Winning side|Won by|Winner 1",
        "loser": "Loser|Losers|Loser's name|Loser name|Losing player|Losing team|Losing pair"
        "|Losing side|Lost by|Loser 1|Opponent",
        "peg": f"{PEG}|Opponent's score|Opponent score|Loser 1 score",
        "winner_partner": "Winner's partner|Winner partner|Winning partner|Winner 2",
        "loser_partner": "Loser's partner|Loser partner|Losing partner|Loser 2",
        "third": "Third player|Third|3rd player|3rd|Third name|Second loser|Other loser",
        "third_peg": "Third's score|Third score|Third player's score|Third player score"
        "|Third's peg|Third peg|3rd score|Second loser's score|Other loser's score",
        "winner_score": "Winner's score|Winner score|Winning score|Winner's peg|W score",
        "skunk": "Skunk|Skunked|Skunks",
        "spread": SPREAD,
        "points": POINTS,
        **COMMON,
    },
    needs=(("winner", "loser", "peg"),),
    names=("winner", "loser", "winner_partner", "loser_partner", "third"),
    figures=("peg", "third_peg"),
    after_a_name={
        ("winner", "partner"): "winner_partner",
        ("loser", "partner"): "loser_partner",
    },
    scores={"winner": "winner_score", "loser": "peg", "third": "third_peg"},
)

LAYOUT = Layout(
    "games", "a row a game: winner, loser and the loser's peg", _COLUMNS, _read, _stored, _template
)
