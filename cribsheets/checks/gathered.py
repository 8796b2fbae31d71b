"""A night's records as a whole: joining those of several tables, renaming, where they begin."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from cribsheets.core.decisions import BYE, Decisions
from cribsheets.core.model import (
    CardTotal,
    Game,
    Kind,
    NightName,
    NightRecords,
    Record,
    Side,
    Source,
    time_order,
)
from cribsheets.core.names import together
from cribsheets.core.problems import NOWHERE, Answer, Place, answer
from cribsheets.sheets.dating import NightPart

FIGURE_WORDS = {
    "points": "game points",
    "wins": "wins",
    "spread": "spread",
    "plus": "plus",
    "minus": "minus",
    "games": "games",
    "losses": "losses",
    "pegs": "pegs",
    "skunks_given": "skunks",
    "skunks_taken": "skunks taken",
}
"""Every figure that a total can give, in the order in which they are doubted."""
_MENDABLE = ("points", "wins", "pegs", "spread")


def by_night(parts: Iterable[NightPart]) -> dict[NightName, list[NightPart]]:
    """Each night's parts: the undated first, as they were met, and then the others by date."""
    nights: dict[NightName, list[NightPart]] = {}
    for part in parts:
        nights.setdefault(part.called, []).append(part)
    return {called: nights[called] for called in sorted(nights, key=time_order)}


def as_one_night(tables: Iterable[NightRecords]) -> NightRecords:
    """The records of several tables as those of one night."""
    night = NightRecords()
    for records in tables:
        night.games += records.games
        night.card_lines += records.card_lines
        night.totals += records.totals
        night.big_hands += records.big_hands
        night.pool_marks += records.pool_marks
        night.numbers |= records.numbers
        night.seats += records.seats
        night.lost_rows += records.lost_rows
        night.confirmed |= records.confirmed
    return night


def place_of(records: NightRecords) -> Place:
    """Where a night's records begin."""
    if rows := records.games or records.card_lines:
        return rows[0].source.place(rows[0].row)
    if not records.totals:
        return NOWHERE
    first = records.totals[0]
    return first.source.place(first.row, "points" if first.is_bare else None)


def place_of_name(record: Record, name: str) -> Place:
    """The cell of a record that has one of its players' names."""
    if not isinstance(record, Game):
        return record.source.place(record.row, "player")
    sides = zip(record.sides, record.source.side_columns, strict=False)
    return record.source.place(record.row, next((at for side, at in sides if name in side), None))


def renamed(records: NightRecords, names: Mapping[str, str]) -> NightRecords:
    """The records under the new names. Whoever met only a name that is now `BYE` sat out."""

    def one(name: str) -> str:
        return names.get(name, name)

    def side(players: Side) -> Side:
        return tuple(map(one, players))

    games = [game._replace(sides=tuple(map(side, game.sides))) for game in records.games]
    lines = [
        line._replace(
            holders=side(line.holders), side=side(line.side), opponents=side(line.opponents)
        )
        for line in records.card_lines
    ]
    return replace(
        records,
        games=[game for game in map(_without_a_bye, games) if game.sides],
        card_lines=[
            line._replace(kind=Kind.SAT_OUT, opponents=()) if BYE in line.opponents else line
            for line in lines
            if BYE not in line.holders
        ],
        totals=[
            total._replace(player=one(total.player), partner=total.partner and one(total.partner))
            for total in records.totals
            if one(total.player) != BYE
        ],
        big_hands=[hand._replace(player=one(hand.player)) for hand in records.big_hands],
        pool_marks=[
            marks._replace(players=frozenset(map(one, marks.players)))
            for marks in records.pool_marks
        ],
        numbers={one(player): number for player, number in records.numbers.items()},
        seats=Counter({(seat, side(who)): n for (seat, who), n in records.seats.items()}),
    )


def _without_a_bye(game: Game) -> Game:
    sides = tuple(side for side in game.sides if BYE not in side)
    if sides == game.sides:
        return game
    if len(sides) > 1 and BYE not in game.winners:
        # It only filled the third seat, and the other two had their game.
        pegs = (peg for side, peg in zip(game.losers, game.pegs, strict=False) if side in sides)
        winner = None if game.winner is None else sides.index(game.winners)
        return game._replace(sides=sides, winner=winner, pegs=tuple(pegs))
    return game._replace(kind=Kind.SAT_OUT, sides=sides, winner=None, pegs=(), result=None)


def place_of_figure(total: CardTotal, figure: str) -> Place:
    """The cell of one of a total's figures, or its row if the figure has no column."""
    is_under_won = figure == "wins" and "won" in total.source.columns
    return total.source.place(total.row, "won" if is_under_won else figure)


def mending(called: NightName, total: CardTotal, figure: str, meant: int) -> Answer:
    """The answer that puts another figure in place of one of a total's."""
    label = f"It is {meant} for {together(total.players)}"
    return answer(label, answer=(_subject(called, total, figure), str(meant)))


def mended(called: NightName, total: CardTotal, decided: Decisions) -> CardTotal:
    """A total with any figures that she has put in place of those typed."""
    said = {figure: decided.answer_to(_subject(called, total, figure)) for figure in _MENDABLE}
    figures: dict[str, Any] = {
        figure: int(text) for figure, text in said.items() if re.fullmatch(r"[-+]?\d{1,6}", text)
    }
    return total._replace(**figures)


def _subject(called: NightName, total: CardTotal, figure: str) -> str:
    """It has the typed figure, so that an answer lapses when the cell is changed."""
    who = together(sorted(total.players))
    return f"{FIGURE_WORDS[figure]} {getattr(total, figure)} for {who} on {called.name}"


def leaving_out(source: Source) -> Answer:
    """The answer that leaves a table's tab or file out."""
    return answer("Leave it out", leave_out=source.label)
