"""The tree of a knockout, the places that come of it, and their tables. Nobody is reseeded."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cribsheets.core.wording import counted
from cribsheets.output.table import CENTRED, TEXT, Column, Row, Table

FORFEIT = "forfeit"
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


class Result(NamedTuple):
    winner: str
    loser: str
    games: str = ""
    """`2-1`, `forfeit`, or empty where she has not said."""


class Match(NamedTuple):
    """Two entrants, the upper on the page first. None is a bye, or is not yet decided."""

    round: int
    match: int
    """From 1 in each round, down the page."""
    seed_1: int | None
    player_1: str | None
    seed_2: int | None
    player_2: str | None
    winner: str | None
    """Whoever has a bye has won it."""
    games: str = ""

    @property
    def is_bye(self) -> bool:
        return self.round == 1 and self.player_2 is None

    @property
    def is_ready(self) -> bool:
        """Whether it is still to be played, and both of its entrants are known."""
        return bool(self.player_1 and self.player_2 and not self.winner)

    @property
    def loser(self) -> str | None:
        if self.winner is None:
            return None
        return self.player_2 if self.winner == self.player_1 else self.player_1


class Placed(NamedTuple):
    place: int | None
    """None for someone who is still in."""
    player: str
    seed: int | None
    """None for someone who missed the cut."""


@dataclass(frozen=True)
class Bracket:
    """Two or more entrants, and the results so far. A fixed pair is one entrant, `Ada & Ben`."""

    seeds: tuple[str, ...]
    """Best first."""
    missed: tuple[str, ...] = ()
    """Those who missed the cut, in their qualifying order."""
    best_of: int = 3
    results: tuple[Result, ...] = ()
    """In any order. One whose two entrants have not come to meet counts for nothing."""
    level: frozenset[str] = frozenset()
    """Those of `missed` who were level with the one before, and so share that one's place."""

    @property
    def rounds(self) -> int:
        return (len(self.seeds) - 1).bit_length()

    @cached_property
    def matches(self) -> list[Match]:
        """Every match and bye, round by round."""
        seed_of: dict[str | None, int] = {name: at for at, name in enumerate(self.seeds, 1)}
        results = {frozenset((one.winner, one.loser)): one for one in self.results}
        entrants = dict(enumerate(self.seeds, 1))
        still_in = [entrants.get(seed) for seed in _down_the_page(self.rounds)]
        matches: list[Match] = []
        for round_ in range(1, self.rounds + 1):
            pairs = list(zip(still_in[::2], still_in[1::2], strict=True))
            for number, (one, other) in enumerate(pairs, 1):
                match = Match(
                    round_, number, seed_of.get(one), one, seed_of.get(other), other, None
                )
                if match.is_bye:
                    match = match._replace(winner=one)
                elif one and other and (result := results.get(frozenset((one, other)))):
                    match = match._replace(winner=result.winner, games=result.games)
                matches.append(match)
            still_in = [match.winner for match in matches[-len(pairs) :]]
        return matches

    @property
    def played(self) -> tuple[Result, ...]:
        """The results that count, round by round."""
        return tuple(
            Result(m.winner, m.loser, m.games) for m in self.matches if m.winner and m.loser
        )

    @property
    def champion(self) -> str | None:
        return self.matches[-1].winner

    @property
    def is_finished(self) -> bool:
        return self.champion is not None

    @cached_property
    def places(self) -> list[Placed]:
        """Everyone, best first, from those still in. The losers of one round share a place."""
        place_of = {match.loser: 2 ** (self.rounds - match.round) + 1 for match in self.matches}
        place_of[self.champion] = 1
        places = [Placed(place_of.get(name), name, at) for at, name in enumerate(self.seeds, 1)]
        places.sort(key=lambda placed: placed.place or 0)
        for name in self.missed:
            place = places[-1].place if name in self.level else len(places) + 1
            places.append(Placed(place, name, None))
        return places

    def round_name(self, round: int) -> str:
        """`Final`, `Semi-finals` or `Quarter-finals`, and before those `Round 1`."""
        to_come = self.rounds - round
        return _LAST_ROUNDS[to_come] if to_come < len(_LAST_ROUNDS) else f"Round {round}"

    def match_name(self, round: int, match: int) -> str:
        """`Final`, `Semi-final 2` or `Round 1, match 7`."""
        name = self.round_name(round)
        if round == self.rounds:
            return name
        return f"{name[:-1]} {match}" if name in _LAST_ROUNDS else f"{name}, match {match}"


def _down_the_page(rounds: int) -> list[int]:
    """The seeds on the first round's lines: 1, 8, 4, 5, 3, 6, 2, 7."""
    seeds = [1]
    for round_ in range(1, rounds + 1):
        pairs = [(seed, 2**round_ + 1 - seed) for seed in seeds]
        if round_ < rounds:
            # Every other pair is turned over, which keeps the second seed at the foot.
            pairs[1::2] = [(worse, better) for better, worse in pairs[1::2]]
        seeds = [seed for pair in pairs for seed in pair]
    return seeds


def matches_table(bracket: Bracket) -> Table:
    """Every match and bye, round by round. What is not yet decided is blank."""
    side = [Column("Seed"), Column("Player", TEXT)]
    columns = [Column("Round", TEXT), Column("Match"), *side, *side]
    columns += [Column("Winner", TEXT, "first"), Column("Games", CENTRED)]
    rows = [_cells(match, bracket) for match in bracket.matches]
    return Table("Matches", columns, rows, summary(bracket), "Matches")


def places_table(bracket: Bracket) -> Table:
    """Everyone, best first."""
    columns = [Column("Place"), Column("Player", TEXT, "name"), Column("Seed")]
    rows = [Row(placed, "top") if placed.place == 1 else placed for placed in bracket.places]
    notes = ["The losers of one round share a place."]
    if not bracket.is_finished:
        notes.append("Those who are still in have no place yet.")
    if bracket.missed:
        notes.append("Those who missed the cut follow in their qualifying order.")
    return Table("Places", columns, rows, " ".join(notes), "Places")


def summary(bracket: Bracket) -> str:
    """`15 of 60 qualify, with 1 bye. Each match is the best of 3 games.`"""
    count, byes = len(bracket.seeds), 2**bracket.rounds - len(bracket.seeds)
    who = f"{count} of {count + len(bracket.missed)} qualify" if bracket.missed else f"{count} play"
    with_byes = f", with {counted(byes, 'bye')}" if byes else ""
    return f"{who}{with_byes}. Each match is {match_length(bracket)}."


def match_length(bracket: Bracket) -> str:
    return "one game" if bracket.best_of == 1 else f"the best of {bracket.best_of} games"


def _cells(match: Match, bracket: Bracket) -> list[object]:
    shown = match._replace(player_2="bye") if match.is_bye else match
    return [bracket.round_name(match.round), *shown[1:-1], match.games or None]
