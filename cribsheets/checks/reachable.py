"""Whether any games at all could add up to a player's totals."""

from cribsheets.model import CardTotal
from cribsheets.problems import counted, signed
from cribsheets.rules import Rules
from cribsheets.scoring import Band, bands


def unreachable(total: CardTotal, rules: Rules, games_typed: bool) -> tuple[str, str] | None:
    """The figure to doubt, and why; None if the totals can be reached."""
    results = bands(total.game_to, rules)
    points, wins, games = total.points or 0, total.wins, total.games
    for name in ("points", "wins", "games", "plus"):
        if (getattr(total, name) or 0) < 0:
            return name, f"{total.player}'s {name} cannot be below 0."
    if wins is None:
        odd_only_by_skunks = points % 2 and all(band.points % 2 == 0 for band in results)
        if points == 1 or odd_only_by_skunks:
            return "points", f"No set of wins brings {counted(points, 'game point')}."
        return None
    assumed = (
        ""
        if games_typed or games is None
        else f" A night is taken to be {games} games; a Games column can say otherwise."
    )
    if games is not None and wins > games:
        return "wins", f"{total.player} cannot win {wins} of {counted(games, 'game')}.{assumed}"
    least, most = 2 * wins, results[-1].points * wins
    if not least <= points <= most:
        span = f"{least} to {most}" if least < most else least
        bring = "brings" if wins == 1 else "bring"
        return (
            "points",
            f"{counted(wins, 'win')} {bring} {span} game points, not {points}.",
        )
    low, high = _plus_range(points, wins, results)
    these = f"{counted(wins, 'win')} and {points} game points"
    if total.plus is not None:
        if not low <= total.plus <= high:
            return "plus", f"With {these}, plus lies between {low} and {high}, not at {total.plus}."
        low = high = total.plus
        these = f"{counted(wins, 'win')} and a plus of {total.plus}"
    if total.spread is None:
        return None
    if games is None:
        found = f"With {these}, the spread is at most {signed(high)}, not {signed(total.spread)}."
        return ("spread", found) if total.spread > high else None
    low, high = low - (games - wins) * total.game_to, high - (games - wins)
    if low <= total.spread <= high:
        return None
    return "spread", (
        f"With {these} in {counted(games, 'game')}, the spread lies between {signed(low)} and "
        f"{signed(high)}, not at {signed(total.spread)}.{assumed}"
    )


def _plus_range(points: int, wins: int, results: list[Band]) -> tuple[int, int]:
    """The least and the most that so many wins, worth so many points, can be won by."""
    game_to = results[0].highest_peg + 1
    extra = points - 2 * wins
    if results[-1].points == 2:
        return wins, wins * game_to
    if results[-1].points == 3:
        return wins + 30 * extra, 30 * wins + (game_to - 30) * extra
    # A double skunk is worth two extra: as many of them as there can be give the most.
    return wins + 30 * extra, 30 * wins + 91 * (extra // 2) + 30 * (extra % 2)
