"""Choosing how a block is read: the role of each column, and the label that it goes by.

Columns that are labelled alike, as each night's Points are, are laid end to end and tried as one.
So a grid, a tally, a cross-table and a column for each player are all one table, turned about.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import accumulate, combinations, pairwise
from string import ascii_uppercase

from cribsheets.core import marks
from cribsheets.core.pools import pool_key
from cribsheets.core.problems import column_letter
from cribsheets.core.rules import Rules
from cribsheets.sheets import dates, game_columns, measures, sums
from cribsheets.sheets.across import label_columns
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.labels import MOST, Cells, Column, Label, agreement
from cribsheets.sheets.roles import Doubt, Reading, Search
from cribsheets.sheets.values import letter_in, plain, series_in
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
_OF_A_NIGHT = ("wins", "plain_wins", "losses", "games")
"""The meanings of headings that no one game has."""
_MOST_RUNS_TRIED = 40
_A_TABLE = re.compile(r"(?:table|board) ?\d+")
_DEAL_LOG = "This looks like a deal-by-deal log, which cribsheets does not score."
_ITS_STAKE = re.compile(r"\(.*\)$|[$£€¥] ?[\d.,]+$|\b[\d.,]+ ?(?:[$£€¥¢pc]|kr\.?)$")


def pool_named(heading: str, rules: Rules) -> str | None:
    """The pool that `Kitty`, `Kitty $5` or `Kitty ($5)` names."""
    keys = {pool_key(pool.name): pool.name for pool in rules.pools}
    return keys.get(pool_key(heading)) or keys.get(pool_key(_ITS_STAKE.sub("", heading)))


def choose(columns: list[Column], search: Search) -> Reading:
    """A block's reading, whose layout is empty if nothing fits."""
    if deals := [column for column in columns if _counts_the_deals(column)]:
        return Reading(columns, doubts=[Doubt(game_columns.NOT_SCORED, deals[0], _DEAL_LOG)])
    _clear_the_corner(columns)
    _give_plain_roles(columns, search.rules)
    names = _names(columns)
    _read_the_words_between(columns, names)
    sentences = [column for column in columns if column.kind is Is.SENTENCE and not column.role]
    if len(sentences) == 1 and len(names) < 2:
        sentences[0].role = "winner"
        parts = [replace(sentences[0], role=role) for role in ("loser", "scores")]
        return Reading([*columns, *parts], "games")
    free = [c for c in columns if not c.role and c not in names and _could_be_figures(c)]
    reading = Reading(columns, doubts=search.doubts)
    if numbers := _game_numbers(names, free, reading, search):
        numbers.role = "game"
        free.remove(numbers)
    label_columns(columns, names, free, search)
    free = [column for column in free if not column.role]
    members = _end_to_end([c for c in columns if c in names or c in free], search.rules)
    long_names = [column for column, own in members.items() if own[0] in names]
    layout = _give_roles(long_names, [c for c in members if c not in long_names], reading, search)
    for column, own in members.items():
        for member in own:
            member.role = column.role
            member.says = column.says if column.meaning == "plain_wins" else member.says
    if layout and not search.is_stored:
        sums.take_what_is_brought_forward(free, layout, search)
        sums.place_the_rest(columns, free, search)
        _doubt_doubles(columns, search)
        _doubt_labels(columns, search)
        if layout == "totals" and not any(column.is_labelled for column in free):
            sums.doubt_totals(free, bool(reading.having("date", "week")), search)
        game_columns.doubt_unread_skunks(columns, layout, search)
        if layout not in ("games", "scores", "names"):
            game_columns.doubt_unread_games(columns, search)
        game_columns.doubt_whose_scores(columns, search)
    has_marks = reading.having("player") and any(c.role.startswith(POOL) for c in columns)
    return replace(reading, layout=layout or ("pools" if has_marks else ""))


def _clear_the_corner(columns: Sequence[Column]) -> None:
    """Take Date or Game over the only names as the label of the dates or numbers beside it."""
    worded = [column for column in columns if column.kind is Is.WORDS]
    if len(worded) == 1 and worded[0] in columns[:2] and not worded[0].is_told:
        corner, others = worded[0], [column for column in columns if not column.meaning]
        are_nights = sum(bool(column.label.night) for column in columns) > 1
        are_games = sum(bool(column.label.game or column.count) for column in columns) > 1
        are_games |= bool(series_in({column.at: column.heading for column in others}))
        is_for_nights = are_nights and corner.meaning in ("date", "week", "game")
        if is_for_nights or (are_games and corner.meaning in ("game", "round")):
            corner.says = Proposal("name")


