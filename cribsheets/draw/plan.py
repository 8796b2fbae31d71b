"""What is asked of a draw, and what follows from that: who is seated, how, and for how long."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cribsheets.core.model import Side
from cribsheets.core.names import alike, name_key, split_partners, together
from cribsheets.core.problems import NOWHERE, Answer, Place, Stop, ToFill, answer, error
from cribsheets.core.wording import counted, listed, quoted
from cribsheets.draw.evening import Evening, field_of
from cribsheets.draw.seating.night import DrawPlan
from cribsheets.draw.seating.room import (
    ANCHORED_MOVES,
    MOVES,
    TABLE_SIZES,
    USUAL_MOVE,
    Field,
    next_round,
    played_and_ahead,
    players_in,
)
from cribsheets.sheets.lists import name_fault

MAX_PLAYERS = 2000
MAX_ROUNDS = 200
USUAL_ROUNDS = 5
_SEEDS = range(1000, 1_000_000)
"""Short enough to read out, and never mistaken for a round or a table."""
_PATHS = ("players", "after", "out")


@dataclass(frozen=True)
class DrawWanted:
    """The draw's own choices. None is one that was not made."""

    players: Path | Sequence[Side] | None = None
    """A file that lists them, or each player and fixed pair."""
    move: str | None = None
    rounds: int | None = None
    table_size: int | None = None
    seed: int | None = None
    after: Path | None = None
    """The sheet of the night so far, or a draw's folder for its newest entry workbook."""
    out: Path | None = None
    ends: bool = False
    """The night ends after these `rounds`, even if more were planned."""
    old_scores: str | None = None
    """What to do about the scores in the night's older workbooks: `bring`, `leave` or `restore`."""
    anchor: Sequence[str] = ()
    """Who cannot move about, beside those whom the roster marks or the sheet remembers."""

    def answered(self, answer: Answer) -> "DrawWanted":
        """These choices with an answer's. Those that jobs share are left to the request."""
        changes: dict[str, Any] = {}
        for name, choice in answer.choices:
            if name in vars(self):
                changes[name] = Path(str(choice)) if name in _PATHS else choice
        return replace(self, **changes)


def plan_for(wanted: DrawWanted, evening: Evening) -> DrawPlan:
    """The move, rounds and seed: each as asked for, or else as drawn before, or else as usual."""
    move = wanted.move or evening.move or USUAL_MOVE
    last = _last_round(move, wanted, evening)
    # The sheet's last round may be a make-up, which comes on top of the limit.
    typed = evening.rounds[-1].number - 1 if evening.rounds else 0
    if max(last, wanted.rounds or 0, typed) > MAX_ROUNDS:
        found = f"The night would go past the limit of {MAX_ROUNDS} rounds."
        raise Stop(error("too-large", NOWHERE, found, "Ask for fewer rounds."))
    seed = wanted.seed
    if seed is None:
        seed = evening.remembered.seed if evening.remembered else secrets.choice(_SEEDS)
    return DrawPlan(move, last, seed, evening.ranks_on_a_total, wanted.ends)


def _last_round(move: str, wanted: DrawWanted, evening: Evening) -> int:
    """The number of the night's last round, before any make-up."""
    played, ahead = played_and_ahead(evening.rounds)
    done = next_round(played) - 1
    planned = evening.remembered.rounds if evening.remembered else 0
    by_the_rules = evening.in_force.rules.games_per_night
    if move == "up" and evening.rounds and not wanted.ends:
        return planned or by_the_rules or USUAL_ROUNDS
    if wanted.rounds is not None:
        return done + wanted.rounds
    if ahead:
        last = ahead[-1]
        return max(planned, last.number - 1 if last.make_up else last.number)
    if planned := planned or by_the_rules or 0:
        return max(planned, done + 1)  # Once those are played, each further draw adds one.
    return done + USUAL_ROUNDS


def field_for(
    evening: Evening, sides: Sequence[Side] | None, wanted: DrawWanted, place: Place
) -> Field:
    """These sides, which are listed at the place, or else the evening's own, or the roster."""
    if sides is not None:
        sides = _as_known(sides, evening, place)
    elif evening.rounds or evening.field.entrants:
        sides = evening.field.entrants
    elif evening.in_force.players:
        sides = [(name,) for name in evening.in_force.players]
    else:
        found = "The club's roster is empty." if evening.in_force.club else "No players were named."
        give_a_list = answer("Give a file with one name on each line", players=ToFill("FILE"))
        raise Stop(error("no-players", NOWHERE, found, "", give_a_list))
    if not sides:
        raise Stop(error("no-players", NOWHERE, "No players were named.", "Say who has come."))
    field = field_of(sides, evening.field.table_size)
    anchors = _anchors(field.players, wanted, evening)
    return Field(field.entrants, wanted.table_size or field.table_size, anchors)


