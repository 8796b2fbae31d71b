"""A doubtful reading is one question, and never an error for each cell."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from cribsheets.core.decisions import STRUCK_ROWS
from cribsheets.core.model import COUNTED
from cribsheets.core.problems import Answer, Problem, answer, blockers_in, column_letter, question
from cribsheets.core.rules import Rules
from cribsheets.core.wording import capitalized, listed, quoted
from cribsheets.sheets.account import TableAccount, title_of
from cribsheets.sheets.asides import NamedCells
from cribsheets.sheets.context import Context
from cribsheets.sheets.dating import By, names_a_session
from cribsheets.sheets.labels import Column
from cribsheets.sheets.measures import is_end
from cribsheets.sheets.roles import Doubt
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import number_in, won_or_lost, yes_or_no
from cribsheets.sheets.words import IGNORE, NAMES, OF_PEOPLE, heading_key, in_a_sentence

_MANY = 4
"""Fewer errors than this are slips, however small the table."""
_MOST_COLUMNS_SHOWN = 8
_OF_A_READING = {
    *("not-a-number", "impossible-score", "no-winner", "two-winners", "loser-reached-game"),
    *("missing-score", "missing-name", "score-disagrees", "uneven-sides", "both-sides"),
    *("no-mirror", "not-yes-or-no", "line-disagrees", "twice-in-round", "total-disagrees"),
}
"""The errors that a wrong reading gives on row after row."""


def doubts_of(account: TableAccount, context: Context) -> Iterator[Problem]:
    """A question for each thing about a table's reading that its figures do not settle."""
    table = account.table
    if context.is_stored:
        return
    for doubt in table.reading.doubts or _other_sessions(table):
        found = f"{capitalized(called(doubt.column))} {doubt.found}"
        place = table.place(table.heading_row, doubt.column.at)
        ways = [*doubt.ways, *([[IGNORE]] if doubt.may_be_ignored else [])]
        answers = [_as_an_answer(doubt, way) for way in ways]
        yield question(doubt.code, place, found, "", *answers, right=None)
    yield from _whose_names(account)
    yield from _are_they_nights(account, context)


def _other_sessions(table: Table) -> Iterator[Doubt]:
    """A doubt about each column of figures that is not read, but is headed as a session's."""
    found = "could be another session's results. If so, give them rows or a tab of their own."
    for column in table.reading.columns:
        is_unread = not (column.role or column.says.is_total) and column.cells.are_results
        if is_unread and names_a_session(column.heading) and table.figures:
            first, *others = table.figures
            is_another = not others and names_a_session(first.heading)
            ways = [["Night", "Night"]] if is_another else []
            yield Doubt("unread-figures", column, found, ways, [first] if ways else [])


def _sections(account: TableAccount) -> dict[tuple[int, object], list[NamedCells]]:
    """A table's rows, by how many captions stand above them and by their night."""
    above = [caption.row for caption in account.table.captions]
    sections: dict[tuple[int, object], list[NamedCells]] = {}
    for step in account.steps:
        sections.setdefault((bisect(above, step.number), step.night), []).append(step.cells)
    return sections


def _whose_names(account: TableAccount) -> Iterator[Problem]:
    """A question if a table could be one player's card, with the names of those that she played."""
    table, block = account.table, account.table.block
    if table.layout != "cards" or table.roles & NAMES != {"player"}:
        return
    column = table.reading.having("player")[0]
    is_plain = column.is_told or (column.says.meaning in OF_PEOPLE and not table.could_be_a_card)
    if is_plain or any(one.is_labelled for one in table.columns):
        return
    cards = _sections(account).values()
    if 2 * sum(map(_is_one_players, cards)) <= len(cards):
        return
    over, whose = block.tab_called[-1], block.sheet_name
    is_a_tab_each = block.sheet_name == table.sheet.tab and len(table.captions) < 2
    if block.title and block.title.words and not is_a_tab_each:
        over, whose = block.caption_called(block.title)[-1], block.title.words[-1]
    opponents = Answer(
        f"They are the opponents of {quoted(whose)}",
        (("column", (column.name, "Opponent")), ("column", (over, "Player"))),
    )
    players = answer("Each row is that player's own result", column=(column.name, "Player"))
    found = f"{capitalized(called(column))} could name the players, or one player's opponents."
    place = table.place(table.heading_row, column.at)
    yield question("unread-figures", place, found, "", opponents, players, right=None)


def _is_one_players(lines: Sequence[NamedCells]) -> bool:
    """Whether each name has about one game, and the games do not pair off as a room's do."""
    names = [cells["player"] for cells in lines if "player" in cells]
    rounds = [cells.get("round") for cells in lines]
    if len(set(names)) <= max(len(lines) / 2, 1):
        return False
    if all(rounds):
        return len(set(rounds)) == len(rounds)
    # In a room, each figure for is someone else's against.
    own, theirs, spreads = (
        sorted(number_in(cells.get(role)) or 0 for cells in lines)
        for role in ("own_score", "their_score", "spread")
    )
    if any(theirs) or any(spreads):
        return (any(theirs) and own != theirs) or sum(spreads) != 0
    return 2 * sum(map(_is_a_win, lines)) != len(lines)


def _is_a_win(cells: NamedCells) -> bool:
    won, score = str(cells.get("won", "")), number_in(cells.get("own_score")) or 0
    figures = (number_in(cells.get(role)) for role in ("points", "plus"))
    return bool(won_or_lost(won) or yes_or_no(won) or is_end(score) or any(figures))


