"""Which of a ranking's figures each output shows, in what order, and how they are written."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from cribsheets.core.measures import HEAD_TO_HEAD, Measure
from cribsheets.output.table import SIGNED, Format
from cribsheets.standings.ranking import Ranking, Standing

PartlyKnown = Mapping[str, Mapping[str, int | Fraction]]
"""By player and measure, each figure that only some of a season's nights give."""

PARTIAL_MARK = "†"
_MOST_ON_A_PHONE = 4
_MOST_ON_THE_SCOREBOARD = 3
_KINDS_OF_POINTS = ("points", "counted_points")


class Figure(NamedTuple):
    """One measure down the rows of a ranking."""

    measure: Measure
    format: Format
    values: list[int | Fraction | None]
    mark: str
    """What follows its heading, if some of the values cover only the nights that give them."""


def known_figures(
    ranking: Ranking, keys: Iterable[str], partly_known: PartlyKnown | None = None
) -> list[Figure]:
    """Each of these measures down the rows, less any that is unknown for all who played."""
    # Someone who only sat out has a 0 for everything, which is no reason for a column.
    played = [at for at, row in enumerate(ranking.rows) if row.totals.games != 0]
    decimals = ranking.decimals_to_read
    figures = []
    for key in dict.fromkeys(keys):
        if key == HEAD_TO_HEAD:
            continue
        measure = ranking.measure(key)
        whole = values = [measure.value(row.totals) for row in ranking.rows]
        if partly_known:
            values = [
                partly_known.get(row.players[0], {}).get(key) if value is None else value
                for row, value in zip(ranking.rows, whole, strict=True)
            ]
        if any(values[at] is not None for at in played or range(len(values))):
            mark = "" if values == whole else PARTIAL_MARK
            figures.append(Figure(measure, measure_format(measure, decimals), values, mark))
    return figures


@cache
def measure_format(measure: Measure, decimals: int) -> Format:
    """How a measure's values are written, given the decimals that averages need."""
    in_excel = SIGNED.in_excel if measure.is_signed else "General"
    if measure.average_of:
        digits = "0." + "0" * decimals + ("%" if measure.is_percentage else "")
        in_excel = f"+{digits};-{digits};{digits}" if measure.is_signed else digits
    return Format(write=partial(measure.written, decimals=decimals), in_excel=in_excel)


def figure(ranking: Ranking, row: Standing, key: str, minus: str = "-") -> str:
    """A row's value of a measure as text; empty if it is unknown."""
    measure = ranking.measure(key)
    value = measure.value(row.totals)
    if value is None:
        return ""
    return measure.written(value, ranking.decimals_to_read).replace("-", minus)


def place_text(row: Standing) -> str:
    """`3`, or `3=` for a shared place. Empty for someone listed apart."""
    if row.place is None:
        return ""
    return f"{row.place}=" if row.shared else str(row.place)


def points_shown(ranking: Ranking) -> list[str]:
    """The kinds of game points that have a column. Where all points count, one column serves."""
    if ranking.is_limited:
        return ["counted_points", "points"]
    has_own_name = bool(ranking.points_name) and "counted_points" in ranking.order
    return ["counted_points" if has_own_name else "points"]


def as_shown(ranking: Ranking, keys: Iterable[str]) -> list[str]:
    """The measures by the keys of the columns that show them, without repeats."""
    points = points_shown(ranking)
    shown = (points[0] if key in _KINDS_OF_POINTS and key not in points else key for key in keys)
    return list(dict.fromkeys(shown))


def order_shown(ranking: Ranking) -> list[str]:
    """What the ranking went by."""
    return as_shown(ranking, (measure.key for measure in ranking.went_by))


def ranked_on(ranking: Ranking, is_for_her: bool = False) -> str:
    """`Ranked on game points, then wins.` Empty where nobody has a place."""
    order = order_shown(ranking)
    if not order:
        return ""
    sentence = f"Ranked on {', then '.join(ranking.measure(key).words for key in order)}."
    wanted = as_shown(ranking, ranking.wanted)[0]
    # To members, game points in place of their average need no excuse.
    is_as_usual = wanted == "points_per_game" and order[0] in _KINDS_OF_POINTS
    if wanted in order or (is_as_usual and not is_for_her):
        return sentence
    lacking = "average" if wanted == "points_per_game" else ranking.measure(wanted).words
    return f"{sentence} The sheets do not give everyone’s {lacking}."


def for_terminal(ranking: Ranking, with_nights: bool) -> list[str]:
    usual = [*_attendance(with_nights), *points_shown(ranking), "points_per_game", "spread"]
    return [*usual, *order_shown(ranking)]


def for_page(ranking: Ranking, with_nights: bool) -> list[str]:
    """The figure that the ranking goes by, then the kinds of game points, then the rest."""
    order = order_shown(ranking)
    usual = [*points_shown(ranking), "points_per_game", *_attendance(with_nights), "spread"]
    return [*order[:1], *usual, *order]


def in_brief(ranking: Ranking) -> list[str]:
    """The game points, and whatever else decides a place."""
    order = order_shown(ranking)
    return [*order[:1], points_shown(ranking)[0], *order]


def without_idle_average(ranking: Ranking, keys: Iterable[str]) -> list[str]:
    """The keys, less the average where it decides no place."""
    return [key for key in keys if key != "points_per_game" or key in ranking.order]


def for_workbook(ranking: Ranking, with_nights: bool) -> list[str]:
    """Every usual figure, in the same order from week to week, and then any other that ranks."""
    usual = [*points_shown(ranking), "points_per_game", *_attendance(with_nights)]
    usual += ["losses", "spread", "plus", "skunks_given", "skunks_taken"]
    return [*usual, *order_shown(ranking)]


def for_a_phone(ranking: Ranking) -> list[str]:
    """What the ranking goes by first, then the usual figures, less any that nobody has."""
    order = order_shown(ranking)
    wanted = as_shown(ranking, [*order[:1], "points", "points_per_game", *order, "wins", "spread"])
    if wanted[0] == "counted_points" and "points" in wanted:
        wanted.remove("points")
    return [one.measure.key for one in known_figures(ranking, wanted)][:_MOST_ON_A_PHONE]


def for_scoreboard(ranking: Ranking) -> list[str]:
    """The games, and the first few figures that decide a place, less any that nobody has."""
    deciding = [key for key in ranking.order if key != HEAD_TO_HEAD][:_MOST_ON_THE_SCOREBOARD]
    return [one.measure.key for one in known_figures(ranking, ["games", *deciding])]


def for_filled_card(ranking: Ranking) -> list[str]:
    """The foot of a card, which ends as the card's own columns do."""
    last = ["points", "spread"]
    said = (*last, *_KINDS_OF_POINTS, HEAD_TO_HEAD)
    others = [key for key in order_shown(ranking) if key not in said]
    return ["games", "wins", "points_per_game", *others, *last]


def _attendance(with_nights: bool) -> list[str]:
    return ["nights", "games", "wins"] if with_nights else ["games", "wins"]
