"""Games from rows that name every side: as the winner and the loser, or each with its score."""

import re
from collections.abc import Collection, Sequence

from cribsheets.core import marks
from cribsheets.core.model import CardLine, Game, Kind, Result, Side
from cribsheets.core.names import name_key, together
from cribsheets.core.problems import question
from cribsheets.core.scoring import bands, outcome
from cribsheets.core.wording import listed, quoted
from cribsheets.sheets.records.big_hands import read_big_hands
from cribsheets.sheets.records.row import (
    OF_A_GAME,
    SCORE_OF,
    Row,
    check_sides,
    check_sit_out,
    having_figures,
    read_sides,
)
from cribsheets.sheets.sides import side_named
from cribsheets.sheets.values import (
    is_dash,
    letter_in,
    line_in,
    number_in,
    plain,
    result_in,
    two_scores,
    won_or_lost,
    yes_or_no,
)

NO_PEG = "unknown"
_WORD = re.compile(r"\w+|[*+]|(?<!\d)-(?=\d)")
_PEGS = ("peg", "third_peg", "score1", "score2", "score3")
_FEWEST_KNOCKED_OUT = 2
_CHECKED = frozenset({"winner_score", "skunk", "spread", "points"})
_EACH_SIDES_POINTS = ("points1", "points2")
_UNCLEAR_FORFEIT = (
    "It is not clear who won by this forfeit.",
    "Name two sides, and type forfeit as the score of the one that gave the game up.",
)
_WIN, _DOUBLE = {Result.WIN}, {Result.DOUBLE_SKUNK}
_SKUNKS = {Result.SKUNK, Result.DOUBLE_SKUNK}
_SKUNK_WORDS = {
    **dict.fromkeys(("skunk", "single", "got", "gave"), _SKUNKS),
    **dict.fromkeys(("double", "dbl", "d", "ds", "xx", "ss"), _DOUBLE),
    **dict.fromkeys(("none", "no skunk", "win", "w", "normal", "regular", "plain"), _WIN),
}


def read(rows: Sequence[Row]) -> None:
    """Add each row's game to its night."""
    rows = _with_points_as_results([with_scores_apart(_by_the_winners_name(r)) for r in rows])
    given = having_figures(rows, "peg", "spread")
    for row in _with_walkovers_settled(rows):
        names = row.source.side_columns
        if OF_A_GAME.isdisjoint(row.cells):
            read_big_hands(row, ())
        elif names[1] not in row.cells and row.says_total(names[0]):
            row.pass_over()
        elif spreads := _ruled_spreads(row):
            _read_ruling(row, spreads)
        else:
            row.check_length()
            game = row.has_words and (_sit_out(row, names) or _forfeit(row, names))
            game = game or _played(row, names, given)
            if row.bad:
                row.night.lost_rows += 1
            else:
                read_big_hands(row, game.players)
                row.night.games.append(game)


def _with_points_as_results(rows: list[Row]) -> list[Row]:
    """The rows with their results in words, if the two sides' scores are only game points."""
    if not rows:
        return rows
    seats, rules = ("score1", "score2"), rows[0].reader.rules
    words = {str(band.points): band.result.words for band in bands(rules.game_to, rules)[::-1]}
    words["0"] = "lost"
    numbers = (row.label(s) for row in rows for s in seats if number_in(row.text(s)) is not None)
    if next(numbers, None) not in words or not all(n in words for n in numbers):
        return rows
    return [row.read_as({s: words.get(row.label(s), row.text(s)) for s in seats}) for row in rows]


def _ruled_spreads(row: Row) -> tuple[int, int] | None:
    """Each side's worse spread, if a row has two cards' scores and is noted as a ruling."""
    if not row.note or marks.marked_by(row.note) is not Kind.RULING:
        return None
    cells = [row.text(column) for column in ("score1", "score2")]
    return marks.worse_spreads(cells, row.game_to) if row.is_blank("player3") else None


def _read_ruling(row: Row, spreads: tuple[int, int]) -> None:
    """Add a line for each side's card, since no one game has both of these spreads."""
    row.check_length()
    sides = read_sides(row, row.source.side_columns[:2])
    if row.bad:
        row.night.lost_rows += 1
        return
    read_big_hands(row, sides[0] + sides[1])
    source = row.turned("cards", {}).source
    for side, opponents, spread in zip(sides, reversed(sides), spreads, strict=True):
        who = (source, row.number, Kind.RULING, row.round(), side, side, opponents)
        line = CardLine(*who, spread > 0, None, None, spread, "spread", row.game_to, row.note)
        row.night.card_lines.append(line)


