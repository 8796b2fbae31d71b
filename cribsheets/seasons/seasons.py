"""Listing a club's seasons, and starting the next."""

from cribsheets.club.change import commit
from cribsheets.club.folder import opened
from cribsheets.club.nights import check_season, seasons_in_order
from cribsheets.club.past import outcomes
from cribsheets.club.paths import RULES, SETTINGS, in_season, need_club, season_name
from cribsheets.club.settings import settings_with_season
from cribsheets.disk import read_file
from cribsheets.names import name_key
from cribsheets.problems import NOWHERE, Problem, Stop, error, listed, warning
from cribsheets.report.refreshing import Done, with_fresh_reports
from cribsheets.request import Request
from cribsheets.standings.season import Season

KEYS = ("season", "current", "nights", "first_night", "last_night", "champion")


def list_seasons(request: Request) -> tuple[list[dict[str, object]], list[Problem]]:
    """A row for each season under `KEYS`, oldest first, and any warnings."""
    warnings: list[Problem] = []
    with opened(need_club(request.club)) as club:
        seasons = seasons_in_order(club)
        *finished, current = seasons
        past = outcomes(club, finished, warnings)
    rows = []
    for name, nights in seasons.items():
        dates = (str(min(nights)), str(max(nights))) if nights else (None, None)
        champion = listed(past[name].champions, most=99) if name in past else ""
        values = (name, name == current, len(nights), *dates, champion or None)
        rows.append(dict(zip(KEYS, values, strict=True)))
    return rows, warnings


def new_season(request: Request, typed: str) -> Done:
    name = season_name(typed)
    with opened(need_club(request.club)) as club:
        if name_key(name) in map(name_key, club.season_names()):
            found = f"There is already a season {name}."
            remedy = "Choose another name. To see them all, run: cribsheets season list"
            raise Stop(error("season-exists", NOWHERE, found, remedy))
        last = club.find_season()
        ending = check_season(club, last, progress=request.progress).season()
        rules = in_season(name, RULES)
        files = {
            rules: read_file(club.season_folder(last) / RULES),
            SETTINGS: settings_with_season(club.folder, name),
        }
        commit(club.folder, f"Start season {name}", files)
        lines, warnings = _farewell(last, ending)
        lines.append(f"Started season {name}, with the same rules: {club.folder / rules}")
        return with_fresh_reports(Done(lines, warnings), club.folder, request)


def _farewell(name: str, season: Season) -> tuple[list[str], list[Problem]]:
    first = [row.name for row in season.ranking.winners] if season.nights else []
    if len(first) < 2:
        return [f"Season {name} is finished. Its champion is {player}." for player in first], []
    names = " ".join(f'"{row.players[0]}"' for row in season.ranking.winners[:6])
    remedy = f'To settle it, name them in order: cribsheets pick {names} --season "{name}"'
    tie = warning("shared-title", NOWHERE, f"{listed(first)} are level in first place.", remedy)
    return [f"Season {name} is finished. Its champions are {listed(first)}."], [tie]
