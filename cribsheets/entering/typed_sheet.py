"""An evening's CSV sheet, read and written a game at a time.

It is in the `scores` layout, or for totals in `totals`, and is the only record of what was typed.
Where two cards disagree a score reads `98 or 89`, so that no import can take either for granted.
With `ruling` as that row's Note, each side gets the worse of its two figures.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cribsheets.club.in_force import InForce
from cribsheets.core.disk import digest_of
from cribsheets.core.marks import EITHER, marked_by, with_mark, without_mark, worse_spreads
from cribsheets.core.model import FULL_GAME, Kind, Side
from cribsheets.core.names import Roster, name_key, split_partners, together
from cribsheets.core.rules import Rules
from cribsheets.core.scoring import outcome
from cribsheets.core.wording import all_listed, signed
from cribsheets.draw.entry_books import (
    FORFEIT,
    SAT_OUT,
    DrawRow,
    entry_books,
    entry_csv,
    entry_names,
    is_the_desks,
    next_entry,
    rows_in,
)
from cribsheets.output.own_files import write_outputs
from cribsheets.sheets.words import CARDS_SEEN, SENT
from cribsheets.stationery.remembered import remembered_in

UNFINISHED = "unfinished"
ON_A_SLIP = "handed in on a slip"
NOBODY = (SAT_OUT, "bye")
_SEATS = (1, 2, 3)
_NO_SCORE = "?"
_CARD = re.compile(r"(.+), line ([0-9]{1,4})(, differs)?")

Scores = tuple[str, ...]
"""The score cell of each side of a game. Empty until it has a result."""


class Ending(NamedTuple):
    """How a game ended."""

    winner: int | None
    """The number of the side, from 0. None if the game was left unfinished."""
    pegs: tuple[int, ...] = ()
    """Where each other side stopped. Empty if that is not known."""
    is_forfeit: bool = False

    def scores(self, sides: int, game_to: int) -> Scores:
        if self.winner is None:
            return (UNFINISHED, *[""] * (sides - 1))
        cells = list(map(str, self.pegs)) or [FORFEIT if self.is_forfeit else "L"] * (sides - 1)
        cells.insert(self.winner, str(game_to) if self.pegs else "W")
        return tuple(cells)


class Earned(NamedTuple):
    """What a game comes to for one side."""

    won: bool
    points: int
    spread: int | None
    words: str
    """`skunk`, `forfeit` and the like."""


@dataclass(eq=False)
class TypedGame:
    """One row: a game, or with one side a round sat out."""

    sides: Sequence[Side]
    game_to: int
    round: int | None = None
    table: int | None = None
    scores: Scores = ()
    hands: list[str] = field(default_factory=list)
    """Each like `Ada 24`."""
    cards: dict[str, int] = field(default_factory=dict)
    """The line at which she has typed it, or agreed with it, on each player's card."""
    differing: set[str] = field(default_factory=set)
    """Those of the cards that say `other_scores`."""
    other_scores: Scores = ()
    ruled_on: tuple[Scores, ...] = ()
    """The two versions for which she asked for a ruling. It lapses when either is changed."""
    sent: str = ""
    """In words, what its table sent from a phone."""
    rest: DrawRow = field(default_factory=dict)
    """Any other cells, which are kept as they are."""

    @property
    def players(self) -> list[str]:
        return [player for side in self.sides for player in side]

    @property
    def is_owed(self) -> bool:
        return len(self.sides) > 1 and not self.scores

    @property
    def is_ruled(self) -> bool:
        return set(self.ruled_on) == {self.scores, self.other_scores}

    @property
    def ruling(self) -> str:
        """What a ruling gives each side: `Ada +15, Ben -20`. Empty if there can be none."""
        spreads = worse_spreads(list(_score_cells(self)), self.game_to) or ()
        each = zip(self.sides, spreads, strict=False)
        return ", ".join(f"{together(side)} {signed(spread)}" for side, spread in each)

    @property
    def mark(self) -> str:
        """A text that changes with its players, and after a dash one that changes with the rest."""
        said = (self.round, self.scores, self.other_scores, self.hands)
        return f"{digest_of(list(self.sides))[:8]}-{digest_of(said)[:8]}"

    def result(self, scores: Scores | None = None) -> Ending | None:
        """What its scores, or these, come to. None if there are none, or they make no sense."""
        cells = [name_key(cell) for cell in (self.scores if scores is None else scores)]
        if UNFINISHED in cells:
            return Ending(None)
        if FORFEIT in cells and len(cells) == 2:
            return Ending(1 - cells.index(FORFEIT), is_forfeit=True)
        winners = [at for at, cell in enumerate(cells) if cell in ("w", str(self.game_to))]
        if len(winners) != 1:
            return None
        others = cells[: winners[0]] + cells[winners[0] + 1 :]
        if all(cell.isdecimal() and int(cell) < self.game_to for cell in others):
            return Ending(winners[0], tuple(map(int, others)))
        return Ending(winners[0]) if set(others) == {"l"} else None

    def earned(self, side: int, result: Ending, rules: Rules) -> Earned:
        """What a finished game's result comes to for the side of this number."""
        won = side == result.winner
        if not result.pegs:
            spread = rules.forfeit_spread * (1 if won else -1) if result.is_forfeit else None
            return Earned(won, rules.win_points * won, spread, FORFEIT * result.is_forfeit)
        kind, points, spread = outcome(result.pegs, self.game_to, rules)
        if not won:
            own_peg = int(result.scores(len(self.sides), self.game_to)[side])
            points, spread = 0, own_peg - self.game_to
        return Earned(won, points, spread, kind.words)

    def in_words(self, scores: Scores | None = None) -> str:
        """`Ada beat Ben on 98`."""
        result, names = self.result(scores), list(map(together, self.sides))
        if result is None or result.winner is None:
            return " v ".join(names) + (f", {UNFINISHED}" if result else "")
        winner = names.pop(result.winner)
        if result.pegs:
            names = [f"{name} on {peg}" for name, peg in zip(names, result.pegs, strict=True)]
        return f"{winner} beat {all_listed(names)}" + (" by forfeit" if result.is_forfeit else "")

    def as_sent(self, scores: Scores, hands: Sequence[str]) -> str:
        """What `sent` is for a table that sends these."""
        return "; ".join([self.in_words(scores), *hands])

    @property
    def is_as_sent(self) -> bool:
        """Whether all that is known of its result came from its table."""
        return not self.cards and self.sent == self.as_sent(self.scores, self.hands)

    @property
    def is_typed_over(self) -> bool:
        """Whether its table sent another result than the one that counts."""
        return self.sent.partition(";")[0] not in ("", ON_A_SLIP, self.in_words())

    def settle(self, scores: Scores) -> None:
        """Give it these scores, whatever any card says."""
        self.scores, self.other_scores, self.differing = scores, (), set()


