"""The columns beside a run of nights or games: sums to check, other workings, or one more night."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate
from statistics import correlation

from cribsheets.core.model import BROUGHT_FORWARD, FULL_GAME, SHORT_GAME
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import counted_points
from cribsheets.core.wording import quoted
from cribsheets.sheets import measures
from cribsheets.sheets.kinds import Is
from cribsheets.sheets.labels import Column, Label, agreement
from cribsheets.sheets.roles import UNREAD, Doubt, Search
from cribsheets.sheets.words import IGNORE, MEASURES

_ENOUGH = 0.6
"""The share of rows that must add up for a column to be a sum. The rest are slips."""
A_FINE_NIGHT = 27
"""The game points of nine skunks. One short night does not show how high another may go."""
_MORE_POINTS = re.compile(r"\b(?:bonus|penalty)\b|\b(?:points|pts)[ _]*\d*$", re.IGNORECASE)


def place_the_rest(columns: Sequence[Column], free: Sequence[Column], search: Search) -> None:
    """Give roles to the figures that stand beside a run, and doubt any that could be part of it."""
    runs: dict[str, list[Column]] = {}
    for column in free:
        night, game, _, opponent, _ = column.label
        if column.role not in ("", "opponent") and (night or game or opponent):
            runs.setdefault(column.role, []).append(column)
    if not runs or any(column.label.player for column in free):
        return
    rest = [column for column in free if not column.role and column.cells.are_results]
    first = next(iter(runs.values()))
    strays = [column for column in rest if len(runs) == 1 and _could_join(column, first, columns)]
    if first[0].label.night and "points" in runs:
        _take_what_is_brought_forward(rest, runs["points"])
    elif search.is_alone and not first[0].label.night and _has_each_player_once(columns):
        earlier = (c for c in rest if c.meaning == "forward" and c.at < first[0].at)
        for column in [one for one in earlier if any(one.cells.values)][:1]:
            column.role = "forward"
    for column in rest:
        if not column.role:
            others = [one for one in strays if one is not column and not one.role]
            _take_as_a_sum(column, runs, others, rest, search.rules)
    _doubt_what_is_brought_forward(rest, search)
    if not first[0].label.night:
        _give_roles_for_a_foot(rest, any(column.kind is Is.LETTER for column in columns))
    what = "Night" if first[0].label.night else "Game"
    found = f"holds figures like those beside it, but it is not headed as a {what.lower()}."
    unread = [column for column in strays if not column.role and not is_worked_out(column, first)]
    is_left_out = any(column.adds_up == first for column in rest)
    for column in unread:
        if not is_left_out:
            search.ask(column, found, what)
        elif column.at > first[0].at:
            # Her own total may yet lag behind a night that was added at the end.
            search.ask(column, found, IGNORE, what, may_be_ignored=False)
    totals = [column for column in rest if column.meaning == "total"]
    if (
        len(totals) == len(runs) == 1
        and not (unread or is_left_out)
        and _is_no_sum(totals[0], first)
    ):
        found = "is not the sum of the figures beside it."
        search.doubts.append(Doubt("total-disagrees", totals[0], found))


def _has_each_player_once(columns: Sequence[Column]) -> bool:
    roles = {column.role for column in columns if not column.is_labelled}
    return "player" in roles and roles.isdisjoint(("date", "week", "measure", "opponent"))


def _take_what_is_brought_forward(rest: Sequence[Column], nights: Sequence[Column]) -> None:
    """Make a night of the points from an earlier page. Those carried to the next are a sum."""
    for column in (one for one in rest if one.meaning == "forward" and any(one.cells.values)):
        ways = [nights, *([*nights, other] for other in rest if other is not column)]
        if column.at < nights[0].at or not any(is_the_sum_of(column, way) for way in ways):
            column.role, column.label = "points", Label(night=BROUGHT_FORWARD)


def _doubt_what_is_brought_forward(rest: Sequence[Column], search: Search) -> None:
    """Doubt figures that are brought forward, if her own sums all leave them out."""
    totals = [column.adds_up for column in rest if column.adds_up]
    for column in (c for c in rest if c.label.night == BROUGHT_FORWARD and not c.is_told):
        if totals and not any(column in parts for parts in totals):
            found = "is left out of your own total."
            search.ask(column, found, IGNORE, BROUGHT_FORWARD, may_be_ignored=False)


def _could_join(column: Column, run: Sequence[Column], columns: Sequence[Column]) -> bool:
    """Whether a column with no known heading holds such figures as a run's."""
    values = [value for one in run for value in one.cells.values]
    names = min((one.at for one in columns if one.role == "player"), default=-1)
    is_unknown = column.is_unknown or (column.is_labelled and len(column.words) == 1)
    if not is_unknown or column.is_told or column.at < names:
        return False
    if column.kind is not Is.NUMBER or not values:
        return column.kind is run[0].kind
    highest = 2 * max(values) + 2
    if run[0].label.night and not column.heading:
        highest = max(highest, A_FINE_NIGHT)
    return column.cells.share(lambda number: min(0, 2 * min(values)) <= number <= highest) > _ENOUGH


