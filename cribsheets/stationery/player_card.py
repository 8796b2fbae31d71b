"""The card that a player keeps through the night: blank, named, or with the draw filled in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cribsheets.core.rules import Rules
from cribsheets.core.scoring import Band, bands
from cribsheets.output.paper import Fitted, fitted
from cribsheets.stationery.house_rules import scoring_words
from cribsheets.stationery.layouts import headings
from cribsheets.stationery.pages import (
    INSIDE,
    NAME_PADDING,
    ROW_PADDING,
    Box,
    CardHeight,
    Order,
    Stationery,
    lay_out,
    pages_html,
    row_height,
    row_runs,
)

USUAL_GAMES = 8
_SMALLEST_NAME = 7
_SMALL_NAME = 9
_LARGEST_NAME = 12
_FIXED = 55
"""The height of all of a card but its rows: the head, the headings, the totals and the aid."""
_FIXED_IN_LARGE_PRINT = 82
_FIXED_WITH_A_SHORT_AID = 47
"""The same, with one line of small print in place of the ruler."""
_NAME_FIELD = 88
_NAME_FIELD_IN_LARGE_PRINT = 72
_DATE_FIELD = 38
_FIELD_HEIGHT = 8

_STREET = 30
"""The holes in one street of the board. A band is one street long, or two."""
_STEP = 5
_STEP_IN_LARGE_PRINT = 10

_PARTNERS_SHARE = 0.4
"""Of the width for names. The rest is for two opponents."""
_NARROWEST_PARTNER = 14
_FIGURE = 21
_FIGURE_BESIDE_THE_DRAW = 17
_FIGURE_IN_LARGE_PRINT = 23
_GIVEN_UP_FOR_PEGS = 2.5
"""How much narrower each figure's column is on a card that has one more."""
_LABEL_PADDING = 1.6


class _CardFoot(NamedTuple):
    indent: float
    totals: list[tuple[Fitted, float]]
    """Each total's label and width."""


class DrawnGame(NamedTuple):
    """Where the draw puts a player in one round. With no table, they sit out."""

    table: int | None
    seat: int | None = None
    opponent: str = ""
    partner: str = ""

    @property
    def names(self) -> dict[str, str]:
        """Whom to print, by the heading of their column."""
        names = {"Opponent": self.opponent, "Partner": self.partner}
        return {heading: name for heading, name in names.items() if name}


class Holder(NamedTuple):
    """Whose card it is. Whatever is left empty is written in by hand."""

    name: str = ""
    date: str = ""
    rounds: Sequence[DrawnGame | None] = ()
    """From game 1 on; None for a round that has not been drawn."""


class _PlayerCard(NamedTuple):
    name: Fitted
    date: Fitted
    rows: list[tuple[int, DrawnGame | None, dict[str, Fitted]]]
    """Each game's number, its draw, and the names to print."""


def player_cards(stationery: Stationery, order: Order) -> str:
    named = [Holder(name) for name in order.players]
    blank = [Holder() for _ in range(len(named), order.count or 0)]
    return player_cards_page(stationery, [*named, *blank], order.games, order.table_size)


def player_cards_page(
    stationery: Stationery,
    holders: Sequence[Holder],
    games: int | None = None,
    table_size: int = 2,
) -> str:
    """A card for each holder, or with none a page of blank ones.

    Games that one page cannot hold go on to a further card.
    """
    rules = stationery.rules
    drawn = [game for holder in holders for game in holder.rounds if game]
    has_partners = table_size == 4 or any(game.partner for game in drawn)
    boxes = _card_boxes(stationery, has_partners, is_drawn=bool(drawn))
    room = {box.heading: box.width - NAME_PADDING for box in boxes}
    games = max([games or 0, *(len(holder.rounds) for holder in holders)])
    games = games or rules.games_per_night or USUAL_GAMES
    least = _least_height(stationery, drawn, room, games)
    has_short_aid = least.fixed == _FIXED_WITH_A_SHORT_AID
    runs = row_runs(games, least.rows_a_page(stationery), len(holders) or 1)
    cards = [
        _card(stationery, holder, run, room, least.row)
        for holder in holders or [Holder()]
        for run in runs
    ]
    return pages_html(
        "player.html",
        "Score cards",
        stationery,
        lay_out(cards, stationery, least, len(runs[0]), fill=not holders),
        boxes=boxes,
        foot=_card_foot(stationery, boxes),
        ruler=_ruler(rules, stationery.large),
        short_aid=scoring_words(rules, rules.game_to) if has_short_aid else "",
    )


def _least_height(
    stationery: Stationery, drawn: Sequence[DrawnGame], room: Mapping[str, float], games: int
) -> CardHeight:
    """The height that a card needs. A drawn one is tightened if two can then share a page."""
    names = [(name, room[heading]) for game in drawn for heading, name in game.names.items()]
    fixed = _FIXED_IN_LARGE_PRINT if stationery.large else _FIXED
    usual = CardHeight(fixed, row_height(stationery, names, _SMALL_NAME))
    if stationery.large or not drawn:
        return usual
    tight_row = row_height(stationery, names, _SMALLEST_NAME)
    ways = (usual, CardHeight(fixed, tight_row), CardHeight(_FIXED_WITH_A_SHORT_AID, tight_row))
    return next((way for way in ways if way.cards_a_page(games, stationery) > 1), usual)


