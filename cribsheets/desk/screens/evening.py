"""The evening: who has come, the draw, its pages and its sheet, the scoreboard and the phones."""

import datetime
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import segno
from flask import Blueprint, Response, abort, request, url_for
from markupsafe import Markup

from cribsheets.club.folder import Club, locked
from cribsheets.club.nights import night_files
from cribsheets.club.paths import RULES, SETTINGS, event_in
from cribsheets.core.decisions import Decisions
from cribsheets.core.disk import read_file
from cribsheets.core.model import Side
from cribsheets.core.names import alphabetical, name_key, split_partners, together
from cribsheets.core.problems import Stop
from cribsheets.core.request import Request
from cribsheets.desk.answers import JOBS, answers_given
from cribsheets.desk.buttons import (
    Notice,
    OutOfDate,
    button,
    changing_button,
    needed,
    number_typed,
    slip,
    typed,
    with_notice,
)
from cribsheets.desk.club_now import (
    asking,
    files_mark,
    in_force_now,
    mark_as_drawn,
    the_club,
    this_event,
)
from cribsheets.desk.pages import download, render_screen, whole_page
from cribsheets.desk.phones import Phones, own_addresses
from cribsheets.desk.state import Recent, this_desk
from cribsheets.draw.club_draws import dates_drawn, folder_for, not_imported
from cribsheets.draw.drawing import draw_room
from cribsheets.draw.entry_books import NOTES, DrawFolder, entry_books, is_the_desks, newest_entry
from cribsheets.draw.evening import CARDS_PAGE, SEATING_PAGE, evening_in, heading_for, new_evening
from cribsheets.draw.old_scores import GO_ON_IN, move_scores, settle_old_scores
from cribsheets.draw.plan import USUAL_ROUNDS, DrawWanted
from cribsheets.draw.scoreboard import BoardReader
from cribsheets.draw.seating.room import MOVES, USUAL_MOVE, Field, Round
from cribsheets.entering.tables import TableKeys
from cribsheets.entering.typed_sheet import TypedSheet
from cribsheets.output.dates import long_date
from cribsheets.output.table import TEXT, Column, Table
from cribsheets.stationery.cards import stationery_for
from cribsheets.stationery.kinds import TABLE_SIZE
from cribsheets.stationery.notices import signs_page
from cribsheets.stationery.remembered import remembered_in

screen = Blueprint("evening", __name__, url_prefix="/evening")

_PAGES = {SEATING_PAGE: "The seating", CARDS_PAGE: "The cards"}
_EVENINGS_LISTED = 5
_SETTLED = {
    "bring": "The scores are brought over",
    "leave": "Those scores are left out",
    "restore": "The earlier draw is back, with its scores",
}
_READERS: Recent[BoardReader] = Recent(room=2)


class Played(NamedTuple):
    date: datetime.date
    file: str
    """Its sheet, within the club."""
    event: str | None
    event_name: str
    is_stored: bool
    """Its date has a stored night, which is not as the sheet now has it."""


def event_here() -> str:
    """The event that this page is for, as its folder has it. Empty on the season's pages."""
    return the_club().find_season(this_event()) if this_event() else ""


def evenings_to_import(club: Club, event: str | None = None) -> list[Played]:
    """The evenings that have been played and not stored: this page's, or else this event's."""
    event = event or event_here()
    stored = {night.date for night in night_files(club, event or club.find_season())}
    waiting = not_imported(club, datetime.date.today(), event)
    files = {date: sheet.relative_to(club.folder).as_posix() for date, sheet in waiting.items()}
    return [Played(day, files[day], event or None, event_in(event), day in stored) for day in files]


def day_in_hand() -> datetime.date:
    """The date of an event's qualifying round that is begun and not stored, or else today."""
    event, today = event_here(), datetime.date.today()
    if not event:
        return today
    stored = {night.date for night in night_files(the_club(), event)}
    return next((day for day in dates_drawn(this_desk().folder, event) if day not in stored), today)


@screen.get("")
def show() -> str:
    """The draw in hand, if there is one, or else the form that makes it."""
    day, event = day_in_hand(), event_here()
    evenings = list(filter(_is_drawn, dates_drawn(this_desk().folder, event)))
    if day in evenings and "another" not in request.args:
        return one(day.isoformat())
    evening = new_evening(asking())
    return _who_has_come(
        evening.field,
        day=None,
        today=datetime.date.today(),
        rounds=evening.in_force.rules.games_per_night or USUAL_ROUNDS,
        evenings=evenings[:_EVENINGS_LISTED],
        move="rotate" if event else USUAL_MOVE,
    )


