"""`cards`: a row for each line of each player's card, and perhaps a Total row at its foot."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from cribsheets import marks
from cribsheets.model import CardLine, CardTotal, Kind, NightRecords, Side
from cribsheets.names import together
from cribsheets.problems import quoted
from cribsheets.rules import Rules
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import (
    CellsUnder,
    EntryColumn,
    Layout,
    Match,
    StoredRow,
    StoredTable,
)
from cribsheets.sheets.rows import columns, own_scores
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.own_totals import keep_totals
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.rows.sides import check_sides, has_a_score
from cribsheets.sheets.values import has_a_sign, is_dash, plain, won_or_lost, yes_or_no

_FIGURES = ("points", "spread", "plus", "minus", "won", "peg", "own_score")
_SPREADS = ("spread", "plus", "minus")


def _read(rows: Iterable[Row]) -> None:
    lines = list(_with_holders(rows))
    if lines and "own_score" in lines[0][0].reader.source.columns:
        if "opponent" not in lines[0][0].reader.source.columns:
            own_scores.keep_as_tallies(lines)
            return
        lines = own_scores.with_results(lines)
    is_under_a_foot = False
    for row, holders in lines:
        read_big_hands(row, holders, holders)
        row.note_number(holders)
        is_foot = _is_foot(row, holders)
        has_no_name = row.is_blank("player") or row.says_total("player")
        if is_foot and is_under_a_foot and has_no_name:
            row.pass_over()  # A total under a total is the whole room's.
        elif is_foot:
            _read_foot(row, holders)
        else:
            _keep_line(row, holders)
        is_under_a_foot = is_foot


def _with_holders(rows: Iterable[Row]) -> Iterator[tuple[Row, Side]]:
    """Each row with whose card it is on. The rows of a card with a bad name are lost."""
    holders: Side = ()
    is_sound = True
    for row in rows:
        if not row.is_blank("player") and not row.says_total("player"):
            holders = row.side("player")
            is_sound = not row.bad
        if is_sound and not holders:
            row.fail("missing-name", "player", "This card has no name.", "Type the player's name.")
            is_sound = False
        if is_sound:
            yield row, holders
        else:
            row.night.lost_rows += 1


def _is_foot(row: Row, holders: Side) -> bool:
    """It says Total, or it follows a card's numbered lines with no number and no opponent."""
    if any(map(row.says_total, ("round", "opponent", "player", "seat"))):
        return True
    if not row.cells.keys().isdisjoint(("round", "opponent", "peg", "note")):
        return False
    return any(line.holders == holders and line.round for line in row.night.card_lines[-1:])


def _keep_line(row: Row, holders: Side) -> None:
    if seat := row.label("seat"):
        row.night.seats[seat, holders] += 1
    if not all(map(row.is_blank, ("opponent", *_FIGURES))):
        line = _read_line(row, holders)
        row.night.card_lines.append(line._replace(readable=False) if row.bad else line)


def _read_line(row: Row, holders: Side) -> CardLine:
    game_to, kind = row.game_to(), _kind_of_line(row)
    side = tuple(dict.fromkeys(holders + row.side("partner")))
    opponents = () if row.says("opponent") else row.side("opponent")
    if len(side) > 2:
        found = "This line gives a pair a third partner."
        row.fail("uneven-sides", "partner", found, "Name each partner once.")
    elif set(side) & set(opponents):
        check_sides(row, [side, opponents], ("player", "opponent"))
    line = CardLine(
        source=row.reader.source,
        row=row.number,
        kind=kind,
        round=row.round(),
        holders=holders,
        side=side[:2],
        opponents=opponents,
        won=None,
        peg=None,
        points=None,
        spread=None,
        spread_column="spread",
        game_to=game_to,
        note=row.note,
    )
    if kind is Kind.SAT_OUT and has_a_score(row, _FIGURES):
        found = "A sit-out is no game, so the figures on this line earn nothing."
        row.warn("sit-out-score", None, found, "Delete them, or note the line as a ruling.")
    if kind is Kind.FORFEIT:
        return _as_forfeit(row, line)
    return _with_figures(row, line) if kind in (Kind.PLAYED, Kind.PLAYOFF, Kind.RULING) else line


def _kind_of_line(row: Row) -> Kind:
    marked = row.mark(Kind.UNFINISHED, Kind.PLAYOFF, Kind.RULING)
    if marked is Kind.RULING:
        return marked
    said = {row.says(column) for column in ("opponent", *_FIGURES)}
    for kind in (Kind.SAT_OUT, Kind.UNFINISHED, Kind.FORFEIT):
        if kind in said:
            return kind
    is_empty = all(map(row.is_blank, _FIGURES))
    return Kind.PENDING if is_empty and marked is not Kind.UNFINISHED else marked


