"""Starting, changing and ending a season's pools, without rewriting the nights gone by."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from cribsheets.club.change import commit
from cribsheets.club.folder import Club, opened
from cribsheets.club.night_names import date_of
from cribsheets.club.nights import night_files
from cribsheets.club.paths import RULES, SETTINGS, in_season, need_club
from cribsheets.club.pool_text import with_pools
from cribsheets.club.settings import FORMAT, settings_with
from cribsheets.club.toml_text import changed_file
from cribsheets.money.news import note_prizes
from cribsheets.pools import NOTHING, Pool, pool_key
from cribsheets.report.refreshing import Refreshed, refresh_reports
from cribsheets.request import Request
from cribsheets.rules import Rules

_A_DAY = datetime.timedelta(days=1)


@dataclass(frozen=True)
class PoolsChanged:
    is_changed: bool
    reports: Refreshed = field(default_factory=Refreshed)


def first_open_day(club: Club, season: str) -> datetime.date | None:
    """The day after a season's last night, from which a pool rewrites none. None without nights."""
    dates = _dates(club, season)
    return dates[-1] + _A_DAY if dates else None


def running_pools(club: Club, season: str) -> list[Pool]:
    """The entries that will be in force on some night to come."""
    last_night = max(_dates(club, season), default=None)
    return [pool for pool in club.rules(season).pools if not pool.has_ended(last_night)]


def save_pool(request: Request, pool: Pool, currency: str) -> PoolsChanged:
    """Put a pool in force from its `since`. Whatever had its name ends the day before."""
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        before = club.rules(season).pools
        pools = _ended(before, pool.key, pool.since, _dates(club, season))
        # An entry that gives way altogether hands on the money that it began with.
        inherited = _openings(before) - _openings(pools)
        pools.append(replace(pool, opening=pool.opening or inherited))
        return _store(club, request, pools, currency, f"Set up the pool {pool.name}")


def end_pool(request: Request, name: str) -> PoolsChanged:
    """End a pool with the season's last night. One that has not begun is taken out."""
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        rules, dates = club.rules(season), _dates(club, season)
        pools = _ended(rules.pools, pool_key(name), first_open_day(club, season), dates)
        return _store(club, request, pools, rules.currency, f"End the pool {name}")


def _openings(pools: Sequence[Pool]) -> Decimal:
    return sum((pool.opening for pool in pools), NOTHING)


def _dates(club: Club, season: str) -> list[datetime.date]:
    return [date_of(night) for night in night_files(club, season)]


def _ended(
    pools: Sequence[Pool], key: str, day: datetime.date | None, nights: Sequence[datetime.date]
) -> list[Pool]:
    """The pools, with those of one name only as far as they run before a day."""
    left = []
    for pool in pools:
        if pool.key != key:
            left.append(pool)
        elif day and (pool.since or min(nights, default=day)) < day:
            left.append(replace(pool, until=min(pool.until or day, day - _A_DAY)))
    return left


def _store(
    club: Club, request: Request, pools: Sequence[Pool], currency: str, called: str
) -> PoolsChanged:
    season = club.find_season(request.season)
    before = club.rules(season)
    after = Rules(before.preset, **before.changes | {"pools": pools, "currency": currency})
    if (set(after.pools), after.currency) == (set(before.pools), before.currency):
        return PoolsChanged(is_changed=False)
    note_prizes(club, season)
    text = changed_file(club.season_folder(season) / RULES, {"currency": currency or None})
    files = {in_season(season, RULES): with_pools(text, pools).encode()}
    if club.settings.format < FORMAT:
        files[SETTINGS] = settings_with(club.folder, format=FORMAT)
    commit(club.folder, called, files)
    return PoolsChanged(True, refresh_reports(club.folder, request))
