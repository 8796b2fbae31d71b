"""Import: choosing a sheet, seeing it as it was read, answering its questions, and storing it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, request, url_for

from cribsheets.club.paths import INBOX
from cribsheets.desk.answers import GivenAnswer, answers_given
from cribsheets.desk.buttons import OutOfDate, button, changing_button, done, slip, typed
from cribsheets.desk.club_now import asking, files_mark, mark_as_drawn, the_club
from cribsheets.desk.columns import columns_as_read, columns_given
from cribsheets.desk.pages import render_screen
from cribsheets.desk.screens.evening import evenings_to_import
from cribsheets.desk.state import Shelf, this_desk
from cribsheets.desk.uploads import dropped, keep_dropped
from cribsheets.disk import digest_of
from cribsheets.importing.answers import Answers, answered
from cribsheets.importing.arrivals import Verdict
from cribsheets.importing.import_ import store_import
from cribsheets.importing.inbox import waiting
from cribsheets.importing.planning import ImportPlan, plan_import
from cribsheets.output.dates import night_title
from cribsheets.problems import Stop, errors_in, listed
from cribsheets.report.ranking_table import night_table
from cribsheets.report.sheet_picture import pictures, problems_on_no_sheet
from cribsheets.request import Request
from cribsheets.sheets.files.opening import sheet_files
from cribsheets.sheets.tables.headings import IGNORE

screen = Blueprint("importing", __name__, url_prefix="/import")

_MOST_NIGHTS_RANKED = 3
"""A whole season may come in at once. Only its last nights' rankings are shown."""
_MOST_OLD_SHEETS = 8
_GIVEN: Shelf[list[GivenAnswer]] = Shelf(room=20)


class SheetsInHand(NamedTuple):
    """What is being imported: a drop, a file in the club's folder, or else the whole inbox."""

    drop: str | None
    file: str | None

    @classmethod
    def named_in(cls, values: Mapping[str, str]) -> "SheetsInHand":
        return cls(values.get("drop") or None, values.get("file") or None)

    @property
    def named(self) -> tuple[Path, ...]:
        if self.drop:
            return tuple(dropped(self.drop))
        if self.file is None:
            return ()
        path = this_desk().folder / self.file
        if ".." in path.parts or not path.is_relative_to(this_desk().folder):
            raise slip("That sheet is not in the club’s folder.", "Drop it on the page instead.")
        return (path,)

    @property
    def is_in_the_inbox(self) -> bool:
        return all(path.parent == this_desk().folder / INBOX for path in self.named)

    @property
    def paths(self) -> list[Path]:
        """The files whose saving changes what the page should show."""
        return list(self.named) or _inbox()

    @property
    def key(self) -> tuple[object, ...]:
        """What its answers are kept under. A file that is dropped again keeps its answers."""
        return this_desk().folder, self.file, *(path.name for path in self.paths)

    @property
    def given(self) -> list[GivenAnswer]:
        return _GIVEN.get(self.key) or []

    @property
    def mark(self) -> str:
        """The same only while the club, the sheets and her answers all are."""
        facts = (mark_as_drawn(), files_mark(self.paths), self.given)
        return digest_of(facts)

    def address(self, endpoint: str = ".check") -> str:
        return url_for(endpoint, drop=self.drop, file=self.file)


@screen.get("")
def show() -> str:
    mark, club, problems = SheetsInHand(None, None).mark, the_club(), []
    try:
        new = waiting(club)
    except Stop as stop:
        new, problems = [], list(stop.problems)
    old = sorted(set(_inbox()) - set(new), key=lambda path: path.stat().st_mtime, reverse=True)
    return render_screen(
        "import",
        new=[path.name for path in new],
        old=[] if problems else [path.name for path in old[:_MOST_OLD_SHEETS]],
        inbox=INBOX,
        evenings=evenings_to_import(club),
        problems=problems,
        mark=mark,
    )


@screen.post("/drop")
@button
def drop() -> str:
    return SheetsInHand(keep_dropped(), None).address()


