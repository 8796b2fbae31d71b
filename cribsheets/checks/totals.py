"""A player's totals: compared with their games if they have any, or else with what could be."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from cribsheets.checks.gathered import FIGURE_WORDS, place_of_figure
from cribsheets.core.figures import Figures, added, completed, fullest_first, of_line, with_sums
from cribsheets.core.model import COUNTED, CardTotal, Kind, Line, NightRecords, Result
from cribsheets.core.problems import Problem, ToFill, answer, question, row_error
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import bands
from cribsheets.core.wording import counted, listed, signed

_A_TABLEFUL = 4
_MOST_WINS_TRIED = 100
"""Beyond so many wins, which no real night has, only the bounds of the points are checked."""


class Flaw(NamedTuple):
    """The figure to look at, and why."""

    figure: str
    found: str


def check_totals(
    records: NightRecords,
    lines: Sequence[Line],
    doubted: set[str],
    rules: Rules,
    problems: list[Problem],
) -> list[CardTotal]:
    """The totals that count: one for each player who has no games, or who has a ruling."""
    sums = _sums_of_lines(lines, records)
    # A row that was lost may be the very game that a total seems to have too much of.
    has_every_game = not (records.lost_rows and records.games)
    counting, players = [], by_player(records.totals)
    if twice := _night_given_twice(players):
        problems.append(twice)
        return []
    for player, totals in players.items():
        fullest = totals[0] if len(totals) == 1 else min(totals, key=fullest_first)
        if repeated := _repeated(totals):
            problems.append(repeated)
        # A ruling at the foot of a card needs game points to replace the lines.
        elif fullest.kind is Kind.RULING and (fullest.points is not None or not fullest.is_foot):
            counting.append(fullest)
        elif player in doubted:
            continue
        elif player in sums:
            if has_every_game:
                problems += filter(None, (_against_games(t, sums[player], lines) for t in totals))
        elif fault := _disagreement(fullest, totals) or _fault(_merged(fullest, totals), rules):
            problems.append(fault)
        # Noughts alone stand at the foot of a card that was never filled in.
        elif not fullest.is_foot or fullest.points or fullest.spread or fullest.minus:
            counting.append(_merged(fullest, totals))
    return _with_games_assumed(counting, rules, problems)


def by_player(totals: Sequence[CardTotal]) -> dict[str, list[CardTotal]]:
    """Each player's totals, from however many tables."""
    own: dict[str, list[CardTotal]] = {}
    for total in totals:
        own.setdefault(total.player, []).append(total)
    return own


def differences(total: CardTotal, other: Figures | CardTotal) -> dict[str, tuple[int, int]]:
    """The figures that both give and that differ: the total's, and the other's."""
    typed, others = _typed_figures(total), _typed_figures(other)
    # At the foot of a card, a figure under just one of + and - may be the net spread.
    has_just_one = total.is_foot and None in (total.plus, total.minus)
    is_net = has_just_one and (total.plus or 0) - (total.minus or 0) == other.spread
    return {
        name: (figure, others[name])
        for name, figure in typed.items()
        if others.get(name, figure) != figure and not (is_net and name in ("plus", "minus"))
    }


def _typed_figures(given: Figures | CardTotal) -> dict[str, int]:
    """The figures that are known, by name."""
    figures = {name: getattr(given, name) for name in FIGURE_WORDS}
    if isinstance(given, CardTotal) and given.points_are_assumed:
        figures["points"] = None
    return {name: figure for name, figure in figures.items() if figure is not None}


def _sums_of_lines(lines: Sequence[Line], records: NightRecords) -> dict[str, Figures]:
    """The figures of each player whose lines a total must agree with."""
    # Under a card's own lines, even those of no game, its foot is only their sum.
    with_a_foot = {total.player for total in records.totals if total.is_foot}
    cards = {line.source for line in records.card_lines}
    figures: dict[str, list[Figures]] = {}
    for line in lines:
        if line.kind in COUNTED or (line.source in cards and line.player in with_a_foot):
            figures.setdefault(line.player, []).append(of_line(line))
    return {player: added(each) for player, each in figures.items()}


def _merged(fullest: CardTotal, totals: Sequence[CardTotal]) -> CardTotal:
    """The fullest of a player's totals, with any figure that only another table gives."""
    for other in totals:
        if other is not fullest:
            figures: dict[str, Any] = _typed_figures(other) | _typed_figures(fullest)
            fullest = fullest._replace(partner=fullest.partner or other.partner, **figures)
    return fullest


