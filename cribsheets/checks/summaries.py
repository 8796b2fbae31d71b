"""Telling a club's own summary of its nights from one more night."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from cribsheets.checks.sums import Fit, Tallies, Tally, agreements, by_night, other_tabs, sums_of
from cribsheets.model import NightName, Source
from cribsheets.problems import Problem, counted, listed, warning
from cribsheets.rules import Rules
from cribsheets.scoring import counted_points
from cribsheets.sheets.dates import week_called
from cribsheets.sheets.reading import NightPart
from cribsheets.sheets.tables.dating import By


def without_summaries(
    parts: Sequence[NightPart], rules: Rules, problems: list[Problem]
) -> list[NightPart]:
    """The parts that count, less the totals that only sum up other sheets."""
    totals = [part for part in parts if part.records.is_only_totals]
    if not totals or len({part.source for part in parts}) < 2:
        return list(parts)
    sums = {part: sums_of(part, rules) for part in parts}
    skipped: dict[Source, list[NightPart]] = {}
    moved: dict[NightPart, NightPart] = {}
    nights: dict[NightName, Tallies] = {}
    last_source = None
    # The largest first, so that a season's sums are gone before the weeks are looked at.
    for part in sorted(totals, key=_points)[::-1]:
        # A table's own parts are never among its nights, so these serve for all of them.
        if part.source is not last_source:
            others = {moved.get(p, p): s for p, s in sums.items() if p.source is not part.source}
            nights, last_source = by_night(others), part.source
        if _repeats_its_night(part, nights):
            skipped.setdefault(part.source, []).append(part)
            del sums[part]
            continue
        fits = [Fit(part, found, rules, what) for what, found in _candidates(part, nights, rules)]
        best = min(fits, key=lambda fit: (len(fit.misfits), not fit.is_near), default=None)
        if best and not best.misfits:
            skipped.setdefault(part.source, []).append(part)
            del sums[part]
        elif part.called.date is None and any(
            other.records.lost_rows for other in parts if not other.records.is_only_totals
        ):
            problems.append(_cannot_tell(part))
            del sums[part]
        elif night := _night_it_completes(part, nights, rules):
            moved[part] = replace(part, called=night)
        elif near := next((fit for fit in [best, *fits] if fit and fit.is_near), None):
            problems.append(near.disagreement())
            del sums[part]
    problems += [_skipped(source, same) for source, same in skipped.items()]
    kept = [moved.get(part, part) for part in sums]
    problems += _in_doubt(kept, set(skipped))
    return kept


def is_bare(part: NightPart) -> bool:
    """Whether it is a column of game points and nothing else, as in a grid."""
    totals = part.records.totals
    return bool(totals) and all(t.is_bare and t.points_column != "points" for t in totals)


def _repeats_its_night(part: NightPart, nights: Mapping[NightName, Tallies]) -> bool:
    """Whether it gives just the game points that other sheets give for the same night."""
    own = nights.get(part.called, {})
    return is_bare(part) and all(
        (total.points,) == own.get(total.player, Tally()).nights for total in part.records.totals
    )


def _points(part: NightPart) -> int:
    return sum(total.points or 0 for total in part.records.totals)


def _candidates(
    part: NightPart, nights: Mapping[NightName, Tallies], rules: Rules
) -> Iterator[tuple[str, Tallies]]:
    """What it might sum up: a run of nights, or one night that may be its own."""
    points, date = _points(part), part.called.date
    players = [total.player for total in part.records.totals]
    earlier = {n: sums for n, sums in nights.items() if not (date and n.date and n.date > date)}
    # A few figures that bear their own date or week can agree with other nights by chance.
    is_named = bool(date or week_called(part.called.name))
    enough = len(players) >= (6 if is_bare(part) else 4)
    if not points:
        return
    if enough or not is_named:
        yield from _runs(list(earlier.values()), part, rules, from_any=not is_named)
    for called, night in earlier.items():
        if called != part.called and _may_be_the_same(part, called, enough):
            yield called.name, night


def _runs(
    nights: list[Tallies], part: NightPart, rules: Rules, from_any: bool
) -> Iterator[tuple[str, Tallies]]:
    """Sums over two or more nights in a row that come to about so many game points."""
    points, players = _points(part), [total.player for total in part.records.totals]
    for start in range(len(nights) if from_any else 1):
        running = dict.fromkeys(players, Tally())
        for count, night in enumerate(nights[start:], 1):
            running = {p: s.plus(night[p]) if p in night else s for p, s in running.items()}
            so_far = sum(sum(figures.nights) for figures in running.values())
            if (start and so_far > points) or _has_outgrown(running, part, rules):
                break
            if count > 1 and (so_far == points if start else 2 * so_far >= points):
                yield counted(count, "other night"), running


def _has_outgrown(run: Tallies, part: NightPart, rules: Rules) -> bool:
    """Whether a run has over twice the table's points for most players, as any longer one will."""
    totals = part.records.totals
    counting = {player: counted_points(tally.nights, rules) for player, tally in run.items()}
    over = sum(counting[total.player] > 2 * (total.points or 0) for total in totals)
    return 2 * over > len(totals) and sum(counting.values()) > 2 * _points(part)


def _may_be_the_same(part: NightPart, other: NightName, enough: bool) -> bool:
    """Whether a part with another name or date could still be telling of that night."""
    if part.called.date and other.date:
        return enough and part.by not in (By.CELL, By.TAB)
    return not (week_called(part.called.name) and week_called(other.name))


def _night_it_completes(
    part: NightPart, nights: Mapping[NightName, Tallies], rules: Rules
) -> NightName | None:
    """Undated totals of a whole room, which agree with the few games that were typed."""
    if part.called.date:
        return None
    totals = {total.player: total for total in part.records.totals}
    for called, night in nights.items():
        if 1 < len(night) < len(totals) and night.keys() <= totals.keys():
            agreed = [agreements(totals[player], sums, rules) for player, sums in night.items()]
            if all(len(each) == 3 and all(each) for each in agreed):
                return called
    return None


def _in_doubt(parts: list[NightPart], partly_skipped: set[Source]) -> Iterator[Problem]:
    """Undated figures that match nothing do count, but not in silence where they might not."""
    dated = {
        part.source.file for part in parts if part.called.date and not part.records.is_only_totals
    }
    of_games = any(part.called.date or not part.records.is_only_totals for part in parts)
    named = Counter(part.called for part in parts)
    doubtful: dict[Source, list[str]] = {}
    for part in parts:
        if part.records.is_only_totals and part.called.date is None and named[part.called] == 1:
            beside = part.source.file in dated or part.source in partly_skipped
            if beside or (of_games and part.by is By.NOTHING and not week_called(part.called.name)):
                doubtful.setdefault(part.source, []).append(part.called.name)
    for source, names in doubtful.items():
        found = f"These undated figures match no other sheet, so they count as {listed(names)}."
        remedy = "If they only sum up other sheets, leave them out. If not, date them."
        yield warning("undated-totals", source.place(), found, remedy, *other_tabs(source))


def _cannot_tell(part: NightPart) -> Problem:
    found = "Until the errors are mended, these figures cannot be told from a summary."
    return warning("undated-totals", part.source.place(), found, "They are left out for now.")


def _skipped(source: Source, parts: list[NightPart]) -> Problem:
    which = f" for {listed(sorted(p.called.name for p in parts))}" if is_bare(parts[0]) else ""
    found = f"The figures{which} match the other sheets, so they are skipped as your own summary."
    return warning("own-summary", source.place(), found, "If they are another night, date them.")
