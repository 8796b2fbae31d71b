"""A night that comes late may be in the club already, within totals of several nights."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from cribsheets.checks.gathered import FIGURE_WORDS
from cribsheets.checks.twice.likeness import Results
from cribsheets.club.night_names import date_of
from cribsheets.club.results import results_of
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import CardTotal, NightName, NightRecords
from cribsheets.core.problems import Problem, answer, question
from cribsheets.core.wording import listed
from cribsheets.importing.last_import import DroppedNight
from cribsheets.importing.matching import SheetNight, Status
from cribsheets.importing.stored_nights import StoredNights

_INCLUDED = "included"
_RISING = ("points", "wins", "games", "pegs")


def totals_less_late_nights(
    sheet_nights: Sequence[SheetNight],
    stored: StoredNights,
    decided: Decisions,
    problems: list[Problem],
) -> Iterator[DroppedNight]:
    """What is left of any stored totals that include new nights, as she is asked to say."""
    for called, late in _by_totals(sheet_nights, stored).items():
        names = listed(f"{'the change to ' * bool(one.stored)}{one.called.name}" for one in late)
        subject = f"{names} in {called.name}"
        if decided.answer_to(subject) == _INCLUDED:
            now = [Results(one.called, one.records, stored.rules) for one in late]
            had = ((one.called, stored.records(one.stored)) for one in late)
            was = [Results(name, records, stored.rules) for name, records in had if records]
            left = (_less(total, now, was) for total in stored.nights[called].totals)
            # Someone with nothing left keeps her row, as that night may yet be corrected.
            totals = [one for one in left if all((getattr(one, n) or 0) >= 0 for n in _RISING)]
            has_any = any(getattr(one, n) for one in totals for n in _RISING)
            rest = replace(stored.nights[called], totals=totals) if has_any else NightRecords()
            yield DroppedNight(called, rest, is_moved=has_any)
            continue
        asked = question(
            "summary-night",
            late[0].place,
            f"The club has totals of several nights up to {called.name}. Do they include {names}?",
            "",
            answer("Yes: take those points off them", answer=(subject, _INCLUDED)),
            about=subject,
            right="No",
        )
        problems.append(asked)


def _by_totals(
    sheet_nights: Sequence[SheetNight], stored: StoredNights
) -> dict[NightName, list[SheetNight]]:
    """The new or changed nights that stored totals of several could include, by those totals."""
    # Totals that these sheets change have been worked out beside them.
    changed = {one.stored for one in sheet_nights if one.is_coming}
    several = {n: r for n, r in stored.nights.items() if r.is_several_nights and n not in changed}
    found: dict[NightName, list[SheetNight]] = {}
    for one in (own for own in sheet_nights if _adds_or_changes_figures(own, stored)):
        for called, records in several.items():
            is_later = date_of(called) > date_of(one.called)
            if is_later and records.own_players & one.records.own_players:
                found.setdefault(called, []).append(one)
                break
    return found


def _adds_or_changes_figures(one: SheetNight, stored: StoredNights) -> bool:
    had = stored.records(one.stored) if one.status is Status.DIFFERS else None
    return one.status is Status.NEW or bool(had and results_of(had) != results_of(one.records))


def _less(total: CardTotal, now: Sequence[Results], was: Sequence[Results]) -> CardTotal:
    """A total less what some nights have gained. What cannot be worked out becomes unknown."""
    played = [
        (sign, night.by_player[total.player])
        for sign, nights in ((-1, now), (1, was))
        for night in nights
        if total.player in night.by_player
    ]
    left: dict[str, Any] = dict.fromkeys(FIGURE_WORDS if played else ())
    for figure in (*_RISING, "spread"):
        had, parts = getattr(total, figure), [(n, getattr(own, figure)) for n, own in played]
        is_known = had is not None and all(part is not None for _, part in parts)
        left[figure] = had + sum(sign * part for sign, part in parts) if is_known else None
    return total._replace(**left)
