"""A table that is added to each week holds totals so far. Its night is what has been added."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from statistics import mean, median
from typing import Any

from cribsheets.checks.gathered import FIGURE_WORDS, place_of_figure
from cribsheets.checks.totals import unreachable
from cribsheets.checks.twice.sums import Table, adds_a_night
from cribsheets.core.decisions import VISITOR, Decisions
from cribsheets.core.disk import DESKS_SHEET
from cribsheets.core.figures import with_sums
from cribsheets.core.measures import Totals, summed
from cribsheets.core.model import (
    FULL_GAME,
    CardTotal,
    Night,
    NightName,
    NightRecords,
)
from cribsheets.core.problems import Problem, answer, blockers_in, error, other_job, question
from cribsheets.core.rules import Rules
from cribsheets.core.wording import all_listed

SO_FAR, SEVERAL_NIGHTS = "so far", "several nights"
_RISING = ("points", "wins", "games", "pegs")
_FIGURES = (*_RISING, "spread", "plus", "losses", "skunks_given")
_LONGER = 1.4
"""So many times the usual length is more than one night."""
_USUAL_GAMES = 8
"""The length of a night, where nothing says."""

StoredTotals = Mapping[Night, Mapping[str, Totals]]


def is_so_far(shape: str, decided: Decisions) -> bool:
    """Whether she has said that tables of this shape hold totals so far."""
    return decided.answer_to(f"totals of {shape}") == SO_FAR


def shape_of_table(records: NightRecords) -> str:
    """The shape of the table that a night is, if it is one that could hold totals so far."""
    totals = records.totals
    if not records.is_only_totals or any(
        t.by_game or t.whole_month or t.several_nights for t in totals
    ):
        return ""
    if Path(totals[0].source.file).match(DESKS_SHEET):
        return ""
    shapes = {total.source.shape for total in totals}
    return shapes.pop() if len(shapes) == 1 else ""


def with_differences(
    nights: Mapping[NightName, NightRecords],
    stored: StoredTotals,
    rules: Rules,
    decided: Decisions,
    problems: list[Problem],
    dates: Mapping[NightName, datetime.date | None] | None = None,
    is_a_first_import: bool = False,
) -> dict[NightName, NightRecords]:
    """The nights, with each table of totals so far as what it adds to the nights before it.

    `dates` are those that a club has been given for nights whose sheets have none.
    """
    asked: list[Problem] = []
    by_shape: dict[str, dict[NightName, NightRecords]] = {}
    for called, records in nights.items():
        if shape := shape_of_table(records):
            by_shape.setdefault(shape, {})[called] = records
    changed: dict[NightName, NightRecords] = {}
    for shape, tables in by_shape.items():
        first = next(iter(tables))
        date = (dates or {}).get(first) or first.date
        earlier = [
            night
            for night in stored
            if ((night.called.date or date) < date if date else len(tables) == 1)
        ]
        before = [stored[night] for night in earlier]
        if is_so_far(shape, decided):
            last = list(tables)[-1]
            tables |= _next_table(tables[last], (dates or {}).get(last) or last.date, stored)
            changed |= _differences(tables, before, rules, decided, asked)
            continue
        # With the games of its own night, such a table is her summary of them and the rest.
        of_games = [own for called, own in nights.items() if not own.is_only_totals]
        of_games += [night.records for night in stored if date and night.called.date == date]
        are_tables = all(night.records.is_only_totals for night in earlier)
        last_table = before[-1] if before and are_tables else {}
        start = table_in(tables[first])
        is_long = is_a_first_import and len(start) > 2 and covers_several(start, None, rules)
        is_growing = (are_tables or not of_games) and _are_growing(tables, before, last_table)
        if is_growing or is_long:
            doubt = question(
                "season-so-far",
                list(tables.values())[-1].totals[0].source.place(),
                "These figures look like totals so far, which are added to each week.",
                "",
                answer("They are totals so far", answer=(f"totals of {shape}", SO_FAR)),
                # That one long table was one night's does not say that it will not grow.
                about=shape if is_growing else f"the first {shape}",
                right="They are one night's",
            )
            asked.append(doubt)
            if not decided.accepts(doubt):
                changed |= dict.fromkeys(tables, NightRecords())
    # A name that is in doubt has no total to go on from, so its question comes first.
    if all(one.outcome != "question" or decided.accepts(one) for one in blockers_in(problems)):
        problems += asked
    return {called: own for called, own in {**nights, **changed}.items() if not own.is_empty}


def _next_table(
    records: NightRecords, date: datetime.date | None, stored: StoredTotals
) -> dict[NightName, NightRecords]:
    """The totals so far at the next stored night, whose own figures follow from this table's."""
    nights = list(stored)
    later = [at for at, n in enumerate(nights) if date and (n.called.date or date) > date]
    if not later or not nights[later[0]].records.is_only_totals:
        return {}
    table, totals = table_in(records), []
    for player, sums in _sums([stored[night] for night in nights[: later[0] + 1]]).items():
        like = table.get(player, min(table.values(), key=attrgetter("row")))
        figures = {n: getattr(sums, n) for n in _FIGURES if getattr(like, n) is not None}
        partner = like.partner if player in table else None
        totals.append(like._replace(player=player, partner=partner, **figures))
    return {nights[later[0]].called: NightRecords(totals=totals)}


