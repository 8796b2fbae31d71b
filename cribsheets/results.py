"""All that an output shows, worked out."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from cribsheets.core.measures import BY_KEY, plain_number
from cribsheets.core.model import Night, PastSeason
from cribsheets.core.problems import NOWHERE, Problem
from cribsheets.core.rules import Rules
from cribsheets.core.wording import counted, listed
from cribsheets.money.treasury import Treasury
from cribsheets.output import dates
from cribsheets.output.look import Look
from cribsheets.output.table import Column
from cribsheets.standings.finishes import ClubPast
from cribsheets.standings.ranking import Ranking
from cribsheets.standings.season import Season

if TYPE_CHECKING:
    from cribsheets.club.events import Event

KEYS = (
    "place",
    "player",
    "nights",
    "games",
    "wins",
    "losses",
    "points",
    "counted_points",
    "points_per_game",
    "spread",
    "plus",
    "skunks_given",
    "skunks_taken",
    "note",
    "pegs",
)
_MOST_NAMED = 4
_FIGURE_KEYS = [key for key in KEYS if key not in ("place", "player", "note")]


@dataclass(frozen=True)
class Report:
    season: Season
    """The nights reported on: just the one, in a night's report."""
    is_season: bool
    club_name: str = ""
    season_name: str = ""
    finished: bool = False
    """The club has gone on to a later season, so this one has a champion."""
    earlier: Sequence[PastSeason] = ()
    """Oldest first."""
    left_out: Sequence[Problem] = ()
    """The errors whose rows were passed over. The members' view has only how many there are."""
    date_order: str | None = None
    numbers: Mapping[str, str] = field(default_factory=dict)
    """The membership number of each player who has one."""
    past: ClubPast | None = None
    """What careers are added up from. Only the report on a club's whole season has it."""
    stretch: str = ""
    """The title of the part of a season that is reported on, such as `November 2026`."""
    whole: "Report | None" = None
    """With a stretch, the report on the season that it is part of."""
    whole_treasury: Treasury | None = None
    """The pools over the whole season, whichever nights are reported on. None without pools."""
    titles: Sequence[tuple[str, str]] = ()
    """The name and the champion of each of the season's events that has one."""
    event: "Event | None" = None
    """The event that is reported on. `season` is then its qualifying round, and may be empty."""
    look: Look = field(default_factory=Look)

    @cached_property
    def for_members(self) -> "Report":
        """The report as members may see it, from which all that is sent or pinned up is made.

        It has none of her notes, no membership numbers, and no word of her files.
        """
        season, treasury = self.season.without_notes(), self.whole_treasury
        if treasury and treasury.season is self.season:
            treasury = replace(treasury, season=season)
        return replace(
            self,
            season=season,
            left_out=[Problem(p.outcome, p.code, NOWHERE, "", "") for p in self.left_out],
            numbers={},
            whole=self.whole and self.whole.for_members,
            whole_treasury=treasury,
        )

    @property
    def rules(self) -> Rules:
        return self.season.rules

    @cached_property
    def treasury(self) -> Treasury | None:
        """The pools, showing just the nights that are reported on."""
        whole = self.whole_treasury
        if whole is None or self.season is whole.season:
            return whole
        return whole.showing(self.season.nights)

    @property
    def provisional(self) -> bool:
        return bool(self.left_out)

    @property
    def last_night(self) -> Night:
        return self.season.nights[-1]

    @property
    def latest_nights(self) -> list[Night]:
        """The last night, or every session of the last day that was played."""
        date = self.last_night.called.date
        if date is None:
            return [self.last_night]
        return [night for night in self.season.nights if night.called.date == date]

    def night_title(self, night: Night) -> str:
        """`17 September 2026`, in the club's date order."""
        return dates.night_title(night.called, self.date_order, night.is_month)

    def dated_title(self, night: Night) -> str:
        """`17 Sep 2026`, for a list."""
        return _up_to(night) + dates.dated_title(night.called, self.date_order, night.is_month)

    def short_title(self, night: Night) -> str:
        """`17 Sep`, for the head of a column."""
        return _up_to(night) + dates.short_title(night.called, self.date_order, night.is_month)

    def night_cell(self, night: Night) -> datetime.date | str:
        """A night as a cell of `night_column`."""
        if _up_to(night):
            return self.dated_title(night)
        return dates.night_cell(night.called, self.date_order, night.is_month)

    @property
    def night_column(self) -> Column:
        return Column("Night", dates.night_format(self.date_order), "when")

    @property
    def champions(self) -> list[str]:
        """Whoever won the season, once it is finished."""
        is_over = self.finished and self.is_season
        return [row.name for row in self.ranking.winners] if is_over else []

    @property
    def champion_words(self) -> str:
        """`Champion: Ada`, once the season has one."""
        names = self.champions
        word = "Champions" if len(names) > 1 else "Champion"
        return f"{word}: {listed(names, most=_MOST_NAMED)}" if names else ""

    @property
    def stage(self) -> str:
        """`after 12 nights`, or `final, after 12 nights`."""
        return f"{'final, after' if self.finished else 'after'} {self.length}"

    @property
    def of_last_night(self) -> "Report":
        """The report on its last night alone."""
        return replace(self, is_season=False)

    @property
    def length(self) -> str:
        """`12 nights`, or `2 months and 3 nights`."""
        months = sum(night.is_month for night in self.season.nights)
        nights = sum(not night.is_several_nights for night in self.season.nights)
        counts = ((months, "month"), (nights, "night"))
        words = " and ".join(counted(count, unit) for count, unit in counts if count)
        if months + nights < len(self.season.nights):  # Some are known only by their totals.
            return f"more than {words}" if words else "several nights"
        return words or counted(0, "night")

    @property
    def counts_nights(self) -> bool:
        """Whether it can say how many nights each player came. Totals of several do not tell."""
        return self.is_season and not self.season.months

    @property
    def partial(self) -> Mapping[str, Mapping[str, int | Fraction]]:
        """The figures to show, marked, where some of the season's nights do not give them."""
        return self.season.partial if self.is_season else {}

    @property
    def ranking(self) -> Ranking:
        """The ranking that was asked for."""
        return self.season.ranking if self.is_season else self.season.night_ranking(self.last_night)

    @property
    def heading(self) -> str:
        if self.event:
            return f"{self.event.name}: the qualifying round"
        if not self.is_season:
            return f"Results for {self.night_title(self.last_night)}"
        if self.stretch:
            return f"Standings for {self.stretch}"
        return f"Season standings {self.season_name}".strip()

    @property
    def title(self) -> str:
        """The heading, with the club's name if it has one."""
        return f"{self.club_name}: {self.heading}" if self.club_name else self.heading

    @property
    def provisional_words(self) -> str:
        if not self.provisional:
            return ""
        errors = counted(len(self.left_out), "error")
        return f"PROVISIONAL: {errors} to mend. Rows in error are left out."

    @cached_property
    def moves(self) -> dict[str, int]:
        """Places gained (or, below 0, lost) on the last night, by those placed before and after."""
        if not self.is_season:
            return {}
        before = {p: row.place for row in self.season.previous_ranking.rows for p in row.players}
        return {
            player: was - row.place
            for row in self.ranking.rows
            for player in row.players
            if row.place and (was := before.get(player))
        }


def _up_to(night: Night) -> str:
    """What goes before the date of totals that are of several nights."""
    return "To " if night.called.date and night.records.is_several_nights else ""


def script_rows(ranking: Ranking, provisional: bool = False) -> list[dict[str, object]]:
    """A row for each player under `KEYS`, as scripts and the Python API get them."""
    rows: list[dict[str, object]] = []
    for row in ranking.rows:
        figures = {key: plain_number(BY_KEY[key].value(row.totals)) for key in _FIGURE_KEYS}
        note = f"Provisional. {row.note}".strip() if provisional else row.note
        rows += [{"place": row.place, "player": p, **figures, "note": note} for p in row.players]
    return rows
