"""Which column is which, where a row is a game: the sides, their scores, and who won."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, permutations

from cribsheets.core.model import FULL_GAME, SHORT_GAME
from cribsheets.core.rules import MOST_POINTS_A_GAME, Rules
from cribsheets.core.scoring import outcome
from cribsheets.sheets import measures
from cribsheets.sheets.kinds import Is
from cribsheets.sheets.labels import MOST, Column, agreement
from cribsheets.sheets.roles import UNREAD, Doubt, Search
from cribsheets.sheets.sides import (
    change_sides,
    could_be_crossed,
    give_roles_to_sides,
    in_order_of,
    is_the_opponents,
    scores_of,
    side_of,
    sides_among,
    winners_name,
)
from cribsheets.sheets.values import (
    card_in,
    letter_in,
    number_in,
    plain,
    speaks_of_a_skunk,
    two_scores,
)
from cribsheets.sheets.words import IGNORE, WHEN

_SEATS = ("player1", "player2", "player3")
_MOST_IN_A_MATCH = 30
"""No game ends with every peg this low, but a match's games won and a deal's points do."""
_GAMES_TRIED, _TOO_MANY_FOR_CHANCE = 40, 12
_MOST_POINTS_TRIED = 6
_GIVE_THE_PEGS = ("peg", "spread", "scores", "plus", "minus", "own_score", "line")
_OF_A_LINE = ("won", "points", *_GIVE_THE_PEGS)
NOT_SCORED = "not-scored"
_TEAM_MATCHES = (
    "These look like team matches, with the games won by each side. "
    "cribsheets does not score team matches."
)


def is_a_row_a_game(names: Sequence[Column], figures: Sequence[Column], rules: Rules) -> bool:
    """Whether several columns of names are the sides of a game, and not one player's details."""
    if any(side_of(column) in ("winner", "loser", "other") for column in names):
        return True
    if measures.two_scores_among(figures):
        return True
    if any(c.meaning in ("wins", "losses", "games") or c.says.is_total for c in figures):
        return False
    sides = [column for column in names if column.meaning != "partner"]
    if len(sides) < 2:
        return False
    scores = [column for column in figures if column.meaning == "score"]
    if len(scores) > 1 or any(column.kind is Is.SCORES for column in figures):
        return True
    could_be_results = all(
        measures.is_of_one_game(c, rules) or c.kind is not Is.NUMBER or _is_a_peg(c)
        for c in figures
    )
    are_alike = len({(column.meaning, bool(column.heading)) for column in sides}) == 1
    look_like_games = could_be_results and (are_alike or any(map(_is_a_peg, figures)))
    return look_like_games or change_sides(*sides)


def give_roles_for_a_match(names: list[Column], figures: list[Column]) -> str | None:
    """The layout where two sides have a row, and both scores for each game. None if not so."""
    both = [column for column in figures if column.kind is Is.SCORES]
    scores = both[:1] or measures.two_scores_among(figures)
    if not scores or any(column.is_labelled for column in names):
        return None
    winner = winners_name(names, ())
    sides = sides_among([column for column in names if column is not winner], figures)
    if len(sides) != 2:
        return None
    typed = [two_scores(str(cell)) for cell in scores[0].cells.all]
    rows = typed if both else zip(*(column.cells.numbers for column in scores), strict=True)
    games = Counter([row for row in rows if row and None not in row][:_GAMES_TRIED])
    # Where another row has each game the other way round, the rows are cards.
    mirrored = games & Counter({game[::-1]: times for game, times in games.items()})
    if mirrored.total() >= MOST * games.total() and side_of(sides[1][0]) != "other":
        return None
    if games.total() > _TOO_MANY_FOR_CHANCE and all(
        measures.is_end(game[0] or 0) for game in games
    ):
        return ""  # The higher score is typed first, whoever won.
    sides.sort(key=lambda side: side[0].at)
    give_roles_to_sides(sides, _SEATS)
    scores = scores if both else in_order_of(sides, scores)
    for column, role in zip(scores, ["scores"] if both else ["score1", "score2"], strict=True):
        column.role = role
    return "scores"


