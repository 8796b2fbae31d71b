"""What lines of one player's results become: card lines, whole games, or each player's tally.

That goes by how much they give. Lines that name opponents and mirror each other are cards. Lines
that stand once, or whose scores pair off, are games. The rest can only be added up.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from cribsheets.core.model import Kind
from cribsheets.core.names import alphabetical, name_key, together
from cribsheets.core.problems import Place, answer, question
from cribsheets.core.wording import signed
from cribsheets.sheets.records import cards, games, pairing, totals
from cribsheets.sheets.records.big_hands import read_big_hands
from cribsheets.sheets.records.line_cells import (
    is_ticked_as_a_skunk,
    with_a_card_a_pair,
    with_cells_apart,
    with_holders,
    with_holes_left_as_scores,
    with_letters,
    with_opponents_named,
    with_skunk_as_s,
    with_skunked_settled,
)
from cribsheets.sheets.records.row import Row, having_figures
from cribsheets.sheets.values import (
    letter_in,
    number_in,
    result_in,
    says_skunked,
    won_or_lost,
)
from cribsheets.sheets.words import HANDS

_MIRRORED = 2 / 3
"""More than rematches give by chance, with room for a few slips."""
_TYPED_ONCE = 0.15
_ENOUGH_LINES = 6
_A_PHRASE = 6
"""A result of so many letters says who won, where `S` or `skunk` may not."""
_MIRRORS_ARE = {
    "one game": "Two such lines are one game",
    "two games": "Every line is a game of its own",
}
_AS_SCORES = {
    "player1": "player",
    "player1_partner": "partner",
    "score1": "own_score",
    "player2": "opponent",
    "player2_partner": "opponent_partner",
    "score2": "their_score",
}
_OF_BOTH_SIDES = ("winner", "loser", "peg", "spread")
_FOR_A_TALLY = ("spread", "points", "own_score", "won")


def read(rows: Sequence[Row]) -> None:
    """Add to their nights all that some lines say."""
    rows = with_letters(with_cells_apart(with_holes_left_as_scores(rows)))
    rows = with_a_card_a_pair(rows)
    played = [row for row in rows if not row.is_a_foot]
    given = having_figures(played, *cards.FIGURES, "their_score", "opponent")
    lines = list(with_holders(rows))
    if not lines:
        return
    roles = (played or rows)[0].source.columns.keys() & {*cards.FIGURES, "their_score"}
    # A whole line says who won and by how much.
    is_whole = bool(roles & {"points", "won"} and roles & {"spread", "plus", "minus", "peg"})
    column = next((role for role in _FOR_A_TALLY if role in given), "own_score")
    lines = _with_skunks(with_opponents_named(lines, is_whole) if "opponent" in given else lines)
    if "opponent" in given:
        _read_with_opponents(lines, roles, is_whole)
    elif is_whole and "own_score" not in roles:
        cards.read(lines)
    elif "their_score" in given:
        totals.read_tallies(list(map(_as_a_spread, lines)), "own_score")
    else:
        lines = [with_skunk_as_s(row) if "skunk" in row.cells else row for row in lines]
        paired = pairing.games_of(lines, "own_score" if "own_score" in given else column)
        if paired is None:
            totals.read_tallies(lines, column)
        else:
            games.read(paired)
    # A row of several games has been read, though a foot or a blank beside them was passed over.
    if passed_over := lines[0].reader.passed_over:
        beside = (row for row in played if row.source.table and not row.is_blank(*roles))
        passed_over -= {(row.source.whole, row.number) for row in beside}


def read_from_one_side(rows: Sequence[Row], may_be_repeated: bool) -> None:
    """Read rows of two players and their result, which may give each game from both sides."""

    def result(row: Row, seat: int) -> str:
        told = (f"score{seat}",) if row.source.layout == "scores" else _OF_BOTH_SIDES
        return " ".join(name_key(row.label(role)) for role in told)

    sides = {
        row: [(name_key(row.text(f"player{n}")), result(row, n)) for n in (1, 2)]
        for row in map(games.with_scores_apart, rows)
    }
    if may_be_repeated:
        games.read(_once_each(sides))
        return
    are_cards = _are_mirrored(sides, Row.round)
    names_winners = rows[0].source.layout == "games"
    if are_cards and names_winners and not _are_mirrored(sides, lambda row: row.label("game")):
        found = "Each game may have two rows, one from each side, but their numbers differ."
        said = _said_of_mirrors(rows, rows[0].place("game"), found, sorted(_MIRRORS_ARE))
        if not said:
            return
        are_cards = said == "one game"
    if are_cards and names_winners:
        games.read(_once_each(sides))
    elif are_cards:
        read([row.turned("cards", {new: old for old, new in _AS_SCORES.items()}) for row in sides])
    else:
        games.read(list(sides))


def _are_mirrored(
    sides: Mapping[Row, Sequence[tuple[str, str]]], game: Callable[[Row], str]
) -> bool:
    """Whether most rows stand again from the other side, on their night and in their game."""
    # A card's name may be typed only on its first line.
    typed = {(row.when, game(row), own[1], theirs) for row, (own, theirs) in sides.items()}
    named = [(r.when, game(r), theirs[1], own) for r, (own, theirs) in sides.items() if all(own)]
    return len(named) > 1 and sum(one in typed for one in named) >= _MIRRORED * len(named)


def _once_each(reports: Mapping[Row, Sequence[tuple[str, str]]]) -> list[Row]:
    """A form's rows, given each side's name and score, less those that the other side has sent."""
    waiting: dict[object, list[Row]] = {}
    repeats = set()
    for row, (own, theirs) in reports.items():
        if waiting.get((row.when, theirs, own)):
            first = waiting[row.when, theirs, own].pop(0)
            # A skunk may be ticked on just one of the two.
            repeats.add(
                first if is_ticked_as_a_skunk(row) and not is_ticked_as_a_skunk(first) else row
            )
        else:
            waiting.setdefault((row.when, own, theirs), []).append(row)
    # Where both sides send in their games, two that are left over may be one game with a slip.
    lone: dict[object, Row] = {}
    for row in sorted((row for rows in waiting.values() for row in rows), key=lambda r: r.number):
        (player, _), (opponent, _) = reports[row]
        if (other := lone.pop((row.when, opponent, player), None)) is None:
            lone[row.when, player, opponent] = row
        elif repeats or _sender_won(row) != _sender_won(other):
            asked = question(
                "cards-disagree",
                row.place("score1"),
                f"The opponent gives another result, at row {other.number}. Is it the same game?",
                "If it is, correct the one that is wrong.",
                about=row.called,
                right="They are two games",
            )
            row.reader.problems.append(asked)
    return [row for row in reports if row not in repeats]


def _sender_won(row: Row) -> bool:
    return (number_in(row.text("score1")) or 0) > (number_in(row.text("score2")) or 0)


def _with_skunks(rows: list[Row]) -> list[Row]:
    """The lines, with a cell that says whether each was a skunk, if their results say so."""
    rows = with_skunked_settled(rows)
    times = Counter(letter_in(row.text("won")) for row in rows if "won" in row.cells)
    has_opponents = any("opponent" in row.cells for row in rows)
    if not (times["S"] or (has_opponents and any(says_skunked(r.text("won")) for r in rows))):
        return rows
    # A skunk was given, unless there are wins to spare: then only a loss balances them.
    is_a_loss = times["W"] > times["L"] and not _is_each_game_typed_once(rows)

    def marked(row: Row) -> Row:
        said = result_in(row.text("won"))
        if "skunk" in row.source.columns and not said.skunk:
            return row
        cells = {"skunk": {"skunk": "yes", "": "no"}.get(said.skunk, said.skunk)}
        cells |= (
            {"won": "L"}
            if is_a_loss and len(row.text("won")) < _A_PHRASE and said.letter == "S"
            else {}
        )
        return row.turned(row.source.layout, {"skunk": "won"}, **cells)

    return list(map(marked, rows))


def _is_each_game_typed_once(rows: Sequence[Row]) -> bool:
    """Whether each game has a line from just one of its players, so that none need balance."""
    mirrors = _mirrors([row for row in rows if not row.label("opponent").isdigit()])
    return 2 * sum(map(bool, mirrors.values())) < len(mirrors)


def _read_with_opponents(lines: Sequence[Row], roles: set[str], is_whole: bool) -> None:
    """Keep lines as cards, or as games if they stand once or give too little for a card."""
    first = lines[0]
    is_a_card = first.reader.context.is_stored or (is_whole and "round" in first.source.columns)
    if is_a_card and (len(lines) < _ENOUGH_LINES or _are_opponents_of_each_other(lines)):
        cards.read(lines if is_whole else _with_pegs(lines))
        return
    mirrors = _mirrors(lines)
    agreeing = sum(_tell_of_one_game(row, mirror) for row, mirror in mirrors.items() if mirror)
    is_a_form = first.source.is_a_form
    by_chance = 0 if is_a_form else _TYPED_ONCE if is_whole else 1 - _MIRRORED
    # On a form only some may send theirs in, and bare results may mirror each other as rematches.
    are_few = not is_whole and agreeing <= _MIRRORED * len(mirrors)
    if agreeing <= by_chance * len(mirrors):
        _read_as_games(lines, roles, {})
    elif are_few or (is_a_form and None in mirrors.values()):
        _read_as_she_says(lines, roles, mirrors)
    elif is_whole and "own_score" not in roles:
        cards.read(lines)
    elif "own_score" in roles and any(number_in(row.text("own_score")) for row in mirrors):
        cards.read(_with_pegs(lines))
    elif roles & {"spread", "plus"}:
        cards.read(list(map(_with_won, lines)))
    else:
        _read_as_games(lines, roles, mirrors)


def _read_as_she_says(
    lines: Sequence[Row], roles: set[str], mirrors: Mapping[Row, Row | None]
) -> None:
    """Keep lines as games, once she has said whether those that mirror each other are one."""
    pairs = {row: m for row, m in mirrors.items() if m and _won(row) != _won(m)}
    row, mirror = next(iter(pairs.items()))
    are_sent_twice = row.source.is_a_form and 2 * len(pairs) > len(mirrors)
    ways = sorted(_MIRRORS_ARE, reverse=not are_sent_twice)
    found = f"This line and row {mirror.number} could be one game, but others have just one line."
    if said := _said_of_mirrors(lines, row.place("opponent"), found, ways):
        _read_as_games(lines, roles, pairs if said == "one game" else {})


def _said_of_mirrors(lines: Sequence[Row], place: Place, found: str, ways: Sequence[str]) -> str:
    """What she has said of lines that mirror each other. Until she does, they count for nothing."""
    subject, reader = f"lines of {lines[0].source.shape}", lines[0].reader
    if (said := reader.context.decided.answer_to(subject)) in _MIRRORS_ARE:
        return said
    answers = (answer(_MIRRORS_ARE[way], answer=(subject, way)) for way in ways)
    remedy = "If every game should have two lines, add any that are missing."
    reader.problems.append(question("no-mirror", place, found, remedy, *answers, right=None))
    for line in lines:
        line.night.lost_rows += 1
    return ""


def _tell_of_one_game(row: Row, mirror: Row) -> bool:
    """Whether two lines are a win and a loss, by the same spread if both give one."""
    spreads = {abs(spread) for one in (row, mirror) if (spread := number_in(one.text("spread")))}
    return _won(row) != _won(mirror) and len(spreads) < 2


def _are_opponents_of_each_other(lines: Sequence[Row]) -> bool:
    """Whether any game is typed from both sides, or the opponents go by their seats."""
    met = set()
    for row in lines:
        game, opponents = (row.when, row.round()), row.reader.people.named_in(row.text("opponent"))
        met |= {(game, own, other) for own in row.holders for other in opponents}
        if row.label("opponent").isdigit() or (game, *opponents[:1], row.holders[0]) in met:
            return True
    return False


def _mirrors(lines: Sequence[Row]) -> dict[Row, Row | None]:
    """Each line that is a game, with the opponent's line for it. Rematches pair off in turn."""
    times_met: Counter[object] = Counter()
    meetings = {}
    for row in sorted(lines, key=lambda row: alphabetical(row.round())):
        is_a_game = not row.is_a_foot and not row.has_words and _won(row) is not None
        if is_a_game and (opponents := frozenset(row.side("opponent"))):
            meeting = (row.when, frozenset(row.holders + row.side("partner")), opponents)
            times_met[row.holders, meeting] += 1
            meetings[row] = (*meeting, times_met[row.holders, meeting])
    rows = {meeting: row for row, meeting in meetings.items()}
    return {row: rows.get((when, b, a, turn)) for row, (when, a, b, turn) in meetings.items()}


