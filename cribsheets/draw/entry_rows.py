"""The rows of an entry sheet: written for a draw, read back as typed, and brought over."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from math import inf
from pathlib import Path

from cribsheets.core.disk import csv_bytes
from cribsheets.core.model import Side
from cribsheets.core.names import name_key, split_partners, together
from cribsheets.core.problems import column_letter
from cribsheets.draw.seating.room import MAKE_UP_NOTE, Round

DrawRow = dict[str, object]
"""Cells by their headings."""

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_SEATS = {f"Player {seat}": f"Score {seat}" for seat in (1, 2, 3)}
_OF_THE_NIGHT = ("Date", "Session", "Game to")
_DRAWN = (*_OF_THE_NIGHT, "Round", "Table", *_SEATS)
SAT_OUT, FORFEIT = "sat out", "forfeit"


def entry_rows(rounds: Sequence[Round]) -> Iterator[DrawRow]:
    """Rounds as rows that lack only their scores."""
    for each in rounds:
        note = {"Note": MAKE_UP_NOTE} if each.make_up else {}
        for table in each.tables:
            yield {"Round": each.number, "Table": table.number, **entry_names(table.sides), **note}
        for side in each.resting:
            yield {"Round": each.number, **entry_names([side])}


def entry_names(sides: Sequence[Side], nobody: str = SAT_OUT) -> DrawRow:
    """The name cells of a row. A side that is alone has `nobody` for an opponent."""
    names = {f"Player {seat}": together(side) for seat, side in enumerate(sides, 1)}
    return {"Player 2": nobody, **names}


def entry_csv(rows: Sequence[DrawRow]) -> bytes:
    """The rows as a CSV sheet, with a column for each heading that has anything under it."""
    used = dict.fromkeys(h for row in rows for h, cell in row.items() if cell not in (None, ""))
    used |= {score: None for name, score in _SEATS.items() if name in used}
    usual = ("Date", "Session", "Round", "Table", *chain(*_SEATS.items()))
    headings = list(dict.fromkeys([*(heading for heading in usual if heading in used), *used]))
    return csv_bytes([headings or usual, *([row.get(h) for h in headings] for row in rows)])


def as_typed(cell: object) -> object:
    """A cell that was read, as it is written again."""
    if isinstance(cell, str):
        return int(cell) if _WHOLE_NUMBER.fullmatch(cell) else cell
    return cell if isinstance(cell, datetime.date) else str(cell)


def rows_in(book: Path) -> list[DrawRow]:
    """An entry workbook's filled cells, unchecked, so that a score with a slip in it counts too."""
    # This loads pandas, which a first draw does without.
    from cribsheets.sheets.files.opening import read_sheets

    tabs = [[cells for _, cells in tab.rows()] for tab in read_sheets(book)]
    headed = (
        tab[at:] for tab in tabs for at, cells in enumerate(tab) if "Player 1" in cells.values()
    )
    headings, *rows = next(headed, None) or next(filter(None, tabs), [{}])
    return [
        {str(headings.get(at, f"Column {column_letter(at)}")): as_typed(row[at]) for at in row}
        for row in rows
    ]


def is_typed(row: DrawRow) -> bool:
    """Whether a row holds more than a draw writes."""
    return any(
        name_key(str(cell)) == FORFEIT if heading in _DRAWN else cell != MAKE_UP_NOTE
        for heading, cell in row.items()
    )


def not_in(rows: Sequence[DrawRow], others: Sequence[DrawRow]) -> list[DrawRow]:
    """Those of the rows that say something which none of the others does."""
    by_game = defaultdict(list)
    for other in others:
        by_game[_game(other)].append(other)
    return [
        row
        for row in rows
        if not any(_typed_cells(row).items() <= other.items() for other in by_game[_game(row)])
    ]


def are_seated_alike(rows: Sequence[DrawRow], others: Sequence[DrawRow]) -> bool:
    """Whether most games or totals of the shorter sheet are in the other, whatever their scores."""
    ours, theirs = ({(*_game(row), row.get("Player")) for row in own} for own in (rows, others))
    return 2 * sum(map(any, ours & theirs)) > min(len(ours), len(theirs))


def displaced(row: DrawRow, others: Sequence[DrawRow]) -> list[DrawRow]:
    """Those of the others that have one of this row's players in its round."""
    in_its_round = [one for one in others if "Round" in row and one.get("Round") == row["Round"]]
    return [one for one in in_its_round if _players(one).keys() & _players(row).keys()]


def with_brought_over(
    rows: Sequence[DrawRow], typed: Sequence[DrawRow], old: Sequence[DrawRow]
) -> list[DrawRow]:
    """The rows, with these typed ones of an old workbook in place of those that they displace."""
    # A round that has scores only in the old workbook was played as it is seated there.
    begun = {row.get("Round") for row in rows if is_typed(row)}
    as_before = {row["Round"] for row in typed if "Round" in row} - begun
    seated = [row for row in old if row.get("Round") in as_before and not is_typed(row)]
    night = {
        heading: cell for heading, cell in (rows or old)[0].items() if heading in _OF_THE_NIGHT
    }
    rows = list(rows)
    for row in (*seated, *typed):
        gone = displaced(row, rows)
        same = next((one for one in gone if _game(one) == _game(row)), {})
        unseated = {key: name for one in gone for key, name in _players(one).items()}
        resting = [name for key, name in unseated.items() if key not in _players(row)]
        rows = [one for one in rows if one not in gone]
        rows.append(same | row | night if "Player 1" in row else row)
        rows += [{**night, "Round": row["Round"], **entry_names([(name,)])} for name in resting]
    return sorted(rows, key=lambda row: [_number(row, "Round"), _number(row, "Table")])


def in_words(row: DrawRow) -> str:
    """`Round 2: Ada 121 v Ben 100`, and whatever else was typed."""
    sides = [f"{row[name]} {row.get(score, '')}" for name, score in _SEATS.items() if name in row]
    rest = [f"{at} {cell}" for at, cell in row.items() if at not in (*_DRAWN, *_SEATS.values())]
    words = ", ".join(filter(None, [" v ".join(map(str.strip, sides)), *rest]))
    return f"Round {row['Round']}: {words}" if "Round" in row else words


def _game(row: DrawRow) -> tuple[str, ...]:
    """What tells a row's game from any other: its round and its players."""
    return tuple(name_key(str(row.get(heading, ""))) for heading in ("Round", *_SEATS))


def _typed_cells(row: DrawRow) -> DrawRow:
    return {heading: cell for heading, cell in row.items() if heading not in _DRAWN}


def _players(row: DrawRow) -> Mapping[str, str]:
    """The names on a row, by their keys."""
    names = (name for seat in _SEATS if seat in row for name in split_partners(str(row[seat])))
    return {name_key(name): name for name in names if name_key(name) not in (SAT_OUT, FORFEIT)}


def _number(row: DrawRow, heading: str) -> float:
    cell = row.get(heading)
    return cell if isinstance(cell, int) else inf
