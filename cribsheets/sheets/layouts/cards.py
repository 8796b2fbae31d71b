"""`cards`: a row for each line of each player's card, and perhaps a Total row at its foot."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from cribsheets.model import CardLine, CardTotal, Kind, NightRecords, Side
from cribsheets.names import together
from cribsheets.problems import quoted
from cribsheets.rules import Rules
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import EntryColumn, Layout, StoredRow, StoredTable
from cribsheets.sheets.layouts.totals import keep_totals
from cribsheets.sheets.rows import columns
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.rows.sides import check_sides
from cribsheets.sheets.values import is_dash, plain, yes_or_no

_FIGURES = ("points", "spread", "plus", "minus", "won", "peg")
_WON = {**dict.fromkeys(("w", "win", "won"), True), **dict.fromkeys(("l", "loss", "lost"), False)}


def _read(rows: Iterable[Row]) -> None:
    holders: Side = ()
    is_sound, is_foot = True, False
    for row in rows:
        if not row.is_blank("player") and not row.says_total("player"):
            holders = row.side("player")
            is_sound = not row.bad
        if is_sound and not holders:
            row.fail("missing-name", "player", "This card has no name.", "Type the player's name.")
            is_sound = False
        if not is_sound:
            row.night.lost_rows += 1
            continue
        read_big_hands(row, holders, holders)
        after_a_foot, is_foot = is_foot, _is_foot(row, holders)
        if is_foot:
            # A total under a total, with no name of its own, is the whole room's.
            if not after_a_foot or not (row.is_blank("player") or row.says_total("player")):
                _read_foot(row, holders)
            continue
        if seat := row.label("seat"):
            row.night.seats[seat, holders] += 1
        if not all(map(row.is_blank, ("opponent", *_FIGURES))):
            row.night.card_lines.append(_read_line(row, holders))


def _is_foot(row: Row, holders: Side) -> bool:
    """It says Total, or it follows a card's numbered lines with no number and no opponent."""
    if any(map(row.says_total, ("round", "opponent", "player", "seat"))):
        return True
    if not row.cells.keys().isdisjoint(("round", "opponent", "peg", "note")):
        return False
    return any(line.holders == holders and line.round for line in row.night.card_lines[-1:])


def _read_line(row: Row, holders: Side) -> CardLine:
    game_to = row.game_to()
    said = {row.says(column) for column in ("opponent", *_FIGURES)}
    kind = row.mark(Kind.UNFINISHED, Kind.PLAYOFF, Kind.RULING)
    if kind is not Kind.RULING:
        kind = next((k for k in (Kind.SAT_OUT, Kind.UNFINISHED) if k in said), kind)
    side = tuple(dict.fromkeys(holders + row.side("partner")))
    opponents = () if row.says("opponent") else row.side("opponent")
    if len(side) > 2:
        found = "This line gives a pair a third partner."
        row.fail("uneven-sides", "partner", found, "Name each partner once.")
    elif set(side) & set(opponents):
        check_sides(row, [side, opponents], ("player", "opponent"))
    if kind is not Kind.RULING and kind is not Kind.SAT_OUT and all(map(row.is_blank, _FIGURES)):
        kind = kind if kind is Kind.UNFINISHED else Kind.PENDING
    who = (row.reader.source, row.number, kind, row.round(), holders, side[:2], opponents)
    line = CardLine(*who, None, None, None, None, "spread", game_to, row.text("note"))
    if kind is Kind.SAT_OUT and any(
        row.label(c).isdigit() and row.label(c) != "0" for c in _FIGURES
    ):
        found = "A sit-out is no game, so the figures on this line earn nothing."
        row.warn("sit-out-score", None, found, "Delete them, or note the line as a ruling.")
    if kind in (Kind.PLAYED, Kind.PLAYOFF, Kind.RULING):
        line = _with_figures(row, line)
    return line._replace(readable=False) if row.bad else line


