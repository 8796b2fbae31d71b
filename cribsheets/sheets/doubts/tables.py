"""Which tables count. A list of dues has names and figures too, so looser shapes must earn it."""

import datetime
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, repeat

from cribsheets.core.model import BROUGHT_FORWARD, FULL_GAME
from cribsheets.core.names import name_key
from cribsheets.core.problems import (
    Answer,
    Choice,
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
from cribsheets.sheets.dates import Written, week_called, whole_date, without_dates
from cribsheets.sheets.dating import dates_in_name
from cribsheets.sheets.doubts.examples import examples_in
from cribsheets.sheets.doubts.readings import as_read
from cribsheets.sheets.files.cells import Cell
from cribsheets.sheets.footers import FAR_ABOVE
from cribsheets.sheets.game_columns import NOT_SCORED
from cribsheets.sheets.kinds import FIRST_FIGURE, Is, kind_of
from cribsheets.sheets.labels import Column, is_called_brought_forward, players_nights, says_total
from cribsheets.sheets.measures import counts_the_rows
from cribsheets.sheets.records.people import People
from cribsheets.sheets.records.row import LOW_PEG
from cribsheets.sheets.sums import A_FINE_NIGHT
from cribsheets.sheets.tables import Table
from cribsheets.sheets.values import number_in, two_scores
from cribsheets.sheets.words import (
    IGNORE,
    NO_RESULTS,
    RESULTS,
    TITLES,
    is_heading,
    is_other_list,
    is_summary,
)

_OF_A_NIGHT = re.compile(
    r"(?:(?:week|wk|night|results?|scores?|points|totals?|crib|cribbage|club|sheet|copy"
    r"|morning|afternoon|evening|main|consolation) ?)*"
)

_A_WINNING_SCORE = re.compile(r"\b(?:121|61)\b")
_TWO_FIGURES = re.compile(r"\d+ ?(?:[-–/:]|to) ?\d+")

_SURNAMED_TOTAL = re.compile(r"(?!Grand |Sub )[A-Z][\w.]* Total|Sum")

_YEARS = range(1950, 2100)
_A_ROOMFUL = 6
_ROWS_LOOKED_AT = 200
_MOST_WORDS_LOOKED_AT = 40
_MOST_HEADINGS_SHOWN = 12
_NEEDED = (
    "Results need names, and beside or under them scores, game points or W and L. "
    "Say what each column is, or start from an empty sheet that cribsheets has made."
)


def tables_that_count(
    files: Sequence[Sequence[Table]], context: Context, problems: list[Problem]
) -> list[Table]:
    """The tables to read. Of the rest, any that could be results is asked about."""
    every = [table for tables in files for table in tables if table.layout]
    if context.is_stored:
        return every
    results = [table for table in every if table.layout != "pools"]
    has_real_results = context.beside_stored or not all(table.is_vague for table in results)
    has_company = len(results) > 1 or context.importing
    has_company &= context.beside_stored or not all(map(is_named_as_another_list, results))
    not_counted = set()
    for tables in files:
        examples = examples_in(tables, context, problems)
        not_counted |= examples
        own = [one for one in tables if one.layout not in ("", "pools") and one not in examples]
        surest = _Surest(own)
        twins: dict[object, list[Table]] = {}
        for table in sorted(own, key=lambda one: (not one.measure, -_sum_of(one))):
            twins.setdefault(players_nights(table.block), []).append(table)
        for table in own:
            is_another_list = is_named_as_another_list(table) and has_company
            is_no_night = is_another_list or surest.is_summed_up_by(table)
            if is_no_night and not surest.lack_the_night_of(table):
                not_counted.add(table)
                if not (is_another_list or context.beside_stored) and surest.come_after(table):
                    found = "These standings are from before the other results."
                    problems.append(_not_counted(table, found, _as_brought_forward(table)))
                continue
            doubt = _in_doubt(table, surest, has_real_results) or _of_what_measure(table, twins)
            if not doubt:
                problems += _too_high(table, has_real_results)
                continue
            not_counted.add(table)
            problems += [] if table.is_vague and _is_one_fee(table) else [doubt]
    return [table for table in every if table not in not_counted]


class _Surest:
    """A file's surest tables: those in full, or else the dated, or else those like its largest."""

    def __init__(self, tables: Sequence[Table]) -> None:
        tables = [one for one in tables if one.block.body and not is_named_as_another_list(one)]
        largest = max(tables, key=lambda one: len(one.block.body) * len(one.read), default=None)
        self.tables = set(
            [table for table in tables if not table.is_loose]
            or [table for table in tables if own_nights(table)]
            or [table for table in tables if largest and table.layout == largest.layout]
        )
        self._nights = set().union(*map(own_nights, self.tables))
        self._measures = {table.measure for table in self.tables if table.has_a_row_a_player}

    def outweigh(self, table: Table) -> bool:
        """Whether a table is looser than they are, and has no night or measure of its own."""
        if not self.tables or table in self.tables or "forward" in table.roles:
            return False
        if is_called_brought_forward(table.block.sheet_name):
            return False
        if table.measure and self._measures and table.measure not in self._measures:
            return False
        return own_nights(table) <= self._nights or is_summary(table.sheet.tab or "")

    def could_have_a_night_in(self, table: Table) -> bool:
        """Whether a table has some of their players, and dates or just one night's figures."""
        players = set().union(*map(_names, self.tables - {table}))
        stand_once = len(set(table.names)) == len(table.names)
        is_a_night = own_nights(table) or (stand_once and _is_low(table))
        return bool(is_a_night) and not (players and players.isdisjoint(_names(table)))

    def have_the_like_of(self, table: Table) -> bool:
        """Whether a table has their headings and other players, as another grade or flight has."""
        alike = [one for one in self.tables - {table} if one.signature == table.signature]
        return bool(alike) and all({*one.names}.isdisjoint(table.names) for one in alike)

    def lack_the_night_of(self, table: Table) -> bool:
        """Whether a table has a date that they have not, and could be that night's results."""
        is_new = self.tables and not (table.nights_across or own_nights(table) <= self._nights)
        return bool(is_new) and self.could_have_a_night_in(table) and _is_low(table)

    def come_after(self, table: Table) -> bool:
        """Whether a table of totals is dated before all their nights, and so is no sum of them."""
        own, theirs = _days_of(own_nights(table)), _days_of(self._nights)
        return (
            table.layout in ("totals", "grid") and bool(own and theirs) and max(own) < min(theirs)
        )

    def is_summed_up_by(self, table: Table) -> bool:
        """Whether a looser table is plainly the club's own sums of them."""
        if table.is_told or table in self.tables or table.has_a_row_a_game:
            return False
        shares_a_tab = any(other.sheet is table.sheet for other in self.tables)
        if shares_a_tab and not table.block.headings and len(table.block.body) < 3:
            return True  # A jotting.
        if not self.outweigh(table):
            return False
        is_named_as_sums = any(map(is_summary, [table.sheet.tab or "", *_titles(table)[1:]]))
        players = set().union(*map(_names, self.tables))
        is_of_them = 2 * len(_names(table) & players) >= len(_names(table))
        return (shares_a_tab or is_named_as_sums) and is_of_them


def _days_of(nights: Iterable[object]) -> set[datetime.date]:
    """Every date that some nights could be, where their year is given."""
    written = (n if isinstance(n, Written) else whole_date(str(n)) for n in nights)
    return {day for one in written if one and one.year for day in one.days()}


def bringing_forward(label: str, **more: Choice) -> Answer:
    """The answer that a table has the totals from before all the other nights."""
    return answer(
        "It is brought forward from earlier nights", answer=(label, BROUGHT_FORWARD), **more
    )


def _is_low(table: Table) -> bool:
    """Whether nobody has more game points than one night could bring."""
    points = (n for column in table.reading.having("points") for n in column.cells.values)
    return max(points, default=0) <= A_FINE_NIGHT


def _is_one_fee(table: Table) -> bool:
    """Whether a roomful all have one and the same figure."""
    values = [value for column in table.figures for value in column.cells.values]
    return len(values) >= _A_ROOMFUL and len(set(values)) == 1


def _sum_of(table: Table) -> int:
    return sum(sum(column.cells.values) for column in table.figures)


def own_nights(table: Table) -> set[object]:
    """What a table's own tab, captions, headings and Date column say of when it was played."""
    tab = table.sheet.tab or ""
    said: set[object] = {*dates_in_name(tab), week_called(tab), *table.column("date")}
    # Of the captions above it, only the nearest that names a night speaks for it.
    above = [one for one in table.captions if one.row < table.heading_row and one.names_a_night]
    for caption in (one for one in table.captions if one not in above[:-1]):
        said |= {*caption.dates, caption.week}
    return {*said, *table.nights_across} - {None, ""}


def _names(table: Table, but: str = "") -> set[str]:
    first_names = (name_key(str(cell)).partition(" ")[0] for cell in set(table.names) - {but})
    return set(first_names) - {"total", "totals"}


def _titles(table: Table) -> list[str]:
    """What a table is called: by its tab, or else its file, and by the title above it."""
    title = table.block.title
    return [table.block.sheet_name, *(title.words[-1:] if title else ())]


def is_named_as_another_list(table: Table) -> bool:
    could_be_one = table.is_loose or table.layout in ("", "grid")
    return could_be_one and not table.owners and any(map(is_other_list, _titles(table)))


def _in_doubt(table: Table, surest: _Surest, has_real_results: bool) -> Problem | None:
    """A question about a table that gives so little that it may be something else."""
    if table.is_told or not table.block.body or is_called_brought_forward(table.block.sheet_name):
        return None
    is_a_nights = (
        _OF_A_NIGHT.fullmatch(without_dates(_titles(table)[0])) and not table.nights_across
    )
    if is_named_as_another_list(table):
        reason = "its name is that of another kind of list"
    elif surest.outweigh(table):
        is_of_games = table.has_a_row_a_game
        reason = "it lacks the scores of those beside it" if is_of_games else "it may be sums"
    elif has_real_results and table.is_vague and not is_a_nights:
        reason = "a list of dues could look just so"
    else:
        return None
    found = f"This table could be results, with {as_read(table)}, but {reason}."
    asked = _not_counted(
        table, found, answer("These are results", column=(table.block.called, RESULTS))
    )
    is_named = is_named_as_another_list(table) or is_summary(table.sheet.tab or "")
    is_named &= bool(surest.tables)
    are_games = table.has_a_row_a_game and bool(table.block.headings or not surest.tables)
    is_likely = are_games or (surest.could_have_a_night_in(table) and not is_named)
    is_likely |= surest.have_the_like_of(table)
    is_likely &= not any(map(_are_years, table.reading.columns))  # A roll of honour.
    answers = asked.answers if is_likely else asked.answers[::-1]
    if surest.tables - {table} and table.layout == "totals" and not _is_low(table):
        answers = (*answers, _as_brought_forward(table))
    return asked._replace(answers=answers)


def _are_years(column: Column) -> bool:
    return len(set(column.cells.values)) > 1 and column.cells.share(_YEARS.__contains__) == 1


def _as_brought_forward(table: Table) -> Answer:
    return bringing_forward(table.source.label, column=(table.block.called, RESULTS))


def _of_what_measure(table: Table, twins: Mapping[object, Sequence[Table]]) -> Problem | None:
    """A question about a table that has the players, the nights and the measure of another."""
    block = table.block
    if table.measure or table.is_told or not (table.lone_measure and players_nights(block)):
        return None
    others = twins[players_nights(block)]
    first = next(one for one in others if one.lone_measure == table.lone_measure)
    are_same_players = 2 * len(_names(first) & _names(table)) > len(_names(table))
    if not are_same_players or _sum_of(first) == _sum_of(table):
        return None
    shares_a_tab = any(other.sheet is table.sheet for other in others)
    name = block.caption_called(block.title) if block.title and shares_a_tab else block.tab_called
    taken = {other.lone_measure for other in others}
    titles = [TITLES[role] for role in ("wins", "points", "spread", "pegs") if role not in taken]
    answers = [answer(f"Its figures are {one.lower()}", column=(name[0], one)) for one in titles]
    found = "This table has the same players and nights as another, with other figures."
    return _not_counted(table, found, *answers)


def _not_counted(table: Table, found: str, *answers: Answer) -> Problem:
    place, found = table.place(table.heading_row), f"{found} It is not counted."
    right = "It is something else"
    return question(
        "table-in-doubt", place, found, "", *answers, about=table.signature, right=right
    )


def _too_high(table: Table, has_company: bool) -> Iterator[Problem]:
    """A question about a lone column that may be a night's pegs or a season's game points."""
    if table.layout != "totals" or table.nights_across or not table.is_vague:
        return
    column = table.figures[0]
    is_a_total = column.role == "pegs" and column.says.meaning == "total"
    is_high = column.role == "points" and max(column.cells.values, default=0) >= FULL_GAME
    if is_a_total or (is_high and has_company):
        words = {"pegs": "one night's pegs", "points": "game points"}
        roles = ("points", "pegs") if is_a_total else ("pegs", "points")
        yield question(
            "unread-figures",
            table.place(table.heading_row, column.at),
            f"{quoted(column.heading)} is read as {words[column.role]}, but figures so high may be "
            "a night's pegs or a season's game points so far.",
            "",
            *(answer(f"They are {words[one]}", column=(column.name, TITLES[one])) for one in roles),
            right=None,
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
        is_a_label = is_heading(first) or name_key(first) in _names(table, but=name)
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
    return has_figures and has_names and not (own_nights(table) <= nights or _is_one_fee(table))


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
