"""Payouts and pots in sentences, and remarks on what the money leaves out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cribsheets.checks.gathered import place_of
from cribsheets.core.model import Night, NightName
from cribsheets.core.pools import PRIZES, prize_called, written
from cribsheets.core.problems import NOWHERE, Problem, remark
from cribsheets.core.wording import all_listed, listed
from cribsheets.money.accounts import SEASONS_END, Envelope, Payout, PoolAccount
from cribsheets.money.treasury import Held, Treasury
from cribsheets.output.dates import night_title


def occasion(night: NightName, date_order: str | None) -> str:
    """`17 September 2026`, or `the season`."""
    return "the season" if night == SEASONS_END else night_title(night, date_order)


def by_night(accounts: Iterable[PoolAccount]) -> dict[NightName, list[PoolAccount]]:
    return {night: list(own) for night, own in groupby(accounts, key=lambda one: one.night)}


def prize_words(payout: Payout) -> str:
    """`2nd`, `2nd (shared)`, `most skunks`."""
    words = PRIZES.get(payout.prize, payout.prize)
    return f"{words} (shared)" if payout.is_shared else words


def envelope_words(envelope: Envelope, currency: str) -> list[str]:
    """What an envelope is for: `Kitty, 1st`, with each sum if it holds several."""
    if len(envelope.prizes) == 1:
        return [f"{pool}, {prize_words(payout)}" for pool, payout in envelope.prizes]
    return [
        f"{pool}, {prize_words(payout)}: {written(payout.amount, currency)}"
        for pool, payout in envelope.prizes
    ]


def prizes_and_pots(treasury: Treasury, nights: Sequence[Night]) -> list[str]:
    """The prizes of the last few nights, and of the season if it is over, and then the pots."""
    wanted = {SEASONS_END, *(night.called for night in nights)}
    accounts = [account for account in treasury.accounts if account.night in wanted]
    currency = treasury.currency
    waiting = held_sentences([one for one in treasury.held if one.night in wanted])
    return [*prize_sentences(accounts, currency), *pot_sentences(accounts, currency), *waiting]


def held_sentences(held: Sequence[Held]) -> list[str]:
    """For members, that some pools are held up, if any is."""
    pools = dict.fromkeys(one.pool.name for one in held)
    return [f"The payouts from {all_listed(pools)} are still to be settled."] if pools else []


def prize_sentences(accounts: Sequence[PoolAccount], currency: str) -> list[str]:
    """For each pool that paid anything: `Kitty: 1st, Ada $15; last place, Ben $2.`"""
    sentences = []
    for account in accounts:
        prizes = groupby(account.payouts, key=lambda payout: payout.prize)
        clauses = [_prize_clause(prize, list(payouts), currency) for prize, payouts in prizes]
        if clauses:
            sentences.append(f"{_pool_and_when(account)}: {'; '.join(clauses)}.")
    return sentences


def _pool_and_when(account: PoolAccount) -> str:
    if account.night == SEASONS_END:
        return f"{account.pool.name}, for the season"
    session = f", {account.night.session}" if account.night.is_session else ""
    return f"{account.pool.name}{session}"


def _prize_clause(prize: str, payouts: Sequence[Payout], currency: str) -> str:
    winners = [f"{payout.player} {written(payout.amount, currency)}" for payout in payouts]
    return f"{PRIZES.get(prize, prize)}, {all_listed(winners)}"


def pot_sentences(accounts: Sequence[PoolAccount], currency: str) -> list[str]:
    """What each pot that carries on stands at, after the last of these accounts."""
    last = {account.pool.key: account for account in accounts}
    return [
        f"{account.pool.name} stands at {written(account.carried, currency)}."
        for account in last.values()
        if (account.carried or account.pool.carry) and not account.is_overtaken
    ]


def money_cautions(treasury: Treasury | None) -> list[Problem]:
    """The remarks about the nights that are shown."""
    if treasury is None:
        return []
    if treasury.provisional:
        found = "The standings are provisional, so no prizes are paid."
        return [remark("nothing-paid", NOWHERE, found, "Mend the errors first.")]
    return [
        *still_waiting(treasury),
        *treasury.carried_in.warnings,
        *_undecided(treasury),
        *_without_dates(treasury),
        *_several_nights([night for night in treasury.nights if night.is_several_nights]),
        *_left_in_ended_pools(treasury),
    ]


def still_waiting(treasury: Treasury | None) -> Iterator[Problem]:
    """A remark for each pool that is held up, and any reason for it that is no question."""
    nights: dict[str, list[str]] = {}
    for held in treasury.held if treasury else ():
        nights.setdefault(held.pool.name, []).append(held.night.name)
    for pool, names in nights.items():
        found = f"Nothing is paid from {pool} for {listed(names)} while something is in doubt."
        remedy = "The question is shown with the payouts. Answer it, and they will follow."
        yield remark("nothing-paid", NOWHERE, found, remedy)
    reasons = treasury.reasons if treasury else []
    yield from (reason for reason in reasons if reason.outcome == "remark")


def _undecided(treasury: Treasury) -> Iterator[Problem]:
    left_out: dict[tuple[str, str], list[str]] = {}
    for account in treasury.accounts:
        for what in account.undecided:
            left_out.setdefault((account.pool.name, what), []).append(account.night.name)
    for (pool, what), nights in left_out.items():
        found = f"{pool} is worked out without {prize_called(what)} for {listed(nights)}."
        yield remark("nothing-paid", NOWHERE, found, "The sheets cannot decide it.")


def _without_dates(treasury: Treasury) -> Iterator[Problem]:
    undated = [night for night in treasury.nights if night.called.date is None]
    pools = dict.fromkeys(pool.name for pool in treasury.season.rules.pools if pool.is_dated)
    if undated and pools:
        found = f"{listed(pools)} cannot be worked out without a date for {_names(undated)}."
        remedy = "Put the date on the sheet, or in its name."
        yield remark("nothing-paid", place_of(undated[0].records), found, remedy)


def _several_nights(nights: Sequence[Night]) -> Iterator[Problem]:
    if nights:
        found = f"No pool is worked out from the totals of several nights: {_names(nights)}."
        remedy = "Type each night on its own, or give the pools a later starting date."
        yield remark("nothing-paid", place_of(nights[0].records), found, remedy)


def _left_in_ended_pools(treasury: Treasury) -> Iterator[Problem]:
    """A remark for each pot that no night will ever pay out."""
    pools = treasury.season.rules.pools
    dates = [night.called.date for night in treasury.season.nights if night.called.date]
    last_night = max(dates, default=None)
    alive = {pool.key for pool in pools if pool.is_saved_up or not pool.has_ended(last_night)}
    for key, name in {pool.key: pool.name for pool in pools if pool.key not in alive}.items():
        pot = treasury.carried_forward.get(key)
        if pot and not any(pool.opening == pot for pool in pools if pool.key in alive):
            found = f"{name} has ended, and still holds {written(pot, treasury.currency)}."
            remedy = "Add that sum to what another pool holds, or count it as the club's."
            yield remark("pot-not-carried", NOWHERE, found, remedy)


def _names(nights: Sequence[Night]) -> str:
    return listed(night.called.name for night in nights)
