"""Importing sheets into a club: all of their nights, or none."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from cribsheets.club.change import commit, next_number
from cribsheets.club.folder import Club, opened
from cribsheets.club.paths import PLAYERS, in_season, need_club
from cribsheets.club.roster import PlayerList
from cribsheets.club.sheet_log import SHEET_LOG, log_bytes
from cribsheets.disk import write_files
from cribsheets.importing.arrivals import Arrival, Holdings, Verdict, cautions
from cribsheets.importing.inbox import Batch, gather
from cribsheets.importing.reading import Reading, must_be_known, read_batch
from cribsheets.importing.storing import files_for
from cribsheets.members.newcomers import Doubt, lookalikes, names_in, welcome, with_aliases
from cribsheets.names import alphabetical
from cribsheets.problems import Problem, Stop, counted, listed
from cribsheets.report.refreshing import Done, with_fresh_reports
from cribsheets.request import Request


@dataclass(frozen=True)
class Answers:
    """What the secretary has said, by option or when asked."""

    replace_all: bool = False
    new: tuple[str, ...] = ()
    same: Mapping[str, str] = field(default_factory=dict)
    dates: Mapping[str, datetime.date] = field(default_factory=dict)
    """For undated nights, by name."""
    replace: frozenset[datetime.date | None] = frozenset()
    keep: frozenset[datetime.date | None] = frozenset()
    """Nights that differ, and that stay as stored while the rest come in."""

    def allow(self, arrival: Arrival) -> bool:
        if arrival.verdict is Verdict.DIFFERS:
            return self.replace_all or arrival.date in self.replace
        return arrival.verdict in (Verdict.NEW, Verdict.HAD)


class Unanswered(Stop):
    """The sheets are sound, but the secretary has something to decide."""

    def __init__(
        self,
        doubts: Sequence[Doubt],
        refused: Sequence[Arrival],
        warnings: Sequence[Problem],
        coming: int,
    ) -> None:
        problems = [doubt.problem for doubt in doubts] + [night.problem for night in refused]
        super().__init__(*warnings, *filter(None, problems))
        self.doubts, self.refused, self.coming = doubts, refused, coming


def import_sheets(request: Request, answers: Answers) -> Done:
    with opened(need_club(request.club)) as club:
        batch = gather(club, request.sheets)
        if batch.fresh:
            done = _import(club, batch, request, answers)
        elif batch.passed_over:
            done = Done([*_passed_over(batch), "Nothing new to import."], batch.warnings)
        else:
            done = Done([f"There are no sheets in {club.inbox.resolve()}"], batch.warnings)
        return with_fresh_reports(done, club.folder, request)


def _import(club: Club, batch: Batch, request: Request, answers: Answers) -> Done:
    must_be_known(answers.same.values(), club, batch, request)
    before = club.players
    club = replace(club, players=with_aliases(before, answers.same))
    holdings = Holdings(club, club.find_season(request.season))
    reading = read_batch(batch, holdings, request, answers.dates)
    coming = [
        a for a in reading.wanted if a.verdict is not Verdict.HAD and a.date not in answers.keep
    ]
    players, doubts = welcome(club.players, [arrival.night for arrival in coming], answers.new)
    refused = [arrival for arrival in coming if not answers.allow(arrival)]
    warnings = [*batch.warnings, *reading.warnings]
    if doubts or refused:
        raise Unanswered(doubts, refused, warnings, len(coming))
    taken = {arrival.date: arrival for arrival in coming if arrival.date}
    request.progress("Storing")
    files = _files(replace(club, players=players), holdings, taken)
    if players != before:
        files[PLAYERS] = players.to_bytes()
    _store(club, files, _described(taken), batch, reading)
    lines = [*_passed_over(batch), *_nights(reading.wanted, answers), *_names(before, players)]
    new = [member.name for member in players.members if not before.find(member.name)]
    warnings += [*lookalikes(new, players, answers.new), *cautions(taken, holdings)]
    return Done(lines if files else [*lines, "Nothing new to import."], warnings)


def _files(
    club: Club, holdings: Holdings, taken: Mapping[datetime.date, Arrival]
) -> dict[str, bytes | None]:
    """The nights' new files, and None for any old one that they leave over."""
    old = [path.name for date in taken for path in holdings.files.get(date, ())]
    nights = {date: arrival.night.records for date, arrival in taken.items()}
    files = {**dict.fromkeys(old), **files_for(nights, club, club.rules(holdings.season))}
    return {in_season(holdings.season, name): data for name, data in files.items()}


def _store(
    club: Club, files: Mapping[str, bytes | None], what: str, batch: Batch, reading: Reading
) -> None:
    stored = [*reading.wanted, *(a for a in reading.arrivals if a.verdict is Verdict.HAD)]
    change = next_number(club.folder) - (0 if files else 1)
    log = batch.log_after(club, reading.arrivals, stored, reading.partly_read, change)
    if files:
        commit(club.folder, what, {**files, SHEET_LOG: log_bytes(log)})
    elif log != batch.log:
        # The club itself has not changed, so this is no step for undo to take back.
        write_files({club.folder / SHEET_LOG: log_bytes(log)})


def _described(taken: Mapping[datetime.date, Arrival]) -> str:
    steps = {"Import": Verdict.NEW, "Replace": Verdict.DIFFERS}
    dates = {verb: [d for d in taken if taken[d].verdict is kind] for verb, kind in steps.items()}
    done = [f"{verb} {listed(some, most=4)}" for verb, some in dates.items() if some]
    return "; ".join(done) or "Remember another spelling of a name"


def _passed_over(batch: Batch) -> list[str]:
    names = listed((path.name for path in batch.passed_over), most=3)
    return [f"Passed over, as imported before: {names}."] if names else []


def _nights(arrivals: Sequence[Arrival], answers: Answers) -> Iterator[str]:
    if had := [arrival.date for arrival in arrivals if arrival.verdict is Verdict.HAD]:
        yield f"Already had {listed(had)}."
    for arrival in arrivals:
        players = counted(len(names_in(arrival.night)), "player")
        if arrival.verdict is Verdict.NEW:
            yield f"Added {arrival.date} to season {arrival.season}: {players}."
        elif arrival.date in answers.keep:
            yield f"Kept {arrival.date} as stored. Correct the sheet, or you may be asked again."
        elif arrival.verdict is Verdict.DIFFERS:
            yield f"Replaced {arrival.date} in season {arrival.season}: {players}."
            yield from (f"  {line}" for line in arrival.difference)


def _names(before: PlayerList, after: PlayerList) -> Iterator[str]:
    if new := sorted((m.name for m in after.members if not before.find(m.name)), key=alphabetical):
        yield f"New {'player' if len(new) == 1 else 'players'}: {listed(new, most=60)}."
    for member in after.members:
        for alias in member.aliases:
            if not before.find(alias):
                yield f"From now on, {alias} means {member.name}."
