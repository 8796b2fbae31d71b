"""Sharing out one pot: who has earned each prize, in the order written, and then the places."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from math import ceil
from typing import NamedTuple

from cribsheets.core.model import BigHand, Side
from cribsheets.core.pools import ALL, NOTHING, Pool
from cribsheets.core.wording import ordinal
from cribsheets.standings.ranking import Standing


@dataclass(frozen=True)
class Contest:
    """A night or a season, among just those who are in a pool."""

    entrants: Sequence[Standing]
    """Best first, and then those listed apart. Places are still those of the whole room."""
    big_hands: Sequence[BigHand] | None
    """None if the club does not note them."""

    @property
    def placed(self) -> list[Standing]:
        return [entrant for entrant in self.entrants if entrant.place is not None]

    @property
    def players(self) -> list[str]:
        return [player for entrant in self.entrants for player in entrant.players]


class Payout(NamedTuple):
    player: str
    prize: str
    """A place among those who are in, such as `2nd`, or a key of `pools.PRIZES`."""
    amount: Decimal
    is_shared: bool = False
    """Another entrant earned it too."""


def share_out(pot: Decimal, pool: Pool, contest: Contest) -> tuple[list[Payout], list[str]]:
    """Who is paid what, for the places and then the prizes; and what the sheets cannot decide.

    Whatever one prize leaves is there for the next, and for the places.
    """
    prizes: list[Payout] = []
    undecided = []
    for prize, worth in pool.prizes:
        earners = _earners_of(prize, contest)
        if earners is None:
            undecided.append(prize)
        elif earners:
            prizes += _divided(_sum_for(worth, pot - total_of(prizes)), prize, earners, pool)
    return [*_by_place(pot - total_of(prizes), pool, contest), *prizes], undecided


def total_of(payouts: Sequence[Payout]) -> Decimal:
    return sum((payout.amount for payout in payouts), NOTHING)


def shares_for(pool: Pool, entrants: int) -> list[Fraction]:
    """The share of each place that is paid in a field of this size."""
    if pool.one_in:
        places = ceil(entrants / pool.one_in)
        return [Fraction(1 if pool.equal else share) for share in range(places, 0, -1)]
    if not pool.places:
        return []
    reached = [shares for field, shares in pool.places if field <= entrants]
    return list(map(Fraction, reached[-1] if reached else pool.places[0][1]))


def _sum_for(worth: Decimal | str, left: Decimal) -> Fraction:
    if isinstance(worth, Decimal):
        return Fraction(min(worth, left))
    return Fraction(left) if worth == ALL else Fraction(left) / 2


def _by_place(pot: Decimal, pool: Pool, contest: Contest) -> Iterator[Payout]:
    placed = contest.placed
    shares = shares_for(pool, len(contest.entrants))[: len(placed)]
    if not shares:
        return
    one_share = Fraction(pot) / sum(shares)
    above = 0
    for _, level in groupby(placed, key=lambda entrant: entrant.place):
        if above >= len(shares):
            return
        sides = [entrant.players for entrant in level]
        covered = sum(shares[above : above + len(sides)])
        yield from _divided(one_share * covered, ordinal(above + 1), sides, pool)
        above += len(sides)


def _divided(prize_money: Fraction, prize: str, sides: Sequence[Side], pool: Pool) -> list[Payout]:
    """Equal parts for the entrants, halved within a pair, and each rounded down."""
    payouts = []
    for side in sides:
        each = prize_money / len(sides) / len(side)
        if amount := each // Fraction(pool.round_to) * pool.round_to:
            payouts += [Payout(player, prize, amount, len(sides) > 1) for player in side]
    return payouts


def _earners_of(prize: str, contest: Contest) -> list[Side] | None:
    """The entrants who share a prize, or None if the sheets cannot decide it."""
    if prize.startswith("hand_"):
        return _holders(int(prize.removeprefix("hand_")), contest)
    if prize == "most_skunks":
        return _most_skunks(contest)
    placed = contest.placed
    if prize == "lowest":
        return [entrant.players for entrant in placed if entrant.place == placed[-1].place]
    lacking = {"won_every_game": "losses", "won_no_game": "wins"}[prize]
    counts = {entrant.players: getattr(entrant.totals, lacking) for entrant in placed}
    return None if None in counts.values() else [side for side in counts if counts[side] == 0]


def _most_skunks(contest: Contest) -> list[Side] | None:
    skunks = {entrant.players: entrant.totals.skunks_given for entrant in contest.entrants}
    if None in skunks.values():
        return None
    most = max((given or 0 for given in skunks.values()), default=0)
    return [players for players, given in skunks.items() if most and given == most]


def _holders(points: int, contest: Contest) -> list[Side] | None:
    """Those who held a hand of these points, each alone even in a fixed pair."""
    if contest.big_hands is None:
        return None
    holders = {hand.player for hand in contest.big_hands if hand.points == points}
    return [(player,) for player in contest.players if player in holders]
