"""`totals`: a row for the foot of each player's card."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from cribsheets.model import Kind, NightRecords
from cribsheets.names import together
from cribsheets.problems import quoted
from cribsheets.rules import MOST_POINTS_A_GAME, Rules
from cribsheets.sheets.cell import Cell
from cribsheets.sheets.layouts import layout
from cribsheets.sheets.layouts.layout import (
    CellsUnder,
    EntryColumn,
    Layout,
    Match,
    StoredRow,
    StoredTable,
)
from cribsheets.sheets.other_things import are_results
from cribsheets.sheets.rows import columns
from cribsheets.sheets.rows.big_hands import read_big_hands
from cribsheets.sheets.rows.footers import PlayerRow, footer_questions
from cribsheets.sheets.rows.own_totals import keep_totals
from cribsheets.sheets.rows.row import Row
from cribsheets.sheets.rows.sides import check_sides
from cribsheets.sheets.values import number_in, plain

_USUAL = ("points", "wins", "spread")
_FIGURES = {
    "points": "Game points",
    "wins": "Wins",
    "spread": "Spread",
    "games": "Games",
    "plus": "Plus",
    "minus": "Minus",
    "losses": "Losses",
    "skunks_given": "Skunks",
    "pegs": "Pegs",
}
"""The fields of a total that a sheet can give, with the headings that they are stored under."""
_RANKED_ON = ("points", "wins", "pegs")
_CARD = re.compile(
    r"(?P<points>\d{1,3}) ?[/-] ?(?P<wins>\d{1,3})"
    r"(?:[ ,/(]*(?P<sign>[+-]|plus|minus)? ?(?P<spread>\d{1,4})\)?|[ ,]*(?P<level>even))?"
)
_SHARE_THAT_ARE_CARDS = 1 / 3
"""Low, as Excel makes a date of each card such as 12/5 that has no spread."""
_UNSURE = ("card", "score", "total")
_FEWEST_PEGS = 60
"""Nobody has so many game points in a night, and hardly anyone has fewer pegs."""
_VAGUE = {"points", "pts", "score", "total", "totals", "sum", "totalpoints", "won", "win", "w"}


def _read(rows: Iterable[Row]) -> None:
    players = []
    for row in rows:
        if row.says_total("player"):
            row.pass_over()
        elif not all(map(row.is_blank, (*_USUAL, "pegs", "losses", "card"))):
            figures = _read_total(row)
            if row.bad:
                row.night.lost_rows += 1
            players.append(PlayerRow(row, {c: n for c, n in figures.items() if n is not None}))
    if players:
        players[0].row.reader.problems.extend(footer_questions(players))


def _read_total(row: Row) -> dict[str, int | None]:
    """A row's figures, which are kept if the row is sound."""
    players = row.side("player")
    check_sides(row, [players], ["player"])
    kind = row.mark(Kind.RULING)
    figures = _figures(row)
    if "card" in row.reader.source.columns:
        figures |= _card(row)
    else:
        _check_blanks(row, kind)
    # Whoever played and won nothing has a spread, so all noughts is someone who was not there.
    shows_a_loss = any(figures[name] is not None for name in ("spread", "losses", "games", "pegs"))
    if row.bad or (shows_a_loss and not any(figures.values()) and kind is not Kind.RULING):
        return {}
    read_big_hands(row, players, players)
    row.note_number(players)
    if seat := row.label("seat"):
        row.night.seats[seat, players] += 1
    keep_totals(row, players, kind, figures)
    return figures


def _figures(row: Row) -> dict[str, int | None]:
    # A formula that failed is not missed where nothing rests on it.
    spare = {"minus", "losses", "skunks_given", "pegs"} if "spread" in row.cells else set()
    if "spread" in row.cells and not _ranks_on_plus(row.reader.rules):
        spare.add("plus")
    figures = {name: row.figure(name, needed=name not in spare) for name in _FIGURES}
    if figures["minus"]:
        figures["minus"] = abs(figures["minus"])
    if row.is_blank("skunks_given") and "skunks_given" in row.reader.source.columns:
        # Most clubs leave a nought out. With game points to go by, nothing need be assumed.
        figures["skunks_given"] = 0 if figures["points"] is None else None
    return figures


def _check_blanks(row: Row, kind: Kind) -> None:
    """What a night is ranked on is given for everyone or for nobody. A blank spread is unknown."""
    given = [column for column in _RANKED_ON if row.reader.has_figures(column)]
    needed = [column for column in given if column != "pegs"] or given
    if kind is Kind.RULING:
        needed = needed[:1]
    blank = [column for column in needed if row.is_blank(column)]
    if blank or not given:
        column = (
            blank[0] if blank else next(c for c in _RANKED_ON if c in row.reader.source.columns)
        )
        row.fail(
            "missing-score",
            column,
            f"{row.title(column)} is blank.",
            "Type it from the card, and 0 for none.",
        )


def _card(row: Row) -> dict[str, int | None]:
    """A card in one cell, as newspapers print it: game points/wins, and perhaps the spread."""
    text = row.needed("card")
    match = _CARD.fullmatch(plain(text))
    if match is None:
        if not row.bad:
            found = f"{quoted(text)} is not a card's game points, wins and spread."
            row.fail("not-a-number", "card", found, "Type it like 12/5 +94.")
        return {}
    card: dict[str, int | None] = {"points": int(match["points"]), "wins": int(match["wins"])}
    if match["spread"] or match["level"]:
        sign = -1 if match["sign"] in ("-", "minus") else 1
        card["spread"] = sign * int(match["spread"] or 0)
    return card


