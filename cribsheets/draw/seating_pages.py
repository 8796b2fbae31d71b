"""A draw on paper: the seating for the wall, and the players' cards."""

from collections.abc import Sequence
from typing import NamedTuple

from cribsheets.core.model import Side
from cribsheets.core.names import alphabetical, together
from cribsheets.draw.seating.moves import next_seats, rounds_from, seats_in, table_of
from cribsheets.draw.seating.room import Field, Round, Seat
from cribsheets.output.html import render_page
from cribsheets.output.paper import POINT, WIDTH, Fitted, fitted, in_runs
from cribsheets.stationery.pages import Stationery
from cribsheets.stationery.player_card import DrawnGame, Holder, player_cards_page

_NAMES_A_PAGE = 60
_SMALL_ROOM = 10
_MIDDLING_ROOM = 40
# The diagram's lengths are in millimetres.
_DIAGRAM_HEIGHT = 218
_TALLEST_ROW = 20
_SHORTEST_ROW = 3.3
_LARGEST_NAME = 20


class _DiagramSeat(NamedTuple):
    row: int
    table: int
    is_left: bool
    side: Side
    name: Fitted
    to: int
    """Which of the diagram's seats comes next."""
    stays: bool


def seat_headings(seated: Round) -> list[str]:
    """A heading for each side of a table."""
    sides = seated.tables[0].sides if seated.tables else ()
    if sides and len(sides[0]) == 2:
        return ["Seats 1 & 3", "Seats 2 & 4"]
    return [f"Seat {number}" for number in range(1, len(sides) + 1)]


def seating_page(rounds: Sequence[Round], stationery: Stationery, date: str) -> str:
    """The page with each round by table, and by name on as many sheets as that takes."""
    by_name = [sorted(each.seats(), key=lambda seat: alphabetical(seat.player)) for each in rounds]
    posted = [
        (each, seat_headings(each), in_runs(seats, _NAMES_A_PAGE, evenly=True))
        for each, seats in zip(rounds, by_name, strict=True)
    ]
    # The smaller the room, the larger the type.
    people = max(map(len, by_name), default=0)
    room = "small" if people <= _SMALL_ROOM else "middling" if people <= _MIDDLING_ROOM else "full"
    return _page("seating.html", stationery, date, rounds=posted, room=room)


def rotation_page(
    field: Field, rounds: Sequence[Round], stationery: Stationery, date: str
) -> str | None:
    """One page with the first round's seats, and arrows that give the rest.

    None if a page cannot hold the room, or the sheet has been changed so that arrows would mislead.
    """
    ordinary = [each for each in rounds if not each.make_up]
    seats = seats_in(ordinary[0], field) if ordinary else {}
    if not seats or (row := min(_TALLEST_ROW, 2 * _DIAGRAM_HEIGHT / len(seats))) < _SHORTEST_ROW:
        return None
    by_the_arrows = rounds_from(seats, field, ordinary[0].number, len(ordinary))
    if _places(by_the_arrows) != _places(ordinary):
        return None
    order, onward = list(seats), next_seats(seats, field)
    name_room = round(WIDTH / 2 - 1.5 * row, 2)
    size = round(min(_LARGEST_NAME, 0.75 * row / POINT))
    diagram = [
        _DiagramSeat(
            row=at // 2,
            table=table_of(seat),
            is_left=seat % 2 == 1,
            side=side,
            name=fitted(together(side) or "Empty seat", name_room, row, size),
            to=order.index(onward[seat]),
            stays=onward[seat] == seat,
        )
        for at, (seat, side) in enumerate(seats.items())
    ]
    shown = {"first": ordinary[0].number, "make_up": rounds[-1].make_up, "name_room": name_room}
    return _page("rotation.html", stationery, date, seats=diagram, row=round(row, 2), **shown)


def _page(template: str, stationery: Stationery, date: str, **shown: object) -> str:
    shown |= {"paper": stationery.paper, "club_name": stationery.club_name, "date": date}
    return render_page(f"draw/{template}", title=f"Seating for {date}", **shown)


def _places(rounds: Sequence[Round]) -> list[set[Seat]]:
    return [set(each.seats()) for each in rounds]


def cards_page(
    field: Field, rounds: Sequence[Round], games: int, stationery: Stationery, date: str
) -> str:
    """A card of at least so many games for each player, filled in as far as the draw goes."""
    games = max([games, *(each.number for each in rounds)])
    players = sorted(field.players, key=alphabetical)
    drawn = {each.number: _games_in(each, players) for each in rounds}
    holders = []
    for player in players:
        own = [drawn.get(number, {}).get(player) for number in range(1, games + 1)]
        holders.append(Holder(player, date, own))
    return player_cards_page(stationery, holders, games, field.table_size)


def _games_in(seated: Round, players: Sequence[str]) -> dict[str, DrawnGame]:
    """What one round holds for each player. Those whom a make-up does not need sit it out."""
    games = dict.fromkeys(players, DrawnGame(table=None)) if seated.make_up else {}
    for seat in seated.seats():
        against = ", ".join(together(side) for side in seat.opponents)
        games[seat.player] = DrawnGame(seat.table, seat.seat, against, seat.partner)
    return games
