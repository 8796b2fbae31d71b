"""The card that a player keeps through the night: blank, named, or with the draw filled in."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cribsheets.core.rules import Rules
from cribsheets.core.scoring import Band, bands
from cribsheets.output.paper import Fitted, fitted, height_of
from cribsheets.stationery.house_rules import scoring_words
from cribsheets.stationery.layouts import headings
from cribsheets.stationery.pages import (
    HANDWRITING,
    INSIDE,
    NAME_PADDING,
    ROW_PADDING,
    Box,
    CardHeight,
    Order,
    Stationery,
    lay_out,
    pages_html,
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


class TotalBox(NamedTuple):
    label: Fitted
    width: float


class CardFoot(NamedTuple):
    indent: float
    totals: list[TotalBox]
    hands_first: bool
    """The box for big hands stands left of the totals, and not right."""


class RulerBand(NamedTuple):
    band: Band
    marks: list[tuple[int, int]]
    """Some of the band's pegs, each with its spread."""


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


class _GameRow(NamedTuple):
    game: int
    drawn: DrawnGame | None
    names: dict[str, Fitted]


class _PlayerCard(NamedTuple):
    name: Fitted
    date: Fitted
    rows: list[_GameRow]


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
    games = _games_a_card(stationery, holders, games)
    least = _least_height(stationery, drawn, boxes, games)
    has_short_aid = least.fixed == _FIXED_WITH_A_SHORT_AID
    runs = row_runs(games, least.rows_a_page(stationery), len(holders) or 1)
    cards = [
        _card(stationery, holder, run, _room_for_names(boxes), least.row)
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
        ruler=ruler(rules, stationery.large),
        short_aid=scoring_words(rules, rules.game_to) if has_short_aid else "",
    )


def _games_a_card(stationery: Stationery, holders: Sequence[Holder], asked: int | None) -> int:
    drawn = max((len(holder.rounds) for holder in holders), default=0)
    return max(asked or 0, drawn) or stationery.rules.games_per_night or USUAL_GAMES


def _room_for_names(boxes: Sequence[Box]) -> dict[str, float]:
    return {box.heading: box.width - NAME_PADDING for box in boxes}


def _least_height(
    stationery: Stationery, drawn: Sequence[DrawnGame], boxes: Sequence[Box], games: int
) -> CardHeight:
    """The height that a card needs. A drawn one is tightened if two can then share a page."""
    fixed = _FIXED_IN_LARGE_PRINT if stationery.large else _FIXED
    usual = CardHeight(fixed, _row_height(stationery, drawn, boxes, _SMALL_NAME))
    if stationery.large or not drawn:
        return usual
    tight_row = _row_height(stationery, drawn, boxes, _SMALLEST_NAME)
    ways = (usual, CardHeight(fixed, tight_row), CardHeight(_FIXED_WITH_A_SHORT_AID, tight_row))
    return next((way for way in ways if way.cards_a_page(games, stationery) > 1), usual)


def _row_height(
    stationery: Stationery, drawn: Sequence[DrawnGame], boxes: Sequence[Box], size: float
) -> float:
    """Tall enough to write in, and to hold the longest name in type of this size."""
    room = _room_for_names(boxes)
    for_names = [
        height_of(name, room[heading], size) + ROW_PADDING
        for game in drawn
        for heading, name in game.names.items()
    ]
    return max([HANDWRITING * stationery.zoom, *for_names])


def _card(
    stationery: Stationery,
    holder: Holder,
    run: Sequence[int],
    room: Mapping[str, float],
    row_height: float,
) -> _PlayerCard:
    """The holder's card for a run of games, which are counted from 0."""
    zoom = stationery.zoom
    rows = []
    for at in run:
        drawn = holder.rounds[at] if at < len(holder.rounds) else None
        names = {
            heading: fitted(name, room[heading], row_height - ROW_PADDING, _LARGEST_NAME * zoom)
            for heading, name in (drawn.names if drawn else {}).items()
        }
        rows.append(_GameRow(at + 1, drawn, names))
    name_field = _NAME_FIELD_IN_LARGE_PRINT if stationery.large else _NAME_FIELD
    name_field -= round(stationery.logo_width)
    return _PlayerCard(
        name=fitted(
            _with_number(holder.name, stationery), name_field, _FIELD_HEIGHT * zoom, size=16 * zoom
        ),
        date=fitted(holder.date, _DATE_FIELD, _FIELD_HEIGHT * zoom, size=11 * zoom),
        rows=rows,
    )


def _with_number(name: str, stationery: Stationery) -> str:
    number = stationery.numbers.get(name)
    return f"{name} (no.\N{NO-BREAK SPACE}{number})" if number else name


def ruler(rules: Rules, large: bool = False) -> list[RulerBand]:
    """Each band with about as many marks as the others, however long it is."""
    step = _STEP_IN_LARGE_PRINT if large else _STEP
    marked = []
    for band in bands(rules.game_to, rules):
        streets = (band.highest_peg - band.lowest_peg + 1) // _STREET
        pegs = range(band.highest_peg, band.lowest_peg - 1, -step * streets)
        marked.append(RulerBand(band, [(peg, rules.game_to - peg) for peg in pegs]))
    return marked


def _card_boxes(stationery: Stationery, has_partners: bool, is_drawn: bool) -> list[Box]:
    """The columns, in the order of the sheet that the card is typed into."""
    typed = headings("cards", stationery.rules, has_partners)
    after_game = typed[typed.index("Game") + 1 :]
    order = ["Game", "Table", "Seat"] if is_drawn else ["Game"]
    order += [heading for heading in after_game if heading not in ("Big hands", "Note")]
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


def _card_foot(stationery: Stationery, boxes: Sequence[Box]) -> CardFoot:
    """The totals, each as nearly as can be under the column that it adds up."""
    left_off = ("Date", "Player", "Big hands", "Note")
    labels = [h for h in headings("totals", stationery.rules) if h not in left_off]
    if stationery.rules.has_tournament_cards:
        return _tournament_foot(stationery, boxes, labels)
    start = [box.heading for box in boxes].index("Won")
    widths = [box.width for box in boxes[start:]]
    if widths[0] < _FIGURE_BESIDE_THE_DRAW:
        labels = ["Points" if label == "Game points" else label for label in labels]
    totals = _totals(stationery, labels, widths)
    return CardFoot(_width(boxes[:start]), totals, hands_first=True)


def _tournament_foot(stationery: Stationery, boxes: Sequence[Box], labels: list[str]) -> CardFoot:
    # Tournament players count no games: everyone plays them all.
    labels = ["Net spread" if label == "Spread" else label for label in labels if label != "Games"]
    start = [box.heading for box in boxes].index("Game points")
    points, plus, minus = (box.width for box in boxes[start : start + 3])
    totals = _totals(stationery, labels, [points, plus, minus, minus])
    return CardFoot(_width(boxes[:start]), totals, hands_first=False)


def _totals(stationery: Stationery, labels: list[str], widths: list[float]) -> list[TotalBox]:
    height, size = 3.5 * stationery.zoom, 8 * stationery.zoom
    return [
        TotalBox(fitted(label, width - _LABEL_PADDING, height, size), width)
        for label, width in zip(labels, widths, strict=False)
    ]


def _width(boxes: Sequence[Box]) -> float:
    return sum(box.width for box in boxes)


def player_cards(stationery: Stationery, order: Order) -> str:
    named = [Holder(name) for name in order.players]
    blank = [Holder() for _ in range(len(named), order.count or 0)]
    return player_cards_page(stationery, [*named, *blank], order.games, order.table_size)
