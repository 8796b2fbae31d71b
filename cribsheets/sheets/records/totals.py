"""A player's figures for a whole night: as typed, or added up from an entry for each game."""

from collections.abc import Sequence
from enum import Enum
from typing import Any

from cribsheets.core import marks
from cribsheets.core.figures import Figures, added, of_game
from cribsheets.core.model import SHORT_GAME, CardTotal, Kind, MemberNumber, Result, Side
from cribsheets.core.names import name_key, together
from cribsheets.core.problems import Problem, answer, error, question
from cribsheets.core.scoring import bands, partner_of, points_for, result_of
from cribsheets.core.wording import listed, quoted, signed
from cribsheets.sheets.records.big_hands import read_big_hands
from cribsheets.sheets.records.row import Row, grouped, having_figures, read_sides
from cribsheets.sheets.values import (
    card_in,
    has_a_sign,
    letter_in,
    number_in,
    plain,
    result_in,
    says_skunked,
    won_or_lost,
)
from cribsheets.sheets.words import hint_in

FIGURES = (
    *("points", "wins", "spread", "games", "plus", "minus"),
    *("losses", "skunks_given", "pegs"),
)
"""The fields of a total that a sheet can give."""
_RANKED_ON = ("points", "wins", "pegs")
_RESULTS = (*_RANKED_ON, "spread", "losses", "card", "record")

BESIDE = ("points", "wins", "spread")
"""Figures that may stand beside the games: checked where those give them, and taken where not."""
_ONE_IN = 5
"""About half of all spreads are minus. Fewer than one in so many are slips among other figures."""


def read(rows: Sequence[Row]) -> None:
    """Add each row's total to its night."""
    rows = _with_no_wins_as_0(_each_for_herself([row for row in rows if not _is_absent(row)]))
    given = sorted(having_figures(rows, *_RANKED_ON), key=_RANKED_ON.index)
    for row in rows:
        if row.says_total("player"):
            row.pass_over()
        else:
            _read_total(row, given)
            row.night.lost_rows += row.bad


def _with_no_wins_as_0(rows: list[Row]) -> list[Row]:
    """The rows, with 0 for blank wins beside some losses, if the room then balances."""

    def sum_of(role: str) -> int:
        players = (row for row in rows if not row.says_total("player"))
        return sum(number_in(row.cells.get(role)) or 0 for row in players)

    blank = {row for row in rows if "wins" not in row.cells and "losses" in row.cells}
    if not blank or sum_of("wins") != sum_of("losses"):
        return rows
    return [row.read_as({"wins": "0"}) if row in blank else row for row in rows]


def _each_for_herself(rows: list[Row]) -> list[Row]:
    """The rows, less each partner who has a row of her own that says the same."""
    paired = (row for row in rows if "partner" in row.cells)
    pairs = {row: (name_key(row.text("player")), name_key(row.text("partner"))) for row in paired}
    result = {row: (row.when, *map(row.text, _RESULTS)) for row in pairs}
    typed = {(result[row], pair) for row, pair in pairs.items()}
    has_own = (row for row, pair in pairs.items() if (result[row], pair[::-1]) in typed)
    alone = {row: row.read_as({"partner": ""}) for row in has_own}
    return [alone.get(row, row) for row in rows]


def _is_absent(row: Row) -> bool:
    """Whether a row has no result, but blanks, dashes and words such as `away`."""
    if number_in(row.cells.get("plus")) or number_in(row.cells.get("minus")):
        return False
    filled = (column for column in _RESULTS if not row.is_blank(column))
    return all(row.says(c) is Kind.SAT_OUT or marks.is_absent(plain(row.text(c))) for c in filled)


def _read_total(row: Row, given: Sequence[str]) -> None:
    (row.holders,) = read_sides(row, ["player"])
    kind, rules, columns = row.mark(Kind.RULING), row.reader.rules, row.source.columns
    # A formula that failed is not missed where nothing rests on it.
    spare = {"minus", "losses", "skunks_given", "pegs"} if "spread" in row.cells else set()
    if spare and {"plus", "pegs"}.isdisjoint((*rules.night_order, *rules.season_order)):
        spare.add("plus")
    figures = {name: row.figure(name, needed=name not in spare) for name in FIGURES}
    if "skunks_given" in columns and row.is_blank("skunks_given") and figures["points"] is None:
        # Most clubs leave a nought out. With game points to go by, nothing need be assumed.
        figures["skunks_given"] = 0
    if "their_score" in columns and figures["pegs"] is not None:
        against = row.figure("their_score")
        figures["spread"] = None if against is None else figures["pegs"] - against
    if "card" in columns:
        figures |= _card(row, "card", like="12/5 +94")
    elif "record" in columns:
        record = _card(row, "record", like="9-5")
        figures |= {"wins": record.get("points"), "losses": record.get("wins")}
    else:
        _check_blanks(row, kind, given)
    # Whoever played and won nothing has a spread, so all noughts is someone who was not there.
    shows_a_loss = any(figures[name] is not None for name in ("spread", "losses", "games", "pegs"))
    if row.bad or (shows_a_loss and not any(figures.values()) and kind is not Kind.RULING):
        return
    read_asides(row)
    if seat := row.label("seat"):
        row.night.seats[seat, row.holders] += 1
    row.check_length()
    if not row.bad:
        row.night.totals += totals_for(row, row.holders, kind=kind, **figures)


