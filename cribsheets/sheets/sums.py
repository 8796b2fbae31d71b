"""The columns beside a run of nights or games: sums to check, other workings, or one more night."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, permutations, product
from statistics import correlation, median

from cribsheets.core.model import BROUGHT_FORWARD, FULL_GAME, SHORT_GAME
from cribsheets.core.rules import MOST_POINTS_A_GAME, Rules
from cribsheets.core.scoring import counted_points
from cribsheets.core.wording import quoted
from cribsheets.sheets import measures
from cribsheets.sheets.kinds import Is
from cribsheets.sheets.labels import Column, Label, agreement
from cribsheets.sheets.roles import UNREAD, Doubt, Search
from cribsheets.sheets.values import card_in
from cribsheets.sheets.words import IGNORE, MEASURES, is_a_phrase, proposal
from cribsheets.sheets.workings import Way, is_a_plain_sum, line_of, ways_of

_FEWEST_WON = 0.4
"""The least share of its games that a room wins. At tables of two it is a half."""
_ENOUGH = 0.6
"""The share of rows that must add up for a column to be a sum. The rest are slips."""
_IN_STEP = 0.85
"""How nearly a club's own points rise with the wins."""
_MOST_FOR_A_WIN = 10
_AS_HIGH = 1.6
_TELLING, _BEYOND_DOUBT = 4, 5
"""So many nights seldom, and then never, all fit a pattern by chance."""
A_FINE_NIGHT = 27
"""The game points of nine skunks. One short night does not show how high another may go."""
_A_GOOD_NIGHT = A_FINE_NIGHT / 2
_MOST_TRIED = 8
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
    rest = [c for c in free if c.role in ("", "forward") and c.cells.are_results]
    first = next(iter(runs.values()))
    strays = [column for column in rest if len(runs) == 1 and _could_join(column, first, columns)]
    for column in rest:
        if not column.role:
            others = [one for one in strays if one is not column and not one.role]
            _take_as_a_sum(column, runs, others, rest, search.rules)
    if not first[0].label.night or first[0].label.game:
        _give_roles_for_a_foot(rest, first[0], strays)
    what = "Night" if first[0].label.night else "Game"
    found = f"holds figures like those beside it, but it is not headed as a {what.lower()}."
    unread = [column for column in strays if not column.role and not is_worked_out(column, first)]
    is_left_out = any(column.adds_up == first for column in rest)
    for column in unread:
        if not is_left_out and is_as_high(column, first):
            search.ask(column, found, what)
        # Her own total may yet lag behind a night that was added at the end.
        elif not is_left_out or column.at > first[0].at:
            search.ask(column, found, IGNORE, what, may_be_ignored=False)
    for column in (c for c in rest if c.meaning in ("points", "pts") and first[0].label.night):
        is_unread = not (
            column.role or column.is_told or column.says.is_total or column.label.night
        )
        if is_unread and "points" in runs and is_as_high(column, runs["points"]):
            search.ask(column, "has game points, but is not headed as a night.")
    totals = [column for column in rest if column.meaning == "total"]
    if (
        len(totals) == len(runs) == 1
        and not (unread or is_left_out)
        and _is_no_sum(totals[0], first)
    ):
        found = "is not the sum of the figures beside it."
        search.doubts.append(Doubt("total-disagrees", totals[0], found))