def give_roles_for_sides(names: list[Column], figures: list[Column], search: Search) -> str:
    """The layout of a block that has a game on each row, once its columns have their roles."""
    winner = winners_name(names, figures)
    figures = [column for column in figures if column is not winner]
    sides = sides_among([column for column in names if column is not winner], figures)
    if len(sides) < 2:
        return ""
    by_word = {side_of(side[0]): side for side in sides}
    if winner is None and ("winner" in by_word or "loser" in by_word):
        sides.sort(key=lambda side: {"winner": 0, "loser": 2, "third": 3}.get(side_of(side[0]), 1))
        if "winner" in by_word and "loser" in by_word:
            sides.sort(key=lambda side: side not in (by_word["winner"], by_word["loser"]))
        give_roles_to_sides(sides, ("winner", "loser", "third"))
        return _give_results(figures, search, has_third=len(sides) > 2)
    if winner and {"h", "home"} & {plain(str(cell)) for cell in winner.cells.filled}:
        sides.sort(key=lambda side: side_of(side[0]) == "other")  # Home has the first seat.
    give_roles_to_sides(sides, _SEATS)
    scores = scores_of(sides, figures)
    are_points = len(scores) == 2 and agreement(partial(_earn_one_win, search.rules), *scores) == 1
    if not are_points and (legs := _games_won(scores, figures)):
        search.doubts.append(Doubt(NOT_SCORED, legs, _TEAM_MATCHES))
        return ""
    if scores and side_of(scores[0]) not in ("winner", "loser"):
        for seat, column in enumerate(scores, 1):
            column.role = f"score{seat}"
        if winner:
            winner.role = "winner" if side_of(winner) == "winner" else IGNORE
        _give_each_sides_points(scores, figures)
        if len(scores) == 2 and not winner and could_be_crossed(sides, scores):
            found = "and the next figures are the two scores, but it is not plain whose is which."
            ways = list(permutations(("Score 1", "Score 2")))
            search.doubts.append(Doubt(UNREAD, scores[0], found, ways, scores[1:], False))
        return "scores"
    if winner:
        winner.role = "winner" if side_of(winner) == "winner" else "loser"
        if not side_of(winner) and not winner.is_told:
            search.ask(winner, "names one of the two on each row.", "Winner", "Loser")
        return _give_results(figures, search)
    both = [column for column in figures if column.kind is Is.SCORES]
    if both and not any(map(_is_won_or_lost, figures)):
        typed = [pair for cell in both[0].cells.filled if (pair := two_scores(str(cell)))]
        # Under her own words for the two, the higher score may be typed first, whoever won.
        are_worded = all(side[0].is_unknown and side[0].words for side in sides)
        if not (are_worded and all(first > second for first, second in typed)):
            both[0].role = "scores"
            return "scores"
    return _from_the_first_side(sides, figures, search)


def _is_won_or_lost(column: Column) -> bool:
    """Whether it gives a result on most rows, and some are losses."""
    letters = [letter_in(str(cell)) for cell in column.cells.all]
    return "L" in letters and sum(map(bool, letters)) >= MOST * len(letters)


def _earn_one_win(rules: Rules, *points: int) -> bool:
    """Whether two sides' figures are the game points of one game."""
    return min(points) == 0 and max(points) in measures.winning_points(rules) - {1}


def _games_won(scores: Sequence[Column], figures: Sequence[Column]) -> Column | None:
    """A column of a match's result, such as 5 beside 2 or `5-2`, which no game ends with."""
    typed = [cell for column in scores for cell in column.cells.filled]
    if any(column.cells.values for column in scores) and all(
        0 <= (number_in(cell) or 0) <= _MOST_IN_A_MATCH for cell in typed
    ):
        return None if any(letter_in(str(cell)) for cell in typed) else scores[0]
    if scores or any(column.kind is Is.SCORES for column in figures):
        return None
    return next((c for c in figures if c.cells.filled and card_in(str(c.cells.filled[0]))), None)


def _give_each_sides_points(scores: Sequence[Column], figures: Sequence[Column]) -> None:
    """Give roles to two columns of game points that go to whichever side has the higher score."""

    def follow(one: int, other: int, own: int, theirs: int) -> bool:
        return one == other or (own != theirs and (one > other) == (own > theirs))

    free = (c for c in figures if not c.role and c.cells.values and not c.says.is_total)
    small = [c for c in free if max(map(abs, c.cells.values)) <= MOST_POINTS_A_GAME]
    small = [column for column in small if column.meaning in ("points", "pts", "")]
    for pair in permutations(small[:_MOST_POINTS_TRIED], 2) if len(scores) == 2 else ():
        is_worded = all(column.meaning for column in pair)
        is_telling = is_worded or len(scores[0].cells.values) > _TOO_MANY_FOR_CHANCE
        if is_telling and agreement(follow, *scores, *pair, with_blanks=True) >= 0.9:
            pair[0].role, pair[1].role = "points1", "points2"
            return