def _card(
    stationery: Stationery, holder: Holder, run: list[int], room: Mapping[str, float], row: float
) -> _PlayerCard:
    """The holder's card for a run of games, which are counted from 0, in rows of this height."""
    zoom = stationery.zoom
    rows = []
    for at in run:
        drawn = holder.rounds[at] if at < len(holder.rounds) else None
        names = {
            heading: fitted(name, room[heading], row - ROW_PADDING, _LARGEST_NAME * zoom)
            for heading, name in (drawn.names if drawn else {}).items()
        }
        rows.append((at + 1, drawn, names))
    number = stationery.numbers.get(holder.name)
    name = f"{holder.name} (no.\N{NO-BREAK SPACE}{number})" if number else holder.name
    name_field = _NAME_FIELD_IN_LARGE_PRINT if stationery.large else _NAME_FIELD
    name_field -= round(stationery.logo_width)
    return _PlayerCard(
        name=fitted(name, name_field, _FIELD_HEIGHT * zoom, size=16 * zoom),
        date=fitted(holder.date, _DATE_FIELD, _FIELD_HEIGHT * zoom, size=11 * zoom),
        rows=rows,
    )


def _ruler(rules: Rules, large: bool) -> list[tuple[Band, range]]:
    """Each band with the pegs to mark: about as many as the others, however long it is."""
    step = _STEP_IN_LARGE_PRINT if large else _STEP
    marked = []
    for band in bands(rules.game_to, rules):
        streets = (band.highest_peg - band.lowest_peg + 1) // _STREET
        marked.append((band, range(band.highest_peg, band.lowest_peg - 1, -step * streets)))
    return marked


def _card_boxes(stationery: Stationery, has_partners: bool, is_drawn: bool) -> list[Box]:
    """The columns, in the order of the sheet that the card is typed into."""
    typed = headings("cards", stationery.rules, but=("Date", "Player", "Seat", "Big hands", "Note"))
    order = ["Game", "Table", "Seat", *typed[1:]] if is_drawn else typed
    if has_partners:
        order.insert(order.index("Opponent") + 1, "Partner")
    if _has_pegs(stationery.rules):
        order.append("Pegs")
    # The draw prints the opponent's name, and its seats are not numbered through the room.
    if stationery.rules.has_tournament_cards and not is_drawn:
        order.insert(order.index("Opponent") + 1, "Opp. seat")
    order.append("Initials")

    boxes = {box.heading: box for box in _narrow_boxes(stationery, is_drawn)}
    spare = INSIDE - sum(boxes[heading].width for heading in order if heading in boxes)
    for_partner = max(spare * _PARTNERS_SHARE, _NARROWEST_PARTNER * stationery.zoom)
    boxes["Partner"] = Box("Partner", "", for_partner)
    boxes["Opponent"] = Box("Opponent", "", spare - for_partner if has_partners else spare)
    return [boxes[heading] for heading in order]


def _has_pegs(rules: Rules) -> bool:
    """Whether the card has a column for the player's own pegs."""
    return "pegs" in (*rules.night_order, *rules.season_order) and not rules.has_tournament_cards


def _narrow_boxes(stationery: Stationery, is_drawn: bool) -> list[Box]:
    """Every column that a card may have, but those for names."""
    large = stationery.large
    figure: float = _FIGURE_BESIDE_THE_DRAW if is_drawn else _FIGURE
    if large:
        figure = _FIGURE_IN_LARGE_PRINT
    if _has_pegs(stationery.rules):
        figure -= _GIVEN_UP_FOR_PEGS
    return [
        Box("Game", "", 16 if large else 12),
        Box("Table", "", 15 if large else 11),
        Box("Seat", "", 14 if large else 10),
        Box("Won", "or lost", figure),
        Box("Loser's score", "" if large or is_drawn else "(peg)", figure),
        Box("Game points", "", figure),
        Box("Spread", "+ or −", figure),
        Box("+", "spread won", figure + 4),
        Box("-", "spread lost", figure + 4),
        Box("Pegs", "your own", figure),
        Box("Opp. seat", "", 16 if large else 13),
        Box("Initials", "opponent’s", figure + 1),
    ]


def _card_foot(stationery: Stationery, boxes: Sequence[Box]) -> _CardFoot:
    """The totals, each as nearly as can be under the column that it adds up."""
    labels = headings("totals", stationery.rules, but=("Date", "Player", "Big hands", "Note"))
    columns, widths = [box.heading for box in boxes], [box.width for box in boxes]
    if stationery.rules.has_tournament_cards:
        labels.remove("Games")  # Tournament players count none: everyone plays them all.
        labels[labels.index("Spread")] = "Net spread"
        start = columns.index("Game points")
        points, plus, minus = widths[start : start + 3]
        widths[start:] = [points, plus, minus, minus]
    else:
        start = columns.index("Won")
        if widths[start] < _FIGURE_BESIDE_THE_DRAW:
            labels[labels.index("Game points")] = "Points"
    height, size = 3.5 * stationery.zoom, 8 * stationery.zoom
    totals = [
        (fitted(label, width - _LABEL_PADDING, height, size), width)
        for label, width in zip(labels, widths[start:], strict=False)
    ]
    return _CardFoot(sum(widths[:start]), totals)
