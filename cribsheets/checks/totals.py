"""Totals are compared with a player's games where there are any, and count where there are none."""

from collections.abc import Sequence

from cribsheets.checks.reachable import unreachable
from cribsheets.checks.room import unmirrored
from cribsheets.figures import Figures, added, of_line
from cribsheets.model import COUNTED, CardTotal, Kind, Line, NightRecords
from cribsheets.problems import Place, Problem, listed, row_error, signed
from cribsheets.rules import Rules

_WORDS = {"points": "game points", "spread": "spread", "minus": "minus"}
_COMPARED = ("points", "wins", "spread", "plus", "minus", "games")


def differences(total: CardTotal, other: Figures | CardTotal) -> dict[str, tuple[int, int]]:
    """The figures that both give and that differ: the total's, and the other's."""
    both = {name: (getattr(total, name), getattr(other, name)) for name in _COMPARED}
    # At the foot of a card, a figure under just one of + and - may be the net spread.
    just_one = total.is_foot and None in (total.plus, total.minus)
    if just_one and (total.plus or 0) - (total.minus or 0) == other.spread:
        del both["plus"], both["minus"]
    return {name: (a, b) for name, (a, b) in both.items() if None not in (a, b) and a != b}


def check_totals(
    records: NightRecords,
    lines: Sequence[Line],
    doubted: set[str],
    rules: Rules,
    problems: list[Problem],
) -> list[CardTotal]:
    """The totals that count: one for each player who has no games, or who has a ruling."""
    sums = _sums_of_lines(lines, records)
    by_player: dict[str, list[CardTotal]] = {}
    for total in records.totals:
        by_player.setdefault(total.player, []).append(total)
    counting = []
    for player, totals in by_player.items():
        fullest = min(totals, key=_rulings_then_fullest)
        if repeated := _repeated(totals):
            problems.append(repeated)
        elif fullest.kind is Kind.RULING and fullest.points is not None:
            counting.append(_completed(fullest, rules))
        elif player in sums or player in doubted:
            if player not in doubted and not (records.lost_rows and records.games):
                problems += filter(None, (_against_games(t, sums[player], lines) for t in totals))
        elif fault := _on_its_own(fullest, totals, rules):
            problems.append(fault)
        elif not fullest.is_foot or fullest.points or fullest.spread or fullest.minus:
            counting.append(_completed(fullest, rules))
    return counting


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


def _rulings_then_fullest(total: CardTotal) -> tuple[bool, int]:
    unknown_figures = total.count(None)
    return total.kind is not Kind.RULING, unknown_figures


def _is_row_of_totals(total: CardTotal) -> bool:
    """Whether it stands in a list of players, under a column of game points."""
    return not total.is_foot and total.points_column == "points"


def _place(total: CardTotal, figure: str) -> Place:
    column = {
        "points": total.points_column,
        "wins": "won" if "won" in total.source.columns else "wins",
    }
    return total.source.place(total.row, column.get(figure, figure))


def _repeated(totals: list[CardTotal]) -> Problem | None:
    seen: dict[object, CardTotal] = {}
    for total in totals:
        first = seen.setdefault(total.source, total)
        if first is not total:
            column = total.points_column if first.row == total.row else "player"
            place = total.source.place(total.row, column)
            there = first.source.place(first.row, first.points_column).seen_from(place)
            found = f"{total.player} already has totals for this night, at {there}."
            return row_error(
                "repeated-player", place, found, "Correct the name or the date, or delete one."
            )
    return None


def _completed(total: CardTotal, rules: Rules) -> CardTotal:
    if total.spread is None and total.plus is not None and total.minus is not None:
        total = total._replace(spread=total.plus - total.minus)
    if total.games is None and _is_row_of_totals(total):
        return total._replace(games=rules.games_per_night)
    return total


def _on_its_own(total: CardTotal, all_typed: list[CardTotal], rules: Rules) -> Problem | None:
    if total.points is None and (total.spread or total.plus or total.minus or total.wins):
        found = f"{total.player}'s card has no lines, and its total has no game points."
        return row_error("missing-score", _place(total, "points"), found, "Type the game points.")
    if fault := unreachable(_completed(total, rules), rules, games_typed=total.games is not None):
        figure, found = fault
        remedy = "Add the card up again. If a judge set these figures, note the row as ruling."
        return row_error("impossible-totals", _place(total, figure), found, remedy)
    for other in all_typed:
        for figure, (theirs, ours) in differences(other, total).items():
            place = _place(other, figure)
            found = (
                f"{total.player} has {theirs} for {_WORDS.get(figure, figure)} here, "
                f"but {ours} at {_place(total, figure).seen_from(place)}."
            )
            return row_error("total-disagrees", place, found, "Correct whichever is wrong.")
    return None


def _against_games(total: CardTotal, sums: Figures, lines: Sequence[Line]) -> Problem | None:
    wrong = differences(total, sums)
    if not wrong:
        return None
    figure, (typed, summed) = next(iter(wrong.items()))
    show = signed if figure == "spread" else str
    found = (
        f"{total.player}'s total has "
        + listed(
            f"{signed(a) if name == 'spread' else a} for {_WORDS.get(name, name)}, where the games "
            f"add up to {signed(b) if name == 'spread' else b}"
            for name, (a, b) in wrong.items()
        )
        + "."
    )
    short_by = summed - typed if figure == "minus" else typed - summed
    if figure in ("spread", "plus", "minus") and (
        line := _line_that_explains(total, short_by, lines)
    ):
        column = "plus" if line.won else "minus"
        column = next(c for c in (column, "spread", "peg") if c in line.source.columns)
        remedy = (
            f"Check the card: the total and the room fit {signed(line.spread + short_by)} here."
        )
        return row_error("line-disagrees", line.source.place(line.row, column), found, remedy)
    remedy = f"If the games are all typed and right, change this cell to {show(summed)}."
    return row_error("total-disagrees", _place(total, figure), found, remedy)


def _line_that_explains(total: CardTotal, short_by: int, lines: Sequence[Line]) -> Line | None:
    """On cards that name no opponent: the one line that, put right, mirrors a line left over."""
    left = unmirrored(lines)
    wanted = {-line.spread for line in left}
    fits = [li for li in left if li.player == total.player and li.spread + short_by in wanted]
    return fits[0] if len(fits) == 1 else None
