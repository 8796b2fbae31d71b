"""The cross-check of a night's cards: from lines as typed to games that both sides agree on."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from cribsheets.checks.crosscheck import verdict
from cribsheets.checks.crosscheck.evidence import Evidence
from cribsheets.checks.crosscheck.pairing import Meeting, pair_up
from cribsheets.checks.crosscheck.verdict import Truth
from cribsheets.model import CardLine, Game, Kind, Line, NightRecords, Result, Side
from cribsheets.names import together
from cribsheets.problems import Problem, ToFill, answer, listed, row_error, warning
from cribsheets.rules import Rules
from cribsheets.scoring import card_figures, lines_of, partner_of, result_of


@dataclass
class Cards:
    games: list[Game] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    doubted: set[str] = field(default_factory=set)
    """Players with a line in error, whose totals therefore prove nothing."""


def check_cards(records: NightRecords, rules: Rules, problems: list[Problem]) -> Cards:
    """The games and lines that the cards agree on. Seats must already be names."""
    holders = {player for line in records.card_lines for player in line.holders}
    by_totals = {total.player for total in records.totals} - holders
    lines = _without_repeats(records.card_lines, problems)
    lines = _not_among_games(lines, records.games, rules, problems)
    meetings = pair_up(lines, partial(_agree, rules=rules), problems)
    # A line that could not be read or placed may be the very one that another game lacks.
    is_whole = not records.lost_rows and not any(map(_is_stray, meetings))
    evidence = Evidence(records, rules)
    cards = Cards()
    reported_absent: set[str] = set()
    for meeting in meetings:
        owed = [player for player in meeting.missing if player not in by_totals]
        heard = [line for line in meeting.lines if line.kind is not Kind.RULING]
        for line in meeting.lines:
            if line.kind is Kind.RULING:
                cards.lines += _ruled(line, rules)
        if meeting.misnamed or not all(line.readable for line in meeting.lines):
            cards.doubted.update(p for line in meeting.lines for p in line.side + line.opponents)
        elif owed and is_whole and _needs_every_line(meeting):
            cards.doubted.update(heard[0].side + heard[0].opponents)
            if not reported_absent.issuperset(owed):
                problems.append(_no_mirror(heard[0], owed, holders))
            reported_absent.update(set(owed) - holders)
        elif heard:
            _settle(meeting, heard, cards, evidence, rules, problems)
    if not is_whole:
        cards.doubted |= holders
    return _in_typed_order(cards, lines)


def _agree(one: CardLine, other: CardLine, rules: Rules) -> bool:
    """Whether two lines give the same result."""
    if one.kind is not other.kind:
        return False
    return one.kind is not Kind.PLAYED or verdict.agreed([one, other], rules) is not None


def _is_stray(meeting: Meeting) -> bool:
    """Whether it is one unreadable line that found no mirror."""
    return len(meeting.lines) == 1 and not meeting.lines[0].readable


def _needs_every_line(meeting: Meeting) -> bool:
    """Whether it is a game played out, on which no judge has ruled."""
    is_ruled = any(line.kind is Kind.RULING for line in meeting.lines)
    return meeting.lines[0].kind is Kind.PLAYED and not is_ruled


def _in_typed_order(cards: Cards, lines: Sequence[CardLine]) -> Cards:
    """The lines as they were typed, and the games by round."""
    order = {(line.source, line.row): at for at, line in enumerate(lines)}
    return Cards(
        sorted(cards.games, key=lambda g: (len(g.round), g.round, order[g.source, g.row])),
        sorted(cards.lines, key=lambda line: order[line.source, line.row]),
        cards.doubted,
    )


def _without_repeats(lines: Sequence[CardLine], problems: list[Problem]) -> list[CardLine]:
    """A card has each game number once."""
    seen: dict[tuple[Side, str], CardLine] = {}
    kept = []
    for line in lines:
        counts = line.round and line.readable and line.kind in (Kind.PLAYED, Kind.RULING)
        first = seen.setdefault((line.holders, line.round), line) if counts else line
        if first is not line:
            place = line.source.place(line.row, "round")
            there = first.source.place(first.row).seen_from(place)
            found = f"{together(line.holders)} already has a game {line.round}, at {there}."
            remedy = "Correct the number or the name, or delete a line typed twice."
            problems.append(row_error("twice-in-round", place, found, remedy))
        kept.append(line if first is line else line._replace(readable=False))
    return kept


def _not_among_games(
    lines: list[CardLine], games: Sequence[Game], rules: Rules, problems: list[Problem]
) -> list[CardLine]:
    """A game typed on a row of its own must not count again from a card."""
    scored = [line for game in games if game.kind is Kind.PLAYED for line in lines_of(game, rules)]
    seen = {(li.player, li.round or li.spread): li for li in scored}
    kept, reported = [], set()
    for line in lines:
        keys = [(line.holders[0], key) for key in (line.round, card_figures(line, rules)[2])]
        twin = next((seen[key] for key in keys if key in seen), None) if seen else None
        if twin and (twin.source, twin.row) not in reported:
            reported.add((twin.source, twin.row))
            place = line.source.place(line.row)
            found = f"{twin.player} already has this game, at {twin.source.place(twin.row)}."
            problems.append(row_error("twice-in-round", place, found, "Type each game once."))
        kept.append(line._replace(readable=False) if twin else line)
    return kept


def _no_mirror(line: CardLine, owed: list[str], holders: set[str]) -> Problem:
    place = line.source.place(line.row, "partner" if owed[0] in line.side else "opponent")
    if owed[0] in holders:
        found = (
            f"{together(line.holders)} has {verdict.describe(line)} for this game, "
            f"but {owed[0]}'s card has no line for it."
        )
        return row_error("no-mirror", place, found, "Add the missing line, or correct the name.")
    found = (
        f"{listed(owed)} {'has' if len(owed) == 1 else 'have'} no card and no totals on this night."
    )
    remedy = "Type the card or correct the name."
    one_night = answer("The cards on several sheets are one night", date=ToFill("YYYY-MM-DD"))
    return row_error("missing-card", place, found, remedy, one_night)


def _settle(
    meeting: Meeting,
    lines: list[CardLine],
    cards: Cards,
    evidence: Evidence,
    rules: Rules,
    problems: list[Problem],
) -> None:
    first = lines[0]
    truth = verdict.agreed(lines, rules) if first.kind is Kind.PLAYED else None
    faults: list[Problem] = []
    if odd := next(
        (li for li in lines if (li.kind, li.game_to) != (first.kind, first.game_to)), None
    ):
        column = "game_to" if odd.kind is first.kind else None
        faults = [verdict.undecided(lines, odd.source.place(odd.row, column))]
    elif first.kind is Kind.PLAYED and truth is None:
        faults = verdict.verdict(lines, evidence.margins(lines), evidence.objections(lines), rules)
    elif first.kind is Kind.PLAYOFF:
        truth, faults = _playoff(lines, rules)
    elif first.kind is Kind.PENDING:
        found = "This line has no result, so its game counts as not played yet."
        remedy = "Type the result, or note unfinished."
        problems.append(warning("not-played", first.source.place(first.row), found, remedy))
    problems += faults
    if faults:
        cards.doubted.update(first.side + first.opponents)
    else:
        _keep(lines, truth, len(lines) < len(meeting.lines), cards, rules)


def _playoff(lines: list[CardLine], rules: Rules) -> tuple[Truth, list[Problem]]:
    """A playoff needs no score: only who won it, and against whom."""
    first = lines[0]
    place = first.source.place(first.row, "opponent")
    truth = Truth(bool(card_figures(first, rules)[1]), 0)
    if not first.opponents:
        found = "This playoff names no opponent."
        return truth, [row_error("missing-name", place, found, "Type who it was against.")]
    same = all(truth.on(line, first).won == card_figures(line, rules)[1] for line in lines)
    return truth, [] if same else [verdict.undecided(lines, place._replace(column=None))]


def _keep(
    lines: list[CardLine], truth: Truth | None, ruled: bool, cards: Cards, rules: Rules
) -> None:
    first = lines[0]
    sides = (first.side,) if first.kind is Kind.SAT_OUT else (first.side, first.opponents)
    winner = None if truth is None else int(not truth.won)
    pegs = (first.game_to - truth.margin,) if truth and truth.margin else ()
    note = "; ".join(dict.fromkeys(line.note for line in lines if line.note))
    game = Game(
        first.source,
        first.row,
        first.kind,
        first.round,
        "",
        sides,
        winner,
        pegs,
        first.game_to,
        note,
    )
    if all(sides) and not ruled:
        cards.games.append(game)
    own = {player: line for line in lines for player in line.holders}
    for scored in lines_of(game, rules):
        if line := own.get(scored.player):
            beaten = () if ruled else scored.beaten
            cards.lines.append(
                scored._replace(
                    source=line.source,
                    row=line.row,
                    kind=line.kind,
                    round=line.round,
                    beaten=beaten,
                    note=line.note,
                )
            )


def _ruled(line: CardLine, rules: Rules) -> list[Line]:
    """A ruling stands as typed: a game, won if it has points, with no head to head."""
    if not line.readable:
        return []
    points, _, spread = card_figures(line, rules)
    peg = line.game_to - abs(spread)
    is_a_peg = 0 <= peg < line.game_to
    loser_peg = peg if is_a_peg else None
    return [
        Line(
            source=line.source,
            row=line.row,
            kind=line.kind,
            round=line.round,
            player=player,
            partner=partner_of(player, line.side),
            opponents=line.opponents,
            won=points > 0,
            points=points,
            spread=spread,
            result=result_of(peg, line.game_to) if is_a_peg else Result.WIN,
            pegged=line.game_to if points else loser_peg,
            loser_pegs=(peg,) if is_a_peg else (),
            beaten=(),
            note=line.note,
        )
        for player in line.holders
    ]
