"""Reading an import's sheets, and settling the date of each night in them."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from cribsheets.club.folder import Club
from cribsheets.club.in_force import in_force_at
from cribsheets.club.results import has_results, sources_of
from cribsheets.importing.arrivals import Arrival, Holdings, Verdict
from cribsheets.importing.inbox import Batch
from cribsheets.members.newcomers import names_in, nobody_called
from cribsheets.model import Night
from cribsheets.names import name_key
from cribsheets.pipeline import Checked, check_sheets
from cribsheets.problems import Place, Problem, Stop, error, quoted, warning
from cribsheets.report.checking import check, chosen_night, read_options
from cribsheets.request import Request


@dataclass(frozen=True)
class Reading:
    arrivals: Sequence[Arrival]
    wanted: Sequence[Arrival]
    """All of them, or the one that --night names."""
    partly_read: Collection[Path]
    """Sheets with tabs that --tab left out, and that may hold other nights."""
    warnings: Sequence[Problem]


def read_batch(
    batch: Batch,
    holdings: Holdings,
    request: Request,
    dates: Mapping[str, datetime.date],
) -> Reading:
    in_force = in_force_at(holdings.club, request)
    options, roster = read_options(request, in_force), holdings.club.roster

    def read(date: datetime.date | None, tabs: tuple[str, ...] = options.tabs) -> Checked:
        chosen = replace(options, date=date, tabs=tabs)
        return check_sheets(batch.sheets, in_force.rules, chosen, roster, (), request.progress)

    # With --night, --date belongs to that one night, and not to every undated sheet.
    date = None if request.night else options.date
    checked = read(date)
    name = _undated_night(checked, request.night)
    if date != options.date and name is None:
        checked = read(date := options.date)
    elif name and options.date:
        dates = {**dates, name: options.date}
    season = checked.season()
    nights = [night for night in season.nights if batch.brings(night)]
    arrivals = _judged([n for n in nights if has_results(n.records)], holdings, dates, date)
    unplayed = [_unplayed(night) for night in nights if not has_results(night.records)]
    wanted = arrivals
    if request.night:
        night = chosen_night(season, request, in_force)
        wanted = [arrival for arrival in arrivals if arrival.night is night]
    partly = _partly_read(batch, checked, read(date, ())) if options.tabs else []
    again = [_read_again(path) for path in partly if not request.sheets]
    # Alike names are the roster's business here, and get a question or a warning of their own.
    others = [problem for problem in checked.problems if problem.code != "similar-names"]
    return Reading(arrivals, wanted, partly, [*others, *unplayed, *again])


def must_be_known(names: Iterable[str], club: Club, batch: Batch, request: Request) -> None:
    """--same must lead to a player on the roster or in these sheets, or a slip would make one."""
    if strangers := [name for name in names if not club.players.find(name)]:
        in_force = in_force_at(club, request)
        season = check(replace(request, sheets=tuple(batch.sheets)), in_force).season()
        typed = {name_key(name) for night in season.nights for name in names_in(night)}
        for name in strangers:
            if name_key(name) not in typed:
                raise nobody_called(name, club.players)


def _undated_night(checked: Checked, wanted: str | None) -> str | None:
    names = [night.called.name for night in checked.unchecked.nights if not night.called.date]
    return next((name for name in names if wanted and name_key(name) == name_key(wanted)), None)


def _judged(
    nights: Sequence[Night],
    holdings: Holdings,
    dates: Mapping[str, datetime.date],
    spare: datetime.date | None,
) -> list[Arrival]:
    """A --date that no sheet could take goes to the only night that still needs one."""
    arrivals = [holdings.judge(n, n.called.date or dates.get(n.called.name)) for n in nights]
    undated = [at for at, arrival in enumerate(arrivals) if arrival.verdict is Verdict.UNDATED]
    if spare and len(undated) == 1 and all(arrival.date != spare for arrival in arrivals):
        arrivals[undated[0]] = holdings.judge(nights[undated[0]], spare)
    first: dict[datetime.date, Arrival] = {}
    for arrival in arrivals:
        if arrival.date and (other := first.setdefault(arrival.date, arrival)) is not arrival:
            names = " and ".join(quoted(a.night.called.name) for a in (other, arrival))
            found = f"{names} would both be {arrival.date}, and a club holds one night a date."
            remedy = "If they are two nights, give each its date. If one, put that date on both."
            raise Stop(error("one-night-a-date", arrival.place, found, remedy))
    return sorted(arrivals, key=lambda arrival: arrival.date or datetime.date.max)


def _partly_read(batch: Batch, chosen: Checked, whole: Checked) -> list[Path]:
    def tabs(checked: Checked) -> set[tuple[str | None, str | None]]:
        nights = checked.unchecked.nights
        return {(s.file, s.tab) for night in nights for s in sources_of(night.records)}

    left_out = tabs(whole) | {problem.place[:2] for problem in whole.blockers()}
    files = {Path(file) for file, _ in left_out - tabs(chosen) if file}
    return [path for path in batch.fresh if path in files]


def _unplayed(night: Night) -> Problem:
    found = f"{night.called.name} has no results yet, so it is not stored."
    remedy = "Type the scores, and import it again."
    return warning("not-played", sources_of(night.records)[0].place(), found, remedy)


def _read_again(sheet: Path) -> Problem:
    found = "Some of this sheet's tabs were left out, so the next import will read it again."
    remedy = "If you do not want them, move the sheet out of the inbox."
    return warning("tabs-left-out", Place(str(sheet)), found, remedy)
