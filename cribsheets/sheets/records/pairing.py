"""Putting each side's own score together as games, where the sheet shows who sat together."""

from collections.abc import Iterator, Sequence

from cribsheets.core.model import Kind
from cribsheets.sheets.labels import MOST
from cribsheets.sheets.measures import is_end
from cribsheets.sheets.records.games import check_against_pegs
from cribsheets.sheets.records.row import Row, grouped
from cribsheets.sheets.values import number_in, says_skunked, won_or_lost
from cribsheets.sheets.words import HANDS

_ROLES = [(f"player{seat}", f"player{seat}_partner", f"score{seat}") for seat in (1, 2, 3)]
_GAME_POINTS = ("0", "2", "3")
_NEARLY_ALL = 0.9
_TOO_MANY_FOR_CHANCE = 5
"""Scores in any order would pair off so many times running once in thirty sheets."""


def games_of(rows: Sequence[Row], column: str) -> list[Row] | None:
    """A row with every side's score for each game. None if the scores do not pair off."""
    is_across = rows[0].source.layout == "names"
    are_scores = any(is_end(number_in(row.cells.get(column)) or 0) for row in rows)
    are_points = 2 * sum(row.label(column) in _GAME_POINTS for row in rows) > len(rows)
    # A skunk that only its loser tells of is for whoever sat across from her.
    are_scores |= column == "won" and any(says_skunked(row.text(column)) for row in rows)
    could_pair = is_across or (are_scores and not rows[0].reader.context.is_stored)
    could_pair &= not are_points
    if not could_pair or column not in ("own_score", "won"):
        return None
    rows = [row for row in rows if not row.is_a_foot and not row.is_blank(column)]
    out = {row: None for row in rows if row.has_words and row.says(column) is Kind.SAT_OUT}
    alone = [[row.read_as(dict.fromkeys(HANDS, ""))] for row in out]
    for tables in _ways_to_seat([row for row in rows if row not in out], is_across):
        # Four unlike scores on most rows are two games, and nothing says who met whom.
        unlike = [one for one in tables if len(_sides(one, column)) > 3]
        are_two_games = 2 * len(unlike) > len(tables)
        if any(_winners(one, column) == 2 for one in unlike) and column == "won":
            return None  # A skunk beside a plain win shows that they were not partners.
        is_plain = is_across and not are_two_games and all(len(table) <= 4 for table in tables)
        enough = (MOST if is_across else _NEARLY_ALL) * len(tables)
        if is_plain or sum(_is_a_game(table, column) for table in tables) >= enough:
            layout = "names" if is_across else "scores"
            return [_as_one_row(table, column, layout) for table in (*tables, *alone)]
    return None


def _ways_to_seat(rows: list[Row], is_across: bool) -> Iterator[list[list[Row]]]:
    """Each way in which the sheet may show who sat at one table."""
    if is_across:
        yield grouped(rows, lambda row: (row.source.whole, row.number))
        return
    if any(row.round() or "table" in row.cells for row in rows):
        where, game, table = {}, "", ""
        for row in rows:  # A blank repeats the one above.
            game, table = row.round() or game, row.label("table") or table
            where[row] = (row.when, game, table)
        tables = grouped(rows, where.get)
        # Game 1 on each of several cards need not be one game.
        are_together = all(one[-1].number - one[0].number == len(one) - 1 for one in tables)
        is_a_couple = len({row.text("player") for row in rows}) == 2 and len(tables) > 3
        is_said = "table" in rows[0].source.columns or is_a_couple
        if is_said or (are_together and rows[0].source.layout != "tally"):
            yield tables
    is_one_a_row = len({(row.source.whole, row.number) for row in rows}) == len(rows)
    for size in (2, 4) if is_one_a_row else ():
        tables = [rows[at : at + size] for at in range(0, len(rows), size)]
        are_of_a_round = all(len({r.round() for r in one} - {""}) < 2 for one in tables)
        are_of_a_night = all(len({row.when for row in one}) == 1 for one in tables)
        if len(tables) >= _TOO_MANY_FOR_CHANCE and are_of_a_round and are_of_a_night:
            yield tables


def _sides(table: Sequence[Row], column: str) -> list[list[Row]]:
    """The rows of each side at a table: two equal pairs of scores are partners."""
    alike = grouped(table, lambda row: row.label(column).casefold()) if len(table) == 4 else []
    return alike if list(map(len, alike)) == [2, 2] else [[row] for row in table]


def _winners(table: Sequence[Row], column: str) -> int:
    return sum(bool(won_or_lost(row.text(column))) for row in table)


def _is_a_game(table: Sequence[Row], column: str) -> bool:
    texts = [side[0].text(column) for side in _sides(table, column)]
    top = max(number_in(text) or 0 for text in texts)
    winners = [one for one in texts if won_or_lost(one) or (is_end(top) and number_in(one) == top)]
    are_different = len({row.text("player") for row in table}) == len(table)
    is_marked = any(row.says(column) for row in table)
    return len(texts) in (2, 3) and are_different and (len(winners) == 1 or is_marked)


def _as_one_row(table: Sequence[Row], column: str, layout: str) -> Row:
    first, sides = table[0], _sides(table, column)
    parts, remarks = {}, {}
    for side, (player, partner, score) in zip(sides, _ROLES, strict=False):
        parts[player], parts[score] = (side[0], "player"), (side[0], column)
        if len(side) > 1 or "partner" in side[0].cells:
            parts[partner] = (side[1], "player") if len(side) > 1 else (side[0], "partner")
    for remark in ("note", "big_hands"):
        if texts := [row.text(remark) for row in table if remark in row.cells]:
            remarks[remark] = "; ".join(dict.fromkeys(filter(None, texts)))
    game = first.joined(layout, parts, **remarks)
    if len(sides) == 1 and first.says(column) is not Kind.SAT_OUT:
        found = f"Only {first.text('player')} has a score, but a game has two or more."
        game.fail("missing-score", "score1", found, "Type the opponent's score too.")
    elif len(sides) > 3:
        found = f"This game has {len(sides)} scores, and they are not two equal pairs."
        remedy = "Give each game its own row, and leave blank whoever was not in it."
        game.fail("uneven-sides", "score1", found, remedy)
    elif column == "own_score" and not any(row.has_words for row in table):
        game.bad |= not _fit_the_pegs(sides, game.game_to)
    return game


def _fit_the_pegs(sides: Sequence[Sequence[Row]], end: int) -> bool:
    """Whether the figures beside a game's scores follow from them. Any other fails its row."""
    scores = {side[0]: number_in(side[0].cells.get("own_score")) for side in sides}
    pegs = {row: peg for row, peg in scores.items() if peg is not None and 0 <= peg < end}
    if not pegs or len(pegs) != len(sides) - 1:
        return True  # The scores make no game, and are reported for that.
    for side in sides:
        won = side[0] not in pegs
        for row in side:
            wrong = ["won"] if won_or_lost(row.text("won")) is (not won) else []
            wrong += ["points"] if not won and number_in(row.cells.get("points")) else []
            if wrong:
                found = f"{row.title(wrong[0])} says {row.text(wrong[0])}, "
                found += f"but a score of {row.text('own_score')} is a {'win' if won else 'loss'}."
                remedy = "Look at the card, and correct this cell or the scores."
                row.fail("score-disagrees", wrong[0], found, remedy)
            elif won and not row.is_blank("points", "spread"):
                row = row.joined("games", {"peg": (next(iter(pegs)), "own_score")}, skunk="")
                row.game_to = end
                check_against_pegs(row, tuple(pegs.values()))
            if row.bad:
                return False
    return True
