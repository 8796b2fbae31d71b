"""Starting, changing and ending a season's pools, without rewriting the nights gone by."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from cribsheets.club.folder import Club, opened
from cribsheets.club.night_names import date_of
from cribsheets.club.nights import night_files
from cribsheets.club.paths import RULES, event_in, in_season, need_club
from cribsheets.club.saving import save_change
from cribsheets.club.toml_text import changed_file, with_pools
from cribsheets.core.pools import NOTHING, Pool, pool_key
from cribsheets.core.problems import NOWHERE, Problem, Stop, error
from cribsheets.core.request import Request
from cribsheets.core.rules import Rules
from cribsheets.money.history import club_treasury, note_prizes, prizes_that_differ
from cribsheets.money.treasury import Treasury
from cribsheets.report.refreshing import UNCHANGED, Done, Refreshed, refresh_reports

_A_DAY = datetime.timedelta(days=1)
_SHARING = ("prizes", "places", "one_in", "equal", "round_to", "carry")


class PoolChange(NamedTuple):
    """What she asks for on a pool's form."""

    pool: Pool
    currency: str
    holds: Decimal | None = None
    """All that is in the pot as it starts. None leaves the pot as it stands."""
    instead_of: Pool | None = None
    """The stored entry that she is changing."""


class PoolPreview(NamedTuple):
    """All that a change would do. While the season has errors, only the entries are known."""

    before: Sequence[Pool]
    after: Sequence[Pool]
    """The entries of that name, earliest first."""
    starts_with: Decimal | None = None
    added: Decimal = NOTHING
    """How much more money the pool has been given than before. It may be below 0."""
    warnings: Sequence[Problem] = ()


def night_dates(club: Club, season: str) -> list[datetime.date]:
    """The dates that a pool may have run on. An event's pools are paid once, on none."""
    return [] if event_in(season) else [date_of(night) for night in night_files(club, season)]


def first_open_day(nights: Sequence[datetime.date]) -> datetime.date | None:
    """The day after the last night, from which a pool rewrites none. None without nights."""
    return max(nights) + _A_DAY if nights else None


def entries_called(name: str, pools: Sequence[Pool]) -> list[Pool]:
    """A pool's entries, earliest first."""
    return sorted((one for one in pools if one.key == pool_key(name)), key=lambda one: one.starts)


def preview_pool(request: Request, change: PoolChange) -> PoolPreview:
    """What `save_pool` would do."""
    with opened(need_club(request.club)) as club:
        season, name = club.find_season(request.season), change.pool.name
        stored = club.rules(season)
        entries = _entries_with(club, season, change)
        before, after = entries_called(name, stored.pools), _joined(entries)
        preview = PoolPreview(before, after, added=_added(after) - _added(before))
        with suppress(Stop):
            treasury = _treasury(club, season, _rules_with(stored, name, entries, change.currency))
            entry = next(one for one in entries if one.since == change.pool.since)
            paid = club_treasury(club, season) if stored.pools else None
            return preview._replace(
                starts_with=max(NOTHING, treasury.left_for(entry) + entry.added),
                warnings=prizes_that_differ(paid, treasury, club.settings.date_order),
            )
        return preview


def save_pool(request: Request, change: PoolChange) -> Done:
    """Put a pool in force between its dates, in place of whatever had its name then."""
    with opened(need_club(request.club)) as club:
        season, name = club.find_season(request.season), change.pool.name
        entries = _joined(_entries_with(club, season, change))
        rules = _rules_with(club.rules(season), name, entries, change.currency)
        if not _store(club, season, rules, f"Set up the pool {name}"):
            return UNCHANGED
        return Done([f"Saved {name}."], refresh_reports(club.folder, request))


def end_pool(request: Request, name: str) -> Done:
    """End a pool with the season's last night. One that has not begun is taken out."""
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        rules, nights = club.rules(season), night_dates(club, season)
        entries = _before(entries_called(name, rules.pools), first_open_day(nights), nights)
        rules = _rules_with(rules, name, entries, rules.currency)
        is_changed = _store(club, season, rules, f"End the pool {name}")
        sentences = [f"{name} has ended.", "Nights that have been played stay as they were."]
        return Done(sentences, refresh_reports(club.folder, request) if is_changed else Refreshed())


