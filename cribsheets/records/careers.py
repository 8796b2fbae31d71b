"""Every season of a club added up, each as its own rules counted it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from cribsheets.core.measures import BY_KEY, Measure, Totals, shown
from cribsheets.core.model import Side
from cribsheets.core.names import alphabetical
from cribsheets.core.problems import Stop
from cribsheets.core.wording import capitalized, counted, listed
from cribsheets.output.html import render_page
from cribsheets.output.table import (
    CENTRED,
    SIGNED,
    TEXT,
    THOUSANDS,
    Column,
    Format,
    Table,
    side_by_side,
)
from cribsheets.standings.finishes import (
    ClubPast,
    Finishes,
    career_key,
    career_totals,
    career_words,
    finishes_by,
    finishes_of,
)
from cribsheets.standings.ranking import (
    MoreIsBetter,
    Ranking,
    Standing,
    decimals_for,
    placed_rows,
    tiers_of,
)
from cribsheets.standings.season import Season

_TIEBREAKS = ("wins", "spread")
_GUEST = "Guest: no place."


class Career(NamedTuple):
    """What a player's totals do not say."""

    seasons: int
    nights: int | None
    brought_forward: int


@dataclass(frozen=True)
class Careers:
    club_name: str
    ranking: Ranking
    """A row for each player. The figure that it goes by includes what was brought forward."""
    by_player: Mapping[str, Career]
    seasons: Sequence[str]
    """Those that have any games, oldest first."""
    attendance_only: Sequence[str]
    """Those that do not give everyone the figure that careers go by."""

    @property
    def measure(self) -> Measure:
        return self.ranking.went_by[0]

    @property
    def heading(self) -> str:
        return "Careers"

    @property
    def title(self) -> str:
        return f"{self.club_name}: {self.heading}" if self.club_name else self.heading

    @property
    def length(self) -> str:
        """`3 seasons, 2024-25 to 2026-27`."""
        if not self.seasons:
            return "before the first night"
        span = " to ".join(dict.fromkeys([self.seasons[0], self.seasons[-1]]))
        return f"{counted(len(self.seasons), 'season')}, {span}"

    @property
    def small_print(self) -> str:
        order = ", then ".join(measure.words for measure in self.ranking.went_by)
        sentences = [f"Ranked on {order}.", "Each season counts as its own rules counted it."]
        if any(career.brought_forward for career in self.by_player.values()):
            sentences.append(f"{self.measure.heading} include those brought forward.")
        if self.attendance_only:
            lacking = "pegs" if self.measure.key == "pegs" else "game points"
            seasons = listed(self.attendance_only)
            sentences.append(f"Results in {seasons} that give no {lacking} add only attendance.")
        return " ".join(sentences)


def add_up_careers(past: ClubPast, season: Season, season_name: str, club_name: str) -> Careers:
    """The careers up to and including a season, or a stop if an earlier one has errors."""
    if past.faults:
        raise Stop(*past.faults)
    every = {**past.seasons, season_name: finishes_of(season)}
    seasons = {name: finishes for name, finishes in every.items() if finishes}
    played = list(seasons.values())
    key = career_key(played, season.rules)
    totals, careers = {}, {}
    for player in sorted(set(past.brought_forward).union(*played), key=alphabetical):
        own, brought = finishes_by(player, played), past.brought_forward.get(player, 0)
        totals[player] = career_totals(own, key, brought)
        nights = totals[player].nights if all(one.counts_nights for one in own) else None
        careers[player] = Career(len(own), nights, brought)
    words = career_words(key, season.rules)
    measure = replace(BY_KEY[key], words=words, heading=capitalized(words), unit="")
    ranking = _ranked(totals, measure, season.guests)
    lacking = [name for name, finishes in seasons.items() if _lacks(finishes, measure)]
    return Careers(club_name, ranking, careers, list(seasons), lacking)


def careers_table(careers: Careers) -> Table:
    """The figure that careers go by, and then each other that says something of someone."""
    rows, decimals = careers.ranking.rows, careers.ranking.decimals_to_read
    own = [careers.by_player[row.name] for row in rows]
    average = Format(write=partial(shown, decimals=decimals), in_excel="0." + "0" * decimals)
    figures: list[tuple[Column, list[Any]]] = [
        (Column("Brought forward", THOUSANDS), [one.brought_forward or None for one in own]),
        (Column("Seasons"), [one.seasons for one in own]),
        (Column("Nights", THOUSANDS, "minor"), [one.nights for one in own]),
    ]
    for key, form, role in (
        ("games", THOUSANDS, ""),
        ("wins", THOUSANDS, ""),
        ("points_per_game", average, "minor"),
        ("spread", SIGNED, "minor"),
    ):
        measure = BY_KEY[key]
        figures.append(
            (Column(measure.heading, form, role), [measure.value(r.totals) for r in rows])
        )
    first = [careers.measure.value(row.totals) for row in rows]
    columns = [
        (Column("Place", CENTRED, "place"), [f"{r.place or '-'}{'=' * r.shared}" for r in rows]),
        (Column("Player", TEXT, "name"), [row.name for row in rows]),
        (Column(careers.measure.heading, THOUSANDS, "first"), first),
        *((column, values) for column, values in figures if any(values)),
    ]
    guests = " Guests have no place." if any(row.place is None for row in rows) else ""
    return side_by_side(careers.heading, columns, careers.small_print + guests, careers.heading)


def careers_page(careers: Careers, paper: str) -> str:
    return render_page(
        "output/one-table.html",
        title=careers.title,
        paper=paper,
        club=careers.club_name,
        subtitle=capitalized(careers.length),
        table=careers_table(careers),
    )


def careers_workbook(careers: Careers, paper: str) -> bytes:
    # Printing a table need not wait for openpyxl to load.
    from cribsheets.output.tabs import Book

    table = careers_table(careers)
    # A spreadsheet sorts by a place only if it is a number.
    placed = zip(careers.ranking.rows, table.cells, strict=True)
    rows = [[row.place, *cells[1:]] for row, cells in placed]
    book = Book(paper, careers.club_name, "", None)
    book.add(table._replace(title=f"{careers.title}, {careers.length}", rows=rows))
    return book.finished(careers.heading)


def _lacks(season: Finishes, measure: Measure) -> bool:
    return any(measure.value(finish.totals) is None for finish in season.values())


def _ranked(totals: Mapping[str, Totals], first: Measure, guests: Collection[str]) -> Ranking:
    placed: dict[Side, Totals] = {
        (player,): own for player, own in totals.items() if player not in guests
    }
    measures = (first, *(BY_KEY[key] for key in _TIEBREAKS))
    criteria = [MoreIsBetter(measure, placed) for measure in measures]
    tiers = tiers_of(list(placed), criteria)
    decimals = decimals_for([placed[tier.entrants[0]].points_per_game for tier in tiers])
    apart = [Standing(None, (who,), own, _GUEST) for who, own in totals.items() if who in guests]
    apart.sort(key=lambda row: -first.value(row.totals))
    rows = [*placed_rows(tiers, placed, criteria, decimals, to_settle=""), *apart]
    order = tuple(measure.key for measure in measures)
    return Ranking(rows, order, decimals, order, measures, points_name=None)