def _with_figures(row: Row, line: CardLine) -> CardLine:
    won = _won(row)
    points = 0 if plain(row.text("points")) in ("x", "/", "\\", "l") else row.figure("points")
    if points is None and won is None and "points" in row.reader.source.columns:
        points = 0
    # With a peg to go by, a spread that some formula failed to give is not missed.
    peg = row.figure("peg", needed=row.cells.keys().isdisjoint(("spread", "plus", "minus")))
    spread, column, signed = _spread(row, line.holders, needed=peg is None)
    if spread and not signed and not (bool(points) if won is None else won):
        spread = -spread
    if not row.bad and won is None and points is None:
        row.fail("missing-score", "won", "This line says neither won nor lost.", "Type W or L.")
    elif not row.bad and peg is None and spread is None and line.kind is Kind.PLAYED:
        usual = "spread" if "spread" in row.reader.source.columns else "plus" if points else "minus"
        column = usual if usual in row.reader.source.columns else "peg"
        found = "This line has neither a spread nor the loser's score."
        row.fail("missing-score", column, found, "Type it from the card, or note unfinished.")
    return line._replace(
        won=won, peg=peg, points=points, spread=spread, spread_column=column, signed=signed
    )


def _won(row: Row) -> bool | None:
    text = row.needed("won") if row.is_blank("points") else row.text("won")
    if not text or is_dash(text):
        return None
    # An X is a loss under Game points and a tick elsewhere, so here it could be either.
    won = None if plain(text) == "x" else _WON.get(plain(text), yes_or_no(text))
    if won is None:
        row.fail("not-yes-or-no", "won", f"Won is {quoted(text)}.", "Type W or L.")
    return won


def _spread(row: Row, holders: Side, needed: bool) -> tuple[int | None, str, bool]:
    """The line's spread, the column that it is in, and whether its sign was given."""
    plus, minus = row.figure("plus", needed), row.figure("minus", needed)
    net = row.figure("spread", needed and not (plus or minus))
    own = plus or -abs(minus or 0)
    if plus and minus:
        found = f"This line has both +{abs(plus)} and -{abs(minus)}."
        row.fail("line-disagrees", "minus", found, "A win goes under +, and a loss under -.")
    elif plus and plus < 0:
        found = f"{plus} is a loss, but it stands under +."
        row.fail("line-disagrees", "plus", found, "A win goes under +, and a loss under -.")
    elif own and net is not None and abs(net) != abs(own) and net != _so_far(row, holders) + own:
        found = f"Spread is {net}, but the + and - columns say {own:+}."
        row.fail("line-disagrees", "spread", found, "Look at the card, and correct one of them.")
    elif own:
        return own, "plus" if plus else "minus", True
    elif net is None and 0 in (plus, minus):
        return 0, "plus" if plus == 0 else "minus", False
    return net, "spread", bool(net and (net < 0 or plain(row.text("spread")).startswith("+")))


def _so_far(row: Row, holders: Side) -> int:
    """The spread of the card's lines above, which some clubs carry down beside + and -."""
    above = takewhile(lambda line: line.holders == holders, reversed(row.night.card_lines))
    return sum(line.spread or 0 for line in above)


def _read_foot(row: Row, holders: Side) -> None:
    kind = row.mark(Kind.RULING)
    points, spread, plus, minus = (row.figure(column, needed=False) for column in _FIGURES[:4])
    wins = row.figure("won") if row.label("won").isdigit() else None
    minus = None if minus is None else abs(minus)
    if not row.bad and (points, wins, spread, plus, minus).count(None) < 5:
        keep_totals(row, holders, kind, points, wins, spread, None, plus, minus, is_foot=True)


_STORED_HEADINGS = (
    *("Player", "Game", "Opponent", "Partner"),
    *("Won", "Loser's score", "Game points", "Spread", "Plus", "Minus"),
)
_BY_POINTS, _BY_PEG = {"Game points", "Spread"}, {"Won", "Loser's score"}


def _stored(records: NightRecords) -> StoredTable:
    rows = [StoredRow(line, line.holders, _stored_line(line)) for line in records.card_lines]
    for total, players in layout.totals_by_row(records.totals):
        rows.append(StoredRow(total, players, _stored_foot(total, players)))
    # As typed, so that a card's Total row stays under its lines.
    sources = list(dict.fromkeys(row.record.source for row in rows))
    rows.sort(key=lambda row: (sources.index(row.record.source), row.record.row))
    # A line is recognised by a pair of headings, so where one of them is filled both are kept.
    filled = layout.filled_headings(rows)
    pairs = [pair for pair in (_BY_POINTS, _BY_PEG) if pair & filled] or [_BY_POINTS]
    return layout.stored_table(rows, _STORED_HEADINGS, {"Player", "Game"}.union(*pairs))


