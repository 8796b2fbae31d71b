"""Which of a ranking's figures each output shows, and in what order."""

from collections.abc import Sequence

from cribsheets.report.figures import figure, is_limited, with_measures
from cribsheets.report.race import limits_nights
from cribsheets.rules import Rules
from cribsheets.standings.ranking import Ranking, Standing

_MOST_ON_A_PHONE = 4
_MOST_ON_THE_SCOREBOARD = 3


def order_shown(ranking: Ranking) -> list[str]:
    """The ranking's measures, with plain game points for counted ones where all of them count."""
    return _as_shown(ranking, ranking.order)


def for_terminal(ranking: Ranking, is_season: bool) -> list[str]:
    usual = _attendance(is_season)
    if is_limited(ranking):
        usual.append("counted_points")
    return with_measures([*usual, "points", "points_per_game", "spread"], ranking.order)


def for_page(ranking: Ranking, is_season: bool) -> list[str]:
    """The kinds of game points first, led by the one that the ranking goes by."""
    points = ["points", "points_per_game"]
    if is_limited(ranking):
        points.insert(0, "counted_points")
    if ranking.order[0] == "points_per_game":
        points.reverse()
    return with_measures([*points, *_attendance(is_season), "spread"], order_shown(ranking))


def for_email(ranking: Ranking, rows: Sequence[Standing]) -> list[str]:
    """What the ranking goes by first, then the usual figures, less any that these rows lack."""
    wanted = [ranking.order[0], "points", "points_per_game", *ranking.order[1:], "wins", "spread"]
    wanted = _as_shown(ranking, wanted)
    if wanted[0] == "counted_points":
        wanted.remove("points")
    known = [
        name
        for name in dict.fromkeys(wanted)
        if name != "head_to_head" and any(figure(ranking, row, name) for row in rows)
    ]
    return known[:_MOST_ON_A_PHONE]


def for_scoreboard(ranking: Ranking) -> list[str]:
    """The games, and the first few figures that decide a place, less any that nobody has."""
    deciding = [name for name in ranking.order if name != "head_to_head"]
    wanted = ["games", *deciding[:_MOST_ON_THE_SCOREBOARD]]
    return [name for name in wanted if any(figure(ranking, row, name) for row in ranking.rows)]


def for_workbook(rules: Rules, is_season: bool) -> list[str]:
    """Every usual figure, known or not, so that the columns stay put from week to week."""
    usual = ["points", "points_per_game", *_attendance(is_season)]
    usual += ["losses", "spread", "plus", "skunks_given", "skunks_taken"]
    if is_season and limits_nights(rules):
        usual.insert(0, "counted_points")
    return with_measures(usual, rules.season_order if is_season else rules.night_order)


def _attendance(is_season: bool) -> list[str]:
    return ["nights", "games", "wins"] if is_season else ["games", "wins"]


def _as_shown(ranking: Ranking, names: Sequence[str]) -> list[str]:
    if is_limited(ranking):
        return list(names)
    return ["points" if name == "counted_points" else name for name in names]
