"""Listing a club's nights, and correcting, moving or removing one.

A correction goes through the checks that an import does. The sheet that the night came from is
compared with its own last import, so the correction stands when that sheet comes again.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cribsheets.checking import check_club
from cribsheets.club.folder import Club, opened
from cribsheets.club.night_names import date_of, given_night, same_session
from cribsheets.club.nights import (
    NightFiles,
    check_read,
    check_season,
    known_by,
    new_errors,
    night_files,
    read_season,
    read_stored,
    seasons_in_order,
)
from cribsheets.club.past import new_champions, season_for
from cribsheets.club.paths import need_club, season_words
from cribsheets.club.results import difference, in_words
from cribsheets.club.saving import save_change
from cribsheets.club.season_change import (
    NightToStore,
    SeasonChange,
    change_season,
    move_between,
    tables_in,
)
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import NightName, NightRecords
from cribsheets.core.names import name_key
from cribsheets.core.problems import NOWHERE, Problem, Stop, ToFill, blockers_in, error, other_job
from cribsheets.core.request import Request
from cribsheets.core.wording import listed, quoted
from cribsheets.importing.storing import proved_tables
from cribsheets.money.history import note_prizes
from cribsheets.pipeline import Checked, left_open
from cribsheets.report.refreshing import Done, problems_in, problems_since, refresh_reports


class CorrectionPlan(NamedTuple):
    """What her corrections would do to a night."""

    called: NightName
    checked: Checked
    """The season as it would stand, with the night's sheets, its errors and any new problems."""
    changes: Sequence[str]
    files: Mapping[str, bytes | None]
    """By path within the club. Empty while anything is left to settle."""


class StoredNight(NamedTuple):
    called: NightName
    files: Sequence[str]
    players: int | None
    """None for a night that cannot be read."""
    winners: Sequence[str]
    """Empty for a night that has errors."""


def list_nights(request: Request) -> tuple[list[StoredNight], list[Problem]]:
    """A season's nights in order, and its errors, which do not keep them from being listed."""
    with opened(need_club(request.club)) as club:
        name = club.find_season(request.season)
        files = night_files(club, name)
        checked = check_season(club, name, progress=request.progress)
    errors, season = blockers_in(checked.problems), checked.unchecked
    faulty = {problem.file for problem in errors}
    read = {night.called.name: night for night in season.nights}
    rows = []
    for called, paths in files.items():
        row = StoredNight(called, [path.name for path in paths], None, [])
        night = read.get(called.name)
        if night and faulty.isdisjoint(map(str, paths)):
            winners = [standing.name for standing in season.night_ranking(night).winners]
            row = row._replace(players=len(season.night_totals[night]), winners=winners)
        rows.append(row)
    return rows, [problem._replace(stops=False) for problem in errors]


def move_night(request: Request, typed_old: str, typed_new: str, keep_session: bool = True) -> Done:
    """Give a night another date or session, in the season of that date. Its picks go with it.

    With `keep_session`, a new date that is typed alone leaves the night its session.
    """
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        club = club.within(season)
        seasons = seasons_in_order(club, beside=season)
        order = request.decided.date_order or club.settings.date_order
        old = _night_called(typed_old, seasons[season], order, "night move", typed_new)
        tables = tables_in(seasons[season].pop(old))
        date, session = given_night(typed_new, order)
        is_renamed = date == old.date and not same_session(session, old.session)
        target = season if is_renamed else season_for(seasons, season, date)
        if date == old.date and target == season and not is_renamed:
            found = f"The night is {_in_full(old)} already."
            raise Stop(error("night-exists", NOWHERE, found, "Give it another date or session."))
        # A night that comes to a date with no session of its own is most likely a slip.
        there = [night for night in seasons[target] if night.date == date]
        if any(same_session(n.session, session) or not (session or is_renamed) for n in there):
            raise Stop(_taken(there, target, old, season))
        if keep_session and not is_renamed:
            session = session or old.session
        night = NightToStore(date, session, tables=tables)
        if target == season:
            changes = [change_season(club, season, [night._replace(was=old)])]
        else:
            changes = move_between(club, season, old, target, night)
        was, now = _in_full(old), _in_full(changes[-1].names[0])
        what = f"Move {was} to {now}"
        sentences = [f"Moved {was} to {now} in {season_words(target)}."]
        if target != season:
            what += f", in season {target}"
        elif is_renamed and session:
            what = f"Call the session of {was} {quoted(session)}"
            sentences = [f"The session of {was} is now called {quoted(session)}."]
        elif is_renamed:
            what = f"Take the session's name off {was}"
            sentences = [f"The session of {now} no longer has a name."]
        if changes[-1].picks is not None:
            sentences.append("The organizer's picks follow it.")
        warnings = _save(club, what, old, changes, request)
        return Done(sentences, refresh_reports(club.folder, request), warnings)


