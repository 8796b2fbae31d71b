"""The columns that label a block's rows: who played, when, where, and any note."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import accumulate, combinations, pairwise
from string import ascii_uppercase

from cribsheets.core import marks
from cribsheets.core.pools import pool_key
from cribsheets.core.rules import Rules
from cribsheets.sheets import dates, measures, sums
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.labels import MOST, Column, Label, agreement
from cribsheets.sheets.values import count_in, plain, series_in
from cribsheets.sheets.words import (
    CARDS_SEEN,
    HANDS,
    IGNORE,
    MEASURES,
    NO_RESULTS,
    OF_PEOPLE,
    POOL,
    SENT,
    WHEN,
    Proposal,
    heading_key,
    proposal,
    role_on_a_card,
)

_BY_WORD_ALONE = (*WHEN, "note", *HANDS, "number", "seat")
_BEAT, _LOST = ("beat", "bt", "def", "defeated", "skunked", "lurched"), "lost to"
_BETWEEN = ("v", "vs", "versus", "d", "over", "by", "and", "&", *_BEAT, _LOST)
_A_TABLE = re.compile(r"(?:table|board) ?\d+")
_ITS_STAKE = re.compile(r"\(.*\)$|[$£€¥] ?[\d.,]+$|\b[\d.,]+ ?(?:[$£€¥¢pc]|kr\.?)$")


def pool_named(heading: str, rules: Rules) -> str | None:
    """The pool that `Kitty`, `Kitty $5` or `Kitty ($5)` names."""
    keys = {pool_key(pool.name): pool.name for pool in rules.pools}
    return keys.get(pool_key(heading)) or keys.get(pool_key(_ITS_STAKE.sub("", heading)))


def clear_the_corner(columns: Sequence[Column]) -> None:
    """Take Date or Game over the only names as the label of the dates or numbers beside it."""
    worded = [column for column in columns if column.kind is Is.WORDS]
    if len(worded) == 1 and worded[0] in columns[:2] and not worded[0].is_told:
        corner, others = worded[0], [c for c in columns if c.meaning in ("", "first")]
        are_nights = sum(bool(column.label.night) for column in columns) > 1
        are_games = sum(bool(column.label.game or column.count) for column in columns) > 1
        are_games |= bool(series_in({column.at: column.heading for column in others}))
        is_for_nights = are_nights and corner.meaning in ("date", "week", "game")
        if is_for_nights or (are_games and corner.meaning in ("game", "round")):
            corner.says = Proposal("name")
        elif [column for column in columns if column.label.night] == [corner]:
            # A date over the names is the night of all the figures beside them.
            for column in (one for one in columns if one.at > corner.at):
                column.label = column.label._replace(night=corner.label.night)
            corner.label, corner.says = Label(), Proposal("name")
        elif [column for column in columns if column.label.game] == [corner]:
            corner.label, corner.says = Label(), Proposal("name")


def give_plain_roles(columns: Sequence[Column], rules: Rules) -> None:
    """Give roles to the columns that hold no player and no result, where they plainly have one."""
    taken = set()
    has_afternoon = any(heading_key(c.heading) in ("morning", "afternoon") for c in columns)
    has_games_across = any(column.label.game or column.count for column in columns)
    # Of two dates, such as a form's Timestamp and its Date, the plainer is the night's.
    for column in sorted(columns, key=lambda c: ("time" in c.heading.lower(), not c.meaning)):
        if has_afternoon and heading_key(column.heading) in ("evening", "night"):
            continue  # It holds a session's results, and numbers no nights.
        if _is_a_nights_total(column, columns):
            column.says = Proposal("total", is_total=True)
        if _are_single_games(column, columns):
            column.says = Proposal("round")
        if column is columns[0] and column.is_unknown and _counts_games_down(column, columns):
            column.says = Proposal("round")
        if column.is_unknown and not column.is_told and _tags_the_names(column, columns):
            column.role = "seat"
        if has_games_across and not column.role and _names_parts_of_a_card(column, columns):
            column.role = "measure"
        column.role = column.role or _plain_role(column, rules)
        if column.role in _BY_WORD_ALONE and not column.over:
            if (column.role, column.label) in taken:
                # Figures under a second Date are no dates: Day may be a player.
                column.role = "" if (column.role, column.kind) == ("date", Is.NUMBER) else IGNORE
            taken.add((column.role, column.label))


def _counts_games_down(column: Column, columns: Sequence[Column]) -> bool:
    """Whether it goes `#1, #2` or `1st, 2nd`, with no names beside it whose places those are."""
    counts = list(map(count_in, column.cells.filled))
    is_marked = column.kind in (Is.BROKEN, Is.AMOUNT) and counts == list(range(1, len(counts) + 1))
    return is_marked and not any(one.kind is Is.WORDS for one in columns)


def _tags_the_names(column: Column, columns: Sequence[Column]) -> bool:
    """Whether it goes A, B, C or 101, 102, 103, beside other words that may be the names."""
    tags = [str(cell).upper() for cell in column.cells.all if cell]
    if len(tags) < 3 or not any(one.kind is Is.WORDS for one in columns if one is not column):
        return False
    first = min(column.cells.values, default=0)
    are_numbers = first > sums.A_FINE_NIGHT and tags == [str(first + n) for n in range(len(tags))]
    letters = list(dict.fromkeys(tags))
    are_letters = len(letters) > 2 and letters == list(ascii_uppercase[: len(letters)])
    is_a_list = tags[: len(letters)] == letters and len(set(map(tags.count, letters))) <= 2
    return (are_numbers and len(tags) > 4) or (are_letters and is_a_list)


def _is_a_nights_total(column: Column, columns: Sequence[Column]) -> bool:
    """Whether it is figures under `Night total`, or under a `Night` that numbers no nights."""
    is_worded = column.meaning in ("date", "week", "session") and not column.says.seat
    is_one_night = column.count or column.is_labelled or column.over
    if not is_worded or is_one_night or column.kind is not Is.NUMBER or column.is_told:
        return False
    worded, values = [c.cells.filled for c in columns if c.kind is Is.WORDS], column.cells.values
    # Were they nights, they would come in order, or somebody would have played on two.
    stand_once = len(worded) == 1 and len(set(worded[0])) == len(worded[0])
    are_no_nights = stand_once and len(set(values)) > 2 and values != sorted(values)
    games = [one for one in columns if (one.label.game or one.count) and one.at < column.at]
    if len(games) > 1 and sums.is_the_sum_of(column, games):
        return True
    has_points = any(column.meaning in ("points", "pts", "score", "total") for column in columns)
    # No week is numbered 0, and nobody has 1 game point.
    is_scattered = 0 in values or (1 not in values and len(set(values)) > 3)
    could_be_points = is_scattered and not has_points
    is_alone = len(worded) == 1 and sum(one.cells.are_results for one in columns) == 1
    are_no_nights |= is_alone  # Nights with no results would be no table.
    return column.says.is_total or (are_no_nights and (len(games) > 1 or could_be_points))


def _are_single_games(column: Column, columns: Sequence[Column]) -> bool:
    """Whether a column numbers sessions in none of which anybody plays twice, as rounds are."""
    sides = [one.cells.all for one in columns if one.kind is Is.WORDS]
    is_worded = column.meaning == "session" and not column.is_told and len(sides) > 1
    if (
        not is_worded
        or not measures.counts_up(column)
        or any(c.meaning == "round" for c in columns)
    ):
        return False
    # Blanks repeat the number above, and the numbers only rise.
    sessions = list(accumulate((number or 0 for number in column.cells.numbers), max))
    seated = [pair for names in sides for pair in zip(sessions, names, strict=True) if pair[1]]
    return len(set(seated)) == len(seated)


def _names_parts_of_a_card(column: Column, columns: Sequence[Column]) -> bool:
    """Whether it goes such as Opponent, Points, Spread, beside each name."""
    labels = [str(cell) for cell in column.cells.all if cell]
    roles = set(map(role_on_a_card, set(labels)))
    before = (set(c.cells.filled) for c in columns if c.kind is Is.WORDS and c.at < column.at)
    is_repeated = any(1 < len(names) <= len(labels) / 2 for names in before)
    return is_repeated and len(roles) > 1 and "" not in roles and not column.is_labelled


def _plain_role(column: Column, rules: Rules) -> str:
    meaning, kind, filled = column.meaning, column.kind, column.cells.filled
    if column.heading in (CARDS_SEEN, SENT):
        return IGNORE
    # A heading that results go by stays theirs, whatever a pool is called.
    if meaning in ("", *NO_RESULTS) and (pool := pool_named(column.heading, rules)):
        return POOL + pool
    # Notes may stand under the heading that spans the last side's columns.
    if meaning != "note" and (column.side in ("other", "winner", "loser") or column.says.seat):
        return ""
    if kind is Is.NIGHT and _are_nights(column):
        is_dated = any(dates.whole_date(cell) or dates.day_number(cell) for cell in filled[:9])
        return "" if column.label.night else "date" if is_dated else "week"
    if kind is Is.GAME and meaning in ("", "name"):
        return "round"
    if not meaning and filled and all(_A_TABLE.fullmatch(plain(str(c))) for c in filled[:20]):
        return "table"
    named = {proposal(str(cell)).meaning for cell in filled[:20] if kind in (Is.WORDS, Is.LETTER)}
    are_apart = kind is Is.WORDS or (column.at == 0 and len(set(filled)) == len(filled) > 2)
    if (
        are_apart
        and len(named & MEASURES.keys()) > 1
        and named <= {*MEASURES, "skunked", "derived"}
    ):
        return "measure"
    if not meaning and _marks_rows(column):
        return "note"
    if meaning in ("game", "week") and (column.count or kind in (Is.SCORES, Is.LETTER)):
        return ""
    if meaning == "note" and kind is Is.SCORES and not column.is_told:
        return "" if len(filled) >= MOST * len(column.cells.all) else meaning
    if meaning == "date" and "day" in column.heading.lower() and kind is Is.WORDS:
        return IGNORE
    return meaning if meaning in _BY_WORD_ALONE and not column.label.night else ""


def _marks_rows(column: Column) -> bool:
    """Whether it has a few words, of which one is such as `playoff` or `void`."""
    texts = {str(cell) for cell in column.cells.all if cell}
    are_words = len(texts) < 5 and all(kind_of(text) <= Is.TICK for text in texts)
    tests = (marks.marked_by, marks.voids_a_row, marks.why_no_result)
    return are_words and any(test(text) for text in texts for test in tests)


def _are_nights(column: Column) -> bool:
    """Whether cells that look like nights are so, and not results that only look like them."""
    filled = column.cells.filled
    if not column.meaning:
        # Such as `12/5`, a different one on each row, are points and wins.
        is_short = all(re.fullmatch(r"\d\d?[/-]\d\d?", str(cell)) for cell in filled)
        return not (is_short and column.at > 0 and len(set(filled)) > 2)
    if column.meaning not in MEASURES:
        # Name, in the corner, may be the label of the names beside it.
        return column.meaning in ("date", "week", "round", "game", "name")
    # Under a result's heading, such as Played, they must be full dates that never go back.
    days = [day.readings() for day in map(dates.whole_date, filled) if day and day.year]
    orders = ([day.get(order, date.min) for day in days] for order in ("dmy", "mdy"))
    return len(days) >= max(MOST * len(filled), 2) and any(own == sorted(own) for own in orders)


def names_among(columns: Sequence[Column]) -> list[Column]:
    """The columns of people. Where there are no words for them, they may go by numbers."""
    names = [column for column in columns if not column.role and _holds_names(column)]
    if all(column.side == "other" for column in names):
        names = [*_names_over_their_rows(columns, names), *names]
    if not any(c.cells.filled for c in names) and any(map(measures.are_own_scores, columns)):
        names = []  # An empty sheet's headings, left beside the players' own.
    names = [column for column in names if not _tells_of_others(column, names)]
    teams = [column for column in names if column.meaning == "team"]
    if len(teams) == 1 and len(names) > 1 and not teams[0].side:
        names.remove(teams[0])  # A pair's nickname stands beside its players.
    numbered = [c for c in columns if c.cells.filled and _is_headed_for_numbers(c)]
    if not names and len(numbered) < 2 and (sides := _numbers_of_two_sides(columns)):
        for column in sides:
            column.role = ""
        return sides
    if len(numbered) == 1 and numbered[0].side:
        numbered = []  # An opponent's seat, on a card with its owner's name over it.
    numbered = [c for c in numbered if c.role in ("", "seat") and not measures.are_own_scores(c)]
    for column in numbered:
        if not names:
            column.role = ""
        elif column.meaning == "name" and column.kind is Is.NUMBER:
            column.role = "" if column.side or column.says.seat or column.is_labelled else "seat"
    return names or numbered


def _names_over_their_rows(columns: Sequence[Column], opponents: Sequence[Column]) -> list[Column]:
    """Any column of words that names each player only on the first of her lines or measures."""
    has_measures = any(column.role == "measure" for column in columns)
    met = {cell for column in opponents for cell in column.cells.filled}
    worded = (c for c in columns if c.kind is Is.WORDS and c.is_unknown and not c.role)
    return [c for c in worded if has_measures or not met.isdisjoint(c.cells.filled)][:1]


def _tells_of_others(column: Column, names: Sequence[Column]) -> bool:
    """Whether it is words about the two sides that other columns name, as `Ada beat Ben` is."""
    sides = [one for one in names if one is not column and (one.side or one.says.seat)]
    if len(sides) < 2 or not column.is_unknown or column.is_labelled:
        return False
    rows = zip(column.cells.all, *(one.cells.all for one in sides), strict=False)
    told = sum(sum(str(name) in str(text) for name in row if name) > 1 for text, *row in rows)
    return 2 * told > len(column.cells.filled)


def _numbers_of_two_sides(columns: Sequence[Column]) -> list[Column]:
    """The two columns of members' numbers that stand beside a game's two scores, if there are."""
    worded = [c for c in columns if c.meaning in ("seat", "number") and not c.is_told]
    sides = worded if len(worded) == 2 else [c for c in worded if not measures.counts_the_rows(c)]
    scores = measures.two_scores_among([c for c in columns if not c.role])
    if scores and len(sides) != 2:
        others = [c for c in columns if c.kind is Is.NUMBER and c.role in ("", "seat")]
        pairs = combinations([c for c in others if c not in scores and not c.is_told][:8], 2)
        sides = next((list(pair) for pair in pairs if _meet_each_other(*pair)), [])
    return sides if scores and len(sides) == 2 and not any(map(measures.counts_up, sides)) else []


def _meet_each_other(one: Column, other: Column) -> bool:
    """Whether two columns hold much the same several numbers, but never the same on one row."""
    ours, theirs = set(one.cells.values), set(other.cells.values)
    is_one_room = len(ours & theirs) >= max(len(ours | theirs) / 2, 4) and 0 not in ours | theirs
    return is_one_room and agreement(int.__ne__, one, other) == 1


def _holds_names(column: Column) -> bool:
    """Whether it holds words that are not plainly other words, or is still to hold people."""
    filled = column.cells.filled
    if column.kind in (Is.TICK, Is.AMOUNT) and filled and not column.is_told:
        return False  # As under `Member?`, or under PA for points against.
    if _only_word(column) in _BETWEEN or (column.meaning in NO_RESULTS and not column.is_labelled):
        return False
    if column.meaning in OF_PEOPLE or (column.side and not column.meaning):
        has_words = Is.WORDS in map(kind_of, filled) and not measures.are_own_scores(column)
        is_a_game = column.kind is Is.LETTER and column.says.seat
        return (has_words and not is_a_game) or not column.cells.are_results
    if column.kind is not Is.WORDS or "skunk" in column.meaning:
        return False
    is_prose = sum(len(str(cell).split()) > 7 for cell in filled) > len(filled) / 2
    return not is_prose and (2 * len(filled) >= len(column.cells.all) or column.is_labelled)


def _is_headed_for_numbers(column: Column) -> bool:
    is_a_side = column.meaning in ("", "seat") and column.side not in ("", "third")
    return is_a_side or column.meaning in ("name", "team")


def read_the_words_between(columns: Sequence[Column], names: Sequence[Column]) -> None:
    """Read `Ada | beat | Ben | by | 22`, where two of the columns say the same on every row."""
    for before, column in pairwise(columns):
        if column.is_unknown and not column.role and _only_word(before) == "by":
            before.role, column.says = IGNORE, Proposal("spread")
    for column in (one for one in columns if one.is_unknown and one.kind is Is.NUMBER):
        if all(plain(str(cell)).startswith("by ") for cell in column.cells.filled):
            column.says = Proposal("spread")
    if len(names) == 2 and all(column.is_unknown for column in names):
        between = (column for column in columns if names[0].at < column.at < names[1].at)
        for verb in {*map(_only_word, between)} & {*_BEAT, _LOST}:
            winner, loser = names[::-1] if verb == _LOST else names
            winner.says, loser.says = Proposal(side="winner"), Proposal(side="loser")


def _only_word(column: Column) -> str:
    """What a column says, if it says the same on every row."""
    words = {plain(str(cell)).strip(".") for cell in set(column.cells.filled)}
    words = {"beat" if word in _BEAT else word for word in words}
    return words.pop() if len(words) == 1 else ""
