"""The workbook's record: every game, the rows that were marked or left out, and the rules."""

import datetime
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from cribsheets.model import COUNTED, Game, Kind, Line, Night, NightName
from cribsheets.names import together
from cribsheets.output.tabs import Book, Column, text_column
from cribsheets.report import story
from cribsheets.report.filled_cards import result_words
from cribsheets.report.report import Report
from cribsheets.rules import Rules
from cribsheets.scoring import bands, outcome
from cribsheets.stationery import rule_words

_NOTE = Column("Note", "prose", 20)
_SCORE = [Column("Game points"), Column("Spread", "spread")]


def night_value(night: NightName) -> datetime.date | str:
    return night.date or night.name


def night_column(nights: Sequence[Night]) -> Column:
    width = text_column("Night", (night.called.name for night in nights), most=100).width
    return Column("Night", "date", width)


def add_record(book: Book, report: Report) -> None:
    nights = report.season.nights
    _add_games(book, nights, report.rules)
    _add_lone_lines(book, nights)
    if marked := story.marked_rows(nights):
        columns = [night_column(nights), _label_column("Round", {row.round for row in marked})]
        columns += [Column("Mark", "text", 14), text_column("Players", (r.who for r in marked))]
        rows = [
            (night_value(night), _label(round_), mark, who, note or None)
            for night, round_, mark, who, note in marked
        ]
        book.add("Marked", "Unfinished games, playoffs and rulings", [*columns, _NOTE], rows)
    columns = [Column("Rule", "text", 17), Column("In force", "prose", 84)]
    book.add("Rules", "The rules used", columns, _rules(report.rules))


def add_left_out(book: Book, report: Report) -> None:
    rows = [(place, problem.found, problem.remedy) for place, problem in report.left_out_at]
    columns = [text_column("Where", (row[0] for row in rows))]
    columns += [Column("What is wrong", "prose", 60), Column("What to do", "prose", 50)]
    book.add("Left out", "Rows left out of these results", columns, rows)


def _add_games(book: Book, nights: Sequence[Night], rules: Rules) -> None:
    games = [game for night in nights for game in night.games]
    sides = {side for game in games for side in game.sides}
    names = text_column("Winner", map(together, sides))
    three = any(len(game.sides) == 3 for game in games)
    lengths = any(game.game_to != rules.game_to for game in games)
    columns = [
        night_column(nights),
        _label_column("Round", {game.round for game in games}),
        _label_column("Table", {game.table for game in games}),
        *(names, names._replace(heading="Loser"), Column("Loser's score")),
        *[names._replace(heading="Third player"), Column("Third's score")] * three,
        *(Column("Result", "text", 15), *_SCORE, *[Column("Game to")] * lengths, _NOTE),
    ]

    @cache
    def scored(kind: Kind, pegs: tuple[int, ...], game_to: int) -> tuple[Any, ...]:
        if kind is not Kind.PLAYED:
            return kind.value, None, None
        result, points, spread = outcome(pegs, game_to, rules)
        return result.words, points, spread

    label, name = cache(_label), cache(together)

    def row(night: Any, game: Game) -> list[Any]:
        # With no winner, the sides stand as they were typed.
        sides = (game.winners, *game.losers) if game.winner else game.sides
        names, pegs = [*map(name, sides), None, None], (*game.pegs, None, None)
        cells = [night, label(game.round), label(game.table), names[0], names[1], pegs[0]]
        cells += (names[2], pegs[1]) if three else ()
        cells += scored(game.kind, game.pegs, game.game_to)
        return [*cells, *[game.game_to] * lengths, game.note or None]

    rows = (row(night_value(night.called), game) for night in nights for game in night.games)
    book.add("Games", "Every game, with the winner’s points and spread", columns, rows, long=True)


def _add_lone_lines(book: Book, nights: Sequence[Night]) -> None:
    lines = [(night.called, line) for night in nights for line in story.lone_lines(night)]
    if lines:
        columns = [night_column(nights), text_column("Player", (li.player for _, li in lines))]
        columns += [_label_column("Game", {line.round for _, line in lines})]
        columns += [Column("Result", "text", 22), Column("Loser's score"), *_SCORE, _NOTE]
        rows = ([night_value(night), *_line_cells(line)] for night, line in lines)
        book.add("Card lines", "Lines that stand on one card alone", columns, rows, long=True)


def _line_cells(line: Line) -> list[Any]:
    result = ", ".join(filter(None, result_words(line)))
    peg = line.loser_pegs[0] if line.loser_pegs else None
    score = [peg, line.points, line.spread] if line.kind in COUNTED else [None] * 3
    return [line.player, _label(line.round), result, *score, line.note or None]


def _label_column(heading: str, labels: set[str]) -> Column:
    return text_column(heading, labels)._replace(style="number")


def _label(text: str) -> int | str | None:
    """A round or a table, as a number if it is one."""
    return int(text) if text.isdecimal() and len(text) < 10 else text or None


def _rules(rules: Rules) -> Iterator[tuple[str | None, Any]]:
    yield "Preset", rules.preset
    yield "Game to", rules.game_to
    for band in bands(rules.game_to, rules):
        pegs = f"Loser’s peg {band.lowest_peg} to {band.highest_peg}"
        yield band.result.words.capitalize(), f"{pegs}: {band.points} game points."
    night = ", then ".join(rule_words.night_order_words(rules.night_order))
    season = ", then ".join(rule_words.order_words(rules.season_order, rules))
    topics = {
        "A game": rule_words.game_words(rules),
        "A night": [f"Ranked on {night}.", *rule_words.night_words(rules)],
        "The season": [f"Ranked on {season}.", *rule_words.season_words(rules)],
        "Measures": rule_words.measure_words(rules),
    }
    for topic, sentences in topics.items():
        yield from ((None if at else topic, sentence) for at, sentence in enumerate(sentences))