def _by_the_winners_name(row: Row) -> Row:
    """A row of two players and the name of one, as a row of a winner and a loser."""
    if row.source.layout != "games" or "player1" not in row.source.columns:
        return row
    column = "winner" if "winner" in row.source.columns else "loser"
    seats = ["player1", "player2", *([] if row.is_blank("player3") else ["player3"])]
    players = list(map(row.text, seats))
    # A is the second side beside Home, and the first beside B.
    is_away = plain(row.text(column)) == "a" and "away" in row.source.shape
    seat = (
        side_named("away" if is_away else row.text(column), players) if row.text(column) else None
    )
    more = _after_the_name(row.text(column), players)
    has_lost = more.pop("won", "L" if column == "loser" else "W") == "L"
    if seat is None and (unfinished := as_unfinished(row)):
        row = unfinished
    elif _is_noted_as_unfinished(row, column):
        row = row.read_as({"note": marks.with_mark(Kind.UNFINISHED, row.note)})
    elif seat is None and all(players) and not any(map(row.says, seats)):
        if row.is_blank(column):
            found, remedy = "Nothing says who won this game.", "Type the winner's name."
        else:
            found = f"{quoted(row.text(column))} is neither {' nor '.join(players)}."
            remedy = "Type one of the players' names, spelt as it is on this row."
        row.fail("no-winner", column, found, remedy)
    elif column == "loser" and len(seats) > 2:
        found = "Only one of three players is named as the loser, so nothing says who won."
        row.fail("no-winner", column, found, "Name the winner, under the heading Winner.")
    if seat is not None:
        seats.insert(int(has_lost), seats.pop(seat))
    roles = dict(zip(("winner", "loser", "third"), seats, strict=False))
    roles |= {f"{role}_partner": f"{its}_partner" for role, its in roles.items()}
    more = {role: cell for role, cell in more.items() if role not in row.cells}
    return row.turned("games", roles | dict.fromkeys(more, column), **more)


def _after_the_name(text: str, players: Sequence[str]) -> dict[str, str]:
    """The cells that `Ada by 45`, `Ada (skunk)` or `Ada*` fills, besides the winner's name."""
    words = _WORD.findall(plain(text))
    names = [set(_WORD.findall(plain(player))) for player in players]
    rest = " ".join(word for word in words if not any(word in name for name in names))
    if both := two_scores(rest.replace(" ", "-")):
        return {"peg": str(min(both))}
    if line := line_in(rest):
        return {"won": line.get("won", "W"), "spread": line["figure"]}
    if margin := re.fullmatch(r"(?:(?:wins )?by|[+-]) (\d+)", rest):
        return {"spread": margin[1]}
    said = result_in("skunk" if rest == "*" else rest if len(rest) > 1 else "")
    cells = {"skunk": said.skunk} if said.skunk else {}
    # With both named, as in `Ada (Ben was skunked)`, the loss is not hers.
    is_alone = sum(name <= set(words) for name in names if name) < 2
    has_lost = is_alone and said.letter == "L" and not said.is_either_way
    return cells | ({"won": "L"} if has_lost else {})


def _is_noted_as_unfinished(row: Row, named_in: str) -> bool:
    """Whether a row has nothing of a result, and its Note says why and names no winner."""
    is_bare = row.is_blank(named_in, "scores", "spread", "points", "winner_score", *_PEGS)
    says_why = marks.why_no_result(row.note) is Kind.UNFINISHED
    has_a_result = marks.speaks_of_a_result(row.note) or yes_or_no(row.text("skunk"))
    return is_bare and says_why and not has_a_result


