"""What a kind of card is, and what can be asked of one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from cribsheets.stationery.pages import MAX_CARDS, Stationery

MAX_ROWS = 5000


@dataclass(frozen=True)
class Order:
    """What was asked for. None leaves the number to the kind of card."""

    count: int | None = None
    games: int | None = None
    players: Sequence[str] = ()
    table_size: int = 2
    large: bool = False

    @property
    def tables(self) -> int:
        """How many the players fill: 0 if they are not known."""
        return ceil(len(self.players) / self.table_size)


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


def count_option(label: str, if_blank: str) -> CardOption:
    return CardOption("count", "number", label, if_blank, limits=(1, MAX_CARDS))


def games_option(label: str, if_blank: str) -> CardOption:
    return CardOption("games", "number", label, if_blank, limits=(1, MAX_ROWS))


def players_option(label: str) -> CardOption:
    return CardOption("players", "names", label)


TABLE_SIZE = CardOption(
    "table_size",
    "choice",
    "Players at a table",
    choices=((2, "Two"), (3, "Three"), (4, "Four, as partners")),
)
LARGE = CardOption("large", "tick", "Large print")