class TypedSheet:
    """The newest sheet in an evening's folder. Whoever saves it holds the club's lock."""

    def __init__(self, folder: Path, in_force: InForce) -> None:
        self.rules = in_force.rules
        self.roster = in_force.club.roster if in_force.club else Roster()
        books = entry_books(folder)
        self.path = books[-1] if books else next_entry(folder, at_the_desk=True)
        rows = rows_in(self.path) if books and self.is_the_desks else []
        self.games = [_game_in(row, self.rules, self._called) for row in rows if "Player 1" in row]
        self.totals = [
            row | {"Player": self._called(str(row["Player"]))}
            for row in rows
            if "Player" in row and "Player 1" not in row
        ]
        self._remarks = [row for row in rows if row.keys().isdisjoint(("Player", "Player 1"))]

    @property
    def is_the_desks(self) -> bool:
        """False while the evening takes its scores from a workbook."""
        return is_the_desks(self.path)

    @property
    def was_drawn(self) -> bool:
        return remembered_in(self.path) is not None

    @property
    def players(self) -> list[str]:
        names = [player for game in self.games for player in game.players]
        return list(dict.fromkeys([*names, *(str(row["Player"]) for row in self.totals)]))

    @property
    def has_rounds(self) -> bool:
        """False once two cards have one game at different lines, as in a room that plays freely."""
        lines = (set(game.cards.values()) for game in self.games if game.table is None)
        return all(len(own) <= 1 for own in lines)

    def clashes(self) -> list[tuple[str, int]]:
        """Each player and round for which there is more than one row."""
        games = self.games if self.has_rounds else [game for game in self.games if game.table]
        seats = Counter((player, game.round) for game in games for player in game.players)
        return [(player, round_) for (player, round_), rows in seats.items() if round_ and rows > 1]

    def save(self) -> None:
        has_rounds = self.has_rounds
        games = sorted(self.games, key=lambda game: (not game.round, game.round or 0))
        # A drawn sit-out has no table, but belongs to its round as surely as a game that has one.
        drawn = {game for game in games if len(game.sides) == 1} if self.was_drawn else set()
        rows = [_row_of(game, has_rounds or game in drawn, self.rules) for game in games]
        # The folder is named for the date, which Excel may have written in some other way.
        dated = [row | {"Date": self.path.parent.name} for row in (*rows, *self.totals)]
        write_outputs({}, notes={self.path: entry_csv([*dated, *self._remarks])})

    def _called(self, name: str) -> str:
        """A player's name as it is now, since it may have been changed during the evening."""
        return self.roster.known_as(name) or name


