"""Each pool's rules in sentences, for the rules sheet and the desk."""

import datetime
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from cribsheets.club.in_force import InForce
from cribsheets.core.pools import ALL, CENT, HALF, PRIZES, Pool, Shares, written
from cribsheets.core.problems import Stop
from cribsheets.core.rules import Rules
from cribsheets.core.wording import all_listed
from cribsheets.output.dates import long_date

_ORDINARY_WHOLE = 100
"""Shares that add up to this are shown as percentages."""


class PoolWords(NamedTuple):
    name: str
    sentences: list[str]


def pool_words(rules: Rules, date_order: str | None) -> list[PoolWords]:
    return [
        PoolWords(pool.name, pool_sentences(pool, rules.currency, date_order))
        for pool in rules.pools
    ]


def pools_to_pin_up(in_force: InForce) -> list[PoolWords]:
    """The pools that have not ended, each with what its pot stands at where a club knows that."""
    rules, order = in_force.rules, in_force.date_order
    pots, last_night = pots_as_they_stand(in_force)
    words = []
    for pool in rules.pools:
        if pool.has_ended(last_night):
            continue
        sentences = pool_sentences(pool, rules.currency, order)
        if pot := pots.get(pool.key):
            when = f" after {long_date(last_night, order)}" if last_night else ""
            sentences.append(f"It stands at {written(pot, rules.currency)}{when}.")
        words.append(PoolWords(pool.name, sentences))
    return words


def pots_as_they_stand(in_force: InForce) -> tuple[Mapping[str, Decimal], datetime.date | None]:
    """What each pot holds, and the last night's date. A season with errors gives neither."""
    if in_force.club is None or not in_force.rules.pools:
        return {}, None
    # Reading the nights needs pandas, for which no other blank card should wait.
    from cribsheets.club.folder import opened
    from cribsheets.money.history import club_treasury

    with suppress(Stop), opened(in_force.club.folder) as club:
        if treasury := club_treasury(club, in_force.season_name, in_force.rules):
            nights = treasury.nights
            return treasury.carried_forward, nights[-1].called.date if nights else None
    return {}, None


def pool_sentences(
    pool: Pool, currency: str, date_order: str | None, of_an_event: bool = False
) -> list[str]:
    each = "a player" if of_an_event else "a night"
    sentences = [*_dates(pool, date_order), *_paying_in(pool, currency, each)]
    if of_an_event:
        order = "qualifying order" if pool.paid == "qualifying" else "final places"
        sentences.append(f"It goes by the {order}.")
    elif pool.is_saved_up:
        sentences.append("It is saved up, and goes by the whole season.")
    if pool.prizes:
        prizes = [f"{_worth(worth, currency)} for {PRIZES[key]}" for key, worth in pool.prizes]
        sentences.append(f"It pays {all_listed(prizes)}.")
    sentences += _places(pool)
    if pool.round_to != CENT:
        sentences.append(f"Payments are rounded down to {written(pool.round_to, currency)}.")
    sentences.append("What is left carries on." if pool.carry else "The club keeps what is left.")
    return sentences


def _dates(pool: Pool, order: str | None) -> Iterator[str]:
    ends = {"from": pool.since, "until": pool.until}
    if said := [f"{word} {long_date(date, order)}" for word, date in ends.items() if date]:
        yield f"It runs {' '.join(said)}."


def _paying_in(pool: Pool, currency: str, each: str) -> Iterator[str]:
    if pool.stake:
        kept = f", of which the club keeps {written(pool.keep, currency)}" if pool.keep else ""
        yield f"The stake is {written(pool.stake, currency)} {each}{kept}."
    if pool.per_skunk:
        yield f"Being skunked costs {written(pool.per_skunk, currency)}."


def _worth(worth: Decimal | str, currency: str) -> str:
    if isinstance(worth, Decimal):
        return written(worth, currency)
    return {ALL: "the whole pot", HALF: "half the pot"}[worth]


def _places(pool: Pool) -> Iterator[str]:
    what = "The rest" if pool.prizes else "It"
    if pool.one_in:
        how = "equally" if pool.equal else "in even steps from the top"
        yield f"{what} is shared among the best one in {pool.one_in}, {how}."
    elif pool.places:
        (_, first), *larger = pool.places
        lists = [f"from {field} entrants, {_shares(shares)}" for field, shares in larger]
        yield f"{what} goes {'; '.join([_shares(first), *lists])}."


def _shares(shares: Shares) -> str:
    if len(shares) == 1:
        return "to the winner"
    figures = [f"{share.normalize():f}" for share in shares]
    if sum(shares) == _ORDINARY_WHOLE:
        parts = all_listed(f"{figure}%" for figure in figures)
        return f"to the first {len(shares)}: {parts}"
    return f"to the first {len(shares)}, in shares of {all_listed(figures)}"
