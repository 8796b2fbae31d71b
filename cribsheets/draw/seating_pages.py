"""A draw for the terminal, for scripts, for the wall, on the cards and in the entry sheet."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from cribsheets.draw.seating.from_games import MAKE_UP_NOTE
from cribsheets.draw.seating.room import Field, Round, Seat, Table
from cribsheets.model import Side
from cribsheets.names import alphabetical, together
from cribsheets.output.html import render_page
from cribsheets.output.paper import Stationery, in_runs
from cribsheets.output.terminal import table, wrapped
from cribsheets.stationery import player_card

DrawRow = dict[str, object]
"""Cells by their headings."""

KEYS = ("round", "table", "seat", "player")
_NAMES_A_PAGE = 60


class _Posted(NamedTuple):
    """A round as the wall shows it."""

    title: str
    seats: list[str]
    tables: Sequence[Table]
    resting: list[str]
    by_name: list[list[Seat]]


def script_rows(rounds: Sequence[Round]) -> list[DrawRow]:
    return [
        dict(zip(KEYS, (each.number, seat.table, seat.seat, seat.player), strict=True))
        for each in rounds
        for seat in each.seats()
    ]


def entry_rows(rounds: Sequence[Round]) -> Iterator[DrawRow]:
    for each in rounds:
        note = {"Note": MAKE_UP_NOTE} if each.make_up else {}
        for seated in each.tables:
            yield {
                "Round": each.number,
                "Table": seated.number,
                **entry_names(seated.sides),
                **note,
            }
        for side in each.resting:
            yield {"Round": each.number, **entry_names([side])}


def entry_names(sides: Sequence[Side]) -> DrawRow:
    names = {f"Player {seat}": together(side) for seat, side in enumerate(sides, 1)}
    return {"Player 2": "sat out", **names}


def round_lines(rounds: Sequence[Round]) -> Iterator[str]:
    for each in rounds:
        seats = seat_headings(each)
        rows = [(seated.number, *map(together, seated.sides)) for seated in each.tables]
        yield each.title
        yield from table(["Table", *seats], rows, ">" + "<" * len(seats))
        if each.resting:
            yield from wrapped(f"Sitting out: {', '.join(map(together, each.resting))}")
        yield ""


def seat_headings(seated: Round) -> list[str]:
    sides = seated.tables[0].sides if seated.tables else ()
    if sides and len(sides[0]) == 2:
        return ["Seats 1 & 3", "Seats 2 & 4"]
    return [f"Seat {number}" for number in range(1, len(sides) + 1)]


def seating_page(rounds: Sequence[Round], stationery: Stationery, date: str) -> str:
    posted = list(map(_posted, rounds))
    people = max((sum(map(len, each.by_name)) for each in posted), default=0)
    return render_page(
        "draw/seating.html",
        title=f"Seating for {date}",
        paper=stationery.paper,
        club_name=stationery.club_name,
        date=date,
        rounds=posted,
        room="small" if people <= 10 else "middling" if people <= 40 else "full",
    )


def _posted(seated: Round) -> _Posted:
    seats = sorted(seated.seats(), key=lambda seat: alphabetical(seat.player))
    return _Posted(
        seated.title,
        seat_headings(seated),
        seated.tables,
        list(map(together, seated.resting)),
        in_runs(seats, ceil(len(seats) / ceil(len(seats) / _NAMES_A_PAGE))),
    )


def cards_page(
    field: Field, rounds: Sequence[Round], games: int, stationery: Stationery, date: str
) -> str:
    """A card of at least so many games for each player, filled in as far as the draw goes."""
    games = max([games, *(each.number for each in rounds)])
    lines: dict[str, list[player_card.Round | None]] = {
        player: [None] * games for player in sorted(field.players, key=alphabetical)
    }
    for each in rounds:
        not_needed = map(Seat, lines) if each.make_up else ()
        for seat in (*not_needed, *each.seats()):
            if seat.player in lines:
                against = ", ".join(map(together, seat.opponents))
                line = player_card.Round(seat.table, seat.seat, against, seat.partner)
                lines[seat.player][each.number - 1] = line
    holders = [player_card.Holder(player, date, own) for player, own in lines.items()]
    return player_card.player_cards_page(stationery, holders, games, field.table_size)
