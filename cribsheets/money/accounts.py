"""One pool on one night: who is in, what is taken, and where it all goes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from statistics import median_high
from typing import NamedTuple

from cribsheets.core.measures import NO_TOTALS
from cribsheets.core.model import Night, NightName
from cribsheets.core.names import alphabetical
from cribsheets.core.pools import FINES, NOTHING, Pool, pool_key
from cribsheets.money.sharing import Contest, Payout, share_out, total_of
from cribsheets.sheets.pool_marks import amount_in
from cribsheets.standings.known import players_of
from cribsheets.standings.ranking import Ranking, Standing
from cribsheets.standings.season import Season

SEASONS_END = NightName("season")
"""What stands for the night on which a pool that was saved up is shared."""

_USUAL_FIELD = 12
_EVEN_NIGHT = NO_TOTALS._replace(nights=1, games=2, wins=1)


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
