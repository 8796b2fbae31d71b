"""What every paper has: numbered lines of boxes, and the reading of names, pegs and hands."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from itertools import count
from typing import Literal, NamedTuple

from cribsheets.core.model import Side
from cribsheets.core.names import alike, name_key, split_partners, tidy
from cribsheets.core.scoring import BIG_HANDS
from cribsheets.core.wording import all_listed, listed, quoted, signed
from cribsheets.draw.entry_books import FORFEIT
from cribsheets.entering.typed_sheet import NOBODY, Ending, Scores, TypedGame, TypedSheet
from cribsheets.sheets.lists import name_fault
from cribsheets.sheets.values import whole_number

Typed = Mapping[str, str]
"""What is in each box of a line, by the box's name."""

MOST_LINES = 2000
NOT_KNOWN = "?"


class BadLine(Exception):
    """A line that cannot be taken as it was typed."""

    def __init__(self, box: str, words: str, newcomer: str = "") -> None:
        self.box, self.words, self.newcomer = box, words, newcomer


class Box(NamedTuple):
    name: str
    heading: str
    holds: Literal["name", "pair", "key", "number", "text"]
    """A `key` is one letter or digit, after which the next box is reached without Enter."""
    is_aside: bool = False
    """It is seldom needed, so Enter passes it by."""


class Line(NamedTuple):
    typed: Typed
    mark: str = ""
    """It changes whenever what the line stands for does. Empty for a line that is not filled in."""
    is_done: bool = False
    """She has typed or agreed it on this paper."""
    game: TypedGame | None = None
    figures: Sequence[str] = ()


