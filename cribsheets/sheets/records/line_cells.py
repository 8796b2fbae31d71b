"""The many ways to type a player's line, each put in the one way that is read."""

import re
from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from cribsheets.core.model import SHORT_GAME, Side
from cribsheets.core.names import name_key, together
from cribsheets.core.wording import quoted
from cribsheets.sheets.records import cards
from cribsheets.sheets.records.row import Row, grouped
from cribsheets.sheets.values import (
    letter_in,
    line_in,
    number_in,
    plain,
    result_in,
    says_skunked,
    two_scores,
    won_or_lost,
    yes_or_no,
)


def with_a_card_a_pair(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows, with each line for its partner too, if no partner has that line of her own."""
    paired = [row for row in rows if "partner" in row.cells]
    if rows[0].reader.context.is_stored or not all("player" in row.cells for row in paired):
        return rows
    players, partners = ({name_key(r.text(role)) for r in paired} for role in ("player", "partner"))
    if len(partners) < 2:
        return rows
    if len(players) != len(partners) or players & partners:  # The partners change.
        typed = {(row.when, row.round(), name_key(row.text("player"))) for row in rows}
        theirs = {(row.when, row.round(), name_key(row.text("partner"))) for row in paired}
        # Where the other side is named, or can be told by its score, the game has both partners.
        if typed & theirs or any({"opponent", "own_score"} & row.cells.keys() for row in rows):
            return rows
        swap = {"player": "partner", "partner": "player"}
        return [*rows, *(row.turned(row.source.layout, swap) for row in paired)]
    return [
        row.read_as({"player": together((row.text("player"), row.text("partner"))), "partner": ""})
        if "partner" in row.cells
        else row
        for row in rows
    ]


def with_holes_left_as_scores(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows, each with its own score, if they say only how far short each loser was."""
    roles = {role for source in {row.source for row in rows} for role in source.columns}
    if roles & {"minus", "plus", "spread", "peg", "own_score"} != {"minus"}:
        return rows

    def score(row: Row) -> str:
        left = number_in(row.text("minus"))
        is_a_win = cards.says_won(row) or number_in(row.text("points"))
        is_a_win = is_a_win or (left == 0 and row.is_blank("won", "points"))
        if left or (is_a_win and row.text("minus") in ("", "0", "-")):
            return str(row.game_to - abs(left or 0))
        return row.text("minus")

    as_scores = {"own_score": "minus", "minus": ""}
    return [row.turned(row.source.layout, as_scores, own_score=score(row)) for row in rows]


def with_cells_apart(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows, with each `121-98` and `W 12` as the two cells that it stands for."""
    if not any(
        "scores" in one.columns or "line" in one.columns for one in {r.source for r in rows}
    ):
        return rows
    figures = [int(one["figure"]) for row in rows if (one := line_in(row.text("line")))]
    figure = "peg" if figures and median(figures) > SHORT_GAME else "spread"
    return [_apart(row, figure) for row in rows]


def _apart(row: Row, figure: str) -> Row:
    layout = row.source.layout
    if "scores" in row.source.columns:
        text, cells = row.text("scores"), {"their_score": ""}
        if both := two_scores(text):
            # Beside a W or an L, the winner's score may be typed first, whoever won.
            won = won_or_lost(row.text("won") or text[0])
            own, theirs = both if won is None else sorted(both, reverse=won)
            cells = {"own_score": str(own), "their_score": str(theirs)}
        return row.turned(layout, {"own_score": "scores", "their_score": "scores"}, **cells)
    if "line" in row.source.columns:
        parts = line_in(row.text("line")) or {"figure": row.text("line")}
        roles = dict.fromkeys((figure, "points" if "points" in parts else "won"), "line")
        cells = {"won": parts.get("won", ""), "points": parts.get("points", "")}
        return row.turned(layout, roles, **cells, **{figure: parts["figure"]})
    return row


def with_letters(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows, with W and L for scores that are all 1 or 0."""
    scores = set(map(number_in, {row.cells.get("own_score") for row in rows if not row.is_a_foot}))
    if scores - {None} == {0, 1} and rows[0].reader.rules.win_points != 1:
        letters = {"1": "W", "0": "L"}
        return [
            row.read_as({"own_score": letters.get(row.label("own_score"), row.text("own_score"))})
            for row in rows
        ]
    return rows


def with_skunked_settled(rows: list[Row]) -> list[Row]:
    """The lines, with a bare `skunked` as a win where the other results are verbs too."""
    typed = {plain(row.text("won")) for row in rows}
    bare = {text for text in typed if result_in(text).is_either_way}
    if not bare:
        return rows
    are_verbs = any(text == "beat" or text.endswith((" to", " by")) for text in typed)
    are_verbs &= "S" not in map(letter_in, typed)
    has_another_way = any(map(says_skunked, typed - bare))
    settled = []
    for row in rows:
        text = row.text("won")
        if plain(text) in bare and are_verbs:
            row = row.read_as({"won": f"{text} them"})
        elif plain(text) in bare and has_another_way:
            found = f"{quoted(text)} could mean that this side gave a skunk, or that it took one."
            row.fail("no-winner", "won", found, "Type S for a win by a skunk, or was skunked.")
        settled.append(row)
    return settled


def is_ticked_as_a_skunk(row: Row) -> bool:
    return bool(yes_or_no(row.text("skunk")) or result_in(row.text("skunk")).skunk)


def with_skunk_as_s(row: Row) -> Row:
    """A line whose result says that it was a skunk, if it is ticked as one."""
    won, double = cards.says_won(row), "double " * ("double" in plain(row.text("skunk")))
    if not is_ticked_as_a_skunk(row) or won is None:
        return row
    return row.read_as({"won": f"{double}skunk" if won else f"was {double}skunked"})


def with_holders(rows: Sequence[Row]) -> Iterator[Row]:
    """The rows, each told whose card it is on. Those of a card with a bad name are lost."""
    holders: Side = ()
    is_sound, table, name = True, None, None
    for row in rows:
        if row.source.whole is not table:
            holders, is_sound, table, name = (), True, row.source.whole, None
        is_as_above = is_sound and not row.bad and row.cells.get("player") == name
        if not (is_as_above or row.is_blank("player") or row.says_total("player")):
            holders, is_sound, name = row.side("player"), not row.bad, row.cells["player"]
        if is_sound and not holders:
            row.fail("missing-name", "player", "This card has no name.", "Type the player's name.")
            is_sound = False
        if is_sound:
            row.holders = holders
            yield row
        else:
            row.night.lost_rows += 1


def with_opponents_named(lines: Sequence[Row], is_whole: bool) -> list[Row]:
    """The lines, with whole names for opponents who go by a seat, a first name or initials."""
    people, renamed = lines[0].reader.people, {}
    everyone = {row.holders: "" for row in lines}
    for night in grouped(lines, lambda row: row.when):
        seats: dict[Side, str] = {}
        for row in night:
            seats[row.holders] = seats.get(row.holders) or row.label("seat")
        ways = None
        for row in night:
            typed = row.text("opponent")
            if people.sides.get(typed) in seats and "opponent_partner" not in row.cells:
                continue
            ways = ways or _ways_to_name(everyone if _go_by_season(night, seats) else seats)
            key = name_key(row.label("opponent")).replace(".", "")
            # The check of the cards knows their seats, and can tell a slip in one.
            is_a_seat = is_whole and "seat" in row.source.columns and key.isdigit()
            whole = "" if is_a_seat or people.roster.known_as(typed) else ways.get(key, "")
            if "opponent_partner" in row.cells:
                whole = f"{whole or typed} & {row.text('opponent_partner')}"
            if whole:
                renamed[row] = row.read_as({"opponent": whole, "opponent_partner": ""})
    return [renamed.get(row, row) for row in lines]


def _go_by_season(night: Sequence[Row], seats: Mapping[Side, str]) -> bool:
    """Whether opponents keep a fuller night's numbers: several pass this one's last card."""
    beyond = sum((number_in(row.label("opponent")) or 0) > len(seats) for row in night)
    return beyond > 1 and not any(seats.values())


def _ways_to_name(seats: Mapping[Side, str]) -> dict[str, str]:
    """Each of a night's cards, by all that could stand for it and for no other."""
    ways: dict[str, set[str]] = {}
    has_seats = any(seats.values())
    for place, (holders, seat) in enumerate(seats.items(), 1):
        name = together(holders)
        words = re.findall(r"[^\s.&]+", name_key(name)) or [""]
        short = {words[0], words[-1], f"{words[0]} {words[-1][:1]}", "".join(w[:1] for w in words)}
        for way in (*short, f"#{place}", seat if has_seats else str(place)):
            ways.setdefault(way, set()).add(name)
    own = {name_key(together(holders)) for holders in seats}
    return {way: min(who) for way, who in ways.items() if way and len(who) == 1 and way not in own}
