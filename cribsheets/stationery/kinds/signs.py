"""`signs`: table numbers, to fold and stand up."""

from cribsheets.output.paper import Fitted
from cribsheets.stationery.kinds import kind
from cribsheets.stationery.kinds.kind import CardKind, Order
from cribsheets.stationery.pages import Stationery, one_a_page, pages_html

_USUAL_TABLES = 8
_LARGEST_DIGITS = 300
_POINTS_ACROSS = 860
"""The sizes of a number's digits, added up, that the page's width can hold."""


def _page(stationery: Stationery, order: Order) -> str:
    tables = order.count or order.tables or _USUAL_TABLES
    signs = [_sign(str(number)) for number in range(1, tables + 1)]
    return pages_html("signs.html", "Table signs", stationery, one_a_page(signs, stationery))


def _sign(number: str) -> Fitted:
    return Fitted(number, min(_LARGEST_DIGITS, _POINTS_ACROSS // len(number)))


KIND = CardKind(
    name="signs",
    title="Table signs",
    about="table numbers, to fold and stand up",
    file_name="table-signs.html",
    options=(kind.count_option("How many tables", str(_USUAL_TABLES)),),
    page=_page,
)