def covers_several(table: Table, night: Table | None, rules: Rules) -> bool:
    """Whether a first table is more than one night, by the rules or by a later night."""
    usual = rules.games_per_night or (_length(night, rules) if night else _USUAL_GAMES)
    return _length(table, rules) > _LONGER * usual


def as_several_nights(records: NightRecords) -> NightRecords:
    """The records, as totals that have no night's winner and no pool."""
    sources = {total.source for total in records.totals}
    as_totals = {one: replace(one, layout="totals", table=one.whole) for one in sources}
    totals = [t._replace(source=as_totals[t.source], several_nights=True) for t in records.totals]
    return replace(records, totals=totals)


def table_in(records: NightRecords) -> dict[str, CardTotal]:
    """Each player's total, with the figures that plain addition gives."""
    return {total.player: with_sums(total) for total in records.totals}


def _length(table: Table, rules: Rules) -> float:
    """About how many games each played, by the best figure that everyone has."""
    a_game = {"games": 1, "wins": 0.5, "points": 0.55 * rules.win_points, "pegs": 0.9 * FULL_GAME}
    for figure, share in a_game.items():
        typed = [getattr(own, figure) for own in table.values()]
        if typed and None not in typed:
            but_the_top = sorted(typed)[:-1] or typed  # It may be a slip.
            return float(max(typed) if figure == "games" else mean(but_the_top) / share)
    return 0


def _sums(nights: Sequence[Mapping[str, Totals]]) -> dict[str, CardTotal | Totals]:
    players = dict.fromkeys(player for night in nights for player in night)
    return {one: summed(night[one] for night in nights if one in night) for one in players}


def _are_growing(
    tables: Mapping[NightName, NightRecords], before: Sequence[Mapping[str, Totals]], last: Table
) -> bool:
    """Whether some tables mostly add to the nights before them, or each to the last."""
    so_far, nights, steps = _sums(before), len(before), []
    for table in map(table_in, tables.values()):
        if so_far:
            steps.append(
                adds_a_night(table, so_far, nights) or adds_a_night(table, last, nights, slips=0)
            )
        so_far, last, nights = so_far | table, table, nights + 1
    return 2 * sum(steps) > len(steps)


def stored_so_far(nights: Mapping[NightName, NightRecords], season: str) -> Iterator[Problem]:
    """A question for each of a season's nights that is the one before it, and a night more."""
    for (earlier, old), (called, new) in pairwise(nights.items()):
        are_tables = all(one.is_only_totals and not one.has_month_totals for one in (old, new))
        are_tables = are_tables and not (new.totals[0].by_game or new.totals[0].several_nights)
        if are_tables and adds_a_night(table_in(new), table_in(old), 1, 0):
            yield question(
                "season-so-far",
                new.totals[0].source.place(),
                f"Nobody has less on {called.name} than on {earlier.name}. If these are totals so "
                "far, that night is counted twice.",
                "",
                other_job(
                    f"They are: remove {earlier.name}", "night remove", earlier.name, season=season
                ),
                about=called.name,
                about_all=new.totals[0].source.shape,
                right="They are one night's",
            )


def carried_over(
    called: NightName, records: NightRecords, endings: Mapping[str, Mapping[str, Totals]]
) -> Iterator[Problem]:
    """A question if a season's first table is how an earlier season ended, and a night more."""
    for season, totals in endings.items() if records.is_only_totals else ():
        nights = max((own.nights for own in totals.values()), default=0)
        if nights > 1 and adds_a_night(table_in(records), totals, nights):
            yield question(
                "season-so-far",
                records.totals[0].source.place(),
                f"These totals seem to go on from those of season {season}.",
                "Start the table again for the new season, with only its own figures.",
                about=called.name,
                right="They are all this season's",
            )


