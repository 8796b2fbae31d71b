"""Rows that may not count: a clash, a game typed twice, a footer, one postponed or left blank."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from cribsheets.checks.gathered import place_of_name
from cribsheets.core import marks
from cribsheets.core.decisions import Decisions
from cribsheets.core.model import (
    COUNTED,
    CardLine,
    Game,
    Kind,
    Line,
    NightName,
    NightRecords,
    Record,
    Source,
)
from cribsheets.core.names import alphabetical, together
from cribsheets.core.problems import Place, Problem, answer, question, remark, row_error
from cribsheets.core.wording import all_listed, counted, listed, quoted
from cribsheets.sheets.words import hint_in, is_other_list

_A_RUN = 3
"""So many results running do not come again by chance."""
_ONCE = "once"
_Row = TypeVar("_Row", Game, CardLine)

_LABELS = {
    Kind.UNFINISHED: "It was not played out, so it counts for nothing",
    Kind.PLAYOFF: "It was a playoff, which earns nothing",
    Kind.FORFEIT: "It was won by forfeit",
}


def without_clashes(records: NightRecords, problems: list[Problem]) -> list[Game]:
    """The games that seat nobody twice in one round. A playoff is outside the rounds."""
    seated: dict[str, dict[str, Game]] = {}
    kept = []
    for game in records.games:
        if game.round and game.kind is not Kind.PLAYOFF:
            in_round = seated.setdefault(game.round, {})
            players = game.players
            if not in_round.keys().isdisjoint(players):
                problems.append(_clash(game, in_round))
                continue
            in_round.update(dict.fromkeys(players, game))
        kept.append(game)
    return kept


def _clash(game: Game, in_round: dict[str, Game]) -> Problem:
    twice = [player for player in game.players if player in in_round]
    is_everyone = len(twice) == len(game.players)
    place = game.source.place(game.row, "round") if is_everyone else place_of_name(game, twice[0])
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


def without_repeats(
    called: NightName, records: NightRecords, decided: Decisions, problems: list[Problem]
) -> NightRecords:
    """The records, less the rows that she has said were typed twice. Others are asked about."""
    games = [game for game in records.games if game.kind is Kind.PLAYED and not game.round]
    if len({game.fingerprint for game in games}) == len(games):
        return records
    repeats = _pasted(games) or _ahead_of_the_room(games, records)
    dropped: set[Game] = set()
    for first, again in repeats:
        game, is_one = again[0], len(again) == 1
        about = f"{together(game.winners)} on {called.name}" if is_one else called.name
        subject = f"{listed(map(together, game.losers))} against {about}"
        if decided.answer_to(subject) == _ONCE:
            dropped.update(again)
            continue
        place = game.source.place(game.row)
        there = first.source.place(first.row).seen_from(place)
        if is_one:
            ahead = f"puts {listed(game.players)} a game ahead of the room"
            found = f"This is the same result as {there}, and {ahead}."
            once, right = "It was typed twice: count it once", "They are two games"
        else:
            found = f"{len(again)} games from here repeat those from {there}."
            once, right = "They were typed twice: count them once", "They are other games"
        mend = answer(once, answer=(subject, _ONCE))
        asked = question("identical-rows", place, found, "", mend, about=about, right=right)
        # Rows that she has numbered, with other games between them, are likelier two games.
        if is_one and "game" in game.source.whole.columns and game.row > first.row + 1:
            asked = asked._replace(answers=asked.answers[::-1])
        problems.append(asked)
    rows = {(game.source, game.row) for game in dropped}
    return replace(
        records,
        games=[game for game in records.games if game not in dropped],
        big_hands=[hand for hand in records.big_hands if (hand.source, hand.row) not in rows],
    )


_Repeat = tuple[Game, list[Game]]
"""The first of some games, and the rows that give them again."""


def _pasted(games: Sequence[Game]) -> list[_Repeat]:
    """The rows of each table that repeat a run of its earlier rows, or all of them."""
    tables: dict[Source, list[Game]] = {}
    for game in games:
        tables.setdefault(game.source.whole, []).append(game)
    repeats = []
    for own in tables.values():
        results, half = [game.fingerprint for game in own], len(own) // 2
        if results[:half] == results[half:] and _is_a_whole_copy(own[:half], own[half]):
            repeats.append((own[0], own[half:]))
        elif all(game.pegs for game in own):
            starts: dict[object, int] = {}
            again: dict[int, int] = {}
            for at in range(len(own) - _A_RUN + 1):
                if (first := starts.setdefault(tuple(results[at : at + _A_RUN]), at)) != at:
                    again |= dict.fromkeys(range(at, at + _A_RUN), first)
            if again:
                repeats.append((own[min(again.values())], [own[at] for at in again]))
    return repeats


def _is_a_whole_copy(games: Sequence[Game], after: Game) -> bool:
    """Whether it would be a wonder if these results all came again, from the game after."""
    if all(game.pegs for game in games):
        return len(games) > 1
    # With no pegs, those who stay in their seats may well have the same results again.
    meetings = {frozenset(game.players) for game in games}
    stay = sum(map(len, meetings)) == len(set(chain(*meetings)))
    return len(games) >= _A_RUN and (not stay or after.row > games[-1].row + 1)


def _ahead_of_the_room(games: Sequence[Game], records: NightRecords) -> list[_Repeat]:
    """The repeated rows that leave their players a game ahead of everybody else."""
    seen: dict[object, Game] = {}
    repeats = []
    for game in games:
        result = game.fingerprint
        # With no pegs, only the very next row is anything to wonder at.
        if result in seen and (game.pegs or game.row == seen[result].row + 1):
            repeats.append((seen[result], game))
        seen[result] = game
    counted = [game for game in records.games if game.kind in COUNTED]
    played = Counter(player for game in counted for player in game.players)
    seats = len(games[0].players)
    if not repeats or _are_whole_rounds(len(counted), seats, played):
        return []
    once = played - Counter(player for _, game in repeats if game.pegs for player in game.players)
    busiest_first = once.most_common()
    ahead = []
    for first, game in repeats:
        own = [played[player] for player in game.players]
        room = next((n for player, n in busiest_first if player not in game.players), max(own))
        if max(own) <= room or min(own) < room:
            continue
        if game.pegs or _are_whole_rounds(len(counted) - 1, seats, played - Counter(game.players)):
            ahead.append((first, [game]))
    return ahead


def _are_whole_rounds(games: int, seats: int, played: Counter[str]) -> bool:
    """Whether so many games fill several tables in every round, with any sit-outs taken in turn."""
    tables = len(played) // seats
    is_in_turn = max(played.values()) - min(played.values()) <= 1
    return tables > 1 and games % tables == 0 and is_in_turn


def footers_read_as_games(games: Sequence[Game]) -> Iterator[Problem]:
    """A question for each row such as Kitty, 30. Players may all go by numbers, but not a few."""
    played = Counter([player for game in games for side in game.sides for player in side])
    no_names = set(filter(_is_no_name, played))
    if not no_names or 2 * len(no_names) > len(played):
        return
    for game in games:
        # A footer stands once on a night, and a player mostly has more games.
        for name in (one for one in game.players if one in no_names and played[one] == 1):
            is_a_figure = name.replace(".", "").strip("$£€").isdigit() and name not in game.sides[0]
            if game.pegs and not is_a_figure and not any(map(str.isalpha, name)):
                continue  # A footer is a label and then figures.
            yield question(
                "not-a-player",
                game.source.place(game.row),
                f"This row is read as a game of {listed(game.players)}, but {name} is no name.",
                "If it is no game, delete the row, or move it to another tab.",
                about=name,
                right=f"{name} is a player",
            )


@lru_cache(maxsize=4096)
def _is_no_name(text: str) -> bool:
    is_a_label = (" " in text and is_other_list(text)) or marks.is_a_footer(text)
    return is_a_label or not any(map(str.isalpha, text))


def with_notes_settled(
    called: NightName, records: NightRecords, decided: Decisions, problems: list[Problem]
) -> NightRecords:
    """The records, with each row that its Note puts in doubt as she has said, or asked about."""
    asked: dict[str, Problem] = {}
    meant: dict[object, Kind] = {}
    for record in records.every_record():
        if not record.note or (kind := _hinted_kind(record)) is None:
            continue
        subject = f"{all_listed(sorted(record.players))} on {called.name}"
        if _can_become(record, kind) and decided.answer_to(subject) == kind:
            meant[_game_in(record)] = kind
        else:
            asked.setdefault(subject, _about_the_note(record, kind, subject))
    problems += asked.values()
    if not meant:
        return records
    return replace(
        records,
        games=[_as_kind(meant.get(_game_in(game)), game) for game in records.games],
        card_lines=[_as_kind(meant.get(_game_in(line)), line) for line in records.card_lines],
    )


def _hinted_kind(record: Record) -> Kind | None:
    """What a Note suggests that its row is, where the row counts as usual and could be that."""
    kind = hint_in(record.note) if record.kind is Kind.PLAYED else None
    if isinstance(record, Game):
        return None if kind is Kind.RULING else kind
    if isinstance(record, CardLine):
        return kind
    # A total's Note may well speak of just one of its games, and a ruling stands as typed anyway.
    return kind if kind is Kind.UNFINISHED and marks.voids_a_row(record.note) else None


def _can_become(record: Record, kind: Kind) -> bool:
    """Whether an answer is enough to make a row this kind."""
    if isinstance(record, Game):
        return kind is not Kind.FORFEIT or len(record.sides) == 2
    return isinstance(record, CardLine) and kind in (Kind.UNFINISHED, Kind.PLAYOFF)


def _game_in(record: Record) -> object:
    """What is the same for the lines that both sides' cards have for one game."""
    if isinstance(record, CardLine) and record.opponents:
        return frozenset(record.players), record.peg, abs(record.spread or 0)
    return record


