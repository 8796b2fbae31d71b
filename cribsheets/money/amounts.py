"""Sums of money as they are written."""

from decimal import Decimal


def written(amount: Decimal, currency: str) -> str:
    """For a sentence: `$15`, `$0.25`, `kr 15`."""
    return in_full(amount, currency).removesuffix(".00")


def in_full(amount: Decimal, currency: str) -> str:
    """For a column: `$15.00`."""
    gap = " " if currency[-1:].isalpha() else ""
    return f"{currency}{gap}{amount:,.2f}"
