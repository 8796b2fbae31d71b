"""Which measure each column of one player's figures is: of a game, or of a whole night.

Cribbage figures are redundant, so most columns show what they are by fitting the others.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise, permutations, product

from cribsheets.core.model import FULL_GAME, SHORT_GAME
from cribsheets.core.rules import MOST_POINTS_A_GAME, Rules
from cribsheets.core.scoring import bands
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.kinds import Is
from cribsheets.sheets.labels import MOST, Column, agreement
from cribsheets.sheets.roles import Measure, Search
from cribsheets.sheets.values import (
    card_in,
    letter_in,
    line_in,
    number_in,
    result_in,
    series_in,
    won_or_lost,
    yes_or_no,
)
from cribsheets.sheets.words import IGNORE, MEASURES, TITLES, Proposal, proposal

MOST_PAST_THE_END = 28
"""A hand of 29, counted from the last hole but one."""
_FEWEST_PEGS = 60
"""Nobody has so many game points in a night, and hardly anyone has fewer pegs."""
_MOST_WINS, _USUAL_GAMES = 12, 9
POINTS_FOR_A_SKUNK = 3
_MOST_TRIED = 8
"""Of so many columns, every pair is tried."""
_WELL_ENOUGH = 0.8
_A_LONG_COLUMN = 30
"""Two columns of so many figures seldom have one sum by chance."""
_OPEN = ("", "pts", "score", "total", "result")
"""The meanings that leave it to the figures."""
SCORE_WORDS = ("score", "pegs", "pts", "result", "")


def winning_points(rules: Rules) -> frozenset[int]:
    """The game points that a win can earn, in a game of either length."""
    lengths = (FULL_GAME, SHORT_GAME)
    return frozenset(band.points for length in lengths for band in bands(length, rules))


def is_end(score: int) -> bool:
    """Whether a score is a winner's, who may have counted on a little."""
    return score == SHORT_GAME or FULL_GAME <= score <= FULL_GAME + MOST_PAST_THE_END


