"""Which of a table's last rows only sum up the players: a head count, an average or a best."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cribsheets.core import marks
from cribsheets.core.decisions import STRUCK_ROWS
from cribsheets.core.problems import answer, question
from cribsheets.core.rules import MOST_POINTS_A_GAME
from cribsheets.sheets.asides import LONGEST_NICKNAME
from cribsheets.sheets.dating import Calendar
from cribsheets.sheets.entries import Step, walk
from cribsheets.sheets.kinds import Is, kind_of
from cribsheets.sheets.labels import says_total
from cribsheets.sheets.records.row import Reader
from cribsheets.sheets.tables import Table
from cribsheets.sheets.words import (
    MEASURES,
    is_a_given_name,
    is_a_phrase,
    is_heading,
    is_other_list,
    proposal,
)
from cribsheets.sheets.workings import Line, Way, is_a_plain_sum, line_of, ways_of

_MOST_FOOTERS = 6
FAR_ABOVE = 1.5
_TELLING, _BEYOND_DOUBT = 3, 5
"""So many figures seldom, and then never, all fit a pattern by chance."""


class _PlayerRow(NamedTuple):
    """A row that is one player's whole night or season, unless it sums up those above."""

    step: Step
    name: str
    figures: Mapping[int, int]
    """By slot, less any total."""
    has_total: bool
    is_a_member: bool
    is_by_game: bool


def results_of(table: Table, reader: Reader, calendar: Calendar) -> tuple[list[Step], list[Step]]:
    """A table's rows of results, less any sums of them; and those that she has said are none."""
    decided = reader.context.decided
    struck = decided.leaves_out(STRUCK_ROWS) or decided.left_out_earlier(STRUCK_ROWS)
    steps: list[Step] = []
    left_out: list[Step] = []
    for step in walk(table, reader, calendar):
        is_struck = struck and step.number in table.struck_rows
        (left_out if is_struck else steps).append(step)
    if table.has_a_row_a_player:
        return _less_footers(steps, left_out, table, reader), sorted(left_out)
    return steps, left_out


def _less_footers(
    steps: list[Step], left_out: list[Step], table: Table, reader: Reader
) -> list[Step]:
    """The rows less those that plainly sum up the players. Those that may are asked about.

    A label that was left out at an earlier import joins the `left_out` again where its row does
    not fit the players. Where it does fit, it may be a newcomer's name, and is asked about.
    """
    decided, said = reader.context.decided, table.block.said_to_be_results
    figures, names = table.slots_of(table.figures), table.slots_of(table.reading.having("player"))
    sums = table.slots_of(column for column in table.columns if column.adds_up)
    players: list[_PlayerRow] = []
    for step in steps:
        # Where lists stand side by side, any name on the row shows that it is not nameless.
        beside = (step.typed[at] for at in names if not says_total(step.typed[at]))
        name = str(step.cells.get("player") or next(filter(None, beside), ""))
        is_a_member = bool(reader.people.roster.known_as(name))
        if decided.leave_out and decided.leaves_out(name) and not is_a_member:
            left_out.append(step)
        elif is_a_member or step.number in said or not says_total(name):
            has_total = bool(step.figures(sums))
            known = (has_total, is_a_member, table.layout == "tally")
            players.append(_PlayerRow(step, name, step.figures(figures), *known))
    by_night = groupby(players, lambda row: (row.step.night, row.step.cells.get("measure")))
    nights = [list(rows) for _, rows in by_night]
    reasons: dict[int, str] = {}
    for rows in [players, *nights] if len(nights) > 1 else nights:
        reasons.update(_footers_in(rows, bool(table.nights_across)))
    # Whoever fits the players on most nights is one of them on the others too.
    fits: Counter[str] = Counter()
    for row in players:
        fits[row.name] += -1 if row.step.number in reasons else 1
    kept = []
    for step, name, _, _, is_a_member, _ in players:
        reason = reasons.get(step.number) if fits[name] <= 1 or not name else None
        is_known = decided.left_out and not is_a_member and decided.left_out_earlier(name)
        if step.number in said or (reason is None and not is_known):
            kept.append(step)
        elif reason and is_known:
            left_out.append(step)
        elif reason != "":
            reason = reason or "a row so labelled was left out before"
            asked = question(
                "not-a-player",
                table.source.place(step.number, "player"),
                f"{name} is read as a player, but {reason}.",
                "If it is no player, delete the row, or move it to another tab.",
                answer("It is not a player", leave_out=name),
                about=name,
                right=f"{name} is a player",
            )
            reader.problems.append(asked)
            kept.append(step)
    return kept


