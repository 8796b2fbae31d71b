"""One pool on one night: who is in, what is taken, and how the prizes and the places share it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from math import ceil
from statistics import median_high
from typing import NamedTuple

from cribsheets.core.measures import NO_TOTALS
from cribsheets.core.model import BigHand, Night, NightName, Side
from cribsheets.core.names import alphabetical
from cribsheets.core.pools import ALL, FINES, NOTHING, Pool, pool_key
from cribsheets.core.wording import ordinal
from cribsheets.sheets.pool_marks import amount_in
from cribsheets.standings.placing import players_of
from cribsheets.standings.ranking import Ranking, Standing
from cribsheets.standings.season import Season

SEASONS_END = NightName("season")
"""What stands for the night on which a pool that was saved up is shared."""

_USUAL_FIELD = 12
_EVEN_NIGHT = NO_TOTALS._replace(nights=1, games=2, wins=1)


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


class Envelope(NamedTuple):
    player: str
    prizes: Sequence[tuple[str, Payout]]
    """Each after the name of its pool."""

    @property
    def amount(self) -> Decimal:
        return total_of([payout for _, payout in self.prizes])

    def from_pool(self, name: str) -> Decimal:
        return total_of([payout for pool, payout in self.prizes if pool == name])


@dataclass(frozen=True)
class PoolAccount:
    """`brought_in + taken` is `paid + kept + carried`."""

    night: NightName
    pool: Pool
    players: Sequence[str]
    brought_in: Decimal
    taken: Decimal = NOTHING
    """All stakes and fines."""
    kept: Decimal = NOTHING
    carried: Decimal = NOTHING
    payouts: Sequence[Payout] = ()
    undecided: Sequence[str] = ()
    """The prizes that the sheets cannot decide, and perhaps `FINES`."""
    is_overtaken: bool = False
    """A later night of its pool is held up, so `carried` is not what the pot stands at."""

    @property
    def paid(self) -> Decimal:
        return total_of(self.payouts)


def night_account(pool: Pool, night: Night, season: Season, brought_in: Decimal) -> PoolAccount:
    ranking = season.night_ranking(night)
    contest = contest_of(ranking.rows, who_is_in(pool, night, ranking), [night], season)
    return account_of(pool, night.called, contest, brought_in)


def account_of(pool: Pool, night: NightName, contest: Contest, brought_in: Decimal) -> PoolAccount:
    """A night's account, given those who are in."""
    players = contest.players
    skunks = [row.totals.skunks_taken for row in contest.entrants for _ in row.players]
    fines = pool.per_skunk * sum(filter(None, skunks))
    account = PoolAccount(
        night,
        pool,
        players,
        brought_in,
        taken=pool.stake * len(players) + fines,
        kept=pool.keep * len(players),
        undecided=[FINES] if pool.per_skunk and None in skunks else [],
    )
    pot = brought_in + account.taken - account.kept
    if pool.is_saved_up:
        return replace(account, carried=pot)
    return _settled(account, pot, contest)


def season_account(
    pool: Pool, players: Collection[str], season: Season, pot: Decimal
) -> PoolAccount:
    """The sharing of a pool that was saved up, among all who were ever in it."""
    contest = contest_of(season.ranking.rows, players, season.nights, season)
    account = PoolAccount(SEASONS_END, pool, contest.players, pot)
    return _settled(account, pot, contest)


def _settled(account: PoolAccount, pot: Decimal, contest: Contest) -> PoolAccount:
    payouts, undecided = share_out(pot, account.pool, contest)
    left = pot - total_of(payouts)
    carried = left if account.pool.carry else NOTHING
    return replace(
        account,
        payouts=payouts,
        undecided=[*account.undecided, *undecided],
        kept=account.kept + left - carried,
        carried=carried,
    )


def who_is_in(pool: Pool, night: Night, ranking: Ranking) -> set[str]:
    marked = [marks for marks in night.records.pool_marks if pool_key(marks.pool) == pool.key]
    if marked:
        # A sum that is not the stake is paid on unasked only in a finished season.
        sums = [cell.players for marks in marked for cell in marks.cells if amount_in(cell.typed)]
        return set().union(*sums, *(marks.players for marks in marked))
    played = {player for row in ranking.rows if row.totals.games != 0 for player in row.players}
    return played - night.records.away


def contest_of(
    rows: Sequence[Standing], players: Collection[str], nights: Sequence[Night], season: Season
) -> Contest:
    """A ranking's rows for those who are in. One of a fixed pair may be in alone."""
    entrants = []
    for row in rows:
        if side := tuple(player for player in row.players if player in players):
            entrants.append(row if side == row.players else row._replace(players=side))
    hands = [hand for night in nights for hand in night.big_hands]
    return Contest(entrants, hands if season.rules.big_hands else None)


def envelopes_of(accounts: Iterable[PoolAccount]) -> list[Envelope]:
    """One for each player who is paid anything, the fullest first."""
    prizes: dict[str, list[tuple[str, Payout]]] = {}
    for account in accounts:
        for payout in account.payouts:
            prizes.setdefault(payout.player, []).append((account.pool.name, payout))
    envelopes = [Envelope(player, own) for player, own in prizes.items()]
    return sorted(envelopes, key=lambda one: (-one.amount, alphabetical(one.player)))


def typical_field(nights: Sequence[Night]) -> int:
    return median_high(len(players_of(night)) for night in nights) if nights else _USUAL_FIELD


def typical_account(pool: Pool, field: int) -> PoolAccount:
    """A night with no ties, fines or rare feats, on which the winner gives the most skunks."""
    entrants = [
        Standing(place, (str(place),), _EVEN_NIGHT._replace(skunks_given=int(place == 1)))
        for place in range(1, field + 1)
    ]
    return account_of(pool, NightName("a typical night"), Contest(entrants, ()), NOTHING)