@screen.get("/check")
def check() -> str:
    sheets = SheetsInHand.named_in(request.args)
    mark = sheets.mark
    plan = plan_import(*_with_answers(sheets, sheets.given))
    # The plan's problems are the sheets' own, and the club's questions about them too.
    checked = replace(plan.checked, problems=list(plan.problems)) if plan.checked else None
    coming = [arrival for arrival in plan.arrivals if arrival.is_coming] if plan.is_ready else []
    tables = [
        (arrival.called, night_table(ranking))
        for arrival in coming[-_MOST_NIGHTS_RANKED:]
        if (ranking := plan.ranking_of(arrival))
    ]
    has_results = bool(plan.arrivals or plan.left_out)
    own = [] if sheets.drop else [path for path in plan.sheets if path.is_file()]
    return render_screen(
        "import-check",
        sheets=sheets,
        mark=mark,
        plan=plan,
        names=[path.name for path in plan.sheets or sheets.named],
        to_open={path.name: path.relative_to(plan.folder).as_posix() for path in own},
        errors=errors_in(plan.problems),
        can_be_marked_done=plan.log is not None and sheets.is_in_the_inbox and has_results,
        pictures=pictures(checked, plan.date_order) if checked else [],
        columns=columns_as_read(checked) if checked else [],
        not_read=IGNORE,
        elsewhere=problems_on_no_sheet(checked) if checked else plan.problems,
        changes=list(_what_will_change(plan)),
        rankings=tables,
    )


@screen.get("/mark")
def mark() -> dict[str, str]:
    return {"mark": SheetsInHand.named_in(request.args).mark}


@screen.post("/answer")
@button
def answer() -> str:
    sheets = _as_she_saw_them()
    given = [*sheets.given, *answers_given(), *columns_given()]
    _with_answers(sheets, given)  # An answer that cannot be used is refused, and not kept.
    _GIVEN.put(sheets.key, given)
    return sheets.address()


@screen.post("/forget")
@button
def forget_last_answer() -> str:
    sheets = _as_she_saw_them()
    _GIVEN.put(sheets.key, sheets.given[:-1])
    return sheets.address()


@screen.post("/store")
@changing_button
def store() -> str:
    sheets = _as_she_saw_them()
    plan = plan_import(*_with_answers(sheets, sheets.given))
    imported = store_import(plan, typed("token"))
    _GIVEN.take(sheets.key)
    nights = [night_title(a.called, plan.date_order) for a in plan.arrivals if a.is_coming]
    heading = f"Stored {listed(nights, most=3)}" if nights else "Noted"
    lines = [f"New members: {listed(plan.new_players, most=30)}."] if plan.new_players else []
    lines += imported.reports.prizes.sentences
    return done(url_for("home.show"), heading, lines, imported.reports.warnings)


def _inbox() -> list[Path]:
    inbox = this_desk().folder / INBOX
    return sheet_files([inbox], []) if inbox.is_dir() else []


def _as_she_saw_them() -> SheetsInHand:
    sheets = SheetsInHand.named_in(request.form)
    if typed("mark") != sheets.mark:
        raise OutOfDate("The sheet or the club")
    return sheets


def _with_answers(sheets: SheetsInHand, given: list[GivenAnswer]) -> tuple[Request, Answers]:
    asked, answers = replace(asking(), sheets=sheets.named), Answers()
    for problem, its_answer in given:
        asked, answers = answered(asked, answers, problem, its_answer)
    return asked, answers


def _what_will_change(plan: ImportPlan) -> Iterator[tuple[str, list[str]]]:
    """Each sentence, with any lines of detail that go under it."""

    def titles(verdict: Verdict) -> str:
        nights = [one.called for one in plan.arrivals if one.verdict is verdict]
        return listed(night_title(night, plan.date_order) for night in nights)

    if new := [one for one in plan.arrivals if one.verdict is Verdict.NEW]:
        yield f"{titles(Verdict.NEW)} will be added to season {new[0].season}.", []
    for one in plan.arrivals:
        title = night_title(one.called, plan.date_order)
        if one.verdict is Verdict.DIFFERS:
            yield f"The stored night of {title} will be replaced.", list(one.difference)
        if one.moved_from:
            yield f"{title} takes the place of {night_title(one.moved_from, plan.date_order)}.", []
    if had := titles(Verdict.HAD):
        yield f"The club already has {had}.", []
    if kept := titles(Verdict.KEPT):
        yield f"The club keeps {kept} as stored.", []
    if gone := titles(Verdict.GONE):
        yield f"Left out, as you moved or removed it: {gone}.", []
    if left_out := titles(Verdict.LEFT_OUT):
        yield f"Left out: {left_out}.", []
    if plan.left_out:
        yield f"Left out: {listed(path.name for path in plan.left_out)}.", []
    if plan.new_players:
        yield f"New members: {listed(plan.new_players, most=60)}.", []
    for alias, name in plan.aliases.items():
        yield f"From now on, {alias} means {name}.", []