def _stored_line(line: CardLine) -> dict[str, object]:
    cells: dict[str, object] = {
        "Player": together(line.holders),
        "Game": line.round,
        "Opponent": "bye" if line.kind is Kind.SAT_OUT else together(line.opponents),
        "Partner": together(player for player in line.side if player not in line.holders),
        "Loser's score": line.peg,
        "Game points": "unfinished" if line.kind is Kind.UNFINISHED else line.points,
        "Spread": line.spread,
    }
    if line.won is not None:
        cells["Won"] = "W" if line.won else "L"
    # A bare spread on a line that was not won would be read as a minus.
    won = bool(line.points) if line.won is None else line.won
    if line.spread and line.spread > 0 and not won:
        cells["Spread"] = f"+{line.spread}"
    return cells


def _stored_foot(total: CardTotal, players: Side) -> dict[str, object]:
    return {
        "Player": together(players),
        "Game": "Total",
        "Won": total.wins,
        "Game points": total.points,
        "Spread": total.spread,
        "Plus": total.plus,
        "Minus": total.minus,
    }


def _template(rules: Rules) -> list[EntryColumn]:
    end = rules.game_to
    opponent = EntryColumn(
        "Opponent", "name", "A name or a seat number, or bye for a round sat out."
    )
    points = EntryColumn(
        "Game points", "number", "As on the card: 0 for a loss.", (0, rules.double_skunk)
    )
    if rules.preset == "acc":
        line = [
            points,
            EntryColumn("+", "number", "The spread of a game that was won.", (1, end)),
            EntryColumn(
                "-", "number", "The spread of a game that was lost. It needs no sign.", (-end, end)
            ),
            opponent,
        ]
    else:
        line = [
            opponent,
            EntryColumn("Won", "won", "W for a win, L for a loss."),
            layout.loser_score(rules),
            points,
            EntryColumn("Spread", "spread", "Plus for a win, minus for a loss.", (-end, end)),
        ]
    return [
        layout.DATE,
        layout.PLAYER._replace(prompt=f"{layout.PLAYER.prompt} A blank repeats the name above."),
        EntryColumn("Seat", "number", "The seat on the card, if it has one. A blank repeats it."),
        EntryColumn("Game", "number", "The line of the card: 1, 2, 3 and so on."),
        *line,
        *layout.remarks(rules, layout.OWN_HANDS, "unfinished, playoff or ruling"),
    ]


def _is_a_foot(figures: Sequence[int | None], rules: Rules) -> bool:
    return len(figures) > 1


_COLUMNS = columns.Columns(
    {
        **columns.PLAYER,
        "seat": columns.SEAT,
        "round": "Game|Game no|Game number|Gm|Round|Rnd|Round no",
        "opponent": "Opponent|Opponents|Opp|Opponent's name|Opponent name|Opponent's seat"
        "|Opponent seat|Opp seat|Opponent no|Opp no|Against|Vs|Versus|V",
        "partner": "Partner|Partner's name|Partner name|With",
        "points": columns.POINTS,
        "spread": columns.SPREAD,
        "plus": columns.PLUS,
        "minus": columns.MINUS,
        "won": "Won|W/L|Won or lost|Won/lost|Win/loss|Win|W or L|Result",
        "peg": columns.PEG,
        **columns.COMMON,
    },
    needs=(
        ("player", "round", "points", "spread"),
        ("player", "round", "points", "plus", "minus"),
        ("player", "round", "won", "peg"),
    ),
    names=("player", "opponent", "partner"),
    figures=_FIGURES,
    repeats=("round",),
)

LAYOUT = Layout(
    "cards",
    "a row for each line of each player's card",
    _COLUMNS,
    _read,
    _stored,
    _template,
    _is_a_foot,
)
