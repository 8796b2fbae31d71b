"""Sheets of cribbage that cribsheets does not score: team matches, and logs of each deal."""

import re
from collections.abc import Iterable

from cribsheets.problems import Place, Problem, error
from cribsheets.sheets.tables.finding import Table
from cribsheets.sheets.values import number_in, plain, won_or_lost

_OF_A_DEAL = re.compile(r"\b(?:deal|hand|crib|pegging|the play|the show|starter)\b")
_OF_A_WHOLE_GAME = re.compile(r"\b(?:first|best|high|highest|big|top|avg|average|2[489])\b")
_OF_TEAMS = re.compile(r"\b(?:home|away|teams?|legs?|match|fixtures?|visitors?)\b")
_MOST_IN_A_MATCH = 30
"""No game ends with every peg this low, but a match's games won and a deal's points do."""


def table_not_scored(table: Table) -> Problem | None:
    """The one error for a table that has a layout's headings, but holds no games."""
    headings = list(table.match.headings.values())
    place = table.place(table.heading_row)
    scores = {cell for column in table.wanted.scores.values() for cell in table.column(column)}
    numbers = [number for cell in scores if (number := number_in(cell)) is not None]
    gives_every_score = not table.wanted.winner
    has_a_winner = any(won_or_lost(str(cell)) for cell in scores)
    if gives_every_score and numbers and max(numbers) <= _MOST_IN_A_MATCH and not has_a_winner:
        if _deal_words(headings):
            return _deal_log(place)
        if _team_words(headings) or len(table.body) > 1:
            return _team_matches(place)
    if table.match.is_loose and not table.has_a_row_a_game and _deal_words(headings) > 1:
        return _deal_log(place)
    return None


def headings_not_scored(headings: Iterable[str], place: Place) -> Problem | None:
    """The one error for headings that fit no layout, and plainly belong to one of these."""
    headings = list(headings)
    if _team_words(headings) > 1:
        return _team_matches(place)
    return _deal_log(place) if _deal_words(headings) else None


def _deal_words(headings: Iterable[str]) -> int:
    texts = [plain(heading).replace("_", " ") for heading in headings]
    return sum(bool(_OF_A_DEAL.search(t)) and not _OF_A_WHOLE_GAME.search(t) for t in texts)


def _team_words(headings: Iterable[str]) -> int:
    return sum(bool(_OF_TEAMS.search(plain(heading).replace("_", " "))) for heading in headings)


def _team_matches(place: Place) -> Problem:
    found = "These look like team matches, with the games won by each side."
    remedy = (
        "cribsheets does not score team matches. To rank the players, type a row for each game."
    )
    return error("not-scored", place, found, remedy)


def _deal_log(place: Place) -> Problem:
    found = "This looks like a deal-by-deal log, with a row for each hand."
    remedy = "cribsheets does not score those. Type a row for each game, with its final scores."
    return error("not-scored", place, found, remedy)
