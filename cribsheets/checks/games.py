"""Checks that compare a night's games with each other."""

from collections.abc import Iterator, Sequence
from itertools import chain

from cribsheets.model import Game, Kind, Line, NightName, NightRecords
from cribsheets.problems import Problem, answer, error, listed, row_error, warning

_SHORT_GAME, _FULL_GAME = 61, 121


def without_clashes(records: NightRecords, problems: list[Problem]) -> list[Game]:
    """The games that seat nobody twice in one round. A playoff is outside the rounds."""
    seated: dict[str, dict[str, Game]] = {}
    kept = []
    for game in records.games:
        if game.round and game.kind is not Kind.PLAYOFF:
            in_round, players = seated.setdefault(game.round, {}), game.players
            if not in_round.keys().isdisjoint(players):
                problems.append(_clash(game, in_round))
                continue
            in_round.update(dict.fromkeys(players, game))
        kept.append(game)
    return kept


def _clash(game: Game, in_round: dict[str, Game]) -> Problem:
    twice = [player for player in game.players if player in in_round]
    side = next(at for at, players in enumerate(game.sides) if twice[0] in players)
    column = "round" if len(twice) == len(game.players) else game.source.side_columns[side]
    place = game.source.place(game.row, column)
    others = dict.fromkeys(
        in_round[p].source.place(in_round[p].row).seen_from(place) for p in twice
    )
    return row_error(
        "twice-in-round",
        place,
        f"{listed(twice)} {'is' if len(twice) == 1 else 'are'} already in round {game.round}, "
        f"at {listed(others)}.",
        "Correct the name or the round on one of the rows, or delete a row typed twice.",
    )


def identical_rows(games: Sequence[Game]) -> Iterator[Problem]:
    seen: dict[object, Game] = {}
    for game in games:
        if not game.round and game.kind is Kind.PLAYED:
            losers = frozenset(zip(map(frozenset, game.losers), game.pegs, strict=True))
            first = seen.setdefault((frozenset(game.winners), losers), game)
            if first is not game:
                place = game.source.place(game.row)
                there = first.source.place(first.row).seen_from(place)
                found = f"This is the same result as {there}. Both count."
                yield warning("identical-rows", place, found, "If it was typed twice, delete one.")


def short_games(
    called: NightName, records: NightRecords, lines: Sequence[Line]
) -> Iterator[Problem]:
    """Short games, or spreads typed as pegs, would otherwise pass as a night of double skunks."""
    # Rows left out for some other slip still show that the night had ordinary pegs.
    pegs = chain(
        (peg for game in records.games if game.kind is Kind.PLAYED for peg in game.pegs),
        (line.peg or 0 for line in records.card_lines),
        (line.game_to - abs(line.spread) for line in records.card_lines if line.spread),
    )
    if any(peg >= _SHORT_GAME for peg in pegs):
        return
    wins = [line for line in lines if line.pegged == _FULL_GAME and line.kind is Kind.PLAYED]
    games = sum(1 if line.partner is None else 0.5 for line in wins)
    if games >= 3 and records.confirmed.isdisjoint(line.source for line in wins):
        yield error(
            "short-games",
            wins[0].source.place(wins[0].row, "peg"),
            f"No losing peg of {called.name} is over 60, so every game would be a double skunk.",
            "If spreads were typed, type the pegs.",
            answer("They are short games", game_to=_SHORT_GAME),
            answer("They are full games, and all is right", game_to=_FULL_GAME),
        )