def _read_the_words_between(columns: Sequence[Column], names: Sequence[Column]) -> None:
    """Read `Ada | beat | Ben | by | 22`, where two of the columns say the same on every row."""
    for before, column in pairwise(columns):
        if column.is_unknown and not column.role and _only_word(before) == "by":
            before.role, column.says = IGNORE, Proposal("spread")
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


def _counts_the_deals(column: Column) -> bool:
    values = column.cells.values
    return column.meaning == "deal" and values[:1] == [1] and set(values[1:2]) <= {1, 2}


def _doubt_doubles(columns: Sequence[Column], search: Search) -> None:
    """Doubt a second column under a heading of which there can be only one."""
    firsts: dict[str, Column] = {}
    typed = (column for column in columns if column.heading and column.cells.filled)
    for column in (one for one in typed if not (one.is_labelled or one.is_told)):
        first = firsts.setdefault(heading_key(column.heading), column)
        is_a_measure = column.meaning in MEASURES and column.meaning not in ("pts", "pegs")
        is_a_winner = column.says == Proposal(side="winner") and column.role != "winner_partner"
        is_a_measure &= column.role not in ("points1", "points2")
        if (is_a_measure or is_a_winner) and first.cells.all != column.cells.all:
            letters = f"{column_letter(first.at)} and {column_letter(column.at)}"
            search.ask(column, f"is there twice, as {letters}.")


def _doubt_labels(columns: Sequence[Column], search: Search) -> None:
    """Doubt a night or a game that is headed as void, or that has a second column."""
    run = [c for c in columns if (c.label.night or c.label.game) and c.cells.are_results]
    read = [column for column in run if column.role not in ("", IGNORE, "total")]
    firsts = {(column.label, column.role): column for column in reversed(read)}
    is_a_grid = len(read) == len({column.label for column in read}) > len(run) / 2
    for column in run if read else ():
        # One that she calls a night, or that has just a date over it, is meant as the others are.
        is_meant = not column.meaning and (column.is_told or (is_a_grid and not column.words))
        first = firsts.get((column.label, column.role or (read[0].role if is_meant else "")))
        what = "Night" if column.label.night else "Game"
        if first and first is not column:
            search.doubts[:] = [doubt for doubt in search.doubts if doubt.column is not column]
            found = f"is for the same {what.lower()} as column {column_letter(first.at)}. "
            search.ask(column, found + "If both count, give it a heading or a tab of its own.")
        elif first and marks.voids_a_row(column.heading) and not column.is_told:
            search.ask(column, "has results, but is headed as if they did not count.", what)


def _give_plain_roles(columns: Sequence[Column], rules: Rules) -> None:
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


def _tags_the_names(column: Column, columns: Sequence[Column]) -> bool:
    """Whether it goes A, B, C or 101, 102, 103, beside other words that may be the names."""
    tags = [str(cell).upper() for cell in column.cells.all if cell]
    if len(tags) < 3 or not any(one.kind is Is.WORDS for one in columns if one is not column):
        return False
    first = min(column.cells.values, default=0)
    are_numbers = first > sums.A_FINE_NIGHT and tags == [str(first + n) for n in range(len(tags))]
    return (are_numbers and len(tags) > 4) or tags == list(ascii_uppercase[: len(tags)])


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
    if kind is Is.GAME and not meaning:
        return "round"
    if not meaning and filled and all(_A_TABLE.fullmatch(plain(str(c))) for c in filled[:20]):
        return "table"
    named = {proposal(str(cell)).meaning for cell in filled[:20] if kind is Is.WORDS}
    if len(named) > 1 and named <= MEASURES.keys():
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
        return column.meaning in ("date", "week", "round", "game")
    # Under a result's heading, such as Played, they must be full dates that never go back.
    days = [day.readings() for day in map(dates.whole_date, filled) if day and day.year]
    orders = ([day.get(order, date.min) for day in days] for order in ("dmy", "mdy"))
    return len(days) >= max(MOST * len(filled), 2) and any(own == sorted(own) for own in orders)


def _game_numbers(
    names: Sequence[Column], free: Sequence[Column], reading: Reading, search: Search
) -> Column | None:
    """A column with no known heading that counts each player's games from 1."""
    counting = (c for c in free if c.is_unknown and not c.is_labelled and measures.counts_up(c))
    column = None if reading.having("round", "game") else next(counting, None)
    others = (one for one in free if one is not column)
    if column is None or not any(measures.is_of_one_game(c, search.rules) for c in others):
        return None
    players = [one for one in names if not one.is_labelled]
    if len(players) != 1 or search.could_have_owner:
        return column if len(players) < 2 else None
    # Where each player stands once on a night, it gives their places.
    grid, rows = search.block.grid, search.block.first_part
    labels = (grid.down(one.at, rows) for one in (*players, *reading.having("date", "week")))
    return column if 2 * len(set(zip(*labels, strict=True))) <= len(rows) else None


