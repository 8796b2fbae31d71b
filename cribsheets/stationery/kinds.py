"""Every kind of blank paper. To add a kind, write its function and template, and list it."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any, NamedTuple

from cribsheets.output.html import render_page
from cribsheets.output.paper import (
    HANDWRITING,
    INSIDE,
    Box,
    Fitted,
    Pages,
    Stationery,
    fitted,
    height_of,
    lay_out,
    row_runs,
)
from cribsheets.scoring import bands
from cribsheets.stationery import rule_words
from cribsheets.stationery.columns import THIRD_PLAYER, headings
from cribsheets.stationery.player_card import Holder, player_cards_page

_SLIP_GAMES = 4
_USUAL_TABLES = 8
_SPARE_LINES = 4


class Order(NamedTuple):
    """What was asked for. None leaves the number to the kind of card."""

    copies: int | None = None
    games: int | None = None
    players: Sequence[str] = ()
    table_size: int = 2

    @property
    def tables(self) -> int:
        """How many the players fill: 0 if they are not known."""
        return ceil(len(self.players) / self.table_size)


def player_cards(stationery: Stationery, order: Order) -> str:
    holders = [Holder(name) for name in order.players]
    holders += [Holder()] * ((order.copies or 0) - len(holders))
    return player_cards_page(stationery, holders, order.games, order.table_size)


def table_slips(stationery: Stationery, order: Order) -> str:
    games = order.games or stationery.rules.games_per_night or _SLIP_GAMES
    return _games_page(stationery, order.table_size, games, order.copies or order.tables, True)


def night_sheet(stationery: Stationery, order: Order) -> str:
    games = order.games or order.tables * (stationery.rules.games_per_night or 0)
    return _games_page(stationery, order.table_size, games, order.copies or 1, False)


def signup_sheet(stationery: Stationery, order: Order) -> str:
    zoom, copies = stationery.zoom, order.copies or 1
    boxes = [Box("Name", "", 96), Box("Coming?", "", 26 * zoom), Box("Note", "", 88 - 26 * zoom)]
    tallest = max((height_of(name, 93, 9 * zoom) + 0.6 for name in order.players), default=0)
    fixed, row = 7 + 29 * zoom, max(HANDWRITING * zoom, tallest)
    most = stationery.rows_a_page(fixed, row)
    whole_pages = most * ceil((len(order.players) + _SPARE_LINES) / most)
    runs = row_runs(max(order.games or whole_pages, len(order.players)), most, copies)
    names = [fitted(name, 93, row - 0.6, 14 * zoom) for name in order.players]
    cards = [[names[at] if at < len(names) else Fitted("", 10) for at in run] for run in runs]
    pages = lay_out(cards * copies, stationery, fixed, len(runs[0]), row, fill=False)
    return _page("signup", "Who is coming?", stationery, pages, boxes=boxes)


def table_signs(stationery: Stationery, order: Order) -> str:
    numbers = [str(table + 1) for table in range(order.copies or order.tables or _USUAL_TABLES)]
    signs = [Fitted(number, min(300, 860 // len(number))) for number in numbers]
    return _page("signs", "Table signs", stationery, _one_a_page(signs, stationery))


def rules_sheet(stationery: Stationery, order: Order) -> str:
    rules = stationery.rules
    game = rule_words.game_words(rules)
    night = rule_words.night_order_words(rules.night_order), rule_words.night_words(rules)
    season = rule_words.order_words(rules.season_order, rules), rule_words.season_words(rules)
    footnote = " ".join(["Each measure parts those still level.", *rule_words.measure_words(rules)])

    def height(size: float) -> float:
        def of(texts: Sequence[str], width: float) -> float:
            return sum(height_of(text, width, size) + size * 0.1 for text in texts)

        orders = max(of([*measures, *words], 92) for measures, words in (night, season))
        # The titles and the table of results grow with the type; the masthead does not.
        return 16 + size * 5.4 + of([*game, footnote], INSIDE) + orders

    sizes = (half / 2 for half in range(36 if stationery.large else 28, 0, -1))
    return _page(
        "rules",
        "House rules",
        stationery,
        _one_a_page([None] * (order.copies or 1), stationery),
        size=next(size for size in sizes if height(size) <= stationery.page_height),
        bands=bands(rules.game_to, rules),
        game=game,
        orders=[("Ranking a night", *night), ("Ranking the season", *season)],
        footnote=footnote,
    )


KINDS: dict[str, tuple[str, Callable[[Stationery, Order], str]]] = {
    "player": ("player-cards.html", player_cards),
    "table": ("table-slips.html", table_slips),
    "night": ("night-sheet.html", night_sheet),
    "signup": ("signup-sheet.html", signup_sheet),
    "signs": ("table-signs.html", table_signs),
    "rules": ("house-rules.html", rules_sheet),
}
"""Each kind's usual file name, and what draws it."""


def _games_page(stationery: Stationery, seats: int, games: int, copies: int, is_slip: bool) -> str:
    """With no `games`, as many rows as a page holds; with no `copies`, as many cards."""
    rules = stationery.rules
    how = "Write where the losing peg stopped, or “unfinished” if nobody went out."
    how += " The higher of the two decides a skunk." * (seats == 3)
    small_print = [how, rule_words.scoring_words(rules, rules.game_to)]
    fixed = 7 + 27 * stationery.zoom
    fixed += sum(height_of(line, INSIDE, 9 * stationery.zoom) for line in small_print)
    row = (2 * HANDWRITING if seats == 4 else 9.5) * stationery.zoom
    most = stationery.rows_a_page(fixed, row)
    runs = row_runs(games or most, most, copies or 1)
    pages = lay_out(runs * (copies or 1), stationery, fixed, len(runs[0]), row, fill=not copies)
    what = "Table slip" if is_slip else "Tonight’s games"
    boxes = _game_boxes(stationery, seats, is_slip)
    shown = {"what": what, "is_slip": is_slip, "boxes": boxes, "small_print": small_print}
    return _page("games", what, stationery, pages, **shown)


def _game_boxes(stationery: Stationery, seats: int, is_slip: bool) -> list[Box]:
    left_off = {"Date", "Note", *["Table"] * is_slip, *(THIRD_PLAYER if seats != 3 else ())}
    order = [h for h in headings("games", stationery.rules) if h not in left_off]
    widths = {"Round": 13, "Table": 12, "Loser's score": 15, "Third's score": 15}
    widths["Big hands"] = 14 if seats == 3 and stationery.large else 22
    if seats != 3 and not stationery.large:
        widths |= {"Loser's score": 20, "Big hands": 32}
    narrow = {h: width * stationery.zoom for h, width in widths.items() if h in order}
    name = (INSIDE - sum(narrow.values())) / (len(order) - len(narrow))
    hints = {"Big hands": "who, and what"} if widths["Big hands"] > 20 else {}
    return [
        Box(f"{heading}s", "both partners", name)
        if seats == 4 and heading not in narrow
        else Box(heading, hints.get(heading, ""), narrow.get(heading, name))
        for heading in order
    ]


def _one_a_page(cards: Sequence[Any], stationery: Stationery) -> Pages[Any]:
    return Pages([[card] for card in cards], stationery.page_height, 0)


def _page(kind: str, title: str, stationery: Stationery, pages: Pages[Any], **shown: Any) -> str:
    shown |= {"title": title, "paper": stationery.paper, "stationery": stationery, "pages": pages}
    return render_page(f"stationery/{kind}.html", **shown)