def _check_blanks(row: Row, kind: Kind, given: Sequence[str]) -> None:
    """Fail a row that lacks what the others are ranked on. A blank spread is only unknown."""
    needed = [column for column in given if column != "pegs"] or given
    needed = needed or [c for c in _RANKED_ON if c in row.source.columns] or ["points"]
    blank = [c for c in (needed[:1] if kind is Kind.RULING else needed) if row.is_blank(c)]
    for column in (blank if given else needed)[:1]:
        found = f"{row.title(column)} is blank."
        row.fail("missing-score", column, found, "Type it from the card, and 0 for none.")


def _card(row: Row, column: str, like: str) -> dict[str, int]:
    card = card_in(row.needed(column))
    if card is None and not row.bad:
        found = f"{quoted(row.text(column))} is not two figures, as the other cells are."
        row.fail("not-a-number", column, found, f"Type it like {like}.")
    return card or {}


def read_asides(row: Row) -> None:
    """Keep the big hands and the membership number on a player's own row."""
    read_big_hands(row, row.holders, row.holders)
    if "number" in row.cells and len(row.holders) == 1 and (number := row.label("number")):
        row.night.numbers[row.holders[0]] = MemberNumber(row.source, row.number, number)


def totals_for(row: Row, players: Side, minus: int | None, **fields: Any) -> list[CardTotal]:
    """A row's total, given its fields. A pair's counts for each of them."""
    return [
        CardTotal(
            source=row.source,
            row=row.number,
            player=player,
            partner=partner_of(player, players),
            minus=minus and abs(minus),
            game_to=row.game_to,
            note=row.text("note"),
            whole_month="month" in row.cells,
            several_nights="several_nights" in row.cells,
            **fields,
        )
        for player in players
    ]


class Holds(Enum):
    """What the cells of one table hold."""

    PEGS = "the player's own peg"
    POINTS = "game points"
    SPREADS = "a spread with its sign"
    MARKS = "W or L"
    LETTERS = "W, L or S"


_Entry = tuple[str, Figures]
"""A game as it is stored, and what it adds to its player's night."""


def read_tallies(lines: Sequence[Row], column: str) -> None:
    """Add a total for each card to its night, from the entries in one column."""
    reader, holds = lines[0].reader, _what_it_holds(lines, column)
    if holds is Holds.MARKS:
        _check_for_skunks(lines, column)
    known: dict[object, _Entry | None] = {}  # A season has few different cells.
    totals: list[CardTotal] = []
    for card in grouped(lines, lambda row: (row.when, row.holders)):
        card[0].check_length()
        entries: list[_Entry | None] = []
        rows = [row for row in card if not row.is_a_foot]
        # Where games run across, and in a stored night, a Note is of the whole card.
        is_a_row_a_game = card[0].source.layout != "tally" and not reader.context.is_stored
        is_a_row_a_game &= len({row.number for row in rows}) == len(rows)
        for row in rows:
            if is_a_row_a_game and not _is_counted(row, card[0]):
                entries.append(None)
                continue
            row.game_to = card[0].game_to
            key = (row.cells.get(column), row.game_to)
            entry = known[key] = known.get(key) or _entry(row, column, holds)
            entries.append(entry)
        totals += _read_card(card, entries, column, holds)
    has_no_winner = len(totals) > 1 and not any(total.wins for total in totals)
    if holds is Holds.PEGS and has_no_winner and not reader.context.is_stored:
        reader.problems.append(_no_winner(totals))
        for row in lines:
            row.night.lost_rows += 1


def _check_for_skunks(lines: Sequence[Row], column: str) -> None:
    """Fail a loss by a skunk among plain wins, since one of those should have earned more."""
    rules = lines[0].reader.rules
    if points_for(Result.SKUNK, rules) > rules.win_points and len({r.holders for r in lines}) > 1:
        for row in (one for one in lines if says_skunked(one.text(column))):
            found = "This game was lost by a skunk, but no win is marked as one."
            row.fail("score-disagrees", column, found, "Type S for the win of whoever gave it.")