def _footers_in(rows: Sequence[_PlayerRow], is_of_nights: bool) -> Iterator[tuple[int, str]]:
    """The number and the doubt of each of some last rows that does not fit the players above."""
    first = max(len(rows) - _MOST_FOOTERS, 2)
    players = list(rows[:first])
    for row in rows[first:]:
        has_games = any(kind_of(cell) in (Is.LETTER, Is.SCORES) for cell in row.step.typed[1:])
        is_tried = row.figures and not (row.is_a_member or has_games)
        if is_tried and (doubt := _why_no_player(row, players, is_of_nights)) is not None:
            yield row.step.number, doubt
        else:
            players.append(row)


def _why_no_player(
    row: _PlayerRow, players: Sequence[_PlayerRow], is_of_nights: bool
) -> str | None:
    """Why a row may be no player's. Empty if it plainly is none, and None if it fits them."""
    above = ([one.figures.get(at) for one in players] for at in row.figures)
    line = line_of(row.figures.values(), above)
    way = _telling_way(line, bool(row.name), len(players), row.is_by_game)
    lacks_total = not row.has_total and all(other.has_total for other in players)
    is_a_heading = is_heading(row.name) or is_other_list(row.name)
    has_an_initial = bool(re.search(r" [^\W\d]\.?$", row.name))
    is_labelled = is_a_heading and not (has_an_initial or any(map(str.isdigit, row.name)))
    # Kitty and Max are names too.
    is_plain = not row.name or (is_labelled and len(row.figures) >= _TELLING)
    # No player has the sums of several others in several columns, whatever the row is called.
    is_plain |= way is Way.SUM and min(len(row.figures), len(players)) >= _TELLING
    is_plain |= way is Way.COUNT and _is_no_chance_count(row, players, lacks_total)
    is_wordy = is_a_phrase(row.name) and not any(is_a_phrase(one.name) for one in players)
    is_wordy |= marks.is_a_footer(row.name)
    if way is Way.MEAN and not (is_plain or is_wordy):
        return None
    signs = len(row.figures) + (is_of_nights and " " not in row.name)
    is_telling = min(signs, len(players)) >= _TELLING
    # Only in a very small room can one player have half of everything.
    is_telling |= way is Way.SUM and len(players) >= (_TELLING if line[1:] else _BEYOND_DOUBT)
    if way and is_plain:
        return ""
    if way and (is_labelled or lacks_total or is_telling):
        return f"its figures {way} above"
    # Max, Kitty and Peg may well equal another player in a figure or two.
    could_be_a_name = is_a_given_name(row.name)
    fewest = _TELLING if could_be_a_name else 1 + (len(row.name) <= LONGEST_NICKNAME)
    is_suspect = is_labelled or is_a_phrase(row.name, 2)
    if (
        is_suspect
        and len(line) >= fewest
        and ways_of(line)
        and not (could_be_a_name and row.is_by_game)
    ):
        return "its figures follow from those above"
    is_even = is_of_nights and not row.is_by_game and len({*row.figures.values()}) == 1
    fewest = 2 if is_suspect and not could_be_a_name else _BEYOND_DOUBT
    if is_even and len(line) >= fewest and min(row.figures.values()) >= len(players):
        return "it has the same figure every night"
    best = sum(max(one.figures.get(at, 0) for one in players) for at in row.figures)
    is_far_above = sum(row.figures.values()) > FAR_ABOVE * best
    if is_labelled and is_far_above and not could_be_a_name:
        return "its figures are far above everyone's"
    is_a_measure = row.name.endswith("s") and proposal(row.name).meaning in MEASURES
    if row.name and (lacks_total or is_wordy or is_a_measure or (is_labelled and " " in row.name)):
        return "it alone has no Total" if lacks_total else "that is hardly a name"
    return None


def _is_no_chance_count(row: _PlayerRow, players: Sequence[_PlayerRow], lacks_total: bool) -> bool:
    """Whether figures that count the players cannot be a player's. A label lets fewer show it."""
    is_a_label = is_a_phrase(row.name, 2) and not any(is_a_phrase(p.name, 2) for p in players)
    are_enough = len(row.figures) >= (_TELLING if is_a_label else _BEYOND_DOUBT)
    return are_enough and (lacks_total or len(set(row.figures.values())) > 1)


def _telling_way(line: Line, is_named: bool, players: int, is_by_game: bool) -> Way | None:
    """How a row follows from the players' own, if a player's row would seldom do so."""
    is_telling = {
        # Where only wins are typed, a game's 2 points often count those above.
        Way.COUNT: any(own > MOST_POINTS_A_GAME for own, _ in line) or not is_by_game,
        Way.SUM: not is_named or is_a_plain_sum(line),
        Way.MEAN: players > 3 and len(line) >= _BEYOND_DOUBT,
        Way.A_HEAD: not is_by_game,
    }
    return next(filter(is_telling.get, ways_of(line)), None)
