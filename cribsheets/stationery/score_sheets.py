"""Blank sheets for a table or the room: a row for each game, or a tally of each player."""

from cribsheets.core.rules import Rules
from cribsheets.output.paper import POINT, Fitted, fitted, width_in_ems
from cribsheets.stationery.house_rules import scoring_words
from cribsheets.stationery.layouts import THIRD_PLAYER, headings
from cribsheets.stationery.pages import (
    HANDWRITING,
    INSIDE,
    NAME_PADDING,
    Box,
    CardHeight,
    Order,
    Pages,
    Stationery,
    lay_out,
    name_rows,
    pages_html,
    refuse_too_many,
    row_runs,
    sheet_height,
)
from cribsheets.stationery.player_card import USUAL_GAMES

SLIP_GAMES = 4
_ROW = 9.5
_ROW_FOR_PARTNERS = 2 * HANDWRITING
_ROOM_FOR_A_HINT = 20

_NARROWEST_NAME = 48
_NARROWEST_GAME = 10.5
_WIDEST_GAME = 16
_TOTAL_WIDTH = 14
_TALLY_HANDS_WIDTH = 17

_USUAL_PLAYERS = 6
"""So many columns are wide enough for a name to be written across. In more, it runs upwards."""
MOST_NAMES_ACROSS = 12
_ROUND_WIDTH = 13
_HANDS_WIDTH = 22
_LEVEL_NAMES_HEIGHT = 15
_UPRIGHT_NAMES_HEIGHT = 36
_LARGEST_NAME = 12
_SMALLEST_WHOLE_WORD = 8


def table_slips(stationery: Stationery, order: Order) -> str:
    games = order.games or stationery.rules.games_per_night or SLIP_GAMES
    copies = order.count or order.tables
    return _games_page(stationery, order.table_size, games, copies, is_slip=True)


def night_sheet(stationery: Stationery, order: Order) -> str:
    games = order.games or order.tables * (stationery.rules.games_per_night or 0)
    return _games_page(stationery, order.table_size, games, order.count or 1, is_slip=False)


def _games_page(stationery: Stationery, seats: int, games: int, copies: int, is_slip: bool) -> str:
    how = "Write where the losing peg stopped, or “unfinished” if nobody went out."
    if seats == 3:
        how += " The higher of the two decides a skunk."
    small_print = [how, scoring_words(stationery.rules, stationery.rules.game_to)]
    row = _ROW_FOR_PARTNERS if seats == 4 else _ROW
    least = CardHeight(sheet_height(stationery, small_print), row * stationery.zoom)
    return pages_html(
        "games.html",
        "Table slip" if is_slip else "Tonight’s games",
        stationery,
        _blank_rows(stationery, least, games, copies),
        is_slip=is_slip,
        boxes=_boxes(stationery, seats, is_slip),
        small_print=small_print,
    )


def _blank_rows(
    stationery: Stationery, least: CardHeight, rows: int, copies: int
) -> Pages[list[int]]:
    """Cards of empty rows. For 0 `rows` or 0 `copies`, there are as many as a page holds."""
    most = least.rows_a_page(stationery)
    runs = row_runs(rows or most, most, copies or 1)
    return lay_out(runs * (copies or 1), stationery, least, len(runs[0]), fill=not copies)


def _boxes(stationery: Stationery, seats: int, is_slip: bool) -> list[Box]:
    """The columns. Those for names share whatever width the others leave."""
    left_off = ["Date", "Note", "Table"] if is_slip else ["Date", "Note"]
    if seats != 3:
        left_off += THIRD_PLAYER
    order = headings("games", stationery.rules, but=left_off)
    narrow = {h: width for h, width in _narrow_widths(stationery, seats).items() if h in order}
    spare = INSIDE - sum(width * stationery.zoom for width in narrow.values())
    name_width = spare / (len(order) - len(narrow))
    boxes = []
    for heading in order:
        if heading in narrow:
            has_hint = heading == "Big hands" and narrow[heading] > _ROOM_FOR_A_HINT
            hint = "who, and what" if has_hint else ""
            boxes.append(Box(heading, hint, narrow[heading] * stationery.zoom))
        elif seats == 4:
            boxes.append(Box(f"{heading}s", "both partners", name_width))
        else:
            boxes.append(Box(heading, "", name_width))
    return boxes