def _won(row: Row) -> bool | None:
    """Whether a line was won, by the first of its cells that says."""
    for role in ("won", "own_score"):
        if (won := won_or_lost(row.text(role))) is not None:
            return won
    own, theirs = (number_in(row.cells.get(role)) for role in ("own_score", "their_score"))
    if own is not None:
        return own >= row.reader.rules.game_to if theirs is None else own > theirs
    if (said := cards.says_won(row)) is not None:
        return said
    figures = (number_in(row.cells.get(role)) for role in ("points", "spread", "plus", "peg"))
    figure = next((one for one in figures if one is not None), None)
    return False if "minus" in row.cells and not figure else None if figure is None else figure > 0


def _with_won(row: Row) -> Row:
    won = None if row.is_a_foot else _won(row)
    return row if won is None else row.read_as({"won": "W" if won else "L"})


def _read_as_games(
    lines: Sequence[Row], roles: set[str], mirrors: Mapping[Row, Row | None]
) -> None:
    """Keep a game for each line, or with `mirrors`, for each line and its mirror."""
    rows = []
    firsts: dict[Row, Row] = {}  # Partners have a line each for one game, and the same mirror.
    for row in lines:
        won, mirror = _won(row), mirrors.get(row)
        if row.is_a_foot or row.is_blank("opponent", *roles):
            row.pass_over()
        elif row in mirrors and not _is_borne_out(row, mirrors, firsts):
            row.night.lost_rows += 1
        elif "their_score" in roles:
            rows.append(row.turned("scores", _AS_SCORES, player1=together(row.holders)))
        elif won is None and (unfinished := games.as_unfinished(row)):
            rows.append(_as_a_game(unfinished, True, None))
        elif won is None and not (row.says("opponent") or row.says("peg") is Kind.FORFEIT):
            column = min(roles, default=None)
            remedy = "Type its result. For a forfeit or a bye, type that in place of the opponent."
            row.fail("missing-score", column, "This line does not say who won.", remedy)
        elif mirror is None:
            rows.append(_as_a_game(row, won is not False, None))
        else:
            read_big_hands(row, row.holders + row.side("opponent"), row.holders)
            if won and firsts[mirror] is row:
                rows.append(_as_a_game(row.read_as(dict.fromkeys(HANDS, "")), won, mirror))
    games.read(rows)