def _as_forfeit(row: Row, line: CardLine) -> CardLine:
    """The line with a forfeit's figures, which the house rules give."""
    rules = row.reader.rules
    says_won = won_or_lost(row.text("won")) or has_a_score(row, ("points",))
    won = row.says("opponent") is Kind.FORFEIT or bool(says_won)
    return line._replace(
        won=won,
        points=rules.win_points if won else 0,
        spread=rules.forfeit_spread if won else -rules.forfeit_spread,
    )


def _with_figures(row: Row, line: CardLine) -> CardLine:
    won = _won(row)
    points = 0 if marks.is_no_points(plain(row.text("points"))) else row.figure("points")
    if points is None and won is None and "points" in row.reader.source.columns:
        points = 0
    # With a peg to go by, a spread that some formula failed to give is not missed.
    peg = row.figure("peg", needed=row.cells.keys().isdisjoint(_SPREADS))
    spread, column, signed = _spread(row, line.holders, needed=peg is None)
    is_a_win = bool(points) if won is None else won
    if spread and not signed and not is_a_win:
        spread = -spread
    if not row.bad and won is None and points is None:
        row.fail("missing-score", "won", "This line says neither won nor lost.", "Type W or L.")
    elif not row.bad and peg is None and spread is None and line.kind is Kind.PLAYED:
        wanted = ("spread", "plus" if points else "minus")
        column = next((name for name in wanted if name in row.reader.source.columns), "peg")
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
    won = won_or_lost(text)
    if won is None and plain(text) != "x":
        won = yes_or_no(text)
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
    return net, "spread", bool(net) and has_a_sign(row.text("spread"))


def _so_far(row: Row, holders: Side) -> int:
    """The spread of the card's lines above, which some clubs carry down beside + and -."""
    above = takewhile(lambda line: line.holders == holders, reversed(row.night.card_lines))
    return sum(line.spread or 0 for line in above)


def _read_foot(row: Row, holders: Side) -> None:
    kind = row.mark(Kind.RULING)
    figures = {name: row.figure(name, needed=False) for name in ("points", *_SPREADS)}
    figures["wins"] = row.figure("won") if row.label("won").isdigit() else None
    if figures["minus"]:
        figures["minus"] = abs(figures["minus"])
    if any(figure is not None for figure in figures.values()):
        keep_totals(row, holders, kind, figures, is_foot=True)
    else:
        row.pass_over()


_STORED_HEADINGS = (
    *("Player", "Game", "Opponent", "Partner"),
    *("Won", "Loser's score", "Game points", "Spread", "Plus", "Minus"),
)
_BY_POINTS, _BY_PEG = {"Game points", "Spread"}, {"Won", "Loser's score"}


def _stored(records: NightRecords) -> StoredTable:
    if any(total.by_game for total in records.totals):
        return _stored_tallies(records.totals)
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


def _stored_tallies(totals: list[CardTotal]) -> StoredTable:
    rows = [
        StoredRow(total, players, {"Player": together(players), "Game": number, "Score": entry})
        for total, players in layout.totals_by_row(totals)
        for number, entry in enumerate(total.by_game, 1)
    ]
    return StoredTable(["Player", "Game", "Score"], rows)


def _stored_line(line: CardLine) -> dict[str, object]:
    cells: dict[str, object] = {
        "Player": together(line.holders),
        "Game": line.round,
        "Opponent": "bye" if line.kind is Kind.SAT_OUT else together(line.opponents),
        "Partner": together(player for player in line.side if player not in line.holders),
        "Loser's score": "forfeit" if line.kind is Kind.FORFEIT else line.peg,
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
    if rules.has_tournament_cards:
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


def _refine(match: Match, under: CellsUnder) -> Match:
    """A player's own score is read only on lines that give their result in no other way."""
    if match.is_loose:
        # Of two columns headed Score, the second is the opponent's.
        again = [at for at, name in match.doubled.items() if name == "own_score"]
        second = {"their_score": again[0]} if again else {}
        return replace(
            match,
            columns={**second, **match.columns},
            doubled={at: name for at, name in match.doubled.items() if at not in second.values()},
            stands_for={"peg": "own_score", "spread": "own_score"},
        )
    columns = {name: at for name, at in match.columns.items() if not name.endswith("_score")}
    doubled = {at: name for at, name in match.doubled.items() if name in columns}
    return replace(match, columns=columns, doubled=doubled)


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
        "own_score": "Score|Own score|My score|Player score|Player's score|Our score|For"
        "|Points for",
        "their_score": "Opponent's score|Opponent score|Opp score|Their score|Points against",
        **columns.COMMON,
    },
    needs=(
        ("player", "round", "points", "spread"),
        ("player", "round", "points", "plus", "minus"),
        ("player", "round", "won", "peg"),
    ),
    looser=(("player", "opponent", "own_score"), ("player", "round", "own_score")),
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
    _refine,
)