def _as_kind(kind: Kind | None, row: _Row) -> _Row:
    """A row as a playoff, a forfeit or an unfinished game. With no kind, it stays as it is."""
    if kind is None:
        return row
    if kind is Kind.PLAYOFF:
        return row._replace(kind=kind, note=marks.with_mark(kind, row.note))
    if isinstance(row, CardLine):
        return row._replace(kind=kind, won=None, peg=None, points=None, spread=None)
    winner = row.winner if kind is Kind.FORFEIT else None
    return row._replace(kind=kind, winner=winner, pegs=(), result=None)


def _about_the_note(record: Record, kind: Kind, subject: str) -> Problem:
    remedy = f'To mark a game, make its note just "{kind}", or "{kind}:" and then more.'
    if kind is Kind.FORFEIT:
        remedy = "For a forfeit, type that as the score."
    elif not isinstance(record, Game | CardLine):
        remedy = "If it does not count, delete the row."
    can_become = _can_become(record, kind)
    return question(
        "note-marks-nothing",
        record.source.place(record.row, "note"),
        f"This row has a result, but its note says {quoted(record.note)}.",
        remedy,
        *([answer(_LABELS[kind], answer=(subject, str(kind)))] if can_become else []),
        about=subject,
        right="It counts",
    )


def games_without_results(called: NightName, lines: Sequence[Line]) -> Iterator[Problem]:
    """A question for each blank game whose players played on, and one remark for the rest."""
    if not any(line.kind is Kind.PENDING for line in lines):
        return
    in_order = sorted(lines, key=lambda line: alphabetical(line.round))
    last_played = {line.player: at for at, line in enumerate(in_order) if line.kind in COUNTED}
    # By each game's round and players, the first of its lines.
    to_come: dict[tuple[str, str], Place] = {}
    passed_over = set()
    for at, line in enumerate(in_order):
        if line.kind is Kind.PENDING and not marks.hinted_by(line.note):
            who = all_listed(sorted(filter(None, {line.player, line.partner, *line.opponents})))
            to_come.setdefault((line.round, who), line.source.place(line.row, "score1"))
            if at < last_played.get(line.player, 0):
                passed_over.add((line.round, who))
    for game in sorted(passed_over):
        yield question(
            "not-played",
            to_come.pop(game),
            f"The game of {game[1]} has no result, though a later one has.",
            "Type the result, or unfinished if it was given up.",
            about=f"{game[1]} on {called.name}",
            right="It was not played",
        )
    if to_come:
        found = f"{called.name} has {counted(len(to_come), 'game')} with no result yet."
        first = next(iter(to_come.values()))
        yield remark("not-played", first, found, "Type each result when there is one.")