class Paper(ABC):
    """One card, slip or round of a sheet. `whose` is its player, table or round."""

    figure_headings: Sequence[str] = ("Game points", "Spread", "")

    def __init__(
        self, sheet: TypedSheet, whose: str, size: int, newcomers: Collection[str]
    ) -> None:
        self.sheet, self.rules, self.whose, self.size = sheet, sheet.rules, whose, size
        names = (*newcomers, *sheet.players)
        self._known = {name_key(name): tidy(name) for name in names} | dict(sheet.roster.names)

    @property
    @abstractmethod
    def boxes(self) -> list[Box]: ...

    @abstractmethod
    def lines(self) -> dict[int, Line]:
        """Those that have anything on them, by their numbers."""

    @abstractmethod
    def enter(self, number: int, typed: Typed) -> None:
        """Put a line in the sheet, or raise a `BadLine`."""

    @abstractmethod
    def take_back(self, number: int) -> None:
        """Undo a line that has something on it."""

    def blank(self, number: int) -> Typed:
        """What an empty line starts with."""
        return {}

    def foot(self) -> dict[str, str]:
        """The totals to compare with the paper's, by their headings."""
        return {}

    def next_line(self, after: int = 0) -> int:
        """The first line after this one that is still to be typed or agreed."""
        lines = self.lines()
        return next(at for at in count(after + 1) if at not in lines or not lines[at].is_done)

    def player(self, box: str, typed: str) -> str:
        """Who a name is. Someone whom the club does not know must be added on purpose."""
        name = tidy(typed)
        if known := self._known.get(name_key(name)):
            return known
        if not name:
            raise BadLine(box, "Type the first few letters of a name.")
        if name_key(name) in (*NOBODY, FORFEIT) or ";" in name or len(split_partners(name)) > 1:
            raise BadLine(box, f"{quoted(name)} is not one player’s name.")
        if fault := name_fault(name):
            raise BadLine(box, fault)
        like = alike([name], list(dict.fromkeys(self._known.values()))).get(name)
        hint = f" Is it {listed(like, last='or')}?" if like else ""
        raise BadLine(box, f"The club has nobody called {name}.{hint}", newcomer=name)

    def _side(self, box: str, typed: Typed) -> Side:
        side = tuple(self.player(box, name) for name in split_partners(typed.get(box, "")))
        if len(side) != (2 if self.size == 4 else 1):
            wanted = "both partners, like Ada & Ben" if self.size == 4 else "one name"
            raise BadLine(box, f"Type {wanted}, or change how many play at a table.")
        return side

    def _result(self, winner: int, game_to: int, typed: Typed, boxes: Sequence[str]) -> Ending:
        """The result of a game that this side won, from the boxes for its losers' pegs."""
        texts = [typed.get(box, "").strip().lower() for box in boxes]
        if texts[0] and "unfinished".startswith(texts[0]):
            return Ending(None)
        if texts[0] and FORFEIT.startswith(texts[0]) and len(boxes) == 1:
            return Ending(winner, is_forfeit=True)
        if texts[0] == NOT_KNOWN:
            return Ending(winner)
        pegs = []
        for box, text in zip(boxes, texts, strict=True):
            peg = whole_number(text)
            if peg is None or not 0 <= peg < game_to:
                words = f"The loser’s score is where the peg stopped, from 0 to {game_to - 1}."
                raise BadLine(box, f"{words} If the paper does not say, type {NOT_KNOWN}")
            pegs.append(peg)
        return Ending(winner, tuple(pegs))

    def _hands(self, typed: Typed, players: Sequence[str]) -> list[str]:
        """The big hands in a box, each with the whole name of the one of these who held it."""
        hands = []
        *found, left = re.split(r"([0-9]+)(?=\s*(?:[,;]|$|[0-9]))", typed.get("hands", ""))
        for who, points in zip(found[::2], found[1::2], strict=True):
            start = name_key(who.strip(" ,;"))
            holders = [player for player in players if name_key(player) == start]
            holders = holders or [one for one in players if name_key(one).startswith(start)]
            if len(holders) == 1 and int(points) in BIG_HANDS:
                hands.append(f"{holders[0]} {points}")
        if left.strip(" ,;") or len(hands) < len(found) // 2:
            like = "" if len(players) == 1 else f" Say who held it, like: {players[0]} 24"
            raise BadLine("hands", f"A big hand is {all_listed(BIG_HANDS, 'or')}.{like}")
        return hands

    def _with_hands(self, boxes: list[Box]) -> list[Box]:
        hands = Box("hands", "Big hands", "text", is_aside=True)
        return [*boxes, hands] if self.rules.big_hands else boxes

    def _slip_boxes(self) -> list[Box]:
        holds: Literal["name", "pair"] = "pair" if self.size == 4 else "name"
        boxes = [Box("winner", "Winner", holds), Box("loser", "Loser", holds)]
        boxes.append(Box("peg", "Loser’s score", "number"))
        if self.size == 3:
            boxes += [Box("third", "Third player", "name"), Box("peg3", "Third’s score", "number")]
        return boxes

    def _game_on_a_slip(self, typed: Typed) -> TypedGame:
        """The game that the boxes of `_slip_boxes` give."""
        game = TypedGame([self._side("winner", typed)], self.rules.game_to)
        if name_key(typed.get("loser", "")) not in NOBODY:
            losers = {"loser": "peg", "third": "peg3"} if self.size == 3 else {"loser": "peg"}
            game.sides = [*game.sides, *(self._side(box, typed) for box in losers)]
            need_different(game, "loser")
            result = self._result(0, game.game_to, typed, list(losers.values()))
            game.scores = result.scores(len(game.sides), game.game_to)
        return game

    def _figures(self, game: TypedGame, scores: Scores, side: int | None = None) -> list[str]:
        """What some scores of a game come to for a side, or else for its winner."""
        result = game.result(scores)
        if result is None or result.winner is None:
            return ["", "", "unfinished" if result else ""]
        _, points, spread, words = game.earned(
            result.winner if side is None else side, result, self.rules
        )
        return [str(points), "" if spread is None else signed(spread), words]


def need_different(game: TypedGame, box: str) -> None:
    if twice := [player for player in game.players if game.players.count(player) > 1]:
        raise BadLine(box, f"{twice[0]} cannot be in one game twice.")