def _with_walkovers_settled(rows: Sequence[Row]) -> list[Row]:
    """The rows, with a W for the side that plays on after a lone `w/o`, if they are a knockout."""
    settled, seats = list(rows), ("player1", "player2")
    if not any(row.is_walkover(SCORE_OF[seat]) for row in rows for seat in seats):
        return settled
    last = {name_key(row.text(seat)): at for at, row in enumerate(rows) for seat in seats}
    going_on = [
        [SCORE_OF[seat] for seat in seats if last[name_key(row.text(seat))] > at]
        for at, row in enumerate(rows)
    ]
    losers_go_on = [
        score in own
        for row, own in zip(rows, going_on, strict=True)
        for score in ("score1", "score2")
        if number_in(row.cells.get(score)) in range(row.game_to)
    ]
    if len(losers_go_on) < _FEWEST_KNOCKED_OUT or any(losers_go_on):
        return settled
    for at, (row, own) in enumerate(zip(rows, going_on, strict=True)):
        typed = [score for score in ("score1", "score2") if not row.is_blank(score)]
        is_open = row.is_blank("winner", *_EACH_SIDES_POINTS) and not marks.who_conceded(row.note)
        is_open &= not any(row.is_blank(seat) or row.says(seat) for seat in seats)
        if is_open and len(own) == 1 and typed and all(map(row.is_walkover, typed)):
            settled[at] = row.read_as({"score1": "forfeit", "score2": "forfeit", own[0]: "W"})
    return settled


def as_unfinished(row: Row) -> Row | None:
    """A row that names no winner, noted as unfinished. None unless some cell says that it is."""
    if row.mark(Kind.UNFINISHED) is Kind.UNFINISHED:
        return row
    if Kind.UNFINISHED in map(row.says, row.cells):
        return row.read_as({"note": marks.with_mark(Kind.UNFINISHED, row.note)})
    return None


def with_scores_apart(row: Row) -> Row:
    """A row with `121-98` as two scores: the loser's and the winner's, or the sides' in turn."""
    layout, columns = row.source.layout, row.source.columns
    if "scores" not in columns or (layout != "games" and "score1" in columns):
        return row
    both = two_scores(row.text("scores")) or ()
    roles = ("peg", "winner_score") if layout == "games" else ("score1", "score2")
    # Beside a W or an L, the winner's score may be typed first, whoever won.
    won = False if layout == "games" else won_or_lost(row.text("scores")[:1])
    figures = map(str, both if won is None else sorted(both, reverse=won))
    # Any other text is left to be read, or reported, as the first of them.
    cells = dict(zip(roles, figures, strict=False)) or {roles[1]: ""}
    return row.turned(layout, dict.fromkeys(roles, "scores"), **cells)


def _game(
    row: Row,
    kind: Kind,
    sides: Sequence[Side],
    winner: int | None = None,
    pegs: tuple[int, ...] = (),
    result: Result | None = None,
) -> Game:
    where = (row.round(), row.label("table"), tuple(sides))
    return Game(row.source, row.number, kind, *where, winner, pegs, row.game_to, row.note, result)


def _sit_out(row: Row, names: Sequence[str]) -> Game | None:
    """The sit-out, if `bye` stands for the opponent or the score."""
    byes = [column for column in (*names[:2], *_PEGS) if row.says(column) is Kind.SAT_OUT]
    named = [column for column in names[:2] if column not in byes and not row.is_blank(column)]
    if not byes or len(named) > 1:
        return None
    if not named:
        check_sides(row, [()], names[:1])
    sides = read_sides(row, named)
    check_sit_out(row, _PEGS)
    bye = byes[0]
    if named and (bye == "winner" or won_or_lost(row.text(SCORE_OF.get(bye, "")))):
        found = f"{quoted(row.text(bye))} is read as a sit-out, but it stands as the winner."
        remedy = "If it is a player, add an initial to the name."
        about, right = row.source.shape or "sit-outs", "It is a sit-out"
        row.reader.tell_once(
            question("not-a-name", row.place(bye), found, remedy, about=about, right=right)
        )
    return _game(row, Kind.SAT_OUT, sides)


