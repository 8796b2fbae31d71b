"""Writing blank cards. This must stay as light as jinja2: no pandas, no openpyxl."""

from pathlib import Path

from cribsheets.club.in_force import InForce
from cribsheets.disk import write_files
from cribsheets.output.paper import Stationery, refuse_too_many
from cribsheets.problems import Place, Stop, counted, error
from cribsheets.stationery.kinds import KINDS, Order


def write_cards(
    in_force: InForce, kind: str, order: Order, players: Path | None, large: bool, out: Path | None
) -> Path:
    name, draw = KINDS[kind]
    path = _destination(out or Path(in_force.reports) / name, name)
    refuse_too_many(order.copies or 0)
    if players:
        order = order._replace(players=_named_in(players, kind, order.copies))
    elif kind != "player" or not order.copies:
        # In a club, --count is the way to ask for cards with no names.
        order = order._replace(players=in_force.players)
    stationery = Stationery(in_force.rules, in_force.paper, in_force.club_name, large)
    write_files({path: draw(stationery, order).encode()})
    return path


def _named_in(players: Path, kind: str, count: int | None) -> list[str]:
    from cribsheets.sheets.lists.sign_up import read_players

    names = [name for side in read_players(players) for name in side]
    refuse_too_many(len(names))
    if kind == "player" and count and count < len(names):
        found = f"This names {len(names):,} players, but --count asks for {counted(count, 'card')}."
        remedy = "Leave --count out, or raise it to get blank cards as well."
        raise Stop(error("too-few-cards", Place(str(players)), found, remedy))
    return names


def _destination(out: Path, name: str) -> Path:
    if out.is_dir():
        return out / name
    if out.suffix.lower() not in (".html", ".htm"):
        found = "Cards are a web page, so the file's name must end in .html."
        remedy = f"Use a name like {name}. For a PDF, open the page and print it to one."
        raise Stop(error("wrong-file-type", Place(str(out)), found, remedy))
    return out
