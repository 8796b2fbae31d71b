"""`player`: the card that a player keeps through the night, blank or with a name on it."""

from cribsheets.stationery.kinds import kind
from cribsheets.stationery.kinds.kind import CardKind, Order
from cribsheets.stationery.pages import Stationery
from cribsheets.stationery.player_card import USUAL_GAMES, Holder, player_cards_page


def _page(stationery: Stationery, order: Order) -> str:
    named = [Holder(name) for name in order.players]
    blank = [Holder() for _ in range(len(named), order.count or 0)]
    return player_cards_page(stationery, [*named, *blank], order.games, order.table_size)


KIND = CardKind(
    name="player",
    title="Score cards",
    about="a card for each player to keep through the night",
    file_name="player-cards.html",
    options=(
        kind.players_option("Print a member's name on each card"),
        kind.count_option("How many cards", "one for each name, or a page of blank ones"),
        kind.games_option("Games on each card", f"a night's games, or {USUAL_GAMES}"),
        kind.TABLE_SIZE,
        kind.LARGE,
    ),
    page=_page,
    layout="cards",
    is_one_each=True,
)
