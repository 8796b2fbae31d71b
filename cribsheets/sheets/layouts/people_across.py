"""Telling a row of players' names from other headings, by the cells that stand under them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from cribsheets import marks
from cribsheets.model import FULL_GAME, SHORT_GAME
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.dates import whole_date
from cribsheets.sheets.layouts.layout import CellsUnder, Match
from cribsheets.sheets.other_things import is_other_column
from cribsheets.sheets.rows.columns import PLAYER, heading_key
from cribsheets.sheets.rows.ones import is_ones_and_noughts
from cribsheets.sheets.rows.sides import LOW_PEG, MOST_PAST_THE_END
from cribsheets.sheets.values import is_dash, number_in, plain, won_or_lost

ENDS = (SHORT_GAME, *range(FULL_GAME, FULL_GAME + MOST_PAST_THE_END + 1))
"""What a winner's score may be."""

_WITH_SCORE = re.compile(
    r"(?P<name>.+?)(?:['’]s)?[ _:-]+\(?(?:score|scores|points|pts|pegs?)\)?", re.IGNORECASE
)
_SCORE_FIRST = re.compile(r"(?:score|points|pts|pegs?)[ _:-]+(?:of |for )?(?P<name>.+)", re.I)
_MOST_WORDS_IN_A_NAME = 6
_HEADS_NAMES = {heading_key(heading) for heading in PLAYER["player"].split("|")} - {"team"}
_A_LONG_RUN = 8
"""Hardly anyone is in every game of so many, and wins none."""
_ENOUGH_ROWS_TO_TELL = 200


def person_in(heading: Cell) -> Cell | None:
    """The name in a heading such as `Ada` or `Ada's score`."""
    if not isinstance(heading, str) or number_in(heading) is not None or whole_date(heading):
        return None
    if match := _WITH_SCORE.fullmatch(heading):
        return match["name"]
    if match := _SCORE_FIRST.fullmatch(heading):
        return None if number_in(match["name"]) is not None else match["name"]
    return heading if len(heading.split()) <= _MOST_WORDS_IN_A_NAME else None


def refine(match: Match, under: CellsUnder) -> Match | None:
    """The match with only the columns that are players, or None if those hold no games."""
    cells = {at: under(at) for at in match.across}
    of_words = [at for at in match.across if not _could_be_scores(cells[at])]
    if any(heading_key(match.headings[at]) in _HEADS_NAMES for at in of_words):
        return None
    headed_score = [at for at in match.across if _WITH_SCORE.fullmatch(match.headings[at])]
    is_certain = match.is_told or len(headed_score) == len(match.across)
    if is_certain and len(headed_score) > 1:
        players = _without_remarks(headed_score, match.across)
    else:
        likely = headed_score if len(headed_score) > 1 else list(match.across)
        players = _without_remarks(_who_play(likely, match, cells), match.across)
    filled_rows = filter(_says_something, zip(*(cells[at] for at in players), strict=True))
    rows = list(islice(filled_rows, _ENOUGH_ROWS_TO_TELL))
    is_marks = is_ones_and_noughts(chain.from_iterable(rows))
    games = sum(_is_a_game(row, is_marks) for row in rows)
    is_games = 2 * games > len(rows) or (is_certain and (games > 0 or not rows))
    if len(players) < 2 or not (is_games or match.is_told):
        return None
    return replace(match, across={at: match.across[at] for at in players}, is_vague=is_marks)


def _who_play(columns: list[int], match: Match, cells: Mapping[int, list[Cell]]) -> list[int]:
    """The columns of scores. One headed Kitty or Max counts if it is somebody's opponent."""
    return [
        at
        for at in columns
        if _could_be_scores(cells[at])
        and (_plays(at, cells) or not _is_something_else(match.headings[at], cells[at]))
    ]


def _is_something_else(heading: str, cells: list[Cell]) -> bool:
    """Whether a column is headed as a fee or the like, or counts something on every row."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    if is_other_column(heading):
        return True
    if len(numbers) < max(len(cells), 2) or is_ones_and_noughts(cells):
        return False
    never_wins = len(numbers) >= _A_LONG_RUN and max(numbers) not in ENDS
    return never_wins or max(numbers) < LOW_PEG


def _says_something(cells: Sequence[Cell]) -> bool:
    return any(cell and not is_dash(str(cell)) for cell in cells)


def _plays(at: int, cells: Mapping[int, list[Cell]]) -> bool:
    """Whether a column is needed: without it some row would have only one score."""
    others = [column for other, column in cells.items() if other != at and _could_be_scores(column)]
    rows = zip(cells[at], *others, strict=True)
    return any(own and sum(map(bool, rest)) == 1 for own, *rest in rows)


def _without_remarks(players: list[int], names: Mapping[int, Cell]) -> list[int]:
    """Less the columns that say something more of a player, such as `Ada best hand`."""
    starts = tuple(f"{plain(str(names[at]))} " for at in players)
    more = [at for at in players if plain(str(names[at])).startswith(starts)]
    # Bob K beside Bob is another player, but Bob's wins is not.
    return [at for at in players if at not in more or not str(names[at]).split()[-1].islower()]


def _could_be_scores(cells: list[Cell]) -> bool:
    filled = [str(cell) for cell in cells if cell]
    return 2 * sum(map(_is_a_score, filled)) >= len(filled)


@lru_cache(maxsize=4096)
def _is_a_score(text: str) -> bool:
    is_a_word = won_or_lost(text) is not None or marks.in_place_of_a_result(text) is not None
    return is_a_word or is_dash(text) or number_in(text) is not None


def _is_a_game(cells: Sequence[Cell], is_marks: bool) -> bool:
    """Whether some cells are a win and a loss."""
    filled = [str(cell) for cell in cells if cell and not is_dash(str(cell))]
    if any(marks.in_place_of_a_result(text) for text in filled):
        return True
    highest = max(number_in(text) or 0 for text in filled)
    is_an_end = highest == 1 if is_marks else highest in ENDS
    won = [
        text for text in filled if won_or_lost(text) or (is_an_end and number_in(text) == highest)
    ]
    return 0 < len(won) < len(filled)
