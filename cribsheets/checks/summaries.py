"""Telling a club's own summary of its nights from one more night."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from cribsheets.checks.sums import Fit, Sum, Sums, agreements, by_night, sums_of
from cribsheets.model import NightName, Source
from cribsheets.problems import Problem, counted, listed, warning
from cribsheets.rules import Rules
from cribsheets.sheets.dates import week_called
from cribsheets.sheets.reading import NightPart
from cribsheets.sheets.tables.dating import By


def without_summaries(
    parts: Sequence[NightPart], rules: Rules, problems: list[Problem]
) -> list[NightPart]:
    totals = [part for part in parts if part.is_totals]
    if not totals or len({part.source for part in parts}) < 2:
        return list(parts)
    sums = {part: sums_of(part, rules) for part in parts}
    skipped: dict[Source, list[NightPart]] = {}
    # The largest first, so that a season's sums are gone before the weeks are looked at.
    for part in sorted(totals, key=_points)[::-1]:
        nights = by_night({p: s for p, s in sums.items() if p.source is not part.source})
        fits = [Fit(part, found, rules, what) for what, found in _candidates(part, nights)]
        best = min(fits, key=lambda fit: (len(fit.misfits), not fit.is_near), default=None)
        if best and not best.misfits:
            skipped.setdefault(part.source, []).append(part)
            del sums[part]
        elif part.called.date is None and any(
            other.records.lost_rows for other in parts if not other.is_totals
        ):
            problems.append(_cannot_tell(part))
            del sums[part]
        elif night := _night_it_completes(part, nights, rules):
            part.called = night
        elif near := next((fit for fit in [best, *fits] if fit and fit.is_near), None):
            problems.append(near.disagreement())
            del sums[part]
    problems += [_skipped(source, same) for source, same in skipped.items()]
    problems += _in_doubt(list(sums), set(skipped))
    return list(sums)


def _points(part: NightPart) -> int:
    return sum(total.points or 0 for total in part.records.totals)


def _candidates(part: NightPart, nights: Mapping[NightName, Sums]) -> Iterator[tuple[str, Sums]]:
    """What it might sum up: a run of nights, or one night that may be its own."""
    points, date = _points(part), part.called.date
    players = [total.player for total in part.records.totals]
    earlier = {n: sums for n, sums in nights.items() if not (date and n.date and n.date > date)}
    # A few figures that bear their own date or week can agree with other nights by chance.
    is_named = bool(date or week_called(part.called.name))
    enough = len(players) >= (6 if part.source.layout == "grid" else 4)
    if points and (enough or not is_named):
        yield from _runs(list(earlier.values()), players, points, from_any=not is_named)
    for called, night in earlier.items() if points else ():
        if called != part.called and _may_be_the_same(part, called, enough):
            yield called.name, night
    own = nights.get(part.called, {})
    if part.source.layout == "grid" and all(
        (t.points,) == own.get(t.player, Sum()).nights for t in part.records.totals
    ):
        yield part.called.name, own


def _runs(
    nights: list[Sums], players: list[str], points: int, from_any: bool
) -> Iterator[tuple[str, Sums]]:
    """Sums over two or more nights in a row that come to about so many game points."""
    for start in range(len(nights) if from_any else 1):
        running = dict.fromkeys(players, Sum())
        for count, night in enumerate(nights[start:], 1):
            running = {p: s.plus(night[p]) if p in night else s for p, s in running.items()}
            so_far = sum(sum(figures.nights) for figures in running.values())
            if start and so_far > points:
                break
            if count > 1 and (so_far == points if start else 2 * so_far >= points):
                yield counted(count, "other night"), running


def _may_be_the_same(part: NightPart, other: NightName, enough: bool) -> bool:
    """Whether a part with another name or date could still be telling of that night."""
    if part.called.date and other.date:
        return enough and part.by not in (By.CELL, By.TAB)
    return not (week_called(part.called.name) and week_called(other.name))


def _night_it_completes(
    part: NightPart, nights: Mapping[NightName, Sums], rules: Rules
) -> NightName | None:
    """Undated totals of a whole room, which agree with the few games that were typed."""
    totals = {total.player: total for total in part.records.totals}
    for called, night in nights.items() if part.called.date is None else ():
        if 1 < len(night) < len(totals) and night.keys() <= totals.keys():
            agreed = [agreements(totals[player], sums, rules) for player, sums in night.items()]
            if all(len(each) == 3 and all(each) for each in agreed):
                return called
    return None


def _in_doubt(parts: list[NightPart], partly_skipped: set[Source]) -> Iterator[Problem]:
    """Undated figures that match nothing do count, but not in silence where they might not."""
    dated = {part.source.file for part in parts if part.called.date and not part.is_totals}
    of_games = any(part.called.date or not part.is_totals for part in parts)
    named = Counter(part.called for part in parts)
    doubtful: dict[Source, list[str]] = {}
    for part in parts:
        if part.is_totals and part.called.date is None and named[part.called] == 1:
            beside = part.source.file in dated or part.source in partly_skipped
            if beside or (of_games and part.by is By.NOTHING and not week_called(part.called.name)):
                doubtful.setdefault(part.source, []).append(part.called.name)
    for source, names in doubtful.items():
        found = f"These undated figures match no other sheet, so they count as {listed(names)}."
        remedy = "If they only sum up other sheets, leave them out with --tab. If not, date them."
        yield warning("undated-totals", source.place(), found, remedy)


def _cannot_tell(part: NightPart) -> Problem:
    found = "Until the errors are mended, these figures cannot be told from a summary."
    return warning("undated-totals", part.source.place(), found, "They are left out for now.")


def _skipped(source: Source, parts: list[NightPart]) -> Problem:
    which = f" for {listed(sorted(p.called.name for p in parts))}" * (source.layout == "grid")
    found = f"The figures{which} match the other sheets, so they are skipped as your own summary."
    return warning("own-summary", source.place(), found, "If they are another night, date them.")
