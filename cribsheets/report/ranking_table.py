"""A ranking as a page shows it: the figure that it goes by first, and nothing that is unknown."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from cribsheets.output.html import MINUS
from cribsheets.report import columns
from cribsheets.report.figures import PartlyKnown, known_figures, place_text
from cribsheets.report.ranking_words import PARTIAL_WORDS, PlaceNote, ranked_on, wall_notes
from cribsheets.report.report import Report
from cribsheets.standings.ranking import Ranking

_LONG_NAME = 28
_ALWAYS_MAJOR = ("points_per_game", "wins", "spread")

Role = Literal["first", "minor", ""]


class FigureColumn(NamedTuple):
    key: str
    heading: str
    role: Role
    """`first` decides the ranking; `minor` gives way where room is short."""


class RankingRow(NamedTuple):
    place: str
    name: str
    move: int | None
    figures: list[str]
    deciding: list[int]
    """Which of the figures broke a tie."""
    note: str
    """In full, as scripts get it."""

    @property
    def is_first(self) -> bool:
        return self.place in ("1", "1=")

    @property
    def has_long_name(self) -> bool:
        """Whether the name is set smaller, so that its row is not three lines tall."""
        return any(len(partner) > _LONG_NAME for partner in self.name.split(" & "))


class RankingTable(NamedTuple):
    figures: list[FigureColumn]
    rows: list[RankingRow]
    has_moves: bool
    caption: str
    """What the ranking went by, and what any mark on a heading means."""
    notes: list[PlaceNote]
    """Only what the figures cannot show, each told once."""


def main_table(report: Report) -> RankingTable:
    """The table of the ranking that was asked for."""
    return ranking_table(report.ranking, report.counts_nights, report.moves, report.partial)


def night_table(ranking: Ranking) -> RankingTable:
    return ranking_table(ranking, with_nights=False, moves={})


def ranking_table(
    ranking: Ranking,
    with_nights: bool,
    moves: Mapping[str, int],
    partial: PartlyKnown | None = None,
) -> RankingTable:
    known = known_figures(ranking, columns.for_page(ranking, with_nights), partial)
    keys = [figure.measure.key for figure in known]
    texts = [figure.texts(ranking.decimals_to_read, MINUS) for figure in known]
    index_of = {
        shown: at for at, key in enumerate(keys) for shown in columns.shown_by(ranking, key)
    }
    rows = [
        RankingRow(
            place=place_text(row),
            name=row.name,
            move=moves.get(row.players[0]),
            figures=[column[at] for column in texts],
            deciding=[index_of[tie.key] for tie in row.tiebreaks if tie.key in index_of],
            note=row.note,
        )
        for at, row in enumerate(ranking.rows)
    ]
    caption = ranked_on(ranking)
    if any(figure.is_partial for figure in known):
        caption = f"{caption} {PARTIAL_WORDS}"
    figures = [
        FigureColumn(key, figure.heading, _role(ranking, key))
        for key, figure in zip(keys, known, strict=True)
    ]
    return RankingTable(figures, rows, bool(moves), caption, list(wall_notes(ranking.rows)))


def _role(ranking: Ranking, key: str) -> Role:
    order = columns.order_shown(ranking)
    if key in order[:1]:
        return "first"
    major = [*order, *_ALWAYS_MAJOR, columns.points_shown(ranking)[0]]
    return "" if key in major else "minor"