def _rows(columns: Sequence[Column]) -> list[list[int]]:
    rows = zip(*(column.cells.numbers for column in columns), strict=True)
    return [[number for number in row if number is not None] for row in rows]


def _share(
    column: Column, parts: Sequence[Column], test: Callable[[int, list[int]], bool]
) -> float:
    """How many of a column's rows pass a test beside their figures in some others, from 0 to 1."""
    rows = zip(column.cells.numbers, _rows(parts), strict=True)
    passes = [test(own, row) for own, row in rows if own is not None and (own or row)]
    return sum(passes) / len(passes) if passes else 0


def _take_as_a_sum(
    column: Column,
    runs: dict[str, list[Column]],
    strays: Sequence[Column],
    rest: Sequence[Column],
    rules: Rules,
) -> None:
    """Make a column a sum if it is one. Any stray that it counts is one of the run."""

    def adds_up(own: int, row: list[int]) -> bool:
        return own == sum(row) or own == counted_points(row, rules, [])

    is_worded, figures = column.says.is_total, len(column.cells.values)
    if not is_worded and (figures < 2 or column.meaning in ("other", "games")):
        return
    last_sum = max((one.at for one in rest if one.adds_up and one.at < column.at), default=-1)
    forward = [one for one in rest if one.label.night == BROUGHT_FORWARD]
    extras = [[], forward, strays, *([one] for one in strays)]
    # Too few rows tell nothing, so a lone Total is believed.
    is_believed = column.meaning == "total" and figures < 4 and len(runs) == 1 and not strays
    for role, run in runs.items():
        if len(run) < 2 and not is_worded:
            continue
        before = [one for one in run if one.at < column.at]
        since = [one for one in before if one.at > last_sum]
        ways = [(*parts, *extra) for extra in extras for parts in (run, before, since) if parts]
        shares = {way: _share(column, way, adds_up) for way in dict.fromkeys(ways)}
        if max(shares.values()) >= _ENOUGH or (is_believed and run[0].cells.values):
            column.role, column.adds_up = "total", list(max(shares, key=shares.__getitem__))
            for one in (stray for stray in strays if stray in column.adds_up):
                one.role = role
                one.label = (
                    Label(night=one.called) if run[0].label.night else Label(game=one.called)
                )
            return


def is_the_sum_of(column: Column, parts: Sequence[Column]) -> bool:
    return _sum_share(column, parts) >= _ENOUGH


def adds_up_its_nights_games(column: Column, columns: Sequence[Column]) -> bool:
    """Whether a column that is for a night, but for no one game, is the sum of that night's."""
    night = column.label.night if not column.label.game else ""
    games = [one for one in columns if night and one.label.night == night and one.label.game]
    is_unused = not column.cells.values and not any(one.cells.values for one in games)
    return len(games) > 1 and (is_unused or is_the_sum_of(column, games))


def _give_roles_for_a_foot(rest: Sequence[Column], has_letters: bool) -> None:
    """Beside a player's games, game points, wins and spread are those of the whole night."""
    taken = {""}
    for column in (one for one in rest if not one.role and one.kind is Is.NUMBER):
        role = MEASURES.get(column.meaning)
        if role not in ("points", "wins", "spread"):
            role = "total" if column.says.is_total and has_letters else ""
        if role not in taken:
            column.role, column.label = role, Label()
            taken.add(role)


