"""What a change to a club does to its payouts: which are new, and whose have changed.

The cash is in pockets by the time a night is corrected, so each night's envelopes are noted in
history/ as they were last told. Any kind of correction is then found by comparing with those.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from cribsheets.club.folder import Club
from cribsheets.club.night_names import night_named
from cribsheets.model import NightName
from cribsheets.money.accounts import SEASONS_END, PoolAccount
from cribsheets.money.amounts import written
from cribsheets.money.cautions import money_cautions
from cribsheets.money.envelopes import envelopes_of
from cribsheets.money.notes import Notes, read_notes, write_notes
from cribsheets.money.treasury import Treasury
from cribsheets.money.words import by_night, occasion
from cribsheets.names import alphabetical
from cribsheets.pools import NOTHING
from cribsheets.problems import Problem

_NOTES = "payouts.json"

_Paid = dict[str, dict[str, Decimal]]
"""By the night's name, what each player is paid."""


class PrizeChange(NamedTuple):
    night: NightName
    player: str
    was: Decimal
    now: Decimal


@dataclass(frozen=True)
class PrizeNews:
    currency: str
    date_order: str | None
    accounts: Sequence[PoolAccount]
    """Those of the last night that is new, or else of the first that has changed."""
    changes: Sequence[PrizeChange]
    warnings: Sequence[Problem]
    """What those accounts leave out."""

    @property
    def change_sentences(self) -> list[str]:
        return [self._sentence(change) for change in self.changes]

    def _sentence(self, change: PrizeChange) -> str:
        sums = (change.was, change.now)
        was, now = (written(one, self.currency) if one else "nothing" for one in sums)
        difference = written(abs(change.now - change.was), self.currency)
        what = f"is owed {difference}" if change.now > change.was else f"owes back {difference}"
        when = occasion(change.night, self.date_order)
        return f"{change.player} {what}: the prize money for {when} was {was}, and is now {now}."


def is_noted(club: Club, season: str) -> bool:
    """Whether any payouts of a season have been told."""
    return any(_split(heading)[0] == season for heading in read_notes(club, _NOTES))


def prize_news(club: Club, season: str, treasury: Treasury | None) -> PrizeNews | None:
    """What is new since the last time, if anything is. It is noted as told.

    With no treasury the season has no nights left, or no pools.
    """
    notes = read_notes(club, _NOTES)
    accounts = by_night(treasury.accounts) if treasury else {}
    now = {
        night.name: {envelope.player: envelope.amount for envelope in envelopes_of(own)}
        for night, own in accounts.items()
    }
    before = _noted(notes, club, season)
    if now == before:
        return None
    write_notes(club, _NOTES, _with_season(notes, season, now))
    before = _following_moves(before, now)
    changes = list(_changes(before, now))
    new = [night for night in accounts if night.name not in before]
    changed = [night for night in accounts if before.get(night.name) != now[night.name]]
    told = new[-1:] or changed[:1]
    return PrizeNews(
        club.rules(season).currency,
        club.settings.date_order,
        [account for night in told for account in accounts[night]],
        changes,
        money_cautions(treasury and replace(treasury, shown=new or told)),
    )


def _split(heading: str) -> tuple[str, str]:
    """A heading's season and night. A season's name, being a folder's, has no slash."""
    season, _, night = heading.partition("/")
    return season, night


def _noted(notes: Notes, club: Club, season: str) -> _Paid:
    """What was told, under the names that the players have now."""
    paid: _Paid = {}
    for heading, amounts in notes.items():
        own_season, night = _split(heading)
        if own_season != season:
            continue
        paid[night] = {}
        for typed, amount in amounts.items():
            player = club.roster.known_as(typed) or typed
            paid[night][player] = paid[night].get(player, NOTHING) + Decimal(amount)
    return paid


def _with_season(notes: Notes, season: str, paid: _Paid) -> Notes:
    others = {heading: own for heading, own in notes.items() if _split(heading)[0] != season}
    return others | {
        f"{season}/{night}": {player: str(amount) for player, amount in amounts.items()}
        for night, amounts in paid.items()
    }


def _following_moves(before: _Paid, now: _Paid) -> _Paid:
    """What was told, where one night has gone and one has come: that is a new date or session."""
    gone = [night for night in before if night not in now]
    come = [night for night in now if night not in before]
    moved = dict(before)
    for night in gone:
        alike = [other for other in come if now[other] == before[night]]
        if alike or len(gone) == len(come) == 1:
            new_name = (alike or come)[0]
            come.remove(new_name)
            moved[new_name] = moved.pop(night)
    return moved


def _changes(before: _Paid, now: _Paid) -> Iterator[PrizeChange]:
    for name, was in before.items():
        paid = now.get(name, {})
        night = SEASONS_END if name == SEASONS_END.name else night_named(name)
        for player in sorted({*was, *paid}, key=alphabetical):
            if was.get(player) != paid.get(player):
                yield PrizeChange(
                    night, player, was.get(player, NOTHING), paid.get(player, NOTHING)
                )