def take_what_is_brought_forward(free: Sequence[Column], layout: str, search: Search) -> None:
    """Find the game points from an earlier page: by her total, or else by their heading.

    Those that are carried to the next page are a sum, and last week's places are nothing.
    """
    # Part of the game points may look like the wins that earned them all.
    open_roles = (
        c for c in free if c.role in ("", "points") or (c.is_unknown and c.role == "wins")
    )
    numbers = [column for column in open_roles if column.kind is Is.NUMBER]
    could_be_points = [c for c in numbers if MEASURES.get(c.meaning, "points") == "points"]
    of_this_season = [column for column in could_be_points if column.meaning != "other"]
    run = [column for column in free if column.role and column.is_labelled]
    if layout not in ("grid", "tally", "totals"):
        return
    if not run and _take_from_a_total(of_this_season, free, search.rules):
        return
    points = [column for column in run or numbers if column.role == "points"]
    run = points or run or [column for column in free if column.role == "wins"]
    unread = [column for column in numbers if not column.role and any(column.cells.values)]
    for column in (one for one in unread if one in could_be_points):
        before = [one for one in run if one.at < column.at]
        totals = [one for one in unread if one is not column]
        is_added = bool(run) and any(is_the_sum_of(one, [column, *run]) for one in totals)
        is_high = bool(points) and column.cells.middle > _A_GOOD_NIGHT
        is_headed = _is_headed_as_earlier(column)
        is_left_out = any(one.says.is_total and is_the_sum_of(one, run) for one in totals)
        # Nothing says what such as `Weeks 1-4` is, where she keeps no total.
        is_unknown = column.is_unknown and layout == "grid" and not is_left_out
        is_unknown &= column.cells.middle > A_FINE_NIGHT
        is_unknown &= not any(map(_is_headed_as_earlier, unread))
        is_first = is_high and not (before or column.is_told)
        if not (is_headed or (is_first and (is_added or is_unknown))):
            continue
        is_places = measures.counts_the_rows(column) and not column.is_told
        if is_places or is_the_sum_of(column, before):
            continue
        if is_left_out and column not in of_this_season:
            continue
        is_likely = not (is_left_out or before or column.says.is_total)
        # Previous may be last week's points, and beside one night a few may be anything.
        is_plain = is_likely and "prev" not in column.heading.lower()
        is_plain &= layout == "grid" or (layout == "tally" and is_high)
        is_borne_out = is_added and (is_headed or not is_left_out) and column in of_this_season
        if not (column.is_told or (points and (is_borne_out or (is_headed and is_plain)))):
            found = "may be points from before these" if points else "may not be game points"
            is_likely &= column.cells.middle > _A_GOOD_NIGHT and not is_added
            is_likely &= is_headed or any(map(str.isdigit, column.heading))
            titles = (BROUGHT_FORWARD, IGNORE) if is_likely else (IGNORE, BROUGHT_FORWARD)
            search.ask(column, f"{found}. Does it count?", *titles, may_be_ignored=False)
        column.role, column.label = "forward", Label()
        return


def _is_headed_as_earlier(column: Column) -> bool:
    is_under_it = proposal(column.over).meaning == "forward" and column.meaning in ("points", "pts")
    return column.meaning == "forward" or is_under_it


def _take_from_a_total(numbers: Sequence[Column], free: Sequence[Column], rules: Rules) -> bool:
    """Whether one night's game points, and those from before it, add up to a third column."""
    for earlier, night, total in permutations(numbers[:_MOST_TRIED], 3):
        is_higher = earlier.at < night.at and earlier.cells.middle > _A_GOOD_NIGHT
        is_higher &= earlier.cells.middle > _AS_HIGH * night.cells.middle
        # Beside plain Points, a column of another name is a bonus.
        is_higher &= earlier.meaning not in MEASURES or earlier.meaning == night.meaning
        has_points = "points" in (earlier.role, night.role, total.role)
        is_told = earlier.is_told and earlier.meaning != "forward"
        could_be = has_points and (is_higher or _is_headed_as_earlier(earlier)) and not is_told
        if could_be and is_the_sum_of(total, [earlier, night]):
            _take_earlier_and_night(earlier, night, total, free, rules)
            return True
    return False


def _take_earlier_and_night(
    earlier: Column, night: Column, total: Column, free: Sequence[Column], rules: Rules
) -> None:
    """Give three columns of game points their roles, and any other measure that goes as they do."""
    others = [one for one in free if MEASURES.get(one.meaning) in ("wins", "spread")]
    if earlier.over and night.over:
        for one in others:
            roles = {earlier.over: "forward", night.over: MEASURES[one.meaning]}
            one.role = roles.get(one.over, "")
    for part, whole in permutations(others, 2):
        unread = (one for one in free if not one.role and one.kind is Is.NUMBER)
        for before in (one for one in unread if part.role and is_the_sum_of(whole, [one, part])):
            before.role, before.says = "forward", part.says
    if _are_the_seasons(free, night, rules):
        earlier.role, night.role, total.role = IGNORE, IGNORE, "points"
        return
    earlier.role, night.role, total.role = "forward", "points", "total"
    total.adds_up = [earlier, night]