def _is_a_peg(column: Column) -> bool:
    cells = column.cells
    return cells.middle > FULL_GAME // 2 and cells.share(lambda n: 0 <= n < FULL_GAME) >= 0.6


def _give_results(figures: Sequence[Column], search: Search, has_third: bool = False) -> str:
    """The layout `games`, once each column beside a winner and a loser has its role."""
    figures = sorted(figures, key=lambda c: (not c.is_told, not c.side, c.is_unknown))
    taken: dict[str, Column] = {}
    for column in (one for one in figures if not one.says.is_total):
        role = _result_by_word(column) or _result_by_figures(column, search.rules)
        if role == "peg" and "peg" in taken and has_third:
            role = "third_peg"
        if taken.setdefault(role, column) is column or (role == "skunk" and column.cells.are_ticks):
            column.role = role
        elif role == "peg" and _is_a_further_peg(column, taken[role]):
            search.ask(column, "holds pegs too. If they are a further game's, give it its own row.")
    if "peg" in taken:
        return "games"
    if "points" in taken and taken.keys().isdisjoint(_GIVE_THE_PEGS):
        unknown = (column for column in figures if column.is_unknown and not column.role)
        for column in [c for c in unknown if _are_margins(c, taken["points"], search.rules)][:1]:
            column.role, taken["spread"] = "spread", column
    scores = [c for c in figures if c.meaning == "score" and not c.side and not c.role]
    spread = taken.get("spread")
    is_too_low = len(scores) == 1 and 0 < scores[0].cells.middle <= _MOST_IN_A_MATCH
    if is_too_low and not (spread or scores[0].is_told):
        found = "is too low for where the loser stopped. It could be how far each game was won by."
        search.ask(scores[0], found, "Spread", "Loser's score")
    elif scores:
        # Score after each name, or just after the two. The winner's comes first, if it is there.
        roles = ["peg"] if "winner_score" in taken or len(scores) == 1 else ["winner_score", "peg"]
        for column, role in zip(scores, roles, strict=False):
            column.role = role
    elif spread and not spread.is_told and len(spread.cells.values) > 2 and _is_a_peg(spread):
        found = "is headed as the spread, but its figures are as high as pegs."
        search.ask(spread, found, "Loser's score", "Spread", may_be_ignored=False)
    return "games"


def _is_a_further_peg(column: Column, pegs: Column) -> bool:
    """Whether a column holds other losing pegs than those that are read, and is no sum of them."""
    cells = column.cells
    are_pegs = 2 * len(cells.values) > len(cells.all) and max(cells.values) < FULL_GAME
    return are_pegs and column.is_unknown and agreement(int.__eq__, column, pegs) < MOST


def _are_margins(column: Column, points: Column, rules: Rules) -> bool:
    """Whether winning by each of a column's figures earns the game points beside it."""

    def earns(margin: int, earned: int) -> bool:
        end = rules.game_to
        return 0 < margin <= end and outcome((end - margin,), end, rules)[1] == earned

    plain_wins = points.cells.values.count(min(measures.winning_points(rules)))
    has_skunks = min(plain_wins, len(points.cells.values) - plain_wins) > 1
    return has_skunks and agreement(earns, column, points) == 1


def _result_by_word(column: Column) -> str:
    meaning, side = column.meaning, column.side
    if column.kind is Is.SCORES:
        return "scores"
    if meaning in ("skunk", "skunked", "double_skunk"):
        return "skunk"
    if meaning in ("spread", "short"):
        return "spread"
    is_small = len(column.cells.values) > 0 and max(column.cells.values) <= MOST_POINTS_A_GAME
    if meaning == "points" or (meaning == "pts" and is_small and not column.is_told):
        return "points" if side in ("", "winner", "own") else IGNORE
    if side in ("own", "other") and column.cells.share(measures.is_end) >= MOST:
        return "winner_score"  # Only the figures can say who "they" are.
    if meaning in measures.SCORE_WORDS and side:
        return {"winner": "winner_score", "third": "third_peg"}.get(side, "peg")
    return "peg" if meaning == "pegs" and column.cells.share(measures.is_end) < MOST else ""


