"""The standings to post in a chat: the leaders of the last night and of the season."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cribsheets.core.measures import BY_KEY
from cribsheets.core.problems import Stop
from cribsheets.core.wording import counted, ordinal
from cribsheets.knockout.bracket import places_table
from cribsheets.output.own_files import is_hers, write_outputs
from cribsheets.output.table import CENTRED, TEXT, Cell, Column, Row, Table
from cribsheets.publishing.picture import picture_of
from cribsheets.records.news import event_news, leading_figure, leading_measure
from cribsheets.report.figures import (
    for_a_phone,
    known_figures,
    place_text,
    ranked_on,
    without_idle_average,
)
from cribsheets.results import Report
from cribsheets.standings.ranking import Ranking, Standing

PICTURE = "standings.png"
CHAT_TEXT = "standings.txt"

_MOST_SESSIONS = 3
_MOST_OF_A_BRACKET = 8


class _Cut(NamedTuple):
    """How many places are shown."""

    of_a_night: int
    of_the_whole: int


_IN_THE_PICTURE = _Cut(5, 10)
_IN_THE_TEXT = _Cut(3, 5)


class _Leaders(NamedTuple):
    title: str
    ranking: Ranking
    rows: Sequence[Standing]
    moves: dict[str, int]
    more: str
    """Who else shares the last place shown, if there are too many to list."""


def chat_text(report: Report) -> str:
    """A few short lines with no columns, since a chat's letters are not of one width."""
    report = report.for_members
    paragraphs = [[report.club_name, *_news(report)]]
    for leaders in _all_leaders(report, _IN_THE_TEXT):
        lines = [_line(leaders.ranking, row) for row in leaders.rows]
        paragraphs.append([leaders.title, *lines, leaders.more])
    texts = ("\n".join(filter(None, lines)) for lines in paragraphs)
    return "\n\n".join(filter(None, texts)) + "\n"


def picture_words(report: Report) -> tuple[str, list[str], list[Table]]:
    """All that the picture says: its heading, the lines under that, and its tables."""
    report = report.for_members
    tables = [_table(leaders) for leaders in _all_leaders(report, _IN_THE_PICTURE)]
    return report.club_name or "Cribbage", _news(report), [*_first_in_the_bracket(report), *tables]


def post_picture(report: Report) -> bytes:
    """The picture as a PNG, or a stop if its font cannot write one of the names."""
    return picture_of(*picture_words(report), report.look)


def write_post(report: Report, out: Path) -> list[Path]:
    """The paths of the picture and the text. With a stop for the picture, the text is written."""
    text = {out / CHAT_TEXT: chat_text(report).encode(errors="replace")}
    try:
        files = {out / PICTURE: post_picture(report), **text}
    except Stop:
        if not is_hers(out / PICTURE):
            (out / PICTURE).unlink(missing_ok=True)  # Or last week's would be posted.
        write_outputs(text)
        raise
    write_outputs(files)
    return list(files)


def _news(report: Report) -> list[str]:
    lines = event_news(report) if report.event else [report.champion_words]
    return [line for line in (report.provisional_words, *lines) if line]


def _first_in_the_bracket(report: Report) -> list[Table]:
    """An event's first places, once its final is played."""
    if not (report.event and report.event.fixed and report.event.champion):
        return []
    table = places_table(report.event.fixed)
    rows = table.rows[: min(_MOST_OF_A_BRACKET, len(report.event.fixed.seeds))]
    return [Table(report.event.name, table.columns, rows)]


def _all_leaders(report: Report, cut: _Cut) -> list[_Leaders]:
    if not report.season.nights:
        return []
    if not report.is_season:
        return [_leaders(report.heading, report.ranking, cut.of_the_whole, {})]
    whole = f"{report.heading}, {report.stage}"
    found = [
        _leaders(f"Results for {report.night_title(night)}", ranking, cut.of_a_night, {})
        for night in report.latest_nights[-_MOST_SESSIONS:]
        if (ranking := report.season.night_ranking(night)).has_a_winner
    ]
    return [*found, _leaders(whole, report.ranking, cut.of_the_whole, report.moves)]


def _leaders(title: str, ranking: Ranking, places: int, moves: dict[str, int]) -> _Leaders:
    """Those in the first so many places. Of those who share one, all are shown or none."""
    rows = [row for row in ranking.rows if row.place and row.place <= places]
    if not rows:
        return _Leaders(title, ranking, [], moves, "Nobody has played enough for a place yet.")
    if len(rows) <= 2 * places:
        return _Leaders(title, ranking, rows, moves, "")
    last = rows[-1].place or 0
    above = [row for row in rows if row.place != last]
    more = f"{len(rows) - len(above):,} share {ordinal(last)} place."
    return _Leaders(title, ranking, above, moves, more)


def _line(ranking: Ranking, row: Standing) -> str:
    """`2nd= Ada, 12 game points`. A chat would renumber lines that began `2.`"""
    totals, figure = row.totals, leading_figure(ranking, row.totals)
    if leading_measure(ranking) is BY_KEY["points_per_game"] and totals.games:
        figure = f"{counted(totals.points or 0, 'point')} in {counted(totals.games, 'game')}"
    words = f"{ordinal(row.place or 0)}{'=' * row.shared} {row.name}"
    return f"{words}, {figure}" if figure else words


def _table(leaders: _Leaders) -> Table:
    ranking = leaders.ranking
    keys = for_a_phone(ranking)
    known = known_figures(ranking, without_idle_average(ranking, keys))
    columns = [Column("", CENTRED, "place"), Column("", TEXT, "name")]
    columns += [Column(f.measure.phone_heading or f.measure.heading, f.format) for f in known]
    rows = []
    for at, row in enumerate(leaders.rows):
        name = Cell(row.name, move=leaders.moves.get(row.players[0], 0))
        cells = [place_text(row), name, *(one.values[at] for one in known)]
        rows.append(Row(cells, "top" if row.place == 1 else ""))
    players = counted(sum(len(row.players) for row in ranking.rows), "player")
    caption = f"{leaders.more} {players} in all. {ranked_on(ranking)}".strip()
    return Table(leaders.title, columns, rows, caption)
