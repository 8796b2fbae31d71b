"""payouts.html: the sum for each envelope, with a line to sign, and the night's accounts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cribsheets.money.accounts import SEASONS_END, PoolAccount
from cribsheets.money.amounts import in_full
from cribsheets.money.cautions import money_cautions
from cribsheets.money.envelopes import Envelope, envelopes_of
from cribsheets.money.rows import SUMS, sums_of
from cribsheets.money.treasury import Treasury, last_day
from cribsheets.money.words import by_night, envelope_words, occasion
from cribsheets.output.html import render_page


class Payday(NamedTuple):
    """A night, or the end of a season."""

    title: str
    envelopes: Sequence[Envelope]
    accounts: Sequence[PoolAccount]


def paydays(accounts: Sequence[PoolAccount], date_order: str | None) -> list[Payday]:
    return [
        Payday(f"Payouts for {occasion(night, date_order)}", envelopes_of(own), own)
        for night, own in by_night(accounts).items()
    ]


def table_makers(currency: str) -> dict[str, object]:
    """What the macros of templates/money/tables.html need."""
    return {
        "money": partial(in_full, currency=currency),
        "what_for": partial(envelope_words, currency=currency),
        "sum_headings": list(SUMS.values()),
        "sums_of": sums_of,
    }


def payout_page(treasury: Treasury, club_name: str, date_order: str | None, paper: str) -> str:
    """The page for the last day that is shown, and for the season if it is finished."""
    days = last_day([night.called for night in treasury.nights])
    cautions = money_cautions(replace(treasury, shown=[*days, SEASONS_END]))
    return render_page(
        "money/payouts.html",
        title=f"{club_name}: Payouts" if club_name else "Payouts",
        paper=paper,
        club_name=club_name,
        paydays=paydays(treasury.latest, date_order),
        cautions=[problem.found for problem in cautions],
        **table_makers(treasury.currency),
    )