def _result_by_figures(column: Column, rules: Rules) -> str:
    cells, earned = column.cells, measures.winning_points(rules)
    if column.kind in (Is.LETTER, Is.WORDS):
        has_remarks = any(" " in str(cell) and not letter_in(str(cell)) for cell in cells.filled)
        has_skunks = any(letter_in(str(cell)) == "S" for cell in cells.filled)
        return "skunk" if has_skunks and not has_remarks else ""
    if cells.share(measures.is_end) >= MOST:
        return "winner_score"
    if _is_a_peg(column):
        return "peg"
    is_points = cells.share(earned.__contains__) > 0.9 and len(set(cells.values)) > 1
    is_mostly_plain = cells.share(min(earned).__eq__) >= 0.5
    return "points" if is_points and is_mostly_plain else ""


def doubt_unread_skunks(columns: Sequence[Column], layout: str, search: Search) -> None:
    """Doubt the first unread column that could say which wins were skunks."""
    roles = {column.role for column in columns}
    if layout not in ("games", "cards") or not roles.isdisjoint(_GIVE_THE_PEGS):
        return
    unread = (c for c in columns if layout == "games" and not (c.role or c.is_told))
    if several := [c for c in unread if c.kind is Is.CARD or (c.label.game and c.cells.filled)]:
        found = "may tell of several games, but each row counts as one. If each game is to count, "
        found += "give it its own row."
        search.doubts.append(
            Doubt(UNREAD, several[0], found, [[IGNORE] * len(several)], several[1:], False)
        )
        return
    has_skunks = not roles.isdisjoint(("points", "skunk"))
    # Money is no result, but a Balance that goes both ways may be a spread.
    free = [c for c in columns if c.meaning != "other" or measures.are_spreads_of_games(c)]
    free = [column for column in free if not column.role]
    free += [c for c in columns if c.role == "note" and _speaks_of_skunks(c)]
    is_across = any(column.is_labelled for column in columns)
    free = [c for c in free if not (c.is_told or c.is_labelled or (is_across and c.says.is_total))]
    for column in free if layout == "games" or not has_skunks else ():
        cells = column.cells
        is_varied = (
            len(set(cells.values)) > 1 and max(cells.values) > 10
        ) or column.meaning == "pts"
        if not has_skunks and _could_be_game_points(column, search.rules):
            search.ask(column, "could be the game points.", "Game points")
            return
        fits = cells.share(lambda n: abs(n) <= FULL_GAME) >= MOST
        if is_varied and fits and not measures.counts_the_rows(column):
            titles = ["Spread", "Loser's score"]
            is_short = search.rules.game_to == SHORT_GAME and cells.middle > SHORT_GAME // 2
            found = "could be how far each game was won by, or where the loser stopped."
            search.ask(column, found, *(titles[::-1] if is_short or _is_a_peg(column) else titles))
            return
    ticks = [column for column in free if column.kind is Is.TICK or column.cells.marks]
    if ticks and not has_skunks:
        search.ask(ticks[0], "marks some of the games.", "Skunk")


def _could_be_game_points(column: Column, rules: Rules) -> bool:
    """Whether it has only what a game can earn, and not the same for every win."""
    values = set(column.cells.values) - {0}
    return len(values) > 1 and values <= measures.winning_points(rules)


def _speaks_of_skunks(column: Column) -> bool:
    return any(speaks_of_a_skunk(str(cell)) for cell in column.cells.marks)


def doubt_unread_winners(columns: Sequence[Column], search: Search) -> None:
    """Doubt a column that names each game's winner, where a line is taken for its player's win."""
    roles = {column.role for column in columns}
    if "opponent" in roles and not any(_shows_a_loss(c) for c in columns if c.role in _OF_A_LINE):
        unread = (c for c in columns if not c.role and c.kind is Is.WORDS and not c.is_told)
        for column in [one for one in unread if one.side in ("winner", "loser")][:1]:
            found = "says who won, but cannot be read here. Give each game a row of its own."
            search.ask(column, found, may_be_ignored=False)