@screen.get("/<day>")
def one(day: str) -> str:
    folder, watched = evening_folder(day), _mark(day)
    try:
        evening, problems = evening_in(folder, asking()), []
    except Stop as stop:
        evening, problems = None, list(stop.problems)
    sheet, drawn = newest_entry(folder), DrawFolder(folder)
    books = drawn.books_with(sheet)
    left_out = [
        # Their answers come back to this page's own form.
        problem._replace(answers=tuple(one._replace(job="") for one in problem.answers))
        for problem in drawn.problems(books)
        if problem.file != str(sheet)
    ]
    coming = next((each for each in evening.rounds if each.owing), None) if evening else None
    return render_screen(
        "evening",
        day=day,
        date=datetime.date.fromisoformat(day),
        evening=evening,
        coming=coming,
        tables=coming and _tables(coming),
        problems=problems,
        left_out=left_out,
        can_go_back=any(drawn.note(book).set_aside for book in books),
        sheet=sheet.name,
        at_the_desk=is_the_desks(sheet),
        phones=_phones_for(day),
        file=sheet.relative_to(this_desk().folder).as_posix(),
        pages=_PAGES,
        mark=watched,
    )


def _tables(coming: Round) -> Table:
    columns = [Column("Table", TEXT, "name"), Column("Players", TEXT), Column("Score", TEXT)]
    rows = [
        (table.number, " v ".join(map(together, table.sides)), "Typed" if table.over else "To come")
        for table in coming.tables
    ]
    return Table(coming.title, columns, rows)


@screen.get("/<day>/mark")
def mark(day: str) -> dict[str, str]:
    return {"mark": _mark(day)}


@screen.get("/<day>/players")
def players(day: str) -> str:
    sheet = newest_entry(evening_folder(day))
    evening = evening_in(sheet, asking())
    form = {"day": day, "sheet": sheet.name, "at_the_desk": is_the_desks(sheet)}
    return _who_has_come(evening.field, move=evening.move or USUAL_MOVE, **form)


@screen.post("/draw")
@changing_button
def first_draw() -> str:
    day = needed("date", "the evening’s date")
    folder = folder_for(this_desk().folder, day, event_here())
    if folder is None:
        raise slip("That is not a date.", "Give it like 2026-09-17.")
    return _draw(day, replace(_as_ticked(), out=folder))


@screen.post("/draw-again")
@changing_button
def draw_again() -> str:
    day = typed("day")
    folder = evening_folder(day)
    if newest_entry(folder).name != typed("sheet"):
        raise OutOfDate("The draw")
    wanted = _as_ticked() if "others" in request.form else DrawWanted(rounds=_rounds())
    return _draw(day, replace(wanted, after=folder, ends=wanted.rounds is not None))


@screen.post("/old-scores")
@changing_button
def old_scores() -> str:
    folder = evening_folder(typed("day"))
    if typed("mark") != _mark(typed("day")):
        raise OutOfDate("The draw")
    return _settle(asking(), DrawWanted(after=folder, old_scores="restore"))


def _settle(asked: Request, wanted: DrawWanted | None = None) -> str:
    """The evening's page, once its old scores are dealt with as the form's answer says."""
    wanted = wanted or DrawWanted()
    for _, answer in answers_given():
        wanted = wanted.answered(answer)
    if not (wanted.after and wanted.old_scores):
        raise OutOfDate("The question")
    entry = settle_old_scores(wanted.after, wanted.old_scores, asked)
    day, club = entry.parent.name, this_desk().folder
    address = url_for("evening.one", day=day)
    if folder_for(club, day, event_here()) != entry.parent:
        address = url_for("importing.check", file=entry.relative_to(club).as_posix())
    words = GO_ON_IN.format(entry.name)
    return with_notice(address, Notice(_SETTLED[wanted.old_scores], [words]))


# An import asks about old scores too.
JOBS["draw"] = _settle


@screen.get("/<day>/sheet")
def sheet_file(day: str) -> Response:
    sheet = newest_entry(evening_folder(day))
    return download(f"{day} {sheet.name}", read_file(sheet))


@screen.get("/<day>/print/<name>")
def to_print(day: str, name: str) -> str:
    title = _PAGES.get(name) or abort(404)
    page, back = url_for(".page", day=day, name=name), url_for(".one", day=day)
    return render_screen("print-page", title=title, page=page, back=back)


@screen.get("/<day>/page/<name>")
def page(day: str, name: str) -> Response:
    if name not in _PAGES:
        abort(404)
    written = evening_folder(day) / name
    try:
        return Response(evening_in(written.parent, asking()).pages()[name], mimetype="text/html")
    except Stop:
        # While the sheet has a slip or cannot be read, the file that the draw wrote serves,
        # unless the rules or the paper may have changed since.
        club = the_club()
        settings = (club.folder / SETTINGS, club.season_folder(in_force_now().season_name) / RULES)
        if not written.exists() or any(_is_newer(path, written) for path in settings):
            raise
    # It is read from the club's folder, which others may be able to write to, so it runs no script.
    return Response(read_file(written), mimetype="text/html")


def _is_newer(path: Path, other: Path) -> bool:
    return path.exists() and path.stat().st_mtime > other.stat().st_mtime


@screen.get("/<day>/scoreboard")
def scoreboard(day: str) -> Response:
    folder = evening_folder(day)
    reader = _READERS.get_or_make(folder, lambda: BoardReader(folder, asking()))
    # The page asks for itself every two seconds.
    return whole_page(reader.latest(_mark(day)).html)


