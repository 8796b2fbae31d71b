"""Each pool's rules in sentences, for the rules sheet and the desk."""

import datetime
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from cribsheets.money.amounts import written
from cribsheets.output.dates import long_date
from cribsheets.pools import ALL, CENT, HALF, PRIZES, Pool, Shares
from cribsheets.problems import listed
from cribsheets.rules import Rules

_ORDINARY_WHOLE = 100
"""Shares that add up to this are shown as percentages."""


class PoolWords(NamedTuple):
    name: str
    sentences: list[str]


def pool_words(
    rules: Rules,
    date_order: str | None = None,
    pots: Mapping[str, Decimal] | None = None,
    since: datetime.date | None = None,
) -> list[PoolWords]:
    """The pools that had not ended by `since`, each with what its pot stands at, if it has one."""
    words = []
    for pool in rules.pools:
        if since and pool.until and pool.until < since:
            continue
        sentences = pool_sentences(pool, rules.currency, date_order)
        if pot := (pots or {}).get(pool.key):
            sentences.append(f"It stands at {written(pot, rules.currency)}.")
        words.append(PoolWords(pool.name, sentences))
    return words


def pool_sentences(pool: Pool, currency: str, date_order: str | None) -> list[str]:
    sentences = [*_dates(pool, date_order), *_paying_in(pool, currency)]
    if pool.is_saved_up:
        sentences.append("It is saved up, and goes by the whole season.")
    if pool.prizes:
        prizes = [f"{_worth(worth, currency)} for {PRIZES[key]}" for key, worth in pool.prizes]
        sentences.append(f"It pays {listed(prizes, most=len(prizes))}.")
    sentences += _places(pool)
    if pool.round_to != CENT:
        sentences.append(f"Payments are rounded down to {written(pool.round_to, currency)}.")
    sentences.append("What is left carries on." if pool.carry else "The club keeps what is left.")
    return sentences


def _dates(pool: Pool, order: str | None) -> Iterator[str]:
    ends = {"from": pool.since, "until": pool.until}
    if said := [f"{word} {long_date(date, order)}" for word, date in ends.items() if date]:
        yield f"It runs {' '.join(said)}."


def _paying_in(pool: Pool, currency: str) -> Iterator[str]:
    if pool.stake:
        kept = f", of which the club keeps {written(pool.keep, currency)}" if pool.keep else ""
        yield f"The stake is {written(pool.stake, currency)} a night{kept}."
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
        parts = listed((f"{figure}%" for figure in figures), most=len(figures))
        return f"to the first {len(shares)}: {parts}"
    return f"to the first {len(shares)}, in shares of {listed(figures, most=len(figures))}"
