"""What the letter shows of a report, worked out for the HTML and the plain text alike."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from cribsheets.core.model import BigHand, Night
from cribsheets.output.table import TEXT, Cell, Column, Row, Table
from cribsheets.report.figures import for_a_phone, known_figures, place_text, ranked_on
from cribsheets.results import Report
from cribsheets.standings.ranking import Apart, Ranking
from cribsheets.stationery.house_rules import limit_words

_MOST_ROWS_PAST_THE_CUT = 6
_MOST_HANDS = 24

_APART_ON_A_NIGHT = {Apart.NO_GAME: "no games", Apart.TOO_FEW: "too few games"}
_APART_IN_A_SEASON = {
    Apart.NO_GAME: "no games",
    Apart.GUEST: "guest",
    Apart.NOTHING_COUNTS: "nothing that counts",
    Apart.TOO_FEW: "not yet played enough",
}


class LetterNight(NamedTuple):
    table: Table
    big_hands: list[BigHand]
    """The biggest first."""
    more_hands: str
    """Where the rest are, if there is no room for all."""


def subtitle(report: Report) -> str:
    if report.event:
        return f"{report.event.name}, {report.night_title(report.last_night)}"
    if report.stretch:
        return f"{report.length} of season {report.season_name}"
    season = f"Season {report.season_name}, after" if report.season_name else "After"
    return f"{season} {report.length}"


def night_results(report: Report, night: Night, own: Collection[str], most: int) -> LetterNight:
    """A night's big hands and first `most` rows, and the reader's own wherever it stands."""
    ranking = report.season.night_ranking(night)
    table = _table(f"Results for {report.night_title(night)}", report, ranking, own, most)
    table = _with_foot(table, _set_aside(report, night))
    hands = night.big_hands
    shown = sorted(hands, key=lambda hand: -hand.points)[:_MOST_HANDS]
    return LetterNight(table, shown, " ".join(_more(len(hands) - len(shown))))


def season_table(report: Report, own: Collection[str], most: int) -> Table:
    """The season's first `most` rows, and the reader's own wherever it stands."""
    title = report.heading if report.stretch or report.event else "Season standings"
    table = _table(title, report, report.ranking, own, most)
    if "counted_points" not in report.ranking.order:
        return table
    return _with_foot(table, limit_words(report.rules))


def _table(title: str, report: Report, ranking: Ranking, own: Collection[str], most: int) -> Table:
    known = known_figures(ranking, for_a_phone(ranking))
    is_season = report.is_season and ranking is report.ranking
    own_rows = [at for at, row in enumerate(ranking.rows) if not set(row.players).isdisjoint(own)]
    past_the_cut = [at for at in own_rows if at >= most][:_MOST_ROWS_PAST_THE_CUT]
    shown = [*range(min(most, len(ranking.rows))), *past_the_cut]
    remarks = _APART_IN_A_SEASON if is_season else _APART_ON_A_NIGHT
    rows = []
    for at in shown:
        standing = ranking.rows[at]
        if at >= most and at - 1 not in shown:
            rows.append(Row([None, "…", *(None for _ in known)], "gap"))
        name = Cell(
            standing.name,
            remark=remarks[standing.apart] if standing.apart else "",
            move=report.moves.get(standing.players[0], 0) if is_season else 0,
        )
        cells = [place_text(standing), name, *(one.values[at] for one in known)]
        rows.append(Row(cells, "own" if at in own_rows else ""))
    columns = [Column("#", TEXT), Column("Player", TEXT, "name")]
    columns += [Column(f.measure.phone_heading or f.measure.heading, f.format) for f in known]
    foot = [*_more(len(ranking.rows) - len(shown)), ranked_on(ranking)]
    if any(one.measure.key == "points_per_game" for one in known[1:]):
        foot.append("Avg is game points a game.")
    return Table(title, columns, rows, " ".join(foot))


def _with_foot(table: Table, sentences: Sequence[str]) -> Table:
    return table._replace(caption=" ".join([table.caption, *sentences]).strip())


def _more(count: int) -> list[str]:
    return [f"The attached workbook has {count:,} more."] if count else []


def _set_aside(report: Report, night: Night) -> list[str]:
    """Why the night, or part of it, leaves the season as it was."""
    aside = report.season.set_aside
    if night not in aside.players:
        return []
    lacking = report.ranking.measure(aside.lacking).words
    return [f"Results that give no {lacking} add nothing to the season."]
