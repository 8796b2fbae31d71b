"""`signup`: who is coming next time."""

from cribsheets.stationery.kinds import kind
from cribsheets.stationery.kinds.kind import CardKind, Order
from cribsheets.stationery.name_rows import name_rows
from cribsheets.stationery.pages import INSIDE, NAME_PADDING, Box, Stationery, pages_html

_NAME_WIDTH = 96
_ANSWER_WIDTH = 26
_PADDING = 7
_HEAD = 29
"""The masthead, the title and the column headings, in ordinary print."""


def _page(stationery: Stationery, order: Order) -> str:
    answer_width = _ANSWER_WIDTH * stationery.zoom
    boxes = [
        Box("Name", "", _NAME_WIDTH),
        Box("Coming?", "", answer_width),
        Box("Note", "", INSIDE - _NAME_WIDTH - answer_width),
    ]
    pages = name_rows(
        stationery,
        order.players,
        width=_NAME_WIDTH - NAME_PADDING,
        fixed=_PADDING + _HEAD * stationery.zoom,
        rows=order.games,
        copies=order.count or 1,
    )
    return pages_html("signup.html", "Who is coming?", stationery, pages, boxes=boxes)


KIND = CardKind(
    name="signup",
    title="Sign-up sheet",
    about="who is coming next time",
    file_name="signup-sheet.html",
    options=(
        kind.players_option("Print the members' names down it"),
        kind.count_option("How many copies", "one"),
        kind.games_option("Lines on the sheet", "enough to fill its last page"),
        kind.LARGE,
    ),
    page=_page,
)
