"""The sheet for the wall: its words, and the standings as large as one page holds them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cribsheets.core.model import Night
from cribsheets.core.problems import NOWHERE, Stop, error
from cribsheets.core.wording import capitalized, counted, listed
from cribsheets.money.words import prizes_and_pots
from cribsheets.output.paper import (
    PAGE_HEIGHT,
    SMALLEST_NOTE,
    WIDTH,
    Band,
    Fitted,
    Measured,
    fitted,
    height_of,
    plain_height_of,
)
from cribsheets.output.table import Table
from cribsheets.records.news import big_hands_words, milestone_news
from cribsheets.report.ranking_table import PODIUM, wall_table
from cribsheets.results import Report
from cribsheets.stationery import house_rules

LONGEST_LINE = 160
_MOST_NAMED = 4
_FEWEST_ROWS_TO_HALVE = 22


class _Print(NamedTuple):
    """Ordinary or large print. Sizes are in points."""

    most_rows: int
    """So many always go on one page, however small that makes them."""
    smallest: int
    """The type below which any more rows run on to further pages."""
    with_last_night: int
    """The smallest type in which last night's table is worth its room."""
    notes: float


_ORDINARY = _Print(most_rows=80, smallest=8, with_last_night=14, notes=SMALLEST_NOTE)
_LARGE = _Print(most_rows=30, smallest=14, with_last_night=20, notes=12)
_SIZES = [half_points / 2 for half_points in range(2 * 28, 2 * 5 - 1, -1)]
_RUNNING_ON = 15
"""The type by which the head and the words are sized, above a table that no page holds."""

# Lengths are in millimetres, and follow templates/report/wall.css.
_GAP = 2
_TRACK_HEIGHT = 5
_HEAD_MARGINS = 10
_LINE_MARGINS = 8
_LINE_FRAME = 3.5
_LOGO_WIDTH = 1.5
"""The most that it may have, in heights of the head."""
# Space above and below each row, for each point of its type.
_LEAST_PADDING = 0.015
_MOST_PADDING = 0.35


@dataclass(frozen=True)
class WallChoices:
    """What she has asked for on this printing."""

    large: bool = False
    line: str = ""
    prizes: bool = False

    def __post_init__(self) -> None:
        if len(self.line) > LONGEST_LINE:
            found = f"Your line has {len(self.line):,} characters, and {LONGEST_LINE} fit."
            raise Stop(error("long-line", NOWHERE, found, "Shorten it."))


class WallWords(NamedTuple):
    subtitle: str
    line: str
    news: list[str]
    """What a member looks for first, besides the table."""
    prizes: str
    key: str
    """What the marks mean, and the rules that let the sheet stand alone."""


class Sizes(NamedTuple):
    """How large all but the tables is. It grows and shrinks with them."""

    head: float
    """Its height in millimetres. The others are in points."""
    line: float
    news: float
    key: float


class Wall(NamedTuple):
    words: WallWords
    sizes: Sizes
    head: list[Fitted]
    """The club's name, the heading and the subtitle."""
    bands: Sequence[Band]
    """From the top down, all in one size of type. Empty if no page can hold the standings."""
    padding: float
    """The space above and below each row with which they fill the page."""
    standings: Table
    overleaf: Sequence[Table]
    """Last night's ranking, if it has no room for that."""


def wall_of(report: Report, paper: str, choices: WallChoices) -> Wall:
    """The wall of a members' report, in the largest type that one page holds."""
    kind = _LARGE if choices.large else _ORDINARY
    tables = [wall_table(report, "", "Standings", is_brief=choices.large)]
    if report.is_season and not report.event:
        title = f"{_last_night_words(report)}: {report.dated_title(report.last_night)}"
        tables.append(wall_table(report.of_last_night, title, "Last night", choices.large))
    words = WallWords(
        _subtitle(report),
        choices.line,
        _news(report),
        _prizes(report) if choices.prizes else "",
        " ".join([*_marks(tables[0]), *([] if choices.large else _rules(report))]),
    )
    room = PAGE_HEIGHT[paper]
    bands, padding = _first_that_fits(report, words, room, _arrangements(report, kind, *tables))
    sizes = _sizes(bands[0].size, bands[0].note_size) if bands else _sizes(_RUNNING_ON, kind.notes)
    head = _head(report, words.subtitle, sizes.head)
    overleaf = [] if len(bands) == len(tables) else tables[1:]
    return Wall(words, sizes, head, bands, padding, tables[0], overleaf)


def _first_that_fits(
    report: Report, words: WallWords, room: float, arrangements: Iterable[list[Band]]
) -> tuple[list[Band], float]:
    """The bands, and the padding of their rows. There are none if no arrangement fits."""
    for bands in arrangements:
        size = bands[0].size
        spare = room - _words_height(report, words, _sizes(size, bands[0].note_size))
        spare -= sum(band.height(0) + _GAP for band in bands)
        padding = spare / sum(band.row_count for band in bands) / 2
        if padding >= _LEAST_PADDING * size:
            return bands, round(min(padding, _MOST_PADDING * size), 2)
    return [], 0


