"""Import: choosing a sheet, seeing it as it was read, answering its questions, and storing it.

She can also say what a heading, a row, a caption or a tab is, by clicking it in its picture,
and correct a result there.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from cribsheets.checks.corrected import Corrected
from cribsheets.club.paths import INBOX, event_in, season_words
from cribsheets.core.disk import DESKS_SHEET, digest_of
from cribsheets.core.problems import Problem, Stop, answer, blockers_in
from cribsheets.core.request import Request
from cribsheets.core.wording import capitalized, listed, quoted
from cribsheets.desk.answers import GIVEN, UNASKED, GivenAnswer
from cribsheets.desk.buttons import (
    Notice,
    OutOfDate,
    button,
    changing_button,
    show_done,
    slip,
    typed,
    with_notice,
)
from cribsheets.desk.club_now import asking, files_mark, mark_as_drawn, the_club
from cribsheets.desk.correcting import CellsToCorrect, answers_and_corrections, with_buttons
from cribsheets.desk.pages import render_screen
from cribsheets.desk.screens.evening import evenings_to_import
from cribsheets.desk.state import Recent, this_desk
from cribsheets.desk.uploads import dropped, keep_dropped
from cribsheets.importing.import_ import ImportPlan, plan_import, store_import
from cribsheets.importing.inbox import set_aside, waiting
from cribsheets.importing.matching import Status
from cribsheets.importing.questions import answered
from cribsheets.output.dates import night_title
from cribsheets.report.ranking_table import night_table
from cribsheets.report.sheet_picture import pictures, problems_on_no_sheet
from cribsheets.sheets.files.opening import sheet_files
from cribsheets.sheets.kinds import Is
from cribsheets.sheets.words import HEADINGS, IGNORE, RESULTS, TITLES, in_a_sentence

screen = Blueprint("importing", __name__, url_prefix="/import")

_MOST_NIGHTS_RANKED = 3
"""A whole season may come in at once. Only its last nights' rankings are shown."""
_MOST_OLD_SHEETS = 8
_MOST_REMARKS = 3
_AS_ANSWERED: Recent[str] = Recent(room=20)
"""The mark of the sheets as they were when she answered, by the number of her answers."""

Choices = dict[str, str]
"""The words on each button, by what it says that something is."""

_NO_PLAYER = "No player"


def _titles(*roles: str) -> Choices:
    return {TITLES[role]: TITLES[role] for role in roles}


_ONE_OF_SEVERAL = {
    "Night": "One night’s figures",
    "Game": "One game’s figures",
    "Player": "One player’s scores",
}
_OF_A_COLUMN = {
    "Names": _titles(
        *("player", "surname", "partner", "opponent", "winner", "loser"),
        *("player1", "player2", "winner_partner", "loser_partner"),
    ),
    "One game": _titles(
        *("peg", "winner_score", "score1", "score2", "own_score", "their_score", "won", "skunk")
    ),
    "A game, or a whole night": _titles(
        *("points", "spread", "plus", "minus", "wins", "plain_wins", "skunks_given"),
        *("losses", "games", "pegs", "total"),
    ),
    "One of several columns alike": _ONE_OF_SEVERAL,
    "Other things": _titles("date", "week", "round", "table", "seat", "big_hands", "note"),
}
_OF_FIGURES = _titles("points", "wins", "spread", "peg", "own_score") | {
    "Night": _ONE_OF_SEVERAL["Night"]
}
_LIKELIEST = {
    Is.WORDS.name: _titles("player", "opponent", "winner", "loser", "partner", "note"),
    Is.NIGHT.name: _titles("date", "week"),
    Is.GAME.name: _titles("round"),
    Is.TICK.name: _titles("skunk", "won"),
    Is.LETTER.name: _titles("won", "skunk") | {"Game": _ONE_OF_SEVERAL["Game"]},
}
"""What a column of each kind of cell mostly is, unless it is of figures."""
_OF_A_TITLE = {
    "Player": "The name of the player whose results these are",
    "Night": "The name of a night",
    **{
        title: f"Its figures are {title.lower()}"
        for title in _titles("points", "wins", "spread", "pegs")
    },
}
_OF_A_ROW = {RESULTS: "A row of results", HEADINGS: "The headings of the rows under it"}


class Clicked(NamedTuple):
    shown: str
    name: str
    """What an answer calls it."""
    alike: str
    """What an answer calls all of its sort, in sheets of this shape. Empty if there is none."""
    holds: str
    likeliest: Choices
    others: dict[str, Choices]
    """Whatever else it could be, under a legend for each sort."""