def _forfeit(row: Row, names: Sequence[str]) -> Game | None:
    """The forfeit, if the word stands for the score or the name of the side that gave up."""
    first, second, third = names
    gave_up = [n for n in (first, second) if Kind.FORFEIT in (row.says(n), row.says(SCORE_OF[n]))]
    if not gave_up:
        return None
    # The word may stand for both sides' scores, or beside the side that Winner names.
    seat = side_named(row.text("winner") or "?", [row.text(first), row.text(second)])
    if seat is not None and gave_up == [names[seat]] and row.is_walkover(SCORE_OF[names[seat]]):
        other = names[1 - seat]
        gave_up = [other] if row.is_blank(SCORE_OF[other]) else gave_up
    is_named = seat is not None and names[seat] in gave_up
    is_unclear = first != "winner" and (row.says("scores") or is_named)
    if len(gave_up) > 1 or "winner" in gave_up or is_unclear or not row.is_blank(third):
        row.fail("no-winner", first, *_UNCLEAR_FORFEIT)
    elif (
        first != "winner"
        and seat is None
        and all(row.is_blank(SCORE_OF[name]) for name in (first, second) if name not in gave_up)
    ):
        row.check_walkover(SCORE_OF[gave_up[0]])
    named = [name for name in (first, second) if name not in gave_up or row.side(name)]
    winner = int(len(named) > 1 and first in gave_up)
    return _game(row, Kind.FORFEIT, read_sides(row, named), winner)


def _played(row: Row, names: Sequence[str], given: Collection[str]) -> Game:
    """The game on a row, where `given` says whether the table has pegs, spreads or neither."""
    kind = row.mark(Kind.UNFINISHED, Kind.PLAYOFF)
    names = names[:2] if row.is_blank(names[2], SCORE_OF[names[2]]) else names
    sides, scores = read_sides(row, names), [SCORE_OF[name] for name in names]
    if kind is Kind.UNFINISHED or (row.has_words and Kind.UNFINISHED in map(row.says, scores)):
        return _game(row, Kind.UNFINISHED, sides)
    if game := row.note and kind is Kind.PLAYED and _as_noted(row, sides, scores, given):
        return game
    if names[0] != "winner":
        return _by_every_score(row, kind, sides, scores)
    # With no score where the others have one, a game that is noted as postponed is plainly none.
    if row.note and given and row.is_blank(*given) and marks.hinted_by(row.note) is Kind.UNFINISHED:
        return _game(row, Kind.UNFINISHED, sides)
    if kind is Kind.PLAYOFF and row.is_blank(*scores[1:]):
        return _game(row, kind, sides, 0)
    if "peg" in given and plain(row.text("peg")) != NO_PEG:
        pegs = tuple(_peg(row, column, all(sides)) for column in scores[1:])
    elif "spread" in given and len(sides) == 2:
        pegs = (_peg_by_spread(row),)
    else:
        return _game(row, kind, sides, 0, result=_result_with_no_peg(row))
    if not row.bad and not _CHECKED.isdisjoint(row.cells):
        check_against_pegs(row, pegs)
    return _game(row, kind, sides, 0, pegs)


def _as_noted(
    row: Row, sides: Sequence[Side], scores: Sequence[str], given: Collection[str]
) -> Game | None:
    """The forfeit or the unfinished game that a Note tells of, if the figures give no result."""
    kind, by_winner = marks.why_no_result(row.note), scores[0] == "winner_score"
    if kind is None or row.bad or row.reader.context.is_stored or (by_winner and not given):
        return None
    texts = [row.text(column) for column in (*scores, *given)]
    typed = [text for text in texts if letter_in(text) or any(map(str.isdigit, text))]
    # Whatever is not plainly short of the end may be a winner's score, with a slip in it.
    ends = [text for text in typed if number_in(text) not in range(row.game_to)]
    is_whole = len(typed) > 1 and ends
    if is_whole or (by_winner and typed and row.is_blank("winner_score")):
        return None
    winners = _winners_by_other_cells(row, sides)
    winners |= {at for at, text in enumerate(texts[: len(sides)]) if _is_a_win(text, row.game_to)}
    if kind is Kind.UNFINISHED:
        return None if ends or (winners and not by_winner) else _game(row, kind, sides)
    if quitter := set(name_key(marks.who_conceded(row.note)).split()):
        names = (set(name_key(together(side)).split()) for side in sides)
        gave_up = [at for at, name in enumerate(names) if quitter <= name]
        winners |= {1 - at for at in gave_up}
    if len(winners) != 1 or len(sides) != 2:
        row.fail("no-winner", scores[0], *_UNCLEAR_FORFEIT)
    return _game(row, kind, sides, min(winners, default=None))


def _is_a_win(score: str, game_to: int) -> bool:
    return bool(won_or_lost(score)) or number_in(score) == game_to


