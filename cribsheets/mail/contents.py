"""What the letter shows of a report, worked out for the HTML and the plain text alike."""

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

_MOST_ROWS_PAST_THE_CUT = 6
_MOST_HANDS = 24


class LetterRow(NamedTuple):
    place: str
    name: str
    figures: list[str]
    move: int
    remark: str
    """Why it has no place."""
    own: bool
    after_gap: bool


class LetterTable(NamedTuple):
    title: str
    headings: list[str]
    rows: list[LetterRow]
    foot: str


class LetterHands(NamedTuple):
    hands: list[BigHand]
    """The biggest first."""
    foot: str


def subtitle(report: Report) -> str:
    nights = counted(len(report.season.nights), "night")
    season = f"Season {report.season_name}, after" if report.season_name else "After"
    return f"{season} {nights}"


def night_title(report: Report) -> str:
    return report.last_night.called.title


def night_table(report: Report, own: Collection[str], most: int) -> LetterTable:
    """The last night's first `most` rows, and the reader's own wherever it stands."""
    ranking = report.season.night_ranking(report.last_night)
    measures = columns.for_email(ranking, ranking.rows)
    rows = _rows(ranking, measures, own, most, moves={}, guests=())
    foot = [*_more(len(ranking.rows) - len(rows)), *_how_ranked(report, ranking, measures)]
    title = f"Results for {night_title(report)}"
    return LetterTable(title, _headings(measures), rows, " ".join(foot))


def season_table(report: Report, own: Collection[str], most: int) -> LetterTable:
    """The season's first `most` rows, and the reader's own wherever it stands."""
    ranking = report.ranking
    measures = columns.for_email(ranking, ranking.rows)
    rows = _rows(ranking, measures, own, most, report.moves, report.season.guests)
    foot = [*_more(len(ranking.rows) - len(rows)), *_how_ranked(report, ranking, measures)]
    foot += limit_words(report.rules)
    return LetterTable("Season standings", _headings(measures), rows, " ".join(foot))


def big_hands(report: Report) -> LetterHands:
    """Those of the last night."""
    hands = report.last_night.big_hands if report.rules.big_hands else []
    shown = sorted(hands, key=lambda hand: -hand.points)[:_MOST_HANDS]
    return LetterHands(shown, " ".join(_more(len(hands) - len(shown))))


def _headings(measures: Sequence[str]) -> list[str]:
    return [BY_KEY[measure].phone_heading or heading(measure) for measure in measures]


def _rows(
    ranking: Ranking,
    measures: Sequence[str],
    own: Collection[str],
    most: int,
    moves: Mapping[str, int],
    guests: Collection[str],
) -> list[LetterRow]:
    own_rows = [at for at, row in enumerate(ranking.rows) if not set(row.players).isdisjoint(own)]
    past_the_cut = [at for at in own_rows if at >= most][:_MOST_ROWS_PAST_THE_CUT]
    shown = [*range(min(most, len(ranking.rows))), *past_the_cut]
    rows = []
    for at in shown:
        standing = ranking.rows[at]
        row = LetterRow(
            place=place_text(standing),
            name=standing.name,
            figures=[figure(ranking, standing, measure) for measure in measures],
            move=moves.get(standing.players[0], 0),
            remark=_why_no_place(standing, guests),
            own=at in own_rows,
            after_gap=at >= most and at - 1 not in shown,
        )
        rows.append(row)
    return rows


def _why_no_place(row: Standing, guests: Collection[str]) -> str:
    if row.place:
        return ""
    if row.totals.games == 0:
        return "no games"
    return "guest" if row.players[0] in guests else "too few games"


def _more(count: int) -> list[str]:
    return [f"The attached workbook has {count:,} more."] if count else []


def _how_ranked(report: Report, ranking: Ranking, measures: Sequence[str]) -> list[str]:
    first, *rest = dict.fromkeys(order_words(ranking.order, report.rules))
    ties = f"; ties go to {', then '.join(rest)}" if rest else ""
    sentences = [f"Ranked on {first}{ties}."]
    if "points_per_game" in measures and ranking.order[0] != "points_per_game":
        sentences.append("Avg is game points a game.")
    return sentences
