"""What the organizer should know about a draw, beyond who sits where."""

from collections.abc import Iterator, Sequence

from cribsheets.draw.field import still_here
from cribsheets.draw.night_so_far import SoFar
from cribsheets.draw.seating.evening import Draw, DrawPlan
from cribsheets.draw.seating.from_games import games_by_round, tables_of
from cribsheets.draw.seating.make_up import games_short
from cribsheets.draw.seating.repeats import repeats
from cribsheets.draw.seating.room import Field, Round, Tally, played_and_ahead
from cribsheets.model import Kind
from cribsheets.names import together
from cribsheets.problems import NOWHERE, Problem, counted, error, listed, warning

_MOVES = {"stay": "keeping their tables", "new": "drawn anew each round", "up": "winners moving up"}


def results_owed(so_far: SoFar, move: str) -> list[Problem]:
    """Nobody moves while a table is playing. Under `stay` nobody has to, so it is only said."""
    played, ahead = played_and_ahead(so_far.rounds)
    games = games_by_round(so_far.games)
    problems = []
    for each in played:
        for table, game in tables_of(games[each.number]):
            if game.kind is Kind.PENDING:
                who = " v ".join(map(together, game.sides))
                problem = error(
                    "result-owed",
                    game.source.place(game.row),
                    f"Table {table} still owes its result for round {each.number}: {who}.",
                    "Type the scores, or unfinished in place of one, and save the sheet.",
                )
                problems.append(problem._replace(severity="warning") if move == "stay" else problem)
    if ahead and not problems and (move == "up" or not played):
        tables = listed(f"Table {table.number}" for table in ahead[0].tables)
        found = f"Round {ahead[0].number} is still the next, with no result yet from {tables}."
        remedy = "If you have typed its scores, save this sheet and draw again from it."
        problems.append(
            warning("result-owed", games[ahead[0].number][0].source.place(), found, remedy)
        )
    return problems


def warnings(field: Field, plan: DrawPlan, draw: Draw) -> Iterator[Problem]:
    before = [*draw.played, *draw.standing]
    chosen = [each for each in draw.new if plan.move == "new" or each.make_up]
    again = repeats(field, draw.rounds[: len(draw.rounds) - len(chosen)], chosen)
    tally = Tally([*before, *draw.new])
    for who, times, met in (
        ("partners", again.partners, tally.partnered),
        ("opponents", again.opponents, tally.faced),
    ):
        if first := next((r for r, repeated in zip(chosen, times, strict=True) if repeated), None):
            people = len(field.singles) if who == "partners" else len(field.players)
            movers = field.singles if who == "partners" else field.entrants
            forced = any(met[side[0]].total() >= people for side in movers)
            why = "That cannot be helped" if forced else "No draw was found that avoids it"
            room, rounds = counted(len(field.players), "player"), counted(len(draw.rounds), "round")
            yield warning(
                "repeat-meeting",
                NOWHERE,
                f"Some {who} repeat, first in round {first.number}. {why}, with "
                f"{room} over {rounds}.",
                "Play it as drawn: the repeats are as few as could be found.",
            )
    ended = plan.move != "up" or draw.rounds[-1].number > plan.rounds
    if plan.make_up and ended and (short := games_short(field, draw.rounds)):
        names = (f"{together(side)} ({counted(games, 'game')})" for side, games in short.items())
        found = f"The night is ranked on a total. Still short: {listed(names, most=len(short))}."
        remedy = "Add a row for any further game that they play, or follow your club's custom."
        yield warning("game-short", NOWHERE, found, remedy)


def remarks(
    field: Field, plan: DrawPlan, draw: Draw, so_far: SoFar, told_move: bool
) -> Iterator[str]:
    pairs = f" ({counted(len(field.pairs), 'fixed pair')})" * bool(field.pairs)
    people = counted(len(field.players), "player")
    yield f"{people}{pairs} at tables of {field.table_size}, {_MOVES[plan.move]}."
    if so_far.rounds:
        if not (so_far.remembered or told_move):
            yield "The sheet does not say how the room moves. For another way, add --move."
        yield from _comings_and_goings(field, so_far)
    for table, side in draw.chosen:
        yield f"Table {table} was unfinished, so the draw chose {together(side)} to move as winner."
    if draw.standing:
        yield f"As drawn before: {_span(draw.standing)}."
    if not draw.ahead:
        yield "No round is left to play."
    elif plan.move == "up" and draw.ahead[0].number > plan.rounds and not draw.ahead[0].make_up:
        yield f"This round is extra: the night was drawn for {counted(plan.rounds, 'round')}."
    if draw.new:
        yield f"Seed {plan.seed}: the same command with --seed {plan.seed} gives this draw again."


def _comings_and_goings(field: Field, so_far: SoFar) -> Iterator[str]:
    before, now = dict.fromkeys(still_here(so_far)), dict.fromkeys(field.players)
    if joined := [player for player in now if player not in before]:
        yield f"Joining: {listed(joined, most=20)}."
    if left := [player for player in before if player not in now]:
        yield f"Leaving: {listed(left, most=20)}."


def _span(rounds: Sequence[Round]) -> str:
    first, last = rounds[0].number, rounds[-1].number
    return f"round {first}" if first == last else f"rounds {first} to {last}"
