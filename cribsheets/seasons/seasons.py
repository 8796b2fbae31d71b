"""Listing a club's seasons, and starting the next."""

import datetime
import re
from collections.abc import Sequence
from typing import NamedTuple

from cribsheets.checking import check_club
from cribsheets.club.damage import damage_to_settle, stop_at
from cribsheets.club.folder import opened
from cribsheets.club.nights import seasons_in_order
from cribsheets.club.past import outcomes
from cribsheets.club.paths import RULES, SETTINGS, in_season, need_club, season_name
from cribsheets.club.saving import save_change
from cribsheets.club.settings import settings_with
from cribsheets.club.starting import season_of
from cribsheets.club.toml_text import for_the_next_season
from cribsheets.core.names import name_key
from cribsheets.core.problems import NOWHERE, Problem, Stop, error, other_job, remark
from cribsheets.core.request import Request
from cribsheets.core.wording import all_listed, listed
from cribsheets.output.table import TEXT, Column, Table
from cribsheets.report.refreshing import Done, refresh_reports
from cribsheets.standings.ranking import Standing

_YEARS = re.compile(r"(?<!\d)(\d{4})(?:-(\d{4}|\d{2}))?(?!\d)")


class ListedSeason(NamedTuple):
    """A season, under the keys that scripts know."""

    season: str
    current: bool
    nights: int
    first_night: str | None
    last_night: str | None
    champion: str | None
    """None until it is finished."""


def list_seasons(request: Request) -> tuple[list[ListedSeason], list[Problem]]:
    """The seasons, oldest first, and any warnings."""
    warnings: list[Problem] = []
    with opened(need_club(request.club)) as club:
        files = seasons_in_order(club)
        *finished, current = files
        past = outcomes(club, finished, warnings)
    seasons = []
    for name, nights in files.items():
        dates = [night.date.isoformat() for night in nights if night.date]
        first, last = min(dates, default=None), max(dates, default=None)
        champion = all_listed(past[name].champions if name in past else ()) or None
        seasons.append(ListedSeason(name, name == current, len(nights), first, last, champion))
    return seasons, warnings


def seasons_table(seasons: Sequence[ListedSeason]) -> Table:
    columns = [Column("Season", TEXT), Column("Nights")]
    columns += [Column(heading, TEXT) for heading in ("From", "To", "Champion")]
    rows = [
        (season, nights, first, last, "(current season)" if is_current else champion)
        for season, is_current, nights, first, last, champion in seasons
    ]
    return Table("Seasons", columns, rows)


def suggested_season(request: Request) -> str:
    """A name for the next season that the club has not used, or a blank if none suggests itself."""
    with opened(need_club(request.club)) as club:
        current, used = club.find_season(), set(map(name_key, club.season_names()))
    names = (_YEARS.sub(_a_year_on, current), season_of(datetime.date.today()))
    return next((name for name in names if name_key(name) not in used), "")


def _a_year_on(years: re.Match[str]) -> str:
    """`2027-28` for `2026-27`, with as many digits as before."""
    typed = [year for year in years.groups() if year]
    return "-".join(f"{int(year) + 1:04}"[-len(year) :] for year in typed)


def new_season(request: Request, typed: str) -> Done:
    """Finish the current season, and start one of this name with the same rules."""
    name = season_name(typed)
    with opened(need_club(request.club)) as club:
        if name_key(name) in map(name_key, club.season_names()):
            found = f"There is already a season {name}."
            see_all = other_job("See them all", "season list")
            raise Stop(error("season-exists", NOWHERE, found, "Choose another name.", see_all))
        checked = check_club(club, Request(progress=request.progress))
        stop_at(damage_to_settle(club.folder, checked.problems))
        last, ending = club.find_season(), checked.season()
        winners = ending.ranking.winners if ending.nights else []
        last_night = ending.nights[-1].called.date if ending.nights else None
        rules = in_season(name, RULES)
        files = {
            rules: for_the_next_season(club.season_folder(last) / RULES, last_night),
            SETTINGS: settings_with(club.folder, season=name),
        }
        save_change(club.folder, f"Start season {name}", files)
        reports = refresh_reports(club.folder, request)
    sentences = [f"Started season {name}, with the same rules."]
    if winners:
        are = "champion is" if len(winners) == 1 else "champions are"
        champions = listed(row.name for row in winners)
        sentences.insert(0, f"Season {last} is finished. Its {are} {champions}.")
    warnings = [_shared_title(last, winners)] if len(winners) > 1 else []
    return Done(sentences, reports, warnings, headline=len(sentences) - 1)


def _shared_title(season: str, winners: Sequence[Standing]) -> Problem:
    found = f"{listed(row.name for row in winners)} are level in first place."
    remedy = "They share the title, unless you put them in order, best first."
    names = [row.players[0] for row in winners]
    pick = other_job("Settle it in this order", "pick", *names, season=season)
    return remark("shared-title", NOWHERE, found, remedy, pick)