def _could_be_figures(column: Column) -> bool:
    if column.is_told:
        return True
    if column.kind is Is.WORDS:
        return "skunk" in column.meaning or "S" in map(letter_in, map(str, column.cells.filled))
    is_worded = (
        column.side or column.says.is_total or column.meaning in ("points", "wins", "spread")
    )
    return column.kind is not Is.AMOUNT or bool(is_worded) or column.is_labelled


def _names(columns: Sequence[Column]) -> list[Column]:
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


def _end_to_end(columns: Sequence[Column], rules: Rules) -> dict[Column, list[Column]]:
    """The columns as they would be with a row for each label, and those that make up each."""
    runs: dict[Label, list[Column]] = {}
    for column in columns:
        is_a_sum = column.says.is_total or sums.is_a_nights_foot(column, columns, rules)
        if column.is_labelled and not is_a_sum:
            runs.setdefault(column.label, []).append(column)
    alike: dict[object, list[Column]] = {}
    are_single = 2 * sum(len(run) == 1 for run in runs.values()) > len(runs)
    for run in runs.values():
        keys = [column.words if column.is_unknown else column.says for column in run]
        for at, column in enumerate(run):
            goes_by_place = are_single and column.meaning in ("", *NO_RESULTS)
            key = at if goes_by_place else (keys[at], keys[:at].count(keys[at]))
            alike.setdefault(key, []).append(column)
    groups = [own for own in alike.values() if 2 * len(own) >= len(runs) or are_single]
    times = min(max(map(len, groups), default=1), _MOST_RUNS_TRIED)
    members = {}
    for own in groups:
        cells = [cell for column in own[:times] for cell in column.cells.all]
        cells += [""] * (times * len(own[0].cells.all) - len(cells))
        members[replace(own[0], cells=Cells(cells))] = own
    for column in columns:
        is_a_name = column.kind is Is.WORDS or column.meaning in OF_PEOPLE
        if not runs or (is_a_name and not column.is_labelled):
            long = Cells(column.cells.all * times) if runs else column.cells
            members[replace(column, cells=long)] = [column]
    return dict(sorted(members.items(), key=lambda pair: pair[0].at))


def _give_roles(
    names: list[Column], figures: list[Column], reading: Reading, search: Search
) -> str:
    """The layout, once the columns, now end to end, have their roles. Empty if none fits."""
    rules = search.rules
    label = next((column.label for column in figures if column.is_labelled), Label())
    names = [*names, *filter(_is_an_opponents_seat, figures)]
    figures = [c for c in figures if c not in names and c.meaning not in NO_RESULTS]
    surnames = [column for column in names if column.meaning == "surname"]
    if len(surnames) == 1 and len(names) > 1:
        surnames[0].role = "surname"
        names.remove(surnames[0])
    if label.game and not label.player:
        layout = game_columns.give_roles_for_a_match(names, figures)
        if layout is not None:
            return layout
    has_a_player_a_row = bool(label.game or label.night) and not all(c.is_labelled for c in names)
    opponents = [c for c in names if c.side == "other" or (c.is_labelled and has_a_player_a_row)]
    opponents = [] if label.opponent else opponents
    own = [column for column in names if column not in opponents]
    is_of_a_game = any(measures.is_of_one_game(column, rules) for column in figures)
    is_of_a_game &= not any(column.meaning in _OF_A_NIGHT for column in figures)
    if not label.player and search.could_have_owner:
        own = [c for c in own if not (opponents and c.is_unknown and c.cells.are_initials)]
        is_an_opponent = len(names) == 1 and is_of_a_game and names[0].meaning != "name"
        reading.has_owner = is_an_opponent or all(c.meaning == "partner" for c in own)
    if label.player or reading.has_owner:
        others = _less_a_partner(own)
        opponents = opponents or (others if is_of_a_game else [])
    elif (
        len(names) > 1
        and not (has_a_player_a_row or label.opponent)
        and game_columns.is_a_row_a_game(names, figures, rules)
    ):
        return game_columns.give_roles_for_sides(names, figures, search)
    elif own and not _lacks_a_side(names, figures):
        _give_player(own, search)
    else:
        return ""
    for column in opponents[:1]:
        column.role = "opponent"
    has_opponent = label.opponent or opponents
    is_by_game = (
        label.game or has_opponent or _has_a_line_a_game(own, figures, reading, label, rules)
    )
    if label.game and (labels := reading.having("measure")):
        # Each row's own label says what its figures are.
        for column in figures:
            column.role = role_on_a_card(str(next(filter(None, labels[0].cells.all))))
        layout = "cards"
    elif is_by_game and search.layout != "totals":
        measures.give_roles_for_a_game(figures, rules)
        layout = "names" if label.player and not has_opponent else "cards"
        layout = "tally" if label.game and not has_opponent and len(figures) == 1 else layout
    else:
        measures.give_roles_for_a_night(figures, search)
        is_bare = [column.role for column in figures if column.role] == ["points"]
        layout = "grid" if is_bare and (label.night or label.player) else "totals"
    return layout if any(column.role for column in figures) else ""


