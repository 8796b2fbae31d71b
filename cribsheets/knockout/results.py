"""A knockout's results as a sheet: a row for each match, with its Winner, Loser and Games."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cribsheets.core.decisions import Decisions
from cribsheets.core.disk import csv_bytes
from cribsheets.core.names import Roster, alike, name_key, split_partners
from cribsheets.core.problems import Place, Problem, Stop, column_letter, error, question
from cribsheets.core.wording import listed, quoted
from cribsheets.knockout.bracket import FORFEIT, Bracket, Result
from cribsheets.sheets.files.cells import Cell, Sheet
from cribsheets.sheets.files.opening import read_sheets
from cribsheets.sheets.lists import bare_heading
from cribsheets.sheets.values import is_dash, plain

_HEADINGS = re.compile(
    r"(?P<winner>winners?|won(?:by)?)|(?P<loser>losers?|lost)"
    r"|(?P<games>(?!winner|loser).*(?:games|score|result))"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR_OF_NOUGHT = 2000
"""Excel takes 2-0 for 1 February 2000."""


class _Row(NamedTuple):
    place: Place
    columns: Mapping[str, int]
    cells: Mapping[int, Cell]
    day_zero: datetime.date

    def cell(self, column: str) -> Cell:
        return self.cells.get(self.columns[column], "")

    def place_of(self, column: str) -> Place:
        return self.place._replace(column=column_letter(self.columns[column]))


def results_csv(bracket: Bracket) -> bytes:
    """The results that count, as a file that `with_results` reads."""
    return csv_bytes([("Winner", "Loser", "Games"), *bracket.played])


def with_results(
    bracket: Bracket, path: Path, roster: Roster | None = None, decided: Decisions | None = None
) -> Bracket:
    """The bracket with a file's results in place of its own, or a stop at each row to mend.

    With nothing `decided` the file is the club's own, and no question is asked of it.
    """
    problems: list[Problem] = []
    entrants = _by_key(bracket, roster or Roster())
    byes = {match.winner for match in bracket.matches if match.is_bye}
    found: dict[frozenset[str], tuple[Result, Place]] = {}
    has_lost_a_row = False
    in_doubt: dict[Place, str] = {}
    for row in _rows(path):
        winner = _entrant(row, "winner", bracket, entrants, problems)
        if winner in byes and name_key(str(row.cell("loser"))) == "bye":
            continue
        loser = _entrant(row, "loser", bracket, entrants, problems)
        games = _games(row, bracket.best_of, problems)
        if decided and _may_be_turned(row, decided.date_order):
            in_doubt[row.place_of("games")] = f"{winner} beat {loser} {games}"
        if not winner or not loser:
            has_lost_a_row = True
        elif (pair := frozenset((winner, loser))) in found:
            first = found[pair][1].seen_from(row.place)
            said = f"The match between {winner} and {loser} is also in {first}."
            remedy = "Keep one row for the whole match, however many games it had."
            problems.append(error("match-twice", row.place, said, remedy))
        else:
            found[pair] = Result(winner, loser, games), row.place
    bracket = replace(bracket, results=tuple(result for result, _ in found.values()))
    played = set(bracket.played)
    # The winner of a row that cannot be read goes no further, which is no fault of later rows.
    if not has_lost_a_row:
        problems += [_not_held(r, place, bracket) for r, place in found.values() if r not in played]
    if decided and in_doubt and not problems and not decided.accepts(asked := _who_won(in_doubt)):
        raise Stop(asked)
    if problems:
        raise Stop(*sorted(problems, key=lambda problem: (problem.tab or "", problem.row or 0)))
    return replace(bracket, results=bracket.played)


def _rows(path: Path) -> list[_Row]:
    """The rows under the headings, from every tab that has them."""
    sheets = read_sheets(path, is_heading=lambda text: bool(_column(text)))
    headed = [(sheet, cells) for sheet in sheets for _, cells in sheet.rows() if _columns(cells)]
    if not headed:
        found = "No row has the headings Winner and Loser."
        remedy = "Type Winner, Loser and Games above the matches."
        raise Stop(error("no-matches", Place(str(path)), found, remedy))
    # A tab that also has the loser's score is of single games, such as the qualifying round's.
    of_matches = [
        sheet
        for sheet, cells in headed
        if sum(bare_heading(str(cell)).startswith("loser") for cell in cells.values()) < 2
    ]
    chosen = of_matches or [sheet for sheet, _ in headed]
    return [row for sheet in sheets if sheet in chosen for row in _rows_of(sheet)]


def _rows_of(sheet: Sheet) -> Iterator[_Row]:
    columns: dict[str, int] = {}
    for number, cells in sheet.rows():
        if headings := _columns(cells):
            columns = headings
        elif any(at in cells for at in columns.values()):
            yield _Row(Place(sheet.file, sheet.tab, number), columns, cells, sheet.day_zero)


def _columns(cells: Mapping[int, Cell]) -> dict[str, int]:
    """Where each column is, if these are the headings. The games may follow with no heading."""
    columns = {
        column: at for at, cell in reversed(list(cells.items())) if (column := _column(cell))
    }
    if "winner" not in columns or "loser" not in columns:
        return {}
    return {"games": max(cells) + 1, **columns}


def _column(heading: Cell) -> str | None:
    match = _HEADINGS.fullmatch(bare_heading(str(heading)))
    return match.lastgroup if match else None


def _by_key(bracket: Bracket, roster: Roster) -> dict[str, str]:
    """Each entrant, by the key of every name that one of its players goes by."""
    everyone = bracket.seeds + bracket.missed
    own = {player: name for name in everyone for player in split_partners(name)}
    members = {roster.known_as(player): name for player, name in own.items()}
    others = {key: members[member] for key, member in roster.names.items() if member in members}
    return others | {name_key(player): name for player, name in own.items()}


def _entrant(
    row: _Row, column: str, bracket: Bracket, entrants: Mapping[str, str], problems: list[Problem]
) -> str | None:
    """The seed whom a cell names. Either of a fixed pair stands for both."""
    typed, place = str(row.cell(column)), row.place_of(column)
    if not typed:
        remedy = "Type the name, or delete the row until the match is played."
        problems.append(error("missing-name", place, f"The {column} is not named.", remedy))
        return None
    named = {entrants.get(name_key(player)) for player in split_partners(typed)}
    name = named.pop() if len(named) == 1 else None
    if name in bracket.seeds:
        return name
    found = f"{name} missed the cut." if name else f"{quoted(typed)} is not in the bracket."
    remedy = "Check the name, and how many qualify."
    if near := alike([typed], bracket.seeds).get(typed):
        remedy = f"Did you mean {listed(near, last='or')}? Type the name as the bracket has it."
    problems.append(error("not-in-bracket", place, found, remedy))
    return None


def _games(row: _Row, best_of: int, problems: list[Problem]) -> str:
    """`2-1`, `forfeit`, or nothing."""
    cell, needed = row.cell("games"), best_of // 2 + 1
    text = plain(str(cell))
    if not text or is_dash(text):
        return ""
    if text.startswith(FORFEIT):
        return FORFEIT
    typed = re.fullmatch(r"'?(\d{1,3}) ?(?:[-/:]|to) ?(\d{1,3})", text)
    ways = [(int(typed[1]), int(typed[2]))] if typed else _before_excel(row).values()
    games = max(ways, default=None)
    if games and games[0] == needed > games[1]:
        return f"{games[0]}-{games[1]}"
    shown = f"{games[0]}-{games[1]}" if games else quoted(cell)
    found = f"A match that is the best of {best_of} cannot end {shown}."
    remedy = f"Type the winner's games first, like {needed}-{needed - 1}, or {FORFEIT}, or nothing."
    problems.append(error("bad-match-score", row.place_of("games"), found, remedy))
    return ""


def _before_excel(row: _Row) -> dict[str, tuple[int, int]]:
    """The games that Excel made a date of, as they were typed under each order of dates."""
    text = plain(str(row.cell("games")))
    if re.fullmatch(r"\d{5}", text):
        text = str(row.day_zero + datetime.timedelta(int(text)))
    parts = re.findall(r"\d{1,4}|[a-z]+", text)
    if not all(part.isdigit() or part[:3] in _MONTHS for part in parts):
        return {}
    numbers = [int(part) if part.isdigit() else _MONTHS.index(part[:3]) + 1 for part in parts]
    if len(numbers) == 3 and (len(parts[0]) == 4 or len(parts[2]) in (2, 4)):
        year = numbers.pop(0 if len(parts[0]) == 4 else 2)
        if year in (0, _YEAR_OF_NOUGHT) and 1 in numbers:
            numbers = [max(numbers), 0]
    elif len(numbers) != 2 or all(map(str.isdigit, parts)):
        return {}
    one, other = (0 if number == _YEAR_OF_NOUGHT else number for number in numbers)
    if not other or (len(parts[0]) < 4 and parts[0].isdigit() and parts[1].isdigit()):
        return {"dmy": (one, other), "mdy": (one, other)}  # Feb-00 and 2/1/26 show what was typed.
    day, month = (one, other) if parts[0].isdigit() and len(parts[0]) < 4 else (other, one)
    return {"dmy": (day, month), "mdy": (month, day)}


def _may_be_turned(row: _Row, order: str | None) -> bool:
    """Whether a date may have been typed with the fewer games first, like 1-2."""
    ways = _before_excel(row)
    return any(won < lost for own, (won, lost) in ways.items() if order in (None, own))


def _who_won(matches: Mapping[Place, str]) -> Problem:
    found = "Excel has made dates of these games, so the winner may be the one who won fewer."
    remedy = "Check who won. Games that are typed like 2 to 1 stay as they are."
    lines = "\n".join([found, *matches.values()])
    return question("bad-match-score", next(iter(matches)), lines, remedy, right="They are right")


def _not_held(result: Result, place: Place, bracket: Bracket) -> Problem:
    """The error for a match that the bracket does not hold, with where each of the two stands."""
    found = [f"The bracket has no match between {result.winner} and {result.loser}."]
    for name in dict.fromkeys((result.winner, result.loser)):
        last = [m for m in bracket.matches if name in (m.player_1, m.player_2)][-1]
        other = last.player_2 if name == last.player_1 else last.player_1
        if last.winner is None:
            stands = f"has yet to play {other}" if other else "has no opponent yet"
        else:
            stands = f"{'beat' if last.winner == name else 'lost to'} {other}"
        found.append(f"{name} {stands} ({bracket.match_name(last.round, last.match)}).")
    remedy = "Check these names, and that each earlier match has a row with the right winner."
    return error("no-such-match", place, " ".join(found), remedy)