class SheetsInHand(NamedTuple):
    """What is being imported: a drop, a file in the club's folder, or else the whole inbox."""

    drop: str | None
    file: str | None
    answers: str | None = None
    """The number of her answers so far. It is in the page's address, so they end as she leaves."""

    @classmethod
    def named_in(cls, values: Mapping[str, str]) -> "SheetsInHand":
        return cls(*(values.get(name) or None for name in cls._fields))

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
    def paths(self) -> list[Path]:
        """The files whose saving changes what the page should show."""
        return list(self.named) or _inbox()

    @property
    def given(self) -> list[GivenAnswer]:
        """Her answers. Leave to replace a stored night ends once the sheets change."""
        given = GIVEN.get(self.answers) or []
        if not given or _AS_ANSWERED.get(self.answers) == files_mark(self.paths):
            return given
        return [one for one in given if "replace" not in dict(one.answer.choices)]

    def with_given(self, given: list[GivenAnswer]) -> "SheetsInHand":
        number = GIVEN.add(given)
        _AS_ANSWERED.put(number, files_mark(self.paths))
        return self._replace(answers=number)

    @property
    def mark(self) -> str:
        """The same only while the club, the sheets and her answers all are."""
        return digest_of((mark_as_drawn(), files_mark(self.paths), self.given))

    def address(self, endpoint: str = ".check") -> str:
        return url_for(endpoint, **self._asdict())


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
    before, sheets = SheetsInHand.named_in(request.form), SheetsInHand(keep_dropped(), None)
    # A file that is mended, and dropped again on its own page, keeps its answers.
    if before.given and [p.name for p in before.named] == [p.name for p in sheets.named]:
        sheets = sheets._replace(answers=before.answers)
    return sheets.address()


@screen.get("/check")
def check() -> ResponseReturnValue:
    sheets = SheetsInHand.named_in(request.args)
    if gone := [path.name for path in sheets.named if not path.exists()]:
        words = "If it is in the inbox under another name, it is listed here."
        notice = Notice(f"{gone[0]} has been renamed, moved or deleted", [words], went_well=False)
        return redirect(with_notice(url_for(".show"), notice))
    mark = sheets.mark
    plan = plan_import(_with_answers(sheets, sheets.given))
    plan.problems = _each_once(plan.problems)
    # What was typed at the desk is put right where it was typed, so that there is one copy of it.
    typed_here = [path for path in plan.sheets if path.match(DESKS_SHEET)]
    if plan.checked and typed_here:
        plan.checked = replace(plan.checked, corrected=Corrected())
    if plan.checked:
        plan.problems = with_buttons(plan.problems, plan.checked.corrected)
    # The plan's problems are the sheets' own, and the club's questions about them too.
    checked = replace(plan.checked, problems=list(plan.problems)) if plan.checked else None
    cells = CellsToCorrect(checked, sheets.address()) if checked else None
    coming = plan.coming if plan.is_ready else []
    tables = [
        (one.called, night_table(ranking))
        for one in coming[-_MOST_NIGHTS_RANKED:]
        if (ranking := plan.ranking_of(one))
    ]
    has_results = bool(plan.nights or plan.left_out)
    own = [] if sheets.drop else [path for path in plan.sheets if path.exists()]
    return render_screen(
        "import-check",
        sheets=sheets,
        mark=mark,
        plan=plan,
        names=[path.name for path in plan.sheets or sheets.named],
        typed_on=typed_here[0].parent.name if typed_here else None,
        to_open={
            path.name: path.relative_to(plan.folder).as_posix()
            for path in own
            if path not in typed_here
        },
        errors=blockers_in(plan.problems),
        on_top=_on_top(plan.problems),
        can_be_marked_done=bool(plan.notes and has_results and (sheets.given or not sheets.drop)),
        to_set_aside=own[0].name if len(own) == 1 and own[0] in new_in_the_inbox() else "",
        pictures=pictures(checked, plan.decided.date_order, cells.wanted)
        if checked and cells
        else [],
        cells=cells,
        has_results=bool(checked and any(sheet.tables for sheet in checked.sheets)),
        clicked=_clicked(),
        to_say=lambda thing: f"{sheets.address()}&{urlencode(thing._asdict())}#say",
        elsewhere=problems_on_no_sheet(checked) if checked else plan.problems,
        changes=list(_what_will_change(plan)),
        rankings=tables,
    )


@screen.get("/mark")
def mark() -> dict[str, str]:
    return {"mark": SheetsInHand.named_in(request.args).mark}


@screen.post("/answer", endpoint="answer")
@button
def take_answers() -> str:
    sheets = _as_she_saw_them()
    given = [*sheets.given, *answers_and_corrections(), *_what_she_said()]
    _with_answers(sheets, given)  # An answer that cannot be used is refused, and not kept.
    return sheets.with_given(given).address()


@screen.post("/forget")
@button
def forget_last_answer() -> str:
    sheets = _as_she_saw_them()
    return sheets.with_given(sheets.given[:-1]).address()


@screen.post("/aside")
@button
def aside() -> str:
    _as_she_saw_them()
    set_aside(asking(), this_desk().folder / INBOX / typed("name"))
    words = "It stays in the inbox, and will be offered again if it changes."
    return with_notice(url_for(".show"), Notice(f"{typed('name')} is set aside", [words]))


