"""The house rules in plain sentences, for the rules sheet, the wall and the workbook."""

from collections.abc import Sequence

from cribsheets.problems import counted
from cribsheets.rules import MEASURES, Rules
from cribsheets.scoring import bands


def order_words(order: Sequence[str], rules: Rules) -> list[str]:
    limited = rules.min_night_points or rules.best_nights
    return [MEASURES["points" if m == "counted_points" and not limited else m] for m in order]


def night_order_words(order: Sequence[str]) -> list[str]:
    return [MEASURES["points" if m == "counted_points" else m] for m in order]


def scoring_words(rules: Rules, game_to: int) -> str:
    """`Game to 61: a win earns 2, a skunk (loser on 30 or under) 3.`"""
    win, *skunks = bands(game_to, rules)
    rest = [f"a {b.result.words} (loser on {b.highest_peg} or under) {b.points}" for b in skunks]
    return f"Game to {game_to}: a win earns {win.points}, {', '.join(rest)}."


def limit_words(rules: Rules) -> list[str]:
    """Which nights count towards the season, unless all do."""
    least, best = rules.min_night_points, rules.best_nights
    words = [f"A night of under {counted(least, 'game point')} counts 0."] if least else []
    if best:
        nights = f"best {best} nights count" if best > 1 else "best night counts"
        words.append(f"Only a player’s {nights}.")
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
    return [
        *limit_words(rules),
        "Players still level share the place, unless the organizer’s pick settles it.",
        "Everyone who played a game gets a place, except guests.",
    ]


def measure_words(rules: Rules) -> list[str]:
    """What the less obvious measures mean, if this club uses them."""
    meanings = {
        "plus": "Plus is the sum of the spreads of the games won.",
        "pegs": "Pegs is the sum of all that a player pegged.",
        "head_to_head": "Head to head goes to whoever won more of the games between them.",
    }
    used = {*rules.night_order, *rules.season_order}
    return [words for measure, words in meanings.items() if measure in used]