def _are_they_nights(account: TableAccount, context: Context) -> Iterator[Problem]:
    """A question about captions that say nothing known, if the same players start again."""
    table, parts = account.table, account.parts
    is_undated = len(parts) == 1 and parts[0].by is By.NOTHING and not table.nights_across
    if len(table.captions) < 2 or table.owners or not is_undated:
        return
    sections = _sections(account)
    players = [{c[role] for c in rows for role in NAMES & c.keys()} for rows in sections.values()]
    captions = [table.captions[count - 1] for count, _ in sections if count]
    are_names = all(one.words and not one.round for one in captions)
    are_different = len({one.text for one in captions}) == len(players)
    come_again = any(2 * len(one & other) > len(other) for one, other in pairwise(players))
    if not (are_names and are_different and come_again):
        return
    first_called = table.block.caption_called(captions[0])
    names = listed((quoted(caption.words[-1]) for caption in captions), 4)
    if not context.said_of(*first_called):
        yield question(
            "unread-figures",
            table.place(captions[1].row),
            f"The same players come again under {names}. Is each a night?",
            "",
            answer("Each caption starts a night", column=(first_called[-1], "Night")),
            answer("They are all one night", column=(first_called[-1], "Note")),
            right=None,
        )


def called(column: Column) -> str:
    """`the column "Pts"`, or `column D` if it has no heading."""
    letter = column_letter(column.at)
    return f"the column {quoted(column.heading)}" if column.heading else f"column {letter}"


def _as_an_answer(doubt: Doubt, titles: Sequence[str]) -> Answer:
    said = list(zip((doubt.column, *doubt.others), titles, strict=False))
    read = {
        quoted(c.heading) if c.heading else called(c): title
        for c, title in said
        if title != IGNORE or set(titles) == {IGNORE}
    }
    if len(read) > 1 and len(set(titles)) == 1:
        label = f"Each of {listed(read)} is {in_a_sentence(titles[0])}"
    else:
        label = capitalized(listed(f"{name} is {in_a_sentence(its)}" for name, its in read.items()))
    return Answer(label, tuple(("column", (column.name, title)) for column, title in said))


def once_each(asked: Sequence[Problem]) -> list[Problem]:
    """The questions, less those that like tables ask again."""
    firsts: dict[object, Problem] = {}
    for problem in asked:
        firsts.setdefault(tuple(one.choices for one in problem.answers), problem)
    return list(firsts.values())


def nothing_fits(
    tables: Sequence[Table],
    accounts: Mapping[Table, TableAccount],
    problems: Sequence[Problem],
    context: Context,
) -> Iterator[Problem]:
    """One question in place of their errors, if most rows of some like tables have one."""
    faulty = {p.place[:3] for p in blockers_in(problems) if p.code in _OF_A_READING}
    rows = sum(len(accounts[table].steps) for table in tables)
    is_plain = all(heading_key(c.words) == heading_key(title_of(c)) for c in tables[0].figures)
    if len(faulty) < max(_MANY, rows / 2) or context.is_stored or tables[0].is_told or is_plain:
        return
    table, first = tables[0], blockers_in(problems)[0]
    found = (
        f"No reading fits this table. The best was {as_read(table)}, and then most rows are "
        f"wrong, such as {first.place.spot}: {first.found}"
    )
    remedy = "Say what each column is, or head it as the manual does."
    if table.nights_across and table.lone_measure:
        remedy = "Say which measure each tab or caption holds, such as Game points or Wins."
    show = answer("That reading is right: show each error", layout=table.layout)
    place = table.place(table.heading_row)
    yield question("unknown-headings", place, found, remedy, show, right=None)


def as_read(table: Table) -> str:
    """`A as Winner, B as Loser and C as Loser's score`."""
    said = (f"{column_letter(column.at)} as {title_of(column)}" for column in table.columns)
    return listed(said, _MOST_COLUMNS_SHOWN)


def misfits(account: TableAccount, rules: Rules) -> Iterator[Problem]:
    """A question about each row or cell that is struck through, and the first double seat."""
    table = account.table
    # A club that counts only its best nights may strike the others out.
    drops_nights = bool(table.nights_across) and rules.best_nights is not None
    for step in account.steps if table.sheet.struck else ():
        columns = [at for at in table.result_columns if (step.number, at) in table.sheet.struck]
        if step.number in table.struck_rows:
            place, what, mend = table.place(step.number), "row", "Delete the row"
            answers = [answer("Leave out rows that are struck through", leave_out=STRUCK_ROWS)]
        elif columns and not drops_nights:
            place, what = table.place(step.number, columns[0]), "cell"
            mend, answers = "Clear or correct the cell", []
        else:
            continue
        yield question(
            "struck-through",
            place,
            f"This {what} is struck through, but it is counted.",
            f"{mend}, or take the line off it.",
            *answers,
            about=" ".join(map(str, step.cells.values()))[:80].strip(),
            right="It counts",
        )
    yield from _seated_twice(account)


def _seated_twice(account: TableAccount) -> Iterator[Problem]:
    """A question about the first player who is in two games of one number."""
    table = account.table
    # Game may number the rounds, or the games of each match. Only the first bars two seats.
    if "game" not in table.roles or any(table.column("round")):
        return
    numbers = {step.number: str(step.cells.get("game", "")) for step in account.steps}
    for part in account.parts:
        seated: dict[tuple[str, str], int] = {}
        for game in part.records.games:
            number = numbers.get(game.row, "")
            players = game.players if number and game.kind in COUNTED else ()
            twice = [p for p in players if seated.setdefault((number, p), game.row) != game.row]
            if twice:
                yield question(
                    "seated-twice",
                    table.source.place(game.row, "game"),
                    f"Game {number} has {listed(twice)} both here "
                    f"and at row {seated[number, twice[0]]}.",
                    "Correct the name or the number, or delete a row that was typed twice.",
                    about=table.signature,
                    right="Each match numbers its own games",
                )
                return
