"""What an import must ask before it can store its nights, and the changes that it shows."""

import datetime
from collections.abc import Sequence
from pathlib import Path

from cribsheets.checks.gathered import leaving_out
from cribsheets.checks.twice import REPEATED_NIGHT, are_alike, summary_of
from cribsheets.club.in_force import in_force_for
from cribsheets.club.night_names import date_of, given_night, same_session
from cribsheets.club.past import mid_season, season_for
from cribsheets.club.results import (
    Fact,
    difference,
    facts,
    in_words,
    place_of,
    results_of,
    sources_of,
)
from cribsheets.core.model import Night, NightName, NightRecords
from cribsheets.core.problems import (
    Answer,
    Choice,
    Place,
    Problem,
    ToFill,
    answer,
    question,
    remark,
)
from cribsheets.core.request import Request
from cribsheets.core.wording import counted, listed, quoted
from cribsheets.importing.last_import import DroppedNight
from cribsheets.importing.matching import SheetNight, Status
from cribsheets.importing.stored_nights import StoredNights
from cribsheets.sheets.dates import whole_date

_MOST_LINES = 40
_FEW = 4
"""One result in so many may be the same by chance."""
_A_NIGHT_MORE = 1.5
"""A night that grows to so many times its size may have gained another night's rows."""


def answered(request: Request, given: Answer) -> Request:
    """The request with an answer whose blanks are filled. It stops if a date there is none."""
    for name, choice in given.choices:
        if name in ("date", "night_is"):
            typed = choice[1] if isinstance(choice, tuple) else str(choice)
            given_night(typed, in_force_for(request).date_order)
    return request.answered(given)


def where_it_goes(
    night: SheetNight, stored: StoredNights, order: str | None, is_alone: bool
) -> Problem | None:
    """The question of which night this is, if that is not known."""
    if night.status is Status.UNDATED:
        return _undated(night, stored, order, is_alone)
    if night.status is Status.WHICH_SESSION:
        return _which_session(night, stored)
    return _elsewhere(night, stored) if night.status is Status.ELSEWHERE else None


def unplayed(night: Night) -> Problem:
    found = f"{night.called.name} has no results yet, so it is not stored."
    remedy = "Type the scores, and import it again."
    return remark("not-played", place_of(night.records), found, remedy)


def as_summary(night: SheetNight, stored: StoredNights) -> Problem | None:
    """The question of whether a table only sums up the stored nights, whatever its date.

    It is for a table that the club's check cannot see beside them: one that has no date, or the
    date of a night that it sums and would replace.
    """
    records = night.night.records
    if night.status is Status.NEW or not records.is_only_totals or not stored.nights:
        return None
    summary = summary_of(records, stored.nights, stored.rules)
    # Totals that are like one night's are a correction of it, or that night under another date.
    if summary is None or (len(summary.of) == 1 and (night.date or not summary.is_exact)):
        return None
    asked = summary._replace(night=night.night.called).question()
    return asked._replace(answers=(_leaving_out(night), *asked.answers))


def changes(
    sheet_nights: Sequence[SheetNight], dropped: Sequence[DroppedNight], stored: StoredNights
) -> list[str]:
    """A line for each thing that would be added, changed, moved or removed in the stored nights."""
    lines = []
    rows: list[tuple[str, str, Fact, Fact | None]] = []
    for one in (one for one in sheet_nights if one.status in (Status.DIFFERS, Status.ELSEWHERE)):
        name, had = one.called.name, stored.records(one.stored)
        if one.moved_from:
            lines.append(f"Moved: the night of {one.moved_from.name}, to {name}")
        if had:
            rows += [(name, *change) for change in difference(had, one.records)]
        elif one.stored:
            lines.append(f"Changed: all of {name}, which is stored with errors or with no games")
        elif one.earlier:
            lines.append(f"Added: {name}, which you had removed from the club")
    for gone in dropped:
        had = stored.nights[gone.stored]
        if gone.is_moved:
            rows += [(gone.stored.name, *change) for change in difference(had, gone.rest)]
        else:
            lines.append(f"Removed: the night of {gone.stored.name}")
    return [*lines, *in_words(rows)]


def _only_brings_more_forward(one: SheetNight, stored: StoredNights) -> bool:
    """Whether it only adds latecomers to what the season began with."""
    had = stored.records(one.stored) if one.is_brought_forward else None
    return had is not None and not one.moved_from and facts(had) <= facts(one.records)


