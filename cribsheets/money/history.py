"""What a club notes of its money in history/: what seasons left, and what winners were told.

Reading ten seasons every week would be slow, so what each handed on is noted with a digest of all
that it was worked out from. And the cash is in pockets by the time a night is corrected, so any
kind of correction is found by comparing each night's envelopes with those that were last told.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from cribsheets.checks.payouts import CODES
from cribsheets.club.events import read_event, with_missed_as_now
from cribsheets.club.folder import Club
from cribsheets.club.night_names import night_named
from cribsheets.club.nights import check_season, seasons_in_order
from cribsheets.club.past import FinishedSeason, outcomes
from cribsheets.club.paths import event_in
from cribsheets.core.disk import digest_of, write_files
from cribsheets.core.model import NightName
from cribsheets.core.names import alphabetical
from cribsheets.core.pools import NOTHING, written
from cribsheets.core.problems import NOWHERE, Problem, Stop, other_job, remark
from cribsheets.core.rules import Rules
from cribsheets.money.accounts import PoolAccount, envelopes_of
from cribsheets.money.event_pools import event_treasury
from cribsheets.money.treasury import CarriedIn, Pots, Treasury, last_day, treasury_of, unknown_pots
from cribsheets.money.words import (
    by_night,
    money_cautions,
    occasion,
    pot_sentences,
    prize_sentences,
    still_waiting,
)

_POTS = "pots.json"

Notes = dict[str, dict[str, str]]
"""Under each heading, sums as text, by name."""

_DIGEST = ""
"""No pool or player is called this, so a digest can stand among the sums."""

_PAYOUTS = "payouts.json"

_Paid = dict[str, dict[str, Decimal]]
"""By the night's name, what each player is paid."""


def club_treasury(club: Club, season: str, rules: Rules | None = None) -> Treasury | None:
    """A season's pools, even before its first night. The caller holds the club's lock."""
    rules = rules or club.rules(season)
    if event_in(season):
        qualifying = check_season(club, season, rules).season()
        return event_treasury(with_missed_as_now(read_event(club, season), qualifying), qualifying)
    names = list(seasons_in_order(club))
    earlier = names[: names.index(season)]
    brought = carried_in(club, rules, earlier, outcomes(club, earlier, []), remember=False)
    ranked = check_season(club, season, rules).season()
    return treasury_of(ranked, brought, finished=season != names[-1], provisional=False)


def carried_in(
    club: Club,
    rules: Rules,
    earlier: Sequence[str],
    past: Mapping[str, FinishedSeason],
    remember: bool,
) -> CarriedIn:
    """What the pools hold after the `earlier` seasons. `past` has those that can be ranked."""
    if not rules.pools:
        return CarriedIn()
    noted = read_notes(club, _POTS)
    notes: Notes = {}
    brought = CarriedIn()
    for season in earlier:
        if not _may_hand_on(club, season):
            brought = CarriedIn()
        elif season not in past:
            brought = unknown_pots(rules, _has_errors(season))
        else:
            digest = _digest(club, past[season], brought)
            is_noted = noted.get(season, {}).get(_DIGEST) == digest
            brought = _as_noted(noted[season]) if is_noted else _handed_on(club, season, brought)
            if not brought.doubts:
                pots = {key: str(pot) for key, pot in brought.pots.items()}
                notes[season] = {_DIGEST: digest} | pots
    if remember and noted | notes != noted:
        write_notes(club, _POTS, noted | notes)
    return replace(brought, warnings=_without_pools(brought.pots, rules))


def _without_pools(pots: Pots, rules: Rules) -> list[Problem]:
    """A remark for each pot that these rules have no pool to take."""
    known = {pool.key for pool in rules.pools}
    return [
        remark(
            "pot-not-carried",
            NOWHERE,
            f"The last season left {written(pot, rules.currency)} in its pool {key}, and this "
            "season has no pool of that name.",
            "If the pool has a new name, add that sum to what it holds.",
        )
        for key, pot in pots.items()
        if pot and key not in known and not any(pool.opening == pot for pool in rules.pools)
    ]