def _winners_by_other_cells(row: Row, sides: Sequence[Side]) -> set[int]:
    """The sides that a row names as the winner, or gives the more game points."""
    points = [number_in(row.cells.get(column)) or 0 for column in _EACH_SIDES_POINTS]
    winners = {at for at, own in enumerate(points) if own == max(points) > 0}
    if row.source.side_columns[0] == "winner":
        return {0}
    seat = side_named(row.text("winner") or "?", list(map(together, sides)))
    return winners if seat is None else {*winners, seat}


def _doubt_a_blank_game(row: Row, sides: Sequence[Side]) -> None:
    """Ask about a game with no scores, if something else on its row speaks of a result."""
    has_a_result = _winners_by_other_cells(row, sides) or marks.speaks_of_a_result(row.note)
    if has_a_result and not (row.bad or row.reader.context.is_stored):
        asked = question(
            "not-played",
            row.place("score1"),
            "This game has no scores, but the rest of its row speaks of a result.",
            "Type the scores, or forfeit as the score of the side that gave the game up.",
            about=row.called,
            right="It is still to be played",
        )
        row.reader.problems.append(asked)


def _by_every_score(row: Row, kind: Kind, sides: Sequence[Side], columns: Sequence[str]) -> Game:
    """The game that whoever reached the end has won."""
    if row.is_blank(*columns):
        _doubt_a_blank_game(row, sides)
        return _game(row, Kind.PENDING, sides)
    scores = {column: row.score(column) for column in columns}
    winners = [column for column in columns if scores[column] == row.game_to]
    if len(winners) > 1 and not row.bad:
        found = f"More than one side reached {row.game_to}, but a game has one winner."
        row.fail("no-winner", winners[1], found, "Type where each losing peg stood.")
    elif not winners and not row.bad:
        likeliest = max(columns, key=lambda column: (scores[column] is None, scores[column] or 0))
        typed = listed(filter(None, map(row.text, columns)))
        found = f"Nobody reached {row.game_to}: the row has {typed}."
        remedy = f"Type {row.game_to} or W for the winner, or unfinished if the game was given up."
        row.fail("no-winner", likeliest, found, remedy)
    if row.bad:
        return _game(row, kind, sides)
    winner, named = columns.index(winners[0]), row.text("winner")
    del scores[winners[0]]
    if named and side_named(named, list(map(together, sides))) not in (None, winner):
        found = f"Winner says {named}, but {listed(sides[winner])} went out."
        row.fail("score-disagrees", "winner", found, "Correct the name or the scores.")
    points = [number_in(row.cells.get(column)) or 0 for column in _EACH_SIDES_POINTS]
    if len(sides) == 2 and points[1 - winner] > points[winner]:
        found = f"{together(sides[1 - winner])} has the game points, but did not go out."
        remedy = "Correct the game points or the scores."
        row.fail("score-disagrees", _EACH_SIDES_POINTS[1 - winner], found, remedy)
    lacks_a_peg = None in scores.values()
    if lacks_a_peg and all(won_or_lost(row.text(column)) is False for column in scores):
        skunks = {result_in(row.text(column)).skunk for column in columns} - {""}
        result = max((min(_SKUNK_WORDS[word]) for word in skunks), default=None)
        return _game(row, kind, sides, winner, result=result)
    if row.bad or (lacks_a_peg and kind is Kind.PLAYOFF):
        return _game(row, kind, sides, winner)
    return _game(row, kind, sides, winner, tuple(_peg(row, column) for column in scores))


def _peg(row: Row, column: str, is_named: bool = True) -> int:
    """A losing peg. One that is missing or impossible fails its row."""
    peg, end = row.figure(column), row.game_to
    if peg is None:
        # Half a row is one slip, and has had its error.
        if is_named and row.is_blank(column):
            found = f"{row.title(column)} is blank, so the game has no result."
            remedy = "Type where the losing peg stood, or unfinished if it was given up or put off."
            row.fail("missing-score", column, found, remedy)
    elif peg >= end:
        found = f"The loser's score is {peg}, but a loser's peg stops between 0 and {end - 1}."
        remedy = f"Type where the losing peg stood. The winner's {end} is not needed."
        row.fail("loser-reached-game", column, found, remedy)
    elif peg < 0:
        found = f"The loser's score is {peg}, but a peg stops between 0 and {end - 1}."
        row.fail("impossible-score", column, found, "Type where the peg stood, not the spread.")
    return peg or 0


