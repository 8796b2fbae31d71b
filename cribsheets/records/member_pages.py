"""players.html: a sheet for each member, with headline figures, a chart and three tables."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from cribsheets.core.measures import BY_KEY, Measure, shown
from cribsheets.core.names import alphabetical, split_partners
from cribsheets.core.wording import capitalized, counted, listed, ordinal
from cribsheets.output.html import render_page, spread_text
from cribsheets.output.paper import PAGE_HEIGHT, WIDTH, Band, Fitted, Measured, fitted, height_of
from cribsheets.output.table import SIGNED, TEXT, THOUSANDS, Column, Table, side_by_side
from cribsheets.records.player_seasons import (
    PlayerSeason,
    WonAndLost,
    night_measure,
    player_seasons,
)
from cribsheets.results import Report
from cribsheets.standings.finishes import (
    Finish,
    Finishes,
    career_key,
    career_totals,
    career_words,
    finishes_of,
)

_MOST_HANDS_NAMED = 8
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


class Headline(NamedTuple):
    label: str
    figure: str
    aside: str = ""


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
    stage = "final, after" if report.finished else "after"
    last = report.night_title(season.nights[-1])
    return render_page(
        "records/members.html",
        title=f"{club}: {only[0] if len(only) == 1 else 'a page for each member'}",
        paper=paper,
        club=fitted(club, WIDTH * 0.7, 5.5, _CLUB_TYPE),
        subtitle=f"Season {report.season_name}, {stage} {report.length}, to {last}",
        provisional=report.provisional_words,
        score=night_measure(season),
        pages=pages,
    )


def _page(
    report: Report, player: str, own: PlayerSeason, seasons: Mapping[str, Finishes], paper: str
) -> MemberPage:
    score = night_measure(report.season)
    found = [*_standing(report, player, score), *_feats(report, own, score)] if own.nights else []
    headlines = [headline for headline in found if headline.figure]
    big_hands = f"{_titles_line(report, player)} {_big_hands_line(report, own)}".strip()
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
        tables = [_nights_table(report, own, most), _players_table(own, most_players)]
        tables = [table for table in tables if table.rows]
        measured = list(map(Measured, [*tables, _seasons_table(report, player, seasons, most)]))
        for size in _TABLE_TYPES:
            padding = round((size - min(_TABLE_TYPES)) * _PADDING_A_POINT, 2)
            yield [_in_most_parts(table, size) for table in measured], padding


def _in_most_parts(table: Measured, size: float) -> Band:
    most = min(_MOST_PARTS, len(table.names) // _FEWEST_ROWS_IN_A_PART)
    bands = (Band(table, size, parts) for parts in range(most, 1, -1))
    return next((band for band in bands if band.holds_its_names), Band(table, size))


def _standing(report: Report, player: str, score: Measure) -> Iterator[Headline]:
    ranking, totals = report.season.ranking, report.season.totals[player]
    row = next(row for row in ranking.rows if player in row.players)
    if row.place:
        field = f"of {sum(other.place is not None for other in ranking.rows)}"
        yield Headline("Place", ordinal(row.place), f"{field}, shared" if row.shared else field)
    else:
        is_guest = player in report.season.guests
        yield Headline("Place", "–", "a guest" if is_guest else "not yet earned")
    aside = ""
    if score.key == "points" and totals.counted_points != totals.points:
        aside = f"{totals.counted_points:,} {ranking.points_name or 'counted'}"
    elif score.key == "points" and totals.points_per_game is not None:
        aside = f"{shown(totals.points_per_game, ranking.decimals_to_read)} a game"
    yield Headline(score.heading, _number(score.value(totals)), aside)
    spread = "" if totals.spread is None else f"spread {spread_text(totals.spread)}"
    yield Headline("Won–lost", _won_and_lost(totals.wins, totals.losses), spread)


def _feats(report: Report, own: PlayerSeason, score: Measure) -> Iterator[Headline]:
    came = f"of {len(report.season.nights)}"
    if own.nights_won:
        came += f", and won {own.nights_won}"
    yield Headline("Nights", _number(own.attendance), came)
    if best := own.best_night(score):
        figure = _number(score.value(best.totals))
        yield Headline("Best night", figure, report.dated_title(best.night))
    now = f"{own.current_streak} now" if own.current_streak and not report.finished else ""
    yield Headline("Most wins in a row", _number(own.longest_streak), now)
    totals = own.totals
    taken = "" if totals.skunks_taken is None else f"{totals.skunks_taken} taken"
    yield Headline("Skunks given", _number(totals.skunks_given), taken)
    if any(night.big_hands for night in report.season.nights):
        biggest = max((points for _, points in own.big_hands), default=0)
        aside = f"the best a {biggest}" if biggest else ""
        yield Headline("Big hands", str(len(own.big_hands)), aside)


def _titles_line(report: Report, player: str) -> str:
    """`Won Spring Cup 2026-27.`, for each event whose final the player won."""
    seasons = [(report.season_name, report.titles), *((s.name, s.events) for s in report.earlier)]
    won = [
        f"{event} {season}"
        for season, titles in seasons
        for event, champion in titles
        if player in split_partners(champion)
    ]
    return f"Won {listed(won, most=_MOST_HANDS_NAMED)}." if won else ""


def _big_hands_line(report: Report, own: PlayerSeason) -> str:
    """`Big hands: 29 on 3 Sep and 24 on 1 Oct.`"""
    biggest_first = sorted(own.big_hands, key=lambda hand: -hand[1])
    hands = [f"{points} on {report.short_title(night)}" for night, points in biggest_first]
    return f"Big hands: {listed(hands, most=_MOST_HANDS_NAMED)}." if hands else ""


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


def _nights_table(report: Report, own: PlayerSeason, most: int) -> Table:
    """The latest `most` nights."""
    score, nights = night_measure(report.season), own.nights[-most:]
    columns = [Column("Night", TEXT, "name"), Column("Place")]
    columns += [Column(score.short_heading, THOUSANDS, "first"), Column("W–L")]
    columns.append(Column("Spread", SIGNED))
    rows = [
        (
            report.short_title(night),
            f"{place or '–'}{'=' if is_shared else ''}",
            score.value(totals),
            _won_and_lost(totals.wins, totals.losses),
            totals.spread,
        )
        for night, place, is_shared, totals, _ in nights
    ]
    unshown = len(own.nights) - len(nights)
    foot = f"There is no room for {counted(unshown, 'earlier night')}." if unshown else ""
    return Table("Night by night", columns, rows, foot).without_blank_columns()


def _players_table(own: PlayerSeason, most: int) -> Table:
    """The record against and with each other player, or the `most` who were met most often."""
    partners = list(own.alongside.games)
    has_column = len(partners) > 1
    met = own.against.games + own.alongside.games if has_column else own.against.games
    by_name = sorted(met, key=alphabetical)
    oftenest = set(sorted(by_name, key=lambda name: -met[name])[:most])
    names = [name for name in by_name if name in oftenest]
    title, foot = "Head to head", []
    if has_column:
        title = "Won–lost against and with each player"
        columns = [
            (Column("Player", TEXT, "name"), names),
            (Column("Against"), _records(own.against, names)),
            (Column("With"), _records(own.alongside, names)),
        ]
    else:
        against = _records(own.against, names)
        columns = [(Column("Opponent", TEXT, "name"), names), (Column("W–L"), against)]
        for partner, record in zip(partners, _records(own.alongside, partners), strict=True):
            foot.append(f"With {partner} as partner: {record}.")
    if own.nights and own.games_with_opponents != own.totals.games:
        foot.append("Only games with a known opponent are counted.")
    if unshown := len(met) - len(names):
        foot.append(f"There is no room for the {counted(unshown, 'other')} met least.")
    return side_by_side(title, columns, " ".join(foot))


def _records(record: WonAndLost, names: Sequence[str]) -> list[str]:
    met = record.games
    return [_won_and_lost(record.won[n], record.lost[n]) if n in met else "" for n in names]


def _seasons_table(
    report: Report, player: str, seasons: Mapping[str, Finishes], most: int
) -> Table:
    """The latest `most` of these seasons that the player played in, and the whole career."""
    own = {name: season[player] for name, season in seasons.items() if player in season}
    latest = dict(list(own.items())[-most:])
    key = career_key(list(seasons.values()), report.season.rules)
    finishes = list(latest.values())
    heading = "Pegs" if key == "pegs" else capitalized(report.season.rules.points_name or "points")
    columns: list[tuple[Column, Sequence[object]]] = [
        (Column("Season", TEXT, "name"), list(latest)),
        (Column("Place"), [str(one.place or "–") for one in finishes]),
        (Column(heading, THOUSANDS, "first"), [BY_KEY[key].value(f.totals) for f in finishes]),
        (Column("W–L"), [_won_and_lost(f.totals.wins, f.totals.losses) for f in finishes]),
        (Column("Nights"), [str(f.totals.nights) if f.counts_nights else "" for f in finishes]),
    ]
    return side_by_side("Seasons", columns, _career(report, player, list(own.values()), key))


def _career(report: Report, player: str, own: Sequence[Finish], key: str) -> str:
    if report.past is None:
        return ""
    if report.past.faults:
        return "An earlier season has errors, so the career is not added up."
    brought = report.past.brought_forward.get(player, 0)
    total = BY_KEY[key].value(career_totals(own, key, brought))
    words = f"{total:,} {career_words(key, report.season.rules)}"
    return f"In all, {words}, with {brought:,} brought forward." if brought else f"In all, {words}."


def _number(number: int | None) -> str:
    return "" if number is None else f"{number:,}"


def _won_and_lost(wins: int | None, losses: int | None) -> str:
    """`12–7`, or nothing if either is unknown."""
    return "" if wins is None or losses is None else f"{wins}–{losses}"