def _with_games_assumed(
    totals: list[CardTotal], rules: Rules, problems: list[Problem]
) -> list[CardTotal]:
    """The totals, completed. A row that gives no number of games had a usual night's."""
    counting = []
    misfits: list[tuple[CardTotal, Flaw]] = []
    for total in totals:
        whole = completed(total, rules)
        if rules.games_per_night and whole.games is None and not (total.is_foot or total.is_bare):
            assumed = total._replace(games=rules.games_per_night)
            if total.kind is not Kind.RULING and (flaw := unreachable(assumed, rules)):
                misfits.append((total, flaw))
                continue
            whole = completed(assumed, rules)
        counting.append(whole)
    if misfits and rules.games_per_night:
        games = _games_each([completed(total, rules) for total in totals])
        if any(unreachable(total._replace(games=games), rules) for total, _ in misfits):
            games = None
        problems.append(_other_number_of_games(misfits, games, rules.games_per_night))
    return counting


def _night_given_twice(players: Mapping[str, Sequence[CardTotal]]) -> Problem | None:
    """One error in place of many, if most of a room have a second row or table that differs."""
    pairs = [
        (first, other)
        for first, other in (own[:2] for own in players.values() if len(own) > 1)
        if not (first.is_foot or other.is_foot) and Kind.RULING not in (first.kind, other.kind)
        if first.source.whole is other.source.whole or differences(other, first)
    ]
    if len(pairs) < max(_A_TABLEFUL, len(players) / 2):
        return None
    first, other = pairs[0]
    place = place_of_figure(other, "points")
    there = place_of_figure(first, "points").seen_from(place)
    found = f"{len(pairs)} players have totals for this night both from here and from {there}."
    remedy = (
        "If these are another night's, give them their own date, or a Session if the date is the "
        "same. If they are a copy, delete them."
    )
    return row_error("repeated-player", place, found, remedy)


def _repeated(totals: list[CardTotal]) -> Problem | None:
    """An error if one table has two totals for the player."""
    seen: dict[object, CardTotal] = {}
    for total in totals:
        first = seen.setdefault(total.source.whole, total)
        if first is not total:
            column = "points" if first.row == total.row else "player"
            place = total.source.place(total.row, column)
            there = first.source.place(first.row, "points").seen_from(place)
            found = f"{total.player} already has totals for this night, at {there}."
            remedy = "Correct the name or the date, or delete one."
            return row_error("repeated-player", place, found, remedy)
    return None


def _fault(total: CardTotal, rules: Rules) -> Problem | None:
    """An error if a total that stands alone lacks its game points, or no games could give it."""
    has_others = total.spread or total.plus or total.minus or total.wins
    if total.is_foot and total.points is None and has_others:
        found = f"{total.player}'s card has no lines, and its total has no game points."
        place = place_of_figure(total, "points")
        return row_error("missing-score", place, found, "Type the game points.")
    if flaw := unreachable(total, rules):
        remedy = "Add the card up again. If a judge set these figures, note the row as ruling."
        place = place_of_figure(total, flaw.figure)
        return row_error("impossible-totals", place, flaw.found, remedy)
    return None


def _disagreement(fullest: CardTotal, totals: list[CardTotal]) -> Problem | None:
    """An error if another table gives the player another figure."""
    for other in totals:
        wrong = {} if other is fullest else differences(other, fullest)
        for figure, (theirs, ours) in wrong.items():
            place = place_of_figure(other, figure)
            there = place_of_figure(fullest, figure).seen_from(place)
            found = (
                f"{other.player} has {_written(figure, theirs)} for {FIGURE_WORDS[figure]} here, "
                f"but {_written(figure, ours)} at {there}."
            )
            return row_error("total-disagrees", place, found, "Correct whichever is wrong.")
    return None


