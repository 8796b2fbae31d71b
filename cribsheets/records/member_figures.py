"""What is told of one member, on paper and on the site: headline figures and three tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cribsheets.core.measures import BY_KEY, Measure, shown
from cribsheets.core.names import alphabetical, split_partners
from cribsheets.core.wording import capitalized, counted, listed, ordinal
from cribsheets.output.html import spread_text
from cribsheets.output.table import SIGNED, TEXT, THOUSANDS, Column, Table, side_by_side
from cribsheets.records.player_seasons import (
    PlayerSeason,
    WonAndLost,
    night_measure,
)
from cribsheets.results import Report
from cribsheets.standings.finishes import (
    Finish,
    Finishes,
    career_key,
    career_totals,
    career_words,
)

_MOST_HANDS_NAMED = 8


class Headline(NamedTuple):
    label: str
    figure: str
    aside: str = ""


def headlines_of(report: Report, player: str, own: PlayerSeason) -> list[Headline]:
    """The figures that sum up a player's season. There are none for one who has not played."""
    score = night_measure(report.season)
    found = [*_standing(report, player, score), *_feats(report, own, score)] if own.nights else []
    return [headline for headline in found if headline.figure]


def honours(report: Report, player: str, own: PlayerSeason) -> str:
    """The events that a player has won and their big hands, in a sentence each."""
    return f"{_titles_line(report, player)} {_big_hands_line(report, own)}".strip()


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


def nights_table(report: Report, own: PlayerSeason, most: int) -> Table:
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


def players_table(own: PlayerSeason, most: int) -> Table:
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


def seasons_table(report: Report, player: str, seasons: Mapping[str, Finishes], most: int) -> Table:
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