def _are_the_seasons(columns: Sequence[Column], night: Column, rules: Rules) -> bool:
    """Whether the wins or games that are read are too many for one night's game points."""
    read = {column.role: column for column in columns if column is not night}
    if "wins" in read:
        return measures.could_earn(night, read["wins"], rules) < _ENOUGH
    games = sum(read["games"].cells.values) if "games" in read else 0
    return sum(night.cells.values) < _FEWEST_WON * games * rules.win_points


def _could_join(column: Column, run: Sequence[Column], columns: Sequence[Column]) -> bool:
    """Whether a column with no known heading holds such figures as a run's."""
    values = [value for one in run for value in one.cells.values]
    names = min((one.at for one in columns if one.role == "player"), default=-1)
    is_unknown = column.is_unknown or (column.is_labelled and len(column.words) == 1)
    if not is_unknown or column.is_told or column.at < names:
        return False
    if column.kind is not Is.NUMBER or not values:
        return column.kind is run[0].kind
    if measures.are_own_scores(run[0]) and column.cells.share(measures.is_end) > 0:
        return measures.are_own_scores(column)
    highest = 2 * max(values) + 2
    if run[0].label.night and not column.heading:
        highest = max(highest, A_FINE_NIGHT)
    return column.cells.share(lambda number: min(0, 2 * min(values)) <= number <= highest) > _ENOUGH


def is_as_high(column: Column, run: Sequence[Column]) -> bool:
    """Whether its figures are of much the same size as a run's, and none is one that they lack."""
    values = [value for one in run for value in one.cells.values]
    own, usual = column.cells.middle, median(one.cells.middle for one in run)
    has_strangers = 1 in column.cells.values and 1 not in values
    return max(own, usual) <= _AS_HIGH * min(own, usual) and not has_strangers


def _figures(column: Column) -> list[int | None]:
    """A column's numbers, or the game points of cells such as `12/5`."""
    if column.kind is not Is.CARD:
        return column.cells.numbers
    return [(card_in(str(cell)) or {}).get("points") for cell in column.cells.all]


def _rows(columns: Sequence[Column]) -> list[list[int]]:
    rows = zip(*map(_figures, columns), strict=True)
    return [[number for number in row if number is not None] for row in rows]


def _share(
    column: Column, parts: Sequence[Column], test: Callable[[int, list[int]], bool]
) -> float:
    """How many of a column's rows pass a test beside their figures in some others, from 0 to 1."""
    rows = zip(_figures(column), _rows(parts), strict=True)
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

    is_worded, figures = column.says.is_total, len(column.cells.filled)
    if not is_worded and (figures < 2 or column.meaning in ("other", "games")):
        return
    last_sum = max((one.at for one in rest if one.adds_up and one.at < column.at), default=-1)
    forward = [one for one in rest if one.role == "forward"]
    # Whatever her own total adds up counts, however unlike the run it is.
    unknown = (c for c in rest if is_worded and c.is_unknown and not (c.role or c.is_told))
    others = [*strays, *(c for c in unknown if c.heading and any(c.cells.values))]
    extras = [[], forward, strays, *([one] for one in others)]
    # Too few rows tell nothing, so a lone Total is believed.
    is_believed = column.meaning == "total" and figures < 4 and len(runs) == 1 and not strays
    for role, run in runs.items():
        if len(run) < 2 and not is_worded:
            continue
        before = [one for one in run if one.at < column.at]
        since = [one for one in before if one.at > last_sum]
        ways = [(*parts, *extra) for extra in extras for parts in (run, before, since) if parts]
        shares = {way: _share(column, way, adds_up) for way in dict.fromkeys(ways)}
        # A best night may come to a few players' wins by chance.
        enough = (
            1 if not is_worded and any(is_worked_out(column, r) for r in runs.values()) else _ENOUGH
        )
        if max(shares.values()) >= enough or (is_believed and run[0].cells.values):
            column.role, column.adds_up = "total", list(max(shares, key=shares.__getitem__))
            for one in (other for other in others if other in column.adds_up):
                one.role = role
                one.label = (
                    Label(night=one.called) if run[0].label.night else Label(game=one.called)
                )
            return