def is_worked_out(column: Column, run: Sequence[Column]) -> bool:
    """Whether it is a count, an average, a best, a place or a gap, by the figures of its row."""
    sums = [sum(row) for row in _rows(run)]
    latest = max((row[-1] for row in _rows(run) if row), default=0)
    ahead = {own: sum(other > own for other in sums) for own in set(sums)}
    tests: list[Callable[[int, list[int]], bool]] = [
        lambda own, row: own in (len(row), len(run) - len(row)),
        lambda own, row: bool(row) and abs(own - sum(row) / len(row)) < 1,
        lambda own, row: own == max(row, default=0),
        lambda own, row: own == min(row, default=0),
        lambda own, row: own == sum(number > 0 for number in row),
        lambda own, row: own == sum(map(measures.is_end, row)),
        lambda own, row: own == sum(number > min(filter(None, row), default=0) for number in row),
        lambda own, row: abs(own) == max(sums) - sum(row),
        lambda own, row: bool(row) and abs(own) == latest - row[-1],
        lambda own, row: own == ahead[sum(row)] + 1,
        lambda own, row: own in accumulate(row) and len(row) > 1 and own != row[0],
    ]
    is_a_fee = (
        bool(column.heading) and len(set(column.cells.values)) == 1 and len(column.cells.values) > 3
    )
    is_telling = len(column.cells.values) > 1 and len(run) > 1
    is_derived = is_telling and any(_share(column, run, test) >= 0.9 for test in tests)
    return is_a_fee or is_derived or measures.counts_the_rows(column)


def _is_no_sum(total: Column, run: Sequence[Column]) -> bool:
    """Whether a Total is not even of the best nights, and does not run on from an earlier tab."""
    if total.role or total.is_told or run[0].kind is not Is.NUMBER:
        return False
    runs_on = _share(total, run, lambda own, row: own >= sum(row))
    of_the_best = _share(total, run, lambda own, row: own in accumulate([0, *sorted(row)[::-1]]))
    return max(runs_on, of_the_best) <= 0.9


def doubt_totals(columns: Sequence[Column], has_nights: bool, search: Search) -> None:
    """Doubt a night's totals that rest on a guess among columns with no known heading."""
    read = {column.role: column for column in columns if column.role not in ("", "spread")}
    numbers = (c for c in columns if c.kind is Is.NUMBER and c.role != "spread")
    unknown = [c for c in numbers if c.is_unknown or (c.meaning == "score" and c.says.seat)]
    unknown = [column for column in unknown if not measures.counts_the_rows(column)]
    if "points" in read and read["points"].meaning:
        _doubt_more_points(columns, read, search)
    if points := _unread_points(columns, read, search.rules):
        pegs = [read["points"]] if "points" in read else []
        ways = [["Game points", *("Pegs" for _ in pegs)]]
        search.doubts.append(Doubt(UNREAD, points, "could be the game points.", ways, pegs))
        return
    spreads = [column for column in columns if column.role == "spread"]
    if spreads and "wins" in read and "plus" not in read:
        for column in (
            one for one in unknown if all(one.cells.all) and not (one.role or one.heading)
        ):
            if agreement(_could_be_the_plus, column, read["wins"], spreads[0]) == 1:
                search.ask(column, "could add up the spreads of the games won.", "Plus")
    ranked_on = [column for role, column in read.items() if role not in ("games", "losses")]
    unknown = [column for column in unknown if column.role not in ("games", "losses")]
    if len(unknown) > 1 and len(ranked_on) == 1 and ranked_on[0] in unknown:
        whole = [c for c in unknown if len(unknown) > 2 and is_the_sum_of(c, unknown)][:1]
        parts = [column for column in unknown if column not in whole]
        first, *others = unknown = [*parts, *whole]
        ways = [
            ["Game points" if c is one else IGNORE for c in unknown] for one in whole + parts[:4]
        ]
        found = "and those like it are figures, and nothing says which is the game points."
        if not has_nights:
            found = "and those like it could each be a night, or just one could be the game points."
            ways.insert(0, ["Night"] * len(parts))
        search.doubts.append(Doubt(UNREAD, first, found, ways, others, may_be_ignored=False))
    elif "wins" in read and read.keys().isdisjoint(("points", "skunks_given")):
        for column in (one for one in unknown if not one.role and any(one.cells.values)):
            if agreement(lambda own, wins: 0 <= own <= wins, column, read["wins"]) == 1:
                search.ask(column, "could count the skunks.", "Skunks")