def _entries_with(club: Club, season: str, change: PoolChange) -> list[Pool]:
    """The pool's entries once the change is made, earliest first."""
    rules, pool = club.rules(season), change.pool
    stored = entries_called(pool.name, rules.pools)
    others = _making_way(stored, change, night_dates(club, season))
    if any(other.paid != pool.paid for other in others):
        how = "each night" if pool.is_saved_up else "at the end of the season"
        found = f"{pool.name} is paid {how} on its other dates, and cannot be paid in both ways."
        remedy = "Leave “When it is paid” as it was, or add a pool with another name."
        raise Stop(error("bad-form", NOWHERE, found, remedy))
    if pool.is_saved_up:
        # A fund is shared out only once, so the newest way of sharing it holds for all of it.
        others = [replace(one, **{key: vars(pool)[key] for key in _SHARING}) for one in others]
    # Entries that give way altogether hand on the money that they began with.
    pool = pool.adding(_added(stored) - _added(others))
    if change.holds is not None:
        proposed = _rules_with(rules, pool.name, [*others, pool], change.currency)
        pool = pool.adding(change.holds - _treasury(club, season, proposed).left_for(pool))
    return entries_called(pool.name, [*others, pool])


def _making_way(
    stored: Sequence[Pool], change: PoolChange, nights: Sequence[datetime.date]
) -> list[Pool]:
    """What is left of a pool's entries on either side of the new one's dates."""
    pool, old = change.pool, change.instead_of
    earlier = stored
    if old and not any(map(old.covers, nights)):
        # It has not begun, so it moves, and the terms that it was to follow take its days.
        earlier = [
            replace(one, until=old.until) if _follows(old, one) else one
            for one in stored
            if one != old
        ]
    later = [
        one if one.starts > pool.ends else replace(one, since=pool.ends + _A_DAY).adding(NOTHING)
        for one in stored
        if one.ends > pool.ends and one != old
    ]
    return [*_before(earlier, pool.since, nights), *later]


def _before(
    entries: Sequence[Pool], day: datetime.date | None, nights: Sequence[datetime.date]
) -> list[Pool]:
    """The entries, only as far as they run before a day."""
    return [
        replace(one, until=min(one.ends, day - _A_DAY))
        for one in entries
        if day and (one.since or min(nights, default=day)) < day
    ]


def _follows(entry: Pool, earlier: Pool) -> bool:
    return entry.starts - earlier.ends == _A_DAY


def _joined(entries: Sequence[Pool]) -> list[Pool]:
    """The entries, with any that only goes on as the one before it made part of that one."""
    joined: list[Pool] = []
    for entry in entries:
        if joined and _follows(entry, joined[-1]):
            longer = replace(joined[-1], until=entry.until)
            if replace(longer, since=entry.since).adding(NOTHING) == entry:
                joined[-1] = longer
                continue
        joined.append(entry)
    return joined


def _added(entries: Sequence[Pool]) -> Decimal:
    """All the money that these entries were given to start with."""
    return sum((entry.added for entry in entries), NOTHING)


def _rules_with(rules: Rules, name: str, entries: Sequence[Pool], currency: str) -> Rules:
    """The rules, with these as the only entries of that name."""
    pools = [*(pool for pool in rules.pools if pool.key != pool_key(name)), *entries]
    return Rules(rules.preset, **rules.changes | {"pools": pools, "currency": currency})


def _treasury(club: Club, season: str, rules: Rules) -> Treasury:
    treasury = club_treasury(club, season, rules)
    assert treasury, "These rules have a pool."
    return treasury


def _store(club: Club, season: str, rules: Rules, called: str) -> bool:
    """Whether these pools differ from the season's, and so were stored in their place."""
    before = club.rules(season)
    if (set(rules.pools), rules.currency) == (set(before.pools), before.currency):
        return False
    note_prizes(club, season)
    text = changed_file(club.season_folder(season) / RULES, {"currency": rules.currency or None})
    save_change(
        club.folder, called, {in_season(season, RULES): with_pools(text, rules.pools).encode()}
    )
    return True