def _narrow_widths(stationery: Stationery, seats: int) -> dict[str, float]:
    """The widths, before large print widens them, of the columns that hold no player's name."""
    is_three = seats == 3
    if is_three and stationery.large:
        score, hands = 15, 14
    elif is_three or stationery.large:
        score, hands = 15, 22
    else:
        score, hands = 20, 32
    scores = dict.fromkeys(("Loser's score", "Third's score"), score)
    return {"Round": 13, "Table": 12, **scores, "Big hands": hands}


def tally_sheet(stationery: Stationery, order: Order) -> str:
    """The web page. Games that a sheet cannot hold go on to another. The last has the totals."""
    rules, zoom = stationery.rules, stationery.zoom
    totals = [Box("Total", "", _TOTAL_WIDTH * zoom)]
    if rules.big_hands:
        totals.append(Box("Big hands", "", _TALLY_HANDS_WIDTH * zoom))
    # The names take whatever width the games do not need.
    spare = INSIDE - sum(box.width for box in totals)
    room = spare - _NARROWEST_NAME
    games = order.games or rules.games_per_night or USUAL_GAMES
    runs = row_runs(games, most=int(room // (_NARROWEST_GAME * zoom)), copies=1)
    name_width = spare - min(room, _WIDEST_GAME * zoom * len(runs[0]))

    small_print = _tally_small_print(rules)
    fixed = sheet_height(stationery, small_print)
    pages = name_rows(stationery, order.players, width=name_width - NAME_PADDING, fixed=fixed)
    sheets = [
        [([at + 1 for at in run], names, totals if run is runs[-1] else [])]
        for run in runs
        for page in pages.cards
        for names in page
    ]
    copies = order.count or 1
    refuse_too_many(len(sheets) * copies)
    printed = Pages(sheets * copies, pages.card_height, pages.row_height)
    shown = {"name_width": name_width, "small_print": small_print}
    return pages_html("tally.html", "Tally sheet", stationery, printed, **shown)


def _tally_small_print(rules: Rules) -> list[str]:
    """What to write for each game: the entry that gives what a night is ranked on first."""
    no_game = "Leave a game that was not played blank."
    first = rules.night_order[0]
    if first == "pegs":
        return [f"Write where your own peg stopped: {rules.game_to} for a win. {no_game}"]
    if first in ("spread", "plus"):
        spread = f"{rules.game_to} less the loser’s peg"
        return [f"Write your spread, which is {spread}: + for a win, − for a loss. {no_game}"]
    how = f"Write your game points: 0 for a loss. {no_game}"
    return [how, scoring_words(rules, rules.game_to)]


def names_sheet(stationery: Stationery, order: Order) -> str:
    zoom, rules = stationery.zoom, stationery.rules
    players = order.players or [""] * _USUAL_PLAYERS
    hands_width = _HANDS_WIDTH * zoom if rules.big_hands else 0
    width = (INSIDE - _ROUND_WIDTH * zoom - hands_width) / len(players)
    level_size = min(_size_for_whole_words(name, width - NAME_PADDING) for name in players)
    is_upright = len(players) > _USUAL_PLAYERS or level_size < _SMALLEST_WHOLE_WORD
    height = (_UPRIGHT_NAMES_HEIGHT if is_upright else _LEVEL_NAMES_HEIGHT) * zoom
    along, across = (height, width) if is_upright else (width, height)

    small_print = [
        f"Write each player’s score: {rules.game_to} for a win, or where the peg stopped. "
        "Partners write the same score. Leave blank anyone who was not in the game.",
        scoring_words(rules, rules.game_to),
    ]
    least = CardHeight(sheet_height(stationery, small_print, height), HANDWRITING * zoom)
    return pages_html(
        "names.html",
        "Score sheet",
        stationery,
        _blank_rows(stationery, least, order.games or 0, order.count or 1),
        names=[_heading(name, along - NAME_PADDING, across - 1, zoom) for name in players],
        is_upright=is_upright,
        names_height=height,
        round_width=_ROUND_WIDTH * zoom,
        hands_width=hands_width,
        small_print=small_print,
    )


def _heading(name: str, along: float, across: float, zoom: float) -> Fitted:
    """A name in the largest type that fits, and that breaks no word if that can be helped."""
    whole = max(_SMALLEST_WHOLE_WORD, _size_for_whole_words(name, along))
    return fitted(name, along, across, min(_LARGEST_NAME * zoom, whole))


def _size_for_whole_words(name: str, width: float) -> int:
    longest = max((width_in_ems(word) for word in name.split()), default=1)
    return int(width / (longest * POINT))
