"""Invented nights, and ways to type them in every layout and save them as every file type."""

import csv
import datetime
from typing import NamedTuple

from hypothesis import strategies as st

CHARACTERS = st.characters(exclude_categories=["Cs"])
"""All that UTF-8 holds. Left to find them by itself, hypothesis takes seconds."""
NAMES = ["Ada", "Benedict", "Cyril", "Dorothea", "Edmund", "Florence", "Gus", "Hyacinth"]
FILE_TYPES = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods"]


class Played(NamedTuple):
    round: int
    winners: tuple
    losers: tuple
    peg: int


@st.composite
def nights(draw, partners=False, pegs=(120, 110, 100, 91, 90, 61, 60, 0)):
    """Few pegs and few players, so that ties are common. The first peg is always over 60."""
    size = 2 if partners else 1
    players = NAMES[: draw(st.integers(2 * size, len(NAMES)))]
    games = []
    for number in range(1, draw(st.integers(1, 5)) + 1):
        seated = draw(st.permutations(players))
        for table in range(draw(st.integers(1, len(seated) // (2 * size)))):
            at = seated[2 * size * table :][: 2 * size]
            peg = draw(st.sampled_from(pegs)) if games else 100
            games.append(Played(number, tuple(at[:size]), tuple(at[size:]), peg))
    return games


def points(game):
    return 2 if game.peg > 90 else 3


def as_games(games):
    rows = [[g.round, " & ".join(g.winners), " & ".join(g.losers), g.peg] for g in games]
    return [["Round", "Winner", "Loser", "Loser's score"], *rows]


def as_scores(games):
    rows = [["Round", "Player 1", "Score 1", "Player 2", "Score 2"]]
    for at, game in enumerate(games):
        sides = [(" & ".join(game.winners), 121), (" & ".join(game.losers), game.peg)]
        first, second = sides[:: 1 if at % 2 else -1]
        rows.append([game.round, *first, *second])
    return rows


def cards_of(games):
    """For each player, a line a game: round, partner, opponents, won, peg, points, spread."""
    cards = {}
    for game in games:
        for side, other in ((game.winners, game.losers), (game.losers, game.winners)):
            won = side is game.winners
            spread = (121 - game.peg) * (1 if won else -1)
            for player in side:
                partner = "".join(name for name in side if name != player)
                line = [game.round, partner, " & ".join(other), "W" if won else "L", game.peg]
                cards.setdefault(player, []).append([*line, points(game) * won, spread])
    return cards


CARD_HEADINGS = ["Player", "Game", "Partner", "Opponent", "Won", "Peg", "Game points", "Spread"]


def as_cards(games, feet=False):
    rows = [CARD_HEADINGS]
    for player, lines in cards_of(games).items():
        rows += [[player, *line] for line in lines]
        sums = [sum(line[at] for line in lines) for at in (5, 6)]
        rows += [["", "Total", "", "", "", "", *sums]] * feet
    return rows


def as_totals(games):
    rows = [["Player", "Games", "Wins", "Game points", "Spread", "Plus"]]
    for player, lines in cards_of(games).items():
        earned, spreads = [line[5] for line in lines], [line[6] for line in lines]
        plus = [spread for spread in spreads if spread > 0]
        rows.append([player, len(lines), len(plus), sum(earned), sum(spreads), sum(plus)])
    return rows


def as_grid(games, heading="2026-09-17"):
    return [["Player", heading], *([row[0], row[3]] for row in as_totals(games)[1:])]


def without(rows, *headings):
    keep = [at for at, heading in enumerate(rows[0]) if heading not in headings]
    return [[row[at] for at in keep] for row in rows]


def save(path, tabs):
    """`tabs` is rows, or rows by the name of their tab."""
    tabs = tabs if isinstance(tabs, dict) else {"Sheet1": tabs}
    path.parent.mkdir(parents=True, exist_ok=True)
    savers = {".xlsx": _xlsx, ".xlsm": _xlsx, ".xls": _xls, ".ods": _ods}
    savers.get(path.suffix, _text)(path, tabs)
    return path


def _text(path, tabs):
    (rows,) = tabs.values()
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(rows)


def _xlsx(path, tabs):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append([None if cell == "" else cell for cell in row])
    book.save(path)


def _xls(path, tabs):
    import xlwt

    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="yyyy-mm-dd")
    for name, rows in tabs.items():
        tab = book.add_sheet(name)
        for number, row in enumerate(rows):
            for at, cell in enumerate(row):
                if cell == "#N/A":
                    tab.row(number).set_cell_error(at, 0x2A)
                else:
                    tab.write(number, at, cell, *[dated] * isinstance(cell, datetime.date))
    book.save(str(path))


def _ods(path, tabs):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow
    from odf.text import P

    def cell_for(value):
        if isinstance(value, datetime.date):
            return TableCell(valuetype="date", datevalue=value.isoformat())
        if isinstance(value, int):
            return TableCell(valuetype="float", value=value)
        cell = TableCell(valuetype="string") if value else TableCell()
        cell.addElement(P(text=value or ""))
        return cell

    book = OpenDocumentSpreadsheet()
    for name, rows in tabs.items():
        tab = Table(name=name)
        for row in rows:
            tab.addElement(line := TableRow())
            for value in row:
                line.addElement(cell_for(value))
        book.spreadsheet.addElement(tab)
    book.save(str(path))