def _arrangements(
    report: Report, kind: _Print, standings: Table, last_night: Table | None = None
) -> Iterator[list[Band]]:
    """The ways to set the tables across a page, the best first."""
    rows = len(standings.rows)
    if not 0 < rows <= 2 * kind.most_rows:
        return

    def in_one_part(size: float, *tables: Measured) -> Iterator[list[Band]]:
        # The minor figures are shown only where they cost no size.
        for is_brief in (False, True):
            bands = [Band(one, size, 1, is_brief, min(kind.notes, size)) for one in tables]
            if all(band.holds_its_names for band in bands):
                yield bands

    if last_night and last_night.rows:
        titled = standings._replace(title=capitalized(report.stretch) or "The season")
        both = Measured(titled), Measured(last_night)
        for size in _SIZES[: _SIZES.index(kind.with_last_night) + 1]:
            yield from in_one_part(size, *both)
    alone = Measured(standings)
    for size in _SIZES:
        if size >= kind.smallest or rows <= kind.most_rows:
            yield from in_one_part(size, alone)
            halves = Band(alone, size, 2, True, min(kind.notes, size))
            # Names wrap only to keep the type from getting too small.
            fits = halves.holds_its_names if size > kind.smallest else halves.holds_its_words
            if fits and rows >= _FEWEST_ROWS_TO_HALVE:
                yield [halves]


def _sizes(size: float, notes: float) -> Sizes:
    """The sizes that go with tables in this type."""
    news = max(notes, min(0.5 * size + 5, 15, 1.2 * size))
    return Sizes(min(max(1.7 * size, 24), 36), line=news + 3, news=news, key=notes)


def _head(report: Report, subtitle: str, height: float) -> list[Fitted]:
    width = WIDTH - _HEAD_MARGINS - (_LOGO_WIDTH * height if report.look.logo else 0)
    shares = [(report.club_name.upper(), 0.22), (report.heading, 0.42), (subtitle, 0.2)]
    # A line of type stands 0.41 mm tall for each point.
    return [fitted(text, width, share * height, share * height // 0.41) for text, share in shares]


def _words_height(report: Report, words: WallWords, sizes: Sizes) -> float:
    framed = [text for text in (report.provisional_words, words.line) if text]
    heights = [
        *(height_of(text, WIDTH - _LINE_MARGINS, sizes.line) + _LINE_FRAME for text in framed),
        *(height_of(text, WIDTH, sizes.news) for text in words.news),
        plain_height_of(words.prizes, WIDTH, sizes.news) if words.prizes else 0,
        plain_height_of(words.key, WIDTH, sizes.key) if words.key else 0,
    ]
    return sizes.head + _TRACK_HEIGHT + sum(height + _GAP for height in heights if height)


def _last_night_words(report: Report) -> str:
    return "Last month" if report.last_night.is_month else "Last night"


def _subtitle(report: Report) -> str:
    players = counted(sum(len(row.players) for row in report.ranking.rows), "player")
    if report.event:
        return f"{report.night_title(report.last_night)} · {players}"
    if not report.is_season:
        return players
    return f"{capitalized(report.stage)}, to {report.night_title(report.last_night)} · {players}"


def _news(report: Report) -> list[str]:
    nights = report.latest_nights
    if report.champions:
        sentences = [report.champion_words]
    elif report.event and report.event.champion:
        sentences = [f"{report.event.champion} won the final."]
    else:
        is_told = report.is_season and not report.event
        sentences = [_who_won(report, night) for night in nights if is_told]
        sentences.append(big_hands_words(nights, _MOST_NAMED))
    lines = " ".join(filter(None, sentences)), milestone_news(report, nights)
    return [line for line in lines if line]


def _who_won(report: Report, night: Night) -> str:
    ranking = report.season.night_ranking(night)
    winners = [row.name for row in ranking.winners]
    if not winners:
        return ""
    word = "winners" if len(winners) > 1 else "winner"
    names = listed(winners, most=_MOST_NAMED)
    if len(report.latest_nights) > 1:
        return f"{report.short_title(night)}, {word}: {names}."
    if behind := [row.name for row in ranking.rows if row.place in PODIUM[1:]]:
        names += f", ahead of {listed(behind, most=len(PODIUM))}"
    return f"{_last_night_words(report)}’s {word}: {names}."


def _prizes(report: Report) -> str:
    """Who was paid what on the last day, and what the pots stand at."""
    treasury = report.treasury
    sentences = prizes_and_pots(treasury, report.latest_nights) if treasury else []
    # With only a full stop between them, `£2. 29 pot` would read as one sum.
    return " • ".join(sentence.removesuffix(".") for sentence in sentences)


def _marks(table: Table) -> Iterator[str]:
    if any(cells[0].endswith("=") for cells in table.cells):
        yield "= marks a shared place."
    if any(column.role == "move" for column in table.columns):
        yield "▲ and ▼ are places gained and lost on the last night."
    if any(str(column.heading).startswith("Average") for column in table.columns):
        yield "Average is game points a game."


def _rules(report: Report) -> Iterator[str]:
    if not any(row.totals.points for row in report.ranking.rows):
        return
    season, rules = report.season, report.rules
    if report.is_season:
        yield from house_rules.limit_words(rules)
        if without := [report.night_title(night) for night in season.nights_without_points]:
            yield f"No game points are known for {listed(without, most=_MOST_NAMED)}."
    lengths = {game.game_to for night in season.nights for game in night.games}
    for game_to in sorted(lengths or {rules.game_to}):
        yield house_rules.scoring_words(rules, game_to)
