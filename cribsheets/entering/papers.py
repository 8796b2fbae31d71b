"""The papers that she types from: a player's card, a table's slip, a drawn round, and totals.

Each shows part of the one sheet as numbered lines of boxes, and takes a line as she typed it.
"""

from collections.abc import Mapping
from itertools import count

from cribsheets.core.disk import digest_of
from cribsheets.core.names import name_key, together
from cribsheets.core.scoring import bands
from cribsheets.core.wording import all_listed, counted, listed, signed
from cribsheets.draw.entry_books import FORFEIT, SAT_OUT, DrawRow
from cribsheets.entering.paper import (
    MOST_LINES,
    NOT_KNOWN,
    BadLine,
    Box,
    Line,
    Paper,
    Typed,
    need_different,
)
from cribsheets.entering.typed_sheet import NOBODY, Ending, Scores, TypedGame, TypedSheet
from cribsheets.sheets.values import whole_number
from cribsheets.stationery.layouts import entry_columns


class Card(Paper):
    """A player's card. Games from other cards stand on it until she agrees with them."""

    @property
    def boxes(self) -> list[Box]:
        if self.size == 3:
            return self._with_hands(self._slip_boxes())
        boxes = [Box("opponent", "Opponent", "name")]
        if self.size == 4:
            boxes = [Box("opponent", "Opponents", "pair"), Box("partner", "Partner", "name")]
        if self.rules.has_tournament_cards:
            boxes += [Box("won", "+ or −", "key"), Box("peg", "Spread", "number")]
        else:
            boxes += [Box("won", "W or L", "key"), Box("peg", "Loser’s score", "number")]
        return self._with_hands(boxes)

    def lines(self) -> dict[int, Line]:
        games = [game for game in self.sheet.games if self.whose in game.players]
        placed: dict[int, TypedGame] = {}
        displaced = []
        for game in sorted(games, key=lambda game: self.whose not in game.cards):
            wanted = game.cards.get(self.whose) or game.round or min(game.cards.values(), default=0)
            if wanted and wanted not in placed:
                placed[wanted] = game
            else:
                displaced.append(game)
        for game in displaced:
            placed[next(at for at in count(1) if at not in placed)] = game
        return {number: self._line(placed[number]) for number in sorted(placed)}

    def enter(self, number: int, typed: Typed) -> None:
        said, lines = self._game_typed(typed), self.lines()
        hands = self._hands(typed, [self.whose])
        here = lines[number].game if number in lines else None
        # This card may have a game at another line than the other card has it. One that is drawn
        # and still to be played is typed in its own round.
        waiting = [line.game for line in lines.values() if line.game and not line.is_done]
        drawn = [one for one in waiting if one.table and one.is_owed]
        waiting = [one for one in waiting if one not in drawn]
        waiting.sort(key=lambda one: _scores_for(one, said) != one.scores)
        same = (one for one in (here, *waiting) if one and _scores_for(one, said) is not None)
        game = next(same, said)
        for other in drawn if game is said else ():
            if _scores_for(other, said) is not None:
                words = f"That game is drawn for round {other.round}, so type it on that line."
                raise BadLine(self.boxes[0].name, words)
        if here and here is not game and self.whose in here.cards:
            self.take_back(number)
        scores = _scores_for(game, said) or ()
        if game is said:
            game.round = number
            self.sheet.games.append(game)
        was_only_here = game.cards.keys() == {self.whose} and not game.differing
        self._withdraw(game)
        if not game.scores or was_only_here:
            game.scores = scores
        elif scores != game.scores:
            game.other_scores = scores
            game.differing.add(self.whose)
        game.cards[self.whose] = number
        game.hands += hands

    def take_back(self, number: int) -> None:
        """Take a game off this card. Unless another card has it too, it goes altogether."""
        game = self.lines()[number].game
        assert game is not None
        if game.cards and self.whose not in game.cards:
            raise BadLine(
                "", f"This line is from {listed(list(game.cards))}’s card. Change it there."
            )
        if self.whose in game.cards and (len(game.cards) > 1 or game.differing):
            self._withdraw(game)
        else:
            _take_result_back(game, self.sheet)

    def foot(self) -> dict[str, str]:
        earned = [
            game.earned(self._own_side(game), result, self.rules)
            for game in self.sheet.games
            if self.whose in game.players
            and (result := game.result(self._as_ruled(game)))
            and result.winner is not None
        ]
        spreads = [one.spread for one in earned if one.spread is not None]
        return {
            "Wins": str(sum(one.won for one in earned)),
            "Games": str(len(earned)),
            "Game points": str(sum(one.points for one in earned)),
            "Spread": signed(sum(spreads)) if len(spreads) == len(earned) else "",
        }

    def _game_typed(self, typed: Typed) -> TypedGame:
        if self.size == 3:
            game = self._game_on_a_slip(typed)
            if self.whose not in game.players:
                words = f"This is {self.whose}’s card, so they are one of the three."
                raise BadLine("winner", words)
            return game
        if name_key(typed.get("opponent", "")) in NOBODY:
            return TypedGame([(self.whose,)], self.rules.game_to)
        opponents, own = self._side("opponent", typed), [self.whose]
        if self.size == 4:
            own.append(self.player("partner", typed.get("partner", "")))
        game = TypedGame([tuple(own), opponents], self.rules.game_to)
        need_different(game, "opponent")
        won, figure = typed.get("won", "").strip().upper(), typed.get("peg", "")
        if won not in ("W", "L", "+", "-", "U"):
            raise BadLine("won", "Type W or L, + or − before a spread, or U if it was unfinished.")
        is_a_spread = won != "U" and (won in "+-" or self.rules.has_tournament_cards)
        if is_a_spread and (spread := whole_number(figure)) is not None:
            if not 0 < spread <= game.game_to:
                raise BadLine("peg", f"A spread is from 1 to {game.game_to}.")
            figure = str(game.game_to - spread)
        boxes = {"peg": "unfinished" if won == "U" else figure}
        result = self._result(0 if won in "W+" else 1, game.game_to, boxes, ["peg"])
        game.scores = result.scores(2, game.game_to)
        return game

    def _line(self, game: TypedGame) -> Line:
        side, scores = self._own_side(game), self._own_scores(game)
        typed = _as_on_a_slip(game, scores)
        others = [one for at, one in enumerate(game.sides) if at != side]
        typed["opponent"] = together(others[0]) if others else SAT_OUT
        typed["partner"] = together(one for one in game.sides[side] if one != self.whose)
        if (result := game.result(scores)) and self.size != 3:
            keys = "-+" if self.rules.has_tournament_cards else "LW"
            typed["won"] = "U" if result.winner is None else keys[result.winner == side]
            if result.winner is None:
                typed["peg"] = ""
            elif result.pegs and self.rules.has_tournament_cards:
                typed["peg"] = str(game.game_to - result.pegs[0])
        typed["hands"] = ", ".join(hand.split()[-1] for hand in game.hands if self._is_own(hand))
        figures = self._figures(game, self._as_ruled(game), side)
        return Line(typed, game.mark, self.whose in game.cards, game, figures)

    def _withdraw(self, game: TypedGame) -> None:
        """Forget what this card says of a game."""
        had_agreed = game.cards.pop(self.whose, None) and self.whose not in game.differing
        game.differing.discard(self.whose)
        game.hands = [hand for hand in game.hands if not self._is_own(hand)]
        if not game.differing:
            game.other_scores = ()
        elif had_agreed and game.table is None and game.cards.keys() == game.differing:
            game.settle(game.other_scores)

    def _own_side(self, game: TypedGame) -> int:
        return next(at for at, side in enumerate(game.sides) if self.whose in side)

    def _own_scores(self, game: TypedGame) -> Scores:
        return game.other_scores if self.whose in game.differing else game.scores

    def _as_ruled(self, game: TypedGame) -> Scores:
        """The scores that count on this card: its own, or under a ruling the worse for it."""
        if not game.is_ruled:
            return self._own_scores(game)
        side = self._own_side(game)
        return min(game.ruled_on, key=lambda scores: int(scores[side]) - int(scores[1 - side]))

    def _is_own(self, hand: str) -> bool:
        return hand.rpartition(" ")[0] == self.whose