def remove_night(request: Request, typed: str) -> Done:
    """Take a night out of its season, with its picks."""
    with opened(need_club(request.club)) as club:
        season = club.find_season(request.season)
        club = club.within(season)
        order = request.decided.date_order or club.settings.date_order
        old = _night_called(typed, night_files(club, season), order, "night remove")
        change = change_season(club, season, [], [old])
        warnings = _save(club, f"Remove {old.name}", old, [change], request)
        sentence = f"Removed {old.name} from {season_words(season)}."
        return Done([sentence], refresh_reports(club.folder, request), warnings)


def remember_answers(request: Request) -> Done:
    """Have the club remember the request's answers, to questions about its stored nights."""
    with opened(need_club(request.club)) as club:
        club = club.within(club.find_season(request.season))
        if files := club.remembering(club.memory | request.decided):
            save_change(club.folder, "Remember an answer", files)
        sentences = ["Noted.", "You will not be asked that again."]
        return Done(sentences, refresh_reports(club.folder, request))


def _save(
    club: Club, what: str, old: NightName, changes: Sequence[SeasonChange], request: Request
) -> list[Problem]:
    """Move or remove a night, and return the problems that this brings.

    The night starts in the first change's season, and ends in the last one's.
    """
    seasons = [change.season for change in changes]
    paths = night_files(club, seasons[0])[old]
    after = {}
    # Within the current season no title is at stake, and any error was there before.
    for change in changes if seasons != [club.find_season()] else ():
        stored, files = read_season(club, change.season), dict.fromkeys(change.names, paths)
        typed = read_stored(club, files, stored.rules)
        changed = stored.changed({**change.becomes, old: None}, files, typed, change.picks)
        after[change.season] = checked = left_open(check_read(club, changed))
        is_another = change.season != seasons[0]
        if is_another and (errors := new_errors(left_open(check_read(club, stored)), checked)):
            found = f"The night cannot go into season {change.season}. {errors[0].found}"
            remedy = "Check the date, and its year. If they are right, mend the night first."
            raise Stop(error("date-in-another-season", NOWHERE, found, remedy))
    request.decided.must_accept(*new_champions(club, after))
    to_save = {path: data for change in changes for path, data in change.to_save(club, {}).items()}
    to_save |= club.remembering(changes[-1].memory)
    had = problems_in(club.folder, seasons)
    save_change(club.folder, what, to_save)
    return problems_since(had, club.folder, seasons)


def _in_full(night: NightName) -> str:
    return f"{night.date} {night.session}".strip()


def _night_called(
    typed: str, files: NightFiles, order: str | None, job: str, *others: str
) -> NightName:
    """The stored night that is meant. It goes by the files' names, so it finds a broken one too."""
    if name_key(typed) == "last" and files:
        return list(files)[-1]
    date, session = given_night(typed, order)
    on_date = [night for night in files if night.date == date]
    named = [night for night in on_date if same_session(night.session, session)]
    fitting = named if named or session else on_date
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        found = f"There are {len(fitting)} nights on {date}."
        answers = [other_job(f"It is {n.name}", job, n.name, *others) for n in fitting]
        raise Stop(error("which-night", NOWHERE, found, "Name the session too.", *answers))
    names = listed((night.name for night in files), most=40, last="or")
    remedy = f"Choose {names}." if files else "The season has no nights yet."
    raise Stop(error("no-such-night", NOWHERE, f"There is no night {quoted(typed)}.", remedy))


