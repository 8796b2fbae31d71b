"""The best-nights rule: which of a player's nights count towards the season."""

from collections.abc import Iterable, Mapping

from cribsheets.rules import Rules


def counting_nights(points: Mapping[int, int], rules: Rules) -> set[int]:
    """The nights that count, given the game points of each. Of equal nights, the earlier does."""
    enough = [night for night in points if points[night] >= rules.min_night_points]
    best_first = sorted(enough, key=lambda night: -points[night])
    return set(best_first[: rules.best_nights])


def counted_points(nights: Iterable[int], rules: Rules) -> int:
    """What a player's nights, in game points, count for in the season."""
    points = dict(enumerate(nights))
    return sum(points[night] for night in counting_nights(points, rules))
