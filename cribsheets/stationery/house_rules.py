"""The house rules in plain sentences, for the rules sheet, the wall and the workbook."""

from collections.abc import Sequence

from cribsheets.core.measures import BY_KEY, on_a_night
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import bands, limits_nights
from cribsheets.core.wording import counted, listed


def order_words(order: Sequence[str], rules: Rules) -> list[str]:
    """The words for a season's measures. Points are "counted" only where some may not count."""
    if limits_nights(rules) or rules.points_name:
        return [rules.measure(key).words for key in order]
    return night_order_words(order)


def night_order_words(order: Sequence[str]) -> list[str]:
    """The words for a night's measures."""
    return [BY_KEY[key].words for key in on_a_night(order)]


def scoring_words(rules: Rules, game_to: int) -> str:
    """`Game to 61: a win earns 2, a skunk (loser on 30 or under) 3.`"""
    win, *skunks = bands(game_to, rules)
    rest = [f"a {b.result.words} (loser on {b.highest_peg} or under) {b.points}" for b in skunks]
    return f"Game to {game_to}: a win earns {win.points}, {', '.join(rest)}."


def limit_words(rules: Rules) -> list[str]:
    """Which nights count towards the season, unless all do."""
    words = []
    if rules.min_night_points:
        words.append(f"A night of under {counted(rules.min_night_points, 'game point')} counts 0.")
    if rules.best_nights:
        words.append(f"Only a player’s {_best_nights_count(rules.best_nights)}.")
    return words


def game_words(rules: Rules) -> list[str]:
    end = rules.game_to
    words = [
        "The loser gets no game points.",
        f"Spread is {end} less the loser’s peg: plus for the winner, minus for the loser.",
        "Partners each take their side’s whole result.",
        "With three players, the higher losing peg decides a skunk, and the winner’s spread is "
        "the two losers’ added together.",
        "A round sat out or a game left unfinished adds nothing.",
        f"A forfeit is a plain win, with a spread of {rules.forfeit_spread}.",
    ]
    if rules.skunks == "bragging":
        words.insert(0, "Skunks are for bragging: they are tallied, but earn nothing extra.")
    if rules.games_per_night:
        words.append(f"A night is {counted(rules.games_per_night, 'game')}.")
    if rules.big_hands:
        words.append("Big hands are 24, 28 and 29. Note each one, with who held it.")
    return words


def night_words(rules: Rules) -> list[str]:
    half = "A place needs at least half as many games as the night’s busiest player."
    return [
        "Players still level share the place, unless one more game (a playoff) or the "
        "organizer’s pick settles it.",
        half if rules.half_games_rule else "Everyone who played a game gets a place.",
    ]


def season_words(rules: Rules) -> list[str]:
    words = limit_words(rules)
    words.append("Players still level share the place, unless the organizer’s pick settles it.")
    least = {"game": rules.min_games, "night": rules.min_nights}
    if needed := [counted(number, what) for what, number in least.items() if number]:
        words.append(f"A place needs at least {listed(needed)}. Guests get none.")
    else:
        words.append("Everyone who played a game gets a place, except guests.")
    if rules.period_nights:
        words.append(f"A period is {counted(rules.period_nights, 'night')}.")
    if rules.period_best_nights:
        words.append(f"In a period, a player’s {_best_nights_count(rules.period_best_nights)}.")
    return words


def measure_words(rules: Rules) -> list[str]:
    """What the less obvious measures mean, if this club uses them."""
    used = {*rules.night_order, *rules.season_order}
    words = [measure.meaning for key, measure in BY_KEY.items() if key in used and measure.meaning]
    if rules.points_name and "counted_points" in rules.season_order:
        name = rules.measure("counted_points").heading
        words.insert(0, f"“{name}” means the game points that count towards the season.")
    return words


def _best_nights_count(nights: int) -> str:
    return f"best {nights} nights count" if nights > 1 else "best night counts"
