"""Every kind of blank paper, and what can be asked of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from cribsheets.stationery.notices import USUAL_TABLES, rules_sheet, sign_up_sheet, table_signs
from cribsheets.stationery.pages import MAX_CARDS, Order, Stationery
from cribsheets.stationery.player_card import USUAL_GAMES, player_cards
from cribsheets.stationery.score_sheets import (
    MOST_NAMES_ACROSS,
    SLIP_GAMES,
    names_sheet,
    night_sheet,
    table_slips,
    tally_sheet,
)

MAX_ROWS = 5000


class CardOption(NamedTuple):
    """One part of an `Order` that matters to a kind of card, as a form would ask for it."""

    name: str
    """The field of `Order`."""
    holds: Literal["number", "choice", "tick", "names"]
    label: str
    if_blank: str = ""
    """What you get without it."""
    limits: tuple[int, int] | None = None
    """A number's lowest and highest."""
    choices: tuple[tuple[int, str], ...] = ()
    """Each value with its words, the usual one first."""


@dataclass(frozen=True)
class CardKind:
    name: str
    title: str
    about: str
    """What it is, in a few words."""
    file_name: str
    options: tuple[CardOption, ...]
    page: Callable[[Stationery, Order], str]
    """Makes the web page."""
    layout: str | None = None
    """The layout of the sheet that it is typed into, if it holds results."""
    is_one_each: bool = False
    """Each player who is named gets a card of their own."""
    most_names: int = MAX_CARDS


_count_option = partial(CardOption, "count", "number", limits=(1, MAX_CARDS))
_games_option = partial(CardOption, "games", "number", limits=(1, MAX_ROWS))
_players_option = partial(CardOption, "players", "names")
TABLE_SIZE = CardOption(
    "table_size",
    "choice",
    "Players at a table",
    choices=((2, "Two"), (3, "Three"), (4, "Four, as partners")),
)
_LARGE = CardOption("large", "tick", "Large print")

_KINDS = (
    CardKind(
        name="player",
        title="Score cards",
        about="a card for each player to keep through the night",
        file_name="player-cards.html",
        options=(
            _players_option("Print a member's name on each card"),
            _count_option("How many cards", "one for each name, or a page of blank ones"),
            _games_option("Games on each card", f"a night's games, or {USUAL_GAMES}"),
            TABLE_SIZE,
            _LARGE,
        ),
        page=player_cards,
        layout="cards",
        is_one_each=True,
    ),
    CardKind(
        name="table",
        title="Table slips",
        about="a slip for one table: who won, and the loser's peg",
        file_name="table-slips.html",
        options=(
            _players_option("Enough for all the members"),
            _count_option("How many slips", "one for each table, or a page of them"),
            _games_option("Games on each slip", f"a night's games, or {SLIP_GAMES}"),
            TABLE_SIZE,
            _LARGE,
        ),
        page=table_slips,
        layout="games",
    ),
    CardKind(
        name="night",
        title="The night's sheet",
        about="one sheet for the whole room's games",
        file_name="night-sheet.html",
        options=(
            _count_option("How many copies", "one"),
            _games_option("Games on the sheet", "as many as a page holds"),
            TABLE_SIZE,
            _LARGE,
        ),
        page=night_sheet,
        layout="games",
    ),
    CardKind(
        name="tally",
        title="Tally sheet",
        about="one sheet: a row for each player, a column for each game",
        file_name="tally-sheet.html",
        options=(
            _players_option("Print the members' names down it"),
            _count_option("How many copies", "one"),
            _games_option("Games across it", f"a night's games, or {USUAL_GAMES}"),
            _LARGE,
        ),
        page=tally_sheet,
        layout="tally",
    ),
    CardKind(
        name="names",
        title="Score sheet for a small group",
        about="one sheet: a row for each game, a column for each player",
        file_name="names-sheet.html",
        options=(
            _players_option(f"Print the members' names across it (up to {MOST_NAMES_ACROSS})"),
            _count_option("How many copies", "one"),
            _games_option("Games on the sheet", "as many as a page holds"),
            _LARGE,
        ),
        page=names_sheet,
        layout="names",
        most_names=MOST_NAMES_ACROSS,
    ),
    CardKind(
        name="signup",
        title="Sign-up sheet",
        about="who is coming next time",
        file_name="signup-sheet.html",
        options=(
            _players_option("Print the members' names down it"),
            _count_option("How many copies", "one"),
            _games_option("Lines on the sheet", "enough to fill its last page"),
            _LARGE,
        ),
        page=sign_up_sheet,
    ),
    CardKind(
        name="signs",
        title="Table signs",
        about="table numbers, to fold and stand up",
        file_name="table-signs.html",
        options=(_count_option("How many tables", str(USUAL_TABLES)),),
        page=table_signs,
    ),
    CardKind(
        name="rules",
        title="House rules",
        about="the house rules and the ranking on one page",
        file_name="house-rules.html",
        options=(_count_option("How many copies", "one"), _LARGE),
        page=rules_sheet,
    ),
)
KINDS = {kind.name: kind for kind in _KINDS}
"""By name, in the order in which they are offered."""
