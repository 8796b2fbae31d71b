"""Who is to be seated, how many to a table, and whether that can be done."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from cribsheets.club.in_force import InForce
from cribsheets.draw.night_so_far import SoFar
from cribsheets.draw.seating.room import Field, Tally, players_in
from cribsheets.model import Side
from cribsheets.names import alphabetical, name_key, split_partners, together
from cribsheets.problems import NOWHERE, Place, Stop, counted, error, listed, quoted
from cribsheets.request import Request
from cribsheets.sheets.lists.sign_up import read_players

MAX_PLAYERS = 2000


def field_for(
    players: Path | None, size: int | None, so_far: SoFar, request: Request, in_force: InForce
) -> Field:
    """The list, else the sheet's players, else the roster. The order of a list decides nothing."""
    if players:
        entrants = _as_known(read_players(players, request.tabs), players, so_far, in_force)
    elif so_far.rounds:
        entrants = _in_the_sheet(so_far)
    elif in_force.players:
        entrants = [(name,) for name in in_force.players]
    else:
        found = "The club's roster is empty." if in_force.club else "No players were named."
        remedy = "Put one name on each line of a file, and add --players FILE."
        raise Stop(error("no-players", NOWHERE, found, remedy))
    entrants.sort(key=lambda side: alphabetical(side[0]))
    all_pairs = all(len(side) == 2 for side in entrants)
    return Field(entrants, size or (4 if all_pairs else _size_so_far(so_far)))


def still_here(so_far: SoFar) -> list[str]:
    """Those in the sheet's last round. Where it notes no sit-outs, a missing name may be one."""
    rounds = [each for each in so_far.rounds if not each.make_up] or so_far.rounds
    complete = so_far.remembered or any(each.resting for each in rounds)
    sides = (side for each in (rounds[-1:] if complete else rounds) for side in each.sides)
    return list(dict.fromkeys(players_in(sides)))


def _in_the_sheet(so_far: SoFar) -> list[Side]:
    here = set(still_here(so_far))
    if so_far.remembered:
        # One of the two is enough, in case the other's spelling has been mended in the sheet.
        fixed = set(players_in(so_far.remembered.pairs))
    else:
        fixed = {p for p, partners in Tally(so_far.rounds).partnered.items() if len(partners) == 1}
    entrants: list[Side] = []
    for side in (side for each in reversed(so_far.rounds) for side in each.sides):
        whole = fixed.intersection(side) if so_far.remembered else fixed.issuperset(side)
        paired = whole and here.issuperset(side)
        entrants += [side] if paired else [(player,) for player in side if player in here]
        here -= set(side)
    return entrants


def _as_known(sides: Sequence[Side], file: Path, so_far: SoFar, in_force: InForce) -> list[Side]:
    """Names as the sheet, or else the roster, spells them."""
    spelt = {name_key(player): player for game in so_far.games for player in game.players}

    def known(name: str) -> str:
        name = (in_force.club and in_force.club.roster.known_as(name)) or name
        return spelt.get(name_key(name), name)

    entrants = [tuple(map(known, side)) for side in sides]
    if twice := [name for name, times in Counter(players_in(entrants)).items() if times > 1]:
        found = f"The list has {listed(twice)} under more than one of the names in the roster."
        raise Stop(error("listed-twice", Place(str(file)), found, "Keep one line for each player."))
    return entrants


def _size_so_far(so_far: SoFar) -> int:
    if so_far.remembered:
        return so_far.remembered.table_size
    sizes = Counter(len(table.seats) for each in so_far.rounds for table in each.tables)
    return max(sizes, key=sizes.__getitem__, default=2)


def check_field(field: Field, move: str, place: Place) -> None:
    def refuse(found: str, remedy: str) -> NoReturn:
        raise Stop(error("cannot-seat", place, found, remedy))

    people, size = len(field.players), field.table_size
    if people > MAX_PLAYERS:
        found = f"There are {people:,} players, over the limit of {MAX_PLAYERS:,} for one draw."
        raise Stop(error("too-large", place, found, "Draw each room on its own."))
    if move == "up" and (size == 3 or field.needs_partners or (field.pairs and size == 2)):
        refuse(
            "Winners move up only at tables of two players, or of two fixed pairs.",
            "List single players for tables of 2, or only pairs (Ada & Ben) for tables of 4. "
            "Or choose --move new or --move stay.",
        )
    if field.pairs and size != 4:
        refuse(
            f"{together(field.pairs[0])} are a fixed pair, and a table of {size} has no partners.",
            "Add --table-size 4, or give each of them a line of their own.",
        )
    if people < size:
        remedy = "List more players."
        if size > 2:
            remedy = "List more players, or choose a smaller --table-size."
        refuse(f"A table of {size} cannot be filled by {counted(people, 'player')}.", remedy)
    if size == 4 and len(field.singles) == 1:
        refuse(
            f"Everyone else is in a fixed pair, so {field.singles[0][0]} would never play.",
            "Add a partner, or put the two of one pair on lines of their own to take turns.",
        )
    for name in field.players:
        side = [name] * (2 if size == 4 else 1)
        if split_partners(together(side)) != side:
            refuse(
                f"{quoted(name)} would not read back from the entry workbook as one player.",
                "Spell the name without &, +, / or the word and.",
            )