def is_the_sum_of(column: Column, parts: Sequence[Column]) -> bool:
    return bool(parts) and _sum_share(column, parts) >= _ENOUGH


def is_a_nights_foot(column: Column, columns: Sequence[Column], rules: Rules) -> bool:
    """Whether a column is for a night that has numbered games, and holds no further game."""
    night = column.label.night if not column.label.game else ""
    games = [one for one in columns if night and one.label.night == night and one.label.game]
    if len(games) < 2:
        return False
    is_like_them = measures.is_of_one_game(column, rules) and measures.are_alike([column, *games])
    return bool(column.meaning) or not is_like_them or is_the_sum_of(column, games)


def _give_roles_for_a_foot(rest: Sequence[Column], game: Column, strays: Sequence[Column]) -> None:
    """Beside a player's games, game points, wins and spread are those of the whole night."""
    taken = set()
    in_two = ("plus", "minus") if {"plus", "minus"} <= {one.meaning for one in rest} else ()
    numbers = (one for one in rest if not one.role and one.kind is Is.NUMBER)
    for column in sorted(numbers, key=lambda one: one.is_unknown):
        role, night = MEASURES.get(column.meaning), column.label.night if game.label.night else ""
        if column.is_unknown and measures.add_up_to_nothing(column) and column not in strays:
            role = "spread"
        elif role not in ("points", "wins", "spread", "skunks_given", *in_two):
            is_of_the_games = column.says.is_total and not any(c.role == "forward" for c in rest)
            role = "total" if is_of_the_games and game.kind is Is.LETTER and not night else ""
        if role and (role, night) not in taken and bool(night) == bool(game.label.night):
            column.role, column.label = role, Label(night)
            taken.add((role, night))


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
    is_long = bool(column.heading) and len(column.cells.values) > 3
    is_a_fee = is_long and len(set(column.cells.values)) == 1
    is_a_fee |= Way.A_HEAD in ways_of(line_of(column.cells.numbers, _rows(run))) and is_long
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
    columns = [column for column in columns if column.role not in (IGNORE, "forward")]
    read = {column.role: column for column in columns if column.role not in ("", "spread")}
    numbers = (c for c in columns if c.kind is Is.NUMBER and c.role != "spread")
    unknown = [c for c in numbers if c.is_unknown or (c.meaning == "score" and c.says.seat)]
    unknown = [c for c in unknown if not (c.adds_up or measures.counts_the_rows(c))]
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
    unknown = [column for column in unknown if column.role or not measures.is_constant(column)]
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
        # A club may have a scoring of its own, in which a win is still worth a point or more.
        is_low = wins and column.cells.middle < _MOST_FOR_A_WIN * wins.cells.middle
        if (
            wins
            and is_low
            and agreement(int.__ge__, column, wins) == 1
            and _rise(column, wins) > _IN_STEP
        ):
            return column
        if pegs and not wins and _rise(column, pegs) > 0 and _are_of_as_many_games(column, pegs):
            return column
    return None


def _rise(column: Column, guide: Column) -> float:
    """How nearly one column rises with another, from -1 to 1. It is 0 if nothing can be told."""
    pairs = [row for row in _rows([column, guide]) if len(row) == 2]
    own, theirs = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    return correlation(own, theirs) if min(len({*own}), len({*theirs})) > 1 and own != theirs else 0


def _are_of_as_many_games(points: Column, pegs: Column) -> bool:
    own, theirs = points.cells.values, pegs.cells.values
    # A game brings some hundred pegs, and about one point.
    return 1 not in own and min(own) >= 0 and sum(theirs) / 200 < sum(own) < sum(theirs) / 30