def doubt_unread_games(columns: Sequence[Column], search: Search) -> None:
    """Doubt the unread columns that hold whole games, as a column for each player does."""
    unread = [c for c in columns if not c.role and c.is_unknown and c.kind is Is.NUMBER]
    unread = [column for column in unread if not column.is_told]
    results = [c for c in unread if not c.is_labelled and measures.are_spreads_of_games(c)]
    if len(results) > 2:
        found = "and those like it could each hold a game's spreads, but they are not counted."
        ways = [["Game"] * len(results), [IGNORE] * len(results)]
        search.doubts.append(Doubt(UNREAD, results[0], found, ways, results[1:], False))
    unread = [column for column in unread if column.cells.middle > SHORT_GAME // 2]
    rows = [list(filter(None, row)) for row in zip(*(c.cells.numbers for c in unread), strict=True)]
    games = sum(len(row) > 1 and max(row) in (FULL_GAME, SHORT_GAME) for row in rows)
    if games > 1 and games >= MOST * sum(map(bool, rows)):
        read = [c for c in columns if c.role not in ("", IGNORE, *WHEN)]
        ways = [["Player"] * len(unread) + [IGNORE] * len(read)]
        found = "and those like it hold the scores of games, but they are not counted."
        search.doubts.append(Doubt(UNREAD, unread[0], found, ways, [*unread[1:], *read]))


def doubt_whose_scores(columns: Sequence[Column], search: Search) -> None:
    """Doubt a card's two scores, if their headings do not say which is whose."""
    read = {column.role: column for column in reversed(columns)}
    own, theirs, won = (read.get(role) for role in ("own_score", "their_score", "won"))
    is_alone = read.keys().isdisjoint(("own_score", "points", *_GIVE_THE_PEGS))
    is_unworded = won and won.is_unknown and not (won.is_labelled or letter_in(won.words))
    if won and won.kind is Is.TICK and is_unworded and is_alone:
        search.ask(won, "says yes or no, but it is not plain to what.", "Won")
    if not (own and theirs) or own.is_labelled or read.keys() & {"won", "points", "spread"}:
        return
    if all(column.is_unknown and column.words for column in (own, theirs)):
        found = (
            "and the next figures are the two scores, but nothing says which is the player's own."
        )
        ways = list(permutations(("Score", "Opponent's score")))
        search.doubts.append(Doubt(UNREAD, own, found, ways, [theirs], may_be_ignored=False))


def _from_the_first_side(sides: list[list[Column]], figures: list[Column], search: Search) -> str:
    """The layout where no column says who won, unless the first side's own result does."""
    first, second = sorted(sides[:2], key=lambda s: (side_of(s[0]) == "other", not _stays(s[0])))
    results = [column for column in figures if measures.is_of_one_game(column, search.rules)]
    results = [c for c in results if c.kind is not Is.SCORES and "skunk" not in c.meaning]
    theirs = [column for column in results if is_the_opponents(column, first[0], second[0])]
    own = [column for column in results if column not in theirs]
    if theirs and not own and not any(map(measures.are_own_scores, theirs)):
        first, second, own, theirs = second, first, theirs, []
    for column in (c for c in own if c.side != "loser" and not measures.are_own_scores(c)):
        column.says = column.says._replace(side="", seat=0)
    # The opponent's score is one of a pair. Her other results only mirror the first side's.
    read = [c for c in figures if c not in theirs or measures.are_own_scores(c)]
    measures.give_roles_for_a_game(read, search.rules)
    has_points = side_of(second[0]) == "other" and any(c.role in ("points", "won") for c in figures)
    if has_points or any(_shows_a_loss(c) or c.is_told for c in figures if c.role):
        give_roles_to_sides([first, second], ("player", "opponent"))
        # A lone partner is the player's, wherever it stands.
        for partner in [*first[1:], *second[1:]][:1]:
            partner.role = "partner"
        return "cards"
    for column in figures:
        column.role = ""
    first, second = sorted(sides[:2], key=lambda side: side_of(side[0]) == "other")
    give_roles_to_sides([first, second], ("winner", "loser"))
    _give_results(figures, search)
    doubt_unread_skunks(figures, "games", trial := replace(search, doubts=[]))
    has_results = any(column.role for column in figures) or search.doubts or trial.doubts
    if not has_results and not (first[0].is_unknown and change_sides(first[0], second[0])):
        return ""  # Who is to play whom, or some other words.
    if not first[0].is_told:
        found = "and the next names are the two sides, but nothing says which of them won."
        ways = list(permutations(("Winner", "Loser")))
        search.doubts.insert(0, Doubt("unknown-headings", first[0], found, ways, second[:1], False))
    return "games"


def _stays(column: Column) -> bool:
    """Whether a column of names is headed as the player's, or mostly repeats the name above."""
    repeats = [after in (before, "") for before, after in pairwise(column.cells.all)]
    is_headed = column.meaning == "name" and not column.says.seat
    return is_headed or sum(repeats) > max(len(repeats) / 2, 3)


def _shows_a_loss(column: Column) -> bool:
    if column.role in ("won", "line", "minus"):
        return True
    if column.role == "own_score":
        return measures.are_own_scores(column) and column.cells.share(measures.is_end) < 1
    return min(column.cells.values, default=1) <= 0