def _against_games(total: CardTotal, sums: Figures, lines: Sequence[Line]) -> Problem | None:
    """An error if a total is not what the player's games add up to."""
    wrong = differences(total, sums)
    if not wrong:
        return None
    each = (
        f"{_written(name, typed)} for {FIGURE_WORDS[name]}, "
        f"where the games add up to {_written(name, summed)}"
        for name, (typed, summed) in wrong.items()
    )
    found = f"{total.player}'s total has {listed(each)}."
    figure, (typed, summed) = next(iter(wrong.items()))
    short_by = summed - typed if figure == "minus" else typed - summed
    # On cards that name no opponent, one line, put right, may mirror a line that is left over.
    left = unmirrored(lines) if figure in ("spread", "plus", "minus") else []
    wanted = {-(line.spread or 0) - short_by for line in left}
    fitting = [line for line in left if line.player == total.player and line.spread in wanted]
    if len(fitting) == 1:
        line = fitting[0]
        columns = ("plus" if line.won else "minus", "spread", "peg")
        column = next((name for name in columns if name in line.source.columns), None)
        meant = signed((line.spread or 0) + short_by)
        remedy = f"Check the card: the total and the room fit {meant} here."
        problem = row_error("line-disagrees", line.source.place(line.row, column), found, remedy)
        margin = abs(int(meant))
        values = {"spread": meant, "peg": total.game_to - margin}
        is_as_won = (int(meant) > 0) == line.won
        return problem.should_be(values.get(column or "", margin) if is_as_won else None)
    remedy = (
        f"If the games are all typed and right, change this cell to {_written(figure, summed)}."
    )
    if total.by_game:
        remedy = "Correct this row, or the game that is wrong."
    problem = row_error("total-disagrees", place_of_figure(total, figure), found, remedy)
    right = ((place_of_figure(total, name), _written(name, n)) for name, (_, n) in wrong.items())
    return problem._replace(right_values=() if total.by_game else tuple(right))


def unmirrored(lines: Sequence[Line]) -> list[Line]:
    """Lines with no opponent whose spread has more takers than its opposite has."""
    unnamed = [line for line in lines if line.kind is Kind.PLAYED and not line.opponents]
    spreads = Counter(line.spread for line in unnamed)
    return [li for li in unnamed if li.spread and spreads[li.spread] > spreads[-li.spread]]


def _written(figure: str, number: int) -> str:
    return signed(number) if figure == "spread" else str(number)


def _other_number_of_games(
    misfits: Sequence[tuple[CardTotal, Flaw]], games: int | None, assumed: int
) -> Problem:
    """One problem for all of a night's cards. `games` is what they show, if they do."""
    first, flaw = misfits[0]
    found = f"{flaw.found} The rule games_per_night makes a night {counted(assumed, 'game')}"
    if others := len(misfits) - 1:
        found += f", and that does not fit {counted(others, 'other card')} either"
    if games:
        found += f". The room's wins fit {counted(games, 'game')} each"
    remedy = "If this night was of another length, set games_per_night or add a Games column."
    if not others:
        remedy += " If not, add the card up again."
    label = f"Each played {counted(games, 'game')}" if games else "Each played this many games"
    setting = answer(label, games_per_night=games or ToFill("N"))
    place = place_of_figure(first, flaw.figure)
    if games:
        return question("impossible-totals", place, f"{found}.", remedy, setting, right=None)
    return row_error("impossible-totals", place, f"{found}.", remedy, setting)


def _games_each(totals: Sequence[CardTotal]) -> int | None:
    """How many games each played, if these are a whole room's totals: half of them are wins."""
    wins = [total.wins for total in totals if total.wins is not None]
    spreads = [total.spread for total in totals if total.spread is not None]
    if len(wins) < len(totals) or len(spreads) < len(totals) or sum(spreads) != 0:
        return None
    games, left_over = divmod(2 * sum(wins), len(wins))
    return games if games >= max(wins) and not left_over else None


def unreachable(total: CardTotal, rules: Rules) -> Flaw | None:
    """The first thing that cannot be so in a total as typed; None if some games would give it."""
    if flaw := next(_wrong_sums(total), None):
        return flaw
    total = with_sums(total)
    if total.wins is not None:
        return _with_wins(total, total.wins, rules)
    if total.points is None:
        return None
    results = bands(total.game_to, rules)
    fewest, most = total.points // results[-1].points, total.points // results[0].points
    within = ""
    if total.games is not None:
        most, within = min(most, total.games), f" in {counted(total.games, 'game')}"
    worst = Flaw("points", f"No set of wins{within} brings {counted(total.points, 'game point')}.")
    for wins in range(fewest, most + 1)[:_MOST_WINS_TRIED]:
        if (flaw := _with_wins(total, wins, rules)) is None:
            return None
        worst = worst if flaw.figure == "points" else flaw
    return worst


def _wrong_sums(total: CardTotal) -> Iterator[Flaw]:
    """What plain arithmetic rules out, whatever the scoring."""
    player = total.player
    for name, words in FIGURE_WORDS.items():
        if name != "spread" and (getattr(total, name) or 0) < 0:
            yield Flaw(name, f"{player}'s {words} cannot be below 0.")
    plus, minus, spread = total.plus, total.minus, total.spread
    if plus is not None and minus is not None and spread is not None and spread != plus - minus:
        found = f"Plus {plus} less minus {minus} is {signed(plus - minus)}, not {signed(spread)}."
        yield Flaw("spread", found)
    total = with_sums(total)
    if total.games is None:
        return
    wins, losses, games = total.wins or 0, total.losses or 0, total.games
    if total.wins is not None and games != wins + losses:
        both = f"{counted(wins, 'win')} and {counted(losses, 'loss', 'losses')}"
        yield Flaw("games", f"{both} are {counted(wins + losses, 'game')}, not {games}.")
    if wins > games:
        yield Flaw("wins", f"{player} cannot win {wins} of {counted(games, 'game')}.")
    if losses > games:
        yield Flaw("losses", f"{player} cannot lose {losses} of {counted(games, 'game')}.")
    if (total.pegs or 0) > games * total.game_to:
        yield Flaw("pegs", f"{player} cannot peg {total.pegs} in {counted(games, 'game')}.")