def _is_borne_out(row: Row, mirrors: Mapping[Row, Row | None], firsts: dict[Row, Row]) -> bool:
    """Whether the opponent's line, and any partner's, tell the same story. If not, it fails."""
    if (mirror := mirrors[row]) is None:
        found = "No line of the opponent's has this game."
        row.fail("no-mirror", "opponent", found, "Add the missing line, or correct the name.")
        return False
    remedy = "Look at the cards, and correct one."
    if not _tell_of_one_game(row, mirror):
        if not mirror.bad:  # One slip is one error.
            there = mirror.place("opponent").seen_from(row.place())
            said = "both say that they " + ("won" if _won(row) else "lost")
            said = said if _won(row) == _won(mirror) else "have different spreads"
            found = f"This line and the opponent's, at {there}, {said}."
            row.fail("cards-disagree", "opponent", found, remedy)
        return False
    first = firsts.setdefault(mirror, row)
    if _won(row) and any(row.label(c) != first.label(c) for c in ("points", "peg", "skunk")):
        found = f"This line and the partner's, at {first.place().seen_from(row.place())}, differ."
        row.fail("cards-disagree", None, found, remedy)
        return False
    return True


def _as_a_game(row: Row, won: bool, mirror: Row | None) -> Row:
    own, other = ("winner", "loser") if won else ("loser", "winner")
    roles = {own: "player", f"{own}_partner": "partner", other: "opponent"}
    cells = {own: together(row.holders), "points": row.text("points") if won else ""}
    if "own_score" in row.cells and not won and not letter_in(row.text("own_score")):
        roles["peg"] = "own_score"
    if figure := max(row.text("plus"), row.text("minus"), key=lambda one: one not in ("", "0")):
        cells["spread"] = figure
    if mirror and mirror.note and not row.note:
        cells["note"] = mirror.note
    if mirror and is_ticked_as_a_skunk(mirror):
        cells["skunk"] = mirror.text("skunk")
    return row.turned("games", roles, **cells)


