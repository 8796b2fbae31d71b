"""What is left unread is asked about, if it could hold a result."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat

from cribsheets.core.model import FULL_GAME
from cribsheets.core.names import name_key
from cribsheets.core.problems import (
    Place,
    Problem,
    ToFill,
    answer,
    column_letter,
    error,
    question,
)
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.account import SheetAccount, TableAccount
from cribsheets.sheets.context import Context
from cribsheets.sheets.doubts.tables import (
    first_names_in,
    is_named_as_another_list,
    is_one_fee,
    own_nights,
)
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.footers import FAR_ABOVE
from cribsheets.sheets.game_columns import NOT_SCORED
from cribsheets.sheets.kinds import FIRST_FIGURE, Is, kind_of
from cribsheets.sheets.labels import says_total
from cribsheets.sheets.measures import counts_the_rows
from cribsheets.sheets.records.people import People
from cribsheets.sheets.records.row import LOW_PEG
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import number_in, two_scores
from cribsheets.sheets.words import (
    IGNORE,
    NO_RESULTS,
    is_heading,
    is_summary,
)

_A_WINNING_SCORE = re.compile(r"\b(?:121|61)\b")
_TWO_FIGURES = re.compile(r"\d+ ?(?:[-–/:]|to) ?\d+")
_SURNAMED_TOTAL = re.compile(r"(?!Grand |Sub )[A-Z][\w.]* Total|Sum")
_ROWS_LOOKED_AT = 200
_MOST_WORDS_LOOKED_AT = 40
_MOST_HEADINGS_SHOWN = 12
_NEEDED = (
    "Results need names, and beside or under them scores, game points or W and L. "
    "Say what each column is, or start from an empty sheet that cribsheets has made."
)


def unread(
    files: Sequence[Sequence[SheetAccount]], people: People, context: Context
) -> Iterator[Problem]:
    accounts = [account for sheet in chain.from_iterable(files) for account in sheet.tables]
    nights = set().union(*(own_nights(account.table) for account in accounts))
    for sheets in files:
        blocks = [
            (table, sheet)
            for sheet in sheets
            for table in sheet.set_aside
            if not table.layout and not table.is_left_out
        ]
        has_tables = any(table.layout for sheet in sheets for table in sheet.every_table)
        is_another_list = (
            accounts and blocks and all(is_named_as_another_list(t) for t, _ in blocks)
        )
        if not has_tables and not blocks:
            place = Place(sheets[0].sheet.file, sheets[0].sheet.tab)
            yield error("unknown-headings", place, "This sheet has no table of results.", _NEEDED)
        elif not has_tables and (context.is_stored or not is_another_list):
            yield _nothing_fits(max((table for table, _ in blocks), key=_size))
        else:
            for table, sheet in blocks:
                if context.decided.tabs and not sheet.tables:
                    yield _nothing_fits(table)
                elif _could_hold_results(table, people, nights):
                    refusal = _nothing_fits(table)
                    yield question(
                        refusal.code,
                        refusal.place,
                        f"This could hold results, but it is not counted. {refusal.found}",
                        refusal.remedy,
                        about=table.signature,
                        right="It holds no results",
                    )
    for account in accounts:
        yield from _beside(account.table, people)
        yield from () if context.is_stored else _called_total(account, people)
    has_sentences = any(account.table.has_sentences for account in accounts)
    for sheet in chain.from_iterable(files) if accounts and not context.is_stored else ():
        yield from _games_in_notes(sheet, people, has_sentences)


def _called_total(account: TableAccount, people: People) -> Iterator[Problem]:
    """A question about each name such as Ann Total or Sum, if it has a player's figures."""
    table = account.table
    for name in map(str, dict.fromkeys(filter(says_total, table.names))):
        # As in Night Total, or in Ada Total under her card.
        first = name.rpartition(" ")[0]
        is_a_label = is_heading(first) or name_key(first) in first_names_in(table, but=name)
        if is_a_label or not _SURNAMED_TOTAL.fullmatch(name) or people.roster.known_as(name):
            continue
        if not (_adds_up_others(table, name) or any(name in p.players for p in account.parts)):
            yield question(
                "not-a-player",
                table.place(table.heading_row),
                f"{quoted(name)} is passed over as a sum, but its figures are like a player's.",
                "",
                answer("It is a player, to be called", same=(name, ToFill("NAME"))),
                about=name,
                right="It is no player",
            )