def _who_has_come(field: Field, **form: object) -> str:
    ticked, pairs = [name for (name,) in field.singles], "\n".join(map(together, field.pairs))
    given = {"ticked": ticked, "pairs": pairs, "table_size": field.table_size, **form}
    names = sorted({*in_force_now().players, *ticked}, key=alphabetical)
    moves = [(name, move.label) for name, move in MOVES.items()]
    return render_screen("evening-who", names=names, moves=moves, sizes=TABLE_SIZE.choices, **given)


def _as_ticked() -> DrawWanted:
    """What the form asks of the draw. Someone who is both ticked and typed is there once."""
    lines = filter(str.strip, typed("others").splitlines())
    sides: list[Side] = [tuple(split_partners(line.strip())) for line in lines]
    already = {name_key(name) for side in sides for name in side}
    sides += [(name,) for name in request.form.getlist("here") if name_key(name) not in already]
    sizes = {str(size): size for size, _ in TABLE_SIZE.choices}
    move = typed("move") if typed("move") in MOVES else None
    return DrawWanted(sides, move, _rounds(), sizes.get(typed("table_size")))


def _rounds() -> int | None:
    rounds = number_typed(typed("rounds"), "The number of rounds")
    if rounds is not None and rounds < 1:
        raise slip(f"There cannot be {rounds} rounds.", "Ask for one or more.")
    return rounds


def _draw(day: str, wanted: DrawWanted) -> str:
    """The evening's page, once the draw is made with any answers that the form brings."""
    asked, is_first = replace(asking(), decided=Decisions(date=day)), wanted.after is None
    for _, answer in answers_given():
        asked, wanted = asked.answered(answer), wanted.answered(answer)
    if is_first and wanted.after:
        # She has chosen to keep the draw that there is. The form's rounds were for a whole night.
        wanted = replace(wanted, rounds=None)
    drawn = draw_room(wanted, asked)
    lines = list(drawn.sentences)
    if len(entry_books(drawn.entry.parent)) > 1:
        lines.append(drawn.change_sheets)
    return with_notice(url_for(".one", day=day), Notice("The draw is made", lines, drawn.warnings))


def _phones_for(day: str) -> Phones | None:
    """The listener for the tables' phones, if it is on for this evening."""
    phones = this_desk().phones
    return phones if phones and phones.is_on and phones.evening == evening_folder(day) else None


def _is_drawn(date: datetime.date) -> bool:
    """False for a night whose scores were typed at the desk with no draw."""
    sheet = newest_entry(evening_folder(str(date)))
    return not is_the_desks(sheet) or remembered_in(sheet) is not None


def evening_folder(day: str) -> Path:
    folder = folder_for(this_desk().folder, day, event_here())
    return folder if folder and entry_books(folder) else abort(404)


def _mark(day: str) -> str:
    """A text that changes whenever the club or one of the evening's workbooks does."""
    folder = evening_folder(day)
    return mark_as_drawn() + files_mark([*entry_books(folder), folder / NOTES])


@screen.get("/<day>/phones")
def phones_page(day: str) -> str:
    folder, addresses = evening_folder(day), own_addresses()
    last_used = TableKeys.of(folder).host
    return render_screen(
        "phones",
        day=day,
        date=datetime.date.fromisoformat(day),
        phones=_phones_for(day),
        addresses=addresses,
        chosen=last_used if last_used in addresses else addresses[0],
    )


@screen.post("/phones-on")
@button
def switch_on() -> str:
    desk, day = this_desk(), typed("day")
    folder = evening_folder(day)
    if typed("address") not in own_addresses():
        raise slip("This computer no longer has that address.", "Choose one of those it has now.")
    with locked(desk.folder):
        move_scores(folder, to_the_desk=True, request=asking())
    desk.stop_phones()
    desk.phones = Phones(desk.folder, folder, typed("address"), event_here())
    lines = ["The codes have changed, so print the signs again."] if desk.phones.has_moved else []
    return with_notice(url_for(".phones_page", day=day), Notice("Phones are on", lines))


@screen.post("/phones-off")
@button
def switch_off() -> str:
    this_desk().stop_phones()
    return with_notice(url_for(".phones_page", day=typed("day")), Notice("Phones are off"))


@screen.get("/<day>/signs/print")
def signs_to_print(day: str) -> str:
    page, back = url_for(".signs", day=day), url_for(".phones_page", day=day)
    return render_screen("print-page", title="The tables’ signs", page=page, back=back)


@screen.get("/<day>/signs")
def signs(day: str) -> Response:
    phones, in_force = _phones_for(day) or abort(404), in_force_now()
    games = TypedSheet(phones.evening, in_force).games
    codes = {}
    for table in sorted({game.table for game in games if game.table}):
        code = segno.make_qr(phones.keys.address(table), error="m")
        codes[table] = Markup(code.svg_inline(omitsize=True, title=phones.keys.address(table)))
    evening = long_date(datetime.date.fromisoformat(day), in_force.date_order)
    in_force = replace(in_force, club_name=heading_for(in_force))
    return whole_page(signs_page(stationery_for(in_force), codes, evening))