def _refine(match: Match, under: CellsUnder) -> Match | None:
    """What a column such as Score or Total holds is told by its figures."""
    columns = {name: at for name, at in match.columns.items() if name not in _UNSURE}
    # Skunks may be ticks and Pegs may be colours, which are no figures of a total.
    for name in columns.keys() & {"skunks_given", "pegs", "losses"}:
        if any(under(columns[name])) and not are_results(under(columns[name])):
            del columns[name]
    doubled = {at: name for at, name in match.doubled.items() if name in columns}
    if not match.is_loose:
        return replace(match, columns=columns, doubled=doubled)
    numbered = [heading for heading in match.unread.values() if number_in(heading) is not None]
    if len(numbered) > 1 and not match.is_told:
        return None
    unsure = [at for name, at in match.columns.items() if name in _UNSURE]
    if "points" in columns and _holds_no_points(match, under):
        unsure.insert(0, columns.pop("points"))
    for at in unsure:
        if holds := _what_it_holds(under(at)):
            columns.setdefault(holds, at)
    if "card" in columns:
        return replace(
            match, columns=columns, doubled=doubled, stands_for=dict.fromkeys(_USUAL, "card")
        )
    if columns.keys().isdisjoint(_RANKED_ON):
        return None
    figures = [at for name, at in columns.items() if name in _FIGURES]
    is_vague = len(figures) == 1 and match.key_of(figures[0]) in _VAGUE
    return replace(match, columns=columns, doubled=doubled, is_vague=is_vague)


def _holds_no_points(match: Match, under: CellsUnder) -> bool:
    """Whether a Points column holds whole cards, or far more than the wins beside it could earn."""
    cells = under(match.columns["points"])
    if _are_cards(cells):
        return True
    if "wins" not in match.columns or match.key_of(match.columns["points"]) not in _VAGUE:
        return False
    rows = zip(map(number_in, cells), map(number_in, under(match.columns["wins"])), strict=True)
    too_high = [points > MOST_POINTS_A_GAME * (wins or 0) for points, wins in rows if points]
    return bool(too_high) and all(too_high)


def _what_it_holds(cells: list[Cell]) -> str | None:
    if _are_cards(cells):
        return "card"
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    if not numbers:
        return None
    # A nought may be someone who was not there.
    return "pegs" if min(filter(None, numbers), default=0) >= _FEWEST_PEGS else "points"


def _are_cards(cells: list[Cell]) -> bool:
    filled = [plain(str(cell)) for cell in cells if cell]
    cards = [text for text in filled if _CARD.fullmatch(text)]
    return len(cards) > _SHARE_THAT_ARE_CARDS * len(filled)


def _stored(records: NightRecords) -> StoredTable:
    rows = []
    for total, players in layout.totals_by_row(records.totals):
        cells = {heading: getattr(total, name) for name, heading in _FIGURES.items()}
        rows.append(StoredRow(total, players, {"Player": together(players), **cells}))
    return layout.stored_table(rows, ["Player", *_FIGURES.values()], always=["Player"])


def _template(rules: Rules) -> list[EntryColumn]:
    most = layout.MOST_POINTS_A_NIGHT
    games = EntryColumn("Games", "number", "How many games were played.", (0, 200))
    wins = EntryColumn("Wins", "number", "How many games were won.", (0, 200))
    points = EntryColumn("Game points", "number", "The total at the foot of the card.", (0, most))
    spread = EntryColumn("Spread", "spread", "The net spread: plus less minus, with its sign.")
    plus = EntryColumn("Plus", "number", "The spreads of the games won, added up.")
    if rules.has_tournament_cards:
        foot = [points, wins, spread, plus, games]
    else:
        foot = [wins, games, points, spread]
        ranked_on = (*rules.night_order, *rules.season_order)
        if "pegs" in ranked_on:
            foot.append(EntryColumn("Pegs", "number", "The player's own pegs, added up."))
        if "plus" in ranked_on:
            foot.append(plus)
    return [layout.DATE, layout.PLAYER, *foot, *layout.remarks(rules, layout.OWN_HANDS, "ruling")]


def _ranks_on_plus(rules: Rules) -> bool:
    """Whether an order needs the plus, as it is or to work out the pegs."""
    return not {"plus", "pegs"}.isdisjoint((*rules.night_order, *rules.season_order))


def _is_out_of_balance(figures: Sequence[int | None], rules: Rules) -> bool:
    """Whether a whole row has a spread, where the room's sums would have none."""
    return len(figures) == len(_USUAL) and None not in figures and figures[-1] != 0


_COLUMNS = columns.Columns(
    {
        **columns.PLAYER,
        "points": f"{columns.POINTS}|Total points|Total pts",
        "wins": columns.WINS,
        "spread": columns.SPREAD,
        "games": "Games|Games played|Played|Gms|Pld|P",
        "plus": columns.PLUS,
        "minus": columns.MINUS,
        "losses": "Losses|Games lost|Gms lost|Lost|Loss|Total losses|L",
        "skunks_given": "Skunks|Skunks given|Skunks for|Skunk wins|Skunk|Sk|Lurches",
        "pegs": "Pegs|Total pegs|Pegged|Holes|Total holes|Holes pegged|Points pegged",
        "card": "Card|Result|Record|Score card|Points/wins|Pts/wins|Points/wins/spread",
        "score": "Score|Total score|Scores|Final score",
        "total": columns.TOTAL,
        "seat": columns.SEAT,
        **columns.COMMON,
    },
    needs=(("player", *_USUAL),),
    looser=tuple(("player", name) for name in (*_RANKED_ON, "card", "score", "total")),
    missed=("points", "wins", "spread", "games", "skunks_given"),
    names=("player",),
    figures=(*_USUAL, "pegs", "card"),
)

LAYOUT = Layout(
    "totals",
    "a row for the foot of each player's card",
    _COLUMNS,
    _read,
    _stored,
    _template,
    _is_out_of_balance,
    _refine,
)