def _with_pegs(lines: Sequence[Row]) -> list[Row]:
    """The lines, each with the Won and Loser's score that its scores come to."""
    mirrors = _mirrors([row for row in lines if not row.is_blank("own_score")])
    results = {row: _result(row) for row in mirrors}
    read_as = {}
    for row, (won, peg) in results.items():
        # A winner who does not give the opponent's score takes it from the opponent's own line.
        if peg is None and (mirror := mirrors[row]):
            peg = results[mirror][1]
        if peg is None and not row.bad:
            found = "No line of the opponent's says where the losing peg stopped in this game."
            remedy = "Add the missing line, or correct the name or a score."
            row.fail("no-mirror", "opponent", found, remedy)
        cells = {"won": "W" if won else "L", "peg": "" if peg is None else str(peg)}
        read_as[row] = row.turned("cards", {"peg": "own_score"}, **cells)
    for row in lines:
        if row not in read_as and not (row.is_a_foot or row.has_words):
            row.figure("own_score")  # Whatever else stands there is reported.
    return [read_as.get(row, row) for row in lines]


def _result(row: Row) -> tuple[bool, int | None]:
    """Whether a line was won, and the losing peg if the line gives it."""
    row.check_length()
    own, theirs, end = row.score("own_score"), row.score("their_score"), row.game_to
    won = own == end
    if won and theirs == end:
        found = f"Both sides reached {end}, but a game has one winner."
        row.fail("no-winner", "their_score", found, "Type where the losing peg stood.")
    elif not won and theirs not in (None, end):
        found = f"Nobody reached {end}: the line has {own} and {theirs}."
        row.fail("no-winner", "own_score", found, f"Type {end} for the winner.")
    elif won_or_lost(row.text("won")) not in (None, won):
        found = f"The result says {row.text('won')}, but the score is {own}."
        row.fail("line-disagrees", "won", found, "Look at the card, and correct one of them.")
    return won, theirs if won else own


def _as_a_spread(row: Row) -> Row:
    """A line that gives both scores, with the spread in place of the player's own."""
    if row.is_a_foot:
        return row.read_as({"own_score": ""})
    if row.is_blank("own_score") or row.says("own_score"):
        return row
    won, peg = _result(row)
    if (peg is None or peg < 0) and not row.bad:
        column = "their_score" if won else "own_score"
        found = f"{row.title(column)} gives no losing peg, so the game has no spread."
        row.fail("missing-score", column, found, "Type where the losing peg stood.")
    margin = row.game_to - max(peg or 0, 0)
    return row.read_as({"own_score": signed(margin if won else -margin)})
