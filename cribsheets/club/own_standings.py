"""Knowing the club's own standings, should they be stored as one more night."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import mean, median_low

from cribsheets.checks.facts import figures_by_player
from cribsheets.checks.gathered import place_of
from cribsheets.checks.summary_nights import summary_of, summary_question
from cribsheets.model import Night
from cribsheets.problems import Problem, counted
from cribsheets.rules import Rules
from cribsheets.standings.finishes import Finish

_RISING = ("points", "pegs", "wins")
_MORE_THAN_A_NIGHT = 1.25
"""Only a table with so many times the usual figure a head can be the sum of several nights."""
_THREE_NIGHTS = 2.75
"""A long tournament may well come to two ordinary nights, but seldom to three."""
_FEWEST_PLAYERS, _MOST_PLAYERS = 4, 0.75
_NEARLY = 0.85

_ByPlayer = Mapping[str, int]


def standings_among(nights: Sequence[Night], rules: Rules) -> Iterator[Problem]:
    """A question for each night of totals that holds others of its season, whatever its date."""
    tables = [night for night in nights if _is_a_table(night)]
    for figure in _RISING:
        giving = [table for table in tables if _typed(table, figure)]
        tables = [table for table in tables if table not in giving]
        if giving:
            yield from _by_one_figure(giving, nights, figure, rules)


def final_standings_among(
    nights: Sequence[Night], season: str, finishes: Mapping[str, Finish]
) -> Iterator[Problem]:
    """A question for each night of totals that is how an earlier season ended."""
    for table in filter(_is_a_table, nights):
        if any(_is_how_it_ended(_typed(table, figure), figure, finishes) for figure in _RISING):
            what = f"match the final standings of season {season}"
            yield summary_question(table.called, place_of(table.records), what)


def _is_a_table(night: Night) -> bool:
    return night.records.is_only_totals and not night.records.totals[0].whole_month


def _typed(table: Night, figure: str) -> _ByPlayer:
    typed = {total.player: getattr(total, figure) for total in table.records.totals}
    return {player: number for player, number in typed.items() if number is not None}


def _made(night: Night, figure: str, rules: Rules) -> _ByPlayer:
    figures = figures_by_player(night.records, rules)
    made = {player: getattr(own, figure) for player, own in figures.items()}
    return {player: number for player, number in made.items() if number is not None}


def _by_one_figure(
    tables: Sequence[Night], nights: Sequence[Night], figure: str, rules: Rules
) -> Iterator[Problem]:
    made = {night: figures for night in nights if (figures := _made(night, figure, rules))}
    a_head = {night: mean(figures.values()) for night, figures in made.items()}
    usual = median_low(a_head.values() or [0])
    for table in tables:
        if a_head.get(table, 0) <= _MORE_THAN_A_NIGHT * usual:
            continue
        others = {night.called: night.records for night in nights if night is not table}
        summary = summary_of(table.records, others, rules, table.called)
        earlier = [made[night] for night in nights[: nights.index(table)] if night in made]
        if summary and len(summary.of) > 1:
            yield summary.question()
        elif a_head[table] >= _THREE_NIGHTS * usual and _holds(made[table], earlier):
            what = f"are about as high as those of {counted(len(earlier), 'night')} put together"
            yield summary_question(table.called, place_of(table.records), what)


def _holds(table: _ByPlayer, earlier: Sequence[_ByPlayer]) -> bool:
    """Whether most players have at least their season so far, give or take a slip."""
    so_far = {player: sum(night.get(player, 0) for night in earlier) for player in table}
    regulars = [player for player in table if so_far[player]]
    holding = [player for player in regulars if table[player] >= _NEARLY * so_far[player]]
    return len(earlier) > 1 and len(holding) >= max(_FEWEST_PLAYERS, _MOST_PLAYERS * len(regulars))


def _is_how_it_ended(table: _ByPlayer, figure: str, finishes: Mapping[str, Finish]) -> bool:
    ended = {player: finishes[player].totals for player in table if player in finishes}
    agreeing = [
        table[player]
        for player, totals in ended.items()
        if table[player] == getattr(totals, figure)
        or (figure == "points" and table[player] == totals.counted_points)
    ]
    is_several_nights = any(totals.nights > 1 for totals in ended.values())
    is_enough = len(agreeing) >= max(_FEWEST_PLAYERS, _MOST_PLAYERS * len(table))
    return is_several_nights and is_enough and len(set(agreeing)) > 1