class TableSlip(Paper):
    """One table's slip, with a line for each game."""

    @property
    def boxes(self) -> list[Box]:
        round_ = Box("round", "Round", "number", is_aside=True)
        return self._with_hands([round_, *self._slip_boxes()])

    def lines(self) -> dict[int, Line]:
        lines = {}
        for number, game in enumerate(self._games(), 1):
            typed = _as_on_a_slip(game, game.scores) | {"round": str(game.round or "")}
            figures = self._figures(game, game.scores)
            lines[number] = Line(typed, game.mark, not game.is_owed, game, figures)
        return lines

    def blank(self, number: int) -> Typed:
        return {"round": str(max((game.round or 0 for game in self._games()), default=0) + 1)}

    def enter(self, number: int, typed: Typed) -> None:
        said, round_ = self._game_on_a_slip(typed), whole_number(typed.get("round", ""))
        if typed.get("round", "").strip() and not 0 < (round_ or 0) <= MOST_LINES:
            raise BadLine("round", "A round is a number, such as 2. It may be left empty.")
        hands = self._hands(typed, said.players)
        here = self.lines().get(number, Line({})).game
        if here and (scores := _scores_for(here, said)) is not None:
            here.settle(scores)
            here.round, here.hands = round_, hands
            return
        games = self.sheet.games
        at = games.index(here) if here else len(games)
        if here:
            self._drop(here)
        game = self._on_cards(said, round_) or said
        if game is said:
            games.insert(at, said)
        elif (scores := _scores_for(game, said) or ()) != game.scores:
            game.scores, game.other_scores, game.differing = scores, game.scores, set(game.cards)
        game.round, game.table, game.hands = round_, int(self.whose), hands or game.hands

    def take_back(self, number: int) -> None:
        game = self._games()[number - 1]
        if self.sheet.was_drawn:
            _take_result_back(game, self.sheet)
        else:
            self._drop(game)

    def _on_cards(self, said: TypedGame, round_: int | None) -> TypedGame | None:
        """The game of these players that has been typed from a card, and is on no slip yet."""
        same = [
            game
            for game in self.sheet.games
            if game.table is None and _scores_for(game, said) is not None
        ]
        if round_ and self.sheet.has_rounds:  # Another score in another round is another game.
            same = [g for g in same if g.round == round_ or _scores_for(g, said) == g.scores]
        same.sort(key=lambda game: (_scores_for(game, said) != game.scores, game.round != round_))
        return same[0] if same else None

    def _drop(self, game: TypedGame) -> None:
        """Take a game off this slip. What a card says of it stays."""
        if not game.cards:
            self.sheet.games.remove(game)
        elif game.differing == game.cards.keys():
            game.settle(game.other_scores)
        game.table = None

    def _games(self) -> list[TypedGame]:
        games = [game for game in self.sheet.games if str(game.table) == self.whose]
        return sorted(games, key=lambda game: (not game.round, game.round or 0))