@screen.post("/store")
@changing_button
def store() -> str:
    sheets = _as_she_saw_them()
    plan = plan_import(_with_answers(sheets, sheets.given))
    stored = store_import(plan, typed("token"))
    GIVEN.take(sheets.answers)
    stored = stored._replace(warnings=())  # She has just seen them.
    after = url_for("home.show", stored="yes")
    if event_in(plan.season):
        after = url_for("events.one", event=plan.season)
    return show_done(stored, after, *stored.reports.prizes.sentences)


def _inbox() -> list[Path]:
    inbox = this_desk().folder / INBOX
    return sheet_files([inbox], []) if inbox.is_dir() else []


def new_in_the_inbox() -> list[Path]:
    """The sheets that are waiting. None, if the inbox cannot be read."""
    with suppress(Stop):
        return waiting(the_club())
    return []


def _as_she_saw_them() -> SheetsInHand:
    sheets = SheetsInHand.named_in(request.form)
    if typed("mark") != sheets.mark:
        raise OutOfDate("The sheet or the club")
    return sheets


def _with_answers(sheets: SheetsInHand, given: list[GivenAnswer]) -> Request:
    asked = replace(asking(), sheets=sheets.named)
    for _, its_answer in given:
        asked = answered(asked, its_answer)
    return asked


def _each_once(problems: Sequence[Problem]) -> list[Problem]:
    """The problems, less any that asks just what an earlier one does, about another row."""
    first: dict[object, Problem] = {}
    for one in problems:
        first.setdefault((one.found, one.answers) if one.answers else one, one)
    return list(first.values())


def _on_top(problems: Sequence[Problem]) -> list[Problem]:
    """What stands above the sheet: the first error and the questions, or else a few remarks."""
    in_hand = blockers_in(problems) or problems
    errors, questions, remarks = (
        [one for one in in_hand if one.outcome == outcome]
        for outcome in ("error", "question", "remark")
    )
    first_of_each: dict[str, Problem] = {}
    for one in remarks:
        first_of_each.setdefault(one.code, one)
    return [*errors[:1], *questions, *list(first_of_each.values())[:_MOST_REMARKS]]


def _what_will_change(plan: ImportPlan) -> Iterator[tuple[str, Sequence[str]]]:
    """Each sentence, with any lines of detail that go under it."""
    title = partial(night_title, order=plan.decided.date_order)
    titles = {status: listed(map(title, plan.names(status))) for status in Status}
    if new := [one for one in plan.nights if one.status is Status.NEW]:
        yield f"{titles[Status.NEW]} will be added to {season_words(new[0].season)}.", ()
    if any(map(plan.is_so_far, new)):
        yield "These are totals so far, so a night is what they add to those before it.", ()
    for one in new:
        if one.moved_from:
            yield f"{title(one.called)} takes the place of {title(one.moved_from)}.", ()
    if plan.changes:
        yield "This will change in the stored nights.", plan.changes
    for sentence, names in (
        ("The club already has {}.", titles[Status.HAD]),
        ("The club keeps {} as stored.", titles[Status.KEPT]),
        ("Left out, as you removed it from the club: {}.", titles[Status.GONE]),
        ("Left out: {}.", listed(plan.left_out)),
        ("New members: {}.", listed(plan.new_players, most=60)),
    ):
        if names:
            yield sentence.format(names), ()
    for sentence in plan.corrections_dropped:
        yield sentence, ()
    for alias, name in plan.aliases.items():
        yield f"From now on, {alias} means {name}.", ()


def _clicked() -> Clicked | None:
    """What the address says that she has clicked."""
    sort, name, holds = (request.args.get(key, "") for key in ("sort", "say", "holds"))
    likeliest = {
        "column": _LIKELIEST.get(request.args.get("kind", ""), _OF_FIGURES),
        "row": ({_NO_PLAYER: "It is not a player"} if holds else {}) | _OF_A_ROW,
        "caption": _OF_A_TITLE,
        "tab": _OF_A_TITLE | {RESULTS: "Just a name: read it as usual"},
    }.get(sort)
    if not (likeliest and name):
        return None
    others = {
        legend: {said: words for said, words in choices.items() if likeliest.get(said) != words}
        for legend, choices in _OF_A_COLUMN.items()
        if sort == "column"
    }
    shown, alike = request.args.get("shown", name), request.args.get("alike", "")
    return Clicked(shown, name, alike, holds, likeliest | {IGNORE: "Not to be read"}, others)


def _what_she_said() -> list[GivenAnswer]:
    """The answer that she gave about what she clicked, if that is what was pressed."""
    name, meaning, holds = (request.form.get(key, "") for key in ("heading", "meaning", "holds"))
    if not (name and meaning):
        return []
    if meaning == _NO_PLAYER:
        return [GivenAnswer(UNASKED, answer(f"{quoted(holds)} is not a player", leave_out=holds))]
    # Next week there will be other players' cards, and other nights.
    if meaning in ("Player", "Night"):
        name = request.form.get("alike") or name
    shown = capitalized(request.form.get("shown") or quoted(name))
    label = f"{shown} is {in_a_sentence(meaning)}"
    return [GivenAnswer(UNASKED, answer(label, column=(name, meaning)))]
