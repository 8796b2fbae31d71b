"""The season's story: who scored what on which night, who won, and the feats along the way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cribsheets.best_nights import counting_nights
from cribsheets.marks import MARKED, without_mark
from cribsheets.model import Kind, Line, Night, NightName
from cribsheets.names import alphabetical, together
from cribsheets.problems import listed
from cribsheets.report.report import Report
from cribsheets.standings.ranking import Standing


class Score(NamedTuple):
    """A cell of the grid of players by nights."""

    points: int
    counts: bool
    won_night: bool


class GridRow(NamedTuple):
    standing: Standing
    scores: list[Score | None]
    """One for each night; None where the player was away."""


class Winner(NamedTuple):
    season: str
    night: NightName | None
    """None for the season's champion."""
    names: tuple[str, ...]


class Feat(NamedTuple):
    night: NightName
    name: str
    figure: int


class Marked(NamedTuple):
    night: NightName
    round: str
    mark: str
    who: str
    note: str


def grid(report: Report) -> list[GridRow]:
    season = report.season
    totals = [season.night_totals[night] for night in season.nights]
    firsts = [
        {player for row in season.night_ranking(night).winners for player in row.players}
        for night in season.nights
    ]
    rows = []
    for standing in report.ranking.rows:
        player = standing.players[0]
        points = {
            at: figures.points
            for at, night in enumerate(totals)
            if (figures := night.get(player)) and figures.nights
        }
        counting = counting_nights(points, report.rules)
        scores = [
            Score(points[at], at in counting, player in first) if at in points else None
            for at, first in enumerate(firsts)
        ]
        rows.append(GridRow(standing, scores))
    return rows


def winners_log(report: Report) -> list[Winner]:
    """The newest season first, each with its champion and then its nights in order."""
    name, season = report.season_name, report.season
    log = [Winner(name, None, champions(report))] if champions(report) else []
    for night in season.nights:
        if winners := season.night_ranking(night).winners:
            log.append(Winner(name, night.called, tuple(row.name for row in winners)))
    for past in reversed(report.earlier):
        if past.champions:
            log.append(Winner(past.name, None, past.champions))
        log += [Winner(past.name, night, names) for night, names in past.winners if names]
    return log


def champions(report: Report) -> tuple[str, ...]:
    finished = report.finished and report.is_season
    return tuple(row.name for row in report.ranking.winners) if finished else ()


def big_hands(report: Report) -> list[Feat]:
    """The biggest first. Each figure is the hand's count."""
    nights = report.season.nights if report.rules.big_hands else []
    hands = [Feat(n.called, hand.player, hand.points) for n in nights for hand in n.big_hands]
    return sorted(hands, key=lambda feat: -feat.figure)


def clean_sweeps(report: Report) -> list[Feat]:
    """Who won every game of a night, having played at least half. Each figure is the games."""
    feats = []
    for night in report.season.nights:
        rows = report.season.night_ranking(night).rows
        most = max((row.totals.games or 0 for row in rows), default=0)
        feats += [
            Feat(night.called, row.name, games)
            for row in rows
            if (games := row.totals.games) and row.totals.wins == games and 2 * games >= most
        ]
    return feats


def skunks(report: Report) -> list[Standing]:
    """Those known to have given or taken one: the most given first, then the fewest taken."""
    rows = [r for r in report.ranking.rows if r.totals.skunks_given or r.totals.skunks_taken]
    rows.sort(key=lambda row: alphabetical(row.name))
    return sorted(rows, key=lambda r: (-(r.totals.skunks_given or 0), r.totals.skunks_taken or 0))


def marked_rows(nights: Sequence[Night]) -> list[Marked]:
    """Every unfinished game, playoff and ruling."""
    return [row for night in nights for row in _marked(night)]


def lone_lines(night: Night) -> list[Line]:
    """Lines of cards that make no game: no opponent is named, or one side has a ruling."""
    if not night.records.card_lines:
        return []
    met = Counter(
        (player, game.kind, game.pegs, frozenset(game.players))
        for game in night.games
        for player in game.players
    )
    cards = {line.source for line in night.records.card_lines}
    lone = []
    for line in night.lines:
        table = frozenset(filter(None, (line.player, line.partner, *line.opponents)))
        seat = (line.player, line.kind, line.loser_pegs, table)
        met[seat] -= 1
        if met[seat] < 0 and line.source in cards:
            lone.append(line)
    return lone


def _marked(night: Night) -> Iterator[Marked]:
    def marked(kind: Kind, round_: str, who: str, note: str) -> Marked:
        return Marked(night.called, round_, kind.value, who, without_mark(note))

    for game in night.games:
        if game.kind in MARKED:
            who = " v ".join(map(together, game.sides))
            if game.winners:
                who = f"{together(game.winners)} beat {listed(map(together, game.losers))}"
            yield marked(game.kind, game.round, who, game.note)
    for line in lone_lines(night):
        if line.kind in MARKED:
            yield marked(line.kind, line.round, line.player, line.note)
    for total in night.totals:
        if total.kind in MARKED:
            yield marked(total.kind, "", total.player, total.note)