def _could_be_the_plus(plus: int, wins: int, spread: int) -> bool:
    return max(wins, spread) <= plus <= FULL_GAME * wins


def _doubt_more_points(columns: Sequence[Column], read: dict[str, Column], search: Search) -> None:
    """Doubt each unread column such as `Late points`, unless the game points have it in them."""
    points, win = read["points"], min(measures.winning_points(search.rules))
    unread = (c for c in columns if not (c.role or c.is_told or c.side or c.says.is_total))
    more = [c for c in unread if c.kind is Is.NUMBER and _MORE_POINTS.search(c.words)]
    totals = [c for c in columns if c.meaning == "total" and not (c.role or c.is_told)]
    extras = (c for c in columns if c.is_unknown and not c.role and any(c.cells.values))
    for total, extra in product(totals, extras):
        if not points.is_told and is_the_sum_of(total, [points, extra]) and extra not in more:
            found = f"adds {quoted(extra.words)} to {quoted(points.words)}. Is it the game points?"
            ways = [["Game points", IGNORE]]
            search.doubts.append(Doubt(UNREAD, total, found, ways, [points]))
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


def why_no_player(column: Column, players: Sequence[Column], rules: Rules) -> str | None:
    """Why a column may be no player's. Empty if it plainly is none, and None if it fits them."""
    others = [one for one in players if one is not column]
    doubt = _why_not_by_its_figures(column, others, rules)
    is_wordy = is_a_phrase(column.heading, 2) and not any(is_a_phrase(c.heading, 2) for c in others)
    return "is hardly a name." if doubt is None and is_wordy and others[1:] else doubt


def _why_not_by_its_figures(column: Column, others: Sequence[Column], rules: Rules) -> str | None:
    cells = column.cells
    if None in cells.numbers or len(cells.values) < 2:
        return None
    are_scores = 2 * sum(map(measures.are_own_scores, others)) > len(others)
    # Whoever is in every game of 121 does not mostly stop short of the halfway hole.
    is_full = any(max(one.cells.values, default=0) >= FULL_GAME for one in others)
    lowest = SHORT_GAME if is_full and len(others) > 1 and cells.values[3:] else SHORT_GAME / 2
    if are_scores and not measures.are_own_scores(column) and cells.middle < lowest:
        return ""
    rows = len(cells.values)
    is_running = any(_runs_on_from(column, one) for one in others if one.at == column.at - 1)
    if is_running and (rows >= _BEYOND_DOUBT or column.name != column.heading):
        return ""
    # A player's games have few different figures, and so fit a pattern far more often by chance.
    are_games = 2 * sum(measures.is_of_one_game(one, rules) for one in others) >= len(others)
    # Max may be one of the players, or the highest of them.
    rooms = [own for own in (others, [c for c in others if c.meaning != "derived"]) if own[1:]]
    lines = [line_of(cells.numbers, _rows(own)) for own in rooms]
    is_telling = {
        Way.COUNT: not are_games or max(cells.values) > MOST_POINTS_A_GAME,
        Way.SUM: any(map(is_a_plain_sum, lines)),
        Way.MEAN: not are_games and (rows > _BEYOND_DOUBT or column.meaning == "derived"),
    }
    ways = [way for line in lines for way in ways_of(line) if is_telling.get(way, not are_games)]
    is_plain = Way.COUNT in ways or Way.SUM in ways or (ways and column.meaning == "derived")
    if is_plain and rows >= _BEYOND_DOUBT:
        return ""
    fewest = _TELLING - 1 if is_plain and others[2:] else _TELLING * (1 + are_games)
    if column.over or rows < fewest:
        return None
    if len(set(cells.values)) == 1 and 0 < cells.values[0] < SHORT_GAME:
        return "has one figure all the way down."
    if is_running:
        return "adds up the column before it."
    return f"has figures that {ways[0]} beside it." if ways and any(cells.values) else None


def _runs_on_from(column: Column, before: Column) -> bool:
    return column.cells.numbers == list(accumulate(n or 0 for n in before.cells.numbers))