def _is_counted(line: Row, first: Row) -> bool:
    """Whether a line's game adds to the night of the card that has this first line."""
    if line.mark(Kind.UNFINISHED, Kind.PLAYOFF) is not Kind.PLAYED:
        return False
    if "game_to" in line.cells and line.game_to != first.game_to:
        found = f"This game is to {line.game_to}, but the card's first is to {first.game_to}."
        remedy = "Correct it. Games of both lengths need a column for the opponent."
        line.fail("impossible-score", "game_to", found, remedy)
    # The first line's Note is kept with the total, and is asked about there if it voids that.
    elif hint_in(line.note) is Kind.PLAYOFF or (line is not first and marks.voids_a_row(line.note)):
        doubt = question(
            "note-marks-nothing",
            line.place("note"),
            f"This row has a result, but its note says {quoted(line.note)}.",
            'If it does not count, make its note just "unfinished".',
            about=line.called,
            right="It counts",
        )
        line.reader.problems.append(doubt)
    return True


def _what_it_holds(lines: Sequence[Row], column: str) -> Holds:
    """The kind that most of a column's cells are."""
    if column == "spread":
        return Holds.SPREADS
    texts = [row.text(column) for row in lines if not row.is_a_foot]
    numbers = [number for number in map(number_in, texts) if number is not None]
    letters = list(filter(None, map(letter_in, texts)))
    if len(letters) > len(numbers):
        return Holds.LETTERS if "S" in letters else Holds.MARKS
    if _ONE_IN * sum(map(has_a_sign, texts)) >= max(len(numbers), 1):
        return Holds.SPREADS
    rules = lines[0].reader.rules
    most = max(4, *(band.points for band in bands(rules.game_to, rules)))
    return Holds.POINTS if 2 * sum(n <= most for n in numbers) > len(numbers) else Holds.PEGS


def _entry(row: Row, column: str, holds: Holds) -> _Entry | None:
    """A row's game, or None for no game. A cell that is not of its table's kind fails the row."""
    if row.is_blank(column) or row.says(column) in (Kind.SAT_OUT, Kind.UNFINISHED):
        return None
    text, rules = row.needed(column), row.reader.rules
    row.check_walkover(column)
    is_lost = row.says(column) is Kind.FORFEIT
    is_lost |= holds is Holds.POINTS and marks.is_no_points(plain(text))
    if not text or (is_lost and row.bad) or (marks.is_absent(plain(text)) and not is_lost):
        return None
    if holds is Holds.MARKS and (won := False if is_lost else won_or_lost(text)) is not None:
        return "W" if won else "L", Figures(1, int(won), rules.win_points if won else 0)
    if is_lost:
        number: int | None = 0
    elif holds is Holds.LETTERS:
        skunk = Result.DOUBLE_SKUNK if result_in(text).skunk == "double" else Result.SKUNK
        worth = {"S": points_for(skunk, rules), "W": rules.win_points, "L": 0}
        number = worth.get(letter_in(text))
    else:
        number = row.score(column) if holds is Holds.PEGS else number_in(text)
    if number is not None and (figures := _figures(number, holds, row)):
        # A count that is far past the end has failed its row, and must fail the next one too.
        return (
            None
            if row.bad
            else (signed(number) if holds is Holds.SPREADS else str(number), figures)
        )
    if not row.bad:
        found = f"{quoted(text)} is not {holds.value} for one game, as the other cells are."
        row.fail("impossible-score", column, found, "Correct it. Leave a game not played blank.")
    return None


def _figures(number: int, holds: Holds, row: Row) -> Figures | None:
    """What a game with this figure adds to a night. None if no game has it."""
    end, rules = row.game_to, row.reader.rules
    if holds is Holds.PEGS and number >= 0:
        return Figures(games=1, wins=int(number == end), pegs=number)
    if holds in (Holds.POINTS, Holds.LETTERS):
        skunks = {b.result is not Result.WIN for b in bands(end, rules) if b.points == number}
        # Where a skunk earns nothing extra, the points do not show it.
        given = int(True in skunks) if len(skunks) < 2 else None
        figures = Figures(games=1, wins=int(number > 0), points=number, skunks_given=given)
        return figures if skunks or not number or holds is Holds.LETTERS else None
    if holds is Holds.SPREADS and 0 < abs(number) <= end:
        result = result_of(end - abs(number), end)
        won, skunk = number > 0, int(result is not Result.WIN)
        return of_game(points_for(result, rules) if won else 0, won, number)._replace(
            pegs=end if won else end + number,
            skunks_given=skunk if won else 0,
            skunks_taken=0 if won else skunk,
        )
    return None