def _differences(
    tables: Mapping[NightName, NightRecords],
    before: Sequence[Mapping[str, Totals]],
    rules: Rules,
    decided: Decisions,
    problems: list[Problem],
) -> dict[NightName, NightRecords]:
    """What each table adds to the one before it."""
    so_far = _sums([{_row_of(p, decided): own for p, own in night.items()} for night in before])
    nights = {}
    for called, records in tables.items():
        table = {_row_of(player, decided): own for player, own in table_in(records).items()}
        added = [_less(total, so_far.get(player)) for player, total in table.items()]
        came = [total for total in added if any(getattr(total, name) for name in _FIGURES)]
        # Whoever is in the very first table was there, if only to lose.
        nights[called] = replace(records, totals=came if so_far else added)
        so_far |= table
    lengths = [_length(night, rules) for night in before]
    lengths += [_length(table_in(night), rules) for night in nights.values()]
    for at, (called, records) in enumerate(nights.items(), len(before)):
        if not records.totals:
            nights[called] = NightRecords()
        elif at == 0:
            later = [table_in(one) for one in nights.values() if one is not records and one.totals]
            if covers_several(table_in(records), next(iter(later), None), rules):
                nights[called] = as_several_nights(records)
        elif doubt := _doubt(records, median(lengths[1:at] or lengths[:1]), rules):
            said = decided.answer_to(doubt.about or "")
            if said == SEVERAL_NIGHTS:
                nights[called] = as_several_nights(records)
                continue
            problems.append(doubt)
            if not decided.accepts(doubt):
                nights[called] = NightRecords()
    return nights


def _row_of(player: str, decided: Decisions) -> str:
    """The name on a player's row. Each night's visitor is added to the same one."""
    label = player.rpartition(" (")[0]
    return label if decided.meaning_of(label) == VISITOR else player


def _less(total: CardTotal, so_far: CardTotal | Totals | None) -> CardTotal:
    """A total so far, less what the player had before."""
    figures: dict[str, Any] = {"minus": None, "skunks_taken": None}
    for name in _FIGURES:
        now, was = getattr(total, name), getattr(so_far, name) if so_far else 0
        figures[name] = None if now is None or was is None else now - was
    return total._replace(**figures)


def _flaw_in(difference: CardTotal, rules: Rules) -> str:
    """The figure that has fallen, or that does not fit the others. Empty if there is none."""
    fallen = (name for name in _RISING if (getattr(difference, name) or 0) < 0)
    flaw = unreachable(difference, rules)
    return next(fallen, flaw.figure if flaw else "")


def _doubt(records: NightRecords, usual: float, rules: Rules) -> Problem | None:
    """A question if a difference cannot be taken for one night."""
    first = records.totals[0]
    if flawed := [(one, figure) for one in records.totals if (figure := _flaw_in(one, rules))]:
        total, figure = flawed[0]
        changes = {FIGURE_WORDS[name]: getattr(total, name) for name in (*_RISING, figure)}
        each = all_listed(f"{n:+} for {what}" for what, n in changes.items() if n is not None)
        found = f"{total.player}'s totals have changed by {each}, which no night could do."
        remedy = "Correct this figure. If it mends an earlier week, make the same change in that "
        remedy += "stored night."
        if 2 * len(flawed) <= len(records.totals):
            return error("season-so-far", place_of_figure(total, figure), found, remedy)
        no_longer = answer(
            "This table is no longer totals so far",
            answer=(f"totals of {first.source.shape}", "one night"),
            accept=("season-so-far", first.source.shape),
        )
        place = place_of_figure(total, figure)
        return question("season-so-far", place, found, remedy, no_longer, right=None)
    length, usual = _length(table_in(records), rules), rules.games_per_night or usual
    if length < _LONGER * usual:
        return None
    figures = " ".join(str(one.points or one.wins or one.pegs or 0) for one in records.totals[:6])
    about = f"totals that rose by {figures}"
    return question(
        "season-so-far",
        first.source.place(),
        f"These totals have risen by about {length:.0f} games each, and a night is about "
        f"{usual:.0f}.",
        "If you still have the table as it was each week, import those one by one. If you have "
        "removed a night from the club, take its figures off the table too.",
        answer("It is several nights, with no winner and no pool", answer=(about, SEVERAL_NIGHTS)),
        about=about,
        right="It is one long night",
    )