def _game_in(row: DrawRow, rules: Rules, called: Callable[[str], str]) -> TypedGame:
    rest = dict(row)

    def number(heading: str) -> int | None:
        return int(str(rest.pop(heading))) if isinstance(rest.get(heading), int) else None

    def parts(heading: str) -> list[str]:
        return [part.strip() for part in str(rest.pop(heading, "")).split(";") if part.strip()]

    names = [str(rest.pop(f"Player {seat}", "")) for seat in _SEATS]
    present = [name for name in names if name and name_key(name) not in NOBODY]
    sides = [tuple(map(called, split_partners(name))) for name in present]
    if name_key(names[1]) == FORFEIT:
        # Nobody came to play them. It is not typed here, but a workbook may have it.
        sides, rest["Player 2"] = sides[:1], names[1]
    game = TypedGame(sides, number("Game to") or rules.game_to, number("Round"), number("Table"))
    seats = _SEATS[: len(sides)] if len(sides) > 1 else ()
    cells = [str(rest.pop(f"Score {seat}", "")).split(EITHER) for seat in seats]
    if any(any(versions) for versions in cells):
        game.scores = tuple(versions[0].removeprefix(_NO_SCORE) for versions in cells)
    if any(len(versions) > 1 for versions in cells):
        game.other_scores = tuple(versions[-1].removeprefix(_NO_SCORE) for versions in cells)
    mark = marked_by(note := str(rest.get("Note", "")))
    if mark is Kind.RULING and game.ruling:
        game.ruled_on, rest["Note"] = (game.scores, game.other_scores), without_mark(note)
    elif mark is Kind.UNFINISHED and seats:
        # If the mark stayed in the Note, it would void any result that the game is given here.
        pegs = " and ".join(filter(str.isdecimal, game.scores))
        rest["Note"] = "; ".join(filter(None, (without_mark(note), pegs and f"stopped at {pegs}")))
        game.settle(Ending(None).scores(len(sides), game.game_to))
    for card in filter(None, map(_CARD.fullmatch, parts(CARDS_SEEN))):
        game.cards[called(card[1])] = int(card[2])
        if card[3] and game.other_scores:
            game.differing.add(called(card[1]))
    for holder, space, points in (hand.rpartition(" ") for hand in parts("Big hands")):
        game.hands.append(called(holder) + space + points)
    game.sent, game.rest = str(rest.pop(SENT, "")), rest
    return game


def _row_of(game: TypedGame, has_rounds: bool, rules: Rules) -> DrawRow:
    cards = [
        f"{player}, line {line}" + (", differs" if player in game.differing else "")
        for player, line in game.cards.items()
    ]
    on_cards = min(game.cards.values(), default=game.round) if has_rounds else None
    note = with_mark(Kind.RULING, str(game.rest.get("Note", "")))
    return {
        "Round": game.round if game.table else on_cards,
        "Table": game.table,
        **entry_names(game.sides),
        **{f"Score {seat}": cell for seat, cell in enumerate(_score_cells(game), 1)},
        "Game to": None if game.game_to == rules.game_to == FULL_GAME else game.game_to,
        "Big hands": "; ".join(game.hands),
        CARDS_SEEN: "; ".join(cards),
        SENT: game.sent,
        **game.rest,
        **({"Note": note} if game.is_ruled else {}),
    }


def _score_cells(game: TypedGame) -> Iterator[str]:
    for one, other in zip(game.scores, game.other_scores or game.scores, strict=True):
        yield one if one == other else f"{one or _NO_SCORE}{EITHER}{other or _NO_SCORE}"