def _is_an_opponents_seat(column: Column) -> bool:
    is_worded = column.side == "other" and column.meaning in ("", "seat", "name")
    if not is_worded or column.kind is not Is.NUMBER or column.words.lower() == "against":
        return False
    return column.cells.middle < 60 and not measures.are_own_scores(column)


def _lacks_a_side(names: Sequence[Column], figures: Sequence[Column]) -> bool:
    """Whether a loser is spoken of, but only the winners or only the losers are named."""
    has_a_loser = any(column.side == "loser" for column in (*names, *figures))
    return len(names) == 1 and has_a_loser and names[0].side in ("winner", "loser")


def _give_player(names: Sequence[Column], search: Search) -> None:
    """Say which column names the player, and doubt any that might as well."""
    player = max(names, key=lambda c: (c.meaning in OF_PEOPLE[:4], _variety(c) > 0.3))
    player.role = "player"
    for column in _less_a_partner([column for column in names if column is not player]):
        if column.is_unknown and player.is_unknown and _variety(column) > 0.9 * _variety(player):
            search.ask(column, "holds names too, and it is not plain whose.", "Surname", "Partner")


def _less_a_partner(names: Sequence[Column]) -> list[Column]:
    """Some names that are not the player's, less the partner's, which is given its role."""
    for column in [c for c in names if c.says.seat == 2 or c.meaning in ("partner", "name")][:1]:
        column.role = "partner"
    return [column for column in names if not column.role]


def _variety(column: Column) -> float:
    """How many different names it has, from 0 to 1."""
    return min(len(set(column.cells.filled)), 10) / min(len(column.cells.filled) or 1, 10)


def _has_a_line_a_game(
    names: Sequence[Column], figures: Sequence[Column], reading: Reading, label: Label, rules: Rules
) -> bool:
    """Whether each row is one game of its player's, and not a whole night."""
    figures = [column for column in figures if not column.says.is_total]
    if any(column.meaning in _OF_A_NIGHT for column in figures):
        return False
    if any(column.kind in (Is.LETTER, Is.SCORES, Is.LINE) for column in figures):
        return True
    of_games = [column for column in figures if measures.is_of_one_game(column, rules)]
    if reading.having("round", "game"):
        points = (c for c in figures if c.meaning in ("points", "pts", "won") and c not in of_games)
        is_of_nights = any(c.cells.middle > 121 or 4 < c.cells.middle < 30 for c in figures)
        return not any(c.cells.middle > 4 for c in points) and bool(of_games or not is_of_nights)
    if label.night:
        return False
    if scores := next(filter(measures.are_own_scores, figures), None):
        # A night's pegs may come to 121 by chance, but not for row after row.
        ends = sum(map(measures.is_end, scores.cells.values))
        stand_once = any(len(set(c.cells.filled)) == len(c.cells.filled) for c in names)
        are_games = ends > max(2, len(scores.cells.values) / 4) and not stand_once
        worded = (c for c in figures if c.meaning in ("pegs", "total", "points"))
        return all(are_games and column in of_games for column in worded)
    nights = reading.having("date", "week")
    if label.player:
        if not nights:
            return bool(of_games or not any(c.cells.values for c in figures[:1]))
        days = nights[0].cells
        return bool(of_games) and 2 * len(set(days.filled)) < len(days.all)
    # A player who stands several times on one night has a line for each game.
    players = [column for column in names if column.role == "player"]
    if not players or not of_games or label.repeat:
        return False
    rows = list(filter(all, zip(*(c.cells.all for c in (*players, *nights)), strict=False)))
    half = len(rows) // 2
    if rows[:half] == rows[half:] and len({row[len(players) :] for row in rows}) > 1:
        rows = rows[:half]  # Several nights that all come again were pasted twice.
    return of_games == figures and len(rows) > 5 and 2 * len(set(rows)) <= len(rows)