def _taken(there: Sequence[NightName], target: str, old: NightName, season: str) -> Problem:
    """The error for moving a night of `season` onto these nights of `target`."""
    date = there[0].date
    found = f"Season {target} already has {listed(map(_in_full, there))}."
    remedy = (
        "If the two are one night, remove this one, give all its rows the other's date in your "
        "sheet, and import the sheet in place of the stored night."
    )
    as_a_session = (old.name, ToFill(f"{date} NAME"))
    answers = (
        other_job(f"Remove {old.name}", "night remove", old.name, season=season),
        other_job("It is another session of that day", "night move", *as_a_session, season=season),
    )
    if target != season:
        return error("date-in-another-season", NOWHERE, found, remedy, *answers)
    return error("night-exists", NOWHERE, found, remedy, *answers)


def plan_correction(request: Request) -> CorrectionPlan:
    """The plan for the request's night and corrections. Nothing is changed."""
    with opened(need_club(request.club)) as club:
        return _correction(club, request)


def store_correction(request: Request) -> Done:
    """Store the request's night as she has corrected it, or stop with what is left to settle."""
    with opened(need_club(request.club)) as club:
        plan = _correction(club, request)
        if blockers := plan.checked.blockers():
            raise Stop(*blockers)
        if not plan.files:
            return Done(["Nothing was changed."], offers_undo=False)
        note_prizes(club, club.find_season(request.season))
        save_change(club.folder, f"Correct {plan.called.name}", plan.files)
        sentences = [f"Corrected {plan.called.name}.", *plan.changes]
        return Done(sentences, refresh_reports(club.folder, request))


def _correction(club: Club, request: Request) -> CorrectionPlan:
    season, given = club.find_season(request.season), request.decided
    club, stored = club.within(season), read_season(club, season)
    called = next((night for night in stored.files if night.name == request.night), None)
    if called is None:
        found = f"There is no night {quoted(request.night or '')}."
        raise Stop(error("no-such-night", NOWHERE, found, "Choose one of the season's nights."))

    told = replace(club, memory=club.memory | Decisions(answers=given.answers))
    files = {called: stored.files[called]}
    typed = read_stored(told, files, stored.rules, correct=given.correct)
    asked = Request(season=season, decided=given, progress=request.progress)
    after = check_club(club, asked, as_if=stored.changed({called: None}, files, typed, None))
    had = set(map(known_by, check_club(club, asked, as_if=stored).problems))
    own = set(map(str, files[called]))
    problems = [
        *(p for p in after.problems if known_by(p) not in had or _is_an_error_in(p, own)),
        *(one for one in new_champions(club, {season: after}) if not given.accepts(one)),
    ]
    problems = list(map(_with_lasting_answers, problems))
    checked = Checked(problems, after.unchecked, typed.sheets, corrected=typed.corrected)
    if blockers_in(problems) or not typed.corrected.applied:
        return CorrectionPlan(called, checked, [], {})

    night = after.unchecked.find(called.name)
    change = change_season(told, season, [NightToStore(date_of(called), called.session, called)])
    to_save = change.to_save(club, proved_tables([night], told, stored.rules))
    memory = change.memory | Decisions(accepted=given.to_remember(after.settled))
    if to_save:
        to_save |= club.remembering(memory)
    before = stored.typed.nights.get(called, NightRecords())
    changes = [(called.name, *one) for one in difference(before, typed.nights[called])]
    return CorrectionPlan(called, checked, list(in_words(changes)), to_save)


def _is_an_error_in(problem: Problem, files: set[str]) -> bool:
    return problem.outcome == "error" and problem.file in files


def _with_lasting_answers(problem: Problem) -> Problem:
    """The problem, less any answer that is about how a sheet is read, or under which rules."""
    lasting = (
        a for a in problem.answers if a.job or dict(a.choices).keys() <= {"accept", "answer"}
    )
    return problem._replace(answers=tuple(lasting))
