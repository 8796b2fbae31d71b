"""What a cell under a pool's name says."""

import re
from decimal import Decimal

from cribsheets.sheets.cell import Cell
from cribsheets.sheets.values import is_dash, plain, yes_or_no

_AMOUNT = re.compile(r"(?:[$£€¥]|kr\.?)? ?([0-9]{0,7}[.,]?[0-9]{1,2}) ?(?:[$£€¥]|kr\.?|([pc¢]))?")
_WORDS = {"in": True, "paid": True, "out": False}


def amount_in(cell: Cell) -> Decimal | None:
    """The sum in `5`, `$5.00`, `0,50 €` or `50p`."""
    match = _AMOUNT.fullmatch(plain(cell)) if isinstance(cell, str) else None
    if not match:
        return None
    amount = Decimal(match[1].replace(",", "."))
    return amount / 100 if match[2] else amount


def says_in(cell: Cell) -> bool | None:
    """Whether a cell puts its player in. None if it is no mark at all."""
    if not isinstance(cell, str):
        return None
    if not cell or is_dash(cell):
        return False
    if (amount := amount_in(cell)) is not None:
        return amount > 0
    return _WORDS.get(plain(cell), yes_or_no(cell))
