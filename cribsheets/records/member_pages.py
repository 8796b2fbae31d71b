"""players.html: a sheet for each member, with headline figures, a chart and three tables."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from cribsheets.core.measures import Measure
from cribsheets.output.html import render_page
from cribsheets.output.paper import PAGE_HEIGHT, WIDTH, Band, Fitted, Measured, fitted, height_of
from cribsheets.records.member_figures import (
    Headline,
    headlines_of,
    honours,
    nights_table,
    players_table,
    seasons_table,
)
from cribsheets.records.player_seasons import (
    PlayerSeason,
    night_measure,
    player_seasons,
)
from cribsheets.results import Report
from cribsheets.standings.finishes import (
    Finishes,
    finishes_of,
)

_MOST_NIGHTS_LABELLED = 8
_MOST_BARS_WITH_FIGURES = 40
_MOST_ROWS = ((100, 100), (60, 60), (52, 48), (52, 36), (52, 24), (36, 24), (24, 12), (6, 6))
"""How many nights, and how many other players, a page shows. The first that fit are taken."""
_MOST_PARTS = 5
_FEWEST_ROWS_IN_A_PART = 2

# Heights are in millimetres and type in points. They follow templates/records/members.html.
_HEAD = 30
_NAME = 11
_PROVISIONAL = 8
_HEADLINE_ROW = 17
_HEADLINES_ACROSS = 4
_CHART = 37
_NAME_TYPE = 26
_CLUB_TYPE = 12
_LINE_TYPE = 10
_TABLE_TYPES = (12, 11, 10, 9, 8.5, 8, 7.5)
_PADDING_A_POINT = 0.15
"""Rows have space between them in step with how much larger their type is than the smallest."""


class NightBar(NamedTuple):
    """One night of the chart."""

    height: int | None
    """In hundredths of the tallest. None where the player was away, or the score is unknown."""
    figure: str
    label: str
    counts: bool


class MemberPage(NamedTuple):
    name: Fitted
    headlines: list[Headline]
    big_hands: str
    bars: list[NightBar]
    bands: list[Band]
    padding: float


def members_page(report: Report, paper: str, only: Sequence[str] = ()) -> str:
    """The sheets of everyone who has played, or of `only` these, whether or not they have."""
    report = report.for_members
    season = report.season
    played = player_seasons(season)
    earlier = report.past.seasons if report.past else {}
    seasons = {**earlier, report.season_name: finishes_of(season)}
    pages = [
        _page(report, player, played.get(player, PlayerSeason()), seasons, paper)
        for player in only or played
    ]
    club = report.club_name or "Cribbage"
    last = report.night_title(season.nights[-1])
    return render_page(
        "records/members.html",
        title=f"{club}: {only[0] if len(only) == 1 else 'a page for each member'}",
        paper=paper,
        club=fitted(club, WIDTH * 0.7, 5.5, _CLUB_TYPE),
        subtitle=f"Season {report.season_name}, {report.stage}, to {last}",
        provisional=report.provisional_words,
        score=night_measure(season),
        pages=pages,
    )


def _page(
    report: Report, player: str, own: PlayerSeason, seasons: Mapping[str, Finishes], paper: str
) -> MemberPage:
    score = night_measure(report.season)
    headlines, big_hands = headlines_of(report, player, own), honours(report, player, own)
    bars = _night_bars(report, player, own, score)

    room: float = PAGE_HEIGHT[paper] - _HEAD - (_CHART if bars else 0)
    room -= _HEADLINE_ROW * ceil(len(headlines) / _HEADLINES_ACROSS)
    room -= _PROVISIONAL if report.provisional_words else 0
    room -= height_of(big_hands, WIDTH, _LINE_TYPE) + 2 if big_hands else 0
    # The first layout that fits is taken, or else the last.
    for bands, padding in _layouts(report, player, own, seasons):
        if sum(band.height(padding) for band in bands) <= room:
            break
    name = fitted(player, WIDTH, _NAME, _NAME_TYPE)
    return MemberPage(name, headlines, big_hands, bars, bands, padding)


def _layouts(
    report: Report, player: str, own: PlayerSeason, seasons: Mapping[str, Finishes]
) -> Iterator[tuple[list[Band], float]]:
    """The ways to set a member's tables, with the padding of their rows: the fullest first."""
    for most, most_players in _MOST_ROWS:
        tables = [nights_table(report, own, most), players_table(own, most_players)]
        tables = [table for table in tables if table.rows]
        measured = list(map(Measured, [*tables, seasons_table(report, player, seasons, most)]))
        for size in _TABLE_TYPES:
            padding = round((size - min(_TABLE_TYPES)) * _PADDING_A_POINT, 2)
            yield [_in_most_parts(table, size) for table in measured], padding


def _in_most_parts(table: Measured, size: float) -> Band:
    most = min(_MOST_PARTS, len(table.names) // _FEWEST_ROWS_IN_A_PART)
    bands = (Band(table, size, parts) for parts in range(most, 1, -1))
    return next((band for band in bands if band.holds_its_names), Band(table, size))


def _night_bars(report: Report, player: str, own: PlayerSeason, score: Measure) -> list[NightBar]:
    """A bar for each of the season's nights, or none if the player has no score on any."""
    season = report.season
    scores = {played.night: score.value(played.totals) for played in own.nights}
    if all(value is None for value in scores.values()):
        return []
    tallest = max(value or 1 for value in scores.values())
    counting = season.counting_nights(player)
    every = ceil(len(season.nights) / _MOST_NIGHTS_LABELLED)
    has_figures = len(season.nights) <= _MOST_BARS_WITH_FIGURES
    bars = []
    for at, night in enumerate(season.nights):
        value = scores.get(night)
        bars.append(
            NightBar(
                height=None if value is None else round(100 * value / tallest),
                figure=str(value) if value is not None and has_figures else "",
                label="" if at % every else report.short_title(night),
                counts=score.key != "points" or not value or at in counting,
            )
        )
    return bars
