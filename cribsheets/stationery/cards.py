"""Making blank cards, and noting which were last printed so that a template can be like them.

This must stay as light as jinja2: no pandas, no openpyxl.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.in_force import InForce
from cribsheets.club.paths import HISTORY
from cribsheets.core.disk import read_file, write_files
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, answer, error
from cribsheets.core.wording import counted
from cribsheets.money.pool_rules import pools_to_pin_up
from cribsheets.output.own_files import write_outputs
from cribsheets.stationery.kinds import KINDS, MAX_ROWS, CardKind
from cribsheets.stationery.pages import Order, Stationery, refuse_too_many

_PRINTED = f"{HISTORY}/printed.json"


def cards_html(in_force: InForce, kind: CardKind, order: Order) -> str:
    """The web page of the cards."""
    names = len(order.players)
    refuse_too_many(order.count or 0)
    refuse_too_many(names)
    if kind.is_one_each and order.count and order.count < names:
        found = f"There are {names:,} names to print, and only {counted(order.count, 'card')}."
        enough = answer("Make a card for each name", count=names)
        raise Stop(error("bad-count", NOWHERE, found, "", enough))
    if names > kind.most_names:
        found = f"There are {names:,} names to print, and this sheet holds {kind.most_names}."
        remedy = "Print it without names, or print one for each group of players."
        for_any_room = answer("Print the night's sheet, which suits any number", kind="night")
        raise Stop(error("bad-count", NOWHERE, found, remedy, for_any_room))
    return kind.page(stationery_for(in_force, order.large), order)


def write_cards(in_force: InForce, kind: CardKind, order: Order, out: Path | None = None) -> Path:
    """Where the page was written: `out`, which may be a folder, or else among the reports."""
    path = _destination(out or Path(in_force.reports) / kind.file_name, kind)
    write_outputs({path: cards_html(in_force, kind, order).encode()})
    note_printed(in_force, kind, order)
    return path


def stationery_for(in_force: InForce, large: bool = False) -> Stationery:
    numbers = in_force.club.roster.numbers if in_force.club else {}
    pools = partial(pools_to_pin_up, in_force)
    return Stationery(
        in_force.rules, in_force.paper, in_force.club_name, large, numbers, pools, in_force.look
    )


def names_to_print(
    in_force: InForce,
    kind: CardKind,
    players: Path | None,
    count: int | None,
    warnings: list[Problem],
) -> Sequence[str]:
    """The names in a list of players, or else on the club's roster if the card can hold them."""
    if players:
        from cribsheets.sheets.lists import read_sign_up

        sign_up = read_sign_up(players)
        warnings += sign_up.warnings
        return [name for side in sign_up.sides for name in side]
    # In a club, giving only a number is the way to ask for cards with no names.
    if kind.is_one_each and count:
        return ()
    return in_force.players if len(in_force.players) <= kind.most_names else ()


def _destination(out: Path, kind: CardKind) -> Path:
    if out.is_dir():
        return out / kind.file_name
    if out.suffix.lower() not in (".html", ".htm"):
        found = "Cards are a web page, so the file's name must end in .html."
        remedy = f"Use a name like {kind.file_name}. For a PDF, open the page and print it to one."
        raise Stop(error("wrong-file-type", Place(str(out)), found, remedy))
    return out


class Printed(NamedTuple):
    kind: CardKind
    games: int | None
    players: Sequence[str]
    """Empty if the cards were for the whole roster, which may grow, or had no names."""
    table_size: int


def note_printed(in_force: InForce, kind: CardKind, order: Order) -> None:
    """Have the club remember cards that hold results. It is no change, and cannot be undone."""
    if in_force.club is None or kind.layout is None:
        return
    players = [] if set(order.players) == set(in_force.players) else list(order.players)
    noted = {"kind": kind.name, "games": order.games, "players": players, "seats": order.table_size}
    with suppress(Stop):  # A club that we may not write to can still have its cards.
        write_files({in_force.club.folder / _PRINTED: json.dumps(noted, indent=1).encode()})


def last_printed(in_force: InForce) -> Printed | None:
    """The cards that the club last printed. None if it has printed none, or the note is lost."""
    if club := in_force.club:
        with suppress(Stop, ValueError, TypeError, KeyError):
            noted = json.loads(read_file(club.folder / _PRINTED))
            players = [club.roster.known_as(name) or name for name in map(str, noted["players"])]
            kind, games, seats = KINDS[noted["kind"]], noted["games"], noted["seats"]
            if kind.layout and games in (None, *range(1, MAX_ROWS + 1)) and seats in (2, 3, 4):
                return Printed(kind, games and int(games), players, int(seats))
    return None
