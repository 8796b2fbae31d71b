"""Making a draw: seating the room, writing its pages and workbook, and what she is told of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from cribsheets.club.paths import find_club
from cribsheets.core.model import FULL_GAME
from cribsheets.core.names import alphabetical, together
from cribsheets.core.problems import NOWHERE, Place, Problem, Stop, blockers_in, remark
from cribsheets.core.request import Request
from cribsheets.core.wording import all_listed, counted, listed
from cribsheets.draw.entry_books import (
    FOLDER,
    BookNote,
    DrawFolder,
    DrawRow,
    entry_files,
    entry_number,
    entry_rows,
    is_the_desks,
    newest_entry,
    next_entry,
)
from cribsheets.draw.evening import CARDS_PAGE, SEATING_PAGE, Evening, evening_in, new_evening
from cribsheets.draw.old_scores import books_carried_over, make_way
from cribsheets.draw.plan import DrawWanted, check_field, field_for, plan_for
from cribsheets.draw.seating.new import anchors_moved, repeats
from cribsheets.draw.seating.night import Draw, DrawPlan, draw_night, games_short
from cribsheets.draw.seating.room import (
    ANCHORED_MOVES,
    MOVES,
    Field,
    Round,
    TimesMet,
    last_ordinary,
)
from cribsheets.output.own_files import write_outputs
from cribsheets.sheets.lists import read_sign_up
from cribsheets.stationery.remembered import Remembered

_MOST_NAMED = 20


@dataclass(frozen=True)
class Drawn:
    rounds: list[Round]
    """Those that were asked for."""
    warnings: list[Problem]
    sentences: list[str]
    """What the organizer should know, beyond who sits where."""
    move_is_assumed: bool
    """The night had begun, and neither its sheet nor the organizer said how the room moves."""
    seed: int | None
    """What gives this draw again. None if nothing new was drawn."""
    seating: Path
    cards: Path
    entry: Path
    """The workbook to type the scores in."""

    @property
    def change_sheets(self) -> str:
        """What she is told if the night had a sheet already."""
        if is_the_desks(self.entry):
            return "Go on typing the scores at the desk."
        return f"Close the old sheet, and go on typing in {self.entry.name}."


def draw_room(wanted: DrawWanted, request: Request) -> Drawn:
    """Draw a night, or the rest of one, and write its three files."""
    club = find_club(request.club)
    if club is None:
        return _draw_room(wanted, request)
    # The lock's library is slow to load, and a room with no club does without it.
    from cribsheets.club.folder import locked

    # A score that was typed or sent during the draw would be left behind in the old sheet.
    with locked(club):
        return _draw_room(wanted, request)


def _draw_room(wanted: DrawWanted, request: Request) -> Drawn:
    sheet = newest_entry(wanted.after) if wanted.after else None
    chosen = wanted.out or (sheet.parent if sheet and entry_number(sheet) else None)
    folder = DrawFolder(chosen or Path(FOLDER))
    carried = books_carried_over(sheet, folder) if sheet else []
    evening = evening_in(sheet, request) if sheet else new_evening(request)
    if not chosen and evening.event and (club := evening.in_force.club):
        folder = DrawFolder(club.folder / FOLDER / evening.event / str(evening.night.date))
    out, warnings = folder.folder, list(evening.warnings)

    sides, listed_at = wanted.players, NOWHERE
    if isinstance(sides, Path):
        sign_up = read_sign_up(sides, request.decided.tabs)
        sides, listed_at = sign_up.sides, Place(str(sides))
        warnings += sign_up.warnings
    elif sides is None and sheet:
        listed_at = Place(str(sheet))
    field = field_for(evening, sides, wanted, listed_at)
    plan = plan_for(wanted, evening)
    check_field(field, plan.move, listed_at)
    warnings += evening.results_owed(plan.move)
    if blockers_in(warnings):
        raise Stop(*warnings)
    if sheet is None:
        warnings += make_way(folder, evening.night, wanted, request)

    request.progress("Drawing")
    has_new_anchors = plan.move in ANCHORED_MOVES and set(field.anchors) - {*evening.field.anchors}
    redo = bool(has_new_anchors) or evening.move not in (None, plan.move)
    draw = draw_night(field, plan, evening.rounds, redo)

    request.progress("Making the pages and the workbook")
    entry = next_entry(out, at_the_desk=bool(sheet and is_the_desks(sheet)))
    last = plan.rounds if plan.move == "up" else last_ordinary(draw.rounds).number
    empty = {each.number: each.empty_seat for each in draw.rounds if each.empty_seat}
    how = Remembered(
        move=plan.move,
        table_size=field.table_size,
        rounds=last,
        seed=plan.seed,
        rules=evening.in_force.rules,
        pairs=field.pairs,
        anchors=field.anchors,
        empty_seats=empty,
        event=evening.event,
    )
    files = entry_files(entry, _entry_rows(draw, evening, request), evening.in_force, how)
    pages = replace(evening, field=field, rounds=draw.rounds, remembered=how).pages(draw.ahead)
    for book in carried:
        folder.note(book).night = evening.night.name
    write_outputs(
        {out / name: page for name, page in pages.items()} | files,
        notes=folder.notes_file({entry: BookNote(evening.night.name, evening.by_the_club)}),
    )
    # Fewer rounds may be asked for than stand from an earlier draw.
    is_all_asked_for = plan.rounds >= last
    return Drawn(
        rounds=[each for each in draw.ahead if is_all_asked_for or each.number <= plan.rounds],
        warnings=[*warnings, *_repeats(field, plan, draw), *_cautions(field, plan, draw)],
        sentences=list(_sentences(field, plan, draw, evening)),
        move_is_assumed=bool(evening.rounds and not evening.move and not wanted.move),
        seed=plan.seed if draw.new else None,
        seating=out / SEATING_PAGE,
        cards=out / CARDS_PAGE,
        entry=entry,
    )


def _entry_rows(draw: Draw, evening: Evening, request: Request) -> list[DrawRow]:
    """The entry workbook's rows: all that has been typed, and then the new rounds."""
    rows = []
    if evening.games:
        # This loads pandas, which a first draw does without.
        from cribsheets.draw.carry_over import carried_rows

        rows = carried_rows(evening.games, [*draw.played, *draw.standing], evening.sheets)
    rows += entry_rows(draw.new)
    # These are said in the sheet, so that whatever reads it next need not be told.
    every_game: DrawRow = {"Date": evening.night.date, "Session": evening.night.session}
    length = evening.in_force.rules.game_to
    if length != FULL_GAME or request.game_to or any("Game to" in row for row in rows):
        every_game["Game to"] = length
    return [every_game | row if "Player 1" in row else row for row in rows]