def _read_card(
    card: Sequence[Row], entries: Sequence[_Entry | None], column: str, holds: Holds
) -> list[CardTotal]:
    """The total of each of a card's players, which is also added to its night."""
    rows, feet = [row for row in card if not row.is_a_foot], [row for row in card if row.is_a_foot]
    if not any(entries) and not any(row.bad for row in rows):
        return []
    _check_rounds(rows)
    sums = added(entry[1] for entry in entries if entry)._asdict()
    feet = [_as_points_and_spread(foot, sums["wins"], holds) for foot in feet]
    # A foot that stands beside the games has figures of its own to store.
    first = next((foot for foot in feet if foot.number == rows[0].number), rows[0])
    first = first.turned("tally", {}) if first.source.layout == "names" else first
    first.game_to = card[0].game_to
    partners = {row.side("partner") for row in rows}
    players = dict.fromkeys(first.holders + (partners.pop() if len(partners) == 1 else ()))
    if feet and not any(row.bad for row in rows):
        is_beside = feet[0].number == first.number
        _take_foot(feet[0], sums, ("total", *BESIDE) if is_beside else (column,), holds)
    if any(row.bad for row in card):
        first.night.lost_rows += 1
        return []
    for row in card:
        read_asides(row)
    by_game = tuple(entry[0] if entry else "" for entry in entries)
    totals = totals_for(first, tuple(players), by_game=by_game, **sums)
    first.night.totals += totals
    return totals


def _as_points_and_spread(foot: Row, wins: int | None, holds: Holds) -> Row:
    """The figures beside a card, with what follows from a count of skunks, or plus and minus."""
    rules, layout = foot.reader.rules, foot.source.layout
    skunks, plus, minus = (number_in(foot.text(r)) for r in ("skunks_given", "plus", "minus"))
    if skunks and wins and holds is Holds.MARKS and foot.is_blank("points"):
        extra = points_for(Result.SKUNK, rules) - rules.win_points
        points = wins * rules.win_points + skunks * extra
        foot = foot.turned(layout, {"points": "skunks_given"}, points=str(points))
    if (plus, minus) != (None, None) and foot.is_blank("spread") and layout == "tally":
        foot = foot.turned(layout, {"spread": "plus"}, spread=str((plus or 0) - abs(minus or 0)))
    return foot


def _take_foot(foot: Row, sums: dict[str, Any], columns: Sequence[str], holds: Holds) -> None:
    """Check a card's sums by the figures beside or under its games, or fill them from those."""
    fields = {"total": ["wins", "points"], "own_score": ["pegs"], "won": ["wins"]}
    for column in columns:
        typed = number_in(foot.cells.get(column))
        summed = [sums[field] for field in fields.get(column, [column])]
        # W says only that a game was won, so its points may be more than a plain win's.
        is_more = summed == [None] or (holds is Holds.MARKS and column == "points")
        if typed is not None and is_more and column in BESIDE:
            sums[column] = typed
        elif typed is not None and typed not in summed and None not in summed:
            adds_up = listed(summed, last="or")
            found = f"{foot.title(column)} is {typed}, but the games add up to {adds_up}."
            remedy = "Correct it, or the game that is wrong."
            right = min(summed, key=lambda figure: abs(figure - typed))
            foot.fail("total-disagrees", column, found, remedy, right)


def _check_rounds(card: Sequence[Row]) -> None:
    """Fail each line that has the game's number of one above it."""
    firsts: dict[str, Row] = {}
    for row in card:
        if (game := row.round()) and (first := firsts.setdefault(game, row)) is not row:
            found = f"{together(row.holders)} already has a game {game}, at row {first.number}."
            remedy = "Correct the number or the name, or delete a line typed twice."
            row.fail("twice-in-round", "round", found, remedy)


def _no_winner(totals: Sequence[CardTotal]) -> Problem:
    end, place = totals[0].game_to, totals[0].source.place(totals[0].row)
    found = f"These are read as each player's own pegs, but none reaches {end}."
    remedy = f"Type {end} for each win. If they are spreads, give the losses a minus sign."
    if max(int(entry) for total in totals for entry in total.by_game if entry) == SHORT_GAME:
        short = answer("They were short games", game_to=SHORT_GAME)
        return question("short-games", place, found, remedy, short, right=None)
    return error("no-winner", place, found, remedy)
