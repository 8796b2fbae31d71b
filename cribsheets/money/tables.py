"""Prizes and accounts as tables, as rows for scripts, and as the sheet that winners sign."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from cribsheets.core.pools import CENT, in_full
from cribsheets.core.wording import capitalized, counted, listed
from cribsheets.money.accounts import SEASONS_END, PoolAccount, envelopes_of
from cribsheets.money.treasury import Treasury, last_day
from cribsheets.money.words import (
    by_night,
    envelope_words,
    held_sentences,
    money_cautions,
    occasion,
    pot_sentences,
    prize_words,
)
from cribsheets.output.dates import night_cell, night_format
from cribsheets.output.html import render_page
from cribsheets.output.table import TEXT, Column, Format, Row, Table
from cribsheets.output.terminal import table_lines

PRIZE_KEYS = ("night", "pool", "player", "prize", "amount")
_SUMS = {
    "brought_in": "Brought in",
    "taken": "Taken",
    "paid": "Paid",
    "kept": "Kept",
    "carried": "Carried",
}
"""An account's sums, and their headings."""
ACCOUNT_KEYS = ("night", "pool", "players", *_SUMS)
_PLAYER = Column("Player", TEXT, "name")
_POOL = Column("Pool", TEXT, "name")


class Payday(NamedTuple):
    """A night, or the end of a season."""

    envelopes: Table
    accounts: Table


def prize_rows(accounts: Sequence[PoolAccount]) -> list[Sequence[object]]:
    """A row for each prize, under `PRIZE_KEYS`."""
    return [
        (one.night.name, one.pool.name, payout.player, payout.prize, payout.amount.quantize(CENT))
        for one in accounts
        for payout in one.payouts
    ]


def account_rows(accounts: Sequence[PoolAccount]) -> list[Sequence[object]]:
    """A row for each account, under `ACCOUNT_KEYS`."""
    return [(one.night.name, *_account_cells(one)) for one in accounts]


def prize_lines(
    accounts: Sequence[PoolAccount], currency: str, date_order: str | None
) -> list[str]:
    """For a terminal, a table for each night, and then what the pots stand at."""
    columns = [_POOL, Column("Prize", TEXT), _PLAYER, Column("Amount", _money(currency))]
    lines = []
    for night, own in by_night(accounts).items():
        rows = [
            [one.pool.name, prize_words(payout), payout.player, payout.amount]
            for one in own
            for payout in one.payouts
        ]
        table = Table(f"Payouts for {occasion(night, date_order)}", columns, rows)
        if rows:
            lines += [table.title, "", *table_lines(table), ""]
        else:
            lines += [f"Nothing is paid for {occasion(night, date_order)}.", ""]
        if empty := [one.pool.name for one in own if not one.players]:
            lines += [f"Nobody is marked as in {listed(empty)}.", ""]
    pots = pot_sentences(accounts, currency)
    return [*lines, *pots] if pots else lines[:-1]


def account_lines(accounts: Sequence[PoolAccount], currency: str) -> list[str]:
    columns = [Column("Night", TEXT), *_account_columns(currency, players="In")]
    return table_lines(Table("The accounts", columns, account_rows(accounts)))


def accounts_tab(treasury: Treasury, date_order: str | None) -> Table:
    rows = []
    for one in treasury.accounts:
        is_the_end = one.night == SEASONS_END
        when = "The season" if is_the_end else night_cell(one.night, date_order, False)
        rows.append((when, *_account_cells(one)))
    columns = [Column("Night", night_format(date_order)), *_account_columns(treasury.currency)]
    caption = ["Brought in and taken add up to paid, kept and carried."]
    caption += held_sentences(treasury.held)
    return Table("The treasurer's accounts", columns, rows, " ".join(caption), "Accounts")


def winnings_tab(treasury: Treasury) -> Table:
    """What each player has won, in all and from each pool."""
    pools = list(dict.fromkeys(pool.name for pool in treasury.season.rules.pools))
    money = _money(treasury.currency)
    columns = [_PLAYER, Column("In all", money, "first"), *(Column(p, money) for p in pools)]
    rows = [
        (one.player, one.amount, *(one.from_pool(pool) or None for pool in pools))
        for one in envelopes_of(treasury.accounts)
    ]
    caption = " ".join(held_sentences(treasury.held))
    return Table("Each player's winnings", columns, rows, caption, "Winnings")


def winnings_table(treasury: Treasury) -> Table:
    rows = [(one.player, one.amount) for one in envelopes_of(treasury.accounts)]
    columns = [_PLAYER, Column("Won", _money(treasury.currency))]
    return Table("Winnings in the season", columns, rows)


def shares_table(account: PoolAccount, currency: str) -> Table:
    """Where one pool's money goes, without names."""
    rows = [(capitalized(prize_words(payout)), payout.amount) for payout in account.payouts]
    rest = "Saved for the season’s end" if account.pool.is_saved_up else "Carries on"
    rows += [row for row in (("The club keeps", account.kept), (rest, account.carried)) if row[1]]
    columns = [Column("For", TEXT, "name"), Column("Amount", _money(currency))]
    return Table("Where it goes", columns, rows)


def paydays(treasury: Treasury, date_order: str | None, to_sign: bool = False) -> list[Payday]:
    """The tables of the last day that is shown, and of the season's end if that is."""
    currency = treasury.currency
    columns = [_PLAYER, Column("For", TEXT, "lines"), Column("Amount", _money(currency), "sum")]
    columns.append(Column("Received by", TEXT, "signature"))
    found = []
    for night, accounts in by_night(treasury.latest).items():
        envelopes = envelopes_of(accounts)
        rows: list[Sequence[Any]] = [
            (one.player, "\n".join(envelope_words(one, currency)), one.amount, None)
            for one in envelopes
        ]
        if envelopes:
            total = sum(one.amount for one in envelopes)
            rows.append(Row(("In all", counted(len(envelopes), "envelope"), total, None), "total"))
        paid = Table(f"Payouts for {occasion(night, date_order)}", columns, rows)
        sums = Table("The accounts", _account_columns(currency), [*map(_account_cells, accounts)])
        found.append(Payday(paid.keeping([True, True, True, to_sign]), sums))
    return found


def payout_page(treasury: Treasury, club_name: str, date_order: str | None, paper: str) -> str:
    """payouts.html: the sum for each envelope, with a line to sign, and the night's accounts."""
    days = last_day([night.called for night in treasury.nights])
    cautions = money_cautions(replace(treasury, shown=[*days, SEASONS_END]))
    return render_page(
        "money/payouts.html",
        title=f"{club_name}: Payouts" if club_name else "Payouts",
        paper=paper,
        club_name=club_name,
        paydays=paydays(treasury, date_order, to_sign=True),
        cautions=[problem.found for problem in cautions],
    )


def _account_cells(account: PoolAccount) -> list[object]:
    sums = [getattr(account, key).quantize(CENT) for key in _SUMS]
    return [account.pool.name, len(account.players), *sums]


def _account_columns(currency: str, players: str = "Players") -> list[Column]:
    sums = [Column(heading, _money(currency)) for heading in _SUMS.values()]
    return [_POOL, Column(players), *sums]


def _money(currency: str) -> Format:
    # In a number format, a backslash makes the next character stand for itself.
    sign = "".join(f"\\{char}" for char in currency)
    return Format(write=partial(in_full, currency=currency), in_excel=f"{sign}#,##0.00")
