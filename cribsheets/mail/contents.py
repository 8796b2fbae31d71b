"""What the message shows of a report, worked out for the HTML and the plain text alike."""

import hashlib
import json
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cribsheets.measures import BY_KEY
from cribsheets.model import BigHand
from cribsheets.problems import counted
from cribsheets.report import columns
from cribsheets.report.figures import figure, heading, place_text
from cribsheets.report.report import Report
from cribsheets.standings.ranking import Ranking, Standing
from cribsheets.stationery.rule_words import limit_words, order_words

TOP_PLACES = 3
_MOST_TOP_ROWS = 8
_MOST_ROWS_PAST_THE_CUT = 6
_MOST_HANDS = 24


class Row(NamedTuple):
    place: str
    name: str
    figures: list[str]
    move: int
    remark: str
    own: bool
    after_gap: bool


class Table(NamedTuple):
    title: str
    headings: list[str]
    rows: list[Row]
    foot: str


class BigHands(NamedTuple):
    nights: list[tuple[str, list[BigHand]]]
    """Each night's title and its hands, the latest night first."""
    foot: str


def night_table(report: Report, own: Collection[str]) -> Table:
    ranking = report.season.night_ranking(report.last_night)
    top = [row for row in ranking.rows if row.place and row.place <= TOP_PLACES]
    measures = columns.for_email(ranking, top)
    rows = [_row(ranking, row, measures, {}, own) for row in top[:_MOST_TOP_ROWS]]
    more = len(top) - len(rows)
    foot = f"And {more:,} more in these places: see the attached workbook." if more else ""
    title = f"Top places on {report.last_night.called.title}"
    return Table(title, _headings(measures), rows, foot)


def season_table(report: Report, own: Collection[str], most: int) -> Table:
    """The first `most` rows, and the reader's own wherever it stands."""
    ranking = report.ranking
    measures = columns.for_email(ranking, ranking.rows)
    own_rows = [at for at, row in enumerate(ranking.rows) if any(p in own for p in row.players)]
    past_the_cut = [at for at in own_rows if at >= most][:_MOST_ROWS_PAST_THE_CUT]
    shown = [*range(min(most, len(ranking.rows))), *past_the_cut]
    rows = [
        _row(ranking, ranking.rows[at], measures, report.moves, own)._replace(
            after_gap=at >= most and at - 1 not in shown
        )
        for at in shown
    ]
    more = len(ranking.rows) - len(rows)
    foot = f"The attached workbook has {more:,} more. " if more else ""
    foot += _how_ranked(report, measures)
    return Table("Season standings", _headings(measures), rows, foot)


def big_hands(report: Report) -> BigHands:
    nights, room, total = [], _MOST_HANDS, 0
    for night in reversed(report.season.nights if report.rules.big_hands else []):
        total += len(night.big_hands)
        if hands := sorted(night.big_hands, key=lambda hand: -hand.points)[:room]:
            nights.append((night.called.title, hands))
            room -= len(hands)
    more = total - _MOST_HANDS
    return BigHands(nights, f"The attached workbook has {more:,} more." if more > 0 else "")


def mailing_name(report: Report) -> str:
    """The same until a place or a figure changes. No wording counts, neither hers nor ours."""
    rankings = (report.ranking, report.season.night_ranking(report.last_night))
    figures = ("games", "wins", "points", "counted_points", "spread")
    standings = [
        [[row.place, row.players, *(getattr(row.totals, name) for name in figures)] for row in rows]
        for rows in (ranking.rows for ranking in rankings)
    ]
    night = re.sub(r"\W", "-", report.last_night.called.name, flags=re.ASCII)
    return f"{night}-{hashlib.sha256(json.dumps(standings).encode()).hexdigest()[:12]}"


def _headings(measures: Sequence[str]) -> list[str]:
    return [BY_KEY[measure].phone_heading or heading(measure) for measure in measures]


def _row(
    ranking: Ranking,
    row: Standing,
    measures: Sequence[str],
    moves: Mapping[str, int],
    own: Collection[str],
) -> Row:
    return Row(
        place=place_text(row),
        name=row.name,
        figures=[figure(ranking, row, measure) for measure in measures],
        move=moves.get(row.players[0], 0),
        remark="" if row.place else "no games" if row.totals.games == 0 else "guest",
        own=any(player in own for player in row.players),
        after_gap=False,
    )


def _how_ranked(report: Report, measures: Sequence[str]) -> str:
    first, *rest = dict.fromkeys(order_words(report.ranking.order, report.rules))
    ties = f"; ties go to {', then '.join(rest)}" if rest else ""
    average = ["Avg is game points a game."] * ("points_per_game" in measures)
    return " ".join([f"Ranked on {first}{ties}.", *limit_words(report.rules), *average])


def after(report: Report) -> str:
    nights = counted(len(report.season.nights), "night")
    season = f"Season {report.season_name}, after" if report.season_name else "After"
    return f"{season} {nights}"
