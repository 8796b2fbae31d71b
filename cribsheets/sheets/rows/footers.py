"""Telling the rows under a list of players, such as a head count or the kitty, from players."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from cribsheets.problems import Place, Problem, answer, question
from cribsheets.sheets.other_things import is_footer, is_only_a_footer
from cribsheets.sheets.rows.row import Row

_MOST_FOOTERS = 6
_FAR_ABOVE = 1.5
_ENOUGH_TO_BE_SURE = 3
"""So many figures do not all fit a pattern by chance."""


class PlayerRow(NamedTuple):
    row: Row
    figures: Mapping[str, int]
    """By column, less any total."""


def footer_questions(rows: Sequence[PlayerRow]) -> Iterator[Problem]:
    """A question for each of a night's last rows that does not fit the players above it."""
    for _, one_night in groupby(rows, key=lambda one: id(one.row.night)):
        yield from _under_one_night(list(one_night))


def _under_one_night(rows: Sequence[PlayerRow]) -> Iterator[Problem]:
    first = max(len(rows) - _MOST_FOOTERS, 2)
    players = list(rows[:first])
    for one in rows[first:]:
        doubt = _doubt(one, players)
        if doubt:
            yield doubt
        else:
            players.append(one)


def _doubt(one: PlayerRow, players: Sequence[PlayerRow]) -> Problem | None:
    row, name = one.row, one.row.text("player")
    if row.reader.people.roster.known_as(name) or not one.figures:
        return None
    pattern = _pattern(one.figures, players)
    lacks_total = "total" not in row.cells and all("total" in other.row.cells for other in players)
    is_telling = len(one.figures) >= _ENOUGH_TO_BE_SURE
    is_labelled = is_footer(name)
    if pattern and (is_labelled or is_telling or lacks_total):
        reason, likely_wrong = f"its figures {pattern}", True
    elif is_labelled and _outdoes_everyone(one.figures, players):
        reason, likely_wrong = "its figures are far above everyone's", True
    elif is_only_a_footer(name):
        reason, likely_wrong = "that is hardly anyone's name", True
    elif lacks_total:
        reason, likely_wrong = "it alone has no Total", is_labelled
    else:
        return None
    return not_a_player(name, row.place("player"), reason, likely_wrong)


def not_a_player(name: str, place: Place, reason: str, likely_wrong: bool = True) -> Problem:
    return question(
        "not-a-player",
        place,
        f"{name} is read as a player, but {reason}.",
        "If it is no player, delete the row, or move it to another tab.",
        answer("It is not a player", leave_out=name),
        about=name,
        likely_wrong=likely_wrong,
        right=f"{name} is a player",
    )


def _pattern(figures: Mapping[str, int], players: Sequence[PlayerRow]) -> str:
    """How some figures follow from the players' own, if they do."""
    above = {c: [one.figures[c] for one in players if c in one.figures] for c in figures}
    if not all(above.values()):
        return ""
    if all(figure == len(above[column]) for column, figure in figures.items()):
        return "count the players above"
    if all(figure == sum(above[column]) > max(above[column]) for column, figure in figures.items()):
        return "add up the players above"
    a_head = {figure / len(above[column]) for column, figure in figures.items()}
    turnouts = {len(others) for others in above.values()}
    is_the_same_a_head = len(a_head) == 1 and 0 not in a_head
    return "go by the number of players above" if is_the_same_a_head and len(turnouts) > 1 else ""


def _outdoes_everyone(figures: Mapping[str, int], players: Sequence[PlayerRow]) -> bool:
    """Whether they come to far more than the best of each column."""
    best = sum(max(one.figures.get(column, 0) for one in players) for column in figures)
    return sum(figures.values()) > _FAR_ABOVE * best