def _adds_up_others(table: Table, name: str) -> bool:
    """Whether some of a name's figures are the others' sum or far above theirs."""
    own: dict[str, list[int]] = {}
    others: dict[str, list[int]] = {}
    beside = table.column("player") or table.column("player1") or table.column("winner")
    for column in (one for one in table.figures if one.role != "spread"):
        names = repeat(column.label.player) if column.label.player else beside
        for whose, cell in zip(names, table.grid.down(column.at, table.block.body), strict=False):
            if cell and (whose == name or not says_total(whose)):
                figures = own if whose == name else others
                figures.setdefault(column.role, []).append(number_in(cell) or 0)
    return any(
        max(ours) > FAR_ABOVE * max(theirs := others.get(role, [0])) or sum(ours) == sum(theirs) > 0
        for role, ours in own.items()
    )


def _games_in_notes(sheet: SheetAccount, people: People, has_sentences: bool) -> Iterator[Problem]:
    """A question about each line that was taken for a title or a note, but tells of a game.

    Each player and each score is a sign of one. Where the results are sentences, two are enough.
    """
    if any(table.is_left_out for table in sheet.set_aside):
        return
    known = {step.number for one in sheet.tables for step in (*one.steps, *one.left_out)}
    known |= {row for account in sheet.tables for row in account.table.owners}
    judged = (table for table in sheet.set_aside if table.layout or not has_sentences)
    known |= {number for table in judged for number in table.row_numbers}
    tables = [*(account.table for account in sheet.tables), *sheet.set_aside]
    covered = {at for table in tables for at in (*table.read, *table.headings)}
    margins = [at for at in sheet.grid.columns if at not in covered]
    for position, number in enumerate(sheet.grid.numbers):
        if number in known and not margins:
            continue
        for at, cell in sheet.grid.row(position, margins if number in known else None).items():
            # A whole sentence beside a table's row is asked about with that table.
            if kind_of(cell) not in (Is.WORDS, *([] if number in known else [Is.SENTENCE])):
                continue
            has_a_score = bool(_A_WINNING_SCORE.search(text := str(cell)))
            if not (has_a_score or has_sentences):
                continue
            players = _players_in(text, people)
            has_both = any(map(two_scores, _TWO_FIGURES.findall(text)))
            if players + has_a_score + has_both >= (2 if has_sentences else 3):
                like = "like Ada beat Ben 121-99" if has_sentences else "under the headings"
                yield question(
                    "stray-cell",
                    Place(sheet.sheet.file, sheet.sheet.tab, number, column_letter(at)),
                    f"{quoted(text)} looks like a game, but it is not counted.",
                    f"Give each game a row of its own, {like}.",
                    about=text[:80].strip(),
                    right="It is no result",
                )


def _players_in(text: str, people: People) -> int:
    """How many of the players a text names."""
    words = re.findall(r"[^\W\d][\w'’.-]*", text)[:_MOST_WORDS_LOOKED_AT]
    runs = (" ".join(words[at : at + size]) for size in (1, 2, 3) for at in range(len(words)))
    names = {name for run in runs for name in (run, run.rstrip(".")) if people.is_player(name)}
    return len(set(map(people.spelt, names)))


def _size(table: Table) -> int:
    return len(table.block.body) * len(table.block.columns)


def _nothing_fits(table: Table) -> Problem:
    place = table.place(table.heading_row)
    for doubt in table.reading.doubts:
        if doubt.code == NOT_SCORED:
            remedy = "To rank the players, type a row for each game, with its final scores."
            return error(NOT_SCORED, place, doubt.found, remedy)
    headings = listed(map(quoted, table.headings.values()), _MOST_HEADINGS_SHOWN)
    found = f"No reading fits the table headed {headings}." if headings else "No reading fits."
    return error("unknown-headings", place, found, _NEEDED)