def _peg_by_spread(row: Row) -> int:
    spread, remedy = abs(row.figure("spread") or 0), "Type how many holes it was won by."
    if not row.bad and row.is_blank("spread"):
        row.fail("missing-score", "spread", "Spread is blank, so the game has no result.", remedy)
    elif not row.bad and not 0 < spread <= row.game_to:
        found = f"The spread is {spread}, but a game is won by 1 to {row.game_to}."
        row.fail("impossible-score", "spread", found, remedy)
    return row.game_to - spread


def _result_with_no_peg(row: Row) -> Result | None:
    """What the Skunk and Game points cells make of a win. None if the sheet has neither."""
    points = row.figure("points")
    if ("skunk" not in row.source.columns and points is None) or row.text("skunk") == NO_PEG:
        return None
    earning = {b.result for b in bands(row.game_to, row.reader.rules) if points in (None, b.points)}
    fitting = _allowed_by_skunk(row) & earning
    if not fitting:
        found = f"No game ends like this: {_as_typed(row, ('skunk', 'points'))}."
        column = "skunk" if points is None else "points"
        row.fail("score-disagrees", column, found, "Look at the card.")
    return min(fitting, default=None)


def check_against_pegs(row: Row, pegs: tuple[int, ...]) -> None:
    """Fail a row whose other figures do not follow from its pegs."""
    end, rules = row.game_to, row.reader.rules
    winning = row.score("winner_score", needed=False)
    if winning is not None and winning < end:
        found = f"The winner's score is {winning}, but the game goes to {end}."
        remedy = "Correct it. Mark a short game under Game to, and one given up as unfinished."
        row.fail("no-winner", "winner_score", found, remedy)
    spread, points = row.figure("spread", needed=False), row.figure("points", needed=False)
    results = _allowed_by_skunk(row)

    def disagreeing(result: Result, earned: int, margin: int) -> list[str]:
        agrees = {
            "skunk": result in results,
            "spread": spread in (None, margin, -margin),
            "points": points in (None, earned),
        }
        return [column for column in agrees if not agrees[column]]

    if row.bad:
        return
    result, earned, margin = outcome(pegs, end, rules)
    if not (wrong := disagreeing(result, earned, margin)):
        return
    found = f"A peg of {pegs[0]} makes" if len(pegs) == 1 else f"Pegs of {listed(pegs)} make"
    found += f" a {result.words}, {earned} game points and a spread of {margin}, "
    found += f"but {_as_typed(row, wrong)}."
    other = end - abs(spread or 0)
    is_outvoted = len(wrong) > 1 and len(pegs) == 1 and 0 <= other < end
    if is_outvoted and not disagreeing(*outcome((other,), end, rules)):
        remedy = f"The rest of the row fits a peg of {other}."
        row.fail("score-disagrees", "peg", found, remedy, other)
    else:
        remedy = "Look at the card, and correct this cell or the loser's score."
        by_peg = {"spread": margin, "points": earned}
        row.fail("score-disagrees", wrong[0], found, remedy, by_peg.get(wrong[0]))


def _as_typed(row: Row, columns: Sequence[str]) -> str:
    return listed(f"{row.title(c)} says {row.text(c)}" for c in columns if row.text(c))


def is_said_of_a_skunk(text: str) -> bool:
    """Whether a text is one of the usual ways to say that a game was, or was not, a skunk."""
    return plain(text) in _SKUNK_WORDS or yes_or_no(text) is not None or bool(result_in(text).skunk)


def _allowed_by_skunk(row: Row) -> set[Result]:
    """The results that the Skunk cell allows."""
    text = row.text("skunk")
    if text and not is_dash(text) and not is_said_of_a_skunk(text):
        found = f"Skunk is {quoted(text)}."
        row.fail("not-yes-or-no", "skunk", found, "Type yes, no or double, or leave it blank.")
    answer = yes_or_no(text)
    if answer is None:
        return _SKUNK_WORDS.get(result_in(text).skunk or plain(text), set(Result))
    return _SKUNKS if answer else _WIN
