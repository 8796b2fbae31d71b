"""A night's rounds: those that are kept, those that stand as drawn, new ones and a make-up."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from cribsheets.core.model import Side
from cribsheets.draw.seating.moves import rotate_rounds, stay_rounds, up_round
from cribsheets.draw.seating.new import new_rounds
from cribsheets.draw.seating.room import (
    Field,
    Round,
    TimesMet,
    next_round,
    played_and_ahead,
    players_in,
)


class DrawPlan(NamedTuple):
    move: str
    rounds: int
    """The night's last round, before any make-up."""
    seed: int
    make_up: bool = False
    """The night is ranked on a total, so those who sat out are owed a game."""
    ends: bool = False
    """Rounds that were drawn earlier and go past `rounds` are dropped."""


class Draw(NamedTuple):
    played: Sequence[Round]
    standing: Sequence[Round]
    """Drawn earlier, and still to be played."""
    new: Sequence[Round]
    chosen: Sequence[tuple[int, Side]] = ()
    """Each unfinished table under `up`, with the side that was moved as its winner."""

    @property
    def ahead(self) -> list[Round]:
        return [*self.standing, *self.new]

    @property
    def rounds(self) -> list[Round]:
        return [*self.played, *self.ahead]


def draw_night(
    field: Field, plan: DrawPlan, so_far: Sequence[Round] = (), redo: bool = False
) -> Draw:
    """The draw that goes on from the rounds so far. With `redo`, unplayed ones are drawn again."""
    chance = Random(plan.seed)
    played, ahead = played_and_ahead(so_far)
    can_stand = not redo and all(_still_suits(field, each) for each in ahead)
    standing = list(ahead) if can_stand else []
    if plan.move == "up":
        return _one_up(field, plan, played, standing, chance)
    ordinary = [each for each in standing if not each.make_up]
    count = plan.rounds + 1 - next_round([*played, *ordinary])
    if plan.ends and count < 0:
        ordinary = [each for each in ordinary if each.number <= plan.rounds]
    elif standing and count <= 0:
        return Draw(played, standing, [])
    move = {"new": new_rounds, "stay": stay_rounds, "rotate": rotate_rounds}[plan.move]
    new = move(field, [*played, *ordinary], count, chance) if count > 0 else []
    if plan.make_up and (extra := _make_up_round(field, [*played, *ordinary, *new], chance)):
        new.append(extra)
    return Draw(played, ordinary, new)


def _one_up(
    field: Field, plan: DrawPlan, played: Sequence[Round], standing: Sequence[Round], chance: Random
) -> Draw:
    if len(standing) == 1:
        return Draw(played, standing, [])
    ending = plan.make_up and next_round(played) == plan.rounds + 1
    if ending and (extra := _make_up_round(field, played, chance)):
        return Draw(played, [], [extra])
    # One seed serves the whole night, and must not choose the same seat at every unfinished table.
    seated, chosen = up_round(field, played, Random(f"{plan.seed} {len(played)}"))
    return Draw(played, [], [seated], chosen)


def _still_suits(field: Field, drawn: Round) -> bool:
    """Whether a round drawn earlier has tonight's players, table size and fixed pairs."""
    seated, here = set(players_in(drawn.sides)), set(field.players)
    same_players = seated <= here if drawn.make_up else seated == here
    sides = {frozenset(side) for side in drawn.sides}
    pairs_together = all(frozenset(pair) in sides for pair in field.pairs if pair[0] in seated)
    return same_players and pairs_together and all(field.fits(table) for table in drawn.tables)


def _make_up_round(field: Field, rounds: Sequence[Round], chance: Random) -> Round | None:
    """A round for those whom sitting out has left short, if they are enough for a table."""
    rests = TimesMet(rounds).rests
    owed = replace(field, entrants=[side for side in games_short(field, rounds) if rests[side[0]]])
    if len(owed.players) < field.table_size:
        return None
    return new_rounds(owed, rounds, 1, chance)[0]._replace(resting=(), make_up=True)


def games_short(field: Field, rounds: Sequence[Round]) -> dict[Side, int]:
    """Those who will end with fewer games than the busiest player, and by how many."""
    tables = (table for each in rounds for table in each.tables if not table.is_unfinished)
    games = Counter(player for table in tables for player in table.seats)
    most = max(games.values(), default=0)
    return {side: most - games[side[0]] for side in field.entrants if games[side[0]] < most}