def _may_hand_on(club: Club, season: str) -> bool:
    try:
        return bool(club.rules(season).pools)
    except Stop:
        return True


def _handed_on(club: Club, season: str, brought: CarriedIn) -> CarriedIn:
    return Treasury(check_season(club, season).season(), brought, finished=True).handed_on


def _as_noted(notes: Mapping[str, str]) -> CarriedIn:
    return CarriedIn({key: Decimal(pot) for key, pot in notes.items() if key != _DIGEST})


def _digest(club: Club, outcome: FinishedSeason, brought: CarriedIn) -> str:
    """Of a season's files, of who its names are, of her answers, and of what it began with."""
    spellings = [pair for pair in club.roster.names.items() if pair[1] in outcome.guests]
    answers = [*club.memory.answers.items(), *(a for a in club.memory.accepted if a[0] in CODES)]
    lists = map(sorted, (outcome.guests.items(), spellings, answers, brought.pots.items()))
    return digest_of([outcome.digest, *lists, sorted(brought.doubts)])


def _has_errors(season: str) -> Problem:
    found = f"Season {season} has errors, so what it left in the pots is not known."
    see_them = other_job("See them", "check", season=season)
    return remark("nothing-paid", NOWHERE, found, "Mend them.", see_them)


def read_notes(club: Club, file: str) -> Notes:
    """What a file holds, or nothing if it is missing or damaged."""
    with suppress(OSError, ValueError, TypeError, AttributeError, ArithmeticError):
        notes: Notes = json.loads((club.history / file).read_bytes())
        sums = [text for own in notes.values() for name, text in own.items() if name != _DIGEST]
        if all(Decimal(text).is_finite() for text in sums):
            return notes
    return {}


def write_notes(club: Club, file: str, notes: Notes) -> None:
    with suppress(Stop):  # A change to the club stands without its notes.
        write_files({club.history / file: json.dumps(notes, indent=1).encode()})


@dataclass(frozen=True)
class PrizeNews:
    accounts: Sequence[PoolAccount] = ()
    """Those of the last day that is new, or else of the first that has changed."""
    warnings: Sequence[Problem] = ()
    """Whose prizes have changed, and what the new accounts leave out."""
    currency: str = ""
    date_order: str | None = None

    @property
    def sentences(self) -> list[str]:
        accounts, currency = self.accounts, self.currency
        return [*prize_sentences(accounts, currency), *pot_sentences(accounts, currency)]


def prizes_after_a_change(
    club: Club, changed: str | None, reported: str | None, treasury: Treasury | None
) -> PrizeNews:
    """What is new in the season that is `reported` on, and in any other that may have changed."""
    others = dict.fromkeys([club.find_season(changed), club.find_season()])
    noted = [season for season in others if season != reported and _is_noted(club, season)]
    warnings = [problem for season in noted for problem in _news_of(club, season).warnings]
    news = _news(club, reported, treasury) if reported else PrizeNews()
    return replace(news, warnings=(*warnings, *news.warnings))


def prizes_changed_by_hand(club: Club, season: str, treasury: Treasury) -> list[Problem]:
    """The warning of whose prizes an edit to the club's files has changed. It is noted as told."""
    news = _news(club, season, replace(treasury, shown=None))
    return [problem for problem in news.warnings if problem.code == "prizes-changed"]


def prizes_that_differ(old: Treasury | None, new: Treasury, order: str | None) -> list[Problem]:
    """The warning of whose prizes a change would alter, if anyone's. Nothing is noted."""
    before = _paid(old)
    now = _paid_or_as_told(new, before)
    return list(_changes({night: {} for night in now} | before, now, new.currency, order))


def note_prizes(club: Club, season: str) -> None:
    """Note what has been paid so far, if the pools were put in the rules by hand and none is."""
    if club.rules(season).pools and not _is_noted(club, season):
        _news_of(club, season)


def _is_noted(club: Club, season: str) -> bool:
    return any(_split(heading)[0] == season for heading in read_notes(club, _PAYOUTS))


