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

# Lengths are in millimetres, and follow templates/money/payouts.html.
_ROOM_FOR_ROWS = {"letter": 168, "a4": 186}
"""What a page has left once it has the headings, the total and the lines to sign."""
_ACCOUNT_ROW = 7.5
_FURTHER_PRIZE = 4.5
_ENVELOPE_ROW = 12
_LOWEST_ENVELOPE_ROW = 8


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
        row_height=partial(_row_height, paper=paper),
        cautions=[problem.found for problem in cautions],
        **table_makers(treasury.currency),
    )


def _row_height(payday: Payday, paper: str) -> float:
    """Lower than usual where that keeps the accounts from standing alone on a second page."""
    further_prizes = sum(len(envelope.prizes) - 1 for envelope in payday.envelopes)
    taken = _ACCOUNT_ROW * len(payday.accounts) + _FURTHER_PRIZE * further_prizes
    height = (_ROOM_FOR_ROWS[paper] - taken) / max(len(payday.envelopes), 1)
    return round(height, 1) if _LOWEST_ENVELOPE_ROW <= height < _ENVELOPE_ROW else _ENVELOPE_ROW