def _with_wins(total: CardTotal, wins: int, rules: Rules) -> Flaw | None:
    """What cannot be so in a total, if it has this many wins."""
    points, skunks, these = total.points, total.skunks_given, counted(wins, "win")
    if skunks is not None:
        if skunks > wins:
            return Flaw("skunks_given", f"{counted(skunks, 'skunk')} cannot come of {these}.")
        these += f" with {counted(skunks, 'skunk')}"
    if wins > _MOST_WINS_TRIED:
        results = bands(total.game_to, rules)
        least, most = wins * results[0].points, wins * results[-1].points
        if points is None or least <= points <= most:
            return None
    else:
        ways = _ways_to_win(wins, total.game_to, rules, skunks)
        if points in ways:
            return _out_of_range(total, wins, *ways[points])
        possible = [earned for earned in ways if earned is not None]
        least, most = min(possible), max(possible)
    if least < (points or 0) < most:
        return Flaw("points", f"{these} cannot bring just {points} game points.")
    span = f"{least} to {most} game points" if least < most else counted(most, "game point")
    return Flaw("points", f"{these} {'brings' if wins == 1 else 'bring'} {span}, not {points}.")


def _out_of_range(total: CardTotal, wins: int, least: int, most: int) -> Flaw | None:
    """A flaw if the plus, spread or pegs cannot come of wins by `least` to `most` in all."""
    given = {"win": wins, "game": total.games, "game point": total.points}
    more: list[str] = []
    for figure, (low, high) in _ranges(total, wins, least, most).items():
        if (typed := getattr(total, figure)) is None:
            continue
        if (low is None or low <= typed) and (high is None or typed <= high):
            more.append(f"a {figure} of {_written(figure, typed)}")
            continue
        span = " to ".join(dict.fromkeys(_written(figure, n) for n in (low, high) if n is not None))
        limit = "at most " if low is None else "at least " if high is None else ""
        these = listed([*(counted(n, unit) for unit, n in given.items() if n is not None), *more])
        found = f"With {these}, the {figure} must be {limit}{span}, not {_written(figure, typed)}."
        return Flaw(figure, found)
    return None


def _ranges(
    total: CardTotal, wins: int, least: int, most: int
) -> dict[str, tuple[int | None, int | None]]:
    """The least and most of each figure, given those before it. None is no limit."""
    plus, game_to = (least, most), total.game_to
    if total.plus is not None:
        least = most = total.plus
    # Each win pegs the whole game, and each loss all but its margin.
    if total.games is None:
        return {"plus": plus, "spread": (None, most), "pegs": (wins * game_to, None)}
    losses = total.games - wins
    pegs = wins * game_to, total.games * game_to - losses
    if total.plus is not None and total.spread is not None:
        exactly = total.games * game_to - (total.plus - total.spread)
        pegs = exactly, exactly
    return {"plus": plus, "spread": (least - losses * game_to, most - losses), "pegs": pegs}


@lru_cache(maxsize=256)
def _ways_to_win(
    wins: int, game_to: int, rules: Rules, skunks_given: int | None
) -> dict[int | None, tuple[int, int]]:
    """The least and most plus for each sum of game points that some wins can earn. None is any."""
    results = bands(game_to, rules)
    has_doubles = results[-1].result is Result.DOUBLE_SKUNK
    ways: dict[int | None, tuple[int, int]] = {}
    for skunks in range(wins + 1) if skunks_given is None else [skunks_given]:
        for doubles in range(skunks + 1 if has_doubles else 1):
            mix = list(zip((wins - skunks, skunks - doubles, doubles), results, strict=False))
            least = sum(count * (game_to - band.highest_peg) for count, band in mix)
            most = sum(count * (game_to - band.lowest_peg) for count, band in mix)
            for points in (None, sum(count * band.points for count, band in mix)):
                low, high = ways.get(points, (least, most))
                ways[points] = min(low, least), max(high, most)
    return ways