def _news_of(club: Club, season: str) -> PrizeNews:
    try:
        return _news(club, season, club_treasury(club, season))
    except Stop:
        return PrizeNews()  # Its errors are told by whatever reports on it.


def _news(club: Club, season: str, treasury: Treasury | None) -> PrizeNews:
    """What is new since the last time. It is noted as told."""
    notes = read_notes(club, _PAYOUTS)
    accounts = by_night(treasury.accounts) if treasury else {}
    before = _noted(notes, club, season)
    now, waiting = _paid_or_as_told(treasury, before), list(still_waiting(treasury))
    if now == before:
        return PrizeNews(warnings=waiting)
    write_notes(club, _PAYOUTS, _with_season(notes, season, now))
    before = _following_moves(before, now, _nights_of(treasury))
    new = [night for night in accounts if night.name not in before]
    changed = [night for night in accounts if before.get(night.name) != now[night.name]]
    told = last_day(new) or changed[:1]
    currency, order = club.rules(season).currency, club.settings.date_order
    shown = treasury and replace(treasury, shown=new or told)
    cautions = money_cautions(shown)
    warnings = [
        *_changes(before, now, currency, order),
        *waiting,
        *(one for one in cautions if one not in still_waiting(shown)),
    ]
    return PrizeNews([one for night in told for one in accounts[night]], warnings, currency, order)


def _paid(treasury: Treasury | None) -> _Paid:
    return {
        night.name: {envelope.player: envelope.amount for envelope in envelopes_of(own)}
        for night, own in by_night(treasury.accounts if treasury else ()).items()
    }


def _paid_or_as_told(treasury: Treasury | None, told: _Paid) -> _Paid:
    """What is paid. Nobody owes anything back for a night that is only held up."""
    held = {one.night.name for one in treasury.held} if treasury else set()
    paid = _paid(treasury) | {night: paid for night, paid in told.items() if night in held}
    gone, come = told.keys() - paid.keys() - _nights_of(treasury), held - told.keys()
    return paid | ({come.pop(): told[gone.pop()]} if len(gone) == len(come) == 1 else {})


def _nights_of(treasury: Treasury | None) -> set[str]:
    return {night.called.name for night in treasury.season.nights} if treasury else set()


def _split(heading: str) -> tuple[str, str]:
    """A heading's season and night. A night's name, being a file's, has no slash."""
    season, _, night = heading.rpartition("/")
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


def _following_moves(before: _Paid, now: _Paid, nights: set[str]) -> _Paid:
    """What was told, where one night has gone and one has come: that is a new date or session."""
    gone = [night for night in before if night not in {*now, *nights}]
    come = [night for night in now if night not in before]
    moved = dict(before)
    for night in gone:
        alike = [other for other in come if now[other] == before[night]]
        if alike or len(gone) == len(come) == 1:
            new_name = (alike or come)[0]
            come.remove(new_name)
            moved[new_name] = moved.pop(night)
    return moved


def _changes(before: _Paid, now: _Paid, currency: str, order: str | None) -> Iterator[Problem]:
    """One warning for all the nights, so that none of them is passed over in a long list."""
    lines = []
    for name, was in before.items():
        paid = now.get(name, {})
        night = NightName(name)  # The season's end, or an event.
        with suppress(ValueError):
            night = night_named(name)
        for player in sorted({*was, *paid}, key=alphabetical):
            old, new = was.get(player, NOTHING), paid.get(player, NOTHING)
            if old != new:
                lines.append(f"{player} {_difference(old, new, occasion(night, order), currency)}")
    if lines:
        found = "\n".join(["This changes the prizes.", *lines])
        yield remark("prizes-changed", NOWHERE, found, "If they have been paid, settle up.")


def _difference(old: Decimal, new: Decimal, when: str, currency: str) -> str:
    why = f": {written(new, currency)}, not {written(old, currency)}" if old and new else ""
    owes = "is owed" if new > old else "owes back"
    return f"{owes} {written(abs(new - old), currency)} for {when}{why}."
