"""Card lines, to be checked against each other, and the Total row at the foot of each card."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from cribsheets.core import marks
from cribsheets.core.model import CardLine, Kind, Side
from cribsheets.core.wording import quoted
from cribsheets.sheets.records.row import Row, check_sides, check_sit_out
from cribsheets.sheets.records.totals import read_asides, totals_for
from cribsheets.sheets.values import has_a_sign, is_dash, plain, won_or_lost, yes_or_no

FIGURES = ("points", "spread", "plus", "minus", "won", "peg", "own_score")
_SPREADS = ("spread", "plus", "minus")
_NOT_ON_A_FOOT = frozenset({"round", "opponent", "peg", "note"})
_MARKS = (Kind.UNFINISHED, Kind.PLAYOFF, Kind.RULING)
_SCORED = frozenset({Kind.PLAYED, Kind.PLAYOFF, Kind.RULING})


class _Figures(NamedTuple):
    """The fields of a `CardLine` that say how its game went."""

    won: bool | None = None
    peg: int | None = None
    points: int | None = None
    spread: int | None = None
    spread_column: str = "spread"
    signed: bool = True


def read(lines: Sequence[Row]) -> None:
    """Add each line, and each card's foot, to its night."""
    is_under_a_foot = False
    nights_so_far: dict[Side, set[object]] = {}  # Those of each card's lines since its last foot.
    for typed in lines:
        row = typed if typed.source.layout == "cards" else typed.turned("cards", {})
        read_asides(row)
        # A foot says Total, or follows a card's numbered lines with no number and no opponent.
        is_foot = row.is_a_foot or (
            _NOT_ON_A_FOOT.isdisjoint(row.cells)
            and any(one.holders == row.holders and one.round for one in row.night.card_lines[-1:])
        )
        if not is_foot:
            nights_so_far.setdefault(row.holders, set()).add(row.when)
            if seat := row.label("seat"):
                row.night.seats[seat, row.holders] += 1
            if not row.is_blank("opponent", *FIGURES):
                row.night.card_lines.append(_line(row))
        elif is_under_a_foot and (row.is_blank("player") or row.says_total("player")):
            row.pass_over()  # A total under a total is the whole room's.
        elif len(nights_so_far.pop(row.holders, ())) > 1:
            row.pass_over()  # It is the season's, and no one night's.
        else:
            _read_foot(row)
        is_under_a_foot = is_foot


def _line(row: Row) -> CardLine:
    row.check_length()
    kind, side = _kind_of_line(row), row.holders
    if "partner" in row.cells or len(side) > 1:
        side = tuple(dict.fromkeys(side + row.side("partner")))
    opponents = () if row.says("opponent") else row.side("opponent")
    if len(side) > 2:
        found = "This line gives a pair a third partner."
        row.fail("uneven-sides", "partner", found, "Name each partner once.")
    elif not set(side).isdisjoint(opponents):
        check_sides(row, [side, opponents], ("player", "opponent"))
    figures = _figures(row, kind) if kind in _SCORED else _unplayed(row, kind)
    won, peg, points, spread, column, signed = figures
    who = (row.source, row.number, kind, row.round(), row.holders, side[:2], opponents)
    return CardLine(
        *who, won, peg, points, spread, column, row.game_to, row.note, signed, not row.bad
    )


def _kind_of_line(row: Row) -> Kind:
    marked = row.mark(*_MARKS)
    if row.has_words and marked is not Kind.RULING:
        for kind in (Kind.SAT_OUT, Kind.UNFINISHED, Kind.FORFEIT):
            if kind in map(row.says, ("opponent", *FIGURES)):
                return kind
    is_pending = row.is_blank(*FIGURES) and marked in (Kind.PLAYED, Kind.PLAYOFF)
    return Kind.PENDING if is_pending else marked


