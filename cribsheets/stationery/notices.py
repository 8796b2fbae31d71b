"""Paper that holds no scores: the house rules and prizes, a sign-up sheet, and table signs."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from cribsheets.core.scoring import bands
from cribsheets.money.pool_rules import PoolWords
from cribsheets.output.paper import height_of, in_runs
from cribsheets.stationery import house_rules
from cribsheets.stationery.pages import (
    INSIDE,
    NAME_PADDING,
    Box,
    Order,
    Stationery,
    name_rows,
    one_a_page,
    pages_html,
)

_LARGEST_TYPE = 14.0
_LARGEST_TYPE_IN_LARGE_PRINT = 18.0
_TYPE_STEP = 0.5
_MASTHEAD = 16
_TITLES_A_POINT = 5.4
"""The height of the titles and the table of results, for each point of the type's size."""
_TITLE_A_POINT = 1.4
_GAP_A_POINT = 0.1
_POOLS_A_PAGE = 4

_NAME_WIDTH = 96
_ANSWER_WIDTH = 26
_PADDING = 7
_HEAD = 29
"""The masthead, the title and the column headings, in ordinary print."""

USUAL_TABLES = 8
_LARGEST_DIGITS = 300
_POINTS_ACROSS = 860
"""The sizes of a number's digits, added up, that the page's width can hold."""


class _RulesPage(NamedTuple):
    game: list[str]
    rankings: list[tuple[str, list[str], list[str]]]
    """Each one's heading, measures and sentences."""
    footnote: str
    size: float


class _PrizesPage(NamedTuple):
    pools: Sequence[PoolWords]
    size: float


def rules_sheet(stationery: Stationery, order: Order) -> str:
    prizes = [_prizes(pools, stationery) for pools in in_runs(stationery.pools(), _POOLS_A_PAGE)]
    pages = one_a_page([_rules(stationery), *prizes] * (order.count or 1), stationery)
    results = bands(stationery.rules.game_to, stationery.rules)
    return pages_html("rules.html", "House rules", stationery, pages, bands=results)


def _rules(stationery: Stationery) -> _RulesPage:
    rules = stationery.rules
    game = house_rules.game_words(rules)
    night = house_rules.night_order_words(rules.night_order)
    season = house_rules.order_words(rules.season_order, rules)
    rankings = [
        ("Ranking a night", night, house_rules.night_words(rules)),
        ("Ranking the season", season, house_rules.season_words(rules)),
    ]
    footnote = " ".join(
        ["Each measure parts those still level.", *house_rules.measure_words(rules)]
    )

    def height(size: float) -> float:
        across = _height_of_all([*game, footnote], INSIDE, size)
        halves = (_height_of_all(order + rest, INSIDE / 2, size) for _, order, rest in rankings)
        return _MASTHEAD + size * _TITLES_A_POINT + across + max(halves)

    return _RulesPage(game, rankings, footnote, _largest_type(height, stationery))


def _prizes(pools: Sequence[PoolWords], stationery: Stationery) -> _PrizesPage:
    # A pool's name takes the room of two lines.
    lines = [line for pool in pools for line in (pool.name, "", *pool.sentences)]

    def height(size: float) -> float:
        return _MASTHEAD + size * _TITLE_A_POINT + _height_of_all(lines, INSIDE, size)

    return _PrizesPage(pools, _largest_type(height, stationery))


def _largest_type(height: Callable[[float], float], stationery: Stationery) -> float:
    """The largest size at which it all stays on one page."""
    size = _LARGEST_TYPE_IN_LARGE_PRINT if stationery.large else _LARGEST_TYPE
    while height(size) > stationery.page_height:
        size -= _TYPE_STEP
    return size


def _height_of_all(texts: Sequence[str], width: float, size: float) -> float:
    return sum(height_of(text, width, size) + size * _GAP_A_POINT for text in texts)


def sign_up_sheet(stationery: Stationery, order: Order) -> str:
    answer_width = _ANSWER_WIDTH * stationery.zoom
    boxes = [
        Box("Name", "", _NAME_WIDTH),
        Box("Coming?", "", answer_width),
        Box("Note", "", INSIDE - _NAME_WIDTH - answer_width),
    ]
    pages = name_rows(
        stationery,
        order.players,
        width=_NAME_WIDTH - NAME_PADDING,
        fixed=_PADDING + _HEAD * stationery.zoom,
        rows=order.games,
        copies=order.count or 1,
    )
    return pages_html("signup.html", "Who is coming?", stationery, pages, boxes=boxes)


def table_signs(stationery: Stationery, order: Order) -> str:
    tables = order.count or order.tables or USUAL_TABLES
    return signs_page(stationery, dict.fromkeys(range(1, tables + 1), ""))


def signs_page(stationery: Stationery, codes: Mapping[int, str], evening: str = "") -> str:
    """A sign for each of these tables, with the picture of its QR code if it has one."""
    signs = [
        (number, min(_LARGEST_DIGITS, _POINTS_ACROSS // len(str(number))), code, evening)
        for number, code in codes.items()
    ]
    return pages_html("signs.html", "Table signs", stationery, one_a_page(signs, stationery))