class DrawnRound(Paper):
    """A round that was drawn, with a line for each table."""

    @property
    def boxes(self) -> list[Box]:
        boxes = [Box("seat", "Winner", "key"), Box("peg", "Loser’s score", "number")]
        if self.size == 3:
            boxes.append(Box("peg3", "Other loser’s", "number"))
        return self._with_hands(boxes)

    def lines(self) -> dict[int, Line]:
        lines = {}
        for game in self.sheet.games:
            if str(game.round) == self.whose and game.table and len(game.sides) > 1:
                typed = _as_on_a_slip(game, game.scores)
                if result := game.result():
                    typed["seat"] = "U" if result.winner is None else str(result.winner + 1)
                figures = self._figures(game, game.scores)
                lines[game.table] = Line(typed, game.mark, not game.is_owed, game, figures)
        return dict(sorted(lines.items()))

    def next_line(self, after: int = 0) -> int:
        """The next table that owes its result, or 0 if none does."""
        return next((at for at, one in self.lines().items() if at > after and not one.is_done), 0)

    def enter(self, number: int, typed: Typed) -> None:
        game = self.lines().get(number, Line({})).game
        if game is None:
            raise BadLine("seat", "This round has no such table.")
        seats = [str(seat) for seat in range(1, len(game.sides) + 1)]
        seat, result = typed.get("seat", "").strip().upper(), Ending(None)
        if seat in seats:
            boxes = ["peg", "peg3"][: len(seats) - 1]
            result = self._result(seats.index(seat), game.game_to, typed, boxes)
        elif seat != "U":
            raise BadLine(
                "seat", f"Type {all_listed(seats, 'or')} for the winner, or U if nobody won."
            )
        game.hands = self._hands(typed, game.players)
        game.settle(result.scores(len(seats), game.game_to))

    def take_back(self, number: int) -> None:
        if game := self.lines()[number].game:
            _take_result_back(game, self.sheet)