def _figures(row: Row, kind: Kind) -> _Figures:
    """A played line's figures. It needs a result, and a spread or a peg."""
    won = _won(row) if "won" in row.cells else None
    points = 0 if marks.is_no_points(plain(row.text("points"))) else row.figure("points")
    if points is None and won is None and "points" in row.source.columns:
        points = 0
    # With a peg to go by, a spread that some formula failed to give is not missed.
    peg = (
        row.figure("peg", needed=row.cells.keys().isdisjoint(_SPREADS))
        if "peg" in row.cells
        else None
    )
    spread, column, signed = _spread(row, needed=peg is None)
    if spread and not signed and not (points if won is None else won):
        spread = -spread
    if not row.bad and won is None and points is None:
        row.fail("missing-score", "won", "This line says neither won nor lost.", "Type W or L.")
    elif not row.bad and peg is None and spread is None and kind is Kind.PLAYED:
        wanted = ("spread", "plus" if points else "minus")
        column = next((name for name in wanted if name in row.source.columns), "peg")
        found = "This line has neither a spread nor the loser's score."
        row.fail("missing-score", column, found, "Type it from the card, or note unfinished.")
    return _Figures(won, peg, points, spread, column, signed)


def _unplayed(row: Row, kind: Kind) -> _Figures:
    """The figures of a game that was not played out: none, or those that the rules give."""
    if kind is Kind.SAT_OUT:
        check_sit_out(row, FIGURES)
    if kind is not Kind.FORFEIT:
        return _Figures()
    rules = row.reader.rules
    if row.says("opponent") is Kind.FORFEIT or says_won(row) or row.has_a_score("points"):
        return _Figures(True, points=rules.win_points, spread=rules.forfeit_spread)
    if says_won(row) is None and row.label("points") != "0":
        row.check_walkover(*FIGURES)
    return _Figures(False, points=0, spread=-rules.forfeit_spread)


def _won(row: Row) -> bool | None:
    text = row.needed("won") if row.is_blank("points") else row.text("won")
    won = says_won(row)
    if won is None and text and not is_dash(text):
        row.fail("not-yes-or-no", "won", f"Won is {quoted(text)}.", "Type W or L.")
    return won


def says_won(row: Row) -> bool | None:
    """What a line's Won cell says. An X may be a loss or a tick, so it says nothing."""
    text = row.text("won")
    won = won_or_lost(text)
    return yes_or_no(text) if won is None and plain(text) != "x" else won


def _spread(row: Row, needed: bool) -> tuple[int | None, str, bool]:
    """The line's spread, the column that it is in, and whether its sign was given."""
    if "plus" not in row.cells and "minus" not in row.cells:
        net = row.figure("spread", needed)
        return net, "spread", bool(net) and has_a_sign(row.text("spread"))
    plus, minus = row.figure("plus", needed), row.figure("minus", needed)
    net = row.figure("spread", needed and not (plus or minus))
    own = plus or -abs(minus or 0)
    if plus and minus:
        found = f"This line has both +{abs(plus)} and -{abs(minus)}."
        row.fail("line-disagrees", "minus", found, "A win goes under +, and a loss under -.")
    elif plus and plus < 0:
        found = f"{plus} is a loss, but it stands under +."
        row.fail("line-disagrees", "plus", found, "A win goes under +, and a loss under -.")
    elif own and net is not None and abs(net) != abs(own) and net != _so_far(row) + own:
        found = f"Spread is {net}, but the + and - columns say {own:+}."
        row.fail("line-disagrees", "spread", found, "Look at the card, and correct one of them.")
    elif own:
        return own, "plus" if plus else "minus", True
    elif net is None and 0 in (plus, minus):
        return 0, "plus" if plus == 0 else "minus", False
    return net, "spread", bool(net) and has_a_sign(row.text("spread"))


def _so_far(row: Row) -> int:
    """The spread of the card's lines above, which some clubs carry down beside + and -."""
    above = takewhile(lambda line: line.holders == row.holders, reversed(row.night.card_lines))
    return sum(line.spread or 0 for line in above)


def _read_foot(row: Row) -> None:
    figures = {
        name: None if row.says_total(name) else row.figure(name, needed=False)
        for name in ("points", *_SPREADS)
    }
    wins = "wins" if "wins" in row.cells else "won"
    figures["wins"] = row.figure(wins) if row.label(wins).isdigit() else None
    if all(figure is None for figure in figures.values()):
        row.pass_over()
        return
    row.check_length()
    if not row.bad:
        kind = row.mark(Kind.RULING)
        row.night.totals += totals_for(row, row.holders, kind=kind, is_foot=True, **figures)