def _anchors(players: Sequence[str], wanted: DrawWanted, evening: Evening) -> list[str]:
    """Those of the players who are named as anchors, or whom the roster or the sheet marks."""
    club = evening.in_force.club
    marked = [member.name for member in club.members if member.anchor] if club else []
    named = [name for typed in wanted.anchor for name in split_partners(typed)]
    here = {name_key(player) for player in players}
    for name in named:
        if name_key(_on_the_roster(name, evening)) not in here:
            near = alike([name], players).get(name)
            found = f"{quoted(name)} is to be an anchor, but is not among the players."
            remedy = "Check the spelling, or add them to the players."
            remedy = f"Did you mean {listed(near, last='or')}?" if near else remedy
            raise Stop(error("no-such-player", NOWHERE, found, remedy))
    anchors = (*named, *marked, *evening.field.anchors)
    keys = {name_key(_on_the_roster(name, evening)) for name in anchors}
    return [player for player in players if name_key(player) in keys]


def _on_the_roster(name: str, evening: Evening) -> str:
    club = evening.in_force.club
    return (club.roster.known_as(name) if club else None) or name


def _as_known(sides: Sequence[Side], evening: Evening, place: Place) -> list[Side]:
    """The sides, with names as the sheet, or else the roster, spells them."""
    in_the_sheet = {name_key(player): player for game in evening.games for player in game.players}

    def known(name: str) -> str:
        name = _on_the_roster(name, evening)
        return in_the_sheet.get(name_key(name), name)

    entrants = [tuple(known(name) for name in side) for side in sides]
    players = players_in(entrants)
    times = Counter(name_key(player) for player in players)
    if twice := dict.fromkeys(player for player in players if times[name_key(player)] > 1):
        found = f"The list has {listed(twice)} twice, perhaps under two of their names."
        raise Stop(error("listed-twice", place, found, "List each player once."))
    return entrants


def check_field(field: Field, move: str, place: Place) -> None:
    """Stop if the field cannot be seated, offering each move and table size under which it can."""
    people = len(field.players)
    if people > MAX_PLAYERS:
        found = f"There are {people:,} players, over the limit of {MAX_PLAYERS:,} for one draw."
        raise Stop(error("too-large", place, found, "Draw each room on its own."))
    if fault := _cannot_seat(field, move):
        sizes = [
            answer(f"Use tables of {size}", table_size=size)
            for size in TABLE_SIZES
            if not _cannot_seat(replace(field, table_size=size), move)
        ]
        moves = [
            answer(other.label, move=name)
            for name, other in MOVES.items()
            if not _cannot_seat(field, name)
        ]
        raise Stop(error("cannot-seat", place, *fault, *sizes, *moves))
    for name in field.players:
        side = [name, name] if field.table_size == 4 else [name]
        if split_partners(together(side)) != side:
            found = f"{quoted(name)} would not read back from the entry workbook as one player."
            remedy = "Spell the name without &, +, / or the word and."
            raise Stop(error("cannot-seat", place, found, remedy))
        if no_name := name_fault(name):
            raise Stop(error("cannot-seat", place, no_name, "Give the player another name."))


def _cannot_seat(field: Field, move: str) -> tuple[str, str] | None:
    """What is in the way and how the list could be changed, or None if nothing is."""
    people, size = len(field.players), field.table_size
    is_singles = size == 2 and not field.pairs
    is_fixed_pairs = size == 4 and not field.singles
    if move in ("up", "rotate") and not (is_singles or is_fixed_pairs):
        return (
            f"{MOVES[move].in_a_sentence.capitalize()} works only at tables of two players, "
            "or of two fixed pairs.",
            "List single players for tables of 2, or only pairs (Ada & Ben) for tables of 4.",
        )
    if field.pairs and size != 4:
        return (
            f"{together(field.pairs[0])} are a fixed pair, and a table of {size} has no partners.",
            "If they are to play singly, list each of them on their own.",
        )
    if people < size:
        found = f"A table of {size} cannot be filled by {counted(people, 'player')}."
        return found, "List more players."
    if size == 4 and len(field.singles) == 1:
        return (
            f"Everyone else is in a fixed pair, so {field.singles[0][0]} would never play.",
            "Add a partner, or list the two of one pair on their own, to take turns.",
        )
    if move in ANCHORED_MOVES and len(field.anchored) > people // size:
        return (
            f"Each anchor needs a table of their own, and {len(field.anchored)} are too many for "
            f"{counted(people // size, 'table')}: {listed(field.anchors)}.",
            "Name fewer anchors, or take the tick away on a member's page.",
        )
    return None
