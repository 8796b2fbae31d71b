"""A bracket to pin up, its slips, its board for a television, and its workbook.

Lengths are in millimetres and type in points. The board is drawn so too, and then scaled.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cribsheets.knockout.bracket import (
    FORFEIT,
    Bracket,
    Match,
    match_length,
    matches_table,
    places_table,
    summary,
)
from cribsheets.output.html import render_page
from cribsheets.output.paper import PAGE_HEIGHT, POINT, WIDTH, fitted, in_runs, width_in_ems

WORKBOOK = "bracket.xlsx"

_ROUNDS_ON_PAPER = 5
_ROUNDS_ON_THE_BOARD = 4
_BOARD = (280, 126)
_HEAD = 42
"""What a page gives to its title, the names of its rounds and its small print."""
_LARGEST_TYPE = 20
_TALLEST_NAME = 16
_FIRST_ROUND_SHARE = 1.4
"""Its names have no height to wrap in, so they have more width than those of a later round."""
_SLIPS_ON_A_PAGE = 4


class _Round(NamedTuple):
    name: str
    width: float
    matches: Sequence[Match]


class _Tile(NamedTuple):
    """As much of a bracket as one page holds: a tree that ends in one match."""

    page: int
    rounds: Sequence[_Round]
    height: float

    @property
    def last(self) -> Match:
        return self.rounds[-1].matches[0]

    @property
    def name_height(self) -> float:
        return min(self.height / (2 * len(self.rounds[0].matches)), _TALLEST_NAME)


def bracket_files(bracket: Bracket, title: str, club_name: str, paper: str) -> dict[str, bytes]:
    """The pages and the workbook by file name, the bracket to pin up first."""
    return {
        "bracket.html": bracket_page(bracket, title, club_name, paper).encode(),
        "match-slips.html": slips_page(bracket, title, club_name, paper).encode(),
        "bracket-board.html": bracket_board(bracket, title).encode(),
        WORKBOOK: bracket_workbook(bracket, title, club_name, paper),
    }


def bracket_workbook(bracket: Bracket, title: str, club_name: str, paper: str) -> bytes:
    # openpyxl is slow to load, and a page does not need it.
    from cribsheets.output.tabs import Book

    whole_title = f"{club_name}: {title}" if club_name else title
    book = Book(paper, whole_title, "", None)
    for table in (matches_table(bracket), places_table(bracket)):
        book.add(table._replace(title=f"{title}: {table.title.lower()}"))
    return book.finished(whole_title)


def bracket_page(bracket: Bracket, title: str, club_name: str, paper: str) -> str:
    """The tree, filled in so far: a page for every 32 lines, and then one for their winners."""
    tiles = _tiles(bracket, _ROUNDS_ON_PAPER, WIDTH, PAGE_HEIGHT[paper] - _HEAD)
    return _page("bracket", bracket, title, tiles=tiles, club_name=club_name, paper=paper)


def slips_page(bracket: Bracket, title: str, club_name: str, paper: str) -> str:
    """A slip for each match still to be played, with the names that are known."""
    return _page(
        "slips",
        bracket,
        title,
        sheets=in_runs([match for match in bracket.matches if not match.winner], _SLIPS_ON_A_PAGE),
        height=PAGE_HEIGHT[paper] / _SLIPS_ON_A_PAGE,
        length=match_length(bracket),
        club_name=club_name,
        paper=paper,
    )


def bracket_board(bracket: Bracket, title: str) -> str:
    """A page for a television, which reloads itself and shows in turn each part still in play."""
    tiles = _tiles(bracket, _ROUNDS_ON_THE_BOARD, *_BOARD)
    in_play = [t for t in tiles if any(m.is_ready for one in t.rounds for m in one.matches)]
    return _page("board", bracket, title, tiles=tiles, shown=in_play or tiles[-1:], size=_BOARD)


def _page(name: str, bracket: Bracket, title: str, **context: object) -> str:
    return render_page(
        f"knockout/{name}.html",
        bracket=bracket,
        title=title,
        summary=summary(bracket),
        how_won={(match.round, match.winner): _how_won(match) for match in bracket.matches},
        type_size=_type_size,
        **context,
    )


def _how_won(match: Match) -> str:
    if match.games == FORFEIT:
        return "won by forfeit"
    return f"won {match.games.replace('-', '–')}" if match.games else ""


def _tiles(bracket: Bracket, most_rounds: int, width: float, height: float) -> list[_Tile]:
    tiles: list[_Tile] = []
    for numbers in in_runs(range(1, bracket.rounds + 1), most_rounds):
        shares = [_FIRST_ROUND_SHARE] + [1.0] * (len(numbers) - 1)
        columns = []
        for number, share in zip(numbers, shares, strict=True):
            matches = [match for match in bracket.matches if match.round == number]
            name, own_width = bracket.round_name(number), round(width * share / sum(shares), 2)
            runs = in_runs(matches, 2 ** (numbers[-1] - number))
            columns.append([_Round(name, own_width, run) for run in runs])
        for rounds in zip(*columns, strict=True):
            tiles.append(_Tile(len(tiles) + 1, rounds, height))
    return tiles


def _type_size(text: str, width: float, height: float, largest: float = _LARGEST_TYPE) -> float:
    """The size in millimetres at which a text fits a box, breaking no word that could be whole."""
    longest = max(map(width_in_ems, text.split()), default=1)
    unbroken = max(width / longest / POINT, largest / 3)
    return round(fitted(text, width, height, min(largest, unbroken)).size * POINT, 2)