class Totals(Paper):
    """The foot of each card, with a line for each player."""

    figure_headings = ()

    @property
    def boxes(self) -> list[Box]:
        columns = entry_columns("totals", self.rules)
        figures = [one.heading for one in columns if one.holds in ("number", "spread")]
        boxes = [Box(heading, heading, "number") for heading in figures]
        return self._with_hands([Box("Player", "Player", "name"), *boxes])

    def lines(self) -> dict[int, Line]:
        lines = {}
        for number, row in enumerate(self.sheet.totals, 1):
            typed = {heading: str(cell) for heading, cell in row.items() if heading != "Date"}
            if isinstance(spread := row.get("Spread"), int):
                typed["Spread"] = signed(spread)
            typed["hands"] = typed.get("Big hands", "")
            lines[number] = Line(typed, digest_of(sorted(typed.items()))[:8], is_done=True)
        return lines

    def blank(self, number: int) -> Typed:
        above = self.sheet.totals[-1].get("Games") if self.sheet.totals else None
        return {"Games": str(above or self.rules.games_per_night or "")}

    def enter(self, number: int, typed: Typed) -> None:
        player, rows = self.player("Player", typed.get("Player", "")), self.sheet.totals
        for at, row in enumerate(rows, 1):
            if row["Player"] == player and at != number:
                raise BadLine("Player", f"{player} is at line {at} already.")
        figures: dict[str, int] = {}
        for box in self.boxes:
            if box.holds == "number" and typed.get(box.name, "").strip():
                figure = whole_number(typed[box.name])
                if figure is None or (figure < 0 and box.name != "Spread"):
                    raise BadLine(box.name, f"{box.heading} is a whole number, in figures.")
                figures[box.name] = figure
        self._need_possible(figures)
        hands = [hand.split()[-1] for hand in self._hands(typed, [player])]
        said: DrawRow = {"Player": player, **figures, "Big hands": ", ".join(hands)}
        boxed = {"Big hands", *(box.name for box in self.boxes)}
        kept = {h: cell for row in rows[number - 1 : number] for h, cell in row.items()}
        rows[number - 1 : number] = [said | {h: kept[h] for h in kept if h not in boxed}]

    def take_back(self, number: int) -> None:
        del self.sheet.totals[number - 1]

    def foot(self) -> dict[str, str]:
        """The room's sums. Once every card is in, wins equal losses and spreads come to 0."""

        def total(heading: str) -> int:
            cells = (row.get(heading) for row in self.sheet.totals)
            return sum(cell for cell in cells if isinstance(cell, int))

        return {
            "Cards": str(len(self.sheet.totals)),
            "Wins": str(total("Wins")),
            "Losses": str(total("Games") - total("Wins")) if total("Games") else "",
            "Spreads": signed(total("Spread")),
        }

    def _need_possible(self, figures: Mapping[str, int]) -> None:
        wins, points = figures.get("Wins"), figures.get("Game points")
        if not figures.keys() - {"Games"}:
            raise BadLine(self.boxes[1].name, "Type the totals from the foot of the card.")
        if wins is None:
            return
        if wins > figures.get("Games", wins):
            raise BadLine("Wins", "There are more wins than games.")
        least = wins * self.rules.win_points
        most = wins * bands(self.rules.game_to, self.rules)[-1].points
        if points is not None and not least <= points <= most:
            earn = str(least) if least == most else f"from {least} to {most}"
            words = f"With {counted(wins, 'win')}, the game points are {earn}."
            raise BadLine("Game points", words)


PAPERS: dict[str, type[Paper]] = {
    "round": DrawnRound,
    "cards": Card,
    "slips": TableSlip,
    "totals": Totals,
}


def _scores_for(game: TypedGame, said: TypedGame) -> Scores | None:
    """What was said, in the order of a game's sides. None if it is a game of other players."""
    sides = list(map(frozenset, said.sides))
    if set(sides) != set(map(frozenset, game.sides)):
        return None
    result = said.result()
    if result is None or result.winner is None:
        return said.scores
    return tuple(said.scores[sides.index(frozenset(side))] for side in game.sides)


def _as_on_a_slip(game: TypedGame, scores: Scores) -> dict[str, str]:
    """The boxes of a game, with the winner first if it has one."""
    names, result = [*map(together, game.sides), SAT_OUT], game.result(scores)
    pegs = []
    if result and result.winner is not None:
        names.insert(0, names.pop(result.winner))
        pegs = list(map(str, result.pegs)) or [FORFEIT if result.is_forfeit else NOT_KNOWN]
    elif result:
        pegs = ["unfinished"]
    typed = dict(zip(("winner", "loser", "third"), names[: max(len(game.sides), 2)], strict=False))
    return typed | dict(zip(("peg", "peg3"), pegs, strict=False)) | {"hands": "; ".join(game.hands)}


def _take_result_back(game: TypedGame, sheet: TypedSheet) -> None:
    """Leave a game that has a table waiting for its result. Any other goes."""
    if game.table and (game.scores or game.sent):
        game.settle(())
        game.cards, game.hands, game.sent = {}, [], ""
    else:
        sheet.games.remove(game)