def _unread_points(
    columns: Sequence[Column], read: dict[str, Column], rules: Rules
) -> Column | None:
    """With no game points read, any column that fits the wins or rises with the pegs as they do."""
    wins, pegs, points = (read.get(role) for role in ("wins", "pegs", "points"))
    if points and points.meaning == "pts" and points.cells.middle > 2 * FULL_GAME:
        wins, pegs = None, None if points.is_told else points  # Plain Points may be pegs.
    elif points or "card" in read:
        return None
    unread = (c for c in columns if not (c.role or c.is_told) and c.kind is Is.NUMBER)
    for column in (c for c in unread if c.meaning in ("", "pts", "score", "total", "result")):
        if wins and measures.could_earn(column, wins, rules) >= _ENOUGH:
            return column
        if pegs and not wins and _rises_as_points_do(column, pegs):
            return column
    return None


def _rises_as_points_do(column: Column, pegs: Column) -> bool:
    pairs = [row for row in _rows([column, pegs]) if len(row) == 2]
    own, theirs = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if len(set(own)) < 2 or len(set(theirs)) < 2 or 1 in own or min(own) < 0:
        return False
    # A game brings some hundred pegs, and about one point.
    return sum(theirs) / 200 < sum(own) < sum(theirs) / 30 and correlation(own, theirs) > 0


def _could_be_the_plus(plus: int, wins: int, spread: int) -> bool:
    return max(wins, spread) <= plus <= FULL_GAME * wins


def _doubt_more_points(columns: Sequence[Column], read: dict[str, Column], search: Search) -> None:
    """Doubt each unread column such as `Late points`, unless the game points have it in them."""
    points, win = read["points"], min(measures.winning_points(search.rules))
    unread = (c for c in columns if not (c.role or c.is_told or c.side or c.says.is_total))
    more = [c for c in unread if c.kind is Is.NUMBER and _MORE_POINTS.search(c.words)]
    more = [c for c in more if 0 < c.cells.middle <= 2 * points.cells.middle]
    if not more or points.says.is_total or is_the_sum_of(points, more):
        return
    for column in more:
        is_for_skunks = "wins" in read and agreement(
            lambda own, wins, extra: own == win * wins + extra, points, read["wins"], column
        )
        if is_for_skunks < _ENOUGH:
            found = f"could be more game points. If they count, add them to {quoted(points.words)}."
            search.ask(column, found)


def _sum_share(column: Column, columns: Sequence[Column]) -> float:
    """The share of rows on which one of some columns is the sum of the others."""
    others = [one for one in columns if one is not column]
    return _share(column, others, lambda own, row: own == sum(row))


def is_beside_the_players(column: Column, players: Sequence[Column]) -> bool:
    """Whether a column among players' own only counts something, or adds them up."""
    others, cells = [one for one in players if one is not column], column.cells
    if not all(cells.all) or len(cells.values) < 2:
        return False
    are_scores = 2 * sum(map(measures.are_own_scores, others)) > len(others)
    # Whoever is in every game of 121 does not mostly stop short of the halfway hole.
    is_full = any(max(one.cells.values, default=0) >= FULL_GAME for one in others)
    lowest = SHORT_GAME if is_full and len(others) > 1 and cells.values[3:] else SHORT_GAME / 2
    if are_scores and not measures.are_own_scores(column) and cells.middle < lowest:
        return True
    if len(others) < 2 or len(cells.values) < 5:
        return False
    return 1 in (_sum_share(column, others), _share(column, others, lambda n, row: n == len(row)))