def _sentences(field: Field, plan: DrawPlan, draw: Draw, before: Evening) -> Iterator[str]:
    people = counted(len(field.players), "player")
    if field.pairs:
        people += f" ({counted(len(field.pairs), 'fixed pair')})"
    yield f"{people} at tables of {field.table_size}, {MOVES[plan.move].in_a_sentence}."
    if field.anchors and plan.move in ANCHORED_MOVES:
        yield f"Keeping one seat: {listed(field.anchors, most=_MOST_NAMED)}."
    if before.rounds:
        now, then = set(field.players), set(before.field.players)
        for change, players in (("Joining", now - then), ("Leaving", then - now)):
            if players:
                yield f"{change}: {listed(sorted(players, key=alphabetical), most=_MOST_NAMED)}."
    for number, side in draw.chosen:
        chosen = together(side)
        yield f"Table {number} was unfinished, so the draw chose {chosen} to move as winner."
    if draw.standing:
        first, last = draw.standing[0].number, draw.standing[-1].number
        span = f"round {first}" if first == last else f"rounds {first} to {last}"
        yield f"As drawn before: {span}."
    if not draw.ahead:
        yield "No round is left to play."
    elif plan.move == "up" and draw.ahead[0].number > plan.rounds and not draw.ahead[0].make_up:
        yield f"This round is extra: the night was drawn for {counted(plan.rounds, 'round')}."


def _repeats(field: Field, plan: DrawPlan, draw: Draw) -> Iterator[Problem]:
    """A remark if partners meet again in the new rounds, and another if opponents do."""
    # The other moves make no promise about who meets whom, but in a make-up round.
    promised = [each for each in draw.new if plan.move in ("new", "rotate") or each.make_up]
    again = repeats(field, draw.rounds[: len(draw.rounds) - len(promised)], promised)
    tally = TimesMet(draw.rounds)
    for who, by_round, meetings, sides, people in (
        ("partners", again.partners, tally.partnered, field.singles, len(field.singles)),
        ("opponents", again.opponents, tally.faced, field.entrants, len(field.players)),
    ):
        if not any(by_round):
            continue
        first = next(each.number for each, times in zip(promised, by_round, strict=True) if times)
        is_forced = max((meetings[side[0]].total() for side in sides), default=0) >= people
        why = "That cannot be helped" if is_forced else "No draw was found that avoids it"
        if field.anchors and not is_forced:
            why += " and keeps each anchor in one seat"
        room, rounds = counted(len(field.players), "player"), counted(len(draw.rounds), "round")
        found = f"Some {who} repeat, first in round {first}. {why}, with {room} over {rounds}."
        remedy = "Play it as drawn: the repeats are as few as could be found."
        yield remark("repeat-meeting", NOWHERE, found, remedy)


def _cautions(field: Field, plan: DrawPlan, draw: Draw) -> Iterator[Problem]:
    """Remarks on tables that replay their last game, anchors who move, and those short of games."""
    just_played = {frozenset(table.sides) for table in last_ordinary(draw.played).tables}
    tables = last_ordinary(draw.new).tables if plan.move == "up" else ()
    again = [f"Table {one.number}" for one in tables if frozenset(one.sides) in just_played]
    if again and len(just_played) > 1:
        found = f"The players at {listed(again, most=_MOST_NAMED)} met in the last round too."
        remedy = "Play it as drawn: the room has closed up after someone left."
        yield remark("repeat-meeting", NOWHERE, found, remedy)

    moved = field.anchors if plan.move == "up" else anchors_moved(field, draw.ahead)
    if moved:
        found = f"This draw does not keep {listed(moved)} in one seat."
        remedy = "Let the others at that game come to their table."
        if plan.move not in ANCHORED_MOVES:
            remedy += " Or draw anew each round, or move one seat along: both keep anchors seated."
        yield remark("anchor-moves", NOWHERE, found, remedy)

    is_all_drawn = plan.move != "up" or draw.rounds[-1].number > plan.rounds
    if plan.make_up and is_all_drawn and (short := games_short(field, draw.rounds)):
        names = (f"{together(side)} ({counted(games, 'game')})" for side, games in short.items())
        found = f"The night is ranked on a total. Still short: {all_listed(names)}."
        remedy = "Add a row for any further game that they play, or follow your club's custom."
        yield remark("unequal-games", NOWHERE, found, remedy)