def bring_over(
    sheet_nights: Sequence[SheetNight], dropped: Sequence[DroppedNight], stored: StoredNights
) -> Problem | None:
    """The one question about all that the sheets would change in the stored nights."""
    differing = [one for one in sheet_nights if one.status is Status.DIFFERS]
    differing = [one for one in differing if not _only_brings_more_forward(one, stored)]
    moved = [gone.stored.name for gone in dropped if gone.is_moved]
    names = [*((one.stored or one.called).name for one in differing), *moved]
    if not names:
        return None
    first = differing[0] if differing else next(one for one in sheet_nights if one.is_coming)
    start = "This has changed since the sheet was last imported."
    remedy = ""
    strangers = [one for one in differing if not one.earlier]
    if differing and all(one.is_brought_forward for one in differing):
        start = "This changes what was brought forward."
    elif strangers:
        start = f"The club already has {listed(names)}, and this sheet differs."
        remedy = "If the sheet is only part of the night, import the other sheets with it."
    new = [one.called.name for one in sheet_nights if one.status is Status.NEW]
    lines = [f"Added: {listed(new)}"] if new else []
    lines += changes(sheet_nights, [gone for gone in dropped if gone.is_moved], stored)
    if left := [gone.stored.name for gone in dropped if not gone.is_moved]:
        lines.insert(0, f"No longer in the sheet, which is a question of its own: {listed(left)}")
    keep = Answer(f"Keep {listed(names, 3)} as stored", tuple(("keep", name) for name in names))
    answers = [answer("Bring the changes over", replace=True), keep]
    answers += [answer(f"Keep just {name} as stored", keep=name) for name in names if names[1:]]
    for one in (own for own in differing if not own.records.is_several_nights):
        session = one.night.called.session
        if one.moved_from:
            dates = " and ".join(sorted((one.moved_from.name, one.called.name)))
            both: dict[str, Choice] = {
                "accept": (REPEATED_NIGHT, dates),
                "keep": one.moved_from.name,
            }
            answers.append(Answer(f"{dates} are two nights", tuple(both.items())))
        elif one in strangers and one.stored and not (session and one.stored.session):
            answers.append(_another_session(one, session))
        had, own = (
            results_of(stored.records(one.stored) or NightRecords()),
            results_of(one.night.records),
        )
        if had and (own & had).total() < own.total() // _FEW:  # Hardly any is in common.
            its_date = (one.own_name, ToFill("YYYY-MM-DD"))
            which = one.own_name if differing[1:] else "It"
            answers.insert(
                0, answer(f"{which} is another night, with the wrong date", night_is=its_date)
            )
            if session and (named := _another_session(one, session)) in answers:
                answers.remove(named)
                answers.insert(0, named)  # The sheet says so itself.
        elif had and own.total() >= _A_NIGHT_MORE * had.total():
            start += f" {one.called.name} would go from {had.total()} results to {own.total()}."
            remedy = "If the added rows are another night's, correct their date in the sheet."
    found = "\n".join([start, *_shortened(lines)])
    return question("night-differs", first.place, found, remedy, *answers, right=None)


def _shortened(lines: list[str]) -> list[str]:
    rest = len(lines) - _MOST_LINES
    return lines if rest <= 0 else [*lines[:_MOST_LINES], f"... and {counted(rest, 'more line')}"]


def has_left(gone: DroppedNight) -> Problem:
    """The question about a whole night that is no longer in its sheet."""
    name, file = gone.stored.name, gone.file
    whose = "this sheet's part of it" if gone.rest.every_record() else "it"
    return question(
        "night-left",
        Place(str(file)),
        f"The night of {name} came from this sheet, and is no longer in it.",
        "",
        answer("Keep it in the club", keep=name),
        answer(f"Remove {whose} from the club", remove=name),
        right=None,
    )


def as_she_left_it(night: SheetNight) -> Problem:
    """The remark on a night that she has changed or removed in the club, with the way back."""
    did = "removed it from" if night.status is Status.GONE else "kept other results for it in"
    found = f"{night.called.name} is not taken from this sheet, as you {did} the club."
    whole = answer("Take the sheet's night all the same", night=night.own_name, replace=True)
    return remark("night-differs", night.place, found, "", whole)


def for_an_import(problem: Problem, coming: Sequence[SheetNight], stored: StoredNights) -> Problem:
    """A question of the club's check, with the answers that it has before the night is stored."""
    # A stored night is read by the club's own rules, whatever options an import has.
    answers = [one for one in problem.answers if not one.job and "rules" not in dict(one.choices)]
    nights = (problem.about or "").split(" and ")
    night = next((one for one in coming if one.called.name in nights), None)
    if night is None:
        is_of_the_sheets = any(problem.file == one.place.file for one in coming)
        return problem._replace(answers=tuple(answers)) if is_of_the_sheets else problem
    if old := repeated_by(problem, coming, stored):
        wrong = "session" if old.date == night.date else "date"
        label = f"It is one night, and {old.name} was the wrong {wrong}"
        is_alone = len(coming) == 1
        first = [answer(label, moved=True) if is_alone else answer(label, remove=old.name)]
        if old.date != night.date:
            first.append(_it_is(f"It is one night, and this sheet corrects {old.name}", night, old))
        return problem._replace(place=night.place, answers=(*first, *answers))
    if problem.code == "summary-night":
        answers.insert(0, _leaving_out(night))
    elif any(one.job == "night move" for one in problem.answers):
        others = {**stored.seasons, stored.season: {}}
        earlier = season_for(others, stored.season, date_of(night.called))
        answers.insert(0, _in_season(f"It belongs to season {earlier}", night, earlier))
    found = problem.found.replace("but counts", "but would count")
    return problem._replace(found=found, answers=tuple(answers))