def are_own_scores(column: Column) -> bool:
    """Whether some of a column's figures are a winner's, and the others are pegs."""
    cells = column.cells
    end = FULL_GAME if max(cells.values, default=0) >= FULL_GAME else SHORT_GAME
    are_pegs = cells.share(lambda n: 0 <= n < end + 29) >= 0.9
    return are_pegs and cells.share(end.__eq__) >= 0.15 and cells.share((end // 4).__lt__) >= MOST


def are_game_points(column: Column, rules: Rules) -> bool:
    earned = {0, *winning_points(rules)}
    return column.cells.share(earned.__contains__) >= 0.85


def are_spreads_of_games(column: Column) -> bool:
    cells = column.cells
    return cells.share(lambda n: n < 0) >= 0.2 and cells.share(lambda n: 0 < abs(n) <= 121) >= 0.9


def is_of_one_game(column: Column, rules: Rules) -> bool:
    """Whether each of a column's cells could be one game's result."""
    if column.kind in (Is.LETTER, Is.SCORES, Is.LINE):
        return True
    is_ones = set(column.cells.values) == {0, 1}
    tests = (are_own_scores(column), are_game_points(column, rules), are_spreads_of_games(column))
    return is_ones or any(tests)


def has_a_loss_for_each_win(times: Counter[Cell]) -> bool:
    """Whether it is so of some games' results, given how many times each is typed."""
    numbers = {cell: number for cell in times if (number := number_in(cell)) is not None}
    are_pegs = min(numbers.values(), default=0) >= 0 and any(map(is_end, numbers.values()))
    won = {cell: won_or_lost((line_in(str(cell)) or {}).get("won", str(cell))) for cell in times}
    won |= {cell: is_end(number) if are_pegs else number > 0 for cell, number in numbers.items()}
    wins, losses = (sum(times[cell] for cell in won if won[cell] is way) for way in (True, False))
    return wins == losses > 0


def are_alike(columns: Sequence[Column]) -> bool:
    """Whether some columns could all hold one measure."""
    return len({(c.kind, _are_high(c), min(c.cells.values or [0]) < 0) for c in columns}) == 1


def is_constant(column: Column) -> bool:
    """Whether a tableful or more all have one figure, as their games or their fees may be."""
    return len(column.cells.values) > 4 and len(set(column.cells.values)) == 1


def counts_up(column: Column) -> bool:
    """Whether it goes 1, 2, 3, or 1, 1, 2, 2, and perhaps starts again."""
    values = column.cells.values
    steps = all(after in (1, before, before + 1) for before, after in pairwise(values))
    return values[:1] == [1] and steps and max(values) > 2


def counts_the_rows(column: Column) -> bool:
    """Whether it is 1, 2, 3 and so on, as places and row numbers are. Places may be shared."""
    values = column.cells.values
    ranked = pairwise([0, *sorted(values)])
    is_places = all(value in (at, before) for at, (before, value) in enumerate(ranked, 1))
    starts_again = all(after == 1 or after >= before for before, after in pairwise(values))
    is_in_order = values[:2] == [1, 2] and starts_again and max(values) <= len(values)
    return len(values) > 2 and 0 not in values and (is_in_order or (is_places and max(values) > 2))


def two_scores_among(columns: Sequence[Column]) -> tuple[Column, ...]:
    """The two columns of which, on most rows, just one is a winner's. Empty if there are none."""
    with_a_w = {c for c in columns if any(letter_in(str(cell)) == "W" for cell in set(c.cells.all))}

    def fit(pair: tuple[Column, Column]) -> float:
        if with_a_w & {*pair} and (pair[0].kind is pair[1].kind or pair[0].meaning == "score"):
            rows = filter(all, zip(*(column.cells.all for column in pair), strict=True))
            letters = [sorted(letter_in(str(cell)) for cell in row) for row in rows]
            if won := letters.count(["L", "W"]) + letters.count(["", "W"]):
                return won / len(letters) + agreement(lambda a, b: is_end(max(a, b)), *pair)
        low, high = sorted(column.cells.middle for column in pair)
        # The winner's 121 beside the margin is not two scores.
        if low <= 2 * MOST_POINTS_A_GAME or 3 * low < high:
            return 0
        return agreement(lambda a, b: is_end(max(a, b)) and a != b, *pair)

    could_be = [column for column in columns if not are_spreads_of_games(column)]
    worded = [column for column in could_be if column.meaning in SCORE_WORDS]
    for tried in (worded, [c for c in could_be if c in worded or not c.is_told]):
        best = max(combinations(tried[:_MOST_TRIED], 2), key=fit, default=None)
        if best and fit(best) >= 0.6:
            return best
    return ()


def _take(columns: Sequence[Column], roles: str, fit: Callable[..., float]) -> tuple[Column, ...]:
    """The columns that best fit some roles, and now have them. Empty if none fit well enough.

    A column that has one of the roles already is the only one tried for it.
    """
    wanted = roles.split()
    taken = {column.role: [column] for column in columns if column.role}
    free = [column for column in columns if not column.role][: _MOST_TRIED if wanted[1:] else None]
    ways = product(*(taken.get(role, free) for role in wanted))
    fits = {way: fit(*way) for way in ways if len(set(way)) == len(way)}
    if max(fits.values(), default=0) < _WELL_ENOUGH:
        return ()
    best = max(fits, key=fits.__getitem__)
    for column, role in zip(best, wanted, strict=True):
        column.role = role
    return best


def give_roles_for_a_game(columns: Sequence[Column], rules: Rules) -> None:
    """Say what each column is, on the lines of a player's card."""
    # Pegs that end at 121 are no running total, whatever they are headed.
    columns = [c for c in columns if not c.says.is_total or are_own_scores(c)]

    def says(*meanings: str) -> Callable[[Column], bool]:
        return lambda column: column.meaning in meanings and column.side != "other"

    def has(*roles: str) -> bool:
        return any(column.role in roles for column in columns)

    worded = [c for c in columns if c.meaning == "score" or (c.is_told and not c.meaning)]
    if scores := two_scores_among(columns) or (worded[:2] if len(worded) > 1 else ()):
        own, theirs = sorted(scores, key=lambda column: column.side in ("other", "loser"))
        if theirs.side != "loser":
            own.role, theirs.role = "own_score", "their_score"
    take, is_open = partial(_take, columns), says(*_OPEN)
    take("scores", lambda c: c.kind is Is.SCORES)
    take("line", lambda c: c.kind is Is.LINE)
    take("peg", lambda c: c.side == "loser" and c.meaning in SCORE_WORDS)
    take("won", lambda c: c.kind is Is.LETTER)
    take("won", lambda c: says("won")(c) and c.cells.middle < 2)
    take("points", lambda c: says("won")(c) and are_game_points(c, rules))
    take("won", _is_yes_or_no_for_a_win)
    for column in _ticks_under_results(columns):
        column.role = "won"
    take("points", says("points"))
    take("points", lambda c: says("pts")(c) and c.cells.middle <= MOST_POINTS_A_GAME)
    take("points", lambda c: is_open(c) and are_game_points(c, rules) and len({*c.cells.all}) > 1)
    take("plus minus", _are_won_by_and_lost_by)
    for role in ("plus", "minus", "spread"):
        take(role, says(role))
    take("spread", lambda c: says("short")(c) and all(c.cells.numbers))
    take("minus", says("short"))
    take("plus", lambda c: c.meaning == "short" and has("minus"))
    take("spread", lambda c: c.meaning in _OPEN and are_spreads_of_games(c))
    take("own_score", lambda c: is_open(c) and are_own_scores(c))
    # Beside W and L, one 121 under Peg is a slip.
    take("own_score", lambda c: says("pegs")(c) and are_own_scores(c) and _ends_in(c) > 1)
    if has("won", "points"):
        if not has("spread", "plus", "minus", "peg"):
            take("plus minus", _take_turns)
        take("peg", says("pegs"))
    take("skunk", says("skunk", "skunked"))
    for column in (c for c in columns if not c.role and c.cells.are_ticks):
        column.role = "skunk" if column.meaning in ("skunk", "skunked", "double_skunk") else ""
    if not any(column.role for column in columns):
        take("own_score", lambda c: c in worded and c.side != "other")
        take("own_score", lambda c: is_open(c) and bool(c.cells.values))


def _come_to_a_whole_night(losses: Column, wins: Column) -> bool:
    """Whether two columns come to the same on most rows, as in a room where most play all night."""
    rows = zip(losses.cells.numbers, wins.cells.numbers, strict=True)
    games = Counter((lost or 0) + (won or 0) for lost, won in rows)
    return games.total() > _A_LONG_COLUMN or 2 * games[max(games)] >= games.total()


def _ends_in(column: Column) -> int:
    return sum(map(is_end, column.cells.values))


def _ticks_under_results(columns: Sequence[Column]) -> list[Column]:
    """The columns that are headed such as Won, Lost and Skunk win, if any is for a loss."""
    ticks = [
        c for c in columns if c.role in ("", "won") and c.cells.are_ticks and not c.is_labelled
    ]
    said = {column: result_in(column.words.strip("?")) for column in ticks}
    # Skunk and Skunked may be ticked beside a result, so they are none.
    worded = [c for c in ticks if said[c].letter and "skunk" not in c.meaning]
    is_read = any(column.role == "won" and column not in worded for column in columns)
    has_losses = any(said[column].letter == "L" and any(column.cells.all) for column in worded)
    return worded if has_losses and not is_read else []


def _is_yes_or_no_for_a_win(column: Column) -> bool:
    answers = [yes_or_no(str(cell)) for cell in column.cells.filled]
    if column.is_unknown and column.kind is Is.TICK and set(answers) == {True, False}:
        return 0.3 < answers.count(True) / len(column.cells.all) < 0.7
    is_by_game = column.label.game or column.label.player
    is_a_game = is_by_game and column.is_unknown and set(answers) == {True}
    return bool(is_a_game) or (column.meaning in ("wins", "result") and None not in answers)


def _are_won_by_and_lost_by(plus: Column, minus: Column) -> bool:
    are_spreads = plus.meaning == minus.meaning == "spread"
    return are_spreads and "lost" in minus.words.lower() and _take_turns(plus, minus)


def _take_turns(plus: Column, minus: Column) -> bool:
    """Whether each line fills one of two columns, as with the spread for and against."""
    in_turn = agreement(lambda a, b: bool(a) != bool(b), plus, minus, with_blanks=True)
    return in_turn > 0.9 and min(plus.cells.middle, minus.cells.middle) > POINTS_FOR_A_SKUNK


def give_roles_for_a_night(columns: Sequence[Column], search: Search) -> None:
    """Say what each column of a player's totals is: by its words, and then by how it adds up."""
    rules = search.rules
    _give_roles_by_word(columns, rules)
    free = [c for c in columns if not c.role and c.meaning in _OPEN and c.kind is Is.NUMBER]
    free.sort(key=lambda column: not column.meaning)
    if len(columns) == 1 and free and search.measure.meaning and not free[0].meaning:
        _take_from_title(free[0], search)
    # Columns such as `After 1, After 2` hold one measure, whatever they may add up to by chance.
    counted = series_in({column.at: column.heading for column in free if not column.meaning})
    if series := [column for column in free if column.at in counted]:
        if not _having(columns, "points") and _run_on(series):
            for column in series:
                column.role = "points" if column is series[-1] else IGNORE
        _take_lone_figure([column for column in free if not column.role], columns, rules)
        return
    take = partial(_take, [*free, *(c for c in columns if c.role and c not in free)])
    if not _having(columns, "card"):
        take("spread", _nearness_to_nothing)
    are_apart = any(column.meaning == "plain_wins" for column in columns)
    # What holds on every row is tried before what may hold of the room's sums by chance.
    if not (are_apart or _having(columns, "card")):
        take("points wins", lambda p, w: _differ(p, w) and _sum(w) and could_earn(p, w, rules))
    if apart := take("skunks_given wins", lambda s, w: _are_skunks_apart(s, w, columns, rules)):
        apart[1].says, are_apart = Proposal("plain_wins"), True
    wins = _having(columns, "wins")
    if wins and len(wins.cells.values) > 3:
        # In a room, every game that is won is also lost.
        won = _sum(wins) + (_sum(_having(columns, "skunks_given")) if are_apart else 0)
        take("games", lambda c: _sum(c) == 2 * won and agreement(int.__ge__, c, wins) == 1)
        for lost in take("losses", lambda c: _sum(c) == won and _differ(c, wins)):
            if lost.is_unknown and lost.words and not _come_to_a_whole_night(lost, wins):
                lost.role, found = "", "adds up to the same as the wins, as losses would."
                search.ask(lost, found, "Losses")
    guide = wins or _having(columns, "points")
    if guide and not _having(columns, "spread", "plus", "minus", "card"):
        # For and Against may be the spreads won and lost, or every hole that was pegged.
        either = [*free, *(c for c in columns if c.role in ("", "pegs") and c not in free)]
        for roles, are_pegs in (("plus minus", False), ("pegs their_score", True)):
            fit = partial(_are_for_and_against, wins=guide, are_pegs=are_pegs)
            _take(either if are_pegs else free, roles, fit)
    _take_lone_figure([column for column in free if not column.role], columns, rules)


def _run_on(series: Sequence[Column]) -> bool:
    """Whether from column to column everyone's figure rises by what one game could earn."""

    def could_follow(before: int, after: int) -> bool:
        return 0 <= after - before <= MOST_POINTS_A_GAME and after - before != 1

    is_telling = len(series) * len(series[0].cells.values) > _MOST_WINS
    return is_telling and all(agreement(could_follow, *pair) == 1 for pair in pairwise(series))


def _having(columns: Sequence[Column], *roles: str) -> Column | None:
    return next((column for column in columns if column.role in roles), None)


def _sum(column: Column | None) -> int:
    return sum(column.cells.values) if column else 0


def _differ(one: Column, other: Column) -> bool:
    return one.cells.values != other.cells.values


def _give_roles_by_word(columns: Sequence[Column], rules: Rules) -> None:
    """Give each role to the column with the best claim: a night's own beats the season's."""

    def claim(column: Column) -> tuple[bool, ...]:
        is_earlier = column.says.is_total or proposal(column.over).meaning == "forward"
        return not column.is_told, is_earlier, column.meaning in ("pts", "won")

    for column in sorted(columns, key=claim):
        role = _by_word(column, columns)
        column.role = "" if _having(columns, role) else role
    for plus, minus in permutations([c for c in columns if c.meaning == "spread"], 2):
        if "won" in plus.words.lower() and "lost" in minus.words.lower():
            plus.role, minus.role = "plus", "minus"
    points, wins = _having(columns, "points"), _having(columns, "wins")
    if points is None or points.is_told:
        return
    # GP is games played if everyone has the same, or if it adds up their wins and losses.
    are_games = is_constant(points) or _adds_up_a_record(points, _having(columns, "record"))
    if are_games and points.words.upper() == "GP" and not _having(columns, "games"):
        points.role = "games"
        for column in (c for c in columns if not c.role and c.meaning in ("points", "pts")):
            column.role = "" if _having(columns, "points") else "points"
        points = _having(columns, "points")
        if points is None:
            return
    games = _having(columns, "games")
    # In a room somebody loses, so if every game earned points, Games are those that were won.
    is_a_room = games and not (wins or games.is_told) and len(set(games.cells.values)) > 2
    says_played = games and re.search(r"play|pld|^p$", games.words.lower())
    if games and is_a_room and not says_played and could_earn(points, games, rules) == 1:
        games.role, wins = "wins", games
    if wins:
        # GP may be games played, beside Pts.
        rivals = [points, *(c for c in columns if not c.role and c.meaning in ("points", "pts"))]
        best = max(rivals, key=lambda column: could_earn(column, wins, rules) >= MOST)
        points.role, best.role, points = "", "points", best
    # Plain Points may be the spread, or pegs.
    is_too_high = wins and agreement(lambda p, w: p > MOST_POINTS_A_GAME * w, points, wins) >= MOST
    if points.meaning == "pts" and (is_too_high or points.cells.share(lambda n: n < 0) > 0.2):
        points.role = ""


def _adds_up_a_record(column: Column, record: Column | None) -> bool:
    """Whether its figures are mostly the games won and lost of such as `25-23`."""
    cards = (card_in(str(cell)) or {} for cell in (record.cells.all if record else ()))
    fits = [n == sum(card.values()) for n, card in zip(column.cells.numbers, cards, strict=False)]
    return bool(fits) and sum(fits) >= MOST * len(fits)


def _by_word(column: Column, columns: Sequence[Column]) -> str:
    filled = column.cells.filled
    cards = [card for cell in filled if (card := card_in(str(cell)))]
    if column.kind is Is.CARD or (column.kind is Is.NIGHT and 3 * len(cards) > len(filled)):
        # Such as `9-5` may be games won and lost, and not game points and wins.
        could_be_points = sum(c["points"] >= 2 * c["wins"] for c in cards) >= MOST * len(cards)
        has_points = any(c.meaning in ("points", "pts") for c in columns if c is not column)
        has_a_spread = any("spread" in card for card in cards)
        return "card" if has_a_spread or (could_be_points and not has_points) else "record"
    if column.kind not in (Is.NUMBER, Is.BLANK, Is.BROKEN, Is.NIGHT) and not column.is_told:
        return ""  # Skunks may be ticks, and Pegs may be colours.
    if column.meaning == "result" and column.is_told:
        return "card"
    if column.meaning == "pegs" and _nearness_to_nothing(column):
        return "spread"
    if column.side == "own" and column.meaning in ("", "pts") and _are_high(column):
        return "pegs"
    return "" if column.side == "other" else MEASURES.get(column.meaning, "")


def _are_high(column: Column) -> bool:
    return column.cells.middle > _FEWEST_PEGS


def _take_from_title(column: Column, search: Search) -> None:
    """Give a lone column its title's measure. A caption's must be borne out by the figures."""
    role, cells = MEASURES[search.measure.meaning], column.cells
    are_signed = cells.share(lambda n: n < 0) > 0
    fits = {
        "points": not are_signed and not _are_wins(column, search.rules),
        "wins": _are_wins(column, search.rules),
        "spread": are_signed,
        "pegs": _are_high(column),
        "skunks_given": cells.middle <= 2,
        **dict.fromkeys(("plus", "minus"), cells.middle > _MOST_WINS),
    }
    if not search.measure.caption or fits.get(role):
        column.role = role
        return
    # No room's spreads are all above 0, and nothing else is ever below it.
    if role != "spread" and not are_signed:
        like, said = TITLES[next(filter(fits.get, ("wins", "pegs", "points")))], TITLES[role]
        found = f"holds figures like {like.lower()}, but the caption speaks of {said.lower()}."
        # The answer is given to the caption, and so holds for every column under it.
        caption = replace(column, heading="", name=search.measure.caption)
        search.ask(caption, found, like, said, may_be_ignored=False)
    search.measure = Measure()


def add_up_to_nothing(column: Column) -> bool:
    """Whether its figures cancel each other out, as a room's spreads do."""
    # So do places gained and lost, and winnings, but those are small.
    are_many = len(column.cells.values) > 3 and column.cells.middle > _MOST_WINS
    return are_many and _nearness_to_nothing(column) > 0 and _sum(column) == 0


def _nearness_to_nothing(column: Column) -> float:
    """Above 1 for figures of both signs, and higher the nearer to 0 they add up, as spreads do."""
    is_signed = column.cells.share(lambda n: n < 0) >= 0.15 and max(column.cells.values) > 0
    return 1 + 1 / (1 + abs(_sum(column))) if is_signed else 0


def could_earn(points: Column, wins: Column, rules: Rules) -> float:
    """The share of rows on which so many wins could earn so many game points."""
    least, most = min(winning_points(rules)), max(winning_points(rules))
    return agreement(lambda p, w: least * w <= p <= most * w, points, wins)


def _are_skunks_apart(
    skunks: Column, wins: Column, columns: Sequence[Column], rules: Rules
) -> bool:
    """Whether two columns only together make up the game points, the games or the losses."""
    won = _sum(skunks) + _sum(wins)
    if not 1 < _sum(skunks) < _sum(wins):
        return False
    if points := _having(columns, "points"):
        earned = sorted(winning_points(rules))[:2]

        def adds_up(own: int, plain: int, skunked: int) -> bool:
            return own == earned[0] * plain + earned[-1] * skunked

        return agreement(adds_up, points, wins, skunks, with_blanks=True) >= 0.95
    if games := _having(columns, "games"):
        return _sum(games) == 2 * won and skunks.role == "skunks_given"
    losses = (c for c in columns if c.role == "losses" or (not c.role and c.meaning in _OPEN))
    # Two others have that sum too: a column that adds the two up, and the game points, if the
    # "wins" are the games played.
    losses = (
        column
        for column in losses
        if agreement(lambda n, w, s: n == w + s, column, wins, skunks) < MOST
        and agreement(lambda n, s: n >= 3 * s and (n - s) % 2 == 0, column, skunks) < 1
    )
    return any(_sum(column) == won and (column.role or won > _MOST_WINS) for column in losses)


def _are_for_and_against(plus: Column, minus: Column, wins: Column, are_pegs: bool) -> bool:
    """Whether two columns come to the same for the room, and the first rises with the wins."""
    rows = zip(plus.cells.numbers, minus.cells.numbers, wins.cells.numbers, strict=False)
    rises = sum(((p or 0) - (m or 0)) * (w or 0) for p, m, w in rows) > 0
    is_high = plus.cells.middle > _MOST_WINS and len(plus.cells.values) > 3
    is_as_high_as_pegs = (
        plus.cells.middle >= 2 * FULL_GAME and plus.cells.middle > 60 * wins.cells.middle
    )
    if not (is_high and rises and _sum(plus) == _sum(minus)):
        return False
    return is_as_high_as_pegs if are_pegs else plus.cells.middle < 2 * FULL_GAME


def _are_wins(column: Column, rules: Rules) -> bool:
    """Whether its figures are low, and some are 1, which is no number of game points."""
    has_ones = 1 not in winning_points(rules) and column.cells.share((1).__eq__) >= 0.04
    # A lone 1 among figures that reach ten is a slip.
    most = _MOST_WINS if column.cells.values.count(1) > 1 else _USUAL_GAMES
    return has_ones and max(column.cells.values) <= most


def _take_lone_figure(free: Sequence[Column], columns: Sequence[Column], rules: Rules) -> None:
    """Find what the players are ranked on, where nothing else says: pegs, wins or game points."""
    free = [column for column in free if column.cells.values and not counts_the_rows(column)]
    free.sort(key=lambda column: (is_constant(column), column.side == "other"))
    high = [c for c in free if min(filter(None, c.cells.values), default=0) >= _FEWEST_PEGS]
    if points := _having(columns, "points"):
        # A game point goes with some hundred pegs. A season's total is far less.
        high = [column for column in high if column.cells.middle > 30 * points.cells.middle]
    is_alone = not any(column.role for column in columns)
    if high and not _having(columns, "pegs") and (high[0].meaning or is_alone):
        high[0].role = "pegs"
    elif free and not _having(columns, "points", "wins", "pegs", "card", "record"):
        free[0].role = (
            "wins" if _are_wins(free[0], rules) and free[0].meaning != "pts" else "points"
        )
