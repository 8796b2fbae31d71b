"""Choosing how a block is read: the role of each column, and the label that it goes by.

Columns that are labelled alike, as each night's Points are, are laid end to end and tried as one.
So a grid, a tally, a cross-table and a column for each player are all one table, turned about.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from cribsheets.core import marks
from cribsheets.core.model import FULL_GAME
from cribsheets.core.problems import column_letter
from cribsheets.core.rules import Rules
from cribsheets.core.wording import quoted
from cribsheets.sheets import game_columns, measures, sums
from cribsheets.sheets.across import label_columns
from cribsheets.sheets.kinds import Is
from cribsheets.sheets.labels import Cells, Column, Label, agreement
from cribsheets.sheets.roles import Doubt, Reading, Search
from cribsheets.sheets.row_labels import (
    clear_the_corner,
    give_plain_roles,
    names_among,
    read_the_words_between,
)
from cribsheets.sheets.values import letter_in
from cribsheets.sheets.words import (
    IGNORE,
    MEASURES,
    NO_RESULTS,
    OF_PEOPLE,
    POOL,
    Proposal,
    heading_key,
    role_on_a_card,
)

_OF_A_NIGHT = ("wins", "plain_wins", "losses", "games")
"""The meanings of headings that no one game has."""
_TONIGHT = re.compile("night|day|week|evening|this", re.IGNORECASE)
_MOST_RUNS_TRIED = 40
_DEAL_LOG = "This looks like a deal-by-deal log, which cribsheets does not score."


def choose(columns: list[Column], search: Search) -> Reading:
    """A block's reading, whose layout is empty if nothing fits."""
    if deals := [column for column in columns if _counts_the_deals(column)]:
        return Reading(columns, doubts=[Doubt(game_columns.NOT_SCORED, deals[0], _DEAL_LOG)])
    clear_the_corner(columns)
    give_plain_roles(columns, search.rules)
    names = names_among(columns)
    read_the_words_between(columns, names)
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
            _doubt_more_of_a_measure(free, search)
        game_columns.doubt_unread_skunks(columns, layout, search)
        if layout not in ("games", "scores", "names"):
            game_columns.doubt_unread_games(columns, search)
        game_columns.doubt_whose_scores(columns, search)
        game_columns.doubt_unread_winners(columns, search)
    has_marks = reading.having("player") and any(c.role.startswith(POOL) for c in columns)
    return replace(reading, layout=layout or ("pools" if has_marks else ""))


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


def _doubt_more_of_a_measure(columns: Sequence[Column], search: Search) -> None:
    """Doubt unread wins or game points under words of their own, unless they include tonight's."""
    read = {c.words: c for c in columns if c.role in ("wins", "points") and c.over}
    doubted = {doubt.column for doubt in search.doubts}
    for column in (c for c in columns if c.over and c.words in read and c not in doubted):
        first, is_against = read[column.words], column.over.lower().startswith(("ag", "conceded"))
        is_unread = not (column.role or column.is_told or column.says.is_total or is_against)
        is_so_far = _TONIGHT.search(first.over) and agreement(int.__ge__, column, first) == 1
        if is_unread and not is_so_far:
            found = f"could hold more results. If they count, add them to {quoted(first.heading)}."
            search.ask(column, found)
            return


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
    opponents = [] if label.opponent else [c for c in opponents if c.says != Proposal("partner")]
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
    player = max(
        names, key=lambda c: (any(c.cells.all), c.meaning in OF_PEOPLE[:4], _variety(c) > 0.3)
    )
    player.role = "player"
    for column in _less_a_partner(
        [c for c in names if c is not player and (any(c.cells.all) or c.meaning != "name")]
    ):
        are_whole = all(" " in str(cell) for one in (column, player) for cell in one.cells.filled)
        has_digits = all(any(map(str.isdigit, str(cell))) for cell in column.cells.filled)
        is_varied = _variety(column) > 0.9 * _variety(player) and not has_digits
        if column.is_unknown and is_varied and (player.is_unknown or are_whole):
            titles = ["Partner"] if are_whole else ["Surname", "Partner"]
            search.ask(column, "holds names too, and it is not plain whose.", *titles)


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
        is_one_round = max(scores.cells.values) == FULL_GAME and 2 * ends == len(
            scores.cells.values
        )
        are_games = ends > max(2, len(scores.cells.values) / 4) and (is_one_round or not stand_once)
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