def _could_hold_results(table: Table, people: People, nights: set[object]) -> bool:
    """Whether it has games, or names and figures for a night that nobody has."""
    columns = [c for c in table.reading.columns if c.says.meaning not in NO_RESULTS]
    no_results = (IGNORE, "seat", "number") if table.is_a_key else (IGNORE,)
    columns = [column for column in columns if not (table.is_a_key and counts_the_rows(column))]
    own = [column.at for column in columns if column.role not in no_results]
    if not own or is_named_as_another_list(table) or is_summary(table.sheet.tab or ""):
        return False
    positions = islice((*table.block.headings, *table.block.body), _ROWS_LOOKED_AT)
    rows = [table.grid.row(position, own).values() for position in positions]
    if any(_is_a_game(cells, people) for cells in rows):
        return True
    has_figures = any(kind_of(cell) > FIRST_FIGURE for cell in chain(*rows))
    has_names = Is.WORDS in map(kind_of, chain(*rows[1:])) or any(
        map(people.is_player, chain(*rows))
    )
    return has_figures and has_names and not (own_nights(table) <= nights or is_one_fee(table))


def _is_a_game(cells: Collection[Cell], people: People) -> bool:
    """Whether some cells are two names and a peg, or both sides' scores."""
    words = [cell for cell in cells if kind_of(cell) is Is.WORDS and len(str(cell).split()) < 5]
    numbers = [number_in(cell) or 0 for cell in cells]
    has_a_peg = any(LOW_PEG <= number < FULL_GAME for number in numbers)
    are_names = len(words) > 1 and (len(words) == 2 or any(map(people.is_player, words)))
    is_in_one_cell = any(kind_of(cell) in (Is.SCORES, Is.SENTENCE) for cell in cells)
    return is_in_one_cell or (has_a_peg and (are_names or FULL_GAME in numbers))


def _is_a_further_side(cells: Mapping[int, Cell], table: Table) -> bool:
    """Whether a name and a peg follow straight on from a game, with no heading over them."""
    at = max(table.result_columns) + 1
    name, peg = cells.get(at, ""), number_in(cells.get(at + 1)) or 0
    is_a_name = kind_of(name) is Is.WORDS and not is_heading(str(name))
    return is_a_name and at not in table.headings and LOW_PEG <= peg <= FULL_GAME


def _beside(table: Table, people: People) -> Iterator[Problem]:
    """A problem for cells on a table's rows that no heading covers, and that could be results."""
    unread = (column for column in table.reading.columns if not column.role)
    columns = [c for c in unread if c.meaning not in NO_RESULTS or c.kind is Is.SCORES]
    if not columns:
        return
    unheaded = [column.at for column in columns if not column.heading]
    # A stray comma pushes a row's last figure into a column that few rows have.
    is_overflowing = table.sheet.overflows and table.block.headings and len(unheaded) == 1
    is_rare = 2 * len(columns[-1].cells.filled) <= len(table.block.body)
    is_pushed = is_overflowing and is_rare and unheaded[0] - 1 in table.result_columns
    for position, number in zip(table.block.body, table.row_numbers, strict=True):
        cells = table.grid.row(position, [column.at for column in columns])
        is_a_game = _is_a_game(cells.values(), people)
        if table.has_a_row_a_game and (is_a_game or _is_a_further_side(cells, table)):
            what, remedy = (
                "a game",
                "Give each game a whole row of its own under the table's headings.",
            )
            if not is_a_game:
                what, remedy = "a third player", "Head the columns Player 3 and Score 3."
                if table.layout == "games":
                    remedy = "Head the columns Third player and Third's score."
            first, last = column_letter(min(cells)), column_letter(max(cells))
            yield question(
                "stray-cell",
                table.place(number, min(cells)),
                f"What stands in {first}{number}:{last}{number} looks like {what}, "
                "but it is not counted.",
                remedy,
                about=f"column {first} of {table.signature}",
                right="It is no result",
            )
            return
        if is_pushed and unheaded[0] in cells:
            found = "This row has a cell more than the headings, as a comma in a cell would give."
            remedy = "Take the comma out, or give the column a heading."
            yield error("extra-cell", table.place(number, unheaded[0]), found, remedy)
