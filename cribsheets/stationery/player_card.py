"""The card that a player keeps through the night: blank, named, or with the draw filled in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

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
from cribsheets.stationery.columns import headings
from cribsheets.stationery.ruler import ruler

USUAL_GAMES = 8
_SMALLEST_NAME = 9


class Round(NamedTuple):
    """Where the draw puts a player. With no table, they sit out."""

    table: int | None
    seat: int | None = None
    opponent: str = ""
    partner: str = ""


class Holder(NamedTuple):
    """Whose card it is. Whatever is left empty is written in by hand."""

    name: str = ""
    date: str = ""
    rounds: Sequence[Round | None] = ()
    """From game 1 on; None for a round that has not been drawn."""


class _Row(NamedTuple):
    game: int
    drawn: Round | None
    names: dict[str, Fitted]


class _Foot(NamedTuple):
    indent: float
    totals: list[tuple[Fitted, float]]
    """Each one's label and width."""
    hands_first: bool


@dataclass(frozen=True)
class _Card:
    name: Fitted
    date: Fitted
    rows: list[_Row]


def player_cards_page(
    stationery: Stationery,
    holders: Sequence[Holder],
    games: int | None = None,
    table_size: int = 2,
) -> str:
    """A card for each holder, or with none a page of blank ones.

    Games that one page cannot hold go on to a further card.
    """
    boxes = _boxes(stationery, holders, table_size)
    return render_page(
        "stationery/player.html",
        title="Score cards",
        paper=stationery.paper,
        stationery=stationery,
        boxes=boxes,
        foot=_foot(stationery, boxes),
        pages=_pages(stationery, holders, games, boxes),
        ruler=ruler(stationery.rules, stationery.large),
    )


def _pages(
    stationery: Stationery, holders: Sequence[Holder], games: int | None, boxes: Sequence[Box]
) -> Pages[_Card]:
    zoom = stationery.zoom
    drawn = max((len(holder.rounds) for holder in holders), default=0)
    games = max(games or drawn or stationery.rules.games_per_night or USUAL_GAMES, drawn)
    room = {box.heading: box.width - 3 for box in boxes if box.heading in ("Opponent", "Partner")}
    heights = [
        height_of(name, room[heading], _SMALLEST_NAME) + 0.6
        for holder in holders
        for seat in holder.rounds
        for heading, name in _names(seat).items()
    ]
    row = max([HANDWRITING * zoom, *heights])
    # All of a card but its rows: the head, the column headings, the totals and the aid.
    fixed = 82 if stationery.large else 55
    runs = row_runs(games, stationery.rows_a_page(fixed, row), len(holders) or 1)

    def line(holder: Holder, at: int) -> _Row:
        seat = holder.rounds[at] if at < len(holder.rounds) else None
        names = _names(seat).items()
        return _Row(at + 1, seat, {h: fitted(n, room[h], row - 0.6, 12 * zoom) for h, n in names})

    cards = [
        _Card(
            fitted(holder.name, 72 if stationery.large else 88, 8 * zoom, 16 * zoom),
            fitted(holder.date, 38, 8 * zoom, 11 * zoom),
            [line(holder, at) for at in run],
        )
        for holder in holders or [Holder()]
        for run in runs
    ]
    return lay_out(cards, stationery, fixed, len(runs[0]), row, fill=not holders)


def _names(seat: Round | None) -> dict[str, str]:
    names = {"Opponent": seat.opponent, "Partner": seat.partner} if seat else {}
    return {heading: name for heading, name in names.items() if name}


def _boxes(stationery: Stationery, holders: Sequence[Holder], table_size: int) -> list[Box]:
    seats = [seat for holder in holders for seat in holder.rounds if seat]
    partners = table_size == 4 or any(seat.partner for seat in seats)
    # Large print, and a card with much on it, leave the names less of the width.
    figure = 23 if stationery.large else 17 if seats else 21
    hints: dict[str, tuple[str, float]] = {
        "Game": ("", 16 if stationery.large else 12),
        "Table": ("", 15 if stationery.large else 11),
        "Seat": ("", 14 if stationery.large else 10),
        "Won": ("or lost", figure),
        "Loser's score": ("(peg)" if figure == 21 else "", figure),
        "Game points": ("", figure),
        "Spread": ("+ or −", figure),
        "+": ("spread won", figure + 4),
        "-": ("spread lost", figure + 4),
        "Initials": ("opponent’s", figure + 1),
    }
    typed = headings("cards", stationery.rules, partners)
    line = [h for h in typed[typed.index("Game") + 1 :] if h not in ("Big hands", "Note")]
    order = ["Game", *(("Table", "Seat") if seats else ()), *line, "Initials"]
    spare = INSIDE - sum(hints[heading][1] for heading in order if heading in hints)
    hints |= {"Opponent": ("", spare * (0.6 if partners else 1)), "Partner": ("", spare * 0.4)}
    return [Box(heading, *hints[heading]) for heading in order]


def _foot(stationery: Stationery, boxes: Sequence[Box]) -> _Foot:
    """The totals, each as nearly as can be under the column that it adds up."""
    is_acc = stationery.rules.preset == "acc"
    # Tournament players count no games: everyone plays them all.
    left_off = {"Date", "Player", "Big hands", "Note", *["Games"] * is_acc}
    labels = [h for h in headings("totals", stationery.rules) if h not in left_off]
    start = [box.heading for box in boxes].index("Game points" if is_acc else "Won")
    widths = [box.width for box in boxes[start:]]
    if is_acc:
        labels[labels.index("Spread")], widths[3:] = "Net spread", widths[2:3]
    totals = [
        (fitted(label, width - 1.6, 3.5 * stationery.zoom, 8 * stationery.zoom), width)
        for label, width in zip(labels, widths, strict=False)
    ]
    return _Foot(sum(box.width for box in boxes[:start]), totals, hands_first=not is_acc)