def repeated_by(
    problem: Problem, coming: Sequence[SheetNight], stored: StoredNights
) -> NightName | None:
    """The stored night, if a problem is that one of the nights coming in repeats it."""
    names = set((problem.about or "").split(" and ")) - {one.called.name for one in coming}
    if problem.code != REPEATED_NIGHT or len(names) != 1:
        return None
    # A session that joins its date may have changed what it is called.
    day, _, session = names.pop().partition(" ")
    nights = [night for night in stored.seasons[stored.season] if night.day == day]
    return next((n for n in nights if not nights[1:] or same_session(n.session, session)), None)


def _leaving_out(night: SheetNight) -> Answer:
    return leaving_out(sources_of(night.night.records)[0])


def _it_is(label: str, night: SheetNight, stored: NightName) -> Answer:
    return answer(label, night_is=(night.own_name, stored.name))


def _in_season(label: str, night: SheetNight, season: str) -> Answer:
    """The answer that imports one night, and only that, into another season."""
    return answer(label, season=season, night=night.own_name)


def _undated(night: SheetNight, stored: StoredNights, order: str | None, is_alone: bool) -> Problem:
    name, records = night.own_name, night.night.records
    found = f"The night {quoted(name)} has no full date, and a club files its nights by date."
    likely = [NightName.on(date) for date in _likely_dates(name, stored, order)]
    answers = [_it_is(f"It is {day.title}", night, day) for day in likely]
    alike = [one for one, own in stored.nights.items() if are_alike(records, own, stored.rules)]
    for like in alike[-1:]:
        found += f" Most of its results are those of {like.name}."
        answers.append(_it_is(f"It corrects {like.name}", night, like))
    blank = ToFill("YYYY-MM-DD")
    # A night that is named for its tab or its column is likely to have others beside it.
    is_the_file = name == Path(night.place.file or "").stem
    answers.append(
        answer("Give it a date", date=blank)
        if is_the_file and is_alone
        else answer("Give it a date", night_is=(name, blank))
    )
    remedy = "Type the date in the sheet or its name."
    return question("undated-night", night.place, found, remedy, *answers, right=None)


def _likely_dates(name: str, stored: StoredNights, order: str | None) -> list[datetime.date]:
    """What a day and month with no year would be in this season."""
    written = whole_date(name)
    if written is None:
        return []
    middle = mid_season(stored.club, stored.season) or datetime.date.today()
    nearest = []
    for way in [order] if order else ["dmy", "mdy"]:
        years = range(middle.year - 1, middle.year + 2)
        readings = [written._replace(year=year).readings() for year in years]
        if dates := [reading[way] for reading in readings if way in reading]:
            nearest.append(min(dates, key=lambda date: abs(date - middle)))
    return list(dict.fromkeys(nearest))


def _which_session(night: SheetNight, stored: StoredNights) -> Problem:
    _, nights = stored.on(date_of(night.called))
    found = f"The club has {listed(n.name for n in nights)}, and this sheet names no session."
    answers = [_it_is(f"It corrects {one.name}", night, one) for one in nights]
    answers.append(_another_session(night, ""))
    remedy = "Check the date, or type the session in the sheet or its name."
    return question("which-session", night.place, found, remedy, *answers, right=None)


def _another_session(night: SheetNight, session: str) -> Answer:
    day = f"{night.date} {session}" if session else ToFill(f"{night.date} NAME")
    label = f"It is another session of {night.date}"
    return answer(label, night_is=(night.own_name, day))


def _elsewhere(night: SheetNight, stored: StoredNights) -> Problem:
    start = f"Season {night.season} holds another night on {night.date}."
    found = "\n".join([start, *_shortened(changes([night], [], stored))])
    answers = [_in_season(f"It belongs to season {night.season}", night, night.season)]
    if night.stored:
        corrects = (*answers[0].choices, ("replace", True))
        answers = [Answer(f"It corrects season {night.season}", corrects)]
        answers.append(answer(f"Leave season {night.season} as it is", keep=night.stored.name))
    remedy = "Check the date, and its year."
    return question("date-in-another-season", night.place, found, remedy, *answers, right=None)
